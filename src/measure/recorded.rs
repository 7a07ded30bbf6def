//! Rates measured on a real RabbitMQ, and the simulator's two costs fitted to them.

use std::sync::LazyLock;

use serde::Deserialize;

use super::pace::link_settings;
use super::{Column, Strategy, Table, amount};
use crate::say;
use crate::scenario::time::MS;
use crate::scenario::{Confirms, Micros, QueueType, Scenario};
use crate::sim::brokers::rabbitmq;
use crate::words::ids;

/// What `broker.publish-cost` and `broker.sync` must be for the simulator to go at the real broker's pace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Costs {
    pub publish: Micros,
    pub sync: Micros,
}

impl Costs {
    /// What [`Recorded::fit`] finds, so that a page need not search. A test holds the two together.
    pub fn fitted(queue: QueueType) -> Costs {
        match queue {
            QueueType::Quorum => Costs { publish: 15, sync: 419 },
            QueueType::Classic => Costs { publish: 14, sync: 321 },
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct RecordedRate {
    pub queue: QueueType,
    pub strategy: Strategy,
    /// Whether no proxy delayed the link. Only these are fitted.
    pub direct: bool,
    /// Half of the measured round trip.
    pub latency: Micros,
    pub per_second: f64,
}

impl RecordedRate {
    /// The set-up in which it was measured.
    pub fn settings(&self, costs: Costs) -> Scenario {
        let mut scenario = Scenario::default();
        (scenario.network.latency, scenario.broker.queue_type) = (self.latency, self.queue);
        (scenario.broker.publish_cost, scenario.broker.sync) = (costs.publish, costs.sync);
        link_settings(&scenario)
    }

    /// That set-up at the fitted costs, with the window of `settings`.
    pub fn settings_like(&self, settings: &Scenario) -> Scenario {
        let mut real = self.settings(Costs::fitted(self.queue));
        real.publisher.window = settings.publisher.window;
        real
    }

    /// The simulator's messages a second in that set-up.
    pub fn predicted(&self, costs: Costs) -> f64 {
        self.strategy.rate_trial(&self.settings(costs)).finished().gauge.per_second()
    }

    pub fn round_trip_ms(&self) -> f64 {
        super::milliseconds(2 * self.latency)
    }
}

#[derive(Clone, Debug)]
pub struct Recorded {
    /// Its name and version.
    pub broker: String,
    pub rates: Vec<RecordedRate>,
}

#[derive(Deserialize)]
struct File {
    broker: String,
    results: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    queue: String,
    strategy: String,
    delay_each_way_ms: u32,
    round_trip_ms: f64,
    per_second: f64,
}

impl Row {
    fn read(&self) -> Option<RecordedRate> {
        let strategy = match self.strategy.split_once('-')? {
            ("fire", "and-forget") => Strategy::new(Confirms::Off, 1),
            ("wait", "each") => Strategy::new(Confirms::Each, 1),
            (mode, size) => {
                Strategy::new(*Confirms::ALL.iter().find(|it| it.word() == mode)?, size.parse().ok()?)
            }
        };
        Some(RecordedRate {
            queue: *QueueType::ALL.iter().find(|queue| queue.word() == self.queue)?,
            strategy,
            direct: self.delay_each_way_ms == 0,
            latency: (self.round_trip_ms * MS as f64 / 2.0).round() as Micros,
            per_second: self.per_second,
        })
    }
}

impl Recorded {
    pub fn get() -> &'static Recorded {
        static RECORDED: LazyLock<Recorded> = LazyLock::new(|| {
            let file: File = serde_json::from_str(include_str!("../../tests/rabbitmq/throughput.json"))
                .expect("the recording is well formed");
            let rates = file.results.iter().map(|row| row.read().expect("a known queue and strategy"));
            Recorded { rates: rates.collect(), broker: file.broker }
        });
        &RECORDED
    }

    /// One rate for each link that was measured with this type of queue, shortest link first.
    pub fn links(&self, queue: QueueType) -> impl Iterator<Item = &RecordedRate> {
        self.rates.iter().filter(move |rate| rate.queue == queue && rate.strategy.confirms == Confirms::Each)
    }

    /// The measured link that is most like this set-up's. No other broker was measured.
    pub fn nearest(&self, settings: &Scenario) -> Option<&RecordedRate> {
        let links = self.links(settings.broker.queue_type).filter(|_| settings.broker.kind == rabbitmq::KIND);
        links.min_by_key(|link| link.latency.abs_diff(settings.network.latency))
    }

    /// The real messages a second on the nearest link, if this strategy was measured.
    pub fn rate(&self, settings: &Scenario, strategy: Strategy) -> Option<f64> {
        let link = self.nearest(settings)?;
        let same = |rate: &&RecordedRate| match strategy {
            Strategy { confirms: Confirms::Batch | Confirms::Window, size: 1 } => *rate == link,
            _ => (rate.queue, rate.latency, rate.strategy) == (link.queue, link.latency, strategy),
        };
        self.rates.iter().find(same).map(|rate| rate.per_second)
    }

    /// Says where the real figures that go with this set-up come from.
    pub fn source(&self, settings: &Scenario) -> Option<String> {
        let link = self.nearest(settings)?;
        let (queue, time) = (link.queue.word(), amount(link.round_trip_ms()));
        let source = say!(measure_source, broker = &self.broker, queue = queue, time = time);
        let caveat = (link.settings_like(settings) != *settings).then(|| say!(measure_source_differs));
        Some(Vec::from_iter([source].into_iter().chain(caveat)).join(" "))
    }

    /// Where the charts start: the first delayed link, with a window that was measured on it.
    pub fn opening(&self) -> Scenario {
        let link = self.links(QueueType::Quorum).find(|link| !link.direct).expect("one was measured");
        let mut settings = link.settings(Costs::fitted(link.queue));
        settings.publisher.window = 100;
        settings
    }

    /// The sum of squared log ratios of simulated to real rates, over the direct rows alone.
    pub fn misfit(&self, queue: QueueType, costs: Costs) -> f64 {
        let direct = self.rates.iter().filter(|rate| rate.direct && rate.queue == queue);
        direct.map(|rate| (rate.predicted(costs) / rate.per_second).ln().powi(2)).sum()
    }

    /// The whole microseconds with the least [`Recorded::misfit`], by a pattern search with halving steps.
    pub fn fit(&self, queue: QueueType) -> Costs {
        let mut best = Costs { publish: 1, sync: 0 };
        let (mut least, mut step) = (self.misfit(queue, best), 256);
        while step > 0 {
            let from = best;
            for (publish, sync) in [(step, 0), (-step, 0), (0, step), (0, -step)] {
                let publish = from.publish.saturating_add_signed(publish).max(1);
                let costs = Costs { publish, sync: from.sync.saturating_add_signed(sync) };
                let misfit = self.misfit(queue, costs);
                if misfit < least {
                    (best, least) = (costs, misfit);
                }
            }
            step /= if best == from { 2 } else { 1 };
        }
        best
    }

    /// Every real rate beside the simulator's, at the fitted costs.
    pub fn table(&self) -> Table {
        let row = |rate: &RecordedRate| {
            let predicted = rate.predicted(Costs::fitted(rate.queue));
            let off = (100.0 * (predicted / rate.per_second - 1.0)).round();
            let name = format!("{}: {}", rate.queue.label(), rate.strategy.name());
            (name, [rate.round_trip_ms(), rate.per_second, predicted, off].map(Some).into())
        };
        Table {
            corner: ids::measure_fit_corner.text(),
            columns: [
                ids::measure_round_trip,
                ids::measure_real,
                ids::measure_simulated,
                ids::measure_off_by,
            ]
            .map(Column::of)
            .into(),
            rows: self.rates.iter().map(row).collect(),
        }
    }
}
