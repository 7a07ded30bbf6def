//! A cluster, as its clients see it.
//!
//! One [`Rabbit`] holds all the queues. Each channel is on the node that its client connected to, and each queue is
//! on one node too: a classic queue's home, or the quorum queues' leader. What passes between the two can be held up
//! or lost, and a quorum queue does nothing without a majority. Raft's logs and terms are left out.

mod calls;
mod dead_consumers;
mod members;
mod requests;

use std::collections::{BTreeMap, BTreeSet};

use calls::Call;
use dead_consumers::DeadConsumer;
use members::{Link, Members};
pub(super) use requests::Request;
use requests::{Pending, Ticket};

use super::{Frame, Rabbit, RabbitMq, Timer};

use crate::sim::deadlines::Deadlines;
use crate::sim::protocol::{Channel, Holding, Host, MemberChange, Operation, Stop};
use crate::sim::{MemberId, MemberState, NEVER, QueueId, Reason, Trace, What};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClusterTimer {
    Election,
    GiveUp(MemberId),
    /// Indexes [`Cluster::writes`].
    Written(u8),
    CallTimeout(Channel),
}

impl From<ClusterTimer> for Timer {
    fn from(timer: ClusterTimer) -> Timer {
        Timer::Cluster(timer)
    }
}

#[derive(Clone, Hash)]
pub(super) struct Cluster {
    members: Members,
    /// What cannot pass between a channel and its queue for now, oldest first.
    stalled: Vec<Pending>,
    /// On their way to one disk, and to the disks of a majority.
    writes: [Deadlines<Pending>; 2],
    /// The publishes that wait for their queues, by number.
    tickets: BTreeMap<u32, Ticket>,
    /// Each channel that has published to a quorum queue, with that queue.
    enqueuers: BTreeSet<(Channel, QueueId)>,
    calls: Vec<Call>,
    dead_consumers: Vec<DeadConsumer>,
    /// What an operator has asked for while a queue was out of service, and whether it resets the attempts.
    operations: Vec<(Operation, bool)>,
}

impl Rabbit {
    /// Makes it a cluster of this many nodes. The `seed` decides its races.
    pub fn with_nodes(mut self, count: MemberId, seed: u64) -> Rabbit {
        let (stalled, writes, tickets, enqueuers, calls, dead_consumers, operations) = Default::default();
        let members = Members::new(count, seed);
        self.cluster = (count > 1).then(|| {
            Box::new(Cluster {
                members,
                stalled,
                writes,
                tickets,
                enqueuers,
                calls,
                dead_consumers,
                operations,
            })
        });
        self
    }

    fn cluster(&mut self) -> &mut Cluster {
        self.cluster.as_mut().expect("only a cluster has nodes")
    }

    fn members(&self) -> &Members {
        &self.cluster.as_ref().expect("only a cluster has nodes").members
    }

    /// The node that leads the quorum queues.
    pub fn leader(&self) -> Option<MemberId> {
        self.members().leader()
    }

    pub(super) fn are_nodes_alike(&self, one: MemberId, other: MemberId) -> bool {
        let has_classic = || self.store.queues.iter().any(|queue| !queue.spec.is_quorum());
        self.members().are_alike(one, other) && (one.min(other) > 0 || !has_classic())
    }

    fn is_quorum(&self, id: QueueId) -> bool {
        self.store.queues[usize::from(id)].spec.is_quorum()
    }

    /// The node that a channel has to reach, to use this queue.
    fn node_of(&self, id: QueueId) -> Option<MemberId> {
        if self.is_quorum(id) { self.members().leader() } else { Some(self.members().home(id)) }
    }

    fn link_to(&self, origin: MemberId, id: QueueId) -> Option<Link> {
        self.node_of(id).map(|node| self.members().link(origin, node))
    }

    /// Whether a queue can take, deliver and expire messages.
    #[inline]
    pub(super) fn is_in_service(&self, id: QueueId) -> bool {
        self.cluster.as_ref().is_none_or(|cluster| match self.is_quorum(id) {
            true => cluster.members.can_commit(),
            false => cluster.members.stopped(cluster.members.home(id)).is_none(),
        })
    }

