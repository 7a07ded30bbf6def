//! What every broker's node shares: reading frames in order, blocking publishers, stopping and starting.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use educe::Educe;

use crate::scenario::Micros;
use crate::sim::fifo::Fifo;
use crate::sim::marks;
use crate::sim::protocol::{Arrival, Channel, ConnectionId, Host, Operation, Protocol, Server, Stop};
use crate::sim::triggers::Traps;
use crate::sim::unhashed::Unhashed;
use crate::sim::{Cargo, Reason, Setup, Trace, What};

/// How many frames the sockets of a blocked connection hold before its writer has to wait.
pub const SOCKET_FRAMES: usize = 100_000;

/// What a node needs of its host, beyond what its server does.
pub trait Socket<P: Protocol>: Host<P> {
    /// Calls [`BrokerNode::read_next`] in a step of its own.
    fn read_soon(&mut self);
    /// Whether the other end of a connection has to wait before it writes.
    fn set_full(&mut self, connection: ConnectionId, full: bool);
}

#[derive(Clone, Hash)]
struct Unread<P: Protocol> {
    channel: Channel,
    trace: Trace,
    /// `None` is the end of the connection.
    frame: Option<P::Frame>,
}

impl<P: Protocol> Unread<P> {
    fn cargo(&self) -> Cargo {
        self.frame.as_ref().map_or(Cargo::Housekeeping, P::cargo)
    }
}

/// The sockets' side of a node. A stop loses all of it.
#[derive(Educe)]
#[educe(Clone)]
struct Intake<P: Protocol> {
    unread: Fifo<Unread<P>>,
    /// The publish that has been read, and is routed in the next step.
    received: Option<Unread<P>>,
    /// Whether a call of [`BrokerNode::read_next`] is on its way.
    busy: bool,
    blocked: Vec<(ConnectionId, VecDeque<Unread<P>>)>,
}

impl<P: Protocol> Hash for Intake<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Intake { unread, received, busy, blocked } = self;
        (unread, received, busy, blocked.len()).hash(state);
        blocked.iter().for_each(|(connection, held)| (Channel::first(*connection), held).hash(state));
    }
}

impl<P: Protocol> Default for Intake<P> {
    fn default() -> Self {
        Intake { unread: Fifo::default(), received: None, busy: false, blocked: Vec::new() }
    }
}

#[derive(Educe)]
#[educe(Clone)]
pub struct BrokerNode<P: Protocol> {
    pub server: P::Server,
    intake: Intake<P>,
    /// Until then, a connection is not read from its next publish on.
    pub blocked_until: Option<Micros>,
    /// How many publishes a block could have held up so far.
    pub(in crate::sim) publishes_read: Unhashed<u32>,
    /// Publishes that the `nack` fault waits for.
    pub(in crate::sim) nacks: Traps,
    /// While it is stopped: what an operator has asked for since.
    deferred: Option<Vec<Operation>>,
}

marks::hash! {
    [P: Protocol] struct BrokerNode<P> {
        server, intake, blocked_until: marks::instant, publishes_read, nacks, deferred,
    }
}

impl<P: Protocol> BrokerNode<P> {
    pub fn new(server: P::Server) -> Self {
        BrokerNode {
            server,
            intake: Intake::default(),
            blocked_until: None,
            publishes_read: Unhashed(0),
            nacks: Traps::default(),
            deferred: None,
        }
    }

    /// Takes a frame from a connection, or with `None` its end.
    pub fn receive(
        &mut self,
        channel: Channel,
        trace: Trace,
        frame: Option<P::Frame>,
        host: &mut impl Socket<P>,
    ) {
        if self.intake.busy {
            self.intake.unread.push_back(Unread { channel, trace, frame });
        } else {
            self.read(Unread { channel, trace, frame }, host);
        }
    }

    fn read(&mut self, unread: Unread<P>, host: &mut impl Socket<P>) {
        let (intake, connection, cargo) = (&mut self.intake, unread.channel.connection, unread.cargo());
        let is_publish = matches!(cargo, Cargo::Publish | Cargo::Republish);
        *self.publishes_read = self.publishes_read.wrapping_add(is_publish.into());
        if let Some((_, held)) = intake.blocked.iter_mut().find(|(id, _)| *id == connection) {
            held.push_back(unread);
            host.set_full(connection, held.len() >= SOCKET_FRAMES);
        } else if self.blocked_until.is_some() && is_publish {
            intake.blocked.push((connection, VecDeque::from([unread])));
            self.server.on_blocked(connection, true, host);
        } else if cargo == Cargo::Publish {
            intake.received = Some(Unread { trace: host.log(unread.trace, What::Received), ..unread });
            self.schedule_read(host);
        } else {
            self.dispatch(unread, host);
        }
    }

