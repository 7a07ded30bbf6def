//! A lab as slides, for Present: one sentence at a time, with each question put to the room before its answer.
//!
//! A [`Lecture`] says which run and which row the session should show. It answers nothing for the lecturer, and its
//! other runs are offers, so the lab is left as it was found.

mod picture;
mod sentences;
mod slides;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use picture::diagram;
pub use sentences::sentences;
pub use slides::{Content, Kind, Slide};

use crate::guide::{Story, solutions};
use crate::scenario::Scenario;
use crate::session::{Command, GuideCommand, Session};

const VOTES_MAX: u32 = 9_999;

/// One run, and why it is shown.
#[derive(PartialEq)]
struct Part {
    /// `None` for the run that the lab had.
    run: Option<Rc<Scenario>>,
    subject: Subject,
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    /// What the lecturer has changed or pressed.
    Experiment,
    /// The author's run, with its remarks and questions.
    Lesson,
    /// The author's way to meet this task.
    Task(usize),
    /// This chapter, once its moves up to this one are made.
    Move(usize, usize),
}

#[derive(Default)]
pub struct Lecture {
    /// The run that the lab had.
    own: Option<Scenario>,
    parts: Vec<Part>,
    part: usize,
    /// Whether the session has been asked for this part's run.
    has_asked: bool,
    /// Of this part. There are none until its run has been simulated.
    slides: Vec<Slide>,
    place: usize,
    /// For each question and answer.
    votes: BTreeMap<(usize, usize), u32>,
}

fn parts(session: &Session) -> Vec<Part> {
    let (written, mut parts) = (&*session.document.scenario, Vec::new());
    let mut add = |run: Option<Scenario>, subject| parts.push(Part { run: run.map(Rc::new), subject });
    if written.is_story() {
        for (chapter, story) in (0..).map_while(|index| Some((index, Story::at(written, index)?))) {
            for made in 0..story.chapter().moves.len() {
                if let Ok(run) = story.run_with(&vec![true; made + 1]) {
                    add(Some(run), Subject::Move(chapter, made));
                }
            }
        }
    } else if session.experiment.is_empty() {
        add(None, Subject::Lesson);
    } else {
        add(None, Subject::Experiment);
        if !(written.steps.is_empty() && written.questions.is_empty()) {
            add(Some(written.clone()), Subject::Lesson);
        }
    }
    for (index, solved) in solutions(written).into_iter().enumerate() {
        add(solved.ok(), Subject::Task(index));
    }
    if parts.is_empty() {
        parts.push(Part { run: None, subject: Subject::Experiment });
    }
    parts
}

impl Lecture {
    /// Starts presenting. A lecture that was left goes on where it was, unless the lab has changed since.
    pub fn open(&mut self, session: &Session) {
        let parts = parts(session);
        if self.own.as_ref() != Some(session.scenario()) || self.parts != parts {
            *self = Lecture { own: Some(session.scenario().clone()), parts, ..Lecture::default() };
        }
        self.enter(self.part, self.place);
    }

    /// What the session must do next to show this slide. Ask again after each, and when it has finished a long run.
    pub fn next_command(&mut self, session: &Session) -> Option<Command> {
        let part = self.parts.get(self.part).filter(|_| !session.has_commands_waiting())?;
        if !std::mem::replace(&mut self.has_asked, true) {
            let offer = part.run.clone().map_or(GuideCommand::WithdrawOffer, GuideCommand::Offer);
            return Some(Command::Guide(offer));
        }
        if self.slides.is_empty() {
            self.slides = slides::of(session, part.subject);
            self.place = self.place.min(self.slides.len() - 1);
        }
        let shown = self.slides[self.place].shown.min(session.replay.diagram.rows.len());
        (session.view.shown != shown || session.view.playing).then_some(Command::Seek(shown))
    }

    /// `None` while its run is being simulated.
    pub fn slide(&self) -> Option<&Slide> {
        self.slides.get(self.place)
    }

    fn enter(&mut self, part: usize, place: usize) {
        (self.part, self.place, self.has_asked, self.slides) = (part, place, false, Vec::new());
    }

    pub fn is_at_start(&self) -> bool {
        (self.part, self.place) == (0, 0)
    }

    pub fn is_at_end(&self) -> bool {
        (self.part + 1, self.place.saturating_add(1)) == (self.parts.len(), self.slides.len())
    }

    pub fn forward(&mut self) {
        match self.slide() {
            Some(_) if self.place + 1 < self.slides.len() => self.place += 1,
            Some(_) if !self.is_at_end() => self.enter(self.part + 1, 0),
            _ => {}
        }
    }

    pub fn back(&mut self) {
        match self.slide() {
            Some(_) if self.place > 0 => self.place -= 1,
            Some(_) if self.part > 0 => self.enter(self.part - 1, usize::MAX),
            _ => {}
        }
    }

    pub fn restart(&mut self) {
        self.enter(0, 0);
    }

    /// The slide at which the run on show has ended, if that is still to come.
    fn end_of_run(&self) -> Option<usize> {
        self.slides.iter().position(|slide| slide.content == Content::End).filter(|end| *end > self.place)
    }

    /// A question is not skipped, since the end would give its answer away.
    pub fn can_skip(&self) -> bool {
        let is_question = |slide: &Slide| matches!(slide.content, Content::Question { .. });
        self.end_of_run().is_some_and(|end| !self.slides[self.place..end].iter().any(is_question))
    }

    pub fn skip_run(&mut self) {
        self.place = self.end_of_run().filter(|_| self.can_skip()).unwrap_or(self.place);
    }

    /// How far it has come, in thousandths. Each run counts the same.
    pub fn progress(&self) -> usize {
        let within = self.slide().map_or(0, |_| (self.place + 1) * 1_000 / self.slides.len());
        (self.part * 1_000 + within) / self.parts.len().max(1)
    }

    pub fn votes(&self, question: usize, answer: usize) -> u32 {
        self.votes.get(&(question, answer)).copied().unwrap_or(0)
    }

    pub fn set_votes(&mut self, question: usize, answer: usize, votes: u32) {
        self.votes.insert((question, answer), votes.min(VOTES_MAX));
    }
}
