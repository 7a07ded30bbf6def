//! A state's outline: a hash of what decides how the run goes on, and of nothing else.
//!
//! Two states have the same outline if they differ only in the clock, in the numbers that name their connections,
//! handlers and deliveries, or in timers and connections that are dead. The fields carry [marks](super::marks) for this.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use foldhash::quality::FixedState;

use super::engine::Engine;
use super::marks::kind;
use super::network::PipeId;
use super::protocol::{ConnectionId, Protocol, Server};
use super::world::{ClientTimer, Task, Timer, World};
use super::{Cargo, NEVER, Node};
use crate::scenario::{Micros, Scenario, Verb};

/// Further numbers keep their values, as each name is looked for among the earlier ones.
const NAMES_MAX: usize = 32;
const WORDS_USUAL: usize = 512;
const UNNAMED: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Outline {
    pub hash: u64,
    /// Whether something is due within [`Scenario::silence_noticed_after`] from now.
    pub has_timer_near_give_up: bool,
}

impl Scenario {
    /// How long a silence can last until it is noticed. Where in this range depends on the clock.
    pub fn silence_noticed_after(&self) -> Range<Micros> {
        let (latest, interval) = (self.silence_noticed(0), self.network.heartbeat);
        latest.zip(interval).map_or(0..0, |(latest, interval)| latest - interval + 1..latest)
    }
}

struct Outliner {
    /// All that has been written. Hashing it in one go is quicker than field by field.
    words: Vec<u32>,
    /// Where the item that is being written begins, and the sum of the hashes of those whose order does not count.
    item_start: usize,
    items: u64,
    now: Micros,
    near_give_up: Range<Micros>,
    has_timer_near_give_up: bool,
    /// The name of each connection, and how many have one.
    connections: Vec<u32>,
    connections_named: u32,
    names: [(u8, u32); NAMES_MAX],
    named: usize,
}

impl Outliner {
    fn name_connection(&mut self, id: ConnectionId) -> u32 {
        // An operator's redrive has a number that no connection has.
        let Some(name) = self.connections.get_mut(id as usize) else { return id };
        if *name == UNNAMED {
            *name = self.connections_named;
            self.connections_named += 1;
        }
        *name
    }

    fn name(&mut self, kind: u8, number: u32) -> u64 {
        match self.names[..self.named].iter().position(|name| *name == (kind, number)) {
            Some(place) => place as u64,
            None if self.named == NAMES_MAX => NAMES_MAX as u64 + u64::from(number),
            None => {
                self.names[self.named] = (kind, number);
                self.named += 1;
                self.named as u64 - 1
            }
        }
    }
}

impl Hasher for Outliner {
    #[inline(always)]
    fn write_i128(&mut self, mark: i128) {
        let (kind, value) = ((mark >> 64) as u8, mark as u64);
        let plain = match kind {
            kind::INSTANT | kind::SINCE if value == NEVER => NEVER,
            kind::INSTANT => {
                self.has_timer_near_give_up |= self.near_give_up.contains(&value.saturating_sub(self.now));
                (value + 1).saturating_sub(self.now)
            }
            kind::SINCE => self.now - value,
            kind::CONNECTION => self.name_connection(value as u32).into(),
            kind::HANDLER | kind::RECEIPT => self.name(kind, value as u32),
            kind::ITEM_START => return self.item_start = self.words.len(),
            kind::ITEM_END => {
                let item = FixedState::default().hash_one(&self.words[self.item_start..]);
                self.items = self.items.wrapping_add(item);
                return self.words.truncate(self.item_start);
            }
            _ => return,
        };
        self.write_u64(plain);
    }

    fn write(&mut self, bytes: &[u8]) {
        self.write_u64(FixedState::default().hash_one(bytes));
    }

    #[inline(always)]
    fn write_u8(&mut self, number: u8) {
        self.words.push(number.into());
    }

    #[inline(always)]
    fn write_u16(&mut self, number: u16) {
        self.words.push(number.into());
    }

    #[inline(always)]
    fn write_u32(&mut self, number: u32) {
        self.words.push(number);
    }

    #[inline(always)]
    fn write_u64(&mut self, number: u64) {
        self.words.push(number as u32);
        self.words.push((number >> 32) as u32);
    }

    /// A length, which is small.
    #[inline(always)]
    fn write_usize(&mut self, number: usize) {
        self.words.push(number as u32);
    }

    /// A variant's number.
    #[inline(always)]
    fn write_isize(&mut self, number: isize) {
        self.words.push(number as u32);
    }

    fn finish(&self) -> u64 {
        FixedState::default().hash_one((&self.words, self.items))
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

    pub fn state_outline(&self) -> Outline {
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
        let state = &mut Outliner {
            words: Vec::with_capacity(WORDS_USUAL),
            item_start: 0,
            items: 0,
            now,
            near_give_up: setup.scenario.silence_noticed_after(),
            has_timer_near_give_up: false,
            connections: vec![UNNAMED; count as usize],
            connections_named: 0,
            names: Default::default(),
            named: 0,
        };
        // Which of two clients connected first matters only if they share a queue.
        let mut live = Vec::from_iter((0..count).filter(|id| !world.is_dead(*id)));
        live.sort_by_key(|id| match network.pipe(PipeId::both(*id)[1]).reader {
            Node::Consumer(number) => Some(consumers[usize::from(number)].line),
            _ => None,
        });
        state.write_usize(live.len());
        for id in live {
            state.name_connection(id);
            PipeId::both(id).iter().for_each(|pipe| network.pipe(*pipe).hash(state));
        }
        let live_count = state.connections_named;
        agenda.visit_in_order(|is_under_way, due, task| {
            if let Some(task) = world.outlined(*task, due) {
                state.write_u8(1 + u8::from(is_under_way));
                super::marks::instant(&due, state);
                task.hash(state);
            }
        });
        state.write_u8(0);
        (network.slowness(now), health, members).hash(state);
        (publishers, consumers, brokers, outside, rollout, standing, triggers, started).hash(state);
        // A cluster can still ask which node a dead connection led to.
        for id in (0..count).filter(|_| !members.is_empty()) {
            if (live_count..UNNAMED).contains(&state.connections[id as usize]) {
                super::marks::of_connection(id, &network.pipe(PipeId::both(id)[0]).member, state);
            }
        }
        self.clock_phases().hash(state);
        Outline { hash: state.finish(), has_timer_near_give_up: state.has_timer_near_give_up }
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
