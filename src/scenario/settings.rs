//! The settings: each one's key, default, range and role, and when it matters.

use super::limits::{CONSUMERS_MAX, MESSAGES_MAX};
use super::record::Role::{Address, Purpose, Safety, World};
use super::record::{Shape, UNSET, choice, record, setting};
use super::time::{MINUTE, MS, Micros, SECOND};
use super::{BrokerKind, Feature, Scenario};
use crate::words::ids;

pub(super) const ANY_COUNT: Shape = Shape::Count { min: 0, max: MESSAGES_MAX };
pub(crate) const POSITIVE: Shape = Shape::Count { min: 1, max: MESSAGES_MAX };
/// An even number of nodes survives no more losses than the odd number below it.
const CLUSTER_SIZES: &[u64] = &[1, 3, 5];
pub(super) const NODE: Shape = Shape::Count { min: 1, max: CLUSTER_SIZES[CLUSTER_SIZES.len() - 1] };
pub(super) const CONSUMERS: Shape = Shape::Count { min: 0, max: CONSUMERS_MAX };

choice! {
    pub enum QueueType {
        Quorum = "quorum", queue_type_quorum;
        Classic = "classic", queue_type_classic;
    }
}

choice! {
    pub enum Overflow {
        RejectPublish = "reject-publish", overflow_reject_publish;
        DropHead = "drop-head", overflow_drop_head;
        RejectPublishDlx = "reject-publish-dlx", overflow_reject_publish_dlx;
    }
}

choice! {
    pub enum Confirms {
        Off = "off", confirms_off;
        Each = "each", confirms_each;
        Batch = "batch", confirms_batch;
        Window = "window", confirms_window;
    }
}

choice! {
    pub enum AckMode {
        OnReceipt = "on-receipt", ack_mode_on_receipt;
        AfterWork = "after-work", ack_mode_after_work;
        Never = "never", ack_mode_never;
    }
}

choice! {
    pub enum Backoff {
        None = "none", backoff_none;
        Fixed = "fixed", backoff_fixed;
        Exponential = "exponential", backoff_exponential;
    }
}

choice! {
    pub enum Jitter {
        None = "none", jitter_none;
        Equal = "equal", jitter_equal;
        Full = "full", jitter_full;
        Decorrelated = "decorrelated", jitter_decorrelated;
    }
}

choice! {
    pub enum OnFailure {
        Retry = "retry", on_failure_retry;
        Requeue = "requeue", on_failure_requeue;
        Reject = "reject", on_failure_reject;
        Swallow = "swallow", on_failure_swallow;
    }
}

choice! {
    pub enum BackoffIn {
        Broker = "broker", backoff_in_broker;
        Worker = "worker", backoff_in_worker;
    }
}

choice! {
    pub enum Idempotency {
        Atomic = "atomic", idempotency_atomic;
        CheckThenRecord = "check-then-record", idempotency_check_then_record;
    }
}

choice! {
    pub enum OnGiveUp {
        DeadLetter = "dead-letter", on_give_up_dead_letter;
        Ack = "ack", on_give_up_ack;
    }
}

choice! {
    pub enum OnRepeat {
        Ack = "ack", on_repeat_ack;
        Ignore = "ignore", on_repeat_ignore;
    }
}

choice! {
    pub enum Shutdown {
        Finish = "finish", shutdown_finish;
        Abandon = "abandon", shutdown_abandon;
        StaySubscribed = "stay-subscribed", shutdown_stay_subscribed;
    }
}

record! {
    /// The links between the clients and the broker.
    pub struct Network {
        latency: Micros = 5 * MS =>
            setting("latency", ids::key_network_latency, Shape::DURATION, World),
        heartbeat: Option<Micros> = Some(10 * SECOND) =>
            setting("heartbeat", ids::key_network_heartbeat, Shape::TIMEOUT, Safety).or_none(),
        reconnect: Micros = 500 * MS =>
            setting("reconnect", ids::key_network_reconnect, Shape::TIMEOUT, Safety),
    }
}

