//! "Hand in": asks for a name, and saves the learner's work as a file.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::use_job;
use crate::homework::{Grader, HandIn, NAME_CHARS_MAX};
use crate::job::Job;
use crate::say;
use crate::session::{Command, GuideCommand, Tool};
use crate::ui::store::{use_kept, use_select, use_store};
use crate::ui::tools::copy::CopyButton;
use crate::ui::widgets::{flag, value_of};

#[derive(Default)]
struct Name(String);

#[derive(Clone, PartialEq)]
enum Saving {
    NotYet,
    NeedsName,
    /// The file's name and its text.
    Saved(String, String),
}

#[component]
pub fn HandInPanel() -> Html {
    let (store, name, field) = (use_store(), use_kept::<Name>(), use_node_ref());
    let saving = use_state_eq(|| Saving::NotYet);
    let (work, is_author) = &*use_select(|session| (HandIn::of(session, ""), session.is_author()));
    let focus = {
        let field = field.clone();
        move || _ = field.cast::<HtmlElement>().map(|field| field.focus())
    };
    use_effect_with((), {
        let focus = focus.clone();
        move |()| focus()
    });
    let save = Callback::from({
        let (store, name, saving) = (store.clone(), name.clone(), saving.setter());
        move |()| {
            let named = HandIn::of(&store.session(), &name.get().0).filter(|it| !it.name.is_empty());
            let Some(hand_in) = named else {
                focus();
                return saving.set(Saving::NeedsName);
            };
            store.host().download(&hand_in.file_name(), "application/json", hand_in.text().as_bytes());
            saving.set(Saving::Saved(hand_in.file_name(), hand_in.text()));
        }
    });
    // A sandboxed frame may not submit a form.
    let onkeydown = {
        let save = save.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Enter" && !event.is_composing() {
                save.emit(());
            }
        }
    };
    let oninput = {
        let saving = saving.setter();
        name.callback(move |name, event: InputEvent| {
            name.0 = value_of(&event);
            saving.set(Saving::NotYet);
        })
    };
    let start_over = {
        let (store, name) = (store.clone(), name.clone());
        move |_| {
            name.update(|name| name.0.clear());
            let forget = Command::Guide(GuideCommand::StartOver);
            store.send_all(vec![
                Command::DropExperiment,
                forget,
                Command::Dismiss,
                Command::Reset,
                Command::Show(None),
            ]);
        }
    };
    let needs_name = *saving == Saving::NeedsName;
    html! {
        <div class="sheet hand-in">
            <div class="field">
                <p class="heading">{ say!(homework_hand_in) }</p>
                <button type="button" onclick={store.sender(Command::Show(None))}>{ say!(page_back_to_lab) }</button>
            </div>
            if let Some(work) = work {
                <Contents work={work.clone()} />
                <div class="signing">
                    <label class="stack">
                        { say!(homework_your_name) }
                        <input type="text" ref={field} autocomplete="name" maxlength={NAME_CHARS_MAX.to_string()}
                            aria-invalid={flag(needs_name)} value={name.get().0.clone()} {oninput} {onkeydown} />
                    </label>
                    <button type="button" class="primary" onclick={save.reform(|_| ())}>{ say!(homework_save) }</button>
                </div>
                <div class="stack" role="status">
                    if let Saving::Saved(file, _) = &*saving {
                        <p><strong>{ say!(homework_saved, file = file) }</strong></p>
                    } else if needs_name {
                        <p class="error">{ say!(homework_needs_name) }</p>
                    } else {
                        <p class="help">{ say!(homework_privacy) }</p>
                    }
                </div>
                if let Saving::Saved(_, text) = &*saving {
                    <details><summary>{ say!(homework_no_download) }</summary><CopyButton text={text.clone()} /></details>
                }
                <details>
                    <summary>{ say!(homework_someone_else) }</summary>
                    <button type="button" onclick={start_over}>{ say!(homework_start_over) }</button>
                </details>
            } else {
                <p>{ say!(homework_nothing_to_mark) }</p>
            }
            if *is_author {
                <div>
                    <button type="button" class="link" onclick={store.sender(Command::Show(Some(Tool::Grade)))}>
                        { say!(homework_marking) }
                    </button>
                </div>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ContentsProps {
    work: HandIn,
}

/// What the file holds. It is marked here first, since a tick may have come from a run in another browser.
#[component]
fn Contents(ContentsProps { work }: &ContentsProps) -> Html {
    let (written, ticks) = &*use_select(|session| {
        (
            session.document.scenario.clone(),
            session.guide.as_ref().map(|it| it.progress.met.clone()).unwrap_or_default(),
        )
    });
    let marked = use_job((written.clone(), work.text()), |input| {
        let (written, text) = input.clone();
        Job::new(async move |meter| {
            Grader::new(&written, meter).await.ok()?.mark("", Ok(&text), meter).await.items
        })
    });
    let items = marked.as_deref().and_then(Option::as_ref);
    let goals = written.tasks.iter().map(|it| &it.goal).chain(written.chapters.iter().map(|it| &it.title));
    let met = items.into_iter().flatten().skip(work.answers.len());
    let unproven = goals.zip(ticks).zip(met).filter(|((_, ticked), met)| **ticked && !**met);
    html! {
        <ul class="stack">
            if !work.answers.is_empty() {
                <li>{ say!(homework_answered, answered = work.answers.iter().flatten().count(), questions = work.answers.len()) }</li>
            }
            if !ticks.is_empty() { <li>{ say!(homework_tried, runs = work.runs.len()) }</li> }
            if let Some(items) = items {
                <li>{ say!(homework_earns, correct = items.iter().filter(|right| **right).count(), total = items.len()) }</li>
            }
            for ((goal, _), _) in unproven { <li class="error">{ say!(homework_unproven, goal = goal) }</li> }
        </ul>
    }
}