    /// A classic queue whose node is down.
    pub(super) fn is_down(&self, id: QueueId) -> bool {
        !self.is_in_service(id) && !self.is_quorum(id)
    }

    /// What keeps the channels of node `origin` from using a queue.
    fn obstacle(&self, origin: MemberId, id: QueueId) -> Option<Reason> {
        match self.link_to(origin, id) {
            Some(Link::Open) if self.is_in_service(id) => None,
            _ if self.is_down(id) => Some(Reason::NodeDown),
            _ if !self.is_quorum(id) => Some(Reason::NodeCutOff),
            _ if !self.members().has_majority() => Some(Reason::NoMajority),
            _ if !self.members().is_joined(origin) => Some(Reason::NodeCutOff),
            _ => Some(Reason::NoLeader),
        }
    }

    #[inline]
    pub(super) fn can_reach(&self, channel: Channel, id: QueueId, host: &impl Host<RabbitMq>) -> bool {
        self.cluster.is_none() || self.obstacle(host.member(channel.connection), id).is_none()
    }

    /// Whether a queue has written off what the channels of node `origin` hold.
    fn has_lost(&self, origin: MemberId, id: QueueId) -> bool {
        self.link_to(origin, id) == Some(Link::Closed) && (self.is_in_service(id) || !self.is_quorum(id))
    }

    pub(super) fn change_member(
        &mut self,
        node: MemberId,
        change: MemberChange,
        host: &mut impl Host<RabbitMq>,
    ) {
        let (now, members) = (host.now(), &mut self.cluster().members);
        let state = match change {
            MemberChange::Stop(how) => {
                members.stop(node, how);
                MemberState::Stopped
            }
            MemberChange::Start => {
                members.start(node);
                for id in self.classic_queues_on(node) {
                    let queue = self.queue(id);
                    queue.exists &= queue.spec.durable;
                }
                *self.memory.last_route = None;
                MemberState::Started
            }
            MemberChange::Isolate => {
                host.at_some(members.isolate(node, now), ClusterTimer::GiveUp(node));
                MemberState::Isolated
            }
            MemberChange::Rejoin => {
                members.rejoin(node);
                MemberState::Rejoined
            }
        };
        host.log(Trace::NONE, What::Member { node, state });
        let MemberChange::Stop(how) = change else { return self.reconcile(host) };
        for channel in self.memory.channels.all() {
            if host.member(channel.connection) == node {
                if how != Stop::Clean {
                    self.leave_dead_consumers(channel, node);
                }
                self.end_channel(channel, Reason::BrokerStopped, host);
            }
        }
        self.reconcile(host);
        for id in self.classic_queues_on(node) {
            let existed = self.queue(id).exists;
            self.queue(id).keep_survivors(id, how, host);
            // The others go on routing to a queue that was not durable, until its node is back to say that it is gone.
            self.queue(id).exists = existed;
            self.memory.queues[usize::from(id)].clear();
        }
    }

    fn classic_queues_on(&self, node: MemberId) -> Vec<QueueId> {
        let ids = 0..self.store.queues.len() as QueueId;
        ids.filter(|id| !self.is_quorum(*id) && self.members().home(*id) == node).collect()
    }

    pub(super) fn on_cluster_timer(&mut self, timer: ClusterTimer, host: &mut impl Host<RabbitMq>) {
        let (now, members) = (host.now(), &mut self.cluster().members);
        let news = match timer {
            ClusterTimer::Election => members.elect(now).map(What::Elected),
            ClusterTimer::GiveUp(node) => (members.give_up(node, now) && members.stopped(node).is_none())
                .then_some(What::Member { node, state: MemberState::GivenUp }),
            ClusterTimer::Written(kind) => return self.on_written(kind, host),
            ClusterTimer::CallTimeout(channel) => return self.time_out_call(channel, host),
        };
        if let Some(news) = news {
            host.log(Trace::NONE, news);
            self.reconcile(host);
        }
    }

    /// Draws the consequences of a change among the nodes.
    fn reconcile(&mut self, host: &mut impl Host<RabbitMq>) {
        let now = host.now();
        host.at_some(self.cluster().members.call_election(now), ClusterTimer::Election);
        self.retry_requests(host);
        for channel in self.memory.channels.all() {
            self.review_subscriptions(channel, host);
        }
        self.review_dead_consumers(host);
        self.retry_calls(host);
        for id in 0..self.store.queues.len() as QueueId {
            self.schedule_update(id, host);
        }
        for (operation, resets) in std::mem::take(&mut self.cluster().operations) {
            self.redrive_or_purge(operation, resets, host);
        }
    }

