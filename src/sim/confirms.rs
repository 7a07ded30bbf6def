//! The broker's side of confirm mode on one channel.

use std::collections::VecDeque;

use super::host::Host;
use super::protocol::{Channel, ToClient};
use super::{Answer, MessageId, Party, What};

/// The sequence number of a publish that asked for no confirm.
pub const UNNUMBERED: u32 = 0;

#[derive(Clone, Default, Hash)]
pub struct Confirmer {
    selected: bool,
    last: u32,
    unanswered: VecDeque<u32>,
    /// Answers that are decided and not yet sent.
    ready: Vec<(u32, MessageId, Answer)>,
}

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

    pub fn decide(&mut self, sequence: u32, message: MessageId, answer: Answer) {
        if sequence != UNNUMBERED {
            self.ready.push((sequence, message, answer));
        }
    }

    /// Sends what is decided. Acks for the oldest publishes go as one, marked `multiple`.
    pub fn flush(&mut self, channel: Channel, to: Party, host: &mut impl Host) {
        let mut rest = &self.ready[..];
        while let Some(&(_, _, answer)) = rest.first() {
            let oldest = rest.iter().zip(&self.unanswered);
            let merged = oldest
                .take_while(|((sequence, _, answer), open)| sequence == *open && *answer == Answer::Ack);
            let covered;
            (covered, rest) = rest.split_at(merged.count().max(1));
            let (sequence, message, _) = covered[covered.len() - 1];
            let frame = match answer {
                Answer::Ack => ToClient::Ack { sequence, multiple: covered.len() > 1 },
                Answer::Refusal => ToClient::Refused { sequence },
                _ => ToClient::Nack { sequence },
            };
            host.send(channel, message, frame);
            for &(sequence, message, _) in covered {
                host.log_sent(message, What::Answered { to, answer });
                if self.unanswered.pop_front_if(|open| *open == sequence).is_none() {
                    self.unanswered.remove(self.unanswered.partition_point(|open| *open < sequence));
                }
            }
        }
        self.ready.clear();
    }
}
