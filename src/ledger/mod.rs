//! Belief against truth: one account for each message, folded from the events.

mod account;
mod history;
mod order;
mod outcome;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use account::{Account, Line};
pub use history::{ENTRIES_MAX as HISTORY_STEPS_MAX, Part, Step};
pub use outcome::{Outcome, Totals};

use educe::Educe;

use crate::scenario::{Belief, Micros, Verb};
use crate::sim::{
    Answer, Cargo, Event, FIRST_TOPIC, MessageId, NO_MESSAGE, Node, Place, QueueId, Reason, Setup, TopicId,
    What,
};
use history::Histories;
use order::Order;

/// A line with more copies than this, for each that was published, is taken to be multiplying.
const COPIES_USUAL_MAX: u32 = 8;

/// What a run does over and over when it makes no progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Repeat {
    /// A message is delivered more often than any limit allows.
    Delivery(MessageId),
    /// A dead letter is tried again and again, or multiplies.
    DeadLetter(MessageId),
}

/// Counts that tell a run which is getting somewhere from one that goes round in circles.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// Rises when a message is first published, done or settled, and so only finitely often.
    pub settlements: u64,
    /// Rises for those, and for each other step that some limit bounds.
    pub advances: u64,
    pub repeats: u64,
    pub last_repeat: Option<Repeat>,
    /// The repeats that were of dead letters which multiply.
    pub multiplied: u64,
}

impl Progress {
    fn count(&mut self, is_bounded: bool, repeat: Repeat) {
        if is_bounded {
            self.advances += 1;
        } else {
            (self.repeats, self.last_repeat) = (self.repeats + 1, Some(repeat));
        }
    }

    fn settle(&mut self, is_first_time: bool) {
        self.settlements += u64::from(is_first_time);
        self.advances += u64::from(is_first_time);
    }
}

