//! The rules that decide outcomes, each as a short story beside its twin with the protection off.

mod story;

use acklab::ledger::Repeat;
use acklab::run::{Ending, Recording, Run};
use acklab::scenario::time::{HOUR, MINUTE, MS, SECOND};
use acklab::sim::{Answer, Place, Reason, What};
use story::scenario;

/// As in "confirmed done 1 2": believed, fate, worked and deliveries.
fn outcome(settings: &str, actions: &[&str], id: u32) -> String {
    let outcome = Run::finished(scenario(settings, actions)).ledger.outcome(id);
    format!("{} {} {} {}", outcome.believed.word(), outcome.fate.word(), outcome.worked, outcome.deliveries)
}

/// The same of a run with one message.
fn only(settings: &str, actions: &[&str]) -> String {
    outcome(&format!("messages=1 {settings}"), actions, 1)
}

/// The times of the events that `pick` takes.
fn times(settings: &str, actions: &[&str], pick: fn(&What) -> bool) -> Vec<u64> {
    let events = Recording::of(scenario(settings, actions)).events;
    events.iter().filter(|event| pick(&event.what)).map(|event| event.at).collect()
}

mod publishing {
    use super::*;

    #[test]
    fn each_way_of_waiting_has_its_own_rhythm() {
        let sent = |settings| {
            times(settings, &[], |what| matches!(what, What::Published { .. }))
                .iter()
                .map(|at| at / MS)
                .collect::<Vec<_>>()
        };
        assert_eq!(sent("confirms=off"), [0, 0, 0, 0, 0]);
        assert_eq!(sent("confirms=each"), [0, 12, 24, 36, 48]);
        assert_eq!(sent("confirms=batch window=2 interval=4ms"), [0, 4, 16, 20, 32]);
        assert_eq!(sent("confirms=window window=2 interval=4ms"), [0, 4, 12, 16, 24]);
    }

    #[test]
    fn a_return_comes_before_the_ack_and_needs_no_confirms() {
        let events = Recording::of(scenario("messages=1 routing-key=typo", &[])).events;
        let answers = events.iter().filter_map(|event| {
            if let What::Answered { answer, .. } = event.what { Some(answer) } else { None }
        });
        assert_eq!(answers.collect::<Vec<_>>(), [Answer::Return, Answer::Ack]);
        assert_eq!(only("routing-key=typo confirms=off", &[]), "returned failed 0 0");
        assert_eq!(only("routing-key=typo confirms=off mandatory=false", &[]), "sent lost 0 0");
        assert_eq!(only("routing-key=typo return-listener=false", &[]), "confirmed lost 0 0");
    }

    #[test]
    fn a_cut_takes_what_was_in_flight_and_nothing_later() {
        let cut = ["do='cut-publisher', message=2"];
        let fates: Vec<String> = (1..=3).map(|id| outcome("confirms=off", &cut, id)).collect();
        assert_eq!(fates, ["sent lost 0 0", "sent lost 0 0", "sent done 1 1"]);
        assert_eq!(outcome("resend=false", &cut, 2), "unknown failed 0 0");
    }

    #[test]
    fn a_cut_with_a_length_keeps_the_link_down() {
        let connected = |cut| times("", &[cut], |what| matches!(what, What::Connected(_)));
        assert_eq!(connected("do='cut-publisher', message=1"), [500 * MS]);
        assert_eq!(connected("do='cut-publisher', message=1, for='1m'"), [MINUTE]);
    }

    #[test]
    fn bytes_sent_before_a_crash_arrive_unless_the_link_is_cut_too() {
        let (crash, cut) = ("do='crash-publisher', message=1", "do='cut-publisher', message=1");
        assert_eq!(only("outbox=false", &[crash]), "unknown done 1 1");
        assert_eq!(only("outbox=false", &[crash, cut]), "unknown lost 0 0");
        assert_eq!(only("outbox=false", &[cut, crash]), "unknown lost 0 0");
        assert_eq!(only("", &[crash, cut]), "confirmed done 1 1");
        assert_eq!(only("confirms=off", &[crash, cut]), "sent lost 0 0");
    }

