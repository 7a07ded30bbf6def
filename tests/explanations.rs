//! The `why` of a message must be true of its run, and blame the cause that decided it.

mod generate;
mod story;

use acklab::analysis::{Recording, Run, Wording, phrase};
use acklab::scenario::{Belief, Scenario, Verb};
use acklab::sim::{Event, NO_MESSAGE, Reason, What};
use proptest::prelude::*;
use story::scenario;

/// Of message `id`, which is the run's last unless `settings` give it more.
#[track_caller]
fn says(settings: &str, actions: &[&str], id: u32, expected: &str) {
    let run = Run::finished(scenario(&format!("messages={id} {settings}"), actions));
    let why = run.ledger.why(id, &Wording::new(&run.sim));
    assert!(why.contains(expected), "{settings}: {why}");
}

const POISON: &str = "do='poison', message=1";

#[test]
fn a_message_that_got_in_before_a_channel_error_was_not_refused_at_first() {
    for fault in ["do='revoke', message=3", "do='delete-exchange', message=3"] {
        says("messages=3", &[fault], 1, "The publisher gave up on m1, although the broker had it.");
    }
    says("", &["do='revoke'", "do='fix', at='700ms'"], 1, "m1 was refused at first");
}

#[test]
fn a_nack_of_a_needless_resend_is_not_blamed() {
    says("", &["do='slow-network', message=1", "do='nack', message=1, when='stored'"], 1, "No confirm came");
    says("", &["do='nack', message=1"], 1, "The broker could not take m1 at first");
}

#[test]
fn a_resend_after_a_full_queues_nack_is_not_blamed_on_a_missing_confirm() {
    for broker in ["queue-type=classic", "kind=folders"] {
        says(&format!("{broker} max-length=1"), &[], 3, "The broker could not take m3 at first");
    }
}

#[test]
fn a_returned_message_is_put_down_to_its_binding_whatever_took_another_send() {
    let actions = ["do='crash-broker', at='6ms'", "do='unbind', at='100ms'"];
    says("", &actions, 1, "No binding matched “order.created”, so no queue got m1. It was mandatory");
}

#[test]
fn the_ack_of_a_second_copy_does_not_hide_why_the_first_is_dead() {
    says("ttl=0ms", &["do='crash-broker', when='stored'"], 1, "m1 waited past its TTL");
}

#[test]
fn a_publisher_whose_needless_resend_came_back_did_not_give_up() {
    let actions = ["do='stall-publisher', when='received'", "do='unbind', at='6ms'"];
    says("", &actions, 1, "was told that m1 had failed, although the broker had it");
}

#[test]
fn a_failure_is_put_down_to_the_last_send() {
    says(
        "",
        &["do='crash-broker'", "do='revoke', message=1"],
        2,
        "closed the channel over an earlier publish",
    );
    says("", &["do='revoke'"], 1, "closed the channel with a 403");
}

#[test]
fn only_rabbitmq_reports_an_error_to_a_publisher_without_confirms() {
    says("confirms=off", &["do='revoke'"], 1, "cannot tell which messages that cost");
    says("kind=folders confirms=off", &["do='revoke'"], 1, "A plain publish gets no answer");
}

#[test]
fn an_amps_replay_after_a_crash_blames_the_crash() {
    says("kind=amps transaction-log=false", &["do='crash-publisher', message=1"], 1, "The publisher crashed");
}

#[test]
fn work_that_was_never_acked_is_not_called_acked() {
    let crash = ["do='restart-broker', message=1, when='worked'"];
    says("ack=never attempts=1 dead-letter=false", &[], 1, "never took an ack");
    says("queue-type=classic persistent=false", &crash, 1, "never took an ack");
    says("", &[], 1, "did its work once and acked it");
}

#[test]
fn a_lost_report_of_a_failure_is_not_a_lost_ack() {
    let actions = [POISON, "do='cut-consumer', at='33ms'", "do='fix', at='1s'"];
    says("kind=folders", &actions, 1, "failed until its cause was fixed");
}

