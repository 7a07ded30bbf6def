//! A publisher that uses confirms: returns, timeouts, resends, and an outbox of what is unconfirmed.

use educe::Educe;

use super::{Resends, Sender};
use crate::scenario::{Belief, Confirms};
use crate::sim::brokers::confirms::Reply;
use crate::sim::deadlines::Deadlines;
use crate::sim::fifo::Fifo;
use crate::sim::marks;
use crate::sim::protocol::{Channel, Host, Protocol};
use crate::sim::unhashed::Unhashed;
use crate::sim::{Answer, ClientTimer, FIRST_TOPIC, MessageId, NEVER, Port, Reason, Setup, Trace, What};

/// A message that the publisher is still trying to get confirmed.
#[derive(Clone, Hash)]
struct Unconfirmed {
    trace: Trace,
    sends: u16,
    /// The sequence number of its latest send, while that may still be answered in time.
    awaits: Option<u32>,
}

/// One send on this channel that the broker has not answered.
#[derive(Clone, Copy, Hash)]
struct Send {
    sequence: u32,
    trace: Trace,
    returned: bool,
}

/// What a crash loses.
#[derive(Educe, Default)]
#[educe(Clone)]
struct Memory {
    /// `None` while there is no connection, or the broker has closed the channel.
    channel: Option<Channel>,
    blocked: bool,
    last_sequence: u32,
    /// In sequence order.
    sends: Fifo<Send>,
    /// Of those sends, by sequence number.
    timeouts: Deadlines<u32>,
    resends: Resends<MessageId>,
    /// New messages sent since the last batch was settled.
    batched: u32,
}

marks::hash! {
    struct Memory {
        channel, blocked, last_sequence: marks::counter, sends, timeouts, resends, batched,
    }
}

impl Memory {
    fn forget_old_timeouts(&mut self) {
        let oldest = self.sends.front().map_or(u32::MAX, |send| send.sequence);
        self.timeouts.trim(|sequence| *sequence < oldest);
    }
}

#[derive(Educe, Hash)]
#[educe(Clone)]
pub struct ConfirmingSender<P: Protocol> {
    publish: Unhashed<P::Frame>,
    /// In message order. It outlives a crash only as an outbox.
    unconfirmed: Fifo<Unconfirmed>,
    /// Whether a crash has left these to be sent again.
    recovering: bool,
    memory: Memory,
}

impl<P: Protocol> ConfirmingSender<P> {
    fn position(&self, message: MessageId) -> Option<usize> {
        if self.unconfirmed.front()?.trace.message == message {
            return Some(0);
        }
        self.unconfirmed.binary_search_by_key(&message, |unconfirmed| unconfirmed.trace.message).ok()
    }

    fn send_index(&self, sequence: u32) -> Option<usize> {
        self.memory.sends.binary_search_by_key(&sequence, |send| send.sequence).ok()
    }

    /// The channel, unless the program holds back from using it.
    fn usable_channel(&self, port: &Port<P>) -> Option<Channel> {
        self.memory
            .channel
            .filter(|_| !(self.memory.blocked && port.setup.scenario.publisher.pause_when_blocked))
    }

    /// Sends an unconfirmed message, numbers the send and starts its timeout.
    fn send(&mut self, index: usize, channel: Channel, port: &mut Port<P>) {
        self.memory.last_sequence += 1;
        let (sequence, unconfirmed) = (self.memory.last_sequence, &mut self.unconfirmed[index]);
        (unconfirmed.sends, unconfirmed.awaits) = (unconfirmed.sends.saturating_add(1), Some(sequence));
        let until = port.setup.scenario.publisher.confirm_timeout.map(|timeout| port.now() + timeout);
        if let Some(at) = until.and_then(|until| self.memory.timeouts.push(until, sequence)) {
            port.wake_at(at, ClientTimer::Library);
        }
        let what = What::Published {
            send: unconfirmed.sends,
            asks: true,
            keeps: true,
            until: until.unwrap_or(NEVER),
        };
        unconfirmed.trace = port.send_logged(channel, unconfirmed.trace, what, self.publish.0.clone());
        self.memory.sends.push_back(Send { sequence, trace: unconfirmed.trace, returned: false });
    }

