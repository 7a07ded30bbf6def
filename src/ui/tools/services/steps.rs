//! A service's steps, which are put in order by dragging, by their buttons or by the arrow keys.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::Desk;
use crate::say;
use crate::scenario::HandlerStep;
use crate::session::Redesign;
use crate::ui::store::use_language;
use crate::ui::widgets::{CROSS, flag, icon, on_first_click, value_of};

const GRIP: &str = "M6 4h0M10 4h0M6 8h0M10 8h0M6 12h0M10 12h0";
const UP: &str = "M4 10l4-4 4 4";
const DOWN: &str = "M4 6l4 4 4-4";

#[derive(Clone, PartialEq, Properties)]
pub(super) struct StepsProps {
    pub desk: Desk,
    pub service: String,
    pub steps: Vec<HandlerStep>,
    /// Those that can be moved, but not removed.
    pub kept: Vec<HandlerStep>,
}

/// The place of the step that is being dragged, and the place that it is over.
#[derive(Clone, Copy, PartialEq)]
struct Drag {
    from: usize,
    to: usize,
}

fn rows(list: &NodeRef) -> impl Iterator<Item = Element> + use<> {
    let first = list.cast::<Element>().and_then(|list| list.first_element_child());
    std::iter::successors(first, Element::next_element_sibling)
}

/// The row at this height of the window, or else the nearest.
fn row_at(list: &NodeRef, y: i32) -> usize {
    rows(list).skip(1).filter(|row| row.get_bounding_client_rect().top() <= f64::from(y)).count()
}

fn focus(list: &NodeRef, row: usize, button: &str) {
    let found = rows(list).nth(row).and_then(|row| row.query_selector(button).ok()?);
    found.and_then(|it| it.dyn_into::<HtmlElement>().ok()?.focus().ok());
}

impl StepsProps {
    fn control(&self) -> String {
        format!("steps of {}", self.service)
    }

    /// False if the change is refused.
    fn change(&self, change: impl FnOnce(&mut Vec<HandlerStep>)) -> bool {
        let mut steps = self.steps.clone();
        change(&mut steps);
        self.desk.make(&self.control(), String::new(), Redesign::Steps(self.service.clone(), steps))
    }

    /// An ack that comes last stays last.
    fn add(&self, step: HandlerStep) -> bool {
        self.change(|steps| {
            steps.insert(steps.len() - usize::from(steps.last() == Some(&HandlerStep::Ack)), step)
        })
    }
}

