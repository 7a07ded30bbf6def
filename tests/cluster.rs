//! A cluster, through whole runs. `tests/conformance` holds its broker to recordings of a real one.

mod generate;

use acklab::diagram::Diagram;
use acklab::narrate::Wording;
use acklab::run::{Ending, Recording, Run};
use acklab::scenario::time::MS;
use acklab::scenario::{Action, Belief, Change, Moment, Promise, Scenario, Verb};
use acklab::sim::{Answer, MemberState, Node, Sim, What};
use proptest::prelude::*;

/// Three nodes. Each action is the inside of an inline table.
fn cluster(settings: &str, actions: &[&str]) -> Scenario {
    let actions = Vec::from_iter(actions.iter().map(|action| format!("{{ {action} }}"))).join(", ");
    let settings = settings.split_whitespace().map(|it| Change::parse(it).unwrap());
    let file = Scenario::from_toml(&format!("action = [{actions}]\nbroker.nodes = 3")).unwrap();
    file.with_changes(&Vec::from_iter(settings)).checked().unwrap()
}

/// For each message, as in "confirmed done 1": what was believed, its fate, and how often it was worked.
fn outcomes(settings: &str, actions: &[&str]) -> Vec<String> {
    let ledger = Run::finished(cluster(settings, actions)).ledger;
    let outcomes = ledger.ids().map(|id| ledger.outcome(id));
    outcomes.map(|it| format!("{} {} {}", it.believed.word(), it.fate.word(), it.worked)).collect()
}

fn why(settings: &str, actions: &[&str], id: u32) -> String {
    let run = Run::finished(cluster(settings, actions));
    run.ledger.why(id, &Wording::new(&run.sim))
}

/// The milliseconds at which such an event happens.
fn times(settings: &str, actions: &[&str], is_wanted: impl Fn(What) -> bool) -> Vec<u64> {
    let events = Recording::of(cluster(settings, actions)).events;
    events.iter().filter(|it| is_wanted(it.what)).map(|it| it.at / MS).collect()
}

const PAIR: &str = "messages=2 interval=1s idempotent=false";
const ONCE: &str = "confirmed done 1";

#[test]
fn a_publish_in_doubt_on_a_lost_leader_is_repeated_only_if_a_majority_had_it() {
    let crash = |moment| format!("do = 'crash-broker', node = 1, message = 2, when = '{moment}'");
    assert_eq!(outcomes(PAIR, &[&crash("received")]), [ONCE, ONCE]);
    assert_eq!(outcomes(PAIR, &[&crash("stored")]), [ONCE, "confirmed done 2"]);
    let no_resend = format!("{PAIR} resend=false");
    assert_eq!(outcomes(&no_resend, &[&crash("received")]), [ONCE, "unknown failed 0"]);
    assert_eq!(outcomes(&no_resend, &[&crash("stored")]), [ONCE, "unknown done 1"]);
}

#[test]
fn clients_of_a_lost_node_move_on_and_the_others_only_pause() {
    let crash = ["do = 'crash-broker', node = 1, message = 2, when = 'received', for = '10s'"];
    let events = Recording::of(cluster(&format!("{PAIR} consumer.node=3"), &crash)).events;
    let moves = events.iter().filter(|it| matches!(it.what, What::Connected(_))).map(|it| (it.node, it.what));
    assert_eq!(Vec::from_iter(moves), [(Node::PUBLISHER, What::Connected(1))]);

    let remote = format!("{PAIR} publisher.node=2 consumer.node=3");
    assert_eq!(times(&remote, &crash, |it| matches!(it, What::Disconnected(_) | What::InDoubt(_))), [0; 0]);
    let confirmed = times(&remote, &crash, |it| it == What::Heard(Belief::Confirmed))[1];
    assert!((1_100..1_320).contains(&confirmed), "{confirmed}");
    let follower = ["do = 'crash-broker', node = 3, message = 2, when = 'received', for = '10s'"];
    assert_eq!(times(PAIR, &follower, |it| it == What::Heard(Belief::Confirmed))[1], 1_014);
}

