//! Which program is behind an event, and the tag that its lines have in a template.

use super::Side;
use crate::scenario::Belief;
use crate::sim::{Answer, Party, Place, Reason, Settlement, What};

/// The tags to look for, separated by spaces. The first that a program has is the one that counts.
pub fn of(what: What) -> Option<(Side, &'static str)> {
    let publisher = of_publisher(what).map(|cues| (Side::Publisher, cues));
    publisher.or_else(|| Some((Side::Consumer, of_consumer(what)?)))
}

fn of_publisher(what: What) -> Option<&'static str> {
    Some(match what {
        What::Published { send: 2.., .. } => "resend publish",
        What::Published { asks: true, .. } => "ask publish",
        What::Published { .. } | What::Kept | What::Received => "publish",
        What::Dropped(Reason::NoExchange | Reason::NotPermitted | Reason::ChannelClosed) => "publish",
        What::Stored { .. } | What::Moved { reason: Reason::Transient, .. } => "persistent publish",
        What::Moved { reason: Reason::Published, .. } => "persistent publish",
        What::Dropped(Reason::Unroutable) => "mandatory",
        What::Answered { to: Party::Publisher, answer: Answer::Return } => "mandatory",
        What::Answered { to: Party::Publisher, .. } => "confirms",
        What::Heard(Belief::Confirmed) => "confirmed",
        What::Heard(Belief::Nacked) => "nacked",
        What::Heard(Belief::Returned) => "returned",
        What::Heard(Belief::Refused) | What::ChannelClosed { to: Party::Publisher, .. } => "refused",
        What::Unheard(Answer::Ack) => "multiple",
        What::Unheard(Answer::Failure(_)) => "unheard",
        What::InDoubt(Reason::ConfirmTimeout) => "timeout",
        What::InDoubt(Reason::Crash) | What::Forgotten(Reason::Crash) => "outbox",
        What::Forgotten(_) | What::Disconnected { party: Party::Publisher, reason: Reason::Exit } => "exit",
        What::InDoubt(_) | What::Disconnected { party: Party::Publisher, .. } => "disconnected",
        What::GaveUp => "gave-up",
        What::Connected { party: Party::Publisher } | What::LoggedOn { .. } => "connect",
        _ => return None,
    })
}

fn of_consumer(what: What) -> Option<&'static str> {
    Some(match what {
        What::Delivering { .. } => "consume",
        What::Delivered { .. } => "delivered",
        What::Worked { repeat: true, .. } => "skipped",
        What::Worked { .. } => "worked",
        What::Failed { .. } => "failed",
        What::Interrupted { .. } => "delivered",
        What::Sleeping { .. } => "sleep",
        What::Settling { how, .. } => match how {
            Settlement::Ack => "ack",
            Settlement::Requeue => "requeue",
            Settlement::Reject => "reject",
            Settlement::Release => "release",
            Settlement::Republish => "republish",
            Settlement::Park => "park",
            Settlement::Extend => return None,
        },
        What::Answered { to: Party::Consumer(_), .. } => "handed-over",
        What::Dropped(Reason::QueueFull) => "x-max-length",
        What::Dropped(Reason::NoDeadQueue) => "x-dead-letter-exchange",
        What::Moved { from: Place::Waiting, .. } => "wait-over",
        What::Moved { reason, .. } => match reason {
            Reason::Acked => "ack",
            Reason::HandedOver => "handed-over",
            Reason::Republished => "republish",
            Reason::Rejected => "reject",
            Reason::Released => "release requeue",
            Reason::AckTimeout => "x-consumer-timeout",
            Reason::Expired => "x-message-ttl",
            Reason::Overflow => "x-max-length",
            Reason::DeliveryLimit => "x-delivery-limit",
            Reason::NotDurable => "queue",
            _ => return None,
        },
        What::ChannelClosed { to: Party::Consumer(_), .. } => "x-consumer-timeout disconnected",
        What::CannotSettle { .. } | What::Disconnected { party: Party::Consumer(_), .. } => "disconnected",
        What::Connected { party: Party::Consumer(_) } => "connect",
        _ => return None,
    })
}
