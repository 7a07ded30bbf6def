//! One virtual host of an export, with its policies applied.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value;

use super::definitions::{self, Definitions, DestinationType, Table};
use super::names::quoted;
use super::notes::Notes;
use super::policy::{Policies, Subject, merge};
use super::queue;
use crate::scenario::{ExchangeType, Queue, QueueType};
use crate::sim::QueueId;
use crate::sim::rabbitmq::{BUILT_IN_EXCHANGES, Destination, ExchangeSpec, Hop, Routes};

const QUEUES_MAX: usize = 50_000;
const OPERATOR_POLICY: &str = "operator_policy";

pub struct Vhost<'a> {
    pub name: &'a str,
    /// By queue id.
    pub queues: Vec<&'a definitions::Queue>,
    /// An exchange whose type is not modelled is here with no bindings.
    pub routes: Routes,
    definitions: &'a Definitions,
    queue_ids: BTreeMap<&'a str, QueueId>,
    exchanges: BTreeMap<&'a str, &'a definitions::Exchange>,
    /// Why the lab cannot tell where each of these exchanges sends a message.
    opaque: BTreeMap<&'a str, String>,
    /// The exchanges that have a binding to a queue which the export lacks.
    dangling: BTreeSet<&'a str>,
    policies: Policies,
    operator_policies: Policies,
}

