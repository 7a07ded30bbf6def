//! The stage's objects and the ledger at one instant of a recorded run.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Recording;
use crate::ledger::Ledger;
use crate::narrate::{Tone, phrase};
use crate::scenario::{Belief, Fate, Micros};
use crate::sim::{MessageId, NEVER, NO_MESSAGE, Place, QueueId, What};
use crate::stage::{Cluster, Objects, Troubles};

/// Something that is true of a message at an instant. Several can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Inbox,
    Waiting,
    Processing,
    /// In done/, for at least one of its queues.
    Done,
    /// Done in all of them, and in none more than once.
    DoneOnce,
    Dead,
    Lost,
    Failed,
    Twice,
    /// Done after a later message with its key.
    Overtaken,
    /// Published, and not yet at any end.
    Open,
    /// The publisher still has it, and waits for an answer.
    Unconfirmed,
    // What the publisher believes, once it no longer waits.
    Sent,
    Confirmed,
    Nacked,
    Returned,
    Refused,
    Unknown,
}

const MARKS: usize = Mark::Unknown as usize + 1;

/// When a message's timers run out.
#[derive(Clone, Copy)]
pub struct Timers {
    pub confirm: Micros,
    pub ack: Micros,
    pub retry: Micros,
    pub dead_since: Micros,
}

const NO_TIMERS: Timers = Timers { confirm: NEVER, ack: NEVER, retry: NEVER, dead_since: NEVER };

/// About a millisecond's work: so many events, or so many of the ledger's lines.
const WORK_AT_A_TIME: usize = 4_000;

/// A seek costs the events passed, and one look at each message that they touch. One backwards starts from the start.
pub struct Scene {
    pub ledger: Ledger,
    pub objects: Objects,
    pub troubles: Troubles,
    pub cluster: Cluster,
    /// How many events have happened.
    position: usize,
    /// By message, from 0: a bit for each [`Mark`], and above them what else tells its row from its neighbour's.
    standings: Vec<u32>,
    /// The messages whose standing is out of date, and by message whether it is one of them.
    touched: Vec<MessageId>,
    /// After a skip to the end, the messages that have yet to be put on the stage.
    unstocked: Range<MessageId>,
    is_touched: Vec<bool>,
    timers: Vec<Timers>,
    /// By message, the index of its latest event that was bad news.
    errors: BTreeMap<MessageId, usize>,
    counts: [u32; MARKS],
    /// For each mark, an id that no message with it is below, so that a step need not look at every message.
    floors: [MessageId; MARKS],
    /// Side effects in the database.
    pub writes: u32,
    /// By line.
    pub writes_in: Vec<u32>,
    /// How often each of the set-up's calls has taken effect.
    pub calls: Vec<u32>,
    /// When each service's next attempt is due, as several services can wait with one message.
    retries: BTreeMap<(MessageId, QueueId), Micros>,
}

impl Scene {
    pub fn new(recording: &Recording) -> Scene {
        let setup = recording.run.sim.setup();
        let room = recording.scenario().message_count() as usize + 1;
        Scene {
            ledger: Ledger::without_explanations(setup.clone()),
            objects: Objects::new(recording),
            cluster: Cluster::new(setup),
            troubles: Troubles::default(),
            errors: BTreeMap::new(),
            position: 0,
            standings: vec![0; room],
            touched: Vec::new(),
            unstocked: 0..0,
            is_touched: vec![false; room],
            timers: vec![NO_TIMERS; room],
            counts: [0; MARKS],
            floors: [0; MARKS],
            writes: 0,
            writes_in: vec![0; setup.lines],
            calls: vec![0; setup.calls.len()],
            retries: BTreeMap::new(),
        }
    }

    pub fn is_at(&self, position: usize) -> bool {
        self.position == position && self.touched.is_empty() && self.unstocked.is_empty()
    }

