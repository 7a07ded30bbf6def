//! The runs that a learner has tried. A hand-in has them all, since each task may have been met by another.

use serde::{Deserialize, Serialize};

use super::Session;
use crate::scenario::Scenario;

pub const ATTEMPTS_MAX: usize = 200;
/// Even with every byte escaped, these fit a hand-in.
const BYTES_MAX: usize = 400_000;
/// The attempts at this many documents are kept, for when Undo or Back brings one of them back.
const DOCUMENTS_MAX: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// The settings and the actions, as a scenario file.
    pub run: String,
    /// Whether it ticked a task. Such a run is the last to be forgotten.
    pub ticked: bool,
}

impl Session {
    /// Whether the lab has "Hand in".
    pub fn takes_homework(&self) -> bool {
        self.guide.is_some() && self.document.scenario.view.hand_in && !self.view.is_practice
    }

    /// Oldest first.
    pub fn attempts(&self) -> &[Attempt] {
        let own = self.attempts.iter().find(|(written, _)| *written == self.document.scenario);
        own.map_or(&[], |(_, attempts)| attempts)
    }

    pub(super) fn forget_attempts(&mut self) {
        self.attempts.retain(|(written, _)| *written != self.document.scenario);
    }

    /// Keeps the learner's own run, with the design that the finder judges if that differs.
    pub(super) fn note_attempt(&mut self, ticked: bool) {
        let has_goals = self.guide.as_ref().is_some_and(|guide| !guide.progress.met.is_empty());
        if has_goals
            && self.takes_homework()
            && !self.shows_offer()
            && (ticked || !self.experiment.is_empty())
        {
            let text = |run: &Scenario| Scenario { actions: run.actions.clone(), ..run.set_up() }.to_toml();
            let runs = [text(&self.design()), text(self.scenario())];
            self.add_attempts(runs.map(|run| Attempt { run, ticked }).into());
        }
    }

    pub(super) fn add_attempts(&mut self, new: Vec<Attempt>) {
        if new.is_empty() {
            return;
        }
        let mut all = self.attempts().to_vec();
        for mut attempt in new {
            if let Some(same) = all.iter().position(|it| it.run == attempt.run) {
                attempt.ticked |= all.remove(same).ticked;
            }
            all.push(attempt);
            while all.len() > ATTEMPTS_MAX || all.iter().map(|it| it.run.len()).sum::<usize>() > BYTES_MAX {
                all.remove(all.iter().position(|it| !it.ticked).unwrap_or(0));
            }
        }
        self.forget_attempts();
        self.attempts.truncate(DOCUMENTS_MAX - 1);
        self.attempts.insert(0, (self.document.scenario.clone(), all));
    }
}
