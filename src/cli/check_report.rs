//! A review for programs to read: as JSON, and as the cases of a JUnit report.

use serde_json::{Value, json};

use crate::finder::{Counterexample, Edit, Limit, Review, Risk, Way};
use crate::formats::junit::{Case, Outcome};
use crate::say;

fn spelled(changes: &[Edit]) -> Vec<String> {
    changes.iter().map(Edit::spelled).collect()
}

fn run(found: &Counterexample) -> Value {
    json!({
        "promise": found.promise.word(),
        "faults": found.faults(),
        "scenario": found.scenario.to_toml(),
        "message": found.message,
        "why": found.why,
    })
}

fn finding(risk: &Risk) -> Value {
    let (mut fields, way) = (run(&risk.found), &risk.found.way);
    fields["name"] = json!(way.name());
    fields["title"] = json!(way.title());
    fields["steps"] = json!(risk.found.recipe());
    fields["diagram"] = json!(risk.diagram);
    fields["fix"] = json!(risk.fix.found().map(|fix| json!({
        "changes": spelled(&fix.changes),
        "faults": fix.faults,
        "prices": fix.prices,
        "opens": Vec::from_iter(fix.opens.iter().map(Way::name)),
    })));
    fields
}

pub fn json(review: &Review) -> Value {
    let findings = Vec::from_iter(review.risks.iter().map(finding));
    json!({
        "holds": review.holds(),
        "runs": review.search.tally.runs,
        "counterexample": findings.first(),
        "limit": review.limit().map(Limit::word),
        "coverage": review.search.coverage(),
        "fix": review.fix.found().map(|fix| json!({
            "changes": spelled(&fix.changes),
            "faults": fix.finding.goal.faults,
            "prices": fix.prices(),
            "leaves": Vec::from_iter(
                review.risks.iter().filter(|risk| !fix.mends(&risk.found)).map(|risk| risk.found.way.name())
            ),
        })),
        "choices": review.dilemma.as_ref().map(|dilemma| dilemma.sides.each_ref().map(run)),
        "findings": findings,
        "complete": review.search.limit.is_none(),
        "accepted": Vec::from_iter(review.accepted.iter().map(finding)),
        "no_longer_found": review.gone,
        "assumed": review.assumed.as_ref().map(|assumed| assumed.spelled()).unwrap_or_default(),
        "not_modelled": review.unmodelled(),
    })
}

/// A case for each finding and each promise that was kept, and one for the search, which has the whole review.
pub fn cases(review: &Review) -> Vec<Case> {
    let case = |risk: &Risk, outcome| Case { name: risk.found.way.name(), outcome, details: risk.to_text() };
    let passed = |name: &str, details| Case { name: name.into(), outcome: Outcome::Passed, details };
    let failed = review.risks.iter().map(|risk| {
        let Counterexample { way, .. } = &risk.found;
        case(risk, Outcome::Failed(say!(review_side, side = way.title(), why = risk.found.headline())))
    });
    let skipped = review
        .accepted
        .iter()
        .map(|risk| case(risk, Outcome::Skipped(say!(review_is_accepted, title = risk.found.way.title()))));
    let kept = review.search.kept().into_iter().filter(|_| review.search.limit.is_none());
    let mut cases = Vec::from_iter(failed.chain(skipped));
    cases.extend(kept.map(|(promise, sentence)| passed(promise.word(), sentence)));
    for name in &review.gone {
        cases.retain(|case| case.name != *name);
        cases.push(passed(name, say!(review_gone)));
    }
    let outcome = review.search.limit.map_or(Outcome::Passed, |limit| Outcome::Error(limit.sentence()));
    cases.push(Case { name: "search".into(), outcome, details: review.to_text() });
    cases
}
