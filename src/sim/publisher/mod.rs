//! The publishing program: its messages, its connection, and the client library that it uses.

mod amps;
mod confirming;

use std::collections::VecDeque;

use super::protocol::{Channel, ToBroker, ToClient};
use super::world::{ClientTimer, Port};
use super::{MessageId, NO_MESSAGE, Reason, Setup};
use crate::scenario::{self, BrokerKind, Micros};
use amps::AmpsClient;
use confirming::ConfirmingClient;

/// The messages that are not yet published. They are the program's input, so a crash keeps them.
#[derive(Clone, Hash)]
pub struct Backlog {
    published: MessageId,
    total: MessageId,
    /// When the next may go.
    due: Micros,
    /// Whether a timer for that is running.
    armed: bool,
}

impl Backlog {
    /// The next message, if there is one and it is due.
    pub fn take(&mut self, settings: &scenario::Publisher, port: &mut Port) -> Option<MessageId> {
        if self.published == self.total {
            return None;
        }
        if port.now() < self.due {
            if !std::mem::replace(&mut self.armed, true) {
                port.at(self.due, ClientTimer::Publish);
            }
            return None;
        }
        (self.due, self.armed) = (port.now() + settings.interval, false);
        self.published += 1;
        if self.published == self.total && !settings.wait_before_exit {
            port.soon(ClientTimer::Exit);
        }
        Some(self.published)
    }
}

/// What waits to be sent again, soonest first.
#[derive(Clone, Hash)]
pub struct Resends<T>(VecDeque<(Micros, T)>);

impl<T> Default for Resends<T> {
    fn default() -> Self {
        Resends(VecDeque::new())
    }
}

impl<T> Resends<T> {
    pub fn push(&mut self, delay: Micros, item: T, port: &mut Port) {
        let at = port.now() + delay;
        let place = self.0.partition_point(|(due, _)| *due <= at);
        if place == 0 || self.0[place - 1].0 != at {
            port.at(at, ClientTimer::Publish);
        }
        self.0.insert(place, (at, item));
    }

    pub fn pop_due(&mut self, now: Micros) -> Option<T> {
        self.0.pop_front_if(|(due, _)| *due <= now).map(|(_, item)| item)
    }
}

#[derive(Clone, Hash)]
pub enum Publisher {
    Confirming(ConfirmingClient),
    Amps(AmpsClient),
}

/// Runs the same call on whichever client library this is.
macro_rules! on_client {
    ($publisher:expr, $client:ident => $call:expr) => {
        match $publisher {
            Publisher::Confirming($client) => $call,
            Publisher::Amps($client) => $call,
        }
    };
}

impl Publisher {
    pub fn new(setup: &Setup) -> Publisher {
        let backlog =
            Backlog { published: 0, total: setup.scenario.publisher.messages, due: 0, armed: false };
        match setup.scenario.broker.kind {
            BrokerKind::Amps => Publisher::Amps(AmpsClient::new(backlog)),
            BrokerKind::Rabbitmq | BrokerKind::Folders => {
                Publisher::Confirming(ConfirmingClient::new(backlog))
            }
        }
    }

    pub fn total(&self) -> MessageId {
        on_client!(self, client => client.backlog.total)
    }

    /// Whether it has yet to publish its first message.
    pub fn is_untouched(&self) -> bool {
        on_client!(self, client => client.backlog.published == 0)
    }

    pub fn add_message(&mut self) {
        on_client!(self, client => client.backlog.total += 1);
    }

    fn channel(&self) -> Option<Channel> {
        on_client!(self, client => client.channel())
    }

    /// Starts to use a channel, and returns the frames that set it up.
    pub fn attach(
        &mut self,
        channel: Channel,
        at_start: bool,
        setup: &Setup,
        port: &mut Port,
    ) -> Vec<ToBroker> {
        match self {
            Publisher::Confirming(client) => client.attach(channel, setup, port),
            Publisher::Amps(client) => client.attach(channel, at_start, port),
        }
    }

    fn open(&mut self, channel: Channel, setup: &Setup, port: &mut Port) {
        for frame in self.attach(channel, false, setup, port) {
            port.send(channel, NO_MESSAGE, frame);
        }
    }

    pub fn on_timer(&mut self, timer: ClientTimer, setup: &Setup, port: &mut Port) {
        let on = |connection| self.channel().filter(|channel| channel.connection == connection);
        match timer {
            ClientTimer::Publish => on_client!(self, client => client.publish_next(setup, port)),
            ClientTimer::Connect => {
                if let Some(channel) = port.connect() {
                    self.open(channel, setup, port);
                }
            }
            ClientTimer::Reopen(connection) => {
                if let Some(closed) = on(connection) {
                    self.open(closed.next(), setup, port);
                }
            }
            ClientTimer::Notice(connection, reason) if on(connection).is_some() => {
                port.disconnected(reason);
                on_client!(self, client => client.on_disconnect(reason, setup, port));
            }
            ClientTimer::ConfirmTimeout => {
                if let Publisher::Confirming(client) = self {
                    client.on_timeout(setup, port);
                }
            }
            _ => {}
        }
    }

    pub fn receive(&mut self, channel: Channel, frame: ToClient, setup: &Setup, port: &mut Port) {
        if let ToClient::HangUp(reason) = frame {
            self.on_timer(ClientTimer::Notice(channel.connection, reason), setup, port);
        } else if self.channel().is_some_and(|own| own.connection == channel.connection) {
            on_client!(self, client => client.receive(frame, setup, port));
        }
    }

    /// The process ends, by a crash or by leaving early.
    pub fn crash(&mut self, reason: Reason, setup: &Setup, port: &mut Port) {
        on_client!(self, client => {
            client.backlog.armed = false;
            client.crash(reason, setup, port);
        });
    }
}
