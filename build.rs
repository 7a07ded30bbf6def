//! Declares each message of the catalogue in Rust, so that the compiler checks its id and its places.
//! Also joins each language's files into the one catalogue that is shipped.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

const LOCALES: &str = "locales";
const CATALOGUE: &str = "locales/en";

#[derive(Default)]
struct Message<'a> {
    places: BTreeSet<&'a str>,
    attributes: Vec<&'a str>,
}

fn note_places<'a>(pattern: &Pattern<&'a str>, places: &mut BTreeSet<&'a str>) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) = expression;
        match inline {
            InlineExpression::VariableReference { id } => drop(places.insert(id.name)),
            InlineExpression::StringLiteral { .. } => {}
            other => panic!("a message is whole, and takes only places: {other:?}"),
        }
        if let Expression::Select { variants, .. } = expression {
            variants.iter().for_each(|variant| note_places(&variant.value, places));
        }
    }
}

fn messages(source: &str) -> BTreeMap<&str, Message<'_>> {
    let resource = fluent_syntax::parser::parse(source).unwrap_or_else(|(_, errors)| {
        let entry = errors[0].slice.clone().map_or("", |slice| &source[slice]);
        panic!("{CATALOGUE}: {} in\n{entry}", errors[0])
    });
    let mut messages = BTreeMap::new();
    for entry in &resource.body {
        let Entry::Message(parsed) = entry else { continue };
        let mut message = Message::default();
        for pattern in parsed.value.iter().chain(parsed.attributes.iter().map(|it| &it.value)) {
            note_places(pattern, &mut message.places);
        }
        message.attributes = parsed.attributes.iter().map(|it| it.id.name).collect();
        assert!(messages.insert(parsed.id.name, message).is_none(), "{} is there twice", parsed.id.name);
    }
    messages
}

/// An id such as `why-transient_amps` is one broker's own wording of `why-transient`.
fn entry(id: &str, messages: &BTreeMap<&str, Message>) -> String {
    let Message { places, attributes } = &messages[id];
    let (places, prefix) = (Vec::from_iter(places), format!("{id}_"));
    let wordings: Vec<String> = messages
        .keys()
        .filter_map(|other| Some(format!("({:?}, {})", other.strip_prefix(&prefix)?, entry(other, messages))))
        .collect();
    let wordings = wordings.join(", ");
    format!(
        "&Entry {{ id: {id:?}, places: &{places:?}, attributes: &{attributes:?}, wordings: &[{wordings}] }}"
    )
}

fn sorted_entries(folder: &Path) -> BTreeSet<PathBuf> {
    fs::read_dir(folder).expect("a folder of catalogues").map(|entry| entry.unwrap().path()).collect()
}

fn is_catalogue(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "ftl")
}

/// A language's one file, or the files of its folder as one. `language.ftl` has the introduction, so it comes first.
fn joined(path: &Path) -> String {
    let mut files = if path.is_dir() { Vec::from_iter(sorted_entries(path)) } else { vec![path.to_owned()] };
    files.retain(|file| is_catalogue(file));
    // Only the command has `acklab test`, so the page need not download its words.
    if env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        files.retain(|file| !file.ends_with("real.ftl"));
    }
    files.sort_by_key(|file| !file.ends_with("language.ftl"));
    let read = |file| fs::read_to_string(file).expect("a catalogue is UTF-8");
    files.iter().map(|file| read(file).trim_start_matches('\u{feff}').to_owned() + "\n").collect()
}

/// Every language's tag and text, as Rust.
fn shipped() -> String {
    let language = |path: &PathBuf| format!("({:?}, {:?}),", path.file_stem().unwrap(), joined(path));
    let paths = sorted_entries(Path::new(LOCALES));
    format!(
        "&[{}]",
        paths.iter().filter(|it| it.is_dir() || is_catalogue(it)).map(language).collect::<String>()
    )
}

fn main() -> std::fmt::Result {
    println!("cargo::rerun-if-changed={LOCALES}");
    let source = joined(Path::new(CATALOGUE));
    let messages = messages(&source);
    let mut code = String::new();
    for (id, message) in &messages {
        if let Some((usual, _)) = id.split_once('_') {
            assert!(messages.contains_key(usual), "{id} rewords {usual}, which is not there");
            continue;
        }
        let name = id.replace('-', "_");
        let field = |place: &&str| format!("pub r#{}: (),", place.replace('-', "_"));
        writeln!(code, "pub const {name}: &Entry = {};", entry(id, &messages))?;
        writeln!(code, "pub struct {name} {{ {} }}", message.places.iter().map(field).collect::<String>())?;
    }
    let usual: Vec<String> =
        messages.keys().filter(|id| !id.contains('_')).map(|id| id.replace('-', "_")).collect();
    writeln!(code, "pub const ALL: &[&Entry] = &[{}];", usual.join(", "))?;
    let out = env::var("OUT_DIR").unwrap();
    // Comments are for translators, and need not be downloaded.
    let lines = source.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    fs::write(Path::new(&out).join("english.ftl"), lines.flat_map(|line| [line, "\n"]).collect::<String>())
        .unwrap();
    fs::write(Path::new(&out).join("ids.rs"), code).unwrap();
    fs::write(Path::new(&out).join("shipped.rs"), shipped()).unwrap();
    Ok(())
}
