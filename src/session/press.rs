//! From a press to an action. Nobody can click within 5 ms, so a press waits for a moment.

use super::replay::record;
use super::{Experiment, Session, Shared};
use crate::job::Meter;
use crate::run::Recording;
use crate::scenario::time::{MS, SECOND};
use crate::scenario::{AckMode, Action, Error, HandlerStep, Micros, Moment, Scenario, Target, Trigger, Verb};
use crate::sim::{Event, MessageId, QueueId, Setup, What};

pub(super) enum Press {
    /// At the next time that this moment comes, or else the most telling one. The action has its verb and its target.
    Next(Action, Option<Moment>),
    /// At the event with this index.
    At(Verb, usize),
    /// An operator's action on one message, as soon as can be.
    Of(Verb, MessageId),
    Given(Action),
}

impl Press {
    /// A node stays down for long enough that a second press can take the majority away.
    pub fn of_node(verb: Verb, node: u32) -> Press {
        let duration = verb.takes_down().then_some(10 * SECOND);
        Press::Next(Action { node: Some(node), duration, ..Action::new(verb) }, None)
    }

    /// How many events stay on show.
    pub fn position_after(&self, position: usize) -> usize {
        if let Press::At(_, event) = self { event + 1 } else { position }
    }
}

/// The run as it stands when a button is pressed.
pub(super) struct Past {
    recording: Shared<Recording>,
    pub position: usize,
    /// How many events have ever been on show.
    seen: usize,
    now: Micros,
    is_finished: bool,
}

/// The index of the event at which an action fires.
pub fn fired_at(recording: &Recording, action: usize) -> Option<usize> {
    let at = recording.ledger().fired[action]?;
    let first = recording.events.partition_point(|event| event.at < at);
    let fires = |what| matches!(what, What::Fired { action: fired, .. } if usize::from(fired) == action);
    (first..recording.events.len()).find(|index| fires(recording.events[*index].what))
}

/// The service whose moment an action waits for. With `None` it takes anyone's.
fn awaited_service(action: &Action, setup: &Setup) -> Option<QueueId> {
    let is_its_own =
        action.when.is_some_and(Moment::is_consumers) || setup.scenario.waits_for_own_publish(action);
    setup.service_in(action).filter(|_| is_its_own)
}

/// Tests whether an event of its message counts towards an action's `occurrence`.
fn counts_for<'a>(action: &Action, setup: &'a Setup) -> impl Fn(&Event) -> bool + use<'a> {
    let (moment, service) = (action.when, awaited_service(action, setup));
    let api = setup.api_in(action).filter(|_| moment == Some(Moment::Called));
    move |event| {
        event.moment() == moment
            && service.is_none_or(|line| setup.service_of(event) == Some(line))
            && api.is_none_or(|own| matches!(event.what, What::Called { api, .. } if api == own))
    }
}

/// Whether a press for this target would show anything at this event.
fn is_telling(aimed: &Action, event: &Event, setup: &Setup) -> bool {
    let calls = |line: QueueId, api| setup.calls.iter().any(|call| (call.service, call.api) == (line, api));
    let is_with_a_caller = |api| event.line.is_none_or(|line| calls(line, api));
    !(aimed.verb.target() == Target::Publisher && event.is_onward())
        && setup.api_in(aimed).is_none_or(is_with_a_caller)
}

/// The moment at which a fault shows the most.
///
/// A crash of a service comes after its first write or call, which is then repeated or leaves the rest undone.
/// If the ack comes before that, the crash does too, and loses the message.
fn usual_moment(aimed: &Action, scenario: &Scenario) -> Moment {
    let named = aimed.service.as_ref().and_then(|name| scenario.service_named(name));
    let crashed = named.filter(|_| aimed.verb == Verb::CrashConsumer).map(|index| &scenario.services[index]);
    let steps =
        crashed.filter(|it| it.settings(&scenario.consumer).ack != AckMode::OnReceipt).map(|it| it.handler());
    match steps.into_iter().flatten().find(|step| !matches!(step, HandlerStep::Publish(_))) {
        Some(HandlerStep::Write) => Moment::Worked,
        Some(HandlerStep::Call(_)) => Moment::Called,
        _ => aimed.verb.usual_moment(),
    }
}

/// `aimed`, set to fire at the event with this index.
///
/// It names the event's service, so that it stays the same fault when other services are changed.
fn action_at(aimed: &Action, recording: &Recording, index: usize) -> Option<Action> {
    let (event, setup) = (&recording.events[index], recording.run.sim.setup());
    let mut action = Action { message: Some(event.message), when: Some(event.moment()?), ..aimed.clone() };
    if let (None, Some(line)) = (&action.service, setup.service_of(event)) {
        let named = Action {
            service: Some(setup.scenario.services[usize::from(line)].name.clone()),
            ..action.clone()
        };
        action = if awaited_service(&named, setup).is_some() { named } else { action };
    }
    let counts = counts_for(&action, setup);
    let same =
        recording.events[..=index].iter().filter(|other| other.message == event.message && counts(other));
    Some(Action { occurrence: same.count() as u32, ..action })
}

