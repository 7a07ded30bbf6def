//! One run: start the workers, publish one message, inject the fault, and wait for rest.

use std::collections::BTreeSet;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::broker::{Broker, Probe, Vhost};
use super::campaign::{Failure, Options};
use super::habits::{Habits, QUIET_MIN, WorkTime};
use super::log::{Log, Seen, Way, WorkerId};
use super::programs::{Programs, Workers};
use super::proxy::Proxy;
use super::proxy::tap::{Duty, Orders, Party};
use super::{Fault, Problem, Unrest};

const TICK: Duration = Duration::from_millis(5);
/// In the first run, workers have all their consumers once they have added none for this long.
const SETTLING: Duration = Duration::from_millis(200);
/// How long the first run waits for a worker that may never consume, or may use only temporary queues.
const GRACE: Duration = Duration::from_secs(5);
/// A worker can exit at first because another has yet to declare its queue.
const EARLY_EXITS_MAX: u32 = 2;
const RESTART_PAUSE: Duration = Duration::from_millis(100);
/// Between two counts, while the first run waits for work that follows its ack.
const POLL_PAUSE: Duration = Duration::from_millis(20);
/// While a program could still do the work, a loss is declared only after this many times [`Habits::quiet`].
const QUIET_TIMES_BEFORE_LOSS: u32 = 5;

/// What one run showed.
#[derive(Clone, Debug, Default)]
pub struct Observation {
    pub log: Log,
    pub has_fired: bool,
    /// `None` if it came to rest.
    pub unrest: Option<Unrest>,
    /// The queues that nobody reads, and that had the message at the end.
    pub kept_in: BTreeSet<String>,
    /// Whether a worker was killed because it did not consume again by itself.
    pub needed_restart: bool,
    /// Whether the proxy saw the publisher send anything.
    pub publisher_has_sent: bool,
}

/// The fields are dropped in this order, so the virtual host outlives the programs.
pub struct Run<'a> {
    programs: Programs<'a>,
    proxy: Proxy,
    probe: Probe,
    vhost: Vhost<'a>,
    duties: Receiver<Duty>,
    options: &'a Options,
    /// The first run learns them, and the others rely on them.
    habits: Habits,
    is_first: bool,
    /// By worker, when it last had all its consumers, or was started.
    last_consuming: Vec<Duration>,
    observation: Observation,
}

