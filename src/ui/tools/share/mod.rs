//! The "Share or embed" panel.

mod options;
mod versions;
mod ways;

use serde::{Deserialize, Serialize};
use yew::prelude::*;

use super::copy::CopyButton;
use crate::package::Handout;
use crate::say;
use crate::scenario::Panel;
use crate::session::{Command, Session};
use crate::ui::store::{Store, use_language, use_select, use_store};
use crate::ui::widgets::value_of;
use crate::words::Language;
use options::{Options, Ticks};
use versions::{Version, Versions, experiment_hash};
use ways::{Download, Product, Way};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Choices {
    way: Way,
    /// Where acklab is hosted, if that is not here.
    site: Option<String>,
    /// With the hash of the experiment that it was chosen for. Another experiment must be chosen again.
    version: (Version, u64),
    ticks: Ticks,
}

impl Choices {
    fn of(session: &Session) -> Choices {
        session.view.sharing.as_deref().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
    }
}

/// A listener that changes the choices.
fn choosing<E>(store: &Store, change: impl Fn(&mut Choices, E) + 'static) -> Callback<E> {
    let own = store.clone();
    store.callback(move |event| {
        let mut choices = Choices::of(&own.session());
        change(&mut choices, event);
        Command::Share(serde_json::to_string(&choices).expect("it is plain data"))
    })
}

/// The ticks change only what is shared. In the author's own lab they could hide this very panel.
fn handout(session: &Session, ticks: &Ticks, version: Version) -> Handout {
    let written = &*session.document.scenario;
    // Hand-ins are marked under the teacher's file, so a student copy is of the lab as written.
    let copy = (ticks.student_copy && written.can_make_student_copy()).then(|| written.student_copy());
    let base = copy.clone().or_else(|| version.of(session)).unwrap_or_else(|| written.clone());
    let differences = session.compared().view.compare.filter(|_| copy.is_none());
    // Differences that were chosen for the experiment may not fit the lab as written.
    let scenario = ticks.applied_to(base.clone(), differences).checked();
    let mut scenario = scenario.unwrap_or_else(|_| ticks.applied_to(base, None));
    // A link or a frame cannot see the `lang` of this page.
    let spoken = Some(Language::current()).filter(|it| *it != Language::english());
    scenario.view.language = scenario.view.language.or(spoken.map(|it| it.tag.clone()));
    // The author's comments could give an answer away.
    let text = if copy.is_some() { scenario.to_toml() } else { session.document.rewritten_as(&scenario) };
    Handout { text, scenario }
}

