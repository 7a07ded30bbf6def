//! The retry storm: the same outage under six ways of backing off.

use super::{Column, Gauge, Measurement, Table, Trial, amount};
use crate::run::Run;
use crate::say;
use crate::scenario::record::Role;
use crate::scenario::time::{MS, SECOND};
use crate::scenario::{
    Action, Backoff, BackoffIn, BrokerKind, Fate, Feature, Jitter, Micros, Scenario, Verb,
};
use crate::sim::What;
use crate::words::{Entry, ids};

/// Work has recovered once this many in a hundred messages are done.
const RECOVERED_PERCENT: u32 = 95;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Policy {
    pub words: &'static Entry,
    pub backoff: Backoff,
    pub jitter: Jitter,
}

impl Policy {
    pub const ALL: [Policy; 6] = [
        Policy { words: ids::measure_policy_none, backoff: Backoff::None, jitter: Jitter::None },
        Policy { words: ids::measure_policy_fixed, backoff: Backoff::Fixed, jitter: Jitter::None },
        Policy {
            words: ids::measure_policy_exponential,
            backoff: Backoff::Exponential,
            jitter: Jitter::None,
        },
        Policy { words: ids::measure_policy_equal, backoff: Backoff::Exponential, jitter: Jitter::Equal },
        Policy { words: ids::measure_policy_full, backoff: Backoff::Exponential, jitter: Jitter::Full },
        Policy {
            words: ids::measure_policy_decorrelated,
            backoff: Backoff::Exponential,
            jitter: Jitter::Decorrelated,
        },
    ];

    pub fn name(&self) -> &'static str {
        self.words.text()
    }
}

/// What the database went through under one policy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Load {
    /// Each time that the number of handlers using it changed, and the new number.
    changes: Vec<(Micros, u32)>,
    /// When it was down: from, until, and whether an overload began it.
    pub down: Vec<(Micros, Micros, bool)>,
    is_down: bool,
    pub attempts: u32,
    pub knockdowns: u32,
    pub dead: u32,
    done: u32,
    /// When the scenario's last outage ends.
    outage_end: Micros,
    recovered_at: Option<Micros>,
}

impl Load {
    /// From the end of the outage until the work has recovered, if it does, in seconds.
    pub fn recovery(&self) -> Option<f64> {
        Some(self.recovered_at?.saturating_sub(self.outage_end) as f64 / SECOND as f64)
    }

    /// The highest load in each of `count` slices of time. A mean would hide the spikes.
    pub fn peaks(&self, slice: Micros, count: usize) -> Vec<u32> {
        let (mut changes, mut load) = (self.changes.iter().peekable(), 0);
        let peak = |index| {
            let mut peak = load;
            while let Some(&(_, next)) = changes.next_if(|(at, _)| *at / slice <= index) {
                (load, peak) = (next, peak.max(next));
            }
            peak
        };
        (0..count as u64).map(peak).collect()
    }

    fn go_down(&mut self, at: Micros, overloaded: bool) {
        if !std::mem::replace(&mut self.is_down, true) {
            self.down.push((at, at, overloaded));
        }
    }
}

impl Gauge for Load {
    fn watch(&mut self, run: &Run) -> bool {
        for event in run.sim.events() {
            match event.what {
                What::Delivered => self.attempts += 1,
                What::Worked { repeat: false, .. } => {
                    self.done += u32::from(
                        run.ledger.lines(event.message)[usize::from(event.line.unwrap_or(0))].worked == 1,
                    );
                    let wanted = run.sim.message_count() * run.sim.setup().published_to.len() as u32;
                    if 100 * self.done >= RECOVERED_PERCENT * wanted {
                        self.recovered_at.get_or_insert(event.at);
                    }
                }
                What::Fired { verb: Verb::Outage, action, .. } => {
                    let lasts = run.scenario().actions[action as usize].duration.unwrap_or(SECOND);
                    self.outage_end = self.outage_end.max(event.at + lasts);
                    self.go_down(event.at, false);
                }
                What::Overloaded { .. } => {
                    self.knockdowns += 1;
                    self.go_down(event.at, true);
                }
                What::Recovered(Verb::Outage) => {
                    self.down.last_mut().expect("it went down first").1 = event.at;
                    self.is_down = false;
                }
                _ => {}
            }
        }
        let (now, load) = (run.sim.now(), run.sim.database_load());
        match self.changes.as_mut_slice() {
            [.., (_, last)] if *last == load => {}
            // Within one instant, only the ends of a rise or a fall matter.
            [.., (_, before), (at, last)] if *at == now && (*before < *last) == (*last < load) => {
                *last = load
            }
            _ => self.changes.push((now, load)),
        }
        true
    }