    /// Goes towards the instant after `position` events, until it is there or its slice `is_over`.
    pub fn seek(&mut self, recording: &Recording, position: usize, is_over: &dyn Fn() -> bool) {
        if position < self.position {
            *self = Scene::new(recording);
        }
        while self.position < position {
            let passed = self.position..position.min(self.position + WORK_AT_A_TIME);
            self.position = passed.end;
            passed.clone().for_each(|index| self.apply(recording, index));
            if recording.cut_short && self.position == recording.events.len() {
                self.skip_to_the_end(recording);
            }
            if passed.len() == WORK_AT_A_TIME && is_over() {
                return;
            }
        }
        let mut work = 0;
        loop {
            if let Some(id) = self.unstocked.next() {
                self.objects.stock_message(&self.ledger, id);
            } else if let Some(id) = self.touched.pop() {
                self.refresh(id, recording);
            } else {
                break;
            }
            work += 1 + recording.scenario().line_count();
            if work > WORK_AT_A_TIME {
                if is_over() {
                    return;
                }
                work = 0;
            }
        }
        for bit in 0..MARKS {
            let least = self.with_bit(bit).next();
            self.floors[bit] = least.unwrap_or(MessageId::MAX);
        }
    }

    /// Past the events that are kept, there is only the run's end.
    fn skip_to_the_end(&mut self, recording: &Recording) {
        self.ledger = recording.ledger().clone();
        (self.objects, self.troubles) = (Objects::new(recording), Troubles::default());
        // Which node leads by then is not known, so none is shown.
        self.cluster = Cluster::default();
        self.unstocked = 1..self.ledger.ids().end() + 1;
        self.writes_in.fill(0);
        self.calls.fill(0);
        for id in self.ledger.ids() {
            self.writes_in.iter_mut().zip(self.ledger.lines(id)).for_each(|(sum, line)| *sum += line.worked);
            self.calls.iter_mut().zip(self.ledger.calls(id)).for_each(|(sum, times)| *sum += times);
        }
        self.writes = self.writes_in.iter().sum();
        self.ledger.ids().for_each(|id| self.touch(id));
    }

    fn touch(&mut self, id: MessageId) {
        if self.is_touched.get_mut(id as usize).is_some_and(|is_touched| !std::mem::replace(is_touched, true))
        {
            self.touched.push(id);
        }
    }

    fn apply(&mut self, recording: &Recording, index: usize) {
        let event = &recording.events[index];
        self.ledger.apply(event);
        self.touch(event.message);
        self.troubles.apply(event, recording.scenario());
        self.cluster.apply(event, recording.run.sim.setup());
        let Some(timers) = self.timers.get_mut(event.message as usize) else { return };
        self.objects.apply(recording, index, &self.ledger);
        // A reject only passes on the failure before it.
        let is_bad = phrase(event, recording.scenario()).is_some_and(|told| told.tone == Tone::Bad);
        if is_bad && !matches!(event.what, What::Settling { .. }) {
            self.errors.insert(event.message, index);
        }
        match event.what {
            // A service's publish is none of the publisher's concern.
            _ if event.is_onward() => {}
            What::Published { until, .. } => timers.confirm = until,
            What::Heard(_) | What::InDoubt(_) => timers.confirm = NEVER,
            What::Delivering { until, .. } | What::Extended { until } => timers.ack = until,
            What::Moved { to: Place::Waiting, until, .. } | What::Sleeping { until, .. } => {
                timers.retry = until;
                let service = event.line.filter(|_| recording.scenario().has_services());
                self.retries.extend(service.map(|line| ((event.message, line), until)));
            }
            What::Moved { to: Place::Dead, .. } => timers.dead_since = event.at,
            What::Worked { repeat: false, .. } => {
                self.writes += 1;
                event.line.into_iter().for_each(|line| self.writes_in[usize::from(line)] += 1);
            }
            What::Called { call, repeat: false, .. } => self.calls[usize::from(call)] += 1,
            _ => {}
        }
    }

