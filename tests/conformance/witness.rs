//! Stands in for the clients of a case, and writes down what they see in the recorder's normal form.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use acklab::scenario::time::MS;
use acklab::sim::host::{Host, Timer};
use acklab::sim::protocol::{Channel, ConnectionId, Death, Message, ToClient};
use acklab::sim::{MessageId, Reason, What};
use serde_json::{Value, json};

#[derive(Default)]
struct Connection {
    name: String,
    open: bool,
    events: Vec<Value>,
}

struct Client {
    channel: Channel,
    confirming: bool,
    /// What each sequence number was given to.
    numbered: Vec<MessageId>,
    unconfirmed: BTreeSet<u32>,
    headers: BTreeMap<u32, (Vec<Death>, u32)>,
    /// Each with its rank and its message, which give the order within a step.
    events: Vec<((u8, MessageId), Value)>,
}

#[derive(Default)]
pub struct Witness {
    pub now: u64,
    next: VecDeque<Timer>,
    timers: BTreeMap<(u64, u64), Timer>,
    scheduled: u64,
    connections: Vec<Connection>,
    clients: BTreeMap<String, Client>,
    /// Bodies and consumer tags, numbered from 1.
    names: Vec<String>,
}

impl Witness {
    pub fn next_timer(&mut self, until: u64) -> Option<Timer> {
        self.next.pop_front().or_else(|| {
            let ((at, _), timer) =
                self.timers.first_entry().filter(|first| first.key().0 <= until)?.remove_entry();
            self.now = self.now.max(at);
            Some(timer)
        })
    }

    pub fn open(&mut self, name: &str, connection: &str) {
        let id = self.connections.iter().position(|known| known.name == connection).unwrap_or_else(|| {
            self.connections.push(Connection {
                name: connection.into(),
                open: true,
                ..Connection::default()
            });
            self.connections.len() - 1
        });
        let client = Client {
            channel: Channel { connection: id as ConnectionId, number: self.clients.len() as u32 + 1 },
            confirming: false,
            numbered: Vec::new(),
            unconfirmed: BTreeSet::new(),
            headers: BTreeMap::new(),
            events: Vec::new(),
        };
        self.clients.insert(name.into(), client);
    }

    fn client(&mut self, name: &str) -> Result<&mut Client, String> {
        self.clients.get_mut(name).ok_or(format!("there is no channel {name}"))
    }

    pub fn channel(&mut self, name: &str) -> Result<Channel, String> {
        Ok(self.client(name)?.channel)
    }

    pub fn select_confirms(&mut self, name: &str) -> Result<(), String> {
        self.client(name).map(|client| client.confirming = true)
    }

    pub fn number_of(&mut self, name: &str) -> u32 {
        self.names
            .iter()
            .position(|known| known == name)
            .map_or_else(|| self.add_name(name), |index| index as u32 + 1)
    }

    fn add_name(&mut self, name: &str) -> u32 {
        self.names.push(name.into());
        self.names.len() as u32
    }

    /// Gives a publish its own id, so that ids follow the order of publishing even where bodies repeat.
    pub fn count_publish(&mut self, channel: &str, body: &str) -> Result<MessageId, String> {
        let id = self.add_name(body);
        let client = self.client(channel)?;
        if client.confirming {
            client.numbered.push(id);
            client.unconfirmed.insert(client.numbered.len() as u32);
        }
        Ok(id)
    }

    pub fn headers_of(&mut self, channel: &str, tag: u32) -> Result<(Vec<Death>, u32), String> {
        self.client(channel)?.headers.get(&tag).cloned().ok_or(format!("{channel} had no delivery {tag}"))
    }

    pub fn cut(&mut self, name: &str) -> Result<ConnectionId, String> {
        let id = self
            .connections
            .iter()
            .position(|known| known.name == name)
            .ok_or(format!("there is no connection {name}"))?;
        self.connections[id].open = false;
        Ok(id as ConnectionId)
    }

    pub fn lose_broker(&mut self, killed: bool) {
        self.next.clear();
        self.timers.clear();
        for connection in self.connections.iter_mut().filter(|connection| connection.open) {
            let mut event = json!({"ev": "disconnected", "conn": connection.name});
            if !killed {
                event["code"] = json!(320);
            }
            connection.events.push(event);
            connection.open = false;
        }
    }

