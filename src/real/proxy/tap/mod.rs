//! Follows one message through the programs' connections, and decides when the fault strikes. It does no I/O.

mod broker;
mod client;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use amq_protocol::protocol::basic;

use super::frames::Command;
use crate::real::Fault;
use crate::real::log::{Log, Position, Seen, WorkerId};
use crate::sim::Node;

/// A queue that takes nothing, so that the broker itself nacks, and its numbering of confirms stays right.
pub const FULL_QUEUE: &str = "acklab.full";
/// No queue has this name.
pub const NO_QUEUE: &str = "acklab.unroutable";
/// A message that goes round for ever is followed only this far.
pub const LOG_ENTRIES_MAX: usize = 1_000;

/// Whose port a connection came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Publisher,
    Worker(WorkerId),
    Effects,
}

pub type LinkId = usize;

#[derive(Clone, Debug, Default)]
pub struct Orders {
    pub id: String,
    pub vhost: String,
    pub fault: Option<Fault>,
    /// Whose deliveries to follow. `None`: the first queue that delivers the message.
    pub queue: Option<String>,
    /// The id cannot be read on the wire, so the message is whatever the publisher sends first.
    pub is_id_hidden: bool,
    /// Exclusive and auto-delete queues count as work queues too.
    pub takes_any_queue: bool,
}

/// What the proxy has to do besides passing a command on.
#[derive(Debug)]
pub enum Duty {
    Cut,
    Kill(WorkerId),
    /// The message was acked, so this is the time to look whether its work is done.
    Count,
    Replay(Box<Command>),
}

#[derive(Debug, Default)]
pub struct Step {
    pub forward: Option<Command>,
    pub duty: Option<Duty>,
}

#[derive(Clone)]
struct Consumer {
    queue: String,
    auto_ack: bool,
}

#[derive(Default)]
struct Channel {
    has_confirms: bool,
    has_transactions: bool,
    publishes: u64,
    /// The sends of the message that have had no confirm, by their number on this channel.
    unconfirmed: BTreeMap<u64, Position>,
    last_send: Option<Position>,
    /// Those that await their `consume-ok`.
    asked: VecDeque<Consumer>,
    consumers: BTreeMap<String, Consumer>,
    last_get: Option<Consumer>,
    /// By delivery tag. Those of the message have their position.
    unacked: BTreeMap<u64, Option<Position>>,
}

struct Link {
    party: Party,
    is_open: bool,
    channels: BTreeMap<u16, Channel>,
}

#[derive(Default)]
pub struct Tap {
    pub orders: Orders,
    pub log: Log,
    pub has_fired: bool,
    /// When anything last happened that could lead to work.
    pub last_activity: Duration,
    /// Who first published the message, and how.
    pub origin: Option<(Party, basic::Publish)>,
    /// Whether the publisher has published anything at all.
    pub publisher_has_sent: bool,
    /// The queues that have delivered the message.
    pub delivering_queues: BTreeSet<String>,
    now: Duration,
    links: Vec<Link>,
    bodies: Vec<Vec<u8>>,
    temporary_queues: BTreeSet<String>,
    /// The queues that are polled with `basic.get`, which has no consumer.
    polled: BTreeSet<(WorkerId, String)>,
}

/// Removes the entries that an ack or a nack covers.
fn covered<T>(waiting: &mut BTreeMap<u64, T>, tag: u64, multiple: bool) -> Vec<T> {
    let tags = match (multiple, tag) {
        (true, 0) => 0..=u64::MAX,
        (true, _) => 0..=tag,
        (false, _) => tag..=tag,
    };
    waiting.extract_if(tags, |_, _| true).map(|(_, value)| value).collect()
}

impl Tap {
    pub fn new(orders: Orders) -> Tap {
        Tap { orders, ..Tap::default() }
    }

    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    pub fn note(&mut self, seen: Seen) -> Position {
        if !matches!(seen, Seen::Counted { .. }) {
            self.last_activity = self.now;
        }
        self.log.push(self.now, seen)
    }

