//! Decides whether a run meets a task.
//!
//! Showing the task's `expect` is not enough. A cure must face the lab's faults, work when there is no fault,
//! and open no hole that was not there. The author's own cure is the measure, as a lab may leave other flaws in.

use std::cell::OnceCell;

use super::edits::{self, applied, bare, is_in_force, is_made, parsed, taken_back};
use super::probes::{Probes, rerun};
use super::runs::{is_as_hard, shows, solutions};
use crate::ledger::Totals;
use crate::run::Run;
use crate::scenario::guide::{Needs, Task};
use crate::scenario::{Action, Belief, Edit, Expect, Fate, Promise, Scenario, Verb, allows};
use crate::sim::MessageId;

/// Why a run does not meet a task.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// The lab's own faults, messages or work are gone.
    Easier,
    /// It does not show the task's `expect`.
    NotShown,
    LacksAction(Verb),
    /// It relies on a change that the author has marked as wrong, for this reason.
    Wrong(String),
    /// One of the lab's actions never happens.
    Dodged(Box<Action>),
    IdleRedrive,
    /// It relies on these changes to the problem.
    Eased(Vec<Edit>),
    /// With no fault, it ends worse than the author's cure.
    Unclean(Totals),
    /// With no fault, it needs a second try for this message.
    Wasteful(MessageId),
    /// This fault breaks a promise that was kept before, and that the author's cure keeps.
    NewBreach(Verb, Promise),
}

/// A way to meet a task that the author has described.
pub(super) struct Cure {
    pub edits: Vec<Edit>,
    pub why: String,
    /// The task's start, with the edits and the task's actions.
    pub scenario: Scenario,
    /// `None` if its run is too long to make.
    run: OnceCell<Option<CuredRun>>,
}

struct CuredRun {
    shows_goal: bool,
    fired: Vec<Action>,
    has_redriven: bool,
}

/// One task, as the author means it.
pub(super) struct Brief {
    /// Where the author's cures of the earlier tasks lead.
    pub start: Scenario,
    /// The task's own, and then each other that is marked right.
    pub cures: Vec<Cure>,
    /// The changes that are marked wrong, each with its reason.
    pub wrongs: Vec<(Vec<Edit>, String)>,
}

pub struct Marker {
    pub(super) written: Scenario,
    pub(super) briefs: Vec<Brief>,
    pub(super) probes: Probes,
}

/// All else follows from what is written.
impl PartialEq for Marker {
    fn eq(&self, other: &Marker) -> bool {
        self.written == other.written
    }
}

impl Eq for Marker {}

fn fired(run: &Run) -> impl Iterator<Item = &Action> {
    run.scenario().actions.iter().zip(&run.ledger.fired).filter(|(_, at)| at.is_some()).map(|(it, _)| it)
}

fn has_redriven(run: &Run) -> bool {
    run.ledger.ids().any(|id| run.ledger.lines(id).iter().any(|line| line.redrives > 0))
}

fn shows_goal(task: &Task, run: &Run) -> bool {
    let of_one = |expect: &Expect| {
        let mut ids = run.ledger.ids().take_while(|id| task.within.is_none_or(|last| *id <= last));
        match expect.message {
            Some(_) => shows(run, expect),
            None => ids.any(|id| shows(run, &Expect { message: Some(id), ..expect.clone() })),
        }
    };
    match task.needs {
        Needs::Every => task.expects.iter().all(|expect| shows(run, expect)),
        Needs::Any => task.expects.iter().all(of_one),
        Needs::Finder => false,
    }
}

impl Brief {
    fn new(task: &Task, start: Scenario, solved: Scenario) -> Brief {
        let cure = |set: &[String], why: &str, scenario| Cure {
            edits: parsed(set),
            why: why.to_owned(),
            scenario,
            run: OnceCell::new(),
        };
        let (faults, mut wrongs) =
            (Scenario { actions: solved.actions.clone(), ..start.clone() }, Vec::new());
        let mut cures = vec![cure(&task.set, &task.why, solved)];
        for other in &task.others {
            match other.right {
                true => cures.extend(
                    applied(&faults, &parsed(&other.set)).map(|cured| cure(&other.set, &other.why, cured)),
                ),
                false => wrongs.push((parsed(&other.set), other.why.clone())),
            }
        }
        Brief { start, cures, wrongs }
    }