#[test]
fn the_seed_chooses_the_new_leader() {
    let elected = |seed| {
        let scenario = Scenario { seed, ..cluster("", &["do = 'crash-broker', node = 1, at = '1s'"]) };
        Recording::of(scenario)
            .events
            .iter()
            .find_map(|it| if let What::Elected(node) = it.what { Some(node) } else { None })
    };
    assert_eq!(std::collections::BTreeSet::from_iter((1..20).map(elected)), [Some(1), Some(2)].into());
}

const TWO_DOWN: [&str; 2] = [
    "do = 'crash-broker', node = 2, at = '500ms', for = '30s'",
    "do = 'crash-broker', node = 3, at = '500ms', for = '30s'",
];

#[test]
fn with_no_majority_there_is_silence_and_then_every_resend_is_confirmed() {
    assert_eq!(outcomes(PAIR, &TWO_DOWN), [ONCE, "confirmed done 4"]);
    assert!(why(PAIR, &TWO_DOWN, 2).contains("no majority"));
    let answers = times(PAIR, &TWO_DOWN, |it| matches!(it, What::Answered { .. }));
    assert!(answers[1..].iter().all(|at| *at > 30_500) && answers.len() == 5, "{answers:?}");
    assert_eq!(outcomes(&format!("{PAIR} confirm-timeout=none"), &TWO_DOWN), [ONCE, ONCE]);
    assert_eq!(outcomes(PAIR, &TWO_DOWN[..1]), [ONCE, ONCE]);
    assert_eq!(outcomes(&format!("{PAIR} nodes=5"), &TWO_DOWN), [ONCE, ONCE]);
}

#[test]
fn what_a_publisher_leaves_behind_with_no_majority_is_kept_only_by_a_leader() {
    let (settings, cut) = (format!("{PAIR} resend=false"), "do = 'cut-publisher', at = '2s'");
    assert_eq!(outcomes(&settings, &[TWO_DOWN[0], TWO_DOWN[1], cut]), [ONCE, "unknown done 1"]);
    let leader = "do = 'crash-broker', node = 1, at = '500ms', for = '30s'";
    let on_a_follower = format!("{settings} publisher.node=3");
    assert_eq!(outcomes(&on_a_follower, &[leader, TWO_DOWN[0], cut]), [ONCE, "unknown failed 0"]);
}

#[test]
fn a_first_publish_is_nacked_after_65_seconds_with_no_majority() {
    let down = ["do = 'crash-broker', node = 2, for = '90s'", "do = 'crash-broker', node = 3, for = '90s'"];
    let settings = "messages=1 confirm-timeout=none resend=false";
    assert_eq!(outcomes(settings, &down), ["nacked failed 0"]);
    assert_eq!(
        times(settings, &down, |it| matches!(it, What::Answered { answer: Answer::Nack, .. })),
        [65_005]
    );
}

#[test]
fn a_cut_off_consumer_works_on_and_after_a_minute_its_message_is_delivered_again() {
    let isolate = |time| format!("do = 'isolate', node = 1, message = 1, when = 'delivered', for = '{time}'");
    let settings = "messages=1 idempotent=false";
    for (time, worked, elections) in [("3s", 1, 0), ("20s", 1, 1), ("100s", 2, 1)] {
        let actions = [&*isolate(time)];
        assert_eq!(outcomes(settings, &actions), [format!("confirmed done {worked}")], "{time}");
        assert_eq!(times(settings, &actions, |it| matches!(it, What::Elected(_))).len(), elections);
        assert_eq!(times(settings, &actions, |it| matches!(it, What::Disconnected(_))), [0; 0]);
    }
    let given_up = times(settings, &[&isolate("100s")], |it| {
        matches!(it, What::Member { state: MemberState::GivenUp, .. })
    });
    assert!((60_000..=73_100).contains(&given_up[0]));
    assert!(why(settings, &[&isolate("100s")], 1).contains("cut off"));
}

