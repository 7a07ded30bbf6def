//! The lab inside an `<ack-lab>` element: which parts it has, and where.

mod actions;
mod aimed;
pub mod banners;
mod boards;
mod caption;
mod diagram;
mod faults;
mod glossary;
mod guide;
pub mod ledger;
mod nodes;
mod settings;
mod stage;
mod story;
mod tasks;
pub mod transport;

use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::store::{Store, use_kept, use_reader, use_select, use_store};
use super::tools::{Late, Part};
use super::widgets::{Section, flag};
use crate::say;
use crate::scenario::{Feature, Panel};
use crate::session::{Command, Session, Tool};
use crate::words::Language;

#[derive(PartialEq, Properties)]
pub struct AppProps {
    pub store: Store,
}

#[component]
pub fn App(AppProps { store }: &AppProps) -> Html {
    let state = |store: &Store| (store.language(), store.awaits_language());
    let (own, drawn @ (language, is_waiting)) = (store.clone(), state(store));
    use_reader(store.clone(), Box::new(move |_| state(&own) != drawn));
    html! {
        <ContextProvider<Store> context={store.clone()}>
            <ContextProvider<Language> context={language}>if !is_waiting { <Lab /> }</ContextProvider<Language>>
        </ContextProvider<Store>>
    }
}

#[component]
fn Lab() -> Html {
    let (is_open, is_finished, theme, has_toolbar, is_editing) = *use_select(|session| {
        let has_toolbar = session.is_open() || session.view.for_author;
        let is_editing = session.view.tool == Some(Tool::Text);
        (session.is_open(), session.is_finished(), session.scenario().view.theme, has_toolbar, is_editing)
    });
    let is_story = *use_select(|session| session.scenario().is_story() && session.view.tool.is_none());
    // A presentation reads its own sentences out.
    let is_presenting = *use_select(Session::is_presenting);
    let store = use_store();
    use_effect_with((is_open, store), |(is_open, store)| {
        if *is_open {
            store.emit("ready", &JsValue::NULL);
        }
    });
    html! {
        <div class={classes!("lab", "themed", (!is_finished).then_some("midway"))} data-theme={theme.word()} lang={Language::current().tag.clone()}>
            if has_toolbar { <Toolbar /> }
            <banners::Banners />
            if is_open {
                if is_story { <story::Story /> } else { <Introduction /><Body /> }
                if !is_presenting { <caption::Announcement /> }
            } else if is_editing {
                <div class="side wide"><Late part={Part::Tool(Tool::Text)} /></div>
            }
            <LanguageNote />
        </div>
    }
}

/// Who made the translation, or why there is none.
#[component]
fn LanguageNote() -> Html {
    let store = use_store();
    let note = use_select(move |_| store.language_trouble().unwrap_or_else(|| say!(language_note)));
    html! { if !note.is_empty() { <p class="language-note">{ &*note }</p> } }
}

#[component]
fn Toolbar() -> Html {
    let store = use_store();
    let is_bare_story = *use_select(|session| session.scenario().is_story() && !session.view.for_author);
    let (title, open, offered) = &*use_select(|session| {
        let (scenario, open) = (session.scenario(), session.view.tool);
        let is_chart = scenario.view.chart.is_some() && open.is_none();
        let is_offered = |tool: &Tool| match tool {
            _ if open == Some(*tool) => true,
            Tool::Text if !session.is_open() => session.draft.is_some(),
            Tool::Text | Tool::Share if is_chart => session.is_author(),
            _ if !session.is_open() || is_chart => false,
            Tool::Present => scenario.view.present,
            Tool::HandIn => session.takes_homework(),
            _ => tool.panel().is_some_and(|panel| session.shows(panel)),
        };
        let buttons = Tool::ALL.into_iter().filter(is_offered).filter_map(|tool| Some((tool, tool.label()?)));
        (scenario.title.clone(), open, Vec::from_iter(buttons))
    });
    // A story has its own place for the heading.
    if is_bare_story && offered.is_empty() {
        return Html::default();
    }
    let opener = |(tool, label): &(Tool, String)| {
        let is_open = *open == Some(*tool);
        let onclick = store.sender(Command::Show((!is_open).then_some(*tool)));
        html! { <button key={tool.word()} type="button" data-tool={tool.word()} aria-expanded={flag(is_open)} {onclick}>{ label }</button> }
    };
    html! {
        <div class="toolbar">
            <slot name="heading"><strong class="title">{ title }</strong></slot>
            <div class="openers">{ for offered.iter().map(opener) }</div>
        </div>
    }
}

