//! What meets a task and what the learner is told, in labs whose authors have foreseen nothing.

use std::rc::Rc;

use acklab::guide::{Advice, Marker, PredictedRun, Progress, Refusal, audit, fairness, mark};
use acklab::run::Run;
use acklab::scenario::{Change, Promise, Scenario, Verb};
use acklab::session::{Command, GuideCommand, Session};

const NEVER_ACKS: &str = "publisher.messages = 3\nconsumer = { ack = 'never', timeout = 'none' }\nview.controls = ['ack', 'prefetch']\n\
    [[task]]\ngoal = 'Drain it'\nwhy = 'Ack last.'\nset = ['ack=after-work']\nexpect = [{ fate = 'done', worked = 1 }]\n";
const ONE_ACK: &str = "publisher = { messages = 3, confirms = 'batch', resend = false, honour-multiple = false }\n\
    view.controls = ['resend', 'honour-multiple']\n\
    [[task]]\ngoal = 'Confirm all'\nset = ['honour-multiple=true']\nexpect = [{ believed = 'confirmed' }]\n";
const BOUNCES: &str = "broker.redrive-resets = false\npublisher.messages = 1\nview.controls = ['attempts', 'redrive-resets']\n\
    action = [{ do = 'poison', message = 1 }, { do = 'fix', at = '10m' }, { do = 'redrive', at = '11m' }]\n\
    [[task]]\ngoal = 'Redrive it'\nset = ['redrive-resets=true']\nexpect = [{ fate = 'done' }]\n";
const SLOW_JOB: &str = "publisher.messages = 1\nconsumer = { work = '90s', idempotent = false }\n\
    [[task]]\ngoal = 'Finish it'\nwhy = 'Wait longer.'\nset = ['timeout=5m']\nexpect = [{ fate = 'done', deliveries = 1 }]\n";
const LOST_CONFIRM: &str = "publisher.messages = 1\nconsumer.idempotent = false\n\
    action = [{ do = 'cut-publisher', message = 1, when = 'confirming' }]\n\
    [[task]]\ngoal = 'Once'\nset = ['idempotent=true']\nexpect = [{ worked = 1 }]\n";
const TYPO: &str = "publisher = { messages = 1, mandatory = false, routing-key = 'ordr.created' }\n\
    view.controls = ['mandatory', 'routing-key', 'persistent']\n\
    [[task]]\ngoal = 'Hear it'\nwhy = 'It came back.'\nset = ['mandatory=true']\nexpect = [{ believed = 'returned' }]\n\
    [[task]]\ngoal = 'Mend it'\nset = ['routing-key=order.created']\nexpect = [{ fate = 'done' }]\n";
const PREDICTION: &str = "publisher = { messages = 1, mandatory = false, routing-key = 'typo' }\n[[question]]\nask = 'And then?'\n\
    answer = [{ say = 'Nacked', expect = [{ believed = 'nacked' }] }, { say = 'Lost', expect = [{ fate = 'lost' }] }]\n";

fn read(text: &str) -> Scenario {
    Scenario::from_toml(text).unwrap()
}

fn marked(text: &str, changes: &[&str]) -> Result<(), Refusal> {
    let (lab, changes) = (read(text), Vec::from_iter(changes.iter().map(|it| it.to_string())));
    Marker::new(&lab).mark(0, &Run::finished(lab.with_all(&changes).unwrap()))
}

fn opened(text: &str) -> Session {
    let mut session = Session::default();
    session.apply(Command::Open(text.to_owned())).unwrap();
    session
}

/// Makes these changes at once, watches the run, and gives what is said of each task.
fn after(session: &mut Session, changes: &[&str]) -> Vec<Advice> {
    session.apply(Command::Change(changes.iter().map(|it| Change::parse(it).unwrap()).collect())).unwrap();
    session.apply(Command::Finish).unwrap();
    session.advice()
}

