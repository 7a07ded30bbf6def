//! Random scenarios, made from the same table of settings that the controls are.

#![allow(dead_code, reason = "each test binary uses the part that it needs")]

use acklab::scenario::record::{Shape, Value};
use acklab::scenario::time::{MINUTE, MS, SECOND};
use acklab::scenario::*;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use proptest::{collection, option};

const DURATIONS: [u64; 8] = [0, MS, 3 * MS, 12 * MS, 300 * MS, 2 * SECOND, 20 * SECOND, 3 * MINUTE];

fn change() -> impl Strategy<Value = Change> {
    (any::<Index>(), any::<Index>()).prop_map(|(which, pick)| {
        let setting = *which.get(&Setting::all());
        let mut numbers: Vec<u64> = match setting.field.shape {
            shape if let Some(choices) = shape.choices() => choices,
            Shape::Count { min, .. } => (min..min + 5).collect(),
            Shape::Duration { min } => DURATIONS.into_iter().filter(|duration| *duration >= min).collect(),
            Shape::List => return Change::of(setting, pick.get(&["a", "a, b", "a, a, b"])).unwrap(),
            _ => {
                return Change {
                    setting,
                    value: Value::Text((*pick.get(&["order.created", "#", "ordr"])).into()),
                };
            }
        };
        numbers.extend(setting.field.names.iter().map(|(_, number)| number));
        Change { setting, value: Value::Number(*pick.get(&numbers)) }
    })
}

pub fn actions(most: usize) -> impl Strategy<Value = Vec<Action>> {
    let when = (option::of(1..4u32), select(Moment::ALL), prop_oneof![4 => Just(1u32), 1 => 2..4u32]);
    let at = option::weighted(0.3, prop_oneof![0..80 * MS, select(&DURATIONS[..])]);
    let action = (select(Verb::ALL), when, at, option::of(select(&DURATIONS[..])));
    let action = action.prop_map(|(verb, (message, moment, occurrence), at, duration)| {
        let trigger = match at {
            Some(at) => Action::at_time(verb, at),
            None => Action { when: Some(moment), occurrence, ..Action::new(verb) },
        };
        Action { message, duration: duration.filter(|_| verb.lasts()), ..trigger }
    });
    collection::vec(action, 0..=most)
}

/// Three queues on one exchange, which dead-letter to each other, to nowhere or to queues of their own.
fn topology() -> impl Strategy<Value = (Vec<Queue>, Vec<Binding>)> {
    let queue = (
        (select(QueueType::ALL), 0..3u32, option::weighted(0.3, 0..3u32), select(Overflow::ALL)),
        (option::weighted(0.3, select(&DURATIONS[..])), option::of(0..4usize), any::<bool>(), any::<bool>()),
    );
    collection::vec(queue, 3).prop_map(|queues| {
        let (mut declared, mut bindings) = (Vec::new(), Vec::new());
        for (index, ((kind, consumers, max_length, overflow), (ttl, target, at_least_once, bound))) in
            queues.into_iter().enumerate()
        {
            let name = format!("q{index}");
            bindings.extend(bound.then(|| Binding {
                exchange: "orders".into(),
                queue: Some(name.clone()),
                key: "#".into(),
                ..Binding::default()
            }));
            let (dead_letter_exchange, dead_letter_key) =
                (target.map(|_| String::new()), target.map(|target| format!("q{target}")));
            declared.push(Queue {
                name,
                kind,
                consumers,
                max_length,
                overflow,
                ttl,
                dead_letter_exchange,
                dead_letter_key,
                at_least_once,
                ..Queue::default()
            });
        }
        (declared, bindings)
    })
}

/// Up to three services in a tree, each with some of the steps in any order and a few settings of its own.
fn services() -> impl Strategy<Value = (Vec<Service>, Vec<Api>)> {
    let steps = subsequence(vec!["call A", "call B", "write", "write", "publish"], 0..=4).prop_shuffle();
    let service = (
        any::<Index>(),
        steps,
        option::weighted(0.2, any::<Index>()),
        any::<bool>(),
        collection::vec(change(), 0..6),
    );
    let key = select(&[Api::KEPT_FOR_EVER, Api::KEPT_FOR_EVER, Api::NOT_SENT, 2 * SECOND][..]);
    (collection::vec(service, 1..=3), [key.clone(), key]).prop_map(|(drawn, keys)| {
        let (mut services, mut published) = (Vec::new(), vec!["order.created".to_owned()]);
        for (index, (on, words, ack, outbox, changes)) in drawn.into_iter().enumerate() {
            let mut service = Service::named(&format!("S{index}"));
            (service.on, service.outbox, service.steps) =
                (Some(on.get(&published).clone()), outbox, Vec::new());
            for word in words {
                let step = if word == "publish" { format!("publish from.{index}") } else { word.to_owned() };
                published.extend(step.strip_prefix("publish ").map(String::from));
                service.steps.extend((!service.steps.contains(&step)).then_some(step));
            }
            let end = service.steps.len();
            service.steps.insert(ack.map_or(end, |it| it.index(end + 1)), "ack".into());
            for change in changes
                .into_iter()
                .filter(|it| it.setting.section().key == "consumer" && it.setting.field.needs.is_none())
            {
                service.set(change.setting.field.key, change.value);
            }
            services.push(service);
        }
        let api = |(name, idempotency_key): (&str, u64)| Api {
            name: name.into(),
            idempotency_key,
            ..Api::default()
        };
        (services, ["A", "B"].into_iter().zip(keys).map(api).collect())
    })
}

