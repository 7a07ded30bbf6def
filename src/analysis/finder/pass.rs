//! One pass: every run of one scenario that has exactly so many more faults.
//!
//! It goes depth first and clones the run at each fault, so runs share what comes before it.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::Goal;
use super::job::{Exhausted, Meter};
use super::plan::sibling_queues;
use super::prune::{Point, Reached};
use crate::analysis::{Ending, Run};
use crate::scenario::{Action, Moment, Promise, Scenario, Verb};
use crate::sim::{Event, MessageId};

/// Then the states seen are forgotten, which costs time and changes no verdict.
const STATES_MAX: usize = 900_000;
/// Steps between two looks at the meter.
const STRIDE: u64 = 256;
/// Once a run has proved endless, a moment gets faults only this many times.
const ENDLESS_OCCURRENCES: u32 = 3;
/// Once a run has proved endless, the search goes on for at most this many steps.
const ENDLESS_STEPS: u64 = 30_000_000;

/// Which moments get faults.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Everywhere,
    /// Those of the first and the last message.
    Ends,
    /// Only each fault's most telling one.
    Telling,
}

/// A broken promise, and the faults that were added to break it.
pub(super) struct Breach {
    pub promise: Promise,
    pub faults: Vec<Action>,
}

/// Why a pass ends early.
enum Stop {
    Broken(Promise),
    Exhausted,
}

impl From<Exhausted> for Stop {
    fn from(_: Exhausted) -> Stop {
        Stop::Exhausted
    }
}

/// One occurrence of a moment, at which a fault can still be added.
#[derive(Clone, Copy)]
struct Site {
    event: Event,
    moment: Moment,
    occurrence: u32,
    /// 0 if a step brought it, and one more than the fault's own if a fault did.
    /// A file's actions fire wave by wave, so no other order could be replayed.
    wave: u32,
}

/// A run that is to get more faults.
struct Branch {
    run: Run,
    reached: Reached,
    sites: Vec<Site>,
}

impl Branch {
    fn note_sites(&mut self, wave: u32) {
        for event in self.run.sim.events() {
            if let Some(moment) = event.moment() {
                let occurrence = self.reached.add(event.message, moment);
                self.sites.push(Site { event: *event, moment, occurrence, wave });
            }
        }
    }
}

/// Runs the passes of one search.
pub(super) struct Explorer<'a> {
    pub goal: &'a Goal,
    pub meter: &'a Meter,
    /// Runs that were followed to their end and judged.
    pub runs: u64,
    /// Whether one of them reached its horizon without breaking a promise.
    pub met_endless: bool,
    reach: Reach,
    messages: MessageId,
    /// What it costs to clone and hash a run, in steps.
    weight: u64,
    path: Vec<Action>,
    seen: HashSet<u64>,
}

