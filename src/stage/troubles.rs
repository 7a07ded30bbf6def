//! What is broken at an instant.

use std::collections::{BTreeMap, BTreeSet};

use crate::scenario::{End, Scenario, Verb};
use crate::sim::{Event, MemberState, Node, Reason, What};

/// A fault that no action's index stands for has one of these, plus the number of its node.
const HUNG: u32 = 1 << 16;
const STOPPING: u32 = 2 << 16;
const REPLY_LOST: u32 = 3 << 16;

#[derive(Default)]
pub struct Troubles {
    /// The faults that are in force, each with the node that it is shown on, by the index of its action.
    faults: BTreeMap<u32, (Node, Verb)>,
    /// The clients that have lost their connection.
    parted: BTreeSet<Node>,
}

impl Troubles {
    pub fn apply(&mut self, &Event { node, what, .. }: &Event, scenario: &Scenario) {
        // A lost reply is over at once, and is shown until something moves on.
        if matches!(
            what,
            What::Delivering { .. } | What::Delivered | What::Called { .. } | What::Moved { .. }
        ) {
            self.faults.retain(|_, (_, verb)| *verb != Verb::LoseReply);
        }
        let stops = |verb: Verb| verb.takes_down() || verb == Verb::Deploy;
        let mut end =
            |test: &dyn Fn(Verb) -> bool| self.faults.retain(|_, (at, verb)| *at != node || !test(*verb));
        match what {
            What::Fired { verb: Verb::Fix, action, .. } => {
                let mends = scenario.actions[usize::from(action)].mends.unwrap_or(u32::MAX);
                self.faults.retain(|index, (_, verb)| !verb.needs_fix() || *index >= mends);
            }
            // A fault of one node is shown on that node, and the cluster is up as soon as any node is.
            What::Fired { node: Some(_), .. } => {}
            What::Member { state: MemberState::Started, .. } => end(&Verb::takes_down),
            // A deploy is shown on each consumer in its turn.
            What::Fired { verb: Verb::Deploy, .. } => {}
            What::Stopping => {
                _ = self.faults.insert(STOPPING + u32::from(node.number()), (node, Verb::Deploy))
            }
            What::Disconnected(Reason::Deploy) => {
                end(&|verb| verb == Verb::HangConsumer);
                self.parted.insert(node);
            }
            What::Failed(Reason::ReplyLost(api)) => {
                self.faults.insert(REPLY_LOST + u32::from(api), (Node::Api(api.into()), Verb::LoseReply));
            }
            What::Fired { action, verb, .. } if verb.end() != End::AtOnce => {
                if verb.takes_down() {
                    end(&|earlier| earlier == Verb::HangConsumer);
                }
                self.faults.insert(action.into(), (node, verb));
            }
            What::Interrupted { reason: Reason::Hung, .. } => {
                self.faults.insert(HUNG + u32::from(node.number()), (node, Verb::HangConsumer));
            }
            What::Delivered => end(&|verb| verb == Verb::HangConsumer),
            // A crash and a restart that overlap have one end.
            What::Recovered(over) => end(&|verb| verb == over || (stops(verb) && stops(over))),
            What::Disconnected(_) => _ = self.parted.insert(node),
            What::Connected(_) => {
                end(&|verb| verb.end() == End::Reconnection);
                self.parted.remove(&node);
            }
            _ => {}
        }
    }

    pub fn faults(&self) -> impl Iterator<Item = (Node, Verb)> {
        self.faults.values().copied()
    }

    /// The clients whose wire carries nothing.
    pub fn parted(&self) -> impl Iterator<Item = Node> {
        let cut = self.faults().filter(|(_, verb)| verb.end() == End::Reconnection).map(|(node, _)| node);
        self.parted.iter().copied().chain(cut)
    }
}
