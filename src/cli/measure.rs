//! `acklab measure`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::status::StatusLine;
use super::{Failure, Verdict, read_scenario};
use crate::measure::{Acks, ConfirmCosts, Measurement, Measuring, Recorded, Storm, Table, WindowCurve};
use crate::say;
use crate::scenario::time::exact;
use crate::scenario::{Chart, QueueType, Scenario};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Subject {
    /// Throughput, confirm latency and what a cut link costs, for four ways to wait
    Confirms,
    /// Throughput over the size of a window or a batch
    Window,
    /// AMPS ack traffic against messages lost before anyone knows
    Acks,
    /// A retry storm under six ways of backing off
    Storm,
    /// The database's load over time in that storm
    Load,
    /// The simulator beside rates measured on a real RabbitMQ
    Fit,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Omitted: the scenario's view.chart, or else confirms, window, acks and storm
    #[arg(ignore_case = true)]
    table: Option<Subject>,
    /// Starts from this scenario's settings; - is standard input
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Changes a setting, as in --set latency=25ms
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Prints CSV in place of text
    #[arg(long, requires = "table")]
    csv: bool,
}

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Verdict {
    let scenario = arguments.scenario.as_deref().map(read_scenario).transpose()?;
    let charts = scenario
        .as_ref()
        .and_then(|scenario| scenario.view.chart)
        .map_or(Chart::ALL.into(), |chart| vec![chart]);
    let subjects =
        arguments.table.map_or_else(|| charts.into_iter().map(Subject::of).collect(), |one| vec![one]);
    if !arguments.set.is_empty() && subjects.len() > 1 {
        return Err(Failure::Input("--set changes one measurement: name its table too".into()));
    }
    for (index, subject) in subjects.into_iter().enumerate() {
        let (table, notes) = subject.measure(scenario.as_ref(), &arguments.set).map_err(Failure::Input)?;
        if arguments.csv {
            out.write_all(table.csv().as_bytes())?;
        } else {
            out.write_all(if index > 0 { b"\n\n" } else { b"" })?;
            print_table(&table, out)?;
            notes.iter().try_for_each(|note| writeln!(out, "\n{note}"))?;
        }
    }
    Ok(true)
}

impl Subject {
    fn of(chart: Chart) -> Subject {
        match chart {
            Chart::Confirms => Subject::Confirms,
            Chart::Window => Subject::Window,
            Chart::Acks => Subject::Acks,
            Chart::Storm => Subject::Storm,
        }
    }

    /// The table, and the sentences that go under it.
    fn measure(
        self,
        scenario: Option<&Scenario>,
        changes: &[String],
    ) -> Result<(Table, Vec<String>), String> {
        let recorded = Recorded::get();
        let told =
            |table, summary, source: Option<String>| (table, [summary].into_iter().chain(source).collect());
        Ok(match self {
            Subject::Confirms => {
                let costs: ConfirmCosts = with_progress(scenario, changes)?;
                told(costs.table(), costs.summary(), recorded.source(&costs.settings))
            }
            Subject::Window => {
                let curve: WindowCurve = with_progress(scenario, changes)?;
                told(curve.table(), curve.summary(), recorded.source(&curve.settings))
            }
            Subject::Acks => {
                let acks: Acks = with_progress(scenario, changes)?;
                told(acks.table(), acks.summary(), None)
            }
            Subject::Storm | Subject::Load => {
                let storm: Storm = with_progress(scenario, changes)?;
                told(
                    if self == Subject::Load { storm.load_table() } else { storm.table() },
                    storm.summary(),
                    None,
                )
            }
            Subject::Fit if scenario.is_some() || !changes.is_empty() => {
                return Err("the fit is of a recording, so it takes no --scenario or --set".into());
            }
            Subject::Fit => {
                let fit = |&queue: &QueueType| {
                    let costs = recorded.fit(queue);
                    let (publish, sync) = (exact(costs.publish), exact(costs.sync));
                    say!(measure_fitted, queue = queue.label(), publish = publish, sync = sync)
                };
                (recorded.table(), QueueType::ALL.iter().map(fit).collect())
            }
        })
    }
}

fn with_progress<M: Measurement>(scenario: Option<&Scenario>, changes: &[String]) -> Result<M, String> {
    let settings = scenario.map_or_else(M::opening, M::settings);
    let mut measuring = Measuring::<M>::new(M::changed(&settings, changes)?)?;
    let mut status = StatusLine::start();
    while !measuring.advance() {
        status.update(|| format!("Measuring: {:3.0}%", 100.0 * measuring.progress()));
    }
    Ok(measuring.finish())
}

fn print_table(table: &Table, out: &mut impl Write) -> io::Result<()> {
    let rows = table.text();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    for row in &rows {
        write!(out, "{:<1$}", row[0], widths[0])?;
        row.iter().zip(&widths).skip(1).try_for_each(|(cell, width)| write!(out, "  {cell:>width$}"))?;
        writeln!(out)?;
    }
    Ok(())
}
