//! The points of a run at which the finder can add a fault.

use super::prune::Occurrence;
use crate::run::Run;

use crate::scenario::{Action, Micros, Moment, Target, Verb};
use crate::sim::{Event, Setup, What};

/// A point at which a fault can still be added.
#[derive(Clone, Copy)]
pub(super) struct Site {
    /// It has the moment, or else it is the last unusual event before the time.
    pub event: Event,
    pub when: When,
    /// 0 if a step brought it, and one more than the fault's own if a fault did.
    /// A file's actions fire wave by wave, so no other order could be replayed.
    pub wave: u32,
}

#[derive(Clone, Copy)]
pub(super) enum When {
    Moment {
        moment: Moment,
        occurrence: Occurrence,
    },
    /// After something unusual that is no moment, and before the next step.
    Time(Micros),
}

impl Site {
    pub fn moment(&self) -> Option<Moment> {
        if let When::Moment { moment, .. } = self.when { Some(moment) } else { None }
    }

    pub fn is_in_a_write(&self) -> bool {
        self.moment().is_none() && self.event.what == What::Received
    }

    /// A write that is under way matters only to a broker that stops.
    pub fn suits(&self, verb: Verb) -> bool {
        !self.is_in_a_write() || (verb.takes_down() && verb.target() == Target::Broker)
    }

    pub fn action(&self, verb: Verb, setup: &Setup) -> Action {
        let line = setup.service_of(&self.event).filter(|_| verb != Verb::Unbind);
        let service = line.map(|line| setup.scenario.services[usize::from(line)].name.clone());
        match self.when {
            When::Moment { moment, occurrence } => {
                let nth = if service.is_some() { occurrence.in_service } else { occurrence.in_all };
                Action { service, ..Action::at_moment(verb, self.event.message, moment, nth) }
            }
            When::Time(at) => {
                let peers = setup.consumers_in(line);
                let is_one_of_several = |number: &u16| {
                    verb.target() == Target::Consumer
                        && verb != Verb::Deploy
                        && peers.len() > 1
                        && peers.contains(number)
                };
                let consumer = self
                    .event
                    .consumer()
                    .filter(is_one_of_several)
                    .map(|number| u32::from(number - peers.start) + 1);
                let is_its_own =
                    !matches!(verb.target(), Target::Publisher | Target::Network | Target::Broker);
                Action { consumer, service: service.filter(|_| is_its_own), ..Action::at_time(verb, at) }
            }
        }
    }

    /// An action once for each API that it can hit here: the one just called, or else each that the service calls.
    pub fn at_each_api(&self, action: &Action, setup: &Setup) -> Vec<Action> {
        let at = |api: u8, occurrence| Action {
            api: Some(setup.scenario.apis[usize::from(api)].name.clone()),
            occurrence,
            ..action.clone()
        };
        match (self.event.what, self.when, setup.service_of(&self.event)) {
            (What::Called { api, .. }, When::Moment { occurrence, .. }, _) => {
                vec![at(api, occurrence.at_api)]
            }
            (.., Some(line)) => setup
                .group(line)
                .calls
                .clone()
                .map(|call| at(setup.calls[usize::from(call)].api, action.occurrence))
                .collect(),
            (.., None) => Vec::new(),
        }
    }

    /// A copy of the run, with this action added here.
    pub fn inject(&self, action: &Action, run: &Run) -> Run {
        let mut run = run.clone();
        self.inject_into(action, &mut run);
        run
    }

    pub fn inject_into(&self, action: &Action, run: &mut Run) {
        run.inject(action, self.moment().map(|_| &self.event));
    }
}
