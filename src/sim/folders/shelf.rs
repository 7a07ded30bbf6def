//! The four folders as a queue with a visibility timeout, after Amazon SQS. AMPS's consumers use it too.

use std::collections::VecDeque;

use crate::scenario::{Micros, Overflow, Scenario};
use crate::sim::deadlines::Deadlines;
use crate::sim::host::{FlushRequest, Host, Timer};
use crate::sim::protocol::{Channel, ConnectionId, Message, ToBroker, ToClient};
use crate::sim::roster::Roster;
use crate::sim::{MessageId, NEVER, NO_MESSAGE, Party, Place, Reason, What};

#[derive(Clone, Hash)]
struct File {
    message: Message,
    receives: u32,
    /// The receipt handle of its latest receive.
    handle: u32,
}

/// A file that consumers cannot see: one is working on it, or it waits for its next attempt.
#[derive(Clone, Hash)]
struct Lease {
    file: File,
    place: Place,
    until: Micros,
    /// Whose prefetch slot it takes.
    holder: Option<ConnectionId>,
}

#[derive(Clone, Default, Hash)]
struct Session {
    consumer: u16,
    prefetch: u32,
    held: u32,
    consuming: bool,
}

impl Session {
    fn has_room(&self) -> bool {
        self.consuming && (self.prefetch == 0 || self.held < self.prefetch)
    }
}

/// What a restart starts from.
#[derive(Clone, Default, Hash)]
struct Disk {
    /// Files that are visible again, which go out ahead of the fresh ones.
    returned: VecDeque<File>,
    fresh: VecDeque<File>,
    /// By handle.
    leases: Roster<Lease>,
    dead: Vec<File>,
    last_handle: u32,
}

/// What any stop loses.
#[derive(Clone, Default, Hash)]
struct Memory {
    /// By connection.
    sessions: Vec<Session>,
    /// The sessions with room, in turn.
    line: VecDeque<ConnectionId>,
    timeouts: Deadlines<u32>,
    flush: FlushRequest,
}

#[derive(Clone, Hash)]
pub struct Shelf {
    disk: Disk,
    memory: Memory,
    timeout: Option<Micros>,
    /// Absent without dead-lettering too: the file is then retried for as long as it is kept.
    attempts: Option<u32>,
    dead_letter: bool,
    max_length: Option<u32>,
    drops_head: bool,
}

fn log_move(file: &File, from: Place, to: Place, reason: Reason, until: Micros, host: &mut impl Host) {
    host.log(file.message.id, What::Moved { line: 0, queue: 0, from, to, reason, until });
}

impl Shelf {
    pub fn new(scenario: &Scenario) -> Shelf {
        let Scenario { broker, consumer, .. } = scenario;
        Shelf {
            disk: Disk::default(),
            memory: Memory::default(),
            timeout: consumer.timeout,
            attempts: consumer.attempts.filter(|_| broker.dead_letter),
            dead_letter: broker.dead_letter,
            max_length: broker.max_length,
            drops_head: broker.overflow == Overflow::DropHead,
        }
    }

    fn visible(&self) -> usize {
        self.disk.returned.len() + self.disk.fresh.len()
    }

    fn pop(&mut self) -> Option<File> {
        self.disk.returned.pop_front().or_else(|| self.disk.fresh.pop_front())
    }

    /// Whether inbox/ is too full for one more, even once the consumers have taken what they can.
    pub fn refuses(&mut self, host: &mut impl Host) -> bool {
        let Some(limit) = self.max_length.filter(|_| !self.drops_head) else { return false };
        if self.visible() >= limit as usize {
            self.dispatch(host);
        }
        self.visible() >= limit as usize
    }

    pub fn store(&mut self, message: Message, host: &mut impl Host) {
        let file = File { message: message.copy_for(0), receives: 0, handle: 0 };
        log_move(&file, Place::Nowhere, Place::Inbox, Reason::Published, NEVER, host);
        host.log(message.id, What::Stored { on_disk: message.envelope.persistent });
        self.disk.fresh.push_back(file);
        self.request_flush(host);
    }

    pub fn request_flush(&mut self, host: &mut impl Host) {
        self.memory.flush.raise(host);
    }

    fn session(&mut self, connection: ConnectionId) -> &mut Session {
        let sessions = &mut self.memory.sessions;
        sessions.resize_with(sessions.len().max(connection as usize + 1), Session::default);
        &mut sessions[connection as usize]
    }

