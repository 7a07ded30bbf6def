//! What each action does to a run, and how the faults that last come to an end.

use super::engine::Engine;
use super::network::PipeId;
use super::protocol::{Channel, Operation, Protocol, Selection, Server, StandingFault, Stop};
use super::services::consumer::Consumer;
use super::world::{ClientTimer, Task, Timer};
use super::{Event, MemberId, MessageId, NEVER, Node, QueueId, Reason, Trace, What};
use crate::scenario::time::{MS, SECOND};
use crate::scenario::{Action, Micros, Moment, Scenario, Service, Target, Verb};

/// How far past a timeout "just past" is.
const MARGIN: Micros = 500 * MS;
/// A peer is checked once in each heartbeat interval. The first check after a silence begins still finds
/// that something came, and the connection is given up at the second that finds nothing.
const CHECKS_UNTIL_GIVEN_UP: u64 = 3;

/// Long enough for the other nodes to give the silent one up.
const ISOLATION: Micros = 90 * SECOND;

/// The timeout that a slow network has to outlast, to show anything at this moment.
fn timeout_at_stake(scenario: &Scenario, moment: Option<Moment>) -> Micros {
    let confirm = scenario.publisher.confirm_timeout.unwrap_or(5 * SECOND);
    let of_service = |service: &Service| service.settings(&scenario.consumer).timeout;
    let ack = scenario
        .services
        .iter()
        .map(of_service)
        .max()
        .unwrap_or(scenario.consumer.timeout)
        .unwrap_or(confirm);
    match moment {
        Some(moment) if moment.is_consumers() => ack,
        Some(_) => confirm,
        None => confirm.max(ack),
    }
}

impl Scenario {
    /// How long an action lasts if it has no `for`.
    pub fn usual_duration(&self, verb: Verb, moment: Option<Moment>) -> Micros {
        let given_up = self.network.heartbeat.map(|interval| CHECKS_UNTIL_GIVEN_UP * interval);
        match verb {
            Verb::StallPublisher | Verb::StallConsumer => {
                given_up.unwrap_or(timeout_at_stake(self, Some(verb.usual_moment()))) + SECOND
            }
            // Over before the late frames land, so that the answers to them travel at the usual speed.
            Verb::SlowNetwork => timeout_at_stake(self, moment) + MARGIN / 2,
            Verb::Isolate => ISOLATION,
            _ if verb.lasts() || verb == Verb::Deploy => SECOND,
            _ => 0,
        }
    }

    /// The one node of a cluster that an action hits. `None` for all of them, or where there is no cluster.
    pub fn member_hit_by(&self, action: &Action) -> Option<MemberId> {
        let node =
            action.node.or((action.verb == Verb::Isolate).then_some(1)).filter(|_| self.is_cluster())?;
        Some(node as MemberId - 1)
    }

    /// When a connection is given up whose peer has been silent from this time on. `None` without heartbeats.
    pub fn silence_noticed(&self, since: Micros) -> Option<Micros> {
        self.network.heartbeat.map(|interval| (since / interval + CHECKS_UNTIL_GIVEN_UP) * interval)
    }
}

