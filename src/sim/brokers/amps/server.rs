//! The AMPS server: entitlement, the transaction log, and conflated acks.

use std::sync::Arc;

use super::{AmpsProtocol, Frame, Timer};
use crate::scenario::time::MS;
use crate::scenario::{Micros, Verb};
use crate::sim::brokers::confirms::Confirmers;
use crate::sim::brokers::disk::finish_synced;
use crate::sim::brokers::leases::{self, LeaseQueues};
use crate::sim::deadlines::Deadlines;
use crate::sim::protocol::{
    Arrival, Channel, ConnectionId, Holding, Host, Operation, Server, StandingFault, Stop,
};
use crate::sim::{Answer, FIRST_TOPIC, NEVER, Node, Reason, Setup, Trace, What};

/// A publish on its way through the log. Failures queue here too, to keep their place among the acks.
#[derive(Clone, Copy, Hash)]
struct Write {
    channel: Channel,
    sequence: u32,
    trace: Trace,
    persisted: bool,
    completed: bool,
    failure: Option<Reason>,
}

/// What any stop loses.
#[derive(Clone, Default, Hash)]
struct Memory {
    /// The publisher's latest logon, which is where acks go.
    session: Option<Channel>,
    /// The logon that an entitlement reset is about to end.
    resetting: Option<Channel>,
    /// The highest sequence number accepted, synced or not.
    accepted: u32,
    writes: Deadlines<Write>,
    /// Publishes that are settled, and whose acks go in the next step.
    settled: Vec<Write>,
    /// Successes that the next conflated ack will cover.
    conflated: Vec<(u32, Trace)>,
    conflation_armed: bool,
    /// The channels that services publish on.
    confirmers: Confirmers,
}

#[derive(Clone, Hash)]
pub struct AmpsServer {
    queue: LeaseQueues,
    /// The highest sequence number in the transaction log.
    logged: u32,
    revoked: bool,
    memory: Memory,
    has_log: bool,
    sync: Micros,
    conflation: Micros,
}

impl AmpsServer {
    fn on_publish(&mut self, mut write: Write, must_fail: bool, host: &mut impl Host<AmpsProtocol>) {
        // Only a server with a log insists on one connection for each name.
        if self.has_log && self.memory.session != Some(write.channel) {
            host.log(write.trace, What::Dropped(Reason::ChannelClosed));
            return;
        }
        write.failure = match () {
            () if self.has_log && write.sequence <= self.memory.accepted => Some(Reason::Duplicate),
            () if self.revoked => Some(Reason::NotPermitted),
            () => must_fail.then_some(Reason::BrokerFault),
        };
        match write.failure {
            Some(reason) => write.trace = host.log(write.trace, What::Dropped(reason)),
            None => self.memory.accepted = write.sequence,
        }
        self.write(write, host);
    }

    fn on_onward(
        &mut self,
        channel: Channel,
        mut trace: Trace,
        must_fail: bool,
        host: &mut impl Host<AmpsProtocol>,
    ) {
        let (sequence, failure) =
            (self.memory.confirmers.select(channel).number(), must_fail.then_some(Reason::BrokerFault));
        if let Some(reason) = failure {
            trace = host.log(trace, What::Dropped(reason));
        }
        self.write(Write { channel, sequence, trace, persisted: false, completed: false, failure }, host);
    }

    fn write(&mut self, write: Write, host: &mut impl Host<AmpsProtocol>) {
        if self.has_log {
            host.at_some(self.memory.writes.push(host.now() + self.sync, write), Timer::Synced);
        } else {
            self.settle(write, host);
        }
    }

    fn settle(&mut self, write: Write, host: &mut impl Host<AmpsProtocol>) {
        if write.failure.is_none() {
            self.queue.store(write.trace, host);
        }
        if write.trace.topic != FIRST_TOPIC {
            let answer = if write.failure.is_none() { Answer::Ack } else { Answer::Nack };
            self.memory
                .confirmers
                .get(write.channel)
                .into_iter()
                .for_each(|it| it.decide(write.sequence, write.trace, answer));
            self.queue.schedule_flush(host);
        } else if write.failure.is_none() && self.has_log {
            self.logged = write.sequence;
        }
        if write.persisted || write.completed {
            self.memory.settled.push(write);
            self.queue.schedule_flush(host);
        }
    }

    fn acknowledge(&mut self, write: Write, host: &mut impl Host<AmpsProtocol>) {
        let Write { channel, sequence, trace, completed, .. } = write;
        if self.memory.session != Some(channel) {
            return;
        }
        let to = host.peer(channel.connection);
        let answered = |answer| What::Answered { to, answer };
        // The log already has a duplicate, so it is as good as a success.
        if let Some(reason) = write.failure.filter(|reason| *reason != Reason::Duplicate) {
            self.send_conflated(host);
            host.send_logged(
                channel,
                trace,
                answered(Answer::Failure(reason)),
                Frame::Failed { sequence, reason, completed },
            );
            return;
        }
        if completed {
            host.send_logged(channel, trace, answered(Answer::Completed), Frame::Completed { sequence });
        }
        if write.persisted && !self.has_log {
            host.send_logged(
                channel,
                trace,
                answered(Answer::Persisted),
                Frame::Persisted { sequence, conflated: false },
            );
        } else if write.persisted {
            self.memory.conflated.push((sequence, trace));
            if !std::mem::replace(&mut self.memory.conflation_armed, true) {
                host.at((host.now() + 1).next_multiple_of(self.conflation), Timer::Conflate);
            }
        }
    }