    /// Acts on a consumer's frame.
    pub fn handle(&mut self, channel: Channel, frame: ToBroker, host: &mut impl Host) {
        match frame {
            ToBroker::Open(Party::Consumer(number)) => self.session(channel.connection).consumer = number,
            ToBroker::Prefetch(count) => self.session(channel.connection).prefetch = count,
            ToBroker::Consume { .. } => {
                self.session(channel.connection).consuming = true;
                self.memory.line.push_back(channel.connection);
            }
            ToBroker::Ack { tag, .. } => self.delete(tag, host),
            ToBroker::Nack { tag, requeue, .. } => {
                let Some(lease) = self.end_lease(tag) else { return };
                if requeue || !self.dead_letter {
                    self.give_back(lease, Reason::Released, host);
                } else {
                    self.bury(lease.file, lease.place, Reason::Rejected, host);
                }
            }
            ToBroker::Release { tag, wait } => self.keep_back(tag, wait, host),
            ToBroker::Extend { tag } => {
                let Some(index) = self.disk.leases.find(tag) else { return };
                let until = self.start_timeout(tag, host);
                self.disk.leases[index].until = until;
                host.log(self.disk.leases[index].file.message.id, What::Extended { until });
            }
            _ => return,
        }
        self.request_flush(host);
    }

    fn end_lease(&mut self, handle: u32) -> Option<Lease> {
        let lease = self.disk.leases.remove(self.disk.leases.find(handle)?);
        self.free_slot(lease.holder);
        let oldest = self.disk.leases.oldest().unwrap_or(u32::MAX);
        self.memory.timeouts.trim(|handle| *handle < oldest);
        Some(lease)
    }

    fn free_slot(&mut self, holder: Option<ConnectionId>) {
        let Some(connection) = holder else { return };
        let session = self.session(connection);
        let was_full = !session.has_room();
        session.held -= 1;
        if was_full && session.has_room() {
            self.memory.line.push_back(connection);
        }
    }

    /// An ack. A late one still counts, unless the file has been received again or moved to dead/.
    fn delete(&mut self, handle: u32, host: &mut impl Host) {
        let returned = |shelf: &mut Shelf| {
            let index = shelf.disk.returned.iter().position(|file| file.handle == handle)?;
            shelf.disk.returned.remove(index)
        };
        if let Some(lease) = self.end_lease(handle) {
            log_move(&lease.file, lease.place, Place::Nowhere, Reason::Acked, NEVER, host);
        } else if let Some(file) = returned(self) {
            log_move(&file, Place::Inbox, Place::Nowhere, Reason::Acked, NEVER, host);
        } else {
            host.log(NO_MESSAGE, What::StaleAck);
        }
    }

    fn is_spent(&self, file: &File) -> bool {
        self.attempts.is_some_and(|attempts| file.receives >= attempts)
    }

    /// A failed attempt. The file stays hidden for `wait`, but gives up its prefetch slot.
    fn keep_back(&mut self, handle: u32, wait: Micros, host: &mut impl Host) {
        let Some(index) = self.disk.leases.find(handle) else { return };
        if self.is_spent(&self.disk.leases[index].file) {
            let lease = self.end_lease(handle).expect("it was just found");
            return self.bury(lease.file, lease.place, Reason::Rejected, host);
        }
        let lease = &mut self.disk.leases[index];
        lease.file.message.edit().waited = Some(wait);
        lease.until = host.now() + wait;
        log_move(&lease.file, lease.place, Place::Waiting, Reason::Released, lease.until, host);
        lease.place = Place::Waiting;
        host.at(lease.until, Timer::WaitOver(handle));
        let holder = lease.holder.take();
        self.free_slot(holder);
    }

    fn give_back(&mut self, lease: Lease, reason: Reason, host: &mut impl Host) {
        log_move(&lease.file, lease.place, Place::Inbox, reason, NEVER, host);
        if self.is_spent(&lease.file) {
            self.bury(lease.file, Place::Inbox, Reason::DeliveryLimit, host);
        } else {
            self.disk.returned.push_back(lease.file);
        }
        self.request_flush(host);
    }

    fn bury(&mut self, file: File, from: Place, reason: Reason, host: &mut impl Host) {
        log_move(
            &file,
            from,
            if self.dead_letter { Place::Dead } else { Place::Nowhere },
            reason,
            NEVER,
            host,
        );
        self.disk.dead.extend(self.dead_letter.then_some(file));
    }

    fn start_timeout(&mut self, handle: u32, host: &mut impl Host) -> Micros {
        let Some(until) = self.timeout.map(|timeout| host.now() + timeout) else { return NEVER };
        let timer = self.memory.timeouts.push(until, handle);
        host.at_some(timer, Timer::LeaseOver);
        until
    }

