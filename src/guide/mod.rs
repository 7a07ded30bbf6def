//! One learner's way through a scenario's steps, questions and tasks, or its chapters.
//!
//! It holds the answers and judges them. [`crate::session`] plays the runs that they call for.

mod advice;
mod audit;
mod edits;
mod fairness;
mod marker;
mod probes;
mod progress;
mod runs;
mod stops;
mod story;
mod variations;

use std::rc::Rc;

pub use advice::Advice;
pub use audit::audit;
pub use fairness::{Fairness, fairness};
pub use marker::{Marker, Refusal};
pub use progress::{Progress, Score, mark};
pub use runs::{offered_run, search_set_up, solutions};
pub use stops::Stop;
pub use story::Story;

use crate::diagram::Diagram;
use crate::narrate::Wording;
use crate::run::{Recording, Run};
use crate::say;
use crate::scenario::guide::{Answer, Needs, Question};
use crate::scenario::{Panel, Scenario};

/// What the author wrote, and what its run shows.
#[derive(PartialEq, Eq)]
struct Lesson {
    marker: Marker,
    stops: Vec<Stop>,
    /// For each answer to each question, whether it is right, and what is said of it.
    key: Vec<Vec<(bool, String)>>,
}

#[derive(Clone, PartialEq)]
pub struct Guide {
    lesson: Rc<Lesson>,
    pub progress: Progress,
    /// A question's index, or one past them for the tasks. In a story, a chapter's.
    pub page: usize,
    /// A prediction has been made, and its run has yet to end.
    pub in_suspense: bool,
    /// Whether the tasks have been held against the run on show.
    judged: bool,
    /// The last set-up that the finder could not break.
    held: Option<Rc<Scenario>>,
}

/// How the run on show stands to the one that a prediction is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PredictedRun {
    OnShow,
    /// It is another run, in which the same answer comes true.
    Agrees,
    Differs,
}

/// Whether each answer is right, and what to say of it. Of a prediction, that is what really happened.
fn key(question: &Question, run: &Run) -> Vec<(bool, String)> {
    let right = runs::key(question, run);
    let came_true = right.iter().position(|right| *right).map(|index| &question.answers[index]);
    let reason = |answer: &Answer| {
        if !question.is_prediction() {
            return Some(answer.why.clone());
        }
        let own = [Some(answer), came_true].into_iter().flatten().find(|it| !it.why.is_empty());
        own.map(|answer| answer.why.clone()).or_else(|| {
            let named = answer.expects[0].message.filter(|id| run.ledger.ids().contains(id));
            let message = named.or_else(|| run.ledger.gravest_message()).or_else(|| run.ledger.ids().next());
            Some(run.ledger.why(message?, &Wording::new(&run.sim)))
        })
    };
    right
        .iter()
        .zip(&question.answers)
        .map(|(right, answer)| (*right, reason(answer).unwrap_or_default()))
        .collect()
}

impl Guide {
    /// Predictions and steps are about the run of the scenario as its author wrote it.
    pub fn new(recording: &Recording, diagram: &Diagram) -> Guide {
        let written = recording.scenario();
        let key = written.questions.iter().map(|question| key(question, &recording.run)).collect();
        Guide {
            progress: Progress::new(written),
            lesson: Rc::new(Lesson {
                marker: Marker::new(written),
                stops: stops::of(recording, diagram),
                key,
            }),
            page: 0,
            in_suspense: false,
            judged: false,
            held: None,
        }
    }

    pub fn written(&self) -> &Scenario {
        &self.lesson.marker.written
    }

    /// Takes the words of the same guide in another language, and keeps the learner's place.
    pub fn take_words_of(&mut self, reworded: Guide) {
        self.lesson = reworded.lesson;
    }

    pub fn stops(&self) -> &[Stop] {
        &self.lesson.stops
    }

    pub fn can_restore(&self, state: &str) -> bool {
        Progress::read(state, self.written()).is_some()
    }

