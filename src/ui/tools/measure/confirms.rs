//! Four ways to wait for confirms, side by side.

use yew::prelude::*;

use super::bars::{Bar, bar_chart};
use super::plot::legend;
use super::sheet::Drawn;
use super::sliders::{LATENCY, SYNC, Slider};
use crate::measure::{Column, ConfirmCosts, Measurement, Recorded, RecordedRate, amount, figure};
use crate::say;
use crate::scenario::{Chart, QueueType, Scenario};
use crate::ui::widgets::flag;
use crate::words::ids;

/// Buttons that put the sliders where a real broker was measured.
pub fn recorded_set_ups(settings: &Scenario, set: &Callback<Scenario>) -> Html {
    let recorded = Recorded::get();
    if recorded.nearest(settings).is_none() {
        return Html::default();
    }
    let button = |link: &RecordedRate| {
        let real = link.settings_like(settings);
        let (pressed, name) =
            (flag(real == *settings), say!(time_milliseconds, number = amount(link.round_trip_ms())));
        let label = say!(page_real_link, queue = link.queue.label(), time = &name);
        html! { <button aria-pressed={pressed} aria-label={label} onclick={set.reform(move |_| real.clone())}>{ name }</button> }
    };
    let queue = |&queue: &QueueType| {
        html! { <span class="cluster"><span>{ queue.label() }</span>{ for recorded.links(queue).map(button) }</span> }
    };
    html! {
        <div class="presets"><span>{ ids::page_match_real.text() }</span>{ for QueueType::ALL.iter().map(queue) }</div>
    }
}

impl Drawn for ConfirmCosts {
    const CHART: Chart = Chart::Confirms;
    const SLIDERS: &[Slider] =
        &[LATENCY, SYNC, Slider::new(ids::page_dial_window, "publisher.window", (1, 5_000))];

    fn buttons(settings: &Scenario, set: &Callback<Scenario>) -> Html {
        recorded_set_ups(settings, set)
    }

    fn draw(&self, open: &Callback<Scenario>) -> Html {
        let table = self.table();
        let bars =
            |column| Bar::of_column(&table, column, "work", self.trials.iter().map(|trial| &trial.scenario));
        let (mut rates, mut at_stake) = (bars(0), bars(2));
        for ((rate, stake), trial) in rates.iter_mut().zip(&mut at_stake).zip(&self.trials) {
            let pace = &trial.gauge;
            rate.real = Recorded::get().rate(&self.settings, pace.strategy);
            let (messages, shown, look) = if pace.lost > 0 {
                (pace.lost, say!(page_count_lost, count = pace.lost), "bad")
            } else {
                (pace.in_doubt, say!(page_count_in_doubt, count = pace.in_doubt), "warning hatched")
            };
            (stake.value, stake.shown, stake.look) = (Some(messages.into()), shown, look);
        }
        let round_trip = Recorded::get().nearest(&self.settings).map(RecordedRate::round_trip_ms);
        let keys = [
            ("fill bad", ids::page_key_lost.text()),
            ("fill warning hatched", ids::page_key_in_doubt.text()),
            ("dot real", &say!(page_key_real, time = figure(round_trip.unwrap_or_default()))),
        ];
        let keys = &keys[..2 + usize::from(round_trip.is_some())];
        html! {
            <>
                <div class="charts">
                    { bar_chart(&table.columns[0], rates, open) }
                    { bar_chart(&table.columns[1], bars(1), open) }
                    { bar_chart(&Column::new(ids::page_if_cut.text(), ids::page_unit_messages.text()), at_stake, open) }
                </div>
                { legend(keys) }
            </>
        }
    }

    fn footnote(&self) -> String {
        let source = Recorded::get().source(&self.settings).unwrap_or_default();
        say!(page_confirms_note) + " " + &source
    }
}
