//! RabbitMQ 4.2, on one node or as a cluster, speaking AMQP 0-9-1. `tests/conformance` holds it to recordings.

mod admin;
mod channel;
mod client;
mod cluster;
mod consume;
mod dead_letter;
mod entry;
mod frames;
mod publish;
mod queue;
mod restart;
mod server;
mod spec;

pub use frames::{Death, Envelope, Frame, Message};
pub use server::{Rabbit, Timer};
pub use spec::{DEFAULT_CONSUMER_TIMEOUT, DEFAULT_DELIVERY_LIMIT};

use super::confirms::Reply;
use super::{BrokerKind, Feature, Spec};
use crate::scenario::Confirms;
use crate::scenario::record::Word;
use crate::sim::protocol::Protocol;
use crate::sim::services::publisher::ConfirmingSender;
use crate::sim::{Cargo, Setup, Sim, TopicId};
use crate::words::ids;

pub const KIND: BrokerKind = BrokerKind(&Spec {
    name: Word { word: "rabbitmq", words: ids::broker_rabbitmq },
    features: &[Feature::Routing, Feature::Confirms, Feature::LengthLimit, Feature::Cluster],
    nodes: 1,
    defaults: |_| {},
    keeps_unconfirmed: |scenario| scenario.publisher.confirms != Confirms::Off,
    revoke_disconnects: false,
    typical_fault: None,
    undocumented_faults: &[],
    start: Sim::of::<RabbitMq>,
});

#[derive(Clone, Hash)]
pub struct RabbitMq;

impl Protocol for RabbitMq {
    type Frame = Frame;
    type Timer = Timer;
    type Server = Rabbit;
    type Sender = ConfirmingSender<RabbitMq>;
    type Receiver = client::RabbitReceiver;

    const IS_MARKED: bool = true;

    fn only_checks_deadlines(timer: Timer) -> bool {
        matches!(timer, Timer::AckTimeout(_))
    }

    fn cargo(frame: &Frame) -> Cargo {
        frame.cargo()
    }

    fn opening(confirms: bool) -> Vec<Frame> {
        [Frame::Open].into_iter().chain(confirms.then_some(Frame::SelectConfirms)).collect()
    }

    fn publish(setup: &Setup, topic: TopicId) -> Frame {
        client::publish(setup, topic)
    }

    fn reply(frame: Frame) -> Option<Reply> {
        if let Frame::Reply(reply) = frame { Some(reply) } else { None }
    }
}
