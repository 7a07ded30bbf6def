//! Belief against truth: one account for each message, folded from the events.

use std::sync::Arc;

use crate::scenario::{Belief, Micros, Verb};
use crate::sim::{
    Answer, Cargo, Event, MessageId, NO_MESSAGE, Party, Place, QueueId, Reason, Settlement, Setup, What,
};

/// The publisher's side of one message.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub struct Account {
    pub believed: Belief,
    pub sends: u16,
    /// Whether the publisher still has it, and will send it again if need be.
    pub trying: bool,
    pub gave_up: bool,
    /// Whether its latest send is on the wire or on its way to the disk.
    pub under_way: bool,
    /// Why a send of it reached no queue.
    pub missed: Option<Reason>,
    /// Why the publisher could not tell whether it had arrived.
    pub doubt: Option<Reason>,
    pub unheard: Option<Answer>,
    pub forgotten: Option<Reason>,
}

impl Account {
    const UNPUBLISHED: Account = Account {
        believed: Belief::Unknown,
        sends: 0,
        trying: true,
        gave_up: false,
        under_way: false,
        missed: None,
        doubt: None,
        unheard: None,
        forgotten: None,
    };

    /// Whether the publisher's code knows that the message may not have got through.
    pub fn told(&self) -> bool {
        self.gave_up || matches!(self.believed, Belief::Nacked | Belief::Returned | Belief::Refused)
    }
}

/// What last kept a delivery from ending in a timely ack for finished work.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub enum Trouble {
    Failed(Reason),
    Hung,
    Crashed,
    DeliveryLost,
    AckLost,
    ChannelGone,
}

/// One message in one queue, and in all that it moves on to from there.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Eq)]
pub struct Line {
    /// By [`Place`].
    copies: [u16; Place::Nowhere as usize],
    pub worked: u32,
    pub deliveries: u32,
    /// Copies that publishes put here.
    pub accepted: u8,
    /// Whether the broker ever routed it here.
    pub reached: bool,
    /// Whether a consumer skipped it as already done.
    pub skipped: bool,
    pub redriven: bool,
    /// Whether its latest handler is still at work.
    pub in_hand: bool,
    pub trouble: Option<Trouble>,
    /// Why it last went back to be delivered again.
    pub again: Option<Reason>,
    /// Why a copy is in dead/, or else why one last ceased to exist.
    pub left: Option<Reason>,
    /// What stopped its dead letter.
    pub obstacle: Option<Reason>,
    settled: bool,
}

impl Line {
    pub fn copies(&self, place: Place) -> u16 {
        self.copies.get(place as usize).copied().unwrap_or(0)
    }

    /// Whether the broker holds a copy outside dead/.
    pub fn is_pending(&self) -> bool {
        self.copies[..Place::Dead as usize].iter().any(|count| *count > 0)
    }

    fn shift(&mut self, from: Place, to: Place) {
        if let Some(count) = self.copies.get_mut(from as usize) {
            *count = count.saturating_sub(1);
        }
        if let Some(count) = self.copies.get_mut(to as usize) {
            *count = count.saturating_add(1);
        }
    }
}

#[derive(Clone)]
pub struct Ledger {
    pub(super) setup: Arc<Setup>,
    accounts: Vec<Account>,
    /// `setup.lines` blank ones, then as many for each message up to the last that has needed any.
    lines: Vec<Line>,
    /// The line of the last event that had one. An event that follows from it has none of its own.
    last_line: QueueId,
    /// How many of the messages that it has room for the publisher has been given.
    given: MessageId,
    /// Rises whenever a message is first published or first settles, and so only finitely often.
    pub(super) settlements: u64,
    /// Rises for those, and for confirms and deliveries within a message's attempts.
    pub(super) advances: u64,
    /// For each of the scenario's actions, when it fired.
    pub fired: Vec<Option<Micros>>,
    /// Frames that carried an answer to the publisher.
    pub answers: u64,
    last_answer: u32,
    /// The newest message that has been published, and the one that was when a refusal was first heard of.
    newest: MessageId,
    newest_at_refusal: Option<MessageId>,
}

