//! What each way to break a design is called.

use crate::finder::{Cause, Way};
use crate::say;

impl Way {
    /// As in "A message is delivered again, in Payment".
    pub fn title(&self) -> String {
        let cause = self.cause.title();
        match (&self.service, &self.api) {
            (Some(service), Some(api)) => say!(review_at_api, cause = cause, service = service, api = api),
            (Some(service), None) => say!(review_in_service, cause = cause, service = service),
            (None, _) => cause,
        }
    }

    /// Its title as a heading, with its place in a review and its promise.
    pub(super) fn numbered(&self, number: u32) -> String {
        say!(review_numbered, number = number, title = self.title(), promise = self.promise.word())
    }
}

impl Cause {
    fn title(self) -> String {
        match self {
            Cause::NoOutbox => say!(cause_no_outbox),
            Cause::NoConfirms => say!(cause_no_confirms),
            Cause::NotResent => say!(cause_not_resent),
            Cause::DidNotWait => say!(cause_did_not_wait),
            Cause::FailureUnheard => say!(cause_failure_unheard),
            Cause::ConfirmedAnyway => say!(cause_confirmed_anyway),
            Cause::Unroutable => say!(cause_unroutable),
            Cause::NoReturnListener => say!(cause_no_return_listener),
            Cause::Refused => say!(cause_refused),
            Cause::PassedOver => say!(cause_passed_over),
            Cause::NothingPublishes => say!(cause_nothing_publishes),
            Cause::NeverSentOn => say!(cause_never_sent_on),
            Cause::PublishSkipped => say!(cause_publish_skipped),
            Cause::NotPersistent => say!(cause_not_persistent),
            Cause::NotDurable => say!(cause_not_durable),
            Cause::NotSynced => say!(cause_not_synced),
            Cause::Expired => say!(cause_expired),
            Cause::Overflow => say!(cause_overflow),
            Cause::NoDeadLetter => say!(cause_no_dead_letter),
            Cause::DeadLetterStopped => say!(cause_dead_letter_stopped),
            Cause::DestroyedInDead => say!(cause_destroyed_in_dead),
            Cause::Destroyed => say!(cause_destroyed),
            Cause::AckedOnReceipt => say!(cause_acked_on_receipt),
            Cause::AckedEarly => say!(cause_acked_early),
            Cause::Swallowed => say!(cause_swallowed),
            Cause::GivenUpAndAcked => say!(cause_given_up_and_acked),
            Cause::CallSkipped => say!(cause_call_skipped),
            Cause::AttemptsSpent => say!(cause_attempts_spent),
            Cause::Redelivered => say!(cause_redelivered),
            Cause::SentTwice => say!(cause_sent_twice),
            Cause::CheckedTooEarly => say!(cause_checked_too_early),
            Cause::NoKey => say!(cause_no_key),
            Cause::KeyForgotten => say!(cause_key_forgotten),
            Cause::Retried => say!(cause_retried),
            Cause::Resent => say!(cause_resent),
            Cause::SideBySide => say!(cause_side_by_side),
            Cause::NeverAcks => say!(cause_never_acks),
            Cause::NoTimeout => say!(cause_no_timeout),
            Cause::EndlessRetries => say!(cause_endless_retries),
            Cause::AwaitsConfirm => say!(cause_awaits_confirm),
            Cause::ConfirmOverlooked => say!(cause_confirm_overlooked),
            Cause::InOutbox => say!(cause_in_outbox),
            Cause::NoConsumer => say!(cause_no_consumer),
            Cause::HeldUp => say!(cause_held_up),
        }
    }
}
