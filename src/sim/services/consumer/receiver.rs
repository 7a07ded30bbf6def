//! What a consuming program needs of a broker's client library.

use crate::scenario::Micros;
use crate::sim::Settlement;
use crate::sim::flow::Group;
use crate::sim::protocol::{Protocol, State};
use crate::sim::topology::QueueSpec;

pub struct Delivery<R> {
    pub receipt: R,
    /// Which attempt this is, as far as the consumer can tell.
    pub attempt: u32,
    /// The last backoff, which decorrelated jitter builds on.
    pub waited: Option<Micros>,
    /// Whether it has been redriven with its count of attempts, so that none may be left.
    pub redriven: bool,
}

/// What a frame means to a consumer.
pub enum Incoming<R> {
    Delivery(Delivery<R>),
    /// Whether the broker has taken the republish with this number, and with `multiple` the earlier ones too.
    Answer {
        sequence: u32,
        multiple: bool,
        taken: bool,
    },
    ChannelClosed,
    /// The channel is closed, as its queue's node cannot be reached.
    QueueUnavailable,
    /// The broker has ended the subscription, and left the channel open.
    Cancelled,
}

/// What a handler has decided about its delivery.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Decision {
    Ack,
    /// Ack it because the broker has taken its republished copy.
    AckReplaced,
    Requeue,
    /// It is to be tried again after `retry_after`, if it has that and this was not its last attempt.
    Failed {
        attempt: u32,
        is_last: bool,
        retry_after: Option<Micros>,
    },
    Extend,
}

/// How a client library carries out a [`Decision`].
pub struct Request<F> {
    pub how: Settlement,
    /// A frame that has to go first.
    pub before: Option<F>,
    pub frame: F,
    /// The sequence number of a republish, whose answer the handler then waits for.
    pub awaits: Option<u32>,
}

impl<F> Request<F> {
    pub fn new(how: Settlement, frame: impl Into<F>) -> Self {
        Request { how, before: None, frame: frame.into(), awaits: None }
    }
}

/// A broker's client library for consumers. Each channel gets a new one.
pub trait Receiver<P: Protocol>: State + Default {
    /// What a handler needs to settle its delivery.
    type Receipt: State;
    /// Whether a delivery can be settled on another channel than its own.
    const RECEIPTS_OUTLIVE_CHANNEL: bool;

    /// The frames that subscribe a channel to its group's queue.
    fn subscribe(group: &Group) -> Vec<P::Frame>;
    /// The frame that asks for no more deliveries.
    fn cancel() -> P::Frame;

    /// The frame that closes a channel, where a broker can cancel its consumers.
    fn close() -> Option<P::Frame> {
        None
    }

    fn read(frame: P::Frame, queue: &QueueSpec) -> Option<Incoming<Self::Receipt>>;
    fn request(&mut self, receipt: &Self::Receipt, decision: Decision, group: &Group) -> Request<P::Frame>;
}
