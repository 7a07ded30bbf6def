//! Fault buttons, wherever the run stands.

use acklab::scenario::{Action, BrokerKind, Fate, Moment, Scenario, Verb};
use acklab::session::{Command, Notice, Session};

use crate::{OPENING, apply, fates, press, session, set, verbs};

#[test]
fn every_press_fires_and_keeps_the_past_wherever_the_run_stands() {
    for kind in BrokerKind::ALL {
        let scenario = Scenario::defaults(*kind);
        for verb in Verb::ALL.iter().filter(|verb| scenario.admits(**verb)) {
            for shown in [0, 1, 7, 20, usize::MAX] {
                let mut session = session(&scenario.to_toml());
                apply(&mut session, [Command::Seek(shown)]);
                let past = session.recording().events[..session.position()].to_vec();
                apply(&mut session, [press(*verb)]);
                let case = format!("{verb:?} on {kind:?} at {shown}");
                assert!(session.recording().events.starts_with(&past), "{case}");
                assert!(session.recording().ledger().fired.iter().all(Option::is_some), "{case}");
                assert!(session.armed().is_some() && session.view.playing, "{case}");
            }
        }
    }
}

#[test]
fn any_two_presses_take_effect_in_the_order_pressed() {
    let verbs = || Verb::ALL.iter().filter(|verb| Scenario::default().admits(**verb));
    for (first, second) in verbs().flat_map(|first| verbs().map(move |second| (first, second))) {
        for shown in [0, usize::MAX] {
            let mut session = session("publisher.messages = 2");
            apply(&mut session, [Command::Seek(shown), press(*first), Command::Tick, press(*second)]);
            let fired = &session.recording().ledger().fired;
            assert!(
                fired.iter().all(Option::is_some) && fired.is_sorted(),
                "{first:?}, {second:?}: {fired:?}"
            );
        }
    }
}

#[test]
fn a_redrive_that_is_pressed_before_the_fix_has_come_waits_for_it() {
    let mut session =
        session("publisher.messages = 1\nconsumer.backoff = 'none'\naction = [{ do = 'poison' }]");
    apply(
        &mut session,
        [Command::Finish, press(Verb::Fix), Command::Tick, Command::Tick, press(Verb::Redrive)],
    );
    assert_eq!(fates(&session), [Fate::Done]);
}

#[test]
fn a_fault_pressed_at_rest_publishes_a_message_to_happen_to() {
    let mut session = session("publisher.confirms = 'off'");
    apply(&mut session, [Command::Finish, press(Verb::CutPublisher)]);
    assert_eq!(fates(&session)[5], Fate::Lost);
    apply(&mut session, [set("confirms=each")]);
    assert_eq!((session.view.shown, fates(&session)[5]), (0, Fate::Done));
}

#[test]
fn acting_in_the_past_says_which_faults_it_cuts_off_and_undo_brings_them_back() {
    let mut session = session("[[action]]\ndo = 'poison'\nmessage = 4");
    let before = session.scenario().clone();
    apply(&mut session, [Command::Finish, Command::Seek(2), Command::Here(Verb::CutPublisher)]);
    assert_eq!(session.scenario().actions, [Action::at_moment(Verb::CutPublisher, 2, Moment::Sent, 1)]);
    assert_eq!(session.view.notice, Some(Notice::CutOff(before.actions.clone())));
    apply(&mut session, [Command::Undo]);
    assert_eq!((session.scenario(), session.view.shown, session.notice()), (&before, 2, None));
}

#[test]
fn acting_in_the_past_keeps_the_authors_fix() {
    let mut session = session(OPENING);
    apply(&mut session, [Command::Finish, Command::Back, press(Verb::Poison)]);
    assert_eq!(verbs(&session), [Verb::Unbind, Verb::Fix, Verb::Publish, Verb::Poison]);
    assert_eq!(fates(&session), [Fate::Done, Fate::Lost, Fate::Dead]);
}

#[test]
fn the_authors_fix_mends_only_the_authors_faults() {
    for (verb, fate) in [(Verb::Poison, Fate::Dead), (Verb::Revoke, Fate::Failed)] {
        let mut session = session(OPENING);
        apply(&mut session, [press(verb)]);
        assert_eq!(fates(&session)[0], fate, "{verb:?}");
        let (mut reloaded, saved) = (Session::default(), Box::new(session.saved()));
        apply(&mut reloaded, [Command::Restore(saved)]);
        assert_eq!(reloaded.experiment, session.experiment);
    }
    let mut session = session(OPENING);
    apply(&mut session, [press(Verb::Poison), Command::Finish, press(Verb::Fix), press(Verb::Redrive)]);
    assert_eq!(fates(&session)[0], Fate::Done);
}

#[test]
fn the_closing_sentence_is_about_the_last_press() {
    let mut session = session(OPENING);
    for verb in Verb::ALL.iter().filter(|verb| verb.is_fault() && Scenario::default().admits(**verb)) {
        apply(&mut session, [Command::Reset, Command::Finish, press(*verb), Command::Finish]);
        let (closing, pressed) = (session.caption().1, session.scenario().actions.last().unwrap());
        assert!(closing[0].contains(&session.scenario().describe(pressed)), "{closing:?}");
        assert!(closing[1].contains("m3") && !closing[1].contains("m2"), "{closing:?}");
    }
}

#[test]
fn a_fix_with_nothing_to_mend_says_so() {
    let mut session = session("publisher.routing-key = 'ordr.created'");
    apply(&mut session, [Command::Finish, press(Verb::Fix), Command::Finish]);
    assert!(session.caption().1.contains(&acklab::say!(event_nothing_to_fix.sentence)));
}

#[test]
fn a_fault_that_is_still_to_come_survives_a_press() {
    let mut session = session("[[action]]\ndo = 'poison'\nmessage = 4");
    apply(&mut session, [Command::Seek(2), press(Verb::Nack)]);
    assert_eq!(verbs(&session), [Verb::Poison, Verb::Nack]);
    apply(&mut session, [Command::Reset]);
    assert_eq!((verbs(&session), session.view.shown), (vec![Verb::Poison], 0));
}
