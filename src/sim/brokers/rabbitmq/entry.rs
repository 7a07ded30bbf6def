//! A message in a queue, and the order in which requeued ones go out again.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::hash::{Hash, Hasher};

use educe::Educe;

use super::Message;
use crate::scenario::Micros;
use crate::sim::NEVER;
use crate::sim::marks;

#[derive(Clone)]
pub struct Entry {
    pub message: Message,
    /// `NEVER` where its age cannot matter: in a quorum queue, with no TTL.
    pub entered: Micros,
    /// Its place in line if it is requeued. A classic queue keeps the one that it entered with.
    pub order: u32,
    /// From this queue. Only a quorum queue shows them, or has a limit on them.
    pub requeues: u16,
    pub redelivered: bool,
}

impl Hash for Entry {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Entry { message, entered, order, requeues, redelivered } = self;
        (message, requeues, redelivered).hash(state);
        marks::since(entered, state);
        // One that never ages is in a quorum queue, which gives it a new place if it is requeued.
        if *entered != NEVER {
            order.hash(state);
        }
    }
}

/// The entry with the lowest `order` is the greatest.
#[derive(Clone)]
struct ByOrder(Entry);

impl Ord for ByOrder {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.order.cmp(&self.0.order)
    }
}

impl PartialOrd for ByOrder {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for ByOrder {
    fn eq(&self, other: &Self) -> bool {
        self.0.order == other.0.order
    }
}

impl Eq for ByOrder {}

/// Gives the lowest `order` first. It is a heap, because several consumers can give back huge, interleaved runs at once.
#[derive(Educe, Default)]
#[educe(Clone)]
pub struct Returned(BinaryHeap<ByOrder>);

impl Hash for Returned {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let mut entries = Vec::from_iter(self.entries());
        entries.sort_unstable_by_key(|entry| entry.order);
        entries.hash(state);
    }
}

impl Returned {
    /// In no order.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = &Entry> {
        self.0.iter().map(|it| &it.0)
    }

    pub fn first(&self) -> Option<&Entry> {
        self.0.peek().map(|it| &it.0)
    }

    pub fn push(&mut self, entry: Entry) {
        self.0.push(ByOrder(entry));
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.0.pop().map(|it| it.0)
    }
}