impl<'a> Explorer<'a> {
    pub fn new(goal: &'a Goal, meter: &'a Meter) -> Explorer<'a> {
        let (reach, path, seen) = (Reach::Everywhere, Vec::new(), HashSet::default());
        Explorer { goal, meter, runs: 0, met_endless: false, reach, messages: 0, weight: 0, path, seen }
    }

    /// Runs a scenario as it stands, and says which promise it breaks.
    pub async fn replay(&mut self, scenario: Scenario) -> Result<Option<Promise>, Exhausted> {
        let before = (self.runs, self.met_endless, self.meter.progress.get());
        let breach = self.pass(scenario, 0, Reach::Everywhere).await;
        (self.runs, self.met_endless) = (before.0, before.1);
        self.meter.progress.set(before.2);
        Ok(breach?.map(|breach| breach.promise))
    }

    pub async fn pass(
        &mut self,
        scenario: Scenario,
        faults: u32,
        reach: Reach,
    ) -> Result<Option<Breach>, Exhausted> {
        let (messages, queues) = (scenario.message_count(), scenario.queues.len() as u64);
        let parts = queues + (scenario.bindings.len() + scenario.actions.len()) as u64;
        self.weight =
            16 + u64::from(messages) * queues.max(1) / 2 + 2 * (parts + u64::from(scenario.consumer_count()));
        (self.reach, self.messages) = (reach, messages);
        self.path.clear();
        self.seen.clear();
        // Setting up looks each queue up among the others.
        self.meter.spend(4 * self.weight + queues * parts / 16).await?;
        let run = Run::new(scenario);
        let outcome = if faults == 0 {
            self.judge(run).await
        } else {
            let reached = Reached::new(messages);
            self.explore(Branch { run, reached, sites: Vec::new() }, faults).await
        };
        match outcome {
            Ok(()) => Ok(None),
            Err(Stop::Broken(promise)) => {
                Ok(Some(Breach { promise, faults: std::mem::take(&mut self.path) }))
            }
            Err(Stop::Exhausted) => Err(Exhausted),
        }
    }

    /// Tries `faults` more faults from here on. The run with no more was judged by an earlier pass.
    async fn explore(&mut self, mut branch: Branch, faults: u32) -> Result<(), Stop> {
        let mut steps = 0;
        loop {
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
            self.meter.spend(self.weight).await?;
            let mut run = branch.run.clone();
            run.inject(&action, &site.event);
            self.path.push(action);
            if faults > 1 {
                let sites = branch.sites.iter().filter(|other| other.wave >= site.wave).copied().collect();
                let mut next = Branch { run, reached: branch.reached.clone(), sites };
                next.note_sites(site.wave + 1);
                Box::pin(self.explore(next, faults - 1)).await?;
            } else {
                // Faults at two moments of one instant often leave the same state at its end.
                let now = Some(run.sim.now());
                let steps = (0..STRIDE).take_while(|_| run.sim.next_time() == now && run.step()).count();
                self.meter.spend(steps as u64).await?;
                if self.is_new(&run, &[], 0) {
                    self.judge(run).await?;
                }
            }
            self.path.pop();
        }
        Ok(())
    }

    /// The faults to try after the branch's last step.
    fn choices<'b>(&self, branch: &'b Branch, faults: u32) -> Vec<(&'b Site, Action)> {
        let (scenario, reached) = (branch.run.scenario(), &branch.reached);
        let point = Point { scenario, reached, before: &self.path, is_last: faults == 1 };
        let (mut choices, mut done) = (Vec::new(), [false; Verb::ALL.len()]);
        for site in &branch.sites {
            for &verb in &self.goal.kinds {
                let is_open = !done[verb as usize] && self.is_within_reach(verb, site);
                // Among the ends alone, the later moment that stands for this one may never be tried.
                let is_needed = || {
                    self.reach == Reach::Ends || point.is_worth_trying(verb, site.event.message, site.moment)
                };
                if is_open && is_needed() {
                    done[verb as usize] = !point.depends_on_its_moment(verb);
                    let action = Action::at_moment(verb, site.event.message, site.moment, site.occurrence);
                    choices.push((site, action.clone()));
                    if self.tries_alone(verb) {
                        for name in sibling_queues(branch.run.sim.setup()) {
                            choices.push((site, Action { queue: Some(name.into()), ..action.clone() }));
                        }
                    }
                }
            }
        }
        choices
    }

    /// No setting guards against that, so the telling pass leaves room for a find that one does.
    fn tries_alone(&self, verb: Verb) -> bool {
        verb == Verb::Unbind && self.goal.unbinds_alone && self.reach != Reach::Telling
    }

    fn is_within_reach(&self, verb: Verb, site: &Site) -> bool {
        (!self.met_endless || site.occurrence <= ENDLESS_OCCURRENCES)
            && match self.reach {
                Reach::Everywhere => true,
                Reach::Ends => site.event.message == 1 || site.event.message == self.messages,
                Reach::Telling => site.moment == verb.telling_moment(),
            }
    }

    /// Whether no other run has been here: equal states with equal choices have equal futures.
    fn is_new(&mut self, run: &Run, sites: &[Site], faults: u32) -> bool {
        if self.seen.len() == STATES_MAX {
            self.seen.clear();
        }
        let choices: Vec<_> = sites
            .iter()
            .map(|site| (site.event.message, site.event.consumer(), site.moment, site.wave))
            .collect();
        self.seen.insert(FixedState::default().hash_one((run, choices, faults)))
    }

    /// After one endless run the search can no longer pass, so it follows the others only a short way.
    fn has_gone_on_too_long(&self, steps: u64) -> bool {
        self.met_endless && steps > 1_000 + 100 * self.weight
    }

    /// Every message of an unfinished run looks stuck, so that says nothing.
    fn looks_broken(&self, run: &Run) -> bool {
        self.goal.promises.iter().any(|it| *it != Promise::NoStuck && run.ledger.breach(*it).is_some())
    }

    /// Lets a run come to rest, and stops the pass if it has broken a promise.
    async fn judge(&mut self, mut run: Run) -> Result<(), Stop> {
        let mut steps = 0;
        // A run that looks broken is never left early: only its end can say that it is.
        while run.ending().is_none() && (!self.has_gone_on_too_long(steps) || self.looks_broken(&run)) {
            let taken = (0..STRIDE).take_while(|_| run.step()).count() as u64;
            steps += taken;
            self.meter.spend(taken).await?;
        }
        self.runs += 1;
        let broken = |promise: &&Promise| run.ending().is_some() && run.ledger.breach(**promise).is_some();
        if let Some(promise) = self.goal.promises.iter().find(broken) {
            return Err(Stop::Broken(*promise));
        }
        if run.ending() != Some(Ending::Rest) && !self.met_endless {
            self.met_endless = true;
            self.meter.allow(self.meter.remaining().min(ENDLESS_STEPS));
        }
        Ok(())
    }

    fn report(&self, branch: &Branch) {
        self.meter.report(|progress| {
            progress.runs = self.runs;
            if self.path.is_empty() {
                // A message passes nine moments, and the runs that follow a later first fault are fewer.
                let (passed, all) = (branch.reached.total(), 9 * self.messages);
                let ahead = all.saturating_sub(passed - 1) * 100 / all;
                progress.percent = 100 - ahead * ahead / 100;
            }
        });
    }
}
