//! The finder: its verdicts, what it returns, its limits, its fixes and its command.

mod command;
mod generate;
mod model;

use acklab::finder::*;
use acklab::run::{Run, candidates};
use acklab::scenario::Promise::{AllDone, NoDuplicates, NoLoss, NoStuck};
use acklab::scenario::{Action, Moment, Promise, Scenario, Verb};
use command::acklab;
use model::Stride;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

/// Each with the promise that it breaks, and the faults that this takes.
const CARELESS: [(&str, Promise, u32); 12] = [
    ("publisher.confirms = 'off'", NoLoss, 1),
    ("publisher.mandatory = false", NoLoss, 1),
    ("publisher.persistent = false; broker.queue-type = 'classic'", NoLoss, 1),
    ("publisher.outbox = false", NoLoss, 1),
    ("consumer.ack = 'on-receipt'", NoLoss, 1),
    ("consumer.timeout = 'none'", NoStuck, 1),
    ("broker.dead-letter = false", NoLoss, 1),
    ("consumer.idempotent = false", NoDuplicates, 1),
    ("broker.kind = 'amps'; amps.client = 'plain'", NoLoss, 1),
    ("broker.kind = 'folders'; consumer.ack = 'on-receipt'", NoLoss, 1),
    ("broker.kind = 'folders'; broker.dead-letter = false", NoStuck, 1),
    ("publisher.routing-key = 'ordr'; publisher.mandatory = false", AllDone, 0),
];

const OUT_OF_THE_BOX: &str = "network.heartbeat = '60s'
    broker = { queue-type = 'classic', overflow = 'drop-head', dead-letter = false }
    publisher.confirms = 'off'; publisher.mandatory = false; publisher.persistent = false
    publisher.outbox = false; publisher.resend = false; publisher.confirm-timeout = 'none'
    publisher.return-listener = false
    consumer.timeout = '30m'; consumer.prefetch = 0; consumer.attempts = 'unlimited'
    consumer.idempotent = false; consumer.on-failure = 'requeue'; consumer.backoff = 'none'";

const NACKED_AMPS: &str = "broker.kind = 'amps'; check.faults = ['nack', 'cut-publisher']";

fn set_up(text: &str) -> Scenario {
    Scenario::from_toml(&text.replace(';', "\n")).unwrap()
}

fn check(scenario: &Scenario) -> Finding {
    search(scenario, &Goal::of(scenario)).finish()
}

fn check_with(faults: u32, scenario: &Scenario) -> Finding {
    search(scenario, &Goal { faults, ..Goal::of(scenario) }).finish()
}

/// The counterexample, once its file has been seen to replay to the same breach.
fn replayed(finding: &Finding) -> &Counterexample {
    let found = finding.counterexample().unwrap_or_else(|| panic!("{}", finding.coverage()));
    let run = Run::finished(Scenario::from_toml(&found.scenario.to_toml()).unwrap());
    assert_eq!(run.ledger.breach(found.promise), Some(found.message));
    assert_eq!((run.scenario().expects.len(), run.unmet_expectations()), (1, vec![]));
    assert!(run.ledger.fired.iter().all(Option::is_some));
    found
}

fn size(found: &Counterexample) -> (u32, u32) {
    (found.faults(), found.scenario.message_count())
}

fn fix_of(scenario: &Scenario) -> Option<Fix> {
    find_fix(scenario, &Goal::of(scenario), replayed(&check(scenario))).finish()
}

fn spelled(fix: &Fix) -> Vec<String> {
    fix.changes.iter().map(Edit::spelled).collect()
}

#[test]
fn the_rabbitmq_and_folders_defaults_hold_with_two_faults_as_stateright_agrees() {
    for scenario in ["", "broker.kind = 'folders'"].map(set_up) {
        let finding = check(&scenario);
        assert!(finding.holds());
        let claim = format!(
            "{}, with up to 2 faults and 3 messages.",
            acklab::say!(count_runs, runs = finding.tally.runs)
        );
        assert!(finding.coverage().contains(&claim), "{}", finding.coverage());
        assert_eq!(Stride::Path.smallest_breach(&scenario, &finding.goal), None);
    }
}

