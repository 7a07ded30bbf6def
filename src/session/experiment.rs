//! What has been changed and pressed, on top of the author's scenario.

use crate::say;
use crate::scenario::{Action, Api, Change, Queue, Scenario, Service, Setting, Verb};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Experiment {
    /// At most one for each setting. One that this broker lacks is kept for when its own is chosen again.
    pub changes: Vec<Change>,
    /// In place of the author's, where the finder's fix has changed some.
    pub queues: Option<Vec<Queue>>,
    /// In place of the author's, where they have been changed.
    pub services: Option<Vec<Service>>,
    pub apis: Option<Vec<Api>>,
    /// The author's actions that are left out.
    pub dropped: Vec<Action>,
    /// In the order pressed.
    pub pressed: Vec<Action>,
    /// How many messages a run of the finder's needs. That is no change of set-up.
    pub found_messages: Option<u32>,
    /// The services of a finder's run that shows another order of steps. They are no change of set-up either.
    pub found_services: Option<Vec<Service>>,
    /// While this is the run that an answer offers, the learner's own experiment.
    pub set_aside: Option<Box<Experiment>>,
}

impl Experiment {
    /// The experiment that gives `written` the set-up and actions of `wanted`.
    pub fn towards(written: &Scenario, wanted: &Scenario) -> Experiment {
        let mut experiment = Experiment::default().with_set_up_of(written, wanted);
        experiment.dropped = experiment.over(written).actions;
        for action in &wanted.actions {
            let kept = experiment.dropped.iter().position(|own| own.is_same_as(action));
            match kept.filter(|_| experiment.pressed.is_empty()) {
                Some(index) => drop(experiment.dropped.remove(index)),
                None => experiment.pressed.push(action.clone()),
            }
        }
        experiment
    }

    /// The experiment in which the reader's set-up is `design`, and the finder's `run` of it is on show.
    pub(super) fn towards_found(written: &Scenario, design: Scenario, run: &Scenario) -> Experiment {
        Experiment {
            found_messages: Some(run.publisher.messages),
            found_services: (run.services != design.services).then(|| run.services.clone()),
            ..Experiment::towards(written, &Scenario { actions: run.actions.clone(), ..design })
        }
    }

    /// The same actions under the settings, queues, services and APIs of `wanted`.
    pub fn with_set_up_of(mut self, written: &Scenario, wanted: &Scenario) -> Experiment {
        // The count of messages that the finder's run needs is no setting, even if `wanted` was made from that run.
        let (found, mut wanted) = (self.found_messages.take(), wanted.clone());
        let own = self.over(written).publisher.messages;
        if found == Some(wanted.publisher.messages) {
            wanted.publisher.messages = own;
        }
        let (found_messages, wanted) = (found.filter(|_| wanted.publisher.messages == own), &wanted);
        self.take_services_of(written, wanted);
        // One at a time, since the choice of broker changes other settings too.
        for _ in Setting::all() {
            let Some(change) = self.over(written).changes_to(wanted).into_iter().next() else { break };
            self.set(written, change);
        }
        self.queues =
            (wanted.queues != written.queues && !wanted.queues.is_empty()).then(|| wanted.queues.clone());
        Experiment { found_messages, ..self }
    }

    pub(super) fn take_services_of(&mut self, written: &Scenario, wanted: &Scenario) {
        self.services = (wanted.services != written.services).then(|| wanted.services.clone());
        self.apis = (wanted.apis != written.apis).then(|| wanted.apis.clone());
        self.found_services = None;
    }

    pub fn set(&mut self, written: &Scenario, change: Change) {
        if change.setting.field.key == "messages" {
            self.found_messages = None;
        }
        self.changes.retain(|earlier| earlier.setting != change.setting);
        if change.setting.get(&self.over(written)) != change.value {
            // The broker decides which other settings there are.
            let place = if change.setting.is_broker() { 0 } else { self.changes.len() };
            self.changes.insert(place, change);
        }
    }

    /// Takes an action out of the run, whoever put it there.
    pub fn remove(&mut self, action: &Action) {
        match self.pressed.iter().rposition(|pressed| pressed == action) {
            Some(index) => drop(self.pressed.remove(index)),
            None => self.dropped.push(action.clone()),
        }
    }

    /// The same settings, with the author's actions and no others.
    pub fn without_presses(&self) -> Experiment {
        let (dropped, pressed, found_messages, found_services) = Default::default();
        Experiment { dropped, pressed, found_messages, found_services, ..self.clone() }
    }

