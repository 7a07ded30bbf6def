//! Settings by name, and changes to them: what controls, comparisons and suggested fixes share.

use std::sync::LazyLock;

use super::record::{Field, Record, Shape, Value};
use super::spelling::{excerpt, nearest, normal};
use super::{Edit, QueueType, Scenario};
use crate::say;
use crate::words::ids;

/// The tables whose keys change a run.
const SECTIONS: [&str; 6] = ["broker", "publisher", "amps", "consumer", "database", "network"];

/// One key of one of the settings tables.
#[derive(Clone, Copy)]
pub struct Setting {
    table: usize,
    index: usize,
    pub field: &'static Field,
}

impl PartialEq for Setting {
    fn eq(&self, other: &Setting) -> bool {
        (self.table, self.index) == (other.table, other.index)
    }
}

impl Setting {
    pub fn all() -> Vec<Setting> {
        Setting::each().collect()
    }

    fn each() -> impl Iterator<Item = Setting> {
        static ALL: LazyLock<Vec<Setting>> = LazyLock::new(|| {
            let (scenario, mut all) = (Scenario::default(), Vec::new());
            for section in SECTIONS {
                let table = Scenario::FIELDS.iter().position(|field| field.key == section).expect("a table");
                let fields = scenario.slot(table).tables()[0].fields().iter().enumerate();
                all.extend(fields.map(|(index, field)| Setting { table, index, field }));
            }
            all
        });
        ALL.iter().copied()
    }

    /// The first setting with exactly this key. Only `node` is in two tables.
    pub fn with_key(key: &str) -> Option<Setting> {
        Setting::each().find(|setting| setting.field.key == key)
    }

    /// The settings of one table.
    pub fn of_table(key: &str) -> impl Iterator<Item = Setting> {
        Setting::each().filter(move |setting| setting.section().key == key)
    }

    /// Finds `publisher.mandatory`, or just `mandatory`, as someone has typed it.
    pub fn named(name: &str) -> Result<Setting, String> {
        let (all, typed) = (Setting::all(), normal(name));
        let mut found = all.iter().filter(|setting| setting.field.key == typed || setting.path() == typed);
        if let [one, other] = Vec::from_iter(found.clone())[..] {
            return Err(say!(error_which_setting, typed = &typed, one = one.path(), other = other.path()));
        }
        found.next().copied().ok_or_else(|| {
            let keys: Vec<&str> = all.iter().map(|setting| setting.field.key).collect();
            let key = typed.rsplit('.').next().unwrap_or_default();
            say!(error_no_setting, typed = excerpt(name), nearest = nearest(key, &keys))
        })
    }

    /// The field of the table that holds it.
    pub fn section(self) -> &'static Field {
        &Scenario::FIELDS[self.table]
    }

    /// Whether it chooses the broker, which decides what other settings there are.
    pub fn is_broker(self) -> bool {
        self.field.words == ids::key_broker_kind
    }

    pub fn path(self) -> String {
        format!("{}.{}", self.section().key, self.field.key)
    }

    pub fn get(self, scenario: &Scenario) -> Value {
        scenario.slot(self.table).tables()[0].slot(self.index).get()
    }

    /// Changes this key alone. [`Scenario::with`] also changes what must follow from it.
    pub fn set(self, scenario: &mut Scenario, value: Value) {
        scenario.slot_mut(self.table).open().expect("a table").slot_mut(self.index).set(value);
    }

    /// Whether this broker and topology have the setting at all.
    pub fn exists_in(self, scenario: &Scenario) -> bool {
        let (kind, replaced) = (scenario.broker.kind, self.field.of_work_queue && scenario.lists_queues());
        let is_on_broker = self.section().exists_on(kind) && self.field.exists_on(kind);
        !replaced && (is_on_broker || (self.field.serves_services && scenario.has_services()))
    }

    /// Whether it can change a run, given the other settings.
    pub fn matters_in(self, scenario: &Scenario) -> bool {
        let matters = self.field.matters;
        let to_a_service = || scenario.services.iter().any(|it| matters(&scenario.as_seen_by(it)));
        self.exists_in(scenario) && (matters(scenario) || to_a_service())
    }

    /// Its help, as this scenario's broker words it.
    pub fn help_in(self, scenario: &Scenario) -> &'static str {
        self.field.words.on(scenario.broker.kind.word()).attribute("help")
    }
}

/// A setting with a new value.
#[derive(Clone, PartialEq)]
pub struct Change {
    pub setting: Setting,
    pub value: Value,
}

