//! The formats of what acklab writes: HTML and Markdown for people, and JUnit XML for CI.

pub mod html;
#[cfg(not(target_arch = "wasm32"))]
pub mod junit;
pub mod markdown;
