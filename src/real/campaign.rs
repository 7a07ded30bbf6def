//! A run with no fault, and then one for each fault.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::broker::{Addresses, Broker, Topology};
use super::habits::{Habits, QUIET_MIN};
use super::log::{Log, Seen};
use super::process::adopt_orphans;
pub use super::run::Observation;
use super::run::Run;
use super::{Commands, Fault, Problem};

/// In shorter work, a kill would land at another point in each repeat.
pub const MIDWAY_WORK_MIN: Duration = Duration::from_millis(50);
/// A run mostly waits, so a core can serve several.
const JOBS_PER_CORE: usize = 3;

pub struct Options {
    pub commands: Commands,
    pub addresses: Addresses,
    pub topology: Option<Topology>,
    pub faults: BTreeSet<Fault>,
    /// `None` for these two: as the first run suggests.
    pub jobs: Option<usize>,
    pub quiet: Option<Duration>,
    pub timeout: Duration,
    /// Set it to end the campaign early, and cleanly.
    pub stop: Arc<AtomicBool>,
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
    /// The broker answers, and the run with no fault begins.
    Reached,
    Planned {
        runs: usize,
        jobs: usize,
    },
    Finished(Fault),
    /// A run failed beside others, and is made again by itself.
    Retrying(Fault),
    LeftBehind(String),
}

/// When it returns, no process, folder or virtual host of its own is left, but for those that it reports.
pub fn conduct(options: &Options, report: &(dyn Fn(Progress) + Sync)) -> Result<Campaign, Failure> {
    let broker = Broker::reach(&options.addresses)?;
    report(Progress::Reached);
    let orphanage = adopt_orphans();
    let trials = run_all(&broker, options, report);
    drop(orphanage);
    broker.left_behind().into_iter().for_each(|vhost| report(Progress::LeftBehind(vhost)));
    if options.stop.load(Ordering::SeqCst) {
        return Err(Problem::Interrupted.into());
    }
    let (workers, timeout) = (options.commands.workers.len(), options.timeout);
    Ok(Campaign { broker_version: broker.version, workers, timeout, trials: trials? })
}

fn run_all(
    broker: &Broker,
    options: &Options,
    report: &(dyn Fn(Progress) + Sync),
) -> Result<Vec<Trial>, Failure> {
    let (first, habits) = first_run(broker, options, false)?;
    let mut plan = Vec::new();
    for &fault in &options.faults {
        match &habits.delivering_queues {
            queues if queues.len() > 1 && fault.strikes_a_worker() => {
                plan.extend(queues.iter().map(|queue| (fault, Some(queue.clone()))))
            }
            _ => plan.push((fault, None)),
        }
    }
    let absences = plan.iter().map(|(fault, _)| absence(*fault, &first.log, &habits).map(Attempt::Skipped));
    let attempts: BTreeMap<usize, Attempt> =
        (0..).zip(absences).filter_map(|(index, it)| Some((index, it?))).collect();
    let due = Vec::from_iter((0..plan.len()).filter(|index| !attempts.contains_key(index)));
    // Programs that leave their folder empty keep their state somewhere else, which runs might share.
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let jobs =
        options.jobs.unwrap_or(if habits.use_the_folder { cores * JOBS_PER_CORE } else { 1 }).min(due.len());
    report(Progress::Planned { runs: due.len(), jobs });

    let attempt = |index: usize| {
        let (fault, queue) = plan[index].clone();
        let observed = Run::new(broker, options, habits.clone(), Some(fault), queue)
            .map_err(Failure::from)
            .and_then(|mut run| run.observe().map_err(|problem| run.failure(problem)));
        observed.map_or_else(Attempt::Failed, Attempt::Observed)
    };
    let is_stopped = || options.stop.load(Ordering::SeqCst);
    let (waiting, attempts) = (Mutex::new(due.iter().copied()), Mutex::new(attempts));
    let take = || waiting.lock().expect("a run does not panic").next().filter(|_| !is_stopped());
    thread::scope(|scope| {
        for _ in 0..jobs {
            scope.spawn(|| {
                while let Some(index) = take() {
                    let attempt = attempt(index);
                    if jobs == 1 || !matches!(attempt, Attempt::Failed(_)) {
                        report(Progress::Finished(plan[index].0));
                    }
                    attempts.lock().expect("a run does not panic").insert(index, attempt);
                }
            });
        }
    });
    let mut attempts = attempts.into_inner().expect("a run does not panic");
    // A worker that needs a fixed port or a lock cannot start beside itself.
    for (index, earlier) in attempts.iter_mut().filter(|(_, it)| jobs > 1 && matches!(it, Attempt::Failed(_)))
    {
        if !is_stopped() {
            report(Progress::Retrying(plan[*index].0));
            *earlier = attempt(*index);
            report(Progress::Finished(plan[*index].0));
        }
    }
    let first = Trial { fault: None, queue: None, attempt: Attempt::Observed(first) };
    let trial = |(index, attempt): (usize, Attempt)| Trial {
        fault: Some(plan[index].0),
        queue: plan[index].1.clone(),
        attempt,
    };
    Ok([first].into_iter().chain(attempts.into_iter().map(trial)).collect())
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
