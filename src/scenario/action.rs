//! Faults and operator actions: one type for files, buttons and the finder.

use super::limits::CONSUMERS_MAX;
use super::record::{Brokers, Shape, Word, choice, field, record};
use super::settings::POSITIVE;
use super::time::Micros;

choice! {
    /// What an action does.
    pub enum Verb {
        CutPublisher = "cut-publisher", "Cut the publisher's link";
        CutConsumer = "cut-consumer", "Cut the consumer's link";
        StallPublisher = "stall-publisher", "Stall the publisher's link";
        StallConsumer = "stall-consumer", "Stall the consumer's link";
        SlowNetwork = "slow-network", "Slow the network";
        CrashPublisher = "crash-publisher", "Crash the publisher";
        CrashConsumer = "crash-consumer", "Crash the consumer";
        CrashBroker = "crash-broker", "Crash the broker";
        RestartBroker = "restart-broker", "Restart the broker";
        BlockBroker = "block-broker", "Block the broker";
        Nack = "nack", "Nack a publish";
        HangConsumer = "hang-consumer", "Hang the handler";
        Outage = "outage", "Database outage";
        Poison = "poison", "Poison a message";
        Unbind = "unbind", "Unbind the queue";
        DeleteExchange = "delete-exchange", "Delete the exchange";
        Revoke = "revoke", "Revoke permission";
        Publish = "publish", "Publish";
        Fix = "fix", "Fix";
        Redrive = "redrive", "Redrive";
        Purge = "purge", "Purge";
    }
}

choice! {
    /// A point in a message's life. The label completes "when m2 is ...".
    pub enum Moment {
        Sent = "sent", "on its way to the broker";
        Received = "received", "read, not yet stored";
        Stored = "stored", "stored, not yet confirmed";
        Confirming = "confirming", "being confirmed";
        Confirmed = "confirmed", "confirmed";
        Delivering = "delivering", "on its way to the consumer";
        Delivered = "delivered", "held, its work not done";
        Worked = "worked", "worked, not yet acked";
        Acking = "acking", "being acked";
        Retrying = "retrying", "waiting to retry";
    }
}

impl Moment {
    pub fn is_consumers(self) -> bool {
        self as u8 >= Moment::Delivering as u8
    }
}

impl Verb {
    /// The faults are listed first.
    pub const FAULT_WORDS: &[Word] = Verb::WORDS.split_at(Verb::Publish as usize).0;

    /// False for what a user or an operator does on purpose.
    pub fn is_fault(self) -> bool {
        (self as usize) < Verb::FAULT_WORDS.len()
    }

    /// Whether it stays until `fix`.
    pub fn needs_fix(self) -> bool {
        matches!(self, Verb::Poison | Verb::Unbind | Verb::DeleteExchange | Verb::Revoke)
    }

    /// Whether it ends by itself after `for`.
    pub fn lasts(self) -> bool {
        use Verb::*;
        matches!(
            self,
            StallPublisher
                | StallConsumer
                | SlowNetwork
                | CrashPublisher
                | CrashConsumer
                | CrashBroker
                | RestartBroker
                | BlockBroker
                | Outage
        )
    }

    /// Whether it happens to one message, and not to a participant.
    pub fn targets_message(self) -> bool {
        matches!(self, Verb::Nack | Verb::HangConsumer | Verb::Poison)
    }

    pub fn brokers(self) -> Brokers {
        match self {
            Verb::Unbind | Verb::DeleteExchange => Brokers::RABBITMQ,
            _ => Brokers::ALL,
        }
    }

    /// The moment at which it shows the most.
    pub fn telling_moment(self) -> Moment {
        use Verb::*;
        match self {
            CutPublisher | StallPublisher | SlowNetwork | CrashPublisher | BlockBroker | Publish => {
                Moment::Sent
            }
            CrashBroker | Nack | Unbind | DeleteExchange | Revoke => Moment::Received,
            RestartBroker => Moment::Stored,
            CrashConsumer | HangConsumer | Outage | Poison => Moment::Delivered,
            CutConsumer | StallConsumer => Moment::Acking,
            Fix | Redrive | Purge => Moment::Retrying,
        }
    }

    pub fn help(self) -> &'static str {
        use Verb::*;
        match self {
            CutPublisher | CutConsumer => {
                "The connection is reset, with all that is on the wire. Both ends notice."
            }
            StallPublisher | StallConsumer => "The link goes silent. Only heartbeats notice.",
            SlowNetwork => "Latency rises past the timeout.",
            CrashPublisher | CrashConsumer => "The process dies with its memory, then restarts.",
            CrashBroker => "Power loss: writes that were not synced are gone.",
            RestartBroker => "A clean restart: what was only in memory is gone.",
            BlockBroker => "Overload, or a resource alarm: the broker stops reading publishes.",
            Nack => "The broker cannot accept that one publish.",
            HangConsumer => "The handler for that one delivery never returns.",
            Outage => "The consumer's database is down.",
            Poison => "That message's work always fails, until it is fixed.",
            Unbind => "The binding is gone, until it is fixed.",
            DeleteExchange => "The exchange is gone, until it is fixed.",
            Revoke => {
                "The publisher may not publish. Here it bites at once; real brokers cache permissions for a while."
            }
            Publish => "The publisher gets one more message to send.",
            Fix => "Mends poison, the binding, the exchange and the permission.",
            Redrive => "Moves everything in dead/ back to its queue.",
            Purge => "Deletes everything in dead/.",
        }
    }
}

record! {
    /// Something that happens to a run, and when.
    pub struct Action {
        verb: Verb = Verb::Publish => field("do", "Do", Verb::SHAPE, "What happens.").required(),
        message: Option<u32> = None => field("message", "Message", POSITIVE,
            "The message whose moment it waits for, or that it happens to."),
        when: Option<Moment> = None => field("when", "When", Moment::SHAPE,
            "The moment. Omitted with a message: the most telling one."),
        at: Option<Micros> = None => field("at", "At", Shape::DURATION,
            "A time, in place of a moment."),
        occurrence: u32 = 1 => field("occurrence", "Occurrence", POSITIVE,
            "Which time that the moment is reached."),
        duration: Option<Micros> = None => field("for", "For", Shape::DURATION,
            "How long it lasts: 1s, or just past the timeout for a stall or a slow network. A cut link stays down this long."),
        consumer: Option<u32> = None => field("consumer", "Consumer", Shape::Count { min: 1, max: CONSUMERS_MAX },
            "Which consumer. Omitted: the one that has the message, or else the first."),
        queue: Option<String> = None => field("queue", "Queue", Shape::Text,
            "The queue to unbind. Omitted: all that the exchange feeds."),
    }
}

/// What sets an action off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Start,
    Time(Micros),
    Moment(Moment),
}

impl Action {
    /// An action that holds from the start.
    pub fn new(verb: Verb) -> Action {
        Action { verb, ..Action::default() }
    }

    pub fn at_moment(verb: Verb, message: u32, moment: Moment, occurrence: u32) -> Action {
        Action { message: Some(message), when: Some(moment), occurrence, ..Action::new(verb) }
    }

    pub fn at_time(verb: Verb, at: Micros) -> Action {
        Action { at: Some(at), ..Action::new(verb) }
    }

    pub fn trigger(&self) -> Trigger {
        match (self.at, self.when, self.message) {
            (Some(at), ..) => Trigger::Time(at),
            (_, Some(moment), _) => Trigger::Moment(moment),
            (_, _, Some(_)) => Trigger::Moment(self.verb.telling_moment()),
            _ => Trigger::Start,
        }
    }
}