fn met(session: &Session) -> &[bool] {
    &session.guide.as_ref().unwrap().progress.met
}

#[test]
fn each_kind_of_wrong_cure_is_refused_and_its_right_twin_is_not() {
    assert_eq!(
        marked(NEVER_ACKS, &["ack=on-receipt"]),
        Err(Refusal::NewBreach(Verb::CrashConsumer, Promise::NoLoss))
    );
    assert_eq!(marked(NEVER_ACKS, &["ack=after-work", "prefetch=2"]), Ok(()));
    assert_eq!(marked(ONE_ACK, &["resend=true"]), Err(Refusal::Wasteful(1)));
    assert_eq!(marked(ONE_ACK, &["confirms=each"]), Ok(()));
    assert_eq!(marked(BOUNCES, &["attempts=100"]), Err(Refusal::IdleRedrive));
    assert_eq!(marked(BOUNCES, &["attempts=4", "redrive-resets=true"]), Ok(()));
    assert!(matches!(marked(SLOW_JOB, &["work=1ms"]), Err(Refusal::Eased(_))));
    assert_eq!(marked(SLOW_JOB, &["timeout=2m", "latency=1ms"]), Ok(()));
    assert!(matches!(marked(LOST_CONFIRM, &["confirms=off"]), Err(Refusal::Dodged(_))));
    assert!(matches!(marked(LOST_CONFIRM, &["idempotent=true", "ack=never"]), Err(Refusal::Unclean(_))));
    assert_eq!(marked(LOST_CONFIRM, &["idempotent=true", "confirms=each"]), Ok(()));
}

#[test]
fn a_task_that_asks_for_harm_takes_any_way_to_it() {
    let text = "consumer = { idempotent = false, attempts = 2 }\npublisher.messages = 1\n\
        task = [{ goal = 'Do it twice', set = ['ack=never'], expect = [{ worked = 2 }] }]";
    assert_eq!(marked(text, &["work=90s"]), Ok(()));
}

#[test]
fn the_authors_verdict_on_another_change_comes_before_the_labs() {
    let allowed = format!(
        "{NEVER_ACKS}[[task.other]]\nset = ['ack=on-receipt']\nright = true\nwhy = 'Fine for metrics.'"
    );
    assert_eq!(after(&mut opened(&allowed), &["ack=on-receipt"])[0].praise[1], "Fine for metrics.");
    assert!(matches!(marked(&allowed, &["ack=on-receipt", "confirms=off"]), Err(Refusal::NewBreach(..))));

    let banned = format!("{ONE_ACK}[[task.other]]\nset = ['confirms=each']\nwhy = 'Keep the batch.'");
    assert_eq!(marked(&banned, &["confirms=each"]), Err(Refusal::Wrong("Keep the batch.".into())));
    assert_eq!(marked(&banned, &["confirms=each", "honour-multiple=true"]), Ok(()));
}

#[test]
fn praise_names_only_what_did_it_and_has_the_authors_words_only_for_their_cure() {
    let praise = |text: &str, changes: &[&str]| after(&mut opened(text), changes).remove(0).praise;
    assert_eq!(
        praise(SLOW_JOB, &["prefetch=9", "timeout=2m"]),
        ["You met it with “Ack timeout: 2m”.", "Wait longer."]
    );
    let listed = format!("view.controls = ['work', 'timeout']\n{SLOW_JOB}");
    assert_eq!(praise(&listed, &["work=30s"]), ["You met it with “Work time: 30s”."]);
}

#[test]
fn praise_goes_when_the_run_no_longer_earns_it_and_the_tick_stays() {
    let mut session = opened(NEVER_ACKS);
    assert!(after(&mut session, &["ack=on-receipt"])[0].note.as_ref().unwrap().contains("loses a message"));
    assert_eq!(met(&session), [false]);
    assert_eq!(after(&mut session, &["ack=after-work"])[0].praise.len(), 2);
    let advice = after(&mut session, &["ack=never"]).remove(0);
    assert!(advice.praise.is_empty() && advice.note.unwrap().contains("earlier") && met(&session) == [true]);
}

