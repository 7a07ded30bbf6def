//! Turns a run's events into rows. Time runs down them in order, not to scale.

use std::collections::{BTreeMap, BTreeSet};

use super::fold;
use super::services::lifeline_of;
use crate::job::{Meter, at_once};
use crate::narrate::{Phrase, Template, Tone, Wording, phrase};
use crate::run::Recording;
use crate::say;
use crate::scenario::time::{self, MS};
use crate::scenario::{Micros, Verb, View};
use crate::sim::{Event, MemberState, MessageId, NO_FRAME, NO_MESSAGE, Node, Place, Reason, Setup, What};

/// A wait of this long or more gets a row that says so.
pub(super) const LONG_WAIT: Micros = 400 * MS;

/// How an arrow's flight ends. Each holds the index of the event that ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    Arrives(u32),
    Lost(u32),
    /// It was still on the wire when the run stopped.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    Arrow {
        from: Node,
        to: Node,
        reply: bool,
        ends: Ends,
    },
    Note(Node),
    Wait(Micros),
    /// This many uneventful rows.
    Fold(u32),
    /// What one of two aligned runs has where only the other does something.
    Gap,
}

/// A set of nodes. Those of one kind that are too many for a lifeline each share a bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lanes(u64);

impl Lanes {
    /// The most nodes of one kind that can have a lifeline each.
    pub const OF_A_KIND: u16 = 11;

    fn bit(node: Node) -> u64 {
        let kind = match node {
            Node::Publisher(_) => 0,
            Node::Broker(_) => 1,
            Node::Consumer(_) => 2,
            Node::Database(_) => 3,
            Node::Api(_) => 4,
        };
        1 << (kind * (Self::OF_A_KIND + 1) + node.number().min(Self::OF_A_KIND))
    }

    fn set(&mut self, node: Node, on: bool) {
        self.0 = if on { self.0 | Self::bit(node) } else { self.0 & !Self::bit(node) };
    }

