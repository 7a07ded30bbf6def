//! How long to make a fault last.
//!
//! A fault's length matters only by which timers run out before it ends. So it is first made to last for ever,
//! and the times at which something then happens mark off the lengths that differ.

use super::job::{Exhausted, Meter};
use super::sites::Site;
use crate::run::Run;
use crate::scenario::time::{self, DURATION_MAX, MS, SECOND};
use crate::scenario::{Action, Micros};
use crate::sim::{Event, MemberState, Place, Reason, Settlement, What};

/// With more marks than this, as from a loop, only the first and the last few get a length.
const MARKS_MAX: usize = 24;
/// How many steps, for each line of the ledger, a fault that never ends is watched for.
const STEPS_FOR_A_LINE: u64 = 1_000;

/// Whether an event is off the usual way from a publish to its ack, so that it shows a timer or a fault at work.
pub(super) fn is_unusual(event: &Event) -> bool {
    match event.what {
        What::Moved { to: Place::Inbox, reason: Reason::Published, .. }
        | What::Moved { reason: Reason::Acked, .. } => false,
        What::Settling { how, .. } => !matches!(how, Settlement::Ack | Settlement::Extend),
        What::Published { send, .. } => send > 1,
        What::Moved { .. } | What::Failed(_) | What::InDoubt(_) | What::GaveUp | What::Sleeping { .. } => {
            true
        }
        What::Disconnected(_)
        | What::Connected(_)
        | What::Recovered(_)
        | What::CannotSettle
        | What::Overloaded { .. } => true,
        What::Member { state, .. } => !matches!(state, MemberState::Stopped | MemberState::Isolated),
        What::Elected(_) | What::Cancelled { .. } | What::Dropped(Reason::NotReplicated) => true,
        _ => false,
    }
}

/// The action, lasting as long as any can.
pub(super) fn unending(action: &Action) -> Action {
    Action { duration: Some(DURATION_MAX), ..action.clone() }
}

/// The lengths of one kind of fault, where they are not worked out anew at each site.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct FewLengths {
    short: Option<Length>,
    long: Option<Length>,
}

/// A round length, and by how much it can be longer and still outlast the same timers.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Length {
    least: Micros,
    slack: Micros,
}

impl FewLengths {
    /// Each is drawn out to a round time of the clock. Faults that begin a little apart then end together, so their
    /// runs can meet.
    pub fn from(self, start: Micros) -> Vec<Micros> {
        let drawn_out = |Length { least, slack }| (start + least + 1).next_multiple_of(slack.max(1)) - start;
        self.short.into_iter().chain(self.long).map(|it| drawn_out(it).min(DURATION_MAX)).collect()
    }

    /// One of them, as it was before it was drawn out.
    pub fn plain(self, length: Micros) -> Micros {
        self.long
            .into_iter()
            .chain(self.short)
            .map(|it| it.least)
            .find(|least| *least <= length)
            .unwrap_or(length)
    }
}

/// The times, from a fault's start, at which something happens while it lasts. They ascend.
pub(super) struct Marks(Vec<Micros>);

impl Marks {
    /// Watches a run in which an [`unending`] fault has just begun.
    pub async fn of(mut run: Run, meter: &Meter) -> Result<Marks, Exhausted> {
        let (start, setup) = (run.sim.now(), run.sim.setup().clone());
        let (end, mut marks) = (start + DURATION_MAX, Vec::new());
        // A fault that outlasts the publisher's pause brings two messages together. The usual length outlasts a short one.
        let has_long_pauses = setup.scenario.publisher.interval > SECOND / 2;
        let is_mark = |event: &Event| is_unusual(event) || (has_long_pauses && event.what == What::Created);
        for _ in 0..STEPS_FOR_A_LINE * u64::from(setup.messages) * setup.lines as u64 {
            if run.sim.next_time().is_none_or(|next| next >= end) || !run.step() {
                break;
            }
            marks.extend(run.sim.events().iter().any(is_mark).then(|| run.sim.now()));
            meter.spend(1).await?;
        }
        // An API forgets a key without any event, and so does a TTL run out in a broker that is down.
        marks.extend(run.sim.deadlines(start).into_iter().filter(|time| *time < end));
        marks.sort_unstable();
        marks.dedup();
        Ok(Marks(marks.into_iter().filter(|time| *time > start).map(|time| time - start).collect()))
    }

    /// Those of the first node's fault and those of a lost majority, which takes more than one such fault to show.
    pub async fn of_nodes(
        action: &Action,
        site: &Site,
        run: &Run,
        meter: &Meter,
    ) -> Result<Marks, Exhausted> {
        let at = |node| Action { node: Some(node), ..action.clone() };
        let nodes = run.scenario().broker.nodes;
        let majority = (nodes / 2 + 1..=nodes).fold(run.clone(), |run, node| site.inject(&at(node), &run));
        let mut marks = Marks::of(site.inject(&at(1), run), meter).await?.0;
        marks.extend(Marks::of(majority, meter).await?.0);
        marks.sort_unstable();
        marks.dedup();
        Ok(Marks(marks))
    }

    /// The briefest length, and a round one that ends soon after each mark, except where the `usual` one does.
    pub fn every_length(&self, usual: Micros) -> Vec<Micros> {
        let is_kept = |index: &usize| *index < MARKS_MAX / 2 || index + MARKS_MAX / 2 >= self.0.len();
        let is_new = |index: &usize| self.0.partition_point(|mark| *mark < usual) != index + 1;
        // A stall that ends before anyone notices only delays.
        let unnoticed = self
            .0
            .first()
            .filter(|first| **first < usual)
            .and_then(|first| time::roundest_between(first / 2, *first));
        // A process that is back at once can race with the work that is still under way.
        let briefest = Some(MS).filter(|length| *length < unnoticed.unwrap_or(usual));
        briefest
            .into_iter()
            .chain(unnoticed)
            .chain(
                (0..self.0.len()).filter(is_kept).filter(is_new).filter_map(|index| self.length_after(index)),
            )
            .collect()
    }

    /// Of the lengths above the `usual` one, only the longest, and the shortest if the usual one shows nothing.
    pub fn few_lengths(&self, usual: Micros) -> FewLengths {
        let Some(last) = self.0.last().filter(|last| **last >= usual) else { return FewLengths::default() };
        let short = self.length_after(0).filter(|_| self.0[0] >= usual && self.0.len() > 1);
        // Twice the last, as another fault can hold the timers up.
        let long = time::roundest_between(2 * last, 3 * last + SECOND).map(|length| length.min(DURATION_MAX));
        FewLengths {
            short: short.map(|least| Length { least, slack: (self.0[1] - least).min(least) / 8 }),
            long: long.map(|least| Length { least, slack: least.div_ceil(4) }),
        }
    }

    fn length_after(&self, index: usize) -> Option<Micros> {
        let mark = self.0[index];
        let next = self.0.get(index + 1).copied().unwrap_or(DURATION_MAX);
        time::roundest_between(mark, next.min(2 * mark + SECOND))
    }
}
