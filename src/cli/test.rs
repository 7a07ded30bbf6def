//! `acklab test`.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use clap::builder::NonEmptyStringValueParser as NonEmpty;
use clap::value_parser;
use serde_json::json;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::{flag, low_level};

use super::status::StatusLine;
use super::{Failure, Verdict, bad_file, print_json, printable, read_text};
use crate::formats::{junit, markdown};
use crate::import::EXPORT_BYTES_MAX;
use crate::real::broker::{Addresses, Broker, Topology};
use crate::real::campaign::{self, Attempt, Campaign, Options, Progress};
use crate::real::judge::Judgement;
use crate::real::{BROKER_VARIABLE, Commands, Fault, MANAGEMENT_VARIABLE, report};
use crate::say;
use crate::scenario::spelling::nearest;
use crate::words::listed;

const USUAL_BROKER: &str = "amqp://guest:guest@localhost:5672";
const WORKERS_MAX: usize = 8;
const DURATION_MAX: Duration = Duration::from_secs(3_600);

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
    Junit,
    /// One file that plays each run
    Html,
}

#[derive(clap::Args)]
#[command(after_help = "\
The shell runs each command with AMQP_URL, ACKLAB_ID and ACKLAB_DIR, an empty folder that is new for each run.
Each program must connect to AMQP_URL. It exits with 1 if a promise breaks, and with 2 if it could not test.

Faults: cut-publish, cut-confirm, nack, unroutable, duplicate, cut-delivery, cut-ack, kill-after-delivery,
kill-midway, kill-after-ack, kill-before-ack")]
pub struct Arguments {
    /// Declares the queues, consumes and keeps running. It may be given several times
    #[arg(long, value_name = "CMD", required = true, value_parser = NonEmpty::new())]
    worker: Vec<String>,
    /// Publishes one message with ACKLAB_ID in its body, and exits with 0 if it believes it sent
    #[arg(long, value_name = "CMD", value_parser = NonEmpty::new())]
    publish: String,
    /// Prints a line with the id for each time that the work was done
    #[arg(long, value_name = "CMD", value_parser = NonEmpty::new())]
    effects: String,
    /// A RabbitMQ without TLS, and an administrator's login [default: ACKLAB_BROKER, or amqp://guest:guest@localhost:5672]
    #[arg(long, value_name = "URL")]
    broker: Option<String>,
    /// Its management API [default: ACKLAB_MANAGEMENT, or port 15672 of the broker's host, with the same login]
    #[arg(long, value_name = "URL")]
    management: Option<String>,
    /// The faults to try, such as nack,kill-after-ack [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    kinds: Option<Vec<String>>,
    /// An export whose exchanges, queues, bindings and policies each run starts with
    #[arg(long, value_name = "DEFINITIONS.json")]
    definitions: Option<PathBuf>,
    /// Which virtual host of that export [default: /, or else the one with the most queues]
    #[arg(long, value_name = "NAME", requires = "definitions")]
    vhost: Option<String>,
    /// Runs at a time [default: 3 for each core if the programs write in ACKLAB_DIR, or else 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=64))]
    jobs: Option<u16>,
    /// How long nothing must happen before a run is over [default: 1s, or more for long work]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    quiet_time: Option<Duration>,
    /// How long to wait for a program to start, for --effects, and for a run to come to rest
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "30s")]
    timeout: Duration,
    /// What to print
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Also writes the report to a .html, .xml (JUnit), .md, .json or .txt file. It may be given several times
    #[arg(long, value_name = "FILE")]
    report: Vec<PathBuf>,
}

fn duration(text: &str) -> Result<Duration, String> {
    let duration = humantime::parse_duration(text).ok();
    duration.filter(|it| !it.is_zero() && *it <= DURATION_MAX).ok_or_else(|| say!(real_bad_duration))
}