#[test]
fn each_careless_setting_is_caught_with_as_few_faults_and_messages_as_stateright_needs() {
    for (text, promise, faults) in CARELESS {
        let finding = check(&set_up(text));
        let found = replayed(&finding);
        assert_eq!((found.promise, found.faults()), (promise, faults), "{text}");
        assert_eq!(Stride::Path.smallest_breach(&set_up(text), &finding.goal), Some(size(found)), "{text}");
    }
}

#[test]
fn amps_loses_a_failure_ack_with_its_connection_and_names_the_assumption() {
    let amps = set_up("broker.kind = 'amps'");
    let usual = check(&amps);
    assert!(usual.holds() && usual.coverage().contains("Not tried unless asked for: nack"));
    let amps = set_up(NACKED_AMPS);
    assert!(check_with(1, &amps).holds());
    let finding = check(&amps);
    assert!(replayed(&finding).why.contains("an assumption"));
    assert_eq!(Stride::Path.smallest_breach(&amps, &finding.goal), Some(size(replayed(&finding))));
}

fn ways(scenario: &Scenario, goal: Goal) -> Vec<(String, u32)> {
    let finding = search(scenario, &goal).finish();
    for found in &finding.findings {
        let run = Run::finished(Scenario::from_toml(&found.scenario.to_toml()).unwrap());
        assert!(Way::breaches(&run.ledger, found.promise).iter().any(|breach| breach.way == found.way));
        assert_eq!(run.unmet_expectations(), [""; 0]);
    }
    finding.findings.iter().map(|found| (found.way.name(), found.faults())).collect()
}

#[test]
fn every_way_is_found_once_and_can_be_sought_alone_or_passed_over() {
    let scenario = set_up("publisher.outbox = false; consumer.idempotent = false");
    let all = Goal { seek: Seek::All, faults: 1, ..Goal::of(&scenario) };
    let names = |goal| Vec::from_iter(ways(&scenario, goal).into_iter().map(|(name, _)| name));
    let mut found = names(all.clone());
    assert_eq!(names(Goal { seek: Seek::First, ..all.clone() }), found[..1]);
    found.sort();
    assert_eq!(found, ["no-duplicates/redelivered", "no-duplicates/sent-twice", "no-loss/no-outbox"]);
    for found in search(&scenario, &all).finish().findings {
        assert_eq!(names(Goal { seek: Seek::Only(found.way.clone()), ..all.clone() }), [found.way.name()]);
    }
    let accepting =
        |names: &[&str]| Goal { accepted: names.iter().map(|it| it.to_string()).collect(), ..all.clone() };
    assert_eq!(names(accepting(&["no-duplicates", "no-loss/no-out"])), ["no-loss/no-outbox"]);
    assert!(search(&scenario, &accepting(&["no-duplicates", "no-loss/no-outbox"])).finish().holds());
}

#[test]
fn a_way_that_no_setting_guards_against_comes_last() {
    let text = "publisher = { messages = 1, resend = false, outbox = false }
        check.faults = ['unbind', 'crash-publisher']";
    let scenario = set_up(&format!("{TWO_QUEUES}; {text}"));
    let found = ways(&scenario, Goal { seek: Seek::All, messages: 1, ..Goal::of(&scenario) });
    assert_eq!(found.last(), Some(&("no-loss/passed-over".into(), 1)), "{found:?}");
    assert_eq!(found[0].0, "no-loss/no-outbox");
}

#[test]
fn the_publishers_own_write_is_a_moment() {
    let text = "publisher.outbox = false; check.faults = ['cut-publisher', 'crash-publisher']";
    let crash = Action::at_moment(Verb::CrashPublisher, 1, Moment::Created, 1);
    assert_eq!(replayed(&check(&set_up(text))).scenario.actions, [crash]);
}

#[test]
fn the_check_table_narrows_the_search_and_the_claim() {
    let finding = check_with(1, &set_up("consumer.idempotent = false; check.promises = ['no-loss']"));
    assert!(
        finding.holds()
            && finding.coverage().contains("No message was lost.")
            && !finding.coverage().contains("twice")
    );
    let finding = check(&set_up("publisher.mandatory = false; check.faults = ['nack', 'outage']"));
    assert!(finding.holds() && finding.coverage().contains("Faults tried: nack and outage."));
}

