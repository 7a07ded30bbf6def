//! A scenario, resolved into what the participants are built from.

use std::sync::Arc;

use super::protocol::Envelope;
use super::rabbitmq::{BUILT_IN_EXCHANGES, DeadLetter, Destination, ExchangeSpec, QueueSpec, Routes};
use super::{Place, QueueId};
use crate::scenario::{self, BrokerKind, ExchangeType, QueueType, Scenario};

/// The consumers of one queue.
#[derive(Debug)]
pub struct Group {
    pub queue: Arc<QueueSpec>,
    pub consumers: u32,
}

#[derive(Debug)]
pub struct Setup {
    pub scenario: Scenario,
    /// The scenario's own queues come first, and each has a line in the ledger.
    pub queues: Vec<Arc<QueueSpec>>,
    pub lines: usize,
    pub routes: Routes,
    /// The queues that a publish reaches while nothing is broken.
    pub published_to: Vec<QueueId>,
    pub groups: Vec<Group>,
    /// What the publisher puts on each message.
    pub envelope: Arc<Envelope>,
}

impl Setup {
    pub fn new(scenario: Scenario) -> Setup {
        let publisher = &scenario.publisher;
        let logged = scenario.broker.kind != BrokerKind::Amps || scenario.amps.transaction_log;
        let envelope = Arc::new(Envelope {
            exchange: publisher.exchange.as_str().into(),
            key: publisher.routing_key.as_str().into(),
            persistent: publisher.persistent && logged,
            ttl: publisher.ttl,
            ..Envelope::default()
        });
        let one_queue = [the_one_queue(&scenario)];
        let declared = if scenario.has_topology() { &scenario.queues[..] } else { &one_queue };
        let mut queues: Vec<QueueSpec> = declared.iter().map(|queue| resolve(queue, &scenario)).collect();
        let mut routes = routes_of(&scenario, declared);
        let published_to = mark_idle_queues(&mut queues, declared, &routes, &envelope);
        for (index, queue) in declared.iter().enumerate() {
            let own_dead_queue = queue.dead_letter && queue.dead_letter_exchange.is_none();
            if own_dead_queue && (queue.consumers > 0 || !scenario.has_topology()) {
                let dead = queues[index].dead_queue();
                let exchange: Arc<str> = format!("{}.dlx", queue.name).into();
                routes.declare(ExchangeSpec {
                    name: exchange.clone(),
                    kind: ExchangeType::Fanout,
                    alternate: None,
                });
                if scenario.broker.dead_queue {
                    let existing = queues.iter().position(|queue| queue.name == dead.name);
                    routes.bind(
                        &exchange,
                        Destination::Queue(existing.unwrap_or(queues.len()) as QueueId),
                        "",
                    );
                    queues.extend(existing.is_none().then_some(dead));
                }
                queues[index].dead_letter =
                    Some(DeadLetter { exchange, key: None, at_least_once: queue.at_least_once });
            }
        }
        let queues: Vec<Arc<QueueSpec>> = queues.into_iter().map(Arc::new).collect();
        let served = declared.iter().zip(&queues).filter(|(queue, _)| queue.consumers > 0);
        let groups =
            served.map(|(queue, spec)| Group { queue: spec.clone(), consumers: queue.consumers }).collect();
        Setup { lines: declared.len(), scenario, queues, routes, published_to, groups, envelope }
    }

    pub fn queue_named(&self, name: &str) -> Option<QueueId> {
        self.queues.iter().position(|queue| *queue.name == *name).map(|index| index as QueueId)
    }
}

fn the_one_queue(scenario: &Scenario) -> scenario::Queue {
    let broker = &scenario.broker;
    scenario::Queue {
        name: "work".into(),
        kind: broker.queue_type,
        durable: broker.durable,
        consumers: scenario.consumer.count,
        max_length: broker.max_length,
        overflow: broker.overflow,
        dead_letter: broker.dead_letter,
        ..scenario::Queue::default()
    }
}

