//! Each fault and each operator's action, in one entry. Its effect is in `sim/faults.rs`.

use super::record::{Word, choice};
use super::{BrokerKind, Feature, Moment};
use crate::words::{Entry, ids};

/// What an action happens to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Publisher,
    /// Every link.
    Network,
    Broker,
    /// One message, as the broker reads it.
    Publish,
    Consumer,
    /// One message, as a consumer works on it.
    Handler,
    Database,
    /// One call of an outside API.
    Api,
}

/// How an action ends. One that lasts has the words for its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    AtOnce,
    /// At the next attempt to connect, unless `for` keeps the link down.
    Reconnection,
    /// After `for`.
    After(&'static Entry),
    /// After `for`, during which its target is down.
    Restart(&'static Entry),
    AtFix,
    /// Once each of its targets in turn has stopped, and been down for `for`.
    Rollout(&'static Entry),
}

struct Spec {
    target: Target,
    /// The moment at which it shows the most.
    moment: Moment,
    end: End,
    needs: Option<Feature>,
    /// For a fault, the place of its button among those of the same participant. The finder tries only faults.
    fault: Option<u8>,
}

/// `Variant = "word", id_of_its_name, id_of_its_event { ...Spec }` for each verb.
macro_rules! verbs {
    ($($variant:ident = $word:literal, $name:ident, $event:ident $spec:tt)*) => {
        choice! {
            /// What an action does.
            pub enum Verb { $($variant = $word, $name;)* }
        }
        const SPECS: &[(Spec, &Entry)] = &[$((Spec $spec, ids::$event),)*];
        const _: () = { $(assert!(ids::$name.has("help") && ids::$name.has("button") && ids::$event.has("sentence"));)* };
    };
}

verbs! {
    CutPublisher = "cut-publisher", verb_cut_publisher, fired_cut {
        target: Target::Publisher, moment: Moment::Sent, end: End::Reconnection,
        needs: None, fault: Some(0)
    }
    CutConsumer = "cut-consumer", verb_cut_consumer, fired_cut {
        target: Target::Consumer, moment: Moment::Acking, end: End::Reconnection,
        needs: None, fault: Some(3)
    }
    StallPublisher = "stall-publisher", verb_stall_publisher, fired_stall {
        target: Target::Publisher, moment: Moment::Sent, end: End::After(ids::over_stall),
        needs: None, fault: Some(2)
    }
    StallConsumer = "stall-consumer", verb_stall_consumer, fired_stall {
        target: Target::Consumer, moment: Moment::Acking, end: End::After(ids::over_stall),
        needs: None, fault: Some(4)
    }
    SlowNetwork = "slow-network", verb_slow_network, fired_slow_network {
        target: Target::Network, moment: Moment::Sent, end: End::After(ids::over_slow_network),
        needs: None, fault: Some(3)
    }
    CrashPublisher = "crash-publisher", verb_crash_publisher, fired_crash {
        target: Target::Publisher, moment: Moment::Sent, end: End::Restart(ids::over_crash),
        needs: None, fault: Some(1)
    }
    CrashConsumer = "crash-consumer", verb_crash_consumer, fired_crash {
        target: Target::Consumer, moment: Moment::Delivered, end: End::Restart(ids::over_crash),
        needs: None, fault: Some(0)
    }
    CrashBroker = "crash-broker", verb_crash_broker, fired_crash_broker {
        target: Target::Broker, moment: Moment::Received, end: End::Restart(ids::over_crash),
        needs: None, fault: Some(1)
    }
    RestartBroker = "restart-broker", verb_restart_broker, fired_restart_broker {
        target: Target::Broker, moment: Moment::Stored, end: End::Restart(ids::over_crash),
        needs: None, fault: Some(3)
    }
    BlockBroker = "block-broker", verb_block_broker, fired_block_broker {
        target: Target::Broker, moment: Moment::Sent, end: End::After(ids::over_block),
        needs: None, fault: Some(4)
    }
    Nack = "nack", verb_nack, fired_nack {
        target: Target::Publish, moment: Moment::Received, end: End::AtOnce,
        needs: None, fault: Some(0)
    }
    HangConsumer = "hang-consumer", verb_hang_consumer, fired_hang_consumer {
        target: Target::Handler, moment: Moment::Delivered, end: End::AtOnce,
        needs: None, fault: Some(2)
    }
    Outage = "outage", verb_outage, fired_outage {
        target: Target::Database, moment: Moment::Delivered, end: End::Restart(ids::over_outage),
        needs: None, fault: Some(0)
    }
    Poison = "poison", verb_poison, fired_poison {
        target: Target::Handler, moment: Moment::Delivered, end: End::AtFix,
        needs: None, fault: Some(1)
    }
    Unbind = "unbind", verb_unbind, fired_unbind {
        target: Target::Broker, moment: Moment::Received, end: End::AtFix,
        needs: Some(Feature::Routing), fault: Some(5)
    }
    DeleteExchange = "delete-exchange", verb_delete_exchange, fired_delete_exchange {
        target: Target::Broker, moment: Moment::Received, end: End::AtFix,
        needs: Some(Feature::Routing), fault: Some(6)
    }
    Revoke = "revoke", verb_revoke, fired_revoke {
        target: Target::Broker, moment: Moment::Received, end: End::AtFix,
        needs: None, fault: Some(2)
    }
    Deploy = "deploy", verb_deploy, fired_deploy {
        target: Target::Consumer, moment: Moment::Delivered, end: End::Rollout(ids::over_deploy), needs: None, fault: Some(5)
    }
    LoseReply = "lose-reply", verb_lose_reply, fired_lose_reply {
        target: Target::Api, moment: Moment::Called, end: End::AtOnce, needs: None, fault: Some(0)
    }
    Isolate = "isolate", verb_isolate, fired_isolate {
        target: Target::Broker, moment: Moment::Delivered, end: End::After(ids::over_isolate), needs: Some(Feature::Cluster), fault: Some(7)
    }
    Publish = "publish", verb_publish, fired_publish {
        target: Target::Publisher, moment: Moment::Sent, end: End::AtOnce,
        needs: None, fault: None
    }
    Fix = "fix", verb_fix, fired_fix {
        target: Target::Broker, moment: Moment::Retrying, end: End::AtOnce,
        needs: None, fault: None
    }
    Redrive = "redrive", verb_redrive, fired_redrive {
        target: Target::Broker, moment: Moment::Dead, end: End::AtOnce,
        needs: None, fault: None
    }
    Purge = "purge", verb_purge, fired_purge {
        target: Target::Broker, moment: Moment::Dead, end: End::AtOnce,
        needs: None, fault: None
    }
}

impl Verb {
    /// The faults are listed first.
    pub const FAULT_WORDS: &[Word] = {
        let mut faults = 0;
        while SPECS[faults].0.fault.is_some() {
            faults += 1;
        }
        Verb::WORDS.split_at(faults).0
    };

    fn spec(self) -> &'static Spec {
        &SPECS[self as usize].0
    }

    /// False for what a user or an operator does on purpose.
    pub fn is_fault(self) -> bool {
        self.spec().fault.is_some()
    }

    pub fn button_place(self) -> Option<u8> {
        self.spec().fault
    }

    pub fn target(self) -> Target {
        self.spec().target
    }

    pub fn end(self) -> End {
        self.spec().end
    }

    pub fn needs(self) -> Option<Feature> {
        self.spec().needs
    }

    pub fn exists_on(self, kind: BrokerKind) -> bool {
        self.needs().is_none_or(|feature| kind.has(feature))
    }

    /// The moment at which it shows the most.
    pub fn usual_moment(self) -> Moment {
        self.spec().moment
    }

    pub fn needs_fix(self) -> bool {
        self.end() == End::AtFix
    }

    /// Whether it ends by itself after `for`.
    pub fn lasts(self) -> bool {
        matches!(self.end(), End::After(_) | End::Restart(_))
    }

    pub fn takes_duration(self) -> bool {
        self.lasts() || matches!(self.end(), End::Reconnection | End::Rollout(_))
    }

    /// Whether its target is down while it lasts.
    pub fn takes_down(self) -> bool {
        matches!(self.end(), End::Restart(_))
    }

    /// Whether it can hit one node of a cluster.
    pub fn takes_node(self) -> bool {
        matches!(self, Verb::CrashBroker | Verb::RestartBroker | Verb::Isolate)
    }

    /// Whether it happens to one message, and not to a participant.
    pub fn targets_message(self) -> bool {
        matches!(self.target(), Target::Publish | Target::Handler | Target::Api)
    }

    pub fn help(self) -> &'static str {
        Verb::WORDS[self as usize].words.attribute("help")
    }

    /// Its name on a button that stands under its target.
    pub fn button(self) -> &'static str {
        Verb::WORDS[self as usize].words.attribute("button")
    }

    /// The words for the event of its firing.
    pub fn event_words(self) -> &'static Entry {
        SPECS[self as usize].1
    }
}

const _: () = {
    let mut index = Verb::FAULT_WORDS.len();
    while index < SPECS.len() {
        assert!(SPECS[index].0.fault.is_none(), "a fault goes above the operator's actions");
        index += 1;
    }
};
