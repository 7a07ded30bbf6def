//! The clients: what a publisher puts on a message, and how a consumer retries with wait queues.

use std::sync::Arc;

use super::channel::NOT_FOUND;
use super::{Envelope, Frame, RabbitMq};
use crate::sim::brokers::confirms::Reply;
use crate::sim::flow::Group;
use crate::sim::marks;
use crate::sim::services::consumer::{Decision, Delivery, Incoming, Receiver, Request};
use crate::sim::topology::QueueSpec;
use crate::sim::{FIRST_TOPIC, Reason, Settlement, Setup, TopicId, backoff};

/// A service publishes as the publisher does. What nobody is meant to get is not mandatory.
pub(super) fn publish(setup: &Setup, id: TopicId) -> Frame {
    let (publisher, topic, is_first) = (&setup.scenario.publisher, setup.topic(id), id == FIRST_TOPIC);
    let envelope = Arc::new(Envelope {
        exchange: publisher.exchange.as_str().into(),
        key: topic.key.clone(),
        persistent: publisher.persistent,
        ttl: publisher.ttl.filter(|_| is_first),
        ..Envelope::default()
    });
    Frame::Publish { envelope, mandatory: publisher.mandatory && (is_first || !topic.queues.is_empty()) }
}

#[derive(Clone)]
pub struct Receipt {
    tag: u32,
    envelope: Arc<Envelope>,
}

marks::hash! { struct Receipt { tag: marks::receipt, envelope } }

#[derive(Clone, Default)]
pub struct RabbitReceiver {
    /// Numbers the republishes on this channel.
    last_sequence: u32,
}

marks::hash! { struct RabbitReceiver { last_sequence: marks::counter } }

/// The times that a message has been rejected from this queue, by `x-death`.
fn rejections(envelope: &Envelope, queue: &QueueSpec) -> u32 {
    let here =
        envelope.deaths.iter().filter(|death| death.reason == Reason::Rejected && death.queue == queue.name);
    here.map(|death| death.count).sum()
}

impl RabbitReceiver {
    /// Publishes a copy with these headers to `queue`, through the default exchange. The ack waits for the confirm.
    fn republish(&mut self, how: Settlement, queue: Arc<QueueSpec>, headers: Envelope) -> Request<Frame> {
        self.last_sequence += 1;
        let frame = Frame::Publish {
            envelope: Arc::new(Envelope { key: queue.name.clone(), ..headers }),
            mandatory: true,
        };
        Request { how, before: Some(Frame::Declare(queue)), frame, awaits: Some(self.last_sequence) }
    }
}

impl Receiver<RabbitMq> for RabbitReceiver {
    type Receipt = Receipt;
    const RECEIPTS_OUTLIVE_CHANNEL: bool = false;

    fn subscribe(Group { queue, settings, .. }: &Group) -> Vec<Frame> {
        vec![
            Frame::Open,
            Frame::SelectConfirms,
            Frame::Declare(queue.clone()),
            Frame::Prefetch(settings.prefetch),
            Frame::Consume { queue: queue.name.clone(), consumer: 0, auto_ack: false },
        ]
    }

    fn close() -> Option<Frame> {
        Some(Frame::Close)
    }

    fn cancel() -> Frame {
        Frame::Cancel { consumer: 0 }
    }

    fn read(frame: Frame, queue: &QueueSpec) -> Option<Incoming<Receipt>> {
        Some(match frame {
            Frame::Deliver { envelope, tag, .. } => Incoming::Delivery(Delivery {
                attempt: 1 + envelope.failed_attempts + rejections(&envelope, queue),
                waited: envelope.waited,
                redriven: envelope.deaths_copied,
                receipt: Receipt { tag, envelope },
            }),
            Frame::Reply(Reply::Ack { sequence, multiple }) => {
                Incoming::Answer { sequence, multiple, taken: true }
            }
            Frame::Reply(Reply::Nack { sequence } | Reply::Return { sequence }) => {
                Incoming::Answer { sequence, multiple: false, taken: false }
            }
            Frame::Reply(Reply::Closed { code: NOT_FOUND }) => Incoming::QueueUnavailable,
            Frame::Reply(Reply::Closed { .. }) => Incoming::ChannelClosed,
            Frame::Cancelled { .. } => Incoming::Cancelled,
            _ => return None,
        })
    }

    fn request(
        &mut self,
        receipt: &Receipt,
        decision: Decision,
        Group { queue, settings, wait_queues, .. }: &Group,
    ) -> Request<Frame> {
        let (tag, envelope) = (receipt.tag, &receipt.envelope);
        let ack = |reason| Request::new(Settlement::Ack, Frame::Ack { tag, multiple: false, reason });
        let nack = |how, requeue| Request::new(how, Frame::Nack { tag, multiple: false, requeue });
        let headers = |failed_attempts, waited| Envelope {
            persistent: envelope.persistent,
            failed_attempts,
            waited,
            ..Envelope::default()
        };
        // Its dead-letter exchange has sent it back before, so one more rejection would only loop.
        let loops = || !envelope.deaths_copied && rejections(envelope, queue) > 0;
        match decision {
            Decision::Ack => ack(Reason::Acked),
            Decision::AckReplaced => ack(Reason::HandedOver),
            Decision::Requeue => nack(Settlement::Requeue, true),
            Decision::Failed { attempt, is_last: true, .. } if loops() => {
                self.republish(Settlement::Park, queue.dead_queue().into(), headers(attempt, None))
            }
            Decision::Failed { attempt, is_last: false, retry_after: Some(wait) } => {
                let ladder = wait_queues.get_or_init(|| {
                    Vec::from_iter(
                        backoff::wait_ladder(settings).into_iter().map(|ttl| queue.wait_queue(ttl).into()),
                    )
                });
                let rung = ladder.partition_point(|rung| rung.ttl < Some(wait)).min(ladder.len() - 1);
                self.republish(Settlement::Republish, ladder[rung].clone(), headers(attempt, Some(wait)))
            }
            Decision::Failed { .. } => nack(Settlement::Reject, false),
            Decision::Extend => unreachable!("RabbitMQ has no leases"),
        }
    }
}