    #[test]
    fn resends_are_bounded() {
        let sends =
            |settings| times(settings, &["do='revoke'"], |what| matches!(what, What::Published { .. })).len();
        assert_eq!(
            [sends("messages=1"), sends("messages=1 resends=1"), sends("messages=1 resend=false")],
            [4, 2, 1]
        );
    }

    #[test]
    fn a_channel_error_refuses_what_is_unconfirmed_and_a_fix_lets_the_resend_through() {
        for fault in ["do='revoke'", "do='delete-exchange'"] {
            assert_eq!(only("", &[fault]), "refused failed 0 0");
            assert_eq!(only("", &[fault, "do='fix', at='700ms'"]), "confirmed done 1 1");
            assert_eq!(only("confirms=off", &[fault]), "sent lost 0 0");
        }
    }

    #[test]
    fn a_stall_loses_nothing_unless_it_outlasts_the_heartbeat() {
        assert_eq!(only("confirms=off", &["do='stall-publisher', message=1, for='9s'"]), "sent done 1 1");
        assert_eq!(only("confirms=off", &["do='stall-publisher', message=1"]), "sent lost 0 0");
        assert_eq!(
            only("confirms=off heartbeat=none", &["do='stall-publisher', message=1, for='5m'"]),
            "sent done 1 1"
        );
        // Four sends of five seconds each are over before a 10 s heartbeat gives the link up.
        assert_eq!(only("", &["do='stall-publisher', message=1"]), "unknown failed 0 0");
        assert_eq!(only("heartbeat=3s", &["do='stall-publisher', message=1"]), "confirmed done 1 1");
    }

    #[test]
    fn a_late_confirm_makes_a_duplicate() {
        for fault in ["do='slow-network', message=1", "do='block-broker', message=1, for='6s'"] {
            assert_eq!(only("idempotent=false", &[fault]), "confirmed done 2 2");
            assert_eq!(only("", &[fault]), "confirmed done 1 2");
        }
        assert_eq!(only("idempotent=false", &["do='block-broker', message=1"]), "confirmed done 1 1");
    }

    #[test]
    fn an_ack_marked_multiple_must_be_honoured() {
        assert_eq!(outcome("messages=3 honour-multiple=false resend=false", &[], 1), "unknown done 1 1");
        assert_eq!(outcome("messages=3 resend=false", &[], 1), "confirmed done 1 1");
    }
}

mod storing {
    use super::*;

    #[test]
    fn only_a_synced_write_survives_a_power_loss() {
        let (at_once, later) =
            (["do='crash-broker', message=1, when='confirmed'"], ["do='crash-broker', at='1m'"]);
        assert_eq!(only("count=0", &at_once), "confirmed stuck 0 0");
        assert_eq!(only("count=0 persistent=false", &at_once), "confirmed stuck 0 0");
        assert_eq!(only("count=0 queue-type=classic", &at_once), "confirmed lost 0 0");
        assert_eq!(only("count=0 queue-type=classic", &later), "confirmed stuck 0 0");
        assert_eq!(only("confirms=off", &["do='crash-broker', at='6ms'"]), "sent lost 0 0");
        assert_eq!(only("confirms=off", &["do='restart-broker', at='6ms'"]), "sent done 1 1");
    }

    #[test]
    fn a_clean_restart_keeps_persistent_messages_in_a_durable_queue() {
        let restart = ["do='restart-broker', message=1, when='confirmed'"];
        assert_eq!(only("count=0 queue-type=classic", &restart), "confirmed stuck 0 0");
        assert_eq!(only("count=0 queue-type=classic durable=false", &restart), "confirmed lost 0 0");
        assert_eq!(only("count=0 kind=folders", &restart), "confirmed stuck 0 0");
    }

