//! The report of a run, as `acklab run --json` prints it and the element gives it.

use serde::Serialize;

use super::{Ledger, Outcome, Recording, Run, Wording, phrase};
use crate::scenario::{Expect, Micros};
use crate::sim::{MessageId, NO_MESSAGE};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct QueueReport {
    pub queue: String,
    pub fate: &'static str,
    pub worked: u32,
    pub deliveries: u32,
    pub why: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MessageReport {
    pub id: MessageId,
    pub believed: &'static str,
    pub fate: &'static str,
    pub worked: u32,
    pub deliveries: u32,
    pub why: String,
    /// Only where the scenario lists its queues.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub queues: Vec<QueueReport>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct EventReport {
    pub at: Micros,
    pub kind: &'static str,
    pub message: Option<MessageId>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Report {
    pub messages: Vec<MessageReport>,
    pub events: Vec<EventReport>,
    /// `rest` or `horizon`.
    pub ending: &'static str,
    /// For each action, the time at which it fired.
    pub fired: Vec<Option<Micros>>,
    /// What a reader of the ledger should also know.
    pub notes: Vec<String>,
}

impl Ledger {
    pub fn message_report(&self, id: MessageId, wording: &Wording) -> MessageReport {
        let line = |queue| {
            let Outcome { fate, worked, deliveries, .. } = self.outcome_in(id, Some(queue));
            let why = self.why_in(id, Some(queue), wording);
            QueueReport { queue: wording.queue(queue).to_owned(), fate: fate.word(), worked, deliveries, why }
        };
        let queues =
            if wording.scenario.has_topology() { self.queues_of(id).map(line).collect() } else { Vec::new() };
        let Outcome { believed, fate, worked, deliveries } = self.outcome(id);
        MessageReport {
            id,
            believed: believed.word(),
            fate: fate.word(),
            worked,
            deliveries,
            why: self.why(id, wording),
            queues,
        }
    }
}

/// Of the messages that one `[[expect]]` covers, no more failures than this are named.
const UNMET_NAMED_MAX: usize = 10;

impl Run {
    /// One line for each way in which the run differs from `expect`.
    pub fn unmet(&self, expect: &Expect) -> Vec<String> {
        let (ledger, wording) = (&self.ledger, Wording::new(&self.sim));
        let queue =
            self.scenario().queues.iter().position(|queue| Some(&queue.name) == expect.queue.as_ref());
        let queue = queue.map(|index| index as u16);
        let mut unmet = Vec::new();
        for id in expect.message.map_or(ledger.ids(), |id| id..=id) {
            if unmet.len() >= UNMET_NAMED_MAX {
                break;
            }
            let mut differs = |what: &str, expected: &str, actual: &str| {
                unmet.push(format!("{}: expected {what} {expected}, got {actual}", wording.messages(&[id])));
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
                ("worked", expect.worked, outcome.worked),
                ("deliveries", expect.deliveries, outcome.deliveries),
            ] {
                if let Some(expected) = expected.filter(|expected| *expected != actual) {
                    differs(what, &expected.to_string(), &actual.to_string());
                }
            }
            if let Some(words) = &expect.why {
                let why = if queue.is_some() {
                    ledger.why_in(id, queue, &wording)
                } else {
                    ledger.why(id, &wording)
                };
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

impl Recording {
    pub fn report(&self) -> Report {
        let (ledger, wording) = (self.ledger(), Wording::new(&self.run.sim));
        let told = self.events.iter().filter_map(|event| {
            let phrase = phrase(event, self.scenario())?;
            let message = Some(event.message).filter(|id| *id != NO_MESSAGE);
            let text = wording.tell(phrase.sentence(), event, message.as_slice());
            Some(EventReport { at: event.at, kind: phrase.kind, message, text })
        });
        Report {
            messages: ledger.ids().map(|id| ledger.message_report(id, &wording)).collect(),
            events: told.collect(),
            ending: self.ending().word(),
            fired: ledger.fired.clone(),
            notes: self.notes(),
        }
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.run.notes();
        if self.cut_short {
            notes.push(format!(
                "Only the first {} events are kept. The ledger covers the whole run.",
                super::EVENTS_KEPT_MAX
            ));
        }
        notes
    }
}

impl Run {
    /// What a reader of the ledger should also know.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(self.ledger.refusal_note());
        notes.extend(
            self.ending()
                .filter(|ending| *ending != super::Ending::Rest)
                .map(|ending| ending.sentence().to_owned()),
        );
        for (number, (action, fired)) in (1..).zip(self.scenario().actions.iter().zip(&self.ledger.fired)) {
            if fired.is_none() {
                notes.push(format!(
                    "Action {number} ({}) was not fired: its moment never came.",
                    action.verb.word()
                ));
            }
        }
        notes
    }
}
