//! A [`crate::job`] that has a limit on its steps, says how far it has come, and may use threads.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::Counterexample;
use crate::job;

/// How far a job has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub runs: u64,
    /// The faults and messages of the runs now being tried.
    pub faults: u32,
    pub messages: u32,
    /// An estimate of how many of those runs are done.
    pub percent: u32,
    /// How many ways have been found.
    pub found: usize,
}

/// The work has used all the steps that it was allowed.
pub(super) struct Exhausted;

/// Counts a job's work in simulator steps, which are the same on every machine and on any number of cores.
#[derive(Default)]
pub(super) struct Meter {
    slices: Rc<job::Meter>,
    spent: Cell<u64>,
    stop_at: Cell<u64>,
    pub uses_threads: Cell<bool>,
    pub progress: Cell<Progress>,
    /// What the search under way has found, in the order of its result.
    pub found: RefCell<Vec<Counterexample>>,
}

impl Meter {
    /// Sets how many more steps the work may take.
    pub fn allow(&self, steps: u64) {
        self.stop_at.set(self.spent.get().saturating_add(steps));
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub fn remaining(&self) -> u64 {
        self.stop_at.get().saturating_sub(self.spent.get())
    }

    /// Counts `steps`, and hands the thread back if the slice is over.
    pub async fn spend(&self, steps: u64) -> Result<(), Exhausted> {
        self.slices.spend(steps).await;
        self.count(steps)
    }

    /// A meter for a part of the work. It ends slices, and its steps count only once they are passed to [`Meter::count`].
    pub fn part(&self) -> Meter {
        Meter { slices: self.slices.clone(), ..Meter::default() }
    }

    pub fn count(&self, steps: u64) -> Result<(), Exhausted> {
        self.spent.set(self.spent.get() + steps);
        if self.remaining() == 0 { Err(Exhausted) } else { Ok(()) }
    }

    /// Does a piece of work for each item, side by side where it may use threads, and counts their steps.
    pub async fn each<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl AsyncFn(&I, &Meter) -> T + Sync,
    ) -> Vec<T> {
        #[cfg(not(target_arch = "wasm32"))]
        if self.uses_threads.get() {
            use rayon::prelude::*;
            let alone = |item| {
                let meter = Meter { uses_threads: Cell::new(true), ..Meter::default() };
                (job::at_once(async |_| work(item, &meter).await), meter.spent())
            };
            let (results, steps): (Vec<T>, Vec<u64>) = items.par_iter().map(alone).unzip();
            let _ = self.spend(steps.iter().sum()).await;
            return results;
        }
        let mut results = Vec::new();
        for item in items {
            results.push(work(item, self).await);
        }
        results
    }

    pub fn report(&self, edit: impl FnOnce(&mut Progress)) {
        let mut progress = self.progress.get();
        edit(&mut progress);
        self.progress.set(progress);
    }
}

/// Work that goes on only when it is asked to. Dropping it cancels it.
pub struct Job<T> {
    work: job::Job<T>,
    meter: Rc<Meter>,
}

impl<T: 'static> Job<T> {
    pub(super) fn new(work: impl AsyncFnOnce(&Meter) -> T + 'static) -> Job<T> {
        let meter = Rc::new(Meter::default());
        let own = meter.clone();
        Job { work: job::Job::on(meter.slices.clone(), async move { work(&own).await }), meter }
    }

    /// From now on it works on all the threads of the current `rayon` pool. Its slices get longer, and its result
    /// stays the same.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn use_every_core(&self) {
        self.meter.uses_threads.set(rayon::current_num_threads() > 1);
    }

    /// Works for about `steps` simulator steps. Once it has given its result, it must not be called again.
    pub fn advance(&mut self, steps: u64) -> Option<T> {
        self.work.advance_by(steps)
    }

    pub fn finish(mut self) -> T {
        self.advance(u64::MAX).expect("the work pauses only at the end of a slice")
    }

    pub fn progress(&self) -> Progress {
        Progress { found: self.meter.found.borrow().len(), ..self.meter.progress.get() }
    }

    /// What has been found so far. A run can yet give way to a shorter one of the same [`Way`](super::Way).
    pub fn found(&self) -> Vec<Counterexample> {
        self.meter.found.borrow().clone()
    }

    /// The work done so far.
    pub fn steps(&self) -> u64 {
        self.work.steps()
    }
}
