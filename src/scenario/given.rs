//! Which keys a file spells out. A scenario alone cannot tell a default from a choice.

use std::collections::BTreeSet;

use toml::de::{DeTable, DeValue};

use super::Edit;
use super::spelling::normal;

/// The keys of a file's tables, as in `publisher.outbox` or `queue.billing.type`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GivenKeys(BTreeSet<String>);

impl GivenKeys {
    /// Text that is no TOML gives none.
    pub fn of(text: &str) -> GivenKeys {
        let mut paths = BTreeSet::new();
        let mut note = |prefix: &str, table: &DeTable| {
            paths.extend(table.keys().map(|key| format!("{prefix}.{}", normal(key.get_ref()))));
        };
        for (section, value) in DeTable::parse(text).iter().flat_map(|root| root.get_ref()) {
            let section = normal(section.get_ref());
            match value.get_ref() {
                DeValue::Table(table) => note(&section, table),
                DeValue::Array(tables) => {
                    for table in tables.iter().filter_map(|table| table.get_ref().as_table()) {
                        let name = table.iter().find(|(key, _)| normal(key.get_ref()) == "name");
                        let name =
                            name.map(|(_, name)| name.get_ref().as_str().unwrap_or(&text[name.span()]));
                        note(&format!("{section}.{}", name.unwrap_or_default().trim()), table);
                    }
                }
                _ => {}
            }
        }
        GivenKeys(paths)
    }

    /// Whether the file has the key that this edit would change.
    pub fn has(&self, edit: &Edit) -> bool {
        self.0.contains(&edit.path())
    }
}
