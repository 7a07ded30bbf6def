//! The `why` of a message must be true of its run, and blame the cause that decided it.

mod story;

use acklab::analysis::{Run, Wording};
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
