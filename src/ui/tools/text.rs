//! The "Edit as text" panel: the scenario's TOML, beside the lab that runs it.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::ToolProps;
use crate::scenario::{Error, Scenario};
use crate::ui::widgets::value_of;

/// The pause in typing after which the text is tried.
const PAUSE_MS: u32 = 500;

pub enum Message {
    Typed(String),
    Try,
    LabChanged,
    Discard,
    GoToError,
}

pub struct Text {
    text: String,
    /// While there is one, the lab runs its last good scenario, and nothing replaces the text.
    error: Option<Error>,
    /// Runs while there is typing that has not been tried.
    pause: Option<Timeout>,
    area: NodeRef,
    _changes: EventListener,
}

impl Component for Text {
    type Message = Message;
    type Properties = ToolProps;

    fn create(context: &Context<Self>) -> Self {
        let (lab, link) = (&context.props().lab, context.link().clone());
        let _changes =
            EventListener::new(lab, "acklab-change", move |_| link.send_message(Message::LabChanged));
        Text { text: lab.scenario(), error: None, pause: None, area: NodeRef::default(), _changes }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let lab = &context.props().lab;
        match message {
            Message::Typed(text) => {
                let link = context.link().clone();
                self.pause = Some(Timeout::new(PAUSE_MS, move || link.send_message(Message::Try)));
                self.text = text;
            }
            Message::Try if self.pause.take().is_some() => {
                self.error = Scenario::from_toml(&self.text).err();
                if self.error.is_none() && self.text != lab.scenario() {
                    lab.amend(&self.text);
                }
            }
            Message::LabChanged if self.error.is_none() && self.pause.is_none() => self.text = lab.scenario(),
            Message::Try | Message::LabChanged => return false,
            Message::Discard => {
                (self.text, self.error, self.pause) = (lab.scenario(), None, None);
                self.area.cast::<HtmlTextAreaElement>().map(|area| area.focus());
            }
            Message::GoToError => self.select_error(),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let link = context.link();
        let oninput = link.callback(|event: InputEvent| Message::Typed(value_of(&event)));
        let lines = self.text.split('\n').count();
        // The field is as large as its text, so that it and the numbers scroll as one.
        let columns = self.text.lines().map(|line| line.chars().count()).max().unwrap_or(0) + 4;
        html! {
            <div class="stack editor">
                <p class="heading">{ "Edit as text" }</p>
                <div class="paper">
                    { self.numbers(lines) }
                    <textarea ref={&self.area} value={self.text.clone()} rows={(lines + 1).to_string()} cols={columns.to_string()}
                        wrap="off" spellcheck="false" autocapitalize="off" aria-label="Scenario as TOML"
                        aria-invalid={self.error.is_some().to_string()} aria-describedby="text-verdict"
                        placeholder="# Every setting is at its default."
                        {oninput} onchange={link.callback(|_| Message::Try)} />
                </div>
                <div id="text-verdict" aria-live="polite">{ self.verdict(context) }</div>
            </div>
        }
    }
}

impl Text {
    fn error_line(&self) -> Option<usize> {
        self.error.as_ref()?.line
    }

    fn numbers(&self, lines: usize) -> Html {
        let column = |from: usize, to: usize| (from..to).map(|line| format!("{line}\n")).collect::<String>();
        let marked = self.error_line().filter(|line| *line <= lines);
        let split = marked.unwrap_or(lines + 1);
        html! {
            <div class="numbers" aria-hidden="true">
                <div>{ column(1, split) }</div>
                <div class="marked">{ marked.map(|line| format!("✕ {line}")).unwrap_or_default() }</div>
                <div>{ column(split + 1, lines + 1) }</div>
            </div>
        }
    }

    fn verdict(&self, context: &Context<Self>) -> Html {
        let Some(error) = &self.error else {
            return html! {
                <p class="help">{ "The lab follows as you type, and a control rewrites this text. An omitted key has its safe value." }</p>
            };
        };
        let link = context.link();
        html! {
            <div class="error stack">
                <p>{ error.to_string() }</p>
                <div class="cluster">
                    if let Some(line) = error.line {
                        <button type="button" onclick={link.callback(|_| Message::GoToError)}>{ format!("Go to line {line}") }</button>
                    }
                    <button type="button" onclick={link.callback(|_| Message::Discard)}>{ "Back to what is running" }</button>
                </div>
            </div>
        }
    }

    fn select_error(&self) {
        let (Some(line), Some(area)) = (self.error_line(), self.area.cast::<HtmlTextAreaElement>()) else {
            return;
        };
        // The field counts in UTF-16, and a line's end as one.
        let mut lengths = self.text.lines().map(|line| line.encode_utf16().count() as u32);
        let start: u32 = lengths.by_ref().take(line - 1).map(|length| length + 1).sum();
        // A browser scrolls to the caret on focus, but not to a selection.
        area.set_selection_range(start, start).ok();
        area.focus().ok();
        area.set_selection_range(start, start + lengths.next().unwrap_or(0)).ok();
    }
}
