//! The `folders` broker: a message is a file, and a confirm says that it is in inbox/.

mod shelf;

pub(super) use shelf::Shelf;

use super::confirms::{Confirmer, UNNUMBERED};
use super::deadlines::Deadlines;
use super::host::{Host, Stop, Timer, finish_synced};
use super::protocol::{Channel, ConnectionId, Message, ToBroker};
use super::{Answer, MessageId, NEVER, Party, Place, Reason, What};
use crate::scenario::{Micros, Scenario};

#[derive(Clone, Hash)]
struct Write {
    channel: Channel,
    sequence: u32,
    message: Message,
}

/// What any stop loses.
#[derive(Clone, Default, Hash)]
struct Memory {
    confirmers: Vec<(Channel, Confirmer)>,
    writes: Deadlines<Write>,
}

#[derive(Clone, Hash)]
pub struct Folders {
    shelf: Shelf,
    revoked: bool,
    memory: Memory,
    sync: Micros,
}

impl Folders {
    pub(super) fn new(scenario: &Scenario) -> Folders {
        Folders {
            shelf: Shelf::new(scenario),
            revoked: false,
            memory: Memory::default(),
            sync: scenario.broker.sync,
        }
    }

    fn confirmer(&mut self, channel: Channel) -> Option<&mut Confirmer> {
        self.memory.confirmers.iter_mut().find(|(open, _)| *open == channel).map(|(_, confirmer)| confirmer)
    }

    pub(super) fn handle(&mut self, channel: Channel, frame: ToBroker, doomed: bool, host: &mut impl Host) {
        match frame {
            ToBroker::SelectConfirms => {
                let mut confirmer = Confirmer::default();
                confirmer.select();
                self.memory.confirmers.push((channel, confirmer));
            }
            ToBroker::Publish { message, .. } => {
                let sequence = self.confirmer(channel).map_or(UNNUMBERED, Confirmer::number);
                let write = Write { channel, sequence, message };
                if self.revoked {
                    self.turn_away(&write, Reason::NotPermitted, Answer::Refusal, host);
                } else if doomed {
                    self.turn_away(&write, Reason::BrokerFault, Answer::Nack, host);
                } else if write.message.envelope.persistent {
                    let timer = self.memory.writes.push(host.now() + self.sync, write);
                    host.at_some(timer, Timer::Synced);
                } else {
                    self.store(write, host);
                }
            }
            frame => self.shelf.handle(channel, frame, host),
        }
    }

    fn store(&mut self, write: Write, host: &mut impl Host) {
        if self.shelf.refuses(host) {
            return self.turn_away(&write, Reason::QueueFull, Answer::Nack, host);
        }
        self.answer(&write, Answer::Ack, host);
        self.shelf.store(write.message, host);
    }

    fn turn_away(&mut self, write: &Write, reason: Reason, answer: Answer, host: &mut impl Host) {
        host.log(write.message.id, What::Dropped(reason));
        self.answer(write, answer, host);
    }

    fn answer(&mut self, write: &Write, answer: Answer, host: &mut impl Host) {
        if let Some(confirmer) = self.confirmer(write.channel) {
            confirmer.decide(write.sequence, write.message.id, answer);
            self.shelf.request_flush(host);
        }
    }

    pub(super) fn on_timer(&mut self, timer: Timer, host: &mut impl Host) {
        if timer == Timer::Synced {
            finish_synced(self, |folders| &mut folders.memory.writes, Self::store, host);
        } else if timer == Timer::Flush {
            for (channel, confirmer) in &mut self.memory.confirmers {
                confirmer.flush(*channel, Party::Publisher, host);
            }
        }
        self.shelf.on_timer(timer, host);
    }

    pub(super) fn disconnect(&mut self, connection: ConnectionId, _host: &mut impl Host) {
        self.memory.confirmers.retain(|(channel, _)| channel.connection != connection);
        self.shelf.disconnect(connection);
    }

    pub(super) fn stop(&mut self, how: Stop, host: &mut impl Host) {
        let mut writes = std::mem::take(&mut self.memory).writes;
        self.shelf.close_sessions();
        while let Some(write) = writes.pop_due(NEVER) {
            match how {
                Stop::PowerLoss => host.log(write.message.id, What::Dropped(Reason::PowerLoss)),
                Stop::Clean | Stop::Kill => self.store(write, host),
            }
        }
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
