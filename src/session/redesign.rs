//! The changes that can be made to the services and APIs without writing any text.

use super::{Experiment, Session};
use crate::say;
use crate::scenario::record::{Field, Record, Value};
use crate::scenario::{AckMode, Api, Error, HandlerStep, Scenario, Service};
use crate::sim::topology::topic_matches;

/// A service or an API, by its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Member {
    Service(String),
    Api(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Redesign {
    AddService,
    AddApi,
    /// An API goes with the steps that call it, and with the last service.
    Remove(Member),
    /// The steps and actions that name it follow.
    Rename(Member, String),
    /// Gives a key its value as it was typed. An empty text leaves a key of `[consumer]` to that table.
    Set(Member, &'static str, String),
    /// Gives the service with this name other steps.
    Steps(String, Vec<HandlerStep>),
}

impl Member {
    pub fn name(&self) -> &str {
        let (Member::Service(name) | Member::Api(name)) = self;
        name
    }

    fn record<'a>(&self, scenario: &'a mut Scenario) -> Result<&'a mut dyn Record, Error> {
        let found: Option<&mut dyn Record> = match self {
            Member::Service(name) => {
                scenario.services.iter_mut().find(|it| it.name == *name).map(|it| it as _)
            }
            Member::Api(name) => scenario.apis.iter_mut().find(|it| it.name == *name).map(|it| it as _),
        };
        found.ok_or_else(|| say!(system_gone, name = self.name()).into())
    }
}

/// The keys that the publisher and the services send.
pub fn sent_keys(scenario: &Scenario) -> Vec<String> {
    let mut keys = vec![scenario.publisher.routing_key.clone()];
    for step in scenario.services.iter().flat_map(Service::handler) {
        if let HandlerStep::Publish(key) = step
            && !keys.contains(&key)
        {
            keys.push(key);
        }
    }
    keys
}

/// It takes the first key that nobody does, or else the publisher's.
fn new_service(scenario: &Scenario) -> Service {
    let names = (1..).map(|number: u32| say!(system_new_service, number = number));
    let name = names.skip(scenario.services.len()).find(|name| scenario.service_named(name).is_none());
    let is_taken =
        |key: &String| scenario.services.iter().any(|it| topic_matches(scenario.binding_of(it), key));
    let mut service = Service::named(&name.expect("the numbers do not end"));
    let unheeded = sent_keys(scenario).into_iter().find(|key| !is_taken(key));
    service.on = unheeded.or_else(|| Some(scenario.publisher.routing_key.clone()));
    service
}

fn new_api(scenario: &Scenario) -> Api {
    let names = (1..).map(|number: u32| say!(system_new_api, number = number));
    let name = names.skip(scenario.apis.len()).find(|name| scenario.api_named(name).is_none());
    Api { name: name.expect("the numbers do not end"), ..Api::default() }
}

/// With `None`, the calls are taken out.
fn redirect_calls(scenario: &mut Scenario, from: &str, to: Option<&str>) {
    let old = HandlerStep::Call(from.into());
    for service in &mut scenario.services {
        let redirect =
            |step| if step == old { to.map(|to| HandlerStep::Call(to.into())) } else { Some(step) };
        service.set_handler(&Vec::from_iter(service.handler().into_iter().filter_map(redirect)));
    }
}

fn set(
    record: &mut dyn Record,
    key: &str,
    value: impl Fn(&Field) -> Result<Value, String>,
) -> Result<(), Error> {
    let index = record.fields().iter().position(|field| field.key == key).expect("a key of this table");
    let field = &record.fields()[index];
    record
        .slot_mut(index)
        .set(value(field).map_err(|cause| say!(error_of_setting, setting = field.label(), cause = cause))?);
    Ok(())
}

impl Redesign {
    /// The result has yet to be checked.
    fn applied_to(&self, mut scenario: Scenario) -> Result<Scenario, Error> {
        match self {
            Redesign::AddService => scenario.services.push(new_service(&scenario)),
            Redesign::AddApi => scenario.apis.push(new_api(&scenario)),
            Redesign::Remove(Member::Service(name)) => {
                scenario.services.retain(|service| service.name != *name);
                scenario.apis.retain(|_| !scenario.services.is_empty());
            }
            Redesign::Remove(Member::Api(name)) => {
                scenario.apis.retain(|api| api.name != *name);
                redirect_calls(&mut scenario, name, None);
            }
            Redesign::Rename(member, typed) => {
                let (old, new) = (member.name(), typed.trim());
                set(member.record(&mut scenario)?, "name", |_| Ok(Value::Text(new.into())))?;
                if let Member::Api(_) = member {
                    redirect_calls(&mut scenario, old, Some(new));
                }
                for action in &mut scenario.actions {
                    let named =
                        if let Member::Api(_) = member { &mut action.api } else { &mut action.service };
                    named.iter_mut().filter(|name| *name == old).for_each(|name| *name = new.into());
                }
            }
            Redesign::Set(member, key, typed) => {
                let can_inherit = matches!(member, Member::Service(_)) && !matches!(*key, "on" | "outbox");
                let value = |field: &Field| match typed.trim() {
                    "" if can_inherit => Ok(Value::Inherited),
                    typed => field.parse(&field.untranslated(typed)),
                };
                set(member.record(&mut scenario)?, key, value)?;
            }
            Redesign::Steps(name, steps) => {
                let spelled = |_: &Field| Ok(Value::List(steps.iter().map(HandlerStep::to_string).collect()));
                set(Member::Service(name.clone()).record(&mut scenario)?, "steps", spelled)?;
            }
        }
        Ok(scenario)
    }
}

impl Session {
    /// The experiment with this change made, or the rule that the change would break.
    pub fn redesigned(&self, change: &Redesign) -> Result<Experiment, Error> {
        let written = &self.document.scenario;
        let wanted = change.applied_to(self.scenario().clone())?;
        // A file's error for this names keys, which the editor does not show.
        let lacks_its_ack = |service: &&Service| {
            service.settings(&wanted.consumer).ack == AckMode::AfterWork
                && !service.handler().contains(&HandlerStep::Ack)
        };
        if let Some(service) = wanted.services.iter().find(lacks_its_ack) {
            return Err(say!(system_needs_ack, service = &service.name).into());
        }
        let mut experiment = self.experiment.clone();
        if wanted.actions != self.scenario().actions {
            let renamed = Experiment::towards(written, &wanted);
            (experiment.dropped, experiment.pressed) = (renamed.dropped, renamed.pressed);
        }
        experiment.take_services_of(written, &wanted);
        experiment.over(written).checked()?;
        Ok(experiment)
    }

    /// Whether the author's services, APIs and steps must stay, as a guide's tasks are about them.
    pub fn keeps_the_design(&self) -> bool {
        self.document.scenario.is_guided() && !self.is_author()
    }
}