fn has_coach(session: &Session) -> bool {
    session.guide.is_some() && !session.scenario().is_story()
}

#[component]
fn Introduction() -> Html {
    let (about, is_guided) = &*use_select(|session| {
        // An author's editor, Share and Compare need the room more than a guide that the author knows.
        let gives_way = session.is_author() && session.view.tool.is_some_and(|tool| tool != Tool::Code);
        match session.view.tool {
            Some(Tool::Present | Tool::HandIn | Tool::Grade) => (String::new(), false),
            _ => (session.scenario().about.clone(), has_coach(session) && !gives_way),
        }
    });
    html! {
        <div class="guide">
            if !about.is_empty() { <p class="about">{ glossary::explained(about) }</p> }
            if *is_guided { <guide::Coach /> }
        </div>
    }
}

#[component]
fn Body() -> Html {
    let (tool, is_hidden, is_chart, has_settings) = *use_select(|session| {
        let view = &session.scenario().view;
        (
            session.view.tool,
            view.quiz && !session.shows_offer(),
            view.chart.is_some(),
            session.shows(Panel::Settings) || settings::offers_services(session),
        )
    });
    let is_small = *use_select(|session| {
        settings::has_few(session.scenario())
            && session.guide.is_none()
            && !settings::offers_services(session)
    });
    let alone = |part| html! { <section class="alone"><Late {part} /></section> };
    match tool {
        Some(tool) if tool.hides_the_run() => alone(Part::Tool(tool)),
        None if is_hidden => Html::default(),
        None if is_chart => alone(Part::Chart),
        _ => html! {
            <div class={classes!("body", (is_small && has_settings && tool.is_none()).then_some("fitted"))}>
                <stage::Stage />
                if tool == Some(Tool::Text) {
                    <div class="side left wide"><Late part={Part::Tool(Tool::Text)} /></div>
                } else if has_settings {
                    <settings::Settings />
                }
                if tool == Some(Tool::Code) {
                    <div class="side right wide"><Late part={Part::Tool(Tool::Code)} /></div>
                } else {
                    <Findings />
                }
            </div>
        },
    }
}

#[component]
fn Findings() -> Html {
    let panels = use_select(|session| {
        let mut panels = vec![Panel::Ledger, Panel::Finder, Panel::Actions];
        if session.scenario().broker.kind.has(Feature::Routing) {
            // With several queues, the route is the first thing to understand.
            panels.insert(if session.scenario().lists_queues() { 0 } else { panels.len() }, Panel::Route);
        }
        panels.retain(|panel| session.shows(*panel));
        panels
    });
    let section = |panel: &Panel| match (panel, panel.word()) {
        (Panel::Ledger, key) => html! { <ledger::LedgerSection {key} /> },
        (Panel::Finder, key) => html! { <FinderSection {key} /> },
        (Panel::Actions, key) => html! { <actions::Actions {key} /> },
        (_, key) => html! { <RouteSection {key} /> },
    };
    // Above the editor, a guide would move it at each answer that is typed.
    let has_guide = *use_select(|session| {
        has_coach(session) && session.is_author() && session.view.tool == Some(Tool::Text)
    });
    html! {
        if has_guide || !panels.is_empty() {
            <div class="side right">
                if has_guide { <guide::Coach /> }
                <>{ for panels.iter().map(section) }</>
            </div>
        }
    }
}

/// The sections that wait to be asked for, as each needs the tools.
#[derive(Default)]
struct Asked {
    finder: bool,
    route: bool,
}

#[component]
fn FinderSection() -> Html {
    let asked = use_kept::<Asked>();
    html! {
        <Section title={say!(page_finder)}>
            if asked.get().finder {
                <Late part={Part::Finder} />
            } else {
                <button type="button" class="primary block" onclick={asked.callback(|it, _| it.finder = true)}>
                    { say!(page_finder_start) }
                </button>
                <p class="help">{ say!(page_finder_help) }</p>
            }
        </Section>
    }
}

#[component]
fn RouteSection() -> Html {
    let (asked, has_queues) = (use_kept::<Asked>(), *use_select(|session| session.scenario().lists_queues()));
    html! {
        <Section title={Panel::Route.label()}>
            if has_queues || asked.get().route {
                <Late part={Part::Route} />
            } else {
                <button type="button" class="link" onclick={asked.callback(|it, _| it.route = true)}>
                    { say!(page_route_show) }
                </button>
            }
        </Section>
    }
}