    #[test]
    fn a_classic_queue_takes_back_the_shares_of_many_consumers_in_their_first_order() {
        let settings = "queue-type=classic messages=5000 window=5000 count=7 prefetch=0 work=2s";
        let events = Recording::of(scenario(settings, &["do='restart-broker', at='1s'"])).events;
        let again = events.iter().filter(|event| matches!(event.what, What::Delivering { again: true, .. }));
        assert!(again.map(|event| event.message).eq(1..=5000));
    }

    #[test]
    fn a_full_queue_refuses_the_newest_or_drops_the_oldest() {
        for broker in ["queue-type=classic", "kind=folders"] {
            let full = format!("{broker} count=0 max-length=2 confirms=each");
            assert_eq!(outcome(&full, &[], 3), "nacked failed 0 0");
            assert_eq!(outcome(&format!("{full} overflow=drop-head"), &[], 3), "confirmed dead 0 0");
            assert_eq!(
                outcome(&format!("{full} overflow=drop-head dead-letter=false"), &[], 3),
                "confirmed lost 0 0"
            );
            assert_eq!(outcome(&format!("{full} overflow=drop-head"), &[], 4), "confirmed stuck 0 0");
        }
    }
}

mod consuming {
    use super::*;

    const BROKERS: [&str; 3] = ["kind=rabbitmq", "kind=folders", "kind=amps"];

    #[test]
    fn a_crash_loses_what_was_acked_early_and_repeats_what_was_not() {
        for broker in BROKERS {
            let crash = |settings: &str, when| {
                only(
                    &format!("{broker} {settings}"),
                    &[&format!("do='crash-consumer', message=1, when='{when}'")],
                )
            };
            assert_eq!(crash("ack=on-receipt", "delivered"), "confirmed lost 0 1");
            assert_eq!(crash("ack=on-receipt", "delivering"), "confirmed done 1 2");
            assert_eq!(crash("idempotent=false", "delivered"), "confirmed done 1 2");
            assert_eq!(crash("idempotent=false", "worked"), "confirmed done 2 2");
            assert_eq!(crash("idempotent=false", "acking"), "confirmed done 1 1");
            assert_eq!(crash("", "worked"), "confirmed done 1 2");
            assert_eq!(crash("idempotency=check-then-record", "worked"), "confirmed done 2 2");
            assert_eq!(
                only(&format!("{broker} idempotent=false"), &["do='cut-consumer', message=1"]),
                "confirmed done 2 2"
            );
        }
    }

    #[test]
    fn rabbitmq_requeues_as_the_connection_ends_and_the_folders_wait_for_the_timeout() {
        let crash = ["do='crash-consumer', message=1"];
        let again = |settings| {
            times(settings, &crash, |what| matches!(what, What::Delivering { again: true, .. }))[0]
        };
        assert!(again("messages=1") < 2 * SECOND);
        assert_eq!(again("messages=1 kind=folders"), MINUTE + 7 * MS);
        assert_eq!(only("kind=folders timeout=none", &crash), "confirmed stuck 0 1");
    }

    #[test]
    fn a_timeout_gives_a_fresh_handler_and_does_not_stop_the_old_one() {
        for broker in BROKERS {
            assert_eq!(only(broker, &["do='hang-consumer', message=1"]), "confirmed done 1 2");
            assert_eq!(
                only(&format!("{broker} timeout=none"), &["do='hang-consumer', message=1"]),
                "confirmed stuck 0 1"
            );
            assert_eq!(only(&format!("{broker} work=90s idempotent=false"), &[]), "confirmed dead 3 3");
        }
        assert_eq!(only("kind=folders work=90s idempotent=false extend=true", &[]), "confirmed done 1 1");
    }

