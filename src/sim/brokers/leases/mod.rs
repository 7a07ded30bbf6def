//! A queue that hides each delivery for a time, after Amazon SQS. The folders and AMPS's consumers use it.

mod queue;
mod queues;

pub use queues::LeaseQueues;

use crate::scenario::Micros;
use crate::sim::flow::Group;
use crate::sim::marks;
use crate::sim::protocol::Protocol;
use crate::sim::services::consumer::{Decision, Delivery, Incoming, Receiver, Request};
use crate::sim::topology::QueueSpec;
use crate::sim::{Cargo, QueueId, Settlement};

/// What passes between the queue and a consumer. A `handle` names one receive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    Subscribe {
        prefetch: u32,
    },
    Cancel,
    /// `receives` counts the earlier ones. `waited` is the last backoff, or `NEVER`.
    Deliver {
        handle: u32,
        receives: u32,
        waited: Micros,
    },
    Delete {
        handle: u32,
    },
    Requeue {
        handle: u32,
    },
    Reject {
        handle: u32,
    },
    Release {
        handle: u32,
        wait: Micros,
    },
    Extend {
        handle: u32,
    },
}

marks::hash! {
    enum Frame {
        Subscribe { prefetch }, Cancel, Deliver { handle: marks::receipt, receives, waited },
        Delete { handle: marks::receipt }, Requeue { handle: marks::receipt },
        Reject { handle: marks::receipt }, Release { handle: marks::receipt, wait },
        Extend { handle: marks::receipt },
    }
}

impl Frame {
    pub fn cargo(self) -> Cargo {
        match self {
            Frame::Subscribe { .. } | Frame::Cancel | Frame::Extend { .. } => Cargo::Housekeeping,
            Frame::Deliver { .. } => Cargo::Delivery,
            _ => Cargo::Settlement,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timer {
    /// Make the deliveries, and send the answers, that the last step made possible.
    Flush,
    /// This queue's oldest leases may have run out.
    Timeouts(QueueId),
    /// This one lease may have.
    Reveal(QueueId, u32),
}

marks::hash! { enum Timer { Flush, Timeouts(queue), Reveal(queue, number: marks::receipt) } }

/// A protocol that has these frames and timers among its own.
pub trait Leasing: Protocol<Frame: From<Frame>, Timer: From<Timer>> {
    fn lease_frame(frame: Self::Frame) -> Option<Frame>;
}

/// A receipt handle.
#[derive(Clone, Copy)]
pub struct Handle(u32);

impl std::hash::Hash for Handle {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        marks::receipt(&self.0, state);
    }
}

#[derive(Clone, Default, Hash)]
pub struct LeaseReceiver;

impl<P: Leasing> Receiver<P> for LeaseReceiver {
    type Receipt = Handle;
    const RECEIPTS_OUTLIVE_CHANNEL: bool = true;

    fn subscribe(group: &Group) -> Vec<P::Frame> {
        vec![Frame::Subscribe { prefetch: group.settings.prefetch }.into()]
    }

    fn cancel() -> P::Frame {
        Frame::Cancel.into()
    }

    fn read(frame: P::Frame, _: &QueueSpec) -> Option<Incoming<Handle>> {
        let Frame::Deliver { handle, receives, waited } = P::lease_frame(frame)? else { return None };
        let waited = Some(waited).filter(|waited| *waited != crate::sim::NEVER);
        Some(Incoming::Delivery(Delivery {
            receipt: Handle(handle),
            attempt: receives + 1,
            waited,
            redriven: false,
        }))
    }

    fn request(
        &mut self,
        &Handle(handle): &Handle,
        decision: Decision,
        Group { queue, .. }: &Group,
    ) -> Request<P::Frame> {
        match decision {
            Decision::Ack | Decision::AckReplaced => Request::new(Settlement::Ack, Frame::Delete { handle }),
            Decision::Requeue => Request::new(Settlement::Requeue, Frame::Requeue { handle }),
            Decision::Extend => Request::new(Settlement::Extend, Frame::Extend { handle }),
            // With no dead/ there is nowhere to reject to, so the retries go on.
            Decision::Failed { is_last, retry_after: Some(wait), .. }
                if !is_last || queue.dead_letter.is_none() =>
            {
                Request::new(Settlement::Release, Frame::Release { handle, wait })
            }
            Decision::Failed { .. } => Request::new(Settlement::Reject, Frame::Reject { handle }),
        }
    }
}