#[test]
fn the_finders_praise_lasts_only_while_its_set_up_is_on_show() {
    let mut session = opened(
        "consumer.ack = 'on-receipt'\ntask = [{ goal = 'Hold', needs = 'finder', why = 'Well done.' }]",
    );
    assert!(after(&mut session, &["ack=after-work"])[0].praise.is_empty());
    session.apply(Command::Guide(GuideCommand::Holds(Rc::new(session.design())))).unwrap();
    assert_eq!(session.advice()[0].praise[1], "Well done.");
    assert!(after(&mut session, &["ack=on-receipt"])[0].praise.is_empty() && met(&session) == [true]);
}

#[test]
fn a_task_that_a_later_one_blocks_says_so_and_offers_the_way_back() {
    let mut session = opened(TYPO);
    let advice =
        after(&mut session, &["routing-key=order.created", "mandatory=true", "persistent=false"]).remove(0);
    assert_eq!(met(&session), [false, true]);
    assert!(advice.note.unwrap().ends_with("this task: “Routing key: order.created”."));
    session.apply(Command::UseSetUp(Rc::new(advice.unblocked.unwrap()))).unwrap();
    session.apply(Command::Finish).unwrap();
    assert!(met(&session) == [true, true] && !session.scenario().publisher.persistent);
}

#[test]
fn a_later_task_does_not_need_the_guards_of_an_earlier_one_and_says_why_it_refuses() {
    let mut session = opened(TYPO);
    after(&mut session, &["routing-key=order.created"]);
    assert_eq!(met(&session), [false, true]);
    let advice = after(&mut opened(TYPO), &["routing-key=order.created", "ack=on-receipt"]);
    assert!(advice[1].note.as_ref().unwrap().contains("loses a message"));
    // The typo loses every message, and so would hide any other hole.
    let alone = TYPO
        .replace("['mandatory=true']", "['routing-key=order.created']")
        .replace("believed = 'returned'", "fate = 'done'");
    assert!(matches!(
        marked(&alone, &["routing-key=order.created", "ack=on-receipt"]),
        Err(Refusal::NewBreach(..))
    ));
}

#[test]
fn every_try_that_fails_gets_a_word_and_two_half_cures_both_get_their_praise() {
    let mut session = opened(include_str!("../scenarios/incident-only-when-busy.toml"));
    assert_eq!(after(&mut session, &[])[0].note, None);
    assert!(after(&mut session, &["prefetch=3"])[0].note.as_ref().unwrap().contains("m3 is still delivered"));
    let praise = after(&mut session, &["timeout=76s"]).remove(0).praise.concat();
    assert!(praise.contains("Keep the prefetch") && praise.contains("noticed later"), "{praise}");
    assert!(after(&mut opened(NEVER_ACKS), &["prefetch=0"])[0].note.as_ref().unwrap().contains("3 stuck"));
}

#[test]
fn a_setting_that_leaves_a_fault_no_target_is_told_so() {
    let mut session = opened(&format!("action = [{{ do = 'unbind', at = '1h' }}]\n{NEVER_ACKS}"));
    after(&mut session, &["kind=folders"]);
    assert!(session.objection().unwrap().0.contains("has nothing to happen to"));
}

#[test]
fn hints_come_before_an_answer_that_works_from_where_the_learner_is() {
    let mut session = opened(TYPO);
    let [first, second] = &session.advice()[..] else { panic!("two tasks") };
    assert_eq!(
        (&first.hints[..], first.answer.as_deref()),
        (&["Look at “Mandatory”.".to_owned()][..], Some("One way: “Mandatory on”."))
    );
    assert_eq!(*second, Advice::default());
    after(&mut session, &["mandatory=true"]);
    assert!(
        after(&mut session, &["mandatory=false"])[1]
            .answer
            .as_ref()
            .unwrap()
            .contains("“Mandatory on” and “Routing key")
    );
    assert_eq!(opened(&format!("{NEVER_ACKS}hints = ['One', 'Two']")).advice()[0].hints, ["One", "Two"]);
}

