//! Services: consumers whose handler is a list of steps, and the outside APIs that they call.

use std::fmt;

use super::record::{Field, Record, Role, Shape, Slot, UNSET, Value, field, record, setting};
use super::spelling::{excerpt, normal};
use super::{Action, Consumer, Micros, Moment, Scenario, Verb};
use crate::say;
use crate::words::ids;

/// One step of a handler.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HandlerStep {
    /// Of the API with this name.
    Call(String),
    Write,
    /// With this routing key.
    Publish(String),
    Ack,
}

impl HandlerStep {
    pub fn parse(text: &str) -> Result<HandlerStep, String> {
        let (verb, object) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
        match (normal(verb).as_str(), object.trim()) {
            ("write", "") => Ok(HandlerStep::Write),
            ("ack", "") => Ok(HandlerStep::Ack),
            ("call", api) if !api.is_empty() => Ok(HandlerStep::Call(api.to_owned())),
            ("publish", key) if !key.is_empty() => Ok(HandlerStep::Publish(key.to_owned())),
            _ => Err(say!(error_no_step, typed = excerpt(text))),
        }
    }
}

/// The text that [`HandlerStep::parse`] reads.
impl fmt::Display for HandlerStep {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            HandlerStep::Call(api) => write!(out, "call {api}"),
            HandlerStep::Write => out.write_str("write"),
            HandlerStep::Publish(key) => write!(out, "publish {key}"),
            HandlerStep::Ack => out.write_str("ack"),
        }
    }
}

/// A `[[service]]` table. Its own keys come first, and then each key of `[consumer]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Service {
    pub name: String,
    pub on: Option<String>,
    pub steps: Vec<String>,
    pub outbox: bool,
    /// By the index of the key in `[consumer]`.
    overrides: Vec<Value>,
}

const OWN_FIELDS: [Field; 4] = [
    field("name", ids::key_service_name, Shape::Text).required(),
    field("on", ids::key_service_on, Shape::Text),
    field("steps", ids::key_service_steps, Shape::List),
    setting("outbox", ids::key_service_outbox, Shape::Flag, Role::Safety),
];

impl Default for Service {
    fn default() -> Service {
        Service {
            name: String::new(),
            on: None,
            steps: vec!["write".into(), "ack".into()],
            outbox: true,
            overrides: vec![Value::Inherited; Consumer::FIELDS.len()],
        }
    }
}

impl Service {
    pub const FIELDS: &[Field] = &{
        let mut fields = [OWN_FIELDS[0]; OWN_FIELDS.len() + Consumer::FIELDS.len()];
        let (own, inherited) = fields.split_at_mut(OWN_FIELDS.len());
        own.copy_from_slice(&OWN_FIELDS);
        inherited.copy_from_slice(Consumer::FIELDS);
        fields
    };

    pub fn named(name: &str) -> Service {
        Service { name: name.into(), ..Service::default() }
    }

    /// The steps of a service that has been checked.
    pub fn handler(&self) -> Vec<HandlerStep> {
        self.steps.iter().flat_map(|text| HandlerStep::parse(text)).collect()
    }

    pub fn set_handler(&mut self, steps: &[HandlerStep]) {
        self.steps = steps.iter().map(HandlerStep::to_string).collect();
    }

    /// Gives one of its keys a value. [`Value::Inherited`] leaves a key of `[consumer]` to that table.
    pub fn set(&mut self, key: &str, value: Value) {
        let index = Service::FIELDS.iter().position(|field| field.key == key).expect("a key of a service");
        self.slot_mut(index).set(value);
    }

    pub fn overrides(&self, key: &str) -> bool {
        Consumer::FIELDS
            .iter()
            .zip(&self.overrides)
            .any(|(field, value)| field.key == key && *value != Value::Inherited)
    }

    /// Its own value for each key of `[consumer]` that it names, and otherwise the one in `defaults`.
    pub fn settings(&self, defaults: &Consumer) -> Consumer {
        let mut settings = defaults.clone();
        for (index, value) in self.overrides.iter().enumerate().filter(|(_, it)| **it != Value::Inherited) {
            settings.slot_mut(index).set(value.clone());
        }
        settings
    }
}

impl Record for Service {
    fn fields(&self) -> &'static [Field] {
        Service::FIELDS
    }

    fn slot(&self, index: usize) -> &dyn Slot {
        match index {
            0 => &self.name,
            1 => &self.on,
            2 => &self.steps,
            3 => &self.outbox,
            _ => &self.overrides[index - OWN_FIELDS.len()],
        }
    }

    fn slot_mut(&mut self, index: usize) -> &mut dyn Slot {
        match index {
            0 => &mut self.name,
            1 => &mut self.on,
            2 => &mut self.steps,
            3 => &mut self.outbox,
            _ => &mut self.overrides[index - OWN_FIELDS.len()],
        }
    }

    fn blank(&self) -> Box<dyn Record> {
        Box::new(Service::default())
    }
}

