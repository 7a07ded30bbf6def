//! Tick-boxes for the shared scenario's `[view]`.

use yew::prelude::*;

use crate::scenario::{Panel, Theme, View};

#[derive(PartialEq, Properties)]
pub struct OptionsProps {
    pub view: View,
    pub onchange: Callback<View>,
}

fn toggled(view: &View, panel: Panel) -> View {
    let shown = Panel::ALL.iter().filter(|other| view.shows(**other) != (**other == panel));
    let words: Vec<String> = shown.map(|panel| panel.word().to_owned()).collect();
    View { panels: (words.len() < Panel::ALL.len()).then_some(words), ..view.clone() }
}

#[component]
pub fn Options(OptionsProps { view, onchange }: &OptionsProps) -> Html {
    let input = |kind: &'static str, label: &'static str, checked: bool, next: View| {
        let (onchange, name) =
            (onchange.reform(move |_| next.clone()), (kind == "radio").then_some("shared-theme"));
        html! { <label><input type={kind} {name} {checked} {onchange} />{ label }</label> }
    };
    let panel = |&panel: &Panel| input("checkbox", panel.label(), view.shows(panel), toggled(view, panel));
    let theme =
        |&theme: &Theme| input("radio", theme.label(), view.theme == theme, View { theme, ..view.clone() });
    html! {
        <div class="stack options">
            <p class="heading">{ "What it shows" }</p>
            <div class="ticks" role="group" aria-label="Panels">{ for Panel::ALL.iter().map(panel) }</div>
            <div class="ticks">
                { input("checkbox", "Autoplay", view.autoplay, View { autoplay: !view.autoplay, ..view.clone() }) }
            </div>
            <div class="segments" role="radiogroup" aria-label="Theme">{ for Theme::ALL.iter().map(theme) }</div>
        </div>
    }
}
