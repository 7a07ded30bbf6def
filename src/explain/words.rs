//! The sentence for each cause and each sequel.

use super::{Because, Doubt, Explanation, Link, Sequel, Setback};
use crate::ledger::Ledger;
use crate::narrate::{Facts, Wording};
use crate::scenario::{Belief, Consumer, OnFailure, Scenario};
use crate::sim::{FIRST_TOPIC, MessageId, Reason, Setup};
use crate::words::{Entry, ids};

impl Explanation {
    pub fn words(&self, id: MessageId, ledger: &Ledger, wording: &Wording) -> String {
        let (outcome, setup) = (ledger.outcome_in(id, self.queue), ledger.setup());
        let goes_round = matches!(self.sequel, Some(Sequel::NoDeliveryLimit | Sequel::NoAttemptLimit));
        let number = if goes_round { outcome.deliveries } else { outcome.worked.max(outcome.called) };
        let (topic, settings) = (setup.source_of(self.queue), &setup.group(self.queue.unwrap_or(0)).settings);
        let facts =
            Facts { messages: &[id], queue: self.queue, line: self.queue, topic, number, ..Facts::default() };
        let mut sentences = Vec::new();
        for &Link { because, .. } in &self.causes {
            let facts = match because {
                Because::DestroyedInDead(queue, _) => {
                    let time = setup.queues.get(usize::from(queue)).and_then(|spec| spec.ttl).unwrap_or(0);
                    Facts { queue: Some(queue), time, ..facts }
                }
                Because::HeldUpstream(line) if !ledger.line_or_blank(id, Some(line)).is_reached() => {
                    sentences.push(wording.fill(
                        ids::why_never_reached,
                        "",
                        &Facts { line: Some(line), ..facts },
                    ));
                    continue;
                }
                Because::StoppedShort { line, .. } | Because::HeldUpstream(line) => {
                    Facts { line: Some(line), ..facts }
                }
                _ => facts,
            };
            let facts = Facts { api: because.setback().and_then(Setback::api), ..facts };
            if topic != FIRST_TOPIC
                && matches!(because, Because::NotTaken(_) | Because::Resent(_) | Because::SecondCopy(_))
            {
                sentences.push(wording.fill(ids::why_sent_on, "", &facts));
            }
            let entries = because.entries(setup, settings, ledger.account_in(id, topic).believed, goes_round);
            sentences.extend(entries.into_iter().map(|entry| wording.fill(entry, "", &facts)));
        }
        if let Some(sequel) = self.sequel {
            let facts = match sequel {
                Sequel::NoKey(api)
                | Sequel::KeyForgotten(api)
                | Sequel::CallSkipped(api)
                | Sequel::DeadThoughCalled(api) => {
                    Facts { api: Some(api), time: setup.scenario.apis[usize::from(api)].memory(), ..facts }
                }
                Sequel::Overtaken(other) => Facts { other, ..facts },
                _ => facts,
            };
            sentences.push(wording.fill(sequel.entry(), "", &facts));
        }
        sentences.join(" ")
    }

    pub(super) fn names_its_queue(&self) -> bool {
        let names = |because| {
            matches!(because, Because::NoConsumer | Because::AwaitsConsumer | Because::DeadLetterCopy)
        };
        self.sequel == Some(Sequel::HeldOutOfSight) || self.causes.iter().any(|link| names(link.because))
    }
}

impl Setback {
    fn api(self) -> Option<u8> {
        match self {
            Setback::Failed(Reason::ApiDown(api) | Reason::ReplyLost(api)) => Some(api),
            _ => None,
        }
    }

    /// A sentence that tells it and nothing else, for those that no one sentence tells together with what followed.
    fn entry_apart(self) -> Option<&'static Entry> {
        Some(match self {
            Setback::Starved => ids::why_starved,
            Setback::Buffered => ids::why_buffered,
            Setback::CutOff => ids::why_cut_off,
            Setback::CutShort => ids::why_cut_short,
            Setback::LeftInBuffer => ids::why_left_in_buffer,
            Setback::RepeatIgnored => ids::why_repeat_ignored,
            Setback::Failed(Reason::ApiDown(_)) => ids::why_api_down,
            Setback::Failed(Reason::ReplyLost(_)) => ids::why_reply_lost,
            Setback::Failed(Reason::PublishRefused) => ids::why_publish_refused,
            Setback::Failed(Reason::NoConnection) => ids::why_no_connection,
            _ => return None,
        })
    }

    /// The same for any.
    fn entry(self) -> &'static Entry {
        self.entry_apart().unwrap_or(match self {
            Setback::Hung => ids::why_stuck_hung,
            Setback::Crashed => ids::why_stuck_crashed,
            Setback::Failed(_) => ids::why_write_failed,
            Setback::SlowWork => ids::why_stuck_slow_work,
            Setback::NeverAcks => ids::why_stuck_never_acks,
            _ => ids::why_unacked,
        })
    }
}