impl<'a> Vhost<'a> {
    pub fn new(definitions: &'a Definitions, name: &'a str) -> Result<Vhost<'a>, String> {
        let queues: Vec<_> = definitions.queues.iter().filter(|queue| queue.vhost == name).collect();
        if queues.len() > QUEUES_MAX {
            return Err(format!("virtual host {} is over the limit of {QUEUES_MAX} queues", quoted(name)));
        }
        let parameters =
            definitions.parameters.iter().filter(|it| it.vhost == name && it.component == OPERATOR_POLICY);
        let exchanges = definitions.exchanges.iter().filter(|it| it.vhost == name && !it.name.is_empty());
        let mut vhost = Vhost {
            name,
            queue_ids: queues.iter().map(|queue| queue.name.as_str()).zip(0..).collect(),
            queues,
            routes: Routes::default(),
            definitions,
            exchanges: exchanges.map(|exchange| (exchange.name.as_str(), exchange)).collect(),
            opaque: BTreeMap::new(),
            dangling: BTreeSet::new(),
            policies: Policies::new(
                definitions.policies.iter().filter(|it| it.vhost == name).cloned().collect(),
            ),
            operator_policies: Policies::new(
                parameters.map(|it| it.operator_policy()).collect::<Result<_, _>>()?,
            ),
        };
        vhost.declare_exchanges();
        vhost.bind();
        Ok(vhost)
    }

    fn declare_exchanges(&mut self) {
        for (name, exchange) in self.exchanges.clone() {
            // The delayed-message plugin routes as the type that it names.
            let delayed = exchange.arguments.get("x-delayed-type").and_then(Value::as_str);
            let kind = delayed.filter(|_| exchange.kind == "x-delayed-message").unwrap_or(&exchange.kind);
            self.declare(name, ExchangeType::from_word(kind).ok_or(format!("its type is {}", quoted(kind))));
        }
        for (name, kind) in BUILT_IN_EXCHANGES {
            self.declare(name, Ok(kind));
        }
        for name in ["amq.headers", "amq.match"] {
            self.declare(name, Err("its type is `headers`".into()));
        }
    }

    fn declare(&mut self, name: &'a str, kind: Result<ExchangeType, String>) {
        if self.routes.exchange(name).is_some() {
            return;
        }
        let settings = self.exchange_settings(name, &mut Notes::default());
        let alternate = settings.get("alternate-exchange").and_then(Value::as_str).filter(|_| kind.is_ok());
        let kind = kind.unwrap_or_else(|cause| {
            self.opaque.insert(name, cause);
            ExchangeType::Direct
        });
        self.routes.declare(ExchangeSpec { name: name.into(), kind, alternate: alternate.map(Arc::from) });
    }

    fn bind(&mut self) {
        let name = self.name;
        let mut bindings: Vec<_> =
            self.definitions.bindings.iter().filter(|it| it.vhost == name && !it.source.is_empty()).collect();
        // An export's order is arbitrary.
        bindings.sort_by_key(|binding| (&binding.destination, &binding.routing_key));
        for binding in bindings {
            let unlisted = || Err("the export leaves it out, as it does an internal exchange".into());
            self.declare(&binding.source, unlisted());
            let destination = match binding.destination_type {
                DestinationType::Queue => self.queue_named(&binding.destination).map(Destination::Queue),
                DestinationType::Exchange if binding.destination.is_empty() => None,
                DestinationType::Exchange => {
                    self.declare(&binding.destination, unlisted());
                    Some(Destination::Exchange(binding.destination.as_str().into()))
                }
            };
            self.dangling.extend(destination.is_none().then_some(binding.source.as_str()));
            if let Some(destination) = destination.filter(|_| !self.opaque.contains_key(&*binding.source)) {
                self.routes.bind(&binding.source, destination, &binding.routing_key);
            }
        }
    }

    pub fn queue_named(&self, name: &str) -> Option<QueueId> {
        self.queue_ids.get(name).copied()
    }

    pub fn trace(&self, exchange: &str, key: &str) -> Vec<(&str, Hop<'_>)> {
        self.routes.trace(exchange, key, &|name| self.queue_named(name))
    }

    /// Why a scenario cannot start at this exchange.
    pub fn obstacle(&self, exchange: &str) -> Option<&str> {
        let internal = self.exchanges.get(exchange).is_some_and(|exchange| exchange.internal);
        let refused = internal.then_some("it is internal, so RabbitMQ refuses publishers with a 403");
        refused.or(self.opaque.get(exchange).map(String::as_str))
    }

    fn exchange_settings(&self, name: &str, notes: &mut Notes) -> Table {
        let mut settings = self.policies.definition_for(name, Subject::Exchange, notes);
        // A policy for both queues and exchanges has keys that mean nothing to an exchange.
        settings.retain(|key, _| key == "alternate-exchange" || key.starts_with("federation-"));
        settings
            .extend(self.exchanges.get(name).map(|exchange| exchange.arguments.clone()).unwrap_or_default());
        settings
    }

    pub fn note_exchange(&self, name: &str, notes: &mut Notes) {
        if let Some(cause) = self.opaque.get(name) {
            return notes
                .omit(format!("where this exchange sends messages, as {cause}; here they end at it"), name);
        }
        for key in self.exchange_settings(name, notes).keys().filter(|key| *key != "alternate-exchange") {
            notes.omit(if key == "x-delayed-type" { "the delay".into() } else { quoted(key) }, name);
        }
        if self.dangling.contains(name) {
            notes.omit("its bindings to queues that are not in the export", name);
        }
        if self.exchanges.get(name).is_some_and(|it| it.auto_delete || it.durable == Some(false)) {
            notes.omit("that this exchange is transient or auto-delete", name);
        }
    }

    /// The exchanges that have bindings, but that the import could not choose to start at.
    pub fn note_passed_over(&self, notes: &mut Notes) {
        let bindings = self.definitions.bindings.iter().filter(|it| it.vhost == self.name);
        let sources: BTreeSet<&str> = bindings.map(|binding| binding.source.as_str()).collect();
        for (name, cause) in self.opaque.iter().filter(|(name, _)| sources.contains(*name)) {
            notes.omit(format!("publishing to this exchange, as {cause}"), name);
        }
    }

    pub fn note_plugins(&self, notes: &mut Notes) {
        let parameters = self.definitions.parameters.iter().filter(|it| it.vhost == self.name);
        for parameter in parameters.filter(|it| it.component != OPERATOR_POLICY) {
            notes.omit(format!("its {} parameters", quoted(&parameter.component)), self.name);
        }
    }

    fn queue_type(&self, queue: &'a definitions::Queue) -> &'a str {
        let stated =
            queue.arguments.get("x-queue-type").and_then(Value::as_str).filter(|it| *it != "undefined");
        // The virtual host's default is only for queues that could be replicated.
        let lasting = queue.durable != Some(false) && !queue.auto_delete;
        let default = self.definitions.default_queue_type(self.name).filter(|_| lasting);
        let kind = stated.or(queue.kind.as_deref()).or(default).unwrap_or("classic");
        kind.trim_start_matches("rabbit_").trim_end_matches("_queue")
    }

    /// A queue's policy, its operator policy and its arguments, under the names that policies use.
    fn queue_settings(&self, queue: &definitions::Queue, subject: Subject, notes: &mut Notes) -> Table {
        let mut settings = self.policies.definition_for(&queue.name, subject, notes);
        merge(&mut settings, self.operator_policies.definition_for(&queue.name, subject, notes), |_| true);
        settings.remove("alternate-exchange");
        let mut arguments = Table::new();
        for (key, value) in queue.arguments.iter().filter(|(key, _)| *key != "x-queue-type") {
            match key.strip_prefix("x-") {
                Some(key) => arguments.extend([(key.to_owned(), value.clone())]),
                None => notes.warn(format!("RabbitMQ ignores the argument {}", quoted(key)), &queue.name),
            }
        }
        merge(&mut settings, arguments, |key| !(key == "overflow" && subject == Subject::Quorum));
        settings
    }

    /// The queue as a scenario has it.
    pub fn queue(&self, id: QueueId, notes: &mut Notes) -> Result<Queue, String> {
        let declared = self.queues[id as usize];
        let (name, type_name) = (declared.name.as_str(), self.queue_type(declared));
        let (kind, subject) = match type_name {
            "classic" => (QueueType::Classic, Subject::Classic),
            "quorum" => (QueueType::Quorum, Subject::Quorum),
            _ => {
                notes.omit(format!("the type {}; a plain quorum queue stands in", quoted(type_name)), name);
                (QueueType::Quorum, Subject::Stream)
            }
        };
        if declared.auto_delete {
            notes.omit("auto-delete", name);
        }
        let table = if subject == Subject::Stream {
            Table::new()
        } else {
            self.queue_settings(declared, subject, notes)
        };
        queue::from_settings(name, kind, declared.durable != Some(false), table, notes)
    }
}
