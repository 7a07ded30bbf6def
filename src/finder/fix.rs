//! The smallest change of settings after which a search passes.
//!
//! Sets of changes are tried from the smallest up. A search is dear and a replay is cheap, so a set is
//! searched only if it survives every counterexample found so far.

use super::candidates::edited;
use super::job::{Exhausted, Meter};

use super::plan::workload;
use super::search::{breaks, find};
use super::{Counterexample, Edit, Finding, Goal, Job, Verdict};
use crate::say;
use crate::scenario::{Promise, Scenario};
use crate::words::listed;

/// With up to this many candidates, every set is replayed. With more, see [`FixSearch::failing`].
const ALL_SETS_MAX: usize = 12;
/// The steps for one set's replays, which are short unless they never end.
const REPLAY_STEPS: u64 = 50_000_000;
/// Searches that may stop at a limit before the attempt is given up.
const STOPPED_SEARCHES_MAX: u32 = 3;
/// The sets that are looked at, replayed or not.
const SETS_MAX: u64 = 200_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub changes: Vec<Edit>,
    /// The search that the changed set-up passes. Where no change is enough for all the faults that were
    /// asked for, this has fewer, though as many as broke the set-up before.
    pub finding: Finding,
    prices: Vec<String>,
}

impl Fix {
    /// As in "Mandatory on and Outbox on".
    pub fn phrase(&self) -> String {
        listed(&self.changes.iter().map(Edit::phrase).collect::<Vec<_>>())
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

    /// The same faults under the changed settings. What was expected of the old ones is dropped.
    pub fn applied_to(&self, scenario: &Scenario) -> Scenario {
        Scenario { expects: Vec::new(), ..edited(scenario, &self.changes) }
    }
}

/// Looks among the settings that `scenario` has moved from their safe values. `found` is what broke it.
pub fn find_fix(scenario: &Scenario, goal: &Goal, found: &Counterexample) -> Job<Option<Fix>> {
    let (scenario, goal, found) = (scenario.clone(), goal.clone(), found.clone());
    Job::new(async move |meter| {
        if found.has_no_fix {
            return None;
        }
        // Unbinding one of several queues would lose a message under every fix, and so hide the one for `found`.
        let unbinds_alone = goal.unbinds_alone && !goal.promises.contains(&Promise::NoLoss);
        // Whatever was asked, a fix may not keep a run with no fault from doing the work that it did.
        let mut promises = goal.promises.clone();
        let all_done = Goal { promises: vec![Promise::AllDone], faults: 0, ..goal.clone() };
        if !promises.contains(&Promise::AllDone) && find(&scenario.set_up(), &all_done, meter).await.holds() {
            promises.insert(0, Promise::AllDone);
        }
        let (usual, concessions) = (Edit::candidates(&scenario), Edit::concessions(&scenario));
        let last_resort = (!concessions.is_empty()).then(|| [usual.clone(), concessions].concat());
        // Where nothing keeps the order, what was found still deserves its fix.
        let is_beside_the_point = promises.contains(&Promise::InOrder) && found.promise != Promise::InOrder;
        let unordered = is_beside_the_point
            .then(|| Vec::from_iter(promises.iter().copied().filter(|it| *it != Promise::InOrder)));
        let lists = Vec::from_iter([usual].into_iter().chain(last_resort));
        let attempts = [promises]
            .into_iter()
            .chain(unordered)
            .flat_map(|promises| lists.iter().map(move |list| (promises.clone(), list.clone())));
        for (promises, mut candidates) in attempts {
            candidates.truncate(Set::BITS as usize - 3);
            let mut known = vec![found.clone()];
            for faults in (found.faults()..=goal.faults).rev() {
                known.retain(|known| known.faults() <= faults);
                let goal = Goal { faults, unbinds_alone, promises: promises.clone(), ..goal.clone() };
                let search = FixSearch {
                    scenario: &scenario,
                    goal: &goal,
                    meter,
                    candidates: candidates.clone(),
                    known: &mut known,
                    failing: Vec::new(),
                };
                if let Ok(Some(fix)) = search.smallest_fix().await {
                    return Some(fix);
                }
            }
        }
        None
    })
}

/// One bit for each candidate.
type Set = u64;

/// The sets of `count` candidates, the smallest first, and among equals those of the earliest candidates.
fn sets(count: usize) -> impl Iterator<Item = Set> {
    let next_of_its_size = |set: &Set| {
        let raised = set + (set & set.wrapping_neg());
        Some(raised | (set ^ raised) >> (set.trailing_zeros() + 2))
    };
    (1..=count).flat_map(move |size| {
        std::iter::successors(Some((1 << size) - 1), next_of_its_size)
            .take_while(move |set| set >> count == 0)
    })
}

struct FixSearch<'a> {
    scenario: &'a Scenario,
    goal: &'a Goal,
    meter: &'a Meter,
    candidates: Vec<Edit>,
    known: &'a mut Vec<Counterexample>,
    /// A set that a run breaks, and a larger one that the same run still breaks. The sets between the two
    /// are taken to fail too. That can cost a fix its being the very smallest, and never its being checked.
    failing: Vec<(Set, Set)>,
}

