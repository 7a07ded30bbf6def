//! Channels: their consumers, their unacknowledged deliveries, and how they end.

use std::hash::{Hash, Hasher};

use educe::Educe;

use super::cluster::Request;
use super::entry::Entry;
use super::{Rabbit, RabbitMq, Timer};
use crate::scenario::Micros;
use crate::sim::brokers::confirms::{Confirmer, Reply};
use crate::sim::marks;
use crate::sim::protocol::{Channel, ConnectionId, Host};
use crate::sim::roster::Roster;
use crate::sim::{NEVER, QueueId, Reason, Trace, What};

pub const ACCESS_REFUSED: u16 = 403;
pub const NOT_FOUND: u16 = 404;
pub const PRECONDITION_FAILED: u16 = 406;

#[derive(Clone, Hash)]
pub struct Subscription {
    pub consumer: u32,
    pub queue: QueueId,
    pub auto_ack: bool,
    /// 0 is no limit.
    pub prefetch: u32,
    pub unacked: u32,
    pub is_waiting: bool,
    pub cancelled: bool,
    /// Whether its quorum queue has lost the link to its node.
    pub is_suspected: bool,
}

impl Subscription {
    pub fn is_full(&self) -> bool {
        self.prefetch != 0 && self.unacked >= self.prefetch
    }
}

#[derive(Clone)]
pub struct Unacked {
    pub tag: u32,
    pub subscription: u16,
    pub queue: QueueId,
    pub deadline: Micros,
    pub entry: Entry,
    /// Whether the queue has taken the message back, unknown to the channel.
    pub is_stale: bool,
}

marks::hash! {
    struct Unacked {
        tag: marks::receipt, subscription, queue, deadline: marks::instant, entry, is_stale,
    }
}

#[derive(Educe)]
#[educe(Clone)]
pub struct ChannelState {
    number: u32,
    pub confirmer: Confirmer,
    /// For the consumers that start from now on.
    pub prefetch: u32,
    pub subscriptions: Vec<Subscription>,
    pub last_tag: u32,
    /// By tag.
    pub unacked: Roster<Unacked>,
    /// When the ack timeout is next checked.
    next_check: Micros,
}

marks::hash! {
    struct ChannelState {
        number, confirmer, prefetch, subscriptions, last_tag: marks::counter, unacked,
        next_check: marks::counter,
    }
}

impl ChannelState {
    /// A channel times only its oldest delivery, even if a later one's queue has a shorter timeout.
    pub fn watch_oldest(&mut self, channel: Channel, host: &mut impl Host<RabbitMq>) {
        if let Some(oldest) = self.unacked.iter().next().filter(|oldest| oldest.deadline < self.next_check) {
            self.next_check = oldest.deadline.max(host.now());
            host.at(self.next_check, Timer::AckTimeout(channel));
        }
    }
}

/// The open channels, by connection.
#[derive(Educe, Default)]
#[educe(Clone)]
pub struct Channels(Vec<Vec<ChannelState>>);

impl Hash for Channels {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let open = (0..).zip(&self.0).filter(|(_, states)| !states.is_empty());
        open.for_each(|(connection, states)| marks::of_connection(connection, states, state));
    }
}

impl Channels {
    pub fn open(&mut self, channel: Channel) {
        let index = channel.connection as usize;
        self.0.resize_with(self.0.len().max(index + 1), Vec::new);
        self.0[index].push(ChannelState {
            number: channel.number,
            confirmer: Confirmer::default(),
            prefetch: 0,
            subscriptions: Vec::new(),
            last_tag: 0,
            unacked: Roster::default(),
            next_check: NEVER,
        });
    }

    pub fn get(&mut self, channel: Channel) -> Option<&mut ChannelState> {
        self.0.get_mut(channel.connection as usize)?.iter_mut().find(|state| state.number == channel.number)
    }

    fn remove(&mut self, channel: Channel) -> Option<ChannelState> {
        let states = self.0.get_mut(channel.connection as usize)?;
        Some(states.remove(states.iter().position(|state| state.number == channel.number)?))
    }