    /// Has the server act on a frame. The `nack` fault spares the copies that a consumer makes for its retries.
    fn dispatch(&mut self, unread: Unread<P>, host: &mut impl Socket<P>) {
        let must_fail =
            unread.cargo() == Cargo::Publish && self.nacks.catch(unread.trace.message, unread.trace.topic);
        let Unread { channel, trace, frame } = unread;
        match frame {
            Some(frame) => self.server.on_frame(Arrival { channel, trace, frame, must_fail }, host),
            None => self.disconnect(channel.connection, Reason::Crash, host),
        }
    }

    fn schedule_read(&mut self, host: &mut impl Socket<P>) {
        let intake = &mut self.intake;
        if !intake.busy && (intake.received.is_some() || !intake.unread.is_empty()) {
            intake.busy = true;
            host.read_soon();
        }
    }

    pub fn read_next(&mut self, host: &mut impl Socket<P>) {
        self.intake.busy = false;
        if let Some(publish) = self.intake.received.take() {
            self.dispatch(publish, host);
        } else if let Some(unread) = self.intake.unread.pop_front() {
            self.read(unread, host);
        }
        self.schedule_read(host);
    }

    pub fn has_unread_publish(&self) -> bool {
        let Intake { unread, received, blocked, .. } = &self.intake;
        let mut frames = unread.iter().chain(received).chain(blocked.iter().flat_map(|(_, held)| held));
        frames.any(|frame| frame.cargo() == Cargo::Publish)
    }

    pub fn block_until(&mut self, until: Micros) {
        self.blocked_until = self.blocked_until.max(Some(until));
    }

    /// Reads on, first from the connections that were blocked.
    pub fn unblock(&mut self, host: &mut impl Socket<P>) {
        self.blocked_until = None;
        let mut unread = VecDeque::new();
        for (connection, mut held) in std::mem::take(&mut self.intake.blocked) {
            self.server.on_blocked(connection, false, host);
            host.set_full(connection, false);
            unread.append(&mut held);
        }
        unread.append(&mut self.intake.unread);
        *self.intake.unread = unread;
        self.schedule_read(host);
    }

    /// The connection is gone, with what the node had not yet read from it.
    pub fn disconnect(&mut self, connection: ConnectionId, reason: Reason, host: &mut impl Socket<P>) {
        let is_its = |unread: &Unread<P>| unread.channel.connection == connection;
        // What has been read is no longer on the link.
        if let Some(publish) = self.intake.received.take_if(|it| is_its(it)) {
            self.dispatch(publish, host);
        }
        let intake = &mut self.intake;
        if let Some(index) = intake.blocked.iter().position(|(id, _)| *id == connection) {
            discard(intake.blocked.remove(index).1, reason, host);
        }
        let (lost, kept): (VecDeque<_>, _) = intake.unread.drain(..).partition(is_its);
        *intake.unread = kept;
        discard(lost, reason, host);
        self.server.on_disconnect(connection, host);
    }

    /// The node of a cluster that these connections lead to has stopped, with the publish that it had just read.
    pub fn forget_reading(&mut self, connections: &[ConnectionId], host: &mut impl Socket<P>) {
        discard(
            self.intake.received.take_if(|it| connections.contains(&it.channel.connection)),
            Reason::BrokerStopped,
            host,
        );
    }

    /// Keeps only what was durable. The host must forget this node's timers.
    pub fn stop(&mut self, how: Stop, host: &mut impl Socket<P>) {
        let Intake { unread, received, blocked, .. } = std::mem::take(&mut self.intake);
        let blocked = blocked.into_iter().flat_map(|(_, held)| held);
        discard(received.into_iter().chain(unread.0).chain(blocked), Reason::BrokerStopped, host);
        self.server.stop(how, host);
        self.deferred.get_or_insert_default();
    }

    pub(in crate::sim) fn restart(&mut self, setup: &Setup, host: &mut impl Socket<P>) {
        self.server.start(host);
        self.deferred
            .take()
            .into_iter()
            .flatten()
            .for_each(|operation| self.server.operate(operation, setup, host));
    }

    pub(in crate::sim) fn operate(&mut self, operation: Operation, setup: &Setup, host: &mut impl Socket<P>) {
        match &mut self.deferred {
            Some(deferred) => deferred.push(operation),
            None => self.server.operate(operation, setup, host),
        }
    }
}

fn discard<P: Protocol>(
    frames: impl IntoIterator<Item = Unread<P>>,
    reason: Reason,
    host: &mut impl Host<P>,
) {
    for unread in frames.into_iter().filter(|unread| unread.cargo() == Cargo::Publish) {
        host.log(unread.trace, What::Dropped(reason));
    }
}
