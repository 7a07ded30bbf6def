//! Replays cases recorded from a real RabbitMQ through the broker that the page runs.

mod player;
mod witness;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use player::Player;

/// How many times a cluster's case is replayed, each with other luck in its races.
const SEEDS: u64 = 48;

/// What each step saw. One that is not waited for has `None`.
type Outcome = Vec<Option<Vec<Value>>>;

/// The steps' own outcome, and then each that `or` lists by its differences.
fn recorded_outcomes(case: &Value, steps: &[Value]) -> Result<Vec<Outcome>, String> {
    let outcome = |changes: &Value| {
        let saw = |(number, step): (usize, &Value)| match changes.get(number.to_string()).or(step.get("saw"))
        {
            Some(Value::Array(events)) => Ok(Some(events.iter().map(without_text).collect())),
            _ if step["settle"] == false => Ok(None),
            _ => Err(format!("step {number} has not been recorded")),
        };
        (1..).zip(steps).map(saw).collect()
    };
    std::iter::once(&Value::Null).chain(case["or"].as_array().into_iter().flatten()).map(outcome).collect()
}

fn without_text(event: &Value) -> Value {
    let mut event = event.clone();
    event.as_object_mut().map(|fields| fields.remove("text"));
    event
}

/// Which of the `outcomes` a replay has, or the first step at which it has none of them.
fn replay(steps: &[Value], outcomes: &[Outcome], nodes: u8, seed: u64) -> Result<usize, String> {
    let consumers = steps.iter().filter_map(|step| step["consumer"].as_str()).collect();
    let mut player = Player::new(consumers, nodes, seed);
    let mut possible = Vec::from_iter(0..outcomes.len());
    for (index, step) in steps.iter().enumerate() {
        let saw = player.play(step).map_err(|cause| format!("step {}: {cause}", index + 1))?;
        let recorded = &outcomes[possible[0]][index];
        possible.retain(|outcome| outcomes[*outcome][index] == saw);
        if possible.is_empty() {
            return Err(format!(
                "step {} ({}), seed {seed}\n    RabbitMQ: {}\n    acklab:   {}",
                index + 1,
                step["do"],
                json!(recorded),
                json!(saw)
            ));
        }
    }
    Ok(possible[0])
}

/// The first way in which a case differs from its replays. Each must have a recorded outcome, and each outcome a replay.
fn difference(case: &Value) -> Result<(), String> {
    let steps = case["steps"].as_array().ok_or("it has no steps")?;
    let outcomes = recorded_outcomes(case, steps)?;
    let nodes = case["nodes"].as_u64().unwrap_or(1) as u8;
    let seeds = 0..if nodes > 1 { SEEDS } else { 1 };
    let reached = seeds.map(|seed| replay(steps, &outcomes, nodes, seed)).collect::<Result<Vec<_>, _>>()?;
    match (0..outcomes.len()).find(|outcome| !reached.contains(outcome)) {
        Some(missed) => Err(format!("no seed gives outcome {} of {}", missed + 1, outcomes.len())),
        None => Ok(()),
    }
}

fn read(path: &Path) -> Result<Value, String> {
    serde_json::from_slice(&std::fs::read(path).map_err(|error| error.to_string())?)
        .map_err(|error| error.to_string())
}

fn own_folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rabbitmq").join(name)
}

#[test]
fn every_recorded_case_replays_event_for_event() {
    replay_folder(&std::env::var_os("ACKLAB_CASES").map_or_else(|| own_folder("cases"), PathBuf::from));
}

#[test]
fn every_case_of_a_cluster_replays_with_exactly_its_recorded_outcomes() {
    replay_folder(&own_folder("cluster"));
}

fn replay_folder(folder: &Path) {
    let files = std::fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut paths: Vec<PathBuf> = files.map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.sort();
    assert!(!paths.is_empty(), "{} has no cases", folder.display());

    let differs = |path: &PathBuf| {
        let cause = read(path).and_then(|case| difference(&case)).err()?;
        Some(format!("{}: {cause}", path.file_stem().unwrap().display()))
    };
    let differences: Vec<String> = paths.iter().filter_map(differs).collect();
    assert!(
        differences.is_empty(),
        "{} of {} cases differ:\n{}",
        differences.len(),
        paths.len(),
        differences.join("\n")
    );
    println!("{} cases match", paths.len());
}

#[test]
fn an_unknown_step_or_argument_fails_its_case() {
    for (step, named) in [
        (json!({"do": "federate", "saw": []}), "federate"),
        (json!({"do": "wait", "ms": 1, "twice": true, "saw": []}), "twice"),
        (
            json!({"do": "queue", "name": "q", "type": "classic", "args": {"x-max-priority": 3}, "saw": []}),
            "x-max-priority",
        ),
    ] {
        assert!(difference(&json!({"steps": [step]})).unwrap_err().contains(named));
    }
}

#[test]
fn a_case_with_another_outcome_fails() {
    let case =
        json!({"steps": [{"do": "look", "queue": "q", "saw": [{"ev": "depth", "queue": "q", "ready": 0}]}]});
    assert!(difference(&case).unwrap_err().contains("missing"));
}

#[test]
fn a_race_fails_if_it_lacks_an_outcome_or_has_one_that_cannot_happen() {
    let race = read(&own_folder("cluster/two-down-in-turn.json")).unwrap();
    let with_others = |others: Vec<Value>| {
        let mut case = race.clone();
        case["or"] = json!(others);
        difference(&case).unwrap_err()
    };
    assert!(with_others(Vec::new()).contains("look"));
    let impossible = json!({"4": [{"ev": "nack", "ch": "p", "seq": 1}]});
    assert!(with_others(vec![race["or"][0].clone(), impossible]).contains("no seed gives outcome 3"));
}
