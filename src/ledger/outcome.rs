//! The verdict on a message, once a run has come to rest.

use super::account::End;
use super::{Ledger, Line};
use crate::say;
use crate::scenario::{Belief, Fate, Promise};
use crate::sim::{FIRST_TOPIC, MessageId, Place, QueueId};
use crate::words::joined;

/// What became of a message, in one queue or in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub believed: Belief,
    pub fate: Fate,
    pub worked: u32,
    pub deliveries: u32,
    /// The most times that one call to an API took effect. One that may repeat counts once.
    pub called: u32,
    /// A later message with the same key, whose work was done first.
    pub overtaken_by: Option<MessageId>,
}

impl Outcome {
    pub fn breaks(&self, promise: Promise) -> bool {
        match promise {
            Promise::AllDone => self.fate != Fate::Done,
            Promise::NoLoss => self.fate == Fate::Lost,
            Promise::NoDuplicates => self.is_repeated(),
            Promise::InOrder => self.overtaken_by.is_some(),
            Promise::NoStuck => self.fate == Fate::Stuck,
        }
    }

    pub fn is_repeated(&self) -> bool {
        self.worked.max(self.called) > 1
    }

    /// Whether it was done exactly once and in its turn, and nothing is left of it.
    pub fn is_clean(&self) -> bool {
        self.gravity() == 0
    }

    /// A message in several queues has the fate that is the worst news.
    pub fn gravity(&self) -> u32 {
        match self.fate {
            Fate::Stuck => 6,
            Fate::Lost => 5,
            Fate::Failed => 4,
            Fate::Dead => 3,
            Fate::Done if self.is_repeated() => 2,
            Fate::Done => u32::from(self.overtaken_by.is_some()),
        }
    }
}

/// How many messages met each fate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    by_fate: [u32; Fate::ALL.len()],
    /// Messages whose work was done more than once.
    pub twice: u32,
    /// Those of them whose fate is `done`.
    done_twice: u32,
    pub overtaken: u32,
    /// Those that the page counts apart, for [`Ledger::is_queued_for_nobody`].
    pub queued: u32,
}

impl Totals {
    pub fn add(&mut self, outcome: &Outcome) {
        self.by_fate[outcome.fate as usize] += 1;
        self.twice += u32::from(outcome.worked > 1);
        self.overtaken += u32::from(outcome.overtaken_by.is_some());
        self.done_twice += u32::from(outcome.worked > 1 && outcome.fate == Fate::Done);
    }

    pub fn of(&self, fate: Fate) -> u32 {
        self.by_fate[fate as usize]
    }

    /// As in "4 done (1 of them more than once), 1 lost".
    pub fn summary(&self) -> String {
        let part = |fate| match (fate, self.of(fate)) {
            (_, 0) => None,
            (Fate::Done, count) if self.done_twice == count => {
                Some(say!(total_all_done_twice, count = count))
            }
            (Fate::Done, count) if self.done_twice > 0 => {
                Some(say!(total_some_done_twice, count = count, twice = self.done_twice))
            }
            (Fate::Done, count) => Some(say!(total_done, count = count)),
            (Fate::Lost, count) => Some(say!(total_lost, count = count)),
            (Fate::Failed, count) => Some(say!(total_failed, count = count)),
            (Fate::Dead, count) => Some(say!(total_dead, count = count)),
            (Fate::Stuck, count) => Some(say!(total_stuck, count = count)),
        };
        let mut parts =
            Vec::from_iter((self.queued > 0).then(|| say!(page_total_queued, count = self.queued)));
        parts.extend(
            [Fate::Done, Fate::Lost, Fate::Failed, Fate::Dead, Fate::Stuck].into_iter().filter_map(part),
        );
        parts.extend((self.overtaken > 0).then(|| say!(total_out_of_order, count = self.overtaken)));
        match self.twice - self.done_twice {
            _ if parts.is_empty() => say!(total_none),
            0 => joined(&parts),
            count => say!(total_unfinished_twice, totals = joined(&parts), count = count),
        }
    }
}

