//! Present: the slides of a lab, and what going through them does to it.

use acklab::lecture::{Content, Kind, Lecture, diagram, sentences};
use acklab::scenario::{Change, Scenario};
use acklab::session::{Command, Session, Tool};

const ASSIGNMENT: &str = include_str!("inputs/homework.toml");

struct Room {
    session: Session,
    lecture: Lecture,
}

impl Room {
    fn of(text: &str, changes: &[&str]) -> Room {
        let (mut session, mut lecture) = (Session::default(), Lecture::default());
        session.apply(Command::Open(text.into())).unwrap();
        session
            .apply(Command::Change(changes.iter().map(|it| Change::parse(it).unwrap()).collect()))
            .unwrap();
        session.apply(Command::Show(Some(Tool::Present))).unwrap();
        lecture.open(&session);
        let mut room = Room { session, lecture };
        room.press(|_| ());
        room
    }

    fn press(&mut self, key: fn(&mut Lecture)) {
        key(&mut self.lecture);
        while let Some(command) = self.lecture.next_command(&self.session) {
            self.session.apply(command).unwrap();
        }
    }

    fn slide(&self) -> (Content, String) {
        let slide = self.lecture.slide().unwrap();
        assert_eq!(slide.shown, self.session.view.shown);
        (slide.content.clone(), slide.sentence(&self.session))
    }

    fn all(&mut self) -> Vec<(Content, String)> {
        let mut slides = vec![self.slide()];
        while !self.lecture.is_at_end() {
            self.press(Lecture::forward);
            slides.push(self.slide());
        }
        slides
    }
}

#[test]
fn a_prediction_is_put_before_the_run_and_revealed_after_it() {
    let slides = Room::of(ASSIGNMENT, &[]).all();
    let place = |content: Content| slides.iter().position(|slide| slide.0 == content).unwrap();
    let question = |index, is_revealed| place(Content::Question { index, is_revealed });
    let remark = |text: &str| place(Content::Sentence(Kind::Remark, text.into()));
    assert_eq!(question(0, false), 0);
    assert_eq!(remark("The broker has it.") + 1, remark("Now it looks for a binding."));
    assert_eq!(place(Content::End) + 1, question(0, true));
    assert!(question(0, true) < question(1, false) && question(1, false) + 1 == question(1, true));
    assert_eq!(slides[question(1, true) + 1].1, "It returns a message that matches no queue.");
    assert_eq!(slides.last().unwrap().1, "Only the right key reaches the queue.");
}

#[test]
fn every_ready_scenario_goes_back_as_it_went_on_and_explains_nothing_twice() {
    for entry in std::fs::read_dir("scenarios").unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let Some(written) = Scenario::from_toml(&text).ok().filter(|it| it.message_count() <= 10) else {
            continue;
        };
        let mut room = Room::of(&text, &[]);
        let slides = room.all();
        for run in slides.split(|slide| matches!(slide.0, Content::Sentence(Kind::Change, _))) {
            let reasons =
                Vec::from_iter(run.iter().filter(|it| matches!(it.0, Content::Sentence(Kind::Reason, _))));
            assert!(
                reasons.iter().enumerate().all(|(at, it)| !reasons[..at].contains(it)),
                "{}",
                written.title
            );
        }
        for expected in slides.iter().rev() {
            assert_eq!(&room.slide(), expected, "{}", written.title);
            assert!(!expected.1.is_empty());
            room.press(Lecture::back);
        }
        assert!(room.lecture.is_at_start());
    }
}

#[test]
fn a_lecture_answers_nothing_and_leaves_the_lab_as_it_was() {
    let mut room = Room::of(ASSIGNMENT, &["routing-key=other"]);
    let before = room.session.saved();
    let slides = room.all();
    // The lecturer's own run comes first, and the questions are asked of the author's.
    assert!(matches!(slides[0].0, Content::Sentence(Kind::Opening, _)));
    assert_eq!(slides.iter().filter(|slide| slide.0 == Content::End).count(), 4);
    room.session.apply(Command::Show(None)).unwrap();
    assert_eq!(room.session.saved(), before);
    assert_eq!(room.session.scenario().publisher.routing_key, "other");
    room.session.apply(Command::Undo).unwrap();
    assert!(room.session.experiment.is_empty());
}

#[test]
fn a_student_copy_asks_and_reveals_nothing() {
    let slides = Room::of(&Scenario::from_toml(ASSIGNMENT).unwrap().student_copy().to_toml(), &[]).all();
    let asked = slides.iter().filter_map(|slide| match slide.0 {
        Content::Question { is_revealed, .. } => Some(is_revealed),
        _ => None,
    });
    assert_eq!(Vec::from_iter(asked), [false, false]);
    assert!(!slides.iter().any(|slide| matches!(slide.0, Content::Sentence(Kind::Change | Kind::Reason, _))));
}

#[test]
fn skipping_goes_to_the_end_of_the_run_but_never_past_a_question() {
    let mut room = Room::of(ASSIGNMENT, &[]);
    room.press(Lecture::skip_run);
    assert!(room.lecture.is_at_start());
    room.press(Lecture::forward);
    room.press(Lecture::skip_run);
    assert_eq!(room.slide().0, Content::End);
}

#[test]
fn a_crash_stays_in_the_picture_to_the_end() {
    let mut room = Room::of(
        "publisher.messages = 5\n[[action]]\ndo = 'crash-consumer'\nmessage = 1\nwhen = 'worked'",
        &[],
    );
    let (mut drawn, mut has_crashed) = (0, false);
    while !room.lecture.is_at_end() {
        room.press(Lecture::forward);
        let mut picture = String::new();
        diagram(&room.session, 730, 296).write(&mut picture);
        has_crashed |= room.slide().1.contains("crash");
        assert_eq!(picture.contains("crash"), has_crashed, "{picture}");
        assert!(picture.matches("class=\"slot\"").count() <= 8);
        drawn += usize::from(has_crashed);
    }
    assert!(drawn > 8);
}

#[test]
fn a_paragraph_is_cut_where_a_reader_would() {
    let expected = [
        "It took 1.5 s, e.g. Ann's order.",
        "m1 is in `a. B` now!",
        "He said “go.”",
        "The key is order.created.",
        "Přišla 3. zpráva.",
    ];
    assert_eq!(sentences(&expected.join(" ")), expected);
    assert_eq!(sentences(" "), [""; 0]);
}
