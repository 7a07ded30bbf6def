//! What was seen of the message in one run. It has no body, header or password in it.

use std::time::Duration;

use crate::sim::{Answer, Node, Settlement};

/// An index into a log.
pub type Position = usize;
/// An index into the `--worker` commands.
pub type WorkerId = u16;

/// What the proxy did with a publish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Forwarded,
    Cut,
    /// Sent to a queue that has no room.
    Refused,
    /// Sent to no queue.
    Misrouted,
    /// A second copy, which the publisher did not send.
    Replayed,
}

/// `send` and `delivery` are the positions of those entries. `arrived` is false for what the proxy did not pass on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    /// `asks`: its channel has confirms or transactions.
    Published {
        asks: bool,
        mandatory: bool,
        way: Way,
    },
    Answered {
        send: Position,
        answer: Answer,
        arrived: bool,
    },
    PublisherExited {
        believes: bool,
    },
    Delivered {
        worker: WorkerId,
        again: bool,
        auto_ack: bool,
        arrived: bool,
    },
    Settled {
        delivery: Position,
        how: Settlement,
        arrived: bool,
    },
    /// Its channel ended before it was settled.
    Abandoned {
        delivery: Position,
    },
    Cut(Node),
    /// It was killed, or it exited.
    Stopped(WorkerId),
    Restarted(WorkerId),
    Consuming(WorkerId),
    /// `--effects` was started when the log had `since` entries.
    Counted {
        since: Position,
        effects: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// From the start of the run.
    pub at: Duration,
    pub seen: Seen,
}

/// One delivery that reached a worker, and what followed it.
#[derive(Clone, Copy, Debug)]
pub struct Handling {
    pub delivery: Position,
    pub auto_ack: bool,
    /// When the worker sent its ack, whether or not that arrived.
    pub acked: Option<Position>,
    pub stopped: Option<Position>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log {
    pub entries: Vec<Entry>,
}

impl Log {
    pub fn push(&mut self, at: Duration, seen: Seen) -> Position {
        self.entries.push(Entry { at, seen });
        self.entries.len() - 1
    }

    pub fn seen(&self) -> impl DoubleEndedIterator<Item = (Position, Seen)> {
        self.entries.iter().map(|entry| entry.seen).enumerate()
    }

    pub fn first_after(&self, position: Position, test: impl Fn(Seen) -> bool) -> Option<Position> {
        self.seen().skip(position + 1).find(|(_, seen)| test(*seen)).map(|(position, _)| position)
    }

    pub fn has(&self, test: impl Fn(Seen) -> bool) -> bool {
        self.entries.iter().any(|entry| test(entry.seen))
    }

    /// Each count's position, the position at which it began, and its result.
    pub fn counts(&self) -> impl Iterator<Item = (Position, Position, u32)> {
        self.seen().filter_map(|(position, seen)| match seen {
            Seen::Counted { since, effects } => Some((position, since, effects)),
            _ => None,
        })
    }

    /// How often the work was done.
    pub fn effects(&self) -> u32 {
        self.counts().map(|(.., effects)| effects).max().unwrap_or(0)
    }

    /// Whether the publisher exited with 0. `None` if it has not exited.
    pub fn believes(&self) -> Option<bool> {
        self.seen().find_map(|(_, seen)| match seen {
            Seen::PublisherExited { believes } => Some(believes),
            _ => None,
        })
    }

    pub fn asks_for_confirms(&self) -> bool {
        self.has(|seen| matches!(seen, Seen::Published { asks: true, .. }))
    }

    pub fn has_auto_ack(&self) -> bool {
        self.has(|seen| matches!(seen, Seen::Delivered { auto_ack: true, .. }))
    }

    pub fn was_answered(&self, publish: Position, wanted: Answer) -> bool {
        self.has(
            |seen| matches!(seen, Seen::Answered { send, answer, .. } if (send, answer) == (publish, wanted)),
        )
    }

    /// Whether this publish was passed on as it was, and the broker did not say that no queue took it.
    pub fn was_queued(&self, send: Position) -> bool {
        matches!(self.entries[send].seen, Seen::Published { way: Way::Forwarded | Way::Replayed, .. })
            && !self.was_answered(send, Answer::Return)
            && !self.was_answered(send, Answer::Nack)
    }

    /// Whether the broker should still have a copy to deliver.
    pub fn awaits_a_delivery(&self) -> bool {
        let change = |(position, seen)| match seen {
            Seen::Published { .. } => i64::from(self.was_queued(position)),
            Seen::Abandoned { .. } | Seen::Settled { how: Settlement::Requeue, arrived: true, .. } => 1,
            Seen::Delivered { .. } => -1,
            _ => 0,
        };
        self.seen().map(change).sum::<i64>() > 0
    }

    pub fn handlings(&self) -> impl Iterator<Item = Handling> {
        self.seen().filter_map(|(position, seen)| {
            let Seen::Delivered { worker, auto_ack, arrived: true, .. } = seen else { return None };
            let is_its_ack =
                |seen| matches!(seen, Seen::Settled { delivery, how: Settlement::Ack, .. } if delivery == position);
            Some(Handling {
                delivery: position,
                auto_ack,
                acked: self.first_after(position, is_its_ack),
                stopped: self.first_after(position, |seen| seen == Seen::Stopped(worker)),
            })
        })
    }

    /// Whether the first delivery was acked at a time when its work was still not to be seen.
    pub fn shows_an_early_ack(&self) -> bool {
        let Some(acked) = self.handlings().next().and_then(|first| first.acked) else { return false };
        self.counts().any(|(_, since, effects)| since > acked && effects == 0)
    }
}