    pub fn describe(&self, mut event: Value, message: &Message, redelivered: bool, count: u32) -> Value {
        let envelope = &message.envelope;
        event["body"] = json!(self.names[message.id as usize - 1]);
        event["exchange"] = json!(*envelope.exchange);
        event["key"] = json!(*envelope.key);
        event["redelivered"] = json!(redelivered);
        if count > 0 {
            event["delivery_count"] = json!(count);
        }
        if let Some(ttl) = envelope.ttl {
            event["ttl"] = json!(ttl / MS);
        }
        if !envelope.deaths.is_empty() {
            event["deaths"] = envelope.deaths.iter().map(describe_death).collect();
        }
        event
    }

    pub fn take_events(&mut self) -> Vec<Value> {
        let mut connections: Vec<&mut Connection> = self.connections.iter_mut().collect();
        connections.sort_by(|one, other| one.name.cmp(&other.name));
        let mut events: Vec<Value> =
            connections.into_iter().flat_map(|connection| connection.events.drain(..)).collect();
        for client in self.clients.values_mut() {
            client.events.sort_by_key(|(order, _)| *order);
            let closed = client.events.iter().any(|(_, event)| event["ev"] == "closed");
            events.extend(
                client
                    .events
                    .drain(..)
                    .map(|(_, event)| event)
                    .filter(|event| !(closed && event["ev"] == "ack")),
            );
        }
        events
    }
}

fn describe_death(death: &Death) -> Value {
    let reason = match death.reason {
        Reason::Rejected => "rejected",
        Reason::Expired => "expired",
        Reason::Overflow => "maxlen",
        Reason::DeliveryLimit => "delivery_limit",
        other => panic!("{other:?} is no reason for a death"),
    };
    json!({"queue": *death.queue, "reason": reason, "count": death.count, "exchange": *death.exchange, "keys": [*death.key]})
}

impl Host for Witness {
    fn now(&self) -> u64 {
        self.now
    }

    fn send(&mut self, channel: Channel, _: MessageId, frame: ToClient) {
        if let ToClient::Blocked(on) = frame {
            let connection = &mut self.connections[channel.connection as usize];
            return connection
                .events
                .push(json!({"ev": if on { "blocked" } else { "unblocked" }, "conn": connection.name}));
        }
        let name = self
            .clients
            .iter()
            .find(|(_, client)| client.channel == channel)
            .expect("an open channel")
            .0
            .clone();
        let event = match &frame {
            ToClient::Return { message, .. } => Some((
                (0, *message),
                json!({"ev": "return", "ch": name, "body": self.names[*message as usize - 1], "code": 312}),
            )),
            ToClient::Deliver { message, consumer, tag, redelivered, count } => {
                let event = json!({"ev": "deliver", "ch": name, "consumer": self.names[*consumer as usize - 1], "tag": tag});
                Some(((1, 0), self.describe(event, message, *redelivered, *count)))
            }
            ToClient::Cancelled { consumer } => Some((
                (2, *consumer),
                json!({"ev": "cancelled", "ch": name, "consumer": self.names[*consumer as usize - 1]}),
            )),
            ToClient::Closed { code } => Some(((3, 0), json!({"ev": "closed", "ch": name, "code": code}))),
            _ => None,
        };
        let client = self.clients.get_mut(&name).unwrap();
        client.events.extend(event);
        let (kind, last, multiple) = match frame {
            ToClient::Ack { sequence, multiple } => ("ack", sequence, multiple),
            ToClient::Nack { sequence } => ("nack", sequence, false),
            ToClient::Deliver { message, tag, count, .. } => {
                client.headers.insert(tag, (message.envelope.deaths.clone(), count));
                return;
            }
            _ => return,
        };
        let earlier: Vec<u32> = client.unconfirmed.range(..last).copied().filter(|_| multiple).collect();
        for sequence in earlier.into_iter().chain([last]) {
            client.unconfirmed.remove(&sequence);
            client.events.push((
                (0, client.numbered[sequence as usize - 1]),
                json!({"ev": kind, "ch": name, "seq": sequence}),
            ));
        }
    }

    fn soon(&mut self, timer: Timer) {
        self.next.push_back(timer);
    }

    fn at(&mut self, time: u64, timer: Timer) {
        self.scheduled += 1;
        self.timers.insert((time, self.scheduled), timer);
    }

    fn log(&mut self, _: MessageId, _: What) {}

    fn log_sent(&mut self, _: MessageId, _: What) {}
}