impl FixSearch<'_> {
    async fn smallest_fix(mut self) -> Result<Option<Fix>, Exhausted> {
        let mut stopped = 0;
        for (tried, set) in (0..SETS_MAX).zip(sets(self.candidates.len())) {
            self.meter.allow(REPLAY_STEPS);
            self.meter.spend(u64::from(tried % 8 == 0) * (1 + self.failing.len() as u64 / 8)).await?;
            let must_fail = self.failing.iter().any(|(least, most)| least & !set == 0 && set & !most == 0);
            if must_fail || self.fails_a_known_run(set).await? {
                continue;
            }
            // A fix is typed into a file, so it must leave one that can be read.
            if edited(&self.scenario.set_up(), self.changes(set)).checked().is_err() {
                continue;
            }
            let finding = find(&edited(self.scenario, self.changes(set)), self.goal, self.meter).await;
            match finding.verdict {
                Verdict::Holds => {
                    let mut prices: Vec<String> = Vec::new();
                    for price in self.changes(set).filter_map(|change| change.price(self.scenario)) {
                        prices.extend((!prices.contains(&price)).then_some(price));
                    }
                    return Ok(Some(Fix { changes: self.changes(set).cloned().collect(), finding, prices }));
                }
                Verdict::Broken(found) => self.known.insert(0, *found),
                Verdict::Stopped(_) if stopped + 1 == STOPPED_SEARCHES_MAX => return Err(Exhausted),
                Verdict::Stopped(_) => stopped += 1,
            }
        }
        Ok(None)
    }

    fn changes(&self, set: Set) -> impl Iterator<Item = &Edit> {
        (0..).zip(&self.candidates).filter(move |(bit, _)| set >> bit & 1 == 1).map(|(_, change)| change)
    }

    /// Whether the faults and messages of a known run break the set-up with these changes.
    async fn breaks(&self, known: usize, set: Set) -> Result<bool, Exhausted> {
        let run = &self.known[known].scenario;
        let mut scenario = Scenario { actions: run.actions.clone(), ..self.scenario.clone() };
        scenario.publisher.messages = run.publisher.messages;
        breaks(edited(&scenario, self.changes(set)), self.goal, workload(self.scenario), self.meter).await
    }

    async fn fails_a_known_run(&mut self, set: Set) -> Result<bool, Exhausted> {
        for known in 0..self.known.len() {
            if !self.breaks(known, set).await? {
                continue;
            }
            if self.candidates.len() > ALL_SETS_MAX {
                let mut most = set;
                for candidate in (0..self.candidates.len()).map(|bit| 1 << bit).filter(|it| set & it == 0) {
                    most |= if self.breaks(known, most | candidate).await? { candidate } else { 0 };
                }
                self.failing.push((set, most));
            }
            // The next set is much like this one.
            self.known[..=known].rotate_right(1);
            return Ok(true);
        }
        Ok(false)
    }
}
