//! Follows each copy of a message, and each answer, from one spot of the stage to the next.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Kind, Object, Spot};
use crate::diagram::CONSUMER_LANES_MAX;
use crate::ledger::{Ledger, Line};
use crate::run::Recording;
use crate::scenario::{Belief, Fate, Verb};
use crate::sim::{Answer, Event, FrameId, MessageId, Node, Place, QueueId, Reason, Setup, What};

/// No spot shows more objects than this. Where objects only gather, the older ones are just counted.
const SHOWN_MAX: usize = 6;
/// With more queues than this, the last shelf has all the rest.
const SHELVES_MAX: usize = 4;
/// Each service is a row of the stage, with its shelf. With more than this, the last row has all the rest.
const SERVICE_ROWS_MAX: usize = 8;
/// The queues that get a shelf are found among so many of a run's first events.
const SHELVING_EVENTS: usize = 5_000;
/// How far ahead, within one instant, an event may take up an object that would otherwise fall.
const EVENTS_AHEAD: usize = 8;

#[derive(Default)]
struct Pile {
    objects: BTreeMap<(MessageId, u32), Object>,
    unlisted: usize,
}

/// One event, with what is known around it.
struct Step<'a> {
    recording: &'a Recording,
    index: usize,
    event: &'a Event,
    /// Of the event's message and queue, once it has happened.
    line: Line,
}

impl Step<'_> {
    fn is_followed_by(&self, test: fn(What) -> bool) -> bool {
        let next = self.recording.events[self.index + 1..].iter().take(EVENTS_AHEAD);
        let copy = |it: &Event| (it.message, it.line, it.node);
        next.take_while(|it| it.at == self.event.at).any(|it| copy(it) == copy(self.event) && test(it.what))
    }
}

pub struct Objects {
    piles: BTreeMap<Spot, Pile>,
    flying: BTreeMap<FrameId, (Spot, (MessageId, u32))>,
    /// Work that has been done, and has no object in done/ yet.
    unfiled: BTreeMap<(MessageId, Option<QueueId>), u32>,
    /// The queue of each of the broker's shelves.
    pub shelves: Vec<QueueId>,
    /// Whether the last shelf stands for more than one queue.
    pub has_pooled_shelf: bool,
    setup: Arc<Setup>,
    keys: u32,
}

impl Objects {
    pub fn new(recording: &Recording) -> Objects {
        let (setup, mut shelves) = (recording.run.sim.setup(), Vec::new());
        let most = if setup.scenario.has_services() { SERVICE_ROWS_MAX } else { SHELVES_MAX };
        shelves.extend(0..setup.scenario.services.len().min(most) as QueueId);
        let reached = recording.events.iter().take(SHELVING_EVENTS).filter_map(|event| event.line);
        for queue in setup.published_to.iter().copied().chain(reached).chain(0..setup.lines as QueueId) {
            if !shelves.contains(&queue) && shelves.len() < most {
                shelves.push(queue);
            }
        }
        Objects {
            piles: BTreeMap::new(),
            flying: BTreeMap::new(),
            unfiled: BTreeMap::new(),
            has_pooled_shelf: setup.lines > most,
            shelves,
            setup: setup.clone(),
            keys: 0,
        }
    }

    /// Adds a message as a ledger has it, for the end of a run whose events were not all kept.
    pub fn stock_message(&mut self, ledger: &Ledger, message: MessageId) {
        let lost = Spot::Floor { node: Node::BROKER, off_wire: false, for_good: true };
        self.stock(lost, message, None, is_lost(ledger, message).into());
        for (queue, line) in (0..).zip(ledger.lines(message)).filter(|(_, line)| line.is_reached()) {
            let shelf = self.shelf(Some(queue));
            let places = [Place::Inbox, Place::Waiting, Place::Held, Place::Processing, Place::Dead];
            let held = places.map(|place| (Spot::folder(place, shelf), line.copies(place).into()));
            let done = ledger.outcome_in(message, Some(queue)).worked;
            for (spot, count) in held.into_iter().chain([(Some(Spot::Done(shelf)), done)]) {
                self.stock(spot.expect("it is a folder"), message, Some(queue), count);
            }
        }
    }

