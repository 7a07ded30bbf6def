//! Looks for the smallest change of settings under which a run ends better.

use super::{Outcome, Run};
use crate::scenario::{Change, Fate, Scenario, Setting, time};
use crate::sim::MessageId;

/// Settings that describe the world or the workload, which no one can just switch.
const GIVEN: [&str; 12] = [
    "kind",
    "messages",
    "latency",
    "sync",
    "publish-cost",
    "work",
    "interval",
    "capacity",
    "recovery",
    "max-length",
    "ttl",
    "exchange",
];

/// The changes worth trying: each setting that the scenario has moved away from its safe value, moved back.
pub fn candidates(scenario: &Scenario) -> Vec<Change> {
    let mut changes = scenario.changes_to(&Scenario::defaults(scenario.broker.kind));
    let own_routing = |key| scenario.has_topology() && key == "routing-key";
    changes.retain(|change| {
        !GIVEN.contains(&change.setting.field.key) && !own_routing(change.setting.field.key)
    });
    // A typo is found by hearing of it, so mending it is the last resort.
    let is_typo = |change: &Change| matches!(change.setting.field.key, "routing-key" | "binding");
    let (typos, mut changes): (Vec<_>, Vec<_>) =
        changes.into_iter().filter(|it| it.setting.exists_in(scenario)).partition(is_typo);
    changes.extend(typos);
    if scenario.consumer.timeout.is_some_and(|timeout| timeout <= scenario.consumer.work) {
        let longer = time::exact(scenario.consumer.work * 2);
        changes.extend(Setting::named("timeout").and_then(|timeout| Change::of(timeout, &longer)));
    }
    changes
}

/// 0 is done once, and 1 is not done but known. The rest break a promise.
fn harm(outcome: &Outcome) -> u32 {
    match outcome.fate {
        Fate::Lost | Fate::Stuck => 2,
        _ if outcome.worked > 1 => 2,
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
    let mut tries = budget / (scenario.message_count() as usize * scenario.queues.len().max(1)).max(1);
    for size in 1..=2 {
        for (last, second) in singles.iter().enumerate() {
            for first in if size == 1 { &singles[last..=last] } else { &singles[..last] } {
                tries = tries.checked_sub(1)?;
                let changes = [first.clone(), second.clone()][..size].to_vec();
                let replay = Run::finished(scenario.with_changes(&changes));
                if replay.ledger.ids().contains(&id) && harm(&replay.ledger.outcome(id)) < now {
                    return Some(changes);
                }
            }
        }
    }
    None
}
