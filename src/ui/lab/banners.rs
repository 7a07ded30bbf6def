//! Under the toolbar: an error, an edit that is not running, what has replaced a run, and a run that takes a while.

use yew::prelude::*;

use crate::say;
use crate::session::{Command, Session, Tool};
use crate::ui::store::{use_language, use_select, use_store};
use crate::ui::widgets::{CROSS, icon};

/// A shorter run is over before its banner could be read.
const STEPS_WORTH_TELLING: u64 = 50_000;

#[component]
pub fn Banners() -> Html {
    let store = use_store();
    let (error, notice) = &*use_select(|session| (session.view.error.clone(), session.notice()));
    // The editor shows the error itself.
    let hides_a_mistake = *use_select(|session| {
        let has_error = session.draft.as_ref().is_some_and(|draft| draft.error.is_some());
        has_error && session.is_open() && session.view.tool != Some(Tool::Text)
    });
    html! {
        <div class="banners">
            if let Some(error) = error { <p class="error" role="alert">{ error.to_string() }</p> }
            <div role="status">
                if hides_a_mistake { <p class="notice">{ say!(page_draft_not_running) }</p> }
                if let Some(notice) = notice {
                    <div class="notice">
                        <p>{ notice }</p>
                        <button type="button" onclick={store.sender(Command::Undo)}>{ say!(page_take_back) }</button>
                        <button type="button" class="quiet" aria-label={say!(page_dismiss)} onclick={store.sender(Command::Dismiss)}>
                            { icon(CROSS) }
                        </button>
                    </div>
                }
            </div>
            <Simulating />
        </div>
    }
}

#[component]
fn Simulating() -> Html {
    let store = use_store();
    let steps =
        use_select(|session: &Session| session.steps_simulated().filter(|it| *it >= STEPS_WORTH_TELLING));
    html! { if let Some(steps) = *steps { <Working {steps} onstop={store.sender(Command::Stop)} /> } }
}

#[derive(PartialEq, Properties)]
pub struct WorkingProps {
    pub steps: u64,
    pub onstop: Callback<MouseEvent>,
}

/// Nobody knows how long a run is until it has ended, so the bar has no measure.
#[component]
pub fn Working(WorkingProps { steps, onstop }: &WorkingProps) -> Html {
    use_language();
    html! {
        <div class="notice working">
            <progress aria-label={say!(page_simulating)} />
            <p>{ say!(page_simulating_steps, steps = *steps) }</p>
            <button type="button" onclick={onstop}>{ say!(page_stop) }</button>
        </div>
    }
}
