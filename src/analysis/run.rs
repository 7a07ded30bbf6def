//! Drives a simulation to its end, and keeps its ledger.

use std::hash::{Hash, Hasher};

use super::Ledger;
use crate::scenario::time::HOUR;
use crate::scenario::{Action, Micros, Scenario};
use crate::sim::{Event, Sim};

const HORIZON_EVENTS: u64 = 100_000;
/// An endless loop is followed this far towards a timed action that might end it.
const HORIZON_EVENTS_BEFORE_ACTION: u64 = 5_000_000;
/// No run goes further, however steadily it advances.
const EVENTS_MAX: u64 = 200_000_000;
/// A recording keeps this many. The ledger covers the whole run all the same.
pub const EVENTS_KEPT_MAX: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// Only heartbeats remain.
    Rest,
    /// An hour passed in which no message settled.
    TimeHorizon,
    /// Events went on and on, and no message settled.
    EventHorizon,
}

impl Ending {
    pub fn word(self) -> &'static str {
        if self == Ending::Rest { "rest" } else { "horizon" }
    }

    pub fn sentence(self) -> &'static str {
        match self {
            Ending::Rest => "The run has come to rest.",
            Ending::TimeHorizon => "The run stopped at its horizon: no message settled in a simulated hour.",
            Ending::EventHorizon => {
                "The run stopped at its horizon: events went on and on, and no message settled."
            }
        }
    }
}

/// A simulation with its ledger. It keeps no events.
#[derive(Clone)]
pub struct Run {
    pub sim: Sim,
    pub ledger: Ledger,
    ending: Option<Ending>,
    events: u64,
    settled_at: Micros,
    advanced_at_event: u64,
}

/// All that decides how the run goes on, and how it will be judged.
impl Hash for Run {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.sim, self.settled_at.max(self.sim.last_timed_action())).hash(state);
        self.ledger.ids().for_each(|id| (self.ledger.account(id), self.ledger.lines(id)).hash(state));
    }
}

impl Run {
    pub fn new(scenario: Scenario) -> Run {
        let sim = Sim::new(scenario);
        let ledger = Ledger::new(sim.setup().clone());
        Run { sim, ledger, ending: None, events: 0, settled_at: 0, advanced_at_event: 0 }
    }

    /// The run of a scenario, at its end.
    pub fn finished(scenario: Scenario) -> Run {
        let mut run = Run::new(scenario);
        run.finish();
        run
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn scenario(&self) -> &Scenario {
        &self.sim.setup().scenario
    }

    /// Takes one step, whose events [`Sim::events`] then has. False if the run has ended instead.
    pub fn step(&mut self) -> bool {
        self.ending = self.ending.or_else(|| self.reached_end());
        if self.ending.is_none() {
            self.sim.step();
            self.account();
        }
        self.ending.is_none()
    }

    pub fn finish(&mut self) {
        while self.step() {}
    }

    /// See [`Sim::inject`]. The action must be a fault.
    pub fn inject(&mut self, action: &Action, moment: &Event) {
        self.sim.inject(action, moment);
        self.account();
    }

    fn account(&mut self) {
        let before = (self.ledger.settlements, self.ledger.advances);
        self.sim.events().iter().for_each(|event| self.ledger.apply(event));
        // A step without events counts too, or a silent loop would never end.
        self.events += self.sim.events().len().max(1) as u64;
        if self.ledger.settlements != before.0 {
            self.settled_at = self.sim.now();
        }
        if self.ledger.advances != before.1 {
            self.advanced_at_event = self.events;
        }
    }

    fn reached_end(&mut self) -> Option<Ending> {
        let Some(next) = self.sim.next_time() else { return Some(Ending::Rest) };
        let (last_action, idle) = (self.sim.last_timed_action(), self.events - self.advanced_at_event);
        let allowed = if self.sim.now() <= last_action && last_action > 0 {
            HORIZON_EVENTS_BEFORE_ACTION
        } else {
            HORIZON_EVENTS
        };
        if idle > allowed + self.backlog_allowance() || self.events > EVENTS_MAX {
            return Some(Ending::EventHorizon);
        }
        let pause = self.scenario().publisher.interval;
        (next > self.settled_at.max(last_action) + pause + HOUR)
            .then(|| self.silent_rest().unwrap_or(Ending::TimeHorizon))
    }

    /// A whole backlog can move in one sweep, as on a restart, before any of it settles.
    fn backlog_allowance(&self) -> u64 {
        8 * u64::from(self.sim.message_count()) * self.sim.setup().lines as u64
    }

    /// Timers that no longer matter may lie beyond the horizon. A run with only those left is at rest.
    /// What the simulation does out there never reaches the ledger.
    fn silent_rest(&mut self) -> Option<Ending> {
        for _ in 0..100 {
            if self.sim.next_time().is_none() {
                return Some(Ending::Rest);
            }
            self.sim.step();
            if !self.sim.events().is_empty() {
                break;
            }
        }
        None
    }
}

/// A finished run with its events.
#[derive(Clone)]
pub struct Recording {
    pub run: Run,
    pub events: Vec<Event>,
    /// Whether the run had more than [`EVENTS_KEPT_MAX`].
    pub cut_short: bool,
}

impl Recording {
    pub fn of(scenario: Scenario) -> Recording {
        let (mut run, mut events, mut cut_short) = (Run::new(scenario), Vec::new(), false);
        while run.step() {
            let new = run.sim.events();
            cut_short |= events.len() + new.len() > EVENTS_KEPT_MAX;
            if !cut_short {
                events.extend_from_slice(new);
            }
        }
        Recording { run, events, cut_short }
    }

    pub fn scenario(&self) -> &Scenario {
        self.run.scenario()
    }

    pub fn ledger(&self) -> &Ledger {
        &self.run.ledger
    }

    pub fn ending(&self) -> Ending {
        self.run.ending().expect("a recording is of a finished run")
    }
}
