//! The brokers, each in its own folder, and the parts that several of them use.
//!
//! Code outside a broker's folder asks a [`BrokerKind`] questions, and never tests which one it is.

pub mod amps;
pub mod confirms;
mod disk;
mod folders;
pub mod leases;
pub mod node;
pub mod rabbitmq;

use std::fmt;
use std::sync::Arc;

use super::{Node, Setup, Sim};
use crate::scenario::record::{Numeric, Shape, Word};
use crate::scenario::{Scenario, Target, Verb, spelling};

/// What some brokers have and others lack. A key or a fault that needs one exists only there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// Exchanges, bindings and queue types, as in AMQP 0-9-1.
    Routing,
    /// A publisher can have every publish answered.
    Confirms,
    /// A publisher asks for an ack on each publish that it wants one for, and hears of no other failure.
    OptionalAcks,
    LengthLimit,
    /// A delivery is hidden for a time that its consumer can extend.
    Leases,
    /// Several nodes serve as one broker, and a client connects to any of them.
    Cluster,
}

/// A broker's one entry.
pub struct Spec {
    /// Its catalogue entry also has a `provenance`, which says how far the model was checked.
    pub name: Word,
    pub features: &'static [Feature],
    /// How many [`Server`](super::protocol::Server)s it runs. A cluster's members share one.
    pub nodes: u16,
    /// Changes the lab's defaults where they do not suit it.
    pub defaults: fn(&mut Scenario),
    /// Whether the publisher keeps a message until it is answered, under these settings.
    pub keeps_unconfirmed: fn(&Scenario) -> bool,
    /// Whether revoking a permission closes the publisher's connection.
    pub revoke_disconnects: bool,
    /// The fault that people come to it for, which gets the first button.
    pub typical_fault: Option<Verb>,
    /// Faults that its makers never describe. A file can have them, and the finder tries them only when asked.
    pub undocumented_faults: &'static [Verb],
    /// [`Sim::of`] its protocol.
    pub start: fn(Arc<Setup>) -> Sim,
}

/// Which broker a scenario has.
#[derive(Clone, Copy)]
pub struct BrokerKind(pub &'static Spec);

impl BrokerKind {
    /// Those that a file can name. The first is the default.
    pub const ALL: &[BrokerKind] = &[rabbitmq::KIND, amps::KIND, folders::KIND];
    pub const WORDS: &[Word] = &{
        let mut words = [Self::ALL[0].0.name; Self::ALL.len()];
        let mut index = 0;
        while index < words.len() {
            words[index] = Self::ALL[index].0.name;
            index += 1;
        }
        words
    };
    pub const SHAPE: Shape = Shape::Choice(Self::WORDS);

    pub fn from_word(word: &str) -> Option<BrokerKind> {
        spelling::position(Self::WORDS, word).map(|index| Self::ALL[index])
    }

    pub fn spec(self) -> &'static Spec {
        self.0
    }

    pub fn word(self) -> &'static str {
        self.0.name.word
    }

    pub fn label(self) -> &'static str {
        self.0.name.label()
    }

    /// How far the model was checked against the real thing.
    pub fn provenance(self) -> &'static str {
        self.0.name.words.attribute("provenance")
    }

    pub fn has(self, feature: Feature) -> bool {
        self.0.features.contains(&feature)
    }

    /// This broker if it has the feature, or else the first that does.
    pub fn or_one_with(self, feature: Feature) -> BrokerKind {
        let mut kinds = [self].into_iter().chain(Self::ALL.iter().copied());
        kinds.find(|kind| kind.has(feature)).expect("some broker has each feature")
    }

    /// The faults whose buttons stand under this kind of node, those that teach the most first.
    pub fn faults_of(self, node: Node) -> Vec<Verb> {
        let stands_under = |verb: &Verb| match verb.target() {
            Target::Network => node.is_same_kind(Node::PUBLISHER),
            target => node.is_same_kind(Node::first_of(target)),
        };
        let faults = Verb::ALL.iter().copied().filter(|verb| verb.is_fault() && verb.exists_on(self));
        let mut faults: Vec<Verb> = faults.filter(stands_under).collect();
        faults.sort_by_key(|verb| (Some(*verb) != self.0.typical_fault, verb.button_place()));
        faults
    }
}

impl PartialEq for BrokerKind {
    fn eq(&self, other: &BrokerKind) -> bool {
        self.word() == other.word()
    }
}

impl Eq for BrokerKind {}

impl fmt::Debug for BrokerKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.word())
    }
}

impl Numeric for BrokerKind {
    fn to_number(self) -> u64 {
        Self::ALL.iter().take_while(|kind| **kind != self).count() as u64
    }

    fn from_number(number: u64) -> Self {
        Self::ALL[number as usize]
    }
}
