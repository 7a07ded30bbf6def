//! One key of a set-up with a new value: a setting, or a key of one queue, service or API.

use super::record::{Field, Record, Value};
use super::spelling::{excerpt, nearest, normal};
use super::{Api, Change, Queue, Scenario, Service};
use crate::say;

/// A kind of `[[table]]` that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Queue,
    Service,
    Api,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Setting(Change),
    /// `key` indexes the table's fields.
    Key {
        table: Table,
        name: String,
        key: usize,
        value: Value,
    },
}

impl Table {
    const ALL: [Table; 3] = [Table::Queue, Table::Service, Table::Api];

    fn word(self) -> &'static str {
        ["queue", "service", "api"][self as usize]
    }

    fn fields(self) -> &'static [Field] {
        [Queue::FIELDS, Service::FIELDS, Api::FIELDS][self as usize]
    }

    fn named<'a>(self, name: &str, scenario: &'a mut Scenario) -> Option<&'a mut dyn Record> {
        Some(match self {
            Table::Queue => scenario.queues.iter_mut().find(|it| it.name == name)?,
            Table::Service => scenario.services.iter_mut().find(|it| it.name == name)?,
            Table::Api => scenario.apis.iter_mut().find(|it| it.name == name)?,
        })
    }

    pub fn edit(self, name: &str, key: &str, value: Value) -> Edit {
        let key = self.fields().iter().position(|field| field.key == key).expect("a key of this table");
        Edit::Key { table: self, name: name.into(), key, value }
    }
}

impl Edit {
    /// Reads what [`Edit::spelled`] writes.
    pub fn parse(text: &str) -> Result<Edit, String> {
        let named = text.rsplit_once('=').and_then(|(path, typed)| {
            let (table, rest) = path.split_once('.')?;
            Some((
                Table::ALL.into_iter().find(|it| it.word() == normal(table))?,
                rest.rsplit_once('.')?,
                typed,
            ))
        });
        let Some((table, (name, key), typed)) = named else { return Change::parse(text).map(Edit::Setting) };
        let keys = Vec::from_iter(table.fields().iter().map(|field| field.key));
        let Some(index) = keys.iter().position(|known| *known == normal(key)) else {
            return Err(say!(error_no_key, typed = excerpt(key), nearest = nearest(key, &keys)));
        };
        let field = &table.fields()[index];
        let value =
            field.parse(typed.trim()).map_err(|cause| say!(error_of_key, key = field.key, cause = cause))?;
        Ok(table.edit(name.trim(), field.key, value))
    }

    /// Changes this key alone. False if there is no table with its name.
    pub fn apply(&self, scenario: &mut Scenario) -> bool {
        match self {
            Edit::Setting(change) => {
                change.setting.set(scenario, change.value.clone());
                true
            }
            Edit::Key { table, name, key, value } => {
                table.named(name, scenario).map(|it| it.slot_mut(*key).set(value.clone())).is_some()
            }
        }
    }

    pub fn field_and_value(&self) -> (&'static Field, &Value) {
        match self {
            Edit::Setting(change) => (change.setting.field, &change.value),
            Edit::Key { table, key, value, .. } => (&table.fields()[*key], value),
        }
    }

    /// The same key with another value.
    pub fn with_value(&self, value: Value) -> Edit {
        match self.clone() {
            Edit::Setting(change) => Edit::Setting(Change { value, ..change }),
            Edit::Key { table, name, key, .. } => Edit::Key { table, name, key, value },
        }
    }

    /// As in `publisher.mandatory` or `queue.billing.type`.
    pub fn path(&self) -> String {
        match self {
            Edit::Setting(change) => change.setting.path(),
            Edit::Key { table, name, key, .. } => {
                format!("{}.{name}.{}", table.word(), table.fields()[*key].key)
            }
        }
    }

    /// As in `publisher.mandatory=true` or `queue.billing.type=quorum`.
    pub fn spelled(&self) -> String {
        let (field, value) = self.field_and_value();
        format!("{}={}", self.path(), field.spell(value))
    }

    /// As a person would say it.
    pub fn phrase(&self) -> String {
        let (field, value) = self.field_and_value();
        match self {
            Edit::Setting(change) => change.phrase(),
            Edit::Key { name, .. } => say!(change_in_queue, change = field.phrase(value), queue = name),
        }
    }
}
