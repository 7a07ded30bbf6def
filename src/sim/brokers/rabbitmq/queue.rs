//! One queue's messages: their order, their expiry and the length limit.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use educe::Educe;

use super::entry::{Entry, Returned};
use super::{Message, Rabbit, RabbitMq, Timer};
use crate::scenario::Micros;
use crate::sim::fifo::Fifo;
use crate::sim::marks;
use crate::sim::protocol::{Channel, Host};
use crate::sim::topology::QueueSpec;
use crate::sim::{NEVER, Place, QueueId, Reason, What};

/// A dead letter that an at-least-once queue has not yet handed over.
#[derive(Clone, Hash)]
pub struct Held {
    pub message: Message,
    pub reason: Reason,
    /// The queues that have taken it already.
    pub reached: Vec<QueueId>,
}

#[derive(Educe)]
#[educe(Clone)]
pub struct Queue {
    pub spec: Arc<QueueSpec>,
    pub exists: bool,
    /// Requeued messages, which go out ahead of the fresh ones.
    pub returned: Returned,
    pub fresh: Fifo<Entry>,
    pub held: Vec<Held>,
    last_order: u32,
}

marks::hash! { struct Queue { spec: hash_name, exists, returned, fresh, held, last_order: marks::counter } }

/// Within one set-up, a name says all about a queue.
fn hash_name(spec: &QueueSpec, state: &mut impl Hasher) {
    spec.name.hash(state);
}

/// Who writes to a quorum queue: a channel, or the dead-letter worker of another queue.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Writer {
    Channel(Channel),
    DeadLetters(QueueId),
}

#[derive(Educe, Default)]
#[educe(Clone)]
pub struct QueueMemory {
    /// The consumers that are next, each a channel and an index into its subscriptions.
    pub waiting_consumers: Fifo<(Channel, u16)>,
    /// On a queue with a single active consumer, that one and then those that stand by.
    pub subscribers: Fifo<(Channel, u16)>,
    /// The consumers, likewise, whose last deliveries are about to be acked for them.
    pub auto_acks: Vec<(Channel, u16)>,
    /// Those that a limited quorum queue knows, and whether it refuses each.
    writers: Vec<(Writer, bool)>,
    /// At-least-once dead letters that have just left, and count until their targets confirm them.
    pub unconfirmed_letters: usize,
    next_expiry: Option<Micros>,
    pub retry_armed: bool,
    pub update_scheduled: bool,
}

marks::hash! {
    struct QueueMemory {
        waiting_consumers, subscribers, auto_acks, writers, unconfirmed_letters,
        next_expiry: marks::instant, retry_armed, update_scheduled,
    }
}

impl QueueMemory {
    /// Forgets all but its place in the list of queues to update.
    pub fn clear(&mut self) {
        *self = QueueMemory { update_scheduled: self.update_scheduled, ..QueueMemory::default() };
    }
}

impl Queue {
    pub fn new(spec: Arc<QueueSpec>) -> Queue {
        Queue {
            spec,
            exists: true,
            returned: Returned::default(),
            fresh: Fifo::default(),
            held: Vec::new(),
            last_order: 0,
        }
    }

    pub fn ready(&self) -> usize {
        self.returned.entries().len() + self.fresh.len()
    }

    pub fn head(&self) -> Option<&Entry> {
        self.returned.first().or(self.fresh.front())
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.returned.pop().or_else(|| self.fresh.pop_front())
    }

    /// The shorter of the queue's and the message's TTL, from its entry to the queue.
    pub fn expiry(&self, entry: &Entry) -> Micros {
        let ttl = self.spec.ttl.unwrap_or(NEVER).min(entry.message.envelope.ttl.unwrap_or(NEVER));
        entry.entered.saturating_add(ttl)
    }

    pub fn head_expiry(&self) -> Micros {
        self.head().map_or(NEVER, |entry| self.expiry(entry))
    }

    /// `redelivered` and `x-delivery-count`, as a consumer sees them.
    pub fn marks(&self, entry: &Entry) -> (bool, u32) {
        let count = match entry.requeues {
            _ if !self.spec.is_quorum() => 0,
            0 => entry.message.failures,
            own => own,
        };
        (
            entry.redelivered || count > 0,
            if count > 0 { count.into() } else { entry.message.envelope.count_copied },
        )
    }

    /// What a quorum queue measures against its limit.
    fn backlog(&self) -> usize {
        self.ready() + self.held.len()
    }
}

impl Rabbit {
    /// Puts a message at the back of a queue. `from` is where this copy was before.
    pub(super) fn enqueue(
        &mut self,
        id: QueueId,
        message: Message,
        from: Place,
        reason: Reason,
        host: &mut impl Host<RabbitMq>,
    ) {
        let queue = self.queue(id);
        queue.last_order += 1;
        let ages = !queue.spec.is_quorum() || queue.spec.ttl.or(message.envelope.ttl).is_some();
        let mut entry = Entry {
            message,
            entered: if ages { host.now() } else { NEVER },
            order: queue.last_order,
            requeues: 0,
            redelivered: false,
        };
        let what = What::Moved { queue: id, from, to: queue.spec.place, reason, until: queue.expiry(&entry) };
        entry.message.trace = host.log(entry.message.trace, what);
        queue.fresh.push_back(entry);
        self.schedule_update(id, host);
    }

    /// Takes back a delivery that was released, or whose channel has ended.
    pub(super) fn requeue(
        &mut self,
        id: QueueId,
        mut entry: Entry,
        reason: Reason,
        host: &mut impl Host<RabbitMq>,
    ) {
        let queue = self.queue(id);
        if !queue.exists {
            return;
        }
        let (to, until) = (queue.spec.place, queue.expiry(&entry));
        entry.message.trace = host
            .log(entry.message.trace, What::Moved { queue: id, from: Place::Processing, to, reason, until });
        self.put_back(id, entry, reason, host);
    }

