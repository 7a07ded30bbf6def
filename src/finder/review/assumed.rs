//! The safe settings that a file leaves out and that its verdict rests on.
//!
//! Each one is given its other values in turn. It counts only if a search then finds a way that the review lacks.

use std::collections::HashMap;

use crate::finder::candidates::edited;
use crate::finder::job::Meter;
use crate::finder::search::find;
use crate::finder::{Edit, Finding, Goal, Seek, Table, Way};
use crate::scenario::record::{Field, Record, Role, UNSET, Value};
use crate::scenario::{Api, Change, GivenKeys, HandlerStep, Queue, Scenario, Setting};
use crate::sim::Setup;

/// The steps for each of the two first rounds, and for all the deeper ones together. Where a quarter of the
/// steps of the review's own search is more, it is that.
const FIRST_ROUND_STEPS: u64 = 3_000_000;
const DEEPER_STEPS: u64 = 8_000_000;
/// How many values are searched side by side. It is fixed, so that any number of threads gives the same result.
const TRIES_AT_ONCE: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Assumption {
    /// The key with its safe value. There are several where it is one key of queues that are alike.
    pub safe: Vec<Edit>,
    /// The value with which the first of them lets the set-up break, and how.
    pub unsafe_edit: Edit,
    pub way: Way,
    pub faults: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assumed {
    pub settings: Vec<Assumption>,
    /// The faults and messages with which all the others were tried. `None` if the steps ran out before that.
    pub depth: Option<(u32, u32)>,
}

impl Assumed {
    /// As in `publisher.outbox=true`.
    pub fn spelled(&self) -> Vec<String> {
        self.settings.iter().flat_map(|it| &it.safe).map(Edit::spelled).collect()
    }
}

/// A key that the file leaves at its default.
struct Omitted {
    safe: Vec<Edit>,
    others: Vec<Edit>,
    found: Option<Assumption>,
}

/// The values that switch a safeguard off or swap it for another. One that only tunes it is not tried.
fn other_values(field: &Field, safe: &Value) -> Vec<Value> {
    let numbers: Vec<u64> = match field.shape {
        _ if field.role != Role::Safety || field.key == "jitter" => Vec::new(),
        _ if field.key == "idempotency-key" => vec![Api::NOT_SENT],
        _ if field.key == "prefetch" => vec![0],
        shape if let Some(choices) = shape.choices() => choices,
        _ => field.names.iter().map(|(_, number)| *number).filter(|number| *number == UNSET).collect(),
    };
    numbers.into_iter().map(Value::Number).filter(|value| value != safe).collect()
}

/// Each key of a queue, a service or an API that has its default.
fn defaults_of(table: Table, name: &str, record: &dyn Record) -> Vec<Edit> {
    let blank = record.blank();
    let values = record.fields().iter().enumerate().map(|(key, field)| (key, field, record.slot(key).get()));
    values
        .filter(|(key, _, value)| *value == blank.slot(*key).get() && *value != Value::Inherited)
        .map(|(_, field, value)| table.edit(name, field.key, value))
        .collect()
}

/// The queues in play, in groups that a publish reaches alike and that differ only in name.
fn like_queues(scenario: &Scenario) -> Vec<Vec<&Queue>> {
    let (setup, mut groups, mut places) = (Setup::new(scenario.set_up()), Vec::new(), HashMap::new());
    for id in setup.queues_in_play() {
        let Some(queue) = scenario.queues.get(usize::from(id)) else { continue };
        let name = if setup.published_to.contains(&id) { String::new() } else { queue.name.clone() };
        let place = *places.entry(format!("{:?}", Queue { name, ..queue.clone() })).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(queue);
    }
    groups
}

/// Each group is one key, of one table or of like ones.
fn defaults(scenario: &Scenario) -> Vec<Vec<Edit>> {
    let usual = Scenario::defaults(scenario.broker.kind);
    let settings = Setting::all().into_iter().filter(|it| it.matters_in(scenario));
    let mut edits: Vec<Edit> = settings
        .filter(|setting| setting.get(scenario) == setting.get(&usual))
        .map(|setting| Edit::Setting(Change { setting, value: setting.get(scenario) }))
        .collect();
    for service in &scenario.services {
        if service.handler().iter().any(|step| matches!(step, HandlerStep::Publish(_))) {
            edits.extend(defaults_of(Table::Service, &service.name, service));
        }
    }
    edits.extend(scenario.apis.iter().flat_map(|api| defaults_of(Table::Api, &api.name, api)));
    let mut groups = Vec::from_iter(edits.into_iter().map(|edit| vec![edit]));
    for queues in like_queues(scenario) {
        for edit in defaults_of(Table::Queue, &queues[0].name, queues[0]) {
            let (field, value) = edit.field_and_value();
            if field.key != "overflow" || queues[0].max_length.is_some() {
                let of = |queue: &&Queue| Table::Queue.edit(&queue.name, field.key, value.clone());
                groups.push(queues.iter().map(of).collect());
            }
        }
    }
    groups
}

fn omitted(scenario: &Scenario, given: &GivenKeys) -> Vec<Omitted> {
    let set_up = scenario.set_up();
    let omitted = |mut safe: Vec<Edit>| {
        safe.retain(|edit| !given.has(edit));
        let first = safe.first()?;
        let (field, value) = first.field_and_value();
        let others = other_values(field, value).into_iter().map(|value| first.with_value(value));
        let others = Vec::from_iter(others.filter(|edit| edited(&set_up, [edit]).checked().is_ok()));
        (!others.is_empty()).then_some(Omitted { safe, others, found: None })
    };
    defaults(scenario).into_iter().filter_map(omitted).collect()
}

/// A setting that matters usually shows at once, and one that does not costs a whole search. So all are tried with
/// no fault and with one fault on one message, and those that are left go deeper only while that is cheap.
pub(super) async fn assumed(
    scenario: &Scenario,
    search: &Finding,
    given: &GivenKeys,
    search_steps: u64,
    meter: &Meter,
) -> Assumed {
    let accepted = search.findings.iter().map(|found| found.way.name()).collect();
    let asked = Goal { seek: Seek::First, accepted, unbinds_alone: false, ..search.goal.clone() };
    let whole = |faults| Round { scenario: scenario.clone(), goal: Goal { faults, ..asked.clone() }, meter };
    let short = |faults, messages| {
        let mut round = whole(faults);
        round.scenario.publisher.messages = scenario.publisher.messages.min(messages);
        round.goal.messages = messages;
        round
    };

    let (mut keys, mut is_whole) = (omitted(scenario, given), true);
    let first = Vec::from_iter((asked.faults > 0).then(|| short(1, 1)).into_iter().chain([whole(0)]));
    for round in &first {
        is_whole &= round.try_in_shares(&mut keys, FIRST_ROUND_STEPS.max(search_steps / 4)).await;
    }
    let mut depth = is_whole.then_some(first[0].depth());
    let end = meter.spent() + DEEPER_STEPS.max(search_steps / 4);
    // With a second message, one can wait in its queue while the fault comes.
    let two_messages = (asked.faults > 0 && asked.messages > 2).then(|| short(1, 2));
    let deeper = (1..=asked.faults).flat_map(|faults| [short(faults, 1), whole(faults)]).skip(1);
    for round in two_messages.into_iter().chain(deeper) {
        if !is_whole || !round.try_until(&mut keys, end).await {
            break;
        }
        depth = Some(round.depth());
    }
    Assumed { settings: keys.into_iter().filter_map(|key| key.found).collect(), depth }
}

/// One search for each other value of each key that has not yet been seen to matter.
struct Round<'a> {
    scenario: Scenario,
    goal: Goal,
    meter: &'a Meter,
}