    pub fn has(self, node: Node) -> bool {
        self.0 & Self::bit(node) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub kind: RowKind,
    pub at: Micros,
    pub tone: Tone,
    /// The indexes of its first and last event. Like events of one instant share a row.
    pub first: u32,
    pub last: u32,
    /// From this row to the next: who is working, and who is down or cut off.
    pub busy: Lanes,
    pub down: Lanes,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagram {
    pub rows: Vec<Row>,
}

/// What holds between two events.
#[derive(Default)]
struct Activity {
    /// Running handlers, by the bit of their lane.
    handlers: BTreeMap<u64, u32>,
    busy: Lanes,
    down: Lanes,
    /// The services' consumers that are down.
    stopped: BTreeSet<u16>,
}

impl Activity {
    /// A service is down only while all of its consumers are. It runs on without its database.
    fn set_down(&mut self, node: Node, is_down: bool, setup: &Setup) {
        match (node, setup.service_at(node)) {
            (Node::Consumer(number), Some(line)) => {
                _ = if is_down { self.stopped.insert(number) } else { self.stopped.remove(&number) };
                let consumers = setup.group(line).consumers.clone();
                let all = self.stopped.range(consumers.clone()).count() == consumers.len();
                self.down.set(lifeline_of(node, setup), all && is_down);
            }
            (_, Some(_)) => {}
            (_, None) => self.down.set(node, is_down),
        }
    }

    fn apply(&mut self, Event { node, what, .. }: Event, setup: &Setup) {
        let started = match what {
            What::Delivered => true,
            _ if what.ends_work() => false,
            What::Fired { verb, node: None, .. } if verb.takes_down() => {
                return self.set_down(node, true, setup);
            }
            What::Disconnected(Reason::Exit | Reason::Deploy) | What::Overloaded { .. } => {
                return self.set_down(node, true, setup);
            }
            What::Recovered(verb) if verb.takes_down() => return self.set_down(node, false, setup),
            What::Recovered(Verb::Deploy)
            | What::Connected(_)
            | What::Member { state: MemberState::Started, .. } => return self.set_down(node, false, setup),
            _ => return,
        };
        let node = lifeline_of(node, setup);
        let count = self.handlers.entry(Lanes::bit(node)).or_default();
        *count = if started { *count + 1 } else { count.saturating_sub(1) };
        self.busy.set(node, *count > 0);
    }
}

fn kind_of(event: &Event, index: u32, setup: &Setup) -> RowKind {
    let request = |to, ends| RowKind::Arrow { from: event.node, to, reply: false, ends };
    // A service shares its lifeline with its database.
    let write = |ends| match setup.scenario.has_services() {
        true => RowKind::Note(event.node),
        false => request(Node::DATABASE, ends),
    };
    match (event.what, event.recipient()) {
        (what, Some(to)) => {
            let reply = !matches!(what, What::Published { .. } | What::Delivering { .. });
            RowKind::Arrow { from: event.node, to, reply, ends: Ends::Never }
        }
        (What::Worked { .. }, _) => write(Ends::Arrives(index)),
        (What::Failed(Reason::Outage | Reason::Overload), _) => write(Ends::Lost(index)),
        (What::Called { api, .. }, _) => request(Node::Api(api.into()), Ends::Arrives(index)),
        (What::Failed(Reason::ApiDown(api)), _) => request(Node::Api(api.into()), Ends::Lost(index)),
        (What::Failed(Reason::ReplyLost(api)), _) => RowKind::Arrow {
            from: Node::Api(api.into()),
            to: event.node,
            reply: true,
            ends: Ends::Lost(index),
        },
        _ => RowKind::Note(event.node),
    }
}

/// What is left of a row where a view leaves out lanes. Only bad news is told of one that is not there.
fn within(view: &View, kind: RowKind, tone: Tone) -> Option<RowKind> {
    let is_shown = |node: &Node| view.has_lane(node.lane());
    let nodes = match kind {
        RowKind::Arrow { from, to, .. } => [from, to],
        RowKind::Note(node) => [node; 2],
        _ => return Some(kind),
    };
    match nodes.into_iter().find(is_shown) {
        _ if nodes.iter().all(is_shown) => Some(kind),
        Some(node) => Some(RowKind::Note(node)),
        None => (tone == Tone::Bad).then_some(RowKind::Note(nodes[0])),
    }
}

impl Diagram {
    /// The rows of a run. The `selected` message is never folded away.
    pub fn new(recording: &Recording, selected: Option<MessageId>) -> Diagram {
        at_once(async |meter| Diagram::in_slices(recording, selected, meter).await)
    }

    pub async fn in_slices(recording: &Recording, selected: Option<MessageId>, meter: &Meter) -> Diagram {
        let (mut rows, mut activity) = (Vec::<Row>::new(), Activity::default());
        // The row that each frame was sent in.
        let mut sent_in: Vec<u32> = Vec::new();
        let (mut previous, setup) = (0, recording.run.sim.setup());
        for (index, event) in (0..).zip(&recording.events) {
            let row = |kind, tone| Row {
                kind,
                at: event.at,
                tone,
                first: index,
                last: index,
                busy: activity.busy,
                down: activity.down,
            };
            let waited = event.at - std::mem::replace(&mut previous, event.at);
            if waited >= LONG_WAIT {
                rows.push(row(RowKind::Wait(waited), Tone::Plain));
            }
            let tone = phrase(event, recording.scenario()).filter(Phrase::has_row).map(|told| told.tone);
            let kind =
                tone.and_then(|tone| within(&recording.scenario().view, kind_of(event, index, setup), tone));
            if let Some((kind, tone)) = kind.zip(tone) {
                match rows.last_mut().filter(|last| last.takes(event, &recording.events)) {
                    Some(last) => last.last = index,
                    None => rows.push(row(kind, tone)),
                }
                if event.frame != NO_FRAME {
                    sent_in.resize(sent_in.len().max(event.frame as usize + 1), u32::MAX);
                    sent_in[event.frame as usize] = rows.len() as u32 - 1;
                }
            } else if let What::Arrived | What::LostInFlight { .. } = event.what {
                let sent = sent_in.get(event.frame as usize).and_then(|row| rows.get_mut(*row as usize));
                if let Some(Row { kind: RowKind::Arrow { ends, .. }, .. }) = sent {
                    *ends =
                        if event.what == What::Arrived { Ends::Arrives(index) } else { Ends::Lost(index) };
                }
            }
            activity.apply(*event, setup);
            if let Some(last) = rows.last_mut() {
                (last.busy, last.down) = (activity.busy, activity.down);
            }
            meter.spend(1).await;
        }
        Diagram { rows: fold::fold(rows, recording, selected, meter).await }
    }

    /// How many events have happened once `shown` rows are drawn.
    pub fn position(&self, shown: usize, recording: &Recording) -> usize {
        match self.rows.get(shown) {
            Some(_) if shown == 0 => 0,
            Some(next) => {
                // A copy enters its queue just before the row that says so, and should be seen with that row.
                let since = &recording.events
                    [(self.rows[shown - 1].last + 1).min(next.first) as usize..next.first as usize];
                let enters = |event: &&Event| {
                    matches!(event.what, What::Moved { reason: Reason::Published, .. }) && event.at == next.at
                };
                next.first as usize - since.iter().rev().take_while(enters).count()
            }
            None => recording.events.len(),
        }
    }

    /// How many rows are drawn once `position` events have happened.
    pub fn shown_at(&self, position: usize) -> usize {
        self.rows.partition_point(|row| (row.first as usize) < position)
    }
}

/// Whether two events say the same of different messages, at one instant and in one frame.
fn is_like(one: &Event, other: &Event) -> bool {
    (one.at, one.node, one.line, one.topic, one.frame, one.what)
        == (other.at, other.node, other.line, other.topic, other.frame, other.what)
}

impl Row {
    pub fn is_gap(&self) -> bool {
        self.kind == RowKind::Gap
    }

    /// Whether it tells of events, and not of time that passes.
    pub fn is_told(&self) -> bool {
        matches!(self.kind, RowKind::Arrow { .. } | RowKind::Note(_))
    }

    fn takes(&self, event: &Event, events: &[Event]) -> bool {
        self.is_told() && event.message != NO_MESSAGE && is_like(&events[self.first as usize], event)
    }

    /// The events that it tells of.
    pub fn events<'a>(&self, recording: &'a Recording) -> impl Iterator<Item = &'a Event> + use<'a> {
        let told =
            if self.is_told() { &recording.events[self.first as usize..=self.last as usize] } else { &[] };
        told.iter().filter(|event| is_like(&told[0], event))
    }

    pub fn messages(&self, recording: &Recording) -> Vec<MessageId> {
        self.events(recording).map(|event| event.message).filter(|id| *id != NO_MESSAGE).collect()
    }

    /// Fills one part of its phrase. Where a message has copies in several queues, says whose copy ends here.
    fn tell(
        &self,
        recording: &Recording,
        wording: &Wording,
        part: fn(&Phrase) -> Template,
        names_queue: bool,
    ) -> String {
        let event = &recording.events[self.first as usize];
        let told = phrase(event, recording.scenario()).expect("only an event with a phrase has a row");
        let words = wording.tell(part(&told), event, &self.messages(recording));
        let ends_a_copy = matches!(event.what, What::Moved { to: Place::Nowhere | Place::Dead, .. });
        let setup = recording.run.sim.setup();
        let is_unclear = match setup.scenario.has_services() {
            true => setup.lines > 1 && matches!(self.kind, RowKind::Note(Node::Broker(_))),
            false => ends_a_copy && setup.published_to.len() > 1,
        };
        match event.line.filter(|_| names_queue && is_unclear) {
            Some(line) => say!(row_in_queue, queue = wording.queue(line), words = words),
            None => words,
        }
    }

    pub fn label(&self, recording: &Recording, wording: &Wording) -> String {
        match self.kind {
            RowKind::Wait(waited) => say!(row_wait, time = time::rounded(waited)),
            RowKind::Fold(rows) => {
                fold::label(rows, &recording.events[self.first as usize..=self.last as usize], recording)
            }
            RowKind::Gap => String::new(),
            _ => self.tell(recording, wording, Phrase::label, true),
        }
    }

    /// What happened.
    pub fn sentence(&self, recording: &Recording, wording: &Wording) -> String {
        match self.kind {
            RowKind::Wait(waited) => say!(row_wait.sentence, time = time::rounded(waited)),
            RowKind::Fold(_) | RowKind::Gap => {
                say!(row_fold_sentence, label = self.label(recording, wording))
            }
            _ => self.tell(recording, wording, Phrase::sentence, true),
        }
    }

    /// Why it did, as a sentence.
    pub fn reason(&self, recording: &Recording, wording: &Wording) -> String {
        match self.kind {
            RowKind::Wait(waited) => say!(row_wait.reason, time = time::rounded(waited)),
            RowKind::Fold(_) => say!(row_fold_reason),
            RowKind::Gap => String::new(),
            _ => self.tell(recording, wording, Phrase::reason, false),
        }
    }
}
