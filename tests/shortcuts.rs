//! The finder's savings: each is checked against a search that follows every run, on random set-ups.

mod generate;

use acklab::finder::{Edit, Finding, Goal, Seek, Way, search};
use acklab::run::Run;
use acklab::scenario::{Action, Binding, Exchange, ExchangeType, Promise, Queue, Scenario, Verb};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

/// Every way, with the faults and messages of its run.
fn ways(finding: &Finding) -> Vec<(String, u32, u32)> {
    let sizes = finding.findings.iter().map(|it| (it.way.name(), it.faults(), it.scenario.message_count()));
    let mut ways = Vec::from_iter(sizes);
    ways.sort();
    ways
}

/// The search with its savings and without. `None` if the one without them does not get to its end.
fn both(scenario: &Scenario, goal: &Goal) -> Option<[Finding; 2]> {
    let plain = search(scenario, &Goal { takes_shortcuts: false, ..goal.clone() }).finish();
    plain.limit.is_none().then(|| [search(scenario, goal).finish(), plain])
}

fn assert_alike(scenario: &Scenario, goal: &Goal) {
    let Some([quick, plain]) = both(scenario, goal) else { return };
    assert_eq!((ways(&quick), quick.limit), (ways(&plain), None), "{goal:?} of\n{}", scenario.to_toml());
    let undone = |finding: &Finding| (finding.tally.with_dead > 0, finding.tally.with_failed > 0);
    assert_eq!(undone(&quick), undone(&plain), "{goal:?} of\n{}", scenario.to_toml());
    for found in &quick.findings {
        let run = Run::finished(Scenario::from_toml(&found.scenario.to_toml()).unwrap());
        assert!(Way::breaches(&run.ledger, found.promise).iter().any(|breach| breach.way == found.way));
        assert_eq!((run.unmet_expectations(), &run.scenario().queues), (vec![], &scenario.queues));
    }
}

/// Each of these lets more faults break a set-up.
const CARELESS: [&str; 7] = [
    "consumer.idempotent=false",
    "consumer.ack=on-receipt",
    "consumer.attempts=2",
    "consumer.timeout=25s",
    "publisher.outbox=false",
    "publisher.resends=1",
    "broker.dead-letter=false",
];

/// A few kinds of fault, so that other runs cannot hide a missed one.
fn asked(scenarios: impl Strategy<Value = Scenario>) -> impl Strategy<Value = (Scenario, Goal)> {
    let depth = select(&[(2, 2), (2, 2), (3, 1)][..]);
    let parts = (scenarios, subsequence(&CARELESS[..], 1..=4), subsequence(generate::faults(), 1..=3), depth);
    parts.prop_filter_map("a valid scenario", |(mut scenario, careless, kinds, (faults, messages))| {
        careless.into_iter().for_each(|edit| _ = Edit::parse(edit).unwrap().apply(&mut scenario));
        (scenario.actions, scenario.publisher.messages) = (Vec::new(), 1);
        let (seek, steps) = (Seek::All, Some(700_000));
        let goal = Goal { seek, kinds, faults, messages, steps, ..Goal::of(&scenario) };
        Some((scenario.checked().ok()?, goal))
    })
}

/// These two, and one of the goal's own.
fn with_kinds(goal: &Goal, kinds: [Verb; 2]) -> Vec<Verb> {
    Verb::ALL.iter().copied().filter(|verb| kinds.contains(verb) || *verb == goal.kinds[0]).collect()
}

fn fan_out(set_up: Scenario, queues: impl IntoIterator<Item = Queue>) -> Scenario {
    let named = |(index, queue)| Queue { name: format!("q{index}"), ..queue };
    let queues = Vec::from_iter(queues.into_iter().enumerate().map(named));
    let bound = |it: &Queue| Binding {
        exchange: "orders".into(),
        queue: Some(it.name.clone()),
        ..Binding::default()
    };
    let exchanges =
        vec![Exchange { name: "orders".into(), kind: ExchangeType::Fanout, ..Exchange::default() }];
    Scenario { exchanges, bindings: queues.iter().map(bound).collect(), queues, ..set_up }
}

/// Five of one random queue, with another in their midst.
fn any_fan_out() -> impl Strategy<Value = Scenario> {
    generate::any_scenario().prop_filter_map("listed queues", |scenario| {
        let plain = |index: usize| {
            let queue = scenario.queues.get(index)?.clone();
            Some(Queue { dead_letter_exchange: None, dead_letter_key: None, ..queue })
        };
        let queues = [0, 0, 1, 0, 0, 0].map(plain).into_iter().collect::<Option<Vec<_>>>()?;
        fan_out(scenario, queues).checked().ok()
    })
}

proptest! {
    #![proptest_config(generate::seeded(300))]

    #[test]
    fn a_search_that_follows_every_run_finds_the_same_ways((scenario, goal) in asked(generate::any_scenario())) {
        assert_alike(&scenario, &goal);
    }
}

