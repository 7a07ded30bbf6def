//! Confirms against throughput: four ways to wait, and what a cut link costs each.

use super::pace::{check_link, link_settings};
use super::{Column, Measurement, Pace, Recorded, Strategy, Table, Trial, amount};
use crate::say;
use crate::scenario::{Confirms, Scenario};
use crate::words::ids;

#[derive(Clone, Debug, PartialEq)]
pub struct ConfirmCosts {
    pub settings: Scenario,
    /// In the order of [`Confirms::ALL`].
    pub trials: Vec<Trial<Pace>>,
}

impl Measurement for ConfirmCosts {
    type Gauge = Pace;

    fn settings(scenario: &Scenario) -> Scenario {
        link_settings(scenario)
    }

    fn opening() -> Scenario {
        Recorded::get().opening()
    }

    fn plan(settings: &Scenario) -> Result<Vec<Trial<Pace>>, String> {
        check_link(settings)?;
        let trial = |&confirms| Strategy::new(confirms, settings.publisher.window).trial(settings);
        Ok(Confirms::ALL.iter().map(trial).collect())
    }

    fn from_trials(settings: Scenario, trials: Vec<Trial<Pace>>) -> Self {
        ConfirmCosts { settings, trials }
    }

    fn table(&self) -> Table {
        let row = |Trial { gauge: pace, .. }: &Trial<Pace>| {
            let (lost, in_doubt) = (Some(pace.lost.into()), Some(pace.in_doubt.into()));
            let real = Recorded::get().rate(&self.settings, pace.strategy);
            (pace.strategy.name(), vec![Some(pace.per_second()), pace.confirm_ms(), lost, in_doubt, real])
        };
        Table {
            corner: ids::lane_publisher.text(),
            columns: [
                ids::measure_throughput,
                ids::measure_confirm_latency,
                ids::measure_lost_in_cut,
                ids::measure_in_doubt,
                ids::measure_real_rabbitmq,
            ]
            .map(Column::of)
            .into(),
            rows: self.trials.iter().map(row).collect(),
        }
    }

    fn summary(&self) -> String {
        let pace = |confirms: Confirms| &self.trials[confirms as usize].gauge;
        let (off, each, window) = (pace(Confirms::Off), pace(Confirms::Each), pace(Confirms::Window));
        let rate = |pace: &Pace| amount(pace.per_second());
        let (size, doubts) = (window.strategy.size, window.in_doubt);
        let sentences = [
            say!(measure_of_forgetting, rate = rate(off), lost = off.lost),
            say!(measure_of_waiting, rate = rate(each), lost = each.lost),
            say!(measure_of_window, size = size, rate = rate(window), lost = window.lost, doubts = doubts),
        ];
        sentences.join(" ")
    }
}
