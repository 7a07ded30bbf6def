//! The AMPS publisher: which acks it asks for, its publish store, and who hears of a failure.

use std::collections::VecDeque;

use super::{Backlog, Resends};
use crate::scenario::{self, AmpsHandler, AmpsVersion, Belief, Scenario};
use crate::sim::protocol::{Channel, Message, ToBroker, ToClient};
use crate::sim::world::{ClientTimer, Port};
use crate::sim::{Answer, MessageId, NEVER, Party, Reason, Setup, What};

/// A publish whose ack is awaited. With a publish store, the message is kept with it.
#[derive(Clone, Copy, Hash)]
struct Awaited {
    sequence: u32,
    message: MessageId,
    sends: u16,
    /// The program's own resends, as against the store's replays.
    resends: u32,
}

/// What a crash loses.
#[derive(Clone, Default, Hash)]
struct Memory {
    channel: Option<Channel>,
    logged_on: bool,
    /// How many of the awaited publishes have gone out on this connection.
    sent: usize,
    resends: Resends<Awaited>,
}

#[derive(Clone, Hash)]
pub struct AmpsClient {
    pub backlog: Backlog,
    last_sequence: u32,
    /// In sequence order. It outlives a crash only as a store on disk.
    awaited: VecDeque<Awaited>,
    memory: Memory,
}

fn has_store(scenario: &Scenario) -> bool {
    scenario.amps.client == scenario::AmpsClient::Ha
}

impl AmpsClient {
    pub fn new(backlog: Backlog) -> AmpsClient {
        AmpsClient { backlog, last_sequence: 0, awaited: VecDeque::new(), memory: Memory::default() }
    }

    pub fn channel(&self) -> Option<Channel> {
        self.memory.channel
    }

    /// `logged_on` is true only at the start of a run, where the logon is already done.
    pub fn attach(&mut self, channel: Channel, logged_on: bool, port: &mut Port) -> Vec<ToBroker> {
        (self.memory.channel, self.memory.logged_on) = (Some(channel), logged_on);
        port.soon(ClientTimer::Publish);
        vec![ToBroker::Open(Party::Publisher)]
    }

    /// Does one thing: replays, resends or publishes the next message.
    pub fn publish_next(&mut self, setup: &Setup, port: &mut Port) {
        let (scenario, online) = (&setup.scenario, self.memory.logged_on);
        if online && self.memory.sent < self.awaited.len() {
            let awaited = &mut self.awaited[self.memory.sent];
            awaited.sends = awaited.sends.saturating_add(1);
            let awaited = *awaited;
            self.send(awaited, setup, port);
            self.memory.sent += 1;
        } else if online || has_store(scenario) {
            let resend = self.memory.resends.pop_due(port.now());
            let fresh = |message| Awaited { sequence: 0, message, sends: 0, resends: 0 };
            let Some(earlier) = resend.or_else(|| self.backlog.take(&scenario.publisher, port).map(fresh))
            else {
                return;
            };
            self.last_sequence += 1;
            let sends = earlier.sends.saturating_add(online.into());
            let awaited = Awaited { sequence: self.last_sequence, sends, ..earlier };
            if online {
                self.send(awaited, setup, port);
            } else {
                port.log(awaited.message, What::Kept);
            }
            if has_store(scenario) || scenario.amps.asks_by_hand(awaited.message) {
                self.awaited.push_back(awaited);
                self.memory.sent += usize::from(online);
            }
        } else {
            return;
        }
        port.soon(ClientTimer::Publish);
    }

    fn send(&self, awaited: Awaited, setup: &Setup, port: &mut Port) {
        let (scenario, id) = (&setup.scenario, awaited.message);
        let (by_hand, keeps) = (scenario.amps.asks_by_hand(id), has_store(scenario));
        let completed = by_hand && scenario.amps.version == AmpsVersion::Four;
        let persisted = keeps || (by_hand && !completed);
        let message = Message::new(id, setup.envelope.clone());
        let channel = self.memory.channel.expect("it is logged on");
        port.send(
            channel,
            id,
            ToBroker::AmpsPublish { message, sequence: awaited.sequence, persisted, completed },
        );
        port.log_sent(
            id,
            What::Published { send: awaited.sends, asks: persisted || completed, keeps, until: NEVER },
        );
    }

