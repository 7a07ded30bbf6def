//! The causes by which the ways to break a design are told apart.
//!
//! An explanation also says which fault it was and when it came. A cause keeps only the gap in the design.

use crate::explain::{Because, Explanation, Sequel, Setback};
use crate::scenario::Promise;
use crate::sim::Reason;

macro_rules! causes {
    ($($variant:ident = $word:literal,)*) => {
        /// The gap in a design through which a promise is broken. Files name these, so a word never changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Cause {
            $($variant,)*
        }

        impl Cause {
            pub const ALL: &[Cause] = &[$(Cause::$variant,)*];

            pub fn word(self) -> &'static str {
                match self {
                    $(Cause::$variant => $word,)*
                }
            }
        }
    };
}

causes! {
    // It never got into its queue.
    NoOutbox = "no-outbox",
    NoConfirms = "no-confirms",
    NotResent = "not-resent",
    DidNotWait = "did-not-wait",
    FailureUnheard = "failure-unheard",
    ConfirmedAnyway = "confirmed-anyway",
    Unroutable = "unroutable",
    NoReturnListener = "no-return-listener",
    Refused = "refused",
    PassedOver = "passed-over",
    NothingPublishes = "nothing-publishes",
    NeverSentOn = "never-sent-on",
    PublishSkipped = "publish-skipped",
    // The broker had it.
    NotPersistent = "not-persistent",
    NotDurable = "not-durable",
    NotSynced = "not-synced",
    Expired = "expired",
    Overflow = "overflow",
    NoDeadLetter = "no-dead-letter",
    DeadLetterStopped = "dead-letter-stopped",
    DestroyedInDead = "destroyed-in-dead",
    Destroyed = "destroyed",
    // A consumer had it.
    AckedOnReceipt = "acked-on-receipt",
    AckedEarly = "acked-early",
    Swallowed = "swallowed",
    GivenUpAndAcked = "given-up-and-acked",
    CallSkipped = "call-skipped",
    AttemptsSpent = "attempts-spent",
    // It was done twice, or late.
    Redelivered = "redelivered",
    SentTwice = "sent-twice",
    CheckedTooEarly = "checked-too-early",
    NoKey = "no-key",
    KeyForgotten = "key-forgotten",
    Retried = "retried",
    Resent = "resent",
    SideBySide = "side-by-side",
    // It is stuck.
    NeverAcks = "never-acks",
    NoTimeout = "no-timeout",
    EndlessRetries = "endless-retries",
    AwaitsConfirm = "awaits-confirm",
    ConfirmOverlooked = "confirm-overlooked",
    InOutbox = "in-outbox",
    NoConsumer = "no-consumer",
    // It only shares the trouble of another message, or of the service before.
    HeldUp = "held-up",
}

impl Cause {
    /// `explanation` must be that of this promise's breach.
    pub(super) fn of(explanation: &Explanation, promise: Promise) -> Cause {
        let (first, last) = (explanation.causes.first(), explanation.causes.last());
        match promise {
            Promise::NoDuplicates => Cause::of_repeat(first.map(|link| link.because), explanation.sequel),
            Promise::InOrder => Cause::of_delay(first.map(|link| link.because)),
            Promise::AllDone | Promise::NoLoss | Promise::NoStuck => {
                Cause::of_fate(last.map_or(Because::UnderWay, |link| link.because), explanation.sequel)
            }
        }
    }

    fn of_repeat(because: Option<Because>, sequel: Option<Sequel>) -> Cause {
        match (because, sequel) {
            (_, Some(Sequel::NoKey(_))) => Cause::NoKey,
            (_, Some(Sequel::KeyForgotten(_))) => Cause::KeyForgotten,
            (_, Some(Sequel::CheckedTooEarly)) => Cause::CheckedTooEarly,
            (Some(Because::SecondCopy(_) | Because::PublishedTwice), _) => Cause::SentTwice,
            _ => Cause::Redelivered,
        }
    }

    fn of_delay(because: Option<Because>) -> Cause {
        match because {
            Some(Because::Redelivered(Setback::Failed(_))) => Cause::Retried,
            Some(Because::Redelivered(_) | Because::Redriven) => Cause::Redelivered,
            Some(Because::Resent(_)) => Cause::Resent,
            Some(Because::ArrivedLate) => Cause::HeldUp,
            _ => Cause::SideBySide,
        }
    }

