//! The parts of a definitions export that bear on a message's route. Users and permissions are never read.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::error::Category;

use super::names::quoted;
use super::pattern::Pattern;
use crate::say;

pub const EXPORT_BYTES_MAX: usize = 20_000_000;

pub fn too_large() -> String {
    say!(import_too_large, bytes = EXPORT_BYTES_MAX)
}

/// Arguments, or a policy's definition.
pub type Table = BTreeMap<String, Value>;

/// A release series of RabbitMQ, such as `(4, 2)`.
pub type Series = (u32, u32);

/// A parsed export, of a whole broker or of one virtual host.
#[derive(Debug, Default, Deserialize, PartialEq)]
#[serde(default, expecting = "an object with queues, exchanges and bindings")]
pub struct Definitions {
    pub(super) vhosts: Vec<Vhost>,
    pub(super) exchanges: Vec<Exchange>,
    pub(super) queues: Vec<Queue>,
    pub(super) bindings: Vec<Binding>,
    pub(super) policies: Vec<Policy>,
    pub(super) parameters: Vec<Parameter>,
    /// Only a file that a broker wrote has these.
    rabbit_version: Value,
    rabbitmq_version: Value,
    /// Only an export of one virtual host has these two.
    original_vhost_name: Option<String>,
    #[serde(deserialize_with = "table")]
    metadata: Table,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(expecting = "a virtual host")]
pub struct Vhost {
    pub name: String,
    /// A broker that loads the file ignores this, and reads the one in `metadata`.
    default_queue_type: Option<String>,
    #[serde(default, deserialize_with = "table")]
    metadata: Table,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(expecting = "an exchange")]
pub struct Exchange {
    pub name: String,
    #[serde(default = "root")]
    pub vhost: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub durable: Option<bool>,
    #[serde(default)]
    pub auto_delete: bool,
    #[serde(default)]
    pub internal: bool,
    #[serde(default, deserialize_with = "table")]
    pub arguments: Table,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(expecting = "a queue")]
pub struct Queue {
    pub name: String,
    #[serde(default = "root")]
    pub vhost: String,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub durable: Option<bool>,
    #[serde(default)]
    pub auto_delete: bool,
    #[serde(default, deserialize_with = "table")]
    pub arguments: Table,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(expecting = "a binding")]
pub struct Binding {
    pub source: String,
    #[serde(default = "root")]
    pub vhost: String,
    pub destination: String,
    pub destination_type: DestinationType,
    #[serde(default)]
    pub routing_key: String,
    #[serde(default, deserialize_with = "table")]
    pub arguments: Table,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum DestinationType {
    Queue,
    Exchange,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(expecting = "a policy")]
pub struct Policy {
    #[serde(default)]
    pub name: String,
    #[serde(default = "root")]
    pub vhost: String,
    pub pattern: Pattern,
    #[serde(rename = "apply-to")]
    pub apply_to: Option<ApplyTo>,
    #[serde(default)]
    pub priority: i64,
    #[serde(deserialize_with = "table")]
    pub definition: Table,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum ApplyTo {
    All,
    Exchanges,
    Queues,
    ClassicQueues,
    QuorumQueues,
    Streams,
}

/// An operator policy, or a plugin's setting. A shovel's value holds passwords, so no value is ever shown.
#[derive(Debug, Deserialize, PartialEq)]
#[serde(expecting = "a parameter")]
pub struct Parameter {
    pub component: String,
    name: String,
    #[serde(default = "root")]
    pub vhost: String,
    #[serde(default)]
    value: Value,
    #[serde(skip)]
    policy: OnceCell<Result<Policy, String>>,
}

/// The entries in an export of one virtual host do not name it.
fn root() -> String {
    "/".into()
}

/// Erlang writes an empty table as `[]`, and some tables as lists of pairs.
fn table<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Table, D::Error> {
    let table = match Value::deserialize(deserializer)? {
        Value::Null => Some(Table::new()),
        Value::Object(entries) => Some(entries.into_iter().collect()),
        pairs => Vec::<(String, Value)>::deserialize(pairs).ok().map(Table::from_iter),
    };
    table.ok_or_else(|| serde::de::Error::custom("expected an object of names and values"))
}

impl Parameter {
    pub fn operator_policy(&self) -> Result<&Policy, String> {
        self.policy.get_or_init(|| self.read_policy()).as_ref().map_err(String::clone)
    }

    fn read_policy(&self) -> Result<Policy, String> {
        let fields = table(&self.value).map(|fields| Value::Object(fields.into_iter().collect()));
        let policy = fields.and_then(Policy::deserialize);
        let policy = policy.map_err(|error| {
            say!(import_bad_operator_policy, policy = quoted(&self.name), error = error.to_string())
        })?;
        Ok(Policy { name: self.name.clone(), ..policy })
    }
}

impl Definitions {
    pub fn parse(text: &str) -> Result<Definitions, String> {
        if text.len() > EXPORT_BYTES_MAX {
            return Err(too_large());
        }
        let text = text.trim_start_matches('\u{feff}');
        if text.trim_start().starts_with("```") {
            return Err(say!(import_markdown));
        }
        if !text.trim_start().starts_with('{') {
            return Err(say!(import_not_an_object));
        }
        let mut definitions: Definitions =
            serde_json::from_str(text).map_err(|error| match error.classify() {
                Category::Data => say!(import_not_an_export, error = error.to_string()),
                _ => say!(import_not_json, error = error.to_string()),
            })?;
        if definitions.queues.is_empty() && definitions.exchanges.is_empty() {
            return Err(say!(import_empty));
        }
        if let Some(name) = definitions.original_vhost_name.take() {
            definitions.move_to_vhost(&name);
        }
        Ok(definitions)
    }

    fn move_to_vhost(&mut self, name: &str) {
        (self.exchanges.iter_mut().map(|it| &mut it.vhost))
            .chain(self.queues.iter_mut().map(|it| &mut it.vhost))
            .chain(self.bindings.iter_mut().map(|it| &mut it.vhost))
            .chain(self.policies.iter_mut().map(|it| &mut it.vhost))
            .chain(self.parameters.iter_mut().map(|it| &mut it.vhost))
            .for_each(|vhost| name.clone_into(vhost));
    }

    /// That of the broker that wrote the file. `None` for a file that a person wrote.
    pub(super) fn series(&self) -> Option<Series> {
        let version = self.rabbitmq_version.as_str().or(self.rabbit_version.as_str())?;
        let mut numbers = version.trim().split('.').map(|number| number.parse().ok());
        Some((numbers.next()??, numbers.next()??))
    }

    pub(crate) fn default_queue_type(&self, vhost: &str) -> Option<&str> {
        let metadata = self.listed(vhost).map_or(&self.metadata, |listed| &listed.metadata);
        metadata.get("default_queue_type").and_then(Value::as_str).filter(|kind| *kind != "undefined")
    }

    /// A default type that is written where RabbitMQ does not look for it.
    pub(super) fn misplaced_queue_type(&self, vhost: &str) -> Option<&str> {
        self.listed(vhost)?.default_queue_type.as_deref().filter(|kind| *kind != "undefined")
    }

    fn listed(&self, vhost: &str) -> Option<&Vhost> {
        self.vhosts.iter().find(|listed| listed.name == vhost)
    }
}
