//! The words of a report, and what an author expects of them.

use super::record::{Brokers, Shape, choice, field, record};
use super::settings::{ANY_COUNT, POSITIVE};

choice! {
    /// The last word that the publisher's own code got about a message.
    pub enum Belief {
        Sent = "sent", "sent";
        Confirmed = "confirmed", "confirmed";
        Nacked = "nacked", "nacked";
        Returned = "returned", "returned";
        Refused = "refused", "refused";
        Unknown = "unknown", "unknown";
    }
}

choice! {
    /// What really became of a message.
    pub enum Fate {
        Stuck = "stuck", "stuck";
        Dead = "dead", "in dead/";
        Done = "done", "done";
        Failed = "failed", "failed";
        Lost = "lost", "lost";
    }
}

record! {
    /// What the author says that the scenario shows.
    pub struct Expect {
        message: Option<u32> = None => field("message", "Message", POSITIVE, "Omitted: every message."),
        queue: Option<String> = None => field("queue", "Queue", Shape::Text,
            "One queue's line. Omitted: the message as a whole.").only(Brokers::RABBITMQ),
        believed: Option<Belief> = None => field("believed", "Believed", Belief::SHAPE,
            "The publisher's last word."),
        fate: Option<Fate> = None => field("fate", "Fate", Fate::SHAPE, "What became of it."),
        worked: Option<u32> = None => field("worked", "Worked", ANY_COUNT, "Times that its work was done."),
        deliveries: Option<u32> = None => field("deliveries", "Deliveries", ANY_COUNT,
            "Times that it was sent to a consumer."),
        why: Option<String> = None => field("why", "Why", Shape::Text, "Words that the explanation contains."),
    }
}
