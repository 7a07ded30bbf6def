//! A cluster's nodes at an instant: which run, which leads, and which messages each one holds.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Stage;
use crate::narrate::Wording;
use crate::say;
use crate::sim::topology::QueueSpec;
use crate::sim::{Event, MemberId, MemberState, MessageId, Node, Place, QueueId, Setup, Stalled, What};

/// A node names this many of its messages, and counts the rest.
const NAMED_MAX: usize = 6;

/// How many copies there are of each message.
#[derive(Clone, Default)]
struct Copies(BTreeMap<MessageId, u32>);

impl Copies {
    fn shift(&mut self, id: MessageId, is_added: bool) {
        let count = self.0.entry(id).or_default();
        *count = if is_added { *count + 1 } else { count.saturating_sub(1) };
        if *count == 0 {
            self.0.remove(&id);
        }
    }

    /// The first few messages, and how many there are.
    fn summary(&self) -> (Vec<MessageId>, usize) {
        (self.0.keys().copied().take(NAMED_MAX).collect(), self.0.len())
    }
}

#[derive(Clone, Default)]
struct Member {
    is_down: bool,
    is_isolated: bool,
    /// What the quorum queues had when it last heard from their leader, if it has since fallen behind.
    last_heard: Option<(Vec<MessageId>, usize)>,
    classic: Copies,
    /// What it has written as the leader, and no majority has.
    uncommitted: Copies,
}

impl Member {
    fn is_joined(&self) -> bool {
        !self.is_down && !self.is_isolated
    }
}

/// Folded from the events. It has no members where the broker is one node.
#[derive(Default)]
pub struct Cluster {
    members: Vec<Member>,
    leader: Option<MemberId>,
    replicated: Copies,
    homes: BTreeMap<QueueId, MemberId>,
    clients: BTreeMap<Node, MemberId>,
}

impl Cluster {
    pub fn new(setup: &Setup) -> Cluster {
        if !setup.scenario.is_cluster() {
            return Cluster::default();
        }
        Cluster {
            members: vec![Member::default(); setup.members().into()],
            leader: Some(0),
            clients: setup.nodes.clients().map(|client| (client, setup.first_member(client))).collect(),
            ..Cluster::default()
        }
    }

    pub fn apply(&mut self, event: &Event, setup: &Setup) {
        if self.members.is_empty() {
            return;
        }
        match event.what {
            What::Connected(node) => _ = self.clients.insert(event.node, node),
            What::Disconnected(_) => _ = self.clients.remove(&event.node),
            What::Fired { verb, .. } if verb.takes_down() => _ = self.clients.remove(&event.node),
            What::Declared { queue, node } => _ = self.homes.insert(queue, node),
            What::Stalled { what: Stalled::Publish { held_by: Some(node) }, .. } => {
                self.members[usize::from(node)].uncommitted.shift(event.message, true)
            }
            What::Moved { queue, from, to, .. } => self.shift(event, queue, [from, to], setup),
            What::Elected(node) => {
                self.leader = Some(node);
                self.catch_up();
            }
            What::Member { node, state } => {
                let member = &mut self.members[usize::from(node)];
                match state {
                    MemberState::Stopped | MemberState::Started => {
                        member.is_down = state == MemberState::Stopped
                    }
                    _ => member.is_isolated = state != MemberState::Rejoined,
                }
                if state == MemberState::Stopped {
                    self.leader.take_if(|leader| *leader == node);
                    self.clients.retain(|_, own| *own != node);
                }
                self.catch_up();
            }
            _ => {}
        }
    }

    fn shift(&mut self, event: &Event, queue: QueueId, places: [Place; 2], setup: &Setup) {
        let [is_new, is_gone] = places.map(|place| place == Place::Nowhere);
        if is_new {
            self.members.iter_mut().for_each(|member| member.uncommitted.shift(event.message, false));
        }
        // A wait queue that a consumer has declared is of its work queue's type.
        let spec = setup
            .queues
            .get(usize::from(queue))
            .unwrap_or(&setup.queues[usize::from(event.line.unwrap_or(0))]);
        let home = self.homes.get(&queue).copied().unwrap_or(0);
        let copies = if spec.is_quorum() {
            &mut self.replicated
        } else {
            &mut self.members[usize::from(home)].classic
        };
        if is_new != is_gone {
            copies.shift(event.message, is_new);
        }
    }

