//! One side of a comparison: its stage, diagram and ledger, at the shared clock's time.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::{NAMES, Pair};
use crate::diagram::markup::Svg;
use crate::diagram::{Canvas, ROW_HEIGHT, Row};
use crate::run::Scene;
use crate::run::compare::Difference;
use crate::say;
use crate::scenario::Change;
use crate::session::Shared;
use crate::session::ledger::{Explained, Listing};
use crate::stage::Stage;
use crate::ui::lab::ledger::Ledger;
use crate::ui::slice::{self, use_slice};
use crate::ui::store::use_language;
use crate::ui::widgets::{drawing, use_size};

/// Only so many rows are in the page, starting this far above the top of the window.
const ROWS_DRAWN: usize = 26;
const ROWS_ABOVE: usize = 10;
/// The latest rows that a screen reader is given.
const SENTENCES_MAX: usize = 100;
const WIDTH_MIN: i32 = 240;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub side: usize,
    pub pair: Shared<Pair>,
    pub shown: usize,
    pub top: i32,
    pub onscroll: Callback<i32>,
}

/// Keeps a window scrolled to `top`, and passes on the scrolling that someone else does.
#[hook]
fn use_shared_scroll(window: &NodeRef, top: i32, rows: usize, onscroll: &Callback<i32>) -> Callback<Event> {
    // Passed on, the event that our own scrolling causes would pull the other side back.
    let own = use_mut_ref(|| None);
    use_effect_with((top, rows), {
        let (window, own) = (window.clone(), own.clone());
        move |_| {
            if let Some(window) = window.cast::<Element>().filter(|it| it.scroll_top() != top) {
                window.set_scroll_top(top);
                own.replace(Some(window.scroll_top()));
            }
        }
    });
    let onscroll = onscroll.clone();
    Callback::from(move |event: Event| {
        let top = event.target_unchecked_into::<Element>().scroll_top();
        if *own.borrow() != Some(top) {
            own.take();
            onscroll.emit(top);
        }
    })
}

#[component]
pub fn Side(props: &Props) -> Html {
    use_language();
    let Props { side, pair, shown, top, .. } = props;
    let (recording, diagram) = (&pair.comparison.sides[*side], &pair.aligned.diagrams[*side]);
    let window = use_node_ref();
    let width = use_size(&window).map_or(0, |(width, _)| width).max(WIDTH_MIN);
    let scene = use_memo(pair.clone(), |_| std::cell::RefCell::new(Scene::new(recording)));
    let position = diagram.position(*shown, recording);
    scene.borrow_mut().seek(recording, position, &slice::start());
    let (has_arrived, redraw) = (scene.borrow().is_at(position), use_force_update());
    use_slice((!has_arrived).then(|| Callback::from(move |()| redraw.force_update())));
    let onscroll = use_shared_scroll(&window, *top, pair.aligned.rows(), &props.onscroll);

    let canvas = Canvas::new(recording, diagram, width);
    let first = ((*top / ROW_HEIGHT) as usize).min(diagram.rows.len()).saturating_sub(ROWS_ABOVE);
    let drawn = first..diagram.rows.len().min(first + ROWS_DRAWN);
    let row =
        |index| canvas.row(index, position, None).with_class(if index < *shown { "past" } else { "future" });
    let mut shapes = vec![canvas.lifelines(first as i32 * ROW_HEIGHT, (drawn.end as i32 + 1) * ROW_HEIGHT)];
    shapes.extend(
        pair.aligned
            .parting
            .map(|row| Svg::rect("parting", [1, row as i32 * ROW_HEIGHT + 1, width - 2, ROW_HEIGHT], 6)),
    );
    shapes.extend(drawn.clone().map(row));
    let picture = Svg { children: shapes, ..Svg::new("svg", "diagram still") }
        .with("aria-hidden", "true".into())
        .with_numbers(&["width", "height"], &[width, (diagram.rows.len() as i32 + 1) * ROW_HEIGHT]);
    let told = diagram.rows[shown.saturating_sub(SENTENCES_MAX)..*shown].iter().filter(|row| !row.is_gap());
    let sentence = |row: &Row| html! { <li>{ row.sentence(recording, &canvas.wording) }</li> };
    let finished = has_arrived && position == recording.events.len();
    let (at_playhead, row) = (scene.borrow(), diagram.rows[..*shown].iter().rfind(|row| !row.is_gap()));
    let stage = Stage {
        recording,
        canvas: Canvas::new(recording, diagram, width),
        scene: &at_playhead,
        row,
        now: row.map_or(0, |row| row.at),
        is_finished: finished,
        selected: None,
    };
    let (name, summary) = (NAMES[*side], &pair.summaries[*side]);
    html! {
        <div class="compare-side" role="group" aria-label={say!(page_compare_side, side = name)}>
            <p class="compare-name"><strong>{ name }</strong><span>{ title(pair, *side) }</span></p>
            <div class="boards" aria-hidden="true">{ drawing(stage.picture()) }</div>
            if let Some(heading) = canvas.heading() { { drawing(heading) } }
            <div class="compare-window" ref={&window} {onscroll} tabindex="0" role="group" aria-label={say!(page_compare_diagram, side = name)}>
                { drawing(picture) }
            </div>
            <ol class="unseen" aria-label={say!(page_compare_steps, side = name)}>{ for told.map(sentence) }</ol>
            <div class="compare-ledger">
                <p><strong>
                    if finished {
                        { say!(page_compare_end, side = name, totals = summary.totals.summary()) }
                    } else {
                        { say!(page_compare_running, side = name) }
                    }
                </strong></p>
                <Ledger listing={Rc::new(Listing::of(recording, summary, &at_playhead, finished, Explained::Troubled))} />
            </div>
        </div>
    }
}

/// Its own values of the settings that were chosen to differ.
fn title(pair: &Pair, side: usize) -> String {
    let chosen = pair.comparison.differences.iter().filter(|difference| difference.chosen);
    let phrase =
        |it: &Difference| Some(Change { setting: it.setting, value: it.values[side].clone()? }.phrase());
    chosen.filter_map(phrase).collect::<Vec<_>>().join(" · ")
}