impl<P: Protocol> Engine<P> {
    /// Carries out the action with this `index`, which `moment` or the clock has set off.
    pub fn apply(&mut self, index: u16, action: &Action, moment: Option<&Event>) {
        let (verb, now, when) = (action.verb, self.world.now(), moment.and_then(Event::moment));
        let message = action.message.or(moment.map(|event| event.message));
        let (node, service) = (self.target(action, message, moment), self.setup.service_in(action));
        let until = now + action.duration.unwrap_or_else(|| self.setup.scenario.usual_duration(verb, when));
        let is_mended =
            |fault: &StandingFault| action.mends.is_none_or(|first| u32::from(fault.action) < first);
        let idle = verb == Verb::Fix && !self.standing.iter().any(is_mended);
        let member = self.setup.scenario.member_hit_by(action);
        let about = message.filter(|_| verb != Verb::Publish).map_or(Trace::NONE, Trace::of);
        self.world.log(node, about, What::Fired { action: index, verb, idle, node: member, until });
        if matches!(node, Node::Consumer(number) if number >= self.setup.nodes.consumers) {
            return;
        }
        if verb.lasts() {
            self.schedule_action(until, Task::Recover(verb, node));
        }
        // With any other moment, `message` only says when an operator acts.
        let only = Selection {
            message: action.message.filter(|_| when.is_none_or(|moment| moment == Moment::Dead)),
            line: service,
        };
        match verb {
            Verb::CutPublisher | Verb::CutConsumer => {
                self.cut(node, Reason::Cut);
                if action.duration.is_some() {
                    self.silence(node, until);
                    self.schedule_action(until, Task::Recover(Verb::StallPublisher, node));
                }
            }
            Verb::StallPublisher | Verb::StallConsumer => self.stall(node, until),
            Verb::SlowNetwork => self.world.network.slow_down(
                now,
                until,
                timeout_at_stake(&self.setup.scenario, when) + MARGIN,
            ),
            Verb::CrashPublisher | Verb::CrashConsumer => self.crash_client(node, until, Reason::Crash),
            Verb::CrashBroker => self.stop_brokers(member, Stop::PowerLoss, until),
            Verb::RestartBroker => self.stop_brokers(member, Stop::Clean, until),
            Verb::Isolate => self.isolate(member.expect("only a cluster admits it"), until),
            Verb::BlockBroker => self.brokers[usize::from(node.number())].block_until(until),
            Verb::Nack => {
                // It hits the publish whose moment this is. Failing that, it hits the named service's first publish,
                // or the publish that leads to that service if it has none of its own.
                let own = service.and_then(|line| self.setup.group(line).topics.clone().next());
                let topic = moment
                    .filter(|event| event.is_onward())
                    .map(|event| event.topic)
                    .or(own)
                    .or(service.map(|line| self.setup.source_of(Some(line))));
                self.brokers[usize::from(node.number())].nacks.set(message, topic)
            }
            Verb::HangConsumer => {
                if !self.at_consumer(node.number(), |consumer, context| consumer.hang(message, context)) {
                    self.outside.hangs.set(message, service);
                }
            }
            Verb::Outage => match node {
                Node::Api(number) => {
                    let down_until = &mut self.outside.apis[usize::from(number)].down_until;
                    *down_until = Some(until).max(*down_until);
                }
                _ => self.outside.databases[usize::from(node.number())].go_down(Reason::Outage, until),
            },
            Verb::LoseReply => self.outside.lost_replies.set(message, Some(node.number())),
            Verb::Deploy => {
                let all = self.setup.consumers_in(service);
                self.deploy(
                    all.filter(|number| action.consumer.is_none() || *number == node.number()),
                    until - now,
                )
            }
            Verb::Poison | Verb::Unbind | Verb::DeleteExchange | Verb::Revoke => {
                let queue = action.queue.as_ref().and_then(|name| self.setup.queue_named(name)).or(service);
                let message = message.filter(|_| verb.targets_message());
                self.standing.push(StandingFault { action: index, verb, message, queue });
                self.apply_standing_faults();
            }
            Verb::Publish => self.add_message(node),
            Verb::Fix => {
                self.standing.retain(|fault| !is_mended(fault));
                self.apply_standing_faults();
                (0..self.setup.nodes.consumers)
                    .for_each(|number| self.at_consumer(number, Consumer::resume_relay));
            }
            Verb::Redrive => self.operate(Operation::Redrive(only)),
            Verb::Purge => self.operate(Operation::Purge(only)),
        }
    }

    fn target(&self, action: &Action, message: Option<MessageId>, moment: Option<&Event>) -> Node {
        let setup = &self.setup;
        let service = setup.service_in(action).or_else(|| setup.service_of(moment?));
        match (action.verb.target(), setup.api_in(action)) {
            (Target::Database | Target::Api, Some(api)) => Node::Api(api.into()),
            (Target::Database, None) => Node::Database(service.unwrap_or(0)),
            (Target::Api, None) => {
                let call = match moment.map(|event| event.what) {
                    Some(What::Called { call, .. }) => Some(call),
                    _ => service.and_then(|line| setup.group(line).calls.clone().next()),
                };
                Node::Api(call.map_or(0, |call| setup.calls[usize::from(call)].api.into()))
            }
            (Target::Consumer | Target::Handler, _) => {
                Node::Consumer(self.consumer_for(action, service, message, moment))
            }
            (target, _) => Node::first_of(target),
        }
    }

