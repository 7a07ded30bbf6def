//! The short runs that put a set-up to the test: one with no fault, and one for each kind of fault.
//!
//! The finder is more thorough, but marking must be quick, and must not bring the finder into the page's first load.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use crate::ledger::Totals;
use crate::run::Run;
use crate::scenario::{Action, Moment, Promise, Scenario, Target, Verb, allows};
use crate::sim::MessageId;

/// A scenario with more messages times queues than this is not run again, as the page would freeze.
const RERUN_LINES_MAX: usize = 20_000;
const RERUN_STEPS_MAX: u32 = 500_000;
const QUIET_MESSAGES_MAX: u32 = 500;
const PROBE_MESSAGES_MAX: u32 = 2;
const PROBE_STEPS_MAX: u32 = 10_000;
const PROBES_MAX: usize = 100;
const SET_UPS_KEPT_MAX: usize = 500;

/// The moments that show what a fault's usual one does not: the work is done, and its answer is lost.
const LATE_FAULTS: [(Verb, Moment); 2] =
    [(Verb::CrashConsumer, Moment::Worked), (Verb::CutPublisher, Moment::Confirming)];

/// Whether the run has ended within this many steps.
fn ends_within(run: &mut Run, steps: u32) -> bool {
    (0..steps).any(|_| !run.stride())
}

/// The finished run of a scenario. `None` if that would take long.
pub(super) fn rerun(scenario: Scenario) -> Option<Run> {
    let is_small = scenario.message_count() as usize * scenario.line_count() <= RERUN_LINES_MAX;
    let mut run = is_small.then(|| Run::new(scenario))?;
    ends_within(&mut run, RERUN_STEPS_MAX).then_some(run)
}

/// How a set-up fares with no fault.
pub(super) struct QuietRun {
    pub totals: Totals,
    /// That of the message which fared worst.
    pub gravity: u32,
    /// The first message that was sent or delivered more than once, or whose sender was left in doubt.
    pub retried: Option<MessageId>,
}

struct Results {
    set_up: Scenario,
    quiet: QuietRun,
    /// For each fault, the promises that it breaks. `None` where the run could not be made or did not end.
    breaches: OnceCell<Vec<Option<Vec<Promise>>>>,
}

pub(super) struct Probes {
    messages: u32,
    faults: Vec<Action>,
    promises: Vec<Promise>,
    kept: RefCell<Vec<Rc<Results>>>,
}

fn faults_for(written: &Scenario) -> Vec<Action> {
    let undocumented = written.broker.kind.spec().undocumented_faults;
    let usual = Verb::ALL.iter().filter(|verb| verb.is_fault()).map(|verb| (*verb, verb.usual_moment()));
    let mut faults = Vec::new();
    for (verb, moment) in usual.chain(LATE_FAULTS) {
        if !written.admits(verb)
            || undocumented.contains(&verb)
            || !allows(&written.check.faults, verb.word())
        {
            continue;
        }
        let fault = Action::at_moment(verb, 1, moment, 1);
        match verb.target() {
            Target::Api => faults.extend(
                written.apis.iter().map(|api| Action { api: Some(api.name.clone()), ..fault.clone() }),
            ),
            Target::Consumer | Target::Handler | Target::Database if written.has_services() => faults.extend(
                written.services.iter().map(|it| Action { service: Some(it.name.clone()), ..fault.clone() }),
            ),
            _ => faults.push(fault),
        }
    }
    faults.truncate(PROBES_MAX);
    faults
}

impl Probes {
    pub fn new(written: &Scenario) -> Probes {
        let is_asked = |it: &Promise| *it != Promise::AllDone && allows(&written.check.promises, it.word());
        Probes {
            messages: written.message_count().max(1),
            faults: faults_for(written),
            promises: Promise::ALL.iter().copied().filter(is_asked).collect(),
            kept: RefCell::default(),
        }
    }

    /// Those that hold under faults too, and that the lab's `[check]` asks for.
    pub fn promises(&self) -> &[Promise] {
        &self.promises
    }

    fn results(&self, scenario: &Scenario) -> Rc<Results> {
        let (mut set_up, mut kept) = (scenario.set_up(), self.kept.borrow_mut());
        set_up.publisher.messages = self.messages.min(QUIET_MESSAGES_MAX);
        if let Some(results) = kept.iter().find(|results| results.set_up == set_up) {
            return results.clone();
        }
        let mut run = Run::without_explanations(set_up.clone());
        ends_within(&mut run, RERUN_STEPS_MAX);
        let ledger = &run.ledger;
        let gravity = ledger.ids().map(|id| ledger.outcome(id).gravity()).max().unwrap_or(0);
        let quiet = QuietRun { totals: ledger.totals(), gravity, retried: ledger.first_retried() };
        if kept.len() == SET_UPS_KEPT_MAX {
            kept.clear();
        }
        kept.push(Rc::new(Results { set_up, quiet, breaches: OnceCell::new() }));
        kept[kept.len() - 1].clone()
    }

    /// Looks at the run of this set-up with no fault.
    pub fn quiet<T>(&self, scenario: &Scenario, look: impl FnOnce(&QuietRun) -> T) -> T {
        look(&self.results(scenario).quiet)
    }

    fn breaches<'a>(&self, results: &'a Results) -> &'a [Option<Vec<Promise>>] {
        let under = |fault: &Action| {
            let mut scenario = Scenario { actions: vec![fault.clone()], ..results.set_up.clone() };
            scenario.publisher.messages = self.messages.min(PROBE_MESSAGES_MAX);
            let mut run = Run::without_explanations(scenario.checked().ok()?);
            ends_within(&mut run, PROBE_STEPS_MAX).then(|| {
                self.promises.iter().copied().filter(|it| run.ledger.breach(*it).is_some()).collect()
            })
        };
        results.breaches.get_or_init(|| self.faults.iter().map(under).collect())
    }

    /// A fault after which `tried` breaks a promise that all of `others` keep.
    pub fn new_breach(&self, tried: &Scenario, others: &[Scenario]) -> Option<(Verb, Promise)> {
        let (tried, others) =
            (self.results(tried), Vec::from_iter(others.iter().map(|other| self.results(other))));
        self.breaches(&tried).iter().enumerate().find_map(|(index, broken)| {
            let is_kept = |promise: &&Promise| {
                others
                    .iter()
                    .all(|it| self.breaches(it)[index].as_ref().is_some_and(|it| !it.contains(promise)))
            };
            Some((self.faults[index].verb, *broken.as_ref()?.iter().find(is_kept)?))
        })
    }
}
