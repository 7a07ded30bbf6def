//! The rules for services, their steps and the way that a message takes through them.

use super::limits::{SERVICES_MAX, STEPS_MAX};
use super::validate::{At, Flaw};
use super::{AckMode, Action, HandlerStep, Moment, Scenario, Service, Target, Verb};
use crate::say;
use crate::sim::topology::topic_matches;
use crate::words::ids;

impl Scenario {
    /// Checks each service and API, and brings the steps to their proper spelling.
    pub(super) fn settle_services(&mut self) -> Result<(), Flaw> {
        let first = At("service", 0);
        first.at_most(
            self.services.len() as u64,
            SERVICES_MAX as u64,
            "name",
            ids::error_limit_services.text(),
        )?;
        At("api", 0).at_most(
            self.apis.len() as u64,
            SERVICES_MAX as u64,
            "name",
            ids::error_limit_apis.text(),
        )?;
        let has_both = self.has_services() && self.lists_queues();
        first.require(!has_both, "name", ids::error_own_queue.text())?;
        At("api", 0).require(
            self.apis.is_empty() || self.has_services(),
            "name",
            ids::error_api_alone.text(),
        )?;
        At::distinct("service", &self.service_names())?;
        At::distinct("api", &self.api_names())?;
        for index in 0..self.services.len() {
            let steps = self.checked_steps(At("service", index), &self.services[index])?;
            self.services[index].set_handler(&steps);
        }
        self.validate_flow()
    }

    pub(super) fn service_names(&self) -> Vec<&str> {
        self.services.iter().map(|service| service.name.as_str()).collect()
    }

    pub(super) fn api_names(&self) -> Vec<&str> {
        self.apis.iter().map(|api| api.name.as_str()).collect()
    }

    fn checked_steps(&self, at: At, service: &Service) -> Result<Vec<HandlerStep>, Flaw> {
        at.short("on", self.binding_of(service))?;
        let is_taken = |suffix| {
            service.name.rsplit_once(suffix).is_some_and(|(name, _)| self.service_named(name).is_some())
        };
        at.require(![".dead", ".wait."].into_iter().any(is_taken), "name", ids::error_queue_taken.text())?;
        at.at_most(service.steps.len() as u64, STEPS_MAX as u64, "steps", ids::error_limit_steps.text())?;
        let steps = service.steps.iter().map(|text| HandlerStep::parse(text));
        let steps: Vec<HandlerStep> =
            steps.collect::<Result<_, _>>().map_err(|cause| at.flaw("steps", cause))?;
        for (index, step) in steps.iter().enumerate() {
            match step {
                HandlerStep::Call(api) => at.known("steps", Some(api), &self.api_names())?,
                HandlerStep::Publish(key) => at.short("steps", key)?,
                HandlerStep::Write | HandlerStep::Ack => {}
            }
            at.require(
                !steps[..index].contains(step),
                "steps",
                &say!(error_step_twice, step = step.to_string()),
            )?;
        }
        let acks =
            steps.contains(&HandlerStep::Ack) || service.settings(&self.consumer).ack != AckMode::AfterWork;
        at.require(acks, "steps", ids::error_no_ack_step.text())?;
        Ok(steps)
    }

    /// Each key that is published, with the service that publishes it, or `None` for the publisher.
    fn published_keys(&self) -> Vec<(Option<usize>, String)> {
        let mut sent = vec![(None, self.publisher.routing_key.clone())];
        for (index, sender) in self.services.iter().enumerate() {
            for step in sender.handler() {
                if let HandlerStep::Publish(key) = step {
                    sent.push((Some(index), key));
                }
            }
        }
        sent
    }

    /// Whether no service takes what is published as this topic. The publisher's is topic 0, and each step's follows.
    pub fn is_unheeded(&self, topic: u16) -> bool {
        let keys = self.published_keys();
        !self.services.iter().any(|it| topic_matches(self.binding_of(it), &keys[usize::from(topic)].1))
    }

    /// The ledger has one line for a message in each service, so only one way may lead there.
    fn validate_flow(&self) -> Result<(), Flaw> {
        let sent = self.published_keys();
        let inputs_of =
            |service| sent.iter().filter(move |(_, key)| topic_matches(self.binding_of(service), key));
        let inputs =
            Vec::from_iter(self.services.iter().map(|service| Vec::from_iter(inputs_of(service).cloned())));
        for (index, service) in self.services.iter().enumerate() {
            let Some(cycle) = cycle_through(index, &inputs) else { continue };
            let names = Vec::from_iter(cycle.iter().map(|it| self.services[*it].name.as_str()));
            let (way, name) = (names.join(" → "), &service.name);
            let cause = say!(error_cycle, way = way, name = name);
            return Err(At("service", index).flaw("on", cause));
        }
        for (index, service) in self.services.iter().enumerate() {
            if let [(_, one), (_, other), ..] = &inputs[index][..] {
                let name = &service.name;
                let cause = say!(error_two_inputs, name = name, one = one, other = other);
                return Err(At("service", index).flaw("on", cause));
            }
        }
        Ok(())
    }

    pub(super) fn validate_action_on_services(&self, at: At, action: &Action) -> Result<(), Flaw> {
        at.known("service", action.service.as_ref(), &self.service_names())?;
        at.known("api", action.api.as_ref(), &self.api_names())?;
        let takes_api = matches!(action.verb.target(), Target::Api | Target::Database);
        at.require(
            action.api.is_none() || takes_api || action.moment() == Some(Moment::Called),
            "api",
            ids::error_takes_api.text(),
        )?;
        at.require(action.verb != Verb::LoseReply || !self.apis.is_empty(), "do", ids::error_needs_api.text())
    }
}

/// The services, from `start` on, that a message would pass before it came back there.
fn cycle_through(start: usize, inputs: &[Vec<(Option<usize>, String)>]) -> Option<Vec<usize>> {
    let (mut open, mut seen) = (vec![vec![start]], vec![false; inputs.len()]);
    while let Some(way) = open.pop() {
        let last = way.last().copied();
        for next in (0..inputs.len()).filter(|next| inputs[*next].iter().any(|(from, _)| *from == last)) {
            if next == start {
                return Some(way);
            }
            if !std::mem::replace(&mut seen[next], true) {
                open.push([&way[..], &[next]].concat());
            }
        }
    }
    None
}
