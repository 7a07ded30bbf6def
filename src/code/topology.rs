//! The exchanges, queues and bindings that a RabbitMQ consumer declares.

use super::template::{Facts, literal, millis};
use super::worker;
use crate::scenario::limits::NAME_BYTES_MAX;
use crate::scenario::{Consumer, OnFailure, Overflow};
use crate::sim::flow::Group;
use crate::sim::topology::{Destination, QueueSpec};
use crate::sim::{Place, Setup, backoff};

/// The most that a wait queue adds to the name of its work queue.
const LONGEST_SUFFIX: &str = ".wait.2592000000ms";

/// A quorum queue has this many members unless it asks for more, however many nodes there are.
const DEFAULT_GROUP_SIZE: u32 = 3;

/// `parks`: whether the consumer needs a dead queue that the scenario may not list.
pub fn add(facts: &mut Facts, setup: &Setup, group: Option<&Group>, parks: bool) {
    let own: &QueueSpec = group.map_or(&setup.queues[0], |group| &group.queue);
    let dead = own.dead_queue();
    facts.set_text("queue", &own.name);
    facts.set_text("dead-queue", &dead.name);
    facts.set("quorum", own.is_quorum());
    let group_size = Some(setup.scenario.broker.nodes).filter(|nodes| *nodes > DEFAULT_GROUP_SIZE);
    facts.set_or_none("group-size", group_size);

    let mut queues: Vec<&QueueSpec> = setup.queues.iter().map(|queue| &**queue).collect();
    if parks && queues.iter().all(|queue| queue.name != dead.name) {
        queues.push(&dead);
    }
    facts.set("transient-queue", queues.iter().any(|queue| !queue.durable));
    let too_long = |queue: &&QueueSpec| queue.name.len() + LONGEST_SUFFIX.len() > NAME_BYTES_MAX;
    facts.set("long-name", queues.iter().any(too_long));
    let settings = worker::settings(&setup.scenario, group);
    // A program that only declares has nothing but the arguments to show.
    let is_key = |argument: &str| match argument {
        _ if group.is_none() => true,
        "x-max-length" | "x-single-active-consumer" => true,
        "x-delivery-limit" => settings.on_failure == OnFailure::Requeue,
        "x-consumer-timeout" => own.consumer_timeout != Consumer::default().timeout,
        _ => false,
    };
    let row = |queue: &&QueueSpec| queue_row(queue, queue.name == own.name, group_size, is_key);
    facts.set_list("queue", queues.iter().map(row).collect());
    let wait_row = |wait| {
        let mut row = Facts::default();
        row.set_text("name", &own.wait_queue(wait).name);
        row.set("ttl-ms", millis(wait));
        row
    };
    let ladder = backoff::wait_ladder(settings);
    facts.set_list("wait-queue", ladder.into_iter().map(wait_row).collect());

    let (mut exchanges, mut bindings) = (Vec::new(), Vec::new());
    for (exchange, bound) in setup.routes.exchanges() {
        let mut row = Facts::default();
        row.set_text("name", &exchange.name);
        row.set_text("type", exchange.kind.word());
        row.set_or_none("alternate", exchange.alternate.as_deref().map(literal));
        exchanges.push(row);
        for binding in bound {
            let mut row = Facts::default();
            let (to_queue, target) = match &binding.destination {
                Destination::Queue(queue) => (true, &setup.queues[*queue as usize].name),
                Destination::Exchange(name) => (false, name),
            };
            row.set_text("source", &exchange.name);
            row.set_text("target", target);
            row.set_text("key", &binding.key);
            row.set("to-queue", to_queue);
            bindings.push(row);
        }
    }
    facts.set_list("exchange", exchanges);
    facts.set_list("binding", bindings);
}

/// Only the lines of the consumer's `own` queue are ever highlighted, or among the key lines.
fn queue_row(queue: &QueueSpec, own: bool, group_size: Option<u32>, is_key: impl Fn(&str) -> bool) -> Facts {
    let (mut row, arguments) = (Facts::default(), arguments(queue, group_size));
    row.set_text("name", &queue.name);
    row.set("durable", queue.durable);
    row.set("Durable", if queue.durable { "True" } else { "False" });
    row.set("cue", if own { "queue" } else { "" });
    let widest = arguments.iter().map(|(key, _)| key.len()).max().unwrap_or(0);
    let argument_row = |(key, value): (&str, String)| {
        let mut row = Facts::default();
        row.set_text("key", key);
        row.set("gofmt-padding", " ".repeat(widest - key.len()));
        // amqp091-go sends a plain int as 32 bits.
        let wide = value.parse::<i64>().is_ok_and(|number| number > i32::MAX.into());
        row.set("go-value", if wide { format!("int64({value})") } else { value.clone() });
        row.set("python-value", if value == "true" { "True" } else { &value });
        row.set("value", value);
        let cues = if is_key(key) { format!("{key} key") } else { key.into() };
        row.set("cue", if own { &cues } else { "" });
        row
    };
    row.set_list("argument", arguments.into_iter().map(argument_row).collect());
    row
}

/// Each value is a literal.
fn arguments(queue: &QueueSpec, group_size: Option<u32>) -> Vec<(&'static str, String)> {
    let (dead_letter, holds) = (queue.dead_letter.as_ref(), queue.holds_dead_letters());
    let overflows = holds || (queue.max_length.is_some() && queue.overflow != Overflow::DropHead);
    let consumed = queue.place == Place::Inbox;
    // Left out, a quorum queue's limit would be 20.
    let delivery_limit = queue.delivery_limit.map_or(-1, i64::from);
    // RabbitMQ 4.3 refuses the argument on a classic queue.
    let timeout = queue.consumer_timeout.filter(|_| consumed && queue.is_quorum());
    [
        ("x-queue-type", Some(literal(queue.kind.word()))),
        ("x-quorum-initial-group-size", group_size.filter(|_| queue.is_quorum()).map(|it| it.to_string())),
        ("x-max-length", queue.max_length.map(|length| length.to_string())),
        ("x-overflow", overflows.then(|| literal(queue.overflow.word()))),
        ("x-message-ttl", queue.ttl.map(|ttl| millis(ttl).to_string())),
        ("x-dead-letter-exchange", dead_letter.map(|it| literal(&it.exchange))),
        ("x-dead-letter-routing-key", dead_letter.and_then(|it| it.key.as_deref()).map(literal)),
        ("x-dead-letter-strategy", holds.then(|| literal("at-least-once"))),
        ("x-delivery-limit", (consumed && queue.is_quorum()).then(|| delivery_limit.to_string())),
        ("x-consumer-timeout", timeout.map(|timeout| millis(timeout).to_string())),
        ("x-single-active-consumer", queue.single_active.then(|| "true".into())),
    ]
    .into_iter()
    .filter_map(|(key, value)| Some((key, value?)))
    .collect()
}
