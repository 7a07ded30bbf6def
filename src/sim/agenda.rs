//! The clock, and what is due on it.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::hash::{Hash, Hasher};

use educe::Educe;

use super::fifo::Fifo;
use crate::scenario::Micros;

#[derive(Clone)]
struct Entry<T> {
    at: Micros,
    sequence: u64,
    task: T,
}

impl<T> Ord for Entry<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        // Reversed, as the heap gives its greatest first.
        (other.at, other.sequence).cmp(&(self.at, self.sequence))
    }
}

impl<T> PartialOrd for Entry<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Entry<T> {
    fn eq(&self, other: &Self) -> bool {
        self.sequence == other.sequence
    }
}

impl<T> Eq for Entry<T> {}

/// Tasks in the order of their time, then of their scheduling.
#[derive(Educe)]
#[educe(Clone)]
pub struct Agenda<T> {
    now: Micros,
    sequence: u64,
    /// The rest of what a participant is in the middle of. Only a fault comes before these.
    next: Fifo<T>,
    due: BinaryHeap<Entry<T>>,
    /// What was scheduled for now, and so comes after all that was already due. Most tasks are, and skip the heap.
    last: Fifo<T>,
}

impl<T> Agenda<T> {
    pub fn new() -> Self {
        Agenda { now: 0, sequence: 0, next: Fifo::default(), due: BinaryHeap::new(), last: Fifo::default() }
    }

    pub fn now(&self) -> Micros {
        self.now
    }

    #[inline]
    pub fn soon(&mut self, task: T) {
        self.next.push_back(task);
    }

    /// Ahead even of what is under way.
    #[inline]
    pub fn first(&mut self, task: T) {
        self.next.push_front(task);
    }

    #[inline(always)]
    pub fn at(&mut self, at: Micros, task: T) {
        assert!(at >= self.now, "a task cannot be due in the past");
        if at == self.now {
            return self.last.push_back(task);
        }
        self.sequence += 1;
        self.due.push(Entry { at, sequence: self.sequence, task });
    }

    /// The tasks that wait for a later time, in no order.
    pub fn timed(&self) -> impl Iterator<Item = (Micros, &T)> {
        self.due.iter().map(|entry| (entry.at, &entry.task))
    }

    /// Shows each task in the order of its turn, with whether it goes on with what is under way, and its time.
    pub fn visit_in_order(&self, mut visit: impl FnMut(bool, Micros, &T)) {
        let mut due: Vec<&Entry<T>> = self.due.iter().collect();
        due.sort_unstable_by(|one, other| other.cmp(one));
        let (now, later) = due.split_at(due.partition_point(|entry| entry.at == self.now));
        self.next.iter().for_each(|task| visit(true, self.now, task));
        now.iter().map(|entry| &entry.task).chain(&self.last).for_each(|task| visit(false, self.now, task));
        later.iter().for_each(|entry| visit(false, entry.at, &entry.task));
    }

    pub fn next_time(&self) -> Option<Micros> {
        if self.next.is_empty() && self.last.is_empty() {
            self.due.peek().map(|entry| entry.at)
        } else {
            Some(self.now)
        }
    }

    /// Moves the clock on to a time at which nothing is due yet.
    pub fn skip_to(&mut self, time: Micros) {
        assert!(
            self.now <= time && self.next_time().is_none_or(|next| time < next),
            "no task may be skipped"
        );
        self.now = time;
    }

    /// Takes the next task, and moves the clock to it.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.next.pop_front().or_else(|| {
            if !self.last.is_empty() && self.due.peek().is_none_or(|entry| entry.at > self.now) {
                return self.last.pop_front();
            }
            let entry = self.due.pop()?;
            self.now = entry.at;
            Some(entry.task)
        })
    }
}

/// The order of the tasks counts, and not the numbers or the heap that give them that order.
impl<T: Hash> Hash for Agenda<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let mut due: Vec<&Entry<T>> = self.due.iter().collect();
        due.sort_unstable();
        (self.now, &self.next, &self.last, due.len()).hash(state);
        due.iter().for_each(|entry| (entry.at, &entry.task).hash(state));
    }
}
