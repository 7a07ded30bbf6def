//! One pass: every run of one scenario that has exactly so many more faults.
//!
//! It goes depth first and clones the run at each fault, so runs share what comes before it.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};

use super::job::{Exhausted, Meter};
use super::lengths::{Marks, unending};
use super::plan::sibling_queues;
use super::prune::{Occurrence, Point, Reached};
use super::search::count_faults;
use super::sites::{Branch, Site, When};
use super::{Counterexample, Goal, Seek, Way};
use crate::run::{Ending, Run};
use crate::scenario::{Action, Fate, Micros, Promise, Scenario, Target, Verb};
use crate::sim::MessageId;

/// Then the states seen are forgotten, which costs time and changes no verdict.
const STATES_MAX: usize = 900_000;
/// Steps between two looks at the meter.
const STEPS_UNMETERED: u64 = 128;
/// Once a run has proved endless, a moment gets faults only this many times.
const ENDLESS_OCCURRENCES: u32 = 3;
/// Once a run has proved endless, the search goes on for at most this many steps.
const ENDLESS_STEPS: u64 = 30_000_000;

/// Where faults come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Everywhere,
    /// At the moments of the first and the last message.
    Ends,
    /// Only at each fault's usual moment, and for its usual length.
    Usual,
}

/// What the runs of a search were like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Those that were followed to their end. One that was skipped as equal to another is not counted.
    pub runs: u64,
    /// Those in which a message ended in dead/, and those in which the publisher was told that one had failed.
    pub with_dead: u64,
    pub with_failed: u64,
    /// The fewest messages with which a run that had no fault left one of them undone.
    pub backlog: Option<u32>,
    /// The shortest and the longest that a fault lasted.
    pub lengths: Option<(Micros, Micros)>,
}

/// Why a pass ends early.
enum Stop {
    Satisfied,
    Exhausted,
}

impl From<Exhausted> for Stop {
    fn from(_: Exhausted) -> Stop {
        Stop::Exhausted
    }
}

/// Runs the passes of one search.
pub(super) struct Explorer<'a> {
    pub goal: &'a Goal,
    pub meter: &'a Meter,
    pub tally: Tally,
    pub found: Vec<Counterexample>,
    /// The way of which a shorter run is sought.
    pub shortening: Option<Way>,
    scenario: Scenario,
    /// Whether a run reached its horizon without breaking a promise.
    pub met_endless: bool,
    /// `all-done` is promised of runs with up to this many messages.
    workload: MessageId,
    reach: Reach,
    messages: MessageId,
    /// What it costs to clone and hash a run, in steps.
    weight: u64,
    /// The lengths of each lasting fault, where they are not worked out anew at each site.
    few_lengths: Option<HashMap<Verb, Vec<Micros>>>,
    path: Vec<Action>,
    seen: HashSet<u64>,
}

