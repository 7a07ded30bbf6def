//! From the ledger's explanation to what is wrong with a program, in words that claim only what was seen.

use super::transcript::{LINE, MESSAGE};
use crate::explain::{Because, Explanation, Sequel};
use crate::narrate::Wording;
use crate::real::log::{Log, Seen, Way};
use crate::run::Recording;
use crate::say;
use crate::scenario::Fate;
use crate::sim::Reason;
use crate::words::{Entry, ids};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    NoConfirms,
    /// It exits with 0 after a nack, or with no confirm.
    IgnoresFailure,
    NotMandatory,
    IgnoresReturn,
    AutoAck,
    EarlyAck,
    /// It acks a second delivery with no work, although the first was never finished.
    SkipsUnfinished,
    AcksWithoutWork,
    Rejects,
    /// The broker had a copy that nobody settled, and no longer has it.
    QueueForgets,
    NotIdempotent,
}

fn explanation(recording: &Recording) -> Explanation {
    recording.ledger().explanation_in(MESSAGE, Some(LINE))
}

impl Flaw {
    pub(super) fn of_loss(recording: &Recording, log: &Log) -> Flaw {
        let is_mandatory = log.has(|seen| matches!(seen, Seen::Published { mandatory: true, .. }));
        match explanation(recording).causes.last().map(|link| link.because) {
            Some(Because::NotTaken(Reason::Unroutable)) if is_mandatory => Flaw::IgnoresReturn,
            Some(Because::NotTaken(Reason::Unroutable)) => Flaw::NotMandatory,
            Some(Because::NotTaken(_)) if log.asks_for_confirms() => Flaw::IgnoresFailure,
            Some(Because::NotTaken(_)) => Flaw::NoConfirms,
            Some(Because::Destroyed(Reason::Rejected)) => Flaw::Rejects,
            Some(Because::Destroyed(Reason::QueueDeleted)) => Flaw::QueueForgets,
            _ if log.has_auto_ack() => Flaw::AutoAck,
            Some(Because::AckedOnReceipt(_) | Because::AckedEarly(_)) => Flaw::EarlyAck,
            _ if log.handlings().nth(1).is_some() => Flaw::SkipsUnfinished,
            _ => Flaw::AcksWithoutWork,
        }
    }

    fn spec(self) -> (&'static str, &'static Entry) {
        match self {
            Flaw::NoConfirms => ("no-confirms", ids::real_flaw_no_confirms),
            Flaw::IgnoresFailure => ("ignores-failure", ids::real_flaw_ignores_failure),
            Flaw::NotMandatory => ("not-mandatory", ids::real_flaw_not_mandatory),
            Flaw::IgnoresReturn => ("ignores-return", ids::real_flaw_ignores_return),
            Flaw::AutoAck => ("auto-ack", ids::real_flaw_auto_ack),
            Flaw::EarlyAck => ("early-ack", ids::real_flaw_early_ack),
            Flaw::SkipsUnfinished => ("skips-unfinished", ids::real_flaw_skips_unfinished),
            Flaw::AcksWithoutWork => ("acks-without-work", ids::real_flaw_acks_without_work),
            Flaw::Rejects => ("rejects", ids::real_flaw_rejects),
            Flaw::QueueForgets => ("queue-forgets", ids::real_flaw_queue_forgets),
            Flaw::NotIdempotent => ("not-idempotent", ids::real_flaw_not_idempotent),
        }
    }

    pub fn word(self) -> &'static str {
        self.spec().0
    }

    /// What is wrong.
    pub fn sentence(self) -> &'static str {
        self.spec().1.text()
    }

    /// What to change.
    pub fn fix(self) -> &'static str {
        self.spec().1.attribute("fix")
    }
}

/// The ledger's explanation. A part that would speak of a program's insides gives way to what was seen.
pub(super) fn why(recording: &Recording, log: &Log) -> String {
    let (ledger, mut explanation) = (recording.ledger(), explanation(recording));
    let (outcome, because) = (ledger.outcome(MESSAGE), explanation.causes.last().map(|link| link.because));
    let has_a_reason = matches!(because, Some(Because::Redelivered(_) | Because::SecondCopy(_)));
    let cause = match (outcome.fate, because) {
        (Fate::Done, _) if log.has(|seen| matches!(seen, Seen::Published { way: Way::Replayed, .. })) => {
            explanation.sequel.get_or_insert(Sequel::DoneOnce);
            Some(say!(real_why_replayed))
        }
        _ if outcome.is_repeated() && (!has_a_reason || outcome.fate != Fate::Done) => {
            return say!(real_why_repeated, deliveries = outcome.deliveries, count = outcome.worked);
        }
        (Fate::Done, Some(Because::DoneAndAcked | Because::AckedThenDone))
            if ledger.account(MESSAGE).sends > 1 =>
        {
            explanation.sequel = Some(Sequel::DoneOnce);
            Some(say!(real_why_resent))
        }
        (Fate::Lost | Fate::Failed, Some(Because::Destroyed(_))) => match Flaw::of_loss(recording, log) {
            Flaw::AutoAck => Some(say!(real_why_auto_ack)),
            Flaw::SkipsUnfinished => Some(say!(real_why_skipped)),
            Flaw::AcksWithoutWork => Some(say!(real_why_no_work)),
            Flaw::QueueForgets => Some(say!(real_why_vanished)),
            _ => None,
        },
        (Fate::Dead, _) => return say!(real_why_set_aside),
        _ => None,
    };
    let sequel = match (outcome.fate, explanation.sequel) {
        (Fate::Failed, _) => Some(say!(real_so_exit_error)),
        (Fate::Lost, Some(Sequel::WorkUnreported | Sequel::QueueUnreported)) => None,
        (Fate::Lost, Some(Sequel::NoAnswerAsked | Sequel::ConfirmedAnyway)) => None,
        (Fate::Lost, _) => Some(say!(real_so_exit_zero)),
        _ => None,
    };
    explanation.causes.retain(|_| cause.is_none());
    explanation.sequel.take_if(|_| sequel.is_some());
    let own = explanation.words(MESSAGE, ledger, &Wording::new(&recording.run.sim));
    Vec::from_iter([cause, Some(own), sequel].into_iter().flatten().filter(|it| !it.is_empty())).join(" ")
}
