//! A deploy: it tells one consumer to stop, and the next only when the first is running again.

use super::engine::Engine;
use super::marks;
use super::protocol::Protocol;
use super::world::Task;
use super::{Node, Reason, Trace, What};
use crate::scenario::{Micros, Verb};

/// A consumer that is to be replaced.
#[derive(Clone, Copy)]
pub struct Replacement {
    pub consumer: u16,
    /// How long its new version takes to start.
    pub downtime: Micros,
}

marks::hash! { struct Replacement { consumer: marks::consumer, downtime } }

impl<P: Protocol> Engine<P> {
    pub fn deploy(&mut self, consumers: impl Iterator<Item = u16>, downtime: Micros) {
        let was_idle = self.rollout.is_empty();
        self.rollout.extend(consumers.map(|consumer| Replacement { consumer, downtime }));
        if was_idle {
            self.stop_next_consumer();
        }
    }

    /// One that is down needs no telling: it comes back as the new version.
    fn stop_next_consumer(&mut self) {
        let is_up = |it: &&Replacement| self.world.health(Node::Consumer(it.consumer)).down_until.is_none();
        if let Some(&Replacement { consumer, .. }) = self.rollout.front().filter(is_up) {
            self.at_consumer(consumer, |consumer, context| consumer.stop(context));
        }
    }

    /// The consumer that was told to stop has finished, or its grace period is over.
    pub fn replace(&mut self, node: Node) {
        let until = self.world.now() + self.rollout.front().expect("only a deploy stops a consumer").downtime;
        self.world.log(node, Trace::NONE, What::Disconnected(Reason::Deploy));
        self.crash_client(node, until, Reason::Deploy);
        self.schedule_action(until, Task::Recover(Verb::Deploy, node));
    }

    /// A node is running again, however it came to be down.
    pub fn roll_on(&mut self, node: Node) {
        if self.rollout.pop_front_if(|it| Node::Consumer(it.consumer) == node).is_some() {
            self.stop_next_consumer();
        }
    }
}
