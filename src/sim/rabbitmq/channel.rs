//! Channels: their consumers, their unacknowledged deliveries, and how they end.

use super::Rabbit;
use super::entry::Entry;
use crate::scenario::Micros;
use crate::sim::confirms::Confirmer;
use crate::sim::host::{Host, Timer};
use crate::sim::protocol::{Channel, ConnectionId, ToClient};
use crate::sim::roster::Roster;
use crate::sim::{NEVER, NO_MESSAGE, Party, QueueId, Reason, What};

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
    pub in_line: bool,
    pub cancelled: bool,
}

impl Subscription {
    pub fn is_full(&self) -> bool {
        self.prefetch != 0 && self.unacked >= self.prefetch
    }
}

#[derive(Clone, Hash)]
pub struct Unacked {
    pub tag: u32,
    pub subscription: u16,
    pub queue: QueueId,
    pub deadline: Micros,
    pub entry: Entry,
}

/// Each subscription's stay in tag order. `rank` is `dyn` so that the page has one copy of this sort.
pub fn group_by_subscription(deliveries: &mut [Unacked], rank: &dyn Fn(u16) -> u32) {
    deliveries.sort_by_key(|unacked| rank(unacked.subscription));
}

#[derive(Clone, Hash)]
pub struct ChannelState {
    number: u32,
    pub party: Party,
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

impl ChannelState {
    /// A channel times only its oldest delivery, even if a later one's queue has a shorter timeout.
    pub fn watch_oldest(&mut self, channel: Channel, host: &mut impl Host) {
        if let Some(oldest) = self.unacked.iter().next().filter(|oldest| oldest.deadline < self.next_check) {
            self.next_check = oldest.deadline.max(host.now());
            host.at(self.next_check, Timer::AckTimeout(channel));
        }
    }
}

/// The open channels, by connection.
#[derive(Clone, Default, Hash)]
pub struct Channels(Vec<Vec<ChannelState>>);

impl Channels {
    pub fn open(&mut self, channel: Channel, party: Party) {
        let index = channel.connection as usize;
        self.0.resize_with(self.0.len().max(index + 1), Vec::new);
        self.0[index].push(ChannelState {
            number: channel.number,
            party,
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

    pub fn party(&self, connection: ConnectionId) -> Option<Party> {
        Some(self.0.get(connection as usize)?.first()?.party)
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
}

impl Rabbit {
    /// Closes a channel with an error. Its unconfirmed publishes get no answer.
    pub(super) fn fail_channel(&mut self, channel: Channel, code: u16, reason: Reason, host: &mut impl Host) {
        let Some(state) = self.memory.channels.get(channel) else { return };
        host.send(channel, NO_MESSAGE, ToClient::Closed { code });
        host.log_sent(NO_MESSAGE, What::ChannelClosed { to: state.party, code });
        self.end_channel(channel, reason, host);
    }

    /// However a channel ends, its unacknowledged messages are requeued.
    pub(super) fn end_channel(&mut self, channel: Channel, reason: Reason, host: &mut impl Host) {
        let Some(mut state) = self.memory.channels.remove(channel) else { return };
        for subscription in &state.subscriptions {
            self.memory.queues[subscription.queue as usize].line.retain(|(waiting, _)| *waiting != channel);
        }
        let mut unacked: Vec<Unacked> = std::iter::from_fn(|| state.unacked.pop_oldest()).collect();
        group_by_subscription(&mut unacked, &u32::from);
        for Unacked { queue, entry, .. } in unacked {
            self.requeue(queue, entry, reason, host);
        }
        // After a stop the limit applies to what has survived.
        for subscription in state.subscriptions.iter().filter(|_| reason != Reason::BrokerStopped) {
            self.make_room_for_requeued(subscription.queue, host);
        }
    }

    pub(super) fn check_ack_timeout(&mut self, channel: Channel, host: &mut impl Host) {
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