    fn of_fate(because: Because, sequel: Option<Sequel>) -> Cause {
        match sequel {
            Some(Sequel::CallSkipped(_)) => return Cause::CallSkipped,
            Some(Sequel::PublishSkipped) => return Cause::PublishSkipped,
            Some(Sequel::NeverSentOn) => return Cause::NeverSentOn,
            _ => {}
        }
        match because {
            // Nothing reads the outbox of a program that has exited.
            Because::NeverPublished if sequel == Some(Sequel::DidNotWait) => Cause::DidNotWait,
            Because::NeverPublished => Cause::NoOutbox,
            Because::NotTaken(Reason::Unroutable) => match Cause::of_failed_send(sequel) {
                Some(cause @ (Cause::NoReturnListener | Cause::NoOutbox | Cause::DidNotWait)) => cause,
                _ => Cause::Unroutable,
            },
            Because::NotTaken(_) => Cause::of_failed_send(sequel).unwrap_or(Cause::ConfirmedAnyway),
            Because::PassedOver => Cause::PassedOver,
            Because::NothingPublishes => Cause::NothingPublishes,
            Because::StoppedShort { .. } => Cause::NeverSentOn,
            Because::AckedOnReceipt(_) => Cause::AckedOnReceipt,
            Because::AckedEarly(_) => Cause::AckedEarly,
            Because::Swallowed => Cause::Swallowed,
            Because::GivenUpAndAcked => Cause::GivenUpAndAcked,
            Because::NotSynced => Cause::NotSynced,
            Because::DestroyedInDead(..) => Cause::DestroyedInDead,
            Because::DeadLetterStopped(_) => Cause::DeadLetterStopped,
            Because::Destroyed(reason) | Because::DeadLettered(reason) => match reason {
                Reason::Transient => Cause::NotPersistent,
                Reason::NotDurable => Cause::NotDurable,
                Reason::Expired => Cause::Expired,
                Reason::Overflow => Cause::Overflow,
                _ if matches!(because, Because::DeadLettered(_)) => Cause::AttemptsSpent,
                Reason::Rejected | Reason::DeliveryLimit | Reason::AttemptsSpent => Cause::NoDeadLetter,
                // A write that never ended is a send that failed.
                _ => Cause::of_failed_send(sequel).unwrap_or(Cause::Destroyed),
            },
            Because::Rejected
            | Because::OnlyAttemptFailed(_)
            | Because::AttemptsExhausted(_)
            | Because::RedrivenWithNoAttemptLeft => Cause::AttemptsSpent,
            Because::ConfirmOverlooked => Cause::ConfirmOverlooked,
            Because::AwaitsConfirm => Cause::AwaitsConfirm,
            Because::InOutbox => Cause::InOutbox,
            Because::NoConsumer => Cause::NoConsumer,
            Because::Unacked(_) if sequel == Some(Sequel::Horizon) => Cause::HeldUp,
            Because::Unacked(Some(Setback::NeverAcks)) => Cause::NeverAcks,
            Because::Unacked(_) if sequel == Some(Sequel::NoTimeout) => Cause::NoTimeout,
            Because::Unacked(_) => Cause::EndlessRetries,
            Because::UnderWay => Cause::of_failed_send(sequel).unwrap_or(Cause::HeldUp),
            _ => Cause::HeldUp,
        }
    }

    /// Any send can fail, so the gap is in what its sender knew or did about that.
    fn of_failed_send(sequel: Option<Sequel>) -> Option<Cause> {
        Some(match sequel? {
            Sequel::NoOutbox => Cause::NoOutbox,
            Sequel::NoAnswerAsked | Sequel::ErrorUnattributed => Cause::NoConfirms,
            Sequel::AnswerNeverCame => Cause::NotResent,
            Sequel::DidNotWait => Cause::DidNotWait,
            Sequel::FailureUnheard => Cause::FailureUnheard,
            Sequel::NoReturnListener => Cause::NoReturnListener,
            Sequel::ConfirmedAnyway => Cause::ConfirmedAnyway,
            Sequel::Returned | Sequel::Nacked | Sequel::Refused | Sequel::GaveUp | Sequel::SetAside => {
                Cause::Refused
            }
            _ => return None,
        })
    }

    /// Whether the gap is at whoever sent the message, and not at the service that was to get it.
    pub(super) fn is_the_senders(self) -> bool {
        use Cause::*;
        matches!(
            self,
            NoOutbox
                | NoConfirms
                | NotResent
                | DidNotWait
                | FailureUnheard
                | ConfirmedAnyway
                | Unroutable
                | NoReturnListener
                | Refused
                | NeverSentOn
                | PublishSkipped
                | NotPersistent
                | Resent
                | AwaitsConfirm
                | ConfirmOverlooked
                | InOutbox
        )
    }
}
