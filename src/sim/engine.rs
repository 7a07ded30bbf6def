//! The engine: owns the nodes and the world, and runs one task at a time.

use std::any::Any;
use std::sync::Arc;

use educe::Educe;

use super::brokers::node::BrokerNode;
use super::fifo::Fifo;
use super::network::PipeId;
use super::protocol::{Channel, Holding, Protocol, Server, StandingFault};
use super::rollout::Replacement;
use super::services::api::Api;
use super::services::consumer::{Consumer, Context, Outside};
use super::services::database::Database;
use super::services::publisher::Publisher;
use super::simulation::{AnyEngine, Clock, fingerprint};
use super::triggers::Triggers;
use super::unhashed::Unhashed;
use super::world::{ClientTimer, Task, Timer, World};
use super::{Event, MemberId, Node, Outliner, Port, Reason, Setup, Trace};
use crate::scenario::{Action, Micros, Trigger, Verb};

#[derive(Educe, Hash)]
#[educe(Clone)]
pub(super) struct Engine<P: Protocol> {
    pub setup: Unhashed<Arc<Setup>>,
    pub world: World<P>,
    pub publishers: Vec<Publisher<P>>,
    pub brokers: Vec<BrokerNode<P>>,
    pub consumers: Vec<Consumer<P>>,
    pub outside: Outside,
    /// The first is being replaced now.
    pub rollout: Fifo<Replacement>,
    pub standing: Vec<StandingFault>,
    pub triggers: Triggers,
    pub last_timed_action: Unhashed<Micros>,
    pub started: bool,
}

impl<P: Protocol> Engine<P> {
    pub fn new(setup: Arc<Setup>) -> Self {
        let (scenario, nodes) = (&setup.scenario, setup.nodes);
        let mut engine = Engine {
            world: World::new(&setup),
            publishers: (0..nodes.publishers).map(|_| Publisher::new(&setup)).collect(),
            brokers: (0..nodes.brokers)
                .map(|it| BrokerNode::new(Server::new(&setup, Node::Broker(it))))
                .collect(),
            consumers: (0..nodes.consumers).map(|number| Consumer::new(setup.line_of(number))).collect(),
            outside: Outside {
                databases: vec![Database::new(setup.lines); nodes.databases.into()],
                apis: vec![Api::default(); nodes.apis.into()],
                ..Outside::default()
            },
            rollout: Fifo::default(),
            standing: Vec::new(),
            triggers: Triggers::new(&setup),
            last_timed_action: Unhashed(0),
            started: false,
            setup: Unhashed(setup.clone()),
        };
        for (index, action) in (0..).zip(&scenario.actions) {
            if let Trigger::Time(at @ 1..) = action.trigger() {
                engine.schedule_action(at, Task::Act(index));
            }
        }
        engine
    }

    /// Everyone is connected before the clock starts.
    fn start(&mut self) {
        let setup = Arc::clone(&self.setup);
        let clients = (0..setup.nodes.consumers).map(Node::Consumer);
        for node in clients.chain((0..setup.nodes.publishers).map(Node::Publisher)) {
            let channel =
                Channel::first(self.world.network.open(node, Node::BROKER, setup.first_member(node)));
            let frames = match node {
                Node::Consumer(number) => {
                    self.at_consumer(number, |consumer, context| consumer.attach(channel, context.group))
                }
                _ => {
                    self.at_publisher(node.number(), |publisher, port| publisher.attach(channel, true, port))
                }
            };
            for frame in frames {
                self.at_broker(0, |broker, port| broker.receive(channel, Trace::NONE, Some(frame), port));
            }
            self.world.network.pipe_mut(PipeId::both(channel.connection)[1]).packets.clear();
        }
        self.world.log.events.clear();
        self.world.log.unlisted = 0;
        for (index, action) in (0..).zip(&setup.scenario.actions) {
            if matches!(action.trigger(), Trigger::Start | Trigger::Time(0)) {
                self.apply(index, action, None);
            }
        }
    }

    fn run(&mut self, task: Task<P::Timer>) {
        match task {
            Task::Arrive(pipe) => self.arrive(pipe),
            Task::Timer { node, life, timer } if life == self.world.health(node).life => {
                self.on_timer(node, timer)
            }
            Task::Timer { .. } => {}
            Task::Act(index) => self.act(index, None),
            Task::Recover(verb, node) => self.recover(verb, node),
            Task::GiveUpLink(node) => self.give_up_link(node),
        }
    }

