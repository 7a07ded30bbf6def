//! The consumers' database: where side effects happen, and message ids are recorded.

use std::hash::{Hash, Hasher};

use educe::Educe;

use crate::scenario::{self, Micros, Verb};
use crate::sim::marks;
use crate::sim::protocol::StandingFault;
use crate::sim::{MessageId, QueueId, Reason};

#[derive(Educe)]
#[educe(Clone)]
pub struct Database {
    /// Why it is down, and until when.
    down: Option<(Reason, Micros)>,
    /// Handlers that are using it.
    load: u32,
    /// One bit for each message and group of consumers.
    recorded: Vec<u64>,
    groups: usize,
    /// Messages whose work fails, and in which queue. `None` stands for all of them.
    poisoned: Vec<(Option<MessageId>, Option<QueueId>)>,
}

impl Hash for Database {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Database { down, load, recorded, groups, poisoned } = self;
        marks::instant(&down.map(|(_, until)| until), state);
        (self.why_down(), load, recorded, groups, poisoned).hash(state);
    }
}

impl Database {
    pub fn new(groups: usize) -> Database {
        Database { down: None, load: 0, recorded: Vec::new(), groups, poisoned: Vec::new() }
    }

    pub fn load(&self) -> u32 {
        self.load
    }

    pub fn enter(&mut self) {
        self.load += 1;
    }

    pub fn leave(&mut self) {
        self.load -= 1;
    }

    /// Falls over if it is up and has more to do than it can, and returns when it will be back.
    pub fn overload(&mut self, settings: &scenario::Database, now: Micros) -> Option<Micros> {
        settings.capacity.filter(|capacity| self.load > *capacity && self.down.is_none())?;
        self.go_down(Reason::Overload, now + settings.recovery);
        Some(now + settings.recovery)
    }

    pub fn go_down(&mut self, reason: Reason, until: Micros) {
        self.down = Some((reason, self.down.map_or(until, |(_, earlier)| earlier.max(until))));
    }

    /// Comes back, unless a later outage keeps it down.
    pub fn recover(&mut self, now: Micros) -> bool {
        self.down.take_if(|(_, until)| *until <= now).is_some()
    }

    pub fn why_down(&self) -> Option<Reason> {
        self.down.map(|(reason, _)| reason)
    }

    fn bit(&self, message: MessageId, group: usize) -> (usize, u64) {
        let index = message as usize * self.groups + group;
        (index / 64, 1 << (index % 64))
    }

    pub fn has_recorded(&self, message: MessageId, group: usize) -> bool {
        let (word, mask) = self.bit(message, group);
        self.recorded.get(word).is_some_and(|bits| bits & mask != 0)
    }

    pub fn record(&mut self, message: MessageId, group: usize) {
        let (word, mask) = self.bit(message, group);
        if word >= self.recorded.len() {
            self.recorded.resize(word + 1, 0);
        }
        self.recorded[word] |= mask;
    }

    pub fn set_faults(&mut self, faults: &[StandingFault]) {
        self.poisoned = faults
            .iter()
            .filter(|fault| fault.verb == Verb::Poison)
            .map(|fault| (fault.message, fault.queue))
            .collect();
    }

    pub fn is_poison(&self, message: MessageId, line: QueueId) -> bool {
        self.poisoned
            .iter()
            .any(|it| it.0.is_none_or(|id| id == message) && it.1.is_none_or(|own| own == line))
    }
}