fn resolve(queue: &scenario::Queue, scenario: &Scenario) -> QueueSpec {
    let delivery_limit = match queue.delivery_limit {
        None => scenario.consumer.attempts.map(|attempts| attempts - 1),
        Some(limit) => u32::try_from(limit).ok(),
    };
    let quorum = queue.kind == QueueType::Quorum;
    QueueSpec {
        name: queue.name.as_str().into(),
        kind: queue.kind,
        durable: queue.durable,
        place: Place::Inbox,
        max_length: queue.max_length,
        overflow: queue.overflow,
        ttl: queue.ttl,
        dead_letter: queue.dead_letter_exchange.as_deref().map(|exchange| DeadLetter {
            exchange: exchange.into(),
            key: queue.dead_letter_key.as_deref().map(Arc::from),
            at_least_once: queue.at_least_once,
        }),
        delivery_limit: delivery_limit.filter(|_| quorum),
        consumer_timeout: queue.consumer_timeout.or(scenario.consumer.timeout),
    }
}

fn routes_of(scenario: &Scenario, queues: &[scenario::Queue]) -> Routes {
    let mut routes = Routes::default();
    if !scenario.has_topology() {
        let name = scenario.publisher.exchange.as_str();
        routes.declare(ExchangeSpec { name: name.into(), kind: ExchangeType::Topic, alternate: None });
        routes.bind(name, Destination::Queue(0), &scenario.broker.binding);
    }
    for exchange in &scenario.exchanges {
        let alternate = exchange.alternate.as_deref().map(Arc::from);
        routes.declare(ExchangeSpec { name: exchange.name.as_str().into(), kind: exchange.kind, alternate });
    }
    for (name, kind) in
        BUILT_IN_EXCHANGES.into_iter().filter(|(name, _)| *name == scenario.publisher.exchange)
    {
        routes.declare(ExchangeSpec { name: name.into(), kind, alternate: None });
    }
    for binding in &scenario.bindings {
        let queue = queues.iter().position(|queue| Some(&queue.name) == binding.queue.as_ref());
        let destination = match queue {
            Some(index) => Destination::Queue(index as QueueId),
            None => Destination::Exchange(binding.to_exchange.as_deref().unwrap_or_default().into()),
        };
        routes.bind(&binding.exchange, destination, &binding.key);
    }
    routes
}

/// Says of each queue without consumers whether it is a wait queue, dead/, or an inbox that nobody reads.
/// Returns the queues that a publish reaches.
fn mark_idle_queues(
    queues: &mut [QueueSpec],
    declared: &[scenario::Queue],
    routes: &Routes,
    envelope: &Envelope,
) -> Vec<QueueId> {
    let named =
        |name: &str| declared.iter().position(|queue| queue.name == name).map(|index| index as QueueId);
    let published_to = routes.route(&envelope.exchange, &envelope.key, &named).unwrap_or_default();
    // Follows dead letters from queue to queue, each with the key that it has there.
    let mut reached: Vec<(QueueId, Arc<str>)> =
        published_to.iter().map(|&id| (id, envelope.key.clone())).collect();
    let mut followed = vec![false; queues.len()];
    while let Some((id, key)) = reached.pop() {
        if let Some(dead_letter) = &queues[id as usize].dead_letter.clone().filter(|_| !followed[id as usize])
        {
            followed[id as usize] = true;
            let key = dead_letter.key.clone().unwrap_or(key);
            for target in routes.route(&dead_letter.exchange, &key, &named).unwrap_or_default() {
                reached.push((target, key.clone()));
                if declared[target as usize].consumers == 0 && !published_to.contains(&target) {
                    queues[target as usize].place = Place::Dead;
                }
            }
        }
    }
    for (queue, declared) in queues.iter_mut().zip(declared) {
        if declared.consumers == 0 && queue.ttl.is_some() && queue.dead_letter.is_some() {
            queue.place = Place::Waiting;
        }
    }
    published_to
}