#[test]
fn a_delivery_that_a_long_cut_held_up_still_arrives_and_is_worked_again() {
    let settings = "messages=1 idempotent=false consumer.node=2";
    for (time, worked) in [("20s", 1), ("100s", 2)] {
        let isolate = format!("do = 'isolate', node = 2, message = 1, when = 'received', for = '{time}'");
        assert_eq!(outcomes(settings, &[&isolate]), [format!("confirmed done {worked}")]);
        assert_eq!(why(settings, &[&isolate], 1).contains("still arrived"), worked == 2);
        assert_eq!(outcomes("messages=1 consumer.node=2", &[&isolate]), [ONCE]);
    }
}

#[test]
fn a_killed_node_returns_to_spend_an_attempt_of_a_waiting_message_and_a_stopped_one_does_not() {
    let settings = "messages=2 interval=1s work=20s attempts=1 consumer.node=2";
    let fault = |verb| format!("do = '{verb}', node = 2, at = '1ms', for = '5s'");
    assert_eq!(outcomes(settings, &[&fault("restart-broker")]), [ONCE, ONCE]);
    assert_eq!(outcomes(settings, &[&fault("crash-broker")]), [ONCE, "confirmed dead 0"]);
    assert!(why(settings, &[&fault("crash-broker")], 2).contains("had gone"));
}

#[test]
fn a_classic_queue_whose_node_is_down_nacks_or_silently_drops() {
    let down = ["do = 'restart-broker', node = 1, at = '500ms', for = '10s'"];
    let classic = format!("{PAIR} queue-type=classic publisher.node=2 consumer.node=3");
    assert_eq!(outcomes(&classic, &down), [ONCE, "nacked failed 0"]);
    let unasked = format!("{classic} confirms=off mandatory=true");
    assert_eq!(outcomes(&unasked, &down), ["sent done 1", "sent lost 0"]);
    assert!(why(&unasked, &down, 2).contains("lives on one node"));
    assert_eq!(times(&classic, &down, |it| matches!(it, What::Cancelled { .. })), [500]);
    assert_eq!(outcomes(&format!("{unasked} queue-type=quorum"), &down), ["sent done 1"; 2]);
    // Its consumer subscribes again, and a resend that comes after the node's return is done.
    assert_eq!(outcomes(&format!("{classic} resend-delay=5s"), &down), [ONCE, ONCE]);
}

#[test]
fn the_diagram_tells_of_no_election_without_a_quorum_queue_and_counts_the_copies_of_a_message() {
    let labels = |settings, actions: &[&str]| {
        let recording = Recording::of(cluster(settings, actions));
        let (diagram, wording) = (Diagram::new(&recording, None), Wording::new(&recording.run.sim));
        Vec::from_iter(diagram.rows.iter().map(|row| row.label(&recording, &wording))).join("; ")
    };
    let crash = ["do = 'crash-broker', node = 1, at = '1s'"];
    assert!(labels("", &crash).contains("is the leader"));
    assert!(!labels("queue-type=classic", &crash).contains("is the leader"));
    assert!(labels(PAIR, &TWO_DOWN).contains("a majority has m2 ×4"));
}

#[test]
fn a_consumer_that_is_turned_away_does_not_fill_the_run() {
    for kind in ["classic", "quorum"] {
        let down = |node| format!("do = 'restart-broker', node = {node}, at = '20ms', for = '10h'");
        let recording = Recording::of(cluster(&format!("queue-type={kind}"), &[&down(1), &down(2)]));
        assert_eq!(recording.run.ending(), Some(Ending::Rest));
        assert!(recording.events.len() < 1_000, "{}", recording.events.len());
        assert_eq!(recording.ledger().breach(Promise::NoStuck), None);
    }
}

