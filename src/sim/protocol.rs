//! What clients and brokers send each other.

use std::sync::Arc;

use super::rabbitmq::QueueSpec;
use super::{Cargo, MessageId, Party, QueueId, Reason};
use crate::scenario::Micros;

/// Connections are numbered as they open, and never reused.
pub type ConnectionId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Channel {
    pub connection: ConnectionId,
    pub number: u32,
}

impl Channel {
    /// The one that takes this one's place on the same connection.
    pub fn next(self) -> Channel {
        Channel { number: self.number + 1, ..self }
    }
}

/// One entry of RabbitMQ's `x-death` header.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Death {
    pub queue: Arc<str>,
    pub reason: Reason,
    pub count: u32,
    pub exchange: Arc<str>,
    pub key: Arc<str>,
}

/// A message's address and headers. All of a publisher's messages share one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Envelope {
    pub exchange: Arc<str>,
    pub key: Arc<str>,
    pub persistent: bool,
    pub ttl: Option<Micros>,
    /// Latest first.
    pub deaths: Vec<Death>,
    /// Whether a client wrote `deaths`, in which case the broker shows them and ignores them.
    pub deaths_copied: bool,
    /// An `x-delivery-count` that a client wrote.
    pub count_copied: u32,
    /// The consumer's attempt header: the failures that it has counted.
    pub failed_attempts: u32,
    /// The last backoff, which decorrelated jitter builds on.
    pub waited: Option<Micros>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    pub id: MessageId,
    /// The queue that this copy first entered. Only the ledger reads it.
    pub line: QueueId,
    /// RabbitMQ's hidden count, which goes with a message from queue to queue.
    pub failures: u16,
    pub envelope: Arc<Envelope>,
}

impl Message {
    const NO_LINE: QueueId = QueueId::MAX;

    pub fn new(id: MessageId, envelope: Arc<Envelope>) -> Message {
        Message { id, line: Self::NO_LINE, failures: 0, envelope }
    }

    /// False once it has been in a queue, as a consumer's republished copy has.
    pub fn is_fresh(&self) -> bool {
        self.line == Self::NO_LINE
    }

    /// The copy that enters `queue`.
    pub fn copy_for(&self, queue: QueueId) -> Message {
        Message { line: if self.is_fresh() { queue } else { self.line }, ..self.clone() }
    }

    pub fn edit(&mut self) -> &mut Envelope {
        Arc::make_mut(&mut self.envelope)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ToBroker {
    /// Opens a channel; on AMPS, logs on.
    Open(Party),
    SelectConfirms,
    Prefetch(u32),
    /// Declares a queue unless it exists. One that a restart deleted gets its bindings back.
    Declare(Arc<QueueSpec>),
    Consume {
        queue: Arc<str>,
        consumer: u32,
        auto_ack: bool,
    },
    Cancel {
        consumer: u32,
    },
    Publish {
        message: Message,
        mandatory: bool,
    },
    AmpsPublish {
        message: Message,
        sequence: u32,
        persisted: bool,
        completed: bool,
    },
    /// `reason` tells the ledger an ack for finished work from one that follows a republish.
    Ack {
        tag: u32,
        multiple: bool,
        reason: Reason,
    },
    Nack {
        tag: u32,
        multiple: bool,
        requeue: bool,
    },
    Release {
        tag: u32,
        wait: Micros,
    },
    Extend {
        tag: u32,
    },
    Close,
    /// The socket's end, behind all that was sent before it.
    HangUp,
}

impl ToBroker {
    pub fn published(&self) -> Option<&Message> {
        match self {
            ToBroker::Publish { message, .. } | ToBroker::AmpsPublish { message, .. } => Some(message),
            _ => None,
        }
    }

    /// The message, if this is the publisher's publish and not a consumer's republish.
    pub fn fresh_publish(&self) -> Option<MessageId> {
        self.published().filter(|message| message.is_fresh()).map(|message| message.id)
    }

    pub fn cargo(&self) -> Cargo {
        match self {
            _ if self.fresh_publish().is_some() => Cargo::Publish,
            ToBroker::Publish { .. }
            | ToBroker::Ack { .. }
            | ToBroker::Nack { .. }
            | ToBroker::Release { .. } => Cargo::Settlement,
            _ => Cargo::Housekeeping,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ToClient {
    Ack {
        sequence: u32,
        multiple: bool,
    },
    Nack {
        sequence: u32,
    },
    /// The folders' error for one write.
    Refused {
        sequence: u32,
    },
    /// `sequence` is that of the confirm which follows, or 0 without confirms.
    Return {
        message: MessageId,
        sequence: u32,
    },
    /// `count` is `x-delivery-count`, or the folders' earlier receives.
    Deliver {
        message: Message,
        consumer: u32,
        tag: u32,
        redelivered: bool,
        count: u32,
    },
    Cancelled {
        consumer: u32,
    },
    Closed {
        code: u16,
    },
    Blocked(bool),
    LoggedOn {
        last: u32,
    },
    Persisted {
        sequence: u32,
        conflated: bool,
    },
    Completed {
        sequence: u32,
    },
    Failed {
        sequence: u32,
        reason: Reason,
        completed: bool,
    },
    /// The socket's end, behind all that was sent before it.
    HangUp(Reason),
}

impl ToClient {
    pub fn cargo(&self) -> Cargo {
        use ToClient::*;
        match self {
            Deliver { .. } => Cargo::Delivery,
            Cancelled { .. } | Closed { .. } | Blocked(_) | LoggedOn { .. } | HangUp(_) => {
                Cargo::Housekeeping
            }
            _ => Cargo::Answer,
        }
    }
}
