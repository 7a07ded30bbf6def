//! The publishing program: its messages, its outbox and its connection.

mod confirming;

use std::hash::{Hash, Hasher};

pub use confirming::ConfirmingSender;

use educe::Educe;

use crate::scenario::Micros;
use crate::sim::fifo::Fifo;
use crate::sim::marks;
use crate::sim::protocol::{Channel, ConnectionId, Host, Protocol, State};
use crate::sim::{ClientTimer, MessageId, Port, Reason, Setup, Trace, What};

/// A broker's client library for publishers, with the code that uses it.
pub trait Sender<P: Protocol>: State {
    fn new(setup: &Setup) -> Self;
    /// Starts to use a channel, and returns the frames that set it up. At the start of a run they get no answer.
    fn open(&mut self, channel: Channel, at_start: bool, port: &mut Port<P>) -> Vec<P::Frame>;
    /// Deals with one earlier message that is due to go again. False if none is.
    fn resend(&mut self, port: &mut Port<P>) -> bool;
    /// Whether it can take a new message now.
    fn has_room(&mut self, port: &Port<P>) -> bool;
    fn publish(&mut self, trace: Trace, port: &mut Port<P>);
    fn on_frame(&mut self, trace: Trace, frame: P::Frame, port: &mut Port<P>);
    /// On [`ClientTimer::Library`].
    fn on_timer(&mut self, _port: &mut Port<P>) {}
    fn on_disconnect(&mut self, reason: Reason, port: &mut Port<P>);
    /// Whether it has nothing to send again, and waits for no answer.
    fn is_idle(&self) -> bool {
        false
    }
    /// Its process ends. With `outbox`, what it has on disk will be read after a restart.
    fn crash(&mut self, reason: Reason, outbox: bool, port: &mut Port<P>);
}

/// What waits to be sent again, soonest first.
#[derive(Educe)]
#[educe(Clone)]
pub struct Resends<T>(Fifo<(Micros, T)>);

impl<T: Hash> Hash for Resends<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        marks::timed(&self.0, state);
    }
}

impl<T> Default for Resends<T> {
    fn default() -> Self {
        Resends(Fifo::default())
    }
}

impl<T> Resends<T> {
    pub fn push<P: Protocol>(&mut self, delay: Micros, item: T, port: &mut Port<P>) {
        let at = port.now() + delay;
        let place = self.0.partition_point(|(due, _)| *due <= at);
        if place == 0 || self.0[place - 1].0 != at {
            port.wake_at(at, ClientTimer::Publish);
        }
        self.0.insert(place, (at, item));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn pop_due(&mut self, now: Micros) -> Option<T> {
        self.0.pop_front_if(|(due, _)| *due <= now).map(|(_, item)| item)
    }
}

/// The messages that are not yet created. They are the program's input, so a crash keeps them.
#[derive(Clone)]
struct Input {
    taken: MessageId,
    total: MessageId,
    /// When the next may be taken.
    due: Micros,
}

marks::hash! { struct Input { taken, total, due: marks::instant } }

/// What a crash loses.
#[derive(Clone, Default, Hash)]
struct Memory {
    channel: Option<Channel>,
    /// Whether a timer runs for the next message of the input.
    awaits_input: bool,
}

#[derive(Educe, Hash)]
#[educe(Clone)]
pub(in crate::sim) struct Publisher<P: Protocol> {
    input: Input,
    /// The message whose own write is committed, and which is not yet published. It outlives a crash only in an outbox.
    created: Option<Trace>,
    sender: P::Sender,
    memory: Memory,
}

impl<P: Protocol> Publisher<P> {
    pub fn new(setup: &Setup) -> Self {
        let input = Input { taken: 0, total: setup.scenario.publisher.messages, due: 0 };
        Publisher { input, created: None, sender: Sender::new(setup), memory: Memory::default() }
    }

    pub fn is_finished(&self) -> bool {
        self.input.taken == self.input.total && self.created.is_none() && self.sender.is_idle()
    }

