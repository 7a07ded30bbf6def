//! One node's handle on the world: it can send, set a timer, and say what happened.

use super::brokers::node::Socket;

use super::network::PipeId;
use super::protocol::{Channel, ConnectionId, Host, Protocol};
use super::world::{ClientTimer, Task, Timer, World};
use super::{MemberId, Node, Reason, Setup, Trace, What};
use crate::scenario::Micros;

pub struct Port<'a, P: Protocol> {
    pub setup: &'a Setup,
    world: &'a mut World<P>,
    node: Node,
    life: u16,
}

impl<'a, P: Protocol> Port<'a, P> {
    pub(super) fn new(setup: &'a Setup, world: &'a mut World<P>, node: Node) -> Self {
        Port { setup, life: world.health(node).life, world, node }
    }

    fn task(&self, timer: Timer<P::Timer>) -> Task<P::Timer> {
        Task::Timer { node: self.node, life: self.life, timer }
    }

    pub fn wake_soon(&mut self, timer: ClientTimer) {
        self.world.agenda.soon(self.task(Timer::Client(timer)));
    }

    /// In the very next step, so that only a fault can come between.
    pub fn wake_next(&mut self, timer: ClientTimer) {
        self.world.agenda.first(self.task(Timer::Client(timer)));
    }

    pub fn wake_at(&mut self, time: Micros, timer: ClientTimer) {
        self.world.agenda.at(time, self.task(Timer::Client(timer)));
    }

    pub fn wake_after(&mut self, delay: Micros, timer: ClientTimer) {
        self.wake_at(self.now() + delay, timer);
    }

    /// Whether a write to this channel would have to wait.
    pub fn is_full(&self, channel: Channel) -> bool {
        let network = &self.world.network;
        network.pipe(network.outgoing(channel.connection, self.node)).full
    }

    /// The pause before the first attempt to connect that comes at this time or later.
    ///
    /// The attempts in between would all fail, and show nothing.
    fn pause_until(&self, time: Micros) -> Micros {
        time.saturating_sub(self.now()).max(1).next_multiple_of(self.setup.scenario.network.reconnect)
    }

    /// For a consumer that the cluster has turned away.
    pub(super) fn pause_until_a_node_returns(&self) -> Micros {
        self.pause_until(self.world.next_member_return().unwrap_or(0))
    }

    /// Opens a connection to the broker, or sets the timer to try again.
    pub(super) fn reconnect(&mut self) -> Option<Channel> {
        let unreachable = self.world.unreachable_until(self.node, Node::BROKER);
        match unreachable.map_or_else(|| self.world.listening_member(self.setup.first_member(self.node)), Err)
        {
            Ok(member) => {
                self.log(Trace::NONE, What::Connected(member));
                Some(Channel::first(self.world.network.open(self.node, Node::BROKER, member)))
            }
            Err(until) => {
                self.wake_after(self.pause_until(until), ClientTimer::Connect);
                None
            }
        }
    }

    /// Takes note of a lost connection, and sets the timer to make a new one.
    pub(super) fn disconnected(&mut self, reason: Reason) {
        self.log(Trace::NONE, What::Disconnected(reason));
        let pause = if reason == Reason::NoMajority {
            self.pause_until_a_node_returns()
        } else {
            self.pause_until(0)
        };
        self.wake_after(pause, ClientTimer::Connect);
    }
}

impl<P: Protocol> Host<P> for Port<'_, P> {
    fn now(&self) -> Micros {
        self.world.now()
    }

    fn peer(&self, connection: ConnectionId) -> Node {
        let network = &self.world.network;
        network.pipe(network.outgoing(connection, self.node)).reader
    }

    fn member(&self, connection: ConnectionId) -> MemberId {
        self.world.network.pipe(PipeId::both(connection)[0]).member
    }

    fn connect(&mut self, node: Node) -> Option<Channel> {
        let reachable = self.world.unreachable_until(self.node, node).is_none();
        reachable.then(|| Channel::first(self.world.network.open(self.node, node, 0)))
    }

    fn hang_up(&mut self, connection: ConnectionId, reason: Reason) {
        self.world.agenda.soon(self.task(Timer::HangUp(connection, reason)));
    }

    #[inline]
    fn send(&mut self, channel: Channel, trace: Trace, frame: impl Into<P::Frame>) {
        self.world.send(self.node, channel, trace, Some(frame.into()));
    }

    #[inline]
    fn send_logged(
        &mut self,
        channel: Channel,
        trace: Trace,
        what: What,
        frame: impl Into<P::Frame>,
    ) -> Trace {
        let trace = self.world.log_sending(self.node, trace, what);
        self.send(channel, trace, frame);
        trace
    }

    fn log_with_next_frame(&mut self, trace: Trace, what: What) {
        self.world.log_sending(self.node, trace, what);
    }

    #[inline]
    fn log(&mut self, trace: Trace, what: What) -> Trace {
        self.world.log(self.node, trace, what)
    }

    fn soon(&mut self, timer: impl Into<P::Timer>) {
        self.world.agenda.soon(self.task(Timer::Server(timer.into())));
    }

    fn at(&mut self, time: Micros, timer: impl Into<P::Timer>) {
        self.world.agenda.at(time, self.task(Timer::Server(timer.into())));
    }

    fn breaks_off(&mut self, timer: P::Timer) -> bool {
        let is_long = self.world.log.step_length() >= self.world.log.step_length_max;
        if is_long {
            self.world.agenda.first(self.task(Timer::Server(timer)));
        }
        is_long
    }
}

impl<P: Protocol> Socket<P> for Port<'_, P> {
    fn read_soon(&mut self) {
        self.world.agenda.soon(self.task(Timer::Read));
    }

    fn set_full(&mut self, connection: ConnectionId, full: bool) {
        let (writer, network) = (self.peer(connection), &mut self.world.network);
        let was_full =
            std::mem::replace(&mut network.pipe_mut(network.outgoing(connection, writer)).full, full);
        if was_full && !full {
            self.world.agenda.soon(self.world.timer(writer, Timer::Client(ClientTimer::Publish)));
        }
    }
}
