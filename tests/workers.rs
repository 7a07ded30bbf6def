//! Workers as they really are, and the order of their work. Each story stands beside its twin.

mod story;

use acklab::finder::{Edit, Goal, find_fix, search};
use acklab::narrate::Wording;
use acklab::run::{Ending, Recording, Run};
use acklab::scenario::time::{MS, SECOND};
use acklab::scenario::{Promise, Scenario};
use acklab::sim::{Node, Reason, What};
use story::scenario;

const BROKERS: [&str; 3] = ["kind=rabbitmq", "kind=folders", "kind=amps"];

/// For each message, as in "done 1 2": its fate, and how often it was worked and delivered.
fn outcomes(settings: &str, actions: &[&str]) -> Vec<String> {
    let ledger = Run::finished(scenario(settings, actions)).ledger;
    let tell = |id| ledger.outcome(id);
    ledger.ids().map(tell).map(|it| format!("{} {} {}", it.fate.word(), it.worked, it.deliveries)).collect()
}

fn why(settings: &str, actions: &[&str], id: u32) -> String {
    let run = Run::finished(scenario(settings, actions));
    run.ledger.why(id, &Wording::new(&run.sim))
}

/// The message, the consumer and the millisecond of each write.
fn writes(settings: &str, actions: &[&str]) -> Vec<(u32, u16, u64)> {
    let events = Recording::of(scenario(settings, actions)).events;
    let writes = events.iter().filter(|it| matches!(it.what, What::Worked { repeat: false, .. }));
    writes.map(|it| (it.message, it.node.number(), it.at / MS)).collect()
}

fn order(settings: &str, actions: &[&str]) -> Vec<u32> {
    writes(settings, actions).into_iter().map(|(id, ..)| id).collect()
}

#[test]
fn deliveries_beyond_the_limit_wait_for_a_handler() {
    let times = |limit| {
        Vec::from_iter(
            writes(&format!("messages=3 prefetch=3 concurrency={limit}"), &[]).iter().map(|it| it.2),
        )
    };
    assert_eq!(
        (times("unlimited"), times("2"), times("1")),
        (vec![32, 32, 32], vec![32, 32, 52], vec![32, 52, 72])
    );
}

#[test]
fn the_ack_timeout_runs_in_the_buffer() {
    for broker in BROKERS {
        let slow = format!("{broker} messages=3 work=25s concurrency=1 idempotent=false");
        assert_eq!(
            outcomes(&format!("{slow} prefetch=3"), &[]),
            ["done 1 1", "done 1 1", "done 2 2"],
            "{broker}"
        );
        assert!(why(&format!("{slow} prefetch=3"), &[], 3).contains("buffer"));
        assert_eq!(outcomes(&format!("{slow} prefetch=1"), &[]), ["done 1 1"; 3]);
    }
}

#[test]
fn a_crash_loses_a_buffer_that_was_acked_on_receipt() {
    let crash = ["do='crash-consumer', at='1s'"];
    assert_eq!(outcomes("messages=3 work=5s concurrency=1 ack=on-receipt", &crash), ["lost 0 1"; 3]);
    assert_eq!(outcomes("messages=3 work=5s concurrency=1", &crash), ["done 1 2", "done 1 1", "done 1 1"]);
}

#[test]
fn a_handler_that_hangs_keeps_its_place() {
    let hang = ["do='hang-consumer', message=1"];
    assert_eq!(outcomes("messages=1 concurrency=1", &hang), ["dead 0 3"]);
    assert_eq!(outcomes("messages=1 concurrency=2", &hang), ["done 1 2"]);
}

#[test]
fn a_long_handler_that_blocks_heartbeats_loses_its_connection_every_time() {
    let long = "messages=1 work=50s idempotent=false queue-type=classic";
    assert_eq!(outcomes(long, &[]), ["done 1 1"]);
    let recording = Recording::of(scenario(&format!("{long} blocks-heartbeats=true"), &[]));
    let at = |what| recording.events.iter().find(|it| it.what == what).unwrap().at;
    // It is closed after two to three intervals, and notices only when its handler returns.
    assert_eq!((at(What::Disconnected(Reason::Starved)), at(What::Connected(0)) / SECOND), (30 * SECOND, 50));
    assert!(matches!(recording.ending(), Ending::Horizon(_)));
    assert!(why(&format!("{long} blocks-heartbeats=true"), &[], 1).contains("heartbeats"));
    assert_eq!(outcomes("messages=1 work=50s blocks-heartbeats=true", &[]), ["done 1 2"]);
    assert_eq!(outcomes(&format!("{long} blocks-heartbeats=true heartbeat=none"), &[]), ["done 1 1"]);
}

