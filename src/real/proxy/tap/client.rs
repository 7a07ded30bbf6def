//! What a program sends to the broker.

use std::io;

use amq_protocol::protocol::basic::{self, AMQPMethod as Basic};
use amq_protocol::protocol::{AMQPClass, channel, confirm, connection, queue, tx};

use super::{Command, Consumer, Duty, FULL_QUEUE, LinkId, NO_QUEUE, Party, Step, Tap, covered};
use crate::real::Fault;
use crate::real::log::{Seen, Way, WorkerId};
use crate::sim::{Node, Settlement};

fn pass(command: Command) -> Step {
    Step { forward: Some(command), duty: None }
}

impl Tap {
    pub fn client_sent(&mut self, link: LinkId, mut command: Command) -> io::Result<Step> {
        let (number, party) = (command.channel, self.links[link].party);
        if !self.is_open(link) {
            return Ok(Step::default());
        }
        match command.method.clone() {
            // Whichever virtual host a program asks for, it gets the run's own.
            Some(AMQPClass::Connection(connection::AMQPMethod::Open(_))) => {
                let open = connection::Open { virtual_host: self.orders.vhost.as_str().into() };
                command.replace_method(AMQPClass::Connection(connection::AMQPMethod::Open(open)))?;
            }
            Some(AMQPClass::Channel(channel::AMQPMethod::Open(_))) => {
                self.abandon(link, number);
                self.links[link].channels.remove(&number);
            }
            Some(AMQPClass::Confirm(confirm::AMQPMethod::Select(_))) => {
                self.channel(link, number).has_confirms = true
            }
            Some(AMQPClass::Tx(tx::AMQPMethod::Select(_))) => {
                self.channel(link, number).has_transactions = true
            }
            Some(AMQPClass::Queue(queue::AMQPMethod::Declare(it)))
                if !it.passive && (it.exclusive || it.auto_delete) =>
            {
                self.temporary_queues.insert(it.queue.into());
            }
            Some(AMQPClass::Basic(Basic::Publish(publish))) => return self.publish(link, publish, command),
            Some(AMQPClass::Basic(method)) if let Party::Worker(worker) = party => {
                return Ok(self.worker_sent(link, worker, method, command));
            }
            _ => {}
        }
        Ok(pass(command))
    }

    fn worker_sent(&mut self, link: LinkId, worker: WorkerId, method: Basic, command: Command) -> Step {
        let number = command.channel;
        let returned = |requeue| if requeue { Settlement::Requeue } else { Settlement::Reject };
        let (tag, multiple, how) = match method {
            Basic::Ack(it) => (it.delivery_tag, it.multiple, Settlement::Ack),
            Basic::Nack(it) => (it.delivery_tag, it.multiple, returned(it.requeue)),
            Basic::Reject(it) => (it.delivery_tag, false, returned(it.requeue)),
            Basic::Recover(_) | Basic::RecoverAsync(_) => (0, true, Settlement::Requeue),
            Basic::Consume(it) => {
                let consumer = Consumer { queue: it.queue.into(), auto_ack: it.no_ack };
                match it.nowait {
                    true => self.add_consumer(link, number, it.consumer_tag.into(), consumer),
                    false => self.channel(link, number).asked.push_back(consumer),
                }
                return pass(command);
            }
            Basic::Get(it) => {
                self.channel(link, number).last_get =
                    Some(Consumer { queue: it.queue.into(), auto_ack: it.no_ack });
                return pass(command);
            }
            _ => return pass(command),
        };
        let settled = covered(&mut self.channel(link, number).unacked, tag, multiple);
        if !settled.is_empty() {
            self.last_activity = self.now;
        }
        let own = Vec::from_iter(settled.into_iter().flatten());
        if own.is_empty() {
            return pass(command);
        }
        let faults = [Fault::CutAck, Fault::KillBeforeAck, Fault::KillAfterAck];
        let fault = faults.into_iter().find(|fault| how == Settlement::Ack && self.fires(*fault));
        let arrived = matches!(fault, None | Some(Fault::KillAfterAck));
        for &delivery in &own {
            self.note(Seen::Settled { delivery, how, arrived });
        }
        let duty = match fault {
            Some(Fault::CutAck) => self.cut(link, Node::Consumer(worker)),
            Some(_) => self.kill(worker),
            None => Duty::Count,
        };
        for delivery in own.into_iter().filter(|_| !arrived) {
            self.note(Seen::Abandoned { delivery });
        }
        Step { forward: arrived.then_some(command), duty: Some(duty) }
    }

    fn publish(&mut self, link: LinkId, publish: basic::Publish, mut command: Command) -> io::Result<Step> {
        let (party, has_id) = (self.links[link].party, command.mentions(&self.orders.id));
        let channel = self.channel(link, command.channel);
        let (asks, number) = (channel.has_confirms || channel.has_transactions, channel.publishes + 1);
        channel.publishes += u64::from(asks);
        self.publisher_has_sent |= party == Party::Publisher;
        // A worker can be the first, if it is the relay of an outbox.
        let may_be_it = if self.orders.is_id_hidden { party == Party::Publisher } else { has_id };
        let is_resend = |(sender, first): &(Party, basic::Publish)| {
            (*sender == Party::Publisher) == (party == Party::Publisher)
                && (&first.exchange, &first.routing_key) == (&publish.exchange, &publish.routing_key)
        };
        if has_id && party != Party::Effects {
            self.last_activity = self.now;
        }
        if !may_be_it
            || party == Party::Effects
            || !self.origin.as_ref().is_none_or(is_resend)
            || self.is_log_full()
        {
            return Ok(pass(command));
        }
        self.origin.get_or_insert((party, publish.clone()));
        if !self.bodies.contains(&command.body) {
            self.bodies.push(command.body.clone());
        }
        let ways =
            [(Fault::CutPublish, Way::Cut), (Fault::Nack, Way::Refused), (Fault::Unroutable, Way::Misrouted)];
        let way =
            ways.into_iter().find(|(fault, _)| self.fires(*fault)).map_or(Way::Forwarded, |(_, way)| way);
        let send = self.note(Seen::Published { asks, mandatory: publish.mandatory, way });
        let channel = self.channel(link, command.channel);
        channel.last_send = Some(send);
        channel.unconfirmed.extend(asks.then_some((number, send)));
        match way {
            Way::Cut => return Ok(Step { forward: None, duty: Some(self.cut(link, Node::PUBLISHER)) }),
            Way::Refused | Way::Misrouted => {
                let routing_key = if way == Way::Refused { FULL_QUEUE } else { NO_QUEUE }.into();
                let diverted = basic::Publish { exchange: "".into(), routing_key, ..publish };
                command.replace_method(AMQPClass::Basic(Basic::Publish(diverted)))?;
            }
            Way::Forwarded | Way::Replayed => {}
        }
        let duty = self.fires(Fault::Duplicate).then(|| Duty::Replay(Box::new(command.clone())));
        Ok(Step { forward: Some(command), duty })
    }
}