    /// A node follows the leader for as long as it can hear it.
    fn catch_up(&mut self) {
        let has_leader = self.leader.is_some_and(|leader| self.members[usize::from(leader)].is_joined());
        for (node, member) in (0..).zip(&mut self.members) {
            if !member.is_joined() {
                member.last_heard.get_or_insert_with(|| self.replicated.summary());
            } else if has_leader {
                member.last_heard = None;
                member.uncommitted.0.retain(|_, _| self.leader == Some(node));
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    Running,
    Isolated,
    Down,
}

/// What is shown of one node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeCard {
    pub health: Health,
    pub is_leader: bool,
    /// Its health, or else its part in the queues.
    pub status: String,
    /// Each with its name, and whether it still waits for a majority.
    pub messages: Vec<(MessageId, String, bool)>,
    /// How many more it holds.
    pub unnamed: usize,
    pub clients: Vec<String>,
}

/// What is shown of a cluster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClusterView {
    pub nodes: Vec<NodeCard>,
    pub has_majority: bool,
    pub summary: String,
}

impl Stage<'_> {
    /// `None` where the broker is one node.
    pub fn cluster(&self) -> Option<ClusterView> {
        let (cluster, sim) = (&self.scene.cluster, &self.recording.run.sim);
        let (count, joined) =
            (cluster.members.len(), cluster.members.iter().filter(|it| it.is_joined()).count());
        if count == 0 {
            return None;
        }
        let (wording, setup) = (Wording::new(sim), sim.setup());
        let has_quorum_queue = setup.queues.iter().any(|queue| queue.is_quorum());
        let card = |(node, member): (MemberId, &Member)| {
            let is_leader = has_quorum_queue && cluster.leader == Some(node);
            let is_home = |(id, queue): (QueueId, &Arc<QueueSpec>)| {
                !queue.is_quorum() && cluster.homes.get(&id).copied().unwrap_or(0) == node
            };
            let (health, status) = match member {
                Member { is_down: true, .. } => (Health::Down, say!(node_down)),
                Member { is_isolated: true, .. } if is_leader => {
                    (Health::Isolated, say!(node_leader_cut_off))
                }
                Member { is_isolated: true, .. } => (Health::Isolated, say!(node_cut_off)),
                _ if is_leader => (Health::Running, say!(node_leader)),
                _ if has_quorum_queue => (Health::Running, say!(node_follower)),
                _ if (0..).zip(&setup.queues).any(is_home) => (Health::Running, say!(node_has_queue)),
                _ => (Health::Running, say!(node_has_no_queue)),
            };
            let replica = member.last_heard.clone().unwrap_or_else(|| cluster.replicated.summary());
            let parts = [replica, member.classic.summary(), member.uncommitted.summary()];
            let unlisted: usize = parts.iter().map(|(named, count)| count - named.len()).sum();
            let listed = BTreeSet::from_iter(parts.iter().flat_map(|(named, _)| named).copied());
            let waits = |id| !parts[..2].iter().any(|(named, _)| named.contains(&id));
            let named = listed.iter().take(NAMED_MAX).map(|&id| (id, wording.messages(&[id]), waits(id)));
            let mut clients = Vec::from_iter(
                cluster
                    .clients
                    .iter()
                    .filter(|(_, own)| **own == node)
                    .map(|(client, _)| wording.name(*client)),
            );
            clients.dedup();
            let unnamed = unlisted + listed.len().saturating_sub(NAMED_MAX);
            NodeCard { health, is_leader, status, messages: named.collect(), unnamed, clients }
        };
        let has_majority = 2 * joined > count;
        let has_leader =
            cluster.leader.is_some_and(|leader| cluster.members[usize::from(leader)].is_joined());
        let summary = match () {
            () if !has_quorum_queue => say!(cluster_classic),
            () if !has_majority => say!(cluster_no_majority, joined = joined, nodes = count),
            () if !has_leader => say!(cluster_no_leader, joined = joined, nodes = count),
            () => say!(cluster_majority, joined = joined, nodes = count, needed = count / 2 + 1),
        };
        let nodes = (0..).zip(&cluster.members).map(card).collect();
        Some(ClusterView { nodes, has_majority: has_majority || !has_quorum_queue, summary })
    }
}