#[component]
pub(super) fn Steps(props: &StepsProps) -> Html {
    use_language();
    let (list, drag, news) = (use_node_ref(), use_state_eq(|| None::<Drag>), use_state_eq(String::new));
    // The rows stay where they are, so the focus has to follow the step to its new one.
    let shift = Callback::from({
        let (props, list, news) = (props.clone(), list.clone(), news.setter());
        move |(Drag { from, to }, button): (Drag, Option<&'static str>)| {
            let count = props.steps.len();
            let moved = |steps: &mut Vec<HandlerStep>| {
                let step = steps.remove(from);
                steps.insert(to, step);
            };
            if from != to && from.max(to) < count && props.change(moved) {
                news.set(say!(
                    system_step_moved,
                    step = props.steps[from].to_string(),
                    place = to + 1,
                    count = count
                ));
                button.into_iter().for_each(|button| focus(&list, to, button));
            }
        }
    });
    let row = |(from, step): (usize, &HandlerStep)| {
        let name = step.to_string();
        let arrow = |class: &'static str, selector: &'static str, label: String, path, to: usize| {
            let onclick = on_first_click(shift.reform(move |()| (Drag { from, to }, Some(selector))));
            let shift = shift.clone();
            let onkeydown = move |event: KeyboardEvent| {
                let to = match event.key().as_str() {
                    "ArrowUp" => from.wrapping_sub(1),
                    "ArrowDown" => from + 1,
                    _ => return,
                };
                event.prevent_default();
                shift.emit((Drag { from, to }, Some(selector)));
            };
            html! {
                <button type="button" class={classes!("quiet", class)} aria-label={label} aria-disabled={flag(to >= props.steps.len())}
                    {onclick} {onkeydown}>{ icon(path) }</button>
            }
        };
        let remove = {
            let (props, list) = (props.clone(), list.clone());
            on_first_click(Callback::from(move |()| {
                // The last row is the one that goes.
                if props.change(|steps| drop(steps.remove(from))) && from + 1 == props.steps.len() {
                    focus(&list, from.saturating_sub(1), ".up");
                }
            }))
        };
        let state = drag.and_then(|drag| match () {
            () if drag.from == from => Some("dragged"),
            () if drag.to == from => Some(if drag.to < drag.from { "drop-above" } else { "drop-below" }),
            () => None,
        });
        html! {
            <li class={state}>
                <span class="grip">{ icon(GRIP) }</span>
                <code>{ &name }</code>
                { arrow("up", ".up", say!(system_step_up, step = &name), UP, from.wrapping_sub(1)) }
                { arrow("down", ".down", say!(system_step_down, step = &name), DOWN, from + 1) }
                if !props.kept.contains(step) {
                    <button type="button" class="quiet" aria-label={say!(system_step_remove, step = &name)} onclick={remove}>{ icon(CROSS) }</button>
                }
            </li>
        }
    };
    let onpointerdown = {
        let (list, drag) = (list.clone(), drag.setter());
        move |event: PointerEvent| {
            let is_on_a_button =
                event.target_unchecked_into::<Element>().closest("button").is_ok_and(|it| it.is_some());
            if event.button() == 0 && !is_on_a_button {
                let from = row_at(&list, event.client_y());
                list.cast::<Element>().and_then(|list| list.set_pointer_capture(event.pointer_id()).ok());
                drag.set(Some(Drag { from, to: from }));
            }
        }
    };
    let onpointermove = {
        let (list, drag) = (list.clone(), drag.clone());
        move |event: PointerEvent| {
            if let Some(dragged) = *drag {
                drag.set(Some(Drag { to: row_at(&list, event.client_y()), ..dragged }));
            }
        }
    };
    let onpointerup = {
        let (list, drag, shift) = (list.clone(), drag.clone(), shift.clone());
        move |event: PointerEvent| {
            let dropped = drag.map(|drag| Drag { to: row_at(&list, event.client_y()), ..drag });
            drag.set(None);
            dropped.into_iter().for_each(|dropped| shift.emit((dropped, None)));
        }
    };
    let cancel = drag.setter();
    html! {
        <>
            <ol class="steps" ref={&list} aria-label={say!(system_steps_of, service = &props.service)}
                {onpointerdown} {onpointermove} {onpointerup} onpointercancel={move |_| cancel.set(None)}>
                { for props.steps.iter().enumerate().map(row) }
            </ol>
            <p class="unseen" role="status">{ &*news }</p>
            <NewStep ..props.clone() />
            { props.desk.refusal(&props.control()) }
        </>
    }
}

#[component]
fn NewStep(props: &StepsProps) -> Html {
    use_language();
    let (key, opener) = (use_state_eq(String::new), use_node_ref());
    let calls = props.desk.scenario.apis.iter().map(|api| HandlerStep::Call(api.name.clone()));
    let missing =
        calls.chain([HandlerStep::Write, HandlerStep::Ack]).filter(|step| !props.steps.contains(step));
    let button = |step: HandlerStep| {
        let (props, opener, name) = (props.clone(), opener.clone(), step.to_string());
        let onclick = move |_| {
            // The button goes once its step is there.
            opener.cast::<HtmlElement>().and_then(|opener| opener.focus().ok());
            props.add(step.clone());
        };
        html! { <button key={name.clone()} type="button" aria-label={say!(system_step_add, step = &name)} {onclick}><code>{ &name }</code></button> }
    };
    let publish = Callback::from({
        let (props, key) = (props.clone(), key.clone());
        move |()| {
            if !key.trim().is_empty() && props.add(HandlerStep::Publish(key.trim().into())) {
                key.set(String::new());
            }
        }
    });
    let onkeydown = {
        let publish = publish.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Enter" {
                publish.emit(());
            }
        }
    };
    let typed = key.setter();
    html! {
        <details class="new-step">
            <summary ref={&opener}>{ say!(system_add_step) }</summary>
            <div class="cluster">{ for missing.map(button) }</div>
            <div class="publish">
                <input type="text" aria-label={say!(system_publish_key)} placeholder={say!(system_key_example)} spellcheck="false"
                    autocapitalize="off" value={(*key).clone()} oninput={move |event: InputEvent| typed.set(value_of(&event))} {onkeydown} />
                <button type="button" aria-label={say!(system_step_add, step = "publish")} aria-disabled={flag(key.trim().is_empty())}
                    onclick={publish.reform(|_| ())}><code>{ "publish" }</code></button>
            </div>
        </details>
    }
}
