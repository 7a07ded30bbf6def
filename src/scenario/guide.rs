//! What an author adds to teach with a scenario: steps, questions, tasks and chapters. [`crate::guide`] acts on them.

use super::record::{Field, Shape, choice, field, record};
use super::settings::POSITIVE;
use super::time::Micros;
use super::validate::{At, Flaw};
use super::{Action, Edit, Expect, Moment, Scenario};
use crate::words::ids;

const HINTS_MAX: usize = 9;
const OTHERS_MAX: usize = 20;

const SAY: Field = field("say", ids::key_guide_say, Shape::Text).required();
const WHY: Field = field("why", ids::key_guide_why, Shape::Text);
const SET: Field = field("set", ids::key_guide_set, Shape::List);
const ACTIONS: Field = field("action", ids::key_guide_action, Shape::Tables);
const EXPECTS: Field = field("expect", ids::key_guide_expect, Shape::Tables);

record! {
    /// A remark at which the run pauses.
    pub struct Step {
        say: String = String::new() => SAY,
        message: Option<u32> = None => field("message", ids::key_step_message, POSITIVE),
        when: Option<Moment> = None => field("when", ids::key_step_when, Moment::SHAPE),
        service: Option<String> = None => field("service", ids::key_step_service, Shape::Text),
        at: Option<Micros> = None => field("at", ids::key_step_at, Shape::DURATION),
    }
}

record! {
    pub struct Question {
        ask: String = String::new() => field("ask", ids::key_question_ask, Shape::Text).required(),
        answers: Vec<Answer> = Vec::new() => field("answer", ids::key_question_answer, Shape::Tables),
    }
}

record! {
    pub struct Answer {
        say: String = String::new() => SAY,
        right: bool = false => field("right", ids::key_answer_right, Shape::Flag),
        why: String = String::new() => WHY,
        set: Vec<String> = Vec::new() => SET,
        actions: Vec<Action> = Vec::new() => ACTIONS,
        expects: Vec<Expect> = Vec::new() => EXPECTS,
    }
}

choice! {
    /// What must agree that a task's goal is met.
    pub enum Needs {
        Every = "every", needs_every;
        Any = "any", needs_any;
        Finder = "finder", needs_finder;
    }
}

record! {
    /// A goal, with one way to meet it in `set` and `action`.
    pub struct Task {
        goal: String = String::new() => field("goal", ids::key_task_goal, Shape::Text).required(),
        needs: Needs = Needs::Every => field("needs", ids::key_task_needs, Needs::SHAPE),
        within: Option<u32> = None => field("within", ids::key_task_within, POSITIVE),
        hints: Vec<String> = Vec::new() => field("hints", ids::key_task_hints, Shape::List),
        why: String = String::new() => WHY,
        set: Vec<String> = Vec::new() => SET,
        actions: Vec<Action> = Vec::new() => ACTIONS,
        expects: Vec<Expect> = Vec::new() => EXPECTS,
        others: Vec<Other> = Vec::new() => field("other", ids::key_task_other, Shape::Tables),
    }
}

record! {
    /// Another change that a learner may try on a task, with the author's verdict on it.
    pub struct Other {
        set: Vec<String> = Vec::new() => SET.required(),
        right: bool = false => field("right", ids::key_other_right, Shape::Flag),
        why: String = String::new() => WHY.required(),
    }
}

record! {
    /// One part of a story: something to break, and the way to mend it.
    pub struct Chapter {
        title: String = String::new() => field("title", ids::key_chapter_title, Shape::Text).required(),
        moves: Vec<Move> = Vec::new() => field("move", ids::key_chapter_move, Shape::Tables),
    }
}

record! {
    /// One control of a chapter, with the words for the run once it and those before it are made.
    pub struct Move {
        label: String = String::new() => field("label", ids::key_move_label, Shape::Text).required(),
        help: String = String::new() => field("help", ids::key_move_help, Shape::Text),
        say: String = String::new() => field("say", ids::key_move_say, Shape::Text).required(),
        why: String = String::new() => WHY,
        set: Vec<String> = Vec::new() => SET,
        actions: Vec<Action> = Vec::new() => ACTIONS,
        expects: Vec<Expect> = Vec::new() => EXPECTS,
    }
}