    pub fn own(&self) -> &Cure {
        &self.cures[0]
    }

    /// The described cure that the learner has used, if any.
    pub fn cure_in(&self, scenario: &Scenario) -> Option<&Cure> {
        let exact = self.cures.iter().find(|cure| cure.edits.iter().all(|it| is_in_force(it, scenario)));
        let is_used = |cure: &&Cure| cure.edits.iter().all(|it| is_made(it, &self.start, scenario));
        exact.or_else(|| self.cures.iter().find(is_used))
    }

    /// The wrong changes that the learner has made. Where a cure moves a number the same way, only that number is wrong.
    pub fn wrongs_in<'a>(&'a self, scenario: &'a Scenario) -> impl Iterator<Item = &'a (Vec<Edit>, String)> {
        self.wrongs.iter().filter(move |(edits, _)| {
            let is_made_in = |now: &Scenario| edits.iter().all(|it| is_made(it, &self.start, now));
            match self.cures.iter().any(|cure| is_made_in(&cure.scenario)) {
                true => edits.iter().all(|it| is_in_force(it, scenario)),
                false => is_made_in(scenario),
            }
        })
    }
}

impl Marker {
    pub fn new(written: &Scenario) -> Marker {
        let mut start = bare(written);
        let brief = |(task, solution): (&Task, Result<Scenario, String>)| {
            let solved = solution.map_or_else(|_| start.clone(), |solved| bare(&solved));
            Brief::new(task, std::mem::replace(&mut start, solved.clone()), solved)
        };
        let briefs = written.tasks.iter().zip(solutions(written)).map(brief).collect();
        Marker { written: written.clone(), briefs, probes: Probes::new(written) }
    }

    /// Whether a finished run meets the task with this index. The finder's tasks go by [`Marker::mark_design`].
    pub fn mark(&self, index: usize, run: &Run) -> Result<(), Refusal> {
        let (task, brief, scenario) = (&self.written.tasks[index], &self.briefs[index], run.scenario());
        if !is_as_hard(scenario, &self.written) {
            return Err(Refusal::Easier);
        }
        if !shows_goal(task, run) {
            return Err(Refusal::NotShown);
        }
        if let Some(wanted) = task.actions.iter().find(|wanted| fired(run).all(|it| it.verb != wanted.verb)) {
            return Err(Refusal::LacksAction(wanted.verb));
        }
        let relies_on = |edits: &[Edit], earlier: &Scenario| {
            !taken_back(&bare(scenario), edits, earlier)
                .and_then(rerun)
                .is_some_and(|it| shows_goal(task, &it))
        };
        if let Some((_, why)) = brief.wrongs_in(scenario).find(|(edits, _)| relies_on(edits, &brief.start)) {
            return Err(Refusal::Wrong(why.clone()));
        }
        if !self.asks_for_a_cure(index) {
            return Ok(());
        }
        let cure = brief.cure_in(scenario).unwrap_or(brief.own());
        if let Some(cured) = self.run_of(index, cure) {
            let is_dodged = |action: &&Action| {
                cured.fired.contains(action) && !fired(run).any(|it| it.is_same_as(action))
            };
            if let Some(action) = self.written.actions.iter().find(is_dodged) {
                return Err(Refusal::Dodged(Box::new(action.clone())));
            }
            if cured.has_redriven && !has_redriven(run) {
                return Err(Refusal::IdleRedrive);
            }
        }
        let eased = self.easings(cure, scenario);
        if !eased.is_empty() && relies_on(&eased, &cure.scenario) {
            return Err(Refusal::Eased(eased));
        }
        if scenario.set_up() == cure.scenario.set_up() {
            return Ok(());
        }
        self.compare_quiet_runs(scenario, &cure.scenario)?;
        let measures = self.measures(index, cure, scenario);
        let breach = self.probes.new_breach(scenario, &measures);
        breach.map_or(Ok(()), |(verb, promise)| Err(Refusal::NewBreach(verb, promise)))
    }

