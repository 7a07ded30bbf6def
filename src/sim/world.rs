//! What the nodes share: the clock, the links and the log of events.

use educe::Educe;

use super::agenda::Agenda;
use super::deadlines::release_slack;
use super::marks;
use super::members::MemberHealth;
use super::network::{Network, Packet, PipeId};
use super::protocol::{Channel, ConnectionId, Protocol};
use super::unhashed::Unhashed;
use super::{Cargo, Cause, Event, FrameId, NO_FRAME, Node, Nodes, Reason, Setup, Trace, What};
use crate::scenario::{Micros, Trigger, Verb};

/// One sync of a million writes would otherwise hold all their events at once.
const EVENTS_IN_STEP: usize = 10_000;

/// The timers of the publishing and consuming programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClientTimer {
    Connect,
    /// Open a channel in place of the one that the broker closed on this connection.
    Reopen(ConnectionId),
    /// This connection is gone.
    Disconnected(ConnectionId, Reason),
    Publish,
    /// For the code that publishes: a timeout, or the end of a wait.
    Library,
    Exit,
    /// The broker may by now have missed enough heartbeats.
    Silence,
    /// The rest name a handler.
    Start(u32),
    Finish(u32),
    NextStep(u32),
    Settle(u32),
    Extend(u32),
}

marks::hash! {
    enum ClientTimer {
        Connect, Reopen(connection: marks::connection), Disconnected(connection: marks::connection, reason),
        Publish, Library, Exit, Silence, Start(number: marks::handler), Finish(number: marks::handler),
        NextStep(number: marks::handler), Settle(number: marks::handler), Extend(number: marks::handler),
    }
}

#[derive(Clone, Copy)]
pub enum Timer<T> {
    Client(ClientTimer),
    Server(T),
    /// A broker reads its next frame.
    Read,
    /// A broker closes a connection.
    HangUp(ConnectionId, Reason),
}

marks::hash! {
    [T: std::hash::Hash] enum Timer<T> {
        Client(client_timer), Server(timer), Read, HangUp(connection: marks::connection, reason),
    }
}

#[derive(Clone, Copy)]
pub enum Task<T> {
    Arrive(PipeId),
    /// `life` counts the node's crashes, so that its timers die with it.
    Timer {
        node: Node,
        life: u16,
        timer: Timer<T>,
    },
    /// The scenario's action with this index.
    Act(u16),
    Recover(Verb, Node),
    /// The node's heartbeats have been missing for long enough.
    GiveUpLink(Node),
}

marks::hash! {
    [T: std::hash::Hash] enum Task<T> {
        Arrive(pipe), Timer { node, life: marks::counter, timer }, Act(index), Recover(verb, node),
        GiveUpLink(node),
    }
}

/// What faults have done to a node.
#[derive(Clone, Copy, Default)]
pub struct Health {
    /// Counts its crashes.
    pub life: u16,
    pub down_until: Option<Micros>,
    /// Until when its links are silent.
    pub stalled_until: Option<Micros>,
    /// When their missing heartbeats will be noticed.
    pub given_up_at: Option<Micros>,
}

marks::hash! {
    struct Health {
        life: marks::counter, down_until: marks::instant, stalled_until: marks::instant,
        given_up_at: marks::instant,
    }
}

#[derive(Educe)]
#[educe(Clone)]
pub struct Log {
    /// Those of the step under way.
    pub events: Vec<Event>,
    /// Whether it lists the events that only a picture needs. If not, it just counts them.
    pub lists_details: bool,
    pub unlisted: usize,
    /// The length at which a step that can be split is split.
    pub step_length_max: usize,
    /// For each message, how many events it has had that can be causes.
    counts: Vec<Cause>,
    frames_sent: FrameId,
}

impl Log {
    pub fn step_length(&self) -> usize {
        self.events.len() + self.unlisted
    }
}

#[derive(Clone, Copy)]
pub struct Constants {
    nodes: Nodes,
    latency: Micros,
    publish_cost: Micros,
}

#[derive(Educe, Hash)]
#[educe(Clone)]
pub struct World<P: Protocol> {
    pub agenda: Agenda<Task<P::Timer>>,
    pub network: Network<P::Frame>,
    /// In the order of [`Nodes::iter`].
    pub health: Vec<Health>,
    /// For each node of a cluster, whose own `health` is always good. Empty for a broker on one node.
    pub members: Vec<MemberHealth>,
    pub log: Unhashed<Log>,
    pub constants: Unhashed<Constants>,
}

impl<P: Protocol> World<P> {
    pub fn new(setup: &Setup) -> Self {
        let (scenario, nodes) = (&setup.scenario, setup.nodes);
        // An action that waits for a moment fires after its step, so splitting one would move it.
        let may_split = !scenario.actions.iter().any(|action| matches!(action.trigger(), Trigger::Moment(_)));
        World {
            agenda: Agenda::new(),
            network: Network::new(),
            health: vec![Health::default(); nodes.iter().count()],
            members: vec![
                MemberHealth::default();
                if setup.members() > 1 { setup.members().into() } else { 0 }
            ],
            log: Unhashed(Log {
                events: Vec::new(),
                lists_details: false,
                unlisted: 0,
                step_length_max: if may_split { EVENTS_IN_STEP } else { usize::MAX },
                counts: vec![0; scenario.message_count() as usize],
                frames_sent: 0,
            }),
            constants: Unhashed(Constants {
                nodes,
                latency: scenario.network.latency,
                publish_cost: scenario.broker.publish_cost,
            }),
        }
    }

