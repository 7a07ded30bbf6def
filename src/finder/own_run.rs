//! The scenario's own actions, as one more run. They can hold what a search never tries, such as a redrive.

use super::Way;
use super::job::{Exhausted, Meter};
use super::judge::{Judge, count_faults};
use super::plan::{between, unbinds_a_sibling, with_messages, workload};
use crate::scenario::{Scenario, Verb};
use crate::sim::Setup;

/// The most steps that go into the run, and into cutting it down.
const STEPS_MAX: u64 = 40_000_000;

/// The scenario's own run, without what it does not need to break in this way.
pub(super) struct OwnRun {
    pub scenario: Scenario,
    pub way: Way,
}

impl OwnRun {
    /// One for each of the sought ways that the run shows. `None` if it has no action that counts.
    pub async fn all(
        scenario: &Scenario,
        set_up: &Scenario,
        setup: &Setup,
        judge: Judge<'_>,
        meter: &Meter,
    ) -> Option<Vec<OwnRun>> {
        let goal = judge.goal;
        // A purge is an operator's choice to lose what is in dead/.
        let is_wanted =
            |verb: Verb| if verb.is_fault() { goal.kinds.contains(&verb) } else { verb != Verb::Purge };
        let mut actions = scenario.actions.clone();
        actions.retain(|it| is_wanted(it.verb) && (goal.unbinds_alone || !unbinds_a_sibling(it, setup)));
        if actions.is_empty() {
            return None;
        }
        let messages = scenario.publisher.messages.min(workload(scenario));
        let own = Scenario { actions, ..with_messages(set_up, messages) };
        meter.allow(STEPS_MAX);
        let (ways, mut runs) = (judge.ways_of(own.clone(), meter).await.unwrap_or_default(), Vec::new());
        for way in ways.into_iter().filter(|way| goal.seeks(way)) {
            let mut run = OwnRun { scenario: own.clone(), way };
            // If the steps run out, it stays as short as it has become.
            let _ = run.cut_down(judge, meter).await;
            runs.push(run);
        }
        Some(runs)
    }

    pub fn faults(&self) -> u32 {
        count_faults(&self.scenario.actions)
    }

    async fn cut_down(&mut self, judge: Judge<'_>, meter: &Meter) -> Result<(), Exhausted> {
        for index in (0..self.scenario.actions.len()).rev() {
            let mut shorter = self.scenario.clone();
            shorter.actions.remove(index);
            self.take_if_broken(shorter, judge, meter).await?;
        }
        let mut too_few = 0;
        while let Some(messages) = between(too_few, self.scenario.publisher.messages) {
            if !self.take_if_broken(with_messages(&self.scenario, messages), judge, meter).await? {
                too_few = messages;
            }
        }
        Ok(())
    }

    async fn take_if_broken(
        &mut self,
        scenario: Scenario,
        judge: Judge<'_>,
        meter: &Meter,
    ) -> Result<bool, Exhausted> {
        let is_broken = judge.ways_of(scenario.clone(), meter).await?.contains(&self.way);
        if is_broken {
            self.scenario = scenario;
        }
        Ok(is_broken)
    }
}
