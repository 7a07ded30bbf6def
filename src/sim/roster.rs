//! Numbered items that arrive in order and leave in any order.

use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};

use educe::Educe;

use super::fifo::Fifo;

/// One that leaves makes a gap, because closing up each time is quadratic in a large prefetch.
/// An index holds until the next removal.
#[derive(Educe)]
#[educe(Clone)]
pub struct Roster<T> {
    /// The first is never a gap.
    slots: Fifo<(u32, Option<T>)>,
    gaps: usize,
}

impl<T> Default for Roster<T> {
    fn default() -> Self {
        Roster { slots: Fifo::default(), gaps: 0 }
    }
}

impl<T> Roster<T> {
    /// Adds an item whose number is above all the others', and returns its index.
    pub fn push(&mut self, number: u32, item: T) -> usize {
        self.slots.push_back((number, Some(item)));
        self.slots.len() - 1
    }

    /// The lowest number, whose index is 0.
    pub fn oldest(&self) -> Option<u32> {
        self.slots.front().map(|(number, _)| *number)
    }

    /// The index of the item with this number.
    pub fn find(&self, number: u32) -> Option<usize> {
        // Numbers mostly run on without a break, which saves the search.
        let guess = number.checked_sub(self.oldest()?)? as usize;
        let index = match self.slots.get(guess) {
            Some((found, _)) if *found == number => guess,
            _ => self.slots.binary_search_by_key(&number, |(number, _)| *number).ok()?,
        };
        self.slots[index].1.is_some().then_some(index)
    }

    pub fn remove(&mut self, index: usize) -> T {
        let item = self.slots[index].1.take().expect("the index is of an item");
        self.gaps += 1;
        while self.slots.pop_front_if(|(_, slot)| slot.is_none()).is_some() {
            self.gaps -= 1;
        }
        if self.gaps > self.slots.len() / 2 {
            self.slots.retain(|(_, slot)| slot.is_some());
            self.gaps = 0;
        }
        item
    }

    pub fn pop_oldest(&mut self) -> Option<T> {
        self.oldest().map(|_| self.remove(0))
    }

    /// In order, each with its index.
    pub fn indexed(&self) -> impl DoubleEndedIterator<Item = (usize, &T)> {
        self.slots.iter().enumerate().filter_map(|(index, (_, slot))| Some((index, slot.as_ref()?)))
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.indexed().map(|(_, item)| item)
    }
}

impl<T> Index<usize> for Roster<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        self.slots[index].1.as_ref().expect("the index is of an item")
    }
}

impl<T> IndexMut<usize> for Roster<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.slots[index].1.as_mut().expect("the index is of an item")
    }
}

/// Gaps are no part of the state.
impl<T: Hash> Hash for Roster<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.slots.len() - self.gaps).hash(state);
        self.iter().for_each(|item| item.hash(state));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_plain_list_and_is_never_mostly_gaps() {
        let mut left: Vec<u32> = (1..200).filter(|number| number % 17 != 0).collect();
        let mut roster = Roster::default();
        for &number in &left {
            roster.push(number, number);
        }
        while !left.is_empty() {
            let number = left.remove(1_000_003 % left.len());
            assert_eq!(roster.remove(roster.find(number).unwrap()), number);
            assert_eq!((roster.find(number), roster.oldest()), (None, left.first().copied()));
            assert!(roster.iter().eq(&left));
            assert!(roster.slots.len() <= 2 * left.len());
        }
    }
}
