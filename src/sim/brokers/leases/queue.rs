//! The four folders as a queue: inbox/, processing/ with its waits, and dead/.

use super::{Frame, Handle, Leasing, Timer};
use crate::scenario::{Micros, Overflow};
use crate::sim::deadlines::Deadlines;
use crate::sim::fifo::Fifo;
use crate::sim::flow::Group;
use crate::sim::marks;
use crate::sim::protocol::{Channel, ConnectionId, Holding, Host, Operation};
use crate::sim::roster::Roster;
use crate::sim::unhashed::Unhashed;
use crate::sim::{NEVER, Place, QueueId, Reason, Setup, Trace, What};

#[derive(Clone)]
struct File {
    trace: Trace,
    receives: u32,
    /// The receipt handle of its latest receive.
    handle: u32,
    /// Its last backoff, or `NEVER`.
    waited: Micros,
}

marks::hash! { struct File { trace, receives, handle: marks::receipt, waited } }

/// The ids of a queue's inbox/ and dead/.
#[derive(Clone, Copy)]
struct Folders {
    inbox: QueueId,
    dead: QueueId,
}

impl Folders {
    fn log_move<P: Leasing>(
        self,
        file: &mut File,
        (from, to): (Place, Place),
        reason: Reason,
        until: Micros,
        host: &mut impl Host<P>,
    ) {
        let is_dead = to == Place::Dead || (from, to) == (Place::Dead, Place::Nowhere);
        file.trace = host.log(
            file.trace,
            What::Moved { queue: if is_dead { self.dead } else { self.inbox }, from, to, reason, until },
        );
    }
}

/// A file that consumers cannot see: one is working on it, or it waits for its next attempt.
#[derive(Clone)]
struct Lease {
    file: File,
    place: Place,
    until: Micros,
    /// Whose prefetch slot it takes.
    holder: Option<ConnectionId>,
}

marks::hash! { struct Lease { file, place, until: marks::instant, holder: marks::connection } }

#[derive(Clone, Default, Hash)]
struct Session {
    prefetch: u32,
    held: u32,
    consuming: bool,
}

impl Session {
    fn has_room(&self) -> bool {
        self.consuming && (self.prefetch == 0 || self.held < self.prefetch)
    }
}

/// What the others hold follows from the leases.
fn hash_consuming(sessions: &[Session], state: &mut impl std::hash::Hasher) {
    let consuming = (0..).zip(sessions).filter(|(_, session)| session.consuming);
    consuming.for_each(|(connection, session)| marks::of_connection(connection, session, state));
}

/// What a restart starts from, if messages are persistent.
#[derive(Clone, Default)]
struct Disk {
    /// Files that are visible again, which go out ahead of the fresh ones.
    returned: Fifo<File>,
    fresh: Fifo<File>,
    /// By handle.
    leases: Roster<Lease>,
    dead: Vec<File>,
    last_handle: u32,
}

marks::hash! { struct Disk { returned, fresh, leases, dead, last_handle: marks::counter } }

/// What any stop loses.
#[derive(Clone, Default)]
struct Memory {
    /// By connection.
    sessions: Vec<Session>,
    /// The sessions with room, in turn.
    ready: Fifo<ConnectionId>,
    /// With a single active consumer, that one and then those that stand by.
    subscribers: Fifo<ConnectionId>,
    timeouts: Deadlines<Handle>,
}

marks::hash! {
    struct Memory {
        sessions: hash_consuming, ready: marks::connections, subscribers: marks::connections, timeouts,
    }
}

#[derive(Clone, Copy)]
struct Settings {
    folders: Folders,
    single_active: bool,
    persistent: bool,
    timeout: Option<Micros>,
    /// Absent without dead-lettering too: the file is then retried for as long as it is kept.
    attempts: Option<u32>,
    dead_letter: bool,
    max_length: Option<u32>,
    drops_head: bool,
}

#[derive(Clone, Hash)]
pub struct LeaseQueue {
    disk: Disk,
    memory: Memory,
    settings: Unhashed<Settings>,
}

impl LeaseQueue {
    /// `persistent`: whether its messages outlast a stop.
    pub fn new(setup: &Setup, line: QueueId, persistent: bool) -> LeaseQueue {
        let Group { queue, settings, .. } = setup.group(line);
        let dead_letter = queue.dead_letter.is_some();
        let settings = Unhashed(Settings {
            folders: Folders { inbox: line, dead: setup.lines as QueueId + line },
            single_active: queue.single_active,
            persistent,
            timeout: queue.consumer_timeout,
            attempts: settings.attempts.filter(|_| dead_letter),
            dead_letter,
            max_length: queue.max_length,
            drops_head: queue.overflow == Overflow::DropHead,
        });
        LeaseQueue { disk: Disk::default(), memory: Memory::default(), settings }
    }

