//! Scales with round ticks. Places are percentages, so a chart fits any width and its text keeps its size.

use yew::prelude::*;

use crate::measure::{amount, figure};
use crate::say;

#[derive(Clone, PartialEq)]
pub struct Axis {
    /// With its unit.
    pub label: String,
    /// The first and the last are its ends.
    ticks: Vec<f64>,
    logarithmic: bool,
}

impl Axis {
    /// From 0 to at least `most`, in at most five whole steps.
    pub fn linear(label: &str, most: f64) -> Axis {
        let mut steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10f64.powi(power)));
        let step = steps.find(|step| 5.0 * step >= most).expect("they grow without end");
        let ticks = (0..=((most / step).ceil() as u32).max(1)).map(|index| f64::from(index) * step);
        Axis { label: label.into(), ticks: ticks.collect(), logarithmic: false }
    }

    /// Whole powers of ten round `least` and `most`.
    pub fn logarithmic(label: &str, least: f64, most: f64) -> Axis {
        let first = least.log10().floor() as i32;
        let ticks = (first..=(most.log10().ceil() as i32).max(first + 1)).map(|power| 10f64.powi(power));
        Axis { label: label.into(), ticks: ticks.collect(), logarithmic: true }
    }

    /// How far along a value is, from 0 to 100.
    pub fn place(&self, value: f64) -> f64 {
        let ends = [self.ticks[0], self.ticks[self.ticks.len() - 1], value];
        let [low, high, value] = if self.logarithmic { ends.map(f64::ln) } else { ends };
        (100.0 * (value - low) / (high - low)).clamp(0.0, 100.0)
    }

    pub fn tick_places(&self) -> impl Iterator<Item = f64> {
        self.ticks.iter().map(|tick| self.place(*tick))
    }

    /// The ticks' numbers, each placed from this `side`.
    pub fn numbers(&self, side: &'static str) -> Html {
        let number = |&tick: &f64| {
            let text = match tick {
                1e6.. => say!(measure_millions, number = amount(tick / 1e6)),
                1e3.. => say!(measure_thousands, number = amount(tick / 1e3)),
                _ => figure(tick),
            };
            html! { <span ~style={at(side, self.place(tick))}>{ text }</span> }
        };
        html! { <div class={format!("ticks from-{side}")} aria-hidden="true">{ for self.ticks.iter().map(number) }</div> }
    }

    /// The axis under a chart.
    pub fn across(&self) -> Html {
        html! { <>{ self.numbers("left") }<p class="axis-label">{ &self.label }</p></> }
    }
}

/// One percentage, as a style. Set it as the property `~style`, as a Content Security Policy may block the attribute.
pub fn at(property: &str, percent: f64) -> String {
    format!("{property}:{percent:.2}%;")
}
