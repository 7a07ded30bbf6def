//! Which nodes run, which can reach each other, and which leads the quorum queues.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rand_pcg::rand_core::Rng;

use crate::scenario::Micros;
use crate::scenario::time::{MS, SECOND};
use crate::sim::marks;
use crate::sim::protocol::Stop;
use crate::sim::{MemberId, NO_MESSAGE, QueueId, backoff};

/// How long a majority is without a leader after that was killed, or stopped cleanly.
const ELECTION: RangeInclusive<Micros> = 100 * MS..=300 * MS;
const HANDOVER: RangeInclusive<Micros> = 20 * MS..=100 * MS;

/// How long a leader is silent before the others replace it.
const LEADER_MISSED: RangeInclusive<Micros> = 6 * SECOND..=10 * SECOND;

/// How long a node is silent before its links are closed. `net_ticktime` is 60 s, and is checked every 15 s.
const GIVEN_UP: RangeInclusive<Micros> = 60 * SECOND..=73 * SECOND;

/// The state of the link between two nodes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    Open,
    /// What is sent arrives if the link comes back.
    Silent,
    /// Each end knows that the other is gone.
    Closed,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Isolation {
    #[default]
    None,
    Unnoticed {
        missed_at: Micros,
        given_up_at: Micros,
        /// The last that it heard of.
        leader: Option<MemberId>,
    },
    GivenUp,
}

marks::hash! {
    enum Isolation {
        None, Unnoticed { missed_at: marks::instant, given_up_at: marks::instant, leader }, GivenUp,
    }
}

#[derive(Clone, Copy, Default, Hash)]
struct Member {
    stopped: Option<Stop>,
    isolation: Isolation,
}

#[derive(Clone)]
pub struct Members {
    nodes: Vec<Member>,
    /// Of every quorum queue. One that is cut off leads until the others have replaced it.
    leader: Option<MemberId>,
    /// How the last leader stopped.
    has_handed_over: bool,
    election_at: Option<Micros>,
    elections: u32,
    seed: u64,
    /// The classic queues that do not live on the first node.
    homes: BTreeMap<QueueId, MemberId>,
}

marks::hash! {
    struct Members {
        nodes, leader, has_handed_over, election_at: marks::instant, elections, seed, homes,
    }
}

impl Members {
    pub fn new(count: MemberId, seed: u64) -> Members {
        Members {
            nodes: vec![Member::default(); count.into()],
            leader: Some(0),
            has_handed_over: false,
            election_at: None,
            elections: 0,
            seed,
            homes: BTreeMap::new(),
        }
    }

    /// The seed decides each race. Each has its own `stream`, so that one does not change another.
    fn draw(&self, stream: u32) -> u64 {
        backoff::generator(self.seed, NO_MESSAGE, self.elections * 4 + stream).next_u64()
    }

    fn draw_time(&self, stream: u32, range: RangeInclusive<Micros>) -> Micros {
        range.start() + self.draw(stream) % ((range.end() - range.start()) / MS + 1) * MS
    }

    pub fn leader(&self) -> Option<MemberId> {
        self.leader
    }

    pub fn home(&self, queue: QueueId) -> MemberId {
        self.homes.get(&queue).copied().unwrap_or(0)
    }

    pub fn move_home(&mut self, queue: QueueId, node: MemberId) {
        self.homes.insert(queue, node);
    }

    pub fn stopped(&self, node: MemberId) -> Option<Stop> {
        self.nodes[usize::from(node)].stopped
    }

    fn joined(&self) -> impl Iterator<Item = MemberId> {
        (0..self.nodes.len() as MemberId).filter(|node| self.is_joined(*node))
    }

    /// Whether it runs, and is not cut off.
    pub fn is_joined(&self, node: MemberId) -> bool {
        let Member { stopped, isolation } = self.nodes[usize::from(node)];
        stopped.is_none() && isolation == Isolation::None
    }

    /// A node that is cut off does not hear of an election.
    pub fn knows_leader(&self, node: MemberId) -> bool {
        match self.nodes[usize::from(node)].isolation {
            Isolation::Unnoticed { leader, .. } => leader == self.leader,
            isolation => isolation == Isolation::None,
        }
    }

