//! What each action does to a run, and how the faults that last come to an end.

use super::broker::Core;
use super::host::{Host, Stop};
use super::network::Direction;
use super::protocol::{Channel, ToBroker, ToClient};
use super::rabbitmq::Destination;
use super::world::{ClientTimer, Task};
use super::{Event, MessageId, NEVER, NO_MESSAGE, Party, Reason, Sim, What};
use crate::scenario::time::{MS, SECOND};
use crate::scenario::{Action, BrokerKind, Micros, Moment, Scenario, Verb};

/// How far past a timeout "just past" is.
const MARGIN: Micros = 500 * MS;

/// What the engine must remember of the faults in force.
#[derive(Clone, Default, Hash)]
pub struct Downtime {
    blocked_until: Option<Micros>,
    /// Stalled links, and when their heartbeats will be missed.
    silent: Vec<(Party, Micros)>,
    /// What an operator asked for while the broker was down.
    deferred: Vec<Verb>,
}

/// The timeout that a slow network has to outlast, to show anything at this moment.
fn timeout_at_stake(scenario: &Scenario, moment: Option<Moment>) -> Micros {
    let confirm = scenario.publisher.confirm_timeout.unwrap_or(5 * SECOND);
    let ack = scenario.consumer.timeout.unwrap_or(confirm);
    match moment {
        Some(moment) if moment.is_consumers() => ack,
        Some(_) => confirm,
        None => confirm.max(ack),
    }
}

fn default_duration(verb: Verb, scenario: &Scenario, moment: Option<Moment>) -> Micros {
    let noticed_after =
        |moment| scenario.network.heartbeat.unwrap_or(timeout_at_stake(scenario, Some(moment)));
    match verb {
        Verb::StallPublisher => noticed_after(Moment::Sent) + SECOND,
        Verb::StallConsumer => noticed_after(Moment::Acking) + SECOND,
        // Over before the late frames land, so that the answers to them travel at the usual speed.
        Verb::SlowNetwork => timeout_at_stake(scenario, moment) + MARGIN / 2,
        _ => SECOND,
    }
}

impl Sim {
    /// Carries out the action with this `index`, which `moment` or the clock has set off.
    pub(super) fn apply(&mut self, index: u16, action: &Action, moment: Option<&Event>) {
        let (verb, now, when) = (action.verb, self.now(), moment.and_then(Event::moment));
        let message = action.message.or(moment.map(|event| event.message));
        let party = self.victim(action, message, moment);
        let until =
            now + action.duration.unwrap_or_else(|| default_duration(verb, &self.setup.scenario, when));
        let about = if verb == Verb::Publish { None } else { message };
        self.world.log(about.unwrap_or(NO_MESSAGE), What::Fired { action: index, verb, party });
        if matches!(party, Party::Consumer(number) if usize::from(number) >= self.consumers.len()) {
            return;
        }
        if verb.lasts() {
            self.schedule_recovery(until, verb, party);
        }
        match verb {
            Verb::CutPublisher | Verb::CutConsumer => {
                self.cut(party, Reason::Cut);
                if action.duration.is_some() {
                    self.world.network.stall(party, until);
                    self.schedule_recovery(until, Verb::StallPublisher, party);
                }
            }
            Verb::StallPublisher | Verb::StallConsumer => self.stall(party, until),
            Verb::SlowNetwork => {
                self.world.network.slow_down(
                    now,
                    until,
                    timeout_at_stake(&self.setup.scenario, when) + MARGIN,
                );
            }
            Verb::CrashPublisher | Verb::CrashConsumer => self.crash_client(party, until, Reason::Crash),
            Verb::CrashBroker => self.stop_broker(Stop::PowerLoss, until),
            Verb::RestartBroker => self.stop_broker(Stop::Clean, until),
            Verb::BlockBroker => {
                self.downtime.blocked_until = self.downtime.blocked_until.max(Some(until));
                self.broker.set_alarm(true, &mut self.world);
            }
            Verb::Nack => self.broker.doom(message),
            Verb::HangConsumer => self.hang(party, message),
            Verb::Outage => self.database.go_down(Reason::Outage, until),
            Verb::Poison => self.database.poison(message),
            Verb::Unbind | Verb::DeleteExchange => self.break_route(action),
            Verb::Revoke => self.set_revoked(true),
            Verb::Publish => self.add_message(),
            Verb::Fix => self.fix(),
            Verb::Redrive | Verb::Purge => self.operate(verb),
        }
    }

