//! Like queues: those of a fan-out that differ only in their names.
//!
//! Each fault sets at most one of them apart, and the rest then fare alike. So a search keeps one more of them
//! than it has faults, and plays what it finds again with all of them.

use std::collections::{BTreeMap, BTreeSet};

use super::Goal;
use super::job::{Exhausted, Meter};
use crate::run::Run;
use crate::scenario::{Action, Binding, Queue, Scenario, Trigger};
use crate::sim::{QueueId, Setup};

/// A set-up, with no more like queues than a search needs.
pub(super) struct Sample<'a> {
    whole: &'a Setup,
    pub set_up: Scenario,
    /// By line of the sample, how many like queues come before that one. Empty if there are none.
    pub ranks: Vec<u8>,
    /// By line of the sample, its line in the whole.
    lines: Vec<QueueId>,
}

impl<'a> Sample<'a> {
    /// One that leaves nothing out.
    pub fn whole(whole: &'a Setup, set_up: Scenario) -> Sample<'a> {
        Sample { whole, set_up, ranks: Vec::new(), lines: (0..whole.lines as QueueId).collect() }
    }

    pub fn new(whole: &'a Setup, mut set_up: Scenario, goal: &Goal) -> Sample<'a> {
        let ranks = ranks(whole);
        if !goal.takes_shortcuts || ranks.iter().all(|rank| *rank == 0) {
            return Sample::whole(whole, set_up);
        }
        // With a single queue left, a publish would come back once that was unbound.
        let is_kept = |line: &QueueId| ranks[usize::from(*line)] <= goal.faults.max(1);
        let lines = Vec::from_iter((0..whole.lines as QueueId).filter(is_kept));
        set_up.queues = lines.iter().map(|line| set_up.queues[usize::from(*line)].clone()).collect();
        let kept = BTreeSet::from_iter(set_up.queues.iter().map(|queue| queue.name.clone()));
        set_up.bindings.retain(|binding| binding.queue.as_ref().is_none_or(|name| kept.contains(name)));
        let ranks = lines.iter().map(|line| ranks[usize::from(*line)] as u8).collect();
        Sample { whole, set_up, ranks, lines }
    }

    pub fn is_smaller(&self) -> bool {
        self.lines.len() < self.whole.lines
    }

    /// A run of the sample, as the same run of the whole set-up.
    pub async fn in_full(&self, run: Scenario, meter: &Meter) -> Result<Scenario, Exhausted> {
        if !self.is_smaller() {
            return Ok(run);
        }
        let Scenario { queues, bindings, .. } = &self.whole.scenario;
        let mut small = Scenario { actions: Vec::new(), ..run.clone() };
        let mut full = Scenario { queues: queues.clone(), bindings: bindings.clone(), ..small.clone() };
        let setup = Setup::new(small.clone());
        for action in run.actions {
            let consumer = action.consumer.map(|number| {
                let line = setup.line_of(number as u16 - 1);
                let place = number - u32::from(setup.group(line).consumers.start);
                u32::from(self.whole.group(self.lines[usize::from(line)]).consumers.start) + place
            });
            // An occurrence counts the moment in all queues together.
            let mut occurrence = action.occurrence;
            if matches!(action.trigger(), Trigger::Moment(_)) {
                let lines =
                    lines_until(&small, &action, |lines| lines.len() as u32 == occurrence, meter).await?;
                let own = lines.last().copied().flatten();
                let times = lines.iter().filter(|line| **line == own).count();
                let (own, mut seen) = (own.map(|line| self.lines[usize::from(line)]), 0);
                let is_there = |lines: &[Option<QueueId>]| {
                    seen += usize::from(lines.last() == Some(&own));
                    seen == times
                };
                occurrence = lines_until(&full, &action, is_there, meter).await?.len().max(1) as u32;
            }
            full.actions.push(Action { consumer, occurrence, ..action.clone() });
            small.actions.push(action);
        }
        Ok(full)
    }
}

/// The line of each occurrence of an action's moment, up to the one after which the list `is_complete`.
async fn lines_until(
    scenario: &Scenario,
    action: &Action,
    mut is_complete: impl FnMut(&[Option<QueueId>]) -> bool,
    meter: &Meter,
) -> Result<Vec<Option<QueueId>>, Exhausted> {
    let (mut run, mut lines) = (Run::without_explanations(scenario.clone()), Vec::new());
    while run.step() {
        for event in run.sim.events() {
            if Some(event.message) == action.message && event.moment() == action.moment() {
                lines.push(event.line);
                if is_complete(&lines) {
                    return Ok(lines);
                }
            }
        }
        meter.spend(1).await?;
    }
    Ok(lines)
}

/// The exchange and the key of each of a queue's bindings.
type Bound<'a> = BTreeSet<(&'a str, &'a str)>;

/// For each listed queue, how many like ones come before it. It is 0 where their number could matter.
fn ranks(setup: &Setup) -> Vec<u32> {
    let scenario = &setup.scenario;
    if !scenario.lists_queues() || scenario.has_services() || scenario.database.capacity.is_some() {
        return Vec::new();
    }
    let mut bindings: BTreeMap<&str, Bound> = BTreeMap::new();
    for Binding { exchange, queue, key, .. } in &scenario.bindings {
        if let Some(queue) = queue {
            bindings.entry(queue).or_default().insert((exchange, key));
        }
    }
    // The default exchange finds a queue by its name.
    let keys = scenario.queues.iter().filter_map(|queue| queue.dead_letter_key.as_deref());
    let named = BTreeSet::from_iter(keys.chain([&*scenario.publisher.routing_key]));
    // Dead letters from more queues fill a shared one sooner, and multiply faster if they come round again.
    let may_share_dead_letters = scenario.queues.iter().all(|queue| queue.max_length.is_none())
        && setup.dead_letter_targets().iter().all(|id| !setup.is_published_to(*id));
    let mut kinds: Vec<(Queue, Option<&Bound>, u32)> = Vec::new();
    let rank = |(line, queue): (QueueId, &Queue)| {
        let is_apart = queue.dead_letter_exchange.is_none() || may_share_dead_letters;
        if !setup.is_published_to(line) || named.contains(&*queue.name) || !is_apart {
            return 0;
        }
        let (nameless, bound) = (Queue { name: String::new(), ..queue.clone() }, bindings.get(&*queue.name));
        match kinds.iter_mut().find(|(kind, its, _)| *kind == nameless && *its == bound) {
            Some((.., earlier)) => {
                *earlier += 1;
                *earlier
            }
            None => {
                kinds.push((nameless, bound, 0));
                0
            }
        }
    };
    (0..).zip(&scenario.queues).map(rank).collect()
}
