//! The part of a virtual host that one exchange and key reach, as a scenario.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::names::{exchange_title, quoted};
use super::notes::Notes;
use super::vhost::Vhost;
use crate::scenario::limits::TABLES_MAX;
use crate::scenario::{Binding, Exchange, OnFailure, Queue, Scenario};
use crate::sim::QueueId;
use crate::sim::rabbitmq::{DEFAULT_CONSUMER_TIMEOUT, Destination, Hop};

struct Reach<'a> {
    vhost: &'a Vhost<'a>,
    notes: &'a mut Notes,
    scenario: Scenario,
    /// Where each queue stands in the scenario.
    positions: BTreeMap<QueueId, usize>,
    /// The queues that each exchange and key lead to.
    followed: BTreeMap<(String, String), Vec<usize>>,
    /// Alternate exchanges, with a key, that a message would go to if a fault removed its binding.
    fallbacks: BTreeSet<(String, String)>,
}

pub fn scenario(vhost: &Vhost, exchange: &str, key: &str, notes: &mut Notes) -> Result<Scenario, String> {
    let mut scenario = Scenario {
        title: format!("Publishing {} to {}", quoted(key), exchange_title(exchange)).replace('`', "\""),
        ..Scenario::default()
    };
    (scenario.publisher.exchange, scenario.publisher.routing_key) = (exchange.into(), key.into());
    // The lab's own retries would add wait queues that this broker does not have.
    scenario.consumer.on_failure = OnFailure::Reject;
    scenario.consumer.timeout = Some(DEFAULT_CONSUMER_TIMEOUT);
    let mut reach = Reach {
        vhost,
        notes,
        scenario,
        positions: BTreeMap::new(),
        followed: BTreeMap::new(),
        fallbacks: BTreeSet::new(),
    };

    let first = reach.follow(exchange, key)?;
    for &position in &first {
        reach.scenario.queues[position].consumers = 1;
    }
    if first.is_empty() {
        reach
            .notes
            .warn("this key reaches no queue, so the scenario has one stand-in that nothing feeds", key);
        let name = if key == "(none)" { "(no queue)" } else { "(none)" };
        reach.scenario.queues.push(Queue { name: name.into(), consumers: 0, ..Queue::default() });
    }
    reach.follow_dead_letters(first.into_iter().map(|position| (position, key.to_owned())).collect())?;
    while let Some(fallback) = reach.fallbacks.pop_first() {
        if !reach.followed.contains_key(&fallback) {
            let (queues, key) = (reach.follow(&fallback.0, &fallback.1)?, fallback.1);
            reach
                .follow_dead_letters(queues.into_iter().map(|position| (position, key.clone())).collect())?;
        }
    }
    vhost.note_plugins(reach.notes);
    Ok(reach.scenario)
}

impl Reach<'_> {
    /// Takes in all that a message passes, and returns the queues that it ends in.
    fn follow(&mut self, exchange: &str, key: &str) -> Result<Vec<usize>, String> {
        if let Some(queues) = self.followed.get(&(exchange.into(), key.into())) {
            return Ok(queues.clone());
        }
        let (vhost, mut queues) = (self.vhost, Vec::new());
        self.add_exchange(exchange, key);
        for (source, hop) in vhost.trace(exchange, key) {
            let queue = hop.queue().map(|id| self.add_queue(id)).transpose()?;
            queues.extend(queue);
            match hop {
                Hop::Named(_) => {}
                Hop::Alternate(name) => _ = self.add_exchange(name, key),
                Hop::Bound(binding) => {
                    let to_exchange = match &binding.destination {
                        Destination::Exchange(name) => self.add_exchange(name, key).then(|| name.to_string()),
                        Destination::Queue(_) => None,
                    };
                    let queue = queue.map(|position| self.scenario.queues[position].name.clone());
                    let binding =
                        Binding { exchange: source.into(), queue, to_exchange, key: binding.key.to_string() };
                    if !self.scenario.bindings.contains(&binding) {
                        self.scenario.bindings.push(binding);
                    }
                }
            }
            let Scenario { exchanges, queues, bindings, .. } = &self.scenario;
            if exchanges.len().max(queues.len()).max(bindings.len()) > TABLES_MAX {
                return Err(format!(
                    "this route is over the limit of {TABLES_MAX} queues, exchanges or bindings; pick a narrower key"
                ));
            }
        }
        self.followed.insert((exchange.into(), key.into()), queues.clone());
        Ok(queues)
    }

    /// `pending` has queues, each with a key that a message can have there.
    fn follow_dead_letters(&mut self, mut pending: VecDeque<(usize, String)>) -> Result<(), String> {
        let mut seen = BTreeSet::new();
        while let Some((position, key)) = pending.pop_front() {
            let Queue { name, dead_letter_exchange, dead_letter_key, .. } =
                self.scenario.queues[position].clone();
            let (Some(exchange), key) = (dead_letter_exchange, dead_letter_key.unwrap_or(key)) else {
                continue;
            };
            let targets = self.follow(&exchange, &key)?;
            if !exchange.is_empty() && self.vhost.routes.exchange(&exchange).is_none() {
                self.notes.warn(
                    format!("its dead-letter exchange {} is not in the export", quoted(&exchange)),
                    &name,
                );
            } else if targets.is_empty() && self.vhost.obstacle(&exchange).is_none() {
                let route = format!("{} with the key {}", exchange_title(&exchange), quoted(&key));
                self.notes.warn(format!("its dead letters reach no queue through {route}"), &name);
            }
            if seen.insert((exchange, key.clone())) {
                pending.extend(targets.into_iter().map(|target| (target, key.clone())));
            }
        }
        Ok(())
    }

    /// False if the virtual host has no such exchange.
    fn add_exchange(&mut self, name: &str, key: &str) -> bool {
        let Some((exchange, _)) = self.vhost.routes.exchange(name) else { return false };
        match exchange.alternate.as_deref() {
            Some(alternate) if self.vhost.routes.exchange(alternate).is_none() => {
                self.notes.warn(format!("its alternate exchange {} leads nowhere", quoted(alternate)), name)
            }
            alternate => self.fallbacks.extend(alternate.map(|alternate| (alternate.into(), key.into()))),
        }
        if self.scenario.exchanges.iter().all(|known| known.name != name) {
            self.vhost.note_exchange(name, self.notes);
            let alternate = exchange.alternate.as_deref().map(str::to_owned);
            self.scenario.exchanges.push(Exchange { name: name.into(), kind: exchange.kind, alternate });
        }
        true
    }

    fn add_queue(&mut self, id: QueueId) -> Result<usize, String> {
        let next = self.scenario.queues.len();
        let position = *self.positions.entry(id).or_insert(next);
        if position == next {
            self.scenario.queues.push(self.vhost.queue(id, self.notes)?);
        }
        Ok(position)
    }
}
