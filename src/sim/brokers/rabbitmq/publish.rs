//! A publish: permission, routing, storing and the confirm.

use std::sync::Arc;

use super::channel::{ACCESS_REFUSED, NOT_FOUND};
use super::queue::Writer;
use super::{Envelope, Message, Rabbit, RabbitMq, Timer};
use crate::scenario::Overflow;
use crate::sim::brokers::confirms::Reply;
use crate::sim::brokers::disk::finish_synced;
use crate::sim::protocol::{Channel, Host};
use crate::sim::{Answer, Leg, NEVER, Node, Place, QueueId, Reason, Trace, What};

/// A publish that has not had its answer.
#[derive(Clone, Copy, Hash)]
pub struct Unanswered {
    pub channel: Channel,
    sequence: u32,
    pub trace: Trace,
}

impl Unanswered {
    /// Logs an event of a publisher's publish. What becomes of a consumer's republish shows in the answer to it.
    fn log(&mut self, what: What, host: &mut impl Host<RabbitMq>) {
        if self.trace.line().is_none() {
            self.trace = host.log(self.trace, what);
        }
    }
}

/// What is on its way to the disk.
#[derive(Clone, Hash)]
pub enum Write {
    /// A quorum queue has a message only once it is synced.
    Commit(QueueId, Message),
    /// Follows the writes of one publish. `synced`: one of them was to a quorum queue.
    Confirm { publish: Unanswered, synced: bool },
}

/// Where the messages with one envelope go.
pub struct Route {
    envelope: Arc<Envelope>,
    pub queues: Vec<QueueId>,
    legs: Vec<Leg>,
}

impl Rabbit {
    pub(super) fn publish(
        &mut self,
        channel: Channel,
        message: Message,
        mandatory: bool,
        must_fail: bool,
        host: &mut impl Host<RabbitMq>,
    ) {
        let mut publish = Unanswered { channel, sequence: 0, trace: message.trace };
        let Some(state) = self.memory.channels.get(channel) else {
            return publish.log(What::Dropped(Reason::ChannelClosed), host);
        };
        publish.sequence = state.confirmer.number();
        let permitted = self
            .store
            .permitted
            .as_ref()
            .filter(|_| matches!(host.peer(channel.connection), Node::Publisher(_)));
        if permitted.is_some_and(|exchanges| !exchanges.contains(&message.envelope.exchange)) {
            publish.log(What::Dropped(Reason::NotPermitted), host);
            return self.fail_channel(channel, ACCESS_REFUSED, Reason::ChannelClosed, host);
        }
        let Some(route) = self.route_publish(&message.envelope) else {
            publish.log(What::Dropped(Reason::NoExchange), host);
            return self.fail_channel(channel, NOT_FOUND, Reason::ChannelClosed, host);
        };
        if must_fail {
            publish.log(What::Dropped(Reason::BrokerFault), host);
            return self.answer(publish, Answer::Nack, host);
        }
        for leg in route.legs.iter().filter(|_| message.trace.line().is_none()) {
            host.log(message.trace, What::Routed(*leg));
        }
        if route.queues.is_empty() {
            publish.log(What::Dropped(Reason::Unroutable), host);
            if mandatory {
                let what = What::Answered { to: host.peer(channel.connection), answer: Answer::Return };
                host.send_logged(channel, publish.trace, what, Reply::Return { sequence: publish.sequence });
            }
            self.answer(publish, Answer::Ack, host);
        } else if self.cluster.is_some() {
            self.store_in_cluster(publish, message, &route.queues, host);
        } else {
            self.store(publish, message, &route.queues, host);
        }
        *self.memory.last_route = Some(route);
    }

    /// Nacks a publish that no queue has seen.
    pub(super) fn nack_unrouted(
        &mut self,
        channel: Channel,
        trace: Trace,
        reason: Reason,
        host: &mut impl Host<RabbitMq>,
    ) {
        let sequence = self.memory.channels.get(channel).expect("it is open").confirmer.number();
        let mut publish = Unanswered { channel, sequence, trace };
        publish.log(What::Dropped(reason), host);
        self.answer(publish, Answer::Nack, host);
    }