impl Ledger {
    /// The queues that have a line for this message: those that got it, and those that should have.
    pub fn queues_of(&self, id: MessageId) -> impl Iterator<Item = QueueId> {
        let (lines, usual) = (self.lines(id), &self.setup.published_to);
        // An alternate exchange that takes a message takes it in place of the usual queues.
        let is_usual = |queue: &QueueId| self.setup.is_published_to(*queue);
        let diverted =
            lines.len() > 1 && (0..).zip(lines).any(|(queue, line)| line.accepted > 0 && !is_usual(&queue));
        let has_moved_on = move |queue, line: &Line| {
            line.is_empty() && (line.end == End::Forwarded || (diverted && is_usual(&queue)))
        };
        let reached =
            (0..).zip(lines).filter(move |(queue, line)| line.is_reached() && !has_moved_on(*queue, line));
        let missed =
            usual.iter().copied().filter(move |queue| !diverted && !lines[*queue as usize].is_reached());
        // Services keep the order of their file, whichever of them a message reaches.
        let has_services = self.setup.scenario.has_services();
        let queues =
            reached.map(|(queue, _)| queue).chain(missed).take(if has_services { 0 } else { usize::MAX });
        queues.chain(0..if has_services { lines.len() as QueueId } else { 0 })
    }

    /// The outcome in one queue, or with `None` that of a message which has no line.
    pub fn outcome_in(&self, id: MessageId, queue: Option<QueueId>) -> Outcome {
        let (topic, line) = (self.setup.source_of(queue), self.line_or_blank(id, queue));
        let (account, calls) =
            (self.account_in(id, topic), queue.map_or(&[][..], |queue| self.calls_of(id, queue)));
        let writes = queue.is_none_or(|queue| self.setup.group(queue).writes);
        let is_done =
            !calls.contains(&0) && if writes { line.worked > 0 || line.skipped } else { line.started };
        // A handler that is told of a failure keeps no record of it. After a write, sending it again would not help.
        let is_reported = (topic == FIRST_TOPIC || self.setup.topic(topic).is_relayed) && line.worked == 0;
        let fate = match () {
            () if line.is_pending() || account.trying => Fate::Stuck,
            () if line.copies(Place::Dead) > 0 => Fate::Dead,
            () if is_done => Fate::Done,
            () if line.in_handler => Fate::Stuck,
            () if account.told() && is_reported => Fate::Failed,
            () if account.under_way => Fate::Stuck,
            () => self.fate_upstream(id, queue).unwrap_or(Fate::Lost),
        };
        Outcome {
            believed: self.account(id).believed,
            fate,
            worked: if writes { line.worked } else { is_done.into() },
            deliveries: line.deliveries,
            called: queue.map_or(0, |queue| self.most_effects(id, self.setup.group(queue).calls.clone())),
            overtaken_by: queue.and_then(|queue| self.order.overtaken.get(&(id, queue))).copied(),
        }
    }

    /// For a service that never got a message, the fate of the one before it, unless that one has dealt with it.
    pub fn fate_upstream(&self, id: MessageId, queue: Option<QueueId>) -> Option<Fate> {
        let sender = self.setup.topic(self.setup.source_of(queue)).sender?;
        let (own, theirs) = (self.line_or_blank(id, queue), self.line_or_blank(id, Some(sender)));
        let has_begun = theirs.worked > 0 || self.account_in(id, self.setup.source_of(queue)).sends > 0;
        match self.outcome_in(id, Some(sender)).fate {
            _ if own.is_reached() => None,
            _ if theirs.in_handler => Some(Fate::Stuck),
            Fate::Done => None,
            Fate::Lost | Fate::Failed if has_begun => None,
            fate => Some(fate),
        }
    }

    fn most_effects(&self, id: MessageId, calls: std::ops::Range<u16>) -> u32 {
        calls.map(|call| self.counted_effects(id, call)).max().unwrap_or(0)
    }

    /// How often a call has taken effect, as far as a promise is concerned.
    pub fn counted_effects(&self, id: MessageId, call: u16) -> u32 {
        let count = self.calls(id)[usize::from(call)];
        if self.setup.calls[usize::from(call)].may_repeat { count.min(1) } else { count }
    }

    /// How often each of one service's calls has taken effect.
    pub fn calls_of(&self, id: MessageId, service: QueueId) -> &[u32] {
        let calls = &self.setup.group(service).calls;
        &self.calls(id)[calls.start.into()..calls.end.into()]
    }

