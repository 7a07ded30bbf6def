//! A publisher for RabbitMQ and the folders: confirms, returns, timeouts, resends and the outbox.

use std::collections::VecDeque;

use super::{Backlog, Resends};
use crate::scenario::{self, Belief, Confirms, Micros};
use crate::sim::deadlines::Deadlines;
use crate::sim::protocol::{Channel, Message, ToBroker, ToClient};
use crate::sim::world::{ClientTimer, Port};
use crate::sim::{Answer, MessageId, NEVER, Party, Reason, Setup, What};

/// A message that the publisher is still trying to get confirmed.
#[derive(Clone, Hash)]
struct Unconfirmed {
    message: MessageId,
    sends: u16,
    /// The sequence number of its latest send, while that may still be answered in time.
    awaits: Option<u32>,
}

/// One send on this channel that the broker has not answered.
#[derive(Clone, Copy, Hash)]
struct Send {
    sequence: u32,
    message: MessageId,
    returned: bool,
}

/// What a crash loses.
#[derive(Clone, Default, Hash)]
struct Memory {
    channel: Option<Channel>,
    /// False from the broker's closing the channel until a new one is open.
    open: bool,
    blocked: bool,
    last_sequence: u32,
    /// In sequence order.
    sends: VecDeque<Send>,
    timeouts: Deadlines<(Channel, u32)>,
    resends: Resends<MessageId>,
    /// New messages sent since the last batch was settled.
    batched: u32,
}

#[derive(Clone, Hash)]
pub struct ConfirmingClient {
    pub backlog: Backlog,
    /// In message order. It outlives a crash only as an outbox.
    unconfirmed: VecDeque<Unconfirmed>,
    /// Whether a crash has left these to be sent again.
    recovering: bool,
    memory: Memory,
}

impl ConfirmingClient {
    pub fn new(backlog: Backlog) -> ConfirmingClient {
        ConfirmingClient {
            backlog,
            unconfirmed: VecDeque::new(),
            recovering: false,
            memory: Memory::default(),
        }
    }

    pub fn channel(&self) -> Option<Channel> {
        self.memory.channel
    }

    pub fn attach(&mut self, channel: Channel, setup: &Setup, port: &mut Port) -> Vec<ToBroker> {
        (self.memory.channel, self.memory.open, self.memory.last_sequence) = (Some(channel), true, 0);
        if std::mem::take(&mut self.recovering) {
            self.unconfirmed.iter().for_each(|kept| self.memory.resends.push(0, kept.message, port));
        }
        port.soon(ClientTimer::Publish);
        let confirms = setup.scenario.publisher.confirms != Confirms::Off;
        [ToBroker::Open(Party::Publisher)]
            .into_iter()
            .chain(confirms.then_some(ToBroker::SelectConfirms))
            .collect()
    }

    fn position(&self, message: MessageId) -> Option<usize> {
        if self.unconfirmed.front()?.message == message {
            return Some(0);
        }
        self.unconfirmed.binary_search_by_key(&message, |unconfirmed| unconfirmed.message).ok()
    }

    fn has_room(&mut self, settings: &scenario::Publisher) -> bool {
        if self.unconfirmed.is_empty() {
            self.memory.batched = 0;
        }
        match settings.confirms {
            Confirms::Off => true,
            Confirms::Each => self.unconfirmed.is_empty(),
            Confirms::Batch => self.memory.batched < settings.window,
            Confirms::Window => self.unconfirmed.len() < settings.window as usize,
        }
    }

    /// Sends one message: one that is due again, or else a new one.
    pub fn publish_next(&mut self, setup: &Setup, port: &mut Port) {
        let settings = &setup.scenario.publisher;
        let paused = self.memory.blocked && settings.pause_when_blocked;
        let Some(channel) = self.memory.channel.filter(|_| self.memory.open && !paused) else { return };
        let asks = settings.confirms != Confirms::Off;
        let (id, index) = if let Some(id) = self.memory.resends.pop_due(port.now()) {
            // A late confirm may have settled it meanwhile.
            let Some(index) = self.position(id) else { return port.soon(ClientTimer::Publish) };
            (id, index)
        } else {
            let Some(id) = self.has_room(settings).then(|| self.backlog.take(settings, port)).flatten()
            else {
                return;
            };
            self.memory.batched += 1;
            let index = self.unconfirmed.len();
            self.unconfirmed.extend(asks.then_some(Unconfirmed { message: id, sends: 0, awaits: None }));
            (id, index)
        };
        let (send, until) =
            if asks { self.await_confirm(index, channel, settings, port) } else { (1, NEVER) };
        let message = Message::new(id, setup.envelope.clone());
        port.send(channel, id, ToBroker::Publish { message, mandatory: settings.mandatory });
        port.log_sent(id, What::Published { send, asks, keeps: asks, until });
        port.soon(ClientTimer::Publish);
    }

    /// Numbers a send and starts its timeout. Returns which send it is, and its deadline.
    fn await_confirm(
        &mut self,
        index: usize,
        channel: Channel,
        settings: &scenario::Publisher,
        port: &mut Port,
    ) -> (u16, Micros) {
        self.memory.last_sequence += 1;
        let (sequence, unconfirmed) = (self.memory.last_sequence, &mut self.unconfirmed[index]);
        (unconfirmed.sends, unconfirmed.awaits) = (unconfirmed.sends.saturating_add(1), Some(sequence));
        self.memory.sends.push_back(Send { sequence, message: unconfirmed.message, returned: false });
        let Some(until) = settings.confirm_timeout.map(|timeout| port.now() + timeout) else {
            return (unconfirmed.sends, NEVER);
        };
        if let Some(at) = self.memory.timeouts.push(until, (channel, sequence)) {
            port.at(at, ClientTimer::ConfirmTimeout);
        }
        (unconfirmed.sends, until)
    }