    fn on_ack(&mut self, sequence: u32, multiple: bool, port: &mut Port<P>) {
        let Some(last) = self.send_index(sequence) else { return };
        let honoured = port.setup.scenario.publisher.honour_multiple;
        if multiple && !honoured {
            let overlooked = self.memory.sends.range(..last).rev().zip((1..sequence).rev());
            for (send, _) in overlooked.take_while(|(send, expected)| send.sequence == *expected) {
                port.log(send.trace, What::Unheard(Answer::Ack));
            }
        }
        let first = if multiple && honoured { 0 } else { last };
        for _ in first..=last {
            let send = self.memory.sends.remove(first).expect("it is within the range");
            if !send.returned {
                self.settle(send.trace, Belief::Confirmed, port);
            }
        }
        self.memory.forget_old_timeouts();
    }

    fn settle(&mut self, trace: Trace, word: Belief, port: &mut Port<P>) {
        self.position(trace.message).and_then(|index| self.unconfirmed.remove(index));
        port.log(trace, What::Heard(word));
    }

    /// One send has come to nothing. Unless a later one is under way, resends the message or gives it up.
    fn on_failure(&mut self, send: Send, news: What, port: &mut Port<P>) {
        let is_latest = |index: &usize| self.unconfirmed[*index].awaits == Some(send.sequence);
        let Some(index) = self.position(send.trace.message).filter(is_latest) else { return };
        let (unconfirmed, settings) = (&mut self.unconfirmed[index], &port.setup.scenario.publisher);
        (unconfirmed.trace, unconfirmed.awaits) = (port.log(send.trace, news), None);
        if settings.resend && u32::from(unconfirmed.sends) <= settings.resends {
            let delay = if matches!(news, What::Heard(_)) { settings.resend_delay } else { 0 };
            self.memory.resends.push(delay, send.trace.message, port);
        } else {
            port.log(unconfirmed.trace, What::GaveUp);
            self.unconfirmed.remove(index);
        }
    }

    fn on_rejection(&mut self, sequence: u32, word: Belief, port: &mut Port<P>) {
        if let Some(send) = self.send_index(sequence).and_then(|index| self.memory.sends.remove(index)) {
            self.on_failure(send, What::Heard(word), port);
            self.memory.forget_old_timeouts();
        }
    }

    fn abandon_channel(&mut self, news: What, port: &mut Port<P>) {
        self.memory.channel = None;
        for send in std::mem::take(&mut *self.memory.sends) {
            self.on_failure(send, news, port);
        }
        self.memory.forget_old_timeouts();
    }
}

impl<P: Protocol> Sender<P> for ConfirmingSender<P> {
    fn new(setup: &Setup) -> Self {
        let publish = Unhashed(P::publish(setup, FIRST_TOPIC));
        ConfirmingSender {
            publish,
            unconfirmed: Fifo::default(),
            recovering: false,
            memory: Memory::default(),
        }
    }

    fn open(&mut self, channel: Channel, _: bool, port: &mut Port<P>) -> Vec<P::Frame> {
        (self.memory.channel, self.memory.last_sequence) = (Some(channel), 0);
        if std::mem::take(&mut self.recovering) {
            self.unconfirmed.iter().for_each(|kept| self.memory.resends.push(0, kept.trace.message, port));
        }
        P::opening(port.setup.scenario.publisher.confirms != Confirms::Off)
    }

    fn resend(&mut self, port: &mut Port<P>) -> bool {
        let Some(channel) = self.usable_channel(port) else { return false };
        let Some(message) = self.memory.resends.pop_due(port.now()) else { return false };
        // A late confirm may have settled it meanwhile.
        if let Some(index) = self.position(message) {
            self.send(index, channel, port);
        }
        true
    }