    fn refresh(&mut self, id: MessageId, recording: &Recording) {
        self.is_touched[id as usize] = false;
        if id == NO_MESSAGE || !self.ledger.ids().contains(&id) {
            return;
        }
        let (account, lines, outcome) =
            (self.ledger.account(id), self.ledger.lines(id), self.ledger.outcome(id));
        let held = |place| lines.iter().any(|line| line.copies(place) > 0);
        let believes = |belief| account.believed == belief && !account.trying;
        let holds: [bool; MARKS] = [
            held(Place::Inbox),
            held(Place::Waiting) || held(Place::Held),
            held(Place::Processing),
            lines.iter().any(|line| line.worked > 0 && !line.is_pending() && line.copies(Place::Dead) == 0)
                || (outcome.fate == Fate::Done && recording.scenario().has_services()),
            outcome.fate == Fate::Done && !outcome.is_repeated(),
            held(Place::Dead),
            // One whose return is still on its way has no copy either, and is not lost.
            [&self.ledger, recording.ledger()]
                .iter()
                .all(|it| it.meets(id, |outcome| outcome.fate == Fate::Lost)),
            self.ledger.meets(id, |outcome| outcome.fate == Fate::Failed),
            outcome.worked > 1,
            outcome.overtaken_by.is_some(),
            outcome.fate == Fate::Stuck && account.sends > 0,
            account.trying && account.sends > 0,
            believes(Belief::Sent),
            believes(Belief::Confirmed),
            believes(Belief::Nacked),
            believes(Belief::Returned),
            believes(Belief::Refused),
            believes(Belief::Unknown),
        ];
        let details = [
            account.believed as u32,
            outcome.fate as u32,
            outcome.worked.min(7),
            u32::from(account.sends > 0)
                | u32::from(account.under_way) << 1
                | u32::from(outcome.deliveries > 1) << 2,
        ];
        let details =
            if account.sends == 0 { 0 } else { details.into_iter().fold(0, |all, detail| all << 3 | detail) };
        let before = std::mem::replace(&mut self.standings[id as usize], details << MARKS);
        for (bit, holds) in holds.into_iter().enumerate() {
            self.standings[id as usize] |= u32::from(holds) << bit;
            self.counts[bit] = self.counts[bit] + u32::from(holds) - (before >> bit & 1);
            if holds {
                self.floors[bit] = self.floors[bit].min(id);
            }
        }
    }

    /// Splits the messages from `first` to `last` into runs of neighbours that stand alike at this instant.
    pub fn alike_within(
        &self,
        first: MessageId,
        last: MessageId,
    ) -> impl Iterator<Item = (MessageId, MessageId)> {
        let runs = self.standings[first as usize..=last as usize].chunk_by(|one, next| one == next);
        runs.scan(first, |next, run| {
            let first = std::mem::replace(next, *next + run.len() as MessageId);
            Some((first, *next - 1))
        })
    }

    pub fn count(&self, mark: Mark) -> u32 {
        self.counts[mark as usize]
    }

    pub fn has(&self, id: MessageId, mark: Mark) -> bool {
        self.standings[id as usize] >> mark as u32 & 1 == 1
    }

    /// The first `most` messages with this mark.
    pub fn marked(&self, mark: Mark, most: usize) -> Vec<MessageId> {
        self.with_bit(mark as usize).take(most).collect()
    }

    fn with_bit(&self, bit: usize) -> impl Iterator<Item = MessageId> {
        let ids = self.floors[bit]..self.standings.len() as MessageId;
        ids.filter(move |id| self.standings[*id as usize] >> bit & 1 == 1).take(self.counts[bit] as usize)
    }

    pub fn last_error(&self, id: MessageId) -> Option<usize> {
        self.errors.get(&id).copied()
    }

    pub fn timers(&self, id: MessageId) -> &Timers {
        &self.timers[id as usize]
    }

    /// When a message's next attempt on this line is due.
    pub fn retry_at(&self, id: MessageId, line: Option<QueueId>) -> Micros {
        match line.filter(|_| self.ledger.setup().scenario.has_services()) {
            Some(line) => self.retries.get(&(id, line)).copied().unwrap_or(NEVER),
            None => self.timers(id).retry,
        }
    }

    /// When the message that has been in dead/ the longest went there.
    pub fn dead_since(&self) -> Option<Micros> {
        let dead = self.marked(Mark::Dead, usize::MAX).into_iter().map(|id| self.timers(id).dead_since);
        dead.min().filter(|since| *since != NEVER)
    }
}
