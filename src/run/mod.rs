//! A simulation driven to its end with its ledger, and its recordings, reports and comparisons.

pub mod compare;
mod expectations;
mod horizon;
mod mend;
mod recording;
mod report;
mod scene;

use std::hash::{Hash, Hasher};

pub use horizon::{EVENTS_MAX, Ending};
pub use mend::{ample_time_for, candidates, mend};
pub use recording::{EVENTS_KEPT_MAX, Recorder, Recording};
pub use report::{ApiReport, EventReport, LineName, LineReport, MessageReport, Report};
pub use scene::{Mark, Scene};

use educe::Educe;

use crate::ledger::Ledger;
use crate::scenario::{Action, Scenario};
use crate::sim::{Event, Outline, Sim};
use horizon::Horizon;

/// A simulation with its ledger. It keeps no events.
#[derive(Educe)]
#[educe(Clone)]
pub struct Run {
    pub sim: Sim,
    pub ledger: Ledger,
    ending: Option<Ending>,
    horizon: Horizon,
}

/// All that decides how the run goes on, and how it will be judged.
impl Hash for Run {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.sim, &self.ledger).hash(state);
    }
}

impl Run {
    pub fn new(scenario: Scenario) -> Run {
        let sim = Sim::new(scenario);
        Run { ledger: Ledger::new(sim.setup().clone()), sim, ending: None, horizon: Horizon::default() }
    }

    /// See [`Ledger::without_explanations`].
    pub fn without_explanations(scenario: Scenario) -> Run {
        let sim = Sim::new(scenario);
        Run {
            ledger: Ledger::without_explanations(sim.setup().clone()),
            sim,
            ending: None,
            horizon: Horizon::default(),
        }
    }

    /// The run of a scenario, at its end.
    pub fn finished(scenario: Scenario) -> Run {
        let mut run = Run::new(scenario);
        run.finish();
        run
    }

    /// Two runs of one set-up with the same `hash` end alike. If they are to get the same further faults, their
    /// `order_of_consumers` must be the same too.
    pub fn outline(&self) -> Outline {
        let mut state = self.sim.outline();
        self.ledger.outline(&mut state);
        state.outline()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn scenario(&self) -> &Scenario {
        &self.sim.setup().scenario
    }

    /// Takes one step, whose events [`Sim::events`] then has. False if the run has ended instead.
    pub fn step(&mut self) -> bool {
        self.advance(Sim::step)
    }

    /// The same with a [`Sim::stride`].
    pub fn stride(&mut self) -> bool {
        self.advance(Sim::stride)
    }

    fn advance(&mut self, step: impl FnOnce(&mut Sim)) -> bool {
        self.ending = self.ending.or_else(|| self.horizon.ending(&self.sim));
        if let Some(ending) = self.ending {
            self.ledger.at_rest = ending == Ending::Rest;
            return false;
        }
        step(&mut self.sim);
        self.account();
        true
    }

    pub fn finish(&mut self) {
        while self.stride() {}
    }

    /// See [`Sim::inject`]. The action must be a fault.
    pub fn inject(&mut self, action: &Action, moment: Option<&Event>) {
        self.sim.inject(action, moment);
        self.account();
    }

    fn account(&mut self) {
        self.sim.events().iter().for_each(|event| self.ledger.apply(event));
        self.horizon.observe(&self.sim, &self.ledger.progress);
    }
}