    fn on_timer(&mut self, node: Node, timer: Timer<P::Timer>) {
        let number = node.number();
        match (node, timer) {
            (_, Timer::Read) => self.at_broker(number, |broker, port| broker.read_next(port)),
            (_, Timer::Server(timer)) => {
                self.at_broker(number, |broker, port| broker.server.on_timer(timer, port))
            }
            (_, Timer::HangUp(connection, reason)) => {
                self.hang_up(self.world.network.outgoing(connection, node).opposite(), reason)
            }
            (Node::Consumer(_), Timer::Client(ClientTimer::Exit)) => self.replace(node),
            (_, Timer::Client(ClientTimer::Exit)) => self.exit(node),
            (_, Timer::Client(ClientTimer::Silence)) => {
                if self.at_consumer(number, Consumer::is_starved) {
                    self.cut(node, Reason::Starved);
                }
            }
            (Node::Publisher(_), Timer::Client(timer)) => {
                self.at_publisher(number, |it, port| it.on_timer(timer, port))
            }
            (Node::Consumer(_), Timer::Client(timer)) => {
                self.at_consumer(number, |it, context| it.on_timer(timer, context))
            }
            (Node::Broker(_) | Node::Database(_) | Node::Api(_), Timer::Client(_)) => {}
        }
    }

    fn arrive(&mut self, pipe: PipeId) {
        let Some(packet) = self.world.arrive(pipe) else { return };
        let (channel, trace) =
            (Channel { connection: pipe.connection(), number: packet.channel }, packet.trace);
        match (self.world.network.pipe(pipe).reader, packet.frame) {
            (Node::Broker(number), frame) => {
                self.at_broker(number, |broker, port| broker.receive(channel, trace, frame, port))
            }
            (node, None) => {
                let reason = self.world.network.pipe(pipe).closed.expect("its writer has hung up");
                self.on_timer(node, Timer::Client(ClientTimer::Disconnected(channel.connection, reason)))
            }
            (Node::Publisher(number), Some(frame)) => {
                self.at_publisher(number, |publisher, port| publisher.receive(channel, trace, frame, port))
            }
            (Node::Consumer(number), Some(frame)) => {
                self.at_consumer(number, |consumer, context| consumer.receive(channel, trace, frame, context))
            }
            (Node::Database(_) | Node::Api(_), _) => unreachable!("a handler calls these directly"),
        }
    }

    fn act(&mut self, index: u16, moment: Option<&Event>) {
        let setup = Arc::clone(&self.setup);
        self.apply(index, &setup.scenario.actions[usize::from(index)], moment);
    }

    /// Carries out the actions whose moment has come with the events from the index `seen` on.
    #[inline]
    fn fire_triggers(&mut self, mut seen: usize) {
        while !self.triggers.is_empty() && seen < self.world.log.events.len() {
            let fired = self.triggers.fire(&self.world.log.events[seen..], &self.setup);
            seen = self.world.log.events.len();
            fired.iter().for_each(|(index, event)| self.act(*index, Some(event)));
        }
    }

    /// Does `work`, and leaves its events in `events`.
    fn logged(&mut self, events: &mut Vec<Event>, work: impl FnOnce(&mut Self)) -> Clock {
        events.clear();
        self.world.log.unlisted = 0;
        std::mem::swap(events, &mut self.world.log.events);
        work(self);
        let step_length = self.world.log.step_length();
        std::mem::swap(events, &mut self.world.log.events);
        Clock { now: self.world.now(), next: self.world.agenda.next_time(), step_length }
    }

    pub fn at_publisher<T>(
        &mut self,
        number: u16,
        step: impl FnOnce(&mut Publisher<P>, &mut Port<P>) -> T,
    ) -> T {
        let mut port = Port::new(&self.setup, &mut self.world, Node::Publisher(number));
        step(&mut self.publishers[usize::from(number)], &mut port)
    }

    pub fn at_broker(&mut self, number: u16, step: impl FnOnce(&mut BrokerNode<P>, &mut Port<P>)) {
        let mut port = Port::new(&self.setup, &mut self.world, Node::Broker(number));
        step(&mut self.brokers[usize::from(number)], &mut port);
    }

    pub fn at_consumer<T>(
        &mut self,
        number: u16,
        step: impl FnOnce(&mut Consumer<P>, &mut Context<P>) -> T,
    ) -> T {
        let port = Port::new(&self.setup, &mut self.world, Node::Consumer(number));
        let consumer = &mut self.consumers[usize::from(number)];
        let group = self.setup.group(consumer.line);
        let result = step(consumer, &mut Context { port, group, outside: &mut self.outside });
        if self.setup.scenario.database.capacity.is_some() {
            self.check_database_load(group.database);
        }
        result
    }

    /// Puts on the agenda something that the run must reach before it may stop at its horizon.
    pub fn schedule_action(&mut self, at: Micros, task: Task<P::Timer>) {
        *self.last_timed_action = at.max(*self.last_timed_action);
        self.world.agenda.at(at, task);
    }

