//! One way to break a design: a promise, a cause and a place, whatever the fault and its timing.

use super::Cause;
use crate::explain::Sequel;
use crate::ledger::Ledger;
use crate::scenario::Promise;
use crate::sim::{MessageId, QueueId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Way {
    pub promise: Promise,
    pub cause: Cause,
    /// The service that has the gap. Plain queues share one consumer's code, so they are not told apart.
    pub service: Option<String>,
    pub api: Option<String>,
}

/// Where a run shows a way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    pub way: Way,
    pub message: MessageId,
    pub queue: Option<QueueId>,
}

impl Way {
    /// As in `no-loss/acked-on-receipt` or `no-duplicates/no-key/Payment/Cards`.
    pub fn name(&self) -> String {
        let place = self.service.iter().chain(&self.api).map(String::as_str);
        Vec::from_iter([self.promise.word(), self.cause.word()].into_iter().chain(place)).join("/")
    }

    /// Whether this is its name, or the first parts of its name.
    pub fn is_named(&self, name: &str) -> bool {
        self.name().strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// Whether a name begins with a promise and then, if it goes on, with a cause.
    pub fn is_name(name: &str) -> bool {
        let mut parts = name.split('/');
        parts.next().is_some_and(|word| Promise::ALL.iter().any(|promise| promise.word() == word))
            && parts.next().is_none_or(|word| Cause::ALL.iter().any(|cause| cause.word() == word))
    }

    /// The first breach of each way in which a run breaks this promise. Its ledger must keep explanations.
    pub fn breaches(ledger: &Ledger, promise: Promise) -> Vec<Breach> {
        let mut breaches: Vec<Breach> = Vec::new();
        for message in ledger.ids().filter(|id| ledger.meets(*id, |outcome| outcome.breaks(promise))) {
            for explanation in ledger.explanations_of_breach(message, promise) {
                let (setup, cause, queue) =
                    (ledger.setup(), Cause::of(&explanation, promise), explanation.queue);
                let line =
                    if cause.is_the_senders() { setup.topic(setup.source_of(queue)).sender } else { queue };
                let service = line.and_then(|line| setup.scenario.services.get(usize::from(line)));
                let api = match explanation.sequel {
                    Some(Sequel::NoKey(api) | Sequel::KeyForgotten(api) | Sequel::CallSkipped(api)) => {
                        Some(setup.scenario.apis[usize::from(api)].name.clone())
                    }
                    _ => None,
                };
                let way = Way { promise, cause, service: service.map(|it| it.name.clone()), api };
                if breaches.iter().all(|known| known.way != way) {
                    breaches.push(Breach { way, message, queue });
                }
            }
        }
        // What is only held up by another's trouble is no way of its own.
        if breaches.iter().any(|breach| breach.way.cause != Cause::HeldUp) {
            breaches.retain(|breach| breach.way.cause != Cause::HeldUp);
        }
        breaches
    }
}
