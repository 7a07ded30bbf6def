//! Consumers: whose turn it is, deliveries, and acks.

use std::collections::VecDeque;

use super::channel::{NOT_FOUND, PRECONDITION_FAILED, Subscription, Unacked};
use super::cluster::Request;
use super::entry::Entry;
use super::publish::log_gone;
use super::{Frame, Rabbit, RabbitMq};
use crate::scenario::Micros;
use crate::sim::protocol::{Channel, Host};
use crate::sim::{NEVER, Place, QueueId, Reason, What};

/// What a quorum queue makes of "no limit".
pub(super) const QUORUM_PREFETCH_MAX: u32 = 2_000;

/// A message that has left its queue for one consumer.
struct Turn {
    channel: Channel,
    subscription: u16,
    entry: Entry,
}

impl Rabbit {
    pub(super) fn consume(
        &mut self,
        channel: Channel,
        name: &str,
        consumer: u32,
        auto_ack: bool,
        host: &mut impl Host<RabbitMq>,
    ) {
        let queue = self.queue_named(name);
        let Some(state) = self.memory.channels.get(channel) else { return };
        let Some(queue) = queue else {
            return self.fail_channel(channel, NOT_FOUND, Reason::ChannelClosed, host);
        };
        let quorum = self.store.queues[queue as usize].spec.is_quorum();
        let prefetch = match state.prefetch {
            0 if quorum => QUORUM_PREFETCH_MAX,
            _ if auto_ack && !quorum => 0,
            asked => asked,
        };
        let subscriptions = &mut state.subscriptions;
        let mut subscription = Subscription {
            consumer,
            queue,
            auto_ack,
            prefetch,
            unacked: 0,
            is_waiting: false,
            cancelled: false,
            is_suspected: false,
        };
        let earlier =
            subscriptions.iter().position(|it| it.cancelled && (it.consumer, it.queue) == (consumer, queue));
        let index = earlier.unwrap_or(subscriptions.len());
        if earlier.is_some() {
            // Under its old tag it still has its old deliveries, which only a quorum queue counts against it.
            subscription.unacked = subscriptions[index].unacked;
            subscription.prefetch += if quorum || prefetch == 0 { 0 } else { subscription.unacked };
            subscriptions[index] = subscription;
        } else {
            subscriptions.push(subscription);
        }
        self.join_line(channel, index as u16, host);
    }

    pub(super) fn join_line(&mut self, channel: Channel, index: u16, host: &mut impl Host<RabbitMq>) {
        let Subscription { queue, prefetch, .. } = *self.subscription(channel, index);
        if self.queue(queue).spec.single_active {
            self.stand_by(queue, (channel, index), prefetch);
        }
        self.give_room(channel, index, 0);
        self.schedule_update(queue, host);
    }

    /// Joins the line behind a single active consumer. A quorum queue puts a larger prefetch first.
    fn stand_by(&mut self, id: QueueId, consumer: (Channel, u16), prefetch: u32) {
        let quorum = self.queue(id).spec.is_quorum();
        let (line, channels) = (&mut self.memory.queues[id as usize].subscribers, &mut self.memory.channels);
        let has_less = |&&(channel, index): &&(Channel, u16)| {
            quorum
                && channels
                    .get(channel)
                    .is_some_and(|it| it.subscriptions[index as usize].prefetch < prefetch)
        };
        let place = line.len() - line.iter().skip(1).rev().take_while(has_less).count();
        line.insert(place, consumer);
    }

    /// Ends a consumer's turns. What it holds stays unacknowledged.
    pub(super) fn cancel(&mut self, channel: Channel, consumer: u32, host: &mut impl Host<RabbitMq>) {
        let Some(state) = self.memory.channels.get(channel) else { return };
        let mut cancelled = Vec::new();
        for (index, subscription) in
            (0..).zip(&mut state.subscriptions).filter(|(_, it)| it.consumer == consumer)
        {
            subscription.cancelled = true;
            cancelled.push((subscription.queue, index));
        }
        cancelled.into_iter().for_each(|(queue, index)| self.unsubscribe(queue, (channel, index), host));
    }

