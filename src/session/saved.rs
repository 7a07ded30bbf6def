//! What a page keeps of a lab, to have it back after a reload.

use serde::{Deserialize, Serialize};

use super::transition::Transition;
use super::{Attempt, Command, Document, Draft, Experiment, GuideCommand, Session, Tool};
use crate::scenario::{Error, Scenario};

/// Browsers keep these across releases, so a field may be added but never changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Saved {
    pub text: String,
    pub own: bool,
    pub draft: Option<String>,
    /// The scenario that the experiment makes of the text, if there is one.
    pub run: Option<String>,
    /// The reader's own set-up, if `run` is the finder's and has other messages or steps.
    pub design: Option<String>,
    pub progress: Option<String>,
    pub tool: Option<String>,
    pub differences: Option<Vec<String>>,
    pub sharing: Option<String>,
    pub attempts: Vec<Attempt>,
}

impl Session {
    pub fn saved(&self) -> Saved {
        // The run that an answer offers is not the learner's work.
        let experiment = self.experiment.set_aside.as_deref().unwrap_or(&self.experiment);
        let (written, design) = (&self.document.scenario, experiment.without_found_set_up());
        Saved {
            text: self.document.text.clone(),
            own: self.document.is_own,
            draft: self.draft.as_ref().map(|draft| draft.text.clone()),
            run: (!experiment.is_empty()).then(|| experiment.over(written).to_toml()),
            design: (design != *experiment).then(|| design.over(written).set_up().to_toml()),
            progress: self.guide.as_ref().map(|guide| guide.progress.state()),
            // A page may take the whole screen only when a button is pressed.
            tool: self.view.tool.filter(|tool| *tool != Tool::Present).map(|tool| tool.word().to_owned()),
            differences: self.view.differences.clone(),
            sharing: self.view.sharing.clone(),
            attempts: self.attempts().to_vec(),
        }
    }

    pub(super) fn restoration(&self, saved: Saved) -> Result<Transition, Error> {
        let document = Document::read(saved.text, saved.own)?;
        let read = |text: Option<String>| text.as_deref().map(Scenario::from_toml).transpose();
        let experiment = match (read(saved.run)?, read(saved.design)?) {
            (Some(run), Some(design)) => Experiment::towards_found(&document.scenario, design, &run),
            (Some(run), None) => Experiment::towards(&document.scenario, &run),
            (None, _) => Experiment::default(),
        };
        let mut transition = Transition::reopening(document, experiment);
        transition.draft = saved.draft.map(|text| Draft { text, error: None });
        transition.then.extend(saved.progress.map(|state| Command::Guide(GuideCommand::Restore(state))));
        transition.then.push(Command::Guide(GuideCommand::RestoreAttempts(saved.attempts)));
        transition.then.push(Command::Compare(saved.differences));
        transition.then.extend(saved.sharing.map(Command::Share));
        transition
            .then
            .extend([Command::Show(saved.tool.as_deref().and_then(Tool::from_word)), Command::TryDraft]);
        Ok(transition)
    }
}