    pub(super) fn route_publish(&mut self, envelope: &Arc<Envelope>) -> Option<Arc<Route>> {
        self.memory.last_route.take_if(|last| Arc::ptr_eq(&last.envelope, envelope)).or_else(|| {
            let (queues, legs) = self.route(&envelope.exchange, &envelope.key)?;
            Some(Arc::new(Route { envelope: envelope.clone(), queues, legs }))
        })
    }

    fn store(
        &mut self,
        publish: Unanswered,
        message: Message,
        queues: &[QueueId],
        host: &mut impl Host<RabbitMq>,
    ) {
        let (mut refused, mut on_disk, mut synced) = (false, false, false);
        let persistent = message.envelope.persistent;
        for (&id, mut copy) in queues.iter().zip(std::iter::repeat_n(message, queues.len())) {
            copy.trace = copy.trace.entering(id);
            if self.refuses(id, Some(Writer::Channel(publish.channel)), host) {
                refused = true;
                self.refuse_copy(id, copy, host);
            } else if self.queue(id).spec.is_quorum() {
                (on_disk, synced) = (true, true);
                self.write(Write::Commit(id, copy), host);
            } else {
                on_disk |= self.queue(id).spec.durable && persistent;
                self.admit(id, copy, host);
            }
        }
        if refused {
            self.answer(publish, Answer::Nack, host);
        } else if on_disk {
            self.write(Write::Confirm { publish, synced }, host);
        } else {
            self.confirm(publish, What::Stored { on_disk, synced }, host);
        }
    }

    pub(super) fn admit(&mut self, id: QueueId, copy: Message, host: &mut impl Host<RabbitMq>) {
        if self.queue(id).exists {
            let retried = copy.envelope.failed_attempts > 0;
            self.enqueue(
                id,
                copy,
                Place::Nowhere,
                if retried { Reason::Republished } else { Reason::Published },
                host,
            );
        }
    }

    /// A full queue has refused this copy.
    pub(super) fn refuse_copy(&mut self, id: QueueId, copy: Message, host: &mut impl Host<RabbitMq>) {
        if self.queue(id).spec.overflow == Overflow::RejectPublishDlx {
            self.dead_letter(id, copy, Place::Nowhere, Reason::QueueFull, host);
        } else {
            log_gone(id, &copy, Place::Nowhere, Reason::QueueFull, host);
        }
    }

    fn write(&mut self, write: Write, host: &mut impl Host<RabbitMq>) {
        let timer = self.memory.writes.push(host.now() + self.sync, write);
        host.at_some(timer, Timer::Synced);
    }

    pub(super) fn on_synced(&mut self, host: &mut impl Host<RabbitMq>) {
        let finish = |rabbit: &mut Rabbit, write, host: &mut _| match write {
            Write::Commit(id, copy) => rabbit.admit(id, copy, host),
            Write::Confirm { publish, synced } => {
                rabbit.confirm(publish, What::Stored { on_disk: true, synced }, host)
            }
        };
        finish_synced(self, Timer::Synced, |rabbit| &mut rabbit.memory.writes, finish, host);
    }

    pub(super) fn confirm(&mut self, mut publish: Unanswered, stored: What, host: &mut impl Host<RabbitMq>) {
        publish.log(stored, host);
        self.answer(publish, Answer::Ack, host);
    }

    pub(super) fn answer(&mut self, publish: Unanswered, answer: Answer, host: &mut impl Host<RabbitMq>) {
        let Some(state) = self.memory.channels.get(publish.channel) else { return };
        state.confirmer.decide(publish.sequence, publish.trace, answer);
        if self.memory.answered.last() != Some(&publish.channel) {
            self.memory.answered.push(publish.channel);
        }
        self.schedule_flush(host);
    }
}

/// Logs that a copy has ceased to exist, or never came to.
pub(super) fn log_gone(
    queue: QueueId,
    message: &Message,
    from: Place,
    reason: Reason,
    host: &mut impl Host<RabbitMq>,
) -> Trace {
    host.log(message.trace, What::Moved { queue, from, to: Place::Nowhere, reason, until: NEVER })
}
