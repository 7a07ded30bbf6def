//! The engine: owns the clock and the links, and runs one task at a time.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::agenda::Agenda;
use super::broker::{Broker, Core};
use super::consumer::{Consumer, Workplace};
use super::database::Database;
use super::faults::Downtime;
use super::network::{Direction, Network, Payload};
use super::protocol::{Channel, ConnectionId, ToBroker};
use super::publisher::Publisher;
use super::triggers::{Traps, Triggers};
use super::world::{ClientTimer, Port, Task, World};
use super::{Event, MessageId, Party, Place, Reason, Setup};
use crate::scenario::{Action, Micros, Scenario, Trigger, Verb};

/// One sync of a million writes would otherwise hold all their events at once.
const EVENTS_IN_STEP: usize = 10_000;

/// A program, and whether it is running.
#[derive(Clone, Hash)]
pub(super) struct Process<T> {
    pub program: T,
    /// Counts its deaths.
    pub life: u16,
    pub down_until: Option<Micros>,
}

impl<T> Process<T> {
    fn new(program: T) -> Self {
        Process { program, life: 0, down_until: None }
    }
}

/// One run of a scenario. A clone goes on from the same instant, on its own.
#[derive(Clone)]
pub struct Sim {
    pub(super) setup: Arc<Setup>,
    pub(super) world: World,
    pub(super) publisher: Process<Publisher>,
    pub(super) broker: Broker,
    pub(super) consumers: Vec<Process<Consumer>>,
    pub(super) database: Database,
    pub(super) hangs: Traps,
    pub(super) downtime: Downtime,
    triggers: Triggers,
    /// The time of the last action, or end of a fault, that has been put on the agenda.
    pub(super) last_timed_action: Micros,
    started: bool,
}

impl Hash for Sim {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.world.agenda, &self.world.network, self.world.broker_life, &self.publisher, &self.broker)
            .hash(state);
        (&self.consumers, &self.database, &self.hangs, &self.downtime, &self.triggers, self.started)
            .hash(state);
    }
}

