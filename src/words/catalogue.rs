//! One language's sentences, read from a file that may have mistakes. A mistake costs only its own message.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentMessage, FluentResource, memoizer::MemoizerKind};
use fluent_syntax::ast::{self, Pattern};

use super::numbers::NumberStyle;
use super::usage::Usage;
use super::{Filling, Language, Places, ids, tag};

pub const CATALOGUE_BYTES_MAX: usize = 2_000_000;
/// Of messages and terms. It is several times what English has.
const ENTRIES_MAX: usize = 10_000;
const ENTRY_BYTES_MAX: usize = 32_000;
/// The parser calls itself for each, so this bounds its stack.
const ENTRY_BRACKETS_MAX: usize = 100;

pub(super) static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| {
    let source = include_str!(concat!(env!("OUT_DIR"), "/english.ftl"));
    let mut english = Catalogue::empty("en");
    english
        .bundle
        .add_resource_overriding(FluentResource::try_new(source.into()).expect("the build has parsed it"));
    english
});

/// Something wrong with one entry of a catalogue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Counting from 1.
    pub line: usize,
    pub id: String,
    pub cause: String,
    /// Whether the entry is used all the same.
    pub is_doubt: bool,
}

pub struct Catalogue {
    pub tag: String,
    pub source: String,
    /// In the order of their lines.
    pub problems: Vec<Problem>,
    pub(super) numbers: NumberStyle,
    /// The places that a message takes beyond those of the English.
    pub(super) added_places: BTreeMap<String, Vec<&'static str>>,
    /// The texts that have no places, by id and attribute.
    pub(super) filled: Mutex<BTreeMap<(&'static str, &'static str), &'static str>>,
    bundle: FluentBundle<FluentResource>,
}

/// The lines of one message or term, with the comments that follow it.
pub(super) struct Piece<'a> {
    pub line: usize,
    pub id: &'a str,
    pub text: &'a str,
}

/// A catalogue without the messages of `acklab test`, which the page does not have.
pub fn for_the_page(source: &str) -> String {
    pieces(source).iter().filter(|piece| !piece.is_only_for_the_command()).map(|piece| piece.text).collect()
}

impl Piece<'_> {
    fn is_only_for_the_command(&self) -> bool {
        self.id.starts_with("real-")
    }
}

/// Cuts a catalogue before each line that starts an entry.
pub(super) fn pieces(source: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut start, mut end) = (vec![Piece { line: 1, id: "", text: "" }], 0, 0);
    for (line, text) in (1..).zip(source.split_inclusive('\n')) {
        let goes_on = text.starts_with([' ', '\t', '#', '[', '*', '.', '{', '}']);
        if let Some((id, _)) = text.split_once('=').filter(|_| !goes_on) {
            pieces.push(Piece { line, id: id.trim(), text: "" });
            start = end;
        }
        end += text.len();
        pieces.last_mut().expect("there is a first one").text = &source[start..end];
    }
    pieces
}

/// What stands in the place of the hexadecimal digits, for each Unicode escape in a line.
fn escaped_codes(line: &str) -> impl Iterator<Item = String> {
    line.split('\\').skip(1).filter_map(|escape| {
        let digits = match escape.chars().next()? {
            'u' => 4,
            'U' => 6,
            _ => return None,
        };
        Some(escape.chars().skip(1).take(digits).collect())
    })
}

impl Piece<'_> {
    /// An error has its line.
    fn parse(&self) -> Result<FluentResource, (usize, String)> {
        let lines = || self.text.lines().filter(|line| !line.starts_with('#'));
        let brackets: usize = lines().map(|line| line.matches(['{', '(']).count()).sum();
        if lines().map(str::len).sum::<usize>() > ENTRY_BYTES_MAX || brackets > ENTRY_BRACKETS_MAX {
            let cause = format!(
                "the limit is {ENTRY_BYTES_MAX} bytes and {ENTRY_BRACKETS_MAX} brackets in a message"
            );
            return Err((self.line, cause));
        }
        // The parser panics if a letter that is not ASCII cuts an escape short.
        let codes = || lines().flat_map(escaped_codes);
        if codes().any(|code| !code.is_ascii()) {
            return Err((self.line, "an escape must read like \\u00A0".into()));
        }
        // A terminal would obey these, whether they are typed or escaped.
        let is_command = |it: char| it.is_control() && !matches!(it, '\n' | '\t');
        let escaped = codes().filter_map(|code| char::from_u32(u32::from_str_radix(&code, 16).ok()?));
        if lines().flat_map(str::chars).chain(escaped).any(is_command) {
            return Err((self.line, "a message cannot hold a control character".into()));
        }
        FluentResource::try_new(self.text.into()).map_err(|(_, errors)| {
            let before = self.text.bytes().take(errors[0].pos.start.min(self.text.trim_end().len()));
            (
                self.line + before.filter(|byte| *byte == b'\n').count(),
                format!("this is not Fluent: {}", errors[0]),
            )
        })
    }
}

fn format_number<M: MemoizerKind>(filling: &Filling, _: &M) -> Option<String> {
    let Filling::Number(number) = filling else { return None };
    Some(Language::current().number(&number.as_string()))
}

pub(super) fn patterns<'a>(
    message: &FluentMessage<'a>,
) -> impl Iterator<Item = &'a Pattern<&'a str>> + use<'a> {
    message.value().into_iter().chain(Vec::from_iter(message.attributes().map(|it| it.value())))
}