    /// The one that is named, or else that the moment involves, or that holds the message, or the first.
    fn consumer_for(
        &self,
        action: &Action,
        service: Option<QueueId>,
        message: Option<MessageId>,
        moment: Option<&Event>,
    ) -> u16 {
        let among = |service| self.setup.consumers_in(service);
        if let Some(number) = action.consumer {
            return among(self.setup.service_in(action)).start + number as u16 - 1;
        }
        let holds = |number: &u16| message.is_some_and(|id| self.consumers[usize::from(*number)].holds(id));
        let involved = moment.and_then(Event::consumer).filter(|number| among(service).contains(number));
        involved
            .or_else(|| among(service).find(holds))
            .or(among(service).next())
            .unwrap_or(self.setup.nodes.consumers)
    }

    fn apply_standing_faults(&mut self) {
        let faults = self.standing.clone();
        self.outside.databases.iter_mut().for_each(|database| database.set_faults(&faults));
        for number in 0..self.setup.nodes.brokers {
            self.at_broker(number, |broker, port| broker.server.set_faults(&faults, port.setup, port));
        }
    }

    fn operate(&mut self, operation: Operation) {
        self.at_broker(0, |broker, port| broker.operate(operation, port.setup, port));
    }

    /// Tells the reader of a pipe at once that its connection is gone.
    fn notify_reader(&mut self, pipe: PipeId, reason: Reason) {
        let connection = pipe.connection();
        match self.world.network.pipe(pipe).reader {
            Node::Broker(number) => {
                self.at_broker(number, |it, port| it.disconnect(connection, reason, port))
            }
            client => self.wake(client, ClientTimer::Disconnected(connection, reason)),
        }
    }

    fn wake(&mut self, client: Node, timer: ClientTimer) {
        if self.world.health(client).down_until.is_none() {
            self.world.agenda.first(self.world.timer(client, Timer::Client(timer)));
        }
    }

    /// Resets a node's connections, those that outlive its crash too. Both ends notice.
    pub fn cut(&mut self, node: Node, reason: Reason) {
        for incoming in self.world.network.incoming(node) {
            let pipes = PipeId::both(incoming.connection());
            if pipes.iter().any(|pipe| self.world.network.pipe(*pipe).closed.is_none()) {
                for pipe in pipes {
                    self.world.sever(pipe, reason);
                    self.notify_reader(pipe, reason);
                }
            }
        }
    }

    /// The reader of `incoming` closes its socket. What it had sent still arrives, and then its peer sees the end.
    pub fn hang_up(&mut self, incoming: PipeId, reason: Reason) {
        let pipe = self.world.network.pipe(incoming);
        if let (node, None) = (pipe.reader, pipe.closed) {
            self.world.sever(incoming, reason);
            self.notify_reader(incoming, reason);
            self.world.send(node, Channel::first(incoming.connection()), Trace::NONE, None);
        }
    }

    fn silence(&mut self, node: Node, until: Micros) {
        let stalled_until = &mut self.world.health_mut(node).stalled_until;
        *stalled_until = Some(until).max(*stalled_until);
    }

    fn stall(&mut self, node: Node, until: Micros) {
        let is_new = self.world.health(node).stalled_until.is_none();
        if let Some(noticed) = self.setup.scenario.silence_noticed(self.world.now()).filter(|_| is_new) {
            self.world.health_mut(node).given_up_at = Some(noticed);
            self.world.agenda.at(noticed, Task::GiveUpLink(node));
        }
        self.silence(node, until);
    }

    pub fn give_up_link(&mut self, node: Node) {
        if self.world.health(node).given_up_at == Some(self.world.now()) {
            self.cut(node, Reason::Stall);
        }
    }

    /// Ends a node's process, with its timers and its sockets.
    fn take_down(&mut self, node: Node, until: Micros, reason: Reason) {
        let health = self.world.health_mut(node);
        (health.life, health.down_until) = (health.life.wrapping_add(1), health.down_until.max(Some(until)));
        self.world.network.incoming(node).into_iter().for_each(|pipe| self.hang_up(pipe, reason));
    }

