//! The panels that the first screen does not need.
//!
//! The build moves all that only [`view`] reaches into `acklab-tools.js`, so nothing else may name these modules.

mod chooser;
mod code;
mod compare;
mod copy;
mod finder;
mod homework;
mod import;
mod measure;
mod present;
mod route;
mod services;
mod share;
mod text;

use std::cell::Cell;

use wasm_split_helpers::{SplitLoaderError, wasm_split};
use yew::prelude::*;

use super::store::use_select;
use crate::say;
use crate::session::Tool;
use crate::words::Language;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Tool(Tool),
    Chart,
    Finder,
    /// The finder as the judge of a guide's task.
    FinderTask,
    Route,
    Services,
}

type View = fn(Part) -> Html;

fn view(part: Part) -> Html {
    match part {
        Part::Tool(Tool::Code) => html! { <code::Code /> },
        Part::Tool(Tool::Compare) => html! { <compare::Compare /> },
        Part::Tool(Tool::Grade) => html! { <homework::Grade /> },
        Part::Tool(Tool::HandIn) => html! { <homework::HandInPanel /> },
        Part::Tool(Tool::Present) => html! { <present::Present /> },
        Part::Tool(Tool::Import) => html! { <import::Panel /> },
        Part::Tool(Tool::Share) => html! { <share::Share /> },
        Part::Tool(Tool::Text) => html! { <text::Editor /> },
        Part::Chart => html! { <measure::ChartPanel /> },
        Part::Finder => html! { <finder::Finder /> },
        Part::FinderTask => html! { <finder::FinderTask /> },
        Part::Route => html! { <route::Panel /> },
        Part::Services => html! { <services::Editor /> },
    }
}

#[wasm_split(tools, fallible)]
fn load() -> Result<View, SplitLoaderError> {
    Ok(view)
}

thread_local! {
    static LOADED: Cell<Option<View>> = const { Cell::new(None) };
}

#[derive(PartialEq, Properties)]
pub struct LateProps {
    pub part: Part,
}

/// A part of the tools, which are fetched when the first one appears.
#[component]
pub fn Late(LateProps { part }: &LateProps) -> Html {
    let (has_failed, redraw) = (use_state_eq(|| false), use_force_update());
    let (loaded, openings) = (LOADED.get(), *use_select(|session| session.openings));
    use_effect_with((loaded.is_none() && !*has_failed, has_failed.setter()), |(is_wanted, has_failed)| {
        let has_failed = has_failed.clone();
        if *is_wanted {
            yew::platform::spawn_local(async move {
                LOADED.set(load().await.ok());
                has_failed.set(LOADED.get().is_none());
                redraw.force_update();
            });
        }
    });
    let content = match loaded {
        Some(view) => view(*part),
        None if *has_failed => html! {
            <div class="error cluster" role="alert">
                { say!(page_tools_failed) }
                <button type="button" onclick={move |_| has_failed.set(false)}>{ say!(page_try_again) }</button>
            </div>
        },
        None => html! { <p class="help">{ say!(page_loading) }</p> },
    };
    // Each document's panels start afresh, and so do each language's. The editor is where a language is typed in.
    let language = if *part == Part::Tool(Tool::Text) { Language::english() } else { Language::current() };
    html! { <div key={format!("{openings} {:p}", &*language)} class="tool">{ content }</div> }
}