#[test]
fn each_ack_shows_the_broker_that_a_busy_client_is_alive() {
    assert_eq!(
        outcomes("messages=3 prefetch=3 work=15s blocks-heartbeats=true concurrency=1", &[]),
        ["done 1 1"; 3]
    );
}

#[test]
fn giving_up_by_an_ack_loses_the_message() {
    for broker in BROKERS {
        let poison = ["do='poison', message=1"];
        assert_eq!(outcomes(&format!("{broker} messages=1 on-give-up=ack"), &poison), ["lost 0 3"]);
        assert_eq!(outcomes(&format!("{broker} messages=1"), &poison), ["dead 0 3"]);
    }
}

#[test]
fn a_repeat_that_is_ignored_comes_back_until_it_is_dead() {
    for broker in BROKERS {
        let (settings, crash) =
            (format!("{broker} messages=1"), ["do='crash-consumer', message=1, when='worked'"]);
        assert_eq!(outcomes(&format!("{settings} on-repeat=ignore"), &crash), ["dead 1 3"]);
        assert!(why(&format!("{settings} on-repeat=ignore"), &crash, 1).contains("ignored"));
        assert_eq!(outcomes(&settings, &crash), ["done 1 2"]);
    }
}

#[test]
fn a_single_active_consumer_gets_everything_until_it_leaves() {
    for broker in BROKERS {
        let who = |settings, actions| {
            Vec::from_iter(
                writes(&format!("{broker} messages=4 count=2 {settings}"), actions).iter().map(|it| it.1),
            )
        };
        assert_eq!(who("", &[]), [0, 1, 0, 1]);
        assert_eq!(who("single-active=true", &[]), [0; 4]);
        assert_eq!(
            who("single-active=true", &["do='crash-consumer', message=2, when='acking'"]),
            [0, 0, 1, 1]
        );
    }
}

#[test]
fn a_deploy_lets_work_finish_within_its_grace_period() {
    for broker in BROKERS {
        let ends =
            |settings| outcomes(&format!("{broker} messages=2 {settings}"), &["do='deploy', message=1"]);
        assert_eq!(ends("work=20s"), ["done 1 1"; 2]);
        assert_eq!(ends("work=40s"), ["done 1 2", "done 1 1"]);
        assert_eq!(ends("work=40s grace=45s"), ["done 1 1"; 2]);
        assert_eq!(ends("work=20s shutdown=abandon"), ["done 1 2", "done 1 1"]);
        assert_eq!(ends("work=40s ack=on-receipt prefetch=1")[0], "lost 0 1");
    }
    assert!(why("messages=1 work=40s", &["do='deploy', message=1"], 1).contains("deploy"));
}

#[test]
fn a_deploy_replaces_consumers_one_by_one_even_if_one_crashes() {
    for crash in ["", "{ do = 'crash-consumer', consumer = 2, at = '1.5s', for = '5s' }"] {
        let text = format!("consumer.count = 3\naction = [{{ do = 'deploy', at = '1s' }}, {crash}]");
        let events = Recording::of(Scenario::from_toml(&text).unwrap()).events;
        let exits = events.iter().filter(|it| it.what == What::Disconnected(Reason::Deploy));
        let exits = Vec::from_iter(exits.map(|it| (it.node, it.at / MS)));
        let expected = if crash.is_empty() {
            vec![(0, 1_000), (1, 2_000), (2, 3_000)]
        } else {
            vec![(0, 1_000), (2, 6_500)]
        };
        assert_eq!(
            exits,
            Vec::from_iter(expected.into_iter().map(|(number, at)| (Node::Consumer(number), at)))
        );
    }
}

