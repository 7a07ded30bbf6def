//! The slides of one run.

use std::collections::HashSet;

use super::{Subject, sentences};
use crate::guide::Guide;
use crate::narrate::Tone;
use crate::run::Ending;
use crate::say;
use crate::scenario::Edit;
use crate::scenario::guide::Question;
use crate::session::Session;
use crate::words::listed;

/// Only so many rows are followed by their reason. Nobody clicks further than that.
const REASONS_MAX: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Slide {
    /// How many rows of the run have happened.
    pub shown: usize,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// What happened in the last row. A long run has too many to put into words ahead.
    Row,
    /// What the run came to.
    End,
    Sentence(Kind, String),
    Question {
        index: usize,
        is_revealed: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Opening,
    Remark,
    Reason,
    /// Why the right answer to this question is right. The run on show may not bear it out.
    Answer(usize),
    Goal,
    Change,
}

impl Slide {
    /// Its one sentence, or its question, while the session shows its run.
    pub fn sentence(&self, session: &Session) -> String {
        match &self.content {
            Content::Row => (session.replay.diagram.rows.get(self.shown - 1))
                .map(|row| row.sentence(session.recording(), &session.wording()))
                .unwrap_or_default(),
            Content::End => say!(page_the_end, totals = session.replay.summary.totals.summary()),
            Content::Sentence(_, sentence) => sentence.clone(),
            Content::Question { index, .. } => {
                session.document.scenario.questions.get(*index).map(|it| it.ask.clone()).unwrap_or_default()
            }
        }
    }
}

struct Deck<'a> {
    session: &'a Session,
    slides: Vec<Slide>,
    shown: usize,
    /// No explanation is given twice.
    explained: HashSet<String>,
}

/// There is always at least one.
pub(super) fn of(session: &Session, subject: Subject) -> Vec<Slide> {
    let mut deck = Deck { session, slides: Vec::new(), shown: 0, explained: HashSet::new() };
    let written = &*session.document.scenario;
    match (subject, &session.guide) {
        (Subject::Lesson, Some(guide)) => deck.lesson(guide),
        (Subject::Task(index), _) if index < written.tasks.len() => {
            let task = &written.tasks[index];
            deck.add(Content::Sentence(Kind::Goal, task.goal.clone()));
            let settings = task.set.iter().flat_map(|text| Edit::parse(text)).map(|edit| edit.phrase());
            let changes =
                Vec::from_iter(settings.chain(task.actions.iter().map(|it| it.verb.label().to_owned())));
            if !changes.is_empty() {
                deck.add(Content::Sentence(Kind::Change, say!(lecture_try, changes = listed(&changes))));
                deck.run(None);
                deck.explain_or_close(&task.why);
            }
        }
        (Subject::Move(chapter, made), _) if chapter < written.chapters.len() => {
            let chapter = &written.chapters[chapter];
            if made == 0 {
                deck.add(Content::Sentence(Kind::Opening, chapter.title.clone()));
            }
            let own = &chapter.moves[made.min(chapter.moves.len() - 1)];
            deck.add(Content::Sentence(Kind::Change, own.label.clone()));
            deck.run(None);
            deck.explain(&own.say);
            deck.explain(&own.why);
        }
        _ => {
            deck.opening(subject == Subject::Lesson);
            deck.run(None);
            deck.explain_or_close("");
        }
    }
    deck.slides
}

impl Deck<'_> {
    fn add(&mut self, content: Content) {
        self.slides.push(Slide { shown: self.shown, content });
    }

    fn explain(&mut self, paragraph: &str) {
        self.explain_as(Kind::Reason, paragraph);
    }

    fn explain_as(&mut self, kind: Kind, paragraph: &str) {
        for sentence in sentences(paragraph) {
            if self.explained.insert(sentence.clone()) {
                self.add(Content::Sentence(kind, sentence));
            }
        }
    }

    /// What the author wrote about the lab may be false of an experiment.
    fn opening(&mut self, is_as_written: bool) {
        let written = self.session.scenario();
        let about = Some(written.about.clone()).filter(|about| is_as_written && !about.is_empty());
        self.add(Content::Sentence(Kind::Opening, about.unwrap_or_else(|| say!(page_ready))));
    }

    fn lesson(&mut self, guide: &Guide) {
        let written = guide.written();
        let (predictions, others): (Vec<_>, Vec<_>) =
            written.questions.iter().enumerate().partition(|(_, question)| question.is_prediction());
        // A first question has the opening above it.
        let has_run = !written.view.quiz || !predictions.is_empty() || others.is_empty();
        if predictions.is_empty() && has_run {
            self.opening(true);
        }
        for &(index, _) in &predictions {
            self.add(Content::Question { index, is_revealed: false });
        }
        if has_run {
            self.run(Some(guide));
        }
        for &(index, question) in &predictions {
            self.reveal(guide, index, question);
        }
        for &(index, question) in &others {
            self.add(Content::Question { index, is_revealed: false });
            self.reveal(guide, index, question);
        }
        if written.questions.is_empty() {
            self.explain_or_close("");
        }
    }

    /// A student copy has no right answer to reveal.
    fn reveal(&mut self, guide: &Guide, index: usize, question: &Question) {
        let Some(right) = (0..question.answers.len()).find(|answer| guide.is_right(index, *answer)) else {
            return;
        };
        self.add(Content::Question { index, is_revealed: true });
        let mut answered = guide.clone();
        answered.restore("");
        answered.turn_to(index);
        answered.choose(right);
        let kind = if question.is_prediction() { Kind::Reason } else { Kind::Answer(index) };
        self.explain_as(kind, answered.reason().unwrap_or_default());
    }

    /// Each row, with the guide's remarks, and with its reason if it is bad news.
    fn run(&mut self, guide: Option<&Guide>) {
        let Session { replay, document, .. } = self.session;
        let (rows, wording) = (&replay.diagram.rows, self.session.wording());
        let mut stops = guide.map_or(&[][..], Guide::stops).iter().peekable();
        // A reason could answer a question that is still to be asked.
        let has_question =
            guide.is_some() && document.scenario.questions.iter().any(|it| !it.is_prediction());
        let mut reasons = if has_question { 0 } else { REASONS_MAX };
        for shown in 0..=rows.len() {
            self.shown = shown;
            if let Some(row) = shown.checked_sub(1).map(|index| &rows[index]) {
                self.add(Content::Row);
                if matches!(row.tone, Tone::Bad | Tone::Warning) && reasons > 0 {
                    reasons -= 1;
                    self.explain(&row.reason(&replay.recording, &wording));
                }
            }
            while let Some(stop) = stops.next_if(|stop| stop.position <= replay.position(shown)) {
                for sentence in stop.remarks.iter().flat_map(|remark| sentences(remark)) {
                    self.add(Content::Sentence(Kind::Remark, sentence));
                }
            }
        }
        self.add(Content::End);
    }

    /// The author's words, or else why the worst message ended as it did.
    fn explain_or_close(&mut self, authors: &str) {
        let (recording, summary) = (self.session.recording(), &self.session.replay.summary);
        if recording.ending() != Ending::Rest {
            self.explain(&recording.ending().sentence(&recording.scenario().names));
        }
        let why = || Some(recording.ledger().why(summary.gravest?, &self.session.wording()));
        let own = Some(authors.to_owned()).filter(|words| !words.is_empty());
        let words = own.or_else(|| summary.refusal_note.clone()).or_else(why);
        self.explain(&words.unwrap_or_default());
    }
}
