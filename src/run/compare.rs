//! Two set-ups under the same faults: the scenario, and the same with the changes in its `view.compare`.

use std::rc::Rc;

use super::{Recording, mend};
use crate::narrate::{Phrase, Wording, phrase};
use crate::say;
use crate::scenario::record::{Shape, UNSET, Value};
use crate::scenario::{Change, Edit, Error, Micros, Scenario, Setting, time};
use crate::sim::Event;

/// Simulated messages that the search for a first difference may spend while the page waits.
const SUGGESTION_BUDGET: usize = 5_000;

/// A setting, and its value on each side. A side whose broker lacks it has none.
#[derive(Clone, PartialEq)]
pub struct Difference {
    pub setting: Setting,
    pub values: [Option<Value>; 2],
    /// False where it follows from another, as AMPS's pace does from the choice of broker.
    pub chosen: bool,
}

/// The first point at which the two diagrams differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parting {
    pub at: Micros,
    /// Each side's next step, as an index into its events. One may come later, and a run that is over has none.
    pub events: [Option<usize>; 2],
}

pub struct Comparison {
    pub sides: [Rc<Recording>; 2],
    pub differences: Vec<Difference>,
    pub parting: Option<Parting>,
}

impl Comparison {
    pub fn of(scenario: &Scenario) -> Result<Comparison, Error> {
        Ok(Comparison::between(
            [scenario.clone(), scenario.compared()?].map(|side| Rc::new(Recording::of(side))),
        ))
    }

    /// `sides` are the runs of a scenario and of its [`Scenario::compared`].
    pub fn between(sides: [Rc<Recording>; 2]) -> Comparison {
        let (scenario, second) = (sides[0].scenario(), sides[1].scenario());
        let chosen = listed_changes(scenario);
        let mut differences: Vec<Difference> = Vec::new();
        for change in chosen.iter().chain(&scenario.changes_to(second)) {
            let setting = change.setting;
            if differences.iter().all(|other| other.setting != setting) {
                let values =
                    [scenario, second].map(|side| setting.exists_in(side).then(|| setting.get(side)));
                differences.push(Difference { setting, values, chosen: chosen.contains(change) });
            }
        }
        Comparison { parting: parting(&sides), sides, differences }
    }

    /// What a side does where the runs part.
    pub fn parting_sentence(&self, side: usize) -> Option<String> {
        let (recording, parting) = (&self.sides[side], self.parting?);
        let Some(index) = parting.events[side] else { return Some(say!(parting_over)) };
        let event = &recording.events[index];
        let told = phrase(event, recording.scenario())?;
        let sentence = Wording::new(&recording.run.sim).tell(told.sentence(), event, &[event.message]);
        Some(match event.at > parting.at {
            true => say!(parting_later, time = time::rounded(event.at), step = sentence),
            false => sentence,
        })
    }

    /// How many of the scenario's actions name something that the second set-up lacks.
    pub fn actions_left_out(&self) -> usize {
        self.sides[0].scenario().actions.len() - self.sides[1].scenario().actions.len()
    }

    /// The settings that could be the next difference.
    pub fn addable(&self) -> Vec<Setting> {
        let is_chosen =
            |setting: &Setting| self.differences.iter().any(|it| it.chosen && it.setting == *setting);
        let mut settings = Setting::all();
        settings.retain(|setting| setting.matters_in(self.sides[1].scenario()) && !is_chosen(setting));
        settings
    }
}

/// The events that a diagram shows. Two runs that differ only in a deadline which never passes count as the same.
fn shown(recording: &Recording) -> impl Iterator<Item = (usize, &Event, Phrase)> {
    let told =
        |(index, event)| Some((index, event, phrase(event, recording.scenario()).filter(Phrase::has_row)?));
    recording.events.iter().enumerate().filter_map(told)
}

