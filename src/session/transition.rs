//! The one way in which a lab gets another run: it is simulated in slices, and then takes the old one's place at once.

use std::rc::Rc;

use super::press::{Past, Press, fired_at};
use super::replay::record;
use super::{Document, Draft, Experiment, Notice, Replay, Session, Shared, Tool};
use crate::diagram::Diagram;
use crate::guide::Guide;
use crate::job::{Job, Meter};
use crate::run::{Recording, Scene};
use crate::scenario::{Action, Error};
use crate::sim::MessageId;

const UNDO_MAX: usize = 200;

/// A change of document or experiment that has yet to be simulated.
pub(super) struct Transition {
    document: Rc<Document>,
    experiment: Experiment,
    kind: Kind,
    start: Start,
    notice: Option<Notice>,
    /// What the editor is to hold afterwards, unless it holds something newer.
    pub draft: Option<Draft>,
    /// Commands that follow it, ahead of any that are waiting.
    pub then: Vec<super::Command>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A step that can be undone, within one document.
    Step,
    /// Another document.
    Opening {
        can_undo: bool,
    },
    Undo {
        reopens: bool,
    },
    /// The same run, with other rows folded.
    Refold,
    /// The same run, in another language.
    Reword,
}

/// Where the playhead goes.
pub(super) enum Start {
    Playing,
    /// After this many events.
    Paused(usize),
    /// It stays if the run is the same, and otherwise plays from the start.
    InPlace,
    /// An action is added, and the run plays on from where it is.
    Press(Press),
}

pub(super) struct Prepared {
    transition: Transition,
    replay: Shared<Replay>,
    /// The guide of a new document.
    guide: Option<Guide>,
    /// The first message whose outcome the step has changed, with bad news ahead of good.
    subject: Option<MessageId>,
    /// How many of the events so far are still those of the run.
    shared_past: usize,
}

/// What Undo goes back to.
pub(super) struct Checkpoint {
    document: Rc<Document>,
    experiment: Experiment,
    position: usize,
    /// Whether the step opened another document.
    closed: bool,
    /// The draft that the step took away.
    draft: Option<Draft>,
}

impl Transition {
    pub fn to(document: Rc<Document>, experiment: Experiment) -> Transition {
        let (kind, start) = (Kind::Step, Start::Playing);
        Transition { document, experiment, kind, start, notice: None, draft: None, then: Vec::new() }
    }

    pub fn opening(document: Rc<Document>) -> Transition {
        Transition::reopening(document, Experiment::default()).saying(Notice::Opened)
    }

    pub fn reopening(document: Rc<Document>, experiment: Experiment) -> Transition {
        let written = &document.scenario;
        let is_coached = written.is_guided() && !written.is_story();
        let waits = !written.view.autoplay || is_coached || written.view.chart.is_some();
        let start = if waits { Start::Paused(0) } else { Start::Playing };
        Transition { kind: Kind::Opening { can_undo: true }, start, ..Transition::to(document, experiment) }
    }

    pub fn forgetting_the_past(self) -> Transition {
        Transition { kind: Kind::Opening { can_undo: false }, notice: None, ..self }
    }

    pub fn saying(self, notice: Notice) -> Transition {
        Transition { notice: Some(notice), ..self }
    }

    pub fn starting(self, start: Start) -> Transition {
        Transition { start, ..self }
    }
}

async fn changed_message(old: &Recording, new: &Recording, meter: &Meter) -> Option<MessageId> {
    let mut first = None;
    for id in new.ledger().ids() {
        let outcome = new.ledger().outcome(id);
        if !old.ledger().ids().contains(&id) || old.ledger().outcome(id) != outcome {
            if !outcome.is_clean() {
                return Some(id);
            }
            first = first.or(Some(id));
        }
        meter.spend(1 + new.scenario().queues.len() as u64).await;
    }
    first
}

