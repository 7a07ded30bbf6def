//! The simulator: a clock, links, a publisher, a broker and consumers. No I/O, no browser, no prose.

mod agenda;
mod amps;
pub mod backoff;
pub mod broker;
mod confirms;
mod consumer;
mod database;
mod deadlines;
mod engine;
mod event;
mod faults;
mod folders;
pub mod host;
mod network;
pub mod protocol;
mod publisher;
pub mod rabbitmq;
mod roster;
mod setup;
mod triggers;
mod world;

pub use engine::Sim;
pub use event::*;
pub use setup::{Group, Setup};
