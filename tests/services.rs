//! Chains of services, their steps and the APIs that they call, on every broker.

mod command;

use acklab::finder::{Edit, Goal, find_fix, search};
use acklab::narrate::Wording;
use acklab::run::Run;
use acklab::scenario::record::Value;
use acklab::scenario::{BrokerKind, Promise, Scenario, Table, Verb};
use command::acklab;

const SHOP: &str = r#"
publisher.messages = 1
api = [{ name = "Card", idempotency-key = false }]
service = [
    { name = "Payment", on = "order.created", steps = ["call Card", "write", "publish payment.taken", "ack"] },
    { name = "Shipping", on = "payment.taken" },
    { name = "Audit", on = "payment.*" },
]
"#;
const NO_OUTBOX: &str = "service.Payment.outbox=false";
const KEY: &str = "api.Card.idempotency-key=true";

/// `changes` have "; " between them, and each action is the inside of a TOML table.
fn shop(changes: &str, actions: &[&str]) -> Scenario {
    let tables: Vec<String> = actions.iter().map(|action| format!("{{{action}}}")).collect();
    let scenario = Scenario::from_toml(&format!("action = [{}]{SHOP}", tables.join(", "))).unwrap();
    let changes = Vec::from_iter(changes.split("; ").filter(|it| !it.is_empty()).map(String::from));
    scenario.with_all(&changes).unwrap().checked().unwrap()
}

/// As in "2: done 1, lost 0, lost 0": the charges, then each service's fate and writes.
fn ends(scenario: Scenario) -> String {
    let ledger = Run::finished(scenario).ledger;
    let lines = ledger.queues_of(1).map(|line| ledger.outcome_in(1, Some(line)));
    let lines = Vec::from_iter(lines.map(|it| format!("{} {}", it.fate.word(), it.worked)));
    format!("{}: {}", ledger.worked_at(1, 0, None), lines.join(", "))
}

/// The same on every broker, where it must not differ.
fn everywhere(changes: &str, actions: &[&str]) -> String {
    let on = |kind: &BrokerKind| ends(shop(&format!("kind={}; {changes}", kind.word()), actions));
    let all = Vec::from_iter(BrokerKind::ALL.iter().map(on));
    assert!(all.iter().all(|it| *it == all[0]), "{all:?}");
    all[0].clone()
}

fn why(scenario: Scenario) -> String {
    let run = Run::finished(scenario);
    run.ledger.why(1, &Wording::new(&run.sim))
}

fn crash(when: &str) -> String {
    format!("do='crash-consumer', service='Payment', message=1, when='{when}'")
}

const ALL_ONCE: &str = "1: done 1, done 1, done 1";
const CHARGED_TWICE: &str = "2: done 1, done 1, done 1";
const NEVER_SHIPPED: &str = "1: done 1, lost 0, lost 0";

#[test]
fn a_message_goes_down_the_chain_and_fans_out() {
    assert_eq!([everywhere("", &[]), everywhere(NO_OUTBOX, &[])], [ALL_ONCE; 2]);
}

#[test]
fn a_crash_between_two_steps_ends_by_which_they_are() {
    let table = [
        ("delivered", ALL_ONCE, ALL_ONCE),
        ("called", CHARGED_TWICE, CHARGED_TWICE),
        ("worked", ALL_ONCE, NEVER_SHIPPED),
        ("published", ALL_ONCE, ALL_ONCE),
        ("acking", ALL_ONCE, ALL_ONCE),
    ];
    for (when, with_outbox, without) in table {
        assert_eq!(
            [everywhere("", &[&crash(when)]), everywhere(NO_OUTBOX, &[&crash(when)])],
            [with_outbox, without],
            "{when}"
        );
    }
    let both = shop(NO_OUTBOX, &[&crash("called"), &crash("worked")]);
    assert_eq!(ends(both.clone()), "2: done 1, lost 0, lost 0");
    assert!(
        ["took effect twice", "never reached Shipping"].iter().all(|words| why(both.clone()).contains(words))
    );
}

