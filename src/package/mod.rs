//! A lab or a course in the forms that other people's pages and platforms take.

mod files;
mod scorm;
pub mod snippet;

pub use files::{Scripts, catalogue_script, file_stem, offline_page, scorm_lab};
pub use scorm::scorm;

use crate::scenario::{Scenario, link};

/// A lab to hand out: its author's text, comments and all, and what that says.
#[derive(Clone, Default, PartialEq)]
pub struct Handout {
    pub text: String,
    pub scenario: Scenario,
}

impl Handout {
    pub fn link(&self) -> String {
        link::encode(&self.text)
    }

    /// What a frame, a window or a platform calls the lab.
    fn title(&self) -> &str {
        if self.scenario.title.trim().is_empty() { "acklab" } else { &self.scenario.title }
    }

    /// The text, ready for something to follow it on a line of its own.
    fn lines(&self) -> String {
        let is_open = !self.text.is_empty() && !self.text.ends_with('\n');
        self.text.clone() + if is_open { "\n" } else { "" }
    }
}
