//! The `folders` broker: a message is a file, and a confirm says that it is in inbox/.

mod server;

use super::confirms::Reply;
use super::leases::{self, LeaseReceiver, Leasing};
use super::{BrokerKind, Feature, Spec};
use crate::scenario::Confirms;
use crate::scenario::record::Word;
use crate::sim::protocol::Protocol;
use crate::sim::services::publisher::ConfirmingSender;
use crate::sim::{Cargo, Setup, Sim, TopicId};
use crate::words::ids;

pub const KIND: BrokerKind = BrokerKind(&Spec {
    name: Word { word: "folders", words: ids::broker_folders },
    features: &[Feature::Confirms, Feature::LengthLimit, Feature::Leases],
    nodes: 1,
    defaults: |_| {},
    keeps_unconfirmed: |scenario| scenario.publisher.confirms != Confirms::Off,
    revoke_disconnects: false,
    typical_fault: None,
    undocumented_faults: &[],
    start: Sim::of::<Folders>,
});

#[derive(Clone, Hash)]
pub struct Folders;

#[derive(Clone, Copy, Hash)]
pub enum Frame {
    SelectConfirms,
    Publish,
    Reply(Reply),
    Lease(leases::Frame),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Timer {
    Synced,
    Lease(leases::Timer),
}

impl Protocol for Folders {
    type Frame = Frame;
    type Timer = Timer;
    type Server = server::FoldersServer;
    type Sender = ConfirmingSender<Folders>;
    type Receiver = LeaseReceiver;

    const IS_MARKED: bool = true;

    fn only_checks_deadlines(timer: Timer) -> bool {
        matches!(timer, Timer::Lease(leases::Timer::Timeouts(_)))
    }

    fn cargo(frame: &Frame) -> Cargo {
        match frame {
            Frame::SelectConfirms => Cargo::Housekeeping,
            Frame::Publish => Cargo::Publish,
            Frame::Reply(reply) => reply.cargo(),
            Frame::Lease(frame) => frame.cargo(),
        }
    }

    fn opening(confirms: bool) -> Vec<Frame> {
        Vec::from_iter(confirms.then_some(Frame::SelectConfirms))
    }

    fn publish(_: &Setup, _: TopicId) -> Frame {
        Frame::Publish
    }

    fn reply(frame: Frame) -> Option<Reply> {
        if let Frame::Reply(reply) = frame { Some(reply) } else { None }
    }
}

impl Leasing for Folders {
    fn lease_frame(frame: Frame) -> Option<leases::Frame> {
        if let Frame::Lease(frame) = frame { Some(frame) } else { None }
    }
}

impl From<Reply> for Frame {
    fn from(reply: Reply) -> Frame {
        Frame::Reply(reply)
    }
}

impl From<leases::Frame> for Frame {
    fn from(frame: leases::Frame) -> Frame {
        Frame::Lease(frame)
    }
}

impl From<leases::Timer> for Timer {
    fn from(timer: leases::Timer) -> Timer {
        Timer::Lease(timer)
    }
}