impl Because {
    fn setback(self) -> Option<Setback> {
        match self {
            Because::Redelivered(it)
            | Because::CameBack(it)
            | Because::AttemptsExhausted(it)
            | Because::AckedOnReceipt(it)
            | Because::AckedEarly(it)
            | Because::StoppedShort { by: it, .. } => Some(it),
            Because::OnlyAttemptFailed(reason) => Some(Setback::Failed(reason)),
            Because::Unacked(it) => it,
            _ => None,
        }
    }

    fn entries(
        self,
        setup: &Setup,
        settings: &Consumer,
        believed: Belief,
        goes_round: bool,
    ) -> Vec<&'static Entry> {
        match (self, self.setback().and_then(Setback::entry_apart)) {
            (Because::StoppedShort { wrote: true, by, .. }, _) => vec![ids::why_wrote, by.entry()],
            (Because::StoppedShort { by, .. }, _) => vec![by.entry()],
            (Because::AckedEarly(by), _) => vec![ids::why_acked_early, by.entry()],
            (Because::SecondCopy(Doubt::HeldUp(reason)), _) => vec![held_up(reason), ids::why_then_resent],
            (Because::CameBack(by), _) => vec![by.entry(), ids::why_then_came_back],
            (Because::AckedOnReceipt(_), Some(apart)) => vec![ids::why_acked_on_receipt, apart],
            (Because::Redelivered(Setback::Failed(_)), Some(apart)) => vec![apart, ids::why_then_retried],
            (Because::Redelivered(_), Some(apart)) => vec![apart, ids::why_then_delivered_again],
            (Because::AttemptsExhausted(_) | Because::OnlyAttemptFailed(_), Some(apart)) => {
                vec![apart, ids::why_then_spent]
            }
            (Because::Unacked(Some(Setback::Buffered)), _) if !goes_round => vec![ids::why_stuck_in_buffer],
            (_, Some(apart)) => vec![apart],
            (_, None) => vec![self.entry(&setup.scenario, settings, believed, goes_round)],
        }
    }

    fn entry(
        self,
        scenario: &Scenario,
        settings: &Consumer,
        believed: Belief,
        goes_round: bool,
    ) -> &'static Entry {
        match self {
            Because::StoppedShort { by, .. } | Because::AckedEarly(by) | Because::CameBack(by) => by.entry(),
            Because::PublishedTwice => ids::why_published_twice,
            Because::SideBySide => ids::why_side_by_side,
            Because::ArrivedLate => ids::why_arrived_late,
            Because::NothingPublishes => ids::why_nothing_publishes,
            Because::HeldUpstream(_) => ids::why_held_upstream,
            Because::GivenUpAndAcked => ids::why_given_up_and_acked,
            Because::InOutbox => ids::why_in_outbox,
            Because::StillBuffered => ids::why_still_buffered,
            Because::DoneAndAcked => ids::why_done_and_acked,
            Because::AckedThenDone => ids::why_acked_then_done,
            Because::DoneNeverAcked => ids::why_done_never_acked,
            Because::SecondCopy(Doubt::ConfirmLate | Doubt::HeldUp(_)) => ids::why_second_copy_late,
            Because::SecondCopy(Doubt::ConfirmOverlooked) => ids::why_second_copy_overlooked,
            Because::SecondCopy(Doubt::ConnectionLost) => ids::why_second_copy_connection,
            Because::SecondCopy(Doubt::Crash) => ids::why_second_copy_crash,
            Because::SecondCopy(Doubt::Nacked | Doubt::Refused) => ids::why_second_copy_told,
            Because::Resent(Doubt::Nacked) => ids::why_resent_nacked,
            Because::Resent(Doubt::Refused) => ids::why_resent_refused,
            Because::Resent(Doubt::ConfirmOverlooked) => ids::why_resent_overlooked,
            Because::Resent(_) => ids::why_resent_unconfirmed,
            Because::ConfirmedAtLogon => ids::why_confirmed_at_logon,
            Because::GaveUpNeedlessly => ids::why_gave_up_needlessly,
            Because::ToldOfFailureNeedlessly => ids::why_told_needlessly,
            Because::Redelivered(Setback::NeverAcks) => ids::why_again_never_acks,
            Because::Redelivered(Setback::Failed(Reason::Poison)) => ids::why_again_poison,
            Because::Redelivered(Setback::Failed(Reason::Overload)) => ids::why_again_overload,
            Because::Redelivered(Setback::Failed(Reason::AttemptsSpent)) => ids::why_again_attempts_spent,
            Because::Redelivered(Setback::Failed(_)) => ids::why_again_outage,
            Because::Redelivered(Setback::Hung) => ids::why_again_hung,
            Because::Redelivered(Setback::Crashed) => ids::why_again_crashed,
            Because::Redelivered(Setback::AckLost) => ids::why_again_ack_lost,
            Because::Redelivered(Setback::DeliveryLost) => ids::why_again_delivery_lost,
            Because::Redelivered(Setback::SleptThroughTimeout) => ids::why_again_slept,
            Because::Redelivered(Setback::SlowWork) => ids::why_again_slow_work,
            Because::Redelivered(Setback::Timeout) => ids::why_again_timeout,
            Because::Redelivered(Setback::NeighbourTimeout) => ids::why_again_neighbour,
            Because::Redelivered(Setback::BrokerStopped) => ids::why_again_broker_stopped,
            Because::Redelivered(Setback::ConnectionLost) => ids::why_again_connection,
            Because::Redelivered(
                Setback::Starved
                | Setback::Buffered
                | Setback::CutShort
                | Setback::LeftInBuffer
                | Setback::RepeatIgnored
                | Setback::CutOff,
            ) => ids::why_then_delivered_again,
            Because::RetryCopiedTwice(Setback::BrokerStopped) => ids::why_retry_twice_stopped,
            Because::RetryCopiedTwice(Setback::CutOff) => ids::why_retry_twice_cut_off,
            Because::RetryCopiedTwice(Setback::ConnectionLost) => ids::why_retry_twice_connection,
            Because::RetryCopiedTwice(_) => ids::why_retry_twice_timeout,
            Because::DeadLetterCopy => ids::why_dead_letter_copy,
            Because::StaleDelivery => ids::why_stale_delivery,
            Because::Redriven => ids::why_redriven,
            Because::DeadLettered(Reason::Overflow | Reason::QueueFull) => ids::why_dead_full,
            Because::DeadLettered(Reason::Expired | Reason::WaitOver) => ids::why_dead_expired,
            Because::DeadLettered(Reason::DeliveryLimit) => ids::why_spent_between_nodes,
            Because::DeadLettered(_) => ids::why_dead_lettered,
            Because::Rejected => ids::why_dead_rejected,
            Because::OnlyAttemptFailed(Reason::Overload) => ids::why_only_attempt_overload,
            Because::OnlyAttemptFailed(Reason::Outage) => ids::why_only_attempt_outage,
            Because::OnlyAttemptFailed(_) => ids::why_only_attempt_failed,
            Because::AttemptsExhausted(Setback::NeverAcks) => ids::why_spent_never_acks,
            Because::AttemptsExhausted(Setback::Failed(Reason::Overload)) => ids::why_spent_overload,
            Because::AttemptsExhausted(Setback::Failed(Reason::Outage)) => ids::why_spent_outage,
            Because::AttemptsExhausted(Setback::Failed(_)) => ids::why_spent_failing,
            Because::AttemptsExhausted(Setback::SlowWork) => ids::why_spent_slow_work,
            Because::AttemptsExhausted(Setback::Hung) => ids::why_spent_hung,
            Because::AttemptsExhausted(Setback::Crashed) => ids::why_spent_crashed,
            Because::AttemptsExhausted(Setback::NeighbourTimeout) => ids::why_spent_neighbour,
            Because::AttemptsExhausted(Setback::Timeout | Setback::SleptThroughTimeout) => {
                ids::why_spent_timeout
            }
            Because::AttemptsExhausted(_) => ids::why_spent_unacked,
            Because::RedrivenWithNoAttemptLeft => ids::why_redriven_spent,
            Because::NeverPublished => ids::why_never_published,
            Because::NotTaken(Reason::Unroutable) if scenario.publisher.exchange.is_empty() => {
                ids::why_no_queue_named
            }
            Because::NotTaken(Reason::Unroutable) if believed == Belief::Confirmed => {
                ids::why_unroutable_confirmed
            }
            Because::NotTaken(Reason::Unroutable) => ids::why_unroutable,
            Because::NotTaken(Reason::NoExchange) => ids::why_no_exchange,
            Because::NotTaken(Reason::NotPermitted) => ids::why_not_permitted,
            Because::NotTaken(Reason::ChannelClosed) => ids::why_channel_closed,
            Because::NotTaken(Reason::BrokerStopped) => ids::why_broker_stopped_first,
            Because::NotTaken(Reason::Cut) => ids::why_link_cut,
            Because::NotTaken(Reason::Stall) => ids::why_link_silent,
            Because::NotTaken(Reason::EntitlementReset) => ids::why_entitlement_reset,
            Because::NotTaken(Reason::Exit) => ids::why_exited,
            Because::NotTaken(Reason::QueueFull) | Because::Destroyed(Reason::QueueFull) => {
                ids::why_queue_full
            }
            Because::NotTaken(Reason::PowerLoss) | Because::Destroyed(Reason::PowerLoss) => {
                ids::why_power_loss
            }
            Because::NotTaken(Reason::NotReplicated) | Because::Destroyed(Reason::NotReplicated) => {
                ids::why_not_replicated
            }
            Because::Destroyed(Reason::NodeDown) => ids::why_queue_node_down,
            Because::Destroyed(Reason::NodeCutOff) => ids::why_queue_node_cut_off,
            Because::NotTaken(_) => ids::why_not_accepted,
            Because::PassedOver => ids::why_passed_over,
            Because::AckedOnReceipt(Setback::Hung) => ids::why_acked_then_hung,
            Because::AckedOnReceipt(Setback::Crashed) => ids::why_acked_then_crashed,
            Because::AckedOnReceipt(_) => ids::why_acked_then_failed,
            Because::Swallowed => ids::why_swallowed,
            Because::Destroyed(Reason::Rejected) if settings.on_failure == OnFailure::Reject => {
                ids::why_destroyed_rejected
            }
            Because::Destroyed(Reason::Rejected | Reason::DeliveryLimit) => ids::why_destroyed_spent,
            Because::Destroyed(Reason::Expired | Reason::WaitOver) => ids::why_destroyed_expired,
            Because::Destroyed(Reason::Overflow) => ids::why_destroyed_oldest,
            Because::Destroyed(Reason::Transient) => ids::why_destroyed_transient,
            Because::Destroyed(Reason::NotDurable) => ids::why_destroyed_not_durable,
            Because::Destroyed(_) => ids::why_destroyed,
            Because::NotSynced => ids::why_not_synced,
            Because::DestroyedInDead(_, Reason::Purged) => ids::why_dead_purged,
            Because::DestroyedInDead(_, Reason::Expired | Reason::WaitOver) => ids::why_dead_expires,
            Because::DestroyedInDead(_, Reason::Overflow) => ids::why_dead_pushed_out,
            Because::DestroyedInDead(_, Reason::Transient) => ids::why_dead_transient,
            Because::DestroyedInDead(_, Reason::NotDurable) => ids::why_dead_not_durable,
            Because::DestroyedInDead(_, Reason::PowerLoss) => ids::why_dead_not_synced,
            Because::DestroyedInDead(..) => ids::why_dead_destroyed,
            Because::DeadLetterStopped(Reason::NodeDown) => ids::why_dead_letter_node_down,
            Because::DeadLetterStopped(Reason::Cycle) => ids::why_dead_letter_cycle,
            Because::DeadLetterStopped(Reason::DeadQueueFull) => ids::why_dead_letter_full,
            Because::DeadLetterStopped(_) => ids::why_dead_letter_nowhere,
            Because::BehindUnconfirmed => ids::why_behind_unconfirmed,
            Because::ConfirmOverlooked => ids::why_confirm_overlooked,
            Because::AwaitsConfirm => ids::why_awaits_confirm,
            Because::UnderWay => ids::why_under_way,
            Because::NoConsumer => ids::why_no_consumer,
            Because::AwaitsConsumer => ids::why_awaits_consumer,
            Because::Unacked(Some(Setback::NeverAcks)) => ids::why_stuck_never_acks,
            Because::Unacked(Some(Setback::SlowWork)) => ids::why_stuck_slow_work,
            Because::Unacked(Some(Setback::Failed(_))) if goes_round => ids::why_stuck_failing,
            Because::Unacked(Some(Setback::Failed(_))) => ids::why_stuck_failed,
            Because::Unacked(Some(Setback::Hung)) => ids::why_stuck_hung,
            Because::Unacked(Some(Setback::Crashed)) => ids::why_stuck_crashed,
            Because::Unacked(Some(Setback::AckLost)) => ids::why_stuck_ack_lost,
            Because::Unacked(Some(Setback::DeliveryLost)) => ids::why_stuck_delivery_lost,
            Because::Unacked(Some(
                Setback::Timeout | Setback::SleptThroughTimeout | Setback::NeighbourTimeout,
            )) => ids::why_stuck_timeout,
            Because::Unacked(_) => ids::why_stuck_unacked,
            Because::NotKept => ids::why_not_kept,
        }
    }
}