#[test]
fn a_publish_before_the_write_is_repeated_with_the_same_id() {
    let early =
        format!("{NO_OUTBOX}; {KEY}; service.Payment.steps=call Card, publish payment.taken, write, ack");
    let careless = format!("{early}; service.Shipping.idempotent=false");
    assert_eq!(everywhere(&early, &[&crash("published")]), ALL_ONCE);
    assert_eq!(everywhere(&careless, &[&crash("published")]), "1: done 1, done 2, done 1");
}

#[test]
fn a_relay_sends_again_what_it_had_no_confirm_for() {
    let (careless, cut) =
        ("service.Shipping.idempotent=false", "do='cut-consumer', service='Payment', message=1");
    assert_eq!(everywhere(careless, &[&format!("{cut}, when='sent'")]), ALL_ONCE);
    assert_eq!(everywhere(careless, &[&format!("{cut}, when='confirming'")]), "1: done 1, done 2, done 1");
}

#[test]
fn a_publish_that_is_nacked_needs_the_outbox_once_the_write_is_done() {
    let nack = ["do='nack', service='Payment', message=1"];
    assert_eq!([everywhere("", &nack), everywhere(NO_OUTBOX, &nack)], [ALL_ONCE, NEVER_SHIPPED]);
}

#[test]
fn a_relay_reports_what_comes_back_and_sends_it_after_a_fix() {
    let unbind = "do='unbind', message=1, when='worked'";
    assert_eq!(ends(shop("", &[unbind])), "1: done 1, failed 0, failed 0");
    assert_eq!(ends(shop("", &[unbind, "do='fix', at='1m'"])), ALL_ONCE);
    assert_eq!(ends(shop("mandatory=false", &[unbind])), NEVER_SHIPPED);
    assert_eq!(ends(shop("", &["do='unbind', service='Audit'"])), "1: done 1, done 1, lost 0");
}

#[test]
fn a_lost_reply_repeats_the_call_unless_its_key_is_still_remembered() {
    let charges = |key| {
        everywhere(
            &format!("jitter=none; api.Card.idempotency-key={key}"),
            &["do='lose-reply', api='Card', message=1"],
        )
    };
    assert_eq!(["false", "none", "1s"].map(charges), [CHARGED_TWICE; 3]);
    assert_eq!(["true", "3s"].map(charges), [ALL_ONCE; 2]);
}

#[test]
fn an_outage_hits_only_what_it_names() {
    assert_eq!(everywhere("", &["do='outage', api='Card', for='1h'"]), "0: dead 0, dead 0, dead 0");
    assert_eq!(everywhere("", &["do='outage', service='Payment', for='1h'"]), "3: dead 0, dead 0, dead 0");
    assert_eq!(everywhere("", &["do='outage', service='Audit', for='1h'"]), "1: done 1, done 1, dead 0");
}

#[test]
fn each_service_has_its_own_settings_and_its_own_dead_folder() {
    let mut actions =
        vec!["do='poison', service='Shipping'", "do='poison', service='Audit'", "do='fix', at='1m'"];
    assert_eq!(everywhere("service.Audit.on-give-up=ack", &actions), "1: done 1, dead 0, lost 0");
    actions.push("do='redrive', service='Audit', at='2m'");
    assert_eq!(everywhere("", &actions), "1: done 1, dead 0, done 1");
}

#[test]
fn a_service_that_never_gets_a_message_shares_the_fate_of_what_holds_it() {
    assert_eq!(everywhere("service.Payment.count=0", &[]), "0: stuck 0, stuck 0, stuck 0");
    assert_eq!(ends(shop("routing-key=typo", &[])), "0: failed 0, failed 0, failed 0");
    assert_eq!(everywhere("service.Audit.on=typo", &[]), "1: done 1, done 1, lost 0");
    assert!(why(shop("service.Audit.on=typo", &[])).contains("Nothing publishes a key that matches “typo”"));
}

#[test]
fn a_step_after_the_write_or_the_ack_can_be_left_undone() {
    let late_call = "service.Payment.steps=write, call Card, publish payment.taken, ack";
    assert_eq!(everywhere(late_call, &[&crash("worked")]), "0: lost 1, done 1, done 1");
    let early_ack = "service.Payment.steps=ack, call Card, write, publish payment.taken";
    assert_eq!(everywhere(early_ack, &[&crash("called")]), "1: lost 0, lost 0, lost 0");
}

