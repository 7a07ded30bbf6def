//! The stage in the page: its picture, its words for a screen reader, and the file of the selected message.

use web_sys::Element;
use yew::prelude::*;

use super::diagram::ANIMATED_SPEED_MAX;
use super::faults::{FaultButtons, offers};
use super::nodes::Nodes;
use crate::diagram::colour_class;
use crate::say;
use crate::scenario::{Panel, Verb};
use crate::session::{Command, Session};
use crate::stage::File;
use crate::ui::store::{use_select, use_store};
use crate::ui::widgets::{CROSS, drawing, icon};

/// Below this width, the lifelines are no longer at fixed shares of it.
const ENLARGED_WIDTH_MIN: i32 = 540;

/// In a story the stage matters most, so it is drawn narrower and then enlarged to fill its place.
fn drawn_width(session: &Session, width: i32) -> i32 {
    let narrower = (width * 3 / 4).max(ENLARGED_WIDTH_MIN).min(width);
    let keeps_lanes = || session.stage(narrower).canvas.lanes() == session.stage(width).canvas.lanes();
    if session.scenario().is_story() && keeps_lanes() { narrower } else { width }
}

fn is_on_a_button(event: &Event) -> bool {
    event.target_unchecked_into::<Element>().local_name() == "button"
}

#[derive(PartialEq, Properties)]
pub struct BoardsProps {
    /// Of the diagram, whose lifelines hang from the stage.
    pub width: i32,
}

#[component]
pub fn Boards(&BoardsProps { width }: &BoardsProps) -> Html {
    let store = use_store();
    let (picture, is_enlarged, is_still) = &*use_select(move |session| {
        let drawn = drawn_width(session, width);
        (session.stage(drawn).picture(), drawn < width, session.view.speed > ANIMATED_SPEED_MAX)
    });
    let clicked = store.clone();
    let onclick = move |event: MouseEvent| {
        if is_on_a_button(&event) {
            return;
        }
        let object = event.target_unchecked_into::<Element>().closest("[data-object]").ok().flatten();
        clicked.send(Command::Select(object.and_then(|it| it.get_attribute("data-object")?.parse().ok())));
    };
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !is_on_a_button(&event) {
            let next = store.session().next_message();
            store.send(Command::Select(next));
        }
    };
    html! {
        <div class={classes!("boards", is_enlarged.then_some("enlarged"), is_still.then_some("still"))} part="stage" role="group" tabindex="0"
            aria-label={say!(stage_name)} {onclick} {onkeydown}>
            <Nodes {width} />
            { drawing(picture.clone().with("aria-hidden", "true".into())) }
            <Description {width} />
        </div>
    }
}

#[component]
fn Description(&BoardsProps { width }: &BoardsProps) -> Html {
    let parts = use_select(move |session| session.stage(width).description());
    html! {
        <dl class="unseen">
            for (heading, text) in parts.iter() { <div><dt>{ heading }</dt><dd>{ text }</dd></div> }
        </dl>
    }
}

/// The fault buttons, each under the figure that it breaks.
#[component]
pub fn Triggers(&BoardsProps { width }: &BoardsProps) -> Html {
    let consumer_lanes = *use_select(move |session| session.stage(width).canvas.consumer_lanes());
    html! { <div class="participants"><FaultButtons {consumer_lanes} /><Operator /></div> }
}

/// With services, the stage's figures do not stand on the lifelines, so those have names of their own.
#[component]
pub fn LaneNames(&BoardsProps { width }: &BoardsProps) -> Html {
    let heading = use_select(move |session| session.stage(width).canvas.heading());
    Option::clone(&heading).map(drawing).unwrap_or_default()
}

/// What an operator can do about dead/.
#[component]
fn Operator() -> Html {
    let store = use_store();
    let offered = use_select(|session| {
        let is_offered = |verb: &Verb| session.shows(Panel::Folders) && offers(session.scenario(), *verb);
        Vec::from_iter([Verb::Fix, Verb::Redrive, Verb::Purge].into_iter().filter(is_offered))
    });
    html! {
        if !offered.is_empty() {
            <div class="cluster operator" role="group" aria-label={say!(page_operator)}>
                for verb in offered.iter().copied() {
                    <button type="button" title={verb.help()} data-do={verb.word()} onclick={store.sender(Command::Arm(verb, None))}>
                        { verb.label() }
                    </button>
                }
            </div>
        }
    }
}

#[component]
pub fn OpenFile(&BoardsProps { width }: &BoardsProps) -> Html {
    let store = use_store();
    let shown = use_select(move |session| {
        Some((session.stage(width).file()?, offers(session.scenario(), Verb::Redrive)))
    });
    let Some((File { id, number, path, body, attempts, last_error, is_dead }, can_redrive)) = &*shown else {
        return Html::default();
    };
    let fields = [
        (say!(stage_body), body.clone()),
        (say!(stage_attempts), attempts.to_string()),
        (say!(stage_last_error), last_error.clone().unwrap_or_else(|| say!(stage_no_error))),
    ];
    html! {
        <div class={classes!("file", colour_class(*number))} role="group" aria-label={say!(stage_file)}>
            <code>{ path }</code>
            <dl>for (name, value) in fields { <div><dt>{ name }</dt><dd>{ value }</dd></div> }</dl>
            if *is_dead && *can_redrive {
                <button type="button" onclick={store.sender(Command::Redrive(*id))}>{ say!(stage_redrive, message = body) }</button>
            }
            <button type="button" class="quiet" aria-label={say!(stage_close)} onclick={store.sender(Command::Select(None))}>{ icon(CROSS) }</button>
        </div>
    }
}
