//! Sets of changes, from the smallest up, without those that a known run still breaks.
//!
//! A search is dear and a replay is cheap, so only a set that passes the sieve is worth a search.

use std::rc::Rc;

use super::candidates::edited;
use super::job::{Exhausted, Meter};
use super::plan::workload;
use super::search::breaks;
use super::{Counterexample, Edit, Goal};
use crate::scenario::{Action, Scenario};

/// With up to this many candidates, every set is replayed. With more, see [`Sieve::failing`].
const ALL_SETS_MAX: usize = 12;
/// The steps for one set's replays, which are short unless they never end.
const REPLAY_STEPS: u64 = 50_000_000;
/// A run that takes more steps than this, as one does that never ends, is replayed after the others.
const DEAR_STEPS: u64 = 20_000;
/// The sets that are looked at, replayed or not.
const SETS_MAX: usize = 200_000_000;

/// One bit for each candidate.
type Set = u64;

/// The sets of up to `largest` of `count` candidates. Among those of one size, the earliest candidates come first.
fn sets(count: usize, largest: usize) -> impl Iterator<Item = Set> {
    let next_of_its_size = |set: &Set| {
        let raised = set + (set & set.wrapping_neg());
        Some(raised | (set ^ raised) >> (set.trailing_zeros() + 2))
    };
    (1..=count.min(largest)).flat_map(move |size| {
        std::iter::successors(Some((1 << size) - 1), next_of_its_size)
            .take_while(move |set| set >> count == 0)
    })
}

/// The faults and messages of a counterexample, and what they must no longer break.
#[derive(Clone)]
pub(super) struct Trial {
    actions: Vec<Action>,
    messages: u32,
    goal: Rc<Goal>,
    is_dear: bool,
}

impl Trial {
    pub fn new(found: &Counterexample, goal: &Rc<Goal>) -> Trial {
        let Scenario { actions, publisher, .. } = &found.scenario;
        Trial { actions: actions.clone(), messages: publisher.messages, goal: goal.clone(), is_dear: false }
    }

    pub async fn breaks(&self, set_up: &Scenario, meter: &Meter) -> Result<bool, Exhausted> {
        let mut scenario = Scenario { actions: self.actions.clone(), ..set_up.set_up() };
        scenario.publisher.messages = self.messages;
        meter.allow(REPLAY_STEPS);
        breaks(scenario, &self.goal, workload(set_up), meter).await
    }
}

pub(super) struct Sieve<'a> {
    scenario: &'a Scenario,
    meter: &'a Meter,
    candidates: &'a [Edit],
    sets: Box<dyn Iterator<Item = (usize, Set)>>,
    trials: Vec<Trial>,
    /// A set that a run breaks, and a larger one that the same run still breaks. The sets between the two
    /// are taken to fail too. That can cost a fix its being the very smallest, and never its being checked.
    failing: Vec<(Set, Set)>,
}

impl<'a> Sieve<'a> {
    pub fn new(scenario: &'a Scenario, candidates: &'a [Edit], largest: usize, meter: &'a Meter) -> Self {
        let candidates = &candidates[..candidates.len().min(Set::BITS as usize - 3)];
        let sets = Box::new(sets(candidates.len(), largest).take(SETS_MAX).enumerate());
        Sieve { scenario, meter, candidates, sets, trials: Vec::new(), failing: Vec::new() }
    }

    /// From now on, a set must survive this run too.
    pub fn add(&mut self, trial: Trial) {
        self.trials.insert(0, trial);
    }

    /// `None` once there are no more, or a replay takes too long.
    pub async fn next(&mut self) -> Option<Vec<Edit>> {
        while let Some((tried, set)) = self.sets.next() {
            if tried % 8 == 0 {
                self.meter.allow(REPLAY_STEPS);
                self.meter.spend(1 + self.failing.len() as u64 / 8).await.ok()?;
            }
            let must_fail = self.failing.iter().any(|(least, most)| least & !set == 0 && set & !most == 0);
            // A fix is typed into a file, so it must leave one that can be read.
            if !must_fail && !self.fails_a_trial(set).await.ok()? && self.set_up(set).checked().is_ok() {
                return Some(self.changes(set).cloned().collect());
            }
        }
        None
    }

    fn changes(&self, set: Set) -> impl Iterator<Item = &Edit> {
        (0..).zip(self.candidates).filter(move |(bit, _)| set >> bit & 1 == 1).map(|(_, change)| change)
    }

    fn set_up(&self, set: Set) -> Scenario {
        edited(&self.scenario.set_up(), self.changes(set))
    }

    async fn fails_a_trial(&mut self, set: Set) -> Result<bool, Exhausted> {
        let set_up = self.set_up(set);
        for (index, trial) in self.trials.iter().enumerate() {
            let before = self.meter.spent();
            if !trial.breaks(&set_up, self.meter).await? {
                continue;
            }
            let is_dear = self.meter.spent() - before > DEAR_STEPS;
            if self.candidates.len() > ALL_SETS_MAX {
                let mut most = set;
                for candidate in (0..self.candidates.len()).map(|bit| 1 << bit).filter(|it| set & it == 0) {
                    let still_breaks = trial.breaks(&self.set_up(most | candidate), self.meter).await?;
                    most |= if still_breaks { candidate } else { 0 };
                }
                self.failing.push((set, most));
            }
            // The next set is much like this one.
            self.trials[..=index].rotate_right(1);
            self.trials[0].is_dear = is_dear;
            self.trials.sort_by_key(|trial| trial.is_dear);
            return Ok(true);
        }
        Ok(false)
    }
}
