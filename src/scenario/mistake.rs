//! Works out what a person meant by a file that cannot be read, so that the first message gives the cure.

use toml::de::{DeTable, DeValue};

use super::Scenario;
use super::record::{Field, Record, Shape};
use super::spelling::{excerpt, nearest, normal};
use crate::say;
use crate::words::ids;

/// Names what `text` is, if it is no TOML file at all. `line` is where the parser gave up.
pub fn foreign_format(text: &str, line: &str) -> Option<&'static str> {
    let is_fence = ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
    match text.trim_start_matches('\u{feff}').trim_start().chars().next()? {
        '{' => Some(ids::error_is_json.text()),
        '<' => Some(ids::error_is_html.text()),
        _ if is_fence || text.contains("\n```acklab") => Some(ids::error_is_markdown.text()),
        _ => None,
    }
}

/// What a word processor makes of quotes, spaces and line ends.
pub fn word_processor_hint(line: &str) -> &'static str {
    match () {
        () if line.contains(['“', '”', '‘', '’']) => ids::error_hint_quotes.text(),
        () if line.contains('\u{a0}') => ids::error_hint_space.text(),
        () if line.contains('\r') => ids::error_hint_line_ends.text(),
        () => "",
    }
}

/// The cure for a bare word at byte `at`. The parser's own advice, to quote it, may only lead to the next error.
pub fn unquoted_value(text: &str, at: usize) -> Option<String> {
    let (document, _) = DeTable::parse_recoverable(text);
    unquoted_in(document.get_ref(), &mut Scenario::default(), text, at)
}

fn unquoted_in(table: &DeTable, record: &mut dyn Record, text: &str, at: usize) -> Option<String> {
    let fields = record.fields();
    table.iter().find_map(|(name, value)| {
        let index = fields.iter().position(|field| field.key == normal(name.get_ref()));
        let inner: Vec<&DeTable> = match value.get_ref() {
            DeValue::Table(table) => vec![table],
            DeValue::Array(items) => items.iter().filter_map(|item| item.get_ref().as_table()).collect(),
            _ => {
                let span = value.span();
                let typed = text.get(span.clone()).filter(|_| (span.start..=span.end).contains(&at))?;
                let is_bare = !typed.is_empty() && !typed.contains(['"', '\'']);
                return is_bare.then(|| match index {
                    Some(index) => cure(&fields[index], typed),
                    None => unknown_key(name.get_ref(), fields),
                });
            }
        };
        let record = record.slot_mut(index?).open()?;
        inner.into_iter().find_map(|table| unquoted_in(table, record, text, at))
    })
}

fn cure(field: &Field, typed: &str) -> String {
    match field.parse(typed) {
        Ok(value) => say!(error_write_as, key = field.key, value = excerpt(&field.literal(&value))),
        Err(cause) => say!(error_of_key, key = field.key, cause = cause),
    }
}

pub fn unknown_key(typed: &str, fields: &[Field]) -> String {
    let keys: Vec<&str> = fields.iter().map(|field| field.key).collect();
    let cause = say!(error_unknown_key, typed = excerpt(typed), nearest = nearest(typed, &keys));
    match home_of(&normal(typed), &mut Scenario::default(), "", "") {
        Some(home) => say!(error_unknown_key_and, cause = cause, home = home),
        None => cause,
    }
}

/// Says where `key` goes, if `record` or a table in it has one. `path` leads to `record`, and `place` is its header.
fn home_of(key: &str, record: &mut dyn Record, path: &str, place: &str) -> Option<String> {
    let header = |field: &Field| match field.shape {
        Shape::Table => Some(format!("[{path}{}]", field.key)),
        Shape::Tables => Some(format!("[[{path}{}]]", field.key)),
        _ => None,
    };
    let fields = record.fields();
    if let Some(field) = fields.iter().find(|field| field.key == key) {
        return Some(match header(field) {
            Some(header) => say!(error_is_written, key = key, header = header),
            None if place.is_empty() => say!(error_belongs_at_top, key = key),
            None => say!(error_belongs_under, key = key, header = place),
        });
    }
    fields.iter().enumerate().find_map(|(index, field)| {
        let (path, place) = (format!("{path}{}.", field.key), header(field)?);
        home_of(key, record.slot_mut(index).open()?, &path, &place)
    })
}
