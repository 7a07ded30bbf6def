//! What safety costs and what jitter buys: measurements as plain data, each read off runs of the simulator.

mod acks;
mod confirms;
mod pace;
mod recorded;
mod storm;
mod table;
mod window;

pub use acks::{AckRow, Acks};
pub use confirms::ConfirmCosts;
pub use pace::{Pace, Strategy};
pub use recorded::{Costs, Recorded, RecordedRate};
pub use storm::{Load, Policy, Storm};
pub use table::{Column, Table, amount, figure};
pub use window::WindowCurve;

use crate::run::Run;
use crate::scenario::Scenario;

/// Reads figures off a run as it goes.
pub trait Gauge {
    /// Looks at the step just taken. False once it has seen all that it needs.
    fn watch(&mut self, run: &Run) -> bool;

    /// Looks at the run where it has stopped.
    fn close(&mut self, _run: &Run) {}
}

/// One run, and what was read off it.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial<G> {
    pub scenario: Scenario,
    pub gauge: G,
}

impl<G: Gauge> Trial<G> {
    /// Takes at most `steps` of the trial's run. True once it is over.
    fn advance(&mut self, run: &mut Run, steps: u32) -> bool {
        let over = (0..steps).any(|_| !(run.step() && self.gauge.watch(run)));
        if over {
            self.gauge.close(run);
        }
        over
    }

    fn finished(mut self) -> Self {
        let mut run = Run::without_explanations(self.scenario.clone());
        while !self.advance(&mut run, u32::MAX) {}
        self
    }
}

/// The figures behind one chart.
pub trait Measurement: Sized {
    type Gauge: Gauge;

    /// The set-up that it measures, which keeps as much of `scenario` as bears on it.
    fn settings(scenario: &Scenario) -> Scenario;

    /// The set-up that it measures when there is no scenario.
    fn opening() -> Scenario {
        Self::settings(&Scenario::default())
    }

    /// `settings` after each of `changes`, such as `latency=25ms`. One that it would ignore is refused.
    fn changed(settings: &Scenario, changes: &[String]) -> Result<Scenario, String> {
        let wanted = settings.with_all(changes)?.checked().map_err(|error| error.to_string())?;
        let kept = Self::settings(&wanted);
        match kept.changes_to(&wanted).first() {
            Some(change) => Err(format!("this measurement cannot take `{}`", change.spelled())),
            None => Ok(kept),
        }
    }

    /// The runs that it takes, or why these settings cannot be measured.
    fn plan(settings: &Scenario) -> Result<Vec<Trial<Self::Gauge>>, String>;

    /// Takes the trials of [`Measurement::plan`], finished and in the same order.
    fn from_trials(settings: Scenario, trials: Vec<Trial<Self::Gauge>>) -> Self;

    fn table(&self) -> Table;

    /// A sentence or two on what the figures show.
    fn summary(&self) -> String;

    /// Measures a scenario in one go.
    fn of(scenario: &Scenario) -> Result<Self, String> {
        let mut measuring = Measuring::new(Self::settings(scenario))?;
        while !measuring.advance() {}
        Ok(measuring.finish())
    }
}

/// A measurement under way, which a page or a terminal can interrupt to show progress.
pub struct Measuring<M: Measurement> {
    settings: Scenario,
    trials: Vec<Trial<M::Gauge>>,
    finished: usize,
    run: Option<Run>,
}

impl<M: Measurement> Measuring<M> {
    /// About a millisecond of work in a browser.
    const STEPS: u32 = 5_000;

    /// `settings` come from [`Measurement::settings`], and may have been changed since.
    pub fn new(settings: Scenario) -> Result<Self, String> {
        Ok(Measuring { trials: M::plan(&settings)?, settings, finished: 0, run: None })
    }

    /// Does a little more. True once nothing is left.
    pub fn advance(&mut self) -> bool {
        if let Some(trial) = self.trials.get_mut(self.finished) {
            let run = self.run.get_or_insert_with(|| Run::without_explanations(trial.scenario.clone()));
            if trial.advance(run, Self::STEPS) {
                (self.finished, self.run) = (self.finished + 1, None);
            }
        }
        self.finished == self.trials.len()
    }

    /// From 0 to 1. Each message counts as it is published, and again as it settles.
    pub fn progress(&self) -> f64 {
        let work = |trials: &[Trial<M::Gauge>]| -> u64 {
            trials.iter().map(|trial| 3 * u64::from(trial.scenario.message_count()) + 1).sum()
        };
        let under_way = self.run.as_ref().map_or(0, |run| {
            run.ledger.progress.settlements.min(work(&self.trials[self.finished..=self.finished]))
        });
        (work(&self.trials[..self.finished]) + under_way) as f64 / work(&self.trials) as f64
    }

    /// The figures, once [`Measuring::advance`] has said that nothing is left.
    pub fn finish(self) -> M {
        assert_eq!(self.finished, self.trials.len(), "the measurement is still under way");
        M::from_trials(self.settings, self.trials)
    }
}

fn milliseconds(duration: crate::scenario::Micros) -> f64 {
    duration as f64 / crate::scenario::time::MS as f64
}