    fn stock(&mut self, spot: Spot, message: MessageId, line: Option<QueueId>, count: u32) {
        for _ in 0..count {
            let object = self.create(Kind::Letter, message, line, (Node::BROKER, 0));
            let pile = self.piles.entry(spot).or_default();
            match pile.objects.len() < SHOWN_MAX {
                true => _ = pile.objects.insert((message, object.key), object),
                false => pile.unlisted += 1,
            }
        }
    }

    /// Each spot that has objects: how many, and the few to show.
    pub fn piles(&self) -> impl Iterator<Item = (Spot, usize, Vec<Object>)> {
        self.piles.iter().filter(|(_, pile)| !pile.objects.is_empty()).map(|(spot, pile)| {
            let shown = pile.objects.values().take(SHOWN_MAX).copied().collect();
            (*spot, pile.objects.len() + pile.unlisted, shown)
        })
    }

    pub(super) fn shelf(&self, line: Option<QueueId>) -> usize {
        self.shelves.iter().position(|queue| Some(*queue) == line).unwrap_or(self.shelves.len() - 1)
    }

    /// The consumers of one service, and those that cannot have a lifeline each, have their objects in one pile.
    fn seat(&self, node: Node) -> Node {
        match (node, self.setup.service_at(node)) {
            (Node::Consumer(_), Some(line)) => Node::Consumer(self.setup.group(line).consumers.start),
            (Node::Consumer(_), None) if self.setup.nodes.consumers > CONSUMER_LANES_MAX => Node::CONSUMER,
            _ => node,
        }
    }

    /// Where a consumer can have a copy of this line.
    fn seats_for(&self, line: Option<QueueId>) -> impl Iterator<Item = Node> {
        let service = line.filter(|_| self.setup.scenario.has_services());
        let first = service.map(|line| self.setup.group(line).consumers.start);
        first.map_or(0..CONSUMER_LANES_MAX, |first| first..first + 1).map(Node::Consumer)
    }

    fn create(
        &mut self,
        kind: Kind,
        message: MessageId,
        line: Option<QueueId>,
        origin: (Node, usize),
    ) -> Object {
        self.keys += 1;
        let (holder, since) = origin;
        Object { key: self.keys, kind, message, line, origin, since, holder, in_handler: false }
    }

    fn new_letter(&mut self, Step { event, index, .. }: &Step) -> Object {
        self.create(Kind::Letter, event.message, event.line, (event.node, *index))
    }

    fn put(&mut self, spot: Spot, object: Object, step: &Step) {
        let pile = self.piles.entry(spot).or_default();
        pile.objects.insert((object.message, object.key), Object { since: step.index, ..object });
        if spot.only_gathers() && pile.objects.len() > SHOWN_MAX {
            let oldest = pile.objects.iter().min_by_key(|(_, it)| it.since).map(|(key, _)| *key);
            pile.objects.remove(&oldest.expect("the pile is full"));
            pile.unlisted += 1;
        }
    }

    fn find(
        &self,
        spot: Spot,
        message: MessageId,
        test: impl Fn(&Object) -> bool,
    ) -> Option<(MessageId, u32)> {
        let mut own = self.piles.get(&spot)?.objects.range((message, 0)..=(message, u32::MAX));
        own.find(|(_, object)| test(object)).map(|(key, _)| *key)
    }

    fn take(&mut self, spot: Spot, message: MessageId, test: impl Fn(&Object) -> bool) -> Option<Object> {
        let key = self.find(spot, message, test)?;
        self.piles.get_mut(&spot)?.objects.remove(&key)
    }