    #[test]
    fn poison_is_dead_after_its_attempts_and_holds_nobody_up() {
        let poison = ["do='poison', message=1"];
        for broker in
            BROKERS.into_iter().chain(["queue-type=classic", "backoff=none", "backoff-in=worker attempts=1"])
        {
            let deliveries = if broker.ends_with("=1") { 1 } else { 3 };
            assert_eq!(outcome(broker, &poison, 1), format!("confirmed dead 0 {deliveries}"), "{broker}");
            assert!(
                times(broker, &poison, |what| matches!(what, What::Worked { .. }))[3] < 200 * MS,
                "{broker}"
            );
        }
        assert!(
            times("backoff-in=worker jitter=none", &poison, |what| matches!(what, What::Worked { .. }))[0]
                > 6 * SECOND
        );
        assert_eq!(outcome("queue-type=classic on-failure=requeue", &poison, 2), "confirmed stuck 0 0");
    }

    #[test]
    fn what_is_given_up_on_needs_somewhere_to_go() {
        let poison = ["do='poison', message=1"];
        assert_eq!(only("dead-letter=false", &poison), "confirmed lost 0 3");
        assert_eq!(only("dead-queue=false queue-type=classic", &poison), "confirmed lost 0 3");
        assert_eq!(only("dead-queue=false", &poison), "confirmed stuck 0 3");
        assert_eq!(only("on-failure=swallow", &poison), "confirmed lost 0 1");
        assert_eq!(only("ack=on-receipt", &poison), "confirmed lost 0 1");
        assert_eq!(only("", &[poison[0], "do='purge', at='1m'"]), "confirmed lost 0 3");
    }

    #[test]
    fn a_redrive_helps_only_after_the_fix_and_with_a_fresh_count() {
        let (poison, fix, redrive) = ("do='poison', message=1", "do='fix', at='2h'", "do='redrive', at='3h'");
        for broker in BROKERS {
            assert_eq!(only(broker, &[poison, fix, redrive]), "confirmed done 1 4");
            assert_eq!(only(broker, &[poison, redrive]), "confirmed dead 0 6");
            assert!(
                only(&format!("{broker} redrive-resets=false"), &[poison, fix, redrive])
                    .starts_with("confirmed dead 0")
            );
        }
    }

    #[test]
    fn waits_double_from_twice_the_base_up_to_the_cap() {
        for broker in BROKERS {
            let run = scenario(
                &format!("{broker} messages=1 jitter=none attempts=6 backoff-cap=10s"),
                &["do='poison'"],
            );
            let wait = |event: &acklab::sim::Event| match event.what {
                What::Moved { to: Place::Waiting, until, .. } => Some((until - event.at) / SECOND),
                _ => None,
            };
            assert_eq!(
                Recording::of(run).events.iter().filter_map(wait).collect::<Vec<_>>(),
                [2, 4, 8, 10, 10]
            );
        }
    }

    /// These are what Chromium must give too; a change here changes every shared link's run.
    #[test]
    fn jitter_is_pinned_to_the_seed() {
        let waits = times("kind=folders messages=1", &["do='poison'"], |what| {
            matches!(what, What::Moved { reason: Reason::WaitOver, .. })
        });
        assert_eq!(waits, [578_516, 2_301_852]);
    }

    #[test]
    fn a_short_outage_heals_by_waiting() {
        let outage = ["do='outage', message=1, for='3s'"];
        assert_eq!(only("jitter=none", &outage), "confirmed done 1 3");
        assert_eq!(only("backoff=none", &outage), "confirmed dead 0 3");
    }
}

mod ending {
    use super::*;

    #[test]
    fn an_endless_run_stops_at_its_horizon_and_says_so() {
        let ending = |settings, actions| Run::finished(scenario(settings, actions)).ending().unwrap();
        assert_eq!(
            ending("messages=1 queue-type=classic ack=never", &[]),
            Ending::Horizon(Repeat::Delivery(1))
        );
        assert_eq!(
            ending(
                "messages=1 attempts=unlimited backoff=none latency=0ms work=0ms sync=0ms",
                &["do='poison'"]
            ),
            Ending::Horizon(Repeat::Delivery(1))
        );
        assert_eq!(ending("timeout=3h confirm-timeout=2h", &[]), Ending::Rest);
    }