    pub fn crash_client(&mut self, node: Node, until: Micros, reason: Reason) {
        match node {
            Node::Consumer(number) => {
                self.at_consumer(number, |consumer, context| consumer.crash(reason, context))
            }
            _ => self.at_publisher(node.number(), |publisher, port| publisher.crash(reason, port)),
        }
        self.take_down(node, until, reason);
    }

    /// A publisher leaves without waiting, at the worst: nothing that is still in its buffers gets out.
    pub fn exit(&mut self, node: Node) {
        self.world.log(node, Trace::NONE, What::Disconnected(Reason::Exit));
        self.crash_client(node, NEVER, Reason::Exit);
        self.cut(node, Reason::Exit);
    }

    fn add_message(&mut self, node: Node) {
        self.publishers[usize::from(node.number())].add_message();
        if self.world.health_mut(node).down_until.take_if(|until| *until == NEVER).is_some() {
            self.wake(node, ClientTimer::Connect);
        }
        // One that has crashed finds the message when it is running again.
        if self.world.health(node).down_until.is_none() {
            self.world.agenda.soon(self.world.timer(node, Timer::Client(ClientTimer::Publish)));
        }
    }

    fn stop_brokers(&mut self, member: Option<MemberId>, how: Stop, until: Micros) {
        if self.setup.scenario.is_cluster() {
            return self.stop_members(member, how, until);
        }
        for number in 0..self.setup.nodes.brokers {
            self.at_broker(number, |broker, port| broker.stop(how, port));
            self.take_down(Node::Broker(number), until, Reason::BrokerStopped);
        }
    }

    /// Ends a fault, unless a later one of its kind has prolonged it.
    pub fn recover(&mut self, verb: Verb, node: Node) {
        let now = self.world.now();
        let ends = |until: &mut Option<Micros>| until.take_if(|until| *until <= now).is_some();
        let recovered = |engine: &mut Self| _ = engine.world.log(node, Trace::NONE, What::Recovered(verb));
        match verb {
            Verb::StallPublisher | Verb::StallConsumer => {
                if ends(&mut self.world.health_mut(node).stalled_until) {
                    recovered(self);
                    self.world.health_mut(node).given_up_at = None;
                    for incoming in self.world.network.incoming(node) {
                        PipeId::both(incoming.connection())
                            .into_iter()
                            .for_each(|it| self.world.schedule_arrival(it));
                    }
                }
            }
            Verb::SlowNetwork => {
                if !self.world.network.is_slow(now) {
                    recovered(self);
                }
            }
            Verb::CrashPublisher | Verb::CrashConsumer | Verb::Deploy => {
                if ends(&mut self.world.health_mut(node).down_until) {
                    recovered(self);
                    self.wake(node, ClientTimer::Connect);
                    self.roll_on(node);
                }
            }
            Verb::Isolate => self.recover_members(),
            Verb::CrashBroker | Verb::RestartBroker if self.setup.scenario.is_cluster() => {
                self.recover_members()
            }
            Verb::CrashBroker | Verb::RestartBroker => {
                for number in 0..self.setup.nodes.brokers {
                    if ends(&mut self.world.health_mut(Node::Broker(number)).down_until) {
                        self.world.log(Node::Broker(number), Trace::NONE, What::Recovered(verb));
                        self.at_broker(number, |broker, port| broker.restart(port.setup, port));
                    }
                }
            }
            Verb::BlockBroker => {
                if ends(&mut self.brokers[usize::from(node.number())].blocked_until) {
                    recovered(self);
                    self.at_broker(node.number(), |broker, port| broker.unblock(port));
                }
            }
            Verb::Outage if node.is_same_kind(Node::DATABASE) => {
                if self.outside.databases[usize::from(node.number())].recover(now) {
                    recovered(self);
                    self.check_database_load(node.number());
                }
            }
            Verb::Outage => {
                if ends(&mut self.outside.apis[usize::from(node.number())].down_until) {
                    recovered(self);
                }
            }
            Verb::CutPublisher | Verb::CutConsumer | Verb::Nack | Verb::HangConsumer | Verb::LoseReply => {
                unreachable!("it ends at once")
            }
            Verb::Poison | Verb::Unbind | Verb::DeleteExchange | Verb::Revoke => {
                unreachable!("it ends at `fix`")
            }
            Verb::Publish | Verb::Fix | Verb::Redrive | Verb::Purge => unreachable!("it is no fault"),
        }
    }
}
