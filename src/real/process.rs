//! One shell command, with every process that it starts.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use memchr::memmem;
use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, waitpgid, waitpid,
};

/// Waits for the end of its input, which comes however acklab ends, and then kills its own group.
const GUARD: &str = "trap '' HUP INT TERM; read _; kill -s KILL 0";
/// An environment variable that shows which command started a process, once it has left its group and its parent.
const MARK: &str = "ACKLAB_GROUP";
const TAIL_BYTES: usize = 2_000;
const LINE_BYTES_MAX: u64 = 1 << 20;
/// For killed processes to be gone, and for their last output to be read.
const DEATH_TIMEOUT: Duration = Duration::from_secs(10);
/// A daemon that has not been found yet can keep the output open.
const TAIL_TIMEOUT: Duration = Duration::from_secs(1);

/// The end of what a command has printed.
#[derive(Clone, Default)]
pub struct Tail(Arc<Mutex<VecDeque<u8>>>);

impl Tail {
    fn add(&self, bytes: &[u8]) {
        let mut tail = self.0.lock().expect("nothing panics with this lock");
        tail.extend(&bytes[bytes.len().saturating_sub(TAIL_BYTES)..]);
        // Whole lines go, as half a password would not be recognised and hidden.
        if bytes.len() > TAIL_BYTES || tail.len() > TAIL_BYTES {
            let excess = tail.len() - TAIL_BYTES;
            let end = (excess..tail.len()).find(|at| tail[*at] == b'\n').map_or(tail.len(), |at| at + 1);
            tail.drain(..end);
        }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(self.0.lock().expect("nothing panics with this lock").make_contiguous())
            .into()
    }
}

fn read_lines(pipe: PipeReader, mut take: impl FnMut(&[u8])) {
    let (mut reader, mut line) = (BufReader::new(pipe), Vec::new());
    while reader.by_ref().take(LINE_BYTES_MAX).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
        take(&line);
        line.clear();
    }
}

/// Dropping it kills it.
pub struct Process {
    /// It leads the group. While it has not been waited for, the group's id cannot become someone else's.
    guard: Child,
    shell: Child,
    pub tail: Tail,
    tail_reader: JoinHandle<()>,
    counter: Option<JoinHandle<u32>>,
    is_killed: bool,
}

impl Process {
    /// With `counted`, the lines of its standard output that have that text are counted, and are not in its tail.
    pub fn start(script: &str, environment: &[(&str, &str)], counted: Option<&str>) -> io::Result<Process> {
        let (tail, (errors, errors_in)) = (Tail::default(), io::pipe()?);
        let kept = tail.clone();
        let tail_reader = thread::Builder::new().spawn(move || read_lines(errors, |line| kept.add(line)))?;
        let (output_in, counter) = match counted.map(String::from) {
            None => (errors_in.try_clone()?, None),
            Some(text) => {
                let (output, output_in) = io::pipe()?;
                let count = move || {
                    let mut count = 0_u32;
                    read_lines(output, |line| {
                        count = count.saturating_add(memmem::find(line, text.as_bytes()).is_some().into())
                    });
                    count
                };
                (output_in, Some(thread::Builder::new().spawn(count)?))
            }
        };
        let guard = Command::new("sh")
            .args(["-c", GUARD])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let shell = Command::new("sh")
            .args(["-c", script])
            .process_group(guard.id() as i32)
            .env_remove(super::BROKER_VARIABLE)
            .env_remove(super::MANAGEMENT_VARIABLE)
            .envs(environment.iter().copied())
            .env(MARK, guard.id().to_string())
            .stdin(Stdio::null())
            .stdout(output_in)
            .stderr(errors_in)
            .spawn()?;
        Ok(Process { guard, shell, tail, tail_reader, counter, is_killed: false })
    }

    pub fn status(&mut self) -> Option<ExitStatus> {
        self.shell.try_wait().ok().flatten()
    }

    pub fn freeze(&self) {
        if !self.is_killed {
            _ = kill_process_group(Pid::from_child(&self.guard), Signal::STOP);
            // The guard stays awake, in case acklab itself is killed next.
            _ = kill_process(Pid::from_child(&self.guard), Signal::CONT);
        }
    }