    #[test]
    fn the_horizon_says_what_repeats() {
        let notes = Run::finished(scenario("messages=1 queue-type=classic ack=never", &[])).notes();
        assert_eq!(
            notes,
            ["The run stopped at its horizon: m1 is delivered again and again, and nothing changes."]
        );
        let held = Run::finished(scenario("messages=1 dead-queue=false", &["do='poison'"]));
        assert_eq!(held.ending(), Some(Ending::Horizon(Repeat::DeadLetter(1))));
    }

    #[test]
    fn a_run_goes_on_to_rest_however_far_off_its_timers_are() {
        for broker in ["kind=rabbitmq", "kind=folders", "kind=amps"] {
            assert_eq!(only(&format!("{broker} work=2h timeout=3h"), &[]), "confirmed done 1 1");
            assert_eq!(
                only(&format!("{broker} timeout=20days"), &["do='hang-consumer'"]),
                "confirmed done 1 2"
            );
            let waits = "backoff=fixed backoff-base=5h backoff-cap=5h jitter=none attempts=9";
            assert_eq!(only(&format!("{broker} {waits}"), &["do='poison'"]), "confirmed dead 0 9");
        }
        assert_eq!(only("kind=folders work=2h extend=true", &[]), "confirmed done 1 1");
        assert_eq!(only("count=0 ttl=168h", &[]), "confirmed dead 0 0");
        assert_eq!(only("ack=never attempts=500", &[]), "confirmed dead 1 500");
    }

    #[test]
    fn a_loop_goes_on_while_something_that_could_end_it_is_due() {
        let fate = |settings, actions| only(settings, actions).split(' ').nth(1).unwrap().to_owned();
        assert_eq!(fate("work=2h attempts=unlimited", &[]), "done");
        assert_eq!(fate("queue-type=classic ack=never ttl=168h", &[]), "dead");
        assert_eq!(fate("queue-type=classic on-failure=requeue ttl=30m", &["do='poison'"]), "dead");
        let late_fix = ["do='poison'", "do='fix', when='delivered', occurrence=2000"];
        assert_eq!(fate("attempts=unlimited", &late_fix), "done");
        // The second message hangs for hours, while the first goes round in minutes.
        let both = scenario(
            "kind=folders messages=2 prefetch=2 attempts=unlimited timeout=5h",
            &["do='poison', message=1", "do='hang-consumer', message=2"],
        );
        let run = Run::finished(both);
        assert!(
            run.ending() == Some(Ending::Horizon(Repeat::Delivery(1))) && run.ledger.outcome(2).is_clean()
        );
    }

    #[test]
    fn a_timed_action_or_a_long_fault_puts_the_horizon_off() {
        let run = Run::finished(scenario("messages=1", &["do='crash-broker', message=1, for='5h'"]));
        assert!(
            run.ending() == Some(Ending::Rest)
                && run.ledger.outcome(1).is_clean()
                && run.sim.now() > 5 * HOUR
        );
        assert_eq!(
            only("attempts=unlimited", &["do='poison'", "do='fix', at='2h'"]).split(' ').nth(1),
            Some("done")
        );
    }

    #[test]
    fn an_action_fires_at_its_occurrence_or_is_shown_as_not_fired() {
        let actions = [
            "do='poison'",
            "do='fix', when='delivered', occurrence=3",
            "do='nack', message=1, when='worked', occurrence=2",
        ];
        assert_eq!(only("", &actions), "confirmed done 1 3");
        let run = Run::finished(scenario("messages=1", &actions));
        assert_eq!(run.notes(), ["Action 3 (nack) was not fired: its moment never came."]);
    }
}

mod timing {
    use super::*;

