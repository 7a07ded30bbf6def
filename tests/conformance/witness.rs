//! Stands in for the clients of a case, and writes down what they see in the recorder's normal form.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use acklab::ledger::Line;
use acklab::scenario::time::MS;
use acklab::sim::brokers::confirms::Reply;
use acklab::sim::brokers::node::Socket;
use acklab::sim::brokers::rabbitmq::{Death, Envelope, Frame, RabbitMq, Timer};
use acklab::sim::protocol::{Channel, ConnectionId, Holding, Host};
use acklab::sim::{Answer, MemberId, MessageId, Node, Place, QueueId, Reason, Trace, What};
use serde_json::{Value, json};

const CONNECTION_FORCED: u16 = 320;
const INTERNAL_ERROR: u16 = 541;

#[derive(Default)]
struct Connection {
    name: String,
    member: MemberId,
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

pub enum Due {
    Read,
    HangUp(ConnectionId, Reason),
    Timer(Timer),
}

#[derive(Default)]
pub struct Witness {
    pub now: u64,
    next: VecDeque<Due>,
    timers: BTreeMap<(u64, u64), Timer>,
    scheduled: u64,
    connections: Vec<Connection>,
    clients: BTreeMap<String, Client>,
    /// Bodies and consumer tags, numbered from 1.
    names: Vec<String>,
    /// What the broker has told the ledger: the lines, and the deliveries and answers that no client has yet seen.
    lines: BTreeMap<(MessageId, QueueId), Line>,
    unseen: Vec<(MessageId, &'static str)>,
    /// What clients saw that the ledger was not told of.
    untold: Vec<(MessageId, &'static str)>,
}

impl Witness {
    pub fn next_timer(&mut self, until: u64) -> Option<Due> {
        self.next.pop_front().or_else(|| {
            let ((at, _), timer) =
                self.timers.first_entry().filter(|first| first.key().0 <= until)?.remove_entry();
            self.now = self.now.max(at);
            Some(Due::Timer(timer))
        })
    }

    pub fn open(&mut self, name: &str, connection: &str, member: MemberId) {
        let id = self.connections.iter().position(|known| known.name == connection).unwrap_or_else(|| {
            self.connections.push(Connection {
                name: connection.into(),
                member,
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

    pub fn connection(&self, name: &str) -> Result<ConnectionId, String> {
        let id = self.connections.iter().position(|known| known.name == name);
        Ok(id.ok_or(format!("there is no connection {name}"))? as ConnectionId)
    }

    pub fn cut(&mut self, name: &str) -> Result<ConnectionId, String> {
        let id = self.connection(name)?;
        self.connections[id as usize].open = false;
        Ok(id)
    }

    /// The broker has closed its socket.
    pub fn lose_connection(&mut self, id: ConnectionId, code: Option<u16>) {
        let connection = &mut self.connections[id as usize];
        if std::mem::take(&mut connection.open) {
            let mut event = json!({"ev": "disconnected", "conn": connection.name});
            if let Some(code) = code {
                event["code"] = json!(code);
            }
            connection.events.push(event);
        }
    }

    /// Closes the sockets of a node that has stopped, and returns their connections.
    pub fn lose_member(&mut self, member: MemberId, killed: bool) -> Vec<ConnectionId> {
        let all = 0..self.connections.len() as ConnectionId;
        let lost = Vec::from_iter(all.filter(|id| self.member(*id) == member));
        for id in &lost {
            self.lose_connection(*id, (!killed).then_some(CONNECTION_FORCED));
        }
        lost
    }

    pub fn lose_broker(&mut self, killed: bool) {
        self.next.clear();
        self.timers.clear();
        self.lose_member(0, killed);
    }

    pub fn describe(
        &self,
        mut event: Value,
        message: MessageId,
        envelope: &Envelope,
        redelivered: bool,
        count: u32,
    ) -> Value {
        event["body"] = json!(self.names[message as usize - 1]);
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

    fn saw(&mut self, message: MessageId, kind: &'static str) {
        match self.unseen.iter().position(|told| *told == (message, kind)) {
            Some(index) => _ = self.unseen.remove(index),
            None => self.untold.push((message, kind)),
        }
    }

    /// Whether the ledger was told of exactly what the clients saw, and counts the copies that the broker holds.
    pub fn check_ledger(&self, held: &[Holding]) -> Result<(), String> {
        if !(self.unseen.is_empty() && self.untold.is_empty()) {
            return Err(format!("the ledger was told of {:?}, and not of {:?}", self.unseen, self.untold));
        }
        let mut counted = Vec::new();
        for (&(message, queue), line) in &self.lines {
            for place in [Place::Inbox, Place::Waiting, Place::Processing, Place::Held, Place::Dead] {
                counted.extend(std::iter::repeat_n(
                    (message, Some(queue), place as u8),
                    line.copies(place).into(),
                ));
            }
        }
        let mut held: Vec<_> =
            held.iter().map(|copy| (copy.trace.message, copy.trace.line(), copy.place as u8)).collect();
        held.sort_unstable();
        if counted == held {
            Ok(())
        } else {
            Err(format!("the ledger counts {counted:?}, and the broker holds {held:?}"))
        }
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

impl Host<RabbitMq> for Witness {
    fn now(&self) -> u64 {
        self.now
    }

    fn peer(&self, _: ConnectionId) -> Node {
        Node::PUBLISHER
    }

    fn connect(&mut self, _: Node) -> Option<Channel> {
        unreachable!("RabbitMQ connects to no client")
    }

    fn member(&self, connection: ConnectionId) -> MemberId {
        self.connections[connection as usize].member
    }

    fn hang_up(&mut self, connection: ConnectionId, reason: Reason) {
        self.lose_connection(connection, Some(INTERNAL_ERROR));
        self.next.push_back(Due::HangUp(connection, reason));
    }

    fn send(&mut self, channel: Channel, trace: Trace, frame: impl Into<Frame>) {
        let (frame, message) = (frame.into(), trace.message);
        if let Frame::Reply(Reply::Blocked(on)) = frame {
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
            Frame::Reply(Reply::Return { .. }) => Some((
                (0, message),
                json!({"ev": "return", "ch": name, "body": self.names[message as usize - 1], "code": 312}),
            )),
            Frame::Deliver { envelope, consumer, tag, redelivered, count } => {
                let event = json!({"ev": "deliver", "ch": name, "consumer": self.names[*consumer as usize - 1], "tag": tag});
                Some(((1, 0), self.describe(event, message, envelope, *redelivered, *count)))
            }
            Frame::Cancelled { consumer } => Some((
                (2, *consumer),
                json!({"ev": "cancelled", "ch": name, "consumer": self.names[*consumer as usize - 1]}),
            )),
            Frame::Reply(Reply::Closed { code }) => {
                Some(((3, 0), json!({"ev": "closed", "ch": name, "code": code})))
            }
            _ => None,
        };
        let client = self.clients.get_mut(&name).unwrap();
        client.events.extend(event);
        let (kind, last, multiple) = match frame {
            Frame::Reply(Reply::Ack { sequence, multiple }) => ("ack", sequence, multiple),
            Frame::Reply(Reply::Nack { sequence }) => ("nack", sequence, false),
            Frame::Deliver { envelope, tag, count, .. } => {
                client.headers.insert(tag, (envelope.deaths.clone(), count));
                return self.saw(message, "deliver");
            }
            Frame::Reply(Reply::Return { .. }) => return self.saw(message, "return"),
            _ => return,
        };
        let earlier: Vec<u32> = client.unconfirmed.range(..last).copied().filter(|_| multiple).collect();
        for sequence in earlier.into_iter().chain([last]) {
            let client = self.clients.get_mut(&name).unwrap();
            let message = client.numbered[sequence as usize - 1];
            client.unconfirmed.remove(&sequence);
            client.events.push(((0, message), json!({"ev": kind, "ch": name, "seq": sequence})));
            self.saw(message, kind);
        }
    }

    fn send_logged(&mut self, channel: Channel, trace: Trace, what: What, frame: impl Into<Frame>) -> Trace {
        self.log(trace, what);
        self.send(channel, trace, frame);
        trace
    }

    fn log_with_next_frame(&mut self, trace: Trace, what: What) {
        self.log(trace, what);
    }

    fn log(&mut self, trace: Trace, what: What) -> Trace {
        if let Some(queue) = trace.line() {
            self.lines.entry((trace.message, queue)).or_default().apply(what);
        }
        let kind = match what {
            What::Delivering { .. } => "deliver",
            What::Answered { answer: Answer::Ack, .. } => "ack",
            What::Answered { answer: Answer::Return, .. } => "return",
            What::Answered { .. } => "nack",
            _ => return trace,
        };
        self.unseen.push((trace.message, kind));
        trace
    }

    fn soon(&mut self, timer: impl Into<Timer>) {
        self.next.push_back(Due::Timer(timer.into()));
    }

    fn at(&mut self, time: u64, timer: impl Into<Timer>) {
        self.scheduled += 1;
        self.timers.insert((time, self.scheduled), timer.into());
    }
}

impl Socket<RabbitMq> for Witness {
    fn read_soon(&mut self) {
        self.next.push_back(Due::Read);
    }

    fn set_full(&mut self, _: ConnectionId, full: bool) {
        assert!(!full, "no case sends enough to fill a socket");
    }
}
