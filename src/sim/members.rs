//! Faults of a cluster's nodes, and which node a client connects to.

use super::engine::Engine;
use super::marks;
use super::protocol::{MemberChange, Protocol, Server, Stop};
use super::world::World;
use super::{MemberId, Node, Reason, Setup};
use crate::scenario::Micros;

#[derive(Clone, Copy, Default)]
pub struct MemberHealth {
    down_until: Option<Micros>,
    isolated_until: Option<Micros>,
}

marks::hash! { struct MemberHealth { down_until: marks::instant, isolated_until: marks::instant } }

impl Setup {
    /// How many nodes the broker has, as its clients see it.
    pub fn members(&self) -> MemberId {
        self.scenario.broker.nodes as MemberId
    }

    /// The first of a client's addresses.
    pub fn first_member(&self, client: Node) -> MemberId {
        let node = match client {
            Node::Consumer(number) => self.group(self.line_of(number)).settings.node,
            _ => self.scenario.publisher.node,
        };
        node as MemberId - 1
    }
}

impl<P: Protocol> World<P> {
    /// The first node, from `first` on and round again, that takes a connection. If none does, when one will.
    pub fn listening_member(&self, first: MemberId) -> Result<MemberId, Micros> {
        let count = self.members.len() as MemberId;
        let mut addresses = (0..count).map(|step| (first + step) % count);
        let running = addresses.find(|member| self.members[usize::from(*member)].down_until.is_none());
        match self.members.iter().filter_map(|member| member.down_until).min() {
            Some(soonest) => running.ok_or(soonest),
            None => Ok(first),
        }
    }

    /// When a node next starts or rejoins.
    pub fn next_member_return(&self) -> Option<Micros> {
        self.members.iter().flat_map(|member| [member.down_until, member.isolated_until]).flatten().min()
    }
}

impl<P: Protocol> Engine<P> {
    fn change_member(&mut self, member: MemberId, change: MemberChange) {
        self.at_broker(0, |broker, port| broker.server.on_member(member, change, port));
    }

    /// Stops one node, or with `None` all of them.
    pub fn stop_members(&mut self, only: Option<MemberId>, how: Stop, until: Micros) {
        for member in (0..self.setup.members()).filter(|member| only.is_none_or(|only| only == *member)) {
            let down_until = &mut self.world.members[usize::from(member)].down_until;
            *down_until = Some(until).max(*down_until);
            let mut pipes = self.world.network.incoming(Node::BROKER);
            pipes.retain(|pipe| self.world.network.pipe(*pipe).member == member);
            let connections = Vec::from_iter(pipes.iter().map(|pipe| pipe.connection()));
            self.at_broker(0, |broker, port| broker.forget_reading(&connections, port));
            self.change_member(member, MemberChange::Stop(how));
            pipes.into_iter().for_each(|pipe| self.hang_up(pipe, Reason::BrokerStopped));
        }
    }

    pub fn isolate(&mut self, member: MemberId, until: Micros) {
        let isolated_until = &mut self.world.members[usize::from(member)].isolated_until;
        *isolated_until = Some(until).max(*isolated_until);
        self.change_member(member, MemberChange::Isolate);
    }

    /// Ends each fault of a node whose time is up.
    pub fn recover_members(&mut self) {
        let now = self.world.now();
        for member in 0..self.setup.members() {
            let health = &mut self.world.members[usize::from(member)];
            let ends = [
                (health.isolated_until.take_if(|until| *until <= now), MemberChange::Rejoin),
                (health.down_until.take_if(|until| *until <= now), MemberChange::Start),
            ];
            for (_, change) in ends.into_iter().filter(|(ended, _)| ended.is_some()) {
                self.change_member(member, change);
            }
        }
    }

    /// Two nodes are interchangeable if the broker says so, no client uses them, and each client would try them
    /// one right after the other.
    pub fn members_to_try(&self) -> Vec<MemberId> {
        let (count, network) = (self.world.members.len() as MemberId, &self.world.network);
        let is_used = |member: MemberId| {
            self.setup.nodes.clients().any(|client| self.setup.first_member(client) == member)
                || network.pipes().any(|(_, pipe)| pipe.member == member && pipe.closed.is_none())
        };
        let is_like_the_last = |member: MemberId| {
            member > 0
                && self.brokers[0].server.are_members_alike(member - 1, member)
                && !is_used(member - 1)
                && !is_used(member)
        };
        (0..count).filter(|member| !is_like_the_last(*member)).collect()
    }
}
