//! The faults that the proxy can inject.

use crate::scenario::Verb;
use crate::scenario::spelling::normal;
use crate::words::{Entry, ids};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    CutPublish,
    CutConfirm,
    Nack,
    Unroutable,
    Duplicate,
    CutDelivery,
    CutAck,
    KillAfterDelivery,
    KillMidway,
    KillAfterAck,
    KillBeforeAck,
}

impl Fault {
    pub const ALL: [Fault; 11] = [
        Fault::CutPublish,
        Fault::CutConfirm,
        Fault::Nack,
        Fault::Unroutable,
        Fault::Duplicate,
        Fault::CutDelivery,
        Fault::CutAck,
        Fault::KillAfterDelivery,
        Fault::KillMidway,
        Fault::KillAfterAck,
        Fault::KillBeforeAck,
    ];

    /// Its name, its words, and the simulator's fault of the same kind.
    fn spec(self) -> (&'static str, &'static Entry, Option<Verb>) {
        match self {
            Fault::CutPublish => ("cut-publish", ids::real_fault_cut_publish, Some(Verb::CutPublisher)),
            Fault::CutConfirm => ("cut-confirm", ids::real_fault_cut_confirm, Some(Verb::CutPublisher)),
            Fault::Nack => ("nack", ids::real_fault_nack, Some(Verb::Nack)),
            Fault::Unroutable => ("unroutable", ids::real_fault_unroutable, Some(Verb::Unbind)),
            Fault::Duplicate => ("duplicate", ids::real_fault_duplicate, None),
            Fault::CutDelivery => ("cut-delivery", ids::real_fault_cut_delivery, Some(Verb::CutConsumer)),
            Fault::CutAck => ("cut-ack", ids::real_fault_cut_ack, Some(Verb::CutConsumer)),
            Fault::KillAfterDelivery => {
                ("kill-after-delivery", ids::real_fault_kill_after_delivery, Some(Verb::CrashConsumer))
            }
            Fault::KillMidway => ("kill-midway", ids::real_fault_kill_midway, Some(Verb::CrashConsumer)),
            Fault::KillAfterAck => {
                ("kill-after-ack", ids::real_fault_kill_after_ack, Some(Verb::CrashConsumer))
            }
            Fault::KillBeforeAck => {
                ("kill-before-ack", ids::real_fault_kill_before_ack, Some(Verb::CrashConsumer))
            }
        }
    }

    pub fn word(self) -> &'static str {
        self.spec().0
    }

    /// What is done to the programs, as a sentence.
    pub fn sentence(self) -> &'static str {
        self.spec().1.text()
    }

    pub fn strikes_a_worker(self) -> bool {
        matches!(self.spec().2, Some(Verb::CutConsumer | Verb::CrashConsumer))
    }

    /// The one with this name, or all of the kind that `acklab check` knows by it.
    pub fn named(word: &str) -> Vec<Fault> {
        let is_named = |fault: &Fault| {
            let (own, _, verb) = fault.spec();
            [Some(own), verb.map(Verb::word)].into_iter().flatten().any(|it| it == normal(word))
        };
        Fault::ALL.into_iter().filter(is_named).collect()
    }
}