    /// Whom an action happens to.
    fn victim(&self, action: &Action, message: Option<MessageId>, moment: Option<&Event>) -> Party {
        use Verb::*;
        match action.verb {
            CutPublisher | StallPublisher | CrashPublisher | Publish => Party::Publisher,
            CutConsumer | StallConsumer | CrashConsumer | HangConsumer | Poison => {
                let holder =
                    || self.consumers.iter().position(|it| message.is_some_and(|id| it.program.holds(id)));
                let named = action.consumer.map(|number| number as u16 - 1);
                Party::Consumer(
                    named
                        .or(moment.and_then(Event::consumer))
                        .or_else(|| Some(holder()? as u16))
                        .unwrap_or(0),
                )
            }
            Outage => Party::Database,
            _ => Party::Broker,
        }
    }

    /// Resets a client's connections, those that outlive its crash too. Both ends notice.
    fn cut(&mut self, party: Party, reason: Reason) {
        for connection in self.world.network.live(Some(party)) {
            self.world.sever(connection, Direction::ToBroker, reason);
            self.broker.disconnect(connection, reason, &mut self.world);
            self.world.sever(connection, Direction::ToClient, reason);
            self.wake(party, ClientTimer::Notice(connection, reason));
        }
    }

    /// A client's count of deaths, and until when it is down.
    fn vitals(&mut self, party: Party) -> (&mut u16, &mut Option<Micros>) {
        match party {
            Party::Consumer(number) => {
                let process = &mut self.consumers[number as usize];
                (&mut process.life, &mut process.down_until)
            }
            _ => (&mut self.publisher.life, &mut self.publisher.down_until),
        }
    }

    fn wake(&mut self, party: Party, timer: ClientTimer) {
        if let (&mut life, None) = self.vitals(party) {
            self.world.agenda.first(Task::Client { party, life, timer });
        }
    }

    fn stall(&mut self, party: Party, until: Micros) {
        let fresh = self.world.network.stalled_until(party).is_none();
        if let Some(heartbeat) = self.setup.scenario.network.heartbeat.filter(|_| fresh) {
            let noticed = self.now() + heartbeat;
            self.downtime.silent.push((party, noticed));
            self.world.agenda.at(noticed, Task::GiveUpLink(party));
        }
        self.world.network.stall(party, until);
    }

    pub(super) fn give_up_link(&mut self, party: Party) {
        if self.downtime.silent.contains(&(party, self.now())) {
            self.cut(party, Reason::Stall);
        }
    }

    /// What it had sent still arrives, and then the broker sees its socket close.
    fn crash_client(&mut self, party: Party, until: Micros, reason: Reason) {
        match party {
            Party::Consumer(number) => self.at_consumer(number, |consumer, place| consumer.crash(place)),
            _ => self.at_publisher(|publisher, setup, port| publisher.crash(reason, setup, port)),
        }
        let (life, down_until) = self.vitals(party);
        (*life, *down_until) = (life.wrapping_add(1), (*down_until).max(Some(until)));
        for connection in self.world.network.live(Some(party)) {
            if !self.world.network.connection(connection).is_dead(Direction::ToClient) {
                self.world.sever(connection, Direction::ToClient, reason);
                self.world.send_to_broker(Channel { connection, number: 0 }, NO_MESSAGE, ToBroker::HangUp);
            }
        }
    }

    /// The publisher leaves without waiting, at the worst: nothing that is still in its buffers gets out.
    pub(super) fn exit_publisher(&mut self) {
        self.world.log(NO_MESSAGE, What::Disconnected { party: Party::Publisher, reason: Reason::Exit });
        self.crash_client(Party::Publisher, NEVER, Reason::Exit);
        self.cut(Party::Publisher, Reason::Exit);
    }

    fn add_message(&mut self) {
        self.publisher.program.add_message();
        if self.publisher.down_until.take_if(|until| *until == NEVER).is_some() {
            self.wake(Party::Publisher, ClientTimer::Connect);
        }
        // One that has crashed finds the message when it is running again.
        if self.publisher.down_until.is_none() {
            let (party, life) = (Party::Publisher, self.publisher.life);
            self.world.agenda.soon(Task::Client { party, life, timer: ClientTimer::Publish });
        }
    }

    fn stop_broker(&mut self, how: Stop, until: Micros) {
        let network = &mut self.world.network;
        network.broker_down_until = network.broker_down_until.max(Some(until));
        self.broker.stop(how, &mut self.world);
        self.world.broker_life = self.world.broker_life.wrapping_add(1);
        self.hang_up_on(None, Reason::BrokerStopped);
    }

