//! Many deadlines behind one timer.

use std::collections::VecDeque;

use educe::Educe;

use super::fifo::Fifo;
use super::marks;
use crate::scenario::Micros;

/// Gives back memory as a huge burst drains, so that the next stage that it passes through can have it.
pub fn release_slack<T>(queue: &mut VecDeque<T>) {
    // The room that is left keeps a queue which grows as it drains from being moved at every step.
    const SLACK: usize = 1 << 16;
    if queue.capacity() - queue.len() > 2 * SLACK {
        queue.shrink_to(queue.len() + SLACK);
    }
}

/// Items that fall due in the order in which they were added, as they do after a fixed delay.
#[derive(Educe)]
#[educe(Clone)]
pub struct Deadlines<T> {
    items: Fifo<T>,
    /// Each time, and how many items are due at it. A burst shares one.
    times: Fifo<(Micros, usize)>,
    armed: bool,
}

marks::hash! {
    [T: std::hash::Hash] struct Deadlines<T> {
        items, times: marks::timed, armed: marks::counter,
    }
}

impl<T> Default for Deadlines<T> {
    fn default() -> Self {
        Deadlines { items: Fifo::default(), times: Fifo::default(), armed: false }
    }
}

impl<T> Deadlines<T> {
    /// Adds an item, and returns the time to set the timer for, if it is not running.
    #[must_use]
    pub fn push(&mut self, at: Micros, item: T) -> Option<Micros> {
        self.items.push_back(item);
        match self.times.back_mut() {
            Some((last, count)) if *last == at => *count += 1,
            last => {
                assert!(last.is_none_or(|(last, _)| *last < at), "items fall due in order");
                self.times.push_back((at, 1));
            }
        }
        (!std::mem::replace(&mut self.armed, true)).then_some(at)
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn pop_due(&mut self, now: Micros) -> Option<T> {
        release_slack(&mut self.items);
        let (_, count) = self.times.front_mut().filter(|(at, _)| *at <= now)?;
        *count -= 1;
        self.times.pop_front_if(|(_, count)| *count == 0);
        self.items.pop_front()
    }

    /// The time to set the timer for, once it has fired and all that was due has been taken.
    #[must_use]
    pub fn rearm(&mut self) -> Option<Micros> {
        self.armed = !self.items.is_empty();
        self.times.front().map(|(at, _)| *at)
    }

    /// Forgets the first items for as long as they no longer matter.
    pub fn trim(&mut self, stale: impl Fn(&T) -> bool) {
        while self.items.front().is_some_and(&stale) {
            self.pop_due(Micros::MAX);
        }
    }
}