/// The place of one of those keys, with one of its values.
type Try = (usize, Edit);

fn tries(keys: &[Omitted]) -> Vec<Try> {
    let open = keys.iter().enumerate().filter(|(_, key)| key.found.is_none());
    open.flat_map(|(place, key)| key.others.iter().map(move |other| (place, other.clone()))).collect()
}

impl Round<'_> {
    fn depth(&self) -> (u32, u32) {
        (self.goal.faults, self.goal.messages)
    }

    /// Gives each search these steps. Returns the tries that stopped at a limit, where their key is still open.
    async fn try_values(&self, keys: &mut [Omitted], tries: &[Try], steps: u64) -> Vec<Try> {
        let (scenario, goal) = (&self.scenario, &Goal { steps: Some(steps.max(1)), ..self.goal.clone() });
        let search = async |(_, other): &Try, meter: &Meter| {
            let search = find(&edited(scenario, [other]), goal, meter).await;
            (search.counterexample().map(|found| (found.way.clone(), found.faults())), search.limit)
        };
        let mut stopped = Vec::new();
        for some in tries.chunks(TRIES_AT_ONCE) {
            let open = Vec::from_iter(some.iter().filter(|(place, _)| keys[*place].found.is_none()).cloned());
            let results = self.meter.each(&open, search).await;
            for ((place, unsafe_edit), (found, limit)) in open.into_iter().zip(results) {
                if let Some((way, faults)) = found {
                    let Omitted { safe, found, .. } = &mut keys[place];
                    found.get_or_insert(Assumption { safe: safe.clone(), unsafe_edit, way, faults });
                } else if limit.is_some() {
                    stopped.push((place, unsafe_edit));
                }
            }
        }
        stopped.retain(|(place, _)| keys[*place].found.is_none());
        stopped
    }

    /// Gives each try an equal share, so that none takes the steps of the others. Those that need more share the rest.
    async fn try_in_shares(&self, keys: &mut [Omitted], steps: u64) -> bool {
        let (mut tries, end, mut had) = (tries(keys), self.meter.spent() + steps, 0);
        while let Some(share) = end.saturating_sub(self.meter.spent()).checked_div(tries.len() as u64) {
            if share <= had {
                return false;
            }
            (tries, had) = (self.try_values(keys, &tries, share).await, share);
        }
        true
    }

    /// Gives up as soon as the tries so far show that the meter would pass `end`.
    async fn try_until(&self, keys: &mut [Omitted], end: u64) -> bool {
        let (tries, start, mut done) = (tries(keys), self.meter.spent(), 0);
        let (count, steps) = (tries.len() as u64, end.saturating_sub(start));
        // The first goes alone, so that a round which is too dear costs only one search.
        let Some((first, rest)) = tries.split_at_checked(1) else { return true };
        for some in [first].into_iter().chain(rest.chunks(TRIES_AT_ONCE)) {
            let spent = self.meter.spent() - start;
            let is_affordable = spent * count <= steps * done.max(1);
            let share = steps.saturating_sub(spent).min(4 * steps / count);
            if !is_affordable || !self.try_values(keys, some, share).await.is_empty() {
                return false;
            }
            done += some.len() as u64;
        }
        true
    }
}