    /// Takes a consumer out of its queue's line. If it was the single active one, the next takes over at once.
    pub(super) fn unsubscribe(
        &mut self,
        id: QueueId,
        consumer: (Channel, u16),
        host: &mut impl Host<RabbitMq>,
    ) {
        let memory = &mut self.memory.queues[id as usize];
        memory.waiting_consumers.retain(|waiting| *waiting != consumer);
        let was_active = memory.subscribers.front() == Some(&consumer);
        memory.subscribers.retain(|subscriber| *subscriber != consumer);
        if let Some(&(channel, index)) = memory.subscribers.front().filter(|_| was_active) {
            self.give_room(channel, index, 0);
            self.schedule_update(id, host);
        }
    }

    /// Gives ready messages to the consumers in line. Stops at a message that has expired.
    pub(super) fn dispatch(&mut self, id: QueueId, host: &mut impl Host<RabbitMq>) {
        let (now, queue) = (host.now(), self.queue(id));
        if queue.spec.is_quorum() && queue.returned.entries().len() > 1 {
            // A quorum queue sends each consumer its whole share at once, which shows in the tags.
            let mut turns: Vec<Turn> = std::iter::from_fn(|| self.next_turn(id, now)).collect();
            turns.sort_by_key(|turn| turn.subscription);
            turns.into_iter().for_each(|turn| self.deliver(id, turn, host));
        }
        while let Some(turn) = self.next_turn(id, now) {
            self.deliver(id, turn, host);
        }
    }

    /// Takes the head for the first consumer with room, which then goes to the back of the line.
    fn next_turn(&mut self, id: QueueId, now: Micros) -> Option<Turn> {
        let (queue, waiting) =
            (&mut self.store.queues[id as usize], &mut self.memory.queues[id as usize].waiting_consumers);
        loop {
            let (channel, index) =
                waiting.pop_front_if(|_| queue.ready() > 0 && queue.head_expiry() >= now)?;
            let state = self.memory.channels.get(channel).expect("a closed channel leaves every line");
            let subscription = &mut state.subscriptions[index as usize];
            if subscription.is_full() {
                // A classic queue finds this out only by offering a message.
                subscription.is_waiting = false;
                continue;
            }
            subscription.unacked += u32::from(!subscription.auto_ack || queue.spec.is_quorum());
            subscription.is_waiting = !(queue.spec.is_quorum() && subscription.is_full());
            if subscription.is_waiting {
                waiting.push_back((channel, index));
            }
            return Some(Turn { channel, subscription: index, entry: queue.pop()? });
        }
    }

    fn deliver(
        &mut self,
        id: QueueId,
        Turn { channel, subscription, entry }: Turn,
        host: &mut impl Host<RabbitMq>,
    ) {
        if self.can_reach(channel, id, host) {
            self.deliver_to(id, channel, subscription, entry, false, host);
        } else {
            self.submit(channel, id, Request::Deliver(subscription, entry), host);
        }
    }

    pub(super) fn deliver_to(
        &mut self,
        id: QueueId,
        channel: Channel,
        subscription: u16,
        mut entry: Entry,
        is_stale: bool,
        host: &mut impl Host<RabbitMq>,
    ) {
        let queue = &self.store.queues[id as usize];
        let state = self.memory.channels.get(channel).expect("it has just had its turn");
        let Subscription { consumer, auto_ack, .. } = state.subscriptions[subscription as usize];
        state.last_tag += 1;
        let (tag, (redelivered, count), envelope) =
            (state.last_tag, queue.marks(&entry), entry.message.envelope.clone());
        let deadline = queue.spec.consumer_timeout.map_or(NEVER, |timeout| host.now() + timeout);
        // After a power loss, a classic queue marks even what it never delivered as `redelivered`.
        let again = entry.requeues > 0 || count > 0 || envelope.failed_attempts > 0;
        let what = What::Delivering {
            queue: id,
            to: host.peer(channel.connection),
            again,
            is_stale,
            until: deadline,
        };
        let frame = Frame::Deliver { envelope, consumer, tag, redelivered, count };
        entry.message.trace = host.send_logged(channel, entry.message.trace, what, frame);
        if auto_ack && is_stale {
            return;
        } else if auto_ack {
            let auto_acks = &mut self.memory.queues[id as usize].auto_acks;
            auto_acks.extend(queue.spec.is_quorum().then_some((channel, subscription)));
            log_gone(id, &entry.message, Place::Processing, Reason::Acked, host);
            return;
        }
        state.unacked.push(tag, Unacked { tag, subscription, queue: id, deadline, entry, is_stale });
        state.watch_oldest(channel, host);
    }

