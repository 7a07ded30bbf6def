//! `acklab run`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{Verdict, print_json, printable, read_scenario};
use crate::ledger::Outcome;
use crate::narrate::Wording;
use crate::run::{ApiReport, Recording, Run};
use crate::say;
use crate::scenario::Fate;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario file, or - for standard input
    file: PathBuf,
    /// Prints the report as JSON, with its events
    #[arg(long)]
    json: bool,
}

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Verdict {
    let scenario = read_scenario(&arguments.file)?;
    let unmet = if arguments.json {
        let recording = Recording::of(scenario);
        print_json(&recording.report(), out)?;
        recording.run.unmet_expectations()
    } else {
        let run = Run::finished(scenario);
        print_ledger(&run, out)?;
        run.unmet_expectations()
    };
    out.flush()?;
    unmet.iter().for_each(|unmet| eprintln!("acklab: {}", printable(unmet)));
    Ok(unmet.is_empty())
}

fn print_ledger(run: &Run, out: &mut impl Write) -> io::Result<()> {
    let (ledger, wording, scenario) = (&run.ledger, Wording::new(&run.sim), run.scenario());
    if !scenario.title.is_empty() {
        writeln!(out, "{}\n", printable(&scenario.title))?;
    }
    let mut rows = vec![[
        say!(column_message),
        say!(column_believed),
        say!(column_fate),
        say!(column_worked),
        say!(column_deliveries),
        say!(column_why),
    ]];
    let row = |name: String, Outcome { believed, fate, worked, deliveries, .. }, why: String| {
        let fate = if fate == Fate::Dead { say!(page_tile_dead) } else { fate.label().into() };
        let believed = believed.label().to_owned();
        [printable(&name), believed, fate, worked.to_string(), deliveries.to_string(), printable(&why)]
    };
    for (first, end) in ledger.groups() {
        rows.push(row(scenario.names.span(first, end), ledger.outcome(first), ledger.why(first, &wording)));
        let explanations = scenario.names_lines().then(|| ledger.explanations(first));
        for explanation in explanations.into_iter().flatten().filter(|it| it.queue.is_some()) {
            let (name, why) =
                (wording.queue(explanation.queue.unwrap_or(0)), explanation.words(first, ledger, &wording));
            rows.push(row(format!("  {name}"), ledger.outcome_in(first, explanation.queue), why));
        }
        for ApiReport { api, worked } in ledger.api_reports(first) {
            rows.push(
                [&format!("  {}", printable(&api)), "", "", &worked.to_string(), "", ""].map(String::from),
            );
        }
    }
    let widths =
        [0, 1, 2, 3, 4].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    for row in &rows {
        for (cell, width) in row.iter().zip(widths) {
            write!(out, "{cell:<0$}  ", width.min(60))?;
        }
        writeln!(out, "{}", row[5])?;
    }
    writeln!(out, "\n{}.", ledger.totals().summary())?;
    run.notes().iter().try_for_each(|note| writeln!(out, "{}", printable(note)))
}