    /// The set-ups that must all keep a promise, before the learner is blamed for breaking it.
    pub(super) fn measures(&self, index: usize, cure: &Cure, tried: &Scenario) -> Vec<Scenario> {
        let mut measures = vec![cure.scenario.set_up()];
        // The learner may have left the earlier tasks out.
        measures.extend(applied(&self.written.set_up(), &cure.edits));
        // Another cure need not close the holes that were there already.
        if !cure.edits.iter().all(|edit| is_in_force(edit, tried)) {
            measures.push(self.briefs[index].start.set_up());
        }
        measures
    }

    /// Whether a design that the finder cannot break meets the task with this index.
    pub fn mark_design(&self, index: usize, design: &Scenario) -> Result<(), Refusal> {
        let brief = &self.briefs[index];
        if !design.does_the_work_of(&self.written) {
            return Err(Refusal::Easier);
        }
        if let Some((_, why)) = brief.wrongs_in(design).next() {
            return Err(Refusal::Wrong(why.clone()));
        }
        let cure = brief.cure_in(design).unwrap_or(brief.own());
        let is_clean = |design: &Scenario| {
            self.compare_quiet_runs(design, &cure.scenario)?;
            self.compare_quiet_runs(design, &brief.start)
        };
        is_clean(design)?;
        let eased = self.easings(cure, design);
        match taken_back(&bare(design), &eased, &cure.scenario) {
            Some(unaided) if is_clean(&unaided).is_err() => Err(Refusal::Eased(eased)),
            _ => Ok(()),
        }
    }

    /// [`Marker::mark`], for a scenario that has yet to be run. False too if that would take long.
    pub(super) fn is_met_by(&self, index: usize, scenario: Scenario) -> bool {
        rerun(scenario).is_some_and(|run| self.mark(index, &run).is_ok())
    }

    /// A task may also ask the learner to break something, and then any way will do.
    pub(super) fn asks_for_a_cure(&self, index: usize) -> bool {
        let expects = &self.written.tasks[index].expects;
        let is_harm = |it: &Expect| {
            matches!(it.fate, Some(Fate::Lost | Fate::Stuck))
                || it.worked > Some(1)
                || it.before.is_some_and(|before| it.message > Some(before))
        };
        let is_success = |it: &Expect| {
            it.fate.is_none_or(|it| it == Fate::Done) && it.believed.is_none_or(|it| it == Belief::Confirmed)
        };
        // With no cure of the author's to measure by, only a goal of plain success is known to ask for one.
        let has_measure = || self.run_of(index, self.briefs[index].own()).is_some_and(|it| it.shows_goal);
        !expects.iter().any(is_harm) && (expects.iter().all(is_success) || has_measure())
    }

    fn run_of<'a>(&self, index: usize, cure: &'a Cure) -> Option<&'a CuredRun> {
        let look = |run: Run| CuredRun {
            shows_goal: shows_goal(&self.written.tasks[index], &run),
            fired: fired(&run).cloned().collect(),
            has_redriven: has_redriven(&run),
        };
        cure.run.get_or_init(|| rerun(cure.scenario.clone()).map(look)).as_ref()
    }

    /// The learner's changes to the problem. One that the author has listed as a control is there to be used.
    fn easings(&self, cure: &Cure, scenario: &Scenario) -> Vec<Edit> {
        let controls = &self.written.view.controls;
        let is_listed = |edit: &Edit| matches!(edit, Edit::Setting(it) if controls.is_some() && allows(controls, &it.setting.path()));
        let mut eased = edits::between(&cure.scenario, scenario);
        eased.retain(|edit| {
            edits::changes_the_problem(edit)
                && !is_listed(edit)
                && !cure.edits.iter().any(|own| edits::is_same_key(own, edit))
        });
        eased
    }

    fn compare_quiet_runs(&self, tried: &Scenario, measure: &Scenario) -> Result<(), Refusal> {
        let (gravity, retried) = self.probes.quiet(measure, |it| (it.gravity, it.retried));
        self.probes.quiet(tried, |own| match own.retried {
            _ if own.gravity > gravity => Err(Refusal::Unclean(own.totals)),
            Some(id) if gravity == 0 && retried.is_none() => Err(Refusal::Wasteful(id)),
            _ => Ok(()),
        })
    }
}
