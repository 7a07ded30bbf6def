//! The smallest change that mends one finding, whatever it leaves of the others.

use std::rc::Rc;

use super::Review;
use crate::finder::candidates::{edited, prices};
use crate::finder::fix::{candidate_lists, phrase};
use crate::finder::job::Meter;
use crate::finder::search::find;
use crate::finder::sieve::{Sieve, Trial};
use crate::finder::{Counterexample, Edit, Finding, Fix, Goal, Seek, Way};
use crate::scenario::{Promise, Scenario};

/// The most changes in an own fix that is no part of the fix for all.
const CHANGES_MAX: usize = 4;
/// The steps that may go into searching own fixes with all the faults that were asked for.
const FULL_SEARCH_STEPS: u64 = 12_000_000;
/// The steps for each search, where the review's own stopped at a limit and these are likely to as well.
const LIMITED_SEARCH_STEPS: u64 = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct OwnFix {
    pub changes: Vec<Edit>,
    pub prices: Vec<String>,
    /// With up to this many faults, no run of the changed set-up breaks in the finding's way.
    /// `None` where the search that no longer found it stopped at a limit.
    pub faults: Option<u32>,
    /// The ways to break the changed set-up that the review does not have.
    pub opens: Vec<Way>,
}

impl OwnFix {
    pub fn phrase(&self) -> String {
        phrase(&self.changes)
    }

    pub fn applied_to(&self, scenario: &Scenario) -> Scenario {
        Scenario { expects: Vec::new(), ..edited(scenario, &self.changes) }
    }
}

/// Finds the own fixes of one review. A set of changes is searched once for every way, and so serves all findings.
pub(super) struct OwnFixes<'a> {
    review: &'a Review,
    goal: Goal,
    for_all: Option<&'a Fix>,
    meter: &'a Meter,
    searched: Vec<(Vec<Edit>, Finding)>,
    /// How many more sets can be searched with all the faults.
    full_searches: u64,
}

impl<'a> OwnFixes<'a> {
    pub fn new(
        review: &'a Review,
        goal: Goal,
        for_all: Option<&'a Fix>,
        search_steps: u64,
        meter: &'a Meter,
    ) -> Self {
        let full_searches = FULL_SEARCH_STEPS / search_steps.max(1);
        OwnFixes { review, goal, for_all, meter, searched: Vec::new(), full_searches }
    }

    pub async fn of(&mut self, found: &Counterexample) -> Option<OwnFix> {
        if found.has_no_fix {
            return None;
        }
        let scenario = &self.review.scenario;
        let lists = match self.for_all.filter(|fix| fix.mends(found)) {
            Some(fix) => vec![(fix.changes.clone(), usize::MAX)],
            None => candidate_lists(scenario).into_iter().map(|list| (list, CHANGES_MAX)).collect(),
        };
        let own_run = self.own_run(found).await;
        for (candidates, largest) in &lists {
            let mut sieve = Sieve::new(scenario, candidates, *largest, self.meter);
            sieve.add(own_run.clone());
            if let Some(fix) = self.first_that_mends(found, sieve).await {
                return Some(fix);
            }
        }
        None
    }

    /// The finding's run has to end well: a fix that only gives the same harm another cause is none. Nor may
    /// it lose or strand the message. It may bring a repeat, which is the usual price of losing nothing.
    async fn own_run(&self, found: &Counterexample) -> Trial {
        let mut goal = self.goal.clone();
        goal.promises.retain(|it| *it == found.promise || matches!(it, Promise::NoLoss | Promise::NoStuck));
        for other in self.review.search.findings.iter().filter(|it| !found.way.is_named(&it.way.name())) {
            let shows_it = Trial::new(found, &self.only(&other.way));
            if shows_it.breaks(&self.review.scenario, self.meter).await.unwrap_or(false) {
                goal.accepted.push(other.way.name());
            }
        }
        Trial::new(found, &Rc::new(goal))
    }

    fn only(&self, way: &Way) -> Rc<Goal> {
        Rc::new(Goal { seek: Seek::Only(way.clone()), accepted: Vec::new(), ..self.goal.clone() })
    }

    async fn first_that_mends(&mut self, found: &Counterexample, mut sieve: Sieve<'_>) -> Option<OwnFix> {
        let review = self.review;
        let is_new = |way: &Way| review.search.findings.iter().all(|known| known.way != *way);
        let did_all = review.search.findings.iter().all(|known| known.promise != Promise::AllDone);
        let is_harm =
            |it: &&Counterexample| it.way == found.way || (did_all && it.promise == Promise::AllDone);
        'sets: loop {
            let changes = sieve.next().await?;
            let (mut faults, mut opens) = (None, Vec::new());
            // A set that fails does so most often with few faults, where a search is cheap.
            for is_full in [false, true] {
                let Some(after) = self.search(&changes, found, is_full).await else { break };
                if let Some(harm) = after.findings.iter().find(is_harm) {
                    sieve.add(Trial::new(harm, &self.only(&harm.way)));
                    continue 'sets;
                }
                opens = after.findings.into_iter().map(|it| it.way).filter(is_new).collect();
                if after.limit.is_some() {
                    break;
                }
                faults = Some(after.goal.faults);
            }
            return Some(OwnFix { prices: prices(&changes, &review.scenario), changes, faults, opens });
        }
    }

    /// Every way to break the changed set-up, with the finding's faults or with all. `None` if that is too dear.
    async fn search(&mut self, changes: &[Edit], found: &Counterexample, is_full: bool) -> Option<Finding> {
        if let Some(fix) = self.for_all.filter(|fix| fix.changes == changes && fix.mends(found)) {
            return Some(fix.finding.clone());
        }
        let faults = if is_full { self.goal.faults } else { found.faults() };
        let serves = |(set, search): &&(Vec<Edit>, Finding)| set == changes && search.goal.faults >= faults;
        if let Some((_, search)) = self.searched.iter().find(serves) {
            return Some(search.clone());
        }
        self.full_searches = self.full_searches.checked_sub(is_full.into())?;
        let steps = self.review.search.limit.map(|_| LIMITED_SEARCH_STEPS).or(self.goal.steps);
        let goal = Goal { seek: Seek::All, accepted: Vec::new(), faults, steps, ..self.goal.clone() };
        let search = find(&edited(&self.review.scenario, changes), &goal, self.meter).await;
        self.searched.push((changes.to_vec(), search.clone()));
        Some(search)
    }
}
