//! The seam between the engine and a broker. A broker's folder implements [`Protocol`], and needs nothing else.

use std::hash::Hash;
use std::sync::Arc;

use super::brokers::confirms::Reply;
use super::marks;
use super::services::consumer::Receiver;
use super::services::publisher::Sender;
use super::{Cargo, MemberId, MessageId, Node, Place, QueueId, Reason, Setup, TopicId, Trace, What};
use crate::scenario::{Micros, Verb};

/// State that a run can copy, compare and hand to another thread.
pub trait State: Clone + Hash + Send + Sync + 'static {}

impl<T: Clone + Hash + Send + Sync + 'static> State for T {}

/// One broker: what goes over its links, its server, and its two client libraries.
pub trait Protocol: State {
    type Frame: State;
    type Timer: State + Copy;
    type Server: Server<Self>;
    type Sender: Sender<Self>;
    type Receiver: Receiver<Self>;

    /// Whether each time in its state has its [mark](super::marks). If not, runs meet only at the same time of the clock.
    const IS_MARKED: bool = false;

    /// Whether this timer does no more than look at deadlines that are in the server's state.
    fn only_checks_deadlines(_timer: Self::Timer) -> bool {
        false
    }

    fn cargo(frame: &Self::Frame) -> Cargo;
    /// The frames that make a channel ready for publishes, which are numbered if it has `confirms`.
    fn opening(confirms: bool) -> Vec<Self::Frame>;
    /// The frame of each publish on such a channel.
    fn publish(setup: &Setup, topic: TopicId) -> Self::Frame;
    fn reply(frame: Self::Frame) -> Option<Reply>;
}

/// Connections are numbered as they open, and never reused.
pub type ConnectionId = u32;

/// One of the streams that share a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Channel {
    pub connection: ConnectionId,
    pub number: u32,
}

marks::hash! { struct Channel { connection: marks::connection, number } }

impl Channel {
    pub fn first(connection: ConnectionId) -> Channel {
        Channel { connection, number: 0 }
    }

    /// The one that takes this one's place on the same connection.
    pub fn next(self) -> Channel {
        Channel { number: self.number + 1, ..self }
    }
}

/// A frame that a server has read.
#[derive(Clone, Hash)]
pub struct Arrival<F> {
    pub channel: Channel,
    pub trace: Trace,
    pub frame: F,
    /// Whether the `nack` fault has caught this publish, so that the server must not accept it.
    pub must_fail: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stop {
    Clean,
    /// `kill -9`, which leaves the operating system's write cache intact.
    Kill,
    PowerLoss,
}

/// What happens to one node of a cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberChange {
    Stop(Stop),
    Start,
    /// Its links to the other nodes go silent. Its clients still reach it.
    Isolate,
    Rejoin,
}

/// A fault that stays until `fix`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StandingFault {
    /// Its index among the scenario's actions.
    pub action: u16,
    pub verb: Verb,
    pub message: Option<MessageId>,
    pub queue: Option<QueueId>,
}

/// A copy that a server has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holding {
    pub trace: Trace,
    pub place: Place,
    /// When it expires, and when its ack or its wait is over. Each is `NEVER` if it does not apply.
    pub deadlines: [Micros; 2],
}

/// What an operator does with dead/.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Redrive(Selection),
    Purge(Selection),
}

/// One message or all, of one line in the ledger or of all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Selection {
    pub message: Option<MessageId>,
    pub line: Option<QueueId>,
}

impl Operation {
    pub fn covers(self, copy: Trace) -> bool {
        let (Operation::Redrive(only) | Operation::Purge(only)) = self;
        only.message.is_none_or(|id| id == copy.message)
            && only.line.is_none_or(|line| Some(line) == copy.line())
    }
}

