//! The browser side: two wasm modules, built from this one crate.
//!
//! [`lab`] is the first load, and [`tools`] is fetched when one of its panels opens.

pub mod lab;
pub mod tools;
pub mod widgets;
