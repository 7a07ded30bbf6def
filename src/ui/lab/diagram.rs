//! The sequence diagram. Only the rows in view are in the page, so a step costs the same in any run.

use std::ops::Range;

use gloo_events::EventListener;
use web_sys::Element;
use yew::prelude::*;

use crate::diagram::markup::Svg;
use crate::diagram::{Canvas, Ends, ROW_HEIGHT, Row, RowKind};
use crate::narrate::Wording;
use crate::say;
use crate::session::{Command, Replay, Session, Shared};
use crate::sim::MessageId;
use crate::ui::store::{use_language, use_select, use_store};
use crate::ui::widgets::drawing;

/// Rows drawn beyond each edge, so that scrolling shows no blank.
const OVERSCAN: usize = 3;
const PRINTED_ROWS_MAX: usize = 400;
/// Above this speed, a row is gone before its animation would end.
pub const ANIMATED_SPEED_MAX: u32 = 400;
/// The text equivalent is built in pieces of this many rows, and holds the last so many pieces.
const SENTENCES_PER_PIECE: usize = 10;
const PIECES_MAX: usize = 12;

#[derive(Clone, PartialEq)]
struct Playhead {
    replay: Shared<Replay>,
    shown: usize,
    seen: usize,
    selected: Option<MessageId>,
    playing: bool,
    speed: u32,
    failure: Option<usize>,
}

impl Playhead {
    fn of(session @ Session { replay, view, .. }: &Session) -> Playhead {
        let (shown, seen, selected) = (view.shown, view.seen, view.selected);
        let (playing, speed, failure) = (view.playing, view.speed, session.failure_row());
        Playhead { replay: replay.clone(), shown, seen, selected, playing, speed, failure }
    }

    /// The row to bring into view, now that it is no longer as `before`.
    fn row_to_reveal(&self, before: &Playhead, bottom: i32) -> Option<usize> {
        let Replay { recording, diagram, .. } = &*self.replay;
        if let Some(id) = self.selected.filter(|_| self.selected != before.selected) {
            let tells_of_it = |row: &Row| row.events(recording).any(|event| event.message == id);
            return diagram.rows[..self.seen].iter().position(tells_of_it);
        }
        // Someone who has scrolled up to read is left there while the run plays on.
        let is_tick = before.playing && self.replay == before.replay && self.shown == before.shown + 1;
        let is_reading = is_tick && before.shown as i32 * ROW_HEIGHT > bottom + ROW_HEIGHT;
        let has_moved =
            (&self.replay, self.shown, self.playing) != (&before.replay, before.shown, before.playing);
        (has_moved && !is_reading).then(|| self.shown.saturating_sub(1))
    }
}

#[derive(Default)]
struct Scroll {
    top: i32,
    /// What was last drawn, and in what size.
    drawn: Option<(Playhead, i32, i32)>,
}

/// Keeps the playhead in view, and gives how far the diagram is scrolled with the listener that follows it.
#[hook]
fn use_scroll(props: &SequenceProps, playhead: &Playhead) -> (i32, Callback<Event>) {
    let (state, redraw) = (use_mut_ref(Scroll::default), use_force_update());
    let (top, moved) = {
        let Scroll { top, drawn } = &mut *state.borrow_mut();
        let row = match drawn.replace((playhead.clone(), props.width, props.height)) {
            Some((before, width, height)) if (width, height) == (props.width, props.height) => {
                playhead.row_to_reveal(&before, *top + height)
            }
            _ => Some(playhead.shown.saturating_sub(1)),
        };
        if let Some(y) = row.map(|row| row as i32 * ROW_HEIGHT) {
            // As little as brings the row into view, with some room below it.
            *top = (*top).min(y).max(y + 2 * ROW_HEIGHT - props.height.max(2 * ROW_HEIGHT)).max(0);
            // A run ends with its failure in view, and the row before it.
            *top = playhead.failure.map_or(*top, |row| (*top).min(row.saturating_sub(1) as i32 * ROW_HEIGHT));
        }
        (*top, row.is_some())
    };
    let scroller = props.scroller.clone();
    use_effect(move || {
        drop(scroller.cast::<Element>().filter(|_| moved).inspect(|it| it.set_scroll_top(top)))
    });
    let onscroll = Callback::from(move |event: Event| {
        let top = event.target_unchecked_into::<Element>().scroll_top();
        if std::mem::replace(&mut state.borrow_mut().top, top) != top {
            redraw.force_update();
        }
    });
    (top, onscroll)
}

#[hook]
fn use_printing() -> bool {
    let is_printing = use_state_eq(|| false);
    use_effect_with(is_printing.setter(), |setter| {
        let window = web_sys::window().expect("a page has a window");
        let listeners = [("beforeprint", true), ("afterprint", false)].map(|(event, is_printing)| {
            let setter = setter.clone();
            EventListener::new(&window, event, move |_| setter.set(is_printing))
        });
        move || drop(listeners)
    });
    *is_printing
}

#[derive(PartialEq, Properties)]
pub struct SequenceProps {
    pub scroller: NodeRef,
    pub width: i32,
    pub height: i32,
}

