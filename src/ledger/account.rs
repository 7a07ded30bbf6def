//! What the ledger keeps for one message: the publisher's side, and a line for each queue.

use std::hash::{Hash, Hasher};

use crate::scenario::Belief;
use crate::sim::{Place, Reason, What};

/// The sender's side of one message: the publisher's, or that of a service which sends it on.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub struct Account {
    pub believed: Belief,
    pub sends: u16,
    /// Whether the publisher still has it, and will send it again if need be.
    pub trying: bool,
    pub gave_up: bool,
    /// Whether its latest send is on the wire or on its way to the disk.
    pub under_way: bool,
    /// Whether the publisher could at some time not tell if it had arrived.
    pub doubted: bool,
    /// Whether a revoked permission kept a send of it out.
    pub denied: bool,
}

impl Account {
    pub(super) const UNPUBLISHED: Account = Account {
        believed: Belief::Unknown,
        sends: 0,
        trying: true,
        gave_up: false,
        under_way: false,
        doubted: false,
        denied: false,
    };

    /// Whether the publisher's code knows that the message may not have got through.
    pub fn told(&self) -> bool {
        self.gave_up || matches!(self.believed, Belief::Nacked | Belief::Returned | Belief::Refused)
    }

    /// See [`Ledger::outline`](super::Ledger::outline).
    pub(super) fn outline(&self, state: &mut impl Hasher) {
        let Account { believed, sends, trying, gave_up, under_way, doubted: _, denied: _ } = *self;
        (believed as u8, sends > 0, trying, gave_up, under_way).hash(state);
    }

    pub fn is_uneventful(&self) -> bool {
        self.sends <= 1 && !self.doubted && !self.told()
    }
}

/// One message in one queue, and in all that it moves on to from there.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Eq)]
pub struct Line {
    /// By [`Place`].
    copies: [u16; Place::Nowhere as usize],
    pub worked: u32,
    pub deliveries: u32,
    /// Copies that publishes put here.
    pub accepted: u8,
    pub redrives: u8,
    /// Whether a consumer skipped it as already done.
    pub skipped: bool,
    /// Whether a handler has ever begun on it.
    pub started: bool,
    /// Whether its latest handler is still at work, or has yet to begin.
    pub in_handler: bool,
    pub(super) end: End,
}

/// How the last copy to end on a line, or to go to dead/, did so.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Eq)]
pub(super) enum End {
    #[default]
    NotYet,
    Here,
    /// It went on to a queue with a line of its own.
    Forwarded,
}

impl Line {
    pub fn copies(&self, place: Place) -> u16 {
        self.copies.get(place as usize).copied().unwrap_or(0)
    }

    /// Whether the broker holds a copy outside dead/.
    pub fn is_pending(&self) -> bool {
        self.copies[..Place::Dead as usize].iter().any(|count| *count > 0)
    }

    pub(super) fn copy_count(&self) -> u32 {
        self.copies.iter().copied().map(u32::from).sum()
    }

    /// Whether the broker ever routed it here.
    pub fn is_reached(&self) -> bool {
        self.is_settled() || self.copy_count() > 0
    }

    pub(super) fn is_settled(&self) -> bool {
        self.end != End::NotYet
    }

    /// Whether no work was done for it here, and no copy is left.
    pub(super) fn is_empty(&self) -> bool {
        self.worked == 0 && !self.skipped && !self.in_handler && self.copy_count() == 0
    }

    /// See [`Ledger::outline`](super::Ledger::outline). `writes`: whether its work is a write.
    pub(super) fn outline(&self, writes: bool, state: &mut impl Hasher) {
        let Line { copies, worked, deliveries: _, accepted, redrives: _, skipped, started, in_handler, end } =
            *self;
        copies.iter().for_each(|count| count.hash(state));
        (worked, accepted > 0, skipped && worked == 0, started && !writes, in_handler, end as u8).hash(state);
    }

    fn shift(&mut self, from: Place, to: Place) {
        if let Some(count) = self.copies.get_mut(from as usize) {
            *count = count.saturating_sub(1);
        }
        if let Some(count) = self.copies.get_mut(to as usize) {
            *count = count.saturating_add(1);
        }
    }

    pub fn apply(&mut self, what: What) {
        match what {
            What::Moved { from, to, reason, .. } => {
                self.shift(from, to);
                match reason {
                    Reason::Published => self.accepted = self.accepted.saturating_add(1),
                    Reason::Redriven => self.redrives = self.redrives.saturating_add(1),
                    Reason::HandedOver => {}
                    _ if matches!(to, Place::Nowhere | Place::Dead | Place::Held) => {
                        // A held letter that has just entered a queue on this same line has not left the line.
                        let has_left =
                            reason == Reason::Forwarded && (from != Place::Held || self.is_empty());
                        self.end = if has_left { End::Forwarded } else { End::Here };
                    }
                    _ => {}
                }
            }
            What::Delivering { is_stale: true, .. } => self.deliveries += 1,
            What::Delivering { .. } => {
                self.shift(Place::Inbox, Place::Processing);
                self.deliveries += 1;
            }
            What::Delivered => (self.in_handler, self.started) = (true, true),
            What::Buffered | What::Sleeping { .. } => self.in_handler = true,
            What::Worked { repeat, more } => {
                (self.worked, self.skipped) = (self.worked + u32::from(!repeat), self.skipped || repeat);
                self.in_handler = more;
            }
            What::Handled | What::Failed(_) | What::Interrupted { .. } | What::Discarded => {
                self.in_handler = false
            }
            _ => {}
        }
    }
}
