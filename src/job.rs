//! Long work that runs in slices, on the caller's thread.
//!
//! The work is an `async` function whose only pause is [`Meter::spend`], so it reads as a plain loop.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// A millisecond or two of work. A job with fewer steps than this never pauses.
const STEPS_BETWEEN_PAUSES: u64 = 2_000;

/// Counts a job's steps.
#[derive(Default)]
pub struct Meter {
    spent: Cell<u64>,
    /// `None` for work that never pauses.
    pause_at: Cell<Option<u64>>,
}

impl Meter {
    /// Counts `steps`, and now and then lets the job's owner look at the clock.
    pub async fn spend(&self, steps: u64) {
        self.spent.set(self.spent.get() + steps);
        let is_due = || self.pause_at.get().is_some_and(|pause| self.spent.get() >= pause);
        poll_fn(|_| if is_due() { Poll::Pending } else { Poll::Ready(()) }).await
    }
}

/// Does the work with no pause, for a caller that has no page to keep alive.
pub fn at_once<T>(work: impl AsyncFnOnce(&Meter) -> T) -> T {
    let meter = Meter::default();
    poll(pin!(work(&meter))).expect("work that never pauses ends with its result")
}

fn poll<T>(work: Pin<&mut dyn Future<Output = T>>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Work that goes on only when it is asked to. Dropping it stops it.
///
/// Once it has given its result, it must not be advanced again.
pub struct Job<T> {
    work: Pin<Box<dyn Future<Output = T>>>,
    meter: Rc<Meter>,
}

impl<T> Job<T> {
    pub fn new(work: impl AsyncFnOnce(&Meter) -> T + 'static) -> Job<T> {
        let meter = Rc::new(Meter::default());
        let own = meter.clone();
        Job::on(meter, async move { work(&own).await })
    }

    /// For work that already has this meter.
    pub fn on(meter: Rc<Meter>, work: impl Future<Output = T> + 'static) -> Job<T> {
        Job { work: Box::pin(work), meter }
    }

    /// Works until the slice `is_over`.
    pub fn advance(&mut self, is_over: &dyn Fn() -> bool) -> Option<T> {
        loop {
            let result = self.advance_by(STEPS_BETWEEN_PAUSES);
            if result.is_some() || is_over() {
                return result;
            }
        }
    }

    /// Works for about this many steps.
    pub fn advance_by(&mut self, steps: u64) -> Option<T> {
        self.meter.pause_at.set(Some(self.steps().saturating_add(steps.max(1))));
        poll(self.work.as_mut())
    }

    pub fn steps(&self) -> u64 {
        self.meter.spent.get()
    }
}
