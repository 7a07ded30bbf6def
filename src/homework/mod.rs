//! Homework: the copy that students get, the file that each hands in, and the marks.
//!
//! The command and the page both mark with a [`Marker`].

mod hand_in;
mod marker;
mod marks;
mod reach;
mod student_copy;

pub use hand_in::{HAND_IN_BYTES_MAX, HandIn, NAME_CHARS_MAX};
pub use marker::Marker;
pub use marks::{Marks, Row};
