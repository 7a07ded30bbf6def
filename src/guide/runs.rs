//! The runs that answers and tasks describe, and what a run shows of them.

use crate::finder::{Finding, Goal, Job, search};
use crate::run::Run;
use crate::say;
use crate::scenario::guide::{Answer, Question, Task};
use crate::scenario::{Action, Expect, LeftOut, Promise, Scenario};

fn varied(
    base: &Scenario,
    set: &[String],
    actions: &[Action],
    expects: &[Expect],
) -> Result<Scenario, String> {
    let mut scenario = base.with_all(set)?;
    scenario.actions.extend_from_slice(actions);
    (scenario.expects, scenario.view.quiz) = (expects.to_vec(), false);
    scenario.checked().map_err(|error| error.cause)
}

/// The run that an answer offers, if it describes one. An error says why it cannot be made.
pub fn offered_run(
    written: &Scenario,
    question: &Question,
    answer: &Answer,
) -> Option<Result<Scenario, String>> {
    let describes = !(answer.set.is_empty() && answer.actions.is_empty() && answer.expects.is_empty());
    (describes && !question.is_prediction())
        .then(|| varied(written, &answer.set, &answer.actions, &answer.expects))
}

/// The author's way to meet each task. Each goes on from the one before, as a learner does.
pub fn solutions(written: &Scenario) -> Vec<Result<Scenario, String>> {
    let mut reached = written.clone();
    let solve = |task: &Task| {
        let solved = varied(&reached, &task.set, &task.actions, &[])?;
        reached = solved.clone();
        Ok(solved)
    };
    written.tasks.iter().map(solve).collect()
}

pub(super) fn shows(run: &Run, expect: &Expect) -> bool {
    run.unmet(expect).is_empty()
}

/// For each answer, whether it is right.
pub(super) fn key(question: &Question, run: &Run) -> Vec<bool> {
    let came_true = |answer: &Answer| answer.expects.iter().all(|expect| shows(run, expect));
    question
        .answers
        .iter()
        .map(|it| if question.is_prediction() { came_true(it) } else { it.right })
        .collect()
}

/// A task is about the settings, whatever faults the learner has tried on them.
///
/// `all-done` is asked of a learner unless the lab breaks it and the author's own solution does too: a lab about a typo may leave the typo in.
pub fn search_set_up(scenario: &Scenario, written: &Scenario) -> Job<Finding> {
    let mut goal = Goal::of(scenario);
    let leaves_work_undone = |solved: &Scenario| {
        let mut run = Run::without_explanations(solved.set_up());
        run.finish();
        run.ledger.breach(Promise::AllDone).is_some()
    };
    if written.check.promises.is_none()
        && leaves_work_undone(written)
        && solutions(written).iter().flatten().last().is_some_and(leaves_work_undone)
    {
        goal.promises.retain(|promise| *promise != Promise::AllDone);
    }
    search(&Scenario { actions: Vec::new(), ..scenario.clone() }, &goal)
}

/// Taking away the fault, the messages or the work is no way to meet a goal.
pub(super) fn is_as_hard(scenario: &Scenario, written: &Scenario) -> bool {
    scenario.does_the_work_of(written)
        && scenario.publisher.messages >= written.publisher.messages
        && written.actions.iter().all(|action| scenario.actions.iter().any(|own| own.is_same_as(action)))
}

/// Why a design that does less than the author's meets no task.
pub(super) fn objection(left_out: LeftOut) -> String {
    match left_out {
        LeftOut::Service(service) => say!(system_lacks_service, service = service),
        LeftOut::Binding(service, key) => say!(system_lacks_binding, service = service, key = key),
        LeftOut::Step(service, step) => say!(system_lacks_step, service = service, step = step.to_string()),
        LeftOut::Api(api) => say!(system_lacks_api, api = &api.name),
        LeftOut::LackOfKey(api) => say!(system_lacks_no_key, api = &api.name),
        LeftOut::RuleOnRepeats(api) if api.may_repeat => say!(system_lacks_repeat, api = &api.name),
        LeftOut::RuleOnRepeats(api) => say!(system_lacks_once, api = &api.name),
        LeftOut::Keys => say!(system_lacks_keys),
    }
}
