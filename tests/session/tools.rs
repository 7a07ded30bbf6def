//! What the finder and Compare hand to the lab.

use std::rc::Rc;

use acklab::scenario::{Change, Scenario, Verb};
use acklab::session::{Command, Notice, Session};

use crate::{COMMENTED, apply, comments, fates, session, set, verbs};

fn play_found(toml: &str) -> Command {
    Command::PlayFound(Rc::new(Scenario::from_toml(toml).unwrap()))
}

const FOUND: &str = "publisher.messages = 1\naction = [{ do = 'outage' }]";

#[test]
fn the_finders_run_is_an_experiment() {
    let mut session = session(COMMENTED);
    apply(&mut session, [play_found(FOUND)]);
    assert_eq!((verbs(&session), fates(&session).len()), (vec![Verb::Outage], 1));
    assert_eq!((session.design().publisher.messages, &session.view.notice), (5, &Some(Notice::Found)));
    apply(&mut session, [Command::Reset]);
    assert_eq!(session.text(), COMMENTED);
}

#[test]
fn the_messages_of_the_finders_run_never_become_a_setting() {
    let mut first = session(COMMENTED);
    apply(&mut first, [play_found(FOUND), set("prefetch=2")]);
    let mut reloaded = Session::default();
    apply(&mut reloaded, [Command::Restore(Box::new(first.saved()))]);
    assert_eq!((reloaded.scenario(), reloaded.design()), (first.scenario(), first.design()));

    // As "Open B in the lab" does.
    let with = |change| Rc::new(reloaded.scenario().with(&Change::parse(change).unwrap()));
    for (second, shown, own) in [(with("prefetch=3"), 1, 5), (with("messages=2"), 2, 2)] {
        apply(&mut first, [Command::UseSetUp(second)]);
        assert_eq!((first.scenario().publisher.messages, first.design().publisher.messages), (shown, own));
    }
}

#[test]
fn a_fix_is_written_into_the_text_without_the_finders_run() {
    let mut session = session(COMMENTED);
    apply(&mut session, [play_found(FOUND)]);
    assert_eq!(session.with_settings_alone(), None);
    apply(&mut session, [set("mandatory=true")]);
    let (mended, shown) = (session.with_settings_alone().unwrap(), session.scenario().clone());
    assert_eq!((mended.publisher.mandatory, mended.publisher.messages), (true, 5));
    assert_eq!(mended.actions, session.document.scenario.actions);
    apply(&mut session, [Command::AdoptSettings]);
    assert_eq!((&*session.document.scenario, session.scenario()), (&mended, &shown));
    assert_eq!(comments(&session.document.text), comments(COMMENTED));
    apply(&mut session, [Command::Undo]);
    assert_eq!(session.document.text, COMMENTED);
}

#[test]
fn a_fault_that_the_finder_shares_with_the_author_is_not_listed_as_left_out() {
    let mut session = session("action = [{ do = 'outage' }, { do = 'poison', message = 2 }]");
    apply(&mut session, [play_found(FOUND)]);
    let lines = session.experiment.describe(session.scenario());
    let left_out = Vec::from_iter(lines.iter().filter(|line| line.starts_with("Left out")));
    assert!(left_out.len() == 1 && left_out[0].contains("Poison"), "{lines:?}");
}

#[test]
fn an_accepted_risk_is_written_once_and_the_experiment_stays() {
    let mut session = session(COMMENTED);
    let accept = |name: &str| Command::Accept(name.into());
    apply(
        &mut session,
        [play_found(FOUND), accept("no-loss/unroutable"), accept("no-stuck"), accept("no-stuck")],
    );
    assert_eq!(session.document.scenario.check.accept, ["no-loss/unroutable", "no-stuck"]);
    assert!(session.document.text.contains(COMMENTED), "{}", session.document.text);
    assert_eq!(verbs(&session), [Verb::Outage]);
}

#[test]
fn compare_suggests_afresh_once_the_lab_has_taken_up_its_differences() {
    let mut session =
        session("consumer.ack = 'on-receipt'\naction = [{ do = 'crash-consumer', message = 1 }]");
    let suggested = session.suggested_differences();
    apply(&mut session, [Command::Compare(suggested), set("routing-key=typo"), set("mandatory=false")]);
    assert_eq!(session.suggested_differences(), None);
    apply(&mut session, [set("ack=after-work")]);
    assert!(session.suggested_differences().is_some_and(|them| them[0].starts_with("publisher.")));
}
