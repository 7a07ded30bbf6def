//! The lifelines of a run with services: one for each service and API, or as many as fit.
//!
//! A service may have no consumer but always has a database, so that node stands for its lifeline.

use super::draw::GUTTER;
use super::{Canvas, Lanes, Row, RowKind};
use crate::say;
use crate::scenario::Lane;
use crate::sim::{Node, Setup};

/// The least room between two lifelines.
const GAP_LEAST: i32 = 56;
const RIGHT_MARGIN: i32 = 34;

/// The node that stands for this one's lifeline, where no two services share one.
pub(super) fn lifeline_of(node: Node, setup: &Setup) -> Node {
    setup.service_at(node).map_or(node, Node::Database)
}

/// Left to right. Where they do not all fit, the APIs share a lifeline, and then the services do too.
pub(super) fn lanes(setup: &Setup, width: i32) -> Vec<Node> {
    let (view, nodes) = (&setup.scenario.view, setup.nodes);
    let with = |(services, apis): (u16, u16)| {
        let all = nodes.iter().filter(|node| match node {
            Node::Consumer(_) => false,
            Node::Database(line) => *line < services && view.has_lane(Lane::Consumer),
            Node::Api(number) => *number < apis && view.has_lane(Lane::Database),
            _ => view.has_lane(node.lane()),
        });
        Vec::from_iter(all)
    };
    let fits = |lanes: &Vec<Node>| {
        lanes.iter().all(|node| node.number() <= Lanes::OF_A_KIND)
            && (lanes.len() as i32 - 1) * GAP_LEAST <= width - GUTTER - RIGHT_MARGIN
    };
    let choices = [(nodes.databases, nodes.apis), (nodes.databases, 1)];
    choices.into_iter().map(with).find(fits).unwrap_or_else(|| with((1, 1)))
}

impl Canvas<'_> {
    pub(super) fn has_services(&self) -> bool {
        self.setup().scenario.has_services()
    }

    /// Whether the services, or the APIs, have to share the lifeline that this node is drawn on.
    pub(super) fn is_pooled(&self, node: Node) -> bool {
        let lane = lifeline_of(node, self.setup());
        let drawn = self.lanes().iter().filter(|it| it.is_same_kind(lane)).count();
        drawn == 1 && self.setup().nodes.count_like(lane) > 1
    }

    pub(super) fn title_among_services(&self, node: Node) -> String {
        let count = self.setup().nodes.count_like(node);
        match node {
            Node::Database(_) if self.is_pooled(node) => say!(system_all_services, count = count),
            Node::Api(_) if self.is_pooled(node) => say!(system_all_apis, count = count),
            Node::Database(line) => self.wording.service(line).into(),
            _ => self.wording.title(node),
        }
    }

    /// The lifelines are evenly spaced.
    pub(super) fn x_among_services(&self, node: Node) -> i32 {
        let (left, gaps) = (GUTTER + 4, self.lanes().len() as i32 - 1);
        let right = self.width() - (self.width() / (2 * gaps + 4)).max(RIGHT_MARGIN);
        left + (right - left) * self.lane_of(node) as i32 / gaps.max(1)
    }

    /// Adds to a label whatever its lifelines do not say about who is meant.
    pub(super) fn label_among_services(&self, row: &Row, label: String) -> String {
        let nodes = match row.kind {
            RowKind::Arrow { from, to, .. } => [from, to],
            RowKind::Note(node) => [node; 2],
            _ => return label,
        };
        let name = |node: Node| {
            let has_peers = |line| self.setup().consumers_of(line) > 1;
            let is_unclear = match node {
                Node::Publisher(_) | Node::Broker(_) => false,
                Node::Consumer(number) => {
                    number < self.setup().nodes.consumers
                        && (self.is_pooled(node) || has_peers(self.setup().line_of(number)))
                }
                Node::Database(_) => true,
                Node::Api(_) => self.is_pooled(node),
            };
            is_unclear.then(|| self.wording.title(node))
        };
        // The label of a lost reply names its API already.
        let is_reply = matches!(nodes, [Node::Api(_), Node::Consumer(_)]);
        let is_call = matches!(nodes, [Node::Consumer(_), Node::Api(_)]);
        match (name(nodes[0]).filter(|_| !is_reply), name(nodes[1])) {
            (Some(service), Some(api)) if is_call => {
                say!(system_row_call, service = service, api = api, label = label)
            }
            (Some(name), _) | (_, Some(name)) => say!(system_row_of, name = name, label = label),
            (None, None) => label,
        }
    }
}
