//! What every broker shares: reading frames in order, blocking publishers, stopping and starting.

use std::collections::VecDeque;

use super::amps::AmpsServer;
use super::folders::Folders;
use super::host::{Host, Stop, Timer};
use super::protocol::{Channel, ConnectionId, ToBroker, ToClient};
use super::rabbitmq::Rabbit;
use super::triggers::Traps;
use super::{MessageId, NO_MESSAGE, Party, Place, Reason, Setup, What};
use crate::scenario::BrokerKind;

#[derive(Clone, Hash)]
pub enum Core {
    Rabbit(Rabbit),
    Amps(AmpsServer),
    Folders(Folders),
}

/// Runs the same call on whichever broker this is.
macro_rules! on_core {
    ($core:expr, $broker:ident => $call:expr) => {
        match $core {
            Core::Rabbit($broker) => $call,
            Core::Amps($broker) => $call,
            Core::Folders($broker) => $call,
        }
    };
}

type Unread = VecDeque<(Channel, ToBroker)>;

/// The sockets' side of the broker. A stop loses all of it.
#[derive(Clone, Default, Hash)]
struct Intake {
    unread: Unread,
    /// The publish that has been read, and is routed in the next step.
    in_hand: Option<(Channel, ToBroker)>,
    /// Whether a [`Timer::Read`] is on its way.
    busy: bool,
    alarm: bool,
    blocked: Vec<(ConnectionId, Unread)>,
}

#[derive(Clone, Hash)]
pub struct Broker {
    pub core: Core,
    intake: Intake,
    /// Publishes that the `nack` fault waits for.
    doomed: Traps,
}

impl Broker {
    pub fn new(core: Core) -> Broker {
        Broker { core, intake: Intake::default(), doomed: Traps::default() }
    }

    pub(super) fn of(setup: &Setup) -> Broker {
        Broker::new(match setup.scenario.broker.kind {
            BrokerKind::Rabbitmq => Core::Rabbit(Rabbit::of(setup)),
            BrokerKind::Amps => Core::Amps(AmpsServer::new(&setup.scenario)),
            BrokerKind::Folders => Core::Folders(Folders::new(&setup.scenario)),
        })
    }

    pub fn receive(&mut self, channel: Channel, frame: ToBroker, host: &mut impl Host) {
        if self.intake.busy {
            self.intake.unread.push_back((channel, frame));
        } else {
            self.read(channel, frame, host);
        }
    }

    fn read(&mut self, channel: Channel, frame: ToBroker, host: &mut impl Host) {
        let intake = &mut self.intake;
        if let Some((_, held)) = intake.blocked.iter_mut().find(|(id, _)| *id == channel.connection) {
            held.push_back((channel, frame));
        } else if intake.alarm && frame.published().is_some() {
            intake.blocked.push((channel.connection, Unread::from([(channel, frame)])));
            self.announce_block(channel.connection, true, host);
        } else if let Some(id) = frame.fresh_publish() {
            host.log(id, What::Received);
            intake.in_hand = Some((channel, frame));
            self.read_on(host);
        } else if frame == ToBroker::HangUp {
            self.disconnect(channel.connection, Reason::Crash, host);
        } else {
            self.hand_over(channel, frame, host);
        }
    }

    /// Has the core act on a frame. The `nack` fault catches only the publisher's own publishes.
    fn hand_over(&mut self, channel: Channel, frame: ToBroker, host: &mut impl Host) {
        let doomed = frame.fresh_publish().is_some_and(|id| self.doomed.spring(id));
        on_core!(&mut self.core, core => core.handle(channel, frame, doomed, host));
    }

    fn read_on(&mut self, host: &mut impl Host) {
        let intake = &mut self.intake;
        if !intake.busy && (intake.in_hand.is_some() || !intake.unread.is_empty()) {
            intake.busy = true;
            host.soon(Timer::Read);
        }
    }