    /// The most times that a call of this API took effect, in one service or in any.
    pub fn worked_at(&self, id: MessageId, api: usize, service: Option<QueueId>) -> u32 {
        let calls = self.setup.calls.iter().zip(self.calls(id));
        let own = calls
            .filter(|(call, _)| usize::from(call.api) == api && service.is_none_or(|it| it == call.service));
        own.map(|(_, count)| *count).max().unwrap_or(0)
    }

    pub fn line_or_blank(&self, id: MessageId, queue: Option<QueueId>) -> Line {
        queue.map_or_else(Line::default, |queue| self.lines(id)[queue as usize])
    }

    /// The queue whose line decides the message's fate.
    pub fn gravest_queue(&self, id: MessageId) -> Option<QueueId> {
        let rank = |queue: &QueueId| {
            let queue = Some(*queue);
            (u32::MAX - self.outcome_in(id, queue).gravity(), self.fate_upstream(id, queue).is_some())
        };
        self.queues_of(id).min_by_key(rank)
    }

    /// The message as a whole: its gravest fate, its most repeated work, and all its deliveries.
    pub fn outcome(&self, id: MessageId) -> Outcome {
        let lines = self.lines(id);
        if lines.len() == 1 {
            let only = self.outcome_in(id, Some(0));
            return Outcome { worked: only.worked.max(only.called), ..only };
        }
        let (gravest, called) = (
            self.outcome_in(id, self.gravest_queue(id)),
            self.most_effects(id, 0..self.setup.calls.len() as u16),
        );
        Outcome {
            worked: lines.iter().map(|line| line.worked).fold(called.max(gravest.worked), u32::max),
            deliveries: lines.iter().map(|line| line.deliveries).sum(),
            called,
            overtaken_by: self
                .order
                .overtaken
                .range((id, 0)..=(id, QueueId::MAX))
                .next()
                .map(|(_, other)| *other),
            ..gravest
        }
    }

    /// Whether something is true of a message as a whole, or in any of its queues.
    pub fn meets(&self, id: MessageId, test: impl Fn(&Outcome) -> bool) -> bool {
        let in_a_queue = || self.queues_of(id).any(|queue| test(&self.outcome_in(id, Some(queue))));
        test(&self.outcome(id)) || (self.setup.lines > 1 && in_a_queue())
    }

    /// Whether a message has got as far as a scenario about publishing alone can take it.
    pub fn is_queued_for_nobody(&self, id: MessageId) -> bool {
        let is_queued = |queue: QueueId| self.lines(id)[usize::from(queue)].copies(Place::Inbox) > 0;
        self.setup.scenario.ends_at_the_broker()
            && self.queues_of(id).next().is_some()
            && self.queues_of(id).all(is_queued)
    }

    /// The first message that breaks a promise. `all-done` is promised only of a run with no fault.
    pub fn breach(&self, promise: Promise) -> Option<MessageId> {
        self.ids().find(|&id| self.meets(id, |outcome| outcome.breaks(promise)))
    }

    /// The message whose fate is the worst news, or else the first that needed a second try.
    pub fn gravest_message(&self) -> Option<MessageId> {
        let gravest = self.ids().min_by_key(|id| u32::MAX - self.outcome(*id).gravity());
        gravest.filter(|id| !self.outcome(*id).is_clean()).or_else(|| self.first_retried())
    }

    pub fn first_retried(&self) -> Option<MessageId> {
        self.ids().find(|id| {
            !self.account(*id).is_uneventful() || self.lines(*id).iter().any(|line| line.deliveries > 1)
        })
    }

    /// The first and last message of each row of a listing. In a long run, neighbours that fared alike share one.
    pub fn groups(&self) -> Vec<(MessageId, MessageId)> {
        let mut groups = Vec::new();
        self.ids().for_each(|id| self.add_to_groups(&mut groups, id));
        groups
    }

    /// Takes [`Ledger::groups`] one message further.
    pub fn add_to_groups(&self, groups: &mut Vec<(MessageId, MessageId)>, id: MessageId) {
        match groups.last_mut().filter(|(first, _)| self.is_long() && self.is_alike(*first, id)) {
            Some((_, last)) => *last = id,
            None => groups.push((id, id)),
        }
    }

    /// Whether there are too many messages to show each by itself.
    pub fn is_long(&self) -> bool {
        *self.ids().end() > 20
    }

    pub fn totals(&self) -> Totals {
        let mut totals = Totals::default();
        self.ids().for_each(|id| totals.add(&self.outcome(id)));
        totals
    }
}