/// The action for the first time after `position` that a message reaches `moment` with no such action waiting.
fn next_action(aimed: &Action, moment: Moment, recording: &Recording, position: usize) -> Option<Action> {
    let (events, setup) = (&recording.events, recording.run.sim.setup());
    let counts = counts_for(&Action { when: Some(moment), ..aimed.clone() }, setup);
    (position..events.len())
        .filter(|index| counts(&events[*index]) && is_telling(aimed, &events[*index], setup))
        .filter_map(|index| action_at(aimed, recording, index))
        .find(|action| !recording.scenario().actions.contains(action))
}

/// The next round time, which keeps all that has happened as it is.
fn after(time: Micros, unit: Micros) -> Micros {
    (time + 1).next_multiple_of(unit)
}

impl Past {
    pub fn of(session: &Session) -> Past {
        Past {
            recording: session.replay.recording.clone(),
            position: session.position(),
            seen: session.replay.position(session.view.seen),
            now: session.now(),
            is_finished: session.is_finished(),
        }
    }

    /// Adds a press to the experiment, and gives the actions that it cuts off.
    pub async fn press(
        &self,
        press: &Press,
        written: &Scenario,
        experiment: &mut Experiment,
        meter: &Meter,
    ) -> Result<Vec<Action>, Error> {
        let cut_off = match press {
            Press::Given(_) => Vec::new(),
            _ => self.seen_in_the_future(experiment),
        };
        cut_off.iter().for_each(|action| experiment.remove(action));
        let added = match press {
            Press::Given(action) => vec![action.clone()],
            Press::At(verb, event) => Vec::from_iter(action_at(&Action::new(*verb), &self.recording, *event)),
            Press::Of(verb, id) => {
                let soon = self.next(&Action::new(*verb), None, &self.recording, experiment, meter).await?;
                soon.into_iter().map(|action| Action { message: Some(*id), ..action }).collect()
            }
            Press::Next(aimed, moment) => {
                let recording = match cut_off.is_empty() {
                    true => self.recording.clone(),
                    false => Shared::new(record(experiment.over(written).checked()?, meter).await),
                };
                self.next(aimed, *moment, &recording, experiment, meter).await?
            }
        };
        // The experiment would keep an action that does not fit for later. This one is refused at once.
        let mut scenario = experiment.over(written);
        scenario.actions.extend_from_slice(&added);
        scenario.checked()?;
        experiment.pressed.extend(added);
        Ok(cut_off)
    }

    /// The faults and presses that were seen to fire after the playhead. The author's Fix is no fault, and stays.
    fn seen_in_the_future(&self, experiment: &Experiment) -> Vec<Action> {
        let future = self.recording.events.get(self.position..self.seen).unwrap_or_default();
        let fired = future.iter().filter_map(|event| match event.what {
            What::Fired { action, .. } => Some(&self.recording.scenario().actions[usize::from(action)]),
            _ => None,
        });
        // One that holds from the start is part of the set-up.
        fired
            .filter(|action| action.trigger() != Trigger::Start)
            .filter(|action| action.verb.is_fault() || experiment.pressed.contains(action))
            .cloned()
            .collect()
    }

    /// The action for a press, after a `publish` if it needs a message to happen to.
    async fn next(
        &self,
        aimed: &Action,
        moment: Option<Moment>,
        recording: &Recording,
        experiment: &Experiment,
        meter: &Meter,
    ) -> Result<Vec<Action>, Error> {
        // Presses take effect in the order pressed, so this one waits for any that are still to come.
        let (mut position, mut now) = (self.position, self.now);
        for (index, action) in recording.scenario().actions.iter().enumerate() {
            if experiment.pressed.contains(action) {
                position = position.max(fired_at(recording, index).map_or(0, |event| event + 1));
                now = now.max(recording.ledger().fired[index].unwrap_or(0));
            }
        }
        let soon = after(now, if self.is_finished { SECOND } else { MS });
        let (verb, timed) = (aimed.verb, Action { at: Some(soon), ..aimed.clone() });
        let Some(moment) = moment.or(verb.is_fault().then(|| usual_moment(aimed, recording.scenario())))
        else {
            return Ok(vec![timed]);
        };
        if let Some(action) = next_action(aimed, moment, recording, position) {
            return Ok(vec![action]);
        }
        // A message that is published now may meet a fault that is later fixed. One at the end may not.
        let at_rest = after(recording.events.last().map_or(0, |event| event.at).max(now), SECOND);
        for at in [Some(soon), (at_rest > soon).then_some(at_rest)].into_iter().flatten() {
            let (mut scenario, publish) = (recording.scenario().clone(), Action::at_time(Verb::Publish, at));
            scenario.actions.push(publish.clone());
            if let Some(action) =
                next_action(aimed, moment, &record(scenario.checked()?, meter).await, position)
            {
                return Ok(vec![publish, action]);
            }
        }
        // Where no message ever gets that far, it happens at once, and is still seen.
        Ok(vec![Action::at_time(Verb::Publish, soon), timed])
    }
}