record! {
    /// The broker, and its one work queue unless the scenario lists queues.
    pub struct Broker {
        kind: BrokerKind = BrokerKind::ALL[0] =>
            setting("kind", ids::key_broker_kind, BrokerKind::SHAPE, Purpose),
        nodes: u32 = 1
            => setting("nodes", ids::key_broker_nodes, Shape::Counts(CLUSTER_SIZES), Purpose).needs(Feature::Cluster),
        queue_type: QueueType = QueueType::Quorum =>
            setting("queue-type", ids::key_broker_queue_type, QueueType::SHAPE, Safety)
                .needs(Feature::Routing).of_work_queue(),
        durable: bool = true =>
            setting("durable", ids::key_broker_durable, Shape::Flag, Safety)
                .needs(Feature::Routing).of_work_queue().matters_if(|it| it.broker.queue_type == QueueType::Classic),
        binding: String = "order.*".into() =>
            setting("binding", ids::key_broker_binding, Shape::Text, Address)
                .needs(Feature::Routing).of_work_queue()
                .matters_if(|it| !it.has_services() || it.services.iter().any(|it| it.on.is_none())),
        max_length: Option<u32> = None =>
            setting("max-length", ids::key_broker_max_length, ANY_COUNT, Purpose)
                .or_none().needs(Feature::LengthLimit).of_work_queue(),
        overflow: Overflow = Overflow::RejectPublish =>
            setting("overflow", ids::key_broker_overflow, Overflow::SHAPE, Safety)
                .needs(Feature::LengthLimit).of_work_queue().matters_if(|it| it.broker.max_length.is_some()),
        dead_letter: bool = true =>
            setting("dead-letter", ids::key_broker_dead_letter, Shape::Flag, Safety).of_work_queue(),
        dead_queue: bool = true =>
            setting("dead-queue", ids::key_broker_dead_queue, Shape::Flag, Safety)
                .needs(Feature::Routing).of_work_queue().matters_if(|it| it.broker.dead_letter),
        redrive_resets: bool = true =>
            setting("redrive-resets", ids::key_broker_redrive_resets, Shape::Flag, Safety),
        sync: Micros = 2 * MS =>
            setting("sync", ids::key_broker_sync, Shape::DURATION, World),
        publish_cost: Micros = 0 =>
            setting("publish-cost", ids::key_broker_publish_cost, Shape::DURATION, World),
    }
}

record! {
    /// The publishing program.
    pub struct Publisher {
        messages: u32 = 5 =>
            setting("messages", ids::key_publisher_messages, ANY_COUNT, Purpose),
        confirms: Confirms = Confirms::Window =>
            setting("confirms", ids::key_publisher_confirms, Confirms::SHAPE, Safety).needs(Feature::Confirms),
        window: u32 = 3 =>
            setting("window", ids::key_publisher_window, POSITIVE, Safety)
                .needs(Feature::Confirms).matters_if(|it| matches!(it.publisher.confirms, Confirms::Batch | Confirms::Window)),
        mandatory: bool = true =>
            setting("mandatory", ids::key_publisher_mandatory, Shape::Flag, Safety).needs(Feature::Routing),
        persistent: bool = true =>
            setting("persistent", ids::key_publisher_persistent, Shape::Flag, Safety).needs(Feature::Confirms),
        exchange: String = "orders".into() =>
            setting("exchange", ids::key_publisher_exchange, Shape::Text, Address)
                .needs(Feature::Routing).matters_if(Scenario::lists_queues),
        routing_key: String = "order.created".into() =>
            setting("routing-key", ids::key_publisher_routing_key, Shape::Text, Address)
                .needs(Feature::Routing).or_services(),
        ttl: Option<Micros> = None =>
            setting("ttl", ids::key_publisher_ttl, Shape::DURATION, Purpose)
                .or_none().needs(Feature::Routing),
        confirm_timeout: Option<Micros> = Some(5 * SECOND) =>
            setting("confirm-timeout", ids::key_publisher_confirm_timeout, Shape::TIMEOUT, Safety)
                .or_none().needs(Feature::Confirms).matters_if(keeps_unconfirmed),
        resend: bool = true =>
            setting("resend", ids::key_publisher_resend, Shape::Flag, Safety)
                .matters_if(keeps_unconfirmed),
        resends: u32 = 3 =>
            setting("resends", ids::key_publisher_resends, Shape::Count { min: 0, max: 1_000 }, Safety).matters_if(resends),
        resend_delay: Micros = 500 * MS =>
            setting("resend-delay", ids::key_publisher_resend_delay, Shape::DURATION, Safety).matters_if(resends),
        outbox: bool = true =>
            setting("outbox", ids::key_publisher_outbox, Shape::Flag, Safety),
        interval: Micros = 0 =>
            setting("interval", ids::key_publisher_interval, Shape::DURATION, Purpose),
        return_listener: bool = true =>
            setting("return-listener", ids::key_publisher_return_listener, Shape::Flag, Safety)
                .needs(Feature::Routing).matters_if(|it| it.publisher.mandatory),
        honour_multiple: bool = true =>
            setting("honour-multiple", ids::key_publisher_honour_multiple, Shape::Flag, Safety)
                .needs(Feature::Confirms).matters_if(keeps_unconfirmed),
        pause_when_blocked: bool = false =>
            setting("pause-when-blocked", ids::key_publisher_pause_when_blocked, Shape::Flag, Safety).needs(Feature::Routing),
        wait_before_exit: bool = true =>
            setting("wait-before-exit", ids::key_publisher_wait_before_exit, Shape::Flag, Safety),
        node: u32 = 1
            => setting("node", ids::key_publisher_node, NODE, Purpose).needs(Feature::Cluster).matters_if(Scenario::is_cluster),
        keys: Vec<String> = Vec::new() => setting("keys", ids::key_publisher_keys, Shape::List, Purpose),
    }
}