impl Session {
    pub(super) fn prepare(&self, mut transition: Transition) -> Job<Result<Prepared, Error>> {
        let (old, old_document, past) = (self.replay.clone(), self.document.clone(), Past::of(self));
        let selected = self.view.selected.filter(|_| !matches!(transition.kind, Kind::Opening { .. }));
        Job::new(async move |meter| {
            let written = transition.document.scenario.clone();
            let mut shared_past = 0;
            if let Start::Press(press) = &transition.start {
                let cut_off = past.press(press, &written, &mut transition.experiment, meter).await?;
                transition.notice = (!cut_off.is_empty()).then_some(Notice::CutOff(cut_off));
                shared_past = press.position_after(past.position);
            }
            let scenario = transition.experiment.over(&written).checked()?;
            let recording = match scenario == *old.recording.scenario() {
                true => old.recording.clone(),
                false => Shared::new(record(scenario, meter).await),
            };
            let pairs = old.recording.events.iter().zip(&recording.events).take(shared_past);
            let shared_past =
                pairs.take_while(|(old, new)| (old.at, old.message) == (new.at, new.message)).count();
            let subject = match transition.kind {
                Kind::Step => changed_message(&old.recording, &recording, meter).await,
                _ => None,
            };
            let selected = selected.filter(|id| recording.ledger().ids().contains(id));
            let rewords = transition.kind == Kind::Reword;
            let replay = Shared::new(match recording == old.recording && !rewords {
                true => old.refolded(selected, meter).await,
                false => Replay::new(recording, selected, meter).await,
            });

            let mut guide = None;
            if written.is_guided() && (rewords || !Rc::ptr_eq(&transition.document, &old_document)) {
                let own = match transition.experiment.is_empty() {
                    true => replay.recording.clone(),
                    false => Shared::new(record((*written).clone(), meter).await),
                };
                guide = Some(Guide::new(&own, &Diagram::in_slices(&own, None, meter).await));
            }
            if let Some(guide) =
                guide.as_ref().filter(|_| transition.kind == Kind::Step && transition.document.is_own)
            {
                super::guided::check_predictions(guide, &transition.document)?;
            }
            Ok(Prepared { transition, replay, guide, subject, shared_past })
        })
    }

    pub(super) fn commit(&mut self, prepared: Prepared) {
        let Prepared { transition, replay, guide, subject, shared_past } = prepared;
        let Transition { document, experiment, kind, start, notice, draft, then } = transition;
        let (position, seen) = (self.position(), self.replay.position(self.view.seen));
        let is_same_run = replay.recording == self.replay.recording;
        if kind == Kind::Reword {
            self.guide.iter_mut().zip(guide).for_each(|(own, reworded)| own.take_words_of(reworded));
            (self.replay, self.revision) = (replay, self.revision + 1);
            return;
        }
        if kind == Kind::Refold {
            self.replay = replay;
            self.view.seen = self.replay.diagram.shown_at(seen);
            return self.go(self.replay.diagram.shown_at(position));
        }
        // Someone who makes the next change before a run has ended has still met its goal.
        self.judge();
        let is_new_document = !Rc::ptr_eq(&document, &self.document);
        let opens = matches!(kind, Kind::Opening { .. } | Kind::Undo { reopens: true });
        self.view.notice = None;
        match kind {
            Kind::Undo { .. } => drop(self.undo.pop()),
            Kind::Opening { can_undo } if !can_undo || !self.is_open() => {
                (self.undo, self.earlier_progress) = (Vec::new(), Vec::new());
                (self.guide, self.draft) = (None, None);
                self.attempts.clear();
            }
            Kind::Opening { .. } => self.remember(true, notice),
            _ if self.is_presenting() && !is_new_document => {}
            _ if is_new_document || experiment != self.experiment => self.remember(false, notice),
            _ => {}
        }
        self.draft = self.draft.take().or(draft).filter(|draft| draft.text != document.text);
        if is_new_document {
            self.change_guide(guide, opens);
        }
        if !is_same_run {
            self.scene = Scene::new(&replay.recording);
        }
        (self.document, self.experiment, self.replay) = (document, experiment, replay);
        (self.revision, self.view.seen) = (self.revision + 1, 0);
        self.guide.iter_mut().for_each(Guide::expect_another_run);
        self.note_attempt(false);
        self.view.selected.take_if(|id| opens || !self.replay.recording.ledger().ids().contains(id));
        (self.view.subject, self.view.last_press) = (subject, None);
        if opens {
            self.close_panels();
        }
        match start {
            Start::InPlace if is_same_run => {
                self.view.seen = self.replay.diagram.shown_at(seen);
                self.go(self.replay.diagram.shown_at(position));
            }
            Start::Playing | Start::InPlace => self.play_from(0),
            Start::Paused(position) => self.stop_at(self.replay.diagram.shown_at(position)),
            Start::Press(_) => self.play_to_last_press(shared_past),
        }
        then.into_iter().rev().for_each(|command| self.waiting.push_front(command));
    }

