//! Looks for the smallest change of settings under which a run ends better.

use super::Run;
use crate::ledger::Outcome;
use crate::scenario::record::Role;
use crate::scenario::{Change, Consumer, Fate, Micros, Promise, Scenario, time};
use crate::sim::MessageId;

/// What it takes to keep the order, beside the safe settings: one message at a time, all the way.
const IN_ORDER: [&str; 5] =
    ["confirms=each", "backoff-in=worker", "single-active=true", "concurrency=1", "shutdown=stay-subscribed"];

/// The changes worth trying: each setting that the scenario has moved away from its safe value, moved back.
pub fn candidates(scenario: &Scenario) -> Vec<Change> {
    let mut changes = scenario.changes_to(&Scenario::defaults(scenario.broker.kind));
    changes.retain(|change| {
        let is_mendable = match change.setting.field.role {
            Role::Safety => true,
            // The lab's usual address leads to none of a file's own queues.
            Role::Address => !scenario.names_lines(),
            Role::Content | Role::World | Role::Purpose => false,
        };
        is_mendable && change.setting.exists_in(scenario)
    });
    changes.sort_by_key(|change| change.setting.field.role == Role::Address);
    let (mut patient, consumer) = (scenario.clone(), &scenario.consumer);
    if consumer.timeout.or(Consumer::default().timeout) <= Some(consumer.work) {
        patient.consumer.timeout = Some(ample_time_for(consumer.work));
    }
    if consumer.grace.max(Consumer::default().grace) <= consumer.work {
        patient.consumer.grace = ample_time_for(consumer.work);
    }
    changes.extend(scenario.changes_to(&patient));
    if scenario.can_promise(Promise::InOrder) {
        let in_order = IN_ORDER.iter().flat_map(|text| Change::parse(text));
        let is_new = |it: &Change| {
            it.setting.exists_in(scenario) && it.setting.get(scenario) != it.value && !changes.contains(it)
        };
        changes.extend(Vec::from_iter(in_order.filter(is_new)));
    }
    changes
}

/// A timeout within which this work ends.
pub fn ample_time_for(work: Micros) -> Micros {
    (work * 2).min(time::DURATION_MAX)
}

/// 0 if it was done once, 1 if it was not done and someone knows, and 2 if it breaks a promise.
fn harm(outcome: &Outcome) -> u32 {
    match outcome.fate {
        Fate::Lost | Fate::Stuck => 2,
        _ if outcome.is_repeated() || outcome.overtaken_by.is_some() => 2,
        Fate::Failed | Fate::Dead => 1,
        Fate::Done => 0,
    }
}

/// One change, or else two, after which message `id` of this finished run fares better under the same faults.
///
/// Gives up after about `budget` simulated messages, so that the page can ask without waiting.
pub fn mend(run: &Run, id: MessageId, budget: usize) -> Option<Vec<Change>> {
    let (scenario, now) = (run.scenario(), harm(&run.ledger.outcome(id)));
    let singles = if now > 0 { candidates(scenario) } else { return None };
    let mut tries = budget / (scenario.message_count() as usize * scenario.line_count()).max(1);
    for size in 1..=2 {
        for (last, second) in singles.iter().enumerate() {
            for first in if size == 1 { &singles[last..=last] } else { &singles[..last] } {
                tries = tries.checked_sub(1)?;
                let changes = [first.clone(), second.clone()][..size].to_vec();
                let mut replay = Run::without_explanations(scenario.with_changes(&changes));
                replay.finish();
                if replay.ledger.ids().contains(&id) && harm(&replay.ledger.outcome(id)) < now {
                    return Some(changes);
                }
            }
        }
    }
    None
}
