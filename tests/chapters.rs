//! A story's chapters, played through the store as its controls do.

use acklab::guide::audit;
use acklab::scenario::Scenario;
use acklab::session::{Command, GuideCommand, Session};

const FRONT: &str = include_str!("../scenarios/front.toml");

fn opened() -> Session {
    let mut session = Session::default();
    session.apply(Command::Open(FRONT.into())).unwrap();
    session
}

/// Gives the tone of the verdict.
fn play(session: &mut Session, command: GuideCommand) -> &'static str {
    session.apply(Command::Guide(command)).unwrap();
    session.apply(Command::Finish).unwrap();
    session.verdict().expect("the author has words for it").tone
}

#[test]
fn every_move_of_the_front_page_does_what_it_says() {
    assert_eq!(audit(&Scenario::from_toml(FRONT).unwrap()), [""; 0]);
}

#[test]
fn a_move_that_does_not_mend_is_reported() {
    let flaws = |set| audit(&Scenario::from_toml(&FRONT.replace("ack=after-work", set)).unwrap());
    assert!(flaws("prefetch=2")[0].starts_with("chapter 3, move 2: "));
    assert_eq!(flaws("mandatory=true")[0], "chapter 3, move 2: it is made before the learner does anything");
}

#[test]
fn any_three_presses_end_in_words_and_only_all_moves_win() {
    for chapter in 0..4 {
        let moves = opened().scenario().chapters[chapter].moves.len();
        for presses in 0..moves.pow(3) {
            let mut session = opened();
            assert_eq!(play(&mut session, GuideCommand::TurnTo(chapter)), "plain");
            for index in [presses % moves, presses / moves % moves, presses / moves / moves] {
                let tone = play(&mut session, GuideCommand::Move(index));
                assert_eq!(tone == "good", !session.moves_made().contains(&false));
            }
        }
    }
}

#[test]
fn a_run_from_elsewhere_is_not_given_the_authors_words() {
    let mut session = opened();
    assert_eq!(play(&mut session, GuideCommand::Move(0)), "bad");
    session.apply(Command::Amend(session.text().replace("messages = 2", "messages = 3"))).unwrap();
    session.apply(Command::Finish).unwrap();
    assert_eq!(session.verdict(), None);
    assert_eq!(play(&mut session, GuideCommand::Move(0)), "bad");
}

#[test]
fn a_chapter_that_cannot_be_played_is_refused() {
    let cause = |text: &str| Scenario::from_toml(text).unwrap_err().cause;
    assert!(cause("[[chapter]]\ntitle = 'a'").contains("[[chapter.move]]"));
    assert!(
        cause("[[chapter]]\ntitle = 'a'\nmove = [{ label = 'b', say = 'c' }]")
            .contains("one of `set` and `action`")
    );
    assert!(cause(&format!("{FRONT}\n[[step]]\nsay = 'a'")).contains("takes no step"));
}

#[test]
fn an_order_that_is_sent_again_is_no_longer_shown_as_failed() {
    let mut session = opened();
    let mut truths_after = |command| {
        play(&mut session, command);
        Vec::from_iter(session.stage(700).truths().into_iter().map(|it| (it.tone, it.count)))
    };
    truths_after(GuideCommand::TurnTo(1));
    truths_after(GuideCommand::Move(0));
    assert_eq!(truths_after(GuideCommand::Move(1)), [("good", 1), ("warning", 1)]);
    assert_eq!(truths_after(GuideCommand::Move(2)), [("good", 2)]);
}

#[test]
fn a_move_can_change_one_service() {
    let story = "publisher.messages = 1
        service = [{ name = 'Payment', idempotent = false }]
        [[chapter]]
        title = 'Paid twice'
        [[chapter.move]]
        label = 'Crash'
        say = 'Twice.'
        action = [{ do = 'crash-consumer', message = 1, when = 'worked' }]
        expect = [{ worked = 2 }]
        [[chapter.move]]
        label = 'Idempotent'
        say = 'Once.'
        set = ['service.Payment.idempotent=true']
        expect = [{ worked = 1 }]";
    let mut session = Session::default();
    session.apply(Command::Open(story.into())).unwrap();
    assert_eq!(play(&mut session, GuideCommand::Move(0)), "warning");
    assert_eq!(play(&mut session, GuideCommand::Move(1)), "good");
    assert_eq!(session.moves_made(), [true, true]);
}
