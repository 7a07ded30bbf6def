//! The "Edit as text" panel: the author's text, beside the lab that runs it.

use gloo_timers::callback::Timeout;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::say;
use crate::scenario::{Error, Panel};
use crate::session::Command;
use crate::ui::store::{use_select, use_store};
use crate::ui::widgets::{flag, value_of};

/// The pause in typing after which the text is tried.
const PAUSE_MS: u32 = 500;

#[component]
pub fn Editor() -> Html {
    let (store, area, pause) = (use_store(), use_node_ref(), use_mut_ref(|| None));
    let (document, draft) = &*use_select(|session| (session.document.clone(), session.draft.clone()));
    let text = draft.as_ref().map_or(&document.text, |draft| &draft.text);
    let error = draft.as_ref().and_then(|draft| draft.error.clone());
    // The last keys count even if the panel is closed at once.
    use_effect_with((), {
        let (store, pause) = (store.clone(), pause.clone());
        |()| move || drop(pause.take().inspect(|_| store.send(Command::TryDraft)))
    });
    let oninput = {
        let (store, pause) = (store.clone(), pause.clone());
        move |event: InputEvent| {
            store.send(Command::Type(value_of(&event)));
            let store = store.clone();
            pause.replace(Some(Timeout::new(PAUSE_MS, move || store.send(Command::TryDraft))));
        }
    };
    let onchange = store.callback(move |_| {
        pause.take();
        Command::TryDraft
    });
    let lines = text.split('\n').count();
    // The field is as large as its text, so that it and the numbers scroll as one.
    let columns = text.lines().map(|line| line.chars().count()).max().unwrap_or(0) + 4;
    html! {
        <div class="stack editor">
            <p class="heading">{ Panel::Text.label() }</p>
            <div class="paper">
                { numbers(lines, error.as_ref().and_then(|error| error.line)) }
                <textarea ref={&area} value={text.clone()} rows={(lines + 1).to_string()} cols={columns.to_string()}
                    wrap="off" spellcheck="false" autocapitalize="off" aria-label={say!(page_text_field)}
                    aria-invalid={flag(error.is_some())} aria-describedby="text-verdict"
                    placeholder={say!(page_text_empty)} {oninput} {onchange} />
            </div>
            <div id="text-verdict" aria-live="polite">
                if let Some(error) = error {
                    <Mistake {error} {area} />
                } else {
                    <p class="help">{ say!(page_text_help) }</p>
                }
            </div>
            <OnTop has_draft={draft.is_some()} />
        </div>
    }
}

fn numbers(lines: usize, marked: Option<usize>) -> Html {
    let column = |from: usize, to: usize| (from..to).map(|line| format!("{line}\n")).collect::<String>();
    let marked = marked.filter(|line| *line <= lines);
    let split = marked.unwrap_or(lines + 1);
    html! {
        <div class="numbers" aria-hidden="true">
            <div>{ column(1, split) }</div>
            <div class="marked">{ marked.map(|line| format!("✕ {line}")) }</div>
            <div>{ column(split + 1, lines + 1) }</div>
        </div>
    }
}

fn select_line(area: &HtmlTextAreaElement, line: usize) -> Option<()> {
    // The field counts in UTF-16, and a line's end as one.
    let text = area.value();
    let mut lengths = text.lines().map(|line| line.encode_utf16().count() as u32);
    let start: u32 = lengths.by_ref().take(line - 1).map(|length| length + 1).sum();
    // A browser scrolls to the caret on focus, but not to a selection.
    area.set_selection_range(start, start).ok()?;
    area.focus().ok()?;
    area.set_selection_range(start, start + lengths.next().unwrap_or(0)).ok()
}

#[derive(PartialEq, Properties)]
struct MistakeProps {
    error: Error,
    area: NodeRef,
}

#[component]
fn Mistake(MistakeProps { error, area }: &MistakeProps) -> Html {
    let (store, is_running) = (use_store(), *use_select(|session| session.is_open()));
    let go_to = |line| {
        let area = area.clone();
        move |_| drop(area.cast().inspect(|area| _ = select_line(area, line)))
    };
    let area = area.clone();
    let discard = store.callback(move |_| {
        area.cast::<HtmlTextAreaElement>().and_then(|area| area.focus().ok());
        Command::DiscardDraft
    });
    html! {
        <div class="error stack">
            <p>{ error.to_string() }</p>
            <div class="cluster">
                if let Some(line) = error.line {
                    <button type="button" onclick={go_to(line)}>{ say!(page_go_to_line, line = line.to_string()) }</button>
                }
                if is_running {
                    <button type="button" onclick={discard}>{ say!(page_discard) }</button>
                }
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct OnTopProps {
    has_draft: bool,
}

/// What the run on show has that the text does not.
#[component]
fn OnTop(OnTopProps { has_draft }: &OnTopProps) -> Html {
    let store = use_store();
    let (replay, experiment) = &*use_select(|session| (session.replay.clone(), session.experiment.clone()));
    let has_settings_apart =
        *use_memo(experiment.clone(), |_| store.session().with_settings_alone().is_some());
    if experiment.is_empty() {
        return Html::default();
    }
    html! {
        <div class="stack on-top" role="group" aria-label={say!(page_on_top)}>
            <p class="heading">{ say!(page_on_top) }</p>
            <ul tabindex="0">for line in experiment.describe(replay.recording.scenario()) { <li>{ line }</li> }</ul>
            <div class="cluster">
                <button type="button" disabled={*has_draft} onclick={store.sender(Command::Adopt)}>{ say!(page_adopt) }</button>
                if has_settings_apart {
                    <button type="button" disabled={*has_draft} onclick={store.sender(Command::AdoptSettings)}>{ say!(page_adopt_settings) }</button>
                }
                <button type="button" onclick={store.sender(Command::DropExperiment)}>{ say!(page_drop) }</button>
            </div>
        </div>
    }
}
