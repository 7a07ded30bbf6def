//! Which program is behind an event, and the tag that its lines have in a template.

use super::Side;
use crate::scenario::Belief;
use crate::sim::{Answer, Event, FIRST_TOPIC, Node, Place, Reason, Settlement, What};

/// The tags to look for, separated by spaces. The first that a program has is the one that counts.
pub fn of(event: &Event) -> Option<(Side, String)> {
    if event.is_onward() {
        return Some((Side::Consumer, of_onward(event)));
    }
    if let Some(cues) = of_publisher(event) {
        return Some((Side::Publisher, cues.into()));
    }
    let cues = match event.what {
        What::Called { call, .. } => format!("call-{call}"),
        What::Failed(Reason::ApiDown(api) | Reason::ReplyLost(api)) => format!("api-{api}"),
        what => of_consumer(what)?.into(),
    };
    Some((Side::Consumer, cues))
}

/// A service's own publish is a step of its handler, or else the work of its relay.
fn of_onward(event: &Event) -> String {
    let topic = event.topic;
    match event.what {
        What::Created => format!("row-topic-{topic} outbox-row"),
        What::GaveUp => "gave-up relay".into(),
        What::Heard(Belief::Confirmed) => format!("relayed topic-{topic}"),
        _ => format!("topic-{topic} relay"),
    }
}

fn of_publisher(event: &Event) -> Option<&'static str> {
    Some(match event.what {
        _ if event.node.is_same_kind(Node::CONSUMER) || event.topic != FIRST_TOPIC => return None,
        What::Published { send: 2.., .. } => "resend publish",
        What::Published { asks: true, .. } => "ask publish",
        What::Published { .. } | What::Kept | What::Received => "publish",
        What::Dropped(Reason::NoExchange | Reason::NotPermitted | Reason::ChannelClosed) => "publish",
        What::Stored { .. } | What::Moved { reason: Reason::Transient, .. } => "persistent publish",
        What::Moved { reason: Reason::Published, .. } => "persistent publish",
        What::Dropped(Reason::Unroutable) => "mandatory",
        What::Answered { to: Node::PUBLISHER, answer: Answer::Return } => "mandatory",
        What::Answered { to: Node::PUBLISHER, .. } => "confirms",
        What::Heard(Belief::Confirmed) => "confirmed",
        What::Heard(Belief::Nacked) => "nacked",
        What::Heard(Belief::Returned) => "returned",
        What::Heard(Belief::Refused) | What::ChannelClosed { to: Node::PUBLISHER, .. } => "refused",
        What::Unheard(Answer::Ack) => "multiple",
        What::Unheard(Answer::Failure(_)) => "unheard",
        What::InDoubt(Reason::ConfirmTimeout) => "timeout",
        What::InDoubt(Reason::Crash) | What::Forgotten(Reason::Crash) => "outbox",
        What::Forgotten(_) | What::Disconnected(Reason::Exit) => "exit",
        What::InDoubt(_) | What::Disconnected(_) => "disconnected",
        What::GaveUp => "gave-up",
        What::Connected(_) | What::LoggedOn { .. } => "connect",
        _ => return None,
    })
}

fn of_consumer(what: What) -> Option<&'static str> {
    Some(match what {
        What::Delivering { .. } => "consume",
        What::Delivered => "delivered",
        What::Worked { repeat: true, .. } => "skipped",
        What::Worked { .. } => "worked",
        What::Handled => "handled",
        What::Buffered => "buffered consume",
        What::Discarded => "discarded disconnected",
        What::Starved => "starved delivered",
        What::Stopping | What::Disconnected(Reason::Deploy) => "stopping",
        What::Failed(_) => "failed",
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
        What::Answered { to: Node::Consumer(_), .. } => "handed-over",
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
        What::ChannelClosed { to: Node::Consumer(_), .. } => "x-consumer-timeout disconnected",
        What::CannotSettle | What::Cancelled { .. } | What::Disconnected(_) => "disconnected",
        What::Connected(_) => "connect",
        _ => return None,
    })
}
