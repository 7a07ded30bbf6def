//! The lifelines of a run with services: one for each service and API, or as many as fit.
//!
//! A service may have no consumer but always has a database, so that node stands for its lifeline.

use super::draw::{GUTTER, text_width};
use super::markup::Svg;
use super::{Canvas, Lanes, Row, RowKind};
use crate::say;
use crate::scenario::Lane;
use crate::sim::{Node, Setup};

/// The least room between two lifelines.
const GAP_LEAST: i32 = 56;
const RIGHT_MARGIN: i32 = 34;
const NAME_LINE_HEIGHT: i32 = 13;
/// Of the names above the lifelines, which may take two lines.
pub const NAMES_HEIGHT: i32 = 2 * NAME_LINE_HEIGHT + 4;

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

    /// Names that are too long to stand side by side take turns on two lines. `y` is the lower one's.
    pub(super) fn slim_names(&self, y: i32) -> Vec<Svg> {
        let lanes = self.lanes();
        let gap = lanes.windows(2).map(|it| self.x(it[1]) - self.x(it[0])).min().unwrap_or(self.width());
        let is_tight = lanes.iter().any(|node| text_width(&self.title(*node)) > gap - 4);
        let name = |(index, &node): (i32, &Node)| {
            let x = self.x(node);
            let room = (if is_tight { 2 * gap } else { gap }).min(2 * x).min(2 * (self.width() - x));
            let lift = if is_tight { index % 2 * NAME_LINE_HEIGHT } else { 0 };
            Svg::fitted("name slim", x, y - lift, self.title(node), room - 4)
        };
        (0..).zip(lanes).map(name).collect()
    }

    /// The names as a picture of their own, where the stage's figures do not stand on the lifelines.
    pub fn heading(&self) -> Option<Svg> {
        let children = self.has_services().then(|| self.names(NAMES_HEIGHT - 5))?;
        let size = [self.width(), NAMES_HEIGHT];
        let picture = Svg { children, ..Svg::new("svg", "diagram lane-names") };
        Some(
            picture
                .with_numbers(&["width", "height"], &size)
                .with("viewBox", format!("0 0 {} {NAMES_HEIGHT}", self.width()))
                .with("aria-hidden", "true".into()),
        )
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
