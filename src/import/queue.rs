//! A queue's arguments and policies, once merged, as a scenario's `[[queue]]`.

use serde_json::Value;

use super::definitions::Table;
use super::names::quoted;
use super::notes::Notes;
use crate::scenario::limits::MESSAGES_MAX;
use crate::scenario::time::{DURATION_MAX, MS};
use crate::scenario::{Overflow, Queue, QueueType};
use crate::sim::rabbitmq::DEFAULT_DELIVERY_LIMIT;

/// It has RabbitMQ's defaults for what `table` does not set, and no consumers.
pub fn from_settings(
    name: &str,
    kind: QueueType,
    durable: bool,
    table: Table,
    notes: &mut Notes,
) -> Result<Queue, String> {
    let mut settings = Settings { table, name, notes };
    let queue = settings.take_queue(kind, durable)?;
    for key in settings.table.keys() {
        settings.notes.omit(quoted(key), name);
    }
    Ok(queue)
}

/// One queue's settings. What is left after the modelled ones are taken is not modelled.
struct Settings<'a> {
    table: Table,
    name: &'a str,
    notes: &'a mut Notes,
}

impl Settings<'_> {
    fn take<T>(
        &mut self,
        key: &str,
        what: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let wrong = |value: &Value| {
            format!("queue {}: {key} must be {what}, not {}", quoted(self.name), quoted(&value.to_string()))
        };
        self.table.remove(key).map(|value| read(&value).ok_or_else(|| wrong(&value))).transpose()
    }

    fn text(&mut self, key: &str) -> Result<Option<String>, String> {
        self.take(key, "text", |value| value.as_str().map(str::to_owned))
    }

    /// A limit above `max` is one that no run can reach.
    fn limit(&mut self, key: &str, max: u64) -> Result<Option<u64>, String> {
        let limit = self.take(key, "a whole number from 0", Value::as_u64)?;
        if limit.is_some_and(|limit| limit > max) {
            self.notes.omit(format!("a {key} above {max}, which no run reaches"), self.name);
        }
        Ok(limit.filter(|limit| *limit <= max))
    }

    fn delivery_limit(&mut self) -> Result<u64, String> {
        if self.table.get("delivery-limit").and_then(Value::as_i64).is_some_and(i64::is_negative) {
            self.table.remove("delivery-limit");
            return Ok(Queue::NO_LIMIT);
        }
        self.table.entry("delivery-limit".into()).or_insert(DEFAULT_DELIVERY_LIMIT.into());
        Ok(self.limit("delivery-limit", Queue::DELIVERY_LIMIT_MAX)?.unwrap_or(Queue::NO_LIMIT))
    }

    fn is_at_least_once(&mut self) -> Result<bool, String> {
        let read = |value: &Value| match value.as_str()? {
            "at-least-once" => Some(true),
            "at-most-once" => Some(false),
            _ => None,
        };
        Ok(self.take("dead-letter-strategy", "at-most-once or at-least-once", read)?.unwrap_or(false))
    }

    fn take_queue(&mut self, kind: QueueType, durable: bool) -> Result<Queue, String> {
        let quorum = kind == QueueType::Quorum;
        let overflow = self.take("overflow", "drop-head, reject-publish or reject-publish-dlx", |value| {
            Overflow::from_word(value.as_str()?)
        })?;
        let (exchange, key) = (self.text("dead-letter-exchange")?, self.text("dead-letter-routing-key")?);
        let queue = Queue {
            name: self.name.into(),
            kind,
            durable: durable || quorum,
            consumers: 0,
            max_length: self.limit("max-length", MESSAGES_MAX)?.map(|limit| limit as u32),
            overflow: overflow.unwrap_or(Overflow::DropHead),
            ttl: self.limit("message-ttl", DURATION_MAX / MS)?.map(|ms| ms * MS),
            dead_letter: exchange.is_some(),
            dead_letter_key: key.filter(|_| exchange.is_some()),
            dead_letter_exchange: exchange,
            at_least_once: self.is_at_least_once()?,
            delivery_limit: if quorum { Some(self.delivery_limit()?) } else { None },
            consumer_timeout: self.limit("consumer-timeout", DURATION_MAX / MS)?.map(|ms| ms.max(1) * MS),
        };
        if queue.at_least_once && !(quorum && queue.overflow == Overflow::RejectPublish) {
            self.notes
                .warn("at-least-once has no effect without a quorum queue and reject-publish", self.name);
        }
        if quorum && queue.overflow == Overflow::RejectPublishDlx {
            self.notes
                .warn("a quorum queue has no reject-publish-dlx, and drops its head instead", self.name);
        }
        Ok(queue)
    }
}
