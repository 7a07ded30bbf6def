//! The sequence diagram as plain data: rows, their drawing, and the exports.

mod align;
mod draw;
mod fold;
pub mod markup;
mod mermaid;
mod names;
pub mod route;
mod rows;
mod services;
mod svg;
mod trail;

pub use align::Aligned;
pub use draw::{CONSUMER_LANES_MAX, Canvas, ROW_HEIGHT, colour_class, shortened, text_width};
pub use mermaid::{to_mermaid, to_short_mermaid};
pub use names::NAMES_HEIGHT;
pub use rows::{Diagram, Ends, Lanes, Row, RowKind};
pub use svg::to_svg;