    pub fn has_majority(&self) -> bool {
        2 * self.joined().count() > self.nodes.len()
    }

    /// Whether the quorum queues can commit anything.
    pub fn can_commit(&self) -> bool {
        self.leader.is_some_and(|leader| self.is_joined(leader)) && self.has_majority()
    }

    pub fn link(&self, one: MemberId, other: MemberId) -> Link {
        let end = |node: MemberId| match self.nodes[usize::from(node)] {
            Member { stopped: Some(_), .. } => Link::Closed,
            _ if one == other => Link::Open,
            Member { isolation: Isolation::None, .. } => Link::Open,
            Member { isolation: Isolation::Unnoticed { .. }, .. } => Link::Silent,
            Member { isolation: Isolation::GivenUp, .. } => Link::Closed,
        };
        end(one).max(end(other))
    }

    pub fn stop(&mut self, node: MemberId, how: Stop) {
        self.nodes[usize::from(node)].stopped = Some(how);
        if self.leader.take_if(|leader| *leader == node).is_some() {
            self.has_handed_over = how == Stop::Clean;
        }
    }

    /// A node that starts while it is cut off never has a link to lose.
    pub fn start(&mut self, node: MemberId) {
        let member = &mut self.nodes[usize::from(node)];
        member.stopped = None;
        if member.isolation != Isolation::None {
            member.isolation = Isolation::GivenUp;
        }
    }

    /// Returns when its links will be given up, unless it was cut off already.
    pub fn isolate(&mut self, node: MemberId, now: Micros) -> Option<Micros> {
        let (missed_at, given_up_at) =
            (now + self.draw_time(0, LEADER_MISSED), now + self.draw_time(1, GIVEN_UP));
        let (leader, isolation) = (self.leader, &mut self.nodes[usize::from(node)].isolation);
        (*isolation == Isolation::None).then(|| {
            *isolation = Isolation::Unnoticed { missed_at, given_up_at, leader };
            given_up_at
        })
    }

    /// Closes a silent node's links, if the time for that is now.
    pub fn give_up(&mut self, node: MemberId, now: Micros) -> bool {
        let isolation = &mut self.nodes[usize::from(node)].isolation;
        let is_due = matches!(*isolation, Isolation::Unnoticed { given_up_at, .. } if given_up_at == now);
        if is_due {
            *isolation = Isolation::GivenUp;
        }
        is_due
    }

    pub fn rejoin(&mut self, node: MemberId) {
        self.nodes[usize::from(node)].isolation = Isolation::None;
    }

    /// Calls an election if a majority is without its leader, or calls one off. Returns the time of a new one.
    pub fn call_election(&mut self, now: Micros) -> Option<Micros> {
        if !self.has_majority() || self.can_commit() {
            self.election_at = None;
            return None;
        }
        let soonest = now + self.draw_time(2, if self.has_handed_over { HANDOVER } else { ELECTION });
        let at = match self.leader.map(|leader| self.nodes[usize::from(leader)].isolation) {
            Some(Isolation::Unnoticed { missed_at, .. }) => missed_at.max(soonest),
            _ => soonest,
        };
        self.election_at.is_none_or(|called| at < called).then(|| *self.election_at.insert(at))
    }

    /// Holds the election that is due now, and returns its winner.
    pub fn elect(&mut self, now: Micros) -> Option<MemberId> {
        self.election_at.take_if(|at| *at == now)?;
        let candidates = Vec::from_iter(self.joined());
        self.leader = Some(candidates[(self.draw(3) % candidates.len() as u64) as usize]);
        (self.elections, self.has_handed_over) = (self.elections + 1, false);
        self.leader
    }

    /// Whether a fault of one of these nodes is as good as the same fault of the other.
    pub fn are_alike(&self, one: MemberId, other: MemberId) -> bool {
        let is_plain = |node| {
            self.is_joined(node)
                && self.leader != Some(node)
                && !self.homes.values().any(|home| *home == node)
        };
        is_plain(one) && is_plain(other)
    }
}