proptest! {
    #![proptest_config(generate::seeded(60))]

    #[test]
    fn a_few_like_queues_show_what_all_of_them_do((scenario, goal) in asked(any_fan_out())) {
        assert_alike(&scenario, &Goal { faults: 2, messages: 1, ..goal });
    }

    #[test]
    fn one_of_two_like_nodes_shows_what_both_do((scenario, mut goal) in asked(generate::any_cluster()), verb in select(&[Verb::CrashBroker, Verb::RestartBroker, Verb::Isolate][..])) {
        goal.kinds = vec![verb, goal.kinds[0]];
        goal.kinds.dedup();
        assert_alike(&scenario, &Goal { faults: 2, messages: 1, ..goal });
    }

    #[test]
    fn one_of_the_faults_that_wait_for_the_same_step_shows_what_all_do((scenario, mut goal) in asked(generate::any_scenario())) {
        goal.kinds = with_kinds(&goal, [Verb::BlockBroker, Verb::Outage]);
        assert_alike(&scenario, &Goal { faults: 2, messages: 2, ..goal });
    }

    #[test]
    fn a_crash_shows_what_a_restart_does_once_all_is_on_disk((scenario, mut goal) in asked(generate::any_scenario())) {
        goal.kinds = with_kinds(&goal, [Verb::CrashBroker, Verb::RestartBroker]);
        assert_alike(&scenario, &Goal { faults: 2, messages: 2, ..goal });
    }

    #[test]
    fn one_of_several_like_consumers_shows_what_all_do((mut scenario, goal) in asked(generate::any_scenario())) {
        scenario.consumer.count = 3;
        if let Ok(scenario) = scenario.checked() {
            assert_alike(&scenario, &Goal { faults: 2, messages: 2, ..goal });
        }
    }

    #[test]
    fn a_run_that_is_copied_into_another_keeps_nothing_of_it(
        first in generate::any_scenario(), second in generate::any_scenario(), steps in 0..60,
    ) {
        let (mut copy, mut run) = (Run::finished(first), Run::new(second));
        (0..steps).for_each(|_| _ = run.step());
        copy.clone_from(&run);
        for _ in 0..500 {
            prop_assert_eq!((copy.sim.events(), copy.outline().hash), (run.sim.events(), run.outline().hash));
            prop_assert_eq!(copy.step(), run.step());
        }
    }

    /// It checks the marks directly: whatever two runs with one outline meet from then on, they end alike.
    #[test]
    fn runs_with_one_outline_end_alike(scenario in generate::any_scenario(), kinds in subsequence(generate::faults(), 5)) {
        let mut run = Run::new(Scenario { actions: Vec::new(), ..scenario.clone() });
        let (mut ends, mut tried) = (std::collections::HashMap::new(), 0);
        while tried < 30 && run.step() {
            let Some(event) = run.sim.events().iter().find(|event| event.moment().is_some()) else { continue };
            tried += 1;
            for &verb in kinds.iter().filter(|verb| scenario.admits(**verb)) {
                let (mut other, mut outlines) = (run.clone(), Vec::new());
                other.inject(&Action::at_moment(verb, event.message, event.moment().unwrap(), 1), Some(event));
                while outlines.len() < 500 && other.stride() {
                    outlines.push(other.outline().hash);
                }
                let ledger = &other.ledger;
                let end = Vec::from_iter(ledger.ids().map(|id| ledger.outcome(id)).map(|it| (it.fate, it.worked, it.overtaken_by)));
                for outline in outlines.into_iter().filter(|_| ledger.at_rest) {
                    prop_assert_eq!(&end, &*ends.entry(outline).or_insert_with(|| end.clone()), "{:?} in\n{}", verb, scenario.to_toml());
                }
            }
        }
    }
}

/// The twin of those properties: their searches mostly get to their ends, and the savings do save.
#[test]
fn the_random_searches_are_compared_and_differ_in_their_runs() {
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let mut draw = || {
        let tree = asked(generate::any_scenario()).new_tree(&mut runner).unwrap();
        proptest::strategy::ValueTree::current(&tree)
    };
    let pairs = Vec::from_iter((0..40).map(|_| draw()).filter_map(|(scenario, goal)| both(&scenario, &goal)));
    let saved = pairs.iter().filter(|[quick, plain]| quick.tally.runs < plain.tally.runs).count();
    let broken = pairs.iter().filter(|[quick, _]| quick.findings.iter().any(|it| it.faults() > 0)).count();
    assert!(pairs.len() > 20 && saved > 10 && broken > 5, "{} {saved} {broken}", pairs.len());
}

