//! The controls, made from the table of settings.

use std::cell::RefCell;
use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::guide::Guide;
use crate::say;
use crate::scenario::record::{Shape, Value, Word};
use crate::scenario::{Confirms, Panel, Scenario, Setting, Target, Verb, allows};
use crate::session::{Command, Refusal, Session};
use crate::ui::store::{use_kept, use_select, use_store};
use crate::ui::tools::{Late, Part};
use crate::ui::widgets::{Section, Select, choices, flag, options, value_of};
use crate::words::ids;

/// What the lab is about, and so always on show.
const ALWAYS: [&str; 7] = ["kind", "confirms", "mandatory", "client", "request-ack", "handler", "ack"];

/// With no more controls than this, a narrow lab has them ahead of its run, and they always have their help.
const FEW_MAX: usize = 3;

/// About as many letters as fit side by side in the column.
const SEGMENT_LETTERS_MAX: usize = 34;

pub fn has_few(scenario: &Scenario) -> bool {
    scenario.view.controls.as_ref().is_some_and(|chosen| (1..=FEW_MAX).contains(&chosen.len()))
}

pub fn offers_services(session: &Session) -> bool {
    session.shows(Panel::Services) && session.document.scenario.suits_the_services_editor()
}

/// The settings that decide what a fault comes to.
fn guards(verb: Verb) -> &'static [&'static str] {
    match verb.target() {
        _ if !verb.is_fault() => &[],
        _ if verb == Verb::Deploy => &["idempotent", "shutdown", "grace"],
        Target::Publisher | Target::Network => &["resend", "idempotent"],
        Target::Broker if verb.needs_fix() => &[],
        Target::Broker => &["persistent", "resend", "transaction-log"],
        Target::Publish => &["resend"],
        Target::Consumer => &["idempotent"],
        Target::Handler | Target::Database | Target::Api => &["attempts", "backoff"],
    }
}

/// Whether a setting matters to this run: it is not at its safe value, or it guards against a fault or slow work.
fn comes_first(setting: Setting, scenario: &Scenario, usual: &Scenario) -> bool {
    let key = setting.field.key;
    ALWAYS.contains(&key)
        || (scenario.is_cluster() && matches!(key, "node" | "queue-type"))
        || (setting.get(scenario) != setting.get(usual) && key != "messages")
        || (key == "timeout" && scenario.consumer.work > usual.consumer.work)
        || scenario.actions.iter().any(|action| guards(action.verb).contains(&key))
}

#[derive(Default)]
struct Shown {
    all: bool,
    help: bool,
    /// `None` until its button is pressed.
    services: Option<bool>,
}

/// The settings that have come first. They stay, so that no control goes from under the pointer.
#[derive(Default)]
struct Met(RefCell<Vec<Setting>>);

