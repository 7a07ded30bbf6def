//! Links as TCP gives them: ordered, and nothing is lost unless the connection is.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use super::protocol::{ConnectionId, ToBroker, ToClient};
use super::{Cargo, FrameId, MessageId, Party, Reason};
use crate::scenario::Micros;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    ToBroker,
    ToClient,
}

#[derive(Clone, Hash)]
pub enum Payload {
    ToBroker(ToBroker),
    ToClient(ToClient),
}

impl Payload {
    pub fn cargo(&self) -> Cargo {
        match self {
            Payload::ToBroker(frame) => frame.cargo(),
            Payload::ToClient(frame) => frame.cargo(),
        }
    }
}

#[derive(Clone)]
pub struct Frame {
    pub due: Micros,
    pub id: FrameId,
    pub channel: u32,
    pub message: MessageId,
    pub payload: Payload,
}

/// Its `id` only ties events together, and changes no run.
impl Hash for Frame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.due, self.channel, self.message, &self.payload).hash(state);
    }
}

/// One direction of a connection.
#[derive(Clone, Default, Hash)]
pub struct Pipe {
    pub frames: VecDeque<Frame>,
    /// When the last frame sent is due. No later one may overtake it.
    pub last_due: Micros,
    /// Whether the agenda holds a task for the first frame.
    pub watched: bool,
    /// Why nobody reads it any more.
    pub dead: Option<Reason>,
}

#[derive(Clone, Hash)]
pub struct Connection {
    pub client: Party,
    pipes: [Pipe; 2],
}

impl Connection {
    pub fn pipe(&mut self, direction: Direction) -> &mut Pipe {
        &mut self.pipes[direction as usize]
    }

    pub fn is_dead(&self, direction: Direction) -> bool {
        self.pipes[direction as usize].dead.is_some()
    }
}

#[derive(Clone, Default, Hash)]
pub struct Network {
    pub connections: Vec<Connection>,
    pub frames_sent: FrameId,
    /// Clients whose link is silent, and until when.
    stalls: Vec<(Party, Micros)>,
    slow_until: Micros,
    slow_latency: Micros,
    pub broker_down_until: Option<Micros>,
}

impl Network {
    pub fn open(&mut self, client: Party) -> ConnectionId {
        self.connections.push(Connection { client, pipes: Default::default() });
        (self.connections.len() - 1) as ConnectionId
    }

    pub fn connection(&mut self, id: ConnectionId) -> &mut Connection {
        &mut self.connections[id as usize]
    }

    /// The connections that either end still reads: one client's, or everyone's.
    pub fn live(&self, client: Option<Party>) -> Vec<ConnectionId> {
        let wanted = |connection: &Connection| {
            client.is_none_or(|client| client == connection.client)
                && connection.pipes.iter().any(|pipe| pipe.dead.is_none())
        };
        (0..).zip(&self.connections).filter(|(_, connection)| wanted(connection)).map(|(id, _)| id).collect()
    }

    pub fn latency(&self, now: Micros, usual: Micros) -> Micros {
        if now < self.slow_until { self.slow_latency.max(usual) } else { usual }
    }

    /// Raises the latency, for the frames already on the wire too.
    pub fn slow_down(&mut self, now: Micros, until: Micros, latency: Micros) {
        self.slow_latency = self.latency(now, 0).max(latency);
        self.slow_until = self.slow_until.max(until);
        for pipe in self.connections.iter_mut().flat_map(|connection| &mut connection.pipes) {
            for frame in &mut pipe.frames {
                frame.due = frame.due.max(now + latency);
                pipe.last_due = pipe.last_due.max(frame.due);
            }
        }
    }

    pub fn stalled_until(&self, client: Party) -> Option<Micros> {
        self.stalls.iter().find(|(stalled, _)| *stalled == client).map(|(_, until)| *until)
    }

    pub fn stall(&mut self, client: Party, until: Micros) {
        let until = self.stalled_until(client).unwrap_or(0).max(until);
        self.unstall(client);
        self.stalls.push((client, until));
    }

    pub fn unstall(&mut self, client: Party) {
        self.stalls.retain(|(stalled, _)| *stalled != client);
    }

    /// Until when a client cannot reach the broker.
    pub fn unreachable_until(&self, client: Party) -> Option<Micros> {
        self.stalled_until(client).max(self.broker_down_until)
    }
}
