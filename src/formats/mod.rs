//! The formats in which a command reports: Markdown for people, and JUnit XML for CI.

#[cfg(not(target_arch = "wasm32"))]
pub mod junit;
pub mod markdown;