    pub fn add_message(&mut self) {
        self.input.total += 1;
    }

    /// Starts to use a channel, and returns the frames that set it up.
    pub fn attach(&mut self, channel: Channel, at_start: bool, port: &mut Port<P>) -> Vec<P::Frame> {
        self.memory.channel = Some(channel);
        let frames = self.sender.open(channel, at_start, port);
        port.wake_soon(ClientTimer::Publish);
        frames
    }

    fn open(&mut self, channel: Option<Channel>, port: &mut Port<P>) {
        let Some(channel) = channel else { return };
        for frame in self.attach(channel, false, port) {
            port.send(channel, Trace::NONE, frame);
        }
    }

    fn channel_on(&self, connection: ConnectionId) -> Option<Channel> {
        self.memory.channel.filter(|channel| channel.connection == connection)
    }

    /// Does one thing: resends, publishes or creates a message.
    fn publish_next(&mut self, port: &mut Port<P>) {
        if self.memory.channel.is_some_and(|channel| port.is_full(channel)) {
            return;
        }
        if !self.sender.resend(port) {
            if !self.sender.has_room(port) {
                return;
            }
            let Some(trace) = self.created.take() else { return self.create(port) };
            self.sender.publish(trace, port);
            if trace.message == self.input.total && !port.setup.scenario.publisher.wait_before_exit {
                port.wake_soon(ClientTimer::Exit);
            }
            // Nothing is due to go again, so there is more to do now only if the next message can go.
            if !self.sender.has_room(port) || self.waits_for_input(port) {
                return;
            }
        }
        port.wake_soon(ClientTimer::Publish);
    }

    /// Whether no message is due yet. If one is still to come, a timer runs for it.
    fn waits_for_input(&mut self, port: &mut Port<P>) -> bool {
        let (has_more, is_early) = (self.input.taken < self.input.total, port.now() < self.input.due);
        if has_more && is_early && !std::mem::replace(&mut self.memory.awaits_input, true) {
            port.wake_at(self.input.due, ClientTimer::Publish);
        }
        !has_more || is_early
    }

    /// Commits the write for the next message, if there is one and it is due.
    fn create(&mut self, port: &mut Port<P>) {
        if self.waits_for_input(port) {
            return;
        }
        let input = &mut self.input;
        (input.taken, input.due) = (input.taken + 1, port.now() + port.setup.scenario.publisher.interval);
        self.memory.awaits_input = false;
        self.created = Some(port.log(Trace::of(input.taken), What::Created));
        port.wake_next(ClientTimer::Publish);
    }

    pub fn on_timer(&mut self, timer: ClientTimer, port: &mut Port<P>) {
        match timer {
            ClientTimer::Publish => self.publish_next(port),
            ClientTimer::Connect => self.open(port.reconnect(), port),
            ClientTimer::Reopen(connection) => {
                self.open(self.channel_on(connection).map(Channel::next), port)
            }
            ClientTimer::Disconnected(connection, reason) if self.channel_on(connection).is_some() => {
                port.disconnected(reason);
                self.memory.channel = None;
                self.sender.on_disconnect(reason, port);
            }
            ClientTimer::Library => self.sender.on_timer(port),
            _ => {}
        }
    }

    pub fn receive(&mut self, channel: Channel, trace: Trace, frame: P::Frame, port: &mut Port<P>) {
        if self.channel_on(channel.connection).is_some() {
            self.sender.on_frame(trace, frame, port);
        }
    }

    /// The process ends, by a crash or by leaving early.
    pub fn crash(&mut self, reason: Reason, port: &mut Port<P>) {
        // A program that exits is not restarted, so nothing would read its outbox.
        let outbox = port.setup.scenario.publisher.outbox && reason != Reason::Exit;
        self.memory = Memory::default();
        self.sender.crash(reason, outbox, port);
        if let Some(trace) = self.created.take() {
            let trace = port.log(trace, if outbox { What::InDoubt(reason) } else { What::Forgotten(reason) });
            self.created = outbox.then_some(trace);
        }
    }
}
