//! A design review: every way to break a set-up, the fixes, and what the verdict rests on.
//!
//! ```
//! use acklab::finder::{Goal, Reviewer};
//! use acklab::scenario::{GivenKeys, Scenario};
//!
//! let text = "consumer.ack = 'on-receipt'";
//! let scenario = Scenario::from_toml(text)?;
//! let goal = Goal { faults: 1, ..Goal::of(&scenario) };
//! let review = Reviewer::new(&scenario, &goal, GivenKeys::of(text)).finish();
//! assert_eq!(review.risks[0].found.way.name(), "no-loss/acked-on-receipt");
//! assert!(review.to_markdown().contains("consumer.ack=after-work"));
//! # Ok::<(), acklab::scenario::Error>(())
//! ```

mod assumed;
mod diagram;
mod document;
mod own_fix;
mod reviewer;
mod titles;
mod unmodelled;
mod words;

pub use assumed::{Assumed, Assumption};
pub use own_fix::OwnFix;
pub use reviewer::{Reviewer, Stage};
pub use words::{Item, Section};

use super::{Cause, Counterexample, Dilemma, Finding, Fix, Goal, Limit, Way};
use crate::say;
use crate::scenario::spelling::{excerpt, nearest};
use crate::scenario::{Api, GivenKeys, Promise, Scenario};

/// What came of looking for a fix.
#[derive(Clone, Debug, PartialEq)]
pub enum Sought<T> {
    NotSought,
    NoneFound,
    Found(T),
}

impl<T> Sought<T> {
    fn of(found: Option<T>) -> Sought<T> {
        found.map_or(Sought::NoneFound, Sought::Found)
    }

    pub fn found(&self) -> Option<&T> {
        if let Sought::Found(found) = self { Some(found) } else { None }
    }
}

/// One finding of a review.
#[derive(Clone, Debug, PartialEq)]
pub struct Risk {
    pub found: Counterexample,
    /// Whether no setting can guard against it.
    pub is_unguarded: bool,
    pub fix: Sought<OwnFix>,
    /// In Mermaid, unless the run is too long to draw.
    pub diagram: Option<String>,
}

impl Risk {
    fn new(found: Counterexample) -> Risk {
        let api = found.scenario.apis.iter().find(|api| Some(&api.name) == found.way.api.as_ref());
        let takes_no_key = api.is_some_and(|api| api.idempotency_key == Api::NOT_OFFERED);
        let is_unguarded = found.has_no_fix || (found.way.cause == Cause::NoKey && takes_no_key);
        Risk { found, is_unguarded, fix: Sought::NotSought, diagram: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub scenario: Scenario,
    /// Whether the file has no setting at all, as when it was cut short.
    pub is_blank: bool,
    /// The search for every way, accepted or not.
    pub search: Finding,
    /// Those that the file has not accepted. The fewest faults come first, and the unguarded last.
    pub risks: Vec<Risk>,
    pub accepted: Vec<Risk>,
    /// The names in `check.accept` that a whole search, for their promise and with the file's faults, did not find.
    pub gone: Vec<String>,
    /// The smallest change that mends all of `risks` that can be mended.
    pub fix: Sought<Fix>,
    pub dilemma: Option<Dilemma>,
    /// `None` until it has been worked out, and where there is no verdict to rest on anything.
    pub assumed: Option<Assumed>,
}

/// The findings in a review's order: those that are not accepted, and those that are.
fn sorted(findings: Vec<Counterexample>, accepted: &[String]) -> (Vec<Risk>, Vec<Risk>) {
    let mut risks = Vec::from_iter(findings.into_iter().map(Risk::new));
    risks.sort_by_key(|risk| risk.is_unguarded);
    risks.into_iter().partition(|risk| !accepted.iter().any(|name| risk.found.way.is_named(name)))
}

impl Review {
    /// What a search alone shows.
    fn of(scenario: &Scenario, search: Finding, names: &[String], given: &GivenKeys) -> Review {
        let (risks, accepted) = sorted(search.findings.clone(), names);
        let was_sought = |name: &str| {
            search.goal.promises.iter().any(|promise| name.split('/').next() == Some(promise.word()))
        };
        let has_the_files_faults =
            Goal::of(scenario).kinds.iter().all(|kind| search.goal.kinds.contains(kind));
        let is_gone = |name: &&String| {
            search.limit.is_none()
                && has_the_files_faults
                && was_sought(name)
                && !accepted.iter().any(|risk| risk.found.way.is_named(name))
        };
        let gone = names.iter().filter(is_gone).cloned().collect();
        let at_an_api = risks.iter().filter(|risk| risk.found.api.is_some());
        let dilemma = at_an_api.chain(risks.first()).find_map(|risk| risk.found.dilemma());
        let (scenario, fix) = (scenario.clone(), Sought::NotSought);
        let is_blank = *given == GivenKeys::default() && scenario.set_up() == Scenario::default();
        Review { scenario, is_blank, search, risks, accepted, gone, fix, dilemma, assumed: None }
    }

    /// Whether the whole search found nothing but what the file accepts.
    pub fn holds(&self) -> bool {
        self.risks.is_empty() && self.search.limit.is_none()
    }

    /// Why there is no verdict, if there is none.
    pub fn limit(&self) -> Option<Limit> {
        self.search.limit.filter(|_| self.risks.is_empty())
    }
}

/// Says what is wrong with the first name in `check.accept` that no finding could have.
pub fn misnamed_risk(scenario: &Scenario) -> Option<String> {
    let name = scenario.check.accept.iter().find(|name| !Way::is_name(name))?;
    let (promises, causes) = (Promise::ALL.iter().map(|it| it.word()), Cause::ALL.iter().map(|it| it.word()));
    let known = [Vec::from_iter(promises), Vec::from_iter(causes)];
    let mended =
        name.split('/').enumerate().map(|(at, part)| known.get(at).map_or(part, |it| nearest(part, it)));
    let nearest = Vec::from_iter(mended).join("/");
    Some(say!(review_misnamed, name = excerpt(name), nearest = excerpt(&nearest)))
}