#[test]
fn a_deploy_that_begins_early_reaches_a_later_consumer_at_work() {
    let text = "broker.kind = 'amps'\namps.client = 'plain'\nnetwork.reconnect = '1ms'
        publisher.keys = ['a']\nconsumer = { count = 3, prefetch = 3, single-active = true }";
    let scenario = Scenario::from_toml(text).unwrap();
    let goal = Goal { seek: Seek::All, kinds: vec![Verb::Deploy], faults: 1, ..Goal::of(&scenario) };
    assert_eq!(ways(&search(&scenario, &goal).finish()), [("in-order/redelivered".into(), 1, 2)]);
}

#[test]
fn a_message_that_an_exit_leaves_unsent_is_not_blamed_on_the_outbox() {
    let scenario = Scenario::from_toml("broker.kind = 'amps'\npublisher.wait-before-exit = false").unwrap();
    let goal = Goal { seek: Seek::All, kinds: vec![Verb::CutPublisher], ..Goal::of(&scenario) };
    for finding in both(&scenario, &goal).unwrap() {
        let names = Vec::from_iter(ways(&finding).into_iter().map(|(name, ..)| name));
        assert_eq!(names, ["all-done/did-not-wait", "no-loss/did-not-wait"]);
    }
}

#[test]
fn runs_meet_if_they_differ_only_in_which_like_consumer_was_hit() {
    let outlines = |scenario: Scenario| {
        [1, 2].map(|number| {
            let mut run = Run::new(scenario.clone());
            while run.sim.next_time().is_some() {
                run.step();
            }
            let crash = Action::at_time(Verb::CrashConsumer, run.sim.now() + 1);
            run.inject(&Action { consumer: Some(number), ..crash }, None);
            // The broker sees the connection end.
            run.step();
            run.outline()
        })
    };
    let one_message = |text| Scenario::from_toml(&format!("publisher.messages = 1\n{text}")).unwrap();
    let [first, second] = outlines(one_message("consumer.count = 2"));
    assert_eq!(first.hash, second.hash);
    assert_ne!(first.order_of_consumers, second.order_of_consumers);

    let [first, second] = outlines(fan_out(one_message(""), vec![Queue::default(); 2]));
    assert_ne!(first.hash, second.hash, "each has a queue of its own");
}

#[test]
fn a_fan_out_takes_as_many_runs_however_wide_it_is() {
    let set_up = Scenario::from_toml("consumer.idempotent = false\npublisher.messages = 1").unwrap();
    let [narrow, wide] = [4, 200].map(|count| {
        let scenario = fan_out(set_up.clone(), vec![Queue::default(); count]);
        let kinds = vec![Verb::CutConsumer, Verb::Unbind];
        search(&scenario, &Goal { seek: Seek::All, kinds, messages: 1, ..Goal::of(&scenario) }).finish()
    });
    assert_eq!((ways(&narrow), narrow.tally), (ways(&wide), wide.tally));
    let names =
        Vec::from_iter(wide.findings.iter().map(|found| (found.way.name(), found.scenario.queues.len())));
    assert_eq!(names, [("no-duplicates/redelivered".into(), 200), ("no-loss/passed-over".into(), 200)]);
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let careless = "consumer.idempotent = false\npublisher.outbox = false";
    for (text, seek, steps) in [
        (careless, Seek::All, None),
        ("", Seek::All, Some(300_000)),
        ("broker.kind = 'amps'\ncheck.faults = ['nack', 'cut-publisher', 'outage']", Seek::First, None),
    ] {
        let scenario = Scenario::from_toml(text).unwrap();
        let goal = Goal { seek, steps, messages: 2, ..Goal::of(&scenario) };
        let on = |threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let job = search(&scenario, &goal);
                job.use_every_core();
                job.finish()
            })
        };
        let alone = on(1);
        assert!(alone.tally.runs > 1_000 && !alone.holds(), "{text}");
        assert_eq!(alone, on(5), "{text}");
    }
}

#[test]
fn the_faults_of_single_nodes_are_searched() {
    let text = "broker = { nodes = 3, queue-type = 'classic' }\npublisher = { confirms = 'off', node = 2 }";
    let scenario = Scenario::from_toml(text).unwrap();
    let (promises, kinds) = (vec![Promise::NoLoss], vec![Verb::Isolate]);
    let finding = search(&scenario, &Goal { promises, kinds, ..Goal::of(&scenario) }).finish();
    assert!(finding.counterexample().unwrap().scenario.actions[0].node.is_some());

    let scenario = Scenario::from_toml("broker.nodes = 3\nconsumer.idempotent = false").unwrap();
    let (seek, kinds) = (Seek::All, vec![Verb::CrashBroker]);
    let finding = search(&scenario, &Goal { seek, kinds, messages: 1, ..Goal::of(&scenario) }).finish();
    assert!(ways(&finding).iter().any(|(name, ..)| name == "no-duplicates/sent-twice"));
}