    fn has_room(&mut self, port: &Port<P>) -> bool {
        if self.unconfirmed.is_empty() {
            self.memory.batched = 0;
        }
        let settings = &port.setup.scenario.publisher;
        self.usable_channel(port).is_some()
            && match settings.confirms {
                Confirms::Off => true,
                Confirms::Each => self.unconfirmed.is_empty(),
                Confirms::Batch => self.memory.batched < settings.window,
                Confirms::Window => self.unconfirmed.len() < settings.window as usize,
            }
    }

    fn publish(&mut self, trace: Trace, port: &mut Port<P>) {
        let channel = self.memory.channel.expect("it has room");
        self.memory.batched += 1;
        if port.setup.scenario.publisher.confirms == Confirms::Off {
            let what = What::Published { send: 1, asks: false, keeps: false, until: NEVER };
            port.send_logged(channel, trace, what, self.publish.0.clone());
        } else {
            self.unconfirmed.push_back(Unconfirmed { trace, sends: 0, awaits: None });
            self.send(self.unconfirmed.len() - 1, channel, port);
        }
    }

    fn on_frame(&mut self, trace: Trace, frame: P::Frame, port: &mut Port<P>) {
        let settings = &port.setup.scenario.publisher;
        match P::reply(frame) {
            Some(Reply::Ack { sequence, multiple }) => self.on_ack(sequence, multiple, port),
            Some(Reply::Nack { sequence }) => self.on_rejection(sequence, Belief::Nacked, port),
            Some(Reply::Refused { sequence }) => self.on_rejection(sequence, Belief::Refused, port),
            Some(Reply::Return { .. }) if !settings.return_listener => {
                _ = port.log(trace, What::Unheard(Answer::Return))
            }
            Some(Reply::Return { sequence }) => {
                if let Some(index) = self.send_index(sequence) {
                    self.memory.sends[index].returned = true;
                }
                self.settle(trace, Belief::Returned, port);
            }
            Some(Reply::Closed { .. }) => {
                let connection = self.memory.channel.expect("a channel closes once").connection;
                self.abandon_channel(What::Heard(Belief::Refused), port);
                port.wake_after(settings.resend_delay, ClientTimer::Reopen(connection));
            }
            Some(Reply::Blocked(on)) => self.memory.blocked = on,
            None => {}
        }
        port.wake_soon(ClientTimer::Publish);
    }

    fn on_timer(&mut self, port: &mut Port<P>) {
        while let Some(sequence) = self.memory.timeouts.pop_due(port.now()) {
            // The send stays on the list, so that a late confirm still counts.
            if let Some(index) = self.send_index(sequence) {
                self.on_failure(self.memory.sends[index], What::InDoubt(Reason::ConfirmTimeout), port);
            }
        }
        if let Some(at) = self.memory.timeouts.rearm() {
            port.wake_at(at, ClientTimer::Library);
        }
        port.wake_soon(ClientTimer::Publish);
    }

    fn is_idle(&self) -> bool {
        self.unconfirmed.is_empty() && self.memory.sends.is_empty()
    }

    fn on_disconnect(&mut self, reason: Reason, port: &mut Port<P>) {
        self.abandon_channel(What::InDoubt(reason), port);
        self.memory.blocked = false;
    }

    fn crash(&mut self, reason: Reason, outbox: bool, port: &mut Port<P>) {
        (self.memory, self.recovering) = (Memory::default(), outbox);
        for unconfirmed in self.unconfirmed.iter_mut() {
            let what = if outbox { What::InDoubt(reason) } else { What::Forgotten(reason) };
            (unconfirmed.trace, unconfirmed.awaits) = (port.log(unconfirmed.trace, what), None);
        }
        self.unconfirmed.retain(|_| outbox);
    }
}