#[derive(Educe)]
#[educe(Clone)]
pub struct Ledger {
    setup: Arc<Setup>,
    /// By topic, and then by message.
    accounts: Vec<Account>,
    /// By message, how often each of the set-up's calls has taken effect.
    calls: Vec<u32>,
    order: Order,
    /// `setup.lines` blank ones, then as many for each message up to the last that has needed any.
    lines: Vec<Line>,
    /// Only explanations need them.
    histories: Option<Histories>,
    /// How many of the messages that it has room for the publisher has been given.
    given: MessageId,
    pub progress: Progress,
    /// Whether the run has come to rest, so that nothing more will happen.
    pub at_rest: bool,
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
        Ledger {
            histories: Some(Histories::new(setup.messages)),
            order: Order::new(&setup),
            ..Ledger::without_explanations(setup)
        }
    }

    /// One that gives every outcome and no reason for it, and is quicker to copy.
    pub fn without_explanations(setup: Arc<Setup>) -> Ledger {
        let (messages, unsent) = (setup.messages as usize, Account { trying: false, ..Account::UNPUBLISHED });
        let mut accounts = vec![Account::UNPUBLISHED; messages];
        accounts.resize(messages * setup.topics.len(), unsent);
        Ledger {
            accounts,
            calls: vec![0; messages * setup.calls.len()],
            order: Order::default(),
            lines: vec![Line::default(); setup.lines],
            histories: None,
            given: setup.scenario.publisher.messages,
            progress: Progress::default(),
            at_rest: false,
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

    pub fn account_in(&self, id: MessageId, topic: TopicId) -> &Account {
        &self.accounts[self.account_index(id, topic)]
    }

    fn account_index(&self, id: MessageId, topic: TopicId) -> usize {
        usize::from(topic) * self.setup.messages as usize + id as usize - 1
    }

    /// How often each of the set-up's calls has taken effect.
    pub fn calls(&self, id: MessageId) -> &[u32] {
        let count = self.setup.calls.len();
        &self.calls[(id as usize - 1) * count..][..count]
    }

    /// Whether a message's work was first done before that of `other`, on this line.
    pub fn is_before(&self, id: MessageId, other: MessageId, line: QueueId) -> bool {
        self.order.is_before(id, other, line, &self.setup)
    }

    /// By queue id.
    pub fn lines(&self, id: MessageId) -> &[Line] {
        let (first, count) = (id as usize * self.setup.lines, self.setup.lines);
        &self.lines[if first < self.lines.len() { first } else { 0 }..][..count]
    }

    /// A message's events, each at the index that a [`Cause`](crate::sim::Cause) gives. `None` if they were not kept.
    pub fn history(&self, id: MessageId) -> Option<Vec<Step>> {
        self.histories.as_ref()?.of(id)
    }

    pub fn refusal_heard(&self) -> bool {
        self.newest_at_refusal.is_some()
    }

    /// The messages that a revoked permission kept out for good, of those published before anyone heard of it.
    pub fn refused_unnoticed(&self) -> u32 {
        let kept_out = |id: &MessageId| {
            self.account(*id).denied && self.lines(*id).iter().all(|line| line.accepted == 0)
        };
        (1..=self.newest_at_refusal.unwrap_or(self.newest)).filter(kept_out).count() as u32
    }

    /// About how much work it is to judge a message or to compare it with another, in steps of a simulation.
    pub fn weight(&self, id: MessageId) -> u64 {
        let deliveries = self.lines(id).iter().map(|line| 1 + u64::from(line.deliveries));
        u64::from(self.account(id).sends) + deliveries.sum::<u64>()
    }

    /// Whether two messages have fared alike, for the same reasons.
    pub fn is_alike(&self, one: MessageId, other: MessageId) -> bool {
        let is_uneventful = || {
            let took_one_delivery = |line: &Line| line.deliveries <= 1;
            self.account(one).is_uneventful()
                && self.lines(one).iter().all(took_one_delivery)
                && self.outcome(one).is_clean()
        };
        let lines = || 0..self.setup.lines as QueueId;
        let is_overtaken = |id| {
            !self.order.overtaken.is_empty()
                && lines().any(|line| self.order.overtaken.contains_key(&(id, line)))
        };
        self.account(one) == self.account(other)
            && self.lines(one) == self.lines(other)
            && self.calls(one).iter().eq(self.calls(other))
            && !is_overtaken(one)
            && !is_overtaken(other)
            && (self.histories.as_ref().is_none_or(|it| it.are_equal(one, other))
                || is_uneventful()
                || self
                    .explanations(one)
                    .iter()
                    .zip(&self.explanations(other))
                    .all(|(a, b)| a.says_the_same_as(b)))
    }

    /// How many deliveries a line can have before it has passed every limit on them.
    pub fn deliveries_allowed(&self, queue: QueueId, line: &Line) -> u32 {
        let attempts = self.setup.group(queue).settings.attempts.unwrap_or(1);
        let deliveries =
            self.setup.queues[usize::from(queue)].delivery_limit.map_or(1, |requeues| requeues + 1);
        // Each copy, and each redrive, has attempts of its own.
        attempts.max(deliveries).saturating_mul(u32::from(line.accepted.max(1)) + u32::from(line.redrives))
    }

    fn line(&mut self, id: MessageId, queue: QueueId) -> &mut Line {
        let first = id as usize * self.setup.lines;
        if first >= self.lines.len() {
            self.lines.resize(first + self.setup.lines, Line::default());
        }
        &mut self.lines[first + usize::from(queue)]
    }

    #[inline]
    pub fn apply(&mut self, event: &Event) {
        if let What::Fired { action, verb, .. } = event.what {
            self.given += u32::from(verb == Verb::Publish);
            self.fired.get_mut(usize::from(action)).into_iter().for_each(|fired| *fired = Some(event.at));
        }
        // An action can name a message that the run never has.
        if !(1..=self.setup.messages).contains(&event.message) {
            return;
        }
        if let Some(histories) = self.histories.as_mut().filter(|_| event.what.can_be_cause()) {
            histories.push(event);
        }
        match event.line {
            Some(queue) => self.apply_to_line(event, queue),
            None => self.apply_to_account(event),
        }
    }

    fn apply_to_line(&mut self, &Event { message: id, topic, what, .. }: &Event, queue: QueueId) {
        let line = self.line(id, queue);
        let (was_worked, was_started, was_settled) = (line.worked > 0, line.started, line.is_settled());
        line.apply(what);
        let line = &self.lines[id as usize * self.setup.lines + usize::from(queue)];
        match what {
            What::Delivering { .. } => self
                .progress
                .count(line.deliveries <= self.deliveries_allowed(queue, line), Repeat::Delivery(id)),
            // A retry that goes through queues has been counted as its delivery.
            What::DeadLettered { .. } if line.deliveries <= self.deliveries_allowed(queue, line) => {
                // The rule against cycles limits a letter's way, but not its retries while held, nor its multiplying.
                let is_multiplying = line.copy_count() > COPIES_USUAL_MAX * u32::from(line.accepted.max(1));
                self.progress.multiplied += u64::from(is_multiplying);
                self.progress.count(line.copies(Place::Held) == 0 && !is_multiplying, Repeat::DeadLetter(id))
            }
            What::Worked { .. } if !was_worked && line.worked > 0 => self.note_first_work(id, queue),
            What::Called { call, repeat: false, .. } => {
                let (group, count) = (
                    self.setup.group(queue),
                    &mut self.calls[(id as usize - 1) * self.setup.calls.len() + usize::from(call)],
                );
                *count += 1;
                if *count == 1 && !group.writes && call == group.calls.start {
                    self.note_first_work(id, queue);
                }
            }
            What::Delivered if !was_started && !self.setup.group(queue).has_effects() => {
                self.note_first_work(id, queue)
            }
            What::Moved { from, .. } => {
                self.progress.settle(line.is_settled() && !was_settled);
                let index = self.account_index(id, topic);
                self.accounts[index].under_way &= from != Place::Nowhere;
            }
            _ => {}
        }
    }

    fn note_first_work(&mut self, id: MessageId, queue: QueueId) {
        self.progress.settle(true);
        self.order.note(id, queue, &self.setup);
    }

    fn apply_to_account(&mut self, event: &Event) {
        let (index, is_first) = (self.account_index(event.message, event.topic), event.topic == FIRST_TOPIC);
        let account = &mut self.accounts[index];
        match event.what {
            What::Created => account.trying = true,
            What::Published { send, asks, keeps, .. } => {
                if account.sends == 0 {
                    account.believed = if asks { Belief::Unknown } else { Belief::Sent };
                    self.newest = self.newest.max(event.message);
                }
                self.progress.settle(account.sends == 0);
                (account.sends, account.trying, account.under_way) = (send, keeps, true);
            }
            What::Heard(word) => {
                account.believed = word;
                if matches!(word, Belief::Confirmed | Belief::Returned) {
                    (account.trying, account.gave_up) = (false, false);
                }
                if word == Belief::Refused && is_first {
                    self.newest_at_refusal.get_or_insert(self.newest);
                }
            }
            // As no code takes the ack, the program knows no more than if it had asked for none.
            What::Unheard(Answer::Persisted | Answer::Completed) => account.believed = Belief::Sent,
            What::Unheard(Answer::Failure(_)) | What::Forgotten(_) => account.trying = false,
            What::InDoubt(_) => (account.believed, account.doubted) = (Belief::Unknown, true),
            What::GaveUp => (account.trying, account.gave_up) = (false, true),
            What::Dropped(reason) | What::LostInFlight { cargo: Cargo::Publish, reason } => {
                account.under_way = false;
                account.denied |= matches!(reason, Reason::NotPermitted | Reason::EntitlementReset);
            }
            What::Answered { to: Node::Publisher(_), .. } => {
                self.answers +=
                    u64::from(std::mem::replace(&mut self.last_answer, event.frame) != event.frame);
            }
            _ => {}
        }
        // The publisher's sends are limited, so all that follows from one is too. A service can send for ever.
        self.progress.advances += u64::from(is_first);
    }
}

impl Ledger {
    /// Hashes what decides each message's fate, and leaves out how many tries that has taken.
    pub fn outline(&self, state: &mut impl Hasher) {
        for id in self.ids() {
            self.lines(id)
                .iter()
                .zip(&self.setup.groups)
                .for_each(|(line, group)| line.outline(group.writes, state));
        }
        self.accounts.iter().for_each(|account| account.outline(state));
        (&self.calls, &self.order.overtaken).hash(state);
    }
}

/// All that decides how a run will be judged.
impl Hash for Ledger {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.ids().for_each(|id| self.lines(id).hash(state));
        (&self.accounts, &self.calls, &self.order.overtaken).hash(state);
    }
}
