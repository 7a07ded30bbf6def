//! A run against what its author expects of it.

use super::Run;
use crate::narrate::Wording;
use crate::scenario::Expect;
use crate::words::Language;

/// The most failures that are listed for one `[[expect]]`, which can cover many messages.
const UNMET_NAMED_MAX: usize = 10;

impl Run {
    /// One line for each way in which the run differs from `expect`.
    pub fn unmet(&self, expect: &Expect) -> Vec<String> {
        let (ledger, wording) = (&self.ledger, Wording::new(&self.sim));
        let queue = expect
            .queue
            .as_ref()
            .or(expect.service.as_ref())
            .and_then(|name| self.sim.setup().queue_named(name));
        let api = expect.api.as_ref().and_then(|name| self.scenario().api_named(name));
        let mut unmet = Vec::new();
        for id in expect.message.map_or(ledger.ids(), |id| id..=id) {
            if unmet.len() >= UNMET_NAMED_MAX {
                break;
            }
            let mut differs = |what: &str, expected: &str, actual: &str| {
                let at = expect
                    .api
                    .as_ref()
                    .or(expect.service.as_ref())
                    .map_or_else(String::new, |name| format!(" at {name}"));
                unmet.push(format!(
                    "{}{at}: expected {what} {expected}, got {actual}",
                    wording.messages(&[id])
                ));
            };
            if !ledger.ids().contains(&id) {
                differs("a", "publish", "none");
                continue;
            }
            let outcome = if queue.is_some() { ledger.outcome_in(id, queue) } else { ledger.outcome(id) };
            if let Some(believed) = expect.believed.filter(|believed| *believed != outcome.believed) {
                differs("believed", believed.word(), outcome.believed.word());
            }
            if let Some(fate) = expect.fate.filter(|fate| *fate != outcome.fate) {
                differs("fate", fate.word(), outcome.fate.word());
            }
            for (what, expected, actual) in [
                ("worked", expect.worked, api.map_or(outcome.worked, |api| ledger.worked_at(id, api, queue))),
                ("deliveries", expect.deliveries, outcome.deliveries),
            ] {
                if let Some(expected) = expected.filter(|expected| *expected != actual) {
                    differs(what, &expected.to_string(), &actual.to_string());
                }
            }
            if let Some(other) = expect.before.filter(|other| ledger.ids().contains(other)) {
                let mut lines =
                    ledger.queues_of(id).filter(|line| queue.is_none_or(|queue| queue == *line)).peekable();
                if lines.peek().is_none() || !lines.all(|line| ledger.is_before(id, other, line)) {
                    differs("its work before", &wording.messages(&[other]), "it later or never");
                }
            }
            if let Some(words) = &expect.why {
                // A file must mean the same on every page, and after any change to a translation.
                let why = Language::english().speak(|| match queue {
                    Some(_) => ledger.why_in(id, queue, &wording),
                    None => ledger.why(id, &wording),
                });
                if !why.contains(words.as_str()) {
                    differs("why with", words, &why);
                }
            }
        }
        unmet
    }

    /// The same for all of the scenario's own expectations.
    pub fn unmet_expectations(&self) -> Vec<String> {
        self.scenario().expects.iter().flat_map(|expect| self.unmet(expect)).collect()
    }
}
