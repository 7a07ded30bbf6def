//! The settings: each one's name, range, default, label and help.

use super::limits::{CONSUMERS_MAX, MESSAGES_MAX};
use super::record::{Brokers, Shape, UNSET, choice, record, setting};
use super::time::{MINUTE, MS, Micros, SECOND};

const RABBITMQ: Brokers = Brokers::RABBITMQ;
const NOT_AMPS: Brokers = Brokers::NOT_AMPS;
pub(super) const ANY_COUNT: Shape = Shape::Count { min: 0, max: MESSAGES_MAX };
pub(super) const POSITIVE: Shape = Shape::Count { min: 1, max: MESSAGES_MAX };
pub(super) const CONSUMERS: Shape = Shape::Count { min: 0, max: CONSUMERS_MAX };

choice! {
    pub enum BrokerKind {
        Rabbitmq = "rabbitmq", "RabbitMQ";
        Amps = "amps", "AMPS";
        Folders = "folders", "Folders";
    }
}

choice! {
    pub enum QueueType {
        Quorum = "quorum", "Quorum";
        Classic = "classic", "Classic";
    }
}

choice! {
    pub enum Overflow {
        RejectPublish = "reject-publish", "Refuse the new message";
        DropHead = "drop-head", "Drop the oldest";
        RejectPublishDlx = "reject-publish-dlx", "Refuse and dead-letter it";
    }
}

choice! {
    pub enum Confirms {
        Off = "off", "Off";
        Each = "each", "Wait each";
        Batch = "batch", "Batch";
        Window = "window", "Window";
    }
}

choice! {
    pub enum AckMode {
        OnReceipt = "on-receipt", "On receipt";
        AfterWork = "after-work", "After work";
        Never = "never", "Never";
    }
}

choice! {
    pub enum Backoff {
        None = "none", "None";
        Fixed = "fixed", "Fixed";
        Exponential = "exponential", "Exponential";
    }
}

choice! {
    pub enum Jitter {
        None = "none", "None";
        Equal = "equal", "Equal";
        Full = "full", "Full";
        Decorrelated = "decorrelated", "Decorrelated";
    }
}

choice! {
    pub enum OnFailure {
        Retry = "retry", "Retry after a backoff";
        Requeue = "requeue", "Requeue at once";
        Reject = "reject", "Reject it";
        Swallow = "swallow", "Swallow it and ack";
    }
}

choice! {
    pub enum BackoffIn {
        Broker = "broker", "Broker";
        Worker = "worker", "Worker";
    }
}

choice! {
    pub enum Idempotency {
        Atomic = "atomic", "Atomic claim";
        CheckThenRecord = "check-then-record", "Check, then record";
    }
}

choice! {
    pub enum AmpsClient {
        Ha = "ha", "HA client";
        Plain = "plain", "Plain client";
    }
}

choice! {
    pub enum AmpsHandler {
        FailedWrite = "failed-write", "FailedWriteHandler";
        LastChance = "last-chance", "LastChanceMessageHandler";
        None = "none", "None";
    }
}

choice! {
    pub enum AmpsVersion {
        Five = "5", "5 or later";
        Four = "4", "Before 5";
    }
}

record! {
    /// The links between the clients and the broker.
    pub struct Network {
        latency: Micros = 5 * MS => setting("latency", "Latency", Shape::DURATION,
            "One way, on every link."),
        heartbeat: Option<Micros> = Some(10 * SECOND) => setting("heartbeat", "Heartbeat", Shape::TIMEOUT,
            "A link that is silent this long is given up. RabbitMQ suggests 60 s.").or_none(),
        reconnect: Micros = 500 * MS => setting("reconnect", "Reconnect after", Shape::TIMEOUT,
            "The pause before each attempt to connect again."),
    }
}

