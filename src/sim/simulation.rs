//! One run, whichever its broker is.

use std::any::Any;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use super::engine::Engine;
use super::protocol::{Holding, Protocol};
use super::{Event, MemberId, MessageId, Outliner, Setup};
use crate::scenario::{Action, Micros, Scenario};

const STEPS_IN_STRIDE: u32 = 64;

/// Where a run stands between two steps.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub now: Micros,
    /// `None` once the run is at rest.
    pub next: Option<Micros>,
    pub step_length: usize,
}

/// An [`Engine`] without its protocol's types.
pub(super) trait AnyEngine: Any + Send + Sync {
    /// Each of these two leaves its events in `events`.
    fn step(&mut self, tasks: u32, events: &mut Vec<Event>) -> Clock;
    fn inject(&mut self, action: &Action, moment: Option<&Event>, events: &mut Vec<Event>) -> Clock;
    fn list_details(&mut self);
    fn last_timed_action(&self) -> Micros;
    fn awaited_occurrences(&self) -> u64;
    fn deadlines(&self) -> Vec<Micros>;
    fn has_task_at(&self, time: Micros) -> bool;
    fn publishes_read(&self) -> u32;
    fn has_all_on_disk(&self) -> bool;
    fn queue_names(&self) -> Vec<Arc<str>>;
    fn database_load(&self) -> u32;
    fn holdings(&self) -> Vec<Holding>;
    fn distinct_members(&self) -> Vec<MemberId>;
    fn check_invariants(&self);
    fn boxed_clone(&self) -> Box<dyn AnyEngine>;
    /// As `clone_from`, it reuses the memory of `other`.
    fn clone_onto(&self, other: &mut Box<dyn AnyEngine>);
    fn outline(&self) -> Outliner;
    fn is_publishing(&self) -> bool;
    fn fingerprint(&self) -> u64;
}

/// One run of a scenario. A clone goes on from the same instant, on its own.
pub struct Sim {
    setup: Arc<Setup>,
    engine: Box<dyn AnyEngine>,
    events: Vec<Event>,
    clock: Clock,
}

impl Clone for Sim {
    fn clone(&self) -> Sim {
        Sim {
            setup: self.setup.clone(),
            engine: self.engine.boxed_clone(),
            events: self.events.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Sim) {
        source.engine.clone_onto(&mut self.engine);
        self.events.clone_from(&source.events);
        (self.setup, self.clock) = (source.setup.clone(), source.clock);
    }
}

impl Hash for Sim {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.engine.fingerprint().hash(state);
    }
}

pub(super) fn fingerprint(state: &impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(state)
}

impl Sim {
    pub fn new(scenario: Scenario) -> Sim {
        (scenario.broker.kind.spec().start)(Arc::new(Setup::new(scenario)))
    }

    /// For [`Spec::start`](super::brokers::Spec::start).
    pub fn of<P: Protocol>(setup: Arc<Setup>) -> Sim {
        let engine = Box::new(Engine::<P>::new(setup.clone()));
        Sim { setup, engine, events: Vec::new(), clock: Clock { now: 0, next: Some(0), step_length: 0 } }
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    pub fn now(&self) -> Micros {
        self.clock.now
    }

    /// When the next step is due. `None` once the run is at rest.
    pub fn next_time(&self) -> Option<Micros> {
        self.clock.next
    }

    /// What the last step, stride or [`Sim::inject`] did.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// From now on, [`Sim::events`] also has each frame's arrival and each leg of a route, which only pictures need.
    pub fn list_details(&mut self) {
        self.engine.list_details();
    }

    /// How many events there were, listed or not, and at least one.
    pub fn step_length(&self) -> u64 {
        self.clock.step_length.max(1) as u64
    }

    /// Runs the next task, and then the actions whose moment it has brought.
    pub fn step(&mut self) {
        self.clock = self.engine.step(1, &mut self.events);
    }

    /// Takes several steps of one instant as one, which is quicker where nothing is to be injected between them.
    pub fn stride(&mut self) {
        self.clock = self.engine.step(STEPS_IN_STRIDE, &mut self.events);
    }

    /// Does what `action` would do if it were the scenario's last.
    ///
    /// Either `moment` of the last step sets it off, or it has a time that comes before the next step.
    pub fn inject(&mut self, action: &Action, moment: Option<&Event>) {
        self.clock = self.engine.inject(action, moment, &mut self.events);
    }

    /// When the last timed action, or the end of a fault, is or was due.
    pub fn last_timed_action(&self) -> Micros {
        self.engine.last_timed_action()
    }

    /// How many more moments the actions that have not fired are waiting for, in all.
    pub fn awaited_occurrences(&self) -> u64 {
        self.engine.awaited_occurrences()
    }

    /// The times after `since` at which a copy, a frame, a key, a program or a fault has something due. They ascend.
    pub fn deadlines(&self, since: Micros) -> Vec<Micros> {
        let mut deadlines = self.engine.deadlines();
        deadlines.retain(|time| (since + 1..super::NEVER).contains(time));
        deadlines.sort_unstable();
        deadlines.dedup();
        deadlines
    }

    /// Whether anything is due at this time, which is still to come.
    pub fn has_task_at(&self, time: Micros) -> bool {
        self.engine.has_task_at(time)
    }

    /// A count that changes whenever the broker reads a publish, or a consumer's republish, which has no event.
    pub fn publishes_read(&self) -> u32 {
        self.engine.publishes_read()
    }

    /// Whether a loss of power would now cost the broker no more than a clean stop.
    pub fn has_all_on_disk(&self) -> bool {
        self.engine.has_all_on_disk()
    }

    /// How many messages the run can have.
    pub fn message_count(&self) -> MessageId {
        self.setup.messages
    }

    /// By [`QueueId`](super::QueueId), the wait queues that consumers have declared included.
    pub fn queue_names(&self) -> Vec<Arc<str>> {
        self.engine.queue_names()
    }

    /// How many handlers are using the database.
    pub fn database_load(&self) -> u32 {
        self.engine.database_load()
    }

    /// The nodes of a cluster, without those that are interchangeable with an earlier one. Empty for one node.
    pub fn distinct_members(&self) -> Vec<MemberId> {
        self.engine.distinct_members()
    }

    /// Its hash is equal for two runs of one set-up that go on alike from here.
    pub fn outline(&self) -> Outliner {
        self.engine.outline()
    }

    /// Whether the publisher has a message to send or an answer to hear, or the broker has a publish to read.
    pub fn has_publishes_left(&self) -> bool {
        self.engine.is_publishing()
    }

    /// Every copy that the broker holds.
    pub fn holdings(&self) -> Vec<Holding> {
        self.engine.holdings()
    }

    /// Panics if the state contradicts itself. It looks at all of it, so only tests call it after each step.
    pub fn check_invariants(&self) {
        self.engine.check_invariants();
    }
}
