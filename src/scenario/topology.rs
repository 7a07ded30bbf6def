//! A RabbitMQ set-up of several exchanges and queues, in place of the one work queue.

use super::record::{Shape, UNSET, choice, field, record};
use super::settings::{ANY_COUNT, CONSUMERS, Overflow, QueueType};
use super::time::Micros;

choice! {
    pub enum ExchangeType {
        Topic = "topic", "Topic";
        Direct = "direct", "Direct";
        Fanout = "fanout", "Fanout";
    }
}

record! {
    pub struct Exchange {
        name: String = String::new() => field("name", "Name", Shape::Text, "Its name.").required(),
        kind: ExchangeType = ExchangeType::Topic => field("type", "Type", ExchangeType::SHAPE,
            "How it matches a key to a binding."),
        alternate: Option<String> = None => field("alternate", "Alternate exchange", Shape::Text,
            "Gets what no binding matches."),
    }
}

record! {
    pub struct Queue {
        name: String = String::new() => field("name", "Name", Shape::Text, "Its name.").required(),
        kind: QueueType = QueueType::Quorum => field("type", "Type", QueueType::SHAPE, "As broker.queue-type."),
        durable: bool = true => field("durable", "Durable", Shape::Flag, "As broker.durable."),
        consumers: u32 = 1 => field("consumers", "Consumers", CONSUMERS,
            "With 0, a queue with a TTL is a wait queue, and one that only dead letters reach is dead/."),
        max_length: Option<u32> = None => field("max-length", "Length limit", ANY_COUNT,
            "As broker.max-length.").or_none(),
        overflow: Overflow = Overflow::RejectPublish => field("overflow", "When full", Overflow::SHAPE,
            "As broker.overflow."),
        ttl: Option<Micros> = None => field("ttl", "TTL", Shape::DURATION,
            "A message that waits this long expires.").or_none(),
        dead_letter: bool = true => field("dead-letter", "Dead-lettering", Shape::Flag,
            "With consumers and no dead-letter-exchange, the lab adds the queue NAME.dead."),
        dead_letter_exchange: Option<String> = None => field("dead-letter-exchange", "Dead-letter exchange", Shape::Text,
            "Where dead letters go. Empty is the default exchange."),
        dead_letter_key: Option<String> = None => field("dead-letter-key", "Dead-letter key", Shape::Text,
            "Their routing key. Omitted: their own."),
        at_least_once: bool = true => field("at-least-once", "At-least-once", Shape::Flag,
            "A quorum queue with reject-publish holds a dead letter until a queue takes it."),
        delivery_limit: Option<u64> = None => field("delivery-limit", "Delivery limit", Shape::Count { min: 0, max: Queue::DELIVERY_LIMIT_MAX },
            "Requeues that a quorum queue allows. Omitted: consumer.attempts less one.").or(&[("unlimited", Queue::NO_LIMIT)]),
        consumer_timeout: Option<Micros> = None => field("consumer-timeout", "Consumer timeout", Shape::TIMEOUT,
            "Omitted: consumer.timeout."),
    }
}

impl Queue {
    pub const DELIVERY_LIMIT_MAX: u64 = 10_000;
    /// A `delivery_limit` of "unlimited", as against one that is left to `consumer.attempts`.
    pub const NO_LIMIT: u64 = UNSET - 1;
}

record! {
    pub struct Binding {
        exchange: String = String::new() => field("exchange", "Exchange", Shape::Text, "The source.").required(),
        queue: Option<String> = None => field("queue", "Queue", Shape::Text, "The queue that it feeds."),
        to_exchange: Option<String> = None => field("to-exchange", "To exchange", Shape::Text,
            "The exchange that it feeds, in place of a queue."),
        key: String = String::new() => field("key", "Key", Shape::Text, "The key or pattern."),
    }
}
