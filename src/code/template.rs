//! Turns a template and some facts into lines. `templates/README.md` has the syntax.

use crate::scenario::Micros;
use crate::scenario::time::MS;
use crate::words::{Filling, Places, ids};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    /// Its place in the whole program, from 1. A mark for lines that are left out has none.
    pub number: Option<usize>,
    /// What this line is behind, in the words of `cue.rs`.
    pub(super) cues: Vec<String>,
}

impl Line {
    pub(super) fn has(&self, cue: &str) -> bool {
        self.cues.iter().any(|own| own == cue)
    }
}

/// What a template can test and insert.
#[derive(Clone, Default)]
pub struct Facts {
    values: Vec<(&'static str, String)>,
    lists: Vec<(&'static str, Vec<Facts>)>,
}

impl Facts {
    /// A number, a flag or one of our own words.
    pub fn set(&mut self, name: &'static str, value: impl ToString) {
        self.values.push((name, value.to_string()));
    }

    pub fn set_or_none(&mut self, name: &'static str, value: Option<impl ToString>) {
        self.set(name, value.map_or("none".into(), |value| value.to_string()));
    }

    /// The user's text, which reaches a program only as a string literal.
    pub fn set_text(&mut self, name: &'static str, text: &str) {
        self.set(name, literal(text));
    }

    pub fn set_list(&mut self, name: &'static str, rows: Vec<Facts>) {
        self.lists.push((name, rows));
    }
}

/// The clients and the broker count in whole milliseconds.
pub fn millis(time: Micros) -> u64 {
    time.div_ceil(MS)
}

/// A JSON string means the same in all three languages. What cannot be seen is escaped too:
/// Go refuses a byte order mark, and a change of direction would disguise the code after it.
pub fn literal(text: &str) -> String {
    let unseen = |it: char| it > '~' && it <= '\u{ffff}' && it.escape_debug().len() > 1;
    let escape = |it: char| if unseen(it) { format!("\\u{:04x}", it as u32) } else { it.into() };
    serde_json::Value::from(text).to_string().chars().map(escape).collect()
}

macro_rules! templates {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("templates/", $name, ".txt"))),)*]
    };
}

const TEMPLATES: &[(&str, &str)] = templates![
    "amps/python/consumer",
    "amps/python/publisher",
    "folders/python/consumer",
    "folders/python/deliver",
    "folders/python/publisher",
    "python/backoff",
    "python/messages",
    "python/relay",
    "python/sigterm",
    "python/work",
    "rabbitmq/go/config",
    "rabbitmq/go/consumer",
    "rabbitmq/go/dial",
    "rabbitmq/go/handler",
    "rabbitmq/go/onward",
    "rabbitmq/go/publisher",
    "rabbitmq/go/work",
    "rabbitmq/node/address",
    "rabbitmq/node/consumer",
    "rabbitmq/node/handler",
    "rabbitmq/node/onward",
    "rabbitmq/node/publisher",
    "rabbitmq/node/work",
    "rabbitmq/notes/consumer",
    "rabbitmq/notes/publisher",
    "rabbitmq/python/address",
    "rabbitmq/python/consumer",
    "rabbitmq/python/dial",
    "rabbitmq/python/handler",
    "rabbitmq/python/onward",
    "rabbitmq/python/outbox",
    "rabbitmq/python/publisher",
    "rabbitmq/python/publisher-async",
    "rabbitmq/python/send",
];

pub fn exists(name: &str) -> bool {
    find(TEMPLATES, name).is_some()
}

/// The notes and the lines of a program. Templates are ours, so a mistake in one panics.
pub fn render(name: &str, facts: &Facts) -> (Vec<String>, Vec<Line>) {
    let mut renderer = Renderer { scopes: vec![facts], notes: Vec::new(), lines: Vec::new() };
    renderer.include(name);
    (renderer.notes, renderer.lines)
}

struct Renderer<'a> {
    /// The row of each `%each` that is open, after the facts of the whole scenario.
    scopes: Vec<&'a Facts>,
    notes: Vec<String>,
    lines: Vec<Line>,
}