    /// From the consumer that the event happens at.
    fn take_from_hand(&mut self, event: &Event, in_handler: bool) -> Option<Object> {
        let is_it = |it: &Object| (it.line, it.holder, it.in_handler) == (event.line, event.node, in_handler);
        let seat = self.seat(event.node);
        self.take(Spot::Hand(seat), event.message, is_it)
            .or_else(|| self.take(Spot::Buffer(seat), event.message, is_it))
    }

    fn fall(&mut self, object: Object, node: Node, off_wire: bool, step: &Step) {
        let ledger = step.recording.ledger();
        let for_good = match object.line.filter(|_| self.setup.scenario.has_services()) {
            Some(line) => ledger.outcome_in(object.message, Some(line)).fate == Fate::Lost,
            None => is_lost(ledger, object.message),
        };
        self.put(Spot::Floor { node: self.seat(node), off_wire, for_good }, object, step);
    }

    /// An object that ends with no work done falls only if it was the last of its message.
    fn fall_if_last(&mut self, object: Object, node: Node, ledger: &Ledger, step: &Step) {
        let is_lent = self.seats_for(object.line).any(|client| {
            let fallen = Spot::Floor { node: client, off_wire: false, for_good: true };
            [Spot::Hand(client), Spot::Buffer(client), Spot::Wire { client, inbound: false }, fallen]
                .into_iter()
                .any(|spot| {
                    self.find(spot, object.message, |it| (it.kind, it.line) == (Kind::Letter, object.line))
                        .is_some()
                })
        });
        let line = ledger.line_or_blank(object.message, object.line);
        if !is_lent
            && !line.is_pending()
            && line.worked == 0
            && !line.skipped
            && line.copies(Place::Dead) == 0
        {
            self.fall(object, node, false, step);
        }
    }

    /// Puts an object in done/ if work is waiting for one, and gives it back if not.
    fn file(&mut self, object: Object, step: &Step) -> Option<Object> {
        let key = (object.message, object.line);
        let Some(unfiled) = self.unfiled.remove(&key) else { return Some(object) };
        let done = Spot::Done(self.shelf(object.line));
        self.put(done, object, step);
        if step.line.is_pending() && unfiled > 1 {
            self.unfiled.insert(key, unfiled - 1);
        } else {
            for _ in 1..unfiled {
                let repeat = self.new_letter(step);
                self.put(done, repeat, step);
            }
        }
        None
    }

