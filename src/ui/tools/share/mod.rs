//! The "Share or embed" panel.

mod options;
mod ways;

use web_sys::Element;
use yew::prelude::*;

use super::copy::CopyButton;
use super::{ToolElement, ToolProps, mute, use_scenario};
use crate::scenario::Scenario;
use crate::ui::widgets::value_of;
use options::Options;
use ways::{Download, Product, Way};

#[component]
pub fn Share(ToolProps { lab, tool }: &ToolProps) -> Html {
    let own = use_scenario(lab);
    let way = use_state(|| Way::Link);
    let site = use_state(|| tool.base());
    let status = use_state(String::new);
    // The ticks change what is shared. Here they could hide this very panel.
    let view = use_state(|| None);
    let forget_view = view.setter();
    use_effect_with(own.clone(), move |_| forget_view.set(None));
    let scenario = Scenario { view: (*view).clone().unwrap_or_else(|| own.view.clone()), ..(*own).clone() };

    let choice = |choice: Way| {
        let (way, status, checked) = (way.setter(), status.setter(), *way == choice);
        let onchange = move |_| {
            way.set(choice);
            status.set(String::new());
        };
        html! {
            <label>
                <input type="radio" name="way" {checked} {onchange} />
                <strong>{ choice.name() }</strong>{ " " }<small>{ choice.place() }</small>
            </label>
        }
    };
    let download = |class: &'static str, download: Download| {
        let (tool, scenario, status) = (tool.clone(), scenario.clone(), status.setter());
        let onclick = move |_| status.set(download.save(&scenario, &tool));
        html! { <button type="button" {class} {onclick}>{ download.label() }</button> }
    };
    let product = match way.product(&site, &scenario) {
        Product::File(file) => html! { <div class="cluster">{ download("primary", file) }</div> },
        Product::Text(text) => html! {
            <div class="stack">
                <Snippet key={way.name()} {text} tool={tool.clone()} />
                <Site key="site" site={site.clone()} />
            </div>
        },
    };
    let (lab, set_view) = (lab.clone(), view.setter());
    html! {
        <div class="sheet share">
            <div class="lead">
                <p class="heading">{ "Where is it going?" }</p>
                <button type="button" onclick={move |_| lab.show_panel("")}>{ "Back to the lab" }</button>
            </div>
            <div class="ways" role="radiogroup" aria-label="Where is it going?">{ for Way::ALL.map(choice) }</div>
            <div class="columns">
                <div class="stack">
                    <p>{ way.advice(&scenario) }</p>
                    { product }
                    <p class="help" role="status">{ &*status }</p>
                    <div class="cluster exports" role="group" aria-label="Export this run">
                        <p class="heading">{ "Export this run" }</p>
                        { for Download::EXPORTS.map(|export| download("", export)) }
                    </div>
                </div>
                <Options view={scenario.view.clone()} onchange={move |view| set_view.set(Some(view))} />
            </div>
            <Preview link={scenario.to_link()} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct SnippetProps {
    text: AttrValue,
    tool: ToolElement,
}

#[component]
fn Snippet(SnippetProps { text, tool }: &SnippetProps) -> Html {
    let area = use_node_ref();
    let rows = text.lines().count().clamp(4, 9).to_string();
    html! {
        <div class="stack">
            <textarea ref={&area} readonly=true {rows} aria-label="Text to paste" value={text} />
            <CopyButton class="primary" tool={tool.clone()} {text} field={area.clone()} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct SiteProps {
    site: UseStateHandle<String>,
}

#[component]
fn Site(SiteProps { site }: &SiteProps) -> Html {
    let setter = site.setter();
    let oninput = move |event: InputEvent| setter.set(value_of(&event));
    let local = ["file:", "//localhost", "//127.0.0.1", "//[::1]"].iter().any(|mark| site.contains(mark));
    let (class, warning) = match () {
        () if local => ("help bad", "Only this computer can open that address. "),
        () if !site.contains("//") => ("help", "Without https://, that is a folder on the page's own site. "),
        () => ("help", ""),
    };
    html! {
        <div class="stack">
            <label class="field">{ "acklab is hosted at" }<input type="text" value={(**site).clone()} {oninput} /></label>
            <p {class}>{ warning }{ "Nowhere to host it? Choose One file or SCORM: they need no address." }</p>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct PreviewProps {
    link: AttrValue,
}

/// Every way carries this same lab. A frame of a way's own output would load from the address that was typed,
/// and a strict Content Security Policy would block it.
#[component]
fn Preview(PreviewProps { link }: &PreviewProps) -> Html {
    let frame = use_node_ref();
    use_effect_with(frame.clone(), |frame| {
        let muted = frame.cast::<Element>().map(|frame| mute(&frame));
        move || drop(muted)
    });
    html! {
        <div class="stack preview" ref={frame} role="group" aria-label="Preview">
            <p class="heading">{ "Preview: what your readers get" }</p>
            <ack-lab {link}></ack-lab>
        </div>
    }
}
