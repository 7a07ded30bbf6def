//! One lab's store, in three parts that never overwrite each other.
//!
//! The [`Document`] is the author's text, the [`Experiment`] is what has been changed and pressed on top of it, and
//! the [`View`] is where the reader is looking. Only a [`Command`] changes them. Nothing here knows of browsers, so
//! all that a click can do is tested natively.

mod attempts;
mod caption;
mod command;
mod document;
mod experiment;
mod failure;
mod guided;
mod journey;
pub mod ledger;
mod playhead;
mod press;
mod redesign;
mod replay;
mod rewrite;
mod saved;
mod shared;
mod story;
mod transition;
mod view;

use std::collections::VecDeque;
use std::rc::Rc;

pub use attempts::{ATTEMPTS_MAX, Attempt};
pub use command::{Command, GuideCommand};
pub use document::{Document, Draft};
pub use experiment::Experiment;
pub use press::fired_at;
pub use redesign::{Member, Redesign, sent_keys};
pub use replay::{Replay, Summary, record};
pub use rewrite::rewrite;
pub use saved::Saved;
pub use shared::Shared;
pub use story::Verdict;
pub use view::{GivenFile, Menu, Notice, Refusal, SPEEDS, Tool, Unread, View};

use crate::guide::Guide;
use crate::job::Job;
use crate::narrate::Wording;
use crate::run::{Recording, Scene};
use crate::scenario::{Error, Panel, Scenario};
use transition::{Checkpoint, Prepared};

pub struct Session {
    pub document: Rc<Document>,
    /// Text that has been typed, and is not the document because it has an error or has yet to be tried.
    pub draft: Option<Draft>,
    pub experiment: Experiment,
    pub view: View,
    /// The learner's answers, if the document has a guide.
    pub guide: Option<Guide>,
    /// The run of the experiment on the document.
    pub replay: Shared<Replay>,
    /// The folders and the ledger at the playhead. On a long seek it takes several slices to get there.
    pub scene: Scene,
    /// Counts the runs that have been put on show. At 0, nothing has been opened.
    pub revision: u32,
    /// Counts the documents that have been opened. Editing one does not open another.
    pub openings: u32,
    /// Counts the runs that took the place of another, and did not go on from it.
    pub replacements: u32,
    undo: Vec<Checkpoint>,
    /// The progress in guides that have since been reworded or closed, for when they come back.
    earlier_progress: Vec<String>,
    /// What the learner has tried on each of the last few documents.
    attempts: Vec<(Rc<Scenario>, Vec<Attempt>)>,
    /// The command that is being carried out, and those that wait for it.
    running: Option<(Command, Job<Result<Prepared, Error>>)>,
    waiting: VecDeque<Command>,
    /// The errors that the page around the lab has yet to be told of.
    errors: VecDeque<Error>,
}

impl Default for Session {
    fn default() -> Session {
        let document = Rc::new(Document::default());
        let replay = Shared::new(Replay::of(Scenario::clone(&document.scenario)));
        Session {
            scene: Scene::new(&replay.recording),
            document,
            replay,
            draft: None,
            experiment: Experiment::default(),
            view: View::default(),
            guide: None,
            revision: 0,
            openings: 0,
            replacements: 0,
            undo: Vec::new(),
            earlier_progress: Vec::new(),
            attempts: Vec::new(),
            running: None,
            waiting: VecDeque::new(),
            errors: VecDeque::new(),
        }
    }
}

impl Session {
    /// Takes a command, to be carried out by [`Session::work`] after all those before it.
    pub fn send(&mut self, command: Command) {
        if command.is_immediate() {
            return self.start(command);
        }
        // Dragging the scrubber over a long run would otherwise queue a seek for every pixel.
        if matches!((self.waiting.back(), &command), (Some(Command::Seek(_)), Command::Seek(_))) {
            self.waiting.pop_back();
        }
        self.waiting.push_back(command);
    }

