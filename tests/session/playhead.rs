//! Moving through a run.

use acklab::diagram::RowKind;
use acklab::run::{Mark, Scene};
use acklab::scenario::Verb;
use acklab::session::{Command, Session};

use crate::{apply, generate, press, session, set};

#[test]
fn the_rows_of_the_ledger_agree_with_its_counts_at_every_step() {
    for toml in ["publisher.messages = 100", "publisher = { routing-key = 'typo', confirms = 'off' }"] {
        let mut session = session(&format!("view.fold = false\n{toml}"));
        while !session.is_finished() {
            apply(&mut session, [Command::Forward]);
            let (entries, last) = (session.listing().entries, *session.scene.ledger.ids().end());
            let ends = entries.iter().skip(1).map(|entry| entry.first).chain([last + 1]);
            let done = entries.iter().zip(ends).filter(|(entry, _)| entry.truth.tone == "good");
            let done: u32 = done.map(|(entry, end)| end - entry.first).sum();
            assert_eq!(done, session.scene.count(Mark::DoneOnce), "{entries:?}");
            assert!(entries.iter().all(|entry| !entry.truth.words.contains("lost")), "{entries:?}");
        }
    }
}

#[test]
fn commands_wait_in_order_behind_a_long_run_which_can_be_stopped() {
    let mut session = session("");
    let commands = || [set("messages=3000"), press(Verb::Poison), Command::Finish];
    commands().into_iter().for_each(|command| session.send(command));
    session.work(&|| true);
    assert!(session.steps_simulated().is_some());
    assert!(session.apply(Command::Stop).is_err());
    assert!(!session.is_busy() && session.experiment.is_empty() && !session.can_undo());

    commands().into_iter().for_each(|command| session.send(command));
    let mut slices = 0;
    while session.is_busy() {
        session.work(&|| true);
        slices += 1;
    }
    assert!(slices > 20 && session.is_finished());
    assert_eq!(session.scene.ledger.totals().summary(), "2,999 done, 1 in dead/");
}

#[test]
fn an_instant_looks_the_same_however_it_is_reached() {
    use Mark::*;
    const MARKS: [Mark; 9] = [Inbox, Waiting, Processing, Done, Dead, Lost, Failed, Twice, Unconfirmed];
    let look = |scene: &Scene| (MARKS.map(|mark| scene.marked(mark, 99)), scene.writes);
    for scenario in generate::sample(60) {
        let (mut stepped, mut sought) = (session(&scenario.to_toml()), session(&scenario.to_toml()));
        for shown in 1..=stepped.replay.diagram.rows.len().min(60) {
            apply(&mut stepped, [Command::Forward]);
            apply(&mut sought, [Command::Seek(shown + 9), Command::Seek(shown)]);
            assert_eq!(look(&stepped.scene), look(&sought.scene));
            for (mark, listed) in MARKS.into_iter().zip(look(&stepped.scene).0) {
                let all = stepped.scene.ledger.ids().filter(|id| stepped.scene.has(*id, mark));
                assert!(all.eq(listed.iter().copied()));
            }
        }
        apply(&mut stepped, [Command::Finish]);
        assert_eq!(stepped.scene.ledger.totals(), stepped.recording().ledger().totals());
    }
}

#[test]
fn a_long_run_folds_all_but_what_is_new_or_selected() {
    let mut session = session("publisher.messages = 5000\n[[action]]\ndo = 'poison'\nmessage = 2500");
    let drawn = |session: &Session, id| {
        session.replay.diagram.rows.iter().any(|row| row.messages(session.recording()) == [id])
    };
    assert!(
        session.replay.diagram.rows.len() < 100
            && session.replay.diagram.rows.iter().any(|row| matches!(row.kind, RowKind::Fold(_)))
    );
    assert!(drawn(&session, 2500) && !drawn(&session, 1000));
    apply(&mut session, [Command::Select(Some(1000))]);
    assert!(drawn(&session, 1000));
}
