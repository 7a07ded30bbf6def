//! Marks that say what a field of the state means, for an [outline](super::outline).
//!
//! Any other hasher takes a marked field as it is, so `Hash` still tells all states apart.

use std::hash::{Hash, Hasher};

use super::NEVER;
use crate::scenario::Micros;

/// Implements `Hash` for a type that has marked fields, as in `struct Lease { file, until: marks::instant }`.
///
/// Every field must be listed, so the compiler asks what a new one means.
macro_rules! hash_with_marks {
    (@field $state:ident $field:ident) => { std::hash::Hash::hash($field, $state) };
    (@field $state:ident $field:ident $mark:path) => { $mark($field, $state) };
    ($([$($generics:tt)*])? struct $type:ty { $($field:ident $(: $mark:path)?),* $(,)? }) => {
        impl<$($($generics)*)?> std::hash::Hash for $type {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                let Self { $($field),* } = self;
                $($crate::sim::marks::hash!(@field state $field $($mark)?);)*
            }
        }
    };
    ($([$($generics:tt)*])? enum $type:ty {
        $($variant:ident $(($($item:ident $(: $its:path)?),*))? $({ $($field:ident $(: $mark:path)?),* })?),* $(,)?
    }) => {
        impl<$($($generics)*)?> std::hash::Hash for $type {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::hash::Hash::hash(&std::mem::discriminant(self), state);
                match self {
                    $(Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        $($($crate::sim::marks::hash!(@field state $item $($its)?);)*)?
                        $($($crate::sim::marks::hash!(@field state $field $($mark)?);)*)?
                    })*
                }
            }
        }
    };
}

pub(super) use hash_with_marks as hash;

/// A mark travels in the upper half of an `i128`, a type that no state has.
pub(super) mod kind {
    pub const INSTANT: u8 = 0;
    pub const SINCE: u8 = 1;
    pub const COUNTER: u8 = 2;
    pub const CONNECTION: u8 = 3;
    pub const HANDLER: u8 = 4;
    pub const RECEIPT: u8 = 5;
    pub const ITEM_START: u8 = 6;
    pub const ITEM_END: u8 = 7;
    pub const CONSUMER: u8 = 8;
}

/// No time or name has this value.
const NONE: u64 = NEVER - 1;

#[inline(always)]
fn mark(kind: u8, value: u64, state: &mut impl Hasher) {
    state.write_i128(i128::from(kind) << 64 | i128::from(value));
}

#[inline(always)]
fn mark_some(kind: u8, value: Option<u64>, state: &mut impl Hasher) {
    match value {
        Some(value) => mark(kind, value, state),
        None => state.write_u64(NONE),
    }
}

/// When something is due. Only the time until then counts, and all of the past is alike.
#[inline]
pub fn instant(time: &(impl Copy + Into<Option<Micros>>), state: &mut impl Hasher) {
    mark_some(kind::INSTANT, (*time).into(), state);
}

/// When something began, or [`NEVER`]. Only its age counts.
#[inline]
pub fn since(time: &(impl Copy + Into<Option<Micros>>), state: &mut impl Hasher) {
    mark(kind::SINCE, (*time).into().unwrap_or(NEVER), state);
}

/// A source of fresh numbers, or a note that a timer runs. Its value changes no outcome.
#[inline]
pub fn counter(value: &(impl Copy + Into<u64>), state: &mut impl Hasher) {
    mark(kind::COUNTER, (*value).into(), state);
}

/// This and the next three are numbers that serve only as names: what counts is where else the same one stands.
#[inline]
pub fn connection(id: &(impl Copy + Into<Option<u32>>), state: &mut impl Hasher) {
    mark_some(kind::CONNECTION, (*id).into().map(u64::from), state);
}

#[inline]
pub fn consumer(number: &u16, state: &mut impl Hasher) {
    mark(kind::CONSUMER, (*number).into(), state);
}

#[inline]
pub fn handler(number: &(impl Copy + Into<Option<u32>>), state: &mut impl Hasher) {
    mark_some(kind::HANDLER, (*number).into().map(u64::from), state);
}

/// A delivery tag, or a receipt handle.
#[inline]
pub fn receipt(number: &u32, state: &mut impl Hasher) {
    mark(kind::RECEIPT, (*number).into(), state);
}

pub fn connections<'a>(ids: impl IntoIterator<Item = &'a u32>, state: &mut impl Hasher) {
    ids.into_iter().for_each(|id| connection(id, state));
    connection(&None, state);
}

pub fn handlers<'a>(numbers: impl IntoIterator<Item = &'a u32>, state: &mut impl Hasher) {
    numbers.into_iter().for_each(|number| handler(number, state));
    handler(&None, state);
}

/// Pairs of an [`instant`] and what is due then.
pub fn timed<'a, T: Hash + 'a>(items: impl IntoIterator<Item = &'a (Micros, T)>, state: &mut impl Hasher) {
    let mut count = 0;
    for (time, item) in items {
        instant(time, state);
        item.hash(state);
        count += 1;
    }
    state.write_usize(count);
}

/// What a node keeps for one connection. Its place among those of other connections does not count.
pub fn of_connection(id: u32, item: &impl Hash, state: &mut impl Hasher) {
    mark(kind::ITEM_START, 0, state);
    connection(&id, state);
    item.hash(state);
    mark(kind::ITEM_END, 0, state);
}
