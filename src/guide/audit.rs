//! Checks an author's guide against the simulator, so that its words cannot drift from the runs.

use super::runs::{key, offered_run, search_set_up, solutions};
use super::stops::due;
use super::{Marker, Refusal, Story};
use crate::run::{Recording, Run};
use crate::scenario::Scenario;
use crate::scenario::guide::{Answer, Needs};

/// One line for each expectation, step, answer, task or move that does not do what it says.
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
                None if question.is_prediction() => prediction_flaws(written, answer),
                None => Vec::new(),
            };
            flaws.extend(unmet.iter().map(|line| format!("question {number}, answer {place}: {line}")));
        }
    }
    let marker = Marker::new(written);
    for (index, solution) in solutions(written).into_iter().enumerate() {
        let is_met = |scenario: &Scenario| is_met(&marker, index, scenario);
        let is_shown_at_once = || {
            !matches!(marker.mark(index, &recording.run), Err(Refusal::NotShown | Refusal::LacksAction(_)))
        };
        let mut report = |flaw: &str| flaws.push(format!("task {}: {flaw}", index + 1));
        match solution {
            Err(cause) => report(&cause),
            Ok(_) if is_met(written) || is_shown_at_once() => {
                report("it is met before the learner does anything")
            }
            Ok(solved) if !is_met(&solved) => report("its `set` and `action` do not meet it"),
            Ok(solved) => {
                let start = Scenario { actions: solved.actions, ..marker.briefs[index].start.clone() };
                for other in &written.tasks[index].others {
                    match start.with_all(&other.set).and_then(|it| it.checked().map_err(|error| error.cause))
                    {
                        Err(cause) => report(&cause),
                        Ok(cured) if other.right && !is_met(&cured) => {
                            report(&format!(
                                "`{}` is marked right, and does not meet it",
                                other.set.join("`, `")
                            ));
                        }
                        Ok(_) => {}
                    }
                }
            }
        }
    }
    flaws.extend((0..).map_while(|index| Story::at(written, index)).flat_map(Story::flaws));
    flaws
}

/// A prediction is about the file's own run, so it can change nothing and name only what that run has.
fn prediction_flaws(written: &Scenario, answer: &Answer) -> Vec<String> {
    let changes = !(answer.set.is_empty() && answer.actions.is_empty());
    let unused = changes.then(|| "its `set` and `action` do nothing, as no answer is marked `right`".into());
    let misnamed = Scenario { expects: answer.expects.clone(), ..written.clone() }.checked().err();
    unused.into_iter().chain(misnamed.map(|error| error.cause)).collect()
}

fn is_met(marker: &Marker, index: usize, scenario: &Scenario) -> bool {
    match marker.written.tasks[index].needs {
        Needs::Finder => {
            marker.mark_design(index, scenario).is_ok()
                && search_set_up(scenario, &marker.written).finish().holds()
        }
        _ => marker.mark(index, &Run::finished(scenario.clone())).is_ok(),
    }
}
