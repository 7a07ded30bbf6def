//! A state's outline: a hash of what decides how the run goes on, and of nothing else.
//!
//! Two states have the same outline if they differ only in the clock, in the numbers that name their consumers,
//! connections, handlers and deliveries, or in timers and connections that are dead. The fields carry
//! [marks](super::marks) for this.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::engine::Engine;
use super::network::PipeId;
use super::outliner::Outliner;
use super::protocol::{ConnectionId, Protocol, Server};
use super::world::{ClientTimer, Task, Timer, World};
use super::{Cargo, Node};
use crate::scenario::{Micros, Scenario, Verb};

impl Scenario {
    /// How long a silence can last until it is noticed. Where in this range depends on the clock.
    pub fn silence_noticed_after(&self) -> Range<Micros> {
        let (latest, interval) = (self.silence_noticed(0), self.network.heartbeat);
        latest.zip(interval).map_or(0..0, |(latest, interval)| latest - interval + 1..latest)
    }
}

impl<P: Protocol> World<P> {
    fn is_dead(&self, connection: ConnectionId) -> bool {
        let pipes = PipeId::both(connection).map(|id| self.network.pipe(id));
        pipes.iter().all(|pipe| pipe.closed.is_some() && pipe.packets.is_empty())
    }

    /// The task as it counts in an outline. `None` if it does nothing, or only looks at deadlines that the state has.
    fn outlined(&self, task: Task<P::Timer>, due: Micros) -> Option<Task<P::Timer>> {
        match task {
            Task::Timer { node, life, .. } if life != self.health(node).life => None,
            Task::Timer { timer: Timer::Client(ClientTimer::Library), .. } if P::IS_MARKED => None,
            Task::Timer { timer: Timer::Server(timer), .. } if P::only_checks_deadlines(timer) => None,
            Task::Arrive(pipe) if self.is_dead(pipe.connection()) => None,
            Task::GiveUpLink(node) if self.health(node).given_up_at != Some(due) => None,
            // A broker starts in the same way, however it stopped.
            Task::Recover(Verb::RestartBroker, node) => Some(Task::Recover(Verb::CrashBroker, node)),
            Task::Recover(Verb::Deploy, node) => Some(Task::Recover(Verb::CrashConsumer, node)),
            task => Some(task),
        }
    }
}

impl<P: Protocol> Engine<P> {
    /// Whether a publisher has a message to send or an answer to hear, or the broker has a publish to read.
    pub fn has_publishes_left(&self) -> bool {
        let network = &self.world.network;
        let is_carrying = |id: PipeId| {
            let mut frames = network.pipe(id).packets.iter().filter_map(|packet| packet.frame.as_ref());
            frames.any(|frame| P::cargo(frame) == Cargo::Publish)
                && matches!(network.pipe(id.opposite()).reader, Node::Publisher(_))
        };
        !self.publishers.iter().all(|publisher| publisher.is_finished())
            || self.brokers.iter().any(|broker| broker.has_unread_publish())
            || network.pipes().any(|(id, _)| is_carrying(id))
    }

    pub fn state_outline(&self) -> Outliner {
        // Both lists are in full, so that a new field cannot be forgotten.
        let Engine {
            setup,
            world,
            publishers,
            brokers,
            consumers,
            outside,
            rollout,
            standing,
            triggers,
            last_timed_action: _,
            started,
        } = self;
        let World { agenda, network, health, members, log: _, constants: _ } = world;
        let (now, count) = (world.now(), network.connection_count());
        let mut outliner =
            Outliner::new(now, setup.scenario.silence_noticed_after(), count, setup.nodes.consumers);
        let state = &mut outliner;
        // Which of two clients connected first matters only if they share a queue.
        let mut live = Vec::from_iter((0..count).filter(|id| !world.is_dead(*id)));
        live.sort_by_key(|id| match network.pipe(PipeId::both(*id)[1]).reader {
            Node::Consumer(number) => Some(consumers[usize::from(number)].line),
            _ => None,
        });
        state.write_usize(live.len());
        for id in live {
            state.connections.name(id);
            PipeId::both(id).iter().for_each(|pipe| network.pipe(*pipe).hash(state));
        }
        let live_count = state.connections.count();
        agenda.visit_in_order(|is_under_way, due, task| {
            if let Some(task) = world.outlined(*task, due) {
                state.write_u8(1 + u8::from(is_under_way));
                super::marks::instant(&due, state);
                task.hash(state);
            }
        });
        state.write_u8(0);
        // Like consumers can change places, so each goes by when it was first named.
        let (others, of_consumers) = health.split_at(setup.nodes.index(Node::CONSUMER));
        let (of_consumers, more) = of_consumers.split_at(consumers.len());
        for number in state.consumers.name_all() {
            (&consumers[number], of_consumers[number]).hash(state);
        }
        (network.slowness(now), others, more, members).hash(state);
        (publishers, brokers, outside, rollout, standing, triggers, started).hash(state);
        // A cluster can still ask which node a dead connection led to.
        for id in (0..count).filter(|_| !members.is_empty()) {
            if state.connections.get(id).is_some_and(|name| name >= live_count) {
                super::marks::of_connection(id, &network.pipe(PipeId::both(id)[0]).member, state);
            }
        }
        self.clock_phases().hash(state);
        outliner
    }

    /// What the nodes read off the clock itself.
    fn clock_phases(&self) -> (Micros, Micros) {
        let (now, setup) = (self.world.now(), &self.setup);
        let can_starve = setup.groups.iter().any(|group| group.settings.blocks_heartbeats);
        let heartbeat = setup.scenario.network.heartbeat.filter(|_| can_starve);
        let server = &self.brokers[0].server;
        (
            heartbeat.map_or(0, |interval| now % interval),
            if P::IS_MARKED { server.clock_phase(now, || self.has_publishes_left()) } else { now },
        )
    }
}
