//! The user's commands in one run: its folder, its processes, and the count of its effects.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use tempfile::TempDir;

use super::Problem;
use super::log::WorkerId;
use super::process::{Process, Tail};
use super::proxy::Supervisor;
use super::proxy::tap::{Duty, Party};

/// More lines than this are counted as this many.
const EFFECTS_MAX: u32 = 1_000;
/// `--effects` can fail for a moment, as when a worker has locked its database.
const COUNT_TRIES: u32 = 3;
const RETRY_PAUSE: Duration = Duration::from_millis(200);
/// A shell's statuses for a command that it could not run.
const NOT_RUN: [i32; 2] = [126, 127];

/// Each is run by the shell.
#[derive(Clone, Debug)]
pub struct Commands {
    pub workers: Vec<String>,
    pub publish: String,
    pub effects: String,
}

#[derive(Clone, Default)]
pub struct Workers(Arc<Mutex<Vec<Process>>>);

impl Workers {
    pub fn lock(&self) -> MutexGuard<'_, Vec<Process>> {
        self.0.lock().expect("nothing panics with this lock")
    }
}

impl Supervisor for (Workers, Sender<Duty>) {
    fn freeze(&self, worker: WorkerId) {
        self.0.lock().get(usize::from(worker)).into_iter().for_each(Process::freeze);
    }

    fn take_on(&self, duty: Duty) {
        _ = self.1.send(duty);
    }
}

/// Dropping it kills every program, and then deletes the folder.
pub struct Programs<'a> {
    commands: &'a Commands,
    id: String,
    /// Each party's `AMQP_URL`.
    urls: Vec<(Party, String)>,
    pub workers: Workers,
    pub publisher: Option<Process>,
    /// The end of what each party's latest process has printed.
    tails: Vec<(Party, Tail)>,
    /// How `--effects` exits when nothing has been done, as `cat` does with 1 for a file that is not there yet.
    pub idle_status: Option<i32>,
    folder: TempDir,
}

impl Drop for Programs<'_> {
    fn drop(&mut self) {
        self.workers.lock().clear();
        self.publisher = None;
    }
}

impl<'a> Programs<'a> {
    pub fn new(
        commands: &'a Commands,
        id: String,
        urls: Vec<(Party, String)>,
        workers: Workers,
    ) -> io::Result<Programs<'a>> {
        let folder = tempfile::Builder::new().prefix("acklab-test-").tempdir()?;
        Ok(Programs {
            commands,
            id,
            urls,
            workers,
            publisher: None,
            tails: Vec::new(),
            idle_status: None,
            folder,
        })
    }

    fn start(&mut self, party: Party) -> io::Result<Process> {
        let script = match party {
            Party::Publisher => &self.commands.publish,
            Party::Worker(worker) => &self.commands.workers[usize::from(worker)],
            Party::Effects => &self.commands.effects,
        };
        let (_, url) = self.urls.iter().find(|(owner, _)| *owner == party).expect("each party has a port");
        let folder = self.folder.path().to_string_lossy();
        let environment = [("AMQP_URL", &**url), ("ACKLAB_DIR", &*folder), ("ACKLAB_ID", &*self.id)];
        let process = Process::start(script, &environment, (party == Party::Effects).then_some(&self.id))?;
        self.tails.retain(|(owner, _)| *owner != party);
        self.tails.push((party, process.tail.clone()));
        Ok(process)
    }

    /// Workers are first started in their order.
    pub fn start_worker(&mut self, worker: WorkerId) -> io::Result<()> {
        let process = self.start(Party::Worker(worker))?;
        let mut workers = self.workers.lock();
        match workers.get_mut(usize::from(worker)) {
            Some(earlier) => *earlier = process,
            None => workers.push(process),
        }
        Ok(())
    }

    pub fn start_publisher(&mut self) -> io::Result<()> {
        self.publisher = Some(self.start(Party::Publisher)?);
        Ok(())
    }

    pub fn output_of(&self, party: Party) -> String {
        self.tails.iter().find(|(owner, _)| *owner == party).map(|(_, tail)| tail.text()).unwrap_or_default()
    }

    /// For each file or folder in `ACKLAB_DIR`, how long ago it was last written.
    pub fn file_ages(&self) -> Vec<Duration> {
        let entries = fs::read_dir(self.folder.path()).into_iter().flatten().flatten();
        entries
            .filter_map(|it| Some(it.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default()))
            .collect()
    }

    /// Runs `--effects` once, and gives its count and its exit status.
    pub fn run_effects(&mut self, timeout: Duration, stop: &AtomicBool) -> Result<(u32, i32), Problem> {
        let (mut process, started) = (self.start(Party::Effects)?, Instant::now());
        let status = loop {
            match process.status() {
                Some(status) => break status,
                None if stop.load(Ordering::SeqCst) => return Err(Problem::Interrupted),
                None if started.elapsed() > timeout => return Err(Problem::EffectsHung),
                None => thread::sleep(Duration::from_millis(2)),
            }
        };
        let count = process.count().ok_or(Problem::EffectsHung)?;
        let status = status.code().filter(|code| !NOT_RUN.contains(code)).ok_or(Problem::EffectsFailed)?;
        Ok((count.min(EFFECTS_MAX), status))
    }

    /// How often the work has been done, which was `earlier` at the last count.
    pub fn count_effects(
        &mut self,
        earlier: u32,
        timeout: Duration,
        stop: &AtomicBool,
    ) -> Result<u32, Problem> {
        let mut problem = Problem::EffectsFailed;
        for _ in 0..COUNT_TRIES {
            let (count, status) = self.run_effects(timeout, stop)?;
            // `grep` exits with 1, and says nothing, when no line matches. Other failures do not show that there is none.
            let found_none = status == 1 && self.output_of(Party::Effects).is_empty();
            let has_answered = count > 0 || status == 0 || found_none || Some(status) == self.idle_status;
            problem = match has_answered {
                true if count >= earlier => return Ok(count),
                true => Problem::EffectsShrank,
                false => Problem::EffectsFailed,
            };
            thread::sleep(RETRY_PAUSE);
        }
        Err(problem)
    }
}
