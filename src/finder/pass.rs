//! One pass: every run of one scenario that has exactly so many faults.
//!
//! One thread goes depth first through all the faults but the last, and leaves a run where it meets an earlier one.
//! The points at which the last fault can come are handed out in waves of [batches](Batch). A wave's size does not
//! depend on the number of threads, and its results are taken in their order.

use std::sync::Arc;

use foldhash::HashSet;

use super::batch::{Batch, Ends, Known, News, Roots, Start};
use super::branch::{Branch, Fault};
use super::finds::Finds;
use super::job::{Exhausted, Meter};
use super::rules::Rules;
use crate::scenario::Micros;

/// Past this many outlines of one kind they are forgotten, which costs time and changes no verdict.
const OUTLINES_MAX: usize = 3_600_000;
/// Once a run has proved endless, the search goes on for at most this many steps.
const ENDLESS_STEPS: u64 = 30_000_000;
/// A batch has as many starts as make up about this weight, and at least one.
const BATCH_WEIGHT: u64 = 400;
/// The first wave has one start, as a find often comes early. Each is twice the last, up to this many batches.
const WAVE_BATCHES_MAX: usize = 32;

/// What the runs of a search were like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Those that got all their faults. One that met another before its last fault is not counted.
    pub runs: u64,
    /// Those in which a message ended in dead/, and those in which the publisher was told that one had failed.
    pub with_dead: u64,
    pub with_failed: u64,
    /// The fewest messages with which a run that had no fault left one of them undone.
    pub backlog: Option<u32>,
    /// The shortest and the longest that a fault lasted.
    pub lengths: Option<(Micros, Micros)>,
}

impl Tally {
    pub(super) fn note_length(&mut self, length: Option<Micros>) {
        if let Some(length) = length {
            let (shortest, longest) = self.lengths.unwrap_or((length, length));
            self.lengths = Some((shortest.min(length), longest.max(length)));
        }
    }

    fn add(&mut self, other: Tally) {
        self.runs += other.runs;
        self.with_dead += other.with_dead;
        self.with_failed += other.with_failed;
        self.backlog = self.backlog.or(other.backlog);
        self.note_length(other.lengths.map(|(shortest, _)| shortest));
        self.note_length(other.lengths.map(|(_, longest)| longest));
    }
}

/// Why a pass ends early.
enum Stop {
    Satisfied,
    Exhausted,
}

impl From<Exhausted> for Stop {
    fn from(_: Exhausted) -> Stop {
        Stop::Exhausted
    }
}

struct Pass<'a, 'f> {
    rules: &'a Rules<'a>,
    roots: &'a Roots,
    finds: &'a mut Finds<'f>,
    meter: &'a Meter,
    known: Known,
    path: Vec<Fault>,
    seen: HashSet<u64>,
    wave: Vec<Start>,
    wave_length: usize,
}

/// Tries the runs that have this many faults, until `finds` is satisfied.
///
/// `ends` are those that are known of the same scenario. It adds its own.
pub(super) async fn pass(
    mut rules: Rules<'_>,
    faults: u32,
    finds: &mut Finds<'_>,
    ends: &mut Ends,
    meter: &Meter,
) -> Result<(), Exhausted> {
    meter.spend(4 * rules.weight).await?;
    let roots = Roots::new(&rules);
    if faults > 0 {
        rules.learn_timers(&roots.plain.run, faults, meter).await?;
    }
    let known = Known { ends: std::mem::take(ends), ways: finds.ways(), met_endless: finds.met_endless };
    let (path, seen, wave) = Default::default();
    let mut pass =
        Pass { rules: &rules, roots: &roots, finds, meter, known, path, seen, wave, wave_length: 1 };
    let result = pass.run(faults).await;
    *ends = pass.known.ends;
    match result {
        Ok(()) | Err(Stop::Satisfied) => Ok(()),
        Err(Stop::Exhausted) => Err(Exhausted),
    }
}

impl Pass<'_, '_> {
    async fn run(&mut self, faults: u32) -> Result<(), Stop> {
        if faults == 0 {
            let news = self.batch(self.meter.remaining()).without_faults().await;
            return self.take(news).await;
        }
        self.explore(self.roots.plain.clone(), faults).await?;
        self.send_wave().await
    }

