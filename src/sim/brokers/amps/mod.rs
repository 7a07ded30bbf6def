//! AMPS, after its vendor's public guides. No server was run to check it.

mod client;
mod server;
pub mod settings;

use super::confirms::Reply;
use super::leases::{self, LeaseReceiver, Leasing};
use super::{BrokerKind, Feature, Spec};
use crate::scenario::Verb;
use crate::scenario::record::Word;
use crate::scenario::time::MS;
use crate::sim::protocol::Protocol;
use crate::sim::{Cargo, Reason, Setup, Sim, TopicId};
use crate::words::ids;

pub const KIND: BrokerKind = BrokerKind(&Spec {
    name: Word { word: "amps", words: ids::broker_amps },
    features: &[Feature::OptionalAcks, Feature::Leases],
    nodes: 1,
    // Nothing else paces a client that never waits: all its messages would leave at once.
    defaults: |scenario| scenario.publisher.interval = MS,
    keeps_unconfirmed: client::has_store,
    revoke_disconnects: true,
    typical_fault: Some(Verb::Revoke),
    undocumented_faults: &[Verb::Nack],
    start: Sim::of::<AmpsProtocol>,
});

#[derive(Clone, Hash)]
pub struct AmpsProtocol;

#[derive(Clone, Copy, Hash)]
pub enum Frame {
    Logon,
    /// `persisted` and `completed` ask for those acks.
    Publish {
        sequence: u32,
        persisted: bool,
        completed: bool,
    },
    LoggedOn {
        last: u32,
    },
    Persisted {
        sequence: u32,
        conflated: bool,
    },
    Completed {
        sequence: u32,
    },
    Failed {
        sequence: u32,
        reason: Reason,
        completed: bool,
    },
    /// A service's publish, and its ack. The guides have no part in these: each is answered by itself, as on the folders.
    Onward,
    Reply(Reply),
    Lease(leases::Frame),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Timer {
    Synced,
    Conflate,
    /// An entitlement reset disconnects the publisher.
    Reset,
    Lease(leases::Timer),
}

impl Protocol for AmpsProtocol {
    type Frame = Frame;
    type Timer = Timer;
    type Server = server::AmpsServer;
    type Sender = client::AmpsSender;
    type Receiver = LeaseReceiver;

    const IS_MARKED: bool = true;

    fn only_checks_deadlines(timer: Timer) -> bool {
        matches!(timer, Timer::Lease(leases::Timer::Timeouts(_)))
    }

    fn cargo(frame: &Frame) -> Cargo {
        match frame {
            Frame::Logon | Frame::LoggedOn { .. } => Cargo::Housekeeping,
            Frame::Publish { .. } | Frame::Onward => Cargo::Publish,
            Frame::Reply(reply) => reply.cargo(),
            Frame::Persisted { .. } | Frame::Completed { .. } | Frame::Failed { .. } => Cargo::Answer,
            Frame::Lease(frame) => frame.cargo(),
        }
    }

    fn opening(_: bool) -> Vec<Frame> {
        Vec::new()
    }

    fn publish(_: &Setup, _: TopicId) -> Frame {
        Frame::Onward
    }

    fn reply(frame: Frame) -> Option<Reply> {
        if let Frame::Reply(reply) = frame { Some(reply) } else { None }
    }
}

impl Leasing for AmpsProtocol {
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
