//! A queue in a run's state.

use std::collections::{VecDeque, vec_deque};
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

/// A `VecDeque` that costs next to nothing to copy or go through while it is empty.
///
/// A state has about forty, of which most are empty, and the finder copies and hashes millions of states.
pub struct Fifo<T>(pub VecDeque<T>);

impl<T> Fifo<T> {
    #[inline]
    pub fn iter(&self) -> vec_deque::Iter<'_, T> {
        if self.0.is_empty() { vec_deque::Iter::default() } else { self.0.iter() }
    }
}

impl<T> Default for Fifo<T> {
    fn default() -> Self {
        Fifo(VecDeque::new())
    }
}

impl<T: Clone> Clone for Fifo<T> {
    #[inline]
    fn clone(&self) -> Self {
        if self.0.is_empty() { Fifo::default() } else { Fifo(self.0.clone()) }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if !(self.0.is_empty() && source.0.is_empty()) {
            self.0.clone_from(&source.0);
        }
    }
}

impl<T: Hash> Hash for Fifo<T> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.0.len());
        for item in self {
            item.hash(state);
        }
    }
}

impl<'a, T> IntoIterator for &'a Fifo<T> {
    type Item = &'a T;
    type IntoIter = vec_deque::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T> Deref for Fifo<T> {
    type Target = VecDeque<T>;

    fn deref(&self) -> &VecDeque<T> {
        &self.0
    }
}

impl<T> DerefMut for Fifo<T> {
    fn deref_mut(&mut self) -> &mut VecDeque<T> {
        &mut self.0
    }
}