record! {
    /// The consuming program, and the defaults of each service.
    pub struct Consumer {
        count: u32 = 1 =>
            setting("count", ids::key_consumer_count, CONSUMERS, Safety).of_work_queue(),
        ack: AckMode = AckMode::AfterWork =>
            setting("ack", ids::key_consumer_ack, AckMode::SHAPE, Safety),
        prefetch: u32 = 1 =>
            setting("prefetch", ids::key_consumer_prefetch, Shape::Count { min: 0, max: 65_535 }, Safety),
        work: Micros = 20 * MS =>
            setting("work", ids::key_consumer_work, Shape::DURATION, World),
        timeout: Option<Micros> = Some(MINUTE) =>
            setting("timeout", ids::key_consumer_timeout, Shape::TIMEOUT, Safety).or_none(),
        attempts: Option<u32> = Some(3) =>
            setting("attempts", ids::key_consumer_attempts, Shape::Count { min: 1, max: 10_000 }, Safety)
                .or(&[("unlimited", UNSET)]),
        backoff: Backoff = Backoff::Exponential =>
            setting("backoff", ids::key_consumer_backoff, Backoff::SHAPE, Safety).matters_if(retries),
        backoff_base: Micros = SECOND =>
            setting("backoff-base", ids::key_consumer_backoff_base, Shape::DURATION, Safety).matters_if(backs_off),
        backoff_cap: Micros = 30 * SECOND =>
            setting("backoff-cap", ids::key_consumer_backoff_cap, Shape::DURATION, Safety).matters_if(backs_off),
        jitter: Jitter = Jitter::Full =>
            setting("jitter", ids::key_consumer_jitter, Jitter::SHAPE, Safety).matters_if(backs_off),
        idempotent: bool = true =>
            setting("idempotent", ids::key_consumer_idempotent, Shape::Flag, Safety),
        idempotency: Idempotency = Idempotency::Atomic =>
            setting("idempotency", ids::key_consumer_idempotency, Idempotency::SHAPE, Safety)
                .matters_if(|it| it.consumer.idempotent),
        on_failure: OnFailure = OnFailure::Retry =>
            setting("on-failure", ids::key_consumer_on_failure, OnFailure::SHAPE, Safety),
        backoff_in: BackoffIn = BackoffIn::Broker =>
            setting("backoff-in", ids::key_consumer_backoff_in, BackoffIn::SHAPE, Safety).matters_if(retries),
        extend: bool = false =>
            setting("extend", ids::key_consumer_extend, Shape::Flag, Safety)
                .needs(Feature::Leases).matters_if(|it| it.consumer.timeout.is_some()),
        concurrency: Option<u32> = None =>
            setting("concurrency", ids::key_consumer_concurrency, POSITIVE, Purpose).or(&[("unlimited", UNSET)]),
        blocks_heartbeats: bool = false =>
            setting("blocks-heartbeats", ids::key_consumer_blocks_heartbeats, Shape::Flag, Safety)
                .matters_if(|it| it.network.heartbeat.is_some()),
        on_give_up: OnGiveUp = OnGiveUp::DeadLetter =>
            setting("on-give-up", ids::key_consumer_on_give_up, OnGiveUp::SHAPE, Safety).matters_if(gives_up),
        on_repeat: OnRepeat = OnRepeat::Ack =>
            setting("on-repeat", ids::key_consumer_on_repeat, OnRepeat::SHAPE, Safety)
                .matters_if(|it| it.consumer.idempotent),
        single_active: bool = false =>
            setting("single-active", ids::key_consumer_single_active, Shape::Flag, Purpose),
        shutdown: Shutdown = Shutdown::Finish =>
            setting("shutdown", ids::key_consumer_shutdown, Shutdown::SHAPE, Safety),
        grace: Micros = 30 * SECOND =>
            setting("grace", ids::key_consumer_grace, Shape::DURATION, Safety)
                .matters_if(|it| it.consumer.shutdown != Shutdown::Abandon),
        node: u32 = 1
            => setting("node", ids::key_consumer_node, NODE, Purpose).needs(Feature::Cluster).matters_if(Scenario::is_cluster),
    }
}

record! {
    /// The consumers' database.
    pub struct Database {
        capacity: Option<u32> = None =>
            setting("capacity", ids::key_database_capacity, POSITIVE, World)
                .or(&[("unlimited", UNSET)]),
        recovery: Micros = SECOND =>
            setting("recovery", ids::key_database_recovery, Shape::TIMEOUT, World)
                .matters_if(|it| it.database.capacity.is_some()),
    }
}

fn keeps_unconfirmed(scenario: &Scenario) -> bool {
    (scenario.broker.kind.spec().keeps_unconfirmed)(scenario)
}

fn resends(scenario: &Scenario) -> bool {
    keeps_unconfirmed(scenario) && scenario.publisher.resend
}

fn retries(scenario: &Scenario) -> bool {
    scenario.consumer.on_failure == OnFailure::Retry
}

fn gives_up(scenario: &Scenario) -> bool {
    scenario.consumer.attempts.is_some()
        && matches!(scenario.consumer.on_failure, OnFailure::Retry | OnFailure::Reject)
}

fn backs_off(scenario: &Scenario) -> bool {
    retries(scenario) && scenario.consumer.backoff != Backoff::None
}
