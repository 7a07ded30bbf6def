//! The retry storm: the database's load over time under each policy, and what each comes to.

use yew::prelude::*;

use super::axis::{Axis, at};
use super::bars::{Bar, bar_chart};
use super::plot::{Plot, legend, line};
use super::sheet::Drawn;
use super::sliders::{CONSUMERS, OUTAGE, Slider};
use crate::measure::{Load, Measurement, Policy, Storm, Table, Trial, amount};
use crate::say;
use crate::scenario::time::{MS, SECOND};
use crate::scenario::{Chart, Micros, Scenario};
use crate::words::ids;

fn seconds(time: Micros) -> f64 {
    time as f64 / SECOND as f64
}

impl Drawn for Storm {
    const CHART: Chart = Chart::Storm;
    const SLIDERS: &[Slider] = &[
        CONSUMERS,
        Slider::new(ids::page_dial_capacity, "database.capacity", (5, 2_000)),
        OUTAGE,
        Slider::new(ids::page_dial_attempts, "consumer.attempts", (2, 50)),
        Slider::new(ids::page_dial_backoff_base, "consumer.backoff-base", (10 * MS, 5 * SECOND)),
        Slider::new(ids::page_dial_backoff_cap, "consumer.backoff-cap", (100 * MS, 60 * SECOND)),
    ];

    fn buttons(settings: &Scenario, set: &Callback<Scenario>) -> Html {
        let next = Scenario { seed: settings.seed % i64::MAX as u64 + 1, ..settings.clone() };
        html! {
            <div class="presets">
                <button onclick={set.reform(move |_| next.clone())}>{ ids::page_reseed.text() }</button>
                <span>{ say!(page_seed, seed = settings.seed.to_string()) }</span>
            </div>
        }
    }

    fn draw(&self, open: &Callback<Scenario>) -> Html {
        let (table, (slice, slices), capacity) =
            (self.table(), self.slices(), self.settings.database.capacity);
        let peaks: Vec<Vec<u32>> = self.trials.iter().map(|trial| trial.gauge.peaks(slice, slices)).collect();
        let most = peaks.iter().flatten().copied().max().max(capacity).unwrap_or(0);
        let axes = (
            Axis::linear(ids::page_axis_time.text(), seconds(slice * slices as u64)),
            Axis::linear(ids::page_axis_load.text(), most.into()),
        );
        let loads = Policy::ALL.iter().zip(&self.trials).zip(&peaks);
        let loads =
            loads.map(|((policy, trial), peaks)| load_chart(policy, trial, peaks, slice, &axes, open));
        let chart = |(column, look)| {
            let runs = self.trials.iter().map(|trial| &trial.scenario);
            bar_chart(&table.columns[column], Bar::of_column(&table, column, look, runs), open)
        };
        let keys = [
            ("fill work", ids::page_key_load.text()),
            ("stroke dashed", ids::page_key_capacity.text()),
            ("downtime", ids::page_key_outage.text()),
            ("downtime overloaded", ids::page_key_overload.text()),
        ];
        html! {
            <>
                { legend(&keys) }
                <div class="charts">{ for loads }</div>
                <div class="charts">{ for [(0, "work"), (1, "work"), (2, "bad")].map(chart) }</div>
            </>
        }
    }

    fn footnote(&self) -> String {
        say!(page_storm_note)
    }

    fn tables(&self) -> Vec<(&'static str, &'static str, Table)> {
        vec![
            ("storm", ids::page_table_totals.text(), self.table()),
            ("storm-load", ids::page_table_load.text(), self.load_table()),
        ]
    }
}

fn load_chart(
    policy: &Policy,
    trial: &Trial<Load>,
    peaks: &[u32],
    slice: Micros,
    (x, y): &(Axis, Axis),
    open: &Callback<Scenario>,
) -> Html {
    let (load, run, capacity) = (&trial.gauge, trial.scenario.clone(), trial.scenario.database.capacity);
    let slices = || (0..).zip(peaks).map(|(index, peak)| (index * slice, *peak));
    let steps =
        slices().flat_map(|(from, peak)| [from, from + slice].map(|time| (seconds(time), f64::from(peak))));
    let outline = [(0.0, 0.0)].into_iter().chain(steps).chain([(seconds(slice * peaks.len() as u64), 0.0)]);
    let stop = |(from, peak): (Micros, u32)| {
        let down = load.down.iter().any(|&(start, end, _)| start < from + slice && from < end);
        let (time, load) = (amount(seconds(from)), peak);
        let words = match down {
            true => say!(page_load_down, time = time, load = load),
            false => say!(page_load_up, time = time, load = load),
        };
        (seconds(from + slice / 2), words)
    };
    let downtime = |&(start, end, overloaded): &(Micros, Micros, bool)| {
        let [start, end] = [start, end].map(|time| x.place(seconds(time)));
        let style = at("left", start) + &at("width", end - start);
        html! { <span class={classes!("downtime", overloaded.then_some("overloaded"))} ~{style} /> }
    };
    let (tone, verdict) = match (load.knockdowns, load.dead) {
        (0, 0) => ("good", say!(page_no_overload)),
        (0, dead) => ("bad", say!(page_count_dead, count = dead)),
        (times, _) => ("bad", say!(page_knocked_down, count = times)),
    };
    html! {
        <figure class="load">
            <figcaption>{ policy.name() }<span class={tone}>{ verdict }</span></figcaption>
            <Plot name={say!(page_load_of, policy = policy.name())} x={x.clone()} y={y.clone()}
                stops={slices().map(stop).collect::<Vec<_>>()} onpick={open.reform(move |_| run.clone())}>
                { for load.down.iter().map(downtime) }
                { line("filled", (x, y), outline) }
                if let Some(capacity) = capacity {
                    <span class="capacity" ~style={at("bottom", y.place(capacity.into()))} />
                }
            </Plot>
        </figure>
    }
}