#[test]
fn the_scenarios_own_story_is_left_out_of_what_is_returned() {
    let text = "consumer.ack = 'on-receipt'; step = [{ say = 'Look' }]; expect = [{ fate = 'done' }]
        action = [{ do = 'nack', message = 4 }, { do = 'restart-broker', message = 5 }]";
    let finding = check(&set_up(text));
    assert_eq!(size(replayed(&finding)), (1, 1));
    assert!(!replayed(&finding).scenario.is_guided());
}

#[test]
fn the_scenarios_own_run_counts_where_it_shows_what_the_search_cannot() {
    // The redrive is what brings the work round again, and the search tries nothing that an operator does.
    let text = "consumer = { idempotent = false, attempts = 1 }; check.faults = ['crash-consumer', 'nack']
        action = [{ do = 'nack', message = 1 }, { do = 'crash-consumer', message = 1, when = 'worked' }, { do = 'redrive', at = '1m' }]";
    let finding = check(&set_up(text));
    assert_eq!(size(replayed(&finding)), (1, 1));
    assert_eq!(replayed(&finding).scenario.actions, set_up(text).actions[1..]);
    assert!(check_with(0, &set_up(text)).coverage().contains("own run does break a promise, with 1 fault"));
}

#[test]
fn a_length_limit_is_reached_however_few_messages_the_scenario_has() {
    let text =
        "broker = { max-length = 40, overflow = 'drop-head', dead-letter = false }; publisher.messages = 2";
    let finding = check(&set_up(text));
    let mut shorter = replayed(&finding).scenario.clone();
    assert_eq!(replayed(&finding).faults(), 0);
    shorter.publisher.messages -= 1;
    assert_eq!(Run::finished(shorter).ledger.breach(NoLoss), None);

    let paced = set_up(&format!("{text}; publisher.interval = '1s'; check.faults = ['hang-consumer']"));
    let finding = check(&paced);
    let (faults, messages) = size(replayed(&finding));
    assert!(faults == 1 && messages > 40 && !Stride::Path.can_break(&paced, &finding.goal, messages - 1, 1));
}

#[test]
fn a_length_limit_counts_only_on_a_queue_that_a_message_can_enter() {
    let text = "exchange = [{ name = 'orders' }]; binding = [{ exchange = 'orders', queue = 'a', key = '#' }]
        queue = [{ name = 'a' }, { name = 'b', max-length = 1000000 }]";
    assert!(check_with(1, &set_up(text)).holds());
    let dead_letters = text.replace("'a' }", "'a', dead-letter-exchange = '', dead-letter-key = 'b' }");
    let verdict = check_with(0, &set_up(&dead_letters)).verdict;
    assert_eq!(verdict, Verdict::Stopped(Limit::Messages(Threshold::LengthLimit)));
}

#[test]
fn the_message_with_every_nth_ack_gets_its_faults() {
    let finding = check_with(1, &set_up("broker.kind = 'amps'; amps.request-ack = 50"));
    assert!(finding.covered.contains(&Tier { messages: 50, faults: 1, ends_only: true }));
}

#[test]
fn a_million_messages_are_cut_to_a_number_that_the_claim_states() {
    let finding = check_with(1, &set_up("publisher.messages = 1000000"));
    assert!(finding.holds() && finding.coverage().contains("10,000 messages with no fault"));
}

#[test]
fn a_search_that_stops_at_a_limit_never_holds() {
    let defaults = Scenario::default();
    let short = search(&defaults, &Goal { steps: Some(100_000), ..Goal::of(&defaults) }).finish();
    let endless = check(&set_up(
        "consumer.attempts = 'unlimited'; check = { promises = ['no-loss'], faults = ['poison'] }",
    ));
    for (finding, limit) in [(short, Limit::Steps), (endless, Limit::Endless)] {
        assert_eq!(finding.verdict, Verdict::Stopped(limit));
        assert!(!format!("{} {}", finding.headline(), finding.coverage()).contains("hold"));
    }
}