    fn visible(&self) -> usize {
        self.disk.returned.len() + self.disk.fresh.len()
    }

    fn pop(&mut self) -> Option<File> {
        self.disk.returned.pop_front().or_else(|| self.disk.fresh.pop_front())
    }

    /// Whether inbox/ is too full for one more, even once the consumers have taken what they can.
    pub fn refuses<P: Leasing>(&mut self, host: &mut impl Host<P>) -> bool {
        let Some(limit) = self.settings.max_length.filter(|_| !self.settings.drops_head) else {
            return false;
        };
        if self.visible() >= limit as usize {
            self.dispatch(host);
        }
        self.visible() >= limit as usize
    }

    pub fn store<P: Leasing>(&mut self, trace: Trace, host: &mut impl Host<P>) {
        let mut file = File {
            trace: trace.entering(self.settings.folders.inbox),
            receives: 0,
            handle: 0,
            waited: NEVER,
        };
        self.settings.folders.log_move(
            &mut file,
            (Place::Nowhere, Place::Inbox),
            Reason::Published,
            NEVER,
            host,
        );

        self.disk.fresh.push_back(file);
    }

    /// Whether it may have something to deliver or to drop.
    pub fn needs_flush(&self) -> bool {
        self.visible() > 0 && (!self.memory.ready.is_empty() || self.settings.drops_head)
    }

    fn session(&mut self, connection: ConnectionId) -> &mut Session {
        let sessions = &mut self.memory.sessions;
        sessions.resize_with(sessions.len().max(connection as usize + 1), Session::default);
        &mut sessions[connection as usize]
    }

    pub fn on_frame<P: Leasing>(&mut self, channel: Channel, frame: Frame, host: &mut impl Host<P>) {
        match frame {
            Frame::Subscribe { prefetch } => {
                *self.session(channel.connection) = Session { prefetch, held: 0, consuming: false };
                self.memory.subscribers.extend(self.settings.single_active.then_some(channel.connection));
                if self.memory.subscribers.len() <= 1 {
                    self.activate(channel.connection);
                }
            }
            Frame::Cancel => self.unsubscribe(channel.connection),
            Frame::Delete { handle } => self.delete(handle, host),
            Frame::Reject { handle } if self.settings.dead_letter => {
                let Some(lease) = self.end_lease(handle) else { return };
                self.dead_letter(lease.file, lease.place, Reason::Rejected, host);
            }
            Frame::Requeue { handle } | Frame::Reject { handle } => {
                let Some(lease) = self.end_lease(handle) else { return };
                self.requeue(lease, Reason::Released, host);
            }
            Frame::Release { handle, wait } => self.release(handle, wait, host),
            Frame::Extend { handle } => {
                let Some(index) = self.disk.leases.find(handle) else { return };
                let until = self.start_timeout(handle, host);
                self.disk.leases[index].until = until;
                host.log(self.disk.leases[index].file.trace, What::Extended { until });
            }
            Frame::Deliver { .. } => unreachable!("only the queue delivers"),
        }
    }

    fn end_lease(&mut self, handle: u32) -> Option<Lease> {
        let lease = self.disk.leases.remove(self.disk.leases.find(handle)?);
        self.free_slot(lease.holder);
        let oldest = self.disk.leases.oldest().unwrap_or(u32::MAX);
        self.memory.timeouts.trim(|Handle(handle)| *handle < oldest);
        Some(lease)
    }

    fn free_slot(&mut self, holder: Option<ConnectionId>) {
        let Some(connection) = holder else { return };
        let session = self.session(connection);
        let was_full = !session.has_room();
        session.held -= 1;
        if was_full && session.has_room() {
            self.memory.ready.push_back(connection);
        }
    }

    /// An ack. A late one still counts, unless the file has been received again or moved to dead/.
    fn delete<P: Leasing>(&mut self, handle: u32, host: &mut impl Host<P>) {
        let leased = self.end_lease(handle).map(|lease| (lease.file, lease.place));
        let returned = &mut self.disk.returned;
        let late = || {
            let index = returned.iter().position(|file| file.handle == handle)?;
            Some((returned.remove(index)?, Place::Inbox))
        };
        match leased.or_else(late) {
            Some((mut file, from)) => {
                self.settings.folders.log_move(&mut file, (from, Place::Nowhere), Reason::Acked, NEVER, host)
            }
            None => _ = host.log(Trace::NONE, What::StaleAck),
        }
    }