    /// Keeps an operator's request for later, unless every queue is in service.
    pub(super) fn defers(&mut self, operation: Operation, resets: bool) -> bool {
        let is_out = |id: usize| self.store.queues[id].exists && !self.is_in_service(id as QueueId);
        let defers = self.cluster.is_some() && (0..self.store.queues.len()).any(is_out);
        if defers {
            self.cluster().operations.push((operation, resets));
        }
        defers
    }

    /// A queue takes its messages back from a consumer that it has lost. A classic queue's consumer is then
    /// cancelled. A quorum queue's is never told, and gets deliveries again once its node is back.
    fn review_subscriptions(&mut self, channel: Channel, host: &mut impl Host<RabbitMq>) {
        let origin = host.member(channel.connection);
        for index in 0..self.memory.channels.get(channel).map_or(0, |state| state.subscriptions.len()) as u16
        {
            let id = self.subscription(channel, index).queue;
            if self.has_lost(origin, id) {
                self.write_off(channel, index, host);
            } else if self.obstacle(origin, id).is_none() {
                let subscription = self.subscription(channel, index);
                if std::mem::take(&mut subscription.is_suspected) && !subscription.cancelled {
                    self.join_line(channel, index, host);
                }
            }
        }
    }

    fn write_off(&mut self, channel: Channel, index: u16, host: &mut impl Host<RabbitMq>) {
        let id = self.subscription(channel, index).queue;
        let (is_quorum, reason) = (self.is_quorum(id), self.why_lost(host.member(channel.connection), id));
        let subscription = self.subscription(channel, index);
        (subscription.is_suspected, subscription.is_waiting) = (is_quorum, false);
        if !is_quorum && !std::mem::replace(&mut subscription.cancelled, true) {
            let what = What::Cancelled { to: host.peer(channel.connection) };
            host.send_logged(
                channel,
                Trace::NONE,
                what,
                Frame::Cancelled { consumer: subscription.consumer },
            );
        }
        self.unsubscribe(id, (channel, index), host);
        let state = self.memory.channels.get(channel).expect("it is open");
        let held = state.unacked.indexed().filter(|(_, it)| it.subscription == index && !it.is_stale);
        let mut entries = Vec::new();
        for place in Vec::from_iter(held.map(|(place, _)| place)) {
            state.unacked[place].is_stale = true;
            entries.push(state.unacked[place].entry.clone());
        }
        state.subscriptions[usize::from(index)].unacked -= entries.len() as u32;
        entries.into_iter().for_each(|entry| self.requeue(id, entry, reason, host));
    }

    fn why_lost(&self, origin: MemberId, id: QueueId) -> Reason {
        let has_stopped = self.members().stopped(origin).is_some() || self.is_down(id);
        if has_stopped { Reason::BrokerStopped } else { Reason::NodeCutOff }
    }

    /// A queue that a client has just declared lives on the first node, or else on the client's own.
    pub(super) fn place_queue(&mut self, channel: Channel, id: QueueId, host: &mut impl Host<RabbitMq>) {
        if self.cluster.is_some() && !self.is_quorum(id) {
            let origin = host.member(channel.connection);
            let node = if self.members().link(origin, 0) == Link::Open { 0 } else { origin };
            if node != self.members().home(id) {
                self.cluster().members.move_home(id, node);
                host.log(Trace::NONE, What::Declared { queue: id, node });
            }
        }
    }

    /// The copies that are in no queue's list and on no channel's, as they are between the two.
    pub(super) fn copies_in_transit(&self) -> impl Iterator<Item = Holding> {
        self.cluster.iter().flat_map(|cluster| &cluster.stalled).filter_map(|pending| {
            let queue = &self.store.queues[usize::from(pending.queue)];
            let (entry, place) = pending.request.held(queue.spec.place)?;
            Some(Holding { trace: entry.message.trace, place, deadlines: [queue.expiry(entry), NEVER] })
        })
    }
}
