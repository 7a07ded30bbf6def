//! The words for where a run stands.

use super::{Notice, Session};
use crate::diagram::Row;
use crate::guide::Guide;
use crate::run::Ending;
use crate::say;
use crate::words::listed;

impl Session {
    /// What just happened, and the sentences that say why.
    pub fn caption(&self) -> (String, Vec<String>) {
        let (recording, wording) = (self.recording(), self.wording());
        if let Some(verdict) = self.verdict() {
            let ending = verdict.ends_the_story.then(|| say!(story_all_won));
            return (verdict.say, [verdict.why].into_iter().chain(ending).collect());
        }
        match self.row() {
            _ if self.is_finished() => {
                (say!(page_the_end, totals = self.replay.summary.totals.summary()), self.closing())
            }
            Some(row) => (row.sentence(recording, &wording), vec![row.reason(recording, &wording)]),
            None if self.view.playing => (say!(page_starting), Vec::new()),
            None if self.awaits_prediction() => (say!(page_ready), vec![say!(page_choose_to_start)]),
            None => (say!(page_ready), vec![say!(page_press_play)]),
        }
    }

    fn awaits_prediction(&self) -> bool {
        let predicts = |guide: &Guide| guide.question().is_some_and(|question| question.is_prediction());
        self.guide.as_ref().is_some_and(|guide| predicts(guide) && guide.chosen().is_none())
    }

    /// Of the selected message, or else of the one that the learner's last act bore on, or else of the worst.
    fn closing(&self) -> Vec<String> {
        let (recording, view) = (self.recording(), &self.view);
        let (ledger, mut sentences) = (recording.ledger(), Vec::new());
        if recording.ending() != Ending::Rest {
            sentences.push(recording.ending().sentence(&self.scenario().names));
        }
        let pressed = view.last_press.as_ref().filter(|_| view.selected.is_none());
        if let Some((action, _)) = pressed {
            sentences.push(say!(page_you_pressed, action = self.scenario().describe(action)));
        }
        let about =
            view.selected.or(view.subject).or(self.replay.summary.gravest.filter(|_| pressed.is_none()));
        let in_bulk =
            self.replay.summary.refusal_note.clone().filter(|_| view.selected.is_none() && pressed.is_none());
        sentences.extend(in_bulk.or_else(|| Some(ledger.why(about?, &self.wording()))));
        // A press that bore on no message, such as a Fix with nothing to mend, is explained by its own row.
        let is_the_press = |row: &&Row| pressed.is_some_and(|(_, due)| row.first as usize == *due);
        if let Some(row) = self.row().filter(is_the_press).filter(|_| about.is_none()) {
            let wording = self.wording();
            sentences.extend([row.sentence(recording, &wording), row.reason(recording, &wording)]);
        }
        sentences
    }

    /// What the last press has set up, until the run gets there.
    pub fn armed(&self) -> Option<String> {
        let (action, _) = self.view.last_press.as_ref().filter(|(_, due)| *due >= self.position())?;
        Some(say!(page_armed, action = self.scenario().describe(action)))
    }

    /// For a screen reader. `None` while a run plays, when what it was last told stands.
    pub fn announcement(&self) -> Option<String> {
        let caption = || {
            let (what, why) = self.caption();
            [vec![what], why].concat().join(" ")
        };
        (!self.view.is_quiet).then(|| self.armed().filter(|_| !self.is_finished()).unwrap_or_else(caption))
    }

    /// A run that shows one side of a dilemma may change a service. This says how.
    fn found_redesign(&self) -> Option<String> {
        let own = self.experiment.services.as_ref().unwrap_or(&self.document.scenario.services);
        let mut pairs = self.experiment.found_services.as_ref()?.iter().zip(own);
        let (found, own) = pairs.find(|(found, own)| found != own)?;
        let (service, steps, shared) = (&found.name, found.steps.join(", "), &self.scenario().consumer);
        Some(match found.settings(shared).idempotent == own.settings(shared).idempotent {
            true => say!(system_found_steps, service = service, steps = steps),
            false => say!(system_found_idempotent, service = service, steps = steps),
        })
    }

    pub fn notice(&self) -> Option<String> {
        let scenario = self.scenario();
        Some(match self.view.notice.as_ref()? {
            Notice::Opened if scenario.title.is_empty() => say!(page_opened_untitled),
            Notice::Opened => say!(page_opened, title = &scenario.title),
            Notice::Found => self.found_redesign().unwrap_or_else(|| say!(page_found)),
            Notice::CutOff(actions) => {
                let described: Vec<String> = actions.iter().map(|action| scenario.describe(action)).collect();
                say!(page_cut_off, actions = listed(&described))
            }
            Notice::AsWritten => say!(page_as_written),
            Notice::Unfit => say!(page_unfit),
        })
    }
}
