//! A run that keeps its events.

use super::{Ending, Run};
use crate::ledger::Ledger;
use crate::scenario::Scenario;
use crate::sim::Event;

/// A recording keeps this many. The ledger covers the whole run all the same.
pub const EVENTS_KEPT_MAX: usize = 1_000_000;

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
        Recorder::new(scenario).finish()
    }

    /// Of events that happened outside the simulator. `scenario` gives only the cast and the words.
    pub fn observed(scenario: Scenario, events: Vec<Event>, is_at_rest: bool) -> Recording {
        let mut run = Run::new(scenario);
        events.iter().for_each(|event| run.ledger.apply(event));
        run.ledger.at_rest = is_at_rest;
        run.ending = Some(if is_at_rest { Ending::Rest } else { Ending::Limit });
        Recording { run, events, cut_short: false }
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

/// Makes a [`Recording`] a step at a time, for a caller that has other things to do meanwhile.
pub struct Recorder {
    recording: Recording,
    events_seen: u64,
}

impl Recorder {
    pub fn new(scenario: Scenario) -> Recorder {
        let mut run = Run::new(scenario);
        run.sim.list_details();
        Recorder { recording: Recording { run, events: Vec::new(), cut_short: false }, events_seen: 0 }
    }

    /// False if the run has ended instead.
    pub fn step(&mut self) -> bool {
        let Recording { run, events, cut_short } = &mut self.recording;
        if !run.stride() {
            return false;
        }
        let new = run.sim.events();
        self.events_seen += new.len() as u64;
        *cut_short |= events.len() + new.len() > EVENTS_KEPT_MAX;
        if !*cut_short {
            events.extend_from_slice(new);
        }
        true
    }

    pub fn events_seen(&self) -> u64 {
        self.events_seen
    }

    pub fn finish(mut self) -> Recording {
        while self.step() {}
        self.recording
    }
}