impl Sim {
    pub fn new(scenario: Scenario) -> Sim {
        let setup = Arc::new(Setup::new(scenario));
        let scenario = &setup.scenario;
        let groups =
            (0..).zip(&setup.groups).flat_map(|(group, members)| (0..members.consumers).map(move |_| group));
        // An action that waits for a moment fires after its step, so splitting one would move it.
        let may_split = !scenario.actions.iter().any(|action| matches!(action.trigger(), Trigger::Moment(_)));
        let mut sim = Sim {
            world: World {
                agenda: Agenda::new(),
                network: Network::default(),
                events: Vec::new(),
                events_in_step: if may_split { EVENTS_IN_STEP } else { usize::MAX },
                latency: scenario.network.latency,
                publish_cost: scenario.broker.publish_cost,
                reconnect: scenario.network.reconnect,
                broker_life: 0,
            },
            publisher: Process::new(Publisher::new(&setup)),
            broker: Broker::of(&setup),
            consumers: (0..)
                .zip(groups)
                .map(|(number, group)| Process::new(Consumer::new(number, group)))
                .collect(),
            database: Database::new(setup.groups.len()),
            hangs: Traps::default(),
            downtime: Downtime::default(),
            triggers: Triggers::new(&scenario.actions),
            last_timed_action: 0,
            started: false,
            setup: setup.clone(),
        };
        for (index, action) in (0..).zip(&scenario.actions) {
            if let Trigger::Time(at @ 1..) = action.trigger() {
                sim.schedule_action(at, Task::Act(index));
            }
        }
        sim
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    pub fn now(&self) -> Micros {
        self.world.now()
    }

    /// When the next step is due. `None` once the run is at rest.
    pub fn next_time(&self) -> Option<Micros> {
        if self.started { self.world.agenda.next_time() } else { Some(0) }
    }

    /// When the last timed action, or the end of a fault, is or was due.
    pub fn last_timed_action(&self) -> Micros {
        self.last_timed_action
    }

    /// How many messages the publisher has been given.
    pub fn message_count(&self) -> MessageId {
        self.publisher.program.total()
    }

    /// By [`QueueId`](super::QueueId), the wait queues that consumers have declared included.
    pub fn queue_names(&self) -> Vec<Arc<str>> {
        match &self.broker.core {
            Core::Rabbit(rabbit) => rabbit.queue_specs().map(|queue| queue.name.clone()).collect(),
            Core::Amps(_) | Core::Folders(_) => vec!["inbox/".into(), "dead/".into()],
        }
    }

    /// How many handlers are using the database.
    pub fn database_load(&self) -> u32 {
        self.database.load()
    }

    /// Every copy that the broker holds.
    pub fn holdings(&self) -> Vec<(MessageId, Place)> {
        self.broker.holdings()
    }

    /// What the last step, or the last [`Sim::inject`], did.
    pub fn events(&self) -> &[Event] {
        &self.world.events
    }

    /// Runs the next task, and then the actions whose moment it has brought.
    pub fn step(&mut self) {
        self.world.events.clear();
        if !std::mem::replace(&mut self.started, true) {
            self.start();
        } else if let Some(task) = self.world.agenda.pop() {
            self.run(task);
        }
        self.fire_triggers();
    }

    /// Does what `action` would do if it were the scenario's last, and `moment` of the last step had set it off.
    pub fn inject(&mut self, action: &Action, moment: &Event) {
        self.world.events.clear();
        self.apply(self.setup.scenario.actions.len() as u16, action, Some(moment));
        self.fire_triggers();
    }

    fn fire_triggers(&mut self) {
        let mut seen = 0;
        while seen < self.world.events.len() {
            let fired = self.triggers.fire(&self.world.events[seen..]);
            seen = self.world.events.len();
            for (index, event) in fired {
                self.act(index, Some(&event));
            }
        }
    }

    fn act(&mut self, index: u16, moment: Option<&Event>) {
        let setup = self.setup.clone();
        self.apply(index, &setup.scenario.actions[index as usize], moment);
    }

    /// Everyone is connected before the clock starts.
    fn start(&mut self) {
        let setup = self.setup.clone();
        for (number, consumer) in (0..).zip(&mut self.consumers) {
            let channel = Channel { connection: self.world.network.open(Party::Consumer(number)), number: 0 };
            for frame in consumer.program.attach(channel, &setup) {
                self.broker.receive(channel, frame, &mut self.world);
            }
        }
        let channel = Channel { connection: self.world.network.open(Party::Publisher), number: 0 };
        let frames = self.publisher.program.attach(
            channel,
            true,
            &setup,
            &mut Port::new(&mut self.world, Party::Publisher, 0),
        );
        for frame in frames {
            self.broker.receive(channel, frame, &mut self.world);
        }
        self.world.network.connection(channel.connection).pipe(Direction::ToClient).frames.clear();
        self.world.events.clear();
        for (index, action) in (0..).zip(&setup.scenario.actions) {
            if matches!(action.trigger(), Trigger::Start | Trigger::Time(0)) {
                self.act(index, None);
            }
        }
    }

    fn run(&mut self, task: Task) {
        match task {
            Task::Arrive(connection, direction) => self.arrive(connection, direction),
            Task::Broker { life, timer } if life == self.world.broker_life => {
                self.broker.on_timer(timer, &mut self.world)
            }
            Task::Client { party: Party::Consumer(number), life, timer } => {
                if life == self.consumers[number as usize].life {
                    self.at_consumer(number, |consumer, place| consumer.on_timer(timer, place));
                }
            }
            Task::Client { life, timer, .. } if life == self.publisher.life => match timer {
                ClientTimer::Exit => self.exit_publisher(),
                _ => self.at_publisher(|publisher, setup, port| publisher.on_timer(timer, setup, port)),
            },
            Task::Broker { .. } | Task::Client { .. } => {}
            Task::Act(index) => self.act(index, None),
            Task::Recover(verb, party) => self.recover(verb, party),
            Task::GiveUpLink(party) => self.give_up_link(party),
        }
    }

    fn arrive(&mut self, connection: ConnectionId, direction: Direction) {
        let Some(frame) = self.world.arrive(connection, direction) else { return };
        let (channel, link) =
            (Channel { connection, number: frame.channel }, self.world.network.connection(connection));
        match (frame.payload, link.client) {
            (Payload::ToBroker(frame), _) => {
                if frame == ToBroker::HangUp {
                    link.pipe(direction).dead = Some(Reason::Crash);
                }
                self.broker.receive(channel, frame, &mut self.world);
            }
            (Payload::ToClient(frame), Party::Consumer(number)) => {
                self.at_consumer(number, |consumer, place| consumer.receive(channel, frame, place));
            }
            (Payload::ToClient(frame), _) => {
                self.at_publisher(|publisher, setup, port| publisher.receive(channel, frame, setup, port));
            }
        }
    }

    pub(super) fn at_publisher(&mut self, step: impl FnOnce(&mut Publisher, &Setup, &mut Port)) {
        let mut port = Port::new(&mut self.world, Party::Publisher, self.publisher.life);
        step(&mut self.publisher.program, &self.setup, &mut port);
    }

    pub(super) fn at_consumer<T>(
        &mut self,
        number: u16,
        step: impl FnOnce(&mut Consumer, &mut Workplace) -> T,
    ) -> T {
        let process = &mut self.consumers[number as usize];
        let port = Port::new(&mut self.world, Party::Consumer(number), process.life);
        let mut place =
            Workplace { setup: &self.setup, port, database: &mut self.database, hangs: &mut self.hangs };
        let result = step(&mut process.program, &mut place);
        self.database.check_load(&self.setup.scenario.database, &mut self.world);
        result
    }

    /// Puts on the agenda something that the run must reach before it may stop at its horizon.
    pub(super) fn schedule_action(&mut self, at: Micros, task: Task) {
        self.last_timed_action = self.last_timed_action.max(at);
        self.world.agenda.at(at, task);
    }

    pub(super) fn schedule_recovery(&mut self, at: Micros, verb: Verb, party: Party) {
        self.schedule_action(at, Task::Recover(verb, party));
    }
}
