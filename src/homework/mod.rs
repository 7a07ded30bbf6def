//! Homework: the copy that students get, the file that each hands in, and the marks.
//!
//! The command and the page both mark with a [`Grader`].

mod grader;
mod hand_in;
mod marks;
mod reach;
mod student_copy;

pub use grader::Grader;
pub use hand_in::{HAND_IN_BYTES_MAX, HandIn, NAME_CHARS_MAX};
pub use marks::{Marks, Row};