    fn is_spent(&self, file: &File) -> bool {
        self.settings.attempts.is_some_and(|attempts| file.receives >= attempts)
    }

    /// A failed attempt. The file stays hidden for `wait`, but gives up its prefetch slot.
    fn release<P: Leasing>(&mut self, handle: u32, wait: Micros, host: &mut impl Host<P>) {
        let Some(index) = self.disk.leases.find(handle) else { return };
        if self.is_spent(&self.disk.leases[index].file) {
            let lease = self.end_lease(handle).expect("it was just found");
            return self.dead_letter(lease.file, lease.place, Reason::Rejected, host);
        }
        let lease = &mut self.disk.leases[index];
        (lease.file.waited, lease.until) = (wait, host.now() + wait);
        self.settings.folders.log_move(
            &mut lease.file,
            (lease.place, Place::Waiting),
            Reason::Released,
            lease.until,
            host,
        );
        lease.place = Place::Waiting;
        host.at(lease.until, Timer::Reveal(self.settings.folders.inbox, handle));
        let holder = lease.holder.take();
        self.free_slot(holder);
    }

    fn requeue<P: Leasing>(
        &mut self,
        Lease { mut file, place, .. }: Lease,
        reason: Reason,
        host: &mut impl Host<P>,
    ) {
        self.settings.folders.log_move(&mut file, (place, Place::Inbox), reason, NEVER, host);
        if self.is_spent(&file) {
            self.dead_letter(file, Place::Inbox, Reason::DeliveryLimit, host);
        } else {
            self.disk.returned.push_back(file);
        }
    }

    fn dead_letter<P: Leasing>(
        &mut self,
        mut file: File,
        from: Place,
        reason: Reason,
        host: &mut impl Host<P>,
    ) {
        let is_kept = self.settings.dead_letter;
        self.settings.folders.log_move(
            &mut file,
            (from, if is_kept { Place::Dead } else { Place::Nowhere }),
            reason,
            NEVER,
            host,
        );
        self.disk.dead.extend(is_kept.then_some(file));
    }

    fn start_timeout<P: Leasing>(&mut self, handle: u32, host: &mut impl Host<P>) -> Micros {
        let Some(until) = self.settings.timeout.map(|timeout| host.now() + timeout) else { return NEVER };
        host.at_some(
            self.memory.timeouts.push(until, Handle(handle)),
            Timer::Timeouts(self.settings.folders.inbox),
        );
        until
    }

    pub fn on_timer<P: Leasing>(&mut self, timer: Timer, host: &mut impl Host<P>) {
        match timer {
            Timer::Flush => {
                self.dispatch(host);
                let limit = self.settings.max_length.filter(|_| self.settings.drops_head);
                while limit.is_some_and(|limit| self.visible() > limit as usize) {
                    let oldest = self.pop().expect("it is over its limit");
                    self.dead_letter(oldest, Place::Inbox, Reason::Overflow, host);
                }
            }
            Timer::Timeouts(_) => {
                while let Some(Handle(handle)) = self.memory.timeouts.pop_due(host.now()) {
                    self.reveal(handle, host);
                }
                host.at_some(self.memory.timeouts.rearm(), timer);
            }
            Timer::Reveal(_, handle) => self.reveal(handle, host),
        }
    }

    /// Makes a file visible again if its time is up.
    fn reveal<P: Leasing>(&mut self, handle: u32, host: &mut impl Host<P>) {
        if self.disk.leases.find(handle).is_some_and(|index| self.disk.leases[index].until <= host.now()) {
            let lease = self.end_lease(handle).expect("it was just found");
            let reason = if lease.place == Place::Waiting { Reason::WaitOver } else { Reason::AckTimeout };
            self.requeue(lease, reason, host);
        }
    }

    fn dispatch<P: Leasing>(&mut self, host: &mut impl Host<P>) {
        while self.visible() > 0 {
            let Some(connection) = self.memory.ready.pop_front() else { return };
            let session = self.session(connection);
            session.held += 1;
            if session.has_room() {
                self.memory.ready.push_back(connection);
            }
            let mut file = self.pop().expect("one is visible");
            self.disk.last_handle += 1;
            let (handle, receives) = (self.disk.last_handle, file.receives);
            let until = self.start_timeout(handle, host);
            let what = What::Delivering {
                queue: self.settings.folders.inbox,
                to: host.peer(connection),
                again: receives > 0,
                is_stale: false,
                until,
            };
            let frame = Frame::Deliver { handle, receives, waited: file.waited };
            file.trace = host.send_logged(Channel::first(connection), file.trace, what, frame);
            (file.handle, file.receives) = (handle, receives + 1);
            self.disk
                .leases
                .push(handle, Lease { file, place: Place::Processing, until, holder: Some(connection) });
        }
    }