    pub fn now(&self) -> Micros {
        self.agenda.now()
    }

    pub fn health(&self, node: Node) -> &Health {
        &self.health[self.constants.nodes.index(node)]
    }

    pub fn health_mut(&mut self, node: Node) -> &mut Health {
        &mut self.health[self.constants.nodes.index(node)]
    }

    /// A timer of the node's present life.
    pub fn timer(&self, node: Node, timer: Timer<P::Timer>) -> Task<P::Timer> {
        Task::Timer { node, life: self.health(node).life, timer }
    }

    /// Until when `from` cannot connect to `to`.
    pub fn unreachable_until(&self, from: Node, to: Node) -> Option<Micros> {
        let (from, to) = (self.health(from), self.health(to));
        from.stalled_until.max(to.stalled_until).max(to.down_until)
    }

    #[inline]
    pub fn log(&mut self, node: Node, trace: Trace, what: What) -> Trace {
        self.log_frame(node, trace, NO_FRAME, what)
    }

    /// Logs an event of the frame that is sent next.
    #[inline]
    pub fn log_sending(&mut self, node: Node, trace: Trace, what: What) -> Trace {
        self.log_frame(node, trace, self.log.frames_sent + 1, what)
    }

    #[inline(always)]
    fn log_frame(&mut self, node: Node, trace: Trace, frame: FrameId, what: What) -> Trace {
        if matches!(what, What::Arrived | What::Routed(_)) && !self.log.lists_details {
            self.log.unlisted += 1;
            return trace;
        }
        self.log.events.push(Event::new(self.agenda.now(), node, trace, frame, what));
        let count = self.log.counts.get_mut((trace.message as usize).wrapping_sub(1));
        let Some(count) = count.filter(|_| what.can_be_cause()) else {
            return trace;
        };
        *count += 1;
        trace.after(*count - 1)
    }

    #[inline]
    pub fn send(&mut self, from: Node, channel: Channel, trace: Trace, frame: Option<P::Frame>) {
        let (now, id) = (self.now(), self.network.outgoing(channel.connection, from));
        let arrival = now + self.network.latency(now, self.constants.latency);
        let is_publish = matches!(Self::cargo(&frame), Cargo::Publish | Cargo::Republish);
        self.log.frames_sent += 1;
        let pipe = self.network.pipe_mut(id);
        pipe.last_due = arrival.max(pipe.last_due) + if is_publish { self.constants.publish_cost } else { 0 };

        pipe.packets.push_back(Packet {
            due: pipe.last_due,
            id: Unhashed(self.log.frames_sent),
            channel: channel.number,
            trace,
            frame,
        });
        self.schedule_arrival(id);
    }

    fn cargo(frame: &Option<P::Frame>) -> Cargo {
        frame.as_ref().map_or(Cargo::Housekeeping, P::cargo)
    }

    /// Puts a pipe's first packet on the agenda. One that a stall has held up is due at once.
    pub fn schedule_arrival(&mut self, id: PipeId) {
        let (now, pipe) = (self.now(), self.network.pipe_mut(id));
        if let Some(first) = pipe.packets.front().filter(|_| !pipe.scheduled) {
            self.agenda.at(first.due.max(now), Task::Arrive(id));
            pipe.scheduled = true;
        }
    }

    /// Takes the packet that arrives now, unless it is held up or nobody is there to read it.
    #[inline]
    pub fn arrive(&mut self, id: PipeId) -> Option<Packet<P::Frame>> {
        let (now, reader) = (self.now(), self.network.pipe(id).reader);
        let is_stalled = |node| self.health(node).stalled_until.is_some();
        let stalled = is_stalled(reader) || is_stalled(self.network.pipe(id.opposite()).reader);
        let pipe = self.network.pipe_mut(id);
        pipe.scheduled = false;
        if stalled {
            return None;
        }
        let Some(first) = pipe.packets.front().filter(|packet| packet.due <= now) else {
            self.schedule_arrival(id);
            return None;
        };
        let (frame, is_end, closed) = (*first.id, first.frame.is_none(), pipe.closed);
        if let Some(reason) = closed {
            let packet = self.take_first(id)?;
            self.lose(reader, &packet, reason);
            return None;
        }
        if is_end {
            self.network.pipe_mut(id).closed = self.network.pipe(id.opposite()).closed;
        }
        self.log_frame(reader, Trace::NONE, frame, What::Arrived);
        self.take_first(id)
    }

    #[inline]
    fn take_first(&mut self, id: PipeId) -> Option<Packet<P::Frame>> {
        let (now, pipe) = (self.now(), self.network.pipe_mut(id));
        release_slack(&mut pipe.packets);
        if let Some(next) = pipe.packets.get(1) {
            self.agenda.at(next.due.max(now), Task::Arrive(id));
            pipe.scheduled = true;
        }
        pipe.packets.pop_front()
    }

    fn lose(&mut self, reader: Node, packet: &Packet<P::Frame>, reason: Reason) {
        let cargo = Self::cargo(&packet.frame);
        let trace = if cargo == Cargo::Housekeeping { Trace::NONE } else { packet.trace };
        self.log_frame(reader, trace, *packet.id, What::LostInFlight { cargo, reason });
    }

    /// Closes a pipe, and loses all that is on its way.
    pub fn sever(&mut self, id: PipeId, reason: Reason) {
        let pipe = self.network.pipe_mut(id);
        pipe.closed = Some(reason);
        let reader = pipe.reader;
        for packet in std::mem::take(&mut *pipe.packets) {
            self.lose(reader, &packet, reason);
        }
    }
}
