//! How much of the experiment is shared with the author's text.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};
use yew::prelude::*;

use crate::say;
use crate::scenario::Scenario;
use crate::session::Session;
use crate::ui::store::use_select;

const CHANGES_LISTED_MAX: usize = 6;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Version {
    #[default]
    Written,
    /// The changed set-up with the author's own actions: a review's fix without the finder's run.
    Settings,
    Experiment,
}

impl Version {
    /// `None` if the lab has no such version apart from the others.
    pub fn of(self, session: &Session) -> Option<Scenario> {
        match self {
            Version::Written => Some(Scenario::clone(&session.document.scenario)),
            Version::Settings => session.with_settings_alone(),
            Version::Experiment => (!session.experiment.is_empty()).then(|| session.scenario().clone()),
        }
    }

    /// Its name, and what it has that the text does not.
    fn words(self, session: &Session) -> Option<(String, String)> {
        let (name, mut changes) = match (self, &self.of(session)?) {
            (Version::Written, _) => (say!(page_share_written), Vec::new()),
            (Version::Settings, shared) => {
                (say!(page_share_settings), session.experiment.without_presses().describe(shared))
            }
            (Version::Experiment, shared) => {
                (say!(page_share_experiment), session.experiment.describe(shared))
            }
        };
        if let count @ 1.. = changes.len().saturating_sub(CHANGES_LISTED_MAX) {
            changes.truncate(CHANGES_LISTED_MAX);
            changes.push(say!(page_compare_more, count = count));
        }
        Some((name, changes.join(" · ")))
    }
}

/// Tells one experiment from another, also after a reload.
pub fn experiment_hash(session: &Session) -> u64 {
    let (mut hasher, run) = (DefaultHasher::new(), session.scenario());
    Scenario { actions: run.actions.clone(), ..run.set_up() }.to_toml().hash(&mut hasher);
    hasher.finish()
}

#[derive(PartialEq, Properties)]
pub struct VersionsProps {
    pub chosen: Version,
    pub onchange: Callback<Version>,
}

#[component]
pub fn Versions(VersionsProps { chosen, onchange }: &VersionsProps) -> Html {
    let (offered, has_answers) = &*use_select(|session| {
        let all = [Version::Written, Version::Settings, Version::Experiment].into_iter();
        let offered = Vec::from_iter(all.filter_map(|version| Some((version, version.words(session)?))));
        (offered, session.document.scenario.has_answers())
    });
    let choice = |&(version, (ref name, ref changes)): &(Version, (String, String))| {
        html! {
            <label>
                <input type="radio" name="version" checked={version == *chosen} onchange={onchange.reform(move |_| version)} />
                <span><strong>{ name }</strong>{ " " }<small>{ changes }</small></span>
            </label>
        }
    };
    html! {
        <>
            <p>{ say!(page_share_changed) }</p>
            <div class="ticks whole" role="radiogroup" aria-label={say!(page_share_version)}>{ for offered.iter().map(choice) }</div>
            if *has_answers && *chosen != Version::Written {
                <p class="help bad">{ say!(page_share_answers_may_change) }</p>
            }
        </>
    }
}