/// One node of a broker. It logs [`What::Moved`] whenever a copy changes place, which is all that the ledger needs.
pub trait Server<P: Protocol>: State {
    fn new(setup: &Arc<Setup>, node: Node) -> Self;
    fn on_frame(&mut self, arrival: Arrival<P::Frame>, host: &mut impl Host<P>);
    fn on_timer(&mut self, timer: P::Timer, host: &mut impl Host<P>);
    fn on_disconnect(&mut self, connection: ConnectionId, host: &mut impl Host<P>);
    /// The node has stopped reading from a connection, or has started again.
    fn on_blocked(&self, _connection: ConnectionId, _on: bool, _host: &mut impl Host<P>) {}
    /// Keeps only what outlasts such a stop. Its timers are gone too.
    fn stop(&mut self, how: Stop, host: &mut impl Host<P>);

    /// Whether every kind of stop would now do the same. The finder then tries only one.
    fn has_all_on_disk(&self) -> bool {
        false
    }

    /// Runs again after a stop.
    fn start(&mut self, host: &mut impl Host<P>);
    /// In a cluster, this takes the place of `stop` and `start`.
    fn on_member(&mut self, _member: MemberId, _change: MemberChange, _host: &mut impl Host<P>) {
        unreachable!("this broker has no cluster")
    }

    /// Whether two nodes of a cluster could change places, their clients aside.
    fn are_members_alike(&self, _one: MemberId, _other: MemberId) -> bool {
        false
    }

    /// From now on, exactly these faults are in force. It may be stopped.
    fn set_faults(&mut self, faults: &[StandingFault], setup: &Setup, host: &mut impl Host<P>);
    fn operate(&mut self, operation: Operation, setup: &Setup, host: &mut impl Host<P>);
    fn holdings(&self) -> Vec<Holding>;
    /// By [`QueueId`].
    fn queue_names(&self) -> Vec<Arc<str>>;

    /// What it reads off the clock itself, such as the place within a period. It may ask whether publishes are still to come.
    fn clock_phase(&self, _now: Micros, _is_publishing: impl FnOnce() -> bool) -> Micros {
        0
    }

    /// Panics if its own state contradicts itself. Tests call it after each step.
    fn check_invariants(&self) {}
}

/// All that a server can do. The engine is one host, and the conformance test another.
pub trait Host<P: Protocol> {
    fn now(&self) -> Micros;
    /// The node at the other end.
    fn peer(&self, connection: ConnectionId) -> Node;
    /// The node of a cluster that a client's connection leads to.
    fn member(&self, _connection: ConnectionId) -> MemberId {
        0
    }

    /// Opens a connection to another node, unless that cannot be reached.
    fn connect(&mut self, node: Node) -> Option<Channel>;
    /// Closes a connection in the next step. What was sent on it still arrives.
    fn hang_up(&mut self, connection: ConnectionId, reason: Reason);
    /// Sends a frame that the diagram does not show.
    fn send(&mut self, channel: Channel, trace: Trace, frame: impl Into<P::Frame>);
    /// Sends a frame, and logs the event that shows it. Returns the trace after that event.
    fn send_logged(
        &mut self,
        channel: Channel,
        trace: Trace,
        what: What,
        frame: impl Into<P::Frame>,
    ) -> Trace;
    /// Logs one more event of the frame that is sent next, which is about several messages.
    fn log_with_next_frame(&mut self, trace: Trace, what: What);
    /// Returns the trace after this event, for whatever follows from it.
    fn log(&mut self, trace: Trace, what: What) -> Trace;
    /// Goes on at once, but as a new step, so that a fault can come between.
    fn soon(&mut self, timer: impl Into<P::Timer>);
    fn at(&mut self, time: Micros, timer: impl Into<P::Timer>);

    /// True if this step has grown so long that it should end here. `timer` then goes on with it, ahead of all else.
    fn breaks_off(&mut self, _timer: P::Timer) -> bool {
        false
    }

    fn at_some(&mut self, time: Option<Micros>, timer: impl Into<P::Timer>) {
        if let Some(time) = time {
            self.at(time, timer);
        }
    }
}
