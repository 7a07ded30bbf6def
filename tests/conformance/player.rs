//! Plays the steps of a case, as `tests/rabbitmq/README.md` describes them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use acklab::scenario::time::{MS, SECOND};
use acklab::scenario::{ExchangeType, Overflow, QueueType, Scenario};
use acklab::sim::brokers::node::BrokerNode;
use acklab::sim::brokers::rabbitmq::{
    DEFAULT_CONSUMER_TIMEOUT, DEFAULT_DELIVERY_LIMIT, Envelope, Frame, Rabbit, RabbitMq,
};
use acklab::sim::protocol::{ConnectionId, MemberChange, Server, Stop};
use acklab::sim::topology::{BUILT_IN_EXCHANGES, DeadLetter, Destination, ExchangeSpec, QueueSpec};
use acklab::sim::{MemberId, NEVER, Place, QueueId, Reason, Trace};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::witness::{Due, Witness};

/// The recorder's node is set to retry dead letters this often.
const DEAD_LETTER_RETRY_MS: u64 = 500;

/// What a cluster is given to come to rest after a step. An election takes less, and noticing a cut far more.
const CLUSTER_REST: u64 = 500 * MS;

/// A cluster's disks take time, so that a fault can come in the middle of a write.
const CLUSTER_SYNC: u64 = MS;

