//! The lessons and incidents say what the simulator does.

use std::fs;

use acklab::code::{Language, Sample, Side};
use acklab::guide::{Fairness, Marker, Progress, audit, fairness, offered_run, search_set_up, solutions};
use acklab::run::{Recording, Run};
use acklab::scenario::guide::Needs;
use acklab::scenario::{Change, Panel, Scenario};
use acklab::sim::{Sim, What};

fn read(path: &str) -> String {
    fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn names(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn fences(markdown: &str, language: &str) -> Vec<String> {
    let opening = format!("```{language}\n");
    markdown.split(&opening).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

fn labs_of(lesson: &str) -> Vec<Scenario> {
    let texts = fences(&read(&format!("lessons/{lesson}")), "acklab");
    texts
        .iter()
        .map(|text| Scenario::from_toml(text).unwrap_or_else(|error| panic!("{lesson}: {error}")))
        .collect()
}

fn incidents() -> Vec<(String, Scenario)> {
    let files = names("scenarios").into_iter().filter(|name| name.starts_with("incident-"));
    files
        .map(|name| (name.clone(), Scenario::from_toml(&read(&format!("scenarios/{name}"))).unwrap()))
        .collect()
}

fn all_labs() -> Vec<(String, Scenario)> {
    let of_lesson =
        |name: String| labs_of(&name).into_iter().map(move |lab| (format!("{name}: {}", lab.title), lab));
    let shop = ("shop.toml".to_owned(), Scenario::from_toml(&read("scenarios/shop.toml")).unwrap());
    names("lessons").into_iter().flat_map(of_lesson).chain(incidents()).chain([shop]).collect()
}

/// The audit runs each offered run, and each task both before and after its solution.
#[test]
fn every_lab_answer_and_task_does_what_it_says() {
    for (name, lab) in all_labs() {
        assert!(!lab.expects.is_empty(), "{name} expects nothing");
        assert_eq!(audit(&lab), [""; 0], "{name}");
    }
}

#[test]
fn every_answer_has_a_reason_and_every_wrong_one_a_run_that_is_checked() {
    for (name, lab) in all_labs() {
        for answer in lab.questions.iter().filter(|it| !it.is_prediction()).flat_map(|it| &it.answers) {
            assert!(
                !answer.why.is_empty() && (answer.right || !answer.expects.is_empty()),
                "{name}: {}",
                answer.say
            );
        }
    }
}

/// That tries the other values of each lab's controls, and each order of its tasks.
#[test]
fn no_wrong_cure_wins_and_no_task_can_become_impossible() {
    for (name, lab) in all_labs() {
        let Fairness { flaws, notes } = fairness(&lab);
        assert_eq!(flaws, [""; 0], "{name}");
        assert!(notes.iter().all(|note| !note.contains("too long")), "{name}: {notes:?}");
    }
}

#[test]
fn every_task_has_a_hint_that_is_not_its_answer_and_a_cure_whose_controls_are_on_show() {
    for (name, lab) in all_labs() {
        for (task, solved) in lab.tasks.iter().zip(solutions(&lab)) {
            assert!(!task.hints.is_empty(), "{name}: {}", task.goal);
            for change in task.set.iter().flat_map(|text| Change::parse(text)) {
                assert!(change.setting.matters_in(solved.as_ref().unwrap()), "{name}: {change:?}");
                assert!(task.hints.iter().all(|hint| !hint.contains(&change.phrase())), "{name}: {change:?}");
            }
        }
    }
}

/// A lab's title, changes with `;` between them, and whether they meet its last task.
const OTHER_CURES: &[(&str, &str, bool)] = &[
    ("Two timeouts, and nothing missing", "resend=true", false),
    ("Two timeouts, and nothing missing", "resend=true;honour-multiple=true", true),
    ("The redrive that bounces", "attempts=100", false),
    ("The redrive that bounces", "attempts=5;redrive-resets=true", true),
    ("Fifty and stop", "ack=on-receipt", false),
    ("Fifty and stop", "ack=after-work;prefetch=7", true),
    ("A typo in the routing key", "routing-key=order.craeted", false),
    ("Still vanishing, with Mandatory on", "routing-key=order.craeted", false),
    ("Five thousand prices", "request-ack=3", true),
    ("Five thousand prices", "request-ack=2000", true),
    ("Five thousand prices", "request-ack=2001", false),
    ("Five thousand prices", "request-ack=every", false),
    ("The channel keeps closing", "timeout=2m", true),
    ("The channel keeps closing", "timeout=none", false),
    ("The job that never ends", "heartbeat=none", true),
    ("The write fails", "service.Payment.steps=write, publish payment.taken, ack", false),
    ("The write fails", "service.Payment.steps=write, publish payment.taken, ack;idempotent=false", false),
    ("The reply is lost", "service.Payment.steps=write, call Card, ack", false),
    ("The reply is lost", "attempts=1", false),
    ("Twice, or never", "service.Email.steps=ack, call Mail, write", false),
    ("Twice, or never", "service.Email.steps=write, ack, call Mail", true),
    ("A short outage", "attempts=1", false),
    ("Two consumers", "count=3", false),
    ("Two consumers", "count=1", true),
    ("A late resend", "resend=false", false),
    ("A late resend", "window=1", true),
    ("The job that never ends", "idempotent=true", false),
    ("The job that never ends", "queue-type=quorum", false),
    ("The job that never ends", "heartbeat=10m", true),
    ("Only when it is busy", "prefetch=3", false),
    ("Only when it is busy", "idempotent=true", false),
    ("Only when it is busy", "concurrency=3", true),
    ("Only when it is busy", "timeout=3m", true),
    ("Exports fail on release day", "attempts=4", false),
    ("Exports fail on release day", "ack=on-receipt", false),
    ("The old address comes back", "grace=10m", false),
    ("The old address comes back", "count=1", true),
    ("The old address comes back", "shutdown=abandon", true),
];

#[test]
fn a_task_is_met_by_other_cures_that_work_and_not_by_those_that_fail() {
    let labs = all_labs();
    for (title, changes, works) in OTHER_CURES {
        let lab = &labs.iter().find(|(_, lab)| lab.title == *title).expect(title).1;
        let tried = lab.with_all(&Vec::from_iter(changes.split(';').map(str::to_owned))).unwrap();
        assert_eq!(meets_the_last_task(lab, tried), *works, "{title}: {changes}");
    }
}

fn meets_the_last_task(lab: &Scenario, tried: Scenario) -> bool {
    let (marker, last) = (Marker::new(lab), lab.tasks.len() - 1);
    match lab.tasks[last].needs {
        Needs::Finder => {
            marker.mark_design(last, &tried).is_ok() && search_set_up(&tried, lab).finish().holds()
        }
        _ => marker.mark(last, &Run::finished(tried)).is_ok(),
    }
}

#[test]
fn the_challenge_is_not_won_by_a_consumer_that_never_finishes_in_time() {
    let (_, lab) = all_labs().into_iter().find(|(_, lab)| lab.title == "Make it unbreakable").unwrap();
    let (marker, solved) = (Marker::new(&lab), solutions(&lab).remove(0).unwrap());
    for (change, works) in
        [("ack=never", false), ("timeout=1ms", false), ("timeout=25ms", false), ("timeout=1s", true)]
    {
        let tried = solved.with(&Change::parse(change).unwrap());
        assert_eq!(marker.mark_design(0, &tried).is_ok(), works, "{change}");
    }
}

/// The file is what commit 7400ded left in the browser's storage, after every lesson and incident had been done.
#[test]
fn all_progress_that_the_first_release_stored_still_opens() {
    let stored: serde_json::Value =
        serde_json::from_str(&read("tests/inputs/progress-7400ded.json")).unwrap();
    let pages = stored["pages"].as_object().unwrap();
    assert_eq!(pages.len(), 7 + 16);
    for (page, progress) in pages {
        let lesson = names("lessons").into_iter().find(|name| name.ends_with(&format!("-{page}.md")));
        for (title, entry) in progress["labs"].as_object().unwrap() {
            let lab = match &lesson {
                Some(lesson) => labs_of(lesson).into_iter().find(|lab| lab.title == *title).expect(title),
                None => Scenario::from_toml(&read(&format!("scenarios/{page}.toml"))).unwrap(),
            };
            let restored = Progress::read(entry[0].as_str().unwrap(), &lab).expect(page);
            assert!(
                restored.tried.iter().all(|it| !it.is_empty()) && restored.met.iter().all(|met| *met),
                "{page}"
            );
        }
    }
}

#[test]
fn lesson_6_says_that_the_database_recovers_as_it_does_in_the_run() {
    let quiz = labs_of("6-retry-dead-redrive.md").pop().unwrap();
    let (question, answer) = (&quiz.questions[0], &quiz.questions[0].answers[1]);
    let recording = Recording::of(offered_run(&quiz, question, answer).unwrap().unwrap());
    let recoveries = recording.events.iter().filter(|event| matches!(event.what, What::Recovered(_))).count();
    assert!(recoveries > 1 && answer.why.contains("does recover"), "{recoveries}");
}

#[test]
fn every_lesson_has_a_prediction_a_task_and_a_quiz() {
    assert_eq!(names("lessons").len(), 11);
    for lesson in names("lessons") {
        let labs = labs_of(&lesson);
        assert!(labs.iter().flat_map(|lab| &lab.questions).any(|it| it.is_prediction()), "{lesson}");
        assert!(
            labs.iter().any(|lab| !lab.tasks.is_empty()) && labs.iter().any(|lab| lab.view.quiz),
            "{lesson}"
        );
        // A lab's answers are kept under its title.
        for lab in &labs {
            assert_eq!(
                labs.iter().filter(|other| other.title == lab.title).count(),
                1,
                "{lesson}: {}",
                lab.title
            );
        }
    }
}

#[test]
fn every_incident_is_in_the_menu_with_a_symptom_a_diagnosis_and_a_fix() {
    assert_eq!(incidents().len(), 22);
    for (name, lab) in incidents() {
        assert!(read("scenarios/menu.txt").lines().any(|line| format!("{line}.toml") == name), "{name}");
        assert!(!lab.about.is_empty() && !lab.questions.is_empty() && !lab.tasks.is_empty(), "{name}");
    }
}

#[test]
fn the_code_in_lesson_2_is_that_of_its_code_panel() {
    let lesson = "2-confirmed-in-no-queue.md";
    let sim = Sim::new(labs_of(lesson).into_iter().find(|lab| lab.view.shows(Panel::Code)).unwrap());
    for (fence, language) in [("python", Language::Python), ("js", Language::Node), ("go", Language::Go)] {
        let program = Sample::new(sim.setup(), language, Side::Publisher, 0).text();
        let excerpt = fences(&read(&format!("lessons/{lesson}")), fence).concat();
        assert!(excerpt.contains("mandatory"), "{fence}");
        for line in excerpt.lines().map(str::trim).filter(|line| !line.ends_with("...")) {
            assert!(program.lines().any(|own| own.trim() == line), "{fence}: {line}");
        }
    }
}