/// An action that may name one of the scenario's services or APIs.
pub fn aimed(mut action: Action, aim: usize, scenario: &Scenario) -> Action {
    action.service = scenario.services.get(aim % 4).map(|it| it.name.clone());
    let takes_api = matches!(action.verb.target(), Target::Database | Target::Api);
    action.node = Some(aim as u32 % 7).filter(|node| {
        action.verb.takes_node() && scenario.is_cluster() && (1..=scenario.broker.nodes).contains(node)
    });
    action.api = scenario.apis.get(aim / 4 % 3).filter(|_| takes_api).map(|it| it.name.clone());
    action
}

pub fn any_scenario() -> impl Strategy<Value = Scenario> {
    prop_oneof![4 => scenario_on(BrokerKind::ALL), 1 => any_cluster()]
}

/// Faults of single nodes, close enough in time to overlap.
pub fn node_faults() -> impl Strategy<Value = Vec<Action>> {
    let verb = select(&[Verb::CrashBroker, Verb::RestartBroker, Verb::Isolate][..]);
    let duration = select(&[MS, SECOND, 3 * SECOND, 20 * SECOND, 100 * SECOND][..]);
    let when = (1..4u32, select(Moment::ALL), option::weighted(0.4, prop_oneof![0..60 * MS, 0..80 * SECOND]));
    let fault = (verb, 1..=3u32, duration, when).prop_map(|(verb, node, duration, (message, moment, at))| {
        let trigger =
            at.map_or_else(|| Action::at_moment(verb, message, moment, 1), |at| Action::at_time(verb, at));
        Action { node: Some(node), duration: Some(duration), ..trigger }
    });
    collection::vec(fault, 1..5)
}

pub fn any_cluster() -> impl Strategy<Value = Scenario> {
    let parts =
        (scenario_on(&BrokerKind::ALL[..1]), select(&[3, 3, 5][..]), [1..=3u32, 1..=3], node_faults());
    parts.prop_filter_map("a valid cluster", |(mut scenario, nodes, [publisher, consumer], faults)| {
        (scenario.broker.nodes, scenario.publisher.node, scenario.consumer.node) =
            (nodes, publisher, consumer);
        scenario.actions.extend(faults);
        scenario.checked().ok()
    })
}

fn scenario_on(kinds: &'static [BrokerKind]) -> impl Strategy<Value = Scenario> {
    let parts = (
        select(kinds),
        (option::weighted(0.4, topology()), option::weighted(0.4, services()), any::<u32>()),
        collection::vec(change(), 0..25),
        actions(5),
        1..100u64,
    );
    parts.prop_filter_map("a valid scenario", |(kind, (topology, services, aims), changes, actions, seed)| {
        let mut scenario = Scenario { seed, ..Scenario::defaults(kind) };
        if let Some((queues, bindings)) =
            topology.filter(|_| kind == BrokerKind::from_word("rabbitmq").unwrap())
        {
            scenario.exchanges = vec![Exchange { name: "orders".into(), ..Exchange::default() }];
            (scenario.queues, scenario.bindings) = (queues, bindings);
        } else if let Some(parts) = services {
            (scenario.services, scenario.apis) = parts;
        }
        for change in changes {
            let is_absent = change.setting.field.key == "node"
                && !matches!(change.value, Value::Number(node) if node <= scenario.broker.nodes.into());
            if change.setting.exists_in(&scenario) && !is_absent {
                scenario = scenario.with(&change);
            }
        }
        scenario.actions = (0..)
            .zip(actions)
            .filter(|(_, action)| scenario.admits(action.verb))
            .map(|(index, action)| aimed(action, (aims >> (4 * index)) as usize, &scenario))
            .collect();
        scenario.checked().ok()
    })
}

pub fn faults() -> Vec<Verb> {
    Verb::ALL.iter().copied().filter(|verb| verb.is_fault()).collect()
}

/// The same `count` scenarios every time.
pub fn sample(count: usize) -> Vec<Scenario> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| any_scenario().new_tree(&mut runner).unwrap().current()).collect()
}

/// The same cases every time. `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> ProptestConfig {
    let usual = ProptestConfig::default();
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { usual.cases } else { cases };
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..usual }
}
