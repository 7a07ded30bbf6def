//! Replays cases recorded from a real RabbitMQ through the broker that the page runs.

mod player;
mod witness;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use player::Player;

/// The first way in which a case differs from its replay.
fn difference(case: &Value) -> Result<(), String> {
    let steps = case["steps"].as_array().ok_or("it has no steps")?;
    let mut player = Player::new(steps.iter().filter_map(|step| step["consumer"].as_str()).collect());
    for (number, step) in (1..).zip(steps) {
        let saw = player.play(step).map_err(|cause| format!("step {number}: {cause}"))?;
        let mut recorded =
            step["saw"].as_array().ok_or(format!("step {number} has not been recorded"))?.clone();
        for event in recorded.iter_mut().filter_map(Value::as_object_mut) {
            event.remove("text");
        }
        if saw != recorded {
            return Err(format!(
                "step {number} ({})\n    RabbitMQ: {}\n    acklab:   {}",
                step["do"],
                json!(recorded),
                json!(saw)
            ));
        }
    }
    Ok(())
}

fn read(path: &Path) -> Result<Value, String> {
    serde_json::from_slice(&std::fs::read(path).map_err(|error| error.to_string())?)
        .map_err(|error| error.to_string())
}

#[test]
fn every_recorded_case_replays_event_for_event() {
    let own = || Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rabbitmq/cases");
    let folder = std::env::var_os("ACKLAB_CASES").map_or_else(own, PathBuf::from);
    let files = std::fs::read_dir(&folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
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
