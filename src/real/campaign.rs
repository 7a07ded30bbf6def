//! A run with no fault, and then one for each fault.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use super::broker::{Addresses, Broker, Topology};
use super::habits::{Habits, QUIET_MIN};
use super::log::{Log, Seen};
use super::process::adopt_orphans;
pub use super::run::Observation;
use super::run::Run;
use super::{Commands, Fault, Problem, Unrest};

/// In shorter work, a kill would land at another point in each repeat.
pub const MIDWAY_WORK_MIN: Duration = Duration::from_millis(50);
/// Short work can end before the kill after its early ack lands, so `kill-after-ack` is then tried this often.
const RACE_TRIES: usize = 3;
/// A run mostly waits, so a core can serve several.
const JOBS_PER_CORE: usize = 3;

pub struct Options {
    pub commands: Commands,
    pub addresses: Addresses,
    pub topology: Option<Topology>,
    pub faults: BTreeSet<Fault>,
    /// How many runs are made at a time. With `None`, the first run decides.
    pub jobs: Option<usize>,
    /// How long nothing must happen before a run is over. With `None`, the first run decides.
    pub quiet: Option<Duration>,
    pub timeout: Duration,
    /// Set it to end the campaign early, and cleanly.
    pub stop: Arc<AtomicBool>,
}

impl Options {
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::SeqCst)
    }
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub problem: Problem,
    /// The end of what the program at fault printed. It can hold a body, so it is for no report.
    pub output: String,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Failure {
        Failure { problem, output: String::new() }
    }
}

/// Why a fault cannot strike these programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    NoConfirms,
    NoAcks,
    Alternate,
    ShortWork,
    /// The run was made, and its moment did not come.
    NeverFired,
}

#[derive(Clone, Debug)]
pub enum Attempt {
    Observed(Observation),
    Skipped(Absence),
    Failed(Failure),
}

impl Attempt {
    /// A worker that needs a fixed port or a lock cannot start, or start again, beside itself.
    fn may_have_been_crowded(&self) -> bool {
        matches!(
            self,
            Attempt::Failed(_) | Attempt::Observed(Observation { unrest: Some(Unrest::NotConsuming), .. })
        )
    }

    /// Of two tries of one fault, the one in which the work was not done exactly once counts.
    fn shows_more_than(&self, other: &Attempt) -> bool {
        let rank = |attempt: &Attempt| match attempt {
            Attempt::Observed(it) if it.unrest.is_none() => 1 + u8::from(it.log.effects() != 1),
            _ => 0,
        };
        rank(self) > rank(other)
    }
}

/// One fault, or none, and what came of it.
#[derive(Clone, Debug)]
pub struct Trial {
    pub fault: Option<Fault>,
    /// Where several queues deliver the message, the one whose worker is struck.
    pub queue: Option<String>,
    pub attempt: Attempt,
}

pub struct Campaign {
    pub broker_version: String,
    pub workers: usize,
    pub timeout: Duration,
    /// The first has no fault.
    pub trials: Vec<Trial>,
}

pub enum Progress {
    Started,
    Planned {
        runs: usize,
        jobs: usize,
    },
    Finished(Fault),
    /// A run failed beside others, and is made again by itself.
    Retrying(Fault),
    LeftBehind(String),
}

type Reporter<'a> = &'a (dyn Fn(Progress) + Sync);

/// When it returns, no process, folder or virtual host of its own is left, but for those that it reports.
pub fn conduct(broker: &Broker, options: &Options, report: Reporter) -> Result<Campaign, Failure> {
    let orphanage = adopt_orphans();
    let trials = run_all(broker, options, report);
    drop(orphanage);
    broker.left_behind().into_iter().for_each(|vhost| report(Progress::LeftBehind(vhost)));
    if options.is_stopped() {
        return Err(Problem::Interrupted.into());
    }
    let (workers, timeout) = (options.commands.workers.len(), options.timeout);
    Ok(Campaign { broker_version: broker.version.clone(), workers, timeout, trials: trials? })
}

/// A fault, and the queue whose worker it strikes.
type Aim = (Fault, Option<String>);

