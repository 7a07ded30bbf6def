//! A consuming program: its connection, and a handler for each delivery.

mod failure;
mod handler;

use super::database::Database;
use super::protocol::{Channel, ConnectionId, ToBroker, ToClient};
use super::roster::Roster;
use super::triggers::Traps;
use super::world::{ClientTimer, Port};
use super::{MessageId, NO_MESSAGE, Party, Reason, Setup};
use crate::scenario::{self, BrokerKind};
use handler::{Handler, Stage};

/// What a consumer works with, beside its own state.
pub struct Workplace<'a> {
    pub setup: &'a Setup,
    pub port: Port<'a>,
    pub database: &'a mut Database,
    /// Deliveries that the `hang-consumer` fault waits for.
    pub hangs: &'a mut Traps,
}

impl<'a> Workplace<'a> {
    fn settings(&self) -> &'a scenario::Consumer {
        &self.setup.scenario.consumer
    }

    /// On RabbitMQ a delivery tag dies with its channel. The folders' receipt handles do not.
    fn is_rabbitmq(&self) -> bool {
        self.setup.scenario.broker.kind == BrokerKind::Rabbitmq
    }
}

/// What a crash loses.
#[derive(Clone, Default, Hash)]
struct Memory {
    channel: Option<Channel>,
    /// False from the broker's closing the channel until a new one is open.
    open: bool,
    handlers: Roster<Handler>,
    /// Republishes on this channel.
    last_sequence: u32,
    /// Handlers of the folders that have a result and no connection to send it on.
    waiting_to_settle: Vec<u32>,
}

#[derive(Clone, Hash)]
pub struct Consumer {
    number: u16,
    group: u16,
    /// Numbers its handlers, over all its lives.
    last_handler: u32,
    memory: Memory,
}

impl Consumer {
    pub fn new(number: u16, group: u16) -> Consumer {
        Consumer { number, group, last_handler: 0, memory: Memory::default() }
    }

    /// Starts to use a channel, and returns the frames that set it up.
    pub fn attach(&mut self, channel: Channel, setup: &Setup) -> Vec<ToBroker> {
        (self.memory.channel, self.memory.open, self.memory.last_sequence) = (Some(channel), true, 0);
        let queue = &setup.groups[self.group as usize].queue;
        let mut frames = vec![ToBroker::Open(Party::Consumer(self.number))];
        if setup.scenario.broker.kind == BrokerKind::Rabbitmq {
            frames.extend([ToBroker::SelectConfirms, ToBroker::Declare(queue.clone())]);
        }
        frames.push(ToBroker::Prefetch(setup.scenario.consumer.prefetch));
        frames.push(ToBroker::Consume { queue: queue.name.clone(), consumer: 0, auto_ack: false });
        frames
    }

    fn open(&mut self, channel: Channel, place: &mut Workplace) {
        for handler in std::mem::take(&mut self.memory.waiting_to_settle) {
            place.port.soon(ClientTimer::Settle(handler));
        }
        for frame in self.attach(channel, place.setup) {
            place.port.send(channel, NO_MESSAGE, frame);
        }
    }

    fn channel_on(&self, connection: ConnectionId) -> Option<Channel> {
        self.memory.channel.filter(|channel| channel.connection == connection)
    }

    pub fn receive(&mut self, channel: Channel, frame: ToClient, place: &mut Workplace) {
        if self.channel_on(channel.connection).is_none() {
            return;
        }
        match frame {
            ToClient::Deliver { message, tag, count, .. } => {
                self.on_delivery(channel, message, tag, count, place)
            }
            ToClient::Ack { sequence, multiple } => self.on_republish_answer(sequence, multiple, true, place),
            ToClient::Nack { sequence } | ToClient::Return { sequence, .. } => {
                self.on_republish_answer(sequence, false, false, place);
            }
            ToClient::Closed { .. } => {
                self.lose_channel(place);
                place
                    .port
                    .after(place.setup.scenario.network.reconnect, ClientTimer::Reopen(channel.connection));
            }
            ToClient::HangUp(reason) => self.on_timer(ClientTimer::Notice(channel.connection, reason), place),
            _ => {}
        }
    }

    pub fn on_timer(&mut self, timer: ClientTimer, place: &mut Workplace) {
        match timer {
            ClientTimer::Connect => {
                if let Some(channel) = place.port.connect() {
                    self.open(channel, place);
                }
            }
            ClientTimer::Reopen(connection) => {
                if let Some(closed) = self.channel_on(connection) {
                    self.open(closed.next(), place);
                }
            }
            ClientTimer::Notice(connection, reason) if self.channel_on(connection).is_some() => {
                place.port.disconnected(reason);
                self.lose_channel(place);
                self.memory.channel = None;
            }
            ClientTimer::Start(handler) => self.with_handler(handler, place, Self::start),
            ClientTimer::Finish(handler) => self.with_handler(handler, place, Self::finish),
            ClientTimer::Settle(handler) => self.with_handler(handler, place, Self::settle),
            ClientTimer::Extend(handler) => self.with_handler(handler, place, Self::extend),
            _ => {}
        }
    }

    /// Runs one step of a handler, unless it has since hung or ended.
    fn with_handler(
        &mut self,
        number: u32,
        place: &mut Workplace,
        step: impl Fn(&mut Self, usize, &mut Workplace),
    ) {
        if let Some(index) = self.memory.handlers.find(number) {
            step(self, index, place);
        }
    }

    /// Running handlers go on. Those that only waited for a confirm will never get it.
    fn lose_channel(&mut self, place: &mut Workplace) {
        self.memory.open = false;
        let waiting = self.memory.handlers.iter().filter(|it| matches!(it.stage, Stage::Republished(_)));
        for number in waiting.map(|handler| handler.number).collect::<Vec<_>>() {
            self.with_handler(number, place, Self::abandon);
        }
    }

    pub fn holds(&self, message: MessageId) -> bool {
        self.memory.handlers.iter().any(|handler| handler.message.id == message)
    }

    /// Hangs the newest handler of this message, or of any. False if there is none to hang.
    pub fn hang(&mut self, message: Option<MessageId>, place: &mut Workplace) -> bool {
        let wanted = |handler: &Handler| message.is_none_or(|id| id == handler.message.id);
        let found = self.memory.handlers.indexed().rfind(|(_, it)| wanted(it)).map(|(index, _)| index);
        found.map(|index| self.interrupt(index, Reason::Hung, place)).is_some()
    }

    pub fn crash(&mut self, place: &mut Workplace) {
        while self.memory.handlers.oldest().is_some() {
            self.interrupt(0, Reason::Crash, place);
        }
        self.memory = Memory::default();
    }
}
