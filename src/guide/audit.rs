//! Checks an author's guide against the simulator, so that its words cannot drift from the runs.

use super::runs::{key, meets, offered_run, solutions};
use super::stops::due;
use crate::analysis::{Recording, Run};
use crate::scenario::Scenario;
use crate::scenario::guide::{Needs, Task};

/// One line for each expectation, step, answer or task that does not do what it says.
pub fn audit(written: &Scenario) -> Vec<String> {
    let recording = Recording::of(written.clone());
    let mut flaws = recording.run.unmet_expectations();
    for (number, step) in (1..).zip(&written.steps) {
        flaws.extend(
            due(step, &recording).is_none().then(|| format!("step {number}: its moment never comes")),
        );
    }
    for (number, question) in (1..).zip(&written.questions) {
        let right = key(question, &recording.run).into_iter().filter(|right| *right).count();
        if question.is_prediction() && right != 1 {
            flaws.push(format!("question {number}: {right} answers come true, and one should"));
        }
        for (place, answer) in (1..).zip(&question.answers) {
            let unmet = match offered_run(written, question, answer) {
                Some(Ok(scenario)) => Run::finished(scenario).unmet_expectations(),
                Some(Err(cause)) => vec![cause],
                None => Vec::new(),
            };
            flaws.extend(unmet.iter().map(|line| format!("question {number}, answer {place}: {line}")));
        }
    }
    for ((number, task), solution) in (1..).zip(&written.tasks).zip(solutions(written)) {
        let flaw = match solution {
            Err(cause) => cause,
            Ok(_) if is_met(task, written, written) => "it is met before the learner does anything".into(),
            Ok(solved) if is_met(task, written, &solved) => continue,
            Ok(_) => "its `set` and `action` do not meet it".into(),
        };
        flaws.push(format!("task {number}: {flaw}"));
    }
    flaws
}

fn is_met(task: &Task, written: &Scenario, scenario: &Scenario) -> bool {
    match task.needs {
        Needs::Finder => super::search_set_up(scenario).finish().holds(),
        _ => meets(task, written, &Run::finished(scenario.clone())),
    }
}
