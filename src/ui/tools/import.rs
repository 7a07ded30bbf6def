//! The import panel: a definitions export, a route through it, and the scenario that they make.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::FileList;
use yew::prelude::*;

use super::chooser::FileChooser;
use crate::import::{Choice, Definitions, EXPORT_BYTES_MAX, Import, Wish, too_large};
use crate::say;
use crate::session::Command;
use crate::ui::Host;
use crate::ui::store::{use_select, use_store};
use crate::ui::widgets::{Select, options, prose, value_of};
use crate::words::ids;

/// The key field suggests this many.
const SUGGESTIONS_MAX: usize = 200;
const QUEUES_NAMED_MAX: usize = 12;

/// What has been read from the last file.
type Reading = Option<Result<Rc<Definitions>, String>>;

fn read(text: &str) -> Reading {
    Some(Definitions::parse(text).map(Rc::new))
}

#[component]
pub fn Panel() -> Html {
    let (store, reading, wish) = (use_store(), use_state(|| Reading::None), use_state(Wish::default));
    let load = {
        let (reading, wish) = (reading.setter(), wish.setter());
        Callback::from(move |new: Reading| {
            wish.set(Wish::default());
            reading.set(new);
        })
    };
    let dropped = use_select(|session| session.view.definitions.clone());
    use_effect_with(dropped, {
        let load = load.clone();
        move |dropped| load.emit(Option::as_ref(dropped).and_then(|text| read(text)))
    });
    let (close, host) = (store.sender(Command::Show(None)), store.host());
    let open = store.callback(Command::LoadOwn);
    let pick = move |files| pick_file(&files, &host, load.clone());
    html! {
        <div class="sheet import">
            <div class="field">
                <p class="heading">{ say!(import_heading) }</p>
                <button type="button" onclick={close}>{ say!(import_close) }</button>
            </div>
            <p>{ prose(&say!(import_how)) }</p>
            <FileChooser label={say!(import_file)} accept=".json,application/json" onchoose={pick} />
            <p class="help">{ say!(import_privacy) }</p>
            {
                match &*reading {
                    None => Html::default(),
                    Some(Ok(definitions)) => route_form(definitions, &wish, open),
                    Some(Err(cause)) => failure(cause),
                }
            }
        </div>
    }
}

fn pick_file(files: &FileList, host: &Host, load: Callback<Reading>) {
    let Some(file) = files.get(0) else { return };
    if file.size() > EXPORT_BYTES_MAX as f64 {
        return load.emit(Some(Err(too_large())));
    }
    let text = host.read_text(&file);
    yew::platform::spawn_local(async move {
        load.emit(match text.await {
            Ok(text) => read(&text.as_string().unwrap_or_default()),
            Err(error) => Some(Err(error.unchecked_into::<js_sys::Error>().message().into())),
        });
    });
}

fn failure(cause: &str) -> Html {
    html! { <p class="error" role="alert">{ prose(&say!(import_failure, cause = cause)) }</p> }
}

fn route_form(definitions: &Definitions, wish: &UseStateHandle<Wish>, open: Callback<String>) -> Html {
    // Apart from the other choices, so that a virtual host that cannot be imported can still be left.
    let vhost = match definitions.choose_vhost(wish.vhost.as_deref(), None) {
        Ok(vhost) => vhost,
        Err(cause) => return failure(&cause),
    };
    let set_vhost = {
        let wish = wish.setter();
        Callback::from(move |name| wish.set(Wish { vhost: Some(name), ..Wish::default() }))
    };
    let choices = definitions.choices(wish);
    // With nothing left open, the comments name no other exchange or virtual host, and so neither does a link.
    let import = choices.clone().and_then(|choices| {
        let [vhost, exchange, routing_key] = choices.map(|choice| Some(choice.taken));
        definitions.import(&Wish { vhost, exchange, routing_key })
    });
    let route = choices.ok().map(|[_, exchange, key]| {
        let chosen = Wish { vhost: Some(vhost.taken.clone()), exchange: Some(exchange.taken.clone()), routing_key: None };
        let set_exchange = {
            let (wish, chosen) = (wish.setter(), chosen.clone());
            Callback::from(move |name| wish.set(Wish { exchange: Some(name), ..chosen.clone() }))
        };
        let wish = wish.setter();
        let set_key = move |event: InputEvent| {
            let routing_key = Some(value_of(&event));
            wish.set(Wish { routing_key, ..chosen.clone() });
        };
        html! {
            <>
                { menu(&say!(import_exchange), &exchange, set_exchange) }
                <label class="stack">
                    { say!(import_key) }
                    <input type="text" list="import-keys" spellcheck="false" value={key.taken.clone()} oninput={set_key} />
                </label>
                <datalist id="import-keys">
                    for key in key.offered.iter().take(SUGGESTIONS_MAX) { <option value={key.clone()} /> }
                </datalist>
            </>
        }
    });
    html! {
        <>
            <div class="picks">{ menu(&say!(import_vhost), &vhost, set_vhost) }{ route.unwrap_or_default() }</div>
            { import.map_or_else(|cause| failure(&cause), |import| result(import, open)) }
        </>
    }
}

fn menu(label: &str, choice: &Choice, set: Callback<String>) -> Html {
    let mut names = choice.offered.clone();
    names.sort();
    let labelled = names
        .iter()
        .map(|name| (&**name, if name.is_empty() { ids::import_default_exchange.text() } else { name }));
    html! { <label class="stack">{ label }<Select value={choice.taken.clone()} options={options(labelled)} onchange={set} /></label> }
}

fn result(import: Import, open: Callback<String>) -> Html {
    let (reaches_a_queue, Import { scenario, notes, text: file, .. }) = (import.reaches_a_queue(), import);
    let names: Vec<&str> =
        scenario.queues.iter().take(QUEUES_NAMED_MAX).map(|queue| queue.name.as_str()).collect();
    let names = match scenario.queues.len() - names.len() {
        0 => names.join(", "),
        more => say!(import_some_names, names = names.join(", "), more = more),
    };
    let summary = if reaches_a_queue {
        say!(import_summary, count = scenario.queues.len(), names = names)
    } else {
        say!(import_summary_none)
    };
    let section = |(heading, lines): (&str, Vec<String>)| {
        html! {
            <div class="stack"><p class="heading">{ heading }</p><ul>for line in lines { <li>{ prose(&line) }</li> }</ul></div>
        }
    };
    html! {
        <>
            <p role="status">{ summary }</p>
            <div class="cluster">
                <button type="button" class="primary" onclick={move |_| open.emit(file.clone())}>{ say!(import_open) }</button>
            </div>
            { for notes.sections().into_iter().map(section) }
            <p class="help">{ say!(import_assumed) }</p>
        </>
    }
}
