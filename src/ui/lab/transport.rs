//! Under the diagram: play, step and seek.

use yew::prelude::*;

use super::faults::offers;
use crate::say;
use crate::scenario::{Verb, time};
use crate::session::{Command, SPEEDS};
use crate::ui::store::{Store, use_language, use_select, use_store};
use crate::ui::widgets::{Select, flag, icon, value_of};

const RESET: &str = "M3 8a5 5 0 1 0 1.6-3.7L3 6M3 2.5V6h3.5";
const BACK: &str = "M11.5 3.5v9L6 8zM4 3.5v9";
const FORWARD: &str = "M4.5 3.5v9L10 8zM12 3.5v9";
const UNDO: &str = "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7";
const FAULT_MARKS_MAX: usize = 200;

#[component]
pub fn Transport() -> Html {
    use_language();
    html! { <div class="transport"><Steppers /><Scrubber /><Extras /></div> }
}

/// `key` is its keyboard shortcut.
fn icon_button(
    store: &Store,
    path: &'static str,
    name: String,
    key: &'static str,
    enabled: bool,
    command: Command,
) -> Html {
    html! {
        <button type="button" class="square" title={format!("{name} ({key})")} aria-label={name} data-key={key}
            aria-disabled={flag(!enabled)} onclick={store.sender(command)}>{ icon(path) }</button>
    }
}

/// The label of a play button.
pub fn play_label(is_playing: bool, is_finished: bool) -> String {
    match () {
        () if is_playing => say!(page_pause),
        () if is_finished => say!(page_replay),
        () => say!(page_play),
    }
}

#[component]
fn Steppers() -> Html {
    let store = use_store();
    let (has_begun, is_finished, is_playing) =
        *use_select(|session| (session.view.shown > 0, session.is_finished(), session.view.playing));
    html! {
        <div class="cluster">
            { icon_button(&store, RESET, say!(page_reset), "R", true, Command::Reset) }
            { icon_button(&store, BACK, say!(page_step_back), "J", has_begun, Command::Back) }
            <button type="button" class="primary play" data-key="K"
                onclick={store.sender(if is_playing { Command::Pause } else { Command::Play })}>
                { play_label(is_playing, is_finished) }
            </button>
            { icon_button(&store, FORWARD, say!(page_step), "L", !is_finished, Command::Forward) }
        </div>
    }
}

#[component]
fn Scrubber() -> Html {
    let store = use_store();
    let (shown, rows, now) =
        *use_select(|session| (session.view.shown, session.replay.diagram.rows.len(), session.now()));
    let (now, oninput) = (
        time::rounded(now),
        store.callback(|event: InputEvent| Command::Seek(value_of(&event).parse().unwrap_or(0))),
    );
    html! {
        <>
            <div class="scrubber">
                <FaultMarks />
                <input type="range" max={rows.to_string()} value={shown.to_string()} {oninput}
                    aria-label={say!(page_position)}
                    aria-valuetext={say!(page_step_of, step = shown, steps = rows, time = &now)} />
            </div>
            <span class="clock">{ now }</span>
        </>
    }
}

/// Where the faults are, along the scrubber.
#[component]
fn FaultMarks() -> Html {
    let replay = use_select(|session| session.replay.clone());
    let faults = replay.recording.scenario().actions.iter().enumerate().filter(|(_, it)| it.verb.is_fault());
    let events = faults.filter_map(|(index, _)| crate::session::fired_at(&replay.recording, index));
    let mark = |event: usize| {
        let x = format!("{}%", replay.diagram.shown_at(event + 1) * 100 / replay.diagram.rows.len().max(1));
        html! { <line x1={x.clone()} x2={x} y2="100%" /> }
    };
    html! { <div class="marks"><svg aria-hidden="true">{ for events.take(FAULT_MARKS_MAX).map(mark) }</svg></div> }
}

#[component]
fn Extras() -> Html {
    let store = use_store();
    let (speed, can_undo, can_publish) = *use_select(|session| {
        (session.view.speed, session.can_undo(), offers(session.scenario(), Verb::Publish))
    });
    let speeds = SPEEDS.iter().zip(["½×", "1×", "2×", "4×", "16×"]);
    let options = Vec::from_iter(speeds.map(|(speed, label)| (speed.to_string(), label.to_owned())));
    let onchange = store.callback(|speed: String| Command::Speed(speed.parse().unwrap_or(100)));
    html! {
        <div class="cluster">
            <Select label={say!(page_speed)} value={speed.to_string()} {options} {onchange} />
            { icon_button(&store, UNDO, say!(page_undo), "U", can_undo, Command::Undo) }
            if can_publish {
                <button type="button" data-key="P" title={Verb::Publish.help()} onclick={store.sender(Command::Arm(Verb::Publish, None))}>
                    { Verb::Publish.label() }
                </button>
            }
        </div>
    }
}
