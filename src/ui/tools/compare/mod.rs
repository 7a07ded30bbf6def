//! Compare: two set-ups side by side, under the same faults and one clock.

mod differences;
mod side;

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use crate::diagram::{Aligned, ROW_HEIGHT};
use crate::job::{Job, Meter};
use crate::run::compare::Comparison;
use crate::say;
use crate::scenario::{Scenario, time};
use crate::session::{Command, Shared, Summary, record};
use crate::ui::lab::banners::Working;
use crate::ui::lab::transport::play_label;
use crate::ui::slice::{self, use_slice};
use crate::ui::store::{enter_language_of, use_select, use_store};
use crate::ui::widgets::{flag, value_of};
use differences::Differences;
use side::Side;

const NAMES: [&str; 2] = ["A", "B"];
const ROW_MS: u32 = 400;
/// Rows kept in view above the one that is scrolled to.
const ROWS_ABOVE: usize = 5;
const ACTIONS_LISTED_MAX: usize = 6;

/// Both runs, and their rows.
struct Pair {
    comparison: Comparison,
    aligned: Aligned,
    summaries: [Summary; 2],
}

impl Pair {
    async fn of(scenario: Scenario, meter: &Meter) -> Pair {
        let second = scenario.compared().expect("the lab has checked `view.compare`");
        let sides = [record(scenario, meter).await, record(second, meter).await].map(Rc::new);
        let summaries = [Summary::of(&sides[0], meter).await, Summary::of(&sides[1], meter).await];
        let comparison = Comparison::between(sides);
        Pair { aligned: Aligned::in_slices(&comparison, meter).await, comparison, summaries }
    }
}

/// While a new pair is being simulated, the last one stays on show.
#[component]
pub fn Compare() -> Html {
    let (store, redraw, shown) = (use_store(), use_force_update(), use_mut_ref(|| None));
    let chosen = use_select(|session| (session.replay.recording.clone(), session.view.differences.clone()));
    let job = use_memo(chosen, |_| {
        let scenario = store.session().compared();
        RefCell::new(Some(Job::new(async |meter| Shared::new(Pair::of(scenario, meter).await))))
    });
    use_effect_with(store.clone(), |store| {
        let suggested = store.session().suggested_differences();
        suggested.into_iter().for_each(|differences| store.send(Command::Compare(Some(differences))));
    });
    let mut job = job.borrow_mut();
    if let Some(pair) = job.as_mut().and_then(|job| job.advance(&slice::start())) {
        (*job, *shown.borrow_mut()) = (None, Some(pair));
    }
    use_slice(job.is_some().then(|| Callback::from(move |()| redraw.force_update())));
    html! {
        <>
            if let Some(job) = &*job { <Working steps={job.steps()} onstop={store.sender(Command::Show(None))} /> }
            if let Some(pair) = shown.borrow().clone() { <Compared {pair} /> }
        </>
    }
}

#[component]
fn Compared(PairProps { pair }: &PairProps) -> Html {
    let (store, pair) = (use_store(), pair.clone());
    let open_second = {
        let (store, second) = (store.clone(), Rc::new(pair.comparison.sides[1].scenario().clone()));
        move |_| {
            store.send_all(vec![
                Command::Show(None),
                Command::Compare(None),
                Command::UseSetUp(second.clone()),
            ])
        }
    };
    html! {
        <div class="compare">
            <div class="compare-top">
                <Differences pair={pair.clone()} />
                <div class="compare-story">
                    { faults(&pair.comparison) }
                    { parting(&pair.comparison) }
                    <div class="cluster">
                        <button type="button" onclick={store.sender(Command::Show(None))}>{ say!(page_back_to_lab) }</button>
                        <button type="button" onclick={open_second}>{ say!(page_compare_open) }</button>
                    </div>
                </div>
            </div>
            <Runs {pair} />
        </div>
    }
}

fn faults(comparison: &Comparison) -> Html {
    let scenario = comparison.sides[0].scenario();
    let listed = scenario.actions.iter().take(ACTIONS_LISTED_MAX);
    let unlisted = scenario.actions.len().saturating_sub(ACTIONS_LISTED_MAX);
    html! {
        <div>
            <p class="heading">{ say!(page_compare_faults) }</p>
            if scenario.actions.is_empty() {
                <p>{ say!(page_compare_no_faults) }</p>
            } else {
                <ul>
                    { for listed.map(|action| html! { <li>{ scenario.describe(action) }</li> }) }
                    if unlisted > 0 { <li>{ say!(page_compare_more, count = unlisted) }</li> }
                </ul>
            }
            if let count @ 1.. = comparison.actions_left_out() {
                <p class="warning compare-note">{ say!(page_compare_left_out, count = count) }</p>
            }
        </div>
    }
}

