//! What a run reports. The ledger, the diagram and the charts are all derived from these.

use crate::scenario::{Belief, Micros, Moment, Verb};

/// Counts from 1.
pub type MessageId = u32;
/// Counts from 1, over all links.
pub type FrameId = u32;
/// An index into [`Sim::queue_names`](super::Sim::queue_names).
pub type QueueId = u16;

pub const NO_MESSAGE: MessageId = 0;
pub const NO_FRAME: FrameId = 0;
pub const NEVER: Micros = Micros::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Party {
    Publisher,
    Broker,
    /// Counts from 0.
    Consumer(u16),
    Database,
}

/// Where the broker keeps a copy of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Inbox,
    /// Until its next attempt.
    Waiting,
    Processing,
    /// A dead letter that an at-least-once queue keeps until another queue takes it.
    Held,
    Dead,
    /// The copy does not exist yet, or no longer.
    Nowhere,
}

/// Why something happened to a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    // A copy appears.
    Published,
    Republished,
    Redriven,
    // A consumer settles it.
    Acked,
    /// Acked because a wait queue now has a copy.
    HandedOver,
    Rejected,
    Released,
    // The broker moves it.
    ConsumerGone,
    AckTimeout,
    WaitOver,
    Expired,
    Overflow,
    DeliveryLimit,
    /// Dead-lettered into a queue that has its own line in the ledger, or handed over after being held.
    Forwarded,
    Purged,
    QueueDeleted,
    BrokerStopped,
    // It does not outlive the broker.
    Transient,
    NotDurable,
    PowerLoss,
    // The broker does not take it.
    Unroutable,
    QueueFull,
    NoExchange,
    NotPermitted,
    ChannelClosed,
    BrokerFault,
    Duplicate,
    // A dead letter finds no home.
    NoDeadQueue,
    DeadQueueFull,
    Cycle,
    // A frame or a connection is lost.
    Cut,
    Stall,
    Crash,
    EntitlementReset,
    Exit,
    ConfirmTimeout,
    // A handler does not do, or does not report, its work.
    Poison,
    Outage,
    Overload,
    Hung,
    AttemptsSpent,
}

/// What a frame on the wire carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cargo {
    Publish,
    Answer,
    Delivery,
    Settlement,
    Housekeeping,
}

/// The broker's answer to a publish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    Ack,
    Nack,
    Return,
    Refusal,
    /// AMPS's `persisted` ack.
    Persisted,
    /// AMPS's `completed` ack.
    Completed,
    /// An AMPS failure ack.
    Failure(Reason),
}

/// What a consumer tells the broker about a delivery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Settlement {
    Ack,
    Requeue,
    Reject,
    /// Keep it back for a while.
    Release,
    Extend,
    /// A new copy for a wait queue.
    Republish,
    /// A new copy for dead/.
    Park,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum What {
    // The publisher.
    /// `send` counts from 1. `keeps`: the publisher will try again if no answer comes.
    Published {
        send: u16,
        asks: bool,
        keeps: bool,
        until: Micros,
    },
    /// Put in the publish store while there is no connection.
    Kept,
    Heard(Belief),
    /// An answer arrived, and no code took it.
    Unheard(Answer),
    InDoubt(Reason),
    GaveUp,
    /// The publisher no longer has it.
    Forgotten(Reason),

    // The wire. Both name the frame.
    Arrived,
    LostInFlight {
        cargo: Cargo,
        reason: Reason,
    },

    // The broker.
    Received,
    Stored {
        on_disk: bool,
    },
    /// A publish or a dead letter that no queue took.
    Dropped(Reason),
    Answered {
        to: Party,
        answer: Answer,
    },
    /// `line` is the queue that this copy first entered. `until` ends a wait.
    Moved {
        line: QueueId,
        queue: QueueId,
        from: Place,
        to: Place,
        reason: Reason,
        until: Micros,
    },
    /// Moves a copy from the inbox to processing. `until` is its ack timeout.
    Delivering {
        line: QueueId,
        queue: QueueId,
        consumer: u16,
        again: bool,
        until: Micros,
    },
    Extended {
        until: Micros,
    },
    /// An ack for a delivery that has since been made again.
    StaleAck,
    ChannelClosed {
        to: Party,
        code: u16,
    },
    Blocked {
        to: Party,
        on: bool,
    },
    /// AMPS's logon ack.
    LoggedOn {
        last: u32,
    },

    // A consumer.
    Delivered {
        line: QueueId,
        consumer: u16,
        handler: u32,
    },
    /// `repeat` is true where the id was already recorded, so that the work was skipped.
    Worked {
        line: QueueId,
        consumer: u16,
        handler: u32,
        repeat: bool,
    },
    Failed {
        line: QueueId,
        consumer: u16,
        handler: u32,
        reason: Reason,
    },
    /// The handler hangs, or dies with its process. `working` is false where its work was already over.
    Interrupted {
        working: bool,
        line: QueueId,
        consumer: u16,
        handler: u32,
        reason: Reason,
    },
    Settling {
        line: QueueId,
        consumer: u16,
        how: Settlement,
    },
    /// It had a result, and its channel had gone.
    CannotSettle {
        line: QueueId,
        consumer: u16,
    },
    Sleeping {
        line: QueueId,
        consumer: u16,
        until: Micros,
    },

    // Faults and their ends.
    /// `action` indexes the scenario's actions.
    Fired {
        action: u16,
        verb: Verb,
        party: Party,
    },
    Recovered {
        verb: Verb,
        party: Party,
    },
    Overloaded {
        load: u32,
    },
    Disconnected {
        party: Party,
        reason: Reason,
    },
    Connected {
        party: Party,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Event {
    pub at: Micros,
    pub message: MessageId,
    /// The frame that it puts on the wire, or takes off it. One frame can answer many messages.
    pub frame: FrameId,
    pub what: What,
}

impl Event {
    /// The moment that its message reaches with it.
    pub fn moment(&self) -> Option<Moment> {
        use Answer::{Ack, Completed, Failure, Nack, Persisted, Refusal};
        Some(match self.what {
            What::Published { .. } => Moment::Sent,
            What::Received => Moment::Received,
            What::Stored { .. } => Moment::Stored,
            What::Answered {
                to: Party::Publisher,
                answer: Ack | Nack | Refusal | Persisted | Completed | Failure(_),
            } => Moment::Confirming,
            What::Heard(Belief::Confirmed) => Moment::Confirmed,
            What::Delivering { .. } => Moment::Delivering,
            What::Delivered { .. } => Moment::Delivered,
            What::Worked { .. } => Moment::Worked,
            What::Settling { how: Settlement::Ack, .. } => Moment::Acking,
            What::Moved { from: Place::Processing, to: Place::Waiting, .. }
            | What::Moved { reason: Reason::HandedOver, .. }
            | What::Sleeping { .. } => Moment::Retrying,
            _ => return None,
        })
    }

    /// The consumer that it involves.
    pub fn consumer(&self) -> Option<u16> {
        match self.what {
            What::Delivering { consumer, .. }
            | What::Delivered { consumer, .. }
            | What::Worked { consumer, .. }
            | What::Failed { consumer, .. }
            | What::Interrupted { consumer, .. }
            | What::Settling { consumer, .. }
            | What::CannotSettle { consumer, .. }
            | What::Sleeping { consumer, .. } => Some(consumer),
            _ => None,
        }
    }
}