    fn settle(&mut self, sequence: u32) -> Option<Awaited> {
        let index = self.awaited.binary_search_by_key(&sequence, |awaited| awaited.sequence).ok()?;
        self.memory.sent -= usize::from(index < self.memory.sent);
        self.awaited.remove(index)
    }

    fn confirm_up_to(&mut self, sequence: u32, port: &mut Port) {
        while let Some(awaited) = self.awaited.pop_front_if(|awaited| awaited.sequence <= sequence) {
            self.memory.sent = self.memory.sent.saturating_sub(1);
            port.log(awaited.message, What::Heard(Belief::Confirmed));
        }
    }

    pub fn receive(&mut self, frame: ToClient, setup: &Setup, port: &mut Port) {
        let scenario = &setup.scenario;
        match frame {
            ToClient::LoggedOn { last } => {
                self.confirm_up_to(last, port);
                self.memory.logged_on = true;
                port.soon(ClientTimer::Publish);
            }
            ToClient::Persisted { sequence, conflated: true } => self.confirm_up_to(sequence, port),
            // Only a persisted ack trims the store.
            ToClient::Completed { .. } if has_store(scenario) => {}
            ToClient::Persisted { sequence, .. } | ToClient::Completed { sequence } => {
                if let Some(awaited) = self.settle(sequence) {
                    port.log(awaited.message, What::Heard(Belief::Confirmed));
                }
            }
            ToClient::Failed { sequence, reason, completed } => {
                if let Some(awaited) = self.settle(sequence) {
                    self.on_failure(awaited, reason, completed, scenario, port);
                }
            }
            _ => {}
        }
    }

    fn on_failure(
        &mut self,
        awaited: Awaited,
        reason: Reason,
        completed: bool,
        scenario: &Scenario,
        port: &mut Port,
    ) {
        let heard = match scenario.amps.version {
            AmpsVersion::Five => scenario.amps.handler != AmpsHandler::None,
            // An early client has no FailedWriteHandler, and keeps persisted acks to itself.
            AmpsVersion::Four => completed && scenario.amps.handler == AmpsHandler::LastChance,
        };
        let (id, settings) = (awaited.message, &scenario.publisher);
        if !heard {
            return port.log(id, What::Unheard(Answer::Failure(reason)));
        }
        port.log(
            id,
            What::Heard(if reason == Reason::NotPermitted { Belief::Refused } else { Belief::Nacked }),
        );
        if has_store(scenario) && settings.resend && awaited.resends < settings.resends {
            self.memory.resends.push(
                settings.resend_delay,
                Awaited { resends: awaited.resends + 1, ..awaited },
                port,
            );
        } else {
            port.log(id, What::GaveUp);
        }
    }

    pub fn on_disconnect(&mut self, reason: Reason, setup: &Setup, port: &mut Port) {
        (self.memory.channel, self.memory.logged_on) = (None, false);
        for awaited in self.awaited.iter().take(std::mem::take(&mut self.memory.sent)) {
            port.log(awaited.message, What::InDoubt(reason));
        }
        if !has_store(&setup.scenario) {
            self.awaited.clear();
        }
    }

    pub fn crash(&mut self, reason: Reason, setup: &Setup, port: &mut Port) {
        let mut resends = std::mem::take(&mut self.memory).resends;
        let on_disk = has_store(&setup.scenario) && setup.scenario.publisher.outbox && reason != Reason::Exit;
        let forgotten = if on_disk { VecDeque::new() } else { std::mem::take(&mut self.awaited) };
        for awaited in forgotten.into_iter().chain(std::iter::from_fn(|| resends.pop_due(NEVER))) {
            port.log(awaited.message, What::Forgotten(reason));
        }
    }
}