    /// An ack, or a nack whose `reason` says whether to requeue.
    pub(super) fn settle(
        &mut self,
        channel: Channel,
        tag: u32,
        multiple: bool,
        reason: Reason,
        host: &mut impl Host<RabbitMq>,
    ) {
        let Some(state) = self.memory.channels.get(channel) else { return };
        let count = match state.unacked.find(tag) {
            _ if multiple && tag == 0 => state.unacked.iter().count(),
            Some(_) if multiple => state.unacked.iter().take_while(|it| it.tag <= tag).count(),
            Some(index) => {
                let unacked = state.unacked.remove(index);
                state.watch_oldest(channel, host);
                return self.settle_one(channel, unacked, reason, host);
            }
            None => return self.fail_channel(channel, PRECONDITION_FAILED, Reason::ChannelClosed, host),
        };
        let mut settled: Vec<Unacked> = (0..count).map(|_| state.unacked.remove(0)).collect();
        state.watch_oldest(channel, host);
        // The queue hears of one consumer's deliveries at a time, and acts before it hears of the next.
        settled.sort_by_key(|unacked| state.subscriptions[unacked.subscription as usize].consumer);
        let mut settled = VecDeque::from(settled);
        while let Some(&Unacked { subscription, queue, .. }) = settled.front() {
            if self.cluster.is_some() {
                self.settle_one(channel, settled.pop_front().expect("it has a front"), reason, host);
                continue;
            }
            let singly = self.queue(queue).spec.requeues_to_back(reason);
            let same = settled.iter().take_while(|unacked| unacked.subscription == subscription);
            let count = if singly { 1 } else { same.count() };
            self.give_room(channel, subscription, count as u32);
            self.take_back(queue, settled.drain(..count).map(|unacked| unacked.entry), reason, host);
            if !settled.is_empty() {
                self.update(queue, host);
            }
        }
    }

    #[inline]
    fn settle_one(
        &mut self,
        channel: Channel,
        unacked: Unacked,
        reason: Reason,
        host: &mut impl Host<RabbitMq>,
    ) {
        let Unacked { subscription, queue, entry, is_stale, .. } = unacked;
        if is_stale {
            host.log(entry.message.trace, What::StaleAck);
        } else if self.can_reach(channel, queue, host) {
            self.give_room(channel, subscription, 1);
            self.take_back(queue, std::iter::once(entry), reason, host);
        } else {
            self.submit(channel, queue, Request::Settle(subscription, entry, reason), host);
        }
    }

    /// Frees `count` of a consumer's prefetch, and has it join the line if it can take more.
    pub(super) fn give_room(&mut self, channel: Channel, index: u16, count: u32) {
        let Some(state) = self.memory.channels.get(channel) else { return };
        let subscription = &mut state.subscriptions[index as usize];
        subscription.unacked -= count;
        let memory = &mut self.memory.queues[subscription.queue as usize];
        let is_active = memory.subscribers.front().is_none_or(|active| *active == (channel, index));
        let is_gone = subscription.cancelled || subscription.is_suspected;
        if is_active && !subscription.is_waiting && !is_gone && !subscription.is_full() {
            subscription.is_waiting = true;
            memory.waiting_consumers.push_back((channel, index));
        }
    }

    /// On a quorum queue it is the channel that acks for an auto-ack consumer, a moment after the delivery.
    pub(super) fn settle_auto_acks(&mut self, id: QueueId, host: &mut impl Host<RabbitMq>) {
        for (channel, index) in std::mem::take(&mut self.memory.queues[id as usize].auto_acks) {
            self.give_room(channel, index, 1);
            self.schedule_update(id, host);
        }
    }

    pub(super) fn take_back(
        &mut self,
        id: QueueId,
        entries: impl Iterator<Item = Entry>,
        reason: Reason,
        host: &mut impl Host<RabbitMq>,
    ) {
        if !self.queue(id).exists {
            return;
        }
        self.schedule_update(id, host);
        for mut entry in entries {
            match reason {
                Reason::Released => self.requeue(id, entry, reason, host),
                Reason::Rejected => {
                    let counted = u16::from(self.queue(id).spec.is_quorum());
                    entry.message.failures = entry.message.failures.saturating_add(counted);
                    self.dead_letter(id, entry.message, Place::Processing, reason, host);
                }
                _ => _ = log_gone(id, &entry.message, Place::Processing, reason, host),
            }
        }
        if reason == Reason::Released {
            self.make_room_for_requeued(id, host);
        }
    }
}
