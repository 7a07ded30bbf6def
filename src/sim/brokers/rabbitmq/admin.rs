//! What an administrator can do and see.

use std::sync::Arc;

use super::entry::Entry;
use super::publish::log_gone;
use super::queue::{Queue, QueueMemory, Writer};
use super::server::Store;
use super::{DEFAULT_CONSUMER_TIMEOUT, Frame, Message, Rabbit, RabbitMq};
use crate::sim::protocol::{Channel, Holding, Host, Operation};
use crate::sim::topology::{Destination, QueueSpec, Routes};
use crate::sim::{Leg, NEVER, Place, QueueId, Reason, Trace};

/// The channel that an operator's redrive publishes on.
const OPERATOR: Writer = Writer::Channel(Channel { connection: u32::MAX, number: 0 });

impl Rabbit {
    pub fn routes_mut(&mut self) -> &mut Routes {
        *self.memory.last_route = None;
        Arc::make_mut(&mut self.store.routes)
    }

    pub(super) fn route(&self, exchange: &str, key: &str) -> Option<(Vec<QueueId>, Vec<Leg>)> {
        let exists = |id: QueueId| self.store.queues[id as usize].exists;
        self.store.routes.legs(exchange, key, &|name| self.queue_named(name), &exists)
    }

    pub fn queue_named(&self, name: &str) -> Option<QueueId> {
        self.slots_named(name).find(|id| self.store.queues[usize::from(*id)].exists)
    }

    /// The queues that have or had this name.
    fn slots_named(&self, name: &str) -> impl Iterator<Item = QueueId> {
        let Store { ids, queues, .. } = &self.store;
        let later = (ids.len()..queues.len()).filter(move |id| *queues[*id].spec.name == *name);
        ids.get(name).copied().into_iter().chain(later.map(|id| id as QueueId))
    }

    /// Adds a queue with no bindings, under a name that no queue has now.
    pub fn add_queue(&mut self, spec: Arc<QueueSpec>) {
        *self.memory.last_route = None;
        self.store.queues.push(Queue::new(spec));
        self.memory.queues.push(QueueMemory::default());
    }

    /// A consumer declares its queue as it connects, and binds it again if a restart had deleted it.
    ///
    /// Returns the queue if it did not exist.
    pub(super) fn redeclare(&mut self, spec: Arc<QueueSpec>) -> Option<QueueId> {
        let count = self.store.queues.len() as QueueId;
        let slot = self.slots_named(&spec.name).next();
        match slot.map(|id| (id, self.queue(id))) {
            Some((_, queue)) if queue.exists => None,
            Some((id, queue)) => {
                queue.exists = true;
                *self.memory.last_route = None;
                Some(id)
            }
            None if count < QueueId::MAX => {
                self.add_queue(spec);
                Some(count)
            }
            // The publish that follows comes back, and its consumer requeues the original.
            None => None,
        }
    }

    /// Destroys a queue's messages, with no dead letters, and cancels its consumers.
    pub fn delete_queue(&mut self, id: QueueId, host: &mut impl Host<RabbitMq>) {
        for channel in self.memory.channels.all() {
            let state = self.memory.channels.get(channel).expect("it is open");
            let held = state.unacked.indexed().filter(|(_, unacked)| unacked.queue == id);
            for index in held.map(|(index, _)| index).collect::<Vec<_>>() {
                let unacked = &mut state.unacked[index];
                // The queue's own timeout goes with it.
                unacked.deadline = host.now() + DEFAULT_CONSUMER_TIMEOUT;
                log_gone(id, &unacked.entry.message, Place::Processing, Reason::QueueDeleted, host);
            }
            for subscription in state.subscriptions.iter_mut().filter(|it| it.queue == id && !it.cancelled) {
                subscription.cancelled = true;
                host.send(channel, Trace::NONE, Frame::Cancelled { consumer: subscription.consumer });
            }
        }
        let queue = self.queue(id);
        while let Some(entry) = queue.pop() {
            log_gone(id, &entry.message, queue.spec.place, Reason::QueueDeleted, host);
        }
        self.schedule_update(id, host);
        for letter in std::mem::take(&mut self.queue(id).held) {
            log_gone(id, &letter.message, Place::Held, Reason::QueueDeleted, host);
        }
        self.queue(id).exists = false;
        self.memory.queues[id as usize].waiting_consumers.clear();
        self.memory.queues[id as usize].subscribers.clear();
        self.routes_mut().unbind(|_, binding| binding.destination == Destination::Queue(id));
    }

