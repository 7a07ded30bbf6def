//! The difference between two set-ups, key by key.

use crate::say;
use crate::scenario::record::{Record, Role, Shape, Value};
use crate::scenario::{Edit, Scenario, Table};
use crate::words::listed;

/// All that decides a run and its verdict, without the author's words.
pub(super) fn bare(scenario: &Scenario) -> Scenario {
    let (actions, names, check) = (scenario.actions.clone(), scenario.names.clone(), scenario.check.clone());
    // The ledger records the order of the work only for a scenario that could ask for it, such as one with a task.
    let tasks = scenario.tasks.iter().take(1).cloned().collect();
    Scenario { actions, names, check, tasks, ..scenario.set_up() }
}

/// The `set` of a file that has been checked.
pub(super) fn parsed(set: &[String]) -> Vec<Edit> {
    set.iter().flat_map(|text| Edit::parse(text)).collect()
}

fn tables(scenario: &Scenario) -> impl Iterator<Item = (Table, &String, &dyn Record)> {
    let queues = scenario.queues.iter().map(|it| (Table::Queue, &it.name, it as &dyn Record));
    let services = scenario.services.iter().map(|it| (Table::Service, &it.name, it as &dyn Record));
    queues.chain(services).chain(scenario.apis.iter().map(|it| (Table::Api, &it.name, it as &dyn Record)))
}

/// The value that `scenario` has for this edit's key.
fn value_in(edit: &Edit, scenario: &Scenario) -> Option<Value> {
    match edit {
        Edit::Setting(change) => Some(change.setting.get(scenario)),
        Edit::Key { table, name, key, .. } => tables(scenario)
            .find(|(kind, own, _)| kind == table && *own == name)
            .map(|(_, _, record)| record.slot(*key).get()),
    }
}

pub(super) fn is_same_key(one: &Edit, other: &Edit) -> bool {
    one.with_value(other.field_and_value().1.clone()) == *other
}

/// The keys in which `to` differs from `from`, with its values.
pub(super) fn between(from: &Scenario, to: &Scenario) -> Vec<Edit> {
    let keys = tables(to).flat_map(|(table, name, record)| {
        let edit = move |key| Edit::Key { table, name: name.clone(), key, value: record.slot(key).get() };
        (0..record.fields().len()).map(edit)
    });
    let changed = keys.filter(|edit| value_in(edit, from).is_some() && !is_in_force(edit, from));
    from.changes_to(to).into_iter().map(Edit::Setting).chain(changed).collect()
}

/// `None` if the result is not a valid scenario.
pub(super) fn applied(scenario: &Scenario, edits: &[Edit]) -> Option<Scenario> {
    let mut changed = scenario.clone();
    for edit in edits {
        match edit {
            Edit::Setting(change) => changed = changed.with(change),
            _ => drop(edit.apply(&mut changed)),
        }
    }
    changed.checked().ok()
}

/// `scenario`, with these keys as they are in `earlier`.
pub(super) fn taken_back(scenario: &Scenario, edits: &[Edit], earlier: &Scenario) -> Option<Scenario> {
    let back = edits.iter().filter_map(|edit| Some(edit.with_value(value_in(edit, earlier)?)));
    applied(scenario, &Vec::from_iter(back))
}

pub(super) fn is_in_force(edit: &Edit, scenario: &Scenario) -> bool {
    value_in(edit, scenario).as_ref() == Some(edit.field_and_value().1)
}

pub(super) fn is_changed(edit: &Edit, before: &Scenario, now: &Scenario) -> bool {
    value_in(edit, before) != value_in(edit, now)
}

/// Whether the learner has made this change. A number stands for any number that is moved the same way.
pub(super) fn is_made(edit: &Edit, before: &Scenario, now: &Scenario) -> bool {
    let (field, wanted) = edit.field_and_value();
    let is_number = |number: u64| {
        matches!(field.shape, Shape::Count { .. } | Shape::Counts(_) | Shape::Duration { .. })
            && field.names.iter().all(|(_, named)| *named != number)
    };
    match (wanted, value_in(edit, before), value_in(edit, now)) {
        (&Value::Number(wanted), Some(Value::Number(before)), Some(Value::Number(now)))
            if is_number(wanted) && is_number(now) =>
        {
            now.cmp(&before) == wanted.cmp(&before)
        }
        _ => is_in_force(edit, now),
    }
}

/// Whether it changes the problem, and not the program. The pace of the messages decides which of them meet a fault.
pub(super) fn changes_the_problem(edit: &Edit) -> bool {
    let field = edit.field_and_value().0;
    field.role == Role::World || field.key == "interval"
}

/// As in: “Mandatory on” and “Fix”.
pub(super) fn quoted(phrases: impl IntoIterator<Item = String>) -> String {
    listed(&Vec::from_iter(phrases.into_iter().map(|words| say!(marking_quoted, words = words))))
}
