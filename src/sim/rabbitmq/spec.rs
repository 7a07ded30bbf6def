//! A queue as it is declared.

use std::sync::Arc;

use crate::scenario::time::{self, MINUTE, MS};
use crate::scenario::{Micros, Overflow, QueueType};
use crate::sim::{Place, Reason};

/// RabbitMQ's own values, for a queue that names none.
pub const DEFAULT_CONSUMER_TIMEOUT: Micros = 30 * MINUTE;
pub const DEFAULT_DELIVERY_LIMIT: u32 = 20;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DeadLetter {
    pub exchange: Arc<str>,
    pub key: Option<Arc<str>>,
    /// What was asked for; see [`QueueSpec::holds_dead_letters`].
    pub at_least_once: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct QueueSpec {
    pub name: Arc<str>,
    pub kind: QueueType,
    pub durable: bool,
    /// The folder that the lab shows its ready messages in. The broker does not act on it.
    pub place: Place,
    pub max_length: Option<u32>,
    pub overflow: Overflow,
    pub ttl: Option<Micros>,
    pub dead_letter: Option<DeadLetter>,
    /// A classic queue never has one.
    pub delivery_limit: Option<u32>,
    pub consumer_timeout: Option<Micros>,
}

impl QueueSpec {
    pub fn is_quorum(&self) -> bool {
        self.kind == QueueType::Quorum
    }

    /// The overflow in force: a quorum queue has no `reject-publish-dlx`, and drops its head instead.
    pub fn drops_head(&self) -> bool {
        self.overflow == Overflow::DropHead
            || (self.is_quorum() && self.overflow == Overflow::RejectPublishDlx)
    }

    /// At-least-once dead-lettering takes a quorum queue with `reject-publish`; others ignore the request.
    pub fn holds_dead_letters(&self) -> bool {
        let asked = self.dead_letter.as_ref().is_some_and(|dead_letter| dead_letter.at_least_once);
        asked && self.is_quorum() && self.overflow == Overflow::RejectPublish
    }

    /// With no delivery limit, a quorum queue puts a nacked message last. One from a lost channel goes first.
    pub(super) fn requeues_to_back(&self, reason: Reason) -> bool {
        self.is_quorum() && self.delivery_limit.is_none() && reason == Reason::Released
    }

    /// A durable queue of this one's type that nobody consumes from.
    fn beside(&self, suffix: &str, place: Place) -> QueueSpec {
        QueueSpec {
            name: format!("{}.{suffix}", self.name).into(),
            durable: true,
            place,
            max_length: None,
            overflow: Overflow::RejectPublish,
            ttl: None,
            dead_letter: None,
            ..self.clone()
        }
    }

    /// Where this queue's dead messages are kept.
    pub fn dead_queue(&self) -> QueueSpec {
        self.beside("dead", Place::Dead)
    }

    /// The queue in which a retry sits for about `wait`, and then returns to this one.
    ///
    /// Only the head of a queue expires, so each delay needs its own. Rounding to two figures keeps them few.
    pub fn wait_queue(&self, wait: Micros) -> QueueSpec {
        let mut step = MS;
        while wait / step >= 100 {
            step *= 10;
        }
        let ttl = (wait + step / 2) / step * step;
        QueueSpec {
            ttl: Some(ttl),
            dead_letter: Some(DeadLetter {
                exchange: "".into(),
                key: Some(self.name.clone()),
                at_least_once: true,
            }),
            ..self.beside(&format!("wait.{}", time::exact(ttl)), Place::Waiting)
        }
    }
}
