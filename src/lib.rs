//! See where a message gets lost: a deterministic simulator of publisher confirms and consumer acks.
//!
//! A run is a pure function of its [`Scenario`](scenario::Scenario):
//!
//! ```
//! use acklab::run::Run;
//! use acklab::scenario::{Belief, Fate, Scenario};
//!
//! let scenario = Scenario::from_toml(
//!     r#"
//!     [publisher]
//!     routing-key = "ordr.created"
//!     mandatory = false
//!     "#,
//! )?;
//! let first = Run::finished(scenario).ledger.outcome(1);
//! assert_eq!((first.believed, first.fate), (Belief::Confirmed, Fate::Lost));
//! # Ok::<(), acklab::scenario::Error>(())
//! ```

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod code;
pub mod diagram;
pub mod explain;
pub mod finder;
pub mod formats;
pub mod glossary;
pub mod guide;
pub mod homework;
pub mod import;
pub mod job;
pub mod lecture;
pub mod ledger;
pub mod measure;
pub mod narrate;
pub mod package;
#[cfg(unix)]
pub mod real;
pub mod run;
pub mod scenario;
pub mod session;
pub mod sim;
pub mod stage;
#[cfg(all(target_arch = "wasm32", feature = "web"))]
pub mod ui;
pub mod words;
