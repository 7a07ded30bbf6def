//! A list of checks as JUnit XML, which CI servers show as test results.

use std::io;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

/// How one check ended. The text is a line that says why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    Failed(String),
    /// It could not be judged.
    Error(String),
    Skipped(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// CI servers follow a case from build to build by its name, so this should hold no count or time.
    pub name: String,
    pub outcome: Outcome,
    /// Any number of lines.
    pub details: String,
}

/// Without the characters that XML forbids, or that a terminal would obey.
fn clean(text: &str) -> String {
    let is_unsafe = |it: char| (it.is_control() && it != '\n') || matches!(it, '\u{fffe}' | '\u{ffff}');
    text.replace(is_unsafe, "\u{fffd}")
}

fn test_case(suite: &str, case: &Case) -> TestCase {
    let (mut status, reason) = match &case.outcome {
        Outcome::Passed => (TestCaseStatus::success(), None),
        Outcome::Failed(why) => (TestCaseStatus::non_success(NonSuccessKind::Failure), Some(why)),
        Outcome::Error(why) => (TestCaseStatus::non_success(NonSuccessKind::Error), Some(why)),
        Outcome::Skipped(why) => (TestCaseStatus::skipped(), Some(why)),
    };
    if let Some(reason) = reason {
        status.set_message(clean(reason)).set_description(clean(&case.details));
    }
    let mut test = TestCase::new(clean(&case.name), status);
    test.set_classname(clean(suite));
    if reason.is_none() && !case.details.is_empty() {
        test.set_system_out(clean(&case.details));
    }
    test
}

/// Writes one suite. It has no times in it, so equal results give equal bytes.
pub fn write(suite: &str, cases: &[Case], out: &mut impl io::Write) -> io::Result<()> {
    let mut tests = TestSuite::new(clean(suite));
    tests.add_test_cases(cases.iter().map(|case| test_case(suite, case)));
    let mut report = Report::new("acklab");
    report.add_test_suite(tests);
    out.write_all(report.to_string().map_err(io::Error::other)?.as_bytes())
}
