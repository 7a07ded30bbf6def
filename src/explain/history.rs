//! One message's events, and the questions that walking back along their causes can answer.

use std::collections::BTreeMap;

use super::Doubt;
use crate::ledger::{Ledger, Part, Step};
use crate::scenario::Belief;
use crate::sim::{Answer, Cargo, FIRST_TOPIC, MessageId, QueueId, Reason, Settlement, What};

/// An index into the steps.
pub type At = usize;

pub struct History {
    steps: Vec<Step>,
    /// For each step that belongs to a delivery, the step that made that delivery.
    deliveries: Vec<Option<At>>,
    by_part: BTreeMap<Part, Vec<At>>,
}

/// How far one delivery had got.
#[derive(Clone, Copy, Default)]
pub struct Handling {
    /// Its handler's last step: a start, a result, a sleep or an interruption. `None` if it had not arrived.
    pub work: Option<At>,
    /// The same, up to its ack. What comes after an ack does not bring a message back.
    pub work_unacked: Option<At>,
    pub slept: Option<At>,
    pub buffered: Option<At>,
    pub starved: Option<At>,
    /// The loss of the delivery itself, and of an ack for it.
    pub delivery_lost: Option<At>,
    pub ack_lost: Option<At>,
}

impl History {
    pub fn of(ledger: &Ledger, id: MessageId) -> Option<History> {
        let steps = ledger.history(id)?;
        let (mut deliveries, mut by_part) = (Vec::with_capacity(steps.len()), BTreeMap::<_, Vec<At>>::new());
        for (at, step) in steps.iter().enumerate() {
            deliveries.push(match step.what {
                What::Delivering { .. } => Some(at),
                What::Moved { .. } => None,
                _ => step.cause().and_then(|cause| deliveries[cause]),
            });
            by_part.entry(step.part).or_default().push(at);
        }
        Some(History { steps, deliveries, by_part })
    }

    pub fn what(&self, at: At) -> What {
        self.steps[at].what
    }

    /// The steps of one line, or with `None` those before any queue, in order.
    pub fn of_line(&self, line: Option<QueueId>) -> impl DoubleEndedIterator<Item = (At, What)> {
        self.of_part(line.map_or(Part::Topic(FIRST_TOPIC), Part::Line))
    }

    pub fn of_part(&self, part: Part) -> impl DoubleEndedIterator<Item = (At, What)> {
        self.by_part.get(&part).into_iter().flatten().map(|at| (*at, self.what(*at)))
    }

    pub fn last(&self, part: Part, is_wanted: impl Fn(What) -> bool) -> Option<At> {
        self.of_part(part).rfind(|(_, what)| is_wanted(*what)).map(|(at, _)| at)
    }

    /// The steps that led to this one, the nearest first.
    pub fn causes(&self, at: At) -> impl Iterator<Item = At> {
        std::iter::successors(self.steps[at].cause(), |at| self.steps[*at].cause())
    }

    pub fn nearest_cause(&self, at: At, is_wanted: impl Fn(What) -> bool) -> Option<At> {
        self.causes(at).find(|cause| is_wanted(self.what(*cause)))
    }

    /// The first step that follows directly from this one, and is wanted.
    pub fn effect(&self, at: At, is_wanted: impl Fn(What) -> bool) -> Option<At> {
        let mut later = self.of_part(self.steps[at].part).skip_while(|(other, _)| *other <= at);
        later
            .find(|(other, what)| self.steps[*other].cause() == Some(at) && is_wanted(*what))
            .map(|(other, _)| other)
    }

    /// The delivery that a handler's step belongs to.
    pub fn delivery(&self, at: At) -> Option<At> {
        self.deliveries[at]
    }

    /// The last delivery of this copy, or of a copy that it came from, on the same line.
    pub fn delivery_before(&self, at: At) -> Option<At> {
        let mut on_line = self.causes(at).take_while(|cause| self.steps[*cause].part == self.steps[at].part);
        on_line.find(|cause| matches!(self.what(*cause), What::Delivering { .. }))
    }

    /// The send that a copy came from.
    pub fn send(&self, at: At) -> Option<At> {
        self.nearest_cause(at, |what| matches!(what, What::Published { .. }))
    }

    /// The broker's move of the copy that this delivery had.
    pub fn end_of(&self, delivery: At) -> Option<At> {
        self.effect(delivery, |what| matches!(what, What::Moved { .. }))
    }

    /// How far a delivery had got before the step `until`.
    pub fn handling(&self, delivery: At, until: At) -> Handling {
        let mut handling = Handling::default();
        let own = self
            .of_part(self.steps[delivery].part)
            .filter(|(at, _)| *at < until && self.delivery(*at) == Some(delivery));
        let mut has_acked = false;
        for (at, what) in own {
            let is_ack = |cause| matches!(self.what(cause), What::Settling { how: Settlement::Ack, .. });
            match what {
                What::Sleeping { .. } => (handling.work, handling.slept) = (Some(at), Some(at)),
                What::Delivered | What::Worked { .. } | What::Failed(_) | What::Interrupted { .. } => {
                    handling.work = Some(at)
                }
                What::Buffered => handling.buffered = Some(at),
                What::Starved => handling.starved = Some(at),
                What::Settling { how: Settlement::Ack, .. } => has_acked = true,
                What::LostInFlight { cargo: Cargo::Delivery, .. } => handling.delivery_lost = Some(at),
                What::LostInFlight { .. } if self.steps[at].cause().is_some_and(is_ack) => {
                    handling.ack_lost = Some(at)
                }
                _ => {}
            }
            if !has_acked {
                handling.work_unacked = handling.work;
            }
        }
        handling
    }

    /// Why the publisher did not count this send as confirmed, and the step that shows it.
    pub fn doubt_about(&self, send: At) -> Option<(Doubt, At)> {
        let news = self.effect(send, |what| {
            matches!(what, What::InDoubt(_) | What::Heard(Belief::Nacked | Belief::Refused))
        })?;
        let overlooked = self.effect(send, |what| what == What::Unheard(Answer::Ack)).filter(|at| *at < news);
        Some(match (self.what(news), overlooked) {
            (_, Some(at)) => (Doubt::ConfirmOverlooked, at),
            (What::InDoubt(Reason::ConfirmTimeout), _) => {
                let stall =
                    self.effect(send, |what| matches!(what, What::Stalled { .. })).filter(|at| *at < news);
                match stall.map(|at| self.what(at)) {
                    Some(What::Stalled { reason, .. }) => (Doubt::HeldUp(reason), news),
                    _ => (Doubt::ConfirmLate, news),
                }
            }
            (What::InDoubt(Reason::Crash), _) => (Doubt::Crash, news),
            (What::InDoubt(_), _) => (Doubt::ConnectionLost, news),
            (What::Heard(Belief::Nacked), _) => (Doubt::Nacked, news),
            _ => (Doubt::Refused, news),
        })
    }
}