fn parting(sides: &[Rc<Recording>; 2]) -> Option<Parting> {
    let wordings = sides.each_ref().map(|side| Wording::new(&side.run.sim));
    let mut streams = sides.each_ref().map(|side| shown(side));
    loop {
        let next = streams.each_mut().map(Iterator::next);
        if let [Some((_, one, first)), Some((_, other, second))] = next {
            let label = |side: usize, event: &Event, told: Phrase| {
                wordings[side].tell(told.label(), event, &[event.message])
            };
            let together =
                (one.at, one.message, one.consumer()) == (other.at, other.message, other.consumer());
            if together
                && ((one.what, first) == (other.what, second)
                    || label(0, one, first) == label(1, other, second))
            {
                continue;
            }
        }
        let at = next.iter().flatten().map(|(_, event, _)| event.at).min()?;
        return Some(Parting { at, events: next.map(|it| it.map(|(index, ..)| index)) });
    }
}

fn listed_changes(scenario: &Scenario) -> Vec<Change> {
    scenario.view.compare.iter().flatten().filter_map(|text| Change::parse(text).ok()).collect()
}

impl Scenario {
    /// The second set-up of a comparison.
    pub fn compared(&self) -> Result<Scenario, Error> {
        let mut second = self.with_all(self.view.compare.as_deref().unwrap_or_default())?;
        // The comparison and the expectations belong to the first set-up.
        (second.view.compare, second.expects) = (None, Vec::new());
        Ok(second)
    }

    /// The second set-up's changes to single queues, services and APIs.
    pub fn table_differences(&self) -> Vec<Edit> {
        let edits = self.view.compare.iter().flatten().flat_map(|text| Edit::parse(text));
        edits.filter(|edit| matches!(edit, Edit::Key { .. })).collect()
    }

    /// With this difference added to the second set-up, or changed.
    pub fn with_difference(&self, change: Change) -> Result<Scenario, Error> {
        let mut changes = listed_changes(self);
        match changes.iter_mut().rfind(|other| other.setting == change.setting) {
            Some(other) => *other = change,
            // The broker decides which other settings there are.
            None if change.setting.is_broker() => changes.insert(0, change),
            None => changes.push(change),
        }
        self.with_differences(changes)
    }

    pub fn without_difference(&self, setting: Setting) -> Result<Scenario, Error> {
        self.with_differences(listed_changes(self).into_iter().filter(|it| it.setting != setting).collect())
    }

    /// Leaves out those that the second set-up's broker lacks.
    pub fn with_differences(&self, changes: Vec<Change>) -> Result<Scenario, Error> {
        let (mut second, mut kept) =
            (self.clone(), Vec::from_iter(self.table_differences().iter().map(Edit::spelled)));
        for change in changes {
            if change.setting.exists_in(&second) {
                second = second.with(&change);
                kept.push(change.spelled());
            }
        }
        let mut scenario = self.clone();
        scenario.view.compare = Some(kept).filter(|kept| !kept.is_empty());
        scenario.checked()
    }
}

impl Recording {
    /// What is most worth comparing this run with: the settings under which its worst message fares better.
    pub fn suggested_differences(&self) -> Option<Vec<Change>> {
        mend(&self.run, self.ledger().gravest_message()?, SUGGESTION_BUDGET)
    }
}

impl Setting {
    /// A value for a new difference to start with: the safe one, or else a near one that is not the scenario's.
    pub fn other_than_in(self, scenario: &Scenario) -> Change {
        let (own, safe) = (self.get(scenario), self.get(&Scenario::defaults(scenario.broker.kind)));
        let value = match (&own, self.field.shape) {
            _ if own != safe => safe,
            (Value::Number(number), shape) if let Some(choices) = shape.choices() => {
                Value::Number(*choices.iter().find(|choice| *choice > number).unwrap_or(&choices[0]))
            }
            (Value::Number(0 | UNSET), Shape::Duration { .. }) => Value::Number(10 * time::MS),
            (Value::Number(0 | UNSET), _) => Value::Number(2),
            (Value::Number(number), _) => Value::Number(2 * number),
            (_, Shape::List) => Value::List(vec!["key".into()]),
            _ => own,
        };
        Change { setting: self, value }
    }
}