    /// Carries out commands until none is left, or until long work finds that its slice `is_over`.
    pub fn work(&mut self, is_over: &dyn Fn() -> bool) {
        loop {
            if let Some((command, mut job)) = self.running.take() {
                match job.advance(is_over) {
                    Some(Ok(prepared)) => self.commit(prepared),
                    Some(Err(error)) => self.refuse(&command, error),
                    None => return self.running = Some((command, job)),
                }
            }
            if !self.catch_up(is_over) {
                return;
            }
            let Some(command) = self.waiting.pop_front() else { return };
            self.start(command);
        }
    }

    /// Carries out a command however long it takes. A refused one changes nothing.
    pub fn apply(&mut self, command: Command) -> Result<(), Error> {
        self.send(command);
        self.work(&|| false);
        self.take_error().map_or(Ok(()), Err)
    }

    pub fn take_error(&mut self) -> Option<Error> {
        self.errors.pop_front()
    }

    pub fn has_commands_waiting(&self) -> bool {
        self.running.is_some() || !self.waiting.is_empty()
    }

    pub fn is_busy(&self) -> bool {
        self.has_commands_waiting() || !self.scene.is_at(self.position())
    }

    /// While a run is being simulated, the steps that it has taken.
    pub fn steps_simulated(&self) -> Option<u64> {
        self.running.as_ref().map(|(_, job)| job.steps())
    }

    pub fn is_open(&self) -> bool {
        self.revision > 0
    }

    pub fn is_presenting(&self) -> bool {
        self.view.tool == Some(Tool::Present)
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn recording(&self) -> &Recording {
        &self.replay.recording
    }

    /// The experiment laid over the document.
    pub fn scenario(&self) -> &Scenario {
        self.recording().scenario()
    }

    pub fn wording(&self) -> Wording<'_> {
        Wording::new(&self.recording().run.sim)
    }

    /// What the finder is asked about: the scenario, with its own messages and steps in place of a found run's.
    pub fn design(&self) -> Scenario {
        self.experiment.without_found_set_up().over(&self.document.scenario)
    }

    /// The author's own run under the changed set-up, if that is neither the run as written nor the one on show.
    pub fn with_settings_alone(&self) -> Option<Scenario> {
        let settings = self.experiment.without_presses();
        let is_another = !settings.is_empty() && settings != self.experiment;
        settings.over(&self.document.scenario).checked().ok().filter(|_| is_another)
    }

    /// The scenario with the differences that the Compare panel has.
    pub fn compared(&self) -> Scenario {
        let mut scenario = self.scenario().clone();
        if let Some(differences) = &self.view.differences {
            scenario.view.compare = Some(differences.clone()).filter(|them| !them.is_empty());
        }
        // The set-up may have changed since they were chosen, so that they no longer fit.
        scenario.checked().unwrap_or_else(|_| self.scenario().clone())
    }

    /// For a comparison that has none yet, or only some that the lab has since taken up: the differences under which
    /// the worst message fares better.
    pub fn suggested_differences(&self) -> Option<Vec<String>> {
        let is_taken_up =
            || self.compared().compared().is_ok_and(|it| it.set_up() == self.scenario().set_up());
        let is_chosen = match &self.view.differences {
            Some(differences) => differences.is_empty() || !is_taken_up(),
            None => self.scenario().view.compare.is_some(),
        };
        let cure = self.replay.cure(self.replay.summary.gravest.filter(|_| !is_chosen)?)?;
        self.scenario().with_differences(cure).ok()?.view.compare
    }

    /// A file that opens what is on show: the author's text, with the experiment written into it.
    pub fn text(&self) -> String {
        match self.view.tool {
            Some(Tool::Compare) => self.document.rewritten_as(&self.compared()),
            _ => self.document.rewritten_as(self.scenario()),
        }
    }

    /// Whether the reader is writing this lab, and so must always have Edit and Share.
    pub fn is_author(&self) -> bool {
        self.view.for_author || self.document.is_own
    }

    /// Whether the lab has this panel, or a button for it.
    pub fn shows(&self, panel: Panel) -> bool {
        let written = &self.document.scenario;
        match self.is_author() {
            // A student may open their copy on the Lab page, where everyone is an author.
            true if written.view.student_copy && matches!(panel, Panel::Finder | Panel::Compare) => {
                written.shows_learners(panel)
            }
            true => matches!(panel, Panel::Text | Panel::Share) || written.view.shows(panel),
            false => written.shows_learners(panel),
        }
    }
}
