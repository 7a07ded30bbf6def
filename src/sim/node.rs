//! Who takes part in a run.

use super::marks;
use crate::scenario::{Lane, Target};

/// One process. Each kind is numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Node {
    Publisher(u16),
    Broker(u16),
    Consumer(u16),
    Database(u16),
    Api(u16),
}

marks::hash! {
    enum Node {
        Publisher(number), Broker(number), Consumer(number: marks::consumer), Database(number), Api(number),
    }
}

impl Node {
    /// The first of each kind.
    pub const PUBLISHER: Node = Node::Publisher(0);
    pub const BROKER: Node = Node::Broker(0);
    pub const CONSUMER: Node = Node::Consumer(0);
    pub const DATABASE: Node = Node::Database(0);

    /// The first node of the kind that a fault with this target is shown on.
    pub fn first_of(target: Target) -> Node {
        match target {
            Target::Publisher => Node::PUBLISHER,
            Target::Network | Target::Broker | Target::Publish => Node::BROKER,
            Target::Consumer | Target::Handler => Node::CONSUMER,
            Target::Database => Node::DATABASE,
            Target::Api => Node::Api(0),
        }
    }

    pub fn lane(self) -> Lane {
        match self {
            Node::Publisher(_) => Lane::Publisher,
            Node::Broker(_) => Lane::Broker,
            Node::Consumer(_) => Lane::Consumer,
            Node::Database(_) | Node::Api(_) => Lane::Database,
        }
    }

    pub fn number(self) -> u16 {
        let (Node::Publisher(number)
        | Node::Broker(number)
        | Node::Consumer(number)
        | Node::Database(number)
        | Node::Api(number)) = self;
        number
    }

    pub fn is_same_kind(self, other: Node) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

/// How many nodes of each kind a run has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nodes {
    pub publishers: u16,
    pub brokers: u16,
    pub consumers: u16,
    pub databases: u16,
    pub apis: u16,
}

impl Nodes {
    /// In the order that a message passes them.
    pub fn iter(self) -> impl Iterator<Item = Node> {
        (0..self.publishers)
            .map(Node::Publisher)
            .chain((0..self.brokers).map(Node::Broker))
            .chain((0..self.consumers).map(Node::Consumer))
            .chain((0..self.databases).map(Node::Database))
            .chain((0..self.apis).map(Node::Api))
    }

    /// Those that connect to the broker.
    pub fn clients(self) -> impl Iterator<Item = Node> {
        (0..self.publishers).map(Node::Publisher).chain((0..self.consumers).map(Node::Consumer))
    }

    /// How many there are of this node's kind.
    pub fn count_like(self, node: Node) -> u16 {
        match node {
            Node::Publisher(_) => self.publishers,
            Node::Broker(_) => self.brokers,
            Node::Consumer(_) => self.consumers,
            Node::Database(_) => self.databases,
            Node::Api(_) => self.apis,
        }
    }

    /// A node's place in [`Nodes::iter`].
    pub fn index(self, node: Node) -> usize {
        usize::from(match node {
            Node::Publisher(number) => number,
            Node::Broker(number) => self.publishers + number,
            Node::Consumer(number) => self.publishers + self.brokers + number,
            Node::Database(number) => self.publishers + self.brokers + self.consumers + number,
            Node::Api(number) => self.publishers + self.brokers + self.consumers + self.databases + number,
        })
    }
}
