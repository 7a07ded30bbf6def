//! Which promises a run breaks, and in which of the ways that a search is after.

use super::job::{Exhausted, Meter};
use super::{Goal, Way};
use crate::run::{Ending, Run};
use crate::scenario::{Action, Promise, Scenario};
use crate::sim::MessageId;

pub(super) fn count_faults(actions: &[Action]) -> u32 {
    actions.iter().filter(|action| action.verb.is_fault()).count() as u32
}

#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub goal: &'a Goal,
    /// `all-done` is promised of runs with up to this many messages.
    pub workload: MessageId,
}

impl<'a> Judge<'a> {
    pub fn new(goal: &'a Goal, workload: MessageId) -> Judge<'a> {
        Judge { goal, workload: workload.max(goal.messages) }
    }

    /// The promises that a run has broken so far. `is_faultless`: no fault was added to its scenario.
    pub fn broken_promises(self, run: &Run, is_faultless: bool) -> impl Iterator<Item = Promise> {
        let applies = move |promise: &Promise| match promise {
            Promise::NoLoss | Promise::NoDuplicates | Promise::InOrder => true,
            // At the limit of events, what is stuck might yet have been settled.
            _ if run.ending() == Some(Ending::Limit) => false,
            Promise::NoStuck => true,
            Promise::AllDone => {
                is_faultless
                    && count_faults(&run.scenario().actions) == 0
                    && run.sim.message_count() <= self.workload
            }
        };
        self.goal.promises.iter().copied().filter(applies).filter(|it| run.ledger.breach(*it).is_some())
    }

    /// All the ways in which a run with explanations is broken, sought or not.
    pub fn ways(self, run: &Run, is_faultless: bool) -> Vec<Way> {
        let promises = self.broken_promises(run, is_faultless);
        promises.flat_map(|promise| Way::breaches(&run.ledger, promise)).map(|breach| breach.way).collect()
    }

    /// The same for a scenario, run as its file would be.
    pub async fn ways_of(self, scenario: Scenario, meter: &Meter) -> Result<Vec<Way>, Exhausted> {
        let mut run = Run::new(scenario);
        while run.step() {
            meter.spend(1).await?;
        }
        Ok(self.ways(&run, true))
    }
}