impl Ledger {
    pub fn new(setup: Arc<Setup>) -> Ledger {
        let room = setup.scenario.message_count() as usize;
        Ledger {
            accounts: vec![Account::UNPUBLISHED; room],
            lines: vec![Line::default(); setup.lines],
            last_line: 0,
            given: setup.scenario.publisher.messages,
            settlements: 0,
            advances: 0,
            fired: vec![None; setup.scenario.actions.len()],
            answers: 0,
            last_answer: 0,
            newest: NO_MESSAGE,
            newest_at_refusal: None,
            setup,
        }
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    pub fn ids(&self) -> std::ops::RangeInclusive<MessageId> {
        1..=self.given
    }

    pub fn account(&self, id: MessageId) -> &Account {
        &self.accounts[id as usize - 1]
    }

    /// By queue id.
    pub fn lines(&self, id: MessageId) -> &[Line] {
        let (first, count) = (id as usize * self.setup.lines, self.setup.lines);
        &self.lines[if first < self.lines.len() { first } else { 0 }..][..count]
    }

    pub fn refusal_heard(&self) -> bool {
        self.newest_at_refusal.is_some()
    }

    /// The messages that a revoked permission kept out for good, of those published before anyone heard of it.
    pub fn refused_unnoticed(&self) -> u32 {
        let kept_out = |id: &MessageId| {
            matches!(self.account(*id).missed, Some(Reason::NotPermitted | Reason::EntitlementReset))
                && self.lines(*id).iter().all(|line| line.accepted == 0)
        };
        (1..=self.newest_at_refusal.unwrap_or(self.newest)).filter(kept_out).count() as u32
    }

    /// Whether two messages have had the same history.
    pub fn is_alike(&self, one: MessageId, other: MessageId) -> bool {
        self.account(one) == self.account(other) && self.lines(one) == self.lines(other)
    }

    fn line(&mut self, id: MessageId, line: QueueId) -> &mut Line {
        self.last_line = line;
        let first = id as usize * self.setup.lines;
        if first >= self.lines.len() {
            self.lines.resize(first + self.setup.lines, Line::default());
        }
        &mut self.lines[first + line as usize]
    }

    fn settle(&mut self, id: MessageId, line: QueueId) {
        if !std::mem::replace(&mut self.line(id, line).settled, true) {
            self.settlements += 1;
            self.advances += 1;
        }
    }

    pub fn apply(&mut self, event: &Event) {
        let id = event.message;
        self.track_progress(id, event.what);
        match event.what {
            What::Arrived => {}
            What::Fired { action, verb, .. } => {
                self.given += u32::from(verb == Verb::Publish);
                if let Some(fired) = self.fired.get_mut(action as usize) {
                    *fired = Some(event.at);
                }
            }
            _ if id == NO_MESSAGE => {}
            What::Delivering { line, .. } => {
                let attempts = self.setup.scenario.consumer.attempts.unwrap_or(1);
                let line = self.line(id, line);
                line.shift(Place::Inbox, Place::Processing);
                line.deliveries += 1;
                self.advances += u64::from(line.deliveries <= attempts);
            }
            What::Moved { line, from, to, reason, .. } => self.apply_move(id, line, from, to, reason),
            What::Worked { line: queue, repeat, .. } => {
                let line = self.line(id, queue);
                line.worked += u32::from(!repeat);
                line.skipped |= repeat;
            }
            What::Failed { line, reason, .. } => self.line(id, line).trouble = Some(Trouble::Failed(reason)),
            What::Interrupted { line, reason, .. } => {
                self.line(id, line).trouble =
                    Some(if reason == Reason::Hung { Trouble::Hung } else { Trouble::Crashed });
            }
            What::CannotSettle { line, .. } => self.line(id, line).trouble = Some(Trouble::ChannelGone),
            What::Settling { line, how: Settlement::Ack, .. } => self.last_line = line,
            What::LostInFlight { cargo: cargo @ (Cargo::Delivery | Cargo::Settlement), .. } => {
                let trouble = if cargo == Cargo::Delivery { Trouble::DeliveryLost } else { Trouble::AckLost };
                // A frame does not say which line it is for; it is one that a consumer holds.
                let held = self.lines(id).iter().position(|line| line.copies(Place::Processing) > 0);
                let line = self.line(id, held.map_or(self.last_line, |line| line as QueueId));
                // What a consumer sends about work that has only ever failed is no ack for finished work.
                let failed = line.worked == 0 && matches!(line.trouble, Some(Trouble::Failed(_)));
                if cargo == Cargo::Delivery || !failed {
                    line.trouble = Some(trouble);
                }
            }
            What::Dropped(reason @ (Reason::NoDeadQueue | Reason::DeadQueueFull | Reason::Cycle)) => {
                self.line(id, self.last_line).obstacle = Some(reason);
            }
            what => self.apply_to_account(id, event.frame, what),
        }
    }

    /// A message that the broker does not hold is not lost while a wire, a disk write or a handler has it.
    fn track_progress(&mut self, id: MessageId, what: What) {
        match what {
            What::Published { .. } => self.accounts[id as usize - 1].under_way = true,
            What::Dropped(_)
            | What::LostInFlight { cargo: Cargo::Publish, .. }
            | What::Moved { from: Place::Nowhere, .. } => {
                self.accounts[id as usize - 1].under_way = false;
            }
            What::Delivered { line, .. } | What::Sleeping { line, .. } => self.line(id, line).in_hand = true,
            What::Worked { line, .. } | What::Failed { line, .. } | What::Interrupted { line, .. } => {
                self.line(id, line).in_hand = false
            }
            _ => {}
        }
    }

    fn apply_move(&mut self, id: MessageId, queue: QueueId, from: Place, to: Place, reason: Reason) {
        let line = self.line(id, queue);
        line.shift(from, to);
        line.reached = true;
        match (to, reason) {
            (_, Reason::Published) => line.accepted = line.accepted.saturating_add(1),
            (_, Reason::Redriven) => line.redriven = true,
            (_, Reason::HandedOver) => {}
            // A copy that was held has just entered a queue, for its own reason.
            (_, Reason::Forwarded)
                if from == Place::Held && (line.is_pending() || line.copies(Place::Dead) > 0) =>
            {
                line.obstacle = None;
            }
            (Place::Nowhere | Place::Dead | Place::Held, _) => {
                if to == Place::Dead || line.copies(Place::Dead) == 0 {
                    line.left = Some(reason);
                }
                self.settle(id, queue);
            }
            _ if from == Place::Processing => line.again = Some(reason),
            _ => {}
        }
    }

    fn apply_to_account(&mut self, id: MessageId, frame: u32, what: What) {
        let account = &mut self.accounts[id as usize - 1];
        match what {
            What::Published { send, asks, keeps, .. } => {
                if account.sends == 0 {
                    account.believed = if asks { Belief::Unknown } else { Belief::Sent };
                    self.settlements += 1;
                    self.newest = self.newest.max(id);
                }
                (account.sends, account.trying) = (send, keeps);
                self.advances += 1;
            }
            What::Kept => self.advances += 1,
            What::Heard(word) => {
                account.believed = word;
                if matches!(word, Belief::Confirmed | Belief::Returned) {
                    (account.trying, account.gave_up) = (false, false);
                }
                if word == Belief::Refused {
                    self.newest_at_refusal.get_or_insert(self.newest);
                    account.missed.get_or_insert(Reason::ChannelClosed);
                }
                self.advances += 1;
            }
            What::Unheard(answer) => {
                account.unheard = Some(answer);
                account.trying &= !matches!(answer, Answer::Failure(_));
            }
            What::InDoubt(reason) => (account.believed, account.doubt) = (Belief::Unknown, Some(reason)),
            What::GaveUp => (account.trying, account.gave_up) = (false, true),
            What::Forgotten(reason) => (account.trying, account.forgotten) = (false, Some(reason)),
            What::Dropped(Reason::Duplicate) => {}
            What::Dropped(reason) | What::LostInFlight { cargo: Cargo::Publish, reason } => {
                // The error that closed the channel says more than the closing does.
                let explained = matches!(account.missed, Some(Reason::NoExchange | Reason::NotPermitted));
                if reason != Reason::ChannelClosed || !explained {
                    account.missed = Some(reason);
                }
                self.advances += 1;
            }
            What::Answered { to: Party::Publisher, .. } => {
                self.answers += u64::from(std::mem::replace(&mut self.last_answer, frame) != frame);
            }
            What::Stored { .. } => self.advances += 1,
            _ => {}
        }
    }
}
