//! Dead-lettering: the `x-death` record, cycles, and the at-least-once strategy.

use super::publish::log_gone;
use super::queue::{Held, Writer};
use super::{Death, Message, Rabbit, RabbitMq, Timer};
use crate::sim::protocol::Host;
use crate::sim::{NEVER, Place, QueueId, Reason, What};

impl Rabbit {
    /// Sends a message that leaves queue `id`, where it was in the place `from`, to the dead-letter exchange.
    pub(super) fn dead_letter(
        &mut self,
        id: QueueId,
        mut message: Message,
        from: Place,
        reason: Reason,
        host: &mut impl Host<RabbitMq>,
    ) {
        let spec = self.queue(id).spec.clone();
        let Some(target) = &spec.dead_letter else {
            log_gone(id, &message, from, reason, host);
            return;
        };
        let envelope = message.edit();
        if std::mem::take(&mut envelope.deaths_copied) {
            envelope.deaths.clear();
        }
        let recorded = if reason == Reason::QueueFull { Reason::Overflow } else { reason };
        let earlier =
            envelope.deaths.iter().position(|death| death.queue == spec.name && death.reason == recorded);
        let mut death = earlier.map(|index| envelope.deaths.remove(index)).unwrap_or_else(|| Death {
            queue: spec.name.clone(),
            reason: recorded,
            count: 0,
            exchange: envelope.exchange.clone(),
            key: envelope.key.clone(),
        });
        death.count += 1;
        envelope.deaths.insert(0, death);
        envelope.exchange = target.exchange.clone();
        envelope.key = target.key.clone().unwrap_or_else(|| envelope.key.clone());
        envelope.ttl = None;

        let reason =
            if reason == Reason::Expired && from == Place::Waiting { Reason::WaitOver } else { reason };
        let mut letter = Held { message, reason, reached: Vec::new() };
        let Err(obstacle) = self.forward(id, &mut letter, from, host) else {
            self.memory.queues[id as usize].unconfirmed_letters += usize::from(spec.holds_dead_letters());
            return;
        };
        let from = if letter.reached.is_empty() { from } else { Place::Nowhere };
        if spec.holds_dead_letters() {
            let held = What::Moved { queue: id, from, to: Place::Held, reason, until: NEVER };
            letter.message.trace = host.log(letter.message.trace, held);
            host.log(letter.message.trace, What::Dropped(obstacle));
            self.queue(id).held.push(letter);
            self.arm_dead_letter_retry(id, host);
        } else if letter.reached.is_empty() {
            let trace = log_gone(id, &letter.message, from, reason, host);
            host.log(trace, What::Dropped(obstacle));
        }
    }

    /// Offers a dead letter to the queues that it routes to. The first that takes it takes it out of `from`.
    fn forward(
        &mut self,
        source: QueueId,
        letter: &mut Held,
        mut from: Place,
        host: &mut impl Host<RabbitMq>,
    ) -> Result<(), Reason> {
        let envelope = letter.message.envelope.clone();
        let (mut targets, legs) = self.route(&envelope.exchange, &envelope.key).unwrap_or_default();
        let trace =
            host.log(letter.message.trace, What::DeadLettered { queue: source, reason: letter.reason });
        legs.into_iter().for_each(|leg| _ = host.log(trace, What::Routed(leg)));
        if targets.is_empty() {
            return if letter.reached.is_empty() { Err(Reason::NoDeadQueue) } else { Ok(()) };
        }
        targets.retain(|id| !letter.reached.contains(id));
        if targets.is_empty() {
            // The queue that refused it is no longer bound, and RabbitMQ goes on waiting for one.
            return Err(Reason::NoDeadQueue);
        }
        targets.retain(|&id| !is_cycle(&envelope.deaths, &self.store.queues[id as usize].spec.name));
        let mut outcome = if targets.is_empty() { Err(Reason::Cycle) } else { Ok(()) };
        let writer = self.queue(source).spec.holds_dead_letters().then_some(Writer::DeadLetters(source));
        for id in targets {
            if self.is_down(id) {
                outcome = Err(Reason::NodeDown);
            } else if self.refuses(id, writer, host) {
                outcome = Err(Reason::DeadQueueFull);
                self.refuse_copy(id, letter.message.clone(), host);
            } else {
                letter.reached.push(id);
                let (mut copy, mut from) =
                    (letter.message.clone(), std::mem::replace(&mut from, Place::Nowhere));
                if self.queue(id).spec.place == Place::Inbox && Some(id) != copy.trace.line() {
                    // Other consumers do other work, so the ledger follows it on their queue's line.
                    copy.trace = log_gone(source, &copy, from, Reason::Forwarded, host);
                    (copy.trace, from) = (copy.trace.on_line(id), Place::Nowhere);
                }
                self.enqueue(id, copy, from, letter.reason, host);
            }
        }
        outcome
    }

    pub(super) fn arm_dead_letter_retry(&mut self, id: QueueId, host: &mut impl Host<RabbitMq>) {
        let armed = &mut self.memory.queues[id as usize].retry_armed;
        if !self.store.queues[id as usize].held.is_empty() && !std::mem::replace(armed, true) {
            host.at(host.now() + self.dead_letter_retry, Timer::RetryDeadLetters(id));
        }
    }

    pub(super) fn retry_dead_letters(&mut self, id: QueueId, host: &mut impl Host<RabbitMq>) {
        self.memory.queues[id as usize].retry_armed = false;
        if !self.is_in_service(id) {
            return self.arm_dead_letter_retry(id, host);
        }
        for mut letter in std::mem::take(&mut self.queue(id).held) {
            match self.forward(id, &mut letter, Place::Nowhere, host) {
                Ok(()) => _ = log_gone(id, &letter.message, Place::Held, Reason::Forwarded, host),
                Err(_) => self.queue(id).held.push(letter),
            }
        }
        self.arm_dead_letter_retry(id, host);
        self.schedule_update(id, host);
    }
}

/// A message may not return to a queue that it died in, unless a consumer has rejected it there or since.
fn is_cycle(deaths: &[Death], queue: &str) -> bool {
    let automatic = deaths.iter().take_while(|death| death.reason != Reason::Rejected);
    automatic.map(|death| &*death.queue).any(|died_in| died_in == queue)
}
