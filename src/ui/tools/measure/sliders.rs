//! Sliders over round values, each step about a quarter more than the last.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::measure::figure;
use crate::say;
use crate::scenario::record::{Shape, UNSET, Value};
use crate::scenario::time::{MS, SECOND, rounded};
use crate::scenario::{Change, Scenario, Setting, Verb};
use crate::words::{Entry, ids};

pub struct Slider {
    label: &'static Entry,
    /// The path of what it moves, and the name by which `view.controls` shows it.
    pub setting: &'static str,
    range: (u64, u64),
    moves: Moves,
}

#[derive(Clone, Copy)]
enum Moves {
    Setting,
    /// Where each consumer has one message, it keeps to that.
    Consumers,
    /// The length of the first outage, which is part of an action and so no [`Setting`].
    Outage,
}

pub const LATENCY: Slider = Slider::new(ids::page_dial_latency, "network.latency", (40, 100 * MS));
pub const SYNC: Slider = Slider::new(ids::page_dial_sync, "broker.sync", (100, 50 * MS));
pub const CONSUMERS: Slider = Slider {
    moves: Moves::Consumers,
    ..Slider::new(ids::page_dial_consumers, "consumer.count", (10, 2_000))
};
pub const OUTAGE: Slider = Slider {
    moves: Moves::Outage,
    ..Slider::new(ids::page_dial_outage, "action.for", (100 * MS, 30 * SECOND))
};

pub fn count(value: u64) -> String {
    figure(value as f64)
}

impl Slider {
    pub const fn new(label: &'static Entry, setting: &'static str, range: (u64, u64)) -> Slider {
        Slider { label, setting, range, moves: Moves::Setting }
    }

    fn setting(&self) -> Option<Setting> {
        match self.moves {
            Moves::Outage => None,
            _ => Some(Setting::named(self.setting).expect("a slider names a setting")),
        }
    }

    /// False for a setting that this set-up lacks, as one with its own queues lacks `consumer.count`.
    pub fn exists_in(&self, settings: &Scenario) -> bool {
        self.setting().is_none_or(|setting| setting.exists_in(settings))
    }

    fn get(&self, settings: &Scenario) -> u64 {
        let Some(setting) = self.setting() else {
            let outage = settings.actions.iter().find(|action| action.verb == Verb::Outage);
            return outage.and_then(|outage| outage.duration).unwrap_or(SECOND);
        };
        let Value::Number(value) = setting.get(settings) else {
            unreachable!("a slider's setting is a number")
        };
        value
    }

    fn moved(&self, settings: &Scenario, value: u64) -> Scenario {
        let change = self.setting().map(|setting| Change { setting, value: Value::Number(value) });
        let mut moved = change.map_or_else(|| settings.clone(), |change| settings.with(&change));
        match self.moves {
            Moves::Consumers if settings.publisher.messages == settings.consumer.count => {
                moved.publisher.messages = moved.consumer.count;
                let messages = moved.message_count();
                moved.actions.retain(|action| action.message <= Some(messages));
            }
            Moves::Outage => {
                if let Some(outage) = moved.actions.iter_mut().find(|action| action.verb == Verb::Outage) {
                    outage.duration = Some(value);
                }
            }
            _ => {}
        }
        moved
    }

    fn show(&self, value: u64) -> String {
        match self.setting().map(|setting| setting.field) {
            Some(field) if value == UNSET => field.show(&Value::Number(value)),
            Some(field) if matches!(field.shape, Shape::Count { .. }) => count(value),
            _ if value < MS => say!(time_microseconds, number = value),
            _ => rounded(value),
        }
    }

    fn stops(&self) -> Vec<u64> {
        let decade =
            |power| [10, 12, 15, 20, 25, 30, 40, 50, 60, 80].map(|step| step * 10u64.pow(power) / 10);
        let mut stops: Vec<u64> = (0..9).flat_map(decade).collect();
        stops.retain(|stop| (self.range.0..=self.range.1).contains(stop));
        stops.dedup();
        stops
    }

    pub fn view(&'static self, settings: &Scenario, changed: &Callback<Scenario>) -> Html {
        let (stops, value) = (self.stops(), self.get(settings));
        let nearest = (0..stops.len()).min_by_key(|index| stops[*index].abs_diff(value)).unwrap_or(0);
        let (last, shown, settings) = (stops.len() - 1, self.show(value), settings.clone());
        let oninput = changed.reform(move |event: InputEvent| {
            let stop = event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize;
            self.moved(&settings, stops[stop])
        });
        html! {
            <label class="dial">
                <span>{ self.label.text() }</span>
                <b aria-hidden="true">{ &shown }</b>
                <input type="range" min="0" max={last.to_string()} value={nearest.to_string()} aria-valuetext={shown} {oninput} />
            </label>
        }
    }
}
