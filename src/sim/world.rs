//! All that a participant can do: send, set a timer, and say what happened.

use super::agenda::Agenda;
use super::deadlines::release_slack;
use super::host::{Host, Timer};
use super::network::{Direction, Frame, Network, Payload};
use super::protocol::{Channel, ConnectionId, ToBroker, ToClient};
use super::{Cargo, Event, FrameId, MessageId, NO_FRAME, NO_MESSAGE, Party, Reason, What};
use crate::scenario::{Micros, Verb};

/// A client's timers. Each kind of client uses those that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClientTimer {
    Connect,
    /// Open a channel in place of the one that the broker closed on this connection.
    Reopen(ConnectionId),
    /// Its connection is gone.
    Notice(ConnectionId, Reason),
    Publish,
    ConfirmTimeout,
    Exit,
    /// The rest name a handler.
    Start(u32),
    Finish(u32),
    Settle(u32),
    Extend(u32),
}

/// `life` counts a process's crashes, so that its timers die with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    Arrive(ConnectionId, Direction),
    Client {
        party: Party,
        life: u16,
        timer: ClientTimer,
    },
    Broker {
        life: u16,
        timer: Timer,
    },
    /// The scenario's action with this index.
    Act(u16),
    Recover(Verb, Party),
    /// Heartbeats have been missing for long enough.
    GiveUpLink(Party),
}

#[derive(Clone)]
pub struct World {
    pub agenda: Agenda<Task>,
    pub network: Network,
    /// Those of the step under way.
    pub events: Vec<Event>,
    /// The length at which a step that can be split is split.
    pub events_in_step: usize,
    pub latency: Micros,
    pub publish_cost: Micros,
    pub reconnect: Micros,
    pub broker_life: u16,
}

impl World {
    pub fn now(&self) -> Micros {
        self.agenda.now()
    }

    pub fn log(&mut self, message: MessageId, what: What) {
        self.log_frame(NO_FRAME, message, what);
    }

    fn log_frame(&mut self, frame: FrameId, message: MessageId, what: What) {
        self.events.push(Event { at: self.now(), message, frame, what });
    }

    /// Logs an event that the frame sent last belongs to.
    pub fn log_sent(&mut self, message: MessageId, what: What) {
        self.log_frame(self.network.frames_sent, message, what);
    }

    fn transmit(
        &mut self,
        channel: Channel,
        direction: Direction,
        message: MessageId,
        payload: Payload,
        cost: Micros,
    ) {
        let now = self.now();
        let arrival = now + self.network.latency(now, self.latency);
        self.network.frames_sent += 1;
        let id = self.network.frames_sent;
        let pipe = self.network.connection(channel.connection).pipe(direction);
        pipe.last_due = arrival.max(pipe.last_due) + cost;
        pipe.frames.push_back(Frame { due: pipe.last_due, id, channel: channel.number, message, payload });
        self.watch(channel.connection, direction);
    }

    /// Puts a pipe's first frame on the agenda.
    pub fn watch(&mut self, connection: ConnectionId, direction: Direction) {
        let pipe = self.network.connection(connection).pipe(direction);
        if let Some(first) = pipe.frames.front().filter(|_| !pipe.watched) {
            self.agenda.at(first.due, Task::Arrive(connection, direction));
            pipe.watched = true;
        }
    }

    /// Takes the frame that arrives now, unless it was held up or nobody is there to read it.
    pub fn arrive(&mut self, id: ConnectionId, direction: Direction) -> Option<Frame> {
        let (now, client) = (self.now(), self.network.connection(id).client);
        let stalled = self.network.stalled_until(client).is_some();
        let pipe = self.network.connection(id).pipe(direction);
        pipe.watched = false;
        if stalled {
            return None;
        }
        let (frame, dead) = (pipe.frames.pop_front_if(|frame| frame.due <= now), pipe.dead);
        release_slack(&mut pipe.frames);
        self.watch(id, direction);
        let frame = frame?;
        if let Some(reason) = dead {
            self.lose(&frame, reason);
            return None;
        }
        self.log_frame(frame.id, frame.message, What::Arrived);
        Some(frame)
    }

