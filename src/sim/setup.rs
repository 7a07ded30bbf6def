//! A scenario, resolved into what the nodes are built from.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::ops::Range;
use std::sync::Arc;

use super::flow::{Call, Flow, Group, Topic};
use super::topology::{
    BUILT_IN_EXCHANGES, DeadLetter, Destination, ExchangeSpec, QueueSpec, Routes, follow_dead_letters,
};
use super::{Event, FIRST_TOPIC, MessageId, Node, Nodes, Place, QueueId, TopicId};
use crate::scenario::{self, Action, ExchangeType, QueueType, Scenario, Topology};

#[derive(Debug)]
pub struct Setup {
    pub scenario: Scenario,
    pub nodes: Nodes,
    /// How many messages the run can have.
    pub messages: MessageId,
    /// The scenario's own queues come first, and each has a line in the ledger.
    pub queues: Vec<Arc<QueueSpec>>,
    pub lines: usize,
    pub routes: Arc<Routes>,
    /// The queues that a publish reaches while nothing is broken. They ascend.
    pub published_to: Vec<QueueId>,
    /// One for each line.
    pub groups: Vec<Group>,
    pub topics: Vec<Topic>,
    pub calls: Vec<Call>,
    /// For each of the publisher's keys, the index of the first that is the same.
    keys: Vec<u32>,
    pub ids: Arc<BTreeMap<Arc<str>, QueueId>>,
}

impl Setup {
    pub fn new(scenario: Scenario) -> Setup {
        let topology = scenario.topology();
        let settings = scenario.worker_settings();
        let mut queues: Vec<QueueSpec> = topology
            .queues
            .iter()
            .zip(settings.iter().cycle())
            .map(|(queue, it)| resolve(queue, it))
            .collect();
        let mut ids: BTreeMap<Arc<str>, QueueId> =
            queues.iter().map(|queue| queue.name.clone()).zip(0..).collect();
        let mut routes = routes_of(&topology, &ids, &scenario.publisher.exchange);
        let route = |exchange: &str, key: &str| {
            routes.route(exchange, key, &|name| ids.get(name).copied()).unwrap_or_default()
        };
        let mut published_to = route(&scenario.publisher.exchange, &scenario.publisher.routing_key);
        published_to.sort_unstable();
        let dead_lettered_to =
            dead_lettered_to(&published_to, &scenario, |id| &queues[usize::from(id)], route);
        for ((id, queue), declared) in
            (0..).zip(&mut queues).zip(&*topology.queues).filter(|(_, it)| it.consumers == 0)
        {
            if declared.ttl.is_some() && queue.dead_letter.is_some() {
                queue.place = Place::Waiting;
            } else if dead_lettered_to.contains(&id) && !published_to.contains(&id) {
                queue.place = Place::Dead;
            }
        }
        for (index, queue) in
            topology.queues.iter().enumerate().filter(|(_, it)| topology.adds_dead_queue(it))
        {
            let (dead, exchange) =
                (queues[index].dead_queue(), Arc::<str>::from(format!("{}.dlx", queue.name)));
            routes.declare(ExchangeSpec {
                name: exchange.clone(),
                kind: ExchangeType::Fanout,
                alternate: None,
            });
            if scenario.broker.dead_queue {
                let id = *ids.entry(dead.name.clone()).or_insert(queues.len() as QueueId);
                routes.bind(&exchange, Destination::Queue(id), "");
                queues.extend((usize::from(id) == queues.len()).then_some(dead));
            }
            queues[index].dead_letter =
                Some(DeadLetter { exchange, key: None, at_least_once: queue.at_least_once });
        }
        let queues: Vec<Arc<QueueSpec>> = queues.into_iter().map(Arc::new).collect();
        let lines = queues.iter().zip(topology.queues.iter().map(|queue| queue.consumers));
        let reached = |key: &str| {
            let mut reached = routes
                .route(&scenario.publisher.exchange, key, &|name| ids.get(name).copied())
                .unwrap_or_default();
            reached.retain(|queue| usize::from(*queue) < topology.queues.len());
            reached
        };
        let Flow { groups, topics, calls } = Flow::new(&scenario, lines, reached);
        let nodes = Nodes {
            publishers: 1,
            brokers: scenario.broker.kind.spec().nodes,
            consumers: groups.last().map_or(0, |group| group.consumers.end),
            databases: scenario.services.len().max(1) as u16,
            apis: scenario.apis.len() as u16,
        };
        let (lines, messages) = (topology.queues.len(), scenario.message_count());
        let mut firsts = BTreeMap::new();
        let keys = (0..)
            .zip(&scenario.publisher.keys)
            .map(|(index, key)| *firsts.entry(key).or_insert(index))
            .collect();
        Setup {
            keys,
            scenario,
            nodes,
            messages,
            queues,
            lines,
            routes: Arc::new(routes),
            published_to,
            groups,
            topics,
            calls,
            ids: Arc::new(ids),
        }
    }

    pub fn queue_named(&self, name: &str) -> Option<QueueId> {
        self.ids.get(name).copied()
    }

    pub fn is_published_to(&self, queue: QueueId) -> bool {
        self.published_to.binary_search(&queue).is_ok()
    }

    pub fn consumers_of(&self, queue: QueueId) -> u32 {
        self.groups.get(usize::from(queue)).map_or(0, |group| group.consumers.len() as u32)
    }