#[test]
fn each_kind_of_second_try_can_break_the_order() {
    let cases: [(&str, &[&str]); 6] = [
        ("", &["do='nack', message=1"]),
        ("", &["do='outage', message=1, for='25ms'"]),
        ("kind=folders", &["do='crash-consumer', message=1"]),
        ("count=2", &["do='stall-consumer', message=1, when='delivering', for='1s'"]),
        ("attempts=1", &["do='poison', message=1", "do='fix', at='1s'", "do='redrive', at='2s'"]),
        ("count=2 single-active=true work=5s", &["do='deploy', message=1", "do='hang-consumer', message=1"]),
    ];
    for (settings, actions) in cases {
        let overtaken = |keys| {
            Run::finished(scenario(&format!("{settings} messages=2 keys={keys}"), actions))
                .ledger
                .outcome(1)
                .overtaken_by
        };
        assert_eq!(order(&format!("{settings} messages=2"), actions), [2, 1], "{actions:?}");
        assert_eq!((overtaken("ann"), overtaken("ann,bo")), (Some(2), None), "{actions:?}");
        assert!(
            why(&format!("{settings} messages=2 keys=ann"), actions, 1)
                .ends_with("m2, which has the same key, overtook it.")
        );
    }
}

#[test]
fn a_standby_overtakes_a_consumer_that_cancels_before_it_has_finished() {
    let settings = "messages=3 count=2 single-active=true prefetch=2 concurrency=1 work=5s";
    let order =
        |shutdown| order(&format!("{settings} shutdown={shutdown}"), &["do='deploy', consumer=1, at='1s'"]);
    assert_eq!(["finish", "abandon", "stay-subscribed"].map(order), [[1, 3, 2], [1, 2, 3], [1, 2, 3]]);
}

#[test]
fn a_message_that_stays_in_dead_is_not_out_of_order() {
    let run = Run::finished(scenario("messages=2 keys=ann", &["do='poison', message=1"]));
    assert_eq!(run.ledger.breach(Promise::InOrder), None);
}

#[test]
fn before_expects_the_order_of_the_first_work() {
    let unmet = |first, second| {
        let text = format!(
            "action = [{{ do = 'nack', message = 1 }}]\nexpect = [{{ message = {first}, before = {second} }}]"
        );
        Run::finished(Scenario::from_toml(&text).unwrap()).unmet_expectations().len()
    };
    assert_eq!([unmet(2, 1), unmet(1, 2), unmet(2, 3)], [0, 1, 0]);
}

#[test]
fn the_finder_judges_order_only_with_keys_and_names_the_price_of_keeping_it() {
    assert!(!Goal::of(&scenario("", &[])).promises.contains(&Promise::InOrder));
    let keyed = scenario("messages=2 keys=ann", &[]);
    let goal = Goal { faults: 1, ..Goal::of(&keyed) };
    let finding = search(&keyed, &goal).finish();
    let found = finding.counterexample().unwrap();
    assert_eq!(
        (found.promise, Run::finished(found.scenario.clone()).unmet_expectations().len()),
        (Promise::InOrder, 0)
    );
    let fix = find_fix(&keyed, &goal, found).finish().unwrap();
    let changes = Vec::from_iter(fix.changes.iter().map(Edit::spelled));
    assert_eq!(changes, ["publisher.confirms=each", "consumer.backoff-in=worker"]);
    assert_eq!(fix.prices().len(), 2);
}

#[test]
fn the_finder_brings_enough_messages_to_repeat_a_key_and_to_fill_a_buffer() {
    let broken = |settings| {
        let scenario = scenario(settings, &[]);
        let finding = search(&scenario, &Goal { faults: 1, ..Goal::of(&scenario) }).finish();
        finding.counterexample().map(|found| (found.promise, found.scenario.publisher.messages))
    };
    assert_eq!(broken("messages=1 keys=a,b,c,d,a"), Some((Promise::InOrder, 5)));
    assert_eq!(
        broken("messages=1 prefetch=50 concurrency=1 work=5s idempotent=false attempts=9"),
        Some((Promise::NoDuplicates, 13))
    );
}