    /// Takes up where a [`Score::state`] left off. One of another guide, or none, starts afresh.
    pub fn restore(&mut self, state: &str) {
        let restored = Progress::read(state, self.written()).unwrap_or_else(|| Progress::new(self.written()));
        if restored != self.progress {
            self.progress = restored;
            self.turn_to((0..self.pages()).find(|page| !self.is_done(*page)).unwrap_or(usize::MAX));
        }
    }

    pub fn pages(&self) -> usize {
        self.lesson.key.len() + usize::from(!self.written().tasks.is_empty()) + self.written().chapters.len()
    }

    /// The open chapter.
    pub fn story(&self) -> Option<Story<'_>> {
        Story::at(self.written(), self.page)
    }

    pub fn turn_to(&mut self, page: usize) {
        (self.page, self.in_suspense) = (page.min(self.pages().saturating_sub(1)), false);
    }

    pub fn question(&self) -> Option<&Question> {
        self.written().questions.get(self.page)
    }

    pub fn is_right(&self, question: usize, answer: usize) -> bool {
        self.lesson.key[question][answer].0
    }

    /// A prediction is done once it is made, and any other question once a right answer is found.
    pub fn is_done(&self, page: usize) -> bool {
        if self.written().is_story() {
            return self.progress.met[page];
        }
        let Some(question) = self.written().questions.get(page) else {
            return self.progress.met.iter().all(|met| *met);
        };
        self.progress.tried[page].iter().any(|answer| {
            question.is_prediction() || self.written().view.student_copy || self.is_right(page, *answer)
        })
    }

    pub fn score(&self) -> Score {
        let (questions, met) =
            (0..self.lesson.key.len(), self.progress.met.iter().filter(|met| **met).count());
        let first_try =
            |page: &usize| self.progress.tried[*page].first().is_some_and(|it| self.is_right(*page, *it));
        Score {
            done: questions.clone().filter(|page| self.is_done(*page)).count() + met,
            total: questions.len() + self.progress.met.len(),
            correct: questions.filter(first_try).count() + met,
            state: self.progress.state(),
        }
    }

    /// Answers the question on show. False if that is refused: a prediction cannot be taken back.
    pub fn choose(&mut self, answer: usize) -> bool {
        let Some(question) = self.question().filter(|it| answer < it.answers.len()) else { return false };
        let (predicts, tried) = (question.is_prediction(), &mut self.progress.tried[self.page]);
        if predicts && !tried.is_empty() {
            return false;
        }
        // The first try is the one that scores, and the last is the one on show.
        if let Some(again) = tried.iter().skip(1).position(|it| *it == answer) {
            tried.remove(again + 1);
        }
        if tried.last() != Some(&answer) {
            tried.push(answer);
        }
        self.in_suspense = predicts;
        true
    }

    /// The answer on show.
    pub fn chosen(&self) -> Option<usize> {
        self.progress.tried.get(self.page)?.last().copied()
    }

    /// What to say of the answer on show.
    pub fn reason(&self) -> Option<&str> {
        self.chosen().map(|chosen| self.lesson.key[self.page][chosen].1.as_str())
    }

    /// The run that the answer on show offers, or why it cannot be made.
    pub fn offered(&self) -> Option<Result<Scenario, String>> {
        let question = self.question()?;
        offered_run(self.written(), question, &question.answers[self.chosen()?])
    }

    pub fn expect_another_run(&mut self) {
        self.judged = false;
    }

    /// Ticks the tasks that the learner's run meets. Each run is judged once.
    pub fn judge(&mut self, run: &Run) {
        if !std::mem::replace(&mut self.judged, true) {
            let (marker, written) = (&self.lesson.marker, &self.lesson.marker.written);
            for (index, met) in self.progress.met.iter_mut().enumerate().take(written.tasks.len()) {
                *met = *met || marker.mark(index, run).is_ok();
            }
            for (story, met) in (0..).map_while(|index| Story::at(written, index)).zip(&mut self.progress.met)
            {
                *met = *met || story.is_won_by(run);
            }
        }
    }

    /// The run on show has been played to its end.
    pub fn see_the_end(&mut self) {
        self.in_suspense = false;
        if self.pages() == 0 {
            self.progress.met.fill(true);
        }
    }

    /// Whether the page on show has a task that the finder judges.
    pub fn needs_finder(&self) -> bool {
        self.question().is_none() && self.written().tasks.iter().any(|task| task.needs == Needs::Finder)
    }

    /// The finder has found no way to break the learner's set-up.
    pub fn credit_finder(&mut self, design: &Scenario) {
        let marker = &self.lesson.marker;
        for (index, (task, met)) in marker.written.tasks.iter().zip(&mut self.progress.met).enumerate() {
            *met = *met || (task.needs == Needs::Finder && marker.mark_design(index, design).is_ok());
        }
        self.held = Some(Rc::new(design.set_up()));
    }

    /// For the question on show, under a run that is not the author's own.
    pub fn compare_prediction(&self, run: &Run) -> PredictedRun {
        let Some(question) = self.question().filter(|it| it.is_prediction()) else {
            return PredictedRun::OnShow;
        };
        let agrees =
            runs::key(question, run).into_iter().eq(self.lesson.key[self.page].iter().map(|it| it.0));
        if agrees { PredictedRun::Agrees } else { PredictedRun::Differs }
    }

    /// The first prediction that no learner could get right.
    pub fn hopeless_prediction(&self) -> Option<usize> {
        let mut questions = self.written().questions.iter().zip(&self.lesson.key);
        questions.position(|(question, key)| question.is_prediction() && key.iter().all(|(right, _)| !right))
    }

    /// Whether the question on show is still open, so that the lab must not give its answer away.
    pub fn awaits_answer(&self) -> bool {
        // In a student copy, any answer can still be changed.
        let stays_open = self.written().view.student_copy && !self.written().questions.is_empty();
        stays_open || (self.question().is_some() && !self.is_done(self.page))
    }

    /// Whether the learner has yet to find a cure, so that the lab must not offer one.
    pub fn awaits_cure(&self) -> bool {
        self.progress.met.iter().take(self.written().tasks.len()).any(|met| !met)
    }

    /// Why `shown` cannot meet a task that is still to do, if it is easier than what the author wrote.
    pub fn objection_to(&self, shown: &Scenario) -> Option<String> {
        let written = self.written();
        let mut to_do = written.tasks.iter().zip(&self.progress.met).filter(|(_, met)| !**met);
        match shown.work_left_out(written) {
            Some(left_out) => to_do.next().map(|_| runs::objection(left_out)),
            None => (to_do.any(|(task, _)| task.needs != Needs::Finder) && !runs::is_as_hard(shown, written))
                .then(|| match written.actions.iter().find(|action| !shown.can_take(action)) {
                    Some(action) => say!(marking_cannot_happen, action = written.describe(action)),
                    None => say!(page_made_easier),
                }),
        }
    }
}

impl Scenario {
    /// Whether its text would give a learner an answer or a solution.
    pub fn has_answers(&self) -> bool {
        !(self.questions.is_empty() && self.tasks.is_empty())
    }

    /// Whether a learner's copy has this panel. One that can give an answer away must be asked for by name,
    /// and the text, which has them all, is never there.
    pub fn shows_learners(&self, panel: Panel) -> bool {
        match panel {
            Panel::Text if self.has_answers() => false,
            Panel::Services if !self.suits_the_services_editor() => false,
            Panel::Finder if self.view.student_copy && self.view.panels.is_none() => false,
            Panel::Share | Panel::Compare if self.has_answers() && self.view.panels.is_none() => false,
            _ => self.view.shows(panel),
        }
    }

    /// A lab with a guide or with chosen controls has the editor only if it has services, or lists its panels.
    pub fn suits_the_services_editor(&self) -> bool {
        let is_free = self.view.controls.is_none() && !self.is_guided();
        !self.lists_queues() && (is_free || self.has_services() || self.view.panels.is_some())
    }
}