    /// Knocks a database down if it has more to do than it can.
    pub fn check_database_load(&mut self, number: u16) {
        let (node, database) = (Node::Database(number), &mut self.outside.databases[usize::from(number)]);
        if let Some(until) = database.overload(&self.setup.scenario.database, self.world.now()) {
            self.world.log(node, Trace::NONE, super::What::Overloaded { load: database.load() });
            self.world.agenda.at(until, Task::Recover(Verb::Outage, node));
        }
    }
}

impl<P: Protocol> AnyEngine for Engine<P> {
    fn step(&mut self, tasks: u32, events: &mut Vec<Event>) -> Clock {
        self.logged(events, |engine| {
            for _ in 0..tasks {
                let seen = engine.world.log.events.len();
                if !std::mem::replace(&mut engine.started, true) {
                    engine.start();
                } else if let Some(task) = engine.world.agenda.pop() {
                    engine.run(task);
                }
                engine.fire_triggers(seen);
                let World { agenda, log, .. } = &engine.world;
                if agenda.next_time() != Some(agenda.now()) || log.step_length() >= log.step_length_max {
                    break;
                }
            }
        })
    }

    fn inject(&mut self, action: &Action, moment: Option<&Event>, events: &mut Vec<Event>) -> Clock {
        if let Some(at) = action.at {
            self.world.agenda.skip_to(at);
        }
        let index = self.setup.scenario.actions.len() as u16;
        self.logged(events, |engine| {
            engine.apply(index, action, moment);
            engine.fire_triggers(0);
        })
    }

    fn list_details(&mut self) {
        self.world.log.lists_details = true;
    }

    fn last_timed_action(&self) -> Micros {
        *self.last_timed_action
    }

    fn awaited_occurrences(&self) -> u64 {
        self.triggers.awaited_occurrences()
    }

    fn deadlines(&self) -> Vec<Micros> {
        // A server's timers can outlive what they watch, so its copies are asked instead.
        let others = self
            .world
            .agenda
            .timed()
            .filter(|(_, task)| !matches!(task, Task::Timer { timer: Timer::Server(_), .. }));
        let copies = self.holdings().into_iter().flat_map(|copy| copy.deadlines);
        others
            .map(|(at, _)| at)
            .chain(copies)
            .chain(self.outside.apis.iter().flat_map(Api::deadlines))
            .collect()
    }

    fn has_task_at(&self, time: Micros) -> bool {
        self.world.agenda.timed().any(|(at, _)| at == time)
    }

    fn publishes_read(&self) -> u32 {
        *self.brokers[0].publishes_read
    }

    fn has_all_on_disk(&self) -> bool {
        self.brokers.iter().all(|broker| broker.server.has_all_on_disk())
    }

    fn queue_names(&self) -> Vec<Arc<str>> {
        self.brokers[0].server.queue_names()
    }

    fn database_load(&self) -> u32 {
        self.outside.databases.iter().map(Database::load).sum()
    }

    fn holdings(&self) -> Vec<Holding> {
        self.brokers.iter().flat_map(|broker| broker.server.holdings()).collect()
    }

    fn distinct_members(&self) -> Vec<MemberId> {
        self.members_to_try()
    }

    fn check_invariants(&self) {
        let (world, at_rest) = (&self.world, self.world.agenda.next_time().is_none());
        for (id, pipe) in world.network.pipes() {
            assert!(pipe.packets.iter().is_sorted_by_key(|packet| packet.due), "a link keeps its order");
            let ends = [pipe.reader, world.network.pipe(id.opposite()).reader];
            let is_stalled = ends.iter().any(|node| world.health(*node).stalled_until.is_some());
            assert!(pipe.packets.is_empty() || pipe.scheduled || is_stalled, "only a stall holds a frame up");
            assert!(pipe.packets.is_empty() || !at_rest, "nothing is on the wire at rest");
        }
        let working: u32 = self.consumers.iter().map(Consumer::working).sum();
        assert_eq!(working, self.database_load(), "the database's load is the handlers at work");
        for (number, consumer) in (0..).zip(&self.consumers) {
            let is_down = world.health(Node::Consumer(number)).down_until.is_some();
            assert!(!is_down || consumer.working() == 0, "a consumer that is down does no work");
        }
        self.brokers.iter().for_each(|broker| broker.server.check_invariants());
    }

    fn boxed_clone(&self) -> Box<dyn AnyEngine> {
        Box::new(self.clone())
    }

    fn clone_onto(&self, other: &mut Box<dyn AnyEngine>) {
        match (&mut **other as &mut dyn Any).downcast_mut::<Self>() {
            Some(engine) => engine.clone_from(self),
            None => *other = self.boxed_clone(),
        }
    }

    fn outline(&self) -> Outliner {
        self.state_outline()
    }

    fn is_publishing(&self) -> bool {
        self.has_publishes_left()
    }

    fn fingerprint(&self) -> u64 {
        fingerprint(self)
    }
}
