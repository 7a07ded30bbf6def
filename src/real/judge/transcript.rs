//! A log as the simulator's events, so that the same ledger, explanations, stage and diagram serve a real run.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::effects::{self, Effect};
use crate::real::campaign::Observation;
use crate::real::log::{Log, Position, Seen, Way, WorkerId};
use crate::real::proxy::tap::NO_QUEUE;
use crate::run::Recording;
use crate::scenario::{AckMode, Belief, Confirms, Micros, OnFailure, Scenario, Verb};
use crate::sim::{
    Answer, Cargo, Cause, Event, FrameId, MessageId, NEVER, NO_FRAME, Node, Place, QueueId, Reason,
    Settlement, Trace, What,
};

/// A run has one message, and is told from one queue.
pub const MESSAGE: MessageId = 1;
pub const LINE: QueueId = 0;

/// `acks_early`: some run has shown that the worker acks before its work.
pub fn transcribe(observation: &Observation, workers: usize, acks_early: bool) -> Recording {
    let log = &observation.log;
    let mut scribe = Scribe {
        log,
        acks_early,
        effects: effects::place(log, acks_early),
        now: 0,
        events: Vec::new(),
        causes: 0,
        frames: 0,
        sends: BTreeMap::new(),
        unanswered: BTreeSet::new(),
        inbox: VecDeque::new(),
        latest: Trace::of(MESSAGE),
        deliveries: BTreeMap::new(),
        lost_frames: Vec::new(),
        disconnected: BTreeSet::new(),
    };
    let start = log.entries.first().map(|entry| entry.at).unwrap_or_default();
    for (position, entry) in log.entries.iter().enumerate() {
        scribe.now = entry.at.saturating_sub(start).as_micros() as Micros;
        scribe.write(position, entry.seen, !observation.kept_in.is_empty());
    }
    scribe.note_lost_frames();
    if observation.unrest.is_none() {
        scribe.finish(!observation.kept_in.is_empty());
    }
    Recording::observed(scenario(log, workers, acks_early), scribe.events, observation.unrest.is_none())
}

/// The settings that the ledger's words and the stage read, as far as the run has shown them.
fn scenario(log: &Log, workers: usize, acks_early: bool) -> Scenario {
    let mut scenario = Scenario::default();
    scenario.broker.binding = "#".into();
    scenario.publisher.messages = 1;
    // The words name the key only of a publish that reached no queue.
    scenario.publisher.routing_key = NO_QUEUE.into();
    scenario.publisher.confirms = if log.asks_for_confirms() { Confirms::Each } else { Confirms::Off };
    scenario.consumer.count = workers as u32;
    scenario.consumer.ack =
        if acks_early || log.has_auto_ack() { AckMode::OnReceipt } else { AckMode::AfterWork };
    scenario.consumer.on_failure = OnFailure::Reject;
    scenario
}

struct Delivery {
    worker: WorkerId,
    /// The broker's copy, and the worker's.
    lent: Trace,
    held: Trace,
    /// Until its work is seen, or it is known to be over with none.
    is_running: bool,
    is_unsettled: bool,
}

struct Scribe<'a> {
    log: &'a Log,
    acks_early: bool,
    effects: Vec<Effect>,
    now: Micros,
    events: Vec<Event>,
    causes: Cause,
    frames: FrameId,
    sends: BTreeMap<Position, Trace>,
    unanswered: BTreeSet<Position>,
    inbox: VecDeque<Trace>,
    /// The trace of the last send or delivery. A copy of unknown origin is taken to come from it.
    latest: Trace,
    deliveries: BTreeMap<Position, Delivery>,
    /// Frames that never arrive. Their loss is an event only after that of the fault which causes it.
    lost_frames: Vec<(Node, Trace, FrameId, Cargo)>,
    disconnected: BTreeSet<Node>,
}

