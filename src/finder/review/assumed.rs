//! The safe settings that a file leaves out and that its verdict rests on.
//!
//! Each one is given its other values in turn. It counts only if a search then finds a way that the review lacks.

use std::collections::HashMap;

use crate::finder::candidates::edited;
use crate::finder::job::Meter;
use crate::finder::search::find;
use crate::finder::{Edit, Finding, Goal, Limit, Seek, Table, Way};
use crate::scenario::record::{Field, Record, Role, Shape, UNSET, Value};
use crate::scenario::{Api, Change, GivenKeys, HandlerStep, Queue, Scenario, Setting};
use crate::sim::Setup;

/// The steps for trying every setting with one fault, unless the review's own search took more.
const ONE_FAULT_STEPS: u64 = 30_000_000;
/// The steps for each deeper round, or a quarter of those of the review's own search.
const DEEPER_STEPS: u64 = 4_000_000;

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
        Shape::Flag => vec![0, 1],
        Shape::Choice(words) => (0..words.len() as u64).collect(),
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

/// A setting that matters usually shows at once, and one that does not costs a whole search. So all are tried
/// with one fault, and those that are left go deeper only while that is cheap beside the review's own search.
pub(super) async fn assumed(
    scenario: &Scenario,
    search: &Finding,
    given: &GivenKeys,
    search_steps: u64,
    meter: &Meter,
) -> Assumed {
    let (mut keys, asked) = (omitted(scenario, given), &search.goal);
    let accepted = search.findings.iter().map(|found| found.way.name()).collect();
    let goal = Goal { seek: Seek::First, accepted, unbinds_alone: false, ..asked.clone() };
    let mut depths = vec![(asked.faults.min(1), asked.messages)];
    depths.extend((2..=asked.faults).flat_map(|faults| [(faults, 1), (faults, asked.messages)]));
    depths.dedup();
    let mut depth = None;
    for (faults, messages) in depths {
        let goal = Goal { faults, messages, ..goal.clone() };
        let round = Round { scenario, goal, is_first: depth.is_none(), meter };
        let steps = match depth {
            None => ONE_FAULT_STEPS.max(search_steps),
            Some(_) => DEEPER_STEPS.max(search_steps / 4),
        };
        if round.try_all(&mut keys, steps).await.is_none() {
            break;
        }
        depth = Some((faults, messages));
    }
    Assumed { settings: keys.into_iter().filter_map(|key| key.found).collect(), depth }
}

struct Round<'a> {
    scenario: &'a Scenario,
    goal: Goal,
    is_first: bool,
    meter: &'a Meter,
}

impl Round<'_> {
    /// `None` if the steps were too few for some key.
    async fn try_all(&self, keys: &mut [Omitted], steps: u64) -> Option<()> {
        let open = |key: &&mut Omitted| key.found.is_none();
        let tries: usize = keys.iter_mut().filter(open).map(|key| key.others.len()).sum();
        // Equal shares, so that no try takes the steps of those after it.
        let goal = Goal { steps: Some(steps / tries.max(1) as u64), ..self.goal.clone() };
        let mut is_whole = true;
        for key in keys.iter_mut().filter(open) {
            let mut is_settled = true;
            for other in &key.others {
                let search = find(&edited(self.scenario, [other]), &goal, self.meter).await;
                if let Some(found) = search.counterexample() {
                    let (safe, unsafe_edit, way) = (key.safe.clone(), other.clone(), found.way.clone());
                    key.found = Some(Assumption { safe, unsafe_edit, way, faults: found.faults() });
                    break;
                }
                is_settled &= search.limit != Some(Limit::Steps);
            }
            is_whole &= is_settled || key.found.is_some();
            if !is_whole && !self.is_first {
                return None;
            }
        }
        is_whole.then_some(())
    }
}