    pub fn of_connection(&self, connection: ConnectionId) -> Vec<Channel> {
        let states = self.0.get(connection as usize).into_iter().flatten();
        states.map(|state| Channel { connection, number: state.number }).collect()
    }

    pub fn all(&self) -> Vec<Channel> {
        (0..self.0.len() as ConnectionId).flat_map(|connection| self.of_connection(connection)).collect()
    }

    pub fn unacked(&self) -> impl Iterator<Item = &Unacked> {
        self.0.iter().flatten().flat_map(|state| state.unacked.iter())
    }

    /// So many deliveries are `in_transit` between a channel and its queue, and still count for their consumers.
    pub fn check_invariants(&self, in_transit: usize) {
        for state in self.0.iter().flatten() {
            assert!(state.unacked.iter().is_sorted_by_key(|unacked| unacked.tag));
            for (index, subscription) in (0..).zip(&state.subscriptions).filter(|(_, it)| !it.auto_ack) {
                let held = state.unacked.iter().filter(|it| it.subscription == index && !it.is_stale).count();
                assert!(
                    (held..=held + in_transit).contains(&(subscription.unacked as usize)),
                    "a consumer counts the deliveries that it holds"
                );
            }
        }
    }
}

impl Rabbit {
    pub(super) fn subscription(&mut self, channel: Channel, index: u16) -> &mut Subscription {
        &mut self.memory.channels.get(channel).expect("it is open").subscriptions[usize::from(index)]
    }

    /// Closes a channel with an error. Its unconfirmed publishes get no answer.
    pub(super) fn fail_channel(
        &mut self,
        channel: Channel,
        code: u16,
        reason: Reason,
        host: &mut impl Host<RabbitMq>,
    ) {
        let what = What::ChannelClosed { to: host.peer(channel.connection), code };
        host.send_logged(channel, Trace::NONE, what, Reply::Closed { code });
        self.end_channel(channel, reason, host);
    }

    /// However a channel ends, its unacknowledged messages are requeued.
    pub(super) fn end_channel(&mut self, channel: Channel, reason: Reason, host: &mut impl Host<RabbitMq>) {
        let Some(mut state) = self.memory.channels.remove(channel) else { return };
        for (index, subscription) in (0..).zip(&state.subscriptions) {
            self.unsubscribe(subscription.queue, (channel, index), host);
        }
        let mut unacked: Vec<Unacked> = std::iter::from_fn(|| state.unacked.pop_oldest()).collect();
        unacked.sort_by_key(|unacked| unacked.subscription);
        if self.cluster.is_some() {
            self.forget_channel(channel, reason, host);
        }
        for Unacked { queue, entry, deadline, .. } in unacked.into_iter().filter(|it| !it.is_stale) {
            // One delivery's timeout takes the others on its channel with it.
            let is_bystander = reason == Reason::AckTimeout && deadline > host.now();
            let reason = if is_bystander { Reason::ChannelClosed } else { reason };
            if self.can_reach(channel, queue, host) {
                self.requeue(queue, entry, reason, host);
            } else {
                self.submit(channel, queue, Request::Return(entry, reason), host);
            }
        }
        // After a stop the limit applies to what has survived.
        for subscription in state.subscriptions.iter().filter(|_| reason != Reason::BrokerStopped) {
            self.make_room_for_requeued(subscription.queue, host);
        }
    }

    pub(super) fn check_ack_timeout(&mut self, channel: Channel, host: &mut impl Host<RabbitMq>) {
        let Some(state) = self.memory.channels.get(channel).filter(|state| state.next_check <= host.now())
        else {
            return;
        };
        if state.unacked.iter().next().is_some_and(|oldest| oldest.deadline <= host.now()) {
            return self.fail_channel(channel, PRECONDITION_FAILED, Reason::AckTimeout, host);
        }
        state.next_check = NEVER;
        state.watch_oldest(channel, host);
    }
}
