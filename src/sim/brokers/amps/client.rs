//! The AMPS publisher: which acks it asks for, its publish store, and who hears of an ack.

use super::settings::{AmpsClient, AmpsHandler, AmpsVersion};
use super::{AmpsProtocol, Frame};
use crate::scenario::{Belief, Scenario};
use crate::sim::fifo::Fifo;
use crate::sim::protocol::{Channel, Host};
use crate::sim::services::publisher::{Resends, Sender};
use crate::sim::{Answer, ClientTimer, NEVER, Reason, Setup, Trace, What};

type Port<'a> = crate::sim::Port<'a, AmpsProtocol>;

/// A publish whose ack is awaited. With a publish store, the message is kept with it.
#[derive(Clone, Copy, Hash)]
struct Awaited {
    sequence: u32,
    trace: Trace,
    sends: u16,
    /// The program's own resends, as against the store's replays.
    resends: u16,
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

#[derive(Clone, Default, Hash)]
pub struct AmpsSender {
    last_sequence: u32,
    /// In sequence order. It outlives a crash only as a store on disk.
    awaited: Fifo<Awaited>,
    memory: Memory,
}

pub fn has_store(scenario: &Scenario) -> bool {
    scenario.amps.client == AmpsClient::Ha
}

impl AmpsSender {
    /// The program calls `publish`, which gives the message a new sequence number.
    fn call_publish(&mut self, earlier: Awaited, port: &mut Port) {
        let (scenario, online) = (&port.setup.scenario, self.memory.logged_on);
        self.last_sequence += 1;
        let mut awaited = Awaited { sequence: self.last_sequence, ..earlier };
        if online {
            awaited = self.send(awaited, port);
        } else {
            awaited.trace = port.log(awaited.trace, What::Kept);
        }
        if has_store(scenario) || scenario.amps.asks_by_hand(awaited.trace.message) {
            self.awaited.push_back(awaited);
            self.memory.sent += usize::from(online);
        }
    }

    fn send(&self, awaited: Awaited, port: &mut Port) -> Awaited {
        let (scenario, sends) = (&port.setup.scenario, awaited.sends.saturating_add(1));
        let (by_hand, keeps) = (scenario.amps.asks_by_hand(awaited.trace.message), has_store(scenario));
        let completed = by_hand && scenario.amps.version == AmpsVersion::Four;
        let persisted = keeps || (by_hand && !completed);
        let what = What::Published { send: sends, asks: persisted || completed, keeps, until: NEVER };
        let frame = Frame::Publish { sequence: awaited.sequence, persisted, completed };
        let trace =
            port.send_logged(self.memory.channel.expect("it is logged on"), awaited.trace, what, frame);
        Awaited { trace, sends, ..awaited }
    }

    fn remove(&mut self, sequence: u32) -> Option<Awaited> {
        let index = self.awaited.binary_search_by_key(&sequence, |awaited| awaited.sequence).ok()?;
        self.memory.sent -= usize::from(index < self.memory.sent);
        self.awaited.remove(index)
    }

    fn confirm_up_to(&mut self, sequence: u32, port: &mut Port) {
        while let Some(awaited) = self.awaited.pop_front_if(|awaited| awaited.sequence <= sequence) {
            self.memory.sent = self.memory.sent.saturating_sub(1);
            on_success(awaited, Answer::Persisted, port);
        }
    }