    fn send_conflated(&mut self, host: &mut impl Host<AmpsProtocol>) {
        let (Some(channel), Some(&(sequence, last))) = (self.memory.session, self.memory.conflated.last())
        else {
            return;
        };
        let what = What::Answered { to: host.peer(channel.connection), answer: Answer::Persisted };
        self.memory.conflated.drain(..).for_each(|(_, trace)| host.log_with_next_frame(trace, what));
        host.send(channel, last, Frame::Persisted { sequence, conflated: true });
    }
}

impl Server<AmpsProtocol> for AmpsServer {
    fn new(setup: &Arc<Setup>, _: Node) -> Self {
        let (amps, sync) = (&setup.scenario.amps, setup.scenario.broker.sync);
        let (has_log, conflation) = (amps.transaction_log, amps.ack_conflation);
        let queue = LeaseQueues::new(setup, has_log);
        AmpsServer { queue, logged: 0, revoked: false, memory: Memory::default(), has_log, sync, conflation }
    }

    fn on_frame(
        &mut self,
        Arrival { channel, trace, frame, must_fail }: Arrival<Frame>,
        host: &mut impl Host<AmpsProtocol>,
    ) {
        match frame {
            Frame::Logon
                if self.memory.session.is_none_or(|session| session.connection < channel.connection) =>
            {
                self.memory.session = Some(channel);
                self.memory.conflated.clear();
                let (to, last) = (host.peer(channel.connection), self.logged);
                host.send_logged(channel, Trace::NONE, What::LoggedOn { to, last }, Frame::LoggedOn { last });
            }
            Frame::Publish { sequence, persisted, completed } => self.on_publish(
                Write { channel, sequence, trace, persisted, completed, failure: None },
                must_fail,
                host,
            ),
            Frame::Onward => self.on_onward(channel, trace, must_fail, host),
            Frame::Lease(frame) => self.queue.on_frame(channel, frame, host),
            _ => {}
        }
    }

    fn on_timer(&mut self, timer: Timer, host: &mut impl Host<AmpsProtocol>) {
        match timer {
            Timer::Synced => {
                finish_synced(self, timer, |server| &mut server.memory.writes, Self::settle, host)
            }
            Timer::Conflate => {
                self.memory.conflation_armed = false;
                self.send_conflated(host);
            }
            Timer::Reset => {
                if let Some(session) = self.memory.resetting.take() {
                    host.hang_up(session.connection, Reason::EntitlementReset);
                }
            }
            Timer::Lease(timer) => {
                if timer == leases::Timer::Flush {
                    let mut settled = std::mem::take(&mut self.memory.settled);
                    settled.drain(..).for_each(|write| self.acknowledge(write, host));
                    self.memory.settled = settled;
                    self.memory.confirmers.flush(host);
                }
                self.queue.on_timer(timer, host);
            }
        }
    }

    fn on_disconnect(&mut self, connection: ConnectionId, host: &mut impl Host<AmpsProtocol>) {
        self.memory.session.take_if(|session| session.connection == connection);
        self.memory.confirmers.close(connection);
        self.queue.on_disconnect(connection, host);
    }

    fn stop(&mut self, how: Stop, host: &mut impl Host<AmpsProtocol>) {
        while let Some(write) = self.memory.writes.pop_due(NEVER) {
            if how != Stop::PowerLoss {
                self.settle(write, host);
            } else if write.failure.is_none() {
                host.log(write.trace, What::Dropped(Reason::PowerLoss));
            }
        }
        self.memory = Memory { accepted: self.logged, ..Memory::default() };
        self.queue.stop(host);
    }

    fn start(&mut self, host: &mut impl Host<AmpsProtocol>) {
        self.queue.start(host);
    }

    /// AMPS keeps its entitlements until they are reset, and a reset disconnects the user.
    ///
    /// The guides give no timing. Here the publishes that are already on the wire are answered first, under the
    /// new rights: otherwise the disconnect would hide the very failure that the fault is there to show.
    fn set_faults(&mut self, faults: &[StandingFault], setup: &Setup, host: &mut impl Host<AmpsProtocol>) {
        let revoked = faults.iter().any(|fault| fault.verb == Verb::Revoke);
        // At the start of a run, these are the rights that the publisher logged on with.
        if std::mem::replace(&mut self.revoked, revoked) != revoked
            && host.now() > 0
            && self.memory.session.is_some()
        {
            self.memory.resetting = self.memory.session;
            host.at(host.now() + setup.scenario.network.latency + self.sync + MS, Timer::Reset);
        }
    }

    fn operate(&mut self, operation: Operation, setup: &Setup, host: &mut impl Host<AmpsProtocol>) {
        self.queue.operate(operation, setup, host);
    }

    fn holdings(&self) -> Vec<Holding> {
        self.queue.holdings()
    }

    fn queue_names(&self) -> Vec<Arc<str>> {
        self.queue.queue_names()
    }

    /// Acks are conflated by the clock, and a revoke at the very start resets no connection.
    fn clock_phase(&self, now: Micros, is_publishing: impl FnOnce() -> bool) -> Micros {
        match now {
            0 => NEVER,
            _ if self.has_log && is_publishing() => now % self.conflation,
            _ => 0,
        }
    }

    fn check_invariants(&self) {
        assert!(self.logged <= self.memory.accepted, "only what was accepted is logged");
        self.queue.check_invariants();
    }
}
