//! `acklab check`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::value_parser;

use super::status::StatusLine;
use super::{Failure, Verdict, bad_file, check_report, open_scenario, print_json, printable, read_text};
use crate::finder::{Goal, Review, Reviewer, Stage, misnamed_risk};
use crate::formats::junit;
use crate::say;
use crate::scenario::limits::FILE_BYTES_MAX;
use crate::scenario::{GivenKeys, Scenario};

/// About a tenth of a second.
const STEPS_BETWEEN_REPORTS: u64 = 1_000_000;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    /// With Mermaid diagrams, for a pull request
    Markdown,
    /// JUnit XML, for CI
    Junit,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario file, or - for standard input
    file: PathBuf,
    /// The most faults in one run
    #[arg(long, value_name = "N", default_value_t = Goal::FAULTS,
        value_parser = value_parser!(u32).range(..=i64::from(Goal::FAULTS_MAX)))]
    faults: u32,
    /// Runs of up to this many messages get all of those faults [default: 3, or 1 with several services]
    #[arg(long, value_name = "N",
        value_parser = value_parser!(u32).range(1..=i64::from(Goal::MESSAGES_MAX)))]
    messages: Option<u32>,
    /// Some of all-done,no-loss,no-duplicates,no-stuck,in-order [default: as in the file, or all]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    promises: Option<Vec<String>>,
    /// The faults to try, such as crash-consumer,nack [default: as in the file, or all]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    kinds: Option<Vec<String>>,
    /// Stops after this many simulator steps [default: 200 million, or 2,000 million for a deeper search]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    steps: Option<u64>,
    /// Does not look for a change of settings that mends it
    #[arg(long)]
    no_fix: bool,
    /// How the review is printed
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Verdict {
    let (file, text) = (&arguments.file, read_text(&arguments.file, FILE_BYTES_MAX)?);
    let scenario = open_scenario(&text, file)?;
    if let Some(cause) = misnamed_risk(&scenario) {
        return Err(bad_file(file, cause));
    }
    let reviewer = Reviewer::new(&scenario, &goal(arguments, &scenario)?, GivenKeys::of(&text));
    let review = with_progress(if arguments.no_fix { reviewer.without_fixes() } else { reviewer });
    match if arguments.json { Format::Json } else { arguments.format } {
        Format::Text => print_text(&review, out)?,
        Format::Json => print_json(&check_report::json(&review), out)?,
        Format::Markdown => out.write_all(review.to_markdown().as_bytes())?,
        Format::Junit => junit::write(&file.to_string_lossy(), &check_report::cases(&review), out)?,
    }
    out.flush()?;
    if review.limit().is_some() { Err(Failure::Undecided) } else { Ok(review.holds()) }
}

fn goal(arguments: &Arguments, scenario: &Scenario) -> Result<Goal, Failure> {
    let mut asked = scenario.clone();
    asked.check.promises = arguments.promises.clone().or(asked.check.promises);
    asked.check.faults = arguments.kinds.clone().or(asked.check.faults);
    let as_option = |cause: String| cause.replace("`promises`", "--promises").replace("`faults`", "--kinds");
    let asked = asked.checked().map_err(|error| Failure::Input(as_option(error.cause)))?;
    let Arguments { faults, messages, steps, .. } = *arguments;
    let usual = Goal::of(&asked);
    let goal = Goal { faults, messages: messages.unwrap_or(usual.messages), steps, ..usual };
    if goal.promises.is_empty() && asked.check.promises.as_ref().is_some_and(|promises| !promises.is_empty())
    {
        return Err(bad_file(&arguments.file, "`in-order` is judged within a key, so give `publisher.keys`"));
    }
    // Either would pass every set-up, and check nothing.
    if goal.promises.is_empty() {
        return Err(bad_file(&arguments.file, "[check] lists no promise, so there is nothing to check"));
    }
    if goal.kinds.is_empty() && asked.check.faults.is_some_and(|kinds| !kinds.is_empty()) {
        return Err(bad_file(&arguments.file, "none of the chosen faults can happen to this set-up"));
    }
    Ok(goal)
}

fn with_progress(mut reviewer: Reviewer) -> Review {
    reviewer.use_every_core();
    let mut status = StatusLine::start();
    while !reviewer.advance(STEPS_BETWEEN_REPORTS) {
        status.update(|| match (reviewer.stage(), reviewer.progress()) {
            (Stage::Search, Some(progress)) => progress.sentence(),
            (stage, _) => stage.sentence(),
        });
    }
    reviewer.finish()
}

fn print_text(review: &Review, out: &mut impl Write) -> io::Result<()> {
    out.write_all(review.to_text().as_bytes())?;
    let Some(first) = review.risks.first() else { return Ok(()) };
    writeln!(out, "\n{}\n", say!(review_first_replay))?;
    first.found.scenario.to_toml().lines().try_for_each(|line| writeln!(out, "{}", printable(line)))
}