fn run_all(broker: &Broker, options: &Options, report: Reporter) -> Result<Vec<Trial>, Failure> {
    report(Progress::Started);
    let (first, habits) = first_run(broker, options, false)?;
    let (mut attempts, mut due) = (BTreeMap::new(), Vec::new());
    for aim in aims(options, &habits) {
        match absence(aim.0, &first.log, &habits) {
            Some(absence) => _ = attempts.insert(aim, Attempt::Skipped(absence)),
            None if aim.0 == Fault::KillAfterAck && habits.work < MIDWAY_WORK_MIN => {
                due.extend(vec![aim; RACE_TRIES])
            }
            None => due.push(aim),
        }
    }
    // Programs that leave their folder empty keep their state somewhere else, which runs might share.
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let usual_jobs = if habits.use_the_folder { cores * JOBS_PER_CORE } else { 1 };
    let jobs = options.jobs.unwrap_or(usual_jobs).min(due.len());
    report(Progress::Planned { runs: due.len(), jobs });
    let attempt = |(fault, queue): &Aim| {
        let observed = Run::new(broker, options, habits.clone(), Some(*fault), queue.clone())
            .map_err(Failure::from)
            .and_then(|mut run| run.observe().map_err(|problem| run.failure(problem)));
        observed.map_or_else(Attempt::Failed, Attempt::Observed)
    };
    for (aim, attempt) in attempt_all(&due, jobs, options, report, attempt) {
        if attempts.get(aim).is_none_or(|earlier| attempt.shows_more_than(earlier)) {
            attempts.insert(aim.clone(), attempt);
        }
    }
    let first = Trial { fault: None, queue: None, attempt: Attempt::Observed(first) };
    let others =
        attempts.into_iter().map(|((fault, queue), attempt)| Trial { fault: Some(fault), queue, attempt });
    Ok([first].into_iter().chain(others).collect())
}

fn aims(options: &Options, Habits { delivering_queues: queues, .. }: &Habits) -> Vec<Aim> {
    let of = |&fault: &Fault| match queues.len() > 1 && fault.strikes_a_worker() {
        true => queues.iter().map(|queue| (fault, Some(queue.clone()))).collect(),
        false => vec![(fault, None)],
    };
    options.faults.iter().flat_map(of).collect()
}

fn attempt_all<'a>(
    due: &'a [Aim],
    jobs: usize,
    options: &Options,
    report: Reporter,
    attempt: impl Fn(&Aim) -> Attempt + Sync,
) -> Vec<(&'a Aim, Attempt)> {
    let (next, is_redone) = (AtomicUsize::new(0), |it: &Attempt| jobs > 1 && it.may_have_been_crowded());
    let job = || {
        let mut attempts = Vec::new();
        while let Some(aim) = due.get(next.fetch_add(1, Ordering::SeqCst)).filter(|_| !options.is_stopped()) {
            let attempt = attempt(aim);
            if !is_redone(&attempt) {
                report(Progress::Finished(aim.0));
            }
            attempts.push((aim, attempt));
        }
        attempts
    };
    let mut attempts: Vec<_> = thread::scope(|scope| {
        let threads = Vec::from_iter((0..jobs).map(|_| scope.spawn(job)));
        threads.into_iter().flat_map(|thread| thread.join().expect("a run does not panic")).collect()
    });
    for (aim, earlier) in attempts.iter_mut().filter(|(_, it)| is_redone(it) && !options.is_stopped()) {
        report(Progress::Retrying(aim.0));
        *earlier = attempt(aim);
        report(Progress::Finished(aim.0));
    }
    attempts
}

fn first_run(
    broker: &Broker,
    options: &Options,
    is_id_hidden: bool,
) -> Result<(Observation, Habits), Failure> {
    let habits = Habits { is_id_hidden, quiet: options.quiet.unwrap_or(QUIET_MIN), ..Habits::default() };
    let mut run = Run::new(broker, options, habits, None, None)?;
    let observation = run.observe().map_err(|problem| run.failure(problem))?;
    let log = &observation.log;
    let was_published = log.has(|seen| matches!(seen, Seen::Published { .. }));
    let problem = match (observation.unrest, log.effects()) {
        _ if log.believes() == Some(false) => Some(Problem::PublisherFailed),
        (Some(unrest), _) => Some(Problem::Restless(unrest)),
        // A body that is compressed or encrypted hides the id.
        _ if !was_published && observation.publisher_has_sent && !is_id_hidden => {
            drop(run);
            return first_run(broker, options, true);
        }
        _ if !was_published => Some(Problem::NothingPublished),
        _ if log.handlings().next().is_none() => Some(Problem::NothingDelivered),
        (None, 0) => Some(Problem::NoEffect),
        (None, 1) => None,
        (None, effects) => Some(Problem::SeveralEffects(effects)),
    };
    if let Some(problem) = problem {
        return Err(run.failure(problem));
    }
    Ok((observation, run.habits()?))
}

fn absence(fault: Fault, first: &Log, habits: &Habits) -> Option<Absence> {
    // With several queues, the first run has followed only one of them.
    let is_only_queue = habits.delivering_queues.len() == 1;
    match fault {
        Fault::CutConfirm if !first.asks_for_confirms() => Some(Absence::NoConfirms),
        Fault::Unroutable if habits.has_alternate => Some(Absence::Alternate),
        Fault::CutAck | Fault::KillAfterAck | Fault::KillBeforeAck
            if is_only_queue && first.has_auto_ack() =>
        {
            Some(Absence::NoAcks)
        }
        Fault::KillMidway if habits.work < MIDWAY_WORK_MIN => Some(Absence::ShortWork),
        _ => None,
    }
}