    /// Empties the log before the publish, as how the workers came up is no part of the message's story.
    pub fn forget(&mut self) {
        // Other entries are named by their position, and so must stay.
        if !self.log.has(|seen| matches!(seen, Seen::Published { .. } | Seen::Delivered { .. })) {
            self.log.entries.clear();
        }
    }

    pub fn is_log_full(&self) -> bool {
        self.log.entries.len() >= LOG_ENTRIES_MAX
    }

    pub fn open(&mut self, party: Party) -> LinkId {
        self.links.push(Link { party, is_open: true, channels: BTreeMap::new() });
        self.links.len() - 1
    }

    pub fn is_open(&self, link: LinkId) -> bool {
        self.links[link].is_open
    }

    /// From now on nothing passes on this connection.
    pub fn close(&mut self, link: LinkId) {
        self.links[link].is_open = false;
        for channel in Vec::from_iter(self.links[link].channels.keys().copied()) {
            self.abandon(link, channel);
        }
    }

    /// A worker has ended, or is about to be killed.
    pub fn stop(&mut self, worker: WorkerId) {
        self.note(Seen::Stopped(worker));
        self.polled.retain(|(poller, _)| *poller != worker);
        for link in 0..self.links.len() {
            if self.links[link].party == Party::Worker(worker) {
                self.close(link);
            }
        }
    }

    pub fn has_connected(&self, worker: WorkerId) -> bool {
        self.links.iter().any(|link| link.party == Party::Worker(worker))
    }

    /// Every queue that a worker is reading now, temporary or not.
    pub fn queues_read_by(&self, worker: WorkerId) -> impl Iterator<Item = &str> {
        let links = self.links.iter().filter(move |link| link.is_open && link.party == Party::Worker(worker));
        let consumers = links.flat_map(|link| link.channels.values()).flat_map(|it| it.consumers.values());
        let polled = self.polled.iter().filter(move |(poller, _)| *poller == worker);
        consumers.map(|consumer| &*consumer.queue).chain(polled.map(|(_, queue)| &**queue))
    }

    pub fn work_queues_of(&self, worker: WorkerId) -> BTreeSet<&str> {
        self.queues_read_by(worker).filter(|queue| self.is_work_queue(queue)).collect()
    }

    /// Frameworks also read temporary queues, for replies and for monitoring.
    fn is_work_queue(&self, name: &str) -> bool {
        self.orders.takes_any_queue
            || !(name.is_empty() || name.starts_with("amq.") || self.temporary_queues.contains(name))
    }

    pub fn has_unacked(&self) -> bool {
        self.links.iter().flat_map(|link| link.channels.values()).any(|channel| !channel.unacked.is_empty())
    }

    /// Whether this publish or delivery has the message in it.
    pub fn carries_the_message(&self, command: &Command) -> bool {
        self.bodies.contains(&command.body) || command.mentions(&self.orders.id)
    }

    /// True only the first time that it is asked of this run's fault.
    pub fn fires(&mut self, fault: Fault) -> bool {
        self.orders.fault == Some(fault) && !std::mem::replace(&mut self.has_fired, true)
    }

    fn channel(&mut self, link: LinkId, channel: u16) -> &mut Channel {
        self.links[link].channels.entry(channel).or_default()
    }

    fn add_consumer(&mut self, link: LinkId, channel: u16, tag: String, consumer: Consumer) {
        if let Link { party: Party::Worker(worker), is_open: true, .. } = self.links[link] {
            self.last_activity = self.now;
            if self.is_work_queue(&consumer.queue) && !self.is_log_full() {
                self.note(Seen::Consuming(worker));
            }
        }
        self.channel(link, channel).consumers.insert(tag, consumer);
    }

    fn abandon(&mut self, link: LinkId, channel: u16) {
        for delivery in covered(&mut self.channel(link, channel).unacked, 0, true).into_iter().flatten() {
            self.note(Seen::Abandoned { delivery });
        }
    }

    fn cut(&mut self, link: LinkId, node: Node) -> Duty {
        self.note(Seen::Cut(node));
        self.close(link);
        Duty::Cut
    }

    fn kill(&mut self, worker: WorkerId) -> Duty {
        self.stop(worker);
        Duty::Kill(worker)
    }
}