#[test]
fn a_service_with_no_write_cannot_tell_a_repeat() {
    let steps = "service.Payment.steps=call Card, publish payment.taken, ack";
    assert_eq!(
        [everywhere(steps, &[]), everywhere(steps, &[&crash("published")])],
        [ALL_ONCE, CHARGED_TWICE]
    );
}

#[test]
fn one_service_with_no_steps_named_runs_as_the_one_consumer_does() {
    let events = |extra| {
        let text = format!(
            "action = [{{ do = 'poison', message = 2 }}, {{ do = 'crash-consumer', message = 3 }}]\n{extra}"
        );
        acklab::run::Recording::of(Scenario::from_toml(&text).unwrap()).events
    };
    assert_eq!(events("service = [{ name = 'Only' }]"), events(""));
}

#[test]
fn a_file_with_services_is_written_as_it_was_read() {
    let scenario =
        shop("service.Audit.timeout=none; service.Audit.attempts=3; api.Card.idempotency-key=24h", &[]);
    assert_eq!(Scenario::from_toml(&scenario.to_toml()).unwrap(), scenario);
    let sloppy = SHOP.replace("call Card", "  CALL   Card ").replace("\"write\"", "\"Write\"");
    assert_eq!(Scenario::from_toml(&sloppy).unwrap(), shop("", &[]));
}

#[test]
fn a_mistake_in_a_service_is_named() {
    for (old, new, cause) in [
        (
            "on = \"payment.taken\"",
            "on = 'payment.taken', steps = ['publish order.created', 'ack']",
            "Payment → Shipping → Payment",
        ),
        ("on = \"order.created\"", "on = '#'", "cycle"),
        ("payment.*", "#", "two messages"),
        ("call Card", "call Crad", "the nearest is `Card`"),
        ("call Card", "charge", "is no step"),
        ("call Card", "write", "given twice"),
        (", \"ack\"", "", "has no \"ack\""),
        ("Audit", "Shipping", "declared twice"),
        ("publisher.messages = 1", "queue = [{ name = 'q' }]", "leave out [[queue]]"),
        (
            "publisher.messages = 1",
            "action = [{ do = 'deploy', service = 'Shiping' }]",
            "the nearest is `Shipping`",
        ),
        ("publisher.messages = 1", "publisher.messages = 1000000", "the limit is"),
    ] {
        let error = Scenario::from_toml(&SHOP.replace(old, new)).unwrap_err();
        assert!(error.cause.contains(cause) && error.line.is_some(), "{error}");
    }
}

#[test]
fn the_report_has_a_line_for_each_service_and_api() {
    let (code, out, _) =
        acklab("run - --json", shop(NO_OUTBOX, &[&crash("called"), &crash("worked")]).to_toml());
    let message = &serde_json::from_str::<serde_json::Value>(&out).unwrap()["messages"][0];
    assert_eq!((code, &message["fate"], &message["worked"]), (0, &"lost".into(), &2.into()));
    assert_eq!(message["apis"], serde_json::json!([{ "api": "Card", "worked": 2 }]));
    assert_eq!(
        (&message["services"][1]["service"], &message["services"][1]["fate"]),
        (&"Shipping".into(), &"lost".into())
    );
}

fn fix_of(changes: &str) -> Vec<String> {
    let scenario = shop(changes, &[]);
    let goal = Goal { faults: 1, ..Goal::of(&scenario) };
    let finding = search(&scenario, &goal).finish();
    let Some(found) = finding.counterexample() else { return Vec::new() };
    assert_eq!(Run::finished(found.scenario.clone()).unmet_expectations(), [""; 0]);
    find_fix(&scenario, &goal, found).finish().unwrap().changes.iter().map(Edit::spelled).collect()
}

#[test]
fn the_finder_offers_a_key_an_outbox_and_a_moved_step() {
    assert_eq!(fix_of(KEY), [""; 0]);
    assert_eq!(fix_of(NO_OUTBOX), ["service.Payment.outbox=true", KEY]);
    assert_eq!(fix_of(&format!("{KEY}; service.Audit.steps=ack, write")), ["service.Audit.steps=write, ack"]);
    assert_eq!(
        fix_of(&format!("{KEY}; service.Payment.steps=write, call Card, publish payment.taken, ack")),
        ["service.Payment.steps=call Card, publish payment.taken, write, ack"]
    );
    assert_eq!(
        fix_of(&format!("{KEY}; service.Shipping.idempotent=false")),
        ["service.Shipping.idempotent=true"]
    );
}