fn find<'a, T>(entries: &'a [(&str, T)], name: &str) -> Option<&'a T> {
    entries.iter().find(|(own, _)| *own == name).map(|(_, entry)| entry)
}

/// Takes a block off the front of `rest`, up to its `%end`: each branch's directive, and its lines.
fn branches<'t>(opening: &'t str, rest: &mut &'t [&'t str]) -> Vec<(&'t str, &'t [&'t str])> {
    let (mut found, mut directive, mut start, mut depth) = (Vec::new(), opening, 0, 0);
    for (index, &line) in rest.iter().enumerate() {
        match line.split(' ').next() {
            Some("%if" | "%each") => depth += 1,
            Some("%end") if depth > 0 => depth -= 1,
            Some("%elif" | "%else" | "%end") if depth == 0 => {
                found.push((directive, &rest[start..index]));
                (directive, start) = (line, index + 1);
                if line == "%end" {
                    *rest = &rest[start..];
                    return found;
                }
            }
            _ => {}
        }
    }
    panic!("`{opening}` has no %end")
}

impl<'a> Renderer<'a> {
    fn include(&mut self, name: &str) {
        let source = find(TEMPLATES, name).unwrap_or_else(|| panic!("no template `{name}`"));
        self.block(&source.lines().collect::<Vec<_>>());
    }

    fn block<'t>(&mut self, mut rest: &'t [&'t str]) {
        while let Some((&line, after)) = rest.split_first() {
            rest = after;
            match line.split_once(' ') {
                Some(("%if", _)) => {
                    let applies = |(directive, _): &(&str, _)| {
                        directive.split_once(' ').is_none_or(|(_, condition)| self.holds(condition))
                    };
                    if let Some((_, body)) = branches(line, &mut rest).into_iter().find(applies) {
                        self.block(body);
                    }
                }
                Some(("%each", name)) => {
                    let body = branches(line, &mut rest)[0].1;
                    let rows = self.scopes.iter().rev().find_map(|&facts| find(&facts.lists, name));
                    for row in rows.unwrap_or_else(|| panic!("no list `{name}`")) {
                        self.scopes.push(row);
                        self.block(body);
                        self.scopes.pop();
                    }
                }
                _ => self.line(line),
            }
        }
    }

    fn line(&mut self, line: &str) {
        let (line, condition) = line.split_once(" @if ").unwrap_or((line, ""));
        if !self.holds(condition) {
            return;
        }
        if let Some(name) = line.strip_prefix("%include ") {
            self.include(name.trim_end());
        } else if let Some(note) = line.strip_prefix("%note ") {
            self.notes.push(self.note(note.trim_end()));
        } else {
            let (code, cues) = line.split_once(" @on ").unwrap_or((line, ""));
            let cues = self.fill(cues).split_whitespace().map(String::from).collect();
            let number = Some(self.lines.len() + 1);
            self.lines.push(Line { text: self.fill(code.trim_end()), number, cues });
        }
    }

    fn note(&self, name: &str) -> String {
        assert!(ids::code_note.has(name), "no note `{name}`");
        let fill = |place: &'static str| (place, Filling::try_number(self.value(&place.replace('_', "-"))));
        ids::code_note.fill(name, &ids::code_note.places.iter().copied().map(fill).collect::<Places>())
    }

    fn value(&self, name: &str) -> &'a str {
        let found = self.scopes.iter().rev().find_map(|&facts| find(&facts.values, name));
        found.unwrap_or_else(|| panic!("no fact `{name}`"))
    }

    fn holds(&self, condition: &str) -> bool {
        let is_true = |term: &str| match term.split_once('=') {
            Some((name, words)) => words.split('|').any(|word| word == self.value(name)),
            None => !matches!(self.value(term), "false" | "none" | "off"),
        };
        let passes = |term: &str| term.strip_prefix('!').map_or_else(|| is_true(term), |term| !is_true(term));
        condition.split(" or ").any(|terms| terms.split_whitespace().all(passes))
    }

    /// In one pass, so that nothing in a value is read as template.
    fn fill(&self, text: &str) -> String {
        let pieces = text.split(['«', '»']).enumerate();
        pieces.map(|(index, piece)| if index % 2 == 1 { self.value(piece) } else { piece }).collect()
    }
}