/// Enough tasks for a publish to be read, written and confirmed.
const HEAD_START_MAX: u64 = 7;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase", deny_unknown_fields)]
#[rustfmt::skip]
enum Step {
    Exchange { name: String, r#type: String, alternate: Option<String> },
    Queue { name: String, r#type: String, durable: Option<bool>, #[serde(default)] args: Arguments },
    Bind { queue: String, exchange: String, #[serde(default)] key: String },
    Link { exchange: String, to: String, #[serde(default)] key: String },
    Unbind { queue: String, exchange: String, #[serde(default)] key: String },
    Delete { queue: Option<String>, exchange: Option<String> },
    Look { queue: String, #[serde(default)] drain: bool, #[serde(rename = "node")] _node: Option<MemberId> },
    Open { ch: String, conn: Option<String>, heartbeat: Option<u64>, node: Option<MemberId> },
    Declare { ch: String, queue: String, r#type: String },
    Beat { conn: String },
    Confirm { ch: String },
    Publish(serde_json::Map<String, Value>),
    Qos { ch: String, prefetch: u32 },
    Consume { ch: String, queue: String, consumer: String, #[serde(default)] auto_ack: bool },
    Cancel { ch: String, consumer: String },
    Ack { ch: String, tag: u32, #[serde(default)] multiple: bool },
    Nack { ch: String, tag: u32, requeue: bool, #[serde(default)] multiple: bool },
    Reject { ch: String, tag: u32, requeue: bool },
    Close { ch: String },
    Cut { conn: String },
    Permit { exchanges: Vec<String> },
    Alarm { on: bool },
    Restart { #[serde(default)] kill: bool },
    Kill { nodes: Vec<MemberId> },
    Stop { nodes: Vec<MemberId> },
    Start { nodes: Vec<MemberId> },
    Isolate { nodes: Vec<MemberId> },
    Heal {},
    Wait { ms: u64 },
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Arguments {
    x_max_length: Option<u32>,
    x_overflow: Option<String>,
    x_single_active_consumer: Option<bool>,
    x_message_ttl: Option<u64>,
    x_dead_letter_exchange: Option<String>,
    x_dead_letter_routing_key: Option<String>,
    x_dead_letter_strategy: Option<String>,
    x_delivery_limit: Option<i64>,
    x_consumer_timeout: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Publish {
    ch: String,
    body: String,
    #[serde(default)]
    exchange: String,
    #[serde(default)]
    key: String,
    #[serde(default)]
    mandatory: bool,
    persistent: Option<bool>,
    ttl: Option<u64>,
    headers_of: Option<Delivery>,
}

#[derive(Deserialize)]
struct Delivery {
    ch: String,
    tag: u32,
}

/// A queue with RabbitMQ's own defaults for the arguments that a case leaves out.
fn queue_spec(name: &str, kind: &str, durable: bool, args: Arguments) -> Result<QueueSpec, String> {
    let kind = QueueType::from_word(kind).ok_or(format!("unknown queue type {kind}"))?;
    let overflow = args.x_overflow.as_deref().unwrap_or("drop-head");
    Ok(QueueSpec {
        name: name.into(),
        kind,
        durable,
        place: Place::Inbox,
        max_length: args.x_max_length,
        overflow: Overflow::from_word(overflow).ok_or(format!("unknown overflow {overflow}"))?,
        ttl: args.x_message_ttl.map(|ms| ms * MS),
        dead_letter: args.x_dead_letter_exchange.map(|exchange| DeadLetter {
            exchange: exchange.into(),
            key: args.x_dead_letter_routing_key.map(Arc::from),
            at_least_once: args.x_dead_letter_strategy.as_deref() == Some("at-least-once"),
        }),
        delivery_limit: u32::try_from(args.x_delivery_limit.unwrap_or(DEFAULT_DELIVERY_LIMIT.into()))
            .ok()
            .filter(|_| kind == QueueType::Quorum),
        single_active: args.x_single_active_consumer.unwrap_or(false),
        consumer_timeout: Some(args.x_consumer_timeout.map_or(DEFAULT_CONSUMER_TIMEOUT, |ms| ms * MS)),
    })
}

/// A connection that has agreed on a heartbeat.
struct Watched {
    /// It has that heartbeat, and so the lab's rule for when a silent client is cut off.
    scenario: Scenario,
    opened: u64,
    last_frame: u64,
}

impl Watched {
    fn cut_off_at(&self) -> u64 {
        self.opened
            + self.scenario.silence_noticed(self.last_frame - self.opened).expect("it has a heartbeat")
    }
}

pub struct Player {
    broker: BrokerNode<RabbitMq>,
    witness: Witness,
    watched: BTreeMap<ConnectionId, Watched>,
    nodes: MemberId,
    isolated: Vec<MemberId>,
    /// How many tasks the broker does between a step that is not waited for and the next.
    head_start: u64,
    is_at_rest: bool,
}

impl Player {
    /// `consumers` are the case's consumer tags, which the broker takes in alphabetical order.
    /// The `seed` decides a cluster's races.
    pub fn new(consumers: BTreeSet<&str>, nodes: MemberId, seed: u64) -> Player {
        let sync = if nodes > 1 { CLUSTER_SYNC } else { 0 };
        let mut rabbit = Rabbit::empty(sync, DEAD_LETTER_RETRY_MS * MS).with_nodes(nodes, seed);
        for (name, kind) in BUILT_IN_EXCHANGES {
            rabbit.routes_mut().declare(ExchangeSpec { name: name.into(), kind, alternate: None });
        }
        let mut witness = Witness::default();
        for consumer in consumers {
            witness.number_of(consumer);
        }
        let (watched, isolated) = Default::default();
        let head_start = seed % (HEAD_START_MAX + 1);
        Player {
            broker: BrokerNode::new(rabbit),
            witness,
            watched,
            nodes,
            isolated,
            head_start,
            is_at_rest: true,
        }
    }

    fn rabbit(&mut self) -> (&mut Rabbit, &mut Witness) {
        (&mut self.broker.server, &mut self.witness)
    }

    fn queue(&mut self, name: &str) -> Result<QueueId, String> {
        self.rabbit().0.queue_named(name).ok_or(format!("there is no queue {name}"))
    }

    fn send(&mut self, channel: &str, frame: Frame) -> Result<(), String> {
        self.send_traced(channel, Trace::NONE, frame)
    }

    fn send_traced(&mut self, channel: &str, trace: Trace, frame: Frame) -> Result<(), String> {
        let channel = self.witness.channel(channel)?;
        self.hear_from(channel.connection);
        self.broker.receive(channel, trace, Some(frame), &mut self.witness);
        Ok(())
    }

    fn hear_from(&mut self, connection: ConnectionId) {
        if let Some(watched) = self.watched.get_mut(&connection) {
            watched.last_frame = self.witness.now;
        }
    }

    fn watch(&mut self, connection: ConnectionId, heartbeat_s: u64) {
        let (mut scenario, now) = (Scenario::default(), self.witness.now);
        scenario.network.heartbeat = Some(heartbeat_s * SECOND);
        self.watched.insert(connection, Watched { scenario, opened: now, last_frame: now });
    }

    /// When the next silent connection is cut off, and which it is.
    fn next_cut_off(&self) -> Option<(u64, ConnectionId)> {
        self.watched.iter().map(|(connection, watched)| (watched.cut_off_at(), *connection)).min()
    }

    /// Runs until nothing more can happen by `time`.
    fn run_until(&mut self, time: u64) {
        self.run_tasks(u64::MAX, time);
    }

    fn run_tasks(&mut self, count: u64, until: u64) {
        for _ in 0..count {
            let Some(due) = self.witness.next_timer(until) else { return };
            match due {
                Due::Read => self.broker.read_next(&mut self.witness),
                Due::HangUp(connection, reason) => {
                    self.broker.disconnect(connection, reason, &mut self.witness)
                }
                Due::Timer(timer) => self.broker.server.on_timer(timer, &mut self.witness),
            }
            self.broker.server.check_invariants();
        }
    }

    fn pass(&mut self, duration: u64) {
        let end = self.witness.now + duration;
        while let Some((time, connection)) = self.next_cut_off().filter(|(time, _)| *time <= end) {
            self.run_until(time);
            self.witness.now = time;
            self.watched.remove(&connection);
            self.witness.lose_connection(connection, None);
            self.broker.disconnect(connection, Reason::Cut, &mut self.witness);
        }
        self.run_until(end);
        self.witness.now = end;
    }

    /// Does one step, and returns what the clients saw. If it is not waited for, that is left to the next.
    pub fn play(&mut self, step: &Value) -> Result<Option<Vec<Value>>, String> {
        let mut step = step.clone();
        let fields = step.as_object_mut().ok_or("a step must be an object")?;
        fields.remove("saw");
        let settles = fields.remove("settle") != Some(json!(false));
        let mut looked = Vec::new();
        if std::mem::replace(&mut self.is_at_rest, settles) {
            // No two steps share an instant, which a TTL of 0 would show.
            self.pass(1);
        } else {
            self.run_tasks(self.head_start, self.witness.now + 4 * CLUSTER_SYNC);
        }
        self.perform(Step::deserialize(step).map_err(|error| error.to_string())?, &mut looked)?;
        if !settles {
            return Ok(None);
        }
        self.pass(if self.nodes > 1 { CLUSTER_REST } else { 0 });
        self.witness.check_ledger(&self.broker.server.holdings())?;
        looked.extend(self.witness.take_events());
        Ok(Some(looked))
    }

    /// A case counts nodes from 1.
    fn member(&self, node: MemberId) -> Result<MemberId, String> {
        (1..=self.nodes).contains(&node).then(|| node - 1).ok_or(format!("there is no node {node}"))
    }

    fn change_members(&mut self, nodes: &[MemberId], change: MemberChange) -> Result<(), String> {
        if self.nodes == 1 {
            return Err("only a cluster has nodes to stop or cut off".into());
        }
        for node in nodes {
            let member = self.member(*node)?;
            if let MemberChange::Stop(how) = change {
                let connections = self.witness.lose_member(member, how == Stop::Kill);
                self.broker.forget_reading(&connections, &mut self.witness);
            }
            self.broker.server.on_member(member, change, &mut self.witness);
        }
        Ok(())
    }

    fn perform(&mut self, step: Step, looked: &mut Vec<Value>) -> Result<(), String> {
        match step {
            Step::Exchange { name, r#type, alternate } => {
                let kind = ExchangeType::from_word(&r#type)
                    .ok_or(format!("unknown exchange type {type}", type = r#type))?;
                self.rabbit().0.routes_mut().declare(ExchangeSpec {
                    name: name.into(),
                    kind,
                    alternate: alternate.map(Arc::from),
                });
            }
            Step::Queue { name, r#type, durable, args } => {
                let spec = queue_spec(&name, &r#type, durable.unwrap_or(true), args)?;
                if self.queue(&name).is_err() {
                    self.rabbit().0.add_queue(Arc::new(spec));
                }
            }
            Step::Bind { queue, exchange, key } => {
                let queue = Destination::Queue(self.queue(&queue)?);
                self.rabbit().0.routes_mut().bind(&exchange, queue, &key);
            }
            Step::Link { exchange, to, key } => {
                self.rabbit().0.routes_mut().bind(&exchange, Destination::Exchange(to.into()), &key)
            }
            Step::Unbind { queue, exchange, key } => {
                let queue = self.queue(&queue).ok().map(Destination::Queue);
                let routes = self.rabbit().0.routes_mut();
                routes.unbind(|source, it| {
                    source == exchange && Some(&it.destination) == queue.as_ref() && *it.key == key
                });
            }
            Step::Delete { queue: Some(queue), .. } => {
                if let Ok(queue) = self.queue(&queue) {
                    let (rabbit, witness) = self.rabbit();
                    rabbit.delete_queue(queue, witness);
                }
            }
            Step::Delete { exchange, .. } => {
                self.rabbit().0.routes_mut().delete(&exchange.ok_or("delete what?")?)
            }
            Step::Look { queue, drain, .. } => self.look(&queue, drain, looked),
            Step::Open { ch, conn, heartbeat, node } => {
                self.witness.open(&ch, conn.as_ref().unwrap_or(&ch), self.member(node.unwrap_or(1))?);
                if let Some(seconds) = heartbeat {
                    let channel = self.witness.channel(&ch)?;
                    self.watch(channel.connection, seconds);
                }
                self.send(&ch, Frame::Open)?;
            }
            Step::Declare { ch, queue, r#type } => {
                let spec = queue_spec(&queue, &r#type, true, Arguments::default())?;
                self.send(&ch, Frame::Declare(Arc::new(spec)))?;
            }
            Step::Beat { conn } => self.hear_from(self.witness.connection(&conn)?),
            Step::Confirm { ch } => {
                self.witness.select_confirms(&ch)?;
                self.send(&ch, Frame::SelectConfirms)?;
            }
            Step::Publish(mut shared) => {
                let Some(Value::Array(entries)) = shared.remove("msgs") else {
                    return Err("publish needs msgs".into());
                };
                for entry in entries {
                    let mut publish = shared.clone();
                    publish.extend(
                        entry
                            .as_object()
                            .cloned()
                            .unwrap_or_else(|| [("body".into(), entry)].into_iter().collect()),
                    );
                    self.publish(
                        Publish::deserialize(Value::Object(publish)).map_err(|error| error.to_string())?,
                    )?;
                }
            }
            Step::Qos { ch, prefetch } => self.send(&ch, Frame::Prefetch(prefetch))?,
            Step::Consume { ch, queue, consumer, auto_ack } => {
                let consumer = self.witness.number_of(&consumer);
                self.send(&ch, Frame::Consume { queue: queue.into(), consumer, auto_ack })?;
            }
            Step::Cancel { ch, consumer } => {
                let consumer = self.witness.number_of(&consumer);
                self.send(&ch, Frame::Cancel { consumer })?;
            }
            Step::Ack { ch, tag, multiple } => {
                self.send(&ch, Frame::Ack { tag, multiple, reason: Reason::Acked })?
            }
            Step::Nack { ch, tag, requeue, multiple } => {
                self.send(&ch, Frame::Nack { tag, multiple, requeue })?
            }
            Step::Reject { ch, tag, requeue } => {
                self.send(&ch, Frame::Nack { tag, multiple: false, requeue })?
            }
            Step::Close { ch } => self.send(&ch, Frame::Close)?,
            Step::Cut { conn } => {
                self.broker.disconnect(self.witness.cut(&conn)?, Reason::Cut, &mut self.witness)
            }
            Step::Permit { exchanges } => {
                self.rabbit().0.permit(Some(exchanges.into_iter().map(Arc::from).collect()))
            }
            Step::Alarm { on: true } => self.broker.block_until(NEVER),
            Step::Alarm { on: false } => self.broker.unblock(&mut self.witness),
            Step::Restart { kill } => {
                self.broker.stop(if kill { Stop::Kill } else { Stop::Clean }, &mut self.witness);
                self.witness.lose_broker(kill);
                // A real node forgets an alarm that was raised by hand.
                self.broker.blocked_until = None;
                self.broker.server.start(&mut self.witness);
            }
            Step::Kill { nodes } => self.change_members(&nodes, MemberChange::Stop(Stop::Kill))?,
            Step::Stop { nodes } => self.change_members(&nodes, MemberChange::Stop(Stop::Clean))?,
            Step::Start { nodes } => self.change_members(&nodes, MemberChange::Start)?,
            Step::Isolate { nodes } => {
                self.change_members(&nodes, MemberChange::Isolate)?;
                self.isolated.extend(nodes);
            }
            Step::Heal {} => {
                let nodes = std::mem::take(&mut self.isolated);
                self.change_members(&nodes, MemberChange::Rejoin)?;
            }
            Step::Wait { ms } => self.pass(ms * MS),
        }
        Ok(())
    }

    fn publish(&mut self, publish: Publish) -> Result<(), String> {
        let mut envelope = Envelope {
            exchange: publish.exchange.into(),
            key: publish.key.into(),
            persistent: publish.persistent.unwrap_or(true),
            ttl: publish.ttl.map(|ms| ms * MS),
            ..Envelope::default()
        };
        if let Some(Delivery { ch, tag }) = publish.headers_of {
            (envelope.deaths, envelope.count_copied) = self.witness.headers_of(&ch, tag)?;
            envelope.deaths_copied = true;
        }
        let trace = Trace::of(self.witness.count_publish(&publish.ch, &publish.body)?);
        let frame = Frame::Publish { envelope: Arc::new(envelope), mandatory: publish.mandatory };
        self.send_traced(&publish.ch, trace, frame)
    }

    fn look(&mut self, name: &str, drain: bool, looked: &mut Vec<Value>) {
        let Ok(queue) = self.queue(name) else { return looked.push(json!({"ev": "missing", "queue": name})) };
        looked.push(json!({"ev": "depth", "queue": name, "ready": self.rabbit().0.ready_count(queue)}));
        while let (true, (rabbit, witness)) = (drain, self.rabbit()) {
            let Some((message, redelivered, count)) = rabbit.get(queue, witness) else { break };
            looked.push(witness.describe(
                json!({"ev": "message"}),
                message.trace.message,
                &message.envelope,
                redelivered,
                count,
            ));
            self.run_until(self.witness.now);
        }
    }
}
