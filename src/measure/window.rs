//! Throughput over the size of a window or a batch.

use super::pace::check_link;
use super::{Column, ConfirmCosts, Measurement, Pace, Recorded, Strategy, Table, Trial, amount};
use crate::say;
use crate::scenario::{Confirms, Scenario};
use crate::words::ids;

#[derive(Clone, Debug, PartialEq)]
pub struct WindowCurve {
    pub settings: Scenario,
    /// Each size, with the messages a second of a window and of a batch that large.
    pub points: Vec<(u32, f64, f64)>,
    /// The smallest window that is as fast as any larger one.
    pub knee: u32,
}

/// How many messages the broker can read in the time that one takes to be confirmed.
fn messages_in_a_round_trip(settings: &Scenario) -> u32 {
    let one = Strategy::new(Confirms::Each, 1).rate_trial(settings).finished();
    one.gauge.period.div_ceil(settings.broker.publish_cost) as u32
}

impl WindowCurve {
    /// The messages a second of the window at the knee.
    pub fn ceiling(&self) -> f64 {
        self.points.iter().map(|(_, window, _)| *window).fold(0.0, f64::max)
    }

    /// The run behind one point.
    pub fn scenario(&self, strategy: Strategy) -> Scenario {
        strategy.trial(&self.settings).scenario
    }
}

impl Measurement for WindowCurve {
    type Gauge = Pace;

    fn settings(scenario: &Scenario) -> Scenario {
        ConfirmCosts::settings(scenario)
    }

    fn opening() -> Scenario {
        ConfirmCosts::opening()
    }

    fn plan(settings: &Scenario) -> Result<Vec<Trial<Pace>>, String> {
        check_link(settings)?;
        let knee = messages_in_a_round_trip(settings);
        let steps = (0..6).flat_map(|power| [1, 2, 5].map(|step| step * 10u32.pow(power)));
        let mut sizes: Vec<u32> =
            steps.filter(|size| *size <= (3 * knee).max(10_000) && *size != knee).collect();
        sizes.insert(sizes.partition_point(|size| *size < knee), knee);
        let both = |size| [Confirms::Window, Confirms::Batch].map(|confirms| Strategy::new(confirms, size));
        Ok(sizes.into_iter().flat_map(both).map(|strategy| strategy.rate_trial(settings)).collect())
    }

    fn from_trials(settings: Scenario, trials: Vec<Trial<Pace>>) -> Self {
        let point = |pair: &[Trial<Pace>]| {
            (pair[0].gauge.strategy.size, pair[0].gauge.per_second(), pair[1].gauge.per_second())
        };
        let mut curve = WindowCurve { settings, points: trials.chunks(2).map(point).collect(), knee: 0 };
        let ceiling = curve.ceiling();
        let fastest = curve.points.iter().find(|(_, window, _)| *window >= ceiling);
        curve.knee = fastest.expect("the ceiling is one of the points").0;
        curve
    }

    fn table(&self) -> Table {
        let row = |&(size, window, batch): &(u32, f64, f64)| {
            let real = |confirms| Recorded::get().rate(&self.settings, Strategy::new(confirms, size));
            (size.to_string(), vec![Some(window), Some(batch), real(Confirms::Window), real(Confirms::Batch)])
        };
        let names =
            [ids::page_key_window, ids::page_key_batch, ids::page_key_real_window, ids::page_key_real_batch];
        Table {
            corner: ids::measure_window_corner.text(),
            columns: names
                .map(|name| Column::new(name.text(), ids::measure_throughput.attribute("unit")))
                .into(),
            rows: self.points.iter().map(row).collect(),
        }
    }

    fn summary(&self) -> String {
        let (_, window, batch) =
            self.points.iter().find(|(size, ..)| *size == self.knee).expect("it was measured");
        say!(
            measure_knee,
            size = self.knee,
            rate = amount(*window),
            percent = (100.0 * batch / window).round()
        )
    }
}