    fn lose(&mut self, frame: &Frame, reason: Reason) {
        let cargo = frame.payload.cargo();
        let message = if cargo == Cargo::Housekeeping { NO_MESSAGE } else { frame.message };
        self.log_frame(frame.id, message, What::LostInFlight { cargo, reason });
    }

    /// Ends one direction, with all that is on its way.
    pub fn sever(&mut self, connection: ConnectionId, direction: Direction, reason: Reason) {
        let pipe = self.network.connection(connection).pipe(direction);
        pipe.dead = Some(reason);
        for frame in std::mem::take(&mut pipe.frames) {
            self.lose(&frame, reason);
        }
    }

    pub fn send_to_broker(&mut self, channel: Channel, message: MessageId, frame: ToBroker) {
        let cost = if frame.published().is_some() { self.publish_cost } else { 0 };
        self.transmit(channel, Direction::ToBroker, message, Payload::ToBroker(frame), cost);
    }
}

impl Host for World {
    fn now(&self) -> Micros {
        self.agenda.now()
    }

    fn send(&mut self, channel: Channel, message: MessageId, frame: ToClient) {
        self.transmit(channel, Direction::ToClient, message, Payload::ToClient(frame), 0);
    }

    fn soon(&mut self, timer: Timer) {
        self.agenda.soon(Task::Broker { life: self.broker_life, timer });
    }

    fn at(&mut self, time: Micros, timer: Timer) {
        self.agenda.at(time, Task::Broker { life: self.broker_life, timer });
    }

    fn breaks_off(&mut self, timer: Timer) -> bool {
        let full = self.events.len() >= self.events_in_step;
        if full {
            self.agenda.first(Task::Broker { life: self.broker_life, timer });
        }
        full
    }

    fn log(&mut self, message: MessageId, what: What) {
        World::log(self, message, what);
    }

    fn log_sent(&mut self, message: MessageId, what: What) {
        World::log_sent(self, message, what);
    }
}

/// One client's handle on the world.
pub struct Port<'a> {
    world: &'a mut World,
    party: Party,
    life: u16,
}

impl<'a> Port<'a> {
    pub fn new(world: &'a mut World, party: Party, life: u16) -> Self {
        Port { world, party, life }
    }

    pub fn now(&self) -> Micros {
        self.world.now()
    }

    pub fn send(&mut self, channel: Channel, message: MessageId, frame: ToBroker) {
        self.world.send_to_broker(channel, message, frame);
    }

    pub fn soon(&mut self, timer: ClientTimer) {
        self.world.agenda.soon(Task::Client { party: self.party, life: self.life, timer });
    }

    pub fn at(&mut self, time: Micros, timer: ClientTimer) {
        self.world.agenda.at(time, Task::Client { party: self.party, life: self.life, timer });
    }

    pub fn after(&mut self, delay: Micros, timer: ClientTimer) {
        self.at(self.now() + delay, timer);
    }

    pub fn log(&mut self, message: MessageId, what: What) {
        self.world.log(message, what);
    }

    pub fn log_sent(&mut self, message: MessageId, what: What) {
        self.world.log_sent(message, what);
    }

    /// Opens a connection, or sets the timer to try again.
    pub fn connect(&mut self) -> Option<Channel> {
        if let Some(until) = self.world.network.unreachable_until(self.party) {
            // The attempts in between would all fail, and show nothing.
            let pause = self.world.reconnect;
            self.after(until.saturating_sub(self.now()).max(1).next_multiple_of(pause), ClientTimer::Connect);
            return None;
        }
        self.log(NO_MESSAGE, What::Connected { party: self.party });
        Some(Channel { connection: self.world.network.open(self.party), number: 0 })
    }

    /// Takes note of a lost connection, and sets the timer to make a new one.
    pub fn disconnected(&mut self, reason: Reason) {
        self.log(NO_MESSAGE, What::Disconnected { party: self.party, reason });
        self.after(self.world.reconnect, ClientTimer::Connect);
    }
}