#[test]
fn a_file_cannot_name_a_node_that_is_not_there() {
    for (file, cause) in [
        ("broker.nodes = 2", "`nodes` must be one of 1, 3, 5, not `2`"),
        ("broker.nodes = 7", "one of 1, 3, 5"),
        ("view.compare = ['nodes=4']", "one of 1, 3, 5"),
        ("publisher.node = 2", "no node 2"),
        ("broker.nodes = 3\naction = [{ do = 'crash-broker', node = 4 }]", "no node 4"),
        ("action = [{ do = 'isolate', node = 1 }]", "broker.nodes"),
        ("broker.nodes = 3\naction = [{ do = 'nack', node = 1 }]", "take a node"),
    ] {
        let error = Scenario::from_toml(file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let shrunk = cluster("publisher.node=3 nodes=1", &TWO_DOWN);
    assert_eq!((shrunk.publisher.node, shrunk.actions.len()), (1, 0));
}

#[test]
fn interchangeable_nodes_are_tried_once() {
    let distinct = |settings| {
        let mut sim = Sim::new(cluster(settings, &[]));
        sim.step();
        sim.distinct_members()
    };
    assert_eq!(distinct(""), [0, 1]);
    assert_eq!(distinct("nodes=5"), [0, 1]);
    assert_eq!(distinct("consumer.node=2"), [0, 1, 2]);
    assert_eq!(distinct("nodes=1"), [0; 0]);
}

proptest! {
    #![proptest_config(generate::seeded(300))]

    #[test]
    fn under_the_default_settings_no_fault_of_a_node_breaks_a_promise(
        nodes in [1..=3u32, 1..=3], seed in 1..50u64, faults in generate::node_faults(), others in generate::actions(2),
    ) {
        let mut scenario = Scenario { seed, ..cluster("", &[]) };
        [scenario.publisher.node, scenario.consumer.node] = nodes;
        let others = Vec::from_iter(others.into_iter().filter(|it| it.verb != Verb::Purge && scenario.admits(it.verb)));
        scenario.actions = [faults, others].concat();
        let run = Run::finished(scenario);
        prop_assert_eq!(run.ending(), Some(Ending::Rest));
        for promise in [Promise::NoLoss, Promise::NoDuplicates, Promise::NoStuck] {
            prop_assert_eq!(run.ledger.breach(promise), None, "{:?} in\n{}", promise, run.scenario().to_toml());
        }
    }

    #[test]
    fn a_stale_delivery_keeps_the_invariants_and_is_never_taken_for_a_dead_letter(mut scenario in generate::any_cluster()) {
        (scenario.publisher.node, scenario.consumer.node, scenario.consumer.idempotent) = (1, 2, false);
        let isolate = Action::at_moment(Verb::Isolate, 1, Moment::Received, 1);
        scenario.actions.push(Action { node: Some(2), duration: Some(100_000 * MS), ..isolate });
        let Ok(scenario) = scenario.checked() else { return Ok(()) };
        let run = Run::finished(scenario);
        run.sim.check_invariants();
        for id in run.ledger.ids().filter(|_| !run.scenario().lists_queues()) {
            let why = run.ledger.why(id, &Wording::new(&run.sim));
            prop_assert!(!why.is_empty() && !why.contains("A dead letter brought"), "{} in\n{}", why, run.scenario().to_toml());
        }
    }

    /// What a majority promises, with a publisher that never resends and a queue that nobody reads.
    #[test]
    fn a_quorum_queue_has_each_confirmed_message_once_and_no_other_twice(
        node in 1..=3u32, seed in 1..50u64, faults in generate::node_faults(),
    ) {
        let mut scenario = Scenario { seed, actions: faults, ..cluster("count=0 resend=false interval=4ms", &[]) };
        scenario.publisher.node = node;
        let run = Run::finished(scenario);
        for id in run.ledger.ids() {
            let copies = run.sim.holdings().iter().filter(|copy| copy.trace.message == id).count();
            let least = usize::from(run.ledger.outcome(id).believed == Belief::Confirmed);
            prop_assert!((least..=1).contains(&copies), "m{} in\n{}", id, run.scenario().to_toml());
        }
    }
}
