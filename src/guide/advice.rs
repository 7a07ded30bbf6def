//! What to tell a learner about each task: hints, praise for what they did, and why a run does not count.

use super::edits::{self, applied, bare, between, is_in_force, is_made, is_same_key, quoted, taken_back};
use super::marker::{Marker, Refusal};
use super::{Guide, runs};
use crate::run::Run;
use crate::say;
use crate::scenario::guide::{Needs, Task};
use crate::scenario::{Edit, Promise, Scenario};

/// Each change is tried in a run of its own, so with more than this all are named.
const CHANGES_TRIED_MAX: usize = 16;

/// What is said of one task, under the run on show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advice {
    /// While this run meets the task: the changes that did it, and the author's words for that cure.
    pub praise: Vec<String>,
    /// Why this run does not meet it.
    pub note: Option<String>,
    /// The learner's set-up without the changes that block the task.
    pub unblocked: Option<Scenario>,
    /// For the next task to do, in order.
    pub hints: Vec<String>,
    pub answer: Option<String>,
}

impl Refusal {
    /// `None` where the run itself, or the lab's objection to it, says enough.
    pub fn sentence(&self, scenario: &Scenario) -> Option<String> {
        Some(match self {
            Refusal::Easier | Refusal::NotShown => return None,
            Refusal::LacksAction(verb) => say!(marking_lacks_action, action = verb.label()),
            Refusal::Wrong(why) => why.clone(),
            Refusal::Dodged(action) => say!(marking_dodged, action = scenario.describe(action)),
            Refusal::IdleRedrive => say!(marking_idle_redrive),
            Refusal::Eased(edits) => say!(marking_eased, changes = quoted(edits.iter().map(Edit::phrase))),
            Refusal::Unclean(totals) => say!(marking_unclean, totals = totals.summary()),
            Refusal::Wasteful(id) => say!(marking_wasteful, message = scenario.names.message(*id)),
            Refusal::NewBreach(verb, promise) => match promise {
                Promise::NoLoss | Promise::AllDone => say!(marking_new_loss, fault = verb.label()),
                Promise::NoDuplicates => say!(marking_new_repeat, fault = verb.label()),
                Promise::NoStuck => say!(marking_new_stuck, fault = verb.label()),
                Promise::InOrder => say!(marking_new_disorder, fault = verb.label()),
            },
        })
    }
}

/// How a run differs from the goal. The totals do not show deliveries, so those are named.
fn shortfall(task: &Task, run: &Run) -> String {
    let ledger = &run.ledger;
    let of_whole_messages = task.expects.iter().filter(|it| it.service.is_none() && it.queue.is_none());
    let redelivered = of_whole_messages.filter(|_| task.needs == Needs::Every).find_map(|expect| {
        let (most, mut ids) = (expect.deliveries?, ledger.ids());
        ids.find(|id| expect.message.is_none_or(|it| it == *id) && ledger.outcome(*id).deliveries > most)
    });
    match redelivered {
        Some(id) => say!(
            marking_redelivered,
            message = run.scenario().names.message(id),
            count = ledger.outcome(id).deliveries
        ),
        None => say!(marking_falls_short, totals = ledger.totals().summary()),
    }
}

impl Marker {
    /// A scenario that meets the task, without the changes and presses that play no part in that.
    fn essentials(&self, index: usize, scenario: &Scenario) -> Scenario {
        let (own, mut kept) = (&self.briefs[index].own().scenario, bare(scenario));
        let mut optional = between(&self.written, scenario);
        optional.retain(|edit| !is_in_force(edit, own));
        // Where two cures would each do, the one that the author has words for is kept.
        optional.sort_by_key(|edit| self.briefs[index].own().edits.iter().any(|it| is_same_key(it, edit)));
        for edit in optional.chunks(1).take(CHANGES_TRIED_MAX) {
            let without = taken_back(&kept, edit, &self.written);
            kept = without.filter(|it| self.is_met_by(index, it.clone())).unwrap_or(kept);
        }
        for place in (self.written.actions.len()..kept.actions.len()).rev().take(CHANGES_TRIED_MAX) {
            let mut without = kept.clone();
            without.actions.remove(place);
            kept = if self.is_met_by(index, without.clone()) { without } else { kept };
        }
        kept
    }

    /// The author's words are used only for the cure that they were written for.
    fn praise(&self, index: usize, scenario: &Scenario) -> Vec<String> {
        let (brief, by_finder) = (&self.briefs[index], self.written.tasks[index].needs == Needs::Finder);
        let used = if by_finder { scenario.set_up() } else { self.essentials(index, scenario) };
        let mut changes = between(&self.written, &used);
        // What an earlier task asked for has had its praise.
        changes.retain(|edit| !is_in_force(edit, &brief.start));
        let mut done = Vec::from_iter(changes.iter().map(Edit::phrase));
        let presses =
            used.actions.iter().filter(|it| !self.written.actions.iter().any(|own| own.is_same_as(it)));
        done.extend(presses.map(|action| action.verb.label().to_owned()));
        done.dedup();
        let has_same_keys = || brief.own().edits.iter().all(|it| edits::is_changed(it, &brief.start, &used));
        let mut cures = Vec::from_iter(
            brief.cure_in(&used).or_else(|| (by_finder && has_same_keys()).then(|| brief.own())),
        );
        // Two changes that are each too small can meet a task together.
        for cure in
            brief.cures.iter().filter(|cure| cure.edits.iter().all(|it| is_made(it, &brief.start, &used)))
        {
            let is_told = |edit: &Edit| cures.iter().flat_map(|it| &it.edits).any(|it| is_same_key(it, edit));
            if !cure.edits.iter().all(is_told) {
                cures.push(cure);
            }
        }
        let did = (!done.is_empty()).then(|| say!(marking_met_with, changes = quoted(done)));
        did.into_iter()
            .chain(cures.iter().map(|cure| cure.why.clone()).filter(|why| !why.is_empty()))
            .collect()
    }

