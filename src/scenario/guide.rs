//! What an author adds to teach with a scenario: steps, questions and tasks.

use super::Scenario;
use super::action::Moment;
use super::record::{Shape, field, record};
use super::settings::POSITIVE;
use super::time::Micros;
use super::validate::Flaw;

record! {
    /// A remark at which the run pauses.
    pub struct Step {
        say: String = String::new() => field("say", "Say", Shape::Text, "The remark.").required(),
        message: Option<u32> = None => field("message", "Message", POSITIVE, "The message whose moment it waits for."),
        when: Option<Moment> = None => field("when", "When", Moment::SHAPE, "The moment."),
        at: Option<Micros> = None => field("at", "At", Shape::DURATION, "A time, in place of a moment."),
    }
}

record! {
    pub struct Question {
        ask: String = String::new() => field("ask", "Ask", Shape::Text, "The question.").required(),
    }
}

record! {
    pub struct Task {
        goal: String = String::new() => field("goal", "Goal", Shape::Text, "What to achieve.").required(),
    }
}

impl Scenario {
    /// Whether the author has added anything that the guide panel shows.
    pub fn is_guided(&self) -> bool {
        !(self.steps.is_empty() && self.questions.is_empty() && self.tasks.is_empty())
    }

    pub(super) fn validate_guide(&self) -> Result<(), Flaw> {
        match self.steps.iter().position(|step| step.at.is_some() && step.when.is_some()) {
            Some(index) => Err(Flaw::in_table("step", index, "at", "give `when` or `at`, not both".into())),
            None => Ok(()),
        }
    }
}
