//! A batch: the last fault of each run, tried at a few points, with each run followed to its end.
//!
//! A batch reads only what was known before its wave began, so its result is the same on any thread.

use std::cell::OnceCell;
use std::sync::Arc;

use foldhash::HashMap;

use super::branch::{Branch, Fault};
use super::dormant::Dormant;
use super::job::{Exhausted, Meter};
use super::rules::Rules;
use super::{Cause, Seek, Tally, Way};
use crate::ledger::Outcome;
use crate::run::{Ending, Run};
use crate::scenario::time::MS;
use crate::scenario::{Action, Fate, Micros};

/// Steps between two looks at the meter.
const STEPS_UNMETERED: u64 = 128;
/// Runs that meet mostly do so while they wait for a timer, with nothing on the wire.
const PAUSE: Micros = 100 * MS;

/// A point of a run at which its last fault can come.
pub(super) struct Start {
    pub path: Arc<[Fault]>,
    pub step: u64,
}

/// How a run ends.
#[derive(Clone, Copy, Default)]
pub(super) struct End {
    has_dead: bool,
    has_failed: bool,
    /// Each run that ends so needs its own explanation: a cause can lie in the past, which an outline leaves out.
    is_broken: bool,
}

/// How a run goes on from each of these outlines.
pub(super) type Ends = HashMap<u64, End>;

/// What the earlier waves have shown.
pub(super) struct Known {
    pub ends: Ends,
    pub ways: Vec<Way>,
    /// Whether a run has reached its horizon.
    pub met_endless: bool,
}

/// What one batch has added to that.
#[derive(Default)]
pub(super) struct News {
    pub ends: Ends,
    /// Each new way, with the faults that show it.
    pub ways: Vec<(Way, Vec<Action>)>,
    pub met_endless: bool,
    pub tally: Tally,
    pub steps: u64,
}

/// The start of a pass's runs. Each thread has its own, as runs share reference counts with their clones.
pub(super) struct Roots {
    pub plain: Branch,
    explained: OnceCell<Branch>,
}

impl Roots {
    pub fn new(rules: &Rules) -> Roots {
        Roots { plain: rules.root(Run::without_explanations), explained: OnceCell::new() }
    }
}

/// The batch is out of steps, or has found what the search is after.
struct Over;

impl From<Exhausted> for Over {
    fn from(_: Exhausted) -> Over {
        Over
    }
}

pub(super) struct Batch<'a> {
    rules: &'a Rules<'a>,
    known: &'a Known,
    roots: &'a Roots,
    meter: Meter,
    news: News,
    /// The outlines that the run under way has had.
    passed: Vec<u64>,
    /// The run that is getting its last faults, with explanations. It is made only once one of them breaks it.
    explained: Option<Branch>,
}