    #[test]
    fn a_silent_link_is_given_up_after_two_to_three_heartbeats() {
        for (start, expected) in [(0, 30), (2, 30), (9, 30), (10, 40), (17, 40)] {
            let stall = format!("do='stall-consumer', at='{start}s', for='1m'");
            assert_eq!(
                times("", &[&stall], |what| *what == What::Disconnected(Reason::Stall)),
                [expected * SECOND]
            );
        }
        let given_up = |stall| times("", &[stall], |what| *what == What::Disconnected(Reason::Stall)).len();
        assert_eq!((given_up("do='stall-publisher', for='19s'"), given_up("do='stall-publisher'")), (0, 1));
    }

    #[test]
    fn a_repeat_takes_none_of_the_works_time() {
        for idempotency in ["atomic", "check-then-record"] {
            let (settings, cut) =
                (format!("messages=1 work=10s idempotency={idempotency}"), ["do='cut-consumer', message=1"]);
            let started = times(&settings, &cut, |what| *what == What::Delivered);
            assert_eq!(
                times(&settings, &cut, |what| *what == What::Worked { repeat: true, more: false }),
                started[1..]
            );
        }
    }

    #[test]
    fn a_crash_after_the_publishers_own_write_loses_the_message_unless_there_is_an_outbox() {
        let crash = ["do='crash-publisher', message=1, when='created'"];
        for broker in ["kind=rabbitmq", "kind=folders", "kind=amps"] {
            assert_eq!(only(&format!("{broker} outbox=false"), &crash), "unknown lost 0 0");
            assert_eq!(only(broker, &crash), "confirmed done 1 1");
        }
        assert_eq!(only("confirms=off", &crash), "sent done 1 1");
    }

    #[test]
    fn a_blocked_publisher_stops_once_the_sockets_are_full() {
        let block = ["do='block-broker', for='1m'"];
        let mut run = Run::new(scenario("messages=60000 window=60000 resends=1000 prefetch=0", &block));
        run.finish();
        let sends: u32 = run.ledger.ids().map(|id| u32::from(run.ledger.account(id).sends)).sum();
        assert!((120_000..=180_000).contains(&sends), "{sends}");
        assert_eq!(run.ledger.totals().summary(), "60,000 done");
    }
}

mod operator {
    use super::*;

    fn fates(settings: &str, actions: &[&str]) -> String {
        let run = Run::finished(scenario(&format!("messages=2 {settings}"), actions));
        run.ledger.ids().map(|id| run.ledger.outcome(id).fate.word()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_redrive_or_a_purge_that_names_a_message_takes_only_that_one() {
        let (poison, fix) = ("do='poison'", "do='fix', at='1m'");
        for broker in ["kind=rabbitmq", "kind=folders"] {
            assert_eq!(fates(broker, &[poison, fix, "do='redrive', at='2m', message=1"]), "done dead");
            assert_eq!(fates(broker, &[poison, fix, "do='redrive', at='2m'"]), "done done");
            assert_eq!(fates(broker, &[poison, "do='purge', message=2"]), "dead lost");
        }
    }

    #[test]
    fn a_fix_mends_only_the_faults_that_it_is_told_to() {
        let (first, second) = ("do='poison', message=1", "do='poison', message=2");
        assert_eq!(fates("attempts=9", &[first, "do='fix', at='1s', mends=1", second]), "done dead");
        assert_eq!(fates("attempts=9", &[first, "do='fix', at='1s'", second]), "done done");
    }

    #[test]
    fn a_fix_with_nothing_to_mend_does_not_claim_to() {
        let is_idle =
            |actions| times("", actions, |what| matches!(what, What::Fired { idle: true, .. })).len();
        assert_eq!((is_idle(&["do='fix'"]), is_idle(&["do='unbind'", "do='fix'"])), (1, 0));
    }

    #[test]
    fn retries_on_rabbitmq_share_a_few_wait_queues() {
        let run = Run::finished(scenario("messages=100 window=50", &["do='poison'"]));
        let waits: Vec<_> =
            run.sim.queue_names().into_iter().filter(|name| name.contains(".wait.")).collect();
        assert_eq!(waits.len(), 6, "{waits:?}");
    }
}