record! {
    /// The broker, and its one work queue unless the scenario lists queues.
    pub struct Broker {
        kind: BrokerKind = BrokerKind::Rabbitmq => setting("kind", "Broker", BrokerKind::SHAPE,
            "RabbitMQ is checked against recordings of 4.2.5. AMPS follows its documentation; no server was run. Folders follows Amazon SQS's documentation."),
        queue_type: QueueType = QueueType::Quorum => setting("queue-type", "Queue type", QueueType::SHAPE,
            "Quorum syncs to disk before it confirms. Classic, RabbitMQ's default, does not.").only(RABBITMQ),
        durable: bool = true => setting("durable", "Durable queue", Shape::Flag,
            "Off: a restart deletes the queue. A quorum queue is always durable.").only(RABBITMQ),
        binding: String = "order.*".into() => setting("binding", "Binding", Shape::Text,
            "The keys that reach the queue: * is one word, # any number.").only(RABBITMQ),
        max_length: Option<u32> = None => setting("max-length", "Length limit", ANY_COUNT,
            "The most messages that may wait in the queue.").or_none().only(NOT_AMPS),
        overflow: Overflow = Overflow::RejectPublish => setting("overflow", "When full", Overflow::SHAPE,
            "Which message gives way. RabbitMQ's default drops the oldest.").only(NOT_AMPS),
        dead_letter: bool = true => setting("dead-letter", "Dead-lettering", Shape::Flag,
            "Moves what is given up on to dead/. Off: RabbitMQ destroys it, as by default; the other brokers keep retrying."),
        dead_queue: bool = true => setting("dead-queue", "Dead-letter queue bound", Shape::Flag,
            "Off: the dead-letter exchange has no queue behind it.").only(RABBITMQ),
        redrive_resets: bool = true => setting("redrive-resets", "Redrive resets attempts", Shape::Flag,
            "Off: a redriven message keeps its spent attempts."),
        sync: Micros = 2 * MS => setting("sync", "Disk write", Shape::DURATION,
            "How long one write to disk takes."),
        publish_cost: Micros = 0 => setting("publish-cost", "Time per publish", Shape::DURATION,
            "How long the broker takes to read each publish."),
    }
}

record! {
    /// The publishing program.
    pub struct Publisher {
        messages: u32 = 5 => setting("messages", "Messages", ANY_COUNT,
            "How many to publish."),
        confirms: Confirms = Confirms::Window => setting("confirms", "Confirm mode", Confirms::SHAPE,
            "Each publish gets an ack or a nack. RabbitMQ's default is off.").only(NOT_AMPS),
        window: u32 = 3 => setting("window", "Window or batch size", POSITIVE,
            "The most messages that may be unconfirmed at once.").only(NOT_AMPS),
        mandatory: bool = true => setting("mandatory", "Mandatory", Shape::Flag,
            "Without it, what matches no queue is dropped, and still confirmed. RabbitMQ's default is off.").only(RABBITMQ),
        persistent: bool = true => setting("persistent", "Persistent", Shape::Flag,
            "Asks for a disk write. RabbitMQ's default is off; its quorum queues write anyway.").only(NOT_AMPS),
        exchange: String = "orders".into() => setting("exchange", "Exchange", Shape::Text,
            "Where the publisher sends. Empty is the default exchange.").only(RABBITMQ),
        routing_key: String = "order.created".into() => setting("routing-key", "Routing key", Shape::Text,
            "Must match the queue's binding.").only(RABBITMQ),
        ttl: Option<Micros> = None => setting("ttl", "Message TTL", Shape::DURATION,
            "A message that waits this long in a queue expires.").or_none().only(RABBITMQ),
        confirm_timeout: Option<Micros> = Some(5 * SECOND) => setting("confirm-timeout", "Confirm timeout", Shape::TIMEOUT,
            "How long to wait for a confirm. Most clients wait for ever.").or_none().only(NOT_AMPS),
        resend: bool = true => setting("resend", "Resend if unconfirmed", Shape::Flag,
            "After a nack, error or timeout, not a return. No client does it for you."),
        resends: u32 = 3 => setting("resends", "Resends", Shape::Count { min: 0, max: 1_000 },
            "How often to resend before giving up."),
        resend_delay: Micros = 500 * MS => setting("resend-delay", "Resend after", Shape::DURATION,
            "The pause after a nack or a refusal."),
        outbox: bool = true => setting("outbox", "Outbox", Shape::Flag,
            "Keeps what is unconfirmed on disk, so that it survives a publisher crash."),
        interval: Micros = 0 => setting("interval", "Time between messages", Shape::DURATION,
            "The pause between two new messages. With AMPS, which never waits for an ack, it starts at 1 ms."),
        return_listener: bool = true => setting("return-listener", "Return listener", Shape::Flag,
            "Off, as in a new client: a returned message reaches no code.").only(RABBITMQ),
        honour_multiple: bool = true => setting("honour-multiple", "Honour “multiple”", Shape::Flag,
            "One ack can cover every earlier publish. Off: only the last one counts.").only(NOT_AMPS),
        pause_when_blocked: bool = false => setting("pause-when-blocked", "Pause when blocked", Shape::Flag,
            "Sends nothing more until the broker says that it reads again.").only(RABBITMQ),
        wait_before_exit: bool = true => setting("wait-before-exit", "Wait before exit", Shape::Flag,
            "Off: the program exits after its last publish, and what is still on the wire is gone."),
    }
}