pub fn execute(arguments: Arguments, out: &mut impl Write) -> Verdict {
    let files: Vec<_> =
        arguments.report.iter().map(|path| Ok((path, format_of(path)?))).collect::<Result<_, Failure>>()?;
    // CI looks for these files, and must not find those of an earlier campaign.
    let report_error = |cause: &str| {
        files.iter().try_for_each(|&(path, format)| {
            write_error(path, format, cause).map_err(|error| bad_file(path, error))
        })
    };
    let options = match options(&arguments) {
        Err(Failure::Input(cause)) => return report_error(&cause).and(Err(Failure::Input(cause))),
        options => options?,
    };
    let campaign = match conduct(&options)? {
        Ok(campaign) => campaign,
        Err(failure) => {
            tell_failure("", &failure, options.timeout);
            report_error(&failure.problem.sentence(options.timeout))?;
            return Err(Failure::Told);
        }
    };
    let judgement = Judgement::of(&campaign);
    for trial in &campaign.trials {
        if let (Some(fault), Attempt::Failed(failure)) = (trial.fault, &trial.attempt) {
            tell_failure(&format!("{}: ", fault.word()), failure, options.timeout);
        }
    }
    // The files are written even if nobody reads the output, and the other way round.
    let printed = write(&judgement, if arguments.json { Format::Json } else { arguments.format }, out)
        .and_then(|()| out.flush());
    for (path, format) in files {
        let mut bytes = Vec::new();
        write(&judgement, format, &mut bytes)?;
        fs::write(path, bytes).map_err(|error| bad_file(path, error))?;
    }
    printed?;
    match judgement.findings().next() {
        None if !judgement.holds() => Err(Failure::Input(judgement.headline())),
        finding => Ok(finding.is_none()),
    }
}

/// Checked before the runs, so that their results are not lost to a typing mistake.
fn format_of(path: &Path) -> Result<Format, Failure> {
    if path.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir()) {
        return Err(bad_file(path, say!(real_no_report_folder)));
    }
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("html" | "htm") => Ok(Format::Html),
        Some("xml") => Ok(Format::Junit),
        Some("md") => Ok(Format::Markdown),
        Some("json") => Ok(Format::Json),
        Some("txt") => Ok(Format::Text),
        _ => Err(bad_file(path, say!(real_bad_report_name))),
    }
}

fn write(judgement: &Judgement, format: Format, out: &mut impl Write) -> io::Result<()> {
    match format {
        Format::Text => {
            report::lines(judgement).iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
        }
        Format::Json => print_json(&report::json(judgement), out),
        Format::Markdown => out.write_all(report::markdown(judgement).as_bytes()),
        Format::Junit => report::junit(judgement, out),
        Format::Html => out.write_all(report::html(judgement).as_bytes()),
    }
}

fn write_error(path: &Path, format: Format, cause: &str) -> io::Result<()> {
    let mut file = fs::File::create(path)?;
    match format {
        Format::Text => writeln!(file, "{}", printable(cause)),
        Format::Json => print_json(
            &json!({ "holds": false, "runs": 0, "findings": [], "results": [], "error": cause }),
            &mut file,
        ),
        Format::Markdown => writeln!(file, "{}", markdown::text(cause)),
        Format::Junit => {
            let case = junit::Case {
                name: "none".into(),
                outcome: junit::Outcome::Error(cause.into()),
                details: cause.into(),
            };
            junit::write("acklab test", &[case], &mut file)
        }
        Format::Html => file.write_all(report::error_html(cause).as_bytes()),
    }
}