#[test]
fn slices_are_short_and_change_no_result() {
    for text in ["publisher.outbox = false", "consumer.on-failure = 'requeue'; broker.queue-type = 'classic'"]
    {
        let scenario = set_up(text);
        let (mut job, mut before) = (search(&scenario, &Goal::of(&scenario)), 0);
        let finding = loop {
            let result = job.advance(100);
            assert!(job.steps() - std::mem::replace(&mut before, job.steps()) < 500);
            if let Some(finding) = result {
                break finding;
            }
        };
        assert_eq!(finding, check(&scenario));
    }
}

#[test]
fn the_fix_leaves_harmless_settings_alone() {
    let fix =
        fix_of(&set_up("publisher.mandatory = false; consumer.prefetch = 7; publisher.window = 1")).unwrap();
    assert_eq!(spelled(&fix), ["publisher.mandatory=true"]);
}

#[test]
fn the_fix_for_rabbitmq_out_of_the_box_holds_and_has_no_change_to_spare() {
    let scenario = set_up(OUT_OF_THE_BOX);
    let fix = fix_of(&scenario).unwrap();
    assert!(check(&fix.applied_to(&scenario)).holds());
    assert!(fix.changes.len() < candidates(&scenario).len());
    for spared in 0..fix.changes.len() {
        let mut less = fix.clone();
        less.changes.remove(spared);
        replayed(&check(&less.applied_to(&scenario)));
    }
}

#[test]
fn the_fix_reaches_into_the_queues_of_a_topology() {
    let text = "exchange = [{ name = 'orders' }]; binding = [{ exchange = 'orders', queue = 'a', key = '#' }]
        queue = [{ name = 'a', dead-letter = false }, { name = 'unbound', dead-letter = false }]
        publisher.confirms = 'off'";
    assert_eq!(
        spelled(&fix_of(&set_up(text)).unwrap()),
        ["publisher.confirms=window", "queue.a.dead-letter=true"]
    );
}

const TWO_QUEUES: &str =
    "exchange = [{ name = 'orders', type = 'fanout' }]; queue = [{ name = 'a' }, { name = 'b' }]
    binding = [{ exchange = 'orders', queue = 'a' }, { exchange = 'orders', queue = 'b' }]";

#[test]
fn unbinding_one_of_two_queues_loses_a_message_whatever_the_settings() {
    let scenario = set_up(&format!("{TWO_QUEUES}; consumer.prefetch = 7"));
    let finding = check(&scenario);
    let found = replayed(&finding);
    assert_eq!((found.promise, size(found)), (NoLoss, (1, 1)));
    assert_eq!(found.recipe(), ["Unbind the queue “a” when m1 is read, not yet stored."]);
    assert!(found.why.starts_with("No binding led m1 to a, although another queue matched."));
    assert!(finding.coverage().contains("No setting guards against"));
    assert_eq!(fix_of(&scenario), None);
    assert_eq!(Stride::Path.smallest_breach(&scenario, &finding.goal), Some((1, 1)));
}

#[test]
fn a_careless_setting_beside_two_queues_is_found_first_and_its_fix_says_what_remains() {
    let own = "action = [{ do = 'unbind', queue = 'b' }]";
    let scenario = set_up(&format!("{TWO_QUEUES}; consumer.ack = 'on-receipt'; {own}"));
    let goal = Goal { faults: 1, ..Goal::of(&scenario) };
    let fix = find_fix(&scenario, &goal, replayed(&search(&scenario, &goal).finish())).finish().unwrap();
    assert_eq!(spelled(&fix), ["consumer.ack=after-work"]);
    for claim in [fix.claim(&goal), fix.finding.headline()] {
        assert!(claim.contains("holds with up to 1 fault, unless one queue alone is unbound"), "{claim}");
    }
}

