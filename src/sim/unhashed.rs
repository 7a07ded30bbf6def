//! Keeps a field out of a derived `Hash`.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use educe::Educe;

/// A value that cannot change how a run goes on: a record of the past, a cache, or the same in every run compared.
///
/// The finder follows two runs with equal hashes only once. Every other field is hashed by deriving, so that
/// a new one cannot be forgotten.
#[derive(Educe, Copy, Debug, Default, PartialEq, Eq)]
#[educe(Clone)]
pub struct Unhashed<T>(pub T);

impl<T> Hash for Unhashed<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<T> Deref for Unhashed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Unhashed<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