impl<'a> Run<'a> {
    /// With no `fault`, it is the first run.
    pub fn new(
        broker: &'a Broker,
        options: &'a Options,
        habits: Habits,
        fault: Option<Fault>,
        queue: Option<String>,
    ) -> Result<Run<'a>, Problem> {
        let vhost = Vhost::create(broker, options.topology.as_ref())?;
        let mut probe = Probe::open(&vhost)?;
        if fault == Some(Fault::Nack) {
            probe.declare_full_queue()?;
        }
        // Nine digits serve as text or as a number, in any language.
        let id = fastrand::u32(100_000_000..1_000_000_000).to_string();
        let Habits { is_id_hidden, takes_any_queue, .. } = habits;
        let orders =
            Orders { id: id.clone(), vhost: vhost.name.clone(), fault, queue, is_id_hidden, takes_any_queue };
        let (workers, (sender, duties)) = (Workers::default(), mpsc::channel());
        let mut proxy = Proxy::new(broker.address, orders, (workers.clone(), sender));
        let (count, mut urls) = (options.commands.workers.len(), Vec::new());
        for party in (0..count as WorkerId).map(Party::Worker).chain([Party::Publisher, Party::Effects]) {
            urls.push((party, broker.url_through(proxy.listen(party)?, &vhost.name)));
        }
        let mut programs = Programs::new(&options.commands, id, urls, workers)?;
        programs.idle_status = habits.idle_status;
        Ok(Run {
            programs,
            proxy,
            probe,
            vhost,
            duties,
            options,
            habits,
            is_first: fault.is_none(),
            last_consuming: vec![Duration::ZERO; count],
            observation: Observation::default(),
        })
    }

    /// Gives the problem with what the program that it concerns has printed.
    pub fn failure(&self, problem: Problem) -> Failure {
        use Problem::*;
        let receiver = self.proxy.tap().log.seen().find_map(|(_, seen)| match seen {
            Seen::Delivered { worker, .. } => Some(worker),
            _ => None,
        });
        let parties = match problem {
            WorkerExited(worker) | NeverConnected(worker) | NeverConsumed(worker) => {
                vec![Party::Worker(worker)]
            }
            PublisherFailed | NothingPublished | Restless(Unrest::PublisherRuns) => vec![Party::Publisher],
            EffectsFailed | EffectsHung => vec![Party::Effects],
            NoEffect | Restless(_) => vec![Party::Worker(receiver.unwrap_or(0)), Party::Effects],
            _ => Vec::new(),
        };
        let output: String = parties.into_iter().map(|party| self.programs.output_of(party)).collect();
        Failure { problem, output: self.options.addresses.redact(&output) }
    }

    pub fn observe(&mut self) -> Result<Observation, Problem> {
        self.start_workers()?;
        if self.is_first {
            let (count, status) = self.programs.run_effects(self.options.timeout, &self.options.stop)?;
            if count > 0 {
                return Err(Problem::EffectsBeforeWork);
            }
            self.programs.idle_status = Some(status);
        }
        self.programs.start_publisher()?;
        self.observation.unrest = self.wait_for_rest()?;
        if self.observation.unrest.is_some() {
            self.count()?;
        }
        let tap = self.proxy.tap();
        let Observation { unrest, needed_restart, .. } = self.observation;
        let kept_in = &self.observation.kept_in - &self.habits.archives;
        let (log, has_fired, publisher_has_sent) = (tap.log.clone(), tap.has_fired, tap.publisher_has_sent);
        Ok(Observation { log, has_fired, unrest, kept_in, needed_restart, publisher_has_sent })
    }

    /// What the first run has shown of the programs, besides its log.
    pub fn habits(&self) -> Result<Habits, Problem> {
        let exchange = self.proxy.tap().origin.as_ref().map(|(_, publish)| publish.exchange.to_string());
        let has_alternate = self.vhost.has_alternate(&exchange.unwrap_or_default())?;
        let (ages, now, tap) = (self.programs.file_ages(), self.proxy.now(), self.proxy.tap());
        let writes = Vec::from_iter(ages.iter().map(|age| now.saturating_sub(*age)));
        let WorkTime { least: work, most: longest, follows_ack: works_after_ack } =
            WorkTime::of(&tap.log, &writes);
        Ok(Habits {
            queue_counts: self.worker_ids().map(|worker| tap.work_queues_of(worker).len()).collect(),
            delivering_queues: tap.delivering_queues.clone(),
            takes_any_queue: tap.orders.takes_any_queue,
            has_relay: tap.origin.as_ref().is_some_and(|(party, _)| *party != Party::Publisher),
            has_alternate,
            archives: self.observation.kept_in.clone(),
            idle_status: self.programs.idle_status,
            use_the_folder: !ages.is_empty(),
            work,
            works_after_ack,
            quiet: self.options.quiet.unwrap_or(QUIET_MIN.max(if works_after_ack {
                longest * 2
            } else {
                work / 2
            })),
            ..self.habits.clone()
        })
    }

    fn worker_ids(&self) -> std::ops::Range<WorkerId> {
        0..self.last_consuming.len() as WorkerId
    }

    fn check_stop(&self) -> Result<(), Problem> {
        if self.options.is_stopped() { Err(Problem::Interrupted) } else { Ok(()) }
    }

    fn has_exited(&self, worker: WorkerId) -> bool {
        self.programs.workers.lock()[usize::from(worker)].status().is_some()
    }

    /// Whether it reads as many queues as it did before. Their names can differ from run to run.
    fn is_consuming(&self, worker: WorkerId) -> bool {
        let wanted = self.habits.queue_counts.get(usize::from(worker)).copied().unwrap_or(1);
        self.proxy.tap().work_queues_of(worker).len() >= wanted
    }

    fn quiet_for(&self) -> Duration {
        let last_activity = self.proxy.tap().last_activity;
        self.proxy.now().saturating_sub(last_activity)
    }

    fn start_workers(&mut self) -> Result<(), Problem> {
        self.worker_ids().try_for_each(|worker| self.programs.start_worker(worker))?;
        let (mut exits, timeout) = (0, self.options.timeout);
        loop {
            self.check_stop()?;
            if let Some(worker) = self.worker_ids().find(|worker| self.has_exited(*worker)) {
                exits += 1;
                self.proxy.tap().stop(worker);
                self.kill(worker);
                if exits > EARLY_EXITS_MAX * (self.worker_ids().end as u32 - 1) {
                    return Err(Problem::WorkerExited(worker));
                }
                self.proxy.hang_up(worker);
                std::thread::sleep(SETTLING * exits);
                self.programs.start_worker(worker)?;
            }
            let late = self.worker_ids().find(|worker| !self.is_consuming(*worker));
            let has_waited = self.is_first && self.quiet_for() >= GRACE.min(timeout / 2);
            match late {
                None if !self.is_first || self.quiet_for() >= SETTLING => break,
                // The others may be relays, which only publish.
                Some(_) if has_waited && self.worker_ids().any(|worker| self.is_consuming(worker)) => break,
                _ if self.proxy.now() > timeout => {
                    let Some(worker) = late else { break };
                    let has_connected = self.proxy.tap().has_connected(worker);
                    return Err(if has_connected {
                        Problem::NeverConsumed(worker)
                    } else {
                        Problem::NeverConnected(worker)
                    });
                }
                Some(_) if has_waited => {
                    let mut tap = self.proxy.tap();
                    tap.orders.takes_any_queue =
                        self.worker_ids().any(|it| tap.queues_read_by(it).next().is_some());
                }
                _ => {}
            }
            std::thread::sleep(TICK);
        }
        let mut tap = self.proxy.tap();
        if self.is_first {
            self.habits.queue_counts =
                self.worker_ids().map(|worker| tap.work_queues_of(worker).len()).collect();
        }
        tap.forget();
        self.last_consuming.fill(self.proxy.now());
        Ok(())
    }

    fn kill(&self, worker: WorkerId) {
        self.programs.workers.lock()[usize::from(worker)].kill();
    }

    fn count(&mut self) -> Result<u32, Problem> {
        let since = self.proxy.tap().log.entries.len();
        let earlier = self.proxy.tap().log.effects();
        let effects = self.programs.count_effects(earlier, self.options.timeout, &self.options.stop)?;
        self.proxy.tap().note(Seen::Counted { since, effects });
        Ok(effects)
    }

    /// For a worker that the tap has stopped. The broker hears of it only after the count, so nobody else has the message yet.
    fn restart(&mut self, worker: WorkerId) -> Result<(), Problem> {
        self.kill(worker);
        self.count()?;
        self.proxy.hang_up(worker);
        self.proxy.tap().note(Seen::Restarted(worker));
        self.last_consuming[usize::from(worker)] = self.proxy.now();
        Ok(self.programs.start_worker(worker)?)
    }

    /// The worker to kill midway, and when, while that fault is still to come.
    fn midway(&self) -> Option<(WorkerId, Duration)> {
        let tap = self.proxy.tap();
        let is_to_come = tap.orders.fault == Some(Fault::KillMidway) && !tap.has_fired;
        tap.log.entries.iter().filter(|_| is_to_come).find_map(|entry| match entry.seen {
            Seen::Delivered { worker, arrived: true, .. } => Some((worker, entry.at + self.habits.work / 2)),
            _ => None,
        })
    }

    /// Waits for a tick, and does whatever has come due.
    fn supervise(&mut self) -> Result<(), Problem> {
        self.check_stop()?;
        let duty = self.duties.recv_timeout(TICK).ok();
        match duty {
            Some(Duty::Kill(worker)) => return self.restart(worker),
            // A count would make the kill late.
            Some(Duty::Count) if self.midway().is_none() => _ = self.count()?,
            Some(Duty::Replay(publish)) => {
                self.proxy.tap().note(Seen::Published { asks: false, mandatory: false, way: Way::Replayed });
                let was_taken = self.probe.replay(*publish)?;
                self.proxy.tap().has_fired = was_taken;
            }
            _ => {}
        }
        if let Some((worker, _)) = self.midway().filter(|(_, due)| *due <= self.proxy.now()) {
            self.programs.workers.lock()[usize::from(worker)].freeze();
            self.proxy.tap().fires(Fault::KillMidway);
            self.proxy.tap().stop(worker);
            self.restart(worker)?;
        }
        let status = self.programs.publisher.as_mut().and_then(|publisher| publisher.status());
        let believes = self.proxy.tap().log.believes();
        if let (Some(status), None) = (status, believes) {
            self.proxy.tap().note(Seen::PublisherExited { believes: status.success() });
        }
        for worker in self.worker_ids() {
            let (index, now) = (usize::from(worker), self.proxy.now());
            let has_exited = self.has_exited(worker);
            if self.is_consuming(worker) && !has_exited {
                self.last_consuming[index] = now;
            } else if has_exited
                || now - self.last_consuming[index] > self.options.timeout / 2 + self.habits.work
            {
                self.observation.needed_restart |= !has_exited;
                // Its last frames may still be on their way through the proxy.
                std::thread::sleep(RESTART_PAUSE);
                self.proxy.tap().stop(worker);
                self.restart(worker)?;
            }
        }
        Ok(())
    }

    /// Why the run is not at rest, as far as the proxy can tell without asking the broker.
    fn unrest(&self) -> Option<Unrest> {
        let (are_consuming, is_kill_to_come) =
            (self.worker_ids().all(|it| self.is_consuming(it)), self.midway().is_some());
        let tap = self.proxy.tap();
        match () {
            () if tap.is_log_full() || is_kill_to_come => Some(Unrest::Busy),
            () if tap.log.believes().is_none() => Some(Unrest::PublisherRuns),
            () if !are_consuming => Some(Unrest::NotConsuming),
            () if tap.has_unacked() => Some(Unrest::Unacked),
            () => None,
        }
    }

    /// How long nothing must have happened before this count of effects is the last.
    fn patience(&self, effects: u32) -> Duration {
        let (tap, quiet) = (self.proxy.tap(), self.habits.quiet);
        // Work that follows its ack is invisible, for as long as its worker lives.
        let live = tap.log.handlings().filter(|it| it.stopped.is_none()).count() as u32;
        let may_have_relay =
            self.habits.has_relay || (self.is_first && tap.origin.is_none() && !tap.publisher_has_sent);
        match effects {
            0 if self.is_first && tap.log.believes() == Some(false) => quiet,
            0 if self.is_first && live > 0 => self.options.timeout,
            0 if live > 0 || may_have_relay => quiet * QUIET_TIMES_BEFORE_LOSS,
            _ if tap.log.awaits_a_delivery() => quiet * QUIET_TIMES_BEFORE_LOSS,
            _ if effects < live && self.habits.works_after_ack => quiet * 2,
            _ => quiet,
        }
    }

    /// Looks in the broker's queues. False if a message waits for a worker.
    fn are_queues_drained(&mut self, is_message_sought: bool) -> Result<bool, Problem> {
        let consumed: BTreeSet<String> = {
            let tap = self.proxy.tap();
            self.worker_ids().flat_map(|worker| tap.work_queues_of(worker)).map(String::from).collect()
        };
        for queue in &consumed {
            if self.probe.ready(queue)? > 0 {
                return Ok(false);
            }
        }
        self.observation.kept_in.clear();
        for queue in if is_message_sought { self.vhost.queues()? } else { Vec::new() } {
            let is_read =
                self.worker_ids().any(|it| self.proxy.tap().queues_read_by(it).any(|it| it == queue));
            if !is_read
                && self.probe.ready(&queue)? > 0
                && self.probe.finds(&queue, |message| self.proxy.tap().carries_the_message(message))?
            {
                self.observation.kept_in.insert(queue);
            }
        }
        Ok(true)
    }

    fn wait_for_rest(&mut self) -> Result<Option<Unrest>, Problem> {
        let deadline = self.proxy.now() + self.options.timeout + self.habits.work * 3;
        let mut next_look = Duration::ZERO;
        loop {
            self.supervise()?;
            let (now, quiet_for, unrest) = (self.proxy.now(), self.quiet_for(), self.unrest());
            let is_late = if unrest.is_some() { now > deadline } else { now - quiet_for.min(now) > deadline };
            if is_late || self.proxy.tap().is_log_full() {
                return Ok(unrest.or(Some(Unrest::Busy)));
            }
            if now < next_look {
                continue;
            }
            if self.is_first && self.awaits_work_after_ack() && quiet_for < self.options.timeout {
                self.count()?;
                next_look = self.proxy.now() + POLL_PAUSE.max(quiet_for / 20);
            } else if unrest.is_none() && quiet_for >= self.habits.quiet {
                let activity = self.proxy.tap().last_activity;
                let effects = self.proxy.tap().log.effects();
                let are_drained = self.are_queues_drained(effects == 0 || self.is_first)?;
                let effects = self.count()?;
                let is_unchanged = self.proxy.tap().last_activity == activity;
                let is_over = quiet_for >= self.patience(effects);
                if are_drained && is_unchanged && is_over {
                    return Ok(None);
                } else if !are_drained && now > deadline {
                    return Ok(Some(Unrest::Busy));
                }
                next_look = now + self.habits.quiet;
            }
        }
    }

    fn awaits_work_after_ack(&self) -> bool {
        let log = &self.proxy.tap().log;
        log.effects() == 0
            && log.believes() != Some(false)
            && log.handlings().any(|it| it.auto_ack || it.acked.is_some())
    }
}
