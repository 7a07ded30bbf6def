//! Tries a lab's controls as learners will, and tells the author where a task marks them unfairly.

use std::mem::{Discriminant, discriminant};

use super::edits::{self, applied, between, is_same_key};
use super::marker::{Marker, Refusal};
use super::probes::rerun;
use super::variations::{has_control, variations};
use crate::finder::{Goal, search};
use crate::run::Run;
use crate::scenario::guide::Needs;
use crate::scenario::record::Value;
use crate::scenario::{Edit, Fate, Promise, Scenario, allows};

/// For one task, in runs and in messages times queues.
const RUNS_MAX: usize = 4_000;
const LINES_MAX: usize = 1_000_000;
/// For one search of the finder's.
const SEARCH_STEPS_MAX: u64 = 2_000_000;
const SEARCH_MESSAGES_MAX: u32 = 2;

#[derive(Debug, Default)]
pub struct Fairness {
    /// Wrong cures that show what a task expects, and tasks that can become impossible.
    pub flaws: Vec<String>,
    /// What only the author can judge: the other cures that are accepted, and those that nearly are.
    pub notes: Vec<String>,
}

/// What comes of one variation.
enum Finding {
    /// It works, but the author has not described it.
    OtherCure,
    /// Every message is done once, but `expect` asks for more.
    NearMiss,
    Refused(Refusal),
    /// It wins, and should not, for this reason.
    Wins(String),
}

fn spelled(edits: &[Edit]) -> String {
    Vec::from_iter(edits.iter().map(|edit| format!("`{}`", edit.spelled()))).join(" with ")
}

fn is_clean(run: &Run) -> bool {
    run.ledger.ids().all(|id| run.ledger.outcome(id).is_clean())
}

/// Whether the finder breaks this promise with one fault. `None` if it cannot tell.
fn breaks(scenario: &Scenario, promise: Promise) -> Option<bool> {
    let (mut goal, mut set_up) = (Goal::of(scenario), scenario.set_up());
    (goal.promises, goal.faults, goal.steps) = (vec![promise], 1, Some(SEARCH_STEPS_MAX));
    goal.messages = goal.messages.min(SEARCH_MESSAGES_MAX);
    set_up.publisher.messages = set_up.publisher.messages.min(SEARCH_MESSAGES_MAX);
    let finding = search(&set_up, &goal).finish();
    (finding.holds() || finding.counterexample().is_some()).then(|| !finding.holds())
}

/// One task, and what has been found of it.
struct Trial<'a> {
    marker: &'a Marker,
    index: usize,
    /// The promises that the finder cannot break, either before the task or after the author's cure.
    kept: Option<Vec<Promise>>,
    /// Whether a cure can be made with the controls on show.
    is_reachable: bool,
}

