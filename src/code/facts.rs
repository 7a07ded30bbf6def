//! The settings, in the names and units that the templates use.

use super::template::{Facts, literal, millis};
use super::{Side, steps, topology, worker};
use crate::scenario::time::{self, MS, SECOND};
use crate::scenario::{Action, Amps, AmpsVersion, Micros, Scenario, Verb};
use crate::sim::Setup;
use crate::sim::flow::Group;

/// The nodes of a cluster on one machine usually take this port and those after it.
const AMQP_PORT: u32 = 5672;

/// `group` is the consumers whose program this is, if the scenario has any.
pub fn gather(setup: &Setup, side: Side, group: Option<&Group>) -> Facts {
    let (scenario, mut facts) = (&setup.scenario, Facts::default());
    facts.set_or_none("heartbeat-s", scenario.network.heartbeat.map(|time| time.div_ceil(SECOND)));
    set_time(&mut facts, ["reconnect-ms", "reconnect-s"], Some(scenario.network.reconnect));
    facts.set("broker", scenario.broker.kind.word());
    // For lines that both programs have, and that are key lines only in the publisher.
    facts.set("publisher-cue", if side == Side::Publisher { "key" } else { "" });
    let node = match side {
        Side::Publisher => scenario.publisher.node,
        Side::Consumer => worker::settings(scenario, group).node,
    };
    add_nodes(&mut facts, scenario.broker.nodes, node);
    add_messages(&mut facts, setup);
    add_publisher(&mut facts, scenario);
    add_amps(&mut facts, &scenario.amps);
    steps::add(&mut facts, setup, group);
    let parks = worker::add(&mut facts, scenario, group);
    topology::add(&mut facts, setup, group, parks);
    facts
}

pub fn set_time(facts: &mut Facts, [in_ms, in_seconds]: [&'static str; 2], time: Option<Micros>) {
    let seconds = |ms: u64| {
        let exact = format!("{}.{:03}", ms / 1000, ms % 1000);
        exact.trim_end_matches('0').trim_end_matches('.').to_owned()
    };
    facts.set_or_none(in_ms, time.map(millis));
    facts.set_or_none(in_seconds, time.map(millis).map(seconds));
}

/// `node` is where the program first connects.
fn add_nodes(facts: &mut Facts, nodes: u32, node: u32) {
    facts.set("cluster", nodes > 1);
    facts.set("node", node.min(nodes));
    facts.set("first-node", node.min(nodes) - 1);
    let addresses = (0..nodes).map(|index| format!("amqp://localhost:{}", AMQP_PORT + index));
    facts.set_text("addresses", &Vec::from_iter(addresses).join(","));
}

fn add_messages(facts: &mut Facts, setup: &Setup) {
    let scenario = &setup.scenario;
    let keys = Vec::from_iter(scenario.publisher.keys.iter().map(|key| literal(key)));
    facts.set_or_none("keys", (!keys.is_empty()).then(|| keys.join(", ")));
    facts.set("messages", scenario.message_count());
    // A bad body fails in every service that reads it, so it cannot stand for poison that is meant for a later one.
    let is_in_body =
        |action: &&Action| setup.service_in(action).is_none_or(|line| setup.published_to == [line]);
    let poisoned = scenario.actions.iter().filter(|action| action.verb == Verb::Poison).filter(is_in_body);
    let numbers: Option<Vec<u32>> = poisoned.map(|action| action.message).collect();
    facts.set("all-poison", numbers.is_none());
    let mut numbers = numbers.unwrap_or_default();
    numbers.retain(|number| *number <= scenario.message_count());
    numbers.sort_unstable();
    numbers.dedup();
    let row = |number: u32| {
        let mut row = Facts::default();
        row.set("number", number);
        row.set("index", number - 1);
        row
    };
    facts.set_list("poison", numbers.into_iter().map(row).collect());
}

fn add_publisher(facts: &mut Facts, scenario: &Scenario) {
    let publisher = &scenario.publisher;
    facts.set_text("exchange", &publisher.exchange);
    facts.set_text("routing-key", &publisher.routing_key);
    facts.set("confirms", publisher.confirms.word());
    facts.set("window", publisher.window);
    facts.set_or_none("resends", Some(publisher.resends).filter(|count| publisher.resend && *count > 0));
    facts.set_or_none("ttl-ms", publisher.ttl.map(millis));
    set_time(facts, ["confirm-timeout-ms", "confirm-timeout-s"], publisher.confirm_timeout);
    set_time(facts, ["resend-delay-ms", "resend-delay-s"], Some(publisher.resend_delay));
    set_time(facts, ["interval-ms", "interval-s"], Some(publisher.interval).filter(|time| *time > 0));
    for (name, on) in [
        ("mandatory", publisher.mandatory),
        ("persistent", publisher.persistent),
        ("outbox", publisher.outbox),
        ("return-listener", publisher.return_listener),
        ("honour-multiple", publisher.honour_multiple),
        ("pause-when-blocked", publisher.pause_when_blocked),
        ("wait-before-exit", publisher.wait_before_exit),
    ] {
        facts.set(name, on);
    }
}

fn add_amps(facts: &mut Facts, amps: &Amps) {
    facts.set("client", amps.client.word());
    facts.set("transaction-log", amps.transaction_log);
    facts.set("handler", amps.handler.word());
    facts.set("version", amps.version.word());
    facts.set("ack-type", if amps.version == AmpsVersion::Four { "completed" } else { "persisted" });
    facts.set("ack-conflation", time::exact(millis(amps.ack_conflation) * MS));
    match amps.request_ack {
        Amps::ASK_NONE => facts.set("request-ack", "none"),
        Amps::ASK_FIRST => facts.set("request-ack", "first"),
        period => facts.set("request-ack", period),
    }
}
