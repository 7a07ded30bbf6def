//! Consumers that a quorum queue still counts on, though their channels have ended.
//!
//! To the leader, a killed node looks like one that is cut off. When that node is back the queue gives its consumers
//! messages again, and only then finds that they are dead.

use crate::sim::brokers::rabbitmq::consume::QUORUM_PREFETCH_MAX;
use crate::sim::brokers::rabbitmq::{Rabbit, RabbitMq};
use crate::sim::protocol::{Channel, Host};
use crate::sim::{MemberId, QueueId, Reason, Stalled, What};

#[derive(Clone, Copy, Hash)]
pub struct DeadConsumer {
    node: MemberId,
    queue: QueueId,
    prefetch: u32,
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Origin {
    /// Its node was killed. A leader that is elected only after that node's return finds it dead at once.
    Killed { is_suspected: bool },
    /// Its node led the queue, and has its request to consume, which was never committed.
    TimedOut,
}

impl Rabbit {
    /// The channel's node has just been killed.
    pub(super) fn leave_dead_consumers(&mut self, channel: Channel, node: MemberId) {
        let subscriptions = self.memory.channels.get(channel).expect("it is open").subscriptions.clone();
        for it in subscriptions {
            if !it.cancelled && self.is_quorum(it.queue) {
                let origin = Origin::Killed { is_suspected: it.is_suspected };
                self.cluster().dead_consumers.push(DeadConsumer {
                    node,
                    queue: it.queue,
                    prefetch: it.prefetch,
                    origin,
                });
            }
        }
    }

    /// The leader's own channel has given up on a consume.
    pub(super) fn leave_timed_out_consumer(&mut self, channel: Channel, node: MemberId, queue: QueueId) {
        let asked = self.memory.channels.get(channel).expect("it is open").prefetch;
        let prefetch = if asked == 0 { QUORUM_PREFETCH_MAX } else { asked };
        self.cluster().dead_consumers.push(DeadConsumer { node, queue, prefetch, origin: Origin::TimedOut });
    }

    pub(super) fn review_dead_consumers(&mut self, host: &mut impl Host<RabbitMq>) {
        for mut dead in std::mem::take(&mut self.cluster().dead_consumers) {
            let (is_down, leader) = (self.members().stopped(dead.node).is_some(), self.leader());
            let is_remembered = match &mut dead.origin {
                Origin::Killed { is_suspected } => {
                    *is_suspected |= is_down && leader.is_some();
                    *is_suspected || is_down
                }
                Origin::TimedOut => leader == Some(dead.node),
            };
            if is_remembered && self.obstacle(dead.node, dead.queue).is_none() {
                self.offer_to(dead, host);
            } else if is_remembered {
                self.cluster().dead_consumers.push(dead);
            }
        }
    }

    fn offer_to(
        &mut self,
        DeadConsumer { queue: id, prefetch, .. }: DeadConsumer,
        host: &mut impl Host<RabbitMq>,
    ) {
        // Another has become the single active consumer.
        if !self.memory.queues[usize::from(id)].subscribers.is_empty() {
            return;
        }
        let (now, queue) = (host.now(), self.queue(id));
        let ready = std::iter::from_fn(|| (queue.head_expiry() >= now).then(|| queue.pop()).flatten());
        for entry in Vec::from_iter(ready.take(prefetch as usize)) {
            let what = What::Stalled { what: Stalled::Undeliverable, reason: Reason::NodeDown };
            host.log(entry.message.trace, what);
            self.put_back(id, entry, Reason::BrokerStopped, host);
        }
    }
}
