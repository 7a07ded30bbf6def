//! What the broker sends to a program.

use std::io;

use amq_protocol::protocol::basic::{self, AMQPMethod as Basic};
use amq_protocol::protocol::{AMQPClass, channel, tx};

use super::{Command, Consumer, Duty, Link, LinkId, NO_QUEUE, Party, Step, Tap, covered};
use crate::real::Fault;
use crate::real::log::{Seen, WorkerId};
use crate::sim::{Answer, Node};

impl Tap {
    pub fn broker_sent(&mut self, link: LinkId, mut command: Command) -> io::Result<Step> {
        let (number, mut duty) = (command.channel, None);
        let mut delivery = None;
        match command.method.clone() {
            Some(AMQPClass::Basic(Basic::Ack(it))) => {
                duty = self.answer(link, number, (it.delivery_tag, it.multiple), Answer::Ack)
            }
            Some(AMQPClass::Basic(Basic::Nack(it))) => {
                duty = self.answer(link, number, (it.delivery_tag, it.multiple), Answer::Nack)
            }
            Some(AMQPClass::Tx(tx::AMQPMethod::CommitOk(_))) => {
                duty = self.answer(link, number, (0, true), Answer::Ack)
            }
            Some(AMQPClass::Basic(Basic::Return(it))) if self.bodies.contains(&command.body) => {
                if let Some(send) = self.channel(link, number).last_send {
                    self.note(Seen::Answered { send, answer: Answer::Return, arrived: self.is_open(link) });
                }
                // The publisher gets back the address that it used.
                if let Some((_, first)) = self.origin.clone().filter(|_| it.routing_key.as_str() == NO_QUEUE)
                {
                    let restored =
                        basic::Return { exchange: first.exchange, routing_key: first.routing_key, ..it };
                    command.replace_method(AMQPClass::Basic(Basic::Return(restored)))?;
                }
            }
            Some(AMQPClass::Basic(Basic::ConsumeOk(it))) => {
                if let Some(consumer) = self.channel(link, number).asked.pop_front() {
                    self.add_consumer(link, number, it.consumer_tag.into(), consumer);
                }
            }
            Some(AMQPClass::Basic(
                Basic::Cancel(basic::Cancel { consumer_tag, .. })
                | Basic::CancelOk(basic::CancelOk { consumer_tag }),
            )) => _ = self.channel(link, number).consumers.remove(consumer_tag.as_str()),
            Some(AMQPClass::Basic(Basic::Deliver(it))) => {
                let consumer = self.channel(link, number).consumers.get(it.consumer_tag.as_str()).cloned();
                delivery = consumer.map(|consumer| (consumer, it.delivery_tag, it.redelivered));
            }
            Some(AMQPClass::Basic(Basic::GetOk(it))) => {
                delivery =
                    self.answer_get(link, number).map(|consumer| (consumer, it.delivery_tag, it.redelivered))
            }
            Some(AMQPClass::Basic(Basic::GetEmpty(_))) => _ = self.answer_get(link, number),
            Some(AMQPClass::Channel(channel::AMQPMethod::Close(_) | channel::AMQPMethod::CloseOk(_))) => {
                self.abandon(link, number);
                self.links[link].channels.remove(&number);
            }
            _ => {}
        }
        let was_open = self.is_open(link);
        if let (Some(delivery), Party::Worker(worker)) = (delivery, self.links[link].party) {
            duty = self.deliver(link, worker, delivery, &command);
        }
        let passes = was_open && !matches!(duty, Some(Duty::Cut));
        Ok(Step { forward: passes.then_some(command), duty })
    }

    fn answer(
        &mut self,
        link: LinkId,
        channel: u16,
        (tag, multiple): (u64, bool),
        answer: Answer,
    ) -> Option<Duty> {
        let sends = covered(&mut self.channel(link, channel).unconfirmed, tag, multiple);
        let is_cut =
            !sends.is_empty() && answer == Answer::Ack && self.is_open(link) && self.fires(Fault::CutConfirm);
        for send in sends {
            self.note(Seen::Answered { send, answer, arrived: self.is_open(link) && !is_cut });
        }
        is_cut.then(|| self.cut(link, Node::PUBLISHER))
    }

    fn answer_get(&mut self, link: LinkId, channel: u16) -> Option<Consumer> {
        let consumer = self.channel(link, channel).last_get.take()?;
        if let Link { party: Party::Worker(worker), is_open: true, .. } = self.links[link]
            && self.polled.insert((worker, consumer.queue.clone()))
        {
            self.last_activity = self.now;
        }
        Some(consumer)
    }

    fn deliver(
        &mut self,
        link: LinkId,
        worker: WorkerId,
        (Consumer { queue, auto_ack }, tag, again): (Consumer, u64, bool),
        command: &Command,
    ) -> Option<Duty> {
        // A monitoring event can repeat the id, so outside the work queues only the very body counts.
        if !self.is_work_queue(&queue) && !self.bodies.contains(&command.body) {
            return None;
        }
        self.last_activity = self.now;
        let is_message = self.carries_the_message(command);
        if is_message {
            self.delivering_queues.insert(queue.clone());
        }
        let is_followed =
            is_message && !self.is_log_full() && *self.orders.queue.get_or_insert(queue.clone()) == queue;
        let can_strike = is_followed && self.is_open(link);
        let is_cut = can_strike && self.fires(Fault::CutDelivery);
        let arrived = self.is_open(link) && !is_cut;
        let position = is_followed.then(|| self.note(Seen::Delivered { worker, again, auto_ack, arrived }));
        let unacked = &mut self.channel(link, command.channel).unacked;
        // A broker never uses a tag twice. If one did, nothing could settle the earlier delivery.
        if !auto_ack && let Some(Some(delivery)) = unacked.insert(tag, position) {
            self.note(Seen::Abandoned { delivery });
        }
        if is_cut {
            return Some(self.cut(link, Node::Consumer(worker)));
        }
        if !arrived {
            self.abandon(link, command.channel);
        }
        (can_strike && self.fires(Fault::KillAfterDelivery)).then(|| self.kill(worker))
    }
}