fn parting(comparison: &Comparison) -> Html {
    let side = |side: usize| html! { <p><strong>{ NAMES[side] }{ ": " }</strong>{ comparison.parting_sentence(side) }</p> };
    html! {
        <div role="status">
            <p class="heading">{ say!(page_compare_parting) }</p>
            if let Some(parting) = comparison.parting {
                <p>{ say!(page_compare_alike, time = time::rounded(parting.at)) }</p>
                { side(0) }
                { side(1) }
            } else if comparison.sides.iter().any(|side| side.cut_short) {
                <p>{ say!(page_compare_beyond) }</p>
            } else if comparison.differences.is_empty() {
                <p>{ say!(page_compare_same) }</p>
            } else {
                <p>{ say!(page_compare_nowhere) }</p>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct PairProps {
    pair: Shared<Pair>,
}

#[derive(Clone, Copy)]
enum Clock {
    PlayOrPause,
    Tick,
    Seek(usize),
    Scrolled(i32),
}

/// The one clock, and the two sides that it drives. It starts at the end, so that both outcomes are on show.
struct Runs {
    shown: usize,
    /// How far both diagrams are scrolled.
    top: i32,
    timer: Option<Timeout>,
}

fn top_for(row: usize) -> i32 {
    row.saturating_sub(ROWS_ABOVE) as i32 * ROW_HEIGHT
}

impl Component for Runs {
    type Message = Clock;
    type Properties = PairProps;

    fn create(context: &Context<Self>) -> Runs {
        let aligned = &context.props().pair.aligned;
        Runs { shown: aligned.rows(), top: top_for(aligned.parting.map_or(0, |row| row + 3)), timer: None }
    }

    fn changed(&mut self, context: &Context<Self>, _: &PairProps) -> bool {
        *self = <Runs as Component>::create(context);
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Clock) -> bool {
        let rows = context.props().pair.aligned.rows();
        let (shown, playing) = match message {
            Clock::Scrolled(top) => return std::mem::replace(&mut self.top, top) != top,
            Clock::PlayOrPause => (if self.shown == rows { 0 } else { self.shown }, self.timer.is_none()),
            Clock::Tick => (self.shown + 1, true),
            Clock::Seek(shown) => (shown, false),
        };
        self.shown = shown.min(rows);
        self.top = top_for(self.shown);
        let link = context.link().clone();
        self.timer =
            (playing && shown < rows).then(|| Timeout::new(ROW_MS, move || link.send_message(Clock::Tick)));
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        enter_language_of(context);
        let (pair, link, shown) = (&context.props().pair, context.link(), self.shown);
        let (rows, now) = (pair.aligned.rows(), time::rounded(pair.aligned.time(shown)));
        let seek = |label: String, key: Option<&'static str>, to: Option<usize>| {
            let onclick = link.batch_callback(move |_| to.map(Clock::Seek));
            html! { <button type="button" data-key={key} aria-disabled={flag(to.is_none())} {onclick}>{ label }</button> }
        };
        let oninput = link.callback(|event: InputEvent| Clock::Seek(value_of(&event).parse().unwrap_or(0)));
        let play = play_label(self.timer.is_some(), shown == rows);
        let side = |side: usize| html! { <Side {side} pair={pair.clone()} {shown} top={self.top} onscroll={link.callback(Clock::Scrolled)} /> };
        html! {
            <>
                <div class="compare-clock" role="group" aria-label={say!(page_compare_clock)}>
                    <button type="button" class="primary play" data-key="K" onclick={link.callback(|_| Clock::PlayOrPause)}>{ play }</button>
                    { seek(say!(page_back), Some("J"), shown.checked_sub(1)) }
                    { seek(say!(page_step), Some("L"), Some(shown + 1).filter(|next| *next <= rows)) }
                    { seek(say!(page_compare_to_parting), None, pair.aligned.parting.map(|row| row + 1)) }
                    <input type="range" max={rows.to_string()} value={shown.to_string()} {oninput}
                        aria-label={say!(page_compare_position)}
                        aria-valuetext={say!(page_step_of, step = shown, steps = rows, time = &now)} />
                    <span class="clock">{ now }</span>
                </div>
                <div class="compare-sides">{ side(0) }{ side(1) }</div>
            </>
        }
    }
}
