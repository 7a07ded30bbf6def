//! The server's state, and which of its parts takes each frame and timer.

use std::collections::BTreeMap;
use std::sync::Arc;

use educe::Educe;

use super::channel::Channels;
use super::cluster::{Cluster, ClusterTimer};
use super::publish::{Route, Write};
use super::queue::{Queue, QueueMemory};
use super::{Frame, Message, RabbitMq};
use crate::scenario::time::MINUTE;
use crate::scenario::{Micros, Verb};
use crate::sim::brokers::confirms::Reply;
use crate::sim::deadlines::Deadlines;
use crate::sim::fifo::Fifo;
use crate::sim::protocol::{
    Arrival, Channel, ConnectionId, Holding, Host, MemberChange, Operation, Server, StandingFault, Stop,
};
use crate::sim::topology::{Destination, Routes};
use crate::sim::unhashed::Unhashed;
use crate::sim::{MemberId, Node, QueueId, Reason, Setup, Trace, What};

/// How often a default node retries the dead letters that it holds.
const DEAD_LETTER_RETRY: Micros = 3 * MINUTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Timer {
    /// Send the confirms and deliveries that the last step made possible.
    Flush,
    Synced,
    Expire(QueueId),
    RetryDeadLetters(QueueId),
    AckTimeout(Channel),
    Cluster(ClusterTimer),
}

/// The definitions, and the ready messages. A stop keeps the durable ones of both: see `restart.rs`.
#[derive(Educe, Default, Hash)]
#[educe(Clone)]
pub(super) struct Store {
    /// In a run they follow from the faults in force, which are hashed.
    pub routes: Unhashed<Arc<Routes>>,
    /// A deleted queue keeps its slot, so that an id never comes to mean another queue.
    pub queues: Vec<Queue>,
    /// The first queues, which the set-up declares, by name.
    pub ids: Unhashed<Arc<BTreeMap<Arc<str>, QueueId>>>,
    /// The exchanges that a publisher may write to. `None` is all of them.
    pub permitted: Option<Vec<Arc<str>>>,
}

/// What any stop loses.
#[derive(Educe, Default, Hash)]
#[educe(Clone)]
pub(super) struct Memory {
    pub channels: Channels,
    /// By queue id.
    pub queues: Vec<QueueMemory>,
    pub writes: Deadlines<Write>,
    /// Queues that may have something to deliver, drop or expire.
    pub to_update: Fifo<QueueId>,
    /// Channels that have confirms to send.
    pub answered: Vec<Channel>,
    pub flush_scheduled: bool,
    /// A publisher's next message goes the same way as its last.
    pub last_route: Unhashed<Option<Arc<Route>>>,
}

#[derive(Educe, Hash)]
#[educe(Clone)]
pub struct Rabbit {
    pub(super) store: Store,
    pub(super) memory: Memory,
    pub(super) sync: Micros,
    pub(super) dead_letter_retry: Micros,
    /// `None` on one node.
    pub(super) cluster: Option<Box<Cluster>>,
}

impl Rabbit {
    /// A broker with no exchanges or queues, whose disk takes `sync` for a write.
    pub fn empty(sync: Micros, dead_letter_retry: Micros) -> Rabbit {
        Rabbit { store: Store::default(), memory: Memory::default(), sync, dead_letter_retry, cluster: None }
    }

    /// A queue delivers in a step of its own, so that a fault can come between a publish and its delivery.
    pub(super) fn schedule_update(&mut self, queue: QueueId, host: &mut impl Host<RabbitMq>) {
        if !std::mem::replace(&mut self.memory.queues[queue as usize].update_scheduled, true) {
            self.memory.to_update.push_back(queue);
            self.schedule_flush(host);
        }
    }

    pub(super) fn schedule_flush(&mut self, host: &mut impl Host<RabbitMq>) {
        if !std::mem::replace(&mut self.memory.flush_scheduled, true) {
            host.soon(Timer::Flush);
        }
    }

    fn flush(&mut self, host: &mut impl Host<RabbitMq>) {
        let Memory { answered, channels, .. } = &mut self.memory;
        for channel in answered.drain(..) {
            if let Some(state) = channels.get(channel) {
                state.confirmer.flush(channel, host);
            }
        }
        // One queue to a step, so that dead letters which multiply without end meet the horizon.
        if let Some(queue) = self.memory.to_update.pop_front() {
            self.memory.queues[queue as usize].update_scheduled = false;
            self.update(queue, host);
        }
        self.memory.flush_scheduled = false;
        if !self.memory.to_update.is_empty() {
            self.schedule_flush(host);
        }
    }

    #[inline]
    pub(super) fn act_on(
        &mut self,
        Arrival { channel, trace, frame, must_fail }: Arrival<Frame>,
        host: &mut impl Host<RabbitMq>,
    ) {
        match frame {
            Frame::Open => self.memory.channels.open(channel),
            Frame::Publish { envelope, mandatory } => {
                self.publish(channel, Message { trace, failures: 0, envelope }, mandatory, must_fail, host)
            }
            Frame::Ack { tag, multiple, reason } => self.settle(channel, tag, multiple, reason, host),
            Frame::Nack { tag, multiple, requeue } => self.settle(
                channel,
                tag,
                multiple,
                if requeue { Reason::Released } else { Reason::Rejected },
                host,
            ),
            Frame::Consume { queue, consumer, auto_ack } => {
                self.consume(channel, &queue, consumer, auto_ack, host)
            }
            Frame::Cancel { consumer } => self.cancel(channel, consumer, host),
            Frame::Close => self.end_channel(channel, Reason::ConsumerGone, host),
            Frame::Declare(spec) => {
                if let Some(id) = self.redeclare(spec) {
                    self.place_queue(channel, id, host);
                }
            }
            Frame::SelectConfirms => {
                self.memory.channels.get(channel).into_iter().for_each(|it| it.confirmer.select())
            }
            Frame::Prefetch(count) => {
                self.memory.channels.get(channel).into_iter().for_each(|it| it.prefetch = count)
            }
            Frame::Reply(_) | Frame::Deliver { .. } | Frame::Cancelled { .. } => {
                unreachable!("only a server sends it")
            }
        }
    }

