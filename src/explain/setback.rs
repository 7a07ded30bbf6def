//! What kept one delivery from ending in a timely ack.

use super::Setback;
use super::history::At;
use super::walk::Walk;
use crate::scenario::{AckMode, OnRepeat};
use crate::sim::{Reason, What};

impl Setback {
    /// For the step with which a handler stopped short.
    pub(super) fn of(what: What) -> Option<Setback> {
        Some(match what {
            What::Failed(reason) => Setback::Failed(reason),
            What::Interrupted { reason: Reason::Hung, .. } => Setback::Hung,
            What::Interrupted { reason: Reason::Deploy, .. } => Setback::CutShort,
            What::Interrupted { .. } => Setback::Crashed,
            _ => return None,
        })
    }
}

impl Walk<'_> {
    /// What kept this delivery from being acked for finished work, and the step that shows it.
    ///
    /// `None` if nothing has so far.
    pub fn setback(&self, delivery: At) -> Option<(Setback, At)> {
        let end = self.history.end_of(delivery);
        let handling = self.history.handling(delivery, end.unwrap_or(At::MAX));
        let work = handling.work_unacked.map(|at| (self.history.what(at), at));
        let reason = end.and_then(|at| {
            if let What::Moved { reason, .. } = self.history.what(at) { Some(reason) } else { None }
        });
        // A cut tells the broker first, and loses what was on its way to the consumer in the same instant.
        let delivery_lost = match reason {
            Some(Reason::ConsumerGone) => self.history.handling(delivery, At::MAX).delivery_lost,
            _ => handling.delivery_lost,
        };
        let is_timeout = reason == Some(Reason::AckTimeout);
        // Only a timeout, or nothing at all, notices a handler that hangs. Anything else would have ended it anyway.
        let is_unnoticed = is_timeout || end.is_none();
        let has_begun = self
            .history
            .effect(handling.buffered.unwrap_or(delivery), |what| what == What::Delivered)
            .is_some();
        Some(match (work, delivery_lost, handling.ack_lost) {
            _ if self.consumer.ack == AckMode::Never => (Setback::NeverAcks, delivery),
            (_, Some(at), _) => (Setback::DeliveryLost, at),
            _ if reason == Some(Reason::ConsumerGone) && handling.starved.is_some() => {
                (Setback::Starved, handling.starved?)
            }
            (Some((What::Failed(reason), at)), ..) => (Setback::Failed(reason), at),
            (_, _, Some(at)) => (Setback::AckLost, at),
            (Some((What::Interrupted { reason: Reason::Crash, .. }, at)), ..) => (Setback::Crashed, at),
            (Some((What::Interrupted { reason: Reason::Deploy, .. }, at)), ..) => {
                (if has_begun { Setback::CutShort } else { Setback::LeftInBuffer }, at)
            }
            (Some((What::Interrupted { .. }, at)), ..) if is_unnoticed => (Setback::Hung, at),
            (Some((What::Worked { repeat: true, .. }, at)), ..)
                if is_unnoticed && self.consumer.on_repeat == OnRepeat::Ignore =>
            {
                (Setback::RepeatIgnored, at)
            }
            _ if is_timeout && handling.slept.is_some() => (Setback::SleptThroughTimeout, end?),
            _ if is_timeout && work.is_some() && Some(self.consumer.work) >= self.spec.consumer_timeout => {
                (Setback::SlowWork, end?)
            }
            _ if handling.buffered.is_some() && (is_timeout || (end.is_none() && !has_begun)) => {
                (Setback::Buffered, end.or(handling.buffered)?)
            }
            _ => match reason? {
                Reason::AckTimeout => (Setback::Timeout, end?),
                Reason::ChannelClosed => (Setback::NeighbourTimeout, end?),
                Reason::BrokerStopped => (Setback::BrokerStopped, end?),
                Reason::NodeCutOff => (Setback::CutOff, end?),
                Reason::ConsumerGone => (Setback::ConnectionLost, end?),
                _ => return None,
            },
        })
    }
}
