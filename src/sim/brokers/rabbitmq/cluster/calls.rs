//! Requests that a channel waits for: a consume, a declare, and its first publish to a quorum queue.
//!
//! While it waits, a channel does nothing else.

use std::collections::VecDeque;

use super::ClusterTimer;
use super::members::Link;
use crate::scenario::Micros;
use crate::scenario::time::SECOND;
use crate::sim::brokers::rabbitmq::channel::NOT_FOUND;
use crate::sim::brokers::rabbitmq::{Frame, Rabbit, RabbitMq};
use crate::sim::marks;
use crate::sim::protocol::{Arrival, Channel, Host, Stop};
use crate::sim::{Cargo, MemberId, QueueId, Reason, Stalled, What};

/// For a queue to answer: `net_ticktime` and 5 s.
const QUEUE_TIMEOUT: Micros = 65 * SECOND;

/// For a majority to store a definition.
const DECLARE_TIMEOUT: Micros = 30 * SECOND;

/// What a frame has to wait for, for how long at most, and what happens then.
#[derive(Clone, Copy, Hash)]
struct Wait {
    reason: Reason,
    timeout: Micros,
    failure: Failure,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Failure {
    Nack,
    /// The channel is closed with a 404.
    NotFound,
    /// The connection is closed with a 541.
    InternalError,
}

#[derive(Clone)]
pub struct Call {
    channel: Channel,
    wait: Wait,
    deadline: Micros,
    /// The leader that it asked, if that was its own node or was cut off. Once replaced, a leader never answers.
    asked: Option<MemberId>,
    /// The frame that waits, and those behind it.
    frames: VecDeque<Arrival<Frame>>,
}

marks::hash! { struct Call { channel, wait, deadline: marks::instant, asked, frames } }

impl Rabbit {
    /// Gives a frame back, unless it has to wait.
    pub(in super::super) fn hold_if_waiting(
        &mut self,
        arrival: Arrival<Frame>,
        host: &mut impl Host<RabbitMq>,
    ) -> Option<Arrival<Frame>> {
        let (channel, origin) = (arrival.channel, host.member(arrival.channel.connection));
        if !self.cluster().calls.iter().any(|call| call.channel == channel) {
            let Some(wait) = self.wait_for(&arrival, origin) else { return Some(arrival) };
            let members = self.members();
            let is_asked = |leader: &MemberId| {
                *leader == origin
                    || (members.is_joined(origin) && members.link(origin, *leader) == Link::Silent)
            };
            let (deadline, asked) = (host.now() + wait.timeout, self.leader().filter(is_asked));
            let asked = asked.filter(|_| wait.failure != Failure::NotFound && wait.timeout == QUEUE_TIMEOUT);
            self.cluster().calls.push(Call { channel, wait, deadline, asked, frames: VecDeque::new() });
            // A request to the other side of a cut is tried for as long as the cut lasts.
            let is_patient = wait.reason == Reason::NodeCutOff && asked.is_none();
            host.at_some((!is_patient).then_some(deadline), ClusterTimer::CallTimeout(channel));
        }
        if arrival.frame.cargo() == Cargo::Publish {
            let what = Stalled::Publish { held_by: None };
            // With nothing else in its way, it is behind a request to a leader that has been replaced.
            let reason = self.wait_for(&arrival, origin).map_or(Reason::NoLeader, |wait| wait.reason);
            host.log(arrival.trace, What::Stalled { what, reason });
        }
        self.cluster().calls.iter_mut().find(|call| call.channel == channel)?.frames.push_back(arrival);
        None
    }

    fn wait_for(&mut self, arrival: &Arrival<Frame>, origin: MemberId) -> Option<Wait> {
        self.memory.channels.get(arrival.channel)?;
        let wait = |reason, timeout, failure| Wait { reason, timeout, failure };
        match &arrival.frame {
            Frame::Publish { envelope, .. } if !arrival.must_fail => {
                let route = self.route_publish(envelope)?;
                *self.memory.last_route = Some(route.clone());
                let enqueuers = &self.cluster.as_ref()?.enqueuers;
                let is_first =
                    |id: &&QueueId| self.is_quorum(**id) && !enqueuers.contains(&(arrival.channel, **id));
                let reason =
                    route.queues.iter().filter(is_first).find_map(|id| self.obstacle(origin, *id))?;
                Some(wait(reason, QUEUE_TIMEOUT, Failure::Nack))
            }
            Frame::Consume { queue, .. } => self.wait_for_queue(self.queue_named(queue)?, origin),
            Frame::Declare(spec) => match self.queue_named(&spec.name) {
                Some(id) => self.wait_for_queue(id, origin).filter(|wait| wait.failure == Failure::NotFound),
                None if self.members().has_majority() && self.members().is_joined(origin) => None,
                None => Some(wait(Reason::NoMajority, DECLARE_TIMEOUT, Failure::InternalError)),
            },
            _ => None,
        }
    }

