//! Homework: the student copy, the hand-in file and its marks.

mod command;

use std::fs;
use std::path::Path;

use acklab::homework::{Grader, HAND_IN_BYTES_MAX, HandIn, Marks, Row};
use acklab::job::at_once;
use acklab::scenario::{Change, Panel, Scenario, Verb};
use acklab::session::{ATTEMPTS_MAX, Command, GuideCommand, Session};
use command::acklab;

const ASSIGNMENT: &str = include_str!("inputs/homework.toml");
const FINDER: &str = r#"
[consumer]
ack = "on-receipt"
idempotent = false
[view]
controls = ["ack", "idempotent", "prefetch"]
panels = ["settings"]
faults = []
[[task]]
goal = "Leave no way to lose or repeat work."
needs = "finder"
set = ["ack=after-work", "idempotent=true"]
"#;

fn read(text: &str) -> Scenario {
    Scenario::from_toml(text).unwrap()
}

fn student_copy(text: &str) -> String {
    read(text).student_copy().to_toml()
}

/// Gives the answers in turn, each as a question and a choice, and then makes each change and plays its run.
fn work(text: &str, answers: &[(usize, usize)], changes: &[&str]) -> Session {
    let mut session = Session::default();
    session.apply(Command::Open(text.into())).unwrap();
    for &(question, answer) in answers {
        session.apply(Command::Guide(GuideCommand::TurnTo(question))).unwrap();
        session.apply(Command::Guide(GuideCommand::Choose(answer))).unwrap();
    }
    changes.iter().for_each(|text| change(&mut session, text));
    session
}

fn change(session: &mut Session, text: &str) {
    session.apply(Command::Change(vec![Change::parse(text).unwrap()])).unwrap();
    session.apply(Command::Finish).unwrap();
}

fn hand_in(session: &Session) -> HandIn {
    HandIn::of(session, "Jana Nováková").unwrap()
}

fn marks(assignment: &str, files: &[&str]) -> Marks {
    at_once(async |meter| {
        let mut grader = Grader::new(&read(assignment), meter).await.unwrap();
        let mut marks = grader.marks();
        for text in files {
            marks.rows.push(grader.mark("a.json", Ok(text), meter).await);
        }
        marks
    })
}

/// As in "1001", or else the note.
fn mark(assignment: &str, hand_in: &HandIn) -> String {
    let Row { items, note, .. } = marks(assignment, &[&hand_in.text()]).rows.remove(0);
    items.map_or(note, |items| items.iter().map(|right| if *right { '1' } else { '0' }).collect())
}

const BOTH_TASKS: [&str; 2] = ["mandatory=true", "routing-key=order.created"];

#[test]
fn the_marks_are_the_labs_own_score_though_each_task_took_another_run() {
    let session = work(ASSIGNMENT, &[(0, 1), (1, 0), (1, 1)], &BOTH_TASKS);
    assert_eq!(session.guide.as_ref().unwrap().score().correct, 3);
    assert_eq!(mark(ASSIGNMENT, &hand_in(&session)), "1011");
    assert_eq!(mark(ASSIGNMENT, &hand_in(&work(ASSIGNMENT, &[], &[]))), "0000");
}

#[test]
fn any_order_of_changes_earns_the_ticks_that_the_lab_gave() {
    let changes = ["mandatory=true", "mandatory=false", "routing-key=order.created", "routing-key=other"];
    let mut outcomes = std::collections::BTreeSet::new();
    for number in 0..64 {
        let made = [0, 2, 4].map(|shift| changes[number >> shift & 3]);
        let ticks = work(ASSIGNMENT, &[], &made).guide.unwrap().progress.state();
        let marked = mark(ASSIGNMENT, &hand_in(&work(&student_copy(ASSIGNMENT), &[], &made)));
        assert!(ticks.ends_with(&marked[2..]), "{made:?}: {ticks} and {marked}");
        outcomes.insert(marked);
    }
    assert!(outcomes.len() >= 3, "{outcomes:?}");
}

#[test]
fn a_tick_that_no_run_earned_gets_no_mark() {
    let mut session = work(ASSIGNMENT, &[], &[]);
    let forged = session.guide.as_ref().unwrap().progress.state().replace("-.00", "-.11");
    session.apply(Command::Guide(GuideCommand::Restore(forged))).unwrap();
    assert_eq!(session.guide.as_ref().unwrap().score().correct, 2);
    assert_eq!(mark(ASSIGNMENT, &hand_in(&session)), "0000");
}