    /// Takes the event with this index, which `ledger` has just taken.
    pub fn apply(&mut self, recording: &Recording, index: usize, ledger: &Ledger) {
        let event = &recording.events[index];
        let line = ledger.line_or_blank(event.message, event.line);
        let step = &Step { recording, index, event, line };
        match event.what {
            What::Published { .. } | What::Answered { .. } | What::Settling { .. } => self.send(step),
            What::Delivering { is_stale: true, .. } => self.send(step),
            What::Delivering { .. } => {
                self.shift(Place::Inbox, Place::Processing, Reason::Published, ledger, step);
                self.send(step);
            }
            What::Arrived | What::LostInFlight { .. } => self.land(step),
            What::Moved { from, to, reason, .. } => self.shift(from, to, reason, ledger, step),
            What::Created if event.is_onward() => {
                let row = self.new_letter(step);
                self.put(Spot::Outbox(self.shelf(self.setup.service_of(event))), row, step);
            }
            What::Heard(Belief::Confirmed) if event.is_onward() => {
                self.take(Spot::Outbox(self.shelf(self.setup.service_of(event))), event.message, |_| true);
            }
            What::Heard(Belief::Returned) if event.is_onward() => {
                let heard = Spot::Heard { client: self.seat(event.node), inbound: false };
                self.take(heard, event.message, |it| it.kind == Kind::Return);
            }
            // Nobody misses what no service takes.
            What::Dropped(Reason::Unroutable)
                if event.is_onward() && recording.scenario().is_unheeded(event.topic) =>
            {
                self.take(Spot::Door, event.message, |_| true);
            }
            What::Dropped(reason) if event.line.is_none() && !step.is_followed_by(is_return) => {
                let dropped = self.take(Spot::Door, event.message, |_| true);
                dropped
                    .filter(|_| reason != Reason::Duplicate)
                    .into_iter()
                    .for_each(|it| self.fall(it, event.node, false, step));
            }
            What::Unheard(Answer::Return) => {
                let heard = Spot::Heard { client: self.seat(event.node), inbound: false };
                let returned = self.take(heard, event.message, |it| it.kind == Kind::Return);
                returned
                    .into_iter()
                    .for_each(|it| self.fall(Object { kind: Kind::Letter, ..it }, event.node, false, step));
            }
            What::Forgotten(_) if ledger.account(event.message).sends == 0 => {
                let letter = self.new_letter(step);
                self.fall(letter, event.node, false, step);
            }
            What::Delivered | What::Sleeping { .. } => {
                let held = self.take_from_hand(event, false).filter(|_| event.what == What::Delivered);
                let held = held
                    .or_else(|| self.take_from_hand(event, true))
                    .unwrap_or_else(|| self.new_letter(step));
                self.put(Spot::Hand(self.seat(event.node)), Object { in_handler: true, ..held }, step);
            }
            What::Buffered => {
                let held = self.take_from_hand(event, false).unwrap_or_else(|| self.new_letter(step));
                self.put(Spot::Buffer(self.seat(event.node)), held, step);
            }
            What::Discarded => {
                let held = self.take_from_hand(event, false);
                held.into_iter().for_each(|it| self.fall_if_last(it, event.node, ledger, step));
            }
            What::Worked { more: true, .. } => self.note_work(event),
            What::Worked { .. } | What::Handled | What::Failed(_) | What::Interrupted { .. } => {
                self.end_handler(ledger, step)
            }
            What::Fired { verb: Verb::CrashConsumer, .. } | What::Disconnected(_) => {
                self.empty_buffer(ledger, step)
            }
            _ => {}
        }
    }

    fn send(&mut self, step: &Step) {
        let (event, to) = (step.event, step.event.recipient().expect("it sends a frame"));
        let kind = match event.what {
            What::Answered { answer: Answer::Return, .. } => Kind::Return,
            What::Answered { answer: Answer::Ack | Answer::Persisted | Answer::Completed, .. } => {
                Kind::Confirm
            }
            What::Answered { .. } => Kind::Refusal,
            What::Settling { how, .. } => Kind::Settlement(how),
            _ => Kind::Letter,
        };
        // One frame can answer many messages. It is shown as the answer to the last.
        if let Some((spot, key)) = self.flying.remove(&event.frame) {
            self.piles.entry(spot).or_default().objects.remove(&key);
        }
        let returned =
            (kind == Kind::Return).then(|| self.take(Spot::Door, event.message, |_| true)).flatten();
        let object = Object { kind, holder: to, ..returned.unwrap_or_else(|| self.new_letter(step)) };
        let inbound = matches!(to, Node::Broker(_));
        let spot = Spot::Wire { client: self.seat(if inbound { event.node } else { to }), inbound };
        self.flying.insert(event.frame, (spot, (object.message, object.key)));
        self.put(spot, object, step);
    }

    fn land(&mut self, step: &Step) {
        let Some((spot @ Spot::Wire { client, inbound }, key)) = self.flying.remove(&step.event.frame) else {
            return;
        };
        let Some(object) = self.piles.entry(spot).or_default().objects.remove(&key) else { return };
        match (step.event.what, object.kind) {
            (What::Arrived, Kind::Letter) => {
                self.put(if inbound { Spot::Door } else { Spot::Hand(client) }, object, step)
            }
            (What::Arrived, _) => self.put(Spot::Heard { client, inbound }, object, step),
            (_, Kind::Letter | Kind::Return) => self.fall(object, client, true, step),
            // An answer that falls is not a message that is lost.
            _ => self.put(Spot::Floor { node: client, off_wire: true, for_good: false }, object, step),
        }
    }