#[test]
fn a_rejection_does_not_use_up_attempts() {
    says("on-failure=reject", &[POISON], 1, "The work for m1 failed, and the consumer rejected it.");
    says("on-failure=reject dead-letter=false", &[POISON], 1, "The consumer rejected m1");
    says("", &[POISON], 1, "until no attempt was left");
}

#[test]
fn a_retry_behind_a_hung_handler_is_waiting_and_not_failing() {
    let actions = [POISON, "do='hang-consumer', message=2"];
    says("messages=2 timeout=none", &actions, 1, "m1 is still waiting in “work”. No consumer was free");
}

#[test]
fn only_a_message_that_keeps_going_round_will_be_delivered_again() {
    let actions = ["do='crash-consumer', message=1", "do='hang-consumer', message=1, occurrence=2"];
    says("timeout=none attempts=unlimited", &actions, 1, "With no timeout, nothing ever gives it back.");
    says("timeout=none attempts=unlimited", &[POISON], 1, "and will be again");
    says("kind=folders timeout=none", &[POISON, "do='cut-consumer', at='33ms'"], 1, "m1 had not been acked");
    says("timeout=none work=2h", &[], 1, "The run reached its horizon first.");
    says("latency=3m", &[], 1, "m1 is still waiting");
}

#[test]
fn an_endless_loop_blames_what_keeps_it_going() {
    let slow = "kind=folders work=90s attempts=unlimited";
    says(slow, &["do='crash-consumer', message=1"], 1, "takes longer than the ack timeout");
    says("queue-type=classic attempts=unlimited", &[POISON], 1, "Nothing limits its attempts");
    says("queue-type=classic ack=never", &[], 1, "A classic queue has no delivery limit");
}

#[test]
fn a_publishers_crash_is_not_blamed_for_what_a_consumer_lost() {
    let (crash, cut) = ("do='crash-publisher', message=1", "do='cut-publisher', message=1");
    says("ack=on-receipt outbox=false", &[crash, POISON], 1, "whether the work was done");
    says("ack=on-receipt outbox=false", &[crash, cut], 1, "crashed with no outbox");
}

/// One message, published to an exchange that feeds the queues `bound`.
fn routed(queues: &str, bound: &[&str], actions: &str) -> Recording {
    let bindings: String =
        bound.iter().map(|name| format!("{{ exchange = 'orders', queue = '{name}' }},")).collect();
    let text = format!(
        "publisher.messages = 1\nexchange = [{{ name = 'orders', type = 'fanout' }}]
        queue = [{queues}]\nbinding = [{bindings}]\naction = [{actions}]"
    );
    Recording::of(Scenario::from_toml(&text).unwrap())
}

#[test]
fn a_cut_that_a_resend_made_good_is_not_blamed_for_a_missing_binding() {
    let actions = "{ do = 'unbind', queue = 'b' }, { do = 'cut-publisher', message = 1 }";
    assert_eq!(
        routed("{ name = 'a' }, { name = 'b' }", &["a", "b"], actions).report().messages[0].why,
        "In b: No binding led m1 to b, although another queue matched. \
         Nothing tells a publisher which queues have a message."
    );
}

#[test]
fn a_message_that_expired_from_a_wait_queue_was_never_delivered() {
    let queues =
        "{ name = 'a', consumers = 0, ttl = '1s', dead-letter-exchange = '', dead-letter-key = 'b' },
        { name = 'b', consumers = 0 }";
    assert!(routed(queues, &["a"], "").report().messages[0].why.starts_with("m1 waited past its TTL"));
}

#[test]
fn a_second_copy_from_another_queue_is_not_put_down_to_a_connection() {
    let queues =
        "{ name = 'a', consumers = 0, ttl = '1s', dead-letter-exchange = '', dead-letter-key = 'b' },
        { name = 'b' }";
    let why = &routed(queues, &["a", "b"], "").report().messages[0].why;
    assert!(why.starts_with("A dead letter brought a second copy of m1 to “b”."), "{why}");
}