impl Catalogue {
    fn empty(tag: &str) -> Catalogue {
        // Plurals go by the language alone, unless the whole tag is understood.
        let locale = tag.parse().or_else(|_| tag.split('-').next().unwrap_or_default().parse());
        let mut bundle = FluentBundle::new_concurrent(vec![locale.unwrap_or_default()]);
        // Isolating marks would show up in terminals, SVG and copied text.
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(format_number));
        Catalogue {
            tag: tag.into(),
            source: String::new(),
            problems: Vec::new(),
            numbers: NumberStyle::default(),
            added_places: BTreeMap::new(),
            filled: Mutex::default(),
            bundle,
        }
    }

    /// Fails only if the file as a whole is no catalogue.
    pub fn read(language: &str, text: &str) -> Result<Catalogue, String> {
        let tag = tag::normal(language).ok_or("a language is named by its tag, such as `pl` or `pt-BR`")?;
        if text.len() > CATALOGUE_BYTES_MAX {
            return Err(format!("the catalogue is over the size limit of {CATALOGUE_BYTES_MAX} bytes"));
        }
        let source = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let source = source.replace("\n\t", "\n    ");
        let mut pieces = pieces(&source);
        if pieces.len() > ENTRIES_MAX {
            return Err(format!("the limit is {ENTRIES_MAX} messages in a catalogue"));
        }
        if cfg!(target_arch = "wasm32") {
            pieces.retain(|piece| !piece.is_only_for_the_command());
        }
        // A message may come before the terms that it uses.
        pieces.sort_by_key(|piece| !piece.id.starts_with('-'));
        let (mut catalogue, mut terms) = (Catalogue::empty(&tag), Vec::new());
        for piece in &pieces {
            if let Err((line, cause)) = catalogue.add(piece, &mut terms) {
                catalogue.note(line, piece.id, cause, false);
            }
        }
        catalogue.problems.sort_by_key(|problem| problem.line);
        if !pieces.iter().any(|piece| catalogue.bundle.has_message(piece.id)) {
            let first = catalogue.problems.first().map(|it| format!("; line {}: {}", it.line, it.cause));
            return Err(format!(
                "this is no catalogue in UTF-8: it has no message that acklab can use{}",
                first.unwrap_or_default()
            ));
        }
        let sample = |attribute| catalogue.fill(ids::language_number.id, attribute, &Places::new());
        match sample("").map(|long| NumberStyle::of(&long, sample("four-digits").as_deref())) {
            Some(Some(numbers)) => catalogue.numbers = numbers,
            Some(None) => {
                let piece =
                    pieces.iter().find(|piece| piece.id == ids::language_number.id).expect("it was read");
                catalogue.note(
                    piece.line,
                    piece.id,
                    "keep the digits 1 to 9, and change only the marks".into(),
                    false,
                );
            }
            None => {}
        }
        Ok(Catalogue { source, ..catalogue })
    }

    fn note(&mut self, line: usize, id: &str, cause: String, is_doubt: bool) {
        self.problems.push(Problem { line, id: id.chars().take(60).collect(), cause, is_doubt });
    }

    fn add<'a>(&mut self, piece: &Piece<'a>, terms: &mut Vec<&'a str>) -> Result<(), (usize, String)> {
        let (resource, id) = (piece.parse()?, piece.id);
        let here = |cause: String| (piece.line, cause);
        if self.bundle.has_message(id) || terms.contains(&id) || resource.entries().nth(1).is_some() {
            return Err(here("this is given twice, and only the first is used".into()));
        }
        match resource.entries().next() {
            Some(ast::Entry::Term(term)) => {
                // A term that used other terms could grow without end.
                let attributes = term.attributes.iter().map(|it| &it.value);
                Usage::of(attributes.chain([&term.value]), &[]).map_err(here)?;
                terms.push(id);
            }
            Some(ast::Entry::Message(message)) => {
                let (own, english) = (FluentMessage::from(message), ENGLISH.message(id));
                let english = english.ok_or_else(|| here("English has no such message".into()))?;
                let usage = Usage::of(patterns(&own), terms).map_err(here)?;
                let usual = Usage::of(patterns(&english), &[]).map_err(here)?;
                let added = usage.beyond(&usual, id).map_err(here)?;
                if !added.is_empty() {
                    self.added_places.insert(id.into(), added);
                }
                for stray in own.attributes().filter(|it| english.get_attribute(it.id()).is_none()) {
                    self.note(piece.line, id, format!("English has no `.{}` here", stray.id()), false);
                }
                let is_whole = own.attributes().count() == english.attributes().count();
                if let Some(place) = usage.left_out_of(&usual).filter(|_| is_whole) {
                    self.note(piece.line, id, format!("it leaves out `${place}`"), true);
                }
            }
            _ => return Ok(()),
        }
        self.bundle.add_resource_overriding(resource);
        Ok(())
    }

    pub(super) fn message(&self, id: &str) -> Option<FluentMessage<'_>> {
        self.bundle.get_message(id)
    }

    /// An attribute, or for `""` the message itself. `None` if it is not here, or cannot be filled.
    pub fn fill(&self, id: &str, attribute: &str, places: &Places) -> Option<String> {
        let message = self.message(id)?;
        let pattern = match attribute {
            "" => message.value()?,
            _ => message.get_attribute(attribute)?.value(),
        };
        let mut errors = Vec::new();
        let text = self.bundle.format_pattern(pattern, Some(places), &mut errors);
        debug_assert!(errors.is_empty() || self.tag != "en" || !self.source.is_empty(), "{id}: {errors:?}");
        errors.is_empty().then(|| Cow::into_owned(text))
    }

    pub fn decimal_mark(&self) -> &str {
        &self.numbers.decimal_mark
    }

    /// A number such as `-1234.5`, with this language's marks.
    pub fn number(&self, plain: &str) -> String {
        self.numbers.write(plain)
    }
}