record! {
    /// The consuming program. Each delivery gets its own handler.
    pub struct Consumer {
        count: u32 = 1 => setting("count", "Consumers", CONSUMERS,
            "How many share the queue."),
        ack: AckMode = AckMode::AfterWork => setting("ack", "Acknowledge", AckMode::SHAPE,
            "The ack tells the broker that it may delete the message."),
        prefetch: u32 = 1 => setting("prefetch", "Prefetch", Shape::Count { min: 0, max: 65_535 },
            "Unacknowledged messages per consumer. 0, RabbitMQ's default, is no limit."),
        work: Micros = 20 * MS => setting("work", "Work time", Shape::DURATION,
            "From the handler's start to its database write."),
        timeout: Option<Micros> = Some(MINUTE) => setting("timeout", "Ack timeout", Shape::TIMEOUT,
            "Then an unacknowledged message goes back. RabbitMQ's default is 30 min, SQS's 30 s.").or_none(),
        attempts: Option<u32> = Some(3) => setting("attempts", "Attempts", Shape::Count { min: 1, max: 10_000 },
            "Deliveries before dead/. RabbitMQ's default is 21 (quorum) or no limit (classic), SQS's 10.").or(&[("unlimited", UNSET)]),
        backoff: Backoff = Backoff::Exponential => setting("backoff", "Backoff", Backoff::SHAPE,
            "The wait after a failure. On RabbitMQ, which has none, it takes wait queues."),
        backoff_base: Micros = SECOND => setting("backoff-base", "Backoff base", Shape::DURATION,
            "The fixed wait. An exponential wait is this, doubled for each failure."),
        backoff_cap: Micros = 30 * SECOND => setting("backoff-cap", "Backoff cap", Shape::DURATION,
            "The longest wait."),
        jitter: Jitter = Jitter::Full => setting("jitter", "Jitter", Jitter::SHAPE,
            "Makes waits random, so that retries do not arrive together."),
        idempotent: bool = true => setting("idempotent", "Idempotent", Shape::Flag,
            "Records each message's id, and skips work that is already done."),
        idempotency: Idempotency = Idempotency::Atomic => setting("idempotency", "Id is recorded by", Idempotency::SHAPE,
            "Atomic: in the transaction that does the work. Otherwise a crash or a second handler can come between."),
        on_failure: OnFailure = OnFailure::Retry => setting("on-failure", "On failure", OnFailure::SHAPE,
            "What the handler does when its work fails."),
        backoff_in: BackoffIn = BackoffIn::Broker => setting("backoff-in", "Backoff waits in", BackoffIn::SHAPE,
            "A worker that sleeps keeps its prefetch slot, and the ack timeout runs on."),
        extend: bool = false => setting("extend", "Extend the timeout", Shape::Flag,
            "A running handler renews its timeout when half of it is gone.").only(Brokers::NOT_RABBITMQ),
    }
}

record! {
    /// The consumers' database.
    pub struct Database {
        capacity: Option<u32> = None => setting("capacity", "Capacity", POSITIVE,
            "Handlers that it can serve at once. One more knocks it down.").or(&[("unlimited", UNSET)]),
        recovery: Micros = SECOND => setting("recovery", "Recovery time", Shape::TIMEOUT,
            "How long it stays down after an overload."),
    }
}

record! {
    /// The AMPS client and server.
    pub struct Amps {
        client: AmpsClient = AmpsClient::Ha => setting("client", "Client", AmpsClient::SHAPE,
            "HA keeps each message in a publish store until a persisted ack. Plain keeps nothing and asks for nothing."),
        transaction_log: bool = true => setting("transaction-log", "Transaction log", Shape::Flag,
            "Messages survive a restart, and one persisted ack covers many."),
        request_ack: u32 = Amps::ASK_NONE => setting("request-ack", "Request an ack", POSITIVE,
            "When your own code asks; a number N is every Nth. A publish store always asks for persisted.")
            .or(&[("none", Amps::ASK_NONE as u64), ("first", Amps::ASK_FIRST as u64), ("every", 1)]),
        handler: AmpsHandler = AmpsHandler::FailedWrite => setting("handler", "Handler", AmpsHandler::SHAPE,
            "Hears of a failure only if an ack was asked for. FailedWriteHandler needs client 5."),
        version: AmpsVersion = AmpsVersion::Five => setting("version", "Client version", AmpsVersion::SHAPE,
            "Before 5, only a completed ack reaches your code, and only in the last-chance handler."),
        ack_conflation: Micros = SECOND => setting("ack-conflation", "Conflation interval", Shape::TIMEOUT,
            "How often a server with a transaction log sends its merged ack."),
    }
}

impl Amps {
    pub const ASK_NONE: u32 = 0;
    pub const ASK_FIRST: u32 = u32::MAX;

    /// Whether the program itself asks for an ack on its `nth` message, counting from 1.
    pub fn asks_by_hand(&self, nth: u32) -> bool {
        match self.request_ack {
            Self::ASK_NONE => false,
            Self::ASK_FIRST => nth == 1,
            period => nth.is_multiple_of(period),
        }
    }
}