impl<'a> Explorer<'a> {
    pub fn new(goal: &'a Goal, workload: MessageId, meter: &'a Meter) -> Explorer<'a> {
        let (tally, met_endless, messages, weight, few_lengths, path, seen) = Default::default();
        let (reach, workload) = (Reach::Everywhere, workload.max(goal.messages));
        Explorer {
            goal,
            meter,
            tally,
            found: Vec::new(),
            shortening: None,
            scenario: Scenario::default(),
            met_endless,
            workload,
            reach,
            messages,
            weight,
            few_lengths,
            path,
            seen,
        }
    }

    /// Runs a scenario as it stands, and says in which of the sought ways it breaks.
    pub async fn replay(&mut self, scenario: Scenario) -> Result<Vec<Way>, Exhausted> {
        self.messages = scenario.message_count();
        self.path.clear();
        let mut run = Run::new(scenario);
        while run.stride() {
            self.meter.spend(run.sim.step_length()).await?;
        }
        Ok(self.ways(&run))
    }

    fn ways(&self, run: &Run) -> Vec<Way> {
        let breaches = self.broken_promises(run).flat_map(|promise| Way::breaches(&run.ledger, promise));
        breaches.map(|breach| breach.way).filter(|way| self.goal.seeks(way)).collect()
    }

    pub fn is_satisfied(&self) -> bool {
        self.goal.seek != Seek::All && self.found.iter().any(|found| !found.has_no_fix)
    }

    pub async fn keep(&mut self, scenario: Scenario, way: &Way) {
        let found =
            Counterexample::replayed_for(scenario, way.promise, Some(way), self.goal, self.meter).await;
        match self.found.iter().position(|known| known.way == *way) {
            Some(place) => self.found[place] = found,
            None => self.found.push(found),
        }
        self.found.sort_by_key(|found| found.has_no_fix);
        self.meter.found.replace(self.found.clone());
    }

    async fn note_ways(&mut self) -> Result<(), Stop> {
        let mut scenario = self.scenario.clone();
        scenario.actions.extend(self.path.iter().cloned());
        let run = Run::finished(scenario.clone());
        self.meter.spend(4 * self.weight).await?;
        for way in self.ways(&run) {
            let is_new = self.shortening.is_none() && self.found.iter().all(|known| known.way != way);
            if is_new || self.shortening.as_ref() == Some(&way) {
                self.keep(scenario.clone(), &way).await;
                if self.shortening.is_some() || self.is_satisfied() {
                    return Err(Stop::Satisfied);
                }
            }
        }
        Ok(())
    }

    /// Whether it ended early, with what it was after.
    pub async fn pass(&mut self, scenario: Scenario, faults: u32, reach: Reach) -> Result<bool, Exhausted> {
        let (messages, queues) =
            (scenario.message_count(), scenario.queues.len().max(scenario.services.len()) as u64);
        let parts = queues + (scenario.bindings.len() + scenario.actions.len()) as u64;
        self.weight =
            16 + u64::from(messages) * queues.max(1) / 2 + 2 * (parts + u64::from(scenario.consumer_count()));
        (self.reach, self.messages) = (reach, messages);
        self.path.clear();
        self.seen.clear();
        self.meter.spend(4 * self.weight).await?;
        self.scenario = scenario.clone();
        let run = Run::without_explanations(scenario);
        let outcome = if faults == 0 {
            self.judge(run).await
        } else {
            let is_small = faults == 1
                && messages <= self.workload.min(Goal::EVERY_LENGTH_MESSAGES).max(self.goal.messages);
            self.few_lengths = match reach {
                Reach::Usual => Some(HashMap::default()),
                _ if is_small => None,
                _ => Some(self.find_few_lengths(&run).await?),
            };
            self.explore(
                Branch { run, reached: Reached::new(messages), sites: Vec::new(), unusual: None },
                faults,
            )
            .await
        };
        match outcome {
            Ok(()) => Ok(false),
            Err(Stop::Satisfied) => Ok(true),
            Err(Stop::Exhausted) => Err(Exhausted),
        }
    }

    /// Works out each lasting fault's lengths once, from the first time that its usual moment comes.
    async fn find_few_lengths(&self, start: &Run) -> Result<HashMap<Verb, Vec<Micros>>, Exhausted> {
        let (mut run, mut lengths) = (start.clone(), HashMap::default());
        let lasting: Vec<Verb> =
            self.goal.kinds.iter().copied().filter(|verb| verb.takes_duration()).collect();
        while lengths.len() < lasting.len() && run.step() {
            self.meter.spend(1).await?;
            for &verb in &lasting {
                let event = run.sim.events().iter().find(|event| event.moment() == Some(verb.usual_moment()));
                if let Some(event) = event.filter(|_| !lengths.contains_key(&verb)) {
                    let site = Site {
                        event: *event,
                        when: When::Moment { moment: verb.usual_moment(), occurrence: Occurrence::default() },
                        wave: 0,
                    };
                    let marks = Marks::of(
                        site.inject(&unending(&site.action(verb, run.sim.setup())), &run),
                        self.meter,
                    )
                    .await?;
                    lengths
                        .insert(verb, marks.few_lengths(run.scenario().usual_duration(verb, site.moment())));
                }
            }
        }
        Ok(lengths)
    }

    /// Tries `faults` more faults from here on. The run with no more was judged by an earlier pass.
    async fn explore(&mut self, mut branch: Branch, faults: u32) -> Result<(), Stop> {
        let mut steps = 0;
        loop {
            if self.reach == Reach::Everywhere {
                branch.note_pause();
            }
            if !branch.sites.is_empty() {
                self.meter.spend(self.weight).await?;
                if !self.is_new(&branch.run, &branch.sites, faults) {
                    return Ok(());
                }
                self.try_sites(&branch, faults).await?;
                branch.sites.clear();
            }
            steps += 1;
            if self.has_gone_on_too_long(steps) || !branch.run.step() {
                return Ok(());
            }
            self.meter.spend(1).await?;
            branch.note_sites(0);
        }
    }

    async fn try_sites(&mut self, branch: &Branch, faults: u32) -> Result<(), Stop> {
        self.report(branch);
        for (site, action) in self.choices(branch, faults) {
            let usual = branch.run.scenario().usual_duration(action.verb, site.moment());
            let others = match &self.few_lengths {
                _ if !action.verb.takes_duration() => Vec::new(),
                Some(lengths) => lengths.get(&action.verb).cloned().unwrap_or_default(),
                None => Marks::of(site.inject(&unending(&action), &branch.run), self.meter)
                    .await?
                    .every_length(usual),
            };
            for duration in [None].into_iter().chain(others.into_iter().map(Some)) {
                if let Some(length) = duration.or(action.verb.lasts().then_some(usual)) {
                    let (shortest, longest) = self.tally.lengths.unwrap_or((length, length));
                    self.tally.lengths = Some((shortest.min(length), longest.max(length)));
                }
                self.try_fault(branch, site, Action { duration, ..action.clone() }, faults).await?;
            }
        }
        Ok(())
    }

    async fn try_fault(
        &mut self,
        branch: &Branch,
        site: &Site,
        action: Action,
        faults: u32,
    ) -> Result<(), Stop> {
        self.meter.spend(self.weight).await?;
        let mut run = site.inject(&action, &branch.run);
        self.path.push(action);
        if faults > 1 {
            // A file's timed actions fire before any moment of their instant, and one after the other.
            let is_open = |other: &&Site| {
                other.wave >= site.wave && other.moment().is_some() && site.moment().is_some()
            };
            let sites = branch.sites.iter().filter(is_open).copied().collect();
            let mut next = Branch { run, reached: branch.reached.clone(), sites, unusual: None };
            next.note_sites(site.wave + 1);
            Box::pin(self.explore(next, faults - 1)).await?;
        } else {
            // Faults at two moments of one instant often leave the same state at its end.
            let now = Some(run.sim.now());
            let mut steps = 0;
            while steps < STEPS_UNMETERED && run.sim.next_time() == now && run.stride() {
                steps += run.sim.step_length();
            }
            self.meter.spend(steps).await?;
            if self.is_new(&run, &[], 0) {
                self.judge(run).await?;
            }
        }
        self.path.pop();
        Ok(())
    }

    /// The faults to try after the branch's last step, each at its usual length.
    fn choices<'b>(&self, branch: &'b Branch, faults: u32) -> Vec<(&'b Site, Action)> {
        let setup = branch.run.sim.setup();
        let point = Point { setup, reached: &branch.reached, before: &self.path, is_last: faults == 1 };
        let (mut choices, mut done) = (Vec::new(), [false; Verb::ALL.len()]);
        for site in &branch.sites {
            for &verb in &self.goal.kinds {
                let is_open = site.suits(verb)
                    && (!done[verb as usize] || site.moment().is_none())
                    && self.is_within_reach(verb, site, setup.nodes.databases.into());
                // Among the ends alone, the later moment that stands for this one may never be tried.
                if is_open
                    && (self.reach == Reach::Ends
                        || point.is_worth_trying(verb, site.event.message, site.moment()))
                {
                    done[verb as usize] = !point.depends_on_its_moment(verb);
                    let action = site.action(verb, setup);
                    choices.extend(
                        (verb.target() != Target::Api && verb != Verb::Isolate)
                            .then(|| (site, action.clone())),
                    );
                    let nodes =
                        if verb.takes_node() { branch.run.sim.distinct_members() } else { Vec::new() };
                    choices.extend(
                        nodes
                            .into_iter()
                            .map(|node| (site, Action { node: Some(u32::from(node) + 1), ..action.clone() })),
                    );
                    if matches!(verb.target(), Target::Database | Target::Api) {
                        choices.extend(
                            site.at_each_api(&action, setup).into_iter().map(|action| (site, action)),
                        );
                    }
                    let alone = sibling_queues(setup).filter(|_| self.unbinds_alone(verb));
                    choices.extend(
                        alone.map(|name| (site, Action { queue: Some(name.into()), ..action.clone() })),
                    );
                }
            }
        }
        choices
    }

    /// No setting guards against the unbinding of one queue among several. The first pass, at the usual
    /// moments, therefore leaves it out, so that a find which a setting can mend comes first.
    fn unbinds_alone(&self, verb: Verb) -> bool {
        verb == Verb::Unbind && self.goal.unbinds_alone && self.reach != Reach::Usual
    }

    fn is_within_reach(&self, verb: Verb, site: &Site, services: u32) -> bool {
        let When::Moment { moment, occurrence } = site.when else { return !self.met_endless };
        (!self.met_endless || occurrence.in_all <= ENDLESS_OCCURRENCES * services)
            && match self.reach {
                Reach::Everywhere => true,
                Reach::Ends => site.event.message == 1 || site.event.message == self.messages,
                Reach::Usual => moment == verb.usual_moment(),
            }
    }

    /// Whether no other run has been here: equal states with equal choices have equal futures.
    fn is_new(&mut self, run: &Run, sites: &[Site], faults: u32) -> bool {
        if self.seen.len() == STATES_MAX {
            self.seen.clear();
        }
        let choices: Vec<_> = sites
            .iter()
            .map(|it| (it.event.message, it.event.topic, it.event.consumer(), it.moment(), it.wave))
            .collect();
        self.seen.insert(FixedState::default().hash_one((run, choices, faults)))
    }

    /// After one endless run the search can no longer pass, so it follows the others only a short way.
    fn has_gone_on_too_long(&self, steps: u64) -> bool {
        self.met_endless && steps > 1_000 + 100 * self.weight
    }

    /// The promises that this run breaks. While a run is unfinished its messages look stuck, and not done.
    fn broken_promises(&self, run: &Run) -> impl Iterator<Item = Promise> {
        let applies = |promise: &Promise| match promise {
            Promise::NoLoss | Promise::NoDuplicates | Promise::InOrder => true,
            // At the limit of events, what is stuck might yet have been settled.
            _ if run.ending().is_none_or(|ending| ending == Ending::Limit) => false,
            Promise::NoStuck => true,
            Promise::AllDone => {
                self.path.is_empty()
                    && count_faults(&run.scenario().actions) == 0
                    && self.messages <= self.workload
            }
        };
        self.goal
            .promises
            .iter()
            .copied()
            .filter(applies)
            .filter(|promise| run.ledger.breach(*promise).is_some())
    }

    /// Lets a run come to rest, and stops the pass if it has broken a promise.
    async fn judge(&mut self, mut run: Run) -> Result<(), Stop> {
        let mut steps = 0;
        // A run that looks broken is never left early: only its end can say that it is.
        while run.ending().is_none()
            && (!self.has_gone_on_too_long(steps) || self.broken_promises(&run).next().is_some())
        {
            let mut taken = 0;
            while taken < STEPS_UNMETERED && run.stride() {
                taken += run.sim.step_length();
            }
            steps += taken;
            self.meter.spend(taken).await?;
        }
        self.tally.runs += 1;
        // Most runs end with every message done once, and then there is no more to ask.
        let ledger = &run.ledger;
        if ledger.ids().any(|id| ledger.meets(id, |outcome| !outcome.is_clean())) {
            if run.ending().is_some() && self.broken_promises(&run).next().is_some() {
                self.note_ways().await?;
            }
            let has =
                |fate| u64::from(ledger.ids().any(|id| ledger.meets(id, |outcome| outcome.fate == fate)));
            self.tally.with_dead += has(Fate::Dead);
            self.tally.with_failed += has(Fate::Failed);
            if self.path.is_empty()
                && run.scenario().actions.is_empty()
                && self.messages > self.workload
                && has(Fate::Dead) + has(Fate::Failed) > 0
            {
                self.tally.backlog.get_or_insert(self.messages);
            }
        }
        if run.ending() != Some(Ending::Rest) && !self.met_endless {
            self.met_endless = true;
            self.meter.allow(self.meter.remaining().min(ENDLESS_STEPS));
        }
        Ok(())
    }

    fn report(&self, branch: &Branch) {
        self.meter.report(|progress| {
            progress.runs = self.tally.runs;
            if self.path.is_empty() {
                // A message passes ten moments, and the runs that follow a later first fault are fewer.
                let (passed, all) = (branch.reached.total(), 10 * self.messages);
                let ahead = all.saturating_sub(passed.saturating_sub(1)) * 100 / all;
                progress.percent = 100 - ahead * ahead / 100;
            }
        });
    }
}
