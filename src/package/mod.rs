//! A lab or a course in the forms that other people's pages and platforms take.

mod files;
mod scorm;
pub mod snippet;

pub use files::{Scripts, file_stem, offline_page, scorm_lab};
pub use scorm::scorm;

use crate::scenario::Scenario;

/// What a frame, a window or a platform calls the lab.
fn title(scenario: &Scenario) -> &str {
    if scenario.title.trim().is_empty() { "acklab" } else { &scenario.title }
}
