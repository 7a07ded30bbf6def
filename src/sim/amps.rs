//! The AMPS server: entitlement, the transaction log, and conflated acks.
//!
//! It follows the documentation. No server was run to check it.

use super::deadlines::Deadlines;
use super::folders::Shelf;
use super::host::{Host, Stop, Timer, finish_synced};
use super::protocol::{Channel, ConnectionId, Message, ToBroker, ToClient};
use super::{Answer, MessageId, NEVER, NO_MESSAGE, Party, Place, Reason, What};
use crate::scenario::{Micros, Scenario};

/// A publish on its way through the log. Failures queue here too, to keep their place among the acks.
#[derive(Clone, Hash)]
struct Write {
    channel: Channel,
    sequence: u32,
    message: Message,
    persisted: bool,
    completed: bool,
    failure: Option<Reason>,
}

/// What any stop loses.
#[derive(Clone, Default, Hash)]
struct Memory {
    /// The publisher's latest logon, which is where acks go.
    session: Option<Channel>,
    /// The highest sequence number accepted, synced or not.
    accepted: u32,
    writes: Deadlines<Write>,
    /// Publishes that are settled, and whose acks go in the next step.
    settled: Vec<Write>,
    /// Successes that the next conflated ack will cover.
    conflated: Vec<(u32, MessageId)>,
    conflation_armed: bool,
}

#[derive(Clone, Hash)]
pub struct AmpsServer {
    shelf: Shelf,
    /// The highest sequence number in the transaction log.
    logged: u32,
    revoked: bool,
    memory: Memory,
    has_log: bool,
    sync: Micros,
    conflation: Micros,
}

impl AmpsServer {
    pub(super) fn new(scenario: &Scenario) -> AmpsServer {
        AmpsServer {
            shelf: Shelf::new(scenario),
            logged: 0,
            revoked: false,
            memory: Memory::default(),
            has_log: scenario.amps.transaction_log,
            sync: scenario.broker.sync,
            conflation: scenario.amps.ack_conflation,
        }
    }

    pub(super) fn handle(&mut self, channel: Channel, frame: ToBroker, doomed: bool, host: &mut impl Host) {
        match frame {
            ToBroker::Open(Party::Publisher)
                if self.memory.session.is_none_or(|session| session.connection < channel.connection) =>
            {
                self.memory.session = Some(channel);
                self.memory.conflated.clear();
                host.send(channel, NO_MESSAGE, ToClient::LoggedOn { last: self.logged });
                host.log_sent(NO_MESSAGE, What::LoggedOn { last: self.logged });
            }
            // Only a server with a log insists on one connection for each name.
            ToBroker::AmpsPublish { message, .. } if self.has_log && self.memory.session != Some(channel) => {
                host.log(message.id, What::Dropped(Reason::ChannelClosed));
            }
            ToBroker::AmpsPublish { message, sequence, persisted, completed } => {
                let failure = match () {
                    () if self.has_log && sequence <= self.memory.accepted => Some(Reason::Duplicate),
                    () if self.revoked => Some(Reason::NotPermitted),
                    () => doomed.then_some(Reason::BrokerFault),
                };
                match failure {
                    Some(reason) => host.log(message.id, What::Dropped(reason)),
                    None => self.memory.accepted = sequence,
                }
                let write = Write { channel, sequence, message, persisted, completed, failure };
                if self.has_log {
                    let timer = self.memory.writes.push(host.now() + self.sync, write);
                    host.at_some(timer, Timer::Synced);
                } else {
                    self.settle(write, host);
                }
            }
            frame => self.shelf.handle(channel, frame, host),
        }
    }

    fn settle(&mut self, write: Write, host: &mut impl Host) {
        if write.failure.is_none() {
            self.logged = if self.has_log { write.sequence } else { 0 };
            self.shelf.store(write.message.clone(), host);
        }
        if write.persisted || write.completed {
            self.memory.settled.push(write);
            self.shelf.request_flush(host);
        }
    }

    fn acknowledge(&mut self, write: Write, host: &mut impl Host) {
        let Write { channel, sequence, completed, .. } = write;
        if self.memory.session != Some(channel) {
            return;
        }
        let send = |frame, answer, host: &mut _| {
            Host::send(host, channel, write.message.id, frame);
            Host::log_sent(host, write.message.id, What::Answered { to: Party::Publisher, answer });
        };
        // The log already has a duplicate, so it is as good as a success.
        if let Some(reason) = write.failure.filter(|reason| *reason != Reason::Duplicate) {
            self.send_conflated(host);
            return send(ToClient::Failed { sequence, reason, completed }, Answer::Failure(reason), host);
        }
        if completed {
            send(ToClient::Completed { sequence }, Answer::Completed, host);
        }
        if write.persisted && !self.has_log {
            send(ToClient::Persisted { sequence, conflated: false }, Answer::Persisted, host);
        } else if write.persisted {
            self.memory.conflated.push((sequence, write.message.id));
            if !std::mem::replace(&mut self.memory.conflation_armed, true) {
                host.at((host.now() + 1).next_multiple_of(self.conflation), Timer::Conflate);
            }
        }
    }

    fn send_conflated(&mut self, host: &mut impl Host) {
        let (Some(channel), Some(&(sequence, message))) = (self.memory.session, self.memory.conflated.last())
        else {
            return;
        };
        host.send(channel, message, ToClient::Persisted { sequence, conflated: true });
        for (_, message) in self.memory.conflated.drain(..) {
            host.log_sent(message, What::Answered { to: Party::Publisher, answer: Answer::Persisted });
        }
    }

    pub(super) fn on_timer(&mut self, timer: Timer, host: &mut impl Host) {
        match timer {
            Timer::Synced => finish_synced(self, |server| &mut server.memory.writes, Self::settle, host),
            Timer::Conflate => {
                self.memory.conflation_armed = false;
                self.send_conflated(host);
            }
            Timer::Flush => {
                let mut settled = std::mem::take(&mut self.memory.settled);
                settled.drain(..).for_each(|write| self.acknowledge(write, host));
                self.memory.settled = settled;
            }
            _ => {}
        }
        self.shelf.on_timer(timer, host);
    }

    pub(super) fn disconnect(&mut self, connection: ConnectionId, _host: &mut impl Host) {
        self.memory.session.take_if(|session| session.connection == connection);
        self.shelf.disconnect(connection);
    }

    pub(super) fn stop(&mut self, how: Stop, host: &mut impl Host) {
        while let Some(write) = self.memory.writes.pop_due(NEVER) {
            if how != Stop::PowerLoss {
                self.settle(write, host);
            } else if write.failure.is_none() {
                host.log(write.message.id, What::Dropped(Reason::PowerLoss));
            }
        }
        self.memory = Memory { accepted: self.logged, ..Memory::default() };
        self.shelf.stop(host);
    }

    pub(super) fn start(&mut self, host: &mut impl Host) {
        self.shelf.start(host);
    }

    pub(super) fn set_revoked(&mut self, revoked: bool) -> bool {
        std::mem::replace(&mut self.revoked, revoked)
    }

    pub(super) fn redrive(&mut self, reset_attempts: bool, host: &mut impl Host) {
        self.shelf.redrive(reset_attempts, host);
    }

    pub(super) fn purge(&mut self, host: &mut impl Host) {
        self.shelf.purge(host);
    }

    pub(super) fn holdings(&self) -> Vec<(MessageId, Place)> {
        self.shelf.holdings()
    }
}
