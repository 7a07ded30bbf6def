//! An assignment without its answers.

use crate::scenario::guide::{Answer, Question, Task};
use crate::scenario::{Scenario, View};

impl Scenario {
    /// Whether there is anything that [`Scenario::student_copy`] would leave out.
    pub fn can_make_student_copy(&self) -> bool {
        self.has_answers() && !self.view.student_copy
    }

    /// The same lab, in which a question is only its wording and a task only its goal.
    ///
    /// It names what stays, so that a key which is added later stays out.
    pub fn student_copy(&self) -> Scenario {
        let answer = |it: &Answer| Answer { say: it.say.clone(), ..Answer::default() };
        let question = |it: &Question| Question {
            ask: it.ask.clone(),
            answers: it.answers.iter().map(answer).collect(),
        };
        Scenario {
            title: self.title.clone(),
            about: self.about.clone(),
            names: self.names.clone(),
            // A comparison is often with the cure.
            view: View { student_copy: true, compare: None, ..self.view.clone() },
            check: self.check.clone(),
            actions: self.actions.clone(),
            steps: self.steps.clone(),
            questions: self.questions.iter().map(question).collect(),
            tasks: self.tasks.iter().map(|it| Task { goal: it.goal.clone(), ..Task::default() }).collect(),
            ..self.set_up()
        }
    }
}
