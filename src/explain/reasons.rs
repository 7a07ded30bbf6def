//! All that an explanation can say.

use crate::sim::{MessageId, QueueId, Reason};

/// What kept one delivery from ending in a timely ack for finished work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setback {
    NeverAcks,
    Failed(Reason),
    Hung,
    Crashed,
    DeliveryLost,
    AckLost,
    /// The handler waited for its retry within the ack timeout.
    SleptThroughTimeout,
    /// The work alone takes longer than the ack timeout.
    SlowWork,
    /// The delivery or its ack was late.
    Timeout,
    /// The broker closed the channel over another delivery's timeout.
    NeighbourTimeout,
    BrokerStopped,
    ConnectionLost,
    /// The handler kept its client from sending heartbeats.
    Starved,
    /// The ack timeout ran while it waited for a free handler.
    Buffered,
    /// A deploy ended its process while its handler ran.
    CutShort,
    /// A deploy ended its process before its handler began.
    LeftInBuffer,
    RepeatIgnored,
    /// The consumer's node was cut off from the queue's for so long that the queue took the message back.
    CutOff,
}

/// Why a publisher sent a message again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    ConfirmLate,
    /// It was late because the cluster held the publish up, for this reason.
    HeldUp(Reason),
    /// The confirm came, as part of an ack marked multiple.
    ConfirmOverlooked,
    ConnectionLost,
    Crash,
    Nacked,
    Refused,
}

/// A cause of an outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Because {
    // It was done at the first try.
    DoneAndAcked,
    AckedThenDone,
    DoneNeverAcked,

    // It took the long way.
    /// The queue got a copy from each of two sends.
    SecondCopy(Doubt),
    /// The queue got one copy, from one of several sends.
    Resent(Doubt),
    /// The ack was lost, and the answer to the next logon stood in for it.
    ConfirmedAtLogon,
    GaveUpNeedlessly,
    ToldOfFailureNeedlessly,
    Redelivered(Setback),
    /// A retry's copy was stored, and the original was delivered again too.
    RetryCopiedTwice(Setback),
    DeadLetterCopy,
    /// A delivery that the queue had taken back arrived all the same.
    StaleDelivery,
    Redriven,
    /// The service before this one went through its steps twice, and published each time.
    PublishedTwice,
    /// Another handler had a later message at the same time.
    SideBySide,
    /// It reached this service after a later message.
    ArrivedLate,

    // It went to dead/.
    /// It returned to its queue, where it then expired.
    CameBack(Setback),
    DeadLettered(Reason),
    Rejected,
    /// Its only attempt failed.
    OnlyAttemptFailed(Reason),
    AttemptsExhausted(Setback),
    RedrivenWithNoAttemptLeft,

    // It never got into a queue.
    /// The publisher crashed between its own write and the publish.
    NeverPublished,
    /// A send was lost on the link, or the broker did not take it.
    NotTaken(Reason),
    /// Another queue got it, and this one did not.
    PassedOver,
    /// Neither the publisher nor a service sends what this service takes.
    NothingPublishes,
    /// It never got past the service with this line.
    HeldUpstream(QueueId),
    /// The handler of the service with this line stopped before its last step. `wrote`: after its write.
    StoppedShort {
        line: QueueId,
        wrote: bool,
        by: Setback,
    }, // Its last copy ended.
    AckedOnReceipt(Setback),
    /// Its ack is a step that comes before others.
    AckedEarly(Setback),
    Swallowed,
    /// The last attempt failed, and was acked.
    GivenUpAndAcked,
    Destroyed(Reason),
    /// A classic queue had it, and had not synced it.
    NotSynced,
    DestroyedInDead(QueueId, Reason),
    /// What stopped its dead letter.
    DeadLetterStopped(Reason),

    // It is stuck.
    BehindUnconfirmed,
    ConfirmOverlooked,
    AwaitsConfirm,
    InOutbox,
    StillBuffered,
    UnderWay,
    NoConsumer,
    AwaitsConsumer,
    /// A consumer has it, or had it last.
    Unacked(Option<Setback>),

    /// The run had too many different histories to keep this one.
    NotKept,
}

/// What came of the causes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequel {
    DoneOnce,
    RepeatSkipped,
    NotIdempotent,
    CheckedTooEarly,
    /// Both name an API whose call took effect again.
    NoKey(u8),
    KeyForgotten(u8),
    Overtaken(MessageId),

    SafeInDead,
    DeadAgain,
    DeadThoughDone,
    DeadThoughDoneTwice,
    DeadThoughCalled(u8),
    DeadThoughPublished,

    // How the publisher's code came to know.
    Returned,
    Nacked,
    Refused,
    GaveUp,
    SetAside,

    // Why nobody was told.
    /// The next handler found its id recorded, and so left this API uncalled.
    CallSkipped(u8),
    PublishSkipped,
    NeverSentOn,
    QueuesUnreported,
    NoReturnListener,
    FailureUnheard,
    WorkUnreported,
    QueueUnreported,
    DidNotWait,
    NoOutbox,
    ConfirmedAnyway,
    /// There was an error, and no confirms to tie it to a message.
    ErrorUnattributed,
    NoAnswerAsked,
    AnswerNeverCame,

    // Why it stays stuck.
    HeldOutOfSight,
    NoTimeout,
    NoDeliveryLimit,
    NoAttemptLimit,
    Horizon,
}
