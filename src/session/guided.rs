//! What a guide's buttons do to the run, and what the run tells the guide.

use super::transition::{Start, Transition};
use super::{Document, Experiment, GuideCommand, Session};
use crate::guide::{Advice, Guide, PredictedRun, Stop};
use crate::run::Run;
use crate::say;
use crate::scenario::{Error, Scenario};

impl Session {
    pub(super) fn steer_guide(&mut self, command: GuideCommand) -> Option<Transition> {
        let set_up = self.design().set_up();
        let guide = self.guide.as_mut()?;
        match command {
            GuideCommand::Choose(answer) => {
                let predicts = guide.question()?.is_prediction();
                match guide.choose(answer) {
                    // A prediction is about the author's own run.
                    true if predicts => Some(self.as_written()),
                    true => self.withdrawal(),
                    false => None,
                }
            }
            GuideCommand::TakeOffer => {
                let run = guide.offered()?.ok()?;
                Some(self.offering(&run))
            }
            GuideCommand::Offer(run) => Some(self.offering(&run)),
            GuideCommand::WithdrawOffer => self.withdrawal(),
            GuideCommand::BringFaultsBack => Some(self.trying(self.with_the_authors_faults())),
            GuideCommand::TurnTo(page) => {
                guide.turn_to(page);
                self.view.chapter_turns += 1;
                self.enter_chapter(true).or_else(|| self.withdrawal())
            }
            GuideCommand::StartOver => {
                guide.restore("");
                self.forget_attempts();
                self.steer_guide(GuideCommand::TurnTo(0))
            }
            GuideCommand::Move(index) => self.make_move(index),
            GuideCommand::Holds(searched) => {
                if searched.set_up() == set_up && self.experiment.set_aside.is_none() {
                    self.tick_with(|guide, _| guide.credit_finder(&searched));
                }
                None
            }
            GuideCommand::Restore(state) => {
                guide.restore(&state);
                if state.is_empty() {
                    self.forget_attempts();
                }
                self.enter_chapter(false)
            }
            GuideCommand::RestoreAttempts(attempts) => {
                self.add_attempts(attempts);
                None
            }
        }
    }

    fn with_the_authors_faults(&self) -> Experiment {
        let (written, mut experiment) = (&self.document.scenario, self.experiment.without_presses());
        if experiment.over(written).publisher.messages < written.publisher.messages {
            experiment.changes.retain(|change| change.setting.field.key != "messages");
        }
        experiment
    }

    /// Why the run on show meets no task, and whether [`GuideCommand::BringFaultsBack`] would mend that.
    pub fn objection(&self) -> Option<(String, bool)> {
        let guide = self.guide.as_ref()?;
        let objection = guide.objection_to(self.scenario())?;
        let mended = self.with_the_authors_faults().over(guide.written());
        Some((objection, guide.objection_to(&mended).is_none()))
    }

    /// What to say of each task.
    pub fn advice(&self) -> Vec<Advice> {
        if self.document.scenario.view.student_copy {
            return self.document.scenario.tasks.iter().map(|_| Advice::default()).collect();
        }
        let advise =
            |guide: &Guide| guide.advice(&self.recording().run, &self.design(), self.has_seen_the_end());
        self.guide.as_ref().map(advise).unwrap_or_default()
    }

    pub fn has_seen_the_end(&self) -> bool {
        self.view.seen == self.replay.diagram.rows.len()
    }

    /// Whether a prediction's verdict may stand over the run on show.
    pub fn predicted_run(&self) -> PredictedRun {
        let guide = self.guide.as_ref().filter(|_| !self.experiment.is_empty());
        guide.map_or(PredictedRun::OnShow, |guide| guide.compare_prediction(&self.recording().run))
    }

    fn offering(&self, run: &Scenario) -> Transition {
        let mut offer = Experiment::towards(&self.document.scenario, run);
        offer.set_aside = self.experiment.set_aside.clone().or(Some(Box::new(self.experiment.clone())));
        self.trying(offer)
    }

    /// Puts the learner's own run back in place of an offered one.
    fn withdrawal(&self) -> Option<Transition> {
        let own = self.experiment.set_aside.as_deref()?;
        Some(self.trying(own.clone()).starting(Start::Paused(usize::MAX)))
    }

    /// A guide that asks the same as an earlier one has that one's answers.
    pub(super) fn change_guide(&mut self, guide: Option<Guide>, opens: bool) {
        let earlier = std::mem::replace(&mut self.guide, guide);
        let state = earlier.as_ref().map(|guide| guide.progress.state());
        self.earlier_progress.extend(state.filter(|state| self.earlier_progress.last() != Some(state)));
        let Some(guide) = &mut self.guide else { return };
        if let Some(state) = self.earlier_progress.iter().rfind(|state| guide.can_restore(state)) {
            guide.restore(state);
        }
        if let Some(earlier) = earlier.filter(|_| !opens) {
            guide.turn_to(earlier.page);
        }
    }

    pub(super) fn tell_guide(&mut self) {
        if self.is_finished() {
            self.judge();
            self.tick_with(|guide, _| guide.see_the_end());
        }
    }

    pub(super) fn judge(&mut self) {
        // A student copy has nothing to judge by.
        if !self.shows_offer() && !self.document.scenario.view.student_copy {
            self.tick_with(Guide::judge);
        }
    }

    /// A run that earns a tick is kept, so that a hand-in can show it.
    fn tick_with(&mut self, judge: impl FnOnce(&mut Guide, &Run)) {
        let Some(guide) = &mut self.guide else { return };
        let before = guide.progress.met.clone();
        judge(guide, &self.replay.recording.run);
        if guide.progress.met != before {
            self.note_attempt(true);
        }
    }

    /// A remark may be false of any run but the one that it was written for.
    pub(super) fn stops(&self) -> &[Stop] {
        self.guide.as_ref().filter(|_| self.experiment.is_empty()).map_or(&[], Guide::stops)
    }

    /// The last remark that the run has reached. At the end, only one that is about the end.
    pub fn stop(&self) -> Option<&Stop> {
        let reached = self.stops().iter().rfind(|stop| stop.position <= self.position());
        reached.filter(|stop| !self.is_finished() || stop.position == self.position())
    }

    pub fn shows_offer(&self) -> bool {
        self.experiment.set_aside.is_some()
    }
}

/// Refuses an edit after which every answer to a prediction is wrong.
pub(super) fn check_predictions(guide: &Guide, document: &Document) -> Result<(), Error> {
    let Some(index) = guide.hopeless_prediction() else { return Ok(()) };
    let ask = &guide.written().questions[index].ask;
    let line = document.text.lines().position(|line| line.contains("ask") && line.contains(ask));
    Err(Error { line: line.map(|line| line + 1), cause: say!(marking_no_true_answer, number = index + 1) })
}
