//! The controls of one service, and of one API.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::Desk;
use super::steps::Steps;
use crate::say;
use crate::scenario::record::{Field, Record, Value};
use crate::scenario::{AckMode, Api, HandlerStep, Service, Setting, allows};
use crate::session::{Member, Redesign, sent_keys};
use crate::ui::store::use_language;
use crate::ui::widgets::{Select, choices};

/// How long an API remembers a key, until another time is typed.
const USUAL_MEMORY: &str = "24h";

#[derive(PartialEq, Properties)]
pub(super) struct CardProps {
    pub desk: Desk,
    pub index: usize,
    /// Whether it is open at first.
    pub opens: bool,
}

fn field_of(fields: &'static [Field], key: &str) -> (usize, &'static Field) {
    fields.iter().enumerate().find(|(_, field)| field.key == key).expect("a key of this table")
}

fn setter(member: &Member, key: &'static str) -> impl Fn(String) -> Redesign + 'static {
    let member = member.clone();
    move |typed| Redesign::Set(member.clone(), key, typed)
}

fn list(
    desk: &Desk,
    control: &str,
    field: &Field,
    value: String,
    options: Vec<(String, String)>,
    onchange: Callback<String>,
) -> Html {
    html! {
        <>
            <label class="field" title={field.help()}><span>{ field.label() }</span><Select {value} {options} {onchange} /></label>
            { desk.refusal(control) }
        </>
    }
}

/// A card goes with its own button, so the focus moves to the one that adds a service.
fn leave_card(event: MouseEvent) {
    let editor = event.target_unchecked_into::<Element>().closest(".services-editor").ok().flatten();
    let next = editor.and_then(|editor| editor.query_selector(":scope > .cluster > button").ok()?);
    next.and_then(|it| it.dyn_into::<HtmlElement>().ok()?.focus().ok());
}

/// `body` stands between the name and the button that removes it. One that must stay has neither.
fn card(desk: &Desk, member: Member, summary: String, is_open: bool, must_stay: bool, body: Html) -> Html {
    let (name, removal) = (format!("{member:?} name"), format!("{member:?} removal"));
    let (renamed, remove) = (member.clone(), desk.pressed(&removal, Redesign::Remove(member.clone())));
    html! {
        <details class="member" open={is_open} data-member={member.name().to_owned()}>
            <summary><strong>{ member.name() }</strong>{ " " }<small>{ summary }</small></summary>
            <div role="group" aria-label={member.name().to_owned()}>
                if !must_stay {
                    { desk.text_field(&name, Service::FIELDS[0].label(), [member.name().into(), String::new()],
                        move |typed| Redesign::Rename(renamed.clone(), typed)) }
                }
                { body }
                if !must_stay {
                    <button type="button" class="link" onclick={remove.reform(leave_card)}>
                        { say!(system_remove, name = member.name()) }
                    </button>
                    { desk.refusal(&removal) }
                }
            </div>
        </details>
    }
}

#[component]
pub(super) fn ServiceCard(CardProps { desk, index, opens }: &CardProps) -> Html {
    use_language();
    let (is_open, types_key) = (*use_state(|| *opens), use_state_eq(|| false));
    let service = &desk.scenario.services[*index];
    let (member, on) = (Member::Service(service.name.clone()), desk.scenario.binding_of(service).to_owned());
    let authors =
        desk.kept.as_ref().and_then(|written| written.services.iter().find(|it| it.name == service.name));
    let steps = service.handler();
    let has_outbox =
        steps.contains(&HandlerStep::Write) && steps.iter().any(|it| matches!(it, HandlerStep::Publish(_)));
    let overridden = match service.settings(&desk.scenario.consumer).ack {
        _ if !steps.contains(&HandlerStep::Ack) => None,
        AckMode::OnReceipt => Some(say!(system_acks_on_receipt)),
        AckMode::Never => Some(say!(system_acks_never)),
        AckMode::AfterWork => None,
    };
    let body = html! {
        <>
            if authors.is_none() { { source(desk, &member, on.clone(), &types_key) } }
            <Steps desk={desk.clone()} service={service.name.clone()} {steps} kept={authors.map(Service::handler).unwrap_or_default()} />
            if let Some(overridden) = overridden { <p class="help">{ overridden }</p> }
            if has_outbox {
                { switch(desk, &member, field_of(Service::FIELDS, "outbox").1, service.outbox) }
                if service.outbox { <p class="help">{ say!(system_outbox_sends) }</p> }
            }
            { own_settings(desk, &member, service) }
        </>
    };
    card(desk, member, say!(system_takes, key = on), is_open, authors.is_some(), body)
}

/// What a service takes: one of the keys that are sent, or a pattern that is typed.
fn source(desk: &Desk, member: &Member, on: String, is_typing: &UseStateHandle<bool>) -> Html {
    let (control, typed_control) = (format!("{member:?} on"), format!("{member:?} pattern"));
    let mut keys = sent_keys(&desk.scenario);
    keys.extend((!keys.contains(&on)).then(|| on.clone()));
    let mut choices =
        Vec::from_iter(keys.into_iter().filter(|key| !key.is_empty()).map(|key| (key.clone(), key)));
    choices.push((String::new(), say!(system_other_key)));
    let (set, typing) = (desk.typed(&control, setter(member, "on")), is_typing.setter());
    let onchange = Callback::from(move |key: String| {
        typing.set(key.is_empty());
        if !key.is_empty() {
            set.emit(key);
        }
    });
    let is_typing = **is_typing || on.is_empty();
    html! {
        <>
            { list(desk, &control, field_of(Service::FIELDS, "on").1, if is_typing { String::new() } else { on.clone() }, choices, onchange) }
            if is_typing {
                { desk.text_field(&typed_control, &say!(system_pattern), [on, String::new()], setter(member, "on")) }
            }
        </>
    }
}

fn switch(desk: &Desk, member: &Member, field: &'static Field, checked: bool) -> Html {
    let control = format!("{member:?} {}", field.key);
    let is_on = |event: Event| event.target_unchecked_into::<HtmlInputElement>().checked().to_string();
    html! {
        <>
            <label class="field" title={field.help()}>
                <span>{ field.label() }</span>
                <input type="checkbox" role="switch" {checked} onchange={desk.typed(&control, setter(member, field.key)).reform(is_on)} />
            </label>
            { desk.refusal(&control) }
        </>
    }
}

/// Each key of `[consumer]`, which is as for all the services unless this one has a value.
fn own_settings(desk: &Desk, member: &Member, service: &Service) -> Html {
    let (scenario, seen) = (&desk.scenario, desk.scenario.as_seen_by(service));
    let is_offered = |setting: &Setting| {
        let matters = service.overrides(setting.field.key) || (setting.field.matters)(&seen);
        setting.exists_in(scenario) && allows(&scenario.view.controls, &setting.path()) && matters
    };
    let control = |setting: Setting| {
        let (index, field) = field_of(Service::FIELDS, setting.field.key);
        let control = format!("{member:?} {}", field.key);
        let (value, shared) = (field.show(&service.slot(index).get()), field.show(&setting.get(scenario)));
        let choices = choices(field);
        let drawn = match choices.iter().find(|(word, _)| *word == shared) {
            Some((_, label)) => {
                let choices =
                    [vec![(String::new(), say!(system_as_for_all, value = label))], choices.clone()].concat();
                list(desk, &control, field, value, choices, desk.typed(&control, setter(member, field.key)))
            }
            None => desk.text_field(&control, field.label(), [value, shared], setter(member, field.key)),
        };
        html! { <div key={field.key}>{ drawn }</div> }
    };
    let offered = Vec::from_iter(Setting::of_table("consumer").filter(is_offered));
    let own = offered.iter().filter(|setting| service.overrides(setting.field.key)).count();
    html! {
        if !offered.is_empty() {
            <details class="own-settings">
                <summary>{ say!(system_own_settings, count = own) }</summary>
                <p class="help">{ say!(system_own_settings_help) }</p>
                <>{ for offered.into_iter().map(control) }</>
            </details>
        }
    }
}

#[component]
pub(super) fn ApiCard(CardProps { desk, index, opens }: &CardProps) -> Html {
    use_language();
    let (is_open, api) = (*use_state(|| *opens), &desk.scenario.apis[*index]);
    let (member, (_, field)) = (Member::Api(api.name.clone()), field_of(Api::FIELDS, "idempotency-key"));
    let (control, time_control) = (format!("{member:?} key"), format!("{member:?} memory"));
    let spell = |memory| field.spell(&Value::Number(memory));
    let is_timed = |memory| field.names.iter().all(|(_, named)| *named != memory);
    let label = |memory| match memory {
        Api::KEPT_FOR_EVER => say!(system_key_sent),
        Api::NOT_SENT => say!(system_key_not_sent),
        Api::NOT_OFFERED => say!(system_key_not_offered),
        _ => say!(system_key_timed),
    };
    let own = api.idempotency_key;
    let authors = desk.kept.as_ref().and_then(|written| written.apis.iter().find(|it| it.name == api.name));
    // A learner decides whether to send a key, and not what the API does with one.
    let memories = match authors.map(|api| api.idempotency_key) {
        Some(Api::NOT_OFFERED) => vec![Api::NOT_OFFERED],
        Some(Api::NOT_SENT) => vec![Api::KEPT_FOR_EVER, Api::NOT_SENT],
        Some(memory) => vec![memory, Api::NOT_SENT],
        None => vec![Api::KEPT_FOR_EVER, Api::NOT_SENT, Api::NOT_OFFERED],
    };
    let mut choices = Vec::from_iter(memories.into_iter().map(|memory| (spell(memory), label(memory))));
    if authors.is_none() {
        choices.insert(
            1,
            (if is_timed(own) { spell(own) } else { USUAL_MEMORY.into() }, say!(system_key_timed)),
        );
    }
    let body = html! {
        <>
            { list(desk, &control, field, spell(own), choices, desk.typed(&control, setter(&member, field.key))) }
            if is_timed(own) && authors.is_none() {
                { desk.text_field(&time_control, &say!(system_key_memory), [spell(own), String::new()], setter(&member, field.key)) }
            }
            if authors.is_none() { { switch(desk, &member, field_of(Api::FIELDS, "may-repeat").1, api.may_repeat) } }
        </>
    };
    card(desk, member, say!(system_is_api), is_open, authors.is_some(), body)
}
