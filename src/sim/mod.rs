//! The simulator: a clock, nodes and the links between them. No I/O, no browser, no prose.

mod agenda;
pub mod backoff;
pub mod brokers;
mod deadlines;
mod engine;
mod event;
mod faults;
mod fifo;
pub mod flow;
pub mod marks;
mod members;
mod network;
mod node;
mod outline;
mod outliner;
mod port;
pub mod protocol;
mod rollout;
mod roster;
pub mod services;
mod setup;
mod simulation;
pub mod topology;
mod triggers;
mod unhashed;
mod what;
mod world;

pub use event::*;
pub use node::{Node, Nodes};
pub use outliner::{Outline, Outliner};
pub use port::Port;
pub use setup::Setup;
pub use simulation::Sim;
pub use what::*;
pub use world::ClientTimer;
