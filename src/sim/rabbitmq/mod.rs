//! RabbitMQ 4.2 on one node, speaking AMQP 0-9-1. `tests/conformance` holds it to recordings.

mod admin;
mod channel;
mod consume;
mod dead_letter;
mod entry;
mod publish;
mod queue;
mod restart;
mod routes;
mod spec;

use std::collections::VecDeque;
use std::sync::Arc;

pub use routes::{BUILT_IN_EXCHANGES, Binding, Destination, ExchangeSpec, Hop, Routes};
pub use spec::{DEFAULT_CONSUMER_TIMEOUT, DEFAULT_DELIVERY_LIMIT, DeadLetter, QueueSpec};

use super::deadlines::Deadlines;
use super::host::{FlushRequest, Host, Timer};
use super::protocol::{Channel, ConnectionId, Envelope, ToBroker};
use super::{Party, QueueId, Reason, Setup};
use crate::scenario::Micros;
use crate::scenario::time::MINUTE;
use channel::Channels;
use publish::Write;
use queue::{Queue, QueueMemory};

/// How often a default node retries the dead letters that it holds.
const DEAD_LETTER_RETRY: Micros = 3 * MINUTE;

/// What a restart starts from.
#[derive(Clone, Default, Hash)]
struct Disk {
    routes: Arc<Routes>,
    /// A deleted queue keeps its slot, so that an id never comes to mean another queue.
    queues: Vec<Queue>,
    /// The exchanges that a publisher may write to. `None` is all of them.
    permitted: Option<Vec<Arc<str>>>,
}

/// What any stop loses.
#[derive(Clone, Default, Hash)]
struct Memory {
    channels: Channels,
    /// By queue id.
    queues: Vec<QueueMemory>,
    writes: Deadlines<Write>,
    /// Queues that may have something to deliver, drop or expire.
    stirred: VecDeque<QueueId>,
    /// Channels that have confirms to send.
    answered: Vec<Channel>,
    flush: FlushRequest,
    /// The last publish's envelope and queues. A publisher's next message goes the same way.
    last_route: Option<(Arc<Envelope>, Arc<[QueueId]>)>,
}

#[derive(Clone, Hash)]
pub struct Rabbit {
    disk: Disk,
    memory: Memory,
    sync: Micros,
    dead_letter_retry: Micros,
}

impl Rabbit {
    /// An empty broker whose disk takes `sync` for a write.
    pub fn new(sync: Micros, dead_letter_retry: Micros) -> Rabbit {
        Rabbit { disk: Disk::default(), memory: Memory::default(), sync, dead_letter_retry }
    }

    pub(super) fn of(setup: &Setup) -> Rabbit {
        let mut rabbit = Rabbit::new(setup.scenario.broker.sync, DEAD_LETTER_RETRY);
        *rabbit.routes_mut() = setup.routes.clone();
        for queue in &setup.queues {
            rabbit.add_queue(queue.clone());
        }
        rabbit
    }

    pub(super) fn party(&self, connection: ConnectionId) -> Option<Party> {
        self.memory.channels.party(connection)
    }

    /// Acts on one frame. A `doomed` publish is one that the broker cannot accept.
    pub(super) fn handle(&mut self, channel: Channel, frame: ToBroker, doomed: bool, host: &mut impl Host) {
        match frame {
            ToBroker::Open(party) => self.memory.channels.open(channel, party),
            ToBroker::Publish { message, mandatory } => {
                self.publish(channel, message, mandatory, doomed, host)
            }
            ToBroker::Ack { tag, multiple, reason } => self.settle(channel, tag, multiple, reason, host),
            ToBroker::Nack { tag, multiple, requeue } => {
                let reason = if requeue { Reason::Released } else { Reason::Rejected };
                self.settle(channel, tag, multiple, reason, host);
            }
            ToBroker::Consume { queue, consumer, auto_ack } => {
                self.consume(channel, &queue, consumer, auto_ack, host)
            }
            ToBroker::Cancel { consumer } => self.cancel(channel, consumer),
            ToBroker::Close => self.end_channel(channel, Reason::ConsumerGone, host),
            ToBroker::Declare(spec) => self.redeclare(spec),
            ToBroker::SelectConfirms => {
                if let Some(state) = self.memory.channels.get(channel) {
                    state.confirmer.select();
                }
            }
            ToBroker::Prefetch(count) => {
                if let Some(state) = self.memory.channels.get(channel) {
                    state.prefetch = count;
                }
            }
            ToBroker::AmpsPublish { .. }
            | ToBroker::Release { .. }
            | ToBroker::Extend { .. }
            | ToBroker::HangUp => {}
        }
    }

    pub(super) fn on_timer(&mut self, timer: Timer, host: &mut impl Host) {
        match timer {
            Timer::Flush => self.flush(host),
            Timer::Synced => self.on_synced(host),
            Timer::Expire(queue) => self.on_expiry(queue, host),
            Timer::RetryDeadLetters(queue) => self.retry_dead_letters(queue, host),
            Timer::AckTimeout(channel) => self.check_ack_timeout(channel, host),
            Timer::Read | Timer::LeaseOver | Timer::WaitOver(_) | Timer::Conflate => {}
        }
    }

    pub(super) fn disconnect(&mut self, connection: ConnectionId, host: &mut impl Host) {
        for channel in self.memory.channels.of_connection(connection) {
            self.end_channel(channel, Reason::ConsumerGone, host);
        }
    }

    /// Has the queue looked at in the next step.
    fn stir(&mut self, queue: QueueId, host: &mut impl Host) {
        if !std::mem::replace(&mut self.memory.queues[queue as usize].stirred, true) {
            self.memory.stirred.push_back(queue);
            self.memory.flush.raise(host);
        }
    }

    fn flush(&mut self, host: &mut impl Host) {
        let Memory { answered, channels, .. } = &mut self.memory;
        for channel in answered.drain(..) {
            if let Some(state) = channels.get(channel) {
                state.confirmer.flush(channel, state.party, host);
            }
        }
        // One queue to a step, so that dead letters which multiply without end meet the horizon.
        if let Some(queue) = self.memory.stirred.pop_front() {
            self.memory.queues[queue as usize].stirred = false;
            self.tend(queue, host);
        }
        self.memory.flush.clear();
        if !self.memory.stirred.is_empty() {
            self.memory.flush.raise(host);
        }
    }

    fn queue(&mut self, id: QueueId) -> &mut Queue {
        &mut self.disk.queues[id as usize]
    }
}