    pub fn on_timer(&mut self, timer: Timer, host: &mut impl Host) {
        match timer {
            Timer::Flush => {
                self.dispatch(host);
                while self.drops_head && self.max_length.is_some_and(|limit| self.visible() > limit as usize)
                {
                    let oldest = self.pop().expect("it is over its limit");
                    self.bury(oldest, Place::Inbox, Reason::Overflow, host);
                }
                self.memory.flush.clear();
            }
            Timer::LeaseOver => {
                while let Some(handle) = self.memory.timeouts.pop_due(host.now()) {
                    self.reveal(handle, host);
                }
                let timer = self.memory.timeouts.rearm();
                host.at_some(timer, Timer::LeaseOver);
            }
            Timer::WaitOver(handle) => self.reveal(handle, host),
            _ => {}
        }
    }

    /// Makes a file visible again if its time is up.
    fn reveal(&mut self, handle: u32, host: &mut impl Host) {
        if self.disk.leases.find(handle).is_some_and(|index| self.disk.leases[index].until <= host.now()) {
            let lease = self.end_lease(handle).expect("it was just found");
            let reason = if lease.place == Place::Waiting { Reason::WaitOver } else { Reason::AckTimeout };
            self.give_back(lease, reason, host);
        }
    }

    fn dispatch(&mut self, host: &mut impl Host) {
        while self.visible() > 0 {
            let Some(connection) = self.memory.line.pop_front() else { return };
            let session = self.session(connection);
            session.held += 1;
            let consumer = session.consumer;
            if session.has_room() {
                self.memory.line.push_back(connection);
            }
            let mut file = self.pop().expect("one is visible");
            self.disk.last_handle += 1;
            let (tag, count, message) = (self.disk.last_handle, file.receives, file.message.clone());
            (file.handle, file.receives) = (tag, count + 1);
            let (until, again) = (self.start_timeout(tag, host), count > 0);
            let delivery = ToClient::Deliver { message, consumer: 0, tag, redelivered: again, count };
            host.send(Channel { connection, number: 0 }, file.message.id, delivery);
            host.log_sent(file.message.id, What::Delivering { line: 0, queue: 0, consumer, again, until });
            self.disk
                .leases
                .push(tag, Lease { file, place: Place::Processing, until, holder: Some(connection) });
        }
    }

    /// The consumer's files stay in processing/: only their timeout shows that it has gone.
    pub fn disconnect(&mut self, connection: ConnectionId) {
        self.session(connection).consuming = false;
        self.memory.line.retain(|waiting| *waiting != connection);
    }

    /// Delivers nothing more, as the broker is stopping.
    pub fn close_sessions(&mut self) {
        self.memory.line.clear();
    }

    pub fn stop(&mut self, host: &mut impl Host) {
        self.memory = Memory::default();
        let mut survives = |file: &File, place| {
            if !file.message.envelope.persistent {
                log_move(file, place, Place::Nowhere, Reason::Transient, NEVER, host);
            }
            file.message.envelope.persistent
        };
        self.disk.returned.retain(|file| survives(file, Place::Inbox));
        self.disk.fresh.retain(|file| survives(file, Place::Inbox));
        self.disk.dead.retain(|file| survives(file, Place::Dead));
        let mut leases = std::mem::take(&mut self.disk.leases);
        while let Some(lease) = leases.pop_oldest() {
            if survives(&lease.file, lease.place) {
                self.disk.leases.push(lease.file.handle, Lease { holder: None, ..lease });
            }
        }
    }

    pub fn start(&mut self, host: &mut impl Host) {
        for lease in self.disk.leases.iter().filter(|lease| lease.until != NEVER) {
            host.at(lease.until, Timer::WaitOver(lease.file.handle));
        }
    }

    /// Oldest first. A file that inbox/ has no room for stays dead.
    pub fn redrive(&mut self, reset_attempts: bool, host: &mut impl Host) {
        for mut file in std::mem::take(&mut self.disk.dead) {
            if self.refuses(host) {
                self.disk.dead.push(file);
                continue;
            }
            log_move(&file, Place::Dead, Place::Inbox, Reason::Redriven, NEVER, host);
            if reset_attempts {
                (file.receives, file.message.edit().waited) = (0, None);
            }
            if self.is_spent(&file) {
                self.bury(file, Place::Inbox, Reason::AttemptsSpent, host);
            } else {
                self.disk.fresh.push_back(file);
            }
        }
        self.request_flush(host);
    }

    pub fn purge(&mut self, host: &mut impl Host) {
        for file in self.disk.dead.drain(..) {
            log_move(&file, Place::Dead, Place::Nowhere, Reason::Purged, NEVER, host);
        }
    }

    pub fn holdings(&self) -> Vec<(MessageId, Place)> {
        let Disk { returned, fresh, leases, dead, .. } = &self.disk;
        let visible = returned.iter().chain(fresh).map(|file| (file, Place::Inbox));
        let all = visible.chain(leases.iter().map(|lease| (&lease.file, lease.place)));
        all.chain(dead.iter().map(|file| (file, Place::Dead)))
            .map(|(file, place)| (file.message.id, place))
            .collect()
    }
}