    fn on_failure(&mut self, awaited: Awaited, reason: Reason, completed: bool, port: &mut Port) {
        let Scenario { amps, publisher, .. } = &port.setup.scenario;
        let heard = match amps.version {
            AmpsVersion::Five => amps.handler != AmpsHandler::None,
            // An early client has no FailedWriteHandler, and keeps persisted acks to itself.
            AmpsVersion::Four => completed && amps.handler == AmpsHandler::LastChance,
        };
        if !heard {
            port.log(awaited.trace, What::Unheard(Answer::Failure(reason)));
            return;
        }
        let word = if reason == Reason::NotPermitted { Belief::Refused } else { Belief::Nacked };
        let trace = port.log(awaited.trace, What::Heard(word));
        if has_store(&port.setup.scenario)
            && publisher.resend
            && u32::from(awaited.resends) < publisher.resends
        {
            self.memory.resends.push(
                publisher.resend_delay,
                Awaited { trace, resends: awaited.resends + 1, ..awaited },
                port,
            );
        } else {
            port.log(trace, What::GaveUp);
        }
    }
}

/// A store takes an ack for a success. Without one, only the last-chance handler gets it.
fn on_success(awaited: Awaited, answer: Answer, port: &mut Port) {
    let scenario = &port.setup.scenario;
    let heard = has_store(scenario) || scenario.amps.handler == AmpsHandler::LastChance;
    port.log(awaited.trace, if heard { What::Heard(Belief::Confirmed) } else { What::Unheard(answer) });
}

impl Sender<AmpsProtocol> for AmpsSender {
    fn new(_: &Setup) -> Self {
        AmpsSender::default()
    }

    fn open(&mut self, channel: Channel, at_start: bool, _: &mut Port) -> Vec<Frame> {
        (self.memory.channel, self.memory.logged_on) = (Some(channel), at_start);
        vec![Frame::Logon]
    }

    /// The store's replay comes before the program's own resends.
    fn resend(&mut self, port: &mut Port) -> bool {
        let next = self.memory.sent;
        if self.memory.logged_on && next < self.awaited.len() {
            (self.awaited[next], self.memory.sent) = (self.send(self.awaited[next], port), next + 1);
            return true;
        }
        self.memory.resends.pop_due(port.now()).map(|earlier| self.call_publish(earlier, port)).is_some()
    }

    fn has_room(&mut self, port: &Port) -> bool {
        self.memory.logged_on || has_store(&port.setup.scenario)
    }

    fn publish(&mut self, trace: Trace, port: &mut Port) {
        self.call_publish(Awaited { sequence: 0, trace, sends: 0, resends: 0 }, port);
    }

    fn on_frame(&mut self, _: Trace, frame: Frame, port: &mut Port) {
        match frame {
            Frame::LoggedOn { last } => {
                self.confirm_up_to(last, port);
                self.memory.logged_on = true;
                port.wake_soon(ClientTimer::Publish);
            }
            Frame::Persisted { sequence, conflated: true } => self.confirm_up_to(sequence, port),
            // Only a persisted ack trims the store.
            Frame::Completed { .. } if has_store(&port.setup.scenario) => {}
            Frame::Persisted { sequence, .. } | Frame::Completed { sequence } => {
                let answer = if matches!(frame, Frame::Completed { .. }) {
                    Answer::Completed
                } else {
                    Answer::Persisted
                };
                self.remove(sequence).into_iter().for_each(|awaited| on_success(awaited, answer, port));
            }
            Frame::Failed { sequence, reason, completed } => {
                if let Some(awaited) = self.remove(sequence) {
                    self.on_failure(awaited, reason, completed, port);
                }
            }
            Frame::Logon | Frame::Publish { .. } | Frame::Onward | Frame::Reply(_) | Frame::Lease(_) => {
                unreachable!("it is not for a publisher")
            }
        }
    }

    fn is_idle(&self) -> bool {
        self.awaited.is_empty() && self.memory.resends.is_empty()
    }

    fn on_disconnect(&mut self, reason: Reason, port: &mut Port) {
        (self.memory.channel, self.memory.logged_on) = (None, false);
        for awaited in self.awaited.iter_mut().take(std::mem::take(&mut self.memory.sent)) {
            awaited.trace = port.log(awaited.trace, What::InDoubt(reason));
        }
        self.awaited.retain(|_| has_store(&port.setup.scenario));
    }

    fn crash(&mut self, reason: Reason, outbox: bool, port: &mut Port) {
        let (mut resends, on_disk) =
            (std::mem::take(&mut self.memory).resends, outbox && has_store(&port.setup.scenario));
        for awaited in self.awaited.iter_mut() {
            awaited.trace = port
                .log(awaited.trace, if on_disk { What::InDoubt(reason) } else { What::Forgotten(reason) });
        }
        self.awaited.retain(|_| on_disk);
        while let Some(awaited) = resends.pop_due(NEVER) {
            port.log(awaited.trace, What::Forgotten(reason));
        }
    }
}