fn held_up(reason: Reason) -> &'static Entry {
    match reason {
        Reason::NoMajority => ids::why_held_for_majority,
        Reason::NoLeader => ids::why_held_for_leader,
        _ => ids::why_held_by_cut,
    }
}

impl Sequel {
    fn entry(self) -> &'static Entry {
        match self {
            Sequel::DoneOnce => ids::so_done_once,
            Sequel::RepeatSkipped => ids::so_repeat_skipped,
            Sequel::NotIdempotent => ids::so_not_idempotent,
            Sequel::CheckedTooEarly => ids::so_checked_too_early,
            Sequel::NoKey(_) => ids::so_no_key,
            Sequel::KeyForgotten(_) => ids::so_key_forgotten,
            Sequel::Overtaken(_) => ids::so_overtaken,
            Sequel::SetAside => ids::so_set_aside,
            Sequel::CallSkipped(_) => ids::so_call_skipped,
            Sequel::PublishSkipped => ids::so_publish_skipped,
            Sequel::NeverSentOn => ids::so_never_sent_on,
            Sequel::DeadThoughCalled(_) => ids::so_dead_though_called,
            Sequel::DeadThoughPublished => ids::so_dead_though_published,
            Sequel::SafeInDead => ids::so_safe_in_dead,
            Sequel::DeadAgain => ids::so_dead_again,
            Sequel::DeadThoughDone => ids::so_dead_though_done,
            Sequel::DeadThoughDoneTwice => ids::so_dead_though_done_twice,
            Sequel::Returned => ids::so_returned,
            Sequel::Nacked => ids::so_nacked,
            Sequel::Refused => ids::so_refused,
            Sequel::GaveUp => ids::so_gave_up,
            Sequel::QueuesUnreported => ids::so_queues_unreported,
            Sequel::NoReturnListener => ids::so_no_return_listener,
            Sequel::FailureUnheard => ids::so_failure_unheard,
            Sequel::WorkUnreported => ids::so_work_unreported,
            Sequel::QueueUnreported => ids::so_queue_unreported,
            Sequel::DidNotWait => ids::so_did_not_wait,
            Sequel::NoOutbox => ids::so_no_outbox,
            Sequel::ConfirmedAnyway => ids::so_confirmed_anyway,
            Sequel::ErrorUnattributed => ids::so_error_unattributed,
            Sequel::NoAnswerAsked => ids::so_no_answer_asked,
            Sequel::AnswerNeverCame => ids::so_answer_never_came,
            Sequel::HeldOutOfSight => ids::so_held_out_of_sight,
            Sequel::NoTimeout => ids::so_no_timeout,
            Sequel::NoDeliveryLimit => ids::so_no_delivery_limit,
            Sequel::NoAttemptLimit => ids::so_no_attempt_limit,
            Sequel::Horizon => ids::so_horizon,
        }
    }
}