    fn close(&mut self, run: &Run) {
        self.dead = run.ledger.totals().of(Fate::Dead);
        if let Some(last) = self.down.last_mut().filter(|_| self.is_down) {
            last.1 = run.sim.now();
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Storm {
    pub settings: Scenario,
    /// In the order of [`Policy::ALL`].
    pub trials: Vec<Trial<Load>>,
}

impl Storm {
    /// A hundred consumers each take a message while the database, which can serve a quarter of them, is down.
    fn usual(kind: BrokerKind) -> Scenario {
        let mut storm = Scenario::defaults(kind);
        (storm.publisher.messages, storm.publisher.interval, storm.consumer.count) = (100, 0, 100);
        if kind.has(Feature::Confirms) {
            storm.publisher.window = 2_000;
        }
        (storm.consumer.work, storm.consumer.attempts) = (50 * MS, Some(6));
        (storm.consumer.backoff_base, storm.consumer.backoff_cap) = (500 * MS, 2 * SECOND);
        // Each sleeps for exactly its own wait. A broker with a few fixed waits would round the jitter off.
        storm.consumer.backoff_in = BackoffIn::Worker;
        (storm.database.capacity, storm.database.recovery) = (Some(25), 500 * MS);
        storm.actions = vec![Action { duration: Some(SECOND), ..Action::new(Verb::Outage) }];
        storm
    }

    /// A round length of time, and how many slices of it cover the longest run: at most 250.
    pub fn slices(&self) -> (Micros, usize) {
        let ends = self.trials.iter().filter_map(|trial| trial.gauge.changes.last().map(|(at, _)| *at));
        let end = ends.max().unwrap_or(0).max(self.trials[0].gauge.outage_end);
        let mut lengths = (3..).flat_map(|power| [1, 2, 5].map(|step| step * 10u64.pow(power)));
        let slice = lengths.find(|slice| end / slice < 250).expect("they grow without end");
        (slice, (end / slice + 1) as usize)
    }

    /// The load over time, a column for each policy.
    pub fn load_table(&self) -> Table {
        let (slice, count) = self.slices();
        let peaks: Vec<Vec<u32>> = self.trials.iter().map(|trial| trial.gauge.peaks(slice, count)).collect();
        let row = |index: usize| {
            let loads = peaks.iter().map(|peaks| Some(peaks[index].into()));
            ((index as u64 * slice / MS).to_string(), loads.collect())
        };
        Table {
            corner: ids::measure_load_corner.text(),
            columns: Policy::ALL
                .map(|policy| Column::new(policy.name(), ids::measure_unit_handlers.text()))
                .into(),
            rows: (0..count).map(row).collect(),
        }
    }

    fn account(&self, jitter: Jitter) -> String {
        let wanted = |policy: &Policy| (policy.backoff, policy.jitter) == (Backoff::Exponential, jitter);
        let load = &self.trials[Policy::ALL.iter().position(wanted).expect("it is one of the six")].gauge;
        let falls = say!(measure_storm_falls, times = load.knockdowns);
        let dead = say!(measure_storm_dead, dead = load.dead, messages = self.settings.message_count());
        let recovery = match load.recovery() {
            Some(time) => say!(measure_storm_recovers, seconds = amount(time)),
            None => say!(measure_storm_never_recovers, percent = RECOVERED_PERCENT),
        };
        match jitter {
            Jitter::None => say!(measure_storm_plain, falls = falls, dead = dead, recovery = recovery),
            _ => say!(measure_storm_jittered, falls = falls, dead = dead, recovery = recovery),
        }
    }
}

impl Measurement for Storm {
    type Gauge = Load;

    /// A scenario with an outage is a storm as it stands. Any other changes the usual one.
    fn settings(scenario: &Scenario) -> Scenario {
        let mut storm = scenario.clone();
        if scenario.has_services() || !scenario.actions.iter().any(|action| action.verb == Verb::Outage) {
            let mut changes = Scenario::defaults(scenario.broker.kind).changes_to(scenario);
            // An address that leads to the scenario's own queues would miss the storm's.
            changes.retain(|change| !(scenario.names_lines() && change.setting.field.role == Role::Address));
            let usual = Scenario { seed: scenario.seed, ..Storm::usual(scenario.broker.kind) };
            storm = usual.with_changes(&changes);
        }
        (storm.consumer.backoff, storm.consumer.jitter) = (Backoff::Exponential, Jitter::Full);
        // What a scenario says of its own run does not hold for the six made from it.
        let Scenario { about, view, expects, steps, questions, tasks, chapters, .. } = Scenario::default();
        Scenario { about, view, expects, steps, questions, tasks, chapters, ..storm }
    }

    fn plan(settings: &Scenario) -> Result<Vec<Trial<Load>>, String> {
        let trial = |policy: &Policy| {
            let mut scenario = Scenario { title: policy.words.attribute("title").into(), ..settings.clone() };
            (scenario.consumer.backoff, scenario.consumer.jitter) = (policy.backoff, policy.jitter);
            Trial { scenario, gauge: Load::default() }
        };
        Ok(Policy::ALL.iter().map(trial).collect())
    }

    fn from_trials(settings: Scenario, trials: Vec<Trial<Load>>) -> Self {
        Storm { settings, trials }
    }

    fn table(&self) -> Table {
        let row = |(policy, Trial { gauge: load, .. }): (&Policy, &Trial<Load>)| {
            let [attempts, dead, knockdowns] =
                [load.attempts, load.dead, load.knockdowns].map(|count| Some(count.into()));
            (policy.name().into(), vec![attempts, load.recovery(), dead, knockdowns])
        };
        Table {
            corner: ids::measure_storm_corner.text(),
            columns: [
                ids::measure_attempts,
                ids::measure_recovery,
                ids::measure_dead,
                ids::measure_knockdowns,
            ]
            .map(Column::of)
            .into(),
            rows: Policy::ALL.iter().zip(&self.trials).map(row).collect(),
        }
    }

    fn summary(&self) -> String {
        [Jitter::None, Jitter::Full].map(|jitter| self.account(jitter)).join(" ")
    }
}
