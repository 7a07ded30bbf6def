//! What holds of every run, over random settings and actions.

mod generate;

use acklab::analysis::{Ending, Recording, Run};
use acklab::scenario::{BrokerKind, Fate, Promise, Scenario, Verb};
use acklab::sim::Place;
use proptest::prelude::*;

proptest! {
    #![proptest_config(generate::seeded(300))]

    #[test]
    fn a_run_repeats_exactly_from_its_file_and_from_its_link(scenario in generate::any_scenario()) {
        let reread = Scenario::from_link(&scenario.to_link()).unwrap();
        prop_assert_eq!(&reread, &scenario);
        prop_assert!(Recording::of(reread).events == Recording::of(scenario).events);
    }

    #[test]
    fn every_run_ends_with_time_going_forward_and_a_reason_for_each_message(scenario in generate::any_scenario()) {
        let recording = Recording::of(scenario);
        prop_assert!(recording.events.is_sorted_by_key(|event| event.at));
        for message in recording.report().messages {
            prop_assert!(message.why.ends_with('.') && !message.why.contains('{'), "{}", message.why);
        }
    }

    /// The ledger counts copies from events alone, and the broker keeps them in its queues: they must agree.
    #[test]
    fn no_message_leaves_the_ledgers_account(scenario in generate::any_scenario()) {
        let text = scenario.to_toml();
        let mut run = Run::new(scenario);
        for _ in 0..3_000 {
            if !run.step() {
                break;
            }
            let held = run.sim.holdings();
            prop_assert_eq!(run.ledger.ids().count() as u32, run.sim.message_count());
            for id in run.ledger.ids() {
                for place in [Place::Inbox, Place::Waiting, Place::Processing, Place::Held, Place::Dead] {
                    let counted: usize = run.ledger.lines(id).iter().map(|line| usize::from(line.copies(place))).sum();
                    let real = held.iter().filter(|copy| **copy == (id, place)).count();
                    prop_assert_eq!(counted, real, "m{} in {:?} of\n{}", id, place, text);
                }
            }
        }
    }

    #[test]
    fn a_message_is_lost_only_for_a_reason_that_the_run_showed(scenario in generate::any_scenario()) {
        let run = Run::finished(scenario);
        for id in run.ledger.ids().filter(|id| run.ledger.outcome(*id).fate == Fate::Lost && !run.scenario().has_topology()) {
            let (account, line) = (run.ledger.account(id), run.ledger.lines(id)[0]);
            prop_assert!(account.missed.is_some() || line.left.is_some() || account.sends == 0, "m{} of\n{}", id, run.scenario().to_toml());
        }
    }

    #[test]
    fn under_the_default_settings_no_fault_loses_repeats_or_strands_a_message(
        kind in prop_oneof![Just(BrokerKind::Rabbitmq), Just(BrokerKind::Folders)],
        actions in generate::actions(8),
    ) {
        let mut scenario = Scenario::defaults(kind);
        // A purge is an operator's choice to lose what is in dead/.
        scenario.actions = actions.into_iter().filter(|it| it.verb != Verb::Purge && scenario.admits(it.verb)).collect();
        let run = Run::finished(scenario);
        prop_assert_eq!(run.ending(), Some(Ending::Rest));
        for promise in Promise::ALL {
            prop_assert_eq!(run.ledger.breach(*promise), None, "{:?} in\n{}", promise, run.scenario().to_toml());
        }
    }
}

/// The twin of the last property: the same kinds of run do break each promise once the settings are careless.
#[test]
fn careless_settings_break_every_promise_in_some_run() {
    let runs: Vec<Run> = generate::sample(200).into_iter().map(Run::finished).collect();
    for promise in Promise::ALL {
        assert!(runs.iter().any(|run| run.ledger.breach(*promise).is_some()), "{promise:?}");
    }
}