record! {
    /// Something outside that a service calls, and that shares no transaction with it.
    pub struct Api {
        name: String = String::new() => field("name", ids::key_api_name, Shape::Text).required(),
        idempotency_key: Micros = Api::KEPT_FOR_EVER =>
            setting("idempotency-key", ids::key_api_idempotency_key, Shape::DURATION, Role::Safety)
                .or(&[("true", Api::KEPT_FOR_EVER), ("false", Api::NOT_SENT), ("none", Api::NOT_OFFERED)]),
        may_repeat: bool = false => field("may-repeat", ids::key_api_may_repeat, Shape::Flag),
    }
}

impl Api {
    pub const KEPT_FOR_EVER: Micros = UNSET - 1;
    /// The caller sends no key, though it could.
    pub const NOT_SENT: Micros = UNSET - 2;
    /// The API takes no key, so no fix can add one.
    pub const NOT_OFFERED: Micros = UNSET - 3;

    /// Whether a repeat can take effect however its callers are written.
    pub fn cannot_be_guarded(&self) -> bool {
        !matches!(self.idempotency_key, Api::KEPT_FOR_EVER | Api::NOT_SENT)
    }

    /// How long after a call it knows a repeat of it.
    pub fn memory(&self) -> Micros {
        if matches!(self.idempotency_key, Api::NOT_SENT | Api::NOT_OFFERED) {
            0
        } else {
            self.idempotency_key
        }
    }
}

/// A part of one scenario's work that another lacks. A service is given by its name.
pub enum LeftOut<'a> {
    Service(&'a str),
    Binding(&'a str, &'a str),
    Step(&'a str, HandlerStep),
    Api(&'a Api),
    /// The API takes no idempotency key.
    LackOfKey(&'a Api),
    /// Whether the API's calls may repeat.
    RuleOnRepeats(&'a Api),
    Keys,
}

impl Scenario {
    pub fn has_services(&self) -> bool {
        !self.services.is_empty()
    }

    pub fn service_named(&self, name: &str) -> Option<usize> {
        self.services.iter().position(|service| service.name == name)
    }

    pub fn api_named(&self, name: &str) -> Option<usize> {
        self.apis.iter().position(|api| api.name == name)
    }

    /// The pattern that a service's queue is bound with.
    pub fn binding_of<'a>(&'a self, service: &'a Service) -> &'a str {
        service.on.as_deref().unwrap_or(&self.broker.binding)
    }

    /// The set-up with this service's settings as its `[consumer]`.
    pub fn as_seen_by(&self, service: &Service) -> Scenario {
        Scenario { consumer: service.settings(&self.consumer), ..self.set_up() }
    }

    /// Whether it has all the services, steps and APIs of `other`, in whatever order and with whatever guards.
    pub fn does_the_work_of(&self, other: &Scenario) -> bool {
        self.work_left_out(other).is_none()
    }

    /// The first thing that keeps it from doing the work of `other`.
    pub fn work_left_out<'a>(&self, other: &'a Scenario) -> Option<LeftOut<'a>> {
        let of_service = |theirs: &'a Service| {
            let (name, key) = (theirs.name.as_str(), other.binding_of(theirs));
            let Some(own) = self.services.iter().find(|own| own.name == name) else {
                return Some(LeftOut::Service(name));
            };
            if self.binding_of(own) != key {
                return Some(LeftOut::Binding(name, key));
            }
            let is_missing = |step: &HandlerStep| *step != HandlerStep::Ack && !own.handler().contains(step);
            theirs.handler().into_iter().find(is_missing).map(|step| LeftOut::Step(name, step))
        };
        let of_api = |theirs: &'a Api| match self.apis.iter().find(|own| own.name == theirs.name) {
            None => Some(LeftOut::Api(theirs)),
            Some(own) if own.idempotency_key != theirs.idempotency_key && theirs.cannot_be_guarded() => {
                Some(LeftOut::LackOfKey(theirs))
            }
            Some(own) => (own.may_repeat != theirs.may_repeat).then_some(LeftOut::RuleOnRepeats(theirs)),
        };
        let has_same_keys = self.publisher.keys == other.publisher.keys || other.publisher.keys.is_empty();
        let (services, apis) = (other.services.iter(), other.apis.iter());
        services
            .filter_map(of_service)
            .chain(apis.filter_map(of_api))
            .next()
            .or((!has_same_keys).then_some(LeftOut::Keys))
    }

    /// Whether an action's moment, which is one of a publish, is that of its service's own publish.
    ///
    /// Otherwise it is the publisher's, and `service` only says whom the action happens to.
    pub fn waits_for_own_publish(&self, action: &Action) -> bool {
        let service = action.service.as_ref().and_then(|name| self.service_named(name));
        let publishes = |index: usize| {
            self.services[index].handler().iter().any(|step| matches!(step, HandlerStep::Publish(_)))
        };
        service.is_some_and(publishes)
            && action.verb != Verb::Unbind
            && action.moment() != Some(Moment::Confirmed)
    }

    /// The settings of each service, or else those of the one consumer.
    pub fn worker_settings(&self) -> Vec<Consumer> {
        let services = self.services.iter().map(|service| service.settings(&self.consumer));
        services.chain((!self.has_services()).then(|| self.consumer.clone())).collect()
    }
}