    pub fn ready_count(&self, id: QueueId) -> usize {
        self.store.queues[id as usize].ready()
    }

    /// `basic.get` with auto-ack: the head, its `redelivered` flag and its `x-delivery-count`.
    pub fn get(&mut self, id: QueueId, host: &mut impl Host<RabbitMq>) -> Option<(Message, bool, u32)> {
        self.expire(id, host);
        self.schedule_update(id, host);
        let queue = self.queue(id);
        let entry = queue.pop()?;
        let (redelivered, count) = queue.marks(&entry);
        log_gone(id, &entry.message, queue.spec.place, Reason::Acked, host);
        Some((entry.message, redelivered, count))
    }

    /// Lets publishers write only to these exchanges, or with `None` to all.
    pub fn permit(&mut self, exchanges: Option<Vec<Arc<str>>>) {
        self.store.permitted = exchanges;
    }

    pub(super) fn redrive_or_purge(
        &mut self,
        operation: Operation,
        reset_attempts: bool,
        host: &mut impl Host<RabbitMq>,
    ) {
        if self.defers(operation, reset_attempts) {
            return;
        }
        for id in 0..self.store.queues.len() as QueueId {
            if self.queue(id).spec.place != Place::Dead {
                continue;
            }
            // Each goes round to the back once, so those that stay keep their order.
            let mut staying = Vec::new();
            for _ in 0..self.queue(id).ready() {
                let Some(entry) = self.queue(id).pop() else { break };
                match operation {
                    _ if !operation.covers(entry.message.trace) => staying.push(entry),
                    Operation::Purge(_) => {
                        _ = log_gone(id, &entry.message, Place::Dead, Reason::Purged, host)
                    }
                    Operation::Redrive(_) => staying.extend(self.redrive(entry, reset_attempts, host).err()),
                }
            }
            self.queue(id).fresh.extend(staying);
            self.schedule_update(id, host);
        }
    }

    /// Publishes a dead message again, to the queue that it started in. Gives it back if that refuses it.
    fn redrive(
        &mut self,
        entry: Entry,
        reset_attempts: bool,
        host: &mut impl Host<RabbitMq>,
    ) -> Result<(), Entry> {
        let home = entry.message.trace.line().expect("it has been in a queue");
        if !self.queue(home).exists || self.refuses(home, Some(OPERATOR), host) {
            return Err(entry);
        }
        let mut message = Message { failures: 0, ..entry.message };
        let envelope = message.edit();
        (envelope.exchange, envelope.key) = ("".into(), self.queue(home).spec.name.clone());
        envelope.deaths_copied = true;
        if reset_attempts {
            (envelope.failed_attempts, envelope.waited, envelope.deaths) = (0, None, Vec::new());
        }
        self.enqueue(home, message, Place::Dead, Reason::Redriven, host);
        Ok(())
    }

    pub(super) fn copies(&self) -> Vec<Holding> {
        let holding = |queue: &Queue, entry: &Entry, place, until| Holding {
            trace: entry.message.trace,
            place,
            deadlines: [queue.expiry(entry), until],
        };
        let unacked = self.memory.channels.unacked().map(|it| (&self.store.queues[it.queue as usize], it));
        // A delivery outlives its queue only as a tag.
        let unacked = unacked.filter(|(queue, it)| queue.exists && !it.is_stale);
        let mut copies: Vec<_> =
            unacked.map(|(queue, it)| holding(queue, &it.entry, Place::Processing, it.deadline)).collect();
        copies.extend(self.copies_in_transit());
        for queue in &self.store.queues {
            let ready = queue.returned.entries().chain(&queue.fresh);
            copies.extend(ready.map(|entry| holding(queue, entry, queue.spec.place, NEVER)));
            let held = queue.held.iter().map(|letter| letter.message.trace);
            copies.extend(held.map(|trace| Holding { trace, place: Place::Held, deadlines: [NEVER; 2] }));
        }
        copies
    }
}
