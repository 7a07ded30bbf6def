//! Exchanges, bindings, and which queues a key reaches.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::scenario::ExchangeType;
use crate::sim::{Leg, QueueId};

/// Every virtual host has these, beside the default exchange and two headers exchanges.
pub const BUILT_IN_EXCHANGES: [(&str, ExchangeType); 3] = [
    ("amq.direct", ExchangeType::Direct),
    ("amq.fanout", ExchangeType::Fanout),
    ("amq.topic", ExchangeType::Topic),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ExchangeSpec {
    pub name: Arc<str>,
    pub kind: ExchangeType,
    pub alternate: Option<Arc<str>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Destination {
    Queue(QueueId),
    Exchange(Arc<str>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    /// Counts the bindings as they are made.
    pub id: u32,
    pub destination: Destination,
    pub key: Arc<str>,
}

/// One step of a message out of an exchange.
#[derive(Clone, Copy, Debug)]
pub enum Hop<'a> {
    Bound(&'a Binding),
    /// No binding matched, so it goes to this exchange, if there is one by that name.
    Alternate(&'a str),
    /// The default exchange found the queue that the key names.
    Named(QueueId),
}

impl Hop<'_> {
    pub fn queue(self) -> Option<QueueId> {
        match self {
            Hop::Named(id) | Hop::Bound(&Binding { destination: Destination::Queue(id), .. }) => Some(id),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Routes {
    /// A deleted exchange keeps its slot, so that an index never comes to mean another.
    exchanges: Vec<(ExchangeSpec, Vec<Binding>)>,
    positions: BTreeMap<Arc<str>, usize>,
    bindings_made: u32,
}

impl Routes {
    pub fn exchanges(&self) -> &[(ExchangeSpec, Vec<Binding>)] {
        &self.exchanges
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    pub fn exchange(&self, name: &str) -> Option<&(ExchangeSpec, Vec<Binding>)> {
        Some(&self.exchanges[self.position(name)?])
    }

    pub fn declare(&mut self, exchange: ExchangeSpec) {
        if self.position(&exchange.name).is_none() {
            self.positions.insert(exchange.name.clone(), self.exchanges.len());
            self.exchanges.push((exchange, Vec::new()));
        }
    }

    /// Deletes an exchange, and the bindings from and to it.
    pub fn delete(&mut self, name: &str) {
        self.positions.remove(name);
        self.unbind(|_, binding| binding.destination == Destination::Exchange(name.into()));
    }

    pub fn bind(&mut self, exchange: &str, destination: Destination, key: &str) {
        if let Some(index) = self.position(exchange) {
            self.exchanges[index].1.push(Binding { id: self.bindings_made, destination, key: key.into() });
            self.bindings_made += 1;
        }
    }

    /// Removes the bindings that `unwanted` picks, given the name of their exchange.
    pub fn unbind(&mut self, unwanted: impl Fn(&str, &Binding) -> bool) {
        for (exchange, bindings) in &mut self.exchanges {
            bindings.retain(|binding| !unwanted(&exchange.name, binding));
        }
    }

    /// The queues that a message reaches, each once. `None` if there is no such exchange.
    ///
    /// `named` finds a queue for the default exchange.
    pub fn route(
        &self,
        exchange: &str,
        key: &str,
        named: &dyn Fn(&str) -> Option<QueueId>,
    ) -> Option<Vec<QueueId>> {
        self.legs(exchange, key, named, &|_| true).map(|(queues, _)| queues)
    }

    /// As [`Routes::route`], with the way there, and with the bindings of queues that do not `exist` left out.
    pub fn legs(
        &self,
        exchange: &str,
        key: &str,
        named: &dyn Fn(&str) -> Option<QueueId>,
        exist: &dyn Fn(QueueId) -> bool,
    ) -> Option<(Vec<QueueId>, Vec<Leg>)> {
        if !exchange.is_empty() {
            self.position(exchange)?;
        }
        let hops = self.walk(exchange, key, named, exist);
        let mut seen = BTreeSet::new();
        let is_first = |queue: &QueueId| hops.len() == 1 || seen.insert(*queue);
        let queues = hops.iter().filter_map(|(_, hop)| hop.queue()).filter(is_first);
        Some((queues.collect(), hops.iter().map(|(source, hop)| self.leg(source, *hop)).collect()))
    }

    /// How the events of a run name a step out of the exchange `source`.
    pub fn leg(&self, source: &str, hop: Hop) -> Leg {
        match hop {
            Hop::Bound(binding) => Leg::Binding(binding.id),
            Hop::Alternate(_) => {
                Leg::Alternate(self.position(source).expect("a step leaves an exchange") as u32)
            }
            Hop::Named(queue) => Leg::Named(queue),
        }
    }

    /// The queues that a message could reach if any of the bindings were removed.
    pub fn route_or_alternates(
        &self,
        exchange: &str,
        key: &str,
        named: &dyn Fn(&str) -> Option<QueueId>,
    ) -> Vec<QueueId> {
        let (mut open, mut seen, mut queues) = (vec![exchange], BTreeSet::new(), Vec::new());
        while let Some(start) = open.pop() {
            for (source, hop) in self.trace(start, key, named) {
                queues.extend(hop.queue());
                let alternate = self.exchange(source).and_then(|(exchange, _)| exchange.alternate.as_deref());
                open.extend(alternate.filter(|name| !name.is_empty() && seen.insert(*name)));
            }
        }
        queues
    }

    /// Each step that a message takes, with the exchange that it leaves.
    pub fn trace<'a>(
        &'a self,
        exchange: &str,
        key: &str,
        named: &dyn Fn(&str) -> Option<QueueId>,
    ) -> Vec<(&'a str, Hop<'a>)> {
        self.walk(exchange, key, named, &|_| true)
    }

    fn walk<'a>(
        &'a self,
        start: &str,
        key: &str,
        named: &dyn Fn(&str) -> Option<QueueId>,
        exist: &dyn Fn(QueueId) -> bool,
    ) -> Vec<(&'a str, Hop<'a>)> {
        if start.is_empty() {
            // Only here: as an alternate, the default exchange finds no queue.
            return named(key).map(|queue| ("", Hop::Named(queue))).into_iter().collect();
        }
        let (mut hops, mut visited, mut done) = (Vec::new(), Vec::from_iter(self.position(start)), 0);
        while let Some((exchange, bindings)) = visited.get(done).map(|&index| &self.exchanges[index]) {
            done += 1;
            let mut visit = |name| visited.extend(self.position(name).filter(|next| !visited.contains(next)));
            let before = hops.len();
            for binding in bindings.iter().filter(|binding| exchange.matches(&binding.key, key)) {
                match &binding.destination {
                    Destination::Queue(queue) if !exist(*queue) => continue,
                    Destination::Queue(_) => {}
                    Destination::Exchange(next) => visit(next),
                }
                hops.push((&*exchange.name, Hop::Bound(binding)));
            }
            if let Some(alternate) = exchange.alternate.as_deref().filter(|_| hops.len() == before) {
                visit(alternate);
                hops.push((&*exchange.name, Hop::Alternate(alternate)));
            }
        }
        hops
    }
}

impl ExchangeSpec {
    /// Whether a binding with this `pattern` takes a message with this `key`.
    pub fn matches(&self, pattern: &str, key: &str) -> bool {
        match self.kind {
            // A scenario's bindings ask for no headers, and every message has that much.
            ExchangeType::Fanout | ExchangeType::Headers => true,
            ExchangeType::Direct => pattern == key,
            ExchangeType::Topic => topic_matches(pattern, key),
        }
    }
}

/// The empty key has no words, and `a.` has two.
fn words(key: &str) -> impl Iterator<Item = &str> {
    key.split('.').filter(move |_| !key.is_empty())
}

pub fn topic_matches(pattern: &str, key: &str) -> bool {
    let key: Vec<&str> = words(key).collect();
    // Which prefixes of the key the pattern so far can match. Backtracking would be exponential in `#`.
    let mut matched = vec![false; key.len() + 1];
    matched[0] = true;
    for part in words(pattern) {
        if part == "#" {
            (1..matched.len()).for_each(|length| matched[length] |= matched[length - 1]);
        } else {
            for (index, word) in key.iter().enumerate().rev() {
                matched[index + 1] = matched[index] && (part == "*" || part == *word);
            }
            matched[0] = false;
        }
    }
    matched[key.len()]
}
