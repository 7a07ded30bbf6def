//! Present: the lab over the whole screen, for a room.

mod screen;
mod slide;

use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::lecture::{Content, Kind, Lecture};
use crate::say;
use crate::session::Command;
use crate::ui::store::{Kept, Store, use_kept, use_select, use_store};
use crate::ui::widgets::{CROSS, flag, icon};
use screen::Screen;
use slide::{Picture, Poll, Sentence};

const BACK: &str = "M10 3 5 8l5 5";
const FORWARD: &str = "M6 3l5 5-5 5";

/// Whether the picture is the stage and not the diagram, once the lecturer has chosen.
#[derive(Default)]
struct ShowsStage(Option<bool>);

/// Changes the lecture, and brings the session to its slide.
fn steer(store: &Store, lecture: &Kept<Lecture>, change: impl FnOnce(&mut Lecture)) {
    lecture.update(change);
    loop {
        let next = lecture.update(|lecture| lecture.next_command(&store.session()));
        let Some(command) = next else { return };
        store.send(command);
    }
}

/// Clickers send the page keys or the arrows. A field or a button that has the focus keeps the keys that work it.
fn meaning(event: &KeyboardEvent) -> Option<fn(&mut Lecture)> {
    let target = event.target()?.unchecked_into::<Element>().tag_name();
    match (&*event.key(), &*target) {
        ("ArrowLeft" | "ArrowRight" | "Backspace" | "Home" | "End", "INPUT") | (" " | "Enter", "BUTTON") => {
            None
        }
        (" ", _) if event.shift_key() => Some(Lecture::back),
        ("PageDown" | "ArrowRight" | "ArrowDown" | " " | "Enter", _) => Some(Lecture::forward),
        ("PageUp" | "ArrowLeft" | "ArrowUp" | "Backspace", _) => Some(Lecture::back),
        ("Home", _) => Some(Lecture::restart),
        ("End", _) => Some(Lecture::skip_run),
        _ => None,
    }
}

#[component]
pub fn Present() -> Html {
    let (store, kept, chosen) = (use_store(), use_kept::<Lecture>(), use_kept::<ShowsStage>());
    let (written, is_waiting, _) = &*use_select(|session| {
        (
            session.document.scenario.clone(),
            session.has_commands_waiting(),
            (session.revision, session.view.shown),
        )
    });
    use_memo(written.clone(), |_| kept.update(|lecture| lecture.open(&store.session())));
    use_effect_with((written.clone(), *is_waiting), {
        let (store, kept) = (store.clone(), kept.clone());
        move |_| steer(&store, &kept, |_| ())
    });
    let change = Callback::from({
        let (store, kept) = (store.clone(), kept.clone());
        move |change: fn(&mut Lecture)| steer(&store, &kept, change)
    });
    let onkey = Callback::from({
        let change = change.clone();
        move |event: KeyboardEvent| meaning(&event).map(|meant| change.emit(meant)).is_some()
    });
    let press = |meant: fn(&mut Lecture)| change.reform(move |_: MouseEvent| meant);

    let lecture = kept.get();
    let shows_stage = chosen.get().0.unwrap_or(written.is_story() || !written.view.diagram);
    let (poll, has_sentence) = match lecture.slide().map(|slide| &slide.content) {
        Some(&Content::Question { index, is_revealed }) => (Some((index, is_revealed)), false),
        Some(&Content::Sentence(Kind::Answer(index), _)) => (Some((index, true)), true),
        _ => (None, true),
    };
    let subject = match poll {
        Some((index, is_revealed)) if index < written.questions.len() => {
            let answers = 0..written.questions[index].answers.len();
            let votes = Vec::from_iter(answers.map(|answer| lecture.votes(index, answer)));
            let onvote =
                kept.callback(move |lecture, (answer, votes)| lecture.set_votes(index, answer, votes));
            html! { <Poll {index} {is_revealed} {votes} {onvote} is_first={lecture.is_at_start()} /> }
        }
        _ => html! { <Picture {shows_stage} /> },
    };
    let slide = html! { <>{ subject }if has_sentence { <Sentence slide={lecture.slide().cloned()} /> }</> };
    let place = lecture.slide().cloned();
    html! {
        <Screen {place} {onkey} onleave={store.sender(Command::Show(None))}>
            <div class="slide" aria-live="polite">{ slide }</div>
            <div class="remote">
                <progress max="1000" value={lecture.progress().to_string()} aria-label={say!(lecture_progress)} />
                <p class="name">if lecture.is_at_start() { { say!(lecture_keys) } } else { { &written.title } }</p>
                if lecture.can_skip() {
                    <button type="button" onclick={press(Lecture::skip_run)}>{ say!(page_skip) }</button>
                }
                if lecture.is_at_end() {
                    <button type="button" onclick={press(Lecture::restart)}>{ say!(page_start_again) }</button>
                }
                if poll.is_none() {
                    <button type="button" onclick={chosen.callback(move |it, _| it.0 = Some(!shows_stage))}>
                        { if shows_stage { say!(lecture_show_diagram) } else { say!(lecture_show_stage) } }
                    </button>
                }
                <button type="button" aria-label={say!(page_step_back)} aria-disabled={flag(lecture.is_at_start())}
                    onclick={press(Lecture::back)}>{ icon(BACK) }</button>
                <button type="button" aria-label={say!(page_step)} aria-disabled={flag(lecture.is_at_end())}
                    onclick={press(Lecture::forward)}>{ icon(FORWARD) }</button>
                <button type="button" aria-label={say!(lecture_leave)} onclick={store.sender(Command::Show(None))}>
                    { icon(CROSS) }
                </button>
            </div>
        </Screen>
    }
}
