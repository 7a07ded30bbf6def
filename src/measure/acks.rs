//! AMPS: the acks that each way of asking costs, against the messages lost before anyone knows.

use super::{Column, Gauge, Measurement, Table, Trial, milliseconds};
use crate::run::Run;
use crate::say;
use crate::scenario::time::MINUTE;
use crate::scenario::{Action, Amps, AmpsClient, Belief, Feature, Micros, Scenario, Verb};
use crate::sim::{Answer, What};
use crate::words::ids;

/// How many a scenario publishes here unless it asks for more.
const MESSAGES: u32 = 1_000;
/// The N of "every Nth" unless the scenario has one.
const PERIOD: u32 = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traffic {
    acks: u64,
    unnoticed: u32,
    noticed: bool,
    /// By message, from 1.
    sent_at: Vec<Micros>,
    longest_wait: Option<Micros>,
}

impl Gauge for Traffic {
    fn watch(&mut self, run: &Run) -> bool {
        for event in run.sim.events() {
            match event.what {
                What::Published { send: 1, .. } => self.sent_at.push(event.at),
                What::Heard(Belief::Confirmed) | What::Unheard(Answer::Persisted | Answer::Completed) => {
                    let wait = event.at - self.sent_at[event.message as usize - 1];
                    self.longest_wait = self.longest_wait.max(Some(wait));
                }
                _ => {}
            }
        }
        true
    }

    fn close(&mut self, run: &Run) {
        let ledger = &run.ledger;
        (self.acks, self.unnoticed, self.noticed) =
            (ledger.answers, ledger.refused_unnoticed(), ledger.refusal_heard());
        self.sent_at = Vec::new();
    }
}

/// One way of asking, run once with all well and once without permission.
#[derive(Clone, Debug, PartialEq)]
pub struct AckRow {
    pub name: String,
    pub healthy: Scenario,
    pub revoked: Scenario,
    /// Frames that carry an ack while all is well.
    pub acks: u64,
    /// The longest time from a publish to its ack.
    pub longest_wait: Option<Micros>,
    /// Messages turned away before the publisher's code hears of any.
    pub unnoticed: u32,
    /// Whether it ever does.
    pub noticed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Acks {
    /// No acks, every Nth, every message, conflated.
    pub rows: Vec<AckRow>,
    pub messages: u32,
}

impl Measurement for Acks {
    type Gauge = Traffic;

    fn settings(scenario: &Scenario) -> Scenario {
        let mut settings = Scenario::defaults(scenario.broker.kind.or_one_with(Feature::OptionalAcks));
        settings.network.latency = scenario.network.latency;
        (settings.broker.sync, settings.broker.publish_cost) =
            (scenario.broker.sync, scenario.broker.publish_cost);
        if scenario.broker.kind == settings.broker.kind {
            settings.publisher.interval = scenario.publisher.interval;
        }
        settings.publisher.messages = scenario.publisher.messages.max(MESSAGES);
        settings.publisher.resend = false;
        settings.amps.ack_conflation = scenario.amps.ack_conflation;
        settings.amps.request_ack = match scenario.amps.request_ack {
            Amps::ASK_NONE | Amps::ASK_FIRST | 1 => PERIOD,
            period => period,
        };
        (settings.consumer.prefetch, settings.consumer.timeout) = (0, None);
        settings
    }

    fn plan(settings: &Scenario) -> Result<Vec<Trial<Traffic>>, String> {
        if settings.network.latency.max(settings.broker.sync).max(settings.amps.ack_conflation) > 10 * MINUTE
        {
            return Err(say!(measure_acks_too_slow));
        }
        let period = settings.amps.request_ack;
        let ways = [
            (say!(measure_acks_none), AmpsClient::Plain, Amps::ASK_NONE),
            (say!(measure_acks_one_in, count = period), AmpsClient::Plain, period),
            (say!(measure_acks_every), AmpsClient::Plain, 1),
            (say!(measure_acks_conflated), AmpsClient::Ha, Amps::ASK_NONE),
        ];
        let trials = ways.into_iter().flat_map(|(name, client, request_ack)| {
            // A server conflates its acks exactly when it has a transaction log.
            let amps = Amps {
                client,
                request_ack,
                transaction_log: client == AmpsClient::Ha,
                ..settings.amps.clone()
            };
            let healthy = Scenario { title: name, amps, ..settings.clone() };
            let title = say!(measure_acks_revoked, way = &healthy.title);
            let revoked = Scenario { title, actions: vec![Action::new(Verb::Revoke)], ..healthy.clone() };
            [healthy, revoked].map(|scenario| Trial { scenario, gauge: Traffic::default() })
        });
        Ok(trials.collect())
    }

    fn from_trials(settings: Scenario, trials: Vec<Trial<Traffic>>) -> Self {
        let row = |[healthy, revoked]: &[Trial<Traffic>; 2]| AckRow {
            name: healthy.scenario.title.clone(),
            healthy: healthy.scenario.clone(),
            revoked: revoked.scenario.clone(),
            acks: healthy.gauge.acks,
            longest_wait: healthy.gauge.longest_wait,
            unnoticed: revoked.gauge.unnoticed,
            noticed: revoked.gauge.noticed,
        };
        Acks { rows: trials.as_chunks().0.iter().map(row).collect(), messages: settings.publisher.messages }
    }

    fn table(&self) -> Table {
        let row = |row: &AckRow| {
            let wait = row.longest_wait.map(milliseconds);
            (row.name.clone(), vec![Some(row.acks as f64), Some(row.unnoticed.into()), wait])
        };
        Table {
            corner: ids::measure_acks_corner.text(),
            columns: [ids::measure_ack_traffic, ids::measure_unnoticed, ids::measure_ack_wait]
                .map(Column::of)
                .into(),
            rows: self.rows.iter().map(row).collect(),
        }
    }

    fn summary(&self) -> String {
        let (rare, every, conflated) = (&self.rows[1], &self.rows[2], &self.rows[3]);
        let (way, acks, lost) = (&rare.name, rare.acks, rare.unnoticed);
        let sentences = [
            say!(measure_acks_of_every, messages = self.messages, acks = every.acks, lost = every.unnoticed),
            match rare.noticed {
                true => say!(measure_acks_of_rare, way = way, acks = acks, lost = lost),
                false => say!(measure_acks_of_rare_unnoticed, way = way, acks = acks, lost = lost),
            },
            say!(measure_acks_of_conflated, acks = conflated.acks, lost = conflated.unnoticed),
        ];
        sentences.join(" ")
    }
}
