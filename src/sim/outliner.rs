//! The hasher that makes an [outline](super::outline) of a state's [marks](super::marks).

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use foldhash::quality::FixedState;

use super::NEVER;
use super::marks::kind;
use crate::scenario::Micros;

/// Further handlers and receipts keep their numbers, as each name is looked for among the earlier ones.
const NAMES_MAX: usize = 32;
const UNNAMED: u32 = u32::MAX;
/// 2^64 over the golden ratio: odd, and with no pattern in its bits.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy)]
pub struct Outline {
    pub hash: u64,
    /// Tells apart states in which like consumers have changed places. That matters only to a fault still to come.
    pub order_of_consumers: u64,
    /// Whether something is due within [`silence_noticed_after`](crate::scenario::Scenario::silence_noticed_after).
    pub has_timer_near_give_up: bool,
}

/// For each number below some count, how many others were met before it.
pub(super) struct Names {
    by_number: Vec<u32>,
    count: u32,
}

impl Names {
    fn new(numbers: usize) -> Names {
        Names { by_number: vec![UNNAMED; numbers], count: 0 }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn get(&self, number: u32) -> Option<u32> {
        self.by_number.get(number as usize).copied().filter(|name| *name != UNNAMED)
    }

    pub fn name(&mut self, number: u32) -> u32 {
        // An operator's redrive has a number that no connection has.
        let Some(name) = self.by_number.get_mut(number as usize) else { return number };
        if *name == UNNAMED {
            *name = self.count;
            self.count += 1;
        }
        *name
    }

    /// All the numbers, in the order of their names.
    pub fn name_all(&mut self) -> Vec<usize> {
        let mut numbers = vec![0; self.by_number.len()];
        (0..numbers.len()).for_each(|number| numbers[self.name(number as u32) as usize] = number);
        numbers
    }
}

pub struct Outliner {
    /// Words go into these two in turn, so that one multiplication need not wait for the last.
    lanes: (u64, u64),
    /// The lanes as they were before the item that is being written, and the sum of the items' hashes.
    outside_item: (u64, u64),
    items: u64,
    now: Micros,
    near_give_up: Range<Micros>,
    has_timer_near_give_up: bool,
    pub(super) connections: Names,
    pub(super) consumers: Names,
    names: [(u8, u32); NAMES_MAX],
    named: usize,
}

impl Outliner {
    const START: (u64, u64) = (MULTIPLIER, !MULTIPLIER);

    pub(super) fn new(
        now: Micros,
        near_give_up: Range<Micros>,
        connections: u32,
        consumers: u16,
    ) -> Outliner {
        Outliner {
            lanes: Outliner::START,
            outside_item: Outliner::START,
            items: 0,
            now,
            near_give_up,
            has_timer_near_give_up: false,
            connections: Names::new(connections as usize),
            consumers: Names::new(consumers.into()),
            names: Default::default(),
            named: 0,
        }
    }

    pub fn outline(&self) -> Outline {
        Outline {
            hash: self.finish(),
            order_of_consumers: FixedState::default().hash_one(&self.consumers.by_number),
            has_timer_near_give_up: self.has_timer_near_give_up,
        }
    }

    fn name(&mut self, kind: u8, number: u32) -> u64 {
        match self.names[..self.named].iter().position(|name| *name == (kind, number)) {
            Some(place) => place as u64,
            None if self.named == NAMES_MAX => NAMES_MAX as u64 + u64::from(number),
            None => {
                self.names[self.named] = (kind, number);
                self.named += 1;
                self.named as u64 - 1
            }
        }
    }
}

/// A state is hundreds of small fields, so each costs one multiplication, and only the end is mixed well.
impl Hasher for Outliner {
    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        self.lanes = (self.lanes.1, (self.lanes.0.rotate_left(26) ^ word).wrapping_mul(MULTIPLIER));
    }

    #[inline(always)]
    fn write_i128(&mut self, mark: i128) {
        let (kind, value) = ((mark >> 64) as u8, mark as u64);
        let plain = match kind {
            kind::INSTANT | kind::SINCE if value == NEVER => NEVER,
            kind::INSTANT => {
                self.has_timer_near_give_up |= self.near_give_up.contains(&value.saturating_sub(self.now));
                (value + 1).saturating_sub(self.now)
            }
            kind::SINCE => self.now - value,
            kind::CONNECTION => self.connections.name(value as u32).into(),
            kind::CONSUMER => self.consumers.name(value as u32).into(),
            kind::HANDLER | kind::RECEIPT => self.name(kind, value as u32),
            kind::ITEM_START => {
                return self.outside_item = std::mem::replace(&mut self.lanes, Outliner::START);
            }
            kind::ITEM_END => {
                self.items = self.items.wrapping_add(FixedState::default().hash_one(self.lanes));
                return self.lanes = self.outside_item;
            }
            _ => return,
        };
        self.write_u64(plain);
    }

    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|word| self.write_u64(u64::from_le_bytes(*word)));
        self.write_u64(rest.iter().fold(1, |word, byte| word << 8 | u64::from(*byte)));
    }

    #[inline(always)]
    fn write_u8(&mut self, number: u8) {
        self.write_u64(number.into());
    }

    #[inline(always)]
    fn write_u16(&mut self, number: u16) {
        self.write_u64(number.into());
    }

    #[inline(always)]
    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    #[inline(always)]
    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn finish(&self) -> u64 {
        FixedState::default().hash_one((self.lanes, self.items))
    }
}