    fn shift(&mut self, from: Place, to: Place, reason: Reason, ledger: &Ledger, step: &Step) {
        let (event, shelf) = (step.event, self.shelf(step.event.line));
        let object = match Spot::folder(from, shelf) {
            Some(folder) => self.take(folder, event.message, |it| it.line == event.line),
            None if is_from_a_publish(reason) => self.take(Spot::Door, event.message, |_| true),
            None => None,
        };
        let object = Object { line: event.line, ..object.unwrap_or_else(|| self.new_letter(step)) };
        match (Spot::folder(to, shelf), reason) {
            (Some(folder), _) => self.put(folder, object, step),
            (None, Reason::HandedOver) if step.line.is_pending() => {}
            (None, Reason::Forwarded) => _ = self.file(object, step),
            (None, Reason::Acked | Reason::HandedOver) => self
                .file(object, step)
                .into_iter()
                .for_each(|it| self.fall_if_last(it, event.node, ledger, step)),
            (None, _) => {
                self.file(object, step).into_iter().for_each(|it| self.fall(it, event.node, false, step))
            }
        }
    }

    fn note_work(&mut self, event: &Event) {
        *self.unfiled.entry((event.message, event.line)).or_default() += 1;
    }

    fn end_handler(&mut self, ledger: &Ledger, step: &Step) {
        let event = step.event;
        if step.is_followed_by(|what| matches!(what, What::Sleeping { .. })) {
            return;
        }
        let has_no_write = event.line.is_some_and(|line| !self.setup.group(line).writes);
        if matches!(event.what, What::Worked { repeat: false, .. })
            || (event.what == What::Handled && has_no_write)
        {
            self.note_work(event);
        }
        let Some(object) = self.take_from_hand(event, true).or_else(|| self.take_from_hand(event, false))
        else {
            return;
        };
        let is_unfiled = self.unfiled.contains_key(&(event.message, event.line));
        match event.what {
            // The broker's copy goes to done/ when the ack comes, if the broker still has one.
            What::Worked { .. } | What::Handled if step.line.is_pending() => {}
            What::Worked { .. } | What::Handled => _ = self.file(object, step),
            // A service has acked early and written, so a later step's end is the last that is seen of it.
            _ if is_unfiled
                && self.setup.scenario.has_services()
                && !step.line.is_pending()
                && step.line.copies(Place::Dead) == 0 =>
            {
                _ = self.file(object, step)
            }
            What::Interrupted { working: true, reason: Reason::Crash } => {
                self.fall(object, event.node, false, step)
            }
            _ => self.fall_if_last(object, event.node, ledger, step),
        }
    }

    /// A consumer that loses its connection forgets the deliveries that it had not begun.
    fn empty_buffer(&mut self, ledger: &Ledger, step: &Step) {
        let node = step.event.node;
        let Some(pile) = self.piles.get_mut(&Spot::Hand(self.seat(node))) else { return };
        let buffered =
            Vec::from_iter(pile.objects.extract_if(.., |_, it| it.holder == node && !it.in_handler));
        for (_, object) in buffered.into_iter().filter(|(_, it)| is_lost(step.recording.ledger(), it.message))
        {
            self.fall_if_last(object, node, ledger, step);
        }
    }
}

/// For a copy that comes from nowhere: whether it is a publish that has just arrived, and not a copy of a copy.
fn is_from_a_publish(reason: Reason) -> bool {
    use Reason::*;
    !matches!(
        reason,
        Republished | Redriven | Rejected | WaitOver | Expired | Overflow | DeliveryLimit | Forwarded
    )
}

fn is_return(what: What) -> bool {
    matches!(what, What::Answered { answer: Answer::Return, .. })
}

fn is_lost(ledger: &Ledger, message: MessageId) -> bool {
    ledger.meets(message, |outcome| outcome.fate == Fate::Lost)
}
