//! What an administrator can do and see.

use std::sync::Arc;

use super::publish::log_gone;
use super::queue::{Queue, QueueMemory, Writer};
use super::{DEFAULT_CONSUMER_TIMEOUT, Destination, QueueSpec, Rabbit, Routes};
use crate::sim::host::Host;
use crate::sim::protocol::{Channel, Message, ToClient};
use crate::sim::{MessageId, NO_MESSAGE, Place, QueueId, Reason};

/// The channel that an operator's redrive publishes on.
const OPERATOR: Writer = Writer::Channel(Channel { connection: u32::MAX, number: 0 });

impl Rabbit {
    pub fn routes_mut(&mut self) -> &mut Routes {
        self.memory.last_route = None;
        Arc::make_mut(&mut self.disk.routes)
    }

    pub(super) fn route(&self, exchange: &str, key: &str) -> Option<Vec<QueueId>> {
        let exists = |id: QueueId| self.disk.queues[id as usize].exists;
        self.disk.routes.route_among(exchange, key, &|name| self.queue_named(name), &exists)
    }

    pub fn queue_named(&self, name: &str) -> Option<QueueId> {
        let found = self.disk.queues.iter().position(|queue| queue.exists && *queue.spec.name == *name);
        found.map(|index| index as QueueId)
    }

    pub fn queue_specs(&self) -> impl Iterator<Item = &Arc<QueueSpec>> {
        self.disk.queues.iter().map(|queue| &queue.spec)
    }

    /// Adds a queue with no bindings, under a name that no queue has now.
    pub fn add_queue(&mut self, spec: Arc<QueueSpec>) {
        self.memory.last_route = None;
        self.disk.queues.push(Queue::new(spec));
        self.memory.queues.push(QueueMemory::default());
    }

    /// A consumer declares its queue as it connects, and binds it again if a restart had deleted it.
    pub(super) fn redeclare(&mut self, spec: Arc<QueueSpec>) {
        let room = self.disk.queues.len() < usize::from(QueueId::MAX);
        match self.disk.queues.iter_mut().find(|queue| queue.spec.name == spec.name) {
            Some(queue) if queue.exists => {}
            Some(queue) => {
                queue.exists = true;
                self.memory.last_route = None;
            }
            None if room => self.add_queue(spec),
            // The publish that follows comes back, and its consumer requeues the original.
            None => {}
        }
    }

    /// Destroys a queue's messages, with no dead letters, and cancels its consumers.
    pub fn delete_queue(&mut self, id: QueueId, host: &mut impl Host) {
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
                host.send(channel, NO_MESSAGE, ToClient::Cancelled { consumer: subscription.consumer });
            }
        }
        self.empty(id, Reason::QueueDeleted, host);
        for letter in std::mem::take(&mut self.queue(id).held) {
            log_gone(id, &letter.message, Place::Held, Reason::QueueDeleted, host);
        }
        self.queue(id).exists = false;
        self.memory.queues[id as usize].line.clear();
        self.routes_mut().unbind(|_, binding| binding.destination == Destination::Queue(id));
    }

    fn empty(&mut self, id: QueueId, reason: Reason, host: &mut impl Host) {
        let queue = self.queue(id);
        while let Some(entry) = queue.pop() {
            log_gone(id, &entry.message, queue.spec.place, reason, host);
        }
        self.stir(id, host);
    }

    pub fn ready_count(&self, id: QueueId) -> usize {
        self.disk.queues[id as usize].ready()
    }

    /// `basic.get` with auto-ack: the head, its `redelivered` flag and its `x-delivery-count`.
    pub fn get(&mut self, id: QueueId, host: &mut impl Host) -> Option<(Message, bool, u32)> {
        self.expire(id, host);
        self.stir(id, host);
        let queue = self.queue(id);
        let entry = queue.pop()?;
        let (redelivered, count) = queue.marks(&entry);
        log_gone(id, &entry.message, queue.spec.place, Reason::Acked, host);
        Some((entry.message, redelivered, count))
    }

    /// Lets publishers write only to these exchanges, or with `None` to all.
    pub fn permit(&mut self, exchanges: Option<Vec<Arc<str>>>) {
        self.disk.permitted = exchanges;
    }

    pub(in crate::sim) fn set_revoked(&mut self, revoked: bool) -> bool {
        std::mem::replace(&mut self.disk.permitted, revoked.then(Vec::new)).is_some()
    }

    fn dead_queues(&self) -> Vec<QueueId> {
        (0..)
            .zip(&self.disk.queues)
            .filter(|(_, queue)| queue.spec.place == Place::Dead)
            .map(|(id, _)| id)
            .collect()
    }

    /// Publishes each dead message again, to the queue that it started in. One that is refused stays dead.
    pub(in crate::sim) fn redrive(&mut self, reset_attempts: bool, host: &mut impl Host) {
        for id in self.dead_queues() {
            let mut refused = Vec::new();
            for _ in 0..self.queue(id).ready() {
                let Some(entry) = self.queue(id).pop() else { break };
                let home = entry.message.line;
                if !self.queue(home).exists || self.refuses(home, Some(OPERATOR), host) {
                    refused.push(entry);
                    continue;
                }
                let mut message = Message { failures: 0, ..entry.message };
                let envelope = message.edit();
                (envelope.exchange, envelope.key) = ("".into(), self.queue(home).spec.name.clone());
                envelope.deaths_copied = true;
                if reset_attempts {
                    (envelope.failed_attempts, envelope.waited, envelope.deaths) = (0, None, Vec::new());
                }
                self.enqueue(home, message, Place::Dead, Reason::Redriven, host);
            }
            self.queue(id).fresh.extend(refused);
            self.stir(id, host);
        }
    }

    pub(in crate::sim) fn purge(&mut self, host: &mut impl Host) {
        for id in self.dead_queues() {
            self.empty(id, Reason::Purged, host);
        }
    }

    pub(in crate::sim) fn holdings(&self) -> Vec<(MessageId, Place)> {
        let mut copies: Vec<_> =
            self.memory.channels.unacked().map(|it| (it.entry.message.id, Place::Processing)).collect();
        for queue in &self.disk.queues {
            copies.extend(
                queue
                    .returned
                    .entries()
                    .chain(&queue.fresh)
                    .map(|entry| (entry.message.id, queue.spec.place)),
            );
            copies.extend(queue.held.iter().map(|letter| (letter.message.id, Place::Held)));
        }
        copies
    }
}