impl Move {
    pub fn is_switch(&self) -> bool {
        !self.set.is_empty()
    }
}

impl Question {
    /// Whether the run decides which answer is right.
    pub fn is_prediction(&self) -> bool {
        !self.answers.iter().any(|answer| answer.right)
            && self.answers.iter().any(|it| !it.expects.is_empty())
    }
}

impl Scenario {
    /// Whether the author has added anything that the guide panel shows.
    pub fn is_guided(&self) -> bool {
        self.is_story() || self.has_coach()
    }

    pub fn is_story(&self) -> bool {
        !self.chapters.is_empty()
    }

    fn has_coach(&self) -> bool {
        !(self.steps.is_empty() && self.questions.is_empty() && self.tasks.is_empty())
    }

    /// No rule here depends on a setting, or it could refuse a learner's change.
    pub(super) fn validate_guide(&self) -> Result<(), Flaw> {
        let readable = |at: At, set: &[String]| {
            set.iter().try_for_each(|text| Edit::parse(text).map(drop)).map_err(|cause| at.flaw("set", cause))
        };
        for (index, step) in self.steps.iter().enumerate() {
            let at = At("step", index);
            at.require(step.at.is_none() || step.when.is_none(), "at", "give `when` or `at`, not both")?;
            at.require(step.message.is_none() || step.when.is_some(), "message", "this needs `when`")?;
        }
        for (index, question) in self.questions.iter().enumerate() {
            let at = At("question", index);
            at.require((2..10).contains(&question.answers.len()), "ask", "give 2 to 9 answers")?;
            for answer in &question.answers {
                let judged = question.answers.iter().any(|it| it.right) || !answer.expects.is_empty();
                at.require(
                    judged || self.view.student_copy,
                    "ask",
                    "mark an answer `right`, or give each an `expect`",
                )?;
                let is_bare = *answer == Answer { say: answer.say.clone(), ..Answer::default() };
                at.require(
                    is_bare || !self.view.student_copy,
                    "ask",
                    "in a student copy, an answer has only `say`",
                )?;
                readable(at, &answer.set)?;
            }
        }
        for (index, task) in self.tasks.iter().enumerate() {
            let at = At("task", index);
            let judged = task.expects.is_empty() == (task.needs == Needs::Finder);
            let is_bare = *task == Task { goal: task.goal.clone(), ..Task::default() };
            at.require(
                is_bare || !self.view.student_copy,
                "goal",
                "in a student copy, a task has only its `goal`",
            )?;
            at.require(
                judged || self.view.student_copy,
                "goal",
                "give one of `expect` and `needs = \"finder\"`",
            )?;
            let is_ranged = task.within.is_none() || task.needs == Needs::Any;
            at.require(is_ranged, "within", "this needs `needs = \"any\"`")?;
            at.require(task.hints.len() <= HINTS_MAX, "hints", "give at most 9 hints")?;
            at.require(task.others.len() <= OTHERS_MAX, "goal", "give at most 20 [[task.other]] tables")?;
            readable(at, &task.set)?;
            for other in &task.others {
                at.require(!other.set.is_empty(), "goal", "give each [[task.other]] a change in `set`")?;
                readable(at, &other.set)?;
            }
        }
        for (index, chapter) in self.chapters.iter().enumerate() {
            let at = At("chapter", index);
            at.require(!self.has_coach(), "title", "a file with chapters takes no step, question or task")?;
            at.require(!chapter.moves.is_empty(), "title", "give it a [[chapter.move]]")?;
            for own in &chapter.moves {
                at.require(
                    own.set.is_empty() != own.actions.is_empty(),
                    "title",
                    "give each move one of `set` and `action`",
                )?;
                at.require(!own.expects.is_empty(), "title", "give each move an `expect`")?;
                readable(at, &own.set)?;
            }
        }
        Ok(())
    }
}
