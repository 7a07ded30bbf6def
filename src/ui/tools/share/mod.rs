//! The "Share or embed" panel.

mod options;
mod ways;

use yew::prelude::*;

use super::copy::CopyButton;
use crate::package::Handout;
use crate::say;
use crate::session::{Command, Session};
use crate::ui::store::{use_kept, use_language, use_select, use_store};
use crate::ui::widgets::value_of;
use crate::words::Language;
use options::{Options, Ticks};
use ways::{Download, Product, Way};

#[derive(Default)]
struct Choices {
    way: Way,
    /// Where acklab is hosted, if that is not here.
    site: Option<String>,
    /// The revision whose experiment the author has chosen to share. A later one must be chosen again.
    experiment_of: Option<u32>,
    ticks: Ticks,
}

/// The ticks change only what is shared. In the author's own lab they could hide this very panel.
fn handout(session: &Session, ticks: &Ticks, with_experiment: bool) -> Handout {
    let written = &*session.document.scenario;
    // Hand-ins are marked under the teacher's file, so a student copy is of the lab as written.
    let copy = (ticks.student_copy && written.can_make_student_copy()).then(|| written.student_copy());
    let base = copy.as_ref().unwrap_or(if with_experiment { session.scenario() } else { written });
    let differences = session.compared().view.compare.filter(|_| copy.is_none());
    // Differences that were chosen for the experiment may not fit the lab as written.
    let scenario = ticks.applied_to(base.clone(), differences).checked();
    let mut scenario = scenario.unwrap_or_else(|_| ticks.applied_to(base.clone(), None));
    // A link or a frame cannot see the `lang` of this page.
    let spoken = Some(Language::current()).filter(|it| *it != Language::english());
    scenario.view.language = scenario.view.language.or(spoken.map(|it| it.tag.clone()));
    // The author's comments could give an answer away.
    let text = if copy.is_some() { scenario.to_toml() } else { session.document.rewritten_as(&scenario) };
    Handout { text, scenario }
}

#[component]
pub fn Share() -> Html {
    let (store, kept, status) = (use_store(), use_kept::<Choices>(), use_state(String::new));
    let (revision, has_experiment, has_draft) =
        *use_select(|session| (session.revision, !session.experiment.is_empty(), session.draft.is_some()));
    let Choices { way, site, experiment_of, ticks } = &*kept.get();
    let (site, with_experiment) =
        (site.clone().unwrap_or_else(|| store.host().base()), *experiment_of == Some(revision));
    let lab = use_memo((revision, ticks.clone(), with_experiment), |_| {
        handout(&store.session(), ticks, with_experiment)
    });

    let choice = |choice: Way| {
        let status = status.setter();
        let onchange = kept.callback(move |choices, _| {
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
    let version = |label: String, is_experiment: bool| {
        let onchange =
            kept.callback(move |choices, _| choices.experiment_of = is_experiment.then_some(revision));
        html! { <label><input type="radio" name="version" checked={is_experiment == with_experiment} {onchange} />{ label }</label> }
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
                <Site key="site" {site} oninput={kept.callback(|choices, site| choices.site = Some(site))} />
            </div>
        },
    };
    let has_answers = store.session().document.scenario.can_make_student_copy();
    let is_student_copy = has_answers && ticks.student_copy;
    let save_original = {
        let (store, status) = (store.clone(), status.setter());
        move |_| {
            let (original, run) = (
                handout(&store.session(), &Ticks::default(), false),
                store.session().replay.recording.clone(),
            );
            status.set(Download::Toml.save(&original, &run, &store.host()).join(" "));
        }
    };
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
                    } else if has_experiment {
                        <p>{ say!(page_share_changed) }</p>
                        <div class="segments" role="radiogroup" aria-label={say!(page_share_version)}>
                            { version(say!(page_share_written), false) }
                            { version(say!(page_share_experiment), true) }
                        </div>
                    }
                    if has_draft {
                        <p class="help bad">{ say!(page_share_draft) }</p>
                    }
                    <p>{ way.advice(&lab) }</p>
                    { product }
                    <p class="help" role="status">{ &*status }</p>
                    <div class="cluster exports" role="group" aria-label={say!(page_share_export)}>
                        <p class="heading">{ say!(page_share_export) }</p>
                        { for Download::EXPORTS.map(|export| download("", export)) }
                    </div>
                </div>
                <Options ticks={ticks.clone()} scenario={lab.scenario.clone()} {can_compare} {has_answers}
                    onchange={kept.callback(|choices, ticks| choices.ticks = ticks)} />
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
