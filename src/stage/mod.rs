//! The moving picture at the head of a diagram: messages as objects, and faults as things that can be seen.
//!
//! [`Objects`] and [`Troubles`] are folded from the events. A [`Stage`] reads them at the playhead, and keeps nothing.

mod cluster;
mod draw;
mod figures;
mod heaps;
mod layout;
mod objects;
mod spot;
mod system;
mod tell;
mod troubles;

pub use cluster::{Cluster, ClusterView, Health, NodeCard};
pub use objects::Objects;
pub use spot::{Kind, Object, Spot};
pub use tell::{File, Tally};
pub use troubles::Troubles;

use crate::diagram::{Canvas, Row};
use crate::run::{Recording, Scene};
use crate::scenario::Micros;
use crate::sim::MessageId;

/// A run at one instant.
pub struct Stage<'a> {
    pub recording: &'a Recording,
    pub canvas: Canvas<'a>,
    pub scene: &'a Scene,
    /// The diagram's latest row.
    pub row: Option<&'a Row>,
    pub now: Micros,
    pub is_finished: bool,
    pub selected: Option<MessageId>,
}
