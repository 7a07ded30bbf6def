//! A lab or a course in the forms that other people's pages and platforms take.

mod scorm;

pub use scorm::scorm;
