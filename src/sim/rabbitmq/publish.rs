//! A publish: permission, routing, storing and the confirm.

use std::sync::Arc;

use super::Rabbit;
use super::channel::{ACCESS_REFUSED, NOT_FOUND};
use super::queue::Writer;
use crate::scenario::Overflow;
use crate::sim::host::{Host, Timer, finish_synced};
use crate::sim::protocol::{Channel, Envelope, Message, ToClient};
use crate::sim::{Answer, MessageId, NEVER, Party, Place, QueueId, Reason, What};

/// A publish that has not had its answer.
#[derive(Clone, Copy, Hash)]
pub struct Receipt {
    channel: Channel,
    sequence: u32,
    message: MessageId,
    /// False for a consumer's republish, which is no moment in the publisher's story.
    fresh: bool,
}

/// What is on its way to the disk.
#[derive(Clone, Hash)]
pub enum Write {
    /// A quorum queue has a message only once it is synced.
    Commit(QueueId, Message),
    /// Follows the writes of one publish.
    Confirm(Receipt),
}

impl Rabbit {
    pub(super) fn publish(
        &mut self,
        channel: Channel,
        message: Message,
        mandatory: bool,
        doomed: bool,
        host: &mut impl Host,
    ) {
        let (id, fresh) = (message.id, message.is_fresh());
        let dropped = |reason, host: &mut _| {
            if fresh {
                Host::log(host, id, What::Dropped(reason));
            }
        };
        let Some(state) = self.memory.channels.get(channel) else {
            return dropped(Reason::ChannelClosed, host);
        };
        let (party, receipt) =
            (state.party, Receipt { channel, sequence: state.confirmer.number(), message: id, fresh });
        let permitted = self.disk.permitted.as_ref().filter(|_| party == Party::Publisher);
        if permitted.is_some_and(|exchanges| !exchanges.contains(&message.envelope.exchange)) {
            dropped(Reason::NotPermitted, host);
            return self.fail_channel(channel, ACCESS_REFUSED, Reason::ChannelClosed, host);
        }
        let Some(queues) = self.route_publish(&message.envelope) else {
            dropped(Reason::NoExchange, host);
            return self.fail_channel(channel, NOT_FOUND, Reason::ChannelClosed, host);
        };
        if doomed {
            dropped(Reason::BrokerFault, host);
            self.answer(receipt, Answer::Nack, host);
        } else if queues.is_empty() {
            dropped(Reason::Unroutable, host);
            if mandatory {
                host.send(channel, id, ToClient::Return { message: id, sequence: receipt.sequence });
                host.log_sent(id, What::Answered { to: party, answer: Answer::Return });
            }
            self.answer(receipt, Answer::Ack, host);
        } else {
            self.store(receipt, &message, &queues, host);
        }
    }

    fn route_publish(&mut self, envelope: &Arc<Envelope>) -> Option<Arc<[QueueId]>> {
        if let Some((_, queues)) =
            self.memory.last_route.as_ref().filter(|(last, _)| Arc::ptr_eq(last, envelope))
        {
            return Some(queues.clone());
        }
        let queues: Arc<[QueueId]> = self.route(&envelope.exchange, &envelope.key)?.into();
        self.memory.last_route = Some((envelope.clone(), queues.clone()));
        Some(queues)
    }

    fn store(&mut self, receipt: Receipt, message: &Message, queues: &[QueueId], host: &mut impl Host) {
        let (mut refused, mut on_disk) = (false, false);
        for &id in queues {
            let copy = message.copy_for(id);
            if self.refuses(id, Some(Writer::Channel(receipt.channel)), host) {
                refused = true;
                self.turn_away(id, copy, host);
            } else if self.queue(id).spec.is_quorum() {
                on_disk = true;
                self.write(Write::Commit(id, copy), host);
            } else {
                on_disk |= self.queue(id).spec.durable && message.envelope.persistent;
                self.admit(id, copy, host);
            }
        }
        if refused {
            self.answer(receipt, Answer::Nack, host);
        } else if on_disk {
            self.write(Write::Confirm(receipt), host);
        } else {
            self.confirm(receipt, false, host);
        }
    }

    pub(super) fn admit(&mut self, id: QueueId, copy: Message, host: &mut impl Host) {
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
    pub(super) fn turn_away(&mut self, id: QueueId, copy: Message, host: &mut impl Host) {
        if self.queue(id).spec.overflow == Overflow::RejectPublishDlx {
            self.dead_letter(id, copy, Place::Nowhere, Reason::QueueFull, host);
        } else {
            log_gone(id, &copy, Place::Nowhere, Reason::QueueFull, host);
        }
    }

    fn write(&mut self, write: Write, host: &mut impl Host) {
        let timer = self.memory.writes.push(host.now() + self.sync, write);
        host.at_some(timer, Timer::Synced);
    }

    pub(super) fn on_synced(&mut self, host: &mut impl Host) {
        let finish = |rabbit: &mut Rabbit, write, host: &mut _| match write {
            Write::Commit(id, copy) => rabbit.admit(id, copy, host),
            Write::Confirm(receipt) => rabbit.confirm(receipt, true, host),
        };
        finish_synced(self, |rabbit| &mut rabbit.memory.writes, finish, host);
    }

    fn confirm(&mut self, receipt: Receipt, on_disk: bool, host: &mut impl Host) {
        if receipt.fresh {
            host.log(receipt.message, What::Stored { on_disk });
        }
        self.answer(receipt, Answer::Ack, host);
    }

    fn answer(&mut self, receipt: Receipt, answer: Answer, host: &mut impl Host) {
        let Some(state) = self.memory.channels.get(receipt.channel) else { return };
        state.confirmer.decide(receipt.sequence, receipt.message, answer);
        if self.memory.answered.last() != Some(&receipt.channel) {
            self.memory.answered.push(receipt.channel);
        }
        self.memory.flush.raise(host);
    }
}

/// Logs that a copy has ceased to exist, or never came to.
pub(super) fn log_gone(queue: QueueId, message: &Message, from: Place, reason: Reason, host: &mut impl Host) {
    let what = What::Moved { line: message.line, queue, from, to: Place::Nowhere, reason, until: NEVER };
    host.log(message.id, what);
}
