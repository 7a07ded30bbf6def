//! The smallest change of settings after which a search passes.

use std::rc::Rc;

use super::candidates::{edited, prices};
use super::job::Meter;
use super::search::find;
use super::sieve::{Sieve, Trial};
use super::{Counterexample, Edit, Finding, Goal, Job, Seek, Verdict};
use crate::say;
use crate::scenario::{Promise, Scenario};
use crate::words::listed;

/// Searches that may stop at a limit before the attempt is given up.
const STOPPED_SEARCHES_MAX: u32 = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub changes: Vec<Edit>,
    /// The search that the changed set-up passes. Where no change is enough for all the faults that were
    /// asked for, this has fewer, though as many as broke the set-up before.
    pub finding: Finding,
    prices: Vec<String>,
}

/// As in "Mandatory on and Outbox on".
pub(super) fn phrase(changes: &[Edit]) -> String {
    listed(&changes.iter().map(Edit::phrase).collect::<Vec<_>>())
}

impl Fix {
    pub fn phrase(&self) -> String {
        phrase(&self.changes)
    }

    /// What the changes achieve, for someone who asked for `goal`.
    pub fn claim(&self, goal: &Goal) -> String {
        let then = say!(finder_then, verdict = self.finding.headline(), runs = self.finding.tally.runs);
        [then].into_iter().chain(self.shortfall(goal)).collect::<Vec<_>>().join(" ")
    }

    /// A sentence for each thing that the changes cost.
    pub fn prices(&self) -> Vec<String> {
        self.prices.clone()
    }

    /// What they do not achieve, if they hold with fewer faults or promises than `goal` has.
    pub fn shortfall(&self, goal: &Goal) -> Option<String> {
        let too_many = self.finding.goal.faults + 1;
        let keeps_order = |goal: &Goal| goal.promises.contains(&Promise::InOrder);
        let sentences = [
            (too_many <= goal.faults).then(|| say!(finder_shortfall, faults = too_many)),
            (keeps_order(goal) && !keeps_order(&self.finding.goal)).then(|| say!(finder_shortfall_order)),
        ];
        sentences.into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
    }

    /// Whether the changed set-up no longer breaks as this run did.
    pub fn mends(&self, found: &Counterexample) -> bool {
        let goal = &self.finding.goal;
        !found.has_no_fix
            && found.faults() <= goal.faults
            && goal.promises.contains(&found.promise)
            && goal.seeks(&found.way)
    }

    /// The same faults under the changed settings. What was expected of the old ones is dropped.
    pub fn applied_to(&self, scenario: &Scenario) -> Scenario {
        Scenario { expects: Vec::new(), ..edited(scenario, &self.changes) }
    }
}

/// Looks among the settings that `scenario` has moved from their safe values. `found` is what broke it.
pub fn find_fix(scenario: &Scenario, goal: &Goal, found: &Counterexample) -> Job<Option<Fix>> {
    let (scenario, goal, found) = (scenario.clone(), goal.clone(), found.clone());
    Job::new(async move |meter| {
        smallest_fix(&scenario, &goal_of_a_fix(&scenario, &goal, meter).await, &[found], meter).await
    })
}

/// What a changed set-up has to pass, for someone who asked for `goal`.
pub(super) async fn goal_of_a_fix(scenario: &Scenario, goal: &Goal, meter: &Meter) -> Goal {
    // Unbinding one of several queues would lose a message under every fix.
    let unbinds_alone = goal.unbinds_alone && !goal.promises.contains(&Promise::NoLoss);
    let mut goal = Goal { unbinds_alone, seek: Seek::First, ..goal.clone() };
    // Whatever was asked, a fix may not keep a run with no fault from doing the work that it did.
    let all_done = Goal { promises: vec![Promise::AllDone], faults: 0, ..goal.clone() };
    if !goal.promises.contains(&Promise::AllDone) && find(&scenario.set_up(), &all_done, meter).await.holds()
    {
        goal.promises.insert(0, Promise::AllDone);
    }
    goal
}

/// The lists from which a fix is made: the usual changes, and then those with the concessions.
pub(super) fn candidate_lists(scenario: &Scenario) -> Vec<Vec<Edit>> {
    let (usual, concessions) = (Edit::candidates(scenario), Edit::concessions(scenario));
    let last_resort = (!concessions.is_empty()).then(|| [usual.clone(), concessions].concat());
    [usual].into_iter().chain(last_resort).collect()
}

/// One fix for all of `findings`, or else for those with fewer faults, or else for those that are not about order.
pub(super) async fn smallest_fix(
    scenario: &Scenario,
    goal: &Goal,
    findings: &[Counterexample],
    meter: &Meter,
) -> Option<Fix> {
    let mut unordered = goal.clone();
    unordered.promises.retain(|promise| *promise != Promise::InOrder);
    let (unordered, lists) = (Some(&unordered).filter(|it| *it != goal), candidate_lists(scenario));
    for goal in [goal].into_iter().chain(unordered) {
        let is_to_mend = |found: &&Counterexample| {
            !found.has_no_fix && goal.promises.contains(&found.promise) && goal.seeks(&found.way)
        };
        let mut known = Vec::from_iter(findings.iter().filter(is_to_mend).cloned());
        let fewest = known.iter().map(Counterexample::faults).min()?;
        for candidates in &lists {
            for faults in (fewest..=goal.faults).rev() {
                let goal = Rc::new(Goal { faults, ..goal.clone() });
                let sieve = Sieve::new(scenario, candidates, usize::MAX, meter);
                if let Some(fix) = first_that_holds(scenario, &goal, sieve, &mut known, meter).await {
                    return Some(fix);
                }
            }
        }
    }
    None
}

/// Adds each run that breaks one of the sieve's sets to `known`.
async fn first_that_holds(
    scenario: &Scenario,
    goal: &Rc<Goal>,
    mut sieve: Sieve<'_>,
    known: &mut Vec<Counterexample>,
    meter: &Meter,
) -> Option<Fix> {
    known.iter().filter(|it| it.faults() <= goal.faults).for_each(|it| sieve.add(Trial::new(it, goal)));
    let mut stopped = 0;
    while stopped < STOPPED_SEARCHES_MAX {
        let changes = sieve.next().await?;
        let finding = find(&edited(scenario, &changes), goal, meter).await;
        match finding.verdict {
            Verdict::Holds => return Some(Fix { prices: prices(&changes, scenario), changes, finding }),
            Verdict::Broken(found) => {
                sieve.add(Trial::new(&found, goal));
                known.push(*found);
            }
            Verdict::Stopped(_) => stopped += 1,
        }
    }
    None
}
