//! Each message's events that can be causes, without their times, kept so that an explanation can walk back along their causes.
//!
//! Most messages of a long run have the same history. So the histories form a tree, in which equal beginnings
//! are kept once, and a message costs only the place where its own ends.

use foldhash::HashMap;

use crate::sim::{Cause, Event, MessageId, Node, Place, QueueId, TopicId, What};

/// Past this many entries, which take 160 MB, a history that needs a new one is given up.
pub const ENTRIES_MAX: usize = 5_000_000;

const ROOT: u32 = 0;
const GIVEN_UP: u32 = u32::MAX;

/// Where on its way a copy is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// Being published, and in no queue yet.
    Topic(TopicId),
    Line(QueueId),
}

/// An event, without what differs between two messages that fare alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub what: What,
    pub part: Part,
    /// `Cause::MAX` for none, which keeps an entry small.
    cause: Cause,
}

impl Step {
    pub fn cause(&self) -> Option<usize> {
        (self.cause != Cause::MAX).then_some(self.cause as usize)
    }

    fn of(event: &Event) -> Step {
        let what = match event.what {
            What::Published { send, asks, keeps, .. } => What::Published { send, asks, keeps, until: 0 },
            // Jitter picks the wait queue.
            What::Moved { to: to @ Place::Waiting, from, reason, .. } => {
                What::Moved { queue: 0, from, to, reason, until: 0 }
            }
            What::Moved { queue, from, to, reason, .. } => What::Moved { queue, from, to, reason, until: 0 },
            What::Delivering { queue, again, is_stale, .. } => {
                What::Delivering { queue, to: Node::CONSUMER, again, is_stale, until: 0 }
            }
            What::Sleeping { .. } => What::Sleeping { until: 0 },
            what => what,
        };
        Step {
            what,
            part: event.line.map_or(Part::Topic(event.topic), Part::Line),
            cause: event.cause().unwrap_or(Cause::MAX),
        }
    }
}

#[derive(Clone)]
struct Entry {
    step: Step,
    parent: u32,
    /// [`ROOT`] until it has one. Further children are in [`Histories::branches`].
    first_child: u32,
}

#[derive(Clone)]
pub struct Histories {
    entries: Vec<Entry>,
    branches: HashMap<(u32, Step), u32>,
    /// For each message, the entry of its last event.
    ends: Vec<u32>,
}

impl Histories {
    pub fn new(messages: MessageId) -> Histories {
        let root = Entry {
            step: Step { what: What::Arrived, part: Part::Line(0), cause: Cause::MAX },
            parent: ROOT,
            first_child: ROOT,
        };
        Histories { entries: vec![root], branches: HashMap::default(), ends: vec![ROOT; messages as usize] }
    }

    pub fn push(&mut self, event: &Event) {
        let index = event.message as usize - 1;
        if self.ends[index] != GIVEN_UP {
            self.ends[index] = self.child(self.ends[index], Step::of(event));
        }
    }

    fn child(&mut self, parent: u32, step: Step) -> u32 {
        let (first, new) = (self.entries[parent as usize].first_child, self.entries.len() as u32);
        if first != ROOT && self.entries[first as usize].step == step {
            return first;
        }
        if let Some(known) = self.branches.get(&(parent, step)) {
            return *known;
        }
        if self.entries.len() == ENTRIES_MAX {
            return GIVEN_UP;
        }
        if first == ROOT {
            self.entries[parent as usize].first_child = new;
        } else {
            self.branches.insert((parent, step), new);
        }
        self.entries.push(Entry { step, parent, first_child: ROOT });
        new
    }

    pub fn are_equal(&self, one: MessageId, other: MessageId) -> bool {
        self.ends[one as usize - 1] == self.ends[other as usize - 1]
    }

    pub fn of(&self, id: MessageId) -> Option<Vec<Step>> {
        let (mut steps, mut entry) =
            (Vec::new(), Some(self.ends[id as usize - 1]).filter(|end| *end != GIVEN_UP)?);
        while entry != ROOT {
            steps.push(self.entries[entry as usize].step);
            entry = self.entries[entry as usize].parent;
        }
        steps.reverse();
        Some(steps)
    }
}
