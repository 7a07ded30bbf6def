//! The words for a message's moves within the broker, and for a consumer's answers.

use super::{Told, Tone};
use crate::scenario::{AckMode, Backoff, BrokerKind, Scenario};
use crate::sim::{Place, Reason, Settlement};

pub fn moved(from: Place, to: Place, reason: Reason, kind: BrokerKind) -> Option<Told> {
    use Tone::*;
    let rabbitmq = kind == BrokerKind::Rabbitmq;
    Some(match (to, reason) {
        (_, Reason::Forwarded) => return None,
        (_, Reason::Published) => (Plain, "|{m} enters {q}."),
        (_, Reason::Acked) => (Good, "|{B} has the ack, and deletes {m}."),
        (_, Reason::HandedOver) => (Plain, "|{B} deletes the original of {m}."),
        (_, Reason::Redriven) => (
            Plain,
            "{m} back from dead/|{m} is back in the queue.|To the broker it is a new message; its id in the payload is the same.",
        ),
        (Place::Waiting, _) if rabbitmq => (
            Warning,
            "{m} waits in {q}|{m} waits {t} in {q}.|When its TTL runs out it is dead-lettered onwards. Other messages go on.",
        ),
        (Place::Waiting, _) => {
            (Warning, "{m} waits {t}|{m} is hidden for {t}.|Other messages go on meanwhile.")
        }
        (Place::Held, _) => (
            Warning,
            "{m} held back|The queue “{q}” holds on to the dead letter {m}.|It is set to at-least-once, and will try again.",
        ),
        (Place::Dead, Reason::Overflow | Reason::QueueFull) => {
            (Warning, "full: {m} to dead/|{m} goes to dead/.|The queue was at its length limit.")
        }
        (Place::Dead, Reason::Expired) => {
            (Warning, "expired: {m} to dead/|{m} goes to dead/.|It waited past its TTL.")
        }
        (Place::Dead, _) => {
            (Warning, "{m} to dead/|{m} goes to dead/.|It is safe there, and stays until someone looks.")
        }
        (Place::Nowhere, Reason::QueueFull) => {
            (Bad, "full: {m} turned away|The queue “{q}” turns {m} away.|It is at its length limit.")
        }
        (Place::Nowhere, Reason::Overflow) => {
            (Bad, "full: oldest {m} dropped|{B} drops {m} to make room.|Its publisher is not told.")
        }
        (Place::Nowhere, Reason::Expired | Reason::WaitOver) => {
            (Bad, "{m} expires|{m} expires, and is destroyed.|It waited past its TTL.")
        }
        (Place::Nowhere, Reason::Purged) => {
            (Bad, "{m} purged|{m} is deleted from dead/.|That was its last copy.")
        }
        (Place::Nowhere, Reason::Transient) => {
            (Bad, "{m} was in memory: gone|{m} is gone.|It was only in memory.")
        }
        (Place::Nowhere, Reason::NotDurable) => {
            (Bad, "queue gone, with {m}|{m} is gone.|Its queue was not durable.")
        }
        (Place::Nowhere, Reason::PowerLoss) => {
            (Bad, "{m} not synced: gone|{m} is gone.|Its write had not been synced to disk.")
        }
        (Place::Nowhere, _) => {
            (Bad, "{m} destroyed|{B} destroys {m}.|It was given up on, and no dead-letter queue took it.")
        }
        (_, Reason::WaitOver) => {
            (Plain, "{m} is due again|{m} is ready for its next attempt.|Time is often the cheapest fix.")
        }
        (_, Reason::AckTimeout) => (
            Warning,
            "timeout: {m} goes back|{m} goes back to the queue.|No ack came in time. A handler that is still running is not stopped.",
        ),
        _ if from == Place::Processing => (
            Warning,
            "requeue {m}|{m} goes back to the queue.|It was not acked, so {B} must assume that the work was not done.",
        ),
        _ => (
            Warning,
            "{m} to {q}|{m} is dead-lettered to {q}.|That is where its dead-letter exchange routes it.",
        ),
    })
}

pub fn settling(how: Settlement, scenario: &Scenario) -> Told {
    match how {
        Settlement::Ack if scenario.consumer.ack == AckMode::OnReceipt => (
            Tone::Good,
            "ack {m}|{C} acks {m} before any work.|{B} will delete it, so the only copy is in the consumer's memory.",
        ),
        Settlement::Ack => (Tone::Good, "ack {m}|{C} acks {m}.|Once that arrives, {B} deletes its copy."),
        Settlement::Requeue => (
            Tone::Warning,
            "requeue {m}|{C} gives {m} straight back.|Nothing makes it wait before the next try.",
        ),
        Settlement::Reject => {
            (Tone::Bad, "reject {m}|{C} rejects {m}.|It goes to the dead-letter queue, if there is one.")
        }
        Settlement::Release if scenario.consumer.backoff == Backoff::None => {
            settling(Settlement::Requeue, scenario)
        }
        Settlement::Release => (
            Tone::Warning,
            "retry {m} later|{C} hands {m} back for a later attempt.|That frees its prefetch slot.",
        ),
        Settlement::Extend => (Tone::Plain, "extend {m}|{C} renews the timeout of {m}.|It is still working."),
        Settlement::Republish => (
            Tone::Warning,
            "republish {m} to wait|{C} publishes a copy of {m} to a wait queue.|RabbitMQ has no backoff of its own. A header counts the attempts.",
        ),
        Settlement::Park => (
            Tone::Bad,
            "park {m}|{C} publishes {m} to dead/.|One more rejection would only send it round the retry loop again.",
        ),
    }
}
