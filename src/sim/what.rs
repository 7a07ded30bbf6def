//! All that can happen in a run. The ledger, the diagram and the charts are derived from it.

use super::Node;
use crate::scenario::{Belief, Micros, Verb};

/// Counts from 1.
pub type MessageId = u32;
/// Counts from 1, over all links.
pub type FrameId = u32;
/// An index into [`Sim::queue_names`](super::Sim::queue_names).
pub type QueueId = u16;

/// One node of a cluster. Counts from 0, where files and sentences count from 1.
pub type MemberId = u8;
/// An index into the set-up's topics.
pub type TopicId = u16;

/// What the publisher sends. The other topics are the services' own.
pub const FIRST_TOPIC: TopicId = 0;
pub const NO_MESSAGE: MessageId = 0;
pub const NO_FRAME: FrameId = 0;
pub const NEVER: Micros = Micros::MAX;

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
    // Something stands between a channel and its queue in a cluster.
    NoMajority,
    NoLeader,
    /// A classic queue's node.
    NodeDown,
    NodeCutOff,
    /// The channel gave up, or ended, before a majority had the publish.
    NotReplicated,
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
    /// A handler kept its client from sending heartbeats.
    Starved,
    Deploy,
    // A handler does not do, or does not report, its work.
    Poison,
    Outage,
    Overload,
    Hung,
    AttemptsSpent,
    /// Both name an API.
    ApiDown(u8),
    ReplyLost(u8),
    /// The broker nacked, returned or refused a step's publish.
    PublishRefused,
    /// A step needed the connection, which had gone.
    NoConnection,
}

/// What a frame on the wire carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cargo {
    Publish,
    /// A consumer's own publish of a message that it holds.
    Republish,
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
    /// An ack which says that the message is stored, and may cover earlier ones.
    Persisted,
    /// An ack which says that the publish was dealt with.
    Completed,
    /// An ack that reports a failure.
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

/// What has become of a node of a cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemberState {
    Stopped,
    Started,
    Isolated,
    /// It has been silent for so long that its links are closed.
    GivenUp,
    Rejoined,
}

/// What is held up between two nodes of a cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stalled {
    /// `held_by` is a leader that has it, and cannot commit it.
    Publish {
        held_by: Option<MemberId>,
    },
    Confirm,
    Delivery,
    /// A delivery to a consumer that has died. It comes straight back, and counts.
    Undeliverable,
    Settlement,
}

/// One step of a message through the exchanges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Leg {
    /// The binding with this id matched.
    Binding(u32),
    /// No binding matched in the exchange with this id, so its alternate got the message.
    Alternate(u32),
    /// The default exchange found the queue that the key names.
    Named(QueueId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum What {
    // A publisher.
    /// It has committed its own write, and is about to publish.
    Created,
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

    // A link. Both name the frame, and happen at the node that it was for.
    Arrived,
    LostInFlight {
        cargo: Cargo,
        reason: Reason,
    },

    // A broker.
    Received,
    Routed(Leg),
    /// A copy is sent to the dead-letter exchange of `queue`.
    DeadLettered {
        queue: QueueId,
        reason: Reason,
    },
    /// `synced`: it would outlast a power loss too.
    Stored {
        on_disk: bool,
        synced: bool,
    },
    /// A publish or a dead letter that no queue took.
    Dropped(Reason),
    Answered {
        to: Node,
        answer: Answer,
    },
    /// `queue` is the one that the copy enters, or else ends in. `until` ends a wait.
    Moved {
        queue: QueueId,
        from: Place,
        to: Place,
        reason: Reason,
        until: Micros,
    },
    /// Moves a copy from the inbox to processing. `until` is its ack timeout.
    Delivering {
        queue: QueueId,
        to: Node,
        again: bool,
        /// The queue has since taken this delivery back, so no copy moves.
        is_stale: bool,
        until: Micros,
    },
    Extended {
        until: Micros,
    },
    /// An ack for a delivery that has since been made again.
    StaleAck,
    ChannelClosed {
        to: Node,
        code: u16,
    },
    Blocked {
        to: Node,
        on: bool,
    },
    /// `last` is the highest sequence number that the broker has from this client.
    LoggedOn {
        to: Node,
        last: u32,
    },

    Cancelled {
        to: Node,
    },

    // A cluster.
    Member {
        node: MemberId,
        state: MemberState,
    },
    Elected(MemberId),
    /// A classic queue has a new home.
    Declared {
        queue: QueueId,
        node: MemberId,
    },
    Stalled {
        what: Stalled,
        reason: Reason,
    },

    // A consumer.
    /// It waits in the consumer's buffer for a free handler.
    Buffered,
    /// It is dropped from that buffer, as its channel has gone.
    Discarded,
    Delivered,
    /// `call` indexes the set-up's calls. `repeat`: the API remembered its key, so it had no effect.
    Called {
        call: u16,
        api: u8,
        repeat: bool,
    },
    /// `repeat` is true where the id was already recorded, so that the work was skipped. `more`: other steps follow.
    Worked {
        repeat: bool,
        more: bool,
    },
    /// The end of a handler's steps, where the last is not its write.
    Handled,
    Failed(Reason),
    /// The handler hangs, or dies with its process. `working` is false where its work was already over.
    Interrupted {
        working: bool,
        reason: Reason,
    },
    Settling {
        to: Node,
        how: Settlement,
    },
    /// It had a result, and its channel had gone.
    CannotSettle,
    Sleeping {
        until: Micros,
    },
    /// The broker gives up on the consumer that holds it, for want of heartbeats.
    Starved,
    /// A deploy has told it to stop.
    Stopping,

    // Faults and their ends. They happen at their target.
    /// `action` indexes the scenario's actions. `idle`: it found nothing to act on. `until` ends one that lasts.
    /// `node` is the one node of a cluster that it hits.
    Fired {
        action: u16,
        verb: Verb,
        idle: bool,
        node: Option<MemberId>,
        until: Micros,
    },
    Recovered(Verb),
    Overloaded {
        load: u32,
    },
    Disconnected(Reason),
    Connected(MemberId),
}

impl What {
    /// Whether a handler that was at work no longer is.
    pub fn ends_work(self) -> bool {
        matches!(
            self,
            What::Worked { more: false, .. }
                | What::Handled
                | What::Failed(_)
                | What::Interrupted { working: true, .. }
        )
    }

    /// False for what is seen and leads to nothing: a later event follows from that one's own cause.
    #[inline]
    pub fn can_be_cause(self) -> bool {
        !matches!(
            self,
            What::Arrived
                | What::Received
                | What::Routed(_)
                | What::DeadLettered { .. }
                | What::Stored { .. }
                | What::Answered { .. }
                | What::Heard(Belief::Confirmed)
                | What::Extended { .. }
                | What::Fired { .. }
        )
    }
}