    pub fn on_timer(&mut self, timer: Timer, host: &mut impl Host) {
        if timer != Timer::Read {
            return on_core!(&mut self.core, core => core.on_timer(timer, host));
        }
        self.intake.busy = false;
        if let Some((channel, frame)) = self.intake.in_hand.take() {
            self.hand_over(channel, frame, host);
        } else if let Some((channel, frame)) = self.intake.unread.pop_front() {
            self.read(channel, frame, host);
        }
        self.read_on(host);
    }

    /// Only RabbitMQ tells a client that it has stopped reading.
    fn announce_block(&self, connection: ConnectionId, on: bool, host: &mut impl Host) {
        if let Core::Rabbit(rabbit) = &self.core {
            host.send(Channel { connection, number: 0 }, NO_MESSAGE, ToClient::Blocked(on));
            host.log_sent(
                NO_MESSAGE,
                What::Blocked { to: rabbit.party(connection).unwrap_or(Party::Publisher), on },
            );
        }
    }

    /// Under an alarm, a connection is not read from its next publish on.
    pub fn set_alarm(&mut self, on: bool, host: &mut impl Host) {
        self.intake.alarm = on;
        if !on {
            let mut unread = Unread::new();
            for (connection, mut held) in std::mem::take(&mut self.intake.blocked) {
                self.announce_block(connection, false, host);
                unread.append(&mut held);
            }
            unread.append(&mut self.intake.unread);
            self.intake.unread = unread;
            self.read_on(host);
        }
    }

    /// The connection is gone, with what the broker had not yet read from it.
    pub fn disconnect(&mut self, connection: ConnectionId, reason: Reason, host: &mut impl Host) {
        let intake = &mut self.intake;
        if let Some((channel, frame)) =
            intake.in_hand.take_if(|(channel, _)| channel.connection == connection)
        {
            // What has been read is no longer on the link, so only a reset of its rights can undo it.
            if reason == Reason::EntitlementReset {
                discard(Unread::from([(channel, frame)]), reason, host);
            } else {
                self.hand_over(channel, frame, host);
            }
        }
        let intake = &mut self.intake;
        if let Some(index) = intake.blocked.iter().position(|(id, _)| *id == connection) {
            discard(intake.blocked.remove(index).1, reason, host);
        }
        let (lost, kept) = intake.unread.drain(..).partition(|(channel, _)| channel.connection == connection);
        intake.unread = kept;
        discard(lost, reason, host);
        on_core!(&mut self.core, core => core.disconnect(connection, host));
    }

    /// Keeps only what was durable. The host must forget this broker's timers.
    pub fn stop(&mut self, how: Stop, host: &mut impl Host) {
        let Intake { unread, in_hand, blocked, .. } = std::mem::take(&mut self.intake);
        let queues = [in_hand.into_iter().collect(), unread].into_iter();
        for frames in queues.chain(blocked.into_iter().map(|(_, held)| held)) {
            discard(frames, Reason::BrokerStopped, host);
        }
        on_core!(&mut self.core, core => core.stop(how, host));
    }

    pub fn start(&mut self, host: &mut impl Host) {
        on_core!(&mut self.core, core => core.start(host));
    }

    pub(super) fn doom(&mut self, message: Option<MessageId>) {
        self.doomed.set(message);
    }

    /// Takes away or gives back the publisher's permission. Returns whether that is a change.
    pub(super) fn set_revoked(&mut self, revoked: bool) -> bool {
        on_core!(&mut self.core, core => core.set_revoked(revoked)) != revoked
    }

    pub(super) fn redrive(&mut self, reset_attempts: bool, host: &mut impl Host) {
        on_core!(&mut self.core, core => core.redrive(reset_attempts, host));
    }

    pub(super) fn purge(&mut self, host: &mut impl Host) {
        on_core!(&mut self.core, core => core.purge(host));
    }

    /// Every copy that it holds, so that a test can check the ledger's account against it.
    pub fn holdings(&self) -> Vec<(MessageId, Place)> {
        on_core!(&self.core, core => core.holdings())
    }
}

fn discard(frames: Unread, reason: Reason, host: &mut impl Host) {
    for (_, frame) in frames {
        if let Some(id) = frame.fresh_publish() {
            host.log(id, What::Dropped(reason));
        }
    }
}
