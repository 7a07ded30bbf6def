//! `acklab test`: the simulator's faults, on someone's real programs and a real RabbitMQ.
//!
//! A [`campaign`] is a run with no fault, and then one for each fault. In a run, the programs reach the broker
//! through a [`proxy`], which injects the fault and keeps a [`log`]. [`judge`] gives that log to the ledger.

pub mod broker;
pub mod campaign;
mod fault;
mod habits;
pub mod judge;
pub mod log;
mod problem;
mod process;
mod programs;
pub mod proxy;
pub mod report;
mod run;

pub use fault::Fault;
pub use problem::{Problem, Unrest};
pub use programs::Commands;

/// These can stand in for two options, to keep a password off the command line. No program inherits them.
pub const BROKER_VARIABLE: &str = "ACKLAB_BROKER";
pub const MANAGEMENT_VARIABLE: &str = "ACKLAB_MANAGEMENT";
