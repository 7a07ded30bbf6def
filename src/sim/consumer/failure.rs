//! What a handler does when its work fails.

use std::sync::Arc;

use super::handler::{Handler, Stage};
use super::{Consumer, Workplace};
use crate::scenario::{BackoffIn, Micros, OnFailure};
use crate::sim::protocol::{Death, Envelope, Message, ToBroker};
use crate::sim::rabbitmq::QueueSpec;
use crate::sim::world::ClientTimer;
use crate::sim::{NO_MESSAGE, Reason, Settlement, What, backoff};

impl Handler {
    fn is_last_attempt(&self, place: &Workplace) -> bool {
        place.settings().attempts.is_some_and(|attempts| self.attempt >= attempts)
    }

    fn backoff(&self, place: &Workplace) -> Micros {
        let mut generator = backoff::generator(place.setup.scenario.seed, self.message.id, self.attempt);
        backoff::wait(place.settings(), self.attempt, self.message.envelope.waited, &mut generator)
    }
}

impl Consumer {
    fn queue<'a>(&self, place: &Workplace<'a>) -> &'a QueueSpec {
        &place.setup.groups[self.group as usize].queue
    }

    /// The times that a message has been rejected from this consumer's queue, by `x-death`.
    fn rejections(&self, message: &Message, place: &Workplace) -> u32 {
        let here = |death: &&Death| death.reason == Reason::Rejected && death.queue == self.queue(place).name;
        message.envelope.deaths.iter().filter(here).map(|death| death.count).sum()
    }

    pub(super) fn failures_in_headers(&self, message: &Message, place: &Workplace) -> u32 {
        message.envelope.failed_attempts + self.rejections(message, place)
    }

    /// Retries within the handler, if that is where a backoff waits and an attempt is left.
    pub(super) fn sleep_before_retry(&mut self, index: usize, place: &mut Workplace) -> bool {
        let (handler, settings) = (&mut self.memory.handlers[index], place.settings());
        let in_worker = settings.on_failure == OnFailure::Retry && settings.backoff_in == BackoffIn::Worker;
        if !in_worker || handler.is_last_attempt(place) {
            return false;
        }
        let wait = handler.backoff(place);
        (handler.message.edit().waited, handler.stage) = (Some(wait), Stage::Idle);
        handler.attempt += 1;
        let until = place.port.now() + wait;
        place.port.log(
            handler.message.id,
            What::Sleeping { line: handler.message.line, consumer: self.number, until },
        );
        place.port.at(until, ClientTimer::Start(handler.number));
        true
    }

    pub(super) fn report_failure(&mut self, index: usize, place: &mut Workplace) {
        let handler = &self.memory.handlers[index];
        let (tag, last, on_failure) =
            (handler.tag, handler.is_last_attempt(place), place.settings().on_failure);
        let envelope = &handler.message.envelope;
        // Its dead-letter exchange has sent it back before, so one more rejection would only loop.
        let loops = !envelope.deaths_copied && self.rejections(&handler.message, place) > 0;
        let retry = on_failure == OnFailure::Retry;
        // Folders with no dead/ have nowhere to reject to, and go on retrying.
        let rejects = last && (place.is_rabbitmq() || place.setup.scenario.broker.dead_letter);
        match on_failure {
            OnFailure::Swallow => self.acknowledge(index, Reason::Acked, place),
            OnFailure::Requeue => self.nack(index, true, place),
            _ if last && loops => {
                self.republish(index, self.queue(place).dead_queue(), Settlement::Park, None, place)
            }
            _ if rejects || !retry => self.nack(index, false, place),
            _ if place.is_rabbitmq() => {
                let wait = handler.backoff(place);
                self.republish(
                    index,
                    self.queue(place).wait_queue(wait),
                    Settlement::Republish,
                    Some(wait),
                    place,
                );
            }
            _ => self.conclude(
                index,
                Settlement::Release,
                ToBroker::Release { tag, wait: handler.backoff(place) },
                place,
            ),
        }
    }

    fn nack(&mut self, index: usize, requeue: bool, place: &mut Workplace) {
        let (tag, how) =
            (self.memory.handlers[index].tag, if requeue { Settlement::Requeue } else { Settlement::Reject });
        self.conclude(index, how, ToBroker::Nack { tag, multiple: false, requeue }, place);
    }

    /// Publishes a copy to `queue` through the default exchange. The ack waits for the confirm.
    fn republish(
        &mut self,
        index: usize,
        queue: QueueSpec,
        how: Settlement,
        waited: Option<Micros>,
        place: &mut Workplace,
    ) {
        self.memory.last_sequence += 1;
        let handler = &mut self.memory.handlers[index];
        handler.stage = Stage::Republished(self.memory.last_sequence);
        let envelope = Envelope {
            key: queue.name.clone(),
            persistent: handler.message.envelope.persistent,
            failed_attempts: handler.attempt,
            waited,
            ..Envelope::default()
        };
        let message = Message { failures: 0, envelope: Arc::new(envelope), ..handler.message };
        place.port.send(handler.channel, NO_MESSAGE, ToBroker::Declare(Arc::new(queue)));
        self.send(index, how, ToBroker::Publish { message, mandatory: true }, place);
    }

    /// Acks the originals whose copies the broker has `taken`, and requeues one whose copy it has not.
    pub(super) fn on_republish_answer(
        &mut self,
        sequence: u32,
        multiple: bool,
        taken: bool,
        place: &mut Workplace,
    ) {
        let covered = |handler: &Handler| match handler.stage {
            Stage::Republished(own) => own == sequence || (multiple && own < sequence),
            _ => false,
        };
        loop {
            let Some((index, _)) = self.memory.handlers.indexed().find(|(_, it)| covered(it)) else { return };
            if taken {
                self.acknowledge(index, Reason::HandedOver, place);
            } else {
                self.nack(index, true, place);
            }
            if !multiple {
                return;
            }
        }
    }
}
