//! Sliders over round values, each step about a quarter more than the last.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::analysis::measure::figure;
use crate::scenario::time::{MS, rounded};
use crate::scenario::{Scenario, Setting};

pub struct Slider {
    pub label: &'static str,
    /// The name by which `view.controls` shows it.
    pub setting: &'static str,
    pub range: (u64, u64),
    pub show: fn(u64) -> String,
    pub get: fn(&Scenario) -> u64,
    pub set: fn(&mut Scenario, u64),
}

pub fn count(value: u64) -> String {
    figure(value as f64)
}

pub fn duration(value: u64) -> String {
    if value < MS { format!("{value} µs") } else { rounded(value) }
}

pub const LATENCY: Slider = Slider {
    label: "Latency",
    setting: "network.latency",
    range: (40, 100 * MS),
    show: duration,
    get: |scenario| scenario.network.latency,
    set: |scenario, value| scenario.network.latency = value,
};

pub const SYNC: Slider = Slider {
    label: "Disk write",
    setting: "broker.sync",
    range: (100, 50 * MS),
    show: duration,
    get: |scenario| scenario.broker.sync,
    set: |scenario, value| scenario.broker.sync = value,
};

impl Slider {
    /// False for a setting that this set-up lacks, as one with its own queues lacks `consumer.count`.
    pub fn exists_in(&self, settings: &Scenario) -> bool {
        Setting::all()
            .into_iter()
            .all(|setting| setting.exists_in(settings) || setting.path() != self.setting)
    }

    fn stops(&self) -> Vec<u64> {
        let decade =
            |power| [10, 12, 15, 20, 25, 30, 40, 50, 60, 80].map(|step| step * 10u64.pow(power) / 10);
        let mut stops: Vec<u64> = (0..9).flat_map(decade).collect();
        stops.retain(|stop| (self.range.0..=self.range.1).contains(stop));
        stops.dedup();
        stops
    }

    pub fn view(&self, settings: &Scenario, changed: &Callback<Scenario>) -> Html {
        let (stops, value) = (self.stops(), (self.get)(settings));
        let nearest = (0..stops.len()).min_by_key(|index| stops[*index].abs_diff(value)).unwrap_or(0);
        let (last, shown, set, settings) = (stops.len() - 1, (self.show)(value), self.set, settings.clone());
        let oninput = changed.reform(move |event: InputEvent| {
            let (mut settings, input) = (settings.clone(), event.target_unchecked_into::<HtmlInputElement>());
            set(&mut settings, stops[input.value_as_number() as usize]);
            settings
        });
        html! {
            <label class="dial">
                <span>{ self.label }</span>
                <b aria-hidden="true">{ &shown }</b>
                <input type="range" min="0" max={last.to_string()} value={nearest.to_string()} aria-valuetext={shown} {oninput} />
            </label>
        }
    }
}