    /// The learner's changes with which the author's cure would not meet the task, such as a later task's.
    pub(super) fn obstacles(&self, index: usize, scenario: &Scenario) -> Vec<Edit> {
        let own = &self.briefs[index].own().scenario;
        let (asked, mut extras) = (between(&self.written, own), between(own, scenario));
        extras.retain(|edit| !asked.iter().any(|it| is_same_key(it, edit)));
        let is_met_with = |edits: &[Edit]| applied(own, edits).is_some_and(|it| self.is_met_by(index, it));
        if extras.is_empty() || is_met_with(&extras) || !is_met_with(&[]) {
            return Vec::new();
        }
        let mut harmless = Vec::new();
        extras.truncate(CHANGES_TRIED_MAX);
        extras.retain(|edit| {
            harmless.push(edit.clone());
            !is_met_with(&harmless) && harmless.pop().is_some()
        });
        extras
    }

    /// An author who wrote no hints gets one that names the controls. The answer includes what an earlier task set.
    fn hints(&self, index: usize, scenario: &Scenario) -> (Vec<String>, Option<String>) {
        let (task, brief) = (&self.written.tasks[index], &self.briefs[index]);
        let mut changes = between(&self.written, &brief.start);
        changes.retain(|edit| {
            !edits::is_changed(edit, &self.written, scenario)
                && !brief.own().edits.iter().any(|it| is_same_key(it, edit))
        });
        changes.extend_from_slice(&brief.own().edits);
        let mut hints = task.hints.clone();
        if hints.is_empty() && !changes.is_empty() {
            let labels = changes.iter().map(|edit| edit.field_and_value().0.label().to_owned());
            hints.push(say!(marking_look_at, controls = quoted(labels)));
        }
        let presses = task.actions.iter().map(|action| action.verb.label().to_owned());
        let steps = Vec::from_iter(changes.iter().map(Edit::phrase).chain(presses));
        (hints, (!steps.is_empty()).then(|| say!(marking_answer_is, changes = quoted(steps))))
    }

    /// For a task that is still to do, once its run has been seen.
    fn explain(&self, index: usize, refusal: &Refusal, run: &Run, advice: &mut Advice) {
        let (brief, scenario) = (&self.briefs[index], run.scenario());
        advice.note =
            refusal.sentence(scenario).or_else(|| Some(brief.wrongs_in(scenario).next()?.1.clone()));
        let obstacles = self.obstacles(index, scenario);
        if !obstacles.is_empty() {
            let (count, changes) = (obstacles.len(), quoted(obstacles.iter().map(Edit::phrase)));
            advice.note.get_or_insert_with(|| say!(marking_in_the_way, count = count, changes = changes));
            advice.unblocked = taken_back(&bare(scenario), &obstacles, &brief.own().scenario);
        }
        let is_untried = |start: &Scenario| {
            between(start, scenario).is_empty() && start.actions.len() == scenario.actions.len()
        };
        if !is_untried(&self.written) && !is_untried(&brief.start) {
            advice.note.get_or_insert_with(|| shortfall(&self.written.tasks[index], run));
        }
    }
}

impl Guide {
    /// For each task. `design` is what the finder is asked about. Nothing tells how `run` ends until it `is_seen`.
    pub fn advice(&self, run: &Run, design: &Scenario, is_seen: bool) -> Vec<Advice> {
        let (marker, met, scenario) = (&self.lesson.marker, &self.progress.met, run.scenario());
        let holds = self.held.as_deref() == Some(&design.set_up());
        let keeps_promises = || marker.probes.promises().iter().all(|it| run.ledger.breach(*it).is_none());
        let next = met.iter().position(|met| !met);
        let advise = |index: usize| {
            let (mut advice, by_finder) =
                (Advice::default(), self.written().tasks[index].needs == Needs::Finder);
            if next == Some(index) {
                (advice.hints, advice.answer) = marker.hints(index, design);
            }
            if by_finder {
                match holds.then(|| marker.mark_design(index, design)) {
                    Some(Ok(())) if met[index] && keeps_promises() => {
                        advice.praise = marker.praise(index, design)
                    }
                    Some(Err(refusal)) => advice.note = refusal.sentence(design),
                    _ => {}
                }
                return advice;
            }
            match marker.mark(index, run) {
                Ok(()) if met[index] => advice.praise = marker.praise(index, scenario),
                // A later task often undoes an earlier one, so only the last is missed.
                Err(_) if next.is_none() && index + 1 == met.len() => {
                    advice.note = Some(say!(marking_met_earlier))
                }
                Err(_) if met[index] || !is_seen || !runs::is_as_hard(scenario, self.written()) => {}
                // A task further on speaks up only if the run looks as if it met it.
                Err(refusal) if next != Some(index) => advice.note = refusal.sentence(scenario),
                Err(refusal) => {
                    marker.explain(index, &refusal, run, &mut advice);
                }
                _ => {}
            }
            advice
        };
        (0..self.written().tasks.len()).map(advise).collect()
    }
}