    /// The same actions, with the reader's own messages and steps in place of a found run's.
    pub fn without_found_set_up(&self) -> Experiment {
        Experiment { found_messages: None, found_services: None, ..self.clone() }
    }

    /// What is left of it once the author's scenario has been edited. An edit wins over an earlier change.
    pub fn after_edit(&self, before: &Scenario, after: &Scenario) -> Experiment {
        let mut kept = self.set_aside.as_deref().unwrap_or(self).clone();
        kept.changes.retain(|change| change.setting.get(before) == change.setting.get(after));
        kept.dropped.retain(|action| after.actions.iter().any(|own| own.is_same_as(action)));
        kept.queues.take_if(|_| before.queues != after.queues);
        kept.services.take_if(|_| before.services != after.services);
        kept.found_services.take_if(|_| before.services != after.services);
        kept.apis.take_if(|_| before.apis != after.apis);
        kept.found_messages.take_if(|_| before.publisher.messages != after.publisher.messages);
        kept
    }

    pub fn is_empty(&self) -> bool {
        *self == Experiment::default()
    }

    /// A line for each thing that it does to the author's scenario, to make `shown`.
    pub fn describe(&self, shown: &Scenario) -> Vec<String> {
        let changes = self.changes.iter().filter(|change| change.setting.exists_in(shown));
        let mut lines: Vec<String> = changes.map(Change::phrase).collect();
        lines.extend(self.queues.as_ref().map(|_| say!(page_changed_queues)));
        lines.extend(
            self.services.as_ref().or(self.found_services.as_ref()).map(|_| say!(system_changed_services)),
        );
        lines.extend(self.apis.as_ref().map(|_| say!(system_changed_apis)));
        lines.extend(self.found_messages.map(|count| say!(page_found_messages, count = count)));
        let pressed = self.pressed.iter().filter(|action| shown.can_take(action));
        let pressed = Vec::from_iter(pressed.map(|action| shown.describe(action)));
        // The finder's run may have one of the author's own faults.
        let dropped =
            self.dropped.iter().map(|action| shown.describe(action)).filter(|it| !pressed.contains(it));
        lines.extend(dropped.map(|action| say!(page_without, action = action)));
        lines.extend(pressed);
        lines
    }

    /// The scenario that is run. It has yet to be checked.
    pub fn over(&self, written: &Scenario) -> Scenario {
        let mut scenario = written.clone();
        if self.is_empty() {
            return scenario;
        }
        // What the author expected of their own run need not hold of this one.
        (scenario.actions, scenario.expects) = (Vec::new(), Vec::new());
        // Whether there are services decides which settings there are.
        if let Some(services) = self.found_services.as_ref().or(self.services.as_ref()) {
            scenario.services.clone_from(services);
        }
        if let Some(apis) = &self.apis {
            scenario.apis.clone_from(apis);
        }
        for change in &self.changes {
            if change.setting.exists_in(&scenario) {
                scenario = scenario.with(change);
            }
        }
        if let Some(queues) = self.queues.as_ref().filter(|_| !scenario.queues.is_empty()) {
            scenario.queues.clone_from(queues);
        }
        scenario.publisher.messages = self.found_messages.unwrap_or(scenario.publisher.messages);

        let mut kept: Vec<(u32, &Action)> = (0..).zip(&written.actions).collect();
        for dropped in &self.dropped {
            kept.iter().position(|(_, action)| action.is_same_as(dropped)).map(|index| kept.remove(index));
        }
        kept.retain(|(_, action)| scenario.can_take(action));
        // The author's Fix was written for the author's faults, and must not cure one that has been pressed.
        let has_rival =
            self.pressed.iter().any(|action| action.verb.needs_fix() && scenario.can_take(action));
        let own_action = |(_, action): &(u32, &Action)| {
            let reach = action.mends.or((action.verb == Verb::Fix && has_rival).then_some(u32::MAX));
            let mends = reach.map(|reach| kept.iter().filter(|(index, _)| *index < reach).count() as u32);
            Action { mends, ..(*action).clone() }
        };
        let mut actions: Vec<Action> = kept.iter().map(own_action).collect();
        actions.extend(self.pressed.iter().filter(|action| scenario.can_take(action)).cloned());
        Scenario { actions, ..scenario }
    }
}