    /// Returns once all its processes are gone, so that none of them can do any more work.
    pub fn kill(&mut self) {
        if self.is_killed {
            return;
        }
        self.freeze();
        self.is_killed = true;
        let (group, deadline) = (Pid::from_child(&self.guard), Instant::now() + DEATH_TIMEOUT);
        let (shell, mark) = (
            self.status().is_none().then(|| Pid::from_child(&self.shell)),
            format!("{MARK}={}\0", self.guard.id()),
        );
        let is_marked = |it: &Relative| {
            let environment = std::fs::read(format!("/proc/{}/environ", it.pid.as_raw_nonzero()));
            environment.is_ok_and(|bytes| memmem::find(&bytes, mark.as_bytes()).is_some())
        };
        let is_own = |it: &Relative| {
            it.group == Some(group) || Some(it.pid) == shell || (it.parent == Some(getpid()) && is_marked(it))
        };
        let strays =
            Vec::from_iter(with_descendants(is_own).into_iter().filter(|it| it.group != Some(group)));
        strays.iter().for_each(|it| _ = kill_process(it.pid, Signal::KILL));
        _ = kill_process_group(group, Signal::KILL);
        wait_until(deadline, || self.status().is_some() && !matches!(self.guard.try_wait(), Ok(None)));
        // The rest have become this process's children, where `adopt_orphans` works.
        wait_until(deadline, || waitpgid(group, WaitOptions::NOHANG).is_err());
        for stray in strays.iter().filter(|it| Some(it.pid) != shell) {
            wait_until(deadline, || !matches!(waitpid(Some(stray.pid), WaitOptions::NOHANG), Ok(None)));
        }
        wait_until(Instant::now() + TAIL_TIMEOUT, || self.tail_reader.is_finished());
    }

    /// Kills what is left of it, and gives the number of counted lines.
    pub fn count(&mut self) -> Option<u32> {
        self.kill();
        let counter = self.counter.take()?;
        wait_until(Instant::now() + DEATH_TIMEOUT, || counter.is_finished());
        counter.is_finished().then(|| counter.join().ok())?
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn wait_until(deadline: Instant, mut is_over: impl FnMut() -> bool) {
    while !is_over() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(1));
    }
}

#[derive(Clone, Copy)]
struct Relative {
    pid: Pid,
    parent: Option<Pid>,
    group: Option<Pid>,
}

/// The wanted processes and all that descend from them, parents first. Empty where there is no Linux /proc.
fn with_descendants(is_wanted: impl Fn(&Relative) -> bool) -> Vec<Relative> {
    let pid = |text: &str| Pid::from_raw(text.parse().ok().filter(|number| *number > 0)?);
    let read = |entry: std::fs::DirEntry| {
        let own = pid(entry.file_name().to_str()?)?;
        let stat = String::from_utf8_lossy(&std::fs::read(entry.path().join("stat")).ok()?).into_owned();
        // The state, the parent and the group follow a name in brackets, which can hold anything.
        let mut fields = stat.rsplit_once(") ")?.1.split(' ').skip(1);
        Some(Relative { pid: own, parent: pid(fields.next()?), group: pid(fields.next()?) })
    };
    let all = std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read);
    let (mut found, mut others): (Vec<_>, Vec<_>) = all.partition(is_wanted);
    let mut next = 0;
    while let Some(parent) = found.get(next).map(|it| it.pid) {
        found.extend(others.extract_if(.., |it| it.parent == Some(parent)));
        next += 1;
    }
    found
}

/// While this lives, a process whose parent ends becomes a child of this one, so that a daemon cannot slip away.
pub struct Orphanage {
    /// Children that this process had before, as after `server & exec acklab test`.
    earlier: Vec<Pid>,
}

fn is_child(it: &Relative) -> bool {
    it.parent == Some(getpid())
}

pub fn adopt_orphans() -> Orphanage {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(getpid()));
    Orphanage { earlier: with_descendants(is_child).iter().map(|it| it.pid).collect() }
}

impl Drop for Orphanage {
    fn drop(&mut self) {
        let own_group = Some(rustix::process::getpgrp());
        let is_orphan =
            |it: &Relative| is_child(it) && it.group != own_group && !self.earlier.contains(&it.pid);
        wait_until(Instant::now() + DEATH_TIMEOUT, || {
            let orphans = with_descendants(is_orphan);
            for orphan in &orphans {
                _ = kill_process(orphan.pid, Signal::KILL);
                _ = waitpid(Some(orphan.pid), WaitOptions::NOHANG);
            }
            orphans.is_empty()
        });
    }
}