    fn activate(&mut self, connection: ConnectionId) {
        let session = self.session(connection);
        session.consuming = true;
        if session.has_room() {
            self.memory.ready.push_back(connection);
        }
    }

    /// The consumer's files stay in processing/: only their timeout shows that it has gone.
    pub fn unsubscribe(&mut self, connection: ConnectionId) {
        let was_active = std::mem::take(&mut self.session(connection).consuming);
        self.memory.ready.retain(|waiting| *waiting != connection);
        self.memory.subscribers.retain(|subscriber| *subscriber != connection);
        if let Some(&next) = self.memory.subscribers.front().filter(|_| was_active) {
            self.activate(next);
        }
    }

    /// Delivers nothing more, as the broker is stopping.
    pub fn close_sessions(&mut self) {
        self.memory.ready.clear();
    }

    pub fn stop<P: Leasing>(&mut self, host: &mut impl Host<P>) {
        self.memory = Memory::default();
        let mut leases = std::mem::take(&mut self.disk.leases);
        let leases = std::iter::from_fn(|| leases.pop_oldest());
        if self.settings.persistent {
            leases.for_each(|lease| {
                _ = self.disk.leases.push(lease.file.handle, Lease { holder: None, ..lease })
            });
            return;
        }
        let Disk { returned, fresh, dead, .. } = &mut self.disk;
        let visible = returned.drain(..).chain(fresh.drain(..)).map(|file| (file, Place::Inbox));
        let dead = dead.drain(..).map(|file| (file, Place::Dead));
        for (mut file, place) in visible.chain(dead).chain(leases.map(|lease| (lease.file, lease.place))) {
            self.settings.folders.log_move(
                &mut file,
                (place, Place::Nowhere),
                Reason::Transient,
                NEVER,
                host,
            );
        }
    }

    /// A lease that ran out while the broker was stopped ends at once.
    pub fn start<P: Leasing>(&mut self, host: &mut impl Host<P>) {
        for lease in self.disk.leases.iter().filter(|lease| lease.until != NEVER) {
            host.at(
                lease.until.max(host.now()),
                Timer::Reveal(self.settings.folders.inbox, lease.file.handle),
            );
        }
    }

    /// A redrive goes oldest first. A file that inbox/ has no room for stays dead.
    pub fn operate<P: Leasing>(&mut self, operation: Operation, setup: &Setup, host: &mut impl Host<P>) {
        for mut file in std::mem::take(&mut self.disk.dead) {
            let is_purge = matches!(operation, Operation::Purge(_));
            if !operation.covers(file.trace) || (!is_purge && self.refuses(host)) {
                self.disk.dead.push(file);
            } else if is_purge {
                self.settings.folders.log_move(
                    &mut file,
                    (Place::Dead, Place::Nowhere),
                    Reason::Purged,
                    NEVER,
                    host,
                );
            } else {
                self.redrive(file, setup.scenario.broker.redrive_resets, host);
            }
        }
    }

    fn redrive<P: Leasing>(&mut self, mut file: File, reset_attempts: bool, host: &mut impl Host<P>) {
        self.settings.folders.log_move(&mut file, (Place::Dead, Place::Inbox), Reason::Redriven, NEVER, host);
        if reset_attempts {
            (file.receives, file.waited) = (0, NEVER);
        }
        if self.is_spent(&file) {
            self.dead_letter(file, Place::Inbox, Reason::AttemptsSpent, host);
        } else {
            self.disk.fresh.push_back(file);
        }
    }

    pub fn holdings(&self) -> Vec<Holding> {
        let Disk { returned, fresh, leases, dead, .. } = &self.disk;
        let holding =
            |file: &File, place, until| Holding { trace: file.trace, place, deadlines: [NEVER, until] };
        let visible = returned.iter().chain(fresh).map(|file| holding(file, Place::Inbox, NEVER));
        let hidden = leases.iter().map(|lease| holding(&lease.file, lease.place, lease.until));
        visible.chain(hidden).chain(dead.iter().map(|file| holding(file, Place::Dead, NEVER))).collect()
    }

    pub fn check_invariants(&self) {
        for (connection, session) in (0..).zip(&self.memory.sessions) {
            let held = self.disk.leases.iter().filter(|lease| lease.holder == Some(connection)).count();
            assert_eq!(session.held as usize, held, "a session counts the files that it holds");
            assert!(session.prefetch == 0 || session.held <= session.prefetch, "prefetch is a limit");
            assert_eq!(
                session.has_room(),
                self.memory.ready.contains(&connection),
                "who has room gets a turn"
            );
        }
    }
}
