//! Keeps the tables of `docs/scenario.md` true to the definitions that the reader uses.

use std::{env, fs};

use acklab::ledger::HISTORY_STEPS_MAX;
use acklab::run::{EVENTS_KEPT_MAX, EVENTS_MAX};
use acklab::scenario::limits::*;
use acklab::scenario::record::{Field, Record, Shape, Value};
use acklab::scenario::time::{DURATION_MAX, HOUR};
use acklab::scenario::{BrokerKind, Moment, Panel, Scenario, Verb};

const PAGE: &str = "docs/scenario.md";
const BEGIN: &str = "<!-- generated: ";
const END: &str = "<!-- end -->";
const REGENERATE: &str = "ACKLAB_UPDATE=1 cargo test --test reference";

fn table(heading: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = "|---".repeat(heading.split('|').count());
    format!("| {heading} |\n{rule}|\n{}", rows.into_iter().map(line).collect::<String>())
}

fn prose(text: &str) -> String {
    text.replace('*', "\\*").replace('|', "\\|")
}

fn grouped(number: u64) -> String {
    if number < 1_000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1_000), number % 1_000)
    }
}

fn only_with(has: impl Fn(BrokerKind) -> bool) -> String {
    let labels: Vec<_> = BrokerKind::ALL.iter().filter(|kind| has(**kind)).map(|kind| kind.label()).collect();
    if labels.len() == BrokerKind::ALL.len() {
        String::new()
    } else {
        format!(" *{} only.*", labels.join(" and "))
    }
}

fn meaning(field: &Field) -> String {
    prose(field.help()) + &only_with(|kind| field.exists_on(kind))
}

fn takes(field: &Field) -> String {
    let own = match field.shape {
        Shape::Flag => "`true`, `false`".into(),
        Shape::Choice(words) if words[0].word == Verb::ALL[0].word() => "An [action](#actions)".into(),
        Shape::Choice(words)
            if words.len() == Moment::ALL.len() && words[0].word == Moment::ALL[0].word() =>
        {
            "A [moment](#moments)".into()
        }
        Shape::Choice(words) => {
            words.iter().map(|it| format!("`{}`", it.word)).collect::<Vec<_>>().join(", ")
        }
        Shape::Count { min, max } if max > u32::MAX.into() => format!("{min} or more"),
        Shape::Count { min, max } => format!("{min} to {}", grouped(max)),
        Shape::Counts(counts) => Vec::from_iter(counts.iter().map(|count| format!("`{count}`"))).join(", "),
        Shape::Duration { min: 0 } => "A time".into(),
        Shape::Duration { .. } => "A time above zero".into(),
        Shape::Text => "Text".into(),
        Shape::List => "A list".into(),
        Shape::Table | Shape::Tables => format!("As the top level's `{}`", field.key),
    };
    field.names.iter().fold(own, |text, (name, _)| format!("{text}, `{name}`"))
}

fn default(field: &Field, value: &Value) -> String {
    match field.spell(value) {
        _ if field.required => "Required".into(),
        spelled if spelled.is_empty() => String::new(),
        _ => format!("`{}`", field.literal(value)),
    }
}

/// A table's keys, then the tables inside it. One that the top level has too is described only there.
fn keys(path: &str, record: &mut dyn Record) -> String {
    let (mut rows, mut sections) = (Vec::new(), String::new());
    for (index, field) in record.fields().iter().enumerate() {
        let (slot, name) = (record.slot_mut(index), format!("{path}{}", field.key));
        let described = !path.is_empty() && Scenario::FIELDS.iter().any(|top| top.key == field.key);
        let value = slot.get();
        match slot.open().filter(|_| !described) {
            Some(inner) => {
                let header =
                    if let Shape::Tables = field.shape { format!("[[{name}]]") } else { format!("[{name}]") };
                sections += &format!(
                    "\n### `{header}`\n\n{}\n\n{}",
                    meaning(field),
                    keys(&format!("{name}."), inner)
                );
            }
            // A service takes each key of `[consumer]` too, which its heading says.
            None if value == Value::Inherited => {}
            None => rows.push(vec![
                format!("`{}`", field.key),
                default(field, &value),
                takes(field),
                meaning(field),
            ]),
        }
    }
    table("Key | Default | Takes | Meaning", rows) + &sections
}

fn action(&verb: &Verb) -> Vec<String> {
    let ends = match () {
        () if verb.lasts() => "After `for`",
        () if verb.needs_fix() => "At `fix`",
        () => "",
    };
    let help = prose(verb.help()) + &only_with(|kind| verb.exists_on(kind));
    vec![format!("`{}`", verb.word()), help, format!("`{}`", verb.usual_moment().word()), ends.into()]
}

fn limits() -> String {
    let limits = [
        ("Bytes in a file", FILE_BYTES_MAX as u64),
        ("Bytes in a link", LINK_BYTES_MAX as u64),
        ("Messages", MESSAGES_MAX),
        ("Messages times queues, or times all the services' steps", LEDGER_LINES_MAX),
        ("Consumers in all", CONSUMERS_MAX),
        ("Services, and APIs", SERVICES_MAX as u64),
        ("Steps in a handler", STEPS_MAX as u64),
        ("Tables of one kind, such as `[[action]]`", TABLES_MAX as u64),
        ("Bytes in the name of an exchange or a queue, or in a key", NAME_BYTES_MAX as u64),
        ("Accepted risks", ACCEPTED_MAX),
        ("Days in a time", DURATION_MAX / (24 * HOUR)),
        ("Events in a run", EVENTS_MAX),
        ("Different events kept for explanations", HISTORY_STEPS_MAX as u64),
        ("Events kept for the diagram and the report", EVENTS_KEPT_MAX as u64),
    ];
    table("What | At most", limits.map(|(what, most)| vec![what.into(), grouped(most)]))
}

fn generated(name: &str) -> String {
    let named = |word: &str, label: &str| vec![format!("`{word}`"), label.to_owned()];
    match name {
        "keys" => keys("", &mut Scenario::default()),
        "actions" => table("`do` | What happens | Usual moment | Ends", Verb::ALL.iter().map(action)),
        "moments" => {
            table("`when` | The message is", Moment::ALL.iter().map(|it| named(it.word(), it.label())))
        }
        "panels" => table("Word | Panel", Panel::ALL.iter().map(|it| named(it.word(), it.label()))),
        "limits" => limits(),
        _ => panic!("{PAGE} asks for an unknown table, {name}"),
    }
}

#[test]
fn the_tables_are_current() {
    let page = fs::read_to_string(PAGE).unwrap();
    let mut pieces = page.split(BEGIN);
    let mut current = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (name, rest) = (piece.split_once(" -->").unwrap().0, piece.split_once(END).unwrap().1);
        current += &format!("{BEGIN}{name} -->\n\n{}\n{END}{rest}", generated(name));
    }
    assert!(current.contains("| `prefetch` |"));
    if env::var_os("ACKLAB_UPDATE").is_some() {
        fs::write(PAGE, current).unwrap();
    } else {
        assert!(page == current, "{PAGE} is out of date; run {REGENERATE}");
    }
}
