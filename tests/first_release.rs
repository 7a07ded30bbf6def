//! The files and links of the first release still open. `tests/course.rs` has its saved progress.

use std::collections::BTreeMap;

use acklab::run::Run;
use acklab::scenario::{Scenario, link};
use acklab::session::{Command, Session};

/// A file of `scenarios/` at commit 7400ded, and the link that the code of that commit made of it.
#[derive(serde::Deserialize)]
struct Stored {
    file: String,
    link: String,
}

fn stored() -> BTreeMap<String, Stored> {
    let all: BTreeMap<_, _> = serde_json::from_str(include_str!("inputs/scenarios-7400ded.json")).unwrap();
    assert_eq!(all.len(), 51);
    all
}

#[test]
fn each_file_and_its_link_open_in_a_lab_as_the_same_scenario() {
    for (name, Stored { file, link }) in stored() {
        let opened = [file, link::decode(&link).expect(&name)].map(|text| {
            let mut session = Session::default();
            session.apply(Command::Open(text)).expect(&name);
            session.document.scenario.clone()
        });
        assert_eq!(opened[0], opened[1], "{name}");
    }
}

#[test]
fn each_file_shows_what_it_expected_but_for_the_outcomes_that_the_changelog_names() {
    for (name, Stored { file, .. }) in stored() {
        let unmet = Run::finished(Scenario::from_toml(&file).expect(&name)).unmet_expectations();
        let known: &[&str] = match name.as_str() {
            // A plain AMPS client has no handler that gets the ack for a success.
            "amps-sampling" => &["m1000: expected believed confirmed, got sent"],
            // An idempotent consumer skips a repeat at once, and so acks it within the timeout.
            "incident-brokers-patience" => &["m1: expected fate dead, got done"],
            _ => &[],
        };
        assert_eq!(unmet, known, "{name}");
    }
}
