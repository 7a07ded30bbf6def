//! The AMQP 0-9-1 methods that the lab uses, and a message's properties.

use std::sync::Arc;

use crate::scenario::Micros;
use crate::sim::brokers::confirms::Reply;
use crate::sim::marks;
use crate::sim::topology::QueueSpec;
use crate::sim::{Cargo, Reason, Trace};

/// One entry of the `x-death` header.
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

/// A copy in the broker.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    pub trace: Trace,
    /// The broker's hidden count, which goes with a message from queue to queue.
    pub failures: u16,
    pub envelope: Arc<Envelope>,
}

impl Message {
    pub fn edit(&mut self) -> &mut Envelope {
        Arc::make_mut(&mut self.envelope)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frame {
    Open,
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
        envelope: Arc<Envelope>,
        mandatory: bool,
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
    Close,

    Reply(Reply),
    /// `count` is `x-delivery-count`.
    Deliver {
        envelope: Arc<Envelope>,
        consumer: u32,
        tag: u32,
        redelivered: bool,
        count: u32,
    },
    Cancelled {
        consumer: u32,
    },
}

marks::hash! {
    enum Frame {
        Open, SelectConfirms, Prefetch(number), Declare(spec), Consume { queue, consumer, auto_ack },
        Cancel { consumer }, Publish { envelope, mandatory }, Ack { tag: marks::receipt, multiple, reason },
        Nack { tag: marks::receipt, multiple, requeue }, Close, Reply(reply),
        Deliver { envelope, consumer, tag: marks::receipt, redelivered, count }, Cancelled { consumer },
    }
}

impl Frame {
    pub fn cargo(&self) -> Cargo {
        match self {
            Frame::Publish { envelope, .. } if envelope.failed_attempts > 0 => Cargo::Republish,
            Frame::Publish { .. } => Cargo::Publish,
            Frame::Ack { .. } | Frame::Nack { .. } => Cargo::Settlement,
            Frame::Reply(reply) => reply.cargo(),
            Frame::Deliver { .. } => Cargo::Delivery,
            _ => Cargo::Housekeeping,
        }
    }
}

impl From<Reply> for Frame {
    fn from(reply: Reply) -> Frame {
        Frame::Reply(reply)
    }
}