#[test]
fn a_learners_own_goals_and_answers_count_for_nothing() {
    let eased = ASSIGNMENT.replace(r#"{ fate = "done" }"#, r#"{ fate = "failed" }"#);
    let session = work(&eased, &[], &["mandatory=true"]);
    assert_eq!(mark(&eased, &hand_in(&session)).chars().nth(2), Some('1'));
    assert_eq!(mark(ASSIGNMENT, &hand_in(&session)), "0010");

    let rekeyed = ASSIGNMENT
        .replace("right = true", "")
        .replace("say = \"A durable queue\"", "say = \"A durable queue\"\nright = true");
    let answered = hand_in(&work(ASSIGNMENT, &[(1, 2)], &[]));
    assert_eq!((mark(ASSIGNMENT, &answered), mark(&rekeyed, &answered)), ("0000".into(), "0100".into()));
}

#[test]
fn a_setting_or_a_fault_that_the_lab_does_not_offer_earns_nothing() {
    let session = work(ASSIGNMENT, &[], &["persistent=false", "mandatory=true"]);
    assert_eq!(mark(ASSIGNMENT, &hand_in(&session)), "0000");
    assert!(marks(ASSIGNMENT, &[&hand_in(&session).text()]).rows[0].note.contains("does not offer"));
    let offered = ASSIGNMENT.replace(r#"controls = ["#, r#"controls = ["persistent", "#);
    assert_eq!(mark(&offered, &hand_in(&session)), "0010");
    let with_no_panel = offered.replace(r#"panels = ["settings", "#, "panels = [");
    assert_eq!(mark(&with_no_panel, &hand_in(&session)), "0000");

    let lab = "view = { panels = [], faults = [] }\npublisher.messages = 1\nconsumer.idempotent = false\n\
               [[task]]\ngoal = 'Have it done twice.'\nexpect = [{ worked = 2 }]";
    let mut session = work(lab, &[], &[]);
    session.apply(Command::Arm(Verb::CrashConsumer, Some(acklab::scenario::Moment::Worked))).unwrap();
    assert_eq!(mark(lab, &hand_in(&session)), "0");
    assert_eq!(mark(&lab.replace("faults = []", "faults = ['crash-consumer']"), &hand_in(&session)), "1");
}

#[test]
fn the_finder_judges_its_task_again() {
    for (changes, expected) in
        [(&["ack=after-work"][..], "0"), (&["ack=after-work", "idempotent=true", "ack=never"], "1")]
    {
        assert_eq!(
            mark(FINDER, &hand_in(&work(&student_copy(FINDER), &[], changes))),
            expected,
            "{changes:?}"
        );
    }
}

#[test]
fn a_student_copy_has_no_answer_and_says_nothing_of_what_is_right() {
    let copy = student_copy(ASSIGNMENT);
    for secret in
        ["right", "why", "expect", "hints", "set =", "Marking note", "order.created", "mandatory=true"]
    {
        assert!(!copy.contains(secret), "{secret} in {copy}");
    }
    let session = work(&copy, &[(0, 0), (0, 1), (1, 1), (1, 0)], &BOTH_TASKS);
    assert_eq!(session.guide.as_ref().unwrap().score().correct, 0);
    // The last choice counts, since the lab gave no verdict on the first.
    assert_eq!(mark(ASSIGNMENT, &hand_in(&session)), "1011");
    let open_panels = student_copy(&ASSIGNMENT.replace("panels =", "# "));
    assert!(
        [Panel::Finder, Panel::Compare, Panel::Text]
            .iter()
            .all(|panel| !read(&open_panels).shows_learners(*panel))
    );
}

/// Every ready assignment, solved as its author says, in the lab and in its student copy.
#[test]
fn the_authors_solution_has_full_marks_through_a_student_copy() {
    let mut seen = 0;
    for entry in fs::read_dir("scenarios").unwrap() {
        let text = fs::read_to_string(entry.unwrap().path()).unwrap();
        let Some(written) = Scenario::from_toml(&text).ok().filter(|it| !it.tasks.is_empty()) else {
            continue;
        };
        if written.tasks.iter().any(|task| task.expects.is_empty()) {
            continue;
        }
        let mut session = work(&student_copy(&text), &[], &[]);
        for solved in acklab::guide::solutions(&written) {
            let solved = solved.unwrap();
            let run = Scenario { actions: solved.actions.clone(), ..solved.set_up() };
            session.apply(Command::Amend(run.to_toml())).unwrap();
        }
        let expected = "0".repeat(written.questions.len()) + &"1".repeat(written.tasks.len());
        assert_eq!(mark(&text, &hand_in(&session)), expected, "{}", written.title);
        seen += 1;
    }
    assert!(seen >= 10, "{seen}");
}

#[test]
fn a_story_and_a_guided_run_are_marked_too() {
    let story = fs::read_to_string("scenarios/front.toml").unwrap().replace("hand-in = false", "");
    let mut session = work(&story, &[], &[]);
    for index in 0..read(&story).chapters[0].moves.len() {
        session.apply(Command::Guide(GuideCommand::Move(index))).unwrap();
    }
    assert_eq!(
        mark(&story, &hand_in(&session)),
        "1".to_owned() + &"0".repeat(read(&story).chapters.len() - 1)
    );

    let tour = "[[step]]\nsay = 'Look.'";
    let mut session = work(tour, &[], &[]);
    assert_eq!(mark(tour, &hand_in(&session)), "0");
    session.apply(Command::Finish).unwrap();
    assert_eq!(mark(tour, &hand_in(&session)), "1");
}

#[test]
fn the_runs_outlast_a_reload_and_the_one_that_ticked_outlasts_many_more() {
    let mut session = work(ASSIGNMENT, &[], &BOTH_TASKS);
    (0..ATTEMPTS_MAX + 5).for_each(|number| change(&mut session, &format!("routing-key=k{number}.x")));
    change(&mut session, "mandatory=false");
    let mut reloaded = Session::default();
    reloaded.apply(Command::Restore(Box::new(session.saved()))).unwrap();
    assert_eq!(hand_in(&reloaded).runs.len(), ATTEMPTS_MAX);
    assert_eq!(mark(ASSIGNMENT, &hand_in(&reloaded)), "0011");
    reloaded.apply(Command::Guide(GuideCommand::Restore(String::new()))).unwrap();
    assert_eq!(hand_in(&reloaded).runs, [""; 0]);
}

#[test]
fn a_file_for_another_assignment_is_named_as_such() {
    let work = hand_in(&work(ASSIGNMENT, &[(1, 1)], &[]));
    assert_eq!(
        mark(&ASSIGNMENT.replace("Week 3", "Week 4"), &work),
        "It is for another assignment: “Week 3: the typo”."
    );
    let swapped = ASSIGNMENT
        .replace("A longer wait", "@")
        .replace("A durable queue", "A longer wait")
        .replace('@', "A durable queue");
    for other in [ASSIGNMENT.replace("messages = 1", "messages = 2"), swapped] {
        assert!(mark(&other, &work).contains("other questions or settings"));
    }
    let mended = ASSIGNMENT.replace("all the same", "anyway").replace('\n', "\r\n");
    assert_eq!(mark(&mended, &work), "0100");
}

#[test]
fn a_file_of_version_1_is_always_read() {
    let kept = include_str!("inputs/hand-in-1.json");
    for text in [kept.to_owned(), format!("\u{feff}{}", kept.replace('\n', "\r\n"))] {
        let csv = marks(ASSIGNMENT, &[&text]).to_csv();
        assert_eq!(
            csv,
            "file,name,correct,total,question 1,question 2,task 1,task 2\na.json,Jana Nováková,3,4,1,0,1,1\n"
        );
    }
}

#[test]
fn each_bad_file_has_a_row_that_says_why() {
    let good = hand_in(&work(ASSIGNMENT, &[(0, 1)], &[]));
    let changed = |change: &dyn Fn(&mut HandIn)| {
        let mut changed = good.clone();
        change(&mut changed);
        changed.text()
    };
    let cases = [
        (String::new(), "not a file that Hand in"),
        (ASSIGNMENT.into(), "not a file that Hand in"),
        ("[".repeat(100_000), "not a file that Hand in"),
        (good.text()[..60].into(), "cut short"),
        (good.text().replace("\": 1,", "\": 2,"), "version 2"),
        (" ".repeat(HAND_IN_BYTES_MAX + 1), "size limit"),
        (changed(&|it| it.runs = vec![String::new(); ATTEMPTS_MAX + 1]), "limit of 200 runs"),
        (changed(&|it| it.runs = vec!["publisher.mandatry = true".into()]), "mandatry"),
        (changed(&|it| it.answers[0] = Some(0)), "do not fit"),
        (changed(&|it| it.answers[0] = Some(3)), "do not fit"),
        (changed(&|it| it.answers.push(None)), "do not fit"),
        (changed(&|it| it.answers.clear()), "do not fit"),
    ];
    for (text, cause) in cases {
        let rows = marks(ASSIGNMENT, &[&text, &good.text()]).rows;
        assert!(rows[0].items.is_none() && rows[0].note.contains(cause), "{cause}: {:?}", rows[0]);
        assert_eq!(rows[1].correct(), Some(1));
    }
}

#[test]
fn a_run_of_a_million_messages_is_given_up_and_the_others_still_count() {
    let assignment = ASSIGNMENT.replace(r#"controls = ["#, r#"controls = ["messages", "#);
    let mut work = hand_in(&work(&assignment, &[], &["mandatory=true"]));
    work.runs.push("publisher = { messages = 1000000, confirms = 'each' }".into());
    let row = marks(&assignment, &[&work.text()]).rows.remove(0);
    assert_eq!((row.correct(), &*row.note), (Some(1), "Some of its runs were too long to run again."));
}

#[test]
fn a_second_file_with_the_same_name_is_pointed_out() {
    let mut table = marks(ASSIGNMENT, &[include_str!("inputs/hand-in-1.json")]);
    table.add(Row { file: "b.json".into(), ..table.rows[0].clone() });
    assert_eq!([&table.rows[0].note, &table.rows[1].note], ["", "a.json has the same name."]);
}

#[test]
fn starting_over_leaves_nothing_for_the_next_student() {
    let mut session = work(ASSIGNMENT, &[(0, 1), (1, 1)], &BOTH_TASKS);
    session.apply(Command::DropExperiment).unwrap();
    session.apply(Command::Guide(GuideCommand::StartOver)).unwrap();
    assert_eq!(hand_in(&session), hand_in(&work(ASSIGNMENT, &[], &[])));
}

#[test]
fn a_student_copy_hides_the_finder_and_the_help_on_the_lab_page_too() {
    let mut session = work(&student_copy(&ASSIGNMENT.replace("panels =", "# ")), &[(0, 0), (1, 0)], &[]);
    session.view.for_author = true;
    assert!(!session.shows(Panel::Finder) && !session.shows(Panel::Compare));
    assert!(session.guide.unwrap().awaits_answer());
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let session = work(ASSIGNMENT, &[], &[]);
    for (name, cell) in [
        ("=1+1", "'=1+1"),
        ("\t\r @SUM(A1)", "'@SUM(A1)"),
        ("-Ann", "'-Ann"),
        ("+420", "'+420"),
        ("Ann;=1+1", "Ann;'=1+1"),
        ("＝1", "'＝1"),
        ("007", "'007"),
        ("TRUE", "'TRUE"),
        ("O'Neil, \"Bo\"\nJr", "O'Neil, \"Bo\" Jr"),
        ("Anne-Marie 李", "Anne-Marie 李"),
    ] {
        let mut work = hand_in(&session);
        work.name = name.into();
        let mut marks = marks(ASSIGNMENT, &[&work.text()]);
        marks.rows[0].file = "=a.json".into();
        let csv = marks.to_csv();
        let row = csv::Reader::from_reader(csv.as_bytes()).records().next().unwrap().unwrap();
        assert_eq!((&row[0], &row[1]), ("'=a.json", cell));
    }
}

#[test]
fn the_command_marks_500_files_and_goes_past_the_bad_ones() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hand-ins");
    fs::create_dir_all(&folder).unwrap();
    let (code, copy, _) = acklab("student-copy -", ASSIGNMENT);
    assert_eq!((code, &copy), (0, &student_copy(ASSIGNMENT)));
    for number in 0..500 {
        let key = if number % 2 == 0 { "order.created".into() } else { format!("k{number}") };
        let session = work(&copy, &[(1, number % 3)], &[&format!("routing-key={key}")]);
        let text = HandIn::of(&session, &format!("Student {number}")).unwrap().text();
        fs::write(folder.join(format!("{number:03}.json")), text).unwrap();
    }
    fs::write(folder.join("photo.jpg"), [0xff, 0xd8, 0xff]).unwrap();
    let folder = folder.display();
    let (code, csv, errors) =
        acklab(&format!("grade - '{folder}'/photo.jpg '{folder}' none.json '{folder}'/*.json"), ASSIGNMENT);
    let rows = Vec::from_iter(csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap));
    assert_eq!((code, rows.len()), (0, 503));
    assert!(
        errors.contains("3 of 503") && rows[..3].iter().all(|row| row[2].is_empty() && !row[8].is_empty())
    );
    for (number, row) in rows[3..].iter().enumerate() {
        let correct = usize::from(number % 2 == 0) + usize::from(number % 3 == 1);
        assert_eq!((&row[1], &row[2]), (&*format!("Student {number}"), &*correct.to_string()));
    }
    for (assignment, cause) in [(copy.as_str(), "student copy"), ("", "no questions")] {
        let (code, _, errors) = acklab("grade - none.json", assignment);
        assert!(code == 2 && errors.contains(cause), "{errors}");
    }
}