    /// Counts one more delivery that came to nothing, and makes its message ready again.
    pub(super) fn put_back(
        &mut self,
        id: QueueId,
        mut entry: Entry,
        reason: Reason,
        host: &mut impl Host<RabbitMq>,
    ) {
        let queue = self.queue(id);
        (entry.redelivered, entry.requeues) = (true, entry.requeues.saturating_add(1));
        if queue.spec.is_quorum() {
            // It goes behind the earlier requeues.
            queue.last_order += 1;
            entry.order = queue.last_order;
            entry.message.failures =
                entry.message.failures.saturating_add(u16::from(reason != Reason::Released));
        }
        let to = queue.spec.place;
        match queue.spec.delivery_limit {
            Some(limit) if u32::from(entry.requeues) > limit => {
                self.dead_letter(id, entry.message, to, Reason::DeliveryLimit, host);
            }
            _ if queue.spec.requeues_to_back(reason) => queue.fresh.push_back(entry),
            _ => queue.returned.push(entry),
        }
        self.schedule_update(id, host);
    }

    /// A classic queue applies its length limit before it offers requeued messages to its consumers.
    pub(super) fn make_room_for_requeued(&mut self, id: QueueId, host: &mut impl Host<RabbitMq>) {
        if !self.queue(id).spec.is_quorum() && self.is_in_service(id) {
            self.drop_overflow(id, host);
        }
    }

    /// Delivers what it can, then applies the length limit and the TTL to what is left.
    pub(super) fn update(&mut self, id: QueueId, host: &mut impl Host<RabbitMq>) {
        if !self.is_in_service(id) {
            return;
        }
        self.dispatch(id, host);
        while self.queue(id).head_expiry() < host.now() {
            self.dead_letter_head(id, Reason::Expired, host);
            self.dispatch(id, host);
        }
        // A TTL of 0 runs out only now, when the message has had its chance.
        self.drop_overflow(id, host);
        self.expire(id, host);
        self.update_refusals(id);
        self.settle_auto_acks(id, host);
        let next = self.queue(id).head_expiry();
        let memory = &mut self.memory.queues[id as usize];
        if next < memory.next_expiry.unwrap_or(NEVER) {
            memory.next_expiry = Some(next);
            host.at(next, Timer::Expire(id));
        }
    }

    pub(super) fn on_expiry(&mut self, id: QueueId, host: &mut impl Host<RabbitMq>) {
        self.memory.queues[id as usize].next_expiry.take_if(|at| *at <= host.now());
        self.schedule_update(id, host);
    }

    /// Dead-letters the head for as long as its time has run out.
    pub(super) fn expire(&mut self, id: QueueId, host: &mut impl Host<RabbitMq>) {
        while self.queue(id).head_expiry() <= host.now() {
            self.dead_letter_head(id, Reason::Expired, host);
        }
    }

    fn drop_overflow(&mut self, id: QueueId, host: &mut impl Host<RabbitMq>) {
        let spec = &self.queue(id).spec;
        let Some(limit) = spec.max_length.filter(|_| spec.drops_head()) else { return };
        while self.queue(id).ready() > limit as usize {
            self.dead_letter_head(id, Reason::Overflow, host);
        }
    }

    fn dead_letter_head(&mut self, id: QueueId, reason: Reason, host: &mut impl Host<RabbitMq>) {
        let queue = self.queue(id);
        let (from, entry) = (queue.spec.place, queue.pop().expect("the caller saw a head"));
        self.dead_letter(id, entry.message, from, reason, host);
    }

    /// Whether a queue turns a new message away. A quorum queue refuses only a `writer` that it can tell so.
    pub(super) fn refuses(
        &mut self,
        id: QueueId,
        writer: Option<Writer>,
        host: &mut impl Host<RabbitMq>,
    ) -> bool {
        let spec = &self.queue(id).spec;
        let Some(limit) = spec.max_length.filter(|_| !spec.drops_head()) else { return false };
        // A dead-letter worker sends all that it has before it can hear that a quorum queue is full.
        let hears_late = spec.is_quorum() && matches!(writer, Some(Writer::DeadLetters(_)));
        if self.memory.queues[id as usize].update_scheduled && !hears_late && self.is_in_service(id) {
            // Earlier messages of this same step may have consumers waiting for them.
            self.dispatch(id, host);
            self.update_refusals(id);
        }
        let queue = &self.store.queues[id as usize];
        if !queue.spec.is_quorum() {
            return queue.ready() >= limit as usize;
        }
        let (Some(writer), writers) = (writer, &mut self.memory.queues[id as usize].writers) else {
            return false;
        };
        if !writers.iter().any(|(known, _)| *known == writer) {
            writers.push((writer, queue.backlog() > limit as usize));
        }
        writers.contains(&(writer, true))
    }

    /// A quorum queue refuses all its writers once it is over its limit, until it is down to 80% of it.
    fn update_refusals(&mut self, id: QueueId) {
        let (queue, memory) = (&self.store.queues[id as usize], &mut self.memory.queues[id as usize]);
        let (backlog, limit) = (queue.backlog(), queue.spec.max_length.unwrap_or(0) as usize);
        let peak = backlog + std::mem::take(&mut memory.unconfirmed_letters);
        let resumes = backlog <= limit * 4 / 5;
        if resumes || peak > limit {
            memory.writers.iter_mut().for_each(|(_, refused)| *refused = !resumes);
        }
    }
}
