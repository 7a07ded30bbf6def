//! Tick-boxes for the shared scenario's `[view]`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use yew::prelude::*;

use crate::say;
use crate::scenario::{Panel, Scenario, Theme};
use crate::ui::store::use_language;

/// What has been ticked. Each that has not follows the author's text, also when that is edited.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ticks {
    /// By the word that `view.panels` has for each.
    panels: BTreeMap<String, bool>,
    autoplay: Option<bool>,
    theme: Option<String>,
    opens_in_compare: Option<bool>,
    pub student_copy: bool,
}

impl Ticks {
    /// `differences` are those that Compare would show.
    pub fn applied_to(&self, mut scenario: Scenario, differences: Option<Vec<String>>) -> Scenario {
        let ticked =
            |panel: Panel| self.panels.get(panel.word()).copied().filter(|_| scenario.can_hand_out(panel));
        let shows = |panel: &&Panel| ticked(**panel).unwrap_or(scenario.shows_learners(**panel));
        if Panel::ALL.iter().any(|panel| shows(&panel) != scenario.shows_learners(*panel)) {
            let words: Vec<String> =
                Panel::ALL.iter().filter(shows).map(|panel| panel.word().to_owned()).collect();
            scenario.view.panels = (words.len() < Panel::ALL.len()).then_some(words);
        }
        let view = &mut scenario.view;
        view.autoplay = self.autoplay.unwrap_or(view.autoplay);
        view.theme = self.theme.as_deref().and_then(Theme::from_word).unwrap_or(view.theme);
        if let Some(opens_in_compare) = self.opens_in_compare {
            view.compare = differences.filter(|_| opens_in_compare);
        }
        scenario
    }
}

#[derive(PartialEq, Properties)]
pub struct OptionsProps {
    pub ticks: Ticks,
    /// With the ticks applied.
    pub scenario: Scenario,
    /// Those that can be ticked.
    pub panels: Vec<Panel>,
    pub can_compare: bool,
    /// Whether the lab has answers that a student copy would leave out.
    pub has_answers: bool,
    pub onchange: Callback<Ticks>,
}

#[component]
pub fn Options(
    OptionsProps { ticks, scenario, panels, can_compare, has_answers, onchange }: &OptionsProps,
) -> Html {
    use_language();
    let view = &scenario.view;
    let input = |kind: &'static str, label: &str, checked: bool, next: Ticks| {
        let (onchange, name) =
            (onchange.reform(move |_| next.clone()), (kind == "radio").then_some("shared-theme"));
        html! { <label><input type={kind} {name} {checked} {onchange} />{ label }</label> }
    };
    let panel = |&panel: &Panel| {
        let (is_shown, mut next) = (scenario.shows_learners(panel), ticks.clone());
        next.panels.insert(panel.word().to_owned(), !is_shown);
        input("checkbox", panel.label(), is_shown, next)
    };
    let theme = |&theme: &Theme| {
        input(
            "radio",
            theme.label(),
            view.theme == theme,
            Ticks { theme: Some(theme.word().to_owned()), ..ticks.clone() },
        )
    };
    let compares = view.compare.is_some();
    html! {
        <div class="stack options">
            <p class="heading">{ say!(page_share_shows) }</p>
            <div class="ticks" role="group" aria-label={say!(page_share_panels)}>{ for panels.iter().map(panel) }</div>
            <div class="ticks">
                { input("checkbox", &say!(page_share_autoplay), view.autoplay, Ticks { autoplay: Some(!view.autoplay), ..ticks.clone() }) }
                if *can_compare && !view.student_copy {
                    { input("checkbox", &say!(page_share_compare), compares, Ticks { opens_in_compare: Some(!compares), ..ticks.clone() }) }
                }
            </div>
            if *has_answers {
                <div class="ticks whole">
                    { input("checkbox", &say!(homework_student_copy), ticks.student_copy, Ticks { student_copy: !ticks.student_copy, ..ticks.clone() }) }
                </div>
            }
            <div class="segments" role="radiogroup" aria-label={say!(page_share_theme)}>{ for Theme::ALL.iter().map(theme) }</div>
        </div>
    }
}