    /// Only the panels beside the diagram stay open for another document.
    fn close_panels(&mut self) {
        self.openings += 1;
        (self.view.differences, self.view.sharing) = (None, None);
        self.view.tool = match self.scenario().view.compare {
            Some(_) => Some(Tool::Compare),
            None => self.view.tool.filter(|tool| !tool.hides_the_run()),
        };
    }

    fn play_to_last_press(&mut self, shared_past: usize) {
        let Some(action) = self.experiment.pressed.last().cloned() else { return };
        let due =
            self.scenario().actions.len().checked_sub(1).and_then(|last| fired_at(self.recording(), last));
        let diagram = &self.replay.diagram;
        // An action that is given its own time can change a past that the rows on show no longer match.
        let before_it =
            due.filter(|due| *due < shared_past).map(|due| diagram.shown_at(due + 1).saturating_sub(1));
        self.play_from(before_it.unwrap_or(diagram.shown_at(shared_past)));
        self.note_press(action, due);
    }

    fn note_press(&mut self, action: Action, due: Option<usize>) {
        let ledger = self.recording().ledger();
        let harmed = self.view.subject.filter(|id| !ledger.outcome(*id).is_clean());
        let named = action.message.filter(|id| ledger.ids().contains(id));
        self.view.subject = harmed.or(named).or(self.view.subject);
        self.view.last_press = Some((action, due.unwrap_or(usize::MAX).max(self.position())));
    }

    /// A notice offers to undo the last step, so each step has its own or none.
    fn remember(&mut self, closed: bool, notice: Option<Notice>) {
        self.replacements += u32::from(notice.is_some());
        self.view.notice = notice;
        if self.undo.len() == UNDO_MAX {
            self.undo.remove(0);
        }
        let (document, experiment) = (self.document.clone(), self.experiment.clone());
        let draft = self.draft.take_if(|_| closed);
        self.undo.push(Checkpoint { document, experiment, position: self.position(), closed, draft });
    }

    pub(super) fn discard_draft(&mut self) {
        if let Some(draft) = self.draft.take().filter(|_| self.is_open()) {
            self.remember(false, None);
            self.undo.last_mut().expect("it has just been pushed").draft = Some(draft);
        }
    }

    pub(super) fn undoing(&self) -> Option<Transition> {
        let Checkpoint { document, experiment, position, closed, draft } = self.undo.last()?;
        let back = Transition::to(document.clone(), experiment.clone()).starting(Start::Paused(*position));
        Some(Transition { kind: Kind::Undo { reopens: *closed }, draft: draft.clone(), ..back })
    }

    /// Makes again the few words that are kept with a run, ahead of all that waits. Nothing else changes.
    pub fn reword(&mut self) {
        self.waiting.push_front(super::Command::Reword);
    }

    pub(super) fn rewording(&self) -> Option<Transition> {
        self.is_open().then(|| Transition { kind: Kind::Reword, ..self.trying(self.experiment.clone()) })
    }

    /// A selected message is never folded away, so the diagram may have to be made again.
    pub(super) fn select(&mut self, selected: Option<MessageId>) -> Option<Transition> {
        self.view.selected = selected.filter(|id| self.recording().ledger().ids().contains(id));
        self.replay
            .has_folds
            .then(|| Transition { kind: Kind::Refold, ..self.trying(self.experiment.clone()) })
    }
}