    /// The broker closes one client's connections, or everyone's. What it had sent still arrives.
    fn hang_up_on(&mut self, client: Option<Party>, reason: Reason) {
        for connection in self.world.network.live(client) {
            if !self.world.network.connection(connection).is_dead(Direction::ToBroker) {
                self.world.sever(connection, Direction::ToBroker, reason);
                self.broker.disconnect(connection, reason, &mut self.world);
                self.world.send(Channel { connection, number: 0 }, NO_MESSAGE, ToClient::HangUp(reason));
            }
        }
    }

    fn hang(&mut self, party: Party, message: Option<MessageId>) {
        let Party::Consumer(number) = party else { return };
        if !self.at_consumer(number, |consumer, place| consumer.hang(message, place)) {
            self.hangs.set(message);
        }
    }

    fn break_route(&mut self, action: &Action) {
        let Core::Rabbit(rabbit) = &mut self.broker.core else { return };
        let exchange = &self.setup.envelope.exchange;
        let queue = action.queue.as_ref().and_then(|name| self.setup.queue_named(name));
        match (action.verb, queue) {
            (Verb::DeleteExchange, _) => rabbit.routes_mut().delete(exchange),
            (_, Some(queue)) => {
                rabbit.routes_mut().unbind(|_, it| it.destination == Destination::Queue(queue))
            }
            (_, None) => rabbit.routes_mut().unbind(|source, _| *source == **exchange),
        }
    }

    /// AMPS keeps its entitlements until they are reset, and a reset disconnects the user.
    fn set_revoked(&mut self, revoked: bool) {
        let changed = self.broker.set_revoked(revoked);
        let before_logon = self.now() == 0 && self.publisher.program.is_untouched();
        if changed && !before_logon && self.setup.scenario.broker.kind == BrokerKind::Amps {
            self.hang_up_on(Some(Party::Publisher), Reason::EntitlementReset);
        }
    }

    fn fix(&mut self) {
        self.database.cure();
        self.set_revoked(false);
        if let Core::Rabbit(rabbit) = &mut self.broker.core {
            *rabbit.routes_mut() = self.setup.routes.clone();
        }
    }

    fn operate(&mut self, verb: Verb) {
        if self.world.network.broker_down_until.is_some() {
            self.downtime.deferred.push(verb);
        } else if verb == Verb::Redrive {
            self.broker.redrive(self.setup.scenario.broker.redrive_resets, &mut self.world);
        } else {
            self.broker.purge(&mut self.world);
        }
    }

    /// Ends a fault, unless a later one of its kind has prolonged it.
    pub(super) fn recover(&mut self, verb: Verb, party: Party) {
        let now = self.now();
        let ends = |until: &mut Option<Micros>| until.take_if(|until| *until <= now).is_some();
        let over = match verb {
            Verb::StallPublisher | Verb::StallConsumer => ends(&mut self.world.network.stalled_until(party)),
            Verb::CrashPublisher | Verb::CrashConsumer => ends(self.vitals(party).1),
            Verb::CrashBroker | Verb::RestartBroker => ends(&mut self.world.network.broker_down_until),
            Verb::BlockBroker => ends(&mut self.downtime.blocked_until),
            Verb::Outage => self.database.recover(now),
            _ => self.world.network.latency(now, 0) == 0,
        };
        if !over {
            return;
        }
        self.world.log(NO_MESSAGE, What::Recovered { verb, party });
        match verb {
            Verb::StallPublisher | Verb::StallConsumer => {
                self.world.network.unstall(party);
                self.downtime.silent.retain(|(silent, _)| *silent != party);
                for connection in self.world.network.live(Some(party)) {
                    self.world.watch(connection, Direction::ToBroker);
                    self.world.watch(connection, Direction::ToClient);
                }
            }
            Verb::CrashPublisher | Verb::CrashConsumer => self.wake(party, ClientTimer::Connect),
            Verb::CrashBroker | Verb::RestartBroker => {
                self.broker.start(&mut self.world);
                self.broker.set_alarm(self.downtime.blocked_until.is_some(), &mut self.world);
                std::mem::take(&mut self.downtime.deferred).into_iter().for_each(|verb| self.operate(verb));
            }
            Verb::BlockBroker => self.broker.set_alarm(false, &mut self.world),
            Verb::Outage => self.database.check_load(&self.setup.scenario.database, &mut self.world),
            _ => {}
        }
    }
}