#[test]
fn a_prediction_knows_when_the_run_under_it_is_another() {
    let mut session = opened(PREDICTION);
    session.apply(Command::Guide(GuideCommand::Choose(1))).unwrap();
    assert_eq!(session.predicted_run(), PredictedRun::OnShow);
    after(&mut session, &["persistent=false"]);
    assert_eq!(session.predicted_run(), PredictedRun::Agrees);
    after(&mut session, &["mandatory=true"]);
    assert_eq!(session.predicted_run(), PredictedRun::Differs);
}

#[test]
fn the_editor_refuses_a_prediction_with_no_true_answer_and_keeps_the_draft() {
    let (mut session, hopeless) = (opened(PREDICTION), PREDICTION.replace("false", "true"));
    session.apply(Command::Type(hopeless.clone())).unwrap();
    session.apply(Command::TryDraft).unwrap();
    let error = session.draft.as_ref().unwrap().error.as_ref().unwrap();
    assert!(error.cause.contains("question 1 comes true") && error.line == Some(3), "{error}");
    assert_eq!(session.document.text, PREDICTION);
    assert!(opened(&hopeless).guide.is_some(), "a file that someone has stored still opens");
}

#[test]
fn the_author_hears_of_each_unfair_task_until_they_have_given_a_verdict() {
    let listed = format!("view.controls = ['work']\n{SLOW_JOB}");
    let hidden = NEVER_ACKS.replace("'ack', ", "");
    for (text, flaw) in [
        (NEVER_ACKS, "task 1: the wrong cure `consumer.ack=on-receipt` wins"),
        (ONE_ACK, "task 1: the wrong cure `publisher.resend=true` wins"),
        (BOUNCES, "task 1: the wrong cure `consumer.attempts=100` wins"),
        (&listed, "task 1: the wrong cure `consumer.work=1ms` wins"),
        (TYPO, "task 2: the wrong cure `publisher.routing-key=order.creatde` wins"),
        (TYPO, "task 1: it becomes impossible after a later task's `publisher.routing-key=order.created`"),
        (&hidden, "task 1: it is impossible, as the lab has no control for `consumer.ack=after-work`"),
    ] {
        let flaws = fairness(&read(text)).flaws;
        assert!(flaws.iter().any(|line| line.starts_with(flaw)), "{flaw}: {flaws:?}");
    }
    let answered =
        format!("{NEVER_ACKS}[[task.other]]\nset = ['ack=on-receipt']\nwhy = 'A crash loses them.'");
    assert_eq!(fairness(&read(&answered)).flaws, [""; 0]);
    let untrue = format!("{NEVER_ACKS}[[task.other]]\nset = ['prefetch=9']\nright = true\nwhy = 'x'");
    assert_eq!(audit(&read(&untrue)), ["task 1: `prefetch=9` is marked right, and does not meet it"]);
}

#[test]
fn progress_outlasts_new_words_only_under_an_earlier_mark() {
    let mut progress = Progress::new(&read(NEVER_ACKS));
    progress.met[0] = true;
    let reworded = NEVER_ACKS.replace("Drain it", "Empty it");
    assert_eq!(Progress::read(&progress.state(), &read(&reworded)), None);

    let migrated = read(&format!("earlier-marks = ['{}']\n{reworded}", mark(&read(NEVER_ACKS))));
    let restored = Progress::read(&progress.state(), &migrated).unwrap();
    assert_eq!(restored.state(), format!("1.{}..1", mark(&migrated)));
    assert_eq!(Progress::read(&format!("{}1", progress.state()), &migrated), None);
}