    fn send_index(&self, sequence: u32) -> Option<usize> {
        self.memory.sends.binary_search_by_key(&sequence, |send| send.sequence).ok()
    }

    pub fn receive(&mut self, frame: ToClient, setup: &Setup, port: &mut Port) {
        let settings = &setup.scenario.publisher;
        match frame {
            ToClient::Ack { sequence, multiple } => self.on_ack(sequence, multiple, settings, port),
            ToClient::Nack { sequence } | ToClient::Refused { sequence } => {
                let word =
                    if matches!(frame, ToClient::Nack { .. }) { Belief::Nacked } else { Belief::Refused };
                if let Some(send) =
                    self.send_index(sequence).and_then(|index| self.memory.sends.remove(index))
                {
                    self.on_failure(send, What::Heard(word), settings, port);
                }
            }
            ToClient::Return { message, .. } if !settings.return_listener => {
                port.log(message, What::Unheard(Answer::Return));
            }
            ToClient::Return { message, sequence } => {
                if let Some(index) = self.send_index(sequence) {
                    self.memory.sends[index].returned = true;
                }
                self.settle(message, Belief::Returned, port);
            }
            ToClient::Closed { .. } => {
                self.abandon_channel(What::Heard(Belief::Refused), settings, port);
                let connection = self.memory.channel.expect("it came on this connection").connection;
                port.after(settings.resend_delay, ClientTimer::Reopen(connection));
            }
            ToClient::Blocked(on) => self.memory.blocked = on,
            _ => {}
        }
        port.soon(ClientTimer::Publish);
    }

    fn on_ack(&mut self, sequence: u32, multiple: bool, settings: &scenario::Publisher, port: &mut Port) {
        let Some(last) = self.send_index(sequence) else { return };
        let first = if multiple && settings.honour_multiple { 0 } else { last };
        if multiple && !settings.honour_multiple {
            let overlooked = self.memory.sends.range(..last).rev().zip((1..sequence).rev());
            for (send, _) in overlooked.take_while(|(send, expected)| send.sequence == *expected) {
                port.log(send.message, What::Unheard(Answer::Ack));
            }
        }
        for _ in first..=last {
            let send = self.memory.sends.remove(first).expect("it is within the range");
            if !send.returned {
                self.settle(send.message, Belief::Confirmed, port);
            }
        }
        let oldest = self.memory.sends.front().map_or(u32::MAX, |send| send.sequence);
        self.memory.timeouts.trim(|(_, sequence)| *sequence < oldest);
    }

    fn settle(&mut self, message: MessageId, word: Belief, port: &mut Port) {
        self.position(message).and_then(|index| self.unconfirmed.remove(index));
        port.log(message, What::Heard(word));
    }

    /// One send has come to nothing. Unless a later one is under way, resends the message or gives it up.
    fn on_failure(&mut self, send: Send, news: What, settings: &scenario::Publisher, port: &mut Port) {
        let latest = |index: &usize| self.unconfirmed[*index].awaits == Some(send.sequence);
        let Some(index) = self.position(send.message).filter(latest) else { return };
        port.log(send.message, news);
        let unconfirmed = &mut self.unconfirmed[index];
        unconfirmed.awaits = None;
        if settings.resend && u32::from(unconfirmed.sends) <= settings.resends {
            let delay = if matches!(news, What::Heard(_)) { settings.resend_delay } else { 0 };
            self.memory.resends.push(delay, send.message, port);
        } else {
            self.unconfirmed.remove(index);
            port.log(send.message, What::GaveUp);
        }
    }

    pub fn on_timeout(&mut self, setup: &Setup, port: &mut Port) {
        while let Some((channel, sequence)) = self.memory.timeouts.pop_due(port.now()) {
            // The send stays on the list, so that a late confirm still counts.
            if let Some(index) = self.send_index(sequence).filter(|_| self.memory.channel == Some(channel)) {
                let news = What::InDoubt(Reason::ConfirmTimeout);
                self.on_failure(self.memory.sends[index], news, &setup.scenario.publisher, port);
            }
        }
        if let Some(at) = self.memory.timeouts.rearm() {
            port.at(at, ClientTimer::ConfirmTimeout);
        }
        port.soon(ClientTimer::Publish);
    }

    fn abandon_channel(&mut self, news: What, settings: &scenario::Publisher, port: &mut Port) {
        self.memory.open = false;
        for send in std::mem::take(&mut self.memory.sends) {
            self.on_failure(send, news, settings, port);
        }
    }

    pub fn on_disconnect(&mut self, reason: Reason, setup: &Setup, port: &mut Port) {
        self.abandon_channel(What::InDoubt(reason), &setup.scenario.publisher, port);
        (self.memory.channel, self.memory.blocked) = (None, false);
    }

    pub fn crash(&mut self, reason: Reason, setup: &Setup, port: &mut Port) {
        self.memory = Memory::default();
        // A program that exits is not restarted, so nothing would read its outbox.
        self.recovering = setup.scenario.publisher.outbox && reason != Reason::Exit;
        for unconfirmed in &mut self.unconfirmed {
            unconfirmed.awaits = None;
            port.log(
                unconfirmed.message,
                if self.recovering { What::InDoubt(reason) } else { What::Forgotten(reason) },
            );
        }
        if !self.recovering {
            self.unconfirmed.clear();
        }
    }
}