impl Scribe<'_> {
    fn emit(&mut self, node: Node, trace: Trace, frame: FrameId, what: What) -> Trace {
        self.events.push(Event::new(self.now, node, trace, frame, what));
        if !what.can_be_cause() || trace.message != MESSAGE {
            return trace;
        }
        self.causes += 1;
        trace.after(self.causes - 1)
    }

    fn note(&mut self, node: Node, trace: Trace, what: What) -> Trace {
        self.emit(node, trace, NO_FRAME, what)
    }

    fn send(
        &mut self,
        [from, to]: [Node; 2],
        trace: Trace,
        what: What,
        cargo: Cargo,
        arrives: bool,
    ) -> Trace {
        self.frames += 1;
        let trace = self.emit(from, trace, self.frames, what);
        if arrives {
            return self.emit(to, trace, self.frames, What::Arrived);
        }
        self.lost_frames.push((to, trace, self.frames, cargo));
        trace
    }

    fn note_lost_frames(&mut self) {
        for (node, trace, frame, cargo) in std::mem::take(&mut self.lost_frames) {
            self.emit(node, trace, frame, What::LostInFlight { cargo, reason: Reason::Cut });
        }
    }

    fn shift(&mut self, trace: Trace, from: Place, to: Place, reason: Reason) {
        let moved = What::Moved { queue: LINE, from, to, reason, until: NEVER };
        let trace = self.note(Node::BROKER, trace.entering(LINE), moved);
        match (from, to) {
            (Place::Nowhere, Place::Inbox) => self.inbox.push_back(trace),
            (_, Place::Inbox) => self.inbox.push_front(trace),
            _ => {}
        }
    }

    fn strike(&mut self, node: Node, verb: Verb) {
        let action =
            self.events.iter().filter(|event| matches!(event.what, What::Fired { .. })).count() as u16;
        self.note(node, Trace::NONE, What::Fired { action, verb, idle: false, node: None, until: NEVER });
        self.note_lost_frames();
    }

    fn reconnect(&mut self, node: Node) {
        if self.disconnected.remove(&node) {
            self.note(node, Trace::NONE, What::Connected(0));
        }
    }

    fn write(&mut self, position: Position, seen: Seen, is_kept: bool) {
        if !matches!(seen, Seen::Cut(_) | Seen::Stopped(_)) {
            self.note_lost_frames();
        }
        for effect in Vec::from_iter(self.effects.extract_if(.., |it| it.before == position)) {
            let worked = What::Worked { repeat: false, more: false };
            match effect.delivery {
                Some(delivery) => self.end_handler(delivery, worked),
                None => _ = self.note(Node::CONSUMER, self.latest.entering(LINE), worked),
            }
        }
        match seen {
            Seen::Published { asks, way, .. } => self.publish(position, asks, way),
            Seen::Answered { send, answer, arrived } => self.answer(position, send, answer, arrived),
            Seen::PublisherExited { believes: false } => {
                let last = self.sends.values().next_back().copied();
                self.note(Node::PUBLISHER, last.unwrap_or(Trace::of(MESSAGE)), What::GaveUp);
            }
            Seen::Delivered { worker, again, auto_ack, arrived } => {
                self.deliver(position, worker, [again, auto_ack, arrived])
            }
            Seen::Settled { delivery, how, arrived } => {
                self.settle(position, delivery, how, arrived, is_kept)
            }
            Seen::Abandoned { delivery } => self.shift(
                self.deliveries[&delivery].lent,
                Place::Processing,
                Place::Inbox,
                Reason::ConsumerGone,
            ),
            Seen::Cut(node) => self.cut(node),
            Seen::Stopped(worker) => self.stop(worker),
            Seen::Restarted(worker) => {
                _ = self.note(Node::Consumer(worker), Trace::NONE, What::Recovered(Verb::CrashConsumer))
            }
            Seen::Consuming(worker) => self.reconnect(Node::Consumer(worker)),
            Seen::PublisherExited { believes: true } | Seen::Counted { .. } => {}
        }
    }

    fn publish(&mut self, position: Position, asks: bool, way: Way) {
        self.reconnect(Node::PUBLISHER);
        let published =
            What::Published { send: self.sends.len() as u16 + 1, asks, keeps: false, until: NEVER };
        let trace = self.send(
            [Node::PUBLISHER, Node::BROKER],
            Trace::of(MESSAGE),
            published,
            Cargo::Publish,
            way != Way::Cut,
        );
        self.sends.insert(position, trace);
        self.latest = trace;
        // Without confirms, only its exit status shows that a publisher noticed anything.
        if asks || self.log.believes() == Some(false) {
            self.unanswered.insert(position);
        }
        if self.log.was_queued(position) {
            self.shift(trace, Place::Nowhere, Place::Inbox, Reason::Published);
        } else if way != Way::Cut {
            let is_unroutable = way == Way::Misrouted || self.log.was_answered(position, Answer::Return);
            let reason = if is_unroutable { Reason::Unroutable } else { Reason::BrokerFault };
            self.note(Node::BROKER, trace, What::Dropped(reason));
        }
    }

    fn answer(&mut self, position: Position, send: Position, answer: Answer, arrived: bool) {
        let (log, answered) = (self.log, What::Answered { to: Node::PUBLISHER, answer });
        let trace =
            self.send([Node::BROKER, Node::PUBLISHER], self.sends[&send], answered, Cargo::Answer, arrived);
        if !arrived {
            return;
        }
        self.unanswered.remove(&send);
        // What its code made of an answer shows only in what it did next: it failed, or it tried until a send got through.
        let has_failed = log.believes() == Some(false);
        let is_success = |seen| matches!(seen, Seen::Answered { send: other, answer: Answer::Ack, arrived: true } if other > send && log.was_queued(other));
        let has_noticed = has_failed || log.first_after(position, is_success).is_some();
        let heard = match answer {
            Answer::Return if has_noticed => What::Heard(Belief::Returned),
            Answer::Return
                if self.sends.keys().next_back() == Some(&send) && !self.is_sent_again(position) =>
            {
                What::Unheard(Answer::Return)
            }
            Answer::Nack if has_noticed => What::Heard(Belief::Nacked),
            Answer::Ack if has_noticed && log.was_answered(send, Answer::Return) => return,
            Answer::Ack if !has_failed => What::Heard(Belief::Confirmed),
            _ => return,
        };
        self.note(Node::PUBLISHER, trace, heard);
    }

    fn is_sent_again(&self, after: Position) -> bool {
        self.log.first_after(after, |seen| matches!(seen, Seen::Published { .. })).is_some()
    }

    fn cut(&mut self, node: Node) {
        self.strike(node, if node == Node::PUBLISHER { Verb::CutPublisher } else { Verb::CutConsumer });
        self.disconnected.insert(node);
        if node == Node::PUBLISHER {
            for send in std::mem::take(&mut self.unanswered) {
                self.note(node, self.sends[&send], What::InDoubt(Reason::Cut));
            }
        }
    }

    fn deliver(&mut self, position: Position, worker: WorkerId, [again, auto_ack, arrived]: [bool; 3]) {
        let node = Node::Consumer(worker);
        if arrived {
            self.reconnect(node);
        }
        // A worker's own retry, or an earlier service of a chain, can make a copy that the proxy did not follow.
        if self.inbox.is_empty() {
            self.shift(self.latest, Place::Nowhere, Place::Inbox, Reason::Republished);
        }
        let copy = self.inbox.pop_front().expect("it has just been given one");
        let delivering = What::Delivering { queue: LINE, to: node, again, is_stale: false, until: NEVER };
        let lent = self.send([Node::BROKER, node], copy, delivering, Cargo::Delivery, arrived);
        let held = if arrived { self.note(node, lent, What::Delivered) } else { lent };
        if auto_ack {
            self.shift(lent, Place::Processing, Place::Nowhere, Reason::Acked);
        }
        let delivery =
            Delivery { worker, lent, held, is_running: arrived, is_unsettled: arrived && !auto_ack };
        self.deliveries.insert(position, delivery);
        self.latest = lent;
    }

    fn end_handler(&mut self, delivery: Position, what: What) {
        let Delivery { worker, held, .. } = self.deliveries[&delivery];
        let held = self.note(Node::Consumer(worker), held, what);
        self.deliveries.entry(delivery).and_modify(|it| (it.held, it.is_running) = (held, false));
    }

    fn has_work_to_come(&self, delivery: Position) -> bool {
        self.effects.iter().any(|effect| effect.delivery == Some(delivery))
    }

    fn settle(
        &mut self,
        position: Position,
        delivery: Position,
        how: Settlement,
        arrived: bool,
        is_kept: bool,
    ) {
        let is_over = how != Settlement::Ack || !self.acks_early;
        if self.deliveries[&delivery].is_running && is_over && !self.has_work_to_come(delivery) {
            self.end_handler(delivery, What::Handled);
        }
        let Delivery { worker, lent, held, .. } = self.deliveries[&delivery];
        self.deliveries.entry(delivery).and_modify(|it| it.is_unsettled = false);
        let settling = What::Settling { to: Node::BROKER, how };
        self.send([Node::Consumer(worker), Node::BROKER], held, settling, Cargo::Settlement, arrived);
        let comes_back =
            self.log.first_after(position, |seen| matches!(seen, Seen::Delivered { .. })).is_some();
        let (to, reason) = match how {
            _ if !arrived => return,
            Settlement::Ack => (Place::Nowhere, Reason::Acked),
            Settlement::Reject if is_kept && !comes_back => (Place::Dead, Reason::Rejected),
            Settlement::Reject => (Place::Nowhere, Reason::Rejected),
            _ => (Place::Inbox, Reason::Released),
        };
        self.shift(lent, Place::Processing, to, reason);
    }

    fn stop(&mut self, worker: WorkerId) {
        self.strike(Node::Consumer(worker), Verb::CrashConsumer);
        let held = self
            .deliveries
            .iter()
            .filter(|(_, it)| it.worker == worker && (it.is_running || it.is_unsettled));
        for (delivery, working) in Vec::from_iter(held.map(|(position, it)| (*position, it.is_running))) {
            if !self.has_work_to_come(delivery) {
                self.end_handler(delivery, What::Interrupted { working, reason: Reason::Crash });
            }
            self.deliveries.entry(delivery).and_modify(|it| it.is_unsettled = false);
        }
    }

    /// At rest no handler is running, and the broker has only the copies that were found in it.
    fn finish(&mut self, is_kept: bool) {
        for delivery in
            Vec::from_iter(self.deliveries.iter().filter(|(_, it)| it.is_running).map(|(at, _)| *at))
        {
            self.end_handler(delivery, What::Handled);
        }
        let (to, reason) = if is_kept {
            (Place::Dead, Reason::DeliveryLimit)
        } else {
            (Place::Nowhere, Reason::QueueDeleted)
        };
        while let Some(copy) = self.inbox.pop_front() {
            self.shift(copy, Place::Inbox, to, reason);
        }
        if is_kept
            && !self.events.iter().any(|event| matches!(event.what, What::Moved { to: Place::Dead, .. }))
        {
            self.shift(self.latest, Place::Nowhere, Place::Dead, Reason::Republished);
        }
    }
}
