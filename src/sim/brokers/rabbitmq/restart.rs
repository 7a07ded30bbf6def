//! What survives a stop.

use super::publish::{Write, log_gone};
use super::queue::{Queue, QueueMemory};
use super::server::Memory;
use super::{Rabbit, RabbitMq};
use crate::scenario::Micros;
use crate::scenario::time::SECOND;
use crate::sim::protocol::{Host, Stop};
use crate::sim::{NEVER, Place, QueueId, Reason};

/// A classic queue never syncs, so its writes are safe only once Linux writes its cache back.
const WRITE_BACK: Micros = 30 * SECOND;

impl Queue {
    /// What a stop leaves of a classic queue.
    pub(super) fn keep_survivors(&mut self, id: QueueId, how: Stop, host: &mut impl Host<RabbitMq>) {
        // Each goes round to the back once, so the survivors keep their order.
        for _ in 0..self.ready() {
            let Some(mut entry) = self.pop() else { break };
            let reason = match () {
                () if !self.spec.durable => Reason::NotDurable,
                () if !entry.message.envelope.persistent => Reason::Transient,
                () if how == Stop::PowerLoss && host.now() < entry.entered + WRITE_BACK => Reason::PowerLoss,
                () => {
                    entry.redelivered |= how != Stop::Clean;
                    self.fresh.push_back(entry);
                    continue;
                }
            };
            log_gone(id, &entry.message, self.spec.place, reason, host);
        }
        self.exists &= self.spec.durable;
    }
}

impl Rabbit {
    pub(super) fn keep_what_is_durable(&mut self, how: Stop, host: &mut impl Host<RabbitMq>) {
        for queue in &mut self.memory.queues {
            queue.waiting_consumers.clear();
            queue.subscribers.clear();
        }
        while let Some(write) = self.memory.writes.pop_due(NEVER) {
            match write {
                Write::Commit(id, copy) if how == Stop::PowerLoss => {
                    log_gone(id, &copy, Place::Nowhere, Reason::PowerLoss, host);
                }
                Write::Commit(id, copy) => self.admit(id, copy, host),
                Write::Confirm { .. } => {}
            }
        }
        for channel in self.memory.channels.all() {
            self.end_channel(channel, Reason::BrokerStopped, host);
        }
        for (id, queue) in (0..).zip(&mut self.store.queues).filter(|(_, queue)| !queue.spec.is_quorum()) {
            queue.keep_survivors(id, how, host);
        }
        self.memory =
            Memory { queues: vec![QueueMemory::default(); self.store.queues.len()], ..Memory::default() };
    }
}
