//! Reads a scenario file.

use std::fmt;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::limits::{FILE_BYTES_MAX, TABLES_MAX};
use super::mistake::{foreign_format, unknown_key, unquoted_value, word_processor_hint};
use super::record::{Field, Record, Shape, Slot, Value};
use super::spelling::normal;
use super::validate::Flaw;
use super::{Action, BrokerKind, Scenario};
use crate::say;

/// Why a scenario cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// Counting from 1.
    pub line: Option<usize>,
    pub cause: String,
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => out.write_str(&say!(error_at_line, line = line.to_string(), cause = &self.cause)),
            None => out.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Error {}

impl From<String> for Error {
    fn from(cause: String) -> Error {
        Error { line: None, cause }
    }
}

impl Scenario {
    /// Reads and checks the text of a scenario file.
    pub fn from_toml(text: &str) -> Result<Scenario, Error> {
        if text.len() > FILE_BYTES_MAX {
            return Err(say!(error_too_large, bytes = FILE_BYTES_MAX.to_string()).into());
        }
        let mut reader = Reader::new(text);
        let document = DeTable::parse(text).map_err(|error| reader.syntax_error(&error))?;
        let root = document.get_ref();
        reader.has_services = child(root, "service").is_some();
        if let Some(kind) =
            child(root, "broker").and_then(|broker| child(broker.get_ref().as_table()?, "kind"))
        {
            // A wrong word is reported at its own line, and before what it would make wrong.
            let mut broker = Scenario::default().broker;
            reader.value(&broker.fields()[0], broker.slot_mut(0), kind)?;
            reader.kind = broker.kind;
        }
        let mut scenario = Scenario::defaults(reader.kind);
        reader.table(root, 0, &mut scenario)?;
        scenario.settle().map_err(|flaw| reader.error(locate(root, &flaw).unwrap_or(0), flaw.cause))?;
        Ok(scenario)
    }
}

impl Action {
    /// Reads the keys of one `[[action]]`, each on its own line.
    pub fn from_pairs(text: &str) -> Result<Action, Error> {
        let (reader, mut action) = (Reader::new(text), Action::default());
        let table = DeTable::parse(text).map_err(|error| error.message().to_owned())?;
        reader.table(table.get_ref(), 0, &mut action).map_err(|error| error.cause)?;
        Ok(action)
    }
}

fn child<'a, 'i>(table: &'a DeTable<'i>, key: &str) -> Option<&'a Spanned<DeValue<'i>>> {
    table.iter().find(|(name, _)| normal(name.get_ref()) == key).map(|(_, value)| value)
}

/// Where in the text a flaw is: at its key if that was given, or else at its table.
fn locate(root: &DeTable, flaw: &Flaw) -> Option<usize> {
    let mut table = child(root, flaw.table)?;
    if let DeValue::Array(tables) = table.get_ref() {
        table = tables.get(flaw.index)?;
    }
    Some(child(table.get_ref().as_table()?, flaw.key).unwrap_or(table).span().start)
}

struct Reader<'a> {
    text: &'a str,
    kind: BrokerKind,
    has_services: bool,
}

impl Reader<'_> {
    fn new(text: &str) -> Reader<'_> {
        Reader { text, kind: BrokerKind::ALL[0], has_services: false }
    }

    fn line(&self, at: usize) -> usize {
        self.text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1
    }

    fn error(&self, at: usize, cause: String) -> Error {
        Error { line: Some(self.line(at)), cause }
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let at = error.span().map_or(0, |span| span.start);
        let line = self.text.lines().nth(self.line(at) - 1).unwrap_or_default();
        let hint = word_processor_hint(line);
        let cause = foreign_format(self.text, line)
            .map(str::to_owned)
            .or_else(|| unquoted_value(self.text, at).filter(|_| hint.is_empty()))
            .unwrap_or_else(|| say!(error_not_toml, cause = error.message(), hint = hint));
        self.error(at, cause)
    }

    fn table(&self, table: &DeTable, start: usize, record: &mut dyn Record) -> Result<(), Error> {
        let fields = record.fields();
        let mut given = vec![false; fields.len()];
        for (name, value) in table {
            let (key, at) = (normal(name.get_ref()), name.span().start);
            // A report calls a message's number `id`, and an expectation may use any of a report's fields.
            let key = if key == "id" { "message" } else { &key };
            let Some(index) = fields.iter().position(|field| field.key == key) else {
                return Err(self.error(at, unknown_key(name.get_ref(), fields)));
            };
            if std::mem::replace(&mut given[index], true) {
                return Err(self.error(at, say!(error_two_spellings, key = key)));
            }
            if !(fields[index].exists_on(self.kind) || (self.has_services && fields[index].serves_services)) {
                return Err(self.error(at, say!(error_broker_lacks, kind = self.kind.word(), key = key)));
            }
            self.value(&fields[index], record.slot_mut(index), value)?;
        }
        match fields.iter().zip(given).find(|(field, given)| field.required && !given) {
            Some((field, _)) => Err(self.error(start, say!(error_table_needs, key = field.key))),
            None => Ok(()),
        }
    }

    fn value(&self, field: &Field, slot: &mut dyn Slot, value: &Spanned<DeValue>) -> Result<(), Error> {
        let at = value.span().start;
        let wrong = |cause: String| self.error(at, say!(error_of_key, key = field.key, cause = cause));
        let misshapen = || wrong(say!(error_must_be, accepts = field.accepts()));
        match (field.shape, value.get_ref()) {
            (Shape::Table, DeValue::Table(table)) => self.table(table, at, slot.open().expect("a table"))?,
            (Shape::Tables, DeValue::Array(tables)) => {
                for (index, table) in tables.iter().enumerate() {
                    let at = table.span().start;
                    if index == TABLES_MAX {
                        return Err(self.error(
                            at,
                            say!(error_limit_tables, limit = TABLES_MAX.to_string(), key = field.key),
                        ));
                    }
                    let table = table.get_ref().as_table().ok_or_else(misshapen)?;
                    self.table(table, at, slot.open().expect("a table"))?;
                }
            }
            (Shape::List, DeValue::Array(items)) => {
                let texts = items.iter().map(|item| item.get_ref().as_str().map(str::to_owned));
                slot.set(Value::List(texts.collect::<Option<_>>().ok_or_else(misshapen)?));
            }
            (Shape::Table | Shape::Tables | Shape::List, _) => return Err(misshapen()),
            (_, scalar) => {
                let typed = match scalar {
                    DeValue::String(text) => text.to_string(),
                    DeValue::Integer(number) => match i64::from_str_radix(number.as_str(), number.radix()) {
                        Ok(number) => number.to_string(),
                        Err(_) => number.as_str().to_owned(),
                    },
                    DeValue::Array(_) | DeValue::Table(_) => return Err(misshapen()),
                    _ => self.text[value.span()].to_owned(),
                };
                slot.set(field.parse(&typed).map_err(wrong)?);
            }
        }
        Ok(())
    }
}