impl std::fmt::Debug for Change {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.spelled())
    }
}

impl Change {
    /// Reads `publisher.mandatory=true`.
    pub fn parse(text: &str) -> Result<Change, String> {
        let unreadable = || say!(error_no_change, typed = excerpt(text));
        let (name, value) = text.split_once('=').ok_or_else(unreadable)?;
        Change::of(Setting::named(name)?, value.trim())
    }

    pub fn of(setting: Setting, typed: &str) -> Result<Change, String> {
        let value = setting
            .field
            .parse(typed)
            .map_err(|cause| say!(error_of_setting, setting = setting.field.label(), cause = cause))?;
        Ok(Change { setting, value })
    }

    /// The text that [`Change::parse`] reads.
    pub fn spelled(&self) -> String {
        format!("{}={}", self.setting.path(), self.setting.field.spell(&self.value))
    }

    /// As a person would say it: "Mandatory on".
    pub fn phrase(&self) -> String {
        self.setting.field.phrase(&self.value)
    }
}

impl Field {
    /// The key with this value, as a person would say it: "Mandatory on".
    pub fn phrase(&self, value: &Value) -> String {
        let setting = self.label();
        match (self.shape, value) {
            (_, Value::Inherited) => say!(change_to_shared, setting = setting),
            (_, Value::Number(_)) if let Ok(is_on) = self.spell(value).parse() => match is_on {
                true => say!(change_on, setting = setting),
                false => say!(change_off, setting = setting),
            },
            (Shape::Choice(words), Value::Number(index)) => {
                say!(change_to, setting = setting, value = words[*index as usize].label())
            }
            _ => say!(change_to, setting = setting, value = self.show(value)),
        }
    }
}

impl Scenario {
    /// The same faults under a changed setting. What the new set-up lacks is left out.
    pub fn with(&self, change: &Change) -> Scenario {
        let mut changed = self.clone();
        change.setting.set(&mut changed, change.value.clone());
        let kind = changed.broker.kind;
        if kind != self.broker.kind {
            changed.exchanges.clear();
            changed.queues.clear();
            changed.bindings.clear();
            changed.expects.clear();
            changed.view.compare = None;
            let (old, new) = (Scenario::defaults(self.broker.kind), Scenario::defaults(kind));
            for setting in Setting::all() {
                if !setting.exists_in(&changed) || setting.get(&changed) == setting.get(&old) {
                    setting.set(&mut changed, setting.get(&new));
                }
            }
        }
        if changed.broker.queue_type == QueueType::Quorum {
            changed.broker.durable = true;
        }
        if changed.broker.nodes < self.broker.nodes {
            changed.reconnect_clients();
        }
        changed.actions = self.actions.iter().filter(|action| changed.can_take(action)).cloned().collect();
        changed
    }

    /// A client whose node has gone starts at the first.
    fn reconnect_clients(&mut self) {
        let nodes = self.broker.nodes;
        for node in
            [&mut self.publisher.node, &mut self.consumer.node].into_iter().filter(|node| **node > nodes)
        {
            *node = 1;
        }
        for service in self.services.iter_mut().filter(|it| it.settings(&self.consumer).node > nodes) {
            service.set("node", Value::Inherited);
        }
    }

    /// The scenario after each of `changes` in turn.
    pub fn with_changes(&self, changes: &[Change]) -> Scenario {
        changes.iter().fold(self.clone(), |scenario, change| scenario.with(change))
    }

    /// The scenario after each of `changes`, spelled as [`Edit::parse`] reads them.
    pub fn with_all(&self, changes: &[String]) -> Result<Scenario, String> {
        let mut changed = self.clone();
        for text in changes {
            let change = match Edit::parse(text)? {
                Edit::Setting(change) => change,
                edit if edit.apply(&mut changed) => continue,
                _ => return Err(say!(error_no_table, typed = excerpt(text))),
            };
            if !change.setting.exists_in(&changed) {
                return Err(say!(error_set_up_lacks, key = change.setting.path()));
            }
            changed = changed.with(&change);
        }
        Ok(changed)
    }

    /// The settings in which `other` differs, with its values.
    pub fn changes_to(&self, other: &Scenario) -> Vec<Change> {
        let changes = Setting::all().into_iter().map(|setting| Change { setting, value: setting.get(other) });
        changes
            .filter(|change| change.setting.exists_in(other) && change.setting.get(self) != change.value)
            .collect()
    }
}
