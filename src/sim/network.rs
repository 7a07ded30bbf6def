//! Links as TCP gives them: ordered, and nothing is lost unless the connection is.

use std::hash::{Hash, Hasher};

use educe::Educe;

use super::fifo::Fifo;
use super::marks;
use super::protocol::ConnectionId;
use super::unhashed::Unhashed;
use super::{FrameId, MemberId, Node, Reason, Trace};
use crate::scenario::Micros;

#[derive(Clone)]
pub struct Packet<F> {
    pub due: Micros,
    pub id: Unhashed<FrameId>,
    pub channel: u32,
    pub trace: Trace,
    /// `None` is the socket's end, behind all that was sent before it.
    pub frame: Option<F>,
}

marks::hash! { [F: std::hash::Hash] struct Packet<F> { due: marks::instant, id, channel, trace, frame } }

/// One direction of a connection.
#[derive(Educe)]
#[educe(Clone)]
pub struct Pipe<F> {
    /// The node that reads it.
    pub reader: Node,
    /// Which node of a cluster the connection leads to.
    pub member: MemberId,
    pub packets: Fifo<Packet<F>>,
    /// When the last packet sent is due. No later one may overtake it.
    pub last_due: Micros,
    /// Whether the agenda holds a task for the first packet.
    pub scheduled: bool,
    /// Whether the reader's buffers are full, so that the writer has to wait.
    pub full: bool,
    /// Why nobody reads it any more.
    pub closed: Option<Reason>,
}

marks::hash! {
    [F: std::hash::Hash] struct Pipe<F> {
        reader, member, packets, last_due: marks::instant, scheduled, full, closed,
    }
}

/// One of a connection's two pipes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PipeId(u32);

impl Hash for PipeId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        marks::connection(&self.connection(), state);
        state.write_u8(self.0 as u8 & 1);
    }
}

impl PipeId {
    /// The pipe to the node that was connected to, then the pipe back.
    pub fn both(connection: ConnectionId) -> [PipeId; 2] {
        [PipeId(2 * connection), PipeId(2 * connection + 1)]
    }

    pub fn connection(self) -> ConnectionId {
        self.0 / 2
    }

    pub fn opposite(self) -> PipeId {
        PipeId(self.0 ^ 1)
    }
}

#[derive(Educe, Hash)]
#[educe(Clone)]
pub struct Network<F> {
    pipes: Vec<Pipe<F>>,
    slow_until: Micros,
    slow_latency: Micros,
}

impl<F> Network<F> {
    pub fn new() -> Self {
        Network { pipes: Vec::new(), slow_until: 0, slow_latency: 0 }
    }

    pub fn open(&mut self, from: Node, to: Node, member: MemberId) -> ConnectionId {
        assert_ne!(from, to, "a link joins two nodes");
        let pipe = |reader| Pipe {
            reader,
            member,
            packets: Fifo::default(),
            last_due: 0,
            scheduled: false,
            full: false,
            closed: None,
        };
        self.pipes.extend([pipe(to), pipe(from)]);
        PipeId(self.pipes.len() as u32 - 1).connection()
    }

    pub fn pipe(&self, id: PipeId) -> &Pipe<F> {
        &self.pipes[id.0 as usize]
    }

    pub fn pipe_mut(&mut self, id: PipeId) -> &mut Pipe<F> {
        &mut self.pipes[id.0 as usize]
    }

    pub fn pipes(&self) -> impl Iterator<Item = (PipeId, &Pipe<F>)> {
        (0..).map(PipeId).zip(&self.pipes)
    }

    /// The pipe of a connection that `node` writes to.
    pub fn outgoing(&self, connection: ConnectionId, node: Node) -> PipeId {
        let [forth, back] = PipeId::both(connection);
        if self.pipe(forth).reader == node { back } else { forth }
    }

    /// The pipes that lead to a node, one for each connection that it has ever had.
    pub fn incoming(&self, node: Node) -> Vec<PipeId> {
        self.pipes().filter(|(_, pipe)| pipe.reader == node).map(|(id, _)| id).collect()
    }

    pub fn connection_count(&self) -> ConnectionId {
        self.pipes.len() as ConnectionId / 2
    }

    /// For how much longer it is slow, and with which latency.
    pub fn slowness(&self, now: Micros) -> Option<(Micros, Micros)> {
        self.is_slow(now).then(|| (self.slow_until - now, self.slow_latency))
    }

    pub fn is_slow(&self, now: Micros) -> bool {
        now < self.slow_until
    }

    pub fn latency(&self, now: Micros, usual: Micros) -> Micros {
        if self.is_slow(now) { self.slow_latency.max(usual) } else { usual }
    }

    /// Raises the latency, for the packets already on the wire too.
    pub fn slow_down(&mut self, now: Micros, until: Micros, latency: Micros) {
        self.slow_latency = self.latency(now, 0).max(latency);
        self.slow_until = self.slow_until.max(until);
        for pipe in &mut self.pipes {
            for packet in pipe.packets.iter_mut() {
                packet.due = packet.due.max(now + latency);
                pipe.last_due = pipe.last_due.max(packet.due);
            }
        }
    }
}
