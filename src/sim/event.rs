//! One event: what happened, where, to which copy of which message, and from what cause.

use super::unhashed::Unhashed;
use super::{
    Answer, FIRST_TOPIC, FrameId, MessageId, NO_MESSAGE, Node, Place, QueueId, Reason, Settlement, TopicId,
    What,
};
use crate::scenario::{Belief, Micros, Moment};

/// An event's place, from 0, among those events of its own message that [can be causes](What::can_be_cause).
///
/// Counting within one message lets messages that fare alike have equal histories, which are then kept once.
pub type Cause = u32;

/// What goes with each copy of a message and each frame about it, so that its next event can name its cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trace {
    pub message: MessageId,
    /// `QueueId::MAX` for none, as an `Option` would make every copy and frame larger.
    line: QueueId,
    /// The publish that this copy came from.
    pub topic: TopicId,
    cause: Unhashed<Cause>,
}

impl Trace {
    /// For what concerns no message.
    pub const NONE: Trace = Trace::of(NO_MESSAGE);

    pub const fn of(message: MessageId) -> Trace {
        Trace { message, line: QueueId::MAX, topic: FIRST_TOPIC, cause: Unhashed(Cause::MAX) }
    }

    /// The event that last happened to this copy, or to its parent.
    pub fn cause(self) -> Option<Cause> {
        (*self.cause != Cause::MAX).then_some(*self.cause)
    }

    pub fn after(self, cause: Cause) -> Trace {
        Trace { cause: Unhashed(cause), ..self }
    }

    /// For what a service publishes because of this copy.
    pub fn onward(self, topic: TopicId) -> Trace {
        Trace { line: QueueId::MAX, topic, ..self }
    }

    /// For the copy that enters `queue`.
    pub fn entering(self, queue: QueueId) -> Trace {
        self.on_line(self.line().unwrap_or(queue))
    }

    pub fn on_line(self, line: QueueId) -> Trace {
        Trace { line, ..self }
    }

    /// The queue that this copy first entered, which has its line in the ledger. `None` before it has entered one.
    pub fn line(self) -> Option<QueueId> {
        (self.line != QueueId::MAX).then_some(self.line)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub at: Micros,
    /// Where it happens.
    pub node: Node,
    pub message: MessageId,
    /// See [`Trace::line`].
    pub line: Option<QueueId>,
    pub topic: TopicId,
    cause: Cause,
    /// The frame that it puts on the wire, or takes off it. One frame can answer many messages.
    pub frame: FrameId,
    pub what: What,
}

impl Event {
    pub fn new(at: Micros, node: Node, trace: Trace, frame: FrameId, what: What) -> Event {
        Event {
            at,
            node,
            message: trace.message,
            line: trace.line(),
            topic: trace.topic,
            cause: *trace.cause,
            frame,
            what,
        }
    }

    /// The earlier event of the same message that it follows from. For a new copy, that is an event of its parent.
    pub fn cause(&self) -> Option<Cause> {
        (self.cause != Cause::MAX).then_some(self.cause)
    }

    /// Whether it is about a service's publish, before that is in a queue.
    pub fn is_onward(&self) -> bool {
        self.line.is_none() && self.topic != FIRST_TOPIC
    }

    /// The moment that its message reaches with it.
    pub fn moment(&self) -> Option<Moment> {
        Some(match self.what {
            What::Created => Moment::Created,
            What::Published { .. } => Moment::Sent,
            What::Received => Moment::Received,
            What::Stored { .. } => Moment::Stored,
            What::Answered { answer, .. } if self.line.is_none() && answer != Answer::Return => {
                Moment::Confirming
            }
            What::Heard(Belief::Confirmed) if self.is_onward() => Moment::Published,
            What::Heard(Belief::Confirmed) | What::Unheard(Answer::Persisted | Answer::Completed) => {
                Moment::Confirmed
            }
            What::Delivering { .. } => Moment::Delivering,
            What::Delivered => Moment::Delivered,
            What::Called { .. } => Moment::Called,
            What::Worked { .. } => Moment::Worked,
            What::Settling { how: Settlement::Ack, .. } => Moment::Acking,
            What::Moved { from: Place::Processing, to: Place::Waiting, .. }
            | What::Moved { reason: Reason::HandedOver, .. }
            | What::Sleeping { .. } => Moment::Retrying,
            What::Moved { to: Place::Dead, .. } => Moment::Dead,
            _ => return None,
        })
    }

    /// The node that its frame is for, if it sends one.
    pub fn recipient(&self) -> Option<Node> {
        match self.what {
            What::Published { .. } => Some(Node::BROKER),
            What::Answered { to, .. }
            | What::Delivering { to, .. }
            | What::ChannelClosed { to, .. }
            | What::Blocked { to, .. }
            | What::LoggedOn { to, .. }
            | What::Cancelled { to }
            | What::Settling { to, .. } => Some(to),
            _ => None,
        }
    }

    /// The consumer that it involves.
    pub fn consumer(&self) -> Option<u16> {
        match (self.node, self.recipient()) {
            (Node::Consumer(number), _) | (_, Some(Node::Consumer(number))) => Some(number),
            _ => None,
        }
    }
}
