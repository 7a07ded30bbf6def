//! A message in a queue, and the order in which requeued ones go out again.

use crate::scenario::Micros;
use crate::sim::protocol::Message;

#[derive(Clone, Hash)]
pub struct Entry {
    pub message: Message,
    pub entered: Micros,
    /// Its place in line if it is requeued. A classic queue keeps the one that it entered with.
    pub order: u32,
    /// From this queue. Only a quorum queue shows them, or has a limit on them.
    pub requeues: u16,
    pub redelivered: bool,
}

/// Gives the lowest `order` first. It is a binary heap, because several consumers can give back huge,
/// interleaved runs at once. The library's heap cannot be hashed, which the finder needs.
#[derive(Clone, Default, Hash)]
pub struct Returned(Vec<Entry>);

impl Returned {
    /// The next to go is the first. The others are in no order.
    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    pub fn push(&mut self, entry: Entry) {
        let mut index = self.0.len();
        self.0.push(entry);
        while index > 0 && self.lift(index) {
            index = (index - 1) / 2;
        }
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.0.first()?;
        let (first, mut child) = (self.0.swap_remove(0), 1);
        while let Some(left) = self.0.get(child) {
            child += usize::from(self.0.get(child + 1).is_some_and(|right| right.order < left.order));
            if !self.lift(child) {
                break;
            }
            child = 2 * child + 1;
        }
        Some(first)
    }

    /// Swaps an entry with its parent if it should go first, and says whether it did.
    fn lift(&mut self, index: usize) -> bool {
        let parent = (index - 1) / 2;
        let earlier = self.0[index].order < self.0[parent].order;
        if earlier {
            self.0.swap(index, parent);
        }
        earlier
    }
}