#[component]
pub fn Share() -> Html {
    let (store, status) = (use_store(), use_state(String::new));
    let (revision, has_experiment) =
        *use_select(|session| (session.revision, !session.experiment.is_empty()));
    let Choices { way, site, version, ticks } = &*use_select(Choices::of);
    let hash = *use_memo(revision, |_| experiment_hash(&store.session()));
    let version = if version.1 == hash { version.0 } else { Version::Written };
    let site = site.clone().unwrap_or_else(|| store.host().base());
    let lab = use_memo((revision, ticks.clone(), version), |_| handout(&store.session(), ticks, version));

    let choice = |choice: Way| {
        let status = status.setter();
        let onchange = choosing(&store, move |choices, _| {
            choices.way = choice;
            status.set(String::new());
        });
        html! {
            <label>
                <input type="radio" name="way" checked={*way == choice} {onchange} />
                <strong>{ choice.words().text() }</strong>{ " " }<small>{ choice.words().attribute("place") }</small>
            </label>
        }
    };
    let download = |class: &'static str, download: Download| {
        let (store, lab, status) = (store.clone(), lab.clone(), status.setter());
        let onclick = move |_| {
            let run = store.session().replay.recording.clone();
            status.set(download.save(&lab, &run, &store.host()).join(" "));
        };
        html! { <button type="button" {class} {onclick}>{ download.label() }</button> }
    };
    let product = match way.product(&site, &lab) {
        Product::File(file) => html! { <div class="cluster">{ download("primary", file) }</div> },
        Product::Text(text) => html! {
            <div class="stack">
                <Snippet key={way.words().id} {text} />
                <Site key="site" {site} oninput={choosing(&store, |choices, site| choices.site = Some(site))} />
            </div>
        },
    };
    let has_answers = store.session().document.scenario.can_make_student_copy();
    let is_student_copy = has_answers && ticks.student_copy;
    let save_original = {
        let (store, status) = (store.clone(), status.setter());
        move |_| {
            let (original, run) = (
                handout(&store.session(), &Ticks::default(), Version::Written),
                store.session().replay.recording.clone(),
            );
            status.set(Download::Toml.save(&original, &run, &store.host()).join(" "));
        }
    };
    let written = store.session().document.scenario.clone();
    let panels = Vec::from_iter(Panel::ALL.iter().copied().filter(|panel| written.can_hand_out(*panel)));
    let can_compare =
        store.session().compared().view.compare.is_some() || lab.scenario.view.compare.is_some();
    html! {
        <div class="sheet share">
            <div class="lead">
                <p class="heading">{ say!(page_share_where) }</p>
                <button type="button" onclick={store.sender(Command::Show(None))}>{ say!(page_back_to_lab) }</button>
            </div>
            <div class="ways" role="radiogroup" aria-label={say!(page_share_where)}>{ for Way::ALL.map(choice) }</div>
            <div class="columns">
                <div class="stack">
                    if is_student_copy {
                        <p class="cluster">
                            { say!(homework_keep_original) }
                            <button type="button" onclick={save_original}>{ say!(homework_download_original) }</button>
                        </p>
                        if has_experiment { <p class="help">{ say!(homework_copy_as_written) }</p> }
                    } else if has_experiment {
                        <Versions chosen={version} onchange={choosing(&store, move |choices, version| choices.version = (version, hash))} />
                    }
                    <p>{ way.advice(&lab) }</p>
                    { product }
                    <p class="help" role="status">{ &*status }</p>
                    <div class="cluster exports" role="group" aria-label={say!(page_share_save)}>
                        <p class="heading">{ say!(page_share_save) }</p>
                        { download("", Download::Toml) }
                    </div>
                    <div class="cluster exports" role="group" aria-label={say!(page_share_export)}>
                        <p class="heading">{ say!(page_share_export) }</p>
                        { for Download::OF_THE_RUN.map(|export| download("", export)) }
                    </div>
                </div>
                <Options ticks={ticks.clone()} scenario={lab.scenario.clone()} {panels} {can_compare} {has_answers}
                    onchange={choosing(&store, |choices, ticks| choices.ticks = ticks)} />
            </div>
            // Every way carries this same lab. A frame of a way's own output would load from the address that was
            // typed, and a strict Content Security Policy would block it.
            <div class="stack preview" role="group" aria-label={say!(page_share_preview)}>
                <p class="heading">{ say!(page_share_readers) }</p>
                <ack-lab link={lab.link()}></ack-lab>
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct SnippetProps {
    text: AttrValue,
}

#[component]
fn Snippet(SnippetProps { text }: &SnippetProps) -> Html {
    use_language();
    let area = use_node_ref();
    let rows = text.lines().count().clamp(4, 9).to_string();
    html! {
        <div class="stack">
            <textarea ref={&area} readonly=true {rows} aria-label={say!(page_share_text)} value={text} />
            <CopyButton class="primary" {text} field={area.clone()} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct SiteProps {
    site: AttrValue,
    oninput: Callback<String>,
}

#[component]
fn Site(SiteProps { site, oninput }: &SiteProps) -> Html {
    use_language();
    let is_local = ["file:", "//localhost", "//127.0.0.1", "//[::1]"].iter().any(|mark| site.contains(mark));
    let warning = match () {
        () if is_local => Some(say!(page_share_local)),
        () if !site.contains("//") => Some(say!(page_share_relative)),
        () => None,
    };
    html! {
        <div class="stack">
            <label class="field">
                { say!(page_share_site) }
                <input type="text" value={site} oninput={oninput.reform(|event: InputEvent| value_of(&event))} />
            </label>
            <p class={classes!("help", is_local.then_some("bad"))}>
                { warning }{ " " }{ say!(page_share_no_site) }
            </p>
        </div>
    }
}
