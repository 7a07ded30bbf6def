//! What a broker sees of the world around it.

use super::deadlines::Deadlines;
use super::protocol::{Channel, ToClient};
use super::{MessageId, QueueId, What};
use crate::scenario::Micros;

/// All that a broker can do. The engine is one host, and the conformance test another.
pub trait Host {
    fn now(&self) -> Micros;
    /// `message` is the one that the frame is about.
    fn send(&mut self, channel: Channel, message: MessageId, frame: ToClient);
    /// Goes on at once, but as a new step, so that a fault can come between.
    fn soon(&mut self, timer: Timer);
    fn at(&mut self, time: Micros, timer: Timer);
    fn log(&mut self, message: MessageId, what: What);
    /// Logs an event that the frame sent last belongs to.
    fn log_sent(&mut self, message: MessageId, what: What);

    /// True if this step has grown so long that it should end here. `timer` then goes on with it, ahead of all else.
    fn breaks_off(&mut self, _timer: Timer) -> bool {
        false
    }

    fn at_some(&mut self, time: Option<Micros>, timer: Timer) {
        if let Some(time) = time {
            self.at(time, timer);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Timer {
    Read,
    /// Send the confirms and deliveries that the last step made possible.
    Flush,
    Synced,
    Expire(QueueId),
    RetryDeadLetters(QueueId),
    AckTimeout(Channel),
    LeaseOver,
    WaitOver(u32),
    Conflate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Clean,
    /// `kill -9`, which leaves the operating system's write cache intact.
    Kill,
    PowerLoss,
}

/// On [`Timer::Synced`], has a broker `finish` each of its `writes` that has reached the disk.
pub(super) fn finish_synced<B, W, H: Host>(
    broker: &mut B,
    writes: impl Fn(&mut B) -> &mut Deadlines<W>,
    finish: impl Fn(&mut B, W, &mut H),
    host: &mut H,
) {
    while let Some(write) = writes(broker).pop_due(host.now()) {
        finish(broker, write, host);
        if host.breaks_off(Timer::Synced) {
            return;
        }
    }
    host.at_some(writes(broker).rearm(), Timer::Synced);
}

/// Asks for one [`Timer::Flush`] however many changes need it.
#[derive(Clone, Default, Hash)]
pub(super) struct FlushRequest(bool);

impl FlushRequest {
    pub fn raise(&mut self, host: &mut impl Host) {
        if !std::mem::replace(&mut self.0, true) {
            host.soon(Timer::Flush);
        }
    }

    pub fn clear(&mut self) {
        self.0 = false;
    }
}
