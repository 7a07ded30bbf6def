//! An outside API: a call takes effect each time, unless it remembers the call's key.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use crate::scenario::Micros;
use crate::sim::marks;
use crate::sim::{MessageId, NEVER};

#[derive(Clone, Default)]
pub struct Api {
    pub down_until: Option<Micros>,
    /// Until when it remembers the key of each message's call.
    keys: BTreeMap<(MessageId, u16), Micros>,
}

impl Hash for Api {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Api { down_until, keys } = self;
        marks::instant(down_until, state);
        keys.len().hash(state);
        for (key, until) in keys {
            key.hash(state);
            marks::instant(until, state);
        }
    }
}

impl Api {
    /// Takes a call, and says whether it was a repeat. `memory` is how long it keeps a new key.
    pub fn call(&mut self, message: MessageId, call: u16, memory: Micros, now: Micros) -> bool {
        let is_repeat = self.keys.get(&(message, call)).is_some_and(|until| now < *until);
        if !is_repeat && memory > 0 {
            let is_for_ever = memory == crate::scenario::Api::KEPT_FOR_EVER;
            self.keys.insert((message, call), if is_for_ever { NEVER } else { now + memory });
        }
        is_repeat
    }

    /// When it forgets each key.
    pub fn deadlines(&self) -> impl Iterator<Item = Micros> {
        self.keys.values().copied()
    }
}