fn options(arguments: &Arguments) -> Result<Options, Failure> {
    let Arguments { worker, publish, effects, broker, management, vhost, timeout, .. } = arguments;
    if worker.len() > WORKERS_MAX {
        return Err(Failure::Input(say!(real_too_many_workers, count = WORKERS_MAX)));
    }
    let or_variable = |option: &Option<String>, name| {
        option.clone().or(std::env::var(name).ok().filter(|it| !it.is_empty()))
    };
    let (broker, management) =
        (or_variable(broker, BROKER_VARIABLE), or_variable(management, MANAGEMENT_VARIABLE));
    let topology = |path: &PathBuf| {
        Topology::of_export(&read_text(path, EXPORT_BYTES_MAX)?, vhost.as_deref())
            .map_err(|cause| bad_file(path, cause))
    };
    Ok(Options {
        commands: Commands { workers: worker.clone(), publish: publish.clone(), effects: effects.clone() },
        addresses: Addresses::parse(broker.as_deref().unwrap_or(USUAL_BROKER), management.as_deref())
            .map_err(|it| Failure::Input(it.sentence(*timeout)))?,
        topology: arguments.definitions.as_ref().map(topology).transpose()?,
        faults: arguments.kinds.as_deref().map_or(Ok(Fault::ALL.into()), faults)?,
        jobs: arguments.jobs.map(usize::from),
        quiet: arguments.quiet_time,
        timeout: *timeout,
        stop: Arc::new(AtomicBool::new(false)),
    })
}

fn faults(words: &[String]) -> Result<BTreeSet<Fault>, Failure> {
    let (known, mut faults) = (Fault::ALL.map(Fault::word), BTreeSet::new());
    for word in words.iter().map(|word| word.trim()) {
        let named = Fault::named(word);
        if named.is_empty() {
            let cause = say!(
                real_unknown_kind,
                word = word,
                nearest = nearest(word, &known),
                faults = listed(&known)
            );
            return Err(Failure::Input(cause));
        }
        faults.extend(named);
    }
    Ok(faults)
}

/// A terminal that has closed must not keep the runs from being cleared away, so a failed write is no error.
fn tell(line: &str) {
    _ = writeln!(io::stderr(), "{}", printable(line));
}

fn tell_failure(heading: &str, campaign::Failure { problem, output }: &campaign::Failure, timeout: Duration) {
    tell(&format!("acklab: {heading}{}", problem.sentence(timeout)));
    if !output.trim().is_empty() {
        tell(&say!(real_output));
        output.lines().for_each(|line| tell(&format!("  {}", line.replace('\t', "    "))));
    }
}

/// The campaign has a thread of its own, so that signals come to this one and interrupt none of its requests.
fn conduct(options: &Options) -> io::Result<Result<Campaign, campaign::Failure>> {
    let broker = &match Broker::reach(&options.addresses, options.timeout) {
        Ok(broker) => broker,
        Err(problem) => return Ok(Err(problem.into())),
    };
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
        flag::register_usize(signal, caught.clone(), signal as usize)?;
        flag::register(signal, options.stop.clone())?;
    }
    let (sender, receiver) = mpsc::channel();
    let result = thread::scope(|scope| {
        let campaign =
            scope.spawn(move || campaign::conduct(broker, options, &|progress| _ = sender.send(progress)));
        show_progress(receiver);
        campaign.join().expect("a campaign does not panic")
    });
    match caught.load(Ordering::SeqCst) {
        0 => {}
        signal => low_level::emulate_default_handler(signal as i32)?,
    }
    Ok(result)
}

/// One line on a terminal, and a line for each run in a log.
fn show_progress(receiver: mpsc::Receiver<Progress>) {
    let (mut status, mut line, mut finished, mut all) = (StatusLine::start(), String::new(), 0, 0);
    loop {
        match receiver.recv_timeout(Duration::from_millis(100)) {
            Ok(progress) => {
                let is_kept = matches!(progress, Progress::LeftBehind(_)) || !io::stderr().is_terminal();
                line = match progress {
                    Progress::Started => say!(real_progress_first),
                    Progress::Planned { runs, jobs } => {
                        all = runs;
                        say!(real_progress_planned, runs = runs, jobs = jobs)
                    }
                    Progress::Finished(fault) => {
                        finished += 1;
                        say!(real_progress_finished, number = finished, runs = all, fault = fault.word())
                    }
                    Progress::Retrying(fault) => say!(real_progress_retrying, fault = fault.word()),
                    Progress::LeftBehind(vhost) => say!(real_left_behind, vhost = vhost),
                };
                if is_kept {
                    status = StatusLine::start();
                    tell(&std::mem::take(&mut line));
                }
            }
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => return,
        }
        status.update(|| line.clone());
    }
}