#[test]
fn a_fix_that_is_not_enough_says_how_far_it_goes() {
    let plain = set_up(&format!("{NACKED_AMPS}; amps.client = 'plain'"));
    let fix = fix_of(&plain).unwrap();
    assert_eq!((spelled(&fix), fix.finding.goal.faults), (vec!["amps.client=ha".into()], 1));
    assert!(fix.claim(&Goal::of(&plain)).ends_with("No change was found that holds with 2."));
    assert_eq!(fix_of(&set_up(NACKED_AMPS)), None);
}

/// A random set-up, asked about one promise and a few kinds of fault, so that few runs can hide a missed one.
fn narrow_question() -> impl Strategy<Value = (Scenario, Goal)> {
    let kinds = subsequence(generate::faults(), 1..=3);
    (generate::any_scenario(), select(Promise::ALL), kinds).prop_map(|(mut scenario, promise, mut kinds)| {
        kinds.retain(|kind| scenario.admits(*kind));
        (scenario.actions, scenario.publisher.messages) = (Vec::new(), 1);
        let goal =
            Goal { promises: vec![promise], kinds, messages: 2, steps: Some(300_000), ..Goal::of(&scenario) };
        (scenario, goal)
    })
}

proptest! {
    #![proptest_config(generate::seeded(600))]

    /// The model prunes nothing, so this checks the finder's pruning and the simulator's `Hash`.
    #[test]
    fn stateright_agrees_on_random_set_ups((scenario, goal) in narrow_question()) {
        let finding = search(&scenario, &goal).finish();
        let ours = finding.counterexample().map(|_| size(replayed(&finding)));
        // The model tries neither longer runs nor a way round endless ones.
        if finding.holds() || ours.is_some_and(|(_, messages)| messages <= goal.messages) {
            let theirs = Stride::Path.smallest_breach(&scenario, &goal);
            // Ours has been replayed, so it is real. It is smaller only by a time or a length that the model lacks.
            let is_plain = |action: &Action| action.at.is_none() && action.duration.is_none() && (action.verb != Verb::Outage || action.api.is_none());
            let agree = match finding.counterexample() {
                Some(found) if !found.scenario.actions.iter().all(is_plain) => theirs.is_none_or(|theirs| ours <= Some(theirs)),
                _ => ours == theirs,
            };
            prop_assert!(agree, "{:?} against {:?} for {:?} in\n{}", ours, theirs, goal, scenario.to_toml());
        }
    }
}

fn check_json(options: &str, input: &str) -> (i32, serde_json::Value) {
    let (code, out, _) = acklab(&format!("check - --json {options}"), input);
    (code, serde_json::from_str(&out).unwrap())
}

#[test]
fn check_prints_a_scenario_that_run_replays() {
    let (code, json) = check_json("--faults 1", "consumer.ack = 'on-receipt'");
    let found = &json["counterexample"];
    assert_eq!(
        (code, &json["holds"], &found["promise"], &found["faults"]),
        (1, &false.into(), &"no-loss".into(), &1.into())
    );
    assert_eq!(json["fix"]["changes"][0], "consumer.ack=after-work");
    let (code, ledger, _) = acklab("run -", found["scenario"].as_str().unwrap());
    assert!(code == 0 && ledger.contains("1 lost"), "{ledger}");
}

#[test]
fn check_exits_0_only_when_the_promises_hold() {
    let (code, json) =
        check_json("--promises no-loss,no-stuck --kinds crash-consumer", "consumer.idempotent = false");
    assert!(
        code == 0
            && json["holds"] == true
            && json["counterexample"].is_null()
            && json["runs"].as_u64() > Some(50)
    );
    let (code, json) = check_json("--steps 1000", "");
    assert!(
        code == 3 && json["holds"] == false && json["counterexample"].is_null() && json["limit"] == "steps"
    );
}

#[test]
fn check_refuses_a_question_that_is_misspelt_or_empty() {
    for (options, input, cause) in [
        ("--kinds crash", "", "--kinds must be one of"),
        ("--faults 99", "", "0..=10"),
        ("--json", "check.promises = []", "no promise"),
        ("--kinds unbind", "broker.kind = 'amps'", "none of the chosen faults"),
    ] {
        let (code, out, errors) = acklab(&format!("check - {options}"), input);
        assert!(code == 2 && out.is_empty() && errors.contains(cause), "{errors}");
    }
}