#[test]
fn a_listed_classic_queue_does_not_sync_either() {
    for (kind, expected) in [("classic", "but not synced it"), ("quorum", "written it to disk")] {
        let recording = routed(&format!("{{ name = 'a', type = '{kind}' }}"), &["a"], "");
        let stored = recording.events.iter().find(|event| matches!(event.what, What::Stored { .. })).unwrap();
        assert!(phrase(stored, recording.scenario()).unwrap().sentence().contains(expected), "{kind}");
    }
}

#[test]
fn a_first_delivery_after_a_power_loss_is_not_called_a_redelivery() {
    let actions = ["do='hang-consumer', message=1", "do='crash-broker', at='40s'"];
    let events = Recording::of(scenario("messages=2 queue-type=classic", &actions)).events;
    let deliveries = events.iter().filter_map(|event| match event.what {
        What::Delivering { again, .. } => Some((event.message, again)),
        _ => None,
    });
    assert_eq!(deliveries.collect::<Vec<_>>(), [(1, false), (1, true), (2, false)]);
}

type Evidence = fn(What) -> bool;

/// Words of an explanation, and an event that must then have happened: to that message, or to everyone.
const CLAIMS: [(&str, Evidence); 17] = [
    ("link was cut", |what| matches!(what, What::Fired { verb: Verb::CutPublisher, .. })),
    ("ublisher crashed", |what| {
        matches!(
            what,
            What::InDoubt(Reason::Crash)
                | What::Forgotten(Reason::Crash)
                | What::Fired { verb: Verb::CrashPublisher, .. }
        )
    }),
    ("crashed before the work", |what| matches!(what, What::Interrupted { reason: Reason::Crash, .. })),
    ("crashed before it acked", |what| matches!(what, What::Interrupted { reason: Reason::Crash, .. })),
    (" hung", |what| matches!(what, What::Interrupted { reason: Reason::Hung, .. })),
    (" down ", |what| matches!(what, What::Failed { reason: Reason::Outage, .. })),
    ("came back unacked", |what| matches!(what, What::Moved { reason: Reason::DeliveryLimit, .. })),
    ("no attempt left", |what| matches!(what, What::Delivering { .. })),
    ("connection was lost", |what| {
        matches!(what, What::Disconnected { .. } | What::Fired { verb: Verb::CrashConsumer, .. })
    }),
    ("past its TTL", |what| matches!(what, What::Moved { reason: Reason::Expired | Reason::WaitOver, .. })),
    ("swallowed", |what| matches!(what, What::Failed { .. })),
    ("gave up", |what| what == What::GaveUp),
    ("No confirm came", |what| matches!(what, What::InDoubt(_))),
    ("another queue matched", |what| matches!(what, What::Moved { .. })),
    ("was refused at first", |what| {
        matches!(what, What::Heard(Belief::Refused) | What::Dropped(Reason::NotPermitted))
    }),
    ("could not take", |what| {
        matches!(what, What::Heard(Belief::Nacked) | What::Dropped(Reason::BrokerFault))
    }),
    ("A dead letter brought", |what| matches!(what, What::Moved { reason: Reason::Forwarded, .. })),
];

fn concerns(event: &Event, id: u32) -> bool {
    [id, NO_MESSAGE].contains(&event.message) || matches!(event.what, What::Fired { .. })
}

proptest! {
    #![proptest_config(generate::seeded(1_000))]

    #[test]
    fn every_cause_that_is_blamed_did_happen(scenario in generate::any_scenario()) {
        let recording = Recording::of(scenario);
        let (ledger, wording) = (recording.ledger(), Wording::new(&recording.run.sim));
        for id in ledger.ids().filter(|_| !recording.cut_short) {
            for why in ledger.queues_of(id).map(|queue| ledger.why_in(id, Some(queue), &wording)) {
                for (words, evidence) in CLAIMS.iter().filter(|(words, _)| why.contains(words)) {
                    let shown = recording.events.iter().any(|event| concerns(event, id) && evidence(event.what));
                    prop_assert!(shown, "{words}: {why}\n{}", recording.scenario().to_toml());
                }
            }
        }
    }
}
