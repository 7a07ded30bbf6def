//! Confirm mode: its frames, and the broker's side of it on one channel.

use educe::Educe;

use crate::sim::fifo::Fifo;
use crate::sim::marks;
use crate::sim::protocol::{Channel, ConnectionId, Host, Protocol};
use crate::sim::{Answer, Cargo, Trace, What};

/// The sequence number of a publish that asked for no confirm.
pub const UNNUMBERED: u32 = 0;

/// What a broker with confirms sends a publisher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reply {
    Ack {
        sequence: u32,
        multiple: bool,
    },
    Nack {
        sequence: u32,
    },
    /// An error for that one publish.
    Refused {
        sequence: u32,
    },
    /// `sequence` is that of the confirm which follows, or [`UNNUMBERED`].
    Return {
        sequence: u32,
    },
    Closed {
        code: u16,
    },
    Blocked(bool),
}

impl Reply {
    pub fn cargo(self) -> Cargo {
        if matches!(self, Reply::Closed { .. } | Reply::Blocked(_)) {
            Cargo::Housekeeping
        } else {
            Cargo::Answer
        }
    }
}

#[derive(Educe, Default)]
#[educe(Clone)]
pub struct Confirmer {
    selected: bool,
    last: u32,
    unanswered: Fifo<u32>,
    /// Answers that are decided and not yet sent.
    ready: Vec<(u32, Trace, Answer)>,
}

marks::hash! { struct Confirmer { selected, last: marks::counter, unanswered, ready } }

impl Confirmer {
    pub fn select(&mut self) {
        self.selected = true;
    }

    /// Numbers the next publish.
    pub fn number(&mut self) -> u32 {
        if !self.selected {
            return UNNUMBERED;
        }
        self.last += 1;
        self.unanswered.push_back(self.last);
        self.last
    }

    pub fn decide(&mut self, sequence: u32, trace: Trace, answer: Answer) {
        if sequence != UNNUMBERED {
            self.ready.push((sequence, trace, answer));
        }
    }

    /// Sends what is decided. Acks for the oldest publishes go as one, marked `multiple`.
    pub fn flush<P: Protocol<Frame: From<Reply>>>(&mut self, channel: Channel, host: &mut impl Host<P>) {
        let to = host.peer(channel.connection);
        let mut rest = &self.ready[..];
        while let Some(&(_, _, answer)) = rest.first() {
            let oldest = rest.iter().zip(&self.unanswered);
            let merged = oldest
                .take_while(|((sequence, _, answer), open)| sequence == *open && *answer == Answer::Ack);
            let covered;
            (covered, rest) = rest.split_at(merged.count().max(1));
            let (sequence, trace, _) = covered[covered.len() - 1];
            let frame = match answer {
                Answer::Ack => Reply::Ack { sequence, multiple: covered.len() > 1 },
                Answer::Refusal => Reply::Refused { sequence },
                _ => Reply::Nack { sequence },
            };
            for &(sequence, trace, _) in covered {
                host.log_with_next_frame(trace, What::Answered { to, answer });
                if self.unanswered.pop_front_if(|open| *open == sequence).is_none() {
                    let index = self.unanswered.partition_point(|open| *open < sequence);
                    self.unanswered.remove(index);
                }
            }
            host.send(channel, trace, frame);
        }
        self.ready.clear();
    }
}

/// The channels that are in confirm mode, for a server that keeps nothing else about a channel.
#[derive(Clone, Default, Hash)]
pub struct Confirmers(Vec<(Channel, Confirmer)>);

impl Confirmers {
    pub fn get(&mut self, channel: Channel) -> Option<&mut Confirmer> {
        self.0.iter_mut().find(|(open, _)| *open == channel).map(|(_, confirmer)| confirmer)
    }

    /// Puts a channel in confirm mode, unless it is already.
    pub fn select(&mut self, channel: Channel) -> &mut Confirmer {
        if self.get(channel).is_none() {
            self.0.push((channel, Confirmer { selected: true, ..Confirmer::default() }));
        }
        self.get(channel).expect("it has been added")
    }

    pub fn flush<P: Protocol<Frame: From<Reply>>>(&mut self, host: &mut impl Host<P>) {
        self.0.iter_mut().for_each(|(channel, confirmer)| confirmer.flush(*channel, host));
    }

    pub fn close(&mut self, connection: ConnectionId) {
        self.0.retain(|(channel, _)| channel.connection != connection);
    }
}