impl<'a> Batch<'a> {
    pub fn new(rules: &'a Rules, known: &'a Known, roots: &'a Roots, meter: Meter, steps: u64) -> Batch<'a> {
        meter.allow(steps);
        Batch { rules, known, roots, meter, news: News::default(), passed: Vec::new(), explained: None }
    }

    /// Judges the one run that has no fault.
    pub async fn without_faults(mut self) -> News {
        let _ = self.follow(&mut self.roots.plain.run.clone(), &[], None).await;
        News { steps: self.meter.spent(), ..self.news }
    }

    pub async fn at(mut self, starts: &[Start]) -> News {
        for starts in starts.chunk_by(|one, next| Arc::ptr_eq(&one.path, &next.path)) {
            if self.along_one_run(starts).await.is_err() {
                break;
            }
        }
        News { steps: self.meter.spent(), ..self.news }
    }

    async fn along_one_run(&mut self, starts: &[Start]) -> Result<(), Over> {
        let (rules, path, mut branch) = (self.rules, &starts[0].path, self.roots.plain.clone());
        // Every run is copied into this one, as allocating a new one is a large part of a short run.
        let mut run = branch.run.clone();
        self.explained = None;
        branch.replay(path, starts[0].step, &self.meter).await?;
        let mut dormant = None;
        if rules.goal().takes_shortcuts && Dormant::is_among(&rules.goal().kinds) {
            let steps_max = starts[starts.len() - 1].step + rules.long_run();
            dormant = Some(Dormant::along(&branch, steps_max, &self.meter).await?);
        }
        for start in starts {
            branch.replay(&[], start.step, &self.meter).await?;
            for mut fault in rules.choices(&branch, path, true, self.has_met_endless()) {
                let (usual, others) = (
                    rules.usual_length(&branch, &fault),
                    rules.other_lengths(&branch, &fault, &self.meter).await?,
                );
                for duration in [None].into_iter().chain(others.into_iter().map(Some)) {
                    fault.action.duration = duration;
                    let length = duration.or(usual);
                    self.news.tally.note_length(length);
                    if let (Some(dormant), Some(length)) = (&mut dormant, length)
                        && !dormant.is_new(&fault.action, length, &branch)
                    {
                        continue;
                    }
                    self.meter.spend(rules.weight).await?;
                    run.clone_from(&branch.run);
                    branch.sites[fault.site].inject_into(&fault.action, &mut run);
                    self.follow(&mut run, path, Some(&fault)).await?;
                }
            }
        }
        Ok(())
    }

    fn has_met_endless(&self) -> bool {
        self.known.met_endless || self.news.met_endless
    }

    /// Follows a run until it ends, or joins one whose end is known.
    async fn follow(&mut self, run: &mut Run, path: &[Fault], last: Option<&Fault>) -> Result<(), Over> {
        let (mut steps, mut next_look) = (0, 0);
        let can_join = last.is_some() && self.rules.goal().takes_shortcuts;
        self.passed.clear();
        self.news.tally.runs += 1;
        while run.ending().is_none() {
            // Faults at two moments of one instant often leave the same state at its end.
            let pause = if self.passed.is_empty() { 1 } else { PAUSE };
            let is_worth_a_look = |run: &Run, steps| {
                can_join
                    && steps >= next_look
                    && run.sim.next_time().is_some_and(|next| next >= run.sim.now() + pause)
            };
            let before = steps;
            while steps - before < STEPS_UNMETERED && !is_worth_a_look(run, steps) && run.stride() {
                steps += run.sim.step_length();
            }
            self.meter.spend(steps - before).await?;
            if run.ending().is_none() && is_worth_a_look(run, steps) {
                let outline = run.outline().hash;
                if let Some(&end) = self.news.ends.get(&outline).or_else(|| self.known.ends.get(&outline)) {
                    return self.conclude(end, path, last).await;
                }
                self.passed.push(outline);
                // A long run is looked at ever more rarely.
                next_look = steps + (self.rules.weight / 2).max(steps / 2);
            }
            if run.ending().is_none() && self.has_met_endless() && steps > self.rules.long_run() {
                self.note_end(End::default());
                return self.explain(path, last, Some(steps)).await;
            }
        }
        let end = self.judge(run, last.is_none());
        if run.ending() != Some(Ending::Rest) {
            self.news.met_endless = true;
            // The search can no longer pass, and an endless run is dear to explain.
            self.note_end(End { is_broken: false, ..end });
            return if end.is_broken { self.explain(path, last, None).await } else { Ok(()) };
        }
        self.conclude(end, path, last).await
    }

    fn judge(&mut self, run: &Run, is_faultless: bool) -> End {
        let (ledger, judge) = (&run.ledger, self.rules.judge);
        let some = |test: &dyn Fn(&Outcome) -> bool| ledger.ids().any(|id| ledger.meets(id, test));
        // Most runs end with every message done once, and then there is no more to ask.
        if !some(&|outcome| !outcome.is_clean()) {
            return End::default();
        }
        let [has_dead, has_failed] =
            [Fate::Dead, Fate::Failed].map(|fate| some(&|outcome| outcome.fate == fate));
        if is_faultless && self.rules.messages > judge.workload && (has_dead || has_failed) {
            self.news.tally.backlog = Some(self.rules.messages);
        }
        End { has_dead, has_failed, is_broken: judge.broken_promises(run, is_faultless).next().is_some() }
    }

    async fn conclude(&mut self, end: End, path: &[Fault], last: Option<&Fault>) -> Result<(), Over> {
        self.note_end(end);
        if end.is_broken { self.explain(path, last, None).await } else { Ok(()) }
    }

    fn note_end(&mut self, end: End) {
        self.news.tally.with_dead += u64::from(end.has_dead);
        self.news.tally.with_failed += u64::from(end.has_failed);
        self.news.ends.extend(self.passed.drain(..).map(|outline| (outline, end)));
    }

    fn is_new(&self, way: &Way) -> bool {
        !self.known.ways.contains(way)
            && self.news.ways.iter().all(|(known, _)| known != way)
            && self.rules.goal().seeks(way)
    }

    /// Plays a run again with explanations, and notes the new ways in which it breaks.
    ///
    /// A run that seems endless is left after its `first_steps`, unless it then looks broken in a new way.
    async fn explain(
        &mut self,
        path: &[Fault],
        last: Option<&Fault>,
        first_steps: Option<u64>,
    ) -> Result<(), Over> {
        let (rules, is_begun) = (self.rules, self.explained.is_some());
        let root = || self.roots.explained.get_or_init(|| rules.root(Run::new)).clone();
        let branch = self.explained.get_or_insert_with(root);
        branch.replay(if is_begun { &[] } else { path }, last.map_or(0, |it| it.step), &self.meter).await?;
        self.meter.spend(2 * rules.weight).await?;
        let mut run = match last {
            Some(fault) => branch.sites[fault.site].inject(&fault.action, &branch.run),
            None => branch.run.clone(),
        };
        let (mut steps, mut look_at) = (0, first_steps);
        while run.stride() {
            steps += run.sim.step_length();
            self.meter.spend(run.sim.step_length()).await?;
            if look_at.take_if(|first_steps| steps >= *first_steps).is_some() {
                let ways = rules.judge.ways(&run, last.is_none());
                if !ways.iter().any(|way| way.cause != Cause::HeldUp && self.is_new(way)) {
                    return Ok(());
                }
            }
        }
        let mut is_enough = false;
        for way in rules.judge.ways(&run, last.is_none()) {
            if self.is_new(&way) {
                // A way that no setting guards against does not end a search.
                is_enough |= rules.goal().seek != Seek::All && way.cause != Cause::PassedOver;
                self.news
                    .ways
                    .push((way, path.iter().chain(last).map(|fault| fault.action.clone()).collect()));
            }
        }
        if is_enough { Err(Over) } else { Ok(()) }
    }
}