#[component]
pub fn Sequence(props: &SequenceProps) -> Html {
    let (store, playhead) = (use_store(), use_select(Playhead::of));
    let ((top, onscroll), is_printing) = (use_scroll(props, &playhead), use_printing());
    let onclick = move |event: MouseEvent| {
        let row = event.target_unchecked_into::<Element>().closest("[data-row]").ok().flatten();
        if let Some(index) = row.and_then(|row| row.get_attribute("data-row")?.parse().ok()) {
            store.send(Command::PickRow(index));
        }
    };
    html! {
        <div class="scroller" ref={&props.scroller} part="diagram" tabindex="0" role="group"
            aria-label={say!(page_diagram)} {onscroll} {onclick}>
            if is_printing { { strips(&playhead, props.width) } } else { { picture(&playhead, props, top) } }
        </div>
    }
}

/// The picture has the height of the whole run, since a new size would lay out every label again.
/// A spacer beside it sets how much of that can be scrolled to.
fn picture(playhead: &Playhead, &SequenceProps { width, height, .. }: &SequenceProps, top: i32) -> Html {
    let Playhead { replay, shown, seen, selected, .. } = playhead;
    let first = ((top / ROW_HEIGHT) as usize).saturating_sub(OVERSCAN).min(*seen);
    let drawn = first..(first + (height / ROW_HEIGHT) as usize + 2 * OVERSCAN + 1).min(*seen);
    let height_of = |rows: usize| ((rows as i32 + 1) * ROW_HEIGHT).max(height);
    let (height, position) = (height_of(replay.diagram.rows.len()), replay.position(*shown));
    let row = |index: usize| {
        let has_landed = match replay.diagram.rows[index].kind {
            RowKind::Arrow { ends: Ends::Arrives(at) | Ends::Lost(at), .. } => (at as usize) < position,
            _ => false,
        };
        let tense = ["past", "present", "future"][(index + 2).saturating_sub(*shown).min(2)];
        html! { <DrawnRow key={index} replay={replay.clone()} {index} {width} selected={*selected} {tense} {has_landed} /> }
    };
    html! {
        <div class="reach" aria-hidden="true">
            <svg class={classes!("diagram", (playhead.speed > ANIMATED_SPEED_MAX).then_some("still"))}
                width={width.to_string()} height={height.to_string()}>
                <Lifelines replay={replay.clone()} {width} {height} />
                <g>{ for drawn.map(row) }</g>
            </svg>
            <svg class="spacer" height={height_of(*seen).to_string()} />
        </div>
    }
}

/// The whole run for paper. Each row is a picture of its own, so that a page can end after any of them.
fn strips(Playhead { replay, selected, .. }: &Playhead, width: i32) -> Html {
    let canvas = Canvas::new(&replay.recording, &replay.diagram, width);
    let strip = |index: usize| {
        let top = index as i32 * ROW_HEIGHT;
        let children =
            vec![canvas.lifelines(top, top + ROW_HEIGHT), canvas.row(index, usize::MAX, *selected)];
        let view_box = format!("0 {top} {width} {ROW_HEIGHT}");
        drawing(Svg { children, ..Svg::new("svg", "diagram still").with("viewBox", view_box) })
    };
    (0..replay.diagram.rows.len().min(PRINTED_ROWS_MAX)).map(strip).collect()
}

#[derive(PartialEq, Properties)]
struct LifelinesProps {
    replay: Shared<Replay>,
    width: i32,
    height: i32,
}

#[component]
fn Lifelines(LifelinesProps { replay, width, height }: &LifelinesProps) -> Html {
    use_language();
    drawing(Canvas::new(&replay.recording, &replay.diagram, *width).lifelines(0, *height))
}

#[derive(PartialEq, Properties)]
struct DrawnRowProps {
    replay: Shared<Replay>,
    index: usize,
    width: i32,
    selected: Option<MessageId>,
    tense: &'static str,
    /// Whether its arrow's flight is over.
    has_landed: bool,
}

#[component]
fn DrawnRow(DrawnRowProps { replay, index, width, selected, tense, has_landed }: &DrawnRowProps) -> Html {
    use_language();
    let canvas = Canvas::new(&replay.recording, &replay.diagram, *width);
    let row = canvas.row(*index, if *has_landed { usize::MAX } else { 0 }, *selected);
    drawing(row.with_class(tense).with("data-row", index.to_string()))
}

/// The diagram for a screen reader.
#[component]
pub fn Sentences() -> Html {
    let (replay, shown) = &*use_select(|session| (session.replay.clone(), session.view.shown));
    let pieces = shown.div_ceil(SENTENCES_PER_PIECE);
    let first = pieces.saturating_sub(PIECES_MAX);
    let piece = |number: usize| {
        let rows = number * SENTENCES_PER_PIECE..((number + 1) * SENTENCES_PER_PIECE).min(*shown);
        html! { <Piece key={number} replay={replay.clone()} {rows} /> }
    };
    html! {
        <ol class="unseen" start={(first * SENTENCES_PER_PIECE + 1).to_string()} role="list"
            aria-label={say!(page_sentences)}>
            { for (first..pieces).map(piece) }
        </ol>
    }
}

#[derive(PartialEq, Properties)]
struct PieceProps {
    replay: Shared<Replay>,
    rows: Range<usize>,
}

#[component]
fn Piece(PieceProps { replay, rows }: &PieceProps) -> Html {
    use_language();
    let wording = Wording::new(&replay.recording.run.sim);
    html! {
        for row in &replay.diagram.rows[rows.clone()] {
            <li>
                { row.sentence(&replay.recording, &wording) }
                if let RowKind::Arrow { ends: Ends::Lost(_), .. } = row.kind {
                    { " " }{ say!(page_does_not_arrive) }
                }
            </li>
        }
    }
}