    pub(super) fn queue(&mut self, id: QueueId) -> &mut Queue {
        &mut self.store.queues[id as usize]
    }
}

impl Server<RabbitMq> for Rabbit {
    fn new(setup: &Arc<Setup>, _: Node) -> Rabbit {
        let mut rabbit = Rabbit::empty(setup.scenario.broker.sync, DEAD_LETTER_RETRY)
            .with_nodes(setup.members(), setup.scenario.seed);
        (*rabbit.store.routes, *rabbit.store.ids) = (setup.routes.clone(), setup.ids.clone());
        setup.queues.iter().for_each(|queue| rabbit.add_queue(queue.clone()));
        rabbit
    }

    fn on_frame(&mut self, arrival: Arrival<Frame>, host: &mut impl Host<RabbitMq>) {
        let arrival =
            if self.cluster.is_some() { self.hold_if_waiting(arrival, host) } else { Some(arrival) };
        if let Some(arrival) = arrival {
            self.act_on(arrival, host);
        }
    }

    fn on_timer(&mut self, timer: Timer, host: &mut impl Host<RabbitMq>) {
        match timer {
            Timer::Flush => self.flush(host),
            Timer::Synced => self.on_synced(host),
            Timer::Expire(queue) => self.on_expiry(queue, host),
            Timer::RetryDeadLetters(queue) => self.retry_dead_letters(queue, host),
            Timer::AckTimeout(channel) => self.check_ack_timeout(channel, host),
            Timer::Cluster(timer) => self.on_cluster_timer(timer, host),
        }
    }

    fn on_disconnect(&mut self, connection: ConnectionId, host: &mut impl Host<RabbitMq>) {
        for channel in self.memory.channels.of_connection(connection) {
            self.end_channel(channel, Reason::ConsumerGone, host);
        }
    }

    fn on_blocked(&self, connection: ConnectionId, on: bool, host: &mut impl Host<RabbitMq>) {
        let what = What::Blocked { to: host.peer(connection), on };
        host.send_logged(Channel::first(connection), Trace::NONE, what, Reply::Blocked(on));
    }

    fn stop(&mut self, how: Stop, host: &mut impl Host<RabbitMq>) {
        self.keep_what_is_durable(how, host);
    }

    fn has_all_on_disk(&self) -> bool {
        let Rabbit { store, memory, cluster, .. } = self;
        cluster.is_none()
            && memory.writes.is_empty()
            && store.queues.iter().all(|queue| queue.spec.is_quorum())
    }

    fn start(&mut self, host: &mut impl Host<RabbitMq>) {
        for id in 0..self.store.queues.len() as QueueId {
            self.schedule_update(id, host);
            self.arm_dead_letter_retry(id, host);
        }
    }

    fn on_member(&mut self, member: MemberId, change: MemberChange, host: &mut impl Host<RabbitMq>) {
        self.change_member(member, change, host);
    }

    fn are_members_alike(&self, one: MemberId, other: MemberId) -> bool {
        self.are_nodes_alike(one, other)
    }

    fn set_faults(&mut self, faults: &[StandingFault], setup: &Setup, _: &mut impl Host<RabbitMq>) {
        (*self.store.routes, *self.memory.last_route, self.store.permitted) =
            (setup.routes.clone(), None, None);
        let exchange = &setup.scenario.publisher.exchange;
        for fault in faults {
            match (fault.verb, fault.queue) {
                (Verb::Revoke, _) => self.permit(Some(Vec::new())),
                (Verb::DeleteExchange, _) => self.routes_mut().delete(exchange),
                (Verb::Unbind, Some(queue)) => {
                    self.routes_mut().unbind(|_, it| it.destination == Destination::Queue(queue))
                }
                (Verb::Unbind, None) => self.routes_mut().unbind(|source, _| source == exchange),
                _ => {}
            }
        }
    }

    fn operate(&mut self, operation: Operation, setup: &Setup, host: &mut impl Host<RabbitMq>) {
        self.redrive_or_purge(operation, setup.scenario.broker.redrive_resets, host);
    }

    fn holdings(&self) -> Vec<Holding> {
        self.copies()
    }

    fn queue_names(&self) -> Vec<Arc<str>> {
        self.store.queues.iter().map(|queue| queue.spec.name.clone()).collect()
    }

    fn check_invariants(&self) {
        assert_eq!(self.store.queues.len(), self.memory.queues.len());
        for (id, memory) in (0..).zip(&self.memory.queues) {
            assert_eq!(memory.update_scheduled, self.memory.to_update.contains(&id));
        }
        self.memory.channels.check_invariants(self.copies_in_transit().count());
    }
}