    /// Tries `faults` more faults from here on. The run with no more was judged by an earlier pass.
    async fn explore(&mut self, mut branch: Branch, faults: u32) -> Result<(), Stop> {
        let (first_step, mut path) = (branch.steps, None::<Arc<[Fault]>>);
        loop {
            if self.rules.has_sites(&branch) {
                self.meter.spend(self.rules.weight).await?;
                if !self.is_new(&branch, faults) {
                    return Ok(());
                }
                self.report(&branch);
                if faults > 1 {
                    self.try_faults(&branch, faults).await?;
                } else {
                    let path = path.get_or_insert_with(|| Arc::from(&self.path[..])).clone();
                    self.wave.push(Start { path, step: branch.steps });
                    if self.wave.len() == self.wave_length {
                        self.send_wave().await?;
                    }
                }
            }
            if (self.known.met_endless && branch.steps - first_step > self.rules.long_run()) || !branch.step()
            {
                return Ok(());
            }
            self.meter.spend(1).await?;
        }
    }

    async fn try_faults(&mut self, branch: &Branch, faults: u32) -> Result<(), Stop> {
        for mut fault in self.rules.choices(branch, &self.path, false, self.known.met_endless) {
            let others = self.rules.other_lengths(branch, &fault, self.meter).await?;
            for duration in [None].into_iter().chain(others.into_iter().map(Some)) {
                fault.action.duration = duration;
                self.finds.tally.note_length(duration.or(self.rules.usual_length(branch, &fault)));
                self.meter.spend(self.rules.weight).await?;
                let mut next = branch.clone();
                next.add(&fault);
                self.path.push(fault.clone());
                Box::pin(self.explore(next, faults - 1)).await?;
                self.path.pop();
            }
        }
        Ok(())
    }

    /// Whether no other run has been here.
    fn is_new(&mut self, branch: &Branch, faults: u32) -> bool {
        if self.seen.len() == OUTLINES_MAX {
            self.seen.clear();
        }
        !self.rules.goal().takes_shortcuts || self.seen.insert(self.rules.key(branch, faults))
    }

    fn batch(&self, steps: u64) -> Batch<'_> {
        Batch::new(self.rules, &self.known, self.roots, self.meter.part(), steps)
    }

    async fn send_wave(&mut self) -> Result<(), Stop> {
        let batch_length = (BATCH_WEIGHT / self.rules.weight).max(1) as usize;
        let (wave, steps) = (std::mem::take(&mut self.wave), self.meter.remaining());
        self.wave_length = (2 * self.wave_length).min(batch_length * WAVE_BATCHES_MAX);
        for news in self.results(Vec::from_iter(wave.chunks(batch_length)), steps).await {
            self.take(news).await?;
        }
        Ok(())
    }

    /// In the order of the batches, at least until their steps add up to the `steps` that are left.
    async fn results(&self, batches: Vec<&[Start]>, steps: u64) -> Vec<News> {
        #[cfg(not(target_arch = "wasm32"))]
        if self.meter.uses_threads.get() && batches.len() > 1 {
            use rayon::prelude::*;
            let (rules, known) = (self.rules, &self.known);
            let work = |roots: &mut Roots, starts| {
                crate::job::at_once(async |_| {
                    Batch::new(rules, known, roots, Meter::default(), steps).at(starts).await
                })
            };
            let results: Vec<News> = batches.into_par_iter().map_init(|| Roots::new(rules), work).collect();
            // Only to end the slice: `take` counts the steps.
            let _ = self.meter.part().spend(results.iter().map(|news| news.steps).sum()).await;
            return results;
        }
        let (mut results, mut spent) = (Vec::<News>::new(), 0);
        for starts in batches {
            if spent < steps {
                results.push(self.batch(steps).at(starts).await);
                spent += results.last().map_or(0, |news| news.steps);
            }
        }
        results
    }

    async fn take(&mut self, News { ends, ways, met_endless, tally, steps }: News) -> Result<(), Stop> {
        self.finds.tally.add(tally);
        if self.known.ends.len() + ends.len() > OUTLINES_MAX {
            self.known.ends.clear();
        }
        self.known.ends.extend(ends);
        for (way, faults) in ways {
            if !self.known.ways.contains(&way) {
                self.finds.add_run(self.rules, faults, &way).await?;
                self.known.ways.push(way);
                if self.finds.is_satisfied() {
                    return Err(Stop::Satisfied);
                }
            }
        }
        self.meter.report(|progress| progress.runs = self.finds.tally.runs);
        let counted = self.meter.count(steps);
        if met_endless && !self.known.met_endless {
            (self.known.met_endless, self.finds.met_endless) = (true, true);
            self.meter.allow(self.meter.remaining().min(ENDLESS_STEPS));
        }
        Ok(counted?)
    }

    fn report(&self, branch: &Branch) {
        if self.path.is_empty() {
            // A message passes ten moments, and the runs that follow a later first fault are fewer.
            let (passed, all) = (branch.reached.total(), 10 * self.rules.messages);
            let ahead = all.saturating_sub(passed.saturating_sub(1)) * 100 / all;
            self.meter.report(|progress| progress.percent = 100 - ahead * ahead / 100);
        }
    }
}
