//! The `acklab` command.

mod check;
mod check_report;
mod code;
mod export;
mod grade;
mod guide;
mod import;
mod language;
mod measure;
mod run;
mod status;
#[cfg(unix)]
mod test;

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::scenario::Scenario;
use crate::scenario::limits::FILE_BYTES_MAX;

/// See where a message gets lost.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Runs a scenario and prints its ledger. Exits 1 if an [[expect]] fails.
    Run(run::Arguments),
    /// Prints what confirms cost and what jitter buys, as measured by the simulator.
    Measure(measure::Arguments),
    /// Reviews a design for every way to lose, repeat or strand a message. Exits 1 if it finds one, and 3 if it stops at a limit.
    Check(check::Arguments),
    /// Injects faults between your own programs and a RabbitMQ. Exits 1 if work is lost or done twice.
    #[cfg(unix)]
    Test(test::Arguments),
    /// Prints the diagram of a scenario's run.
    Export(export::Arguments),
    /// Prints the JSON Schema of a scenario file, for an editor.
    Schema,
    /// Prints the scenario's publisher or consumer as a program.
    Code(code::Arguments),
    /// Checks a scenario's steps, answers and tasks against their runs. Exits 1 if one is wrong.
    Guide(guide::Arguments),
    /// Marks hand-ins by running each again under the teacher's file, and prints CSV.
    Grade(grade::Arguments),
    /// Prints a scenario without its answers or hints, to hand out as homework.
    StudentCopy(grade::CopyArguments),
    /// Prints a scenario for one route through a RabbitMQ definitions export.
    Import(import::Arguments),
    /// Helps to translate acklab: prints the English catalogue, or checks another.
    #[command(subcommand)]
    Language(language::Arguments),
}

/// Why a command could not do its job. It exits with 2, unless the variant says otherwise.
#[derive(Debug)]
enum Failure {
    Input(String),
    Output(io::Error),
    /// It has said why itself.
    #[cfg(unix)]
    Told,
    /// It has said why it has no verdict, and exits with 3.
    Undecided,
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

/// Whether what the command looked at was as it should be.
type Verdict = Result<bool, Failure>;

pub fn main() -> ExitCode {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let matches = language::with_option(Command::command()).get_matches();
    let command = Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let verdict = language::follow_option(&matches).and_then(|()| match command {
        Command::Language(arguments) => language::execute(&arguments, &mut out),
        Command::Export(arguments) => export::execute(&arguments, &mut out),
        Command::Schema => {
            print_json(&crate::scenario::schema::schema(), &mut out).map(|()| true).map_err(Failure::from)
        }
        Command::Run(arguments) => run::execute(&arguments, &mut out),
        Command::Measure(arguments) => measure::execute(&arguments, &mut out),
        Command::Check(arguments) => check::execute(&arguments, &mut out),
        #[cfg(unix)]
        Command::Test(arguments) => test::execute(arguments, &mut out),
        Command::Code(arguments) => code::execute(&arguments, &mut out),
        Command::Guide(arguments) => guide::execute(&arguments, &mut out),
        Command::Grade(arguments) => grade::execute(&arguments, &mut out),
        Command::StudentCopy(arguments) => grade::print_student_copy(&arguments, &mut out),
        Command::Import(arguments) => import::execute(arguments, &mut out),
    });
    let cause = match verdict.and_then(|good| Ok(out.flush().map(|()| good)?)) {
        Ok(good) => return ExitCode::from(u8::from(!good)),
        // The reader, such as `head`, has all that it wants.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::from(141);
        }
        Err(Failure::Output(error)) => format!("cannot write: {error}"),
        #[cfg(unix)]
        Err(Failure::Told) => return ExitCode::from(2),
        Err(Failure::Undecided) => return ExitCode::from(3),
        Err(Failure::Input(cause)) => cause,
    };
    eprintln!("acklab: {}", printable(&cause));
    ExitCode::from(2)
}

/// Someone's text, without the control characters that a terminal would obey.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

fn bad_file(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Input(format!("{}: {cause}", path.display()))
}

/// Reads a file, or standard input for `-`, of at most `limit` bytes.
fn read_text(path: &Path, limit: usize) -> Result<String, Failure> {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(|error| bad_file(path, error))?),
    };
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|error| bad_file(path, error))?;
    if bytes.len() > limit {
        return Err(bad_file(path, format!("the file is over the size limit of {limit} bytes")));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, ..) => {
            let line =
                text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)).unwrap_or(0) + 1;
            Err(bad_file(path, format!("line {line}: this is not UTF-8 text; save the file as UTF-8")))
        }
    }
}

fn read_scenario(path: &Path) -> Result<Scenario, Failure> {
    open_scenario(&read_text(path, FILE_BYTES_MAX)?, path)
}

/// From here on, the command speaks the language that the scenario names.
fn open_scenario(text: &str, path: &Path) -> Result<Scenario, Failure> {
    let scenario = Scenario::from_toml(text).map_err(|error| bad_file(path, error))?;
    language::follow_file(&scenario, path)?;
    Ok(scenario)
}

fn print_json(value: &impl serde::Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(EscapeControls(&mut *out), value)?;
    writeln!(out)
}

/// JSON lets U+007F to U+009F stand in a string as they are, and a terminal would obey them.
struct EscapeControls<W>(W);

impl<W: Write> Write for EscapeControls<W> {
    /// `serde_json` never splits a character between two writes.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // In UTF-8 they start with one of these two bytes.
        if !bytes.iter().any(|byte| matches!(byte, 0x7f | 0xc2)) {
            return self.0.write_all(bytes).map(|()| bytes.len());
        }
        let is_raw_control = |character: &char| ('\x7f'..='\u{9f}').contains(character);
        let mut rest = str::from_utf8(bytes).map_err(io::Error::other)?;
        while let Some((at, control)) = rest.char_indices().find(|(_, it)| is_raw_control(it)) {
            write!(self.0, "{}\\u{:04x}", &rest[..at], control as u32)?;
            rest = &rest[at + control.len_utf8()..];
        }
        self.0.write_all(rest.as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