    fn wait_for_queue(&self, id: QueueId, origin: MemberId) -> Option<Wait> {
        let reason = self.obstacle(origin, id)?;
        // A node that stops cleanly marks its queues as stopped, so nobody waits for them.
        let (timeout, failure) = match self.members().stopped(self.members().home(id)) {
            _ if self.is_quorum(id) => (QUEUE_TIMEOUT, Failure::InternalError),
            Some(Stop::Clean) => (0, Failure::NotFound),
            _ => (QUEUE_TIMEOUT, Failure::NotFound),
        };
        Some(Wait { reason, timeout, failure })
    }

    fn take_call(&mut self, is_wanted: impl Fn(&Call) -> bool) -> Option<Call> {
        let calls = &mut self.cluster.as_mut()?.calls;
        Some(calls.remove(calls.iter().position(is_wanted)?))
    }

    /// Acts on frames that have been held, until one has to wait again.
    fn resume(
        &mut self,
        channel: Channel,
        mut frames: VecDeque<Arrival<Frame>>,
        host: &mut impl Host<RabbitMq>,
    ) {
        while let Some(arrival) = frames.pop_front() {
            match self.hold_if_waiting(arrival, host) {
                Some(arrival) => self.act_on(arrival, host),
                None => {
                    let call = self.cluster().calls.iter_mut().find(|call| call.channel == channel);
                    return call.expect("it holds that frame").frames.append(&mut frames);
                }
            }
        }
    }

    pub(super) fn retry_calls(&mut self, host: &mut impl Host<RabbitMq>) {
        for call in std::mem::take(&mut self.cluster().calls) {
            let is_replaced =
                call.asked.is_some_and(|asked| self.leader().is_some_and(|leader| leader != asked));
            if is_replaced || self.wait_for(&call.frames[0], host.member(call.channel.connection)).is_some() {
                self.cluster().calls.push(call);
            } else {
                self.resume(call.channel, call.frames, host);
            }
        }
    }

    pub(super) fn time_out_call(&mut self, channel: Channel, host: &mut impl Host<RabbitMq>) {
        let now = host.now();
        let Some(mut call) = self.take_call(|call| call.channel == channel && call.deadline == now) else {
            return;
        };
        // It now tries the other nodes, one of which may have become the leader.
        if self.wait_for(&call.frames[0], host.member(channel.connection)).is_none() {
            return self.resume(channel, call.frames, host);
        }
        match call.wait.failure {
            Failure::Nack => {
                let first = call.frames.pop_front().expect("a call begins with a frame");
                self.nack_unrouted(channel, first.trace, Reason::NotReplicated, host);
                self.resume(channel, call.frames, host);
            }
            Failure::NotFound => {
                self.cluster().calls.push(call);
                self.fail_channel(channel, NOT_FOUND, Reason::ChannelClosed, host);
            }
            Failure::InternalError => {
                if let (Frame::Consume { queue, .. }, Some(leader)) = (&call.frames[0].frame, call.asked)
                    && let Some(id) = self.queue_named(queue)
                    && leader == host.member(channel.connection)
                {
                    self.leave_timed_out_consumer(channel, leader, id);
                }
                self.cluster().calls.push(call);
                host.hang_up(channel.connection, Reason::NoMajority);
            }
        }
    }

    /// Loses what a channel that has ended was still holding.
    pub(in super::super) fn forget_channel(
        &mut self,
        channel: Channel,
        reason: Reason,
        host: &mut impl Host<RabbitMq>,
    ) {
        let reason = if reason == Reason::BrokerStopped { reason } else { Reason::NotReplicated };
        let held = self.take_call(|call| call.channel == channel).into_iter().flat_map(|call| call.frames);
        for arrival in held.filter(|arrival| arrival.frame.cargo() == Cargo::Publish) {
            host.log(arrival.trace, What::Dropped(reason));
        }
        self.cluster().enqueuers.retain(|(own, _)| *own != channel);
        self.retry_requests(host);
    }
}
