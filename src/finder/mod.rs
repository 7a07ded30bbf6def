//! Finds a way to break a set-up, and the smallest change of settings that mends it.
//!
//! ```
//! use acklab::finder::{Goal, search};
//! use acklab::scenario::{Promise, Scenario};
//!
//! let scenario = Scenario::from_toml("consumer.ack = 'on-receipt'")?;
//! let finding = search(&scenario, &Goal::of(&scenario)).finish();
//! let found = finding.counterexample().unwrap();
//! assert_eq!((found.promise, found.faults()), (Promise::NoLoss, 1));
//! # Ok::<(), acklab::scenario::Error>(())
//! ```

mod alike;
mod batch;
mod branch;
mod candidates;
mod cause;
mod counterexample;
mod dilemma;
mod dormant;
mod finding;
mod finds;
mod fix;
mod job;
mod judge;
mod lengths;
mod own_run;
mod pass;
mod plan;
mod prune;
mod review;
mod rules;
mod search;
mod sieve;
mod sites;
mod way;

pub use crate::scenario::{Edit, Table};
pub use cause::Cause;
pub use counterexample::Counterexample;
pub use dilemma::Dilemma;
pub use finding::{Finding, Limit, Verdict};
pub use fix::{Fix, find_fix};
pub use job::{Job, Progress};
pub use pass::Tally;
pub use plan::{Goal, Seek, Threshold, Tier};
pub use review::{
    Assumed, Assumption, Item, OwnFix, Review, Reviewer, Risk, Section, Sought, Stage, misnamed_risk,
};
pub use search::search;
pub use way::{Breach, Way};