#[component]
pub fn Settings() -> Html {
    // A run that is stopped ends in an error, after which each control must show its old value again.
    let (replay, written, refusal, has_failed) = &*use_select(|session| {
        let view = &session.view;
        (
            session.replay.clone(),
            session.document.scenario.clone(),
            view.refusal.clone(),
            view.error.is_some(),
        )
    });
    let (has_settings, has_editor) =
        *use_select(|session| (session.shows(Panel::Settings), offers_services(session)));
    // A setting's help often names the very fault that a question asks about.
    let hides_help = *use_select(|session| session.guide.as_ref().is_some_and(Guide::awaits_answer));
    let (shown, met) = (use_kept::<Shown>(), use_kept::<Met>());
    let (scenario, usual) =
        (replay.recording.scenario(), Scenario::defaults(replay.recording.scenario().broker.kind));
    let (chosen, Shown { all, help, services }) = (&scenario.view.controls, &*shown.get());
    let (met, mut offered) = (met.get(), Setting::all());
    let mut met = met.0.borrow_mut();
    offered.retain(|it| has_settings && allows(chosen, &it.path()) && it.matters_in(scenario));
    let new: Vec<Setting> = offered
        .iter()
        .copied()
        .filter(|it| !met.contains(it) && comes_first(*it, scenario, &usual))
        .collect();
    met.extend(new);
    offered.retain(|it| *all || chosen.is_some() || met.contains(it));
    let is_few = has_few(scenario);
    // Where the editor is all that a lab offers, or one of a few chosen controls, it is always open.
    let can_close = has_editor && has_settings && chosen.is_none();
    let is_editing = has_editor && (!can_close || services.unwrap_or(scenario.has_services()));

    let control = |&setting: &Setting| {
        let refusal = refusal.clone().filter(|refusal| refusal.setting == setting);
        let value = setting.get(scenario);
        let shows_help = ((*help || is_few) && !hides_help) || setting.is_broker();
        let help = match () {
            () if setting.is_broker() => scenario.broker.kind.provenance(),
            () if hides_help => ids::marking_help_later.text(),
            () => setting.help_in(scenario),
        };
        html! { <Control key={setting.field.key} {setting} {value} {help} {shows_help} written={written.clone()} {refusal} {has_failed} /> }
    };
    let table = |settings: &[Setting]| {
        let section = settings[0].section();
        html! { <Section key={section.key} title={section.label()}>{ for settings.iter().map(control) }</Section> }
    };
    html! {
        <div class={classes!("side", "left", is_few.then_some("few"))}>
            <div class="cluster on-demand">
                if has_settings && chosen.is_none() {
                    <button type="button" aria-pressed={flag(*all)} onclick={shown.callback(|it, _| it.all ^= true)}>{ say!(page_all_settings) }</button>
                }
                if !is_few && !hides_help && !offered.is_empty() {
                    <button type="button" aria-pressed={flag(*help)} onclick={shown.callback(|it, _| it.help ^= true)}>{ say!(page_explain_settings) }</button>
                }
                if can_close {
                    <button type="button" aria-expanded={flag(is_editing)}
                        onclick={shown.callback(move |it, _| it.services = Some(!is_editing))}>{ Panel::Services.label() }</button>
                }
            </div>
            if is_editing {
                <div class="services" role="group" aria-label={Panel::Services.label()}><Late part={Part::Services} /></div>
            }
            <>{ for offered.chunk_by(|one, next| one.section().key == next.section().key).map(table) }</>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ControlProps {
    setting: Setting,
    value: Value,
    help: &'static str,
    shows_help: bool,
    written: Rc<Scenario>,
    refusal: Option<Refusal>,
    has_failed: bool,
}

#[component]
fn Control(props: &ControlProps) -> Html {
    let ControlProps { setting, refusal, .. } = props;
    let (store, setting, field) = (use_store(), *setting, setting.field);
    let (value, set) = (field.spell(&props.value), store.callback(move |typed| Command::Set(setting, typed)));
    let onchange = set.reform(|event: Event| value_of(&event));
    let labelled =
        |control: Html| html! { <label class="field"><span>{ field.label() }</span>{ control }</label> };
    let switch = |[off, on]: [&'static str; 2]| {
        let pick = move |event: Event| {
            if event.target_unchecked_into::<HtmlInputElement>().checked() { on } else { off }
        };
        labelled(html! {
            <input type="checkbox" role="switch" name={setting.path()} aria-describedby={setting.path()} checked={value != off}
                onchange={set.reform(move |event| pick(event).to_owned())} />
        })
    };
    let segments = |words: &[Word], name: String| {
        html! {
            <div class="segments" role="radiogroup" aria-label={name}>
                for word in words {
                    <label>
                        <input type="radio" name={setting.path()} aria-describedby={setting.path()} value={word.word}
                            checked={word.word == value} onchange={&onchange} />
                        <span>{ word.label() }</span>
                    </label>
                }
            </div>
        }
    };
    let dropdown = |options| {
        labelled(
            html! { <Select name={setting.path()} described_by={setting.path()} value={value.clone()} {options} onchange={&set} /> },
        )
    };
    let control = match (field.key, field.shape) {
        (_, Shape::Choice(words)) if setting.is_broker() => segments(words, field.label().to_owned()),
        ("confirms", Shape::Choice(words)) => {
            let off = Confirms::Off.word();
            let on = Some(props.written.publisher.confirms.word()).filter(|own| *own != off);
            html! {
                <>
                    { switch([off, on.unwrap_or(Confirms::Window.word())]) }
                    if value != off { { segments(&words[1..], say!(page_how_to_wait)) } }
                </>
            }
        }
        (_, Shape::Counts(_)) => dropdown(choices(field)),
        ("request-ack", _) => dropdown(ack_requests(&value)),
        (_, Shape::Flag) => switch(["false", "true"]),
        (_, Shape::Choice(words))
            if words.iter().map(|it| it.label().chars().count() + 3).sum::<usize>()
                <= SEGMENT_LETTERS_MAX =>
        {
            html! { <><span class="field">{ field.label() }</span>{ segments(words, field.label().to_owned()) }</> }
        }
        (_, Shape::Choice(words)) => dropdown(options(words.iter().map(|word| (word.word, word.label())))),
        _ => labelled(html! {
            <input type="text" class={if matches!(field.shape, Shape::Text | Shape::List) { "long" } else { "short" }} name={setting.path()}
                aria-describedby={setting.path()} spellcheck="false" autocapitalize="off" onchange={&onchange}
                placeholder={(field.key == "keys").then(|| say!(system_keys_example))}
                value={refusal.as_ref().map_or_else(|| field.show(&props.value), |refusal| refusal.typed.clone())} />
        }),
    };
    html! {
        <div class="setting" title={(!props.shows_help).then_some(props.help)}>
            { control }
            if let Some(refusal) = refusal {
                <p class="help bad" id={setting.path()} role="alert">{ &refusal.cause }</p>
            } else {
                <p class="help" id={setting.path()} hidden={!props.shows_help}>{ props.help }</p>
            }
        </div>
    }
}

/// The usual choices, and the scenario's own if it is another.
fn ack_requests(value: &str) -> Vec<(String, String)> {
    let mut choices = vec![
        ("none".to_owned(), say!(page_ack_never)),
        ("first".to_owned(), say!(page_ack_first)),
        ("every".to_owned(), say!(page_ack_every)),
        ("3".to_owned(), say!(page_ack_third)),
        ("1000".to_owned(), say!(page_ack_thousandth)),
    ];
    if choices.iter().all(|(word, _)| word != value) {
        choices.push((
            value.to_owned(),
            say!(page_ack_one_in, count = value.parse::<u32>().unwrap_or_default()),
        ));
    }
    choices
}
