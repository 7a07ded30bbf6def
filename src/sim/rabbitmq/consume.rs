//! Consumers: whose turn it is, deliveries, and acks.

use super::Rabbit;
use super::channel::{NOT_FOUND, PRECONDITION_FAILED, Subscription, Unacked};
use super::publish::log_gone;
use crate::sim::broker::{Host, Timer};
use crate::sim::protocol::{Channel, ToClient};
use crate::sim::{NEVER, Party, Place, QueueId, Reason, What};

impl Rabbit {
    pub(super) fn consume(
        &mut self,
        channel: Channel,
        name: &str,
        consumer: u32,
        auto_ack: bool,
        host: &mut impl Host,
    ) {
        let Some(queue) = self.queue_named(name) else {
            return self.fail_channel(channel, NOT_FOUND, Reason::ChannelClosed, host);
        };
        let Some(state) = self.memory.channels.get(channel) else { return };
        self.memory.queues[queue as usize].line.push_back((channel, state.subscriptions.len() as u16));
        let prefetch = state.prefetch;
        let subscription =
            Subscription { consumer, queue, auto_ack, prefetch, unacked: 0, in_line: true, cancelled: false };
        state.subscriptions.push(subscription);
        self.stir(queue, host);
    }

    /// Ends a consumer's turns. What it holds stays unacknowledged.
    pub(super) fn cancel(&mut self, channel: Channel, consumer: u32) {
        let Some(state) = self.memory.channels.get(channel) else { return };
        for (index, subscription) in
            (0..).zip(&mut state.subscriptions).filter(|(_, it)| it.consumer == consumer)
        {
            subscription.cancelled = true;
            self.memory.queues[subscription.queue as usize]
                .line
                .retain(|waiting| *waiting != (channel, index));
        }
    }

    /// Gives ready messages to the consumers in line, each of which then goes to the back.
    /// Stops at a message that has expired.
    pub(super) fn dispatch(&mut self, id: QueueId, host: &mut impl Host) {
        loop {
            let (queue, line) =
                (&mut self.disk.queues[id as usize], &mut self.memory.queues[id as usize].line);
            let Some((channel, index)) =
                line.pop_front_if(|_| queue.ready() > 0 && queue.head_expiry() >= host.now())
            else {
                return;
            };
            let state = self.memory.channels.get(channel).expect("a closed channel leaves every line");
            let subscription = &mut state.subscriptions[index as usize];
            if subscription.is_full() {
                // A classic queue finds this out only by offering a message.
                subscription.in_line = false;
                continue;
            }
            subscription.unacked += u32::from(!subscription.auto_ack);
            subscription.in_line = !(queue.spec.is_quorum() && subscription.is_full());
            if subscription.in_line {
                line.push_back((channel, index));
            }

            let entry = queue.pop().expect("a message is ready");
            state.last_tag += 1;
            let (tag, (redelivered, count), message) = (state.last_tag, queue.marks(&entry), &entry.message);
            let consumer = subscription.consumer;
            host.send(
                channel,
                message.id,
                ToClient::Deliver { message: message.clone(), consumer, tag, redelivered, count },
            );
            let deadline = queue.spec.consumer_timeout.map_or(NEVER, |timeout| host.now() + timeout);
            let consumer = if let Party::Consumer(number) = state.party { number } else { 0 };
            let again = redelivered || message.envelope.failed_attempts > 0;
            host.log_sent(
                message.id,
                What::Delivering { line: message.line, queue: id, consumer, again, until: deadline },
            );
            if subscription.auto_ack {
                log_gone(id, message, Place::Processing, Reason::Acked, host);
                continue;
            }
            state.unacked.push(tag, Unacked { tag, subscription: index, queue: id, deadline, entry });
            if deadline < state.next_check {
                state.next_check = deadline;
                host.at(deadline, Timer::AckTimeout(channel));
            }
        }
    }

    /// An ack, or a nack whose `reason` says whether to requeue.
    pub(super) fn settle(
        &mut self,
        channel: Channel,
        tag: u32,
        multiple: bool,
        reason: Reason,
        host: &mut impl Host,
    ) {
        let Some(state) = self.memory.channels.get(channel) else { return };
        let (first, count) = match state.unacked.find(tag) {
            _ if multiple && tag == 0 => (0, state.unacked.iter().count()),
            Some(_) if multiple => (0, state.unacked.iter().take_while(|it| it.tag <= tag).count()),
            Some(index) => (index, 1),
            None => return self.fail_channel(channel, PRECONDITION_FAILED, Reason::ChannelClosed, host),
        };
        for _ in 0..count {
            let state = self.memory.channels.get(channel).expect("settling closes no channel");
            let Unacked { subscription: index, queue, mut entry, .. } = state.unacked.remove(first);
            let subscription = &mut state.subscriptions[index as usize];
            subscription.unacked -= 1;
            if !subscription.in_line && !subscription.cancelled {
                subscription.in_line = true;
                self.memory.queues[queue as usize].line.push_back((channel, index));
            }
            match reason {
                _ if !self.queue(queue).exists => continue,
                Reason::Released => self.requeue(queue, entry, reason, host),
                Reason::Rejected => {
                    let counted = u16::from(self.queue(queue).spec.is_quorum());
                    entry.message.failures = entry.message.failures.saturating_add(counted);
                    self.dead_letter(queue, entry.message, Place::Processing, reason, host);
                }
                _ => log_gone(queue, &entry.message, Place::Processing, reason, host),
            }
            self.stir(queue, host);
        }
    }
}
