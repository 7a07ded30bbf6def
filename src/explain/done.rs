//! Why a message that was done took the long way, was done twice, or was overtaken.

use super::history::At;
use super::walk::{Explained, Walk, seen};
use super::{Because, Doubt, Link, Sequel, Setback};
use crate::ledger::{Outcome, Part};
use crate::scenario::{AckMode, Belief, Idempotency};
use crate::sim::{FIRST_TOPIC, Reason, What};

impl Walk<'_> {
    fn redelivered(&self, delivery: At) -> Option<Link> {
        self.setback(delivery).map(|(setback, at)| seen(Because::Redelivered(setback), at))
    }

    pub fn done(&self, outcome: &Outcome) -> Explained {
        let history = self.history;
        let repeated = self.call_where(|count| count > 1).filter(|_| self.line.worked < 2);
        let counts = |what| match (what, repeated) {
            (What::Called { call, repeat, .. }, Some((repeated, _))) => call == repeated && !repeat,
            // Where the work was done twice, a handler that skipped it is beside the point.
            (What::Worked { repeat, .. }, None) => !repeat || self.line.worked < 2,
            (What::Handled, None) => self.line.worked == 0,
            _ => false,
        };
        let results: Vec<At> =
            history.of_line(self.queue).filter(|(_, what)| counts(*what)).map(|(at, _)| at).take(2).collect();
        let deliveries: Vec<At> = results.iter().filter_map(|at| history.delivery(*at)).collect();
        let cause = match deliveries[..] {
            [one, other] if one == other => self.retried_in_worker(results[1]),
            [one, other] => self.fork(one.min(other), one.max(other)),
            _ => deliveries.first().and_then(|only| self.detour(*only)),
        };
        let sequel = match (self.line.worked, repeated, outcome.overtaken_by) {
            (_, Some((_, api)), _) if self.ledger.setup().scenario.apis[usize::from(api)].memory() > 0 => {
                Sequel::KeyForgotten(api)
            }
            (_, Some((_, api)), _) => Sequel::NoKey(api),
            (0 | 1, _, Some(other)) => Sequel::Overtaken(other),
            (0 | 1, ..) if self.line.skipped => Sequel::RepeatSkipped,
            (0 | 1, ..) => Sequel::DoneOnce,
            _ if self.consumer.idempotent && self.consumer.idempotency == Idempotency::CheckThenRecord => {
                Sequel::CheckedTooEarly
            }
            _ => Sequel::NotIdempotent,
        };
        let cause = match (sequel, results.first()) {
            (Sequel::Overtaken(_), Some(first)) => Some(self.why_late(*first)),
            _ => cause,
        };
        if let Some(cause) = cause {
            let is_redrive = |what| matches!(what, What::Moved { reason: Reason::Redriven, .. });
            let redriven = deliveries
                .get(1)
                .and_then(|later| history.nearest_cause(*later, is_redrive))
                .filter(|at| *at > results[0]);
            return (
                [cause].into_iter().chain(redriven.map(|at| seen(Because::Redriven, at))).collect(),
                Some(sequel),
            );
        }
        let because = match self.last(|what| matches!(what, What::Moved { reason: Reason::Acked, .. })) {
            None => Because::DoneNeverAcked,
            Some(_) if self.consumer.ack == AckMode::OnReceipt => Because::AckedThenDone,
            Some(_) => Because::DoneAndAcked,
        };
        (
            vec![Link { because, event: results.first().copied() }],
            (sequel != Sequel::DoneOnce).then_some(sequel),
        )
    }

    /// Why its work was first done only after that of a later message.
    pub fn overtaken(&self, outcome: &Outcome) -> Explained {
        let is_result = |what| matches!(what, What::Worked { .. } | What::Handled);
        let first = self.history.of_line(self.queue).find(|(_, what)| is_result(*what));
        (Vec::from_iter(first.map(|(at, _)| self.why_late(at))), outcome.overtaken_by.map(Sequel::Overtaken))
    }

    /// The failure after which one handler began again, and so came to this step.
    fn retried_in_worker(&self, at: At) -> Option<Link> {
        let failure = self.history.nearest_cause(at, |what| matches!(what, What::Failed(_)))?;
        let setback = Setback::of(self.history.what(failure))
            .filter(|_| self.history.delivery(failure) == self.history.delivery(at))?;
        Some(seen(Because::Redelivered(setback), failure))
    }

    /// What held up the work that this step did, so that a later message overtook it.
    fn why_late(&self, at: At) -> Link {
        let is_delay = |link: &Link| {
            !matches!(
                link.because,
                Because::SecondCopy(_)
                    | Because::GaveUpNeedlessly
                    | Because::ToldOfFailureNeedlessly
                    | Because::ConfirmedAtLogon
            )
        };
        let delivery = self.history.delivery(at);
        let detour = delivery
            .and_then(|delivery| self.detour(delivery))
            .filter(|link| is_delay(link) && link.event < delivery);
        let sender = self.ledger.setup().topic(self.topic).sender;
        let was_late_there =
            sender.is_some() && self.ledger.outcome_in(self.id, sender).overtaken_by.is_some();
        self.retried_in_worker(at)
            .or(detour)
            .unwrap_or(seen(if was_late_there { Because::ArrivedLate } else { Because::SideBySide }, at))
    }

    /// Why there was a `later` delivery, although the `earlier` one did the work: where their causes part.
    fn fork(&self, earlier: At, later: At) -> Option<Link> {
        let history = self.history;
        let sends = [history.send(earlier)?, history.send(later)?];
        if sends[0] != sends[1] {
            let again =
                (self.topic != FIRST_TOPIC).then_some(seen(Because::PublishedTwice, sends[0].max(sends[1])));
            return history
                .doubt_about(sends[0].min(sends[1]))
                .map(|(doubt, at)| seen(Because::SecondCopy(doubt), at))
                .or(again);
        }
        let is_stale = |at: &At| matches!(history.what(*at), What::Delivering { is_stale: true, .. });
        let mut behind =
            [earlier, later].into_iter().flat_map(|at| [at].into_iter().chain(history.causes(at)));
        if let Some(stale) = behind.find(is_stale) {
            return Some(seen(Because::StaleDelivery, stale));
        }
        let behind_earlier: Vec<At> = [earlier].into_iter().chain(history.causes(earlier)).collect();
        let shared = history
            .causes(later)
            .find(|at| behind_earlier.binary_search_by(|other| at.cmp(other)).is_ok())?;
        match history.what(shared) {
            _ if shared == earlier => self.redelivered(earlier),
            What::Delivering { .. } if history.delivery_before(later).is_some() => {
                let end = history.end_of(shared)?;
                let What::Moved { reason, .. } = history.what(end) else { return None };
                let setback = match reason {
                    Reason::AckTimeout | Reason::ChannelClosed => Setback::Timeout,
                    Reason::BrokerStopped => Setback::BrokerStopped,
                    Reason::ConsumerGone => Setback::ConnectionLost,
                    Reason::NodeCutOff => Setback::CutOff,
                    _ => return Some(seen(Because::DeadLetterCopy, later)),
                };
                Some(seen(Because::RetryCopiedTwice(setback), end))
            }
            _ => Some(seen(Because::DeadLetterCopy, later)),
        }
    }

    /// What made a message take the long way, when only this delivery did its work.
    fn detour(&self, delivery: At) -> Option<Link> {
        let (history, account) = (self.history, self.account);
        let redriven = history
            .nearest_cause(delivery, |what| matches!(what, What::Moved { reason: Reason::Redriven, .. }));
        let accepted = |(_, what): &(At, What)| matches!(what, What::Moved { reason: Reason::Published, .. });
        let first_copy = history.of_line(self.queue).find(accepted).filter(|_| self.line.accepted > 1);
        let second_copy = first_copy.and_then(|(at, _)| history.doubt_about(history.send(at)?));
        let first_send =
            history.of_part(Part::Topic(self.topic)).find(|(_, what)| matches!(what, What::Published { .. }));
        let doubt = first_send.and_then(|(at, _)| history.doubt_about(at));
        let is_failure =
            |what| matches!(what, What::Heard(Belief::Nacked | Belief::Refused | Belief::Returned));
        None.or(redriven.map(|at| seen(Because::Redriven, at)))
            .or_else(|| self.redelivered(history.delivery_before(delivery)?))
            .or(second_copy.map(|(doubt, at)| seen(Because::SecondCopy(doubt), at)))
            .or_else(|| self.redelivered(delivery).filter(|_| self.line.deliveries > 1))
            .or_else(|| match doubt {
                _ if account.gave_up => {
                    Some(seen(Because::GaveUpNeedlessly, self.last_of_publisher(|it| it == What::GaveUp)?))
                }
                _ if account.told() => {
                    Some(seen(Because::ToldOfFailureNeedlessly, self.last_of_publisher(is_failure)?))
                }
                Some((doubt, at)) if account.sends > 1 => Some(seen(Because::Resent(doubt), at)),
                // A confirm outlives a connection only as the answer to a logon.
                Some((Doubt::ConnectionLost | Doubt::Crash, at)) if account.believed == Belief::Confirmed => {
                    Some(seen(Because::ConfirmedAtLogon, at))
                }
                _ => None,
            })
    }
}