#[test]
fn where_no_key_can_help_the_finder_shows_both_ways_to_fail() {
    for (key, last_resort) in [("none", "api.Card.may-repeat=true"), ("24h", KEY)] {
        let scenario = shop(&format!("api.Card.idempotency-key={key}"), &[]);
        let dilemma =
            search(&scenario, &Goal::of(&scenario)).finish().counterexample().unwrap().dilemma().unwrap();
        assert_eq!(
            dilemma.sides.each_ref().map(|side| side.promise),
            [Promise::NoDuplicates, Promise::NoLoss]
        );
        assert_eq!(
            dilemma.sides.map(|side| Run::finished(side.scenario).ledger.worked_at(1, 0, None)),
            [2, 0]
        );
        assert_eq!(fix_of(&format!("api.Card.idempotency-key={key}")), [last_resort]);
    }
}

#[test]
fn the_finder_outlasts_a_key_that_is_forgotten_while_nothing_happens() {
    let scenario =
        shop("api.Card.idempotency-key=2s; service.Payment.steps=call Card, publish payment.taken, ack", &[]);
    let goal = Goal { faults: 1, kinds: vec![Verb::CutPublisher], ..Goal::of(&scenario) };
    assert_eq!(
        search(&scenario, &goal).finish().counterexample().map(|found| found.promise),
        Some(Promise::NoDuplicates)
    );
}

#[test]
fn at_most_once_takes_a_write_even_in_a_service_that_had_none() {
    let scenario = shop(
        "api.Card.idempotency-key=none; service.Payment.steps=call Card, publish payment.taken, ack",
        &[],
    );
    let dilemma =
        search(&scenario, &Goal::of(&scenario)).finish().counterexample().unwrap().dilemma().unwrap();
    assert_eq!(
        dilemma.sides.map(|side| side.scenario.services[0].steps.join(", ")),
        ["publish payment.taken, call Card, ack", "publish payment.taken, write, call Card, ack"]
    );
}

#[test]
fn a_verdict_names_the_calls_that_may_repeat() {
    let scenario = shop("api.Card.may-repeat=true", &[]);
    let finding = search(&scenario, &Goal { faults: 1, ..Goal::of(&scenario) }).finish();
    assert!(finding.holds() && finding.coverage().contains("except calls to Card"));
}

#[test]
fn a_relay_keeps_the_order_only_if_it_waits_for_each_confirm() {
    let overtaken = |confirms| {
        let changes = format!("messages=2; keys=ann; confirms={confirms}");
        Run::finished(shop(&changes, &["do='nack', service='Payment', message=1"]))
            .ledger
            .breach(Promise::InOrder)
    };
    assert_eq!(["window", "each"].map(overtaken), [Some(1), None]);
}

#[test]
fn a_task_is_not_met_by_taking_work_away() {
    let written = shop("api.Card.idempotency-key=none", &[]);
    let is_kept =
        |changes| shop(&format!("api.Card.idempotency-key=none; {changes}"), &[]).does_the_work_of(&written);
    assert!(is_kept("service.Payment.steps=publish payment.taken, write, call Card, ack"));
    assert!(
        ![KEY, "service.Payment.steps=write, publish payment.taken, ack", "service.Audit.on=x"]
            .into_iter()
            .any(is_kept)
    );
}

#[test]
fn a_change_to_a_service_or_an_api_is_told_with_its_value() {
    for (edit, phrase) in [
        ("api.Card.idempotency-key=true", "Idempotency key on for “Card”"),
        ("api.Card.idempotency-key=false", "Idempotency key off for “Card”"),
        ("api.Card.idempotency-key=7d", "Idempotency key: 7d for “Card”"),
        ("api.Card.may-repeat=false", "May repeat off for “Card”"),
    ] {
        assert_eq!(Edit::parse(edit).unwrap().phrase(), phrase);
    }
    let shared = Table::Service.edit("Payment", "idempotent", Value::Inherited);
    assert_eq!(shared.phrase(), "Idempotent: the shared value for “Payment”");
}
