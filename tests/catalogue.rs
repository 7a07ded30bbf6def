//! The catalogue holds what the source says, and nothing else.

use std::fs;
use std::path::Path;

use acklab::narrate::{Facts, Wording};
use acklab::scenario::{BrokerKind, Scenario};
use acklab::sim::Sim;
use acklab::words::ids;

/// The text of every file under a folder.
fn files(folder: &Path) -> Vec<(String, String)> {
    let of = |path: std::path::PathBuf| match path.is_dir() {
        true => files(&path),
        false => vec![(path.display().to_string(), fs::read_to_string(&path).unwrap())],
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| of(entry.unwrap().path())).collect()
}

#[test]
fn every_message_is_used() {
    let source: String = files(Path::new("src")).into_iter().map(|(_, text)| text).collect();
    let words: std::collections::HashSet<&str> =
        source.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
    let unused: Vec<&str> =
        ids::ALL.iter().map(|entry| entry.id).filter(|id| !words.contains(&*id.replace('-', "_"))).collect();
    assert_eq!(unused, [""; 0]);
}

/// The compiler checks the places of `say!`. These messages take theirs from a run.
#[test]
fn a_run_can_fill_every_place_of_its_events_and_explanations_on_every_broker() {
    let is_of_a_run = |id: &str| {
        ["event-", "fired-", "over-", "why-", "so-", "status-"].iter().any(|it| id.starts_with(it))
    };
    for kind in BrokerKind::ALL {
        let sim = Sim::new(Scenario::defaults(*kind));
        for entry in ids::ALL.iter().filter(|entry| is_of_a_run(entry.id) && **entry != ids::why_in_queue) {
            assert_eq!(entry.on(kind.word()).attributes, entry.attributes, "{}", entry.id);
            for (attribute, messages) in
                entry.attributes.iter().chain(&[""]).flat_map(|it| [(it, &[1][..]), (it, &[1, 2])])
            {
                let text = Wording::new(&sim).fill(entry, attribute, &Facts { messages, ..Facts::default() });
                assert!(!text.contains(['{', '$']) && !text.starts_with("the "), "{text}");
            }
        }
    }
}

#[test]
fn at_most_ten_lines_outside_a_brokers_folder_test_its_kind() {
    let names =
        |line: &str| ["::KIND", "\"rabbitmq\"", "\"amps\"", "\"folders\""].iter().any(|it| line.contains(it));
    let outside = files(Path::new("src"))
        .into_iter()
        .filter(|(path, _)| path.ends_with(".rs") && !path.contains("sim/brokers/"));
    let lines: Vec<String> = outside
        .flat_map(|(_, text)| text.lines().filter(|it| names(it)).map(String::from).collect::<Vec<_>>())
        .collect();
    assert!(lines.len() <= 10, "{lines:#?}");
}

/// Labs in different languages share Yew's queue, so a component's words are those of the lab that last named itself.
#[test]
fn every_component_enters_its_labs_language_before_it_makes_words() {
    let first_of = |body: &str, marks: &[&str]| marks.iter().filter_map(|mark| body.find(mark)).min();
    let mut careless = Vec::new();
    for (path, text) in files(Path::new("src/ui")) {
        for component in text.split("#[component]\n").skip(1) {
            let body = component.split("\n}").next().unwrap();
            let entered = first_of(body, &["use_language(", "use_store(", "use_select(", "use_kept"]);
            let spoken = first_of(body, &["say!", ".text()", ".label()", ".help()", ".attribute("]);
            let is_wordless = ["fn App(", "fn Section(", "fn Select("].iter().any(|name| body.contains(name));
            if !is_wordless && entered.is_none_or(|at| spoken.is_some_and(|spoken| spoken < at)) {
                careless.push(format!("{path}: {}", body.lines().next().unwrap()));
            }
        }
    }
    assert_eq!(careless, [""; 0], "start each with `use_language();`");
}

#[test]
fn the_npm_entry_has_a_chunk_for_each_translation() {
    let entry = fs::read_to_string("static/npm/index.mjs").unwrap();
    for (tag, _) in acklab::words::SHIPPED.iter().filter(|(tag, _)| *tag != "en") {
        assert!(entry.contains(&format!("dist/acklab-{tag}.js")), "{tag}");
    }
}