impl Trial<'_> {
    fn why_it_should_lose(&mut self, edits: &[Edit], scenario: &Scenario) -> Option<String> {
        let (marker, brief) = (self.marker, &self.marker.briefs[self.index]);
        let is_new_key = |edit: &Edit| !brief.own().edits.iter().any(|own| is_same_key(own, edit));
        if edits.iter().any(|edit| edits::changes_the_problem(edit) && is_new_key(edit)) {
            return Some("it makes the problem easier, and mends nothing".into());
        }
        let is_misspelt = |edit: &Edit| {
            matches!(edit.field_and_value().1, Value::Text(_)) && !brief.own().edits.contains(edit)
        };
        let asks_for_done =
            marker.written.tasks[self.index].expects.iter().any(|it| it.fate == Some(Fate::Done));
        if asks_for_done && edits.iter().any(is_misspelt) {
            return Some("it is misspelt".into());
        }
        let is_kept = |promise: &Promise| {
            scenario.can_promise(*promise)
                && marker
                    .measures(self.index, brief.own(), scenario)
                    .iter()
                    .all(|it| breaks(it, *promise) == Some(false))
        };
        let kept = self
            .kept
            .get_or_insert_with(|| marker.probes.promises().iter().copied().filter(is_kept).collect());
        let broken = kept.iter().find(|promise| breaks(scenario, **promise) == Some(true))?;
        Some(format!("with it the finder breaks `{}`, which held before", broken.word()))
    }

    /// Each finding, once for each set of keys, and whether there was time for every variation.
    fn vary(&mut self) -> (Vec<(Vec<Edit>, Finding)>, bool) {
        let (marker, index) = (self.marker, self.index);
        let (brief, own) = (&marker.briefs[index], marker.briefs[index].own());
        let start = Scenario { actions: own.scenario.actions.clone(), ..brief.start.clone() };
        let is_run_clean = |scenario: &Scenario| rerun(scenario.clone()).is_some_and(|run| is_clean(&run));
        let cleans_up = is_run_clean(&own.scenario) && !is_run_clean(&start);
        let all = variations(&marker.written, &start, &own.edits);
        let most = RUNS_MAX.min(LINES_MAX / (start.message_count() as usize * start.line_count()).max(1));
        // Once some edits have an effect, those that only add to them are no news.
        let mut settled = vec![own.edits.clone()];
        let mut findings = Vec::<(Vec<Edit>, Finding)>::new();
        for edits in all.iter().take(most) {
            if settled.iter().any(|known| known.iter().all(|edit| edits.contains(edit))) {
                continue;
            }
            let is_on_show = |scenario: &Scenario| {
                edits
                    .iter()
                    .all(|edit| !matches!(edit, Edit::Setting(it) if !it.setting.matters_in(scenario)))
            };
            let Some(run) = applied(&start, edits).filter(is_on_show).and_then(rerun) else { continue };
            let (mark, scenario) = (marker.mark(index, &run), run.scenario());
            self.is_reachable |= mark.is_ok();
            let is_described =
                brief.cure_in(scenario).is_some() || brief.wrongs_in(scenario).next().is_some();
            let finding = match mark {
                Err(Refusal::NotShown) if cleans_up && is_clean(&run) && !is_described => {
                    Some(Finding::NearMiss)
                }
                Err(Refusal::NotShown | Refusal::Easier | Refusal::LacksAction(_)) => continue,
                Err(Refusal::Wrong(_)) => None,
                // Another number for the author's own key may be too small or too large, and the lab says so.
                _ if brief.cure_in(scenario).is_some() => None,
                Err(refusal) => Some(Finding::Refused(refusal)),
                Ok(()) => {
                    Some(self.why_it_should_lose(edits, scenario).map_or(Finding::OtherCure, Finding::Wins))
                }
            };
            if !matches!(finding, Some(Finding::NearMiss)) {
                settled.push(edits.clone());
            }
            let is_known = |kind: Discriminant<Finding>| {
                let is_part =
                    |known: &[Edit]| known.iter().all(|it| edits.iter().any(|own| is_same_key(own, it)));
                findings.iter().any(|(known, found)| discriminant(found) == kind && is_part(known))
            };
            let news = finding.filter(|it| !is_known(discriminant(it)));
            findings.extend(news.map(|finding| (edits.clone(), finding)));
        }
        (findings, all.len() <= most)
    }

    /// The changes of later tasks that block this one, unless the author has words for that.
    fn blockers(&self) -> Vec<Edit> {
        let (briefs, mut blockers) = (&self.marker.briefs, Vec::new());
        let (brief, own) = (&briefs[self.index], &briefs[self.index].own().scenario);
        for later in &briefs[self.index + 1..] {
            let too_early = [later.own().edits.clone(), between(own, &later.own().scenario)];
            for scenario in too_early.iter().filter_map(|edits| applied(own, edits)) {
                if brief.wrongs_in(&scenario).next().is_none() {
                    let mut found = self.marker.obstacles(self.index, &scenario);
                    found.retain(|edit| !blockers.contains(edit));
                    blockers.extend(found);
                }
            }
        }
        blockers
    }
}

/// Only for the tasks that their own `set` and `action` meet. [`super::audit`] names the others.
pub fn fairness(written: &Scenario) -> Fairness {
    let (marker, mut fairness) = (Marker::new(written), Fairness::default());
    for (index, task) in written.tasks.iter().enumerate() {
        let (own, mut flaws, mut notes) = (marker.briefs[index].own(), Vec::new(), Vec::new());
        let is_reachable = own.edits.iter().all(|edit| has_control(written, edit));
        let mut trial = Trial { marker: &marker, index, kept: None, is_reachable };
        if task.needs != Needs::Finder && marker.is_met_by(index, own.scenario.clone()) {
            let (findings, is_complete) =
                if marker.asks_for_a_cure(index) { trial.vary() } else { (Vec::new(), true) };
            for (edits, finding) in findings {
                let changes = spelled(&edits);
                match finding {
                    Finding::OtherCure => notes.push(format!("{changes} meets it too")),
                    Finding::NearMiss => notes.push(format!("{changes} gets every message done once, and does not meet it")),
                    Finding::Wins(reason) => flaws.push(format!("the wrong cure {changes} wins: {reason}")),
                    Finding::Refused(refusal) => flaws.push(format!(
                        "the wrong cure {changes} wins by its `expect`, so the lab has to refuse it in its own words: {}",
                        refusal.sentence(written).unwrap_or_default()
                    )),
                }
            }
            notes.extend((!is_complete).then(|| "its run is too long to try every value".to_owned()));
            flaws.extend(trial.blockers().chunks(1).map(|edit| {
                format!(
                    "it becomes impossible after a later task's {}, until that is taken back",
                    spelled(edit)
                )
            }));
        } else if task.needs != Needs::Finder {
            notes.push("no other values were tried, as its run is too long or its own cure fails".into());
        }
        if let Some(edit) = own.edits.iter().find(|edit| !trial.is_reachable && !has_control(written, edit)) {
            flaws.push(format!("it is impossible, as the lab has no control for `{}`", edit.spelled()));
        }
        if let Some(action) = task.actions.iter().find(|it| !allows(&written.view.faults, it.verb.word())) {
            let is_the_labs = written.actions.iter().any(|own| own.verb == action.verb);
            flaws.extend(
                (!is_the_labs).then(|| {
                    format!("it is impossible, as the lab has no button for `{}`", action.verb.word())
                }),
            );
        }
        let numbered = |line: String| format!("task {}: {line}", index + 1);
        fairness.flaws.extend(flaws.into_iter().map(numbered));
        fairness.notes.extend(notes.into_iter().map(numbered));
    }
    fairness
}
