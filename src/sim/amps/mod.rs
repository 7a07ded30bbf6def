//! AMPS's publish side, as its documentation describes it. No server was run to check it.

mod client;
mod server;

pub(super) use client::AmpsClient;
pub use server::AmpsServer;
