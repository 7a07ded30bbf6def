//! One publisher's pace over a link: the trial behind the confirms chart, the window chart and the fit.

use super::{Costs, Gauge, Trial, milliseconds};
use crate::run::Run;
use crate::say;
use crate::scenario::time::SECOND;
use crate::scenario::{Action, Belief, Confirms, Fate, Feature, Micros, Moment, Scenario, Verb};
use crate::sim::What;

/// The most messages in a window, or on a link at once. A run has three times as many.
const ROUND_MAX: u32 = 100_000;

/// How a publisher waits for confirms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strategy {
    pub confirms: Confirms,
    /// Of a batch or a window; otherwise 1.
    pub size: u32,
}

impl Strategy {
    pub fn new(confirms: Confirms, size: u32) -> Strategy {
        match confirms {
            Confirms::Batch | Confirms::Window => Strategy { confirms, size },
            Confirms::Off | Confirms::Each => Strategy { confirms, size: 1 },
        }
    }

    pub fn name(self) -> String {
        match self.confirms {
            Confirms::Off => say!(measure_way_off),
            Confirms::Each => say!(measure_way_each),
            Confirms::Batch => say!(measure_way_batch, size = self.size),
            Confirms::Window => say!(measure_way_window, size = self.size),
        }
    }

    /// Three rounds of messages, and a cut as the last is sent, when the most are under way.
    pub(super) fn trial(self, settings: &Scenario) -> Trial<Pace> {
        let mut scenario = settings.clone();
        let (publisher, cost) = (&mut scenario.publisher, settings.broker.publish_cost);
        (publisher.confirms, publisher.window) = (self.confirms, self.size);
        let mut round = self.size;
        if self.confirms == Confirms::Off {
            // TCP holds a real one to the broker's pace. The first round must land before the cut.
            publisher.interval = cost;
            round = (settings.network.latency / cost / 2) as u32 + 3;
        }
        publisher.messages = 3 * round;
        scenario.actions = vec![Action::at_moment(Verb::CutPublisher, 3 * round, Moment::Sent, 1)];
        scenario.title = say!(measure_way_cut, way = self.name());
        Trial { scenario, gauge: Pace::new(self, round) }
    }

    /// A trial that stops once it has the rate, which no consumer affects.
    pub(super) fn rate_trial(self, settings: &Scenario) -> Trial<Pace> {
        let mut trial = self.trial(settings);
        (trial.scenario.consumer.count, trial.gauge.rate_only) = (0, true);
        trial.scenario.actions.clear();
        trial
    }
}

/// How fast a publisher goes, and what it has at stake.
#[derive(Clone, Debug, PartialEq)]
pub struct Pace {
    pub strategy: Strategy,
    /// Messages that the cut left unconfirmed. The publisher knows which, and sends them again.
    pub in_doubt: u32,
    /// Messages that the cut destroyed, with nobody told.
    pub lost: u32,
    round: u32,
    rate_only: bool,
    first_read: Micros,
    /// From the broker's reading the first message of a round to its reading the first of the next.
    pub(super) period: Micros,
    /// Sums over the second round, the first in which a queue at the broker has its full length.
    sent_at: Micros,
    confirmed_at: Micros,
}

impl Pace {
    fn new(strategy: Strategy, round: u32) -> Pace {
        let (first_read, period, sent_at, confirmed_at) = (0, 0, 0, 0);
        Pace {
            strategy,
            in_doubt: 0,
            lost: 0,
            round,
            rate_only: false,
            first_read,
            period,
            sent_at,
            confirmed_at,
        }
    }

    pub fn per_second(&self) -> f64 {
        f64::from(self.round) * SECOND as f64 / self.period as f64
    }

    /// The mean time from a publish to its confirm.
    pub fn confirm_ms(&self) -> Option<f64> {
        Some(milliseconds(self.confirmed_at.checked_sub(self.sent_at)?) / f64::from(self.round))
    }
}

impl Gauge for Pace {
    fn watch(&mut self, run: &Run) -> bool {
        for event in run.sim.events() {
            let second_round = (self.round + 1..=2 * self.round).contains(&event.message);
            match event.what {
                What::Received if event.message == 1 => self.first_read = event.at,
                What::Received if event.message == self.round + 1 => self.period = event.at - self.first_read,
                What::Published { .. } if second_round => self.sent_at += event.at,
                What::Heard(Belief::Confirmed) if second_round => self.confirmed_at += event.at,
                What::InDoubt(_) => self.in_doubt += 1,
                _ => {}
            }
        }
        !self.rate_only || self.period == 0
    }

    fn close(&mut self, run: &Run) {
        self.lost = run.ledger.totals().of(Fate::Lost);
    }
}

/// The link, the disk and the window of `scenario`, with nothing else in the publisher's way.
pub(super) fn link_settings(scenario: &Scenario) -> Scenario {
    let kind = scenario.broker.kind.or_one_with(Feature::Confirms);
    let (mut settings, broker) = (Scenario::defaults(kind), &scenario.broker);
    settings.network.latency = scenario.network.latency;
    (settings.broker.queue_type, settings.broker.sync) = (broker.queue_type, broker.sync);
    // At no cost a publisher without confirms would be infinitely fast.
    settings.broker.publish_cost = match broker.publish_cost {
        0 => Costs::fitted(broker.queue_type).publish,
        given => given,
    };
    settings.publisher.window = scenario.publisher.window;
    settings.publisher.persistent = scenario.publisher.persistent;
    settings.publisher.confirm_timeout = None;
    (settings.consumer.prefetch, settings.consumer.timeout) = (0, None);
    settings
}

pub(super) fn check_link(settings: &Scenario) -> Result<(), String> {
    let Scenario { network, broker, publisher, .. } = settings;
    let (round_trip, most) = (2 * network.latency + broker.sync, ROUND_MAX);
    if round_trip.max(broker.publish_cost) > 10 * SECOND {
        Err(say!(measure_too_slow))
    } else if round_trip / broker.publish_cost > ROUND_MAX.into() {
        Err(say!(measure_link_too_long, most = most))
    } else if publisher.window > ROUND_MAX {
        Err(say!(measure_window_too_large, most = most))
    } else {
        Ok(())
    }
}
