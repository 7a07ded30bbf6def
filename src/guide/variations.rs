//! The changes that a learner could try with a lab's controls.

use super::edits::{changes_the_problem, is_in_force, is_same_key};
use crate::scenario::record::{Field, Shape, Value};
use crate::scenario::time::{HOUR, MINUTE, MS, SECOND};
use crate::scenario::{Api, Change, Edit, Panel, Scenario, Setting, Table, allows};

/// With more values than this, pairs of them are not tried.
const PAIRED_VALUES_MAX: usize = 80;

/// Whether a learner can make this edit.
pub(super) fn has_control(written: &Scenario, edit: &Edit) -> bool {
    match edit {
        Edit::Setting(change) => {
            written.shows_learners(Panel::Settings) && allows(&written.view.controls, &change.setting.path())
        }
        // A queue changes only by the finder's fix.
        Edit::Key { table: Table::Queue, .. } => written.shows_learners(Panel::Finder),
        Edit::Key { .. } => written.shows_learners(Panel::Services),
    }
}

/// Every word that a key takes, and numbers near to `now` and far from it.
fn values(field: &Field, now: &Value) -> Vec<Value> {
    let mut numbers = match field.shape {
        shape if let Some(choices) = shape.choices() => choices,
        Shape::Count { .. } => vec![0, 1, 2, 3, 100, 1_000],
        Shape::Duration { .. } => vec![MS, 25 * MS, SECOND, MINUTE, HOUR],
        _ => return Vec::new(),
    };
    if let Some((min, max)) = field.shape.range() {
        if let Value::Number(now) = *now {
            numbers.extend([now / 10, now / 2, now.saturating_mul(2), now.saturating_mul(10)]);
        }
        numbers.retain(|number| (min..=max).contains(number));
    }
    numbers.extend(field.names.iter().map(|(_, number)| number));
    numbers.sort_unstable();
    numbers.dedup();
    numbers.into_iter().map(Value::Number).collect()
}

/// An address with two letters swapped, once in each of its words.
fn misspellings(address: &str) -> Vec<String> {
    let words = Vec::from_iter(address.split('.'));
    let misspelt = |place: usize| {
        let mut letters = Vec::from_iter(words[place].chars());
        let first = letters.windows(2).rposition(|pair| pair[0] != pair[1])?;
        letters.swap(first, first + 1);
        Some([&words[..place], &[&*String::from_iter(letters)], &words[place + 1..]].concat().join("."))
    };
    (0..words.len()).filter_map(misspelt).collect()
}

fn redesigns(start: &Scenario) -> Vec<Edit> {
    let mut edits = Vec::new();
    for service in &start.services {
        edits.push(Table::Service.edit(&service.name, "outbox", Value::Number((!service.outbox).into())));
        let places = 0..service.steps.len();
        for (from, to) in places.clone().flat_map(|from| places.clone().map(move |to| (from, to))) {
            let mut steps = service.steps.clone();
            let step = steps.remove(from);
            steps.insert(to, step);
            edits.push(Table::Service.edit(&service.name, "steps", Value::List(steps)));
        }
    }
    for api in &start.apis {
        let key = |memory| Table::Api.edit(&api.name, "idempotency-key", Value::Number(memory));
        edits.extend([Api::KEPT_FOR_EVER, Api::NOT_SENT].map(key));
    }
    edits
}

/// Each other value of each control. The broker, the messages and the world stay as they are, unless `controls` lists the world.
fn single_edits(written: &Scenario, start: &Scenario, cure: &[Edit]) -> Vec<Edit> {
    let is_tried = |it: &Setting| it.exists_in(start) && !it.is_broker() && it.field.key != "messages";
    let mut edits = cure.to_vec();
    for setting in Setting::all().into_iter().filter(is_tried) {
        let values = values(setting.field, &setting.get(start));
        edits.extend(values.into_iter().map(|value| Edit::Setting(Change { setting, value })));
    }
    for own in cure {
        if let Value::Text(address) = own.field_and_value().1 {
            edits.extend(misspellings(address).into_iter().map(|text| own.with_value(Value::Text(text))));
        }
    }
    let mut distinct = Vec::new();
    for edit in edits.into_iter().chain(redesigns(start)) {
        let is_offered =
            has_control(written, &edit) && (written.view.controls.is_some() || !changes_the_problem(&edit));
        if is_offered && !is_in_force(&edit, start) && !distinct.contains(&edit) {
            distinct.push(edit);
        }
    }
    distinct
}

/// Smallest first: each value alone, then in place of one part of the author's cure, and then in pairs.
pub(super) fn variations(written: &Scenario, start: &Scenario, cure: &[Edit]) -> Vec<Vec<Edit>> {
    let singles = single_edits(written, start, cure);
    let mut bases = vec![Vec::new()];
    if cure.len() > 1 {
        bases.extend((0..cure.len()).map(|place| [&cure[..place], &cure[place + 1..]].concat()));
    }
    let added = |base: &[Edit], edit: &Edit| {
        (!base.iter().any(|it| is_same_key(it, edit))).then(|| [base, std::slice::from_ref(edit)].concat())
    };
    let mut all =
        Vec::from_iter(bases.iter().flat_map(|base| singles.iter().filter_map(|it| added(base, it))));
    if singles.len() <= PAIRED_VALUES_MAX {
        for (place, last) in singles.iter().enumerate() {
            all.extend(singles[..place].chunks(1).filter_map(|first| added(first, last)));
        }
    }
    all
}