    /// The consumers of one service, or with `None` all of them.
    pub fn consumers_in(&self, service: Option<QueueId>) -> Range<u16> {
        service.map_or(0..self.nodes.consumers, |line| self.group(line).consumers.clone())
    }

    /// Equal for the messages whose order matters. `None` where there are no keys.
    pub fn key_of(&self, id: MessageId) -> Option<u32> {
        Some(self.keys[(id as usize - 1).checked_rem(self.keys.len())?])
    }

    pub fn group(&self, line: QueueId) -> &Group {
        &self.groups[usize::from(line)]
    }

    /// The groups that have consumers.
    pub fn consumed(&self) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(|group| !group.consumers.is_empty())
    }

    pub fn topic(&self, id: TopicId) -> &Topic {
        &self.topics[usize::from(id)]
    }

    /// The topic whose publish decides whether a line gets a message. With `None`, that of a message which has no line.
    pub fn source_of(&self, line: Option<QueueId>) -> TopicId {
        line.and_then(|line| self.group(line).source).unwrap_or(FIRST_TOPIC)
    }

    /// The line whose queue this consumer reads.
    pub fn line_of(&self, consumer: u16) -> QueueId {
        self.groups.partition_point(|group| group.consumers.end <= consumer).min(self.lines - 1) as QueueId
    }

    /// The service that a consumer or a database belongs to, where there are services.
    pub fn service_at(&self, node: Node) -> Option<QueueId> {
        match node {
            _ if !self.scenario.has_services() => None,
            Node::Consumer(number) => Some(self.line_of(number)),
            Node::Database(number) => Some(number),
            Node::Publisher(_) | Node::Broker(_) | Node::Api(_) => None,
        }
    }

    /// The service whose copy, or whose publish, an event is about.
    pub fn service_of(&self, event: &Event) -> Option<QueueId> {
        event
            .line
            .or(self.topic(event.topic).sender)
            .filter(|_| self.scenario.has_services())
            .or_else(|| self.service_at(event.node))
    }

    /// The service that an action names.
    pub fn service_in(&self, action: &Action) -> Option<QueueId> {
        Some(self.scenario.service_named(action.service.as_ref()?)? as QueueId)
    }

    pub fn api_in(&self, action: &Action) -> Option<u8> {
        Some(self.scenario.api_named(action.api.as_ref()?)? as u8)
    }

    /// The queues that dead letters can reach.
    pub fn dead_letter_targets(&self) -> BTreeSet<QueueId> {
        let route = |exchange: &str, key: &str| {
            self.routes.route_or_alternates(exchange, key, &|it| self.queue_named(it))
        };
        dead_lettered_to(&self.published_to, &self.scenario, |id| &self.queues[usize::from(id)], route)
    }

    /// The queues that a message can enter, whichever bindings are removed. A large set-up has many that it cannot.
    pub fn queues_in_play(&self) -> BTreeSet<QueueId> {
        let publisher = &self.scenario.publisher;
        let route = |exchange: &str, key: &str| {
            self.routes.route_or_alternates(exchange, key, &|it| self.queue_named(it))
        };
        let first = route(&publisher.exchange, &publisher.routing_key);
        let mut queues = dead_lettered_to(&first, &self.scenario, |id| &self.queues[usize::from(id)], route);
        queues.extend(first.into_iter().chain(self.topics.iter().flat_map(|topic| topic.queues.clone())));
        queues
    }
}

/// The queues that dead letters can reach from the queues that a publish has `entered`.
fn dead_lettered_to<'a>(
    entered: &[QueueId],
    scenario: &Scenario,
    spec: impl Fn(QueueId) -> &'a QueueSpec,
    route: impl Fn(&str, &str) -> Vec<QueueId>,
) -> BTreeSet<QueueId> {
    let dead_letter = |_: &(), id| spec(id).dead_letter.clone();
    let route = |_: &mut (), _, exchange: &str, key: &str| Ok::<_, Infallible>(route(exchange, key));
    let Ok(reached) =
        follow_dead_letters(&mut (), entered, &scenario.publisher.routing_key, dead_letter, route);
    reached
}

fn resolve(queue: &scenario::Queue, consumer: &scenario::Consumer) -> QueueSpec {
    let delivery_limit = match queue.delivery_limit {
        None => consumer.attempts.map(|attempts| attempts - 1),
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
        dead_letter: DeadLetter::of(queue),
        delivery_limit: delivery_limit.filter(|_| quorum),
        consumer_timeout: queue.consumer_timeout.or(consumer.timeout),
        single_active: queue.single_active.unwrap_or(consumer.single_active),
    }
}

fn routes_of(topology: &Topology, ids: &BTreeMap<Arc<str>, QueueId>, published_to: &str) -> Routes {
    let mut routes = Routes::default();
    for exchange in topology.exchanges.iter() {
        let alternate = exchange.alternate.as_deref().map(Arc::from);
        routes.declare(ExchangeSpec { name: exchange.name.as_str().into(), kind: exchange.kind, alternate });
    }
    for (name, kind) in BUILT_IN_EXCHANGES.into_iter().filter(|(name, _)| *name == published_to) {
        routes.declare(ExchangeSpec { name: name.into(), kind, alternate: None });
    }
    for binding in topology.bindings.iter() {
        let destination = match binding.queue.as_deref().and_then(|name| ids.get(name)) {
            Some(id) => Destination::Queue(*id),
            None => Destination::Exchange(binding.to_exchange.as_deref().unwrap_or_default().into()),
        };
        routes.bind(&binding.exchange, destination, &binding.key);
    }
    routes
}
