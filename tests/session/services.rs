//! What the page's controls do to services.

use std::rc::Rc;

use acklab::finder::{Goal, find_fix, search};
use acklab::run::Mark;
use acklab::scenario::{Fate, HandlerStep, Moment, Scenario, Verb};
use acklab::session::{Command, Member, Redesign, Session};

const SYSTEM: &str = include_str!("../inputs/system.toml");

fn open(text: &str) -> Session {
    let mut session = Session::default();
    session.apply(Command::Open(text.into())).unwrap();
    session.apply(Command::Finish).unwrap();
    session
}

fn service(name: &str) -> Member {
    Member::Service(name.into())
}

fn make(session: &mut Session, change: Redesign) {
    session.apply(Command::Redesign(change)).unwrap();
    session.apply(Command::Finish).unwrap();
}

fn steps(name: &str, steps: &[&str]) -> Redesign {
    Redesign::Steps(name.into(), steps.iter().map(|it| HandlerStep::parse(it).unwrap()).collect())
}

fn headline(session: &Session) -> Option<String> {
    session.listing().entries[0].headline.clone()
}

#[test]
fn the_ledger_follows_one_order_through_every_service_and_api() {
    let mut session = open(SYSTEM);
    assert_eq!(headline(&session).unwrap(), "Card called twice, never reached Shipping");
    let entries = session.listing().entries;
    let lines =
        Vec::from_iter(entries[0].queues.iter().map(|(name, truth)| format!("{name} {}", truth.words)));
    let expected = [
        "Orders ✓ done once",
        "Payment ✓ done once",
        "Shipping ✕ never got it",
        "Notifications ✕ never got it",
        "Analytics ✓ done once",
        "Card ‼ called twice",
        "Email not called",
    ];
    assert_eq!(lines, expected);
    assert_eq!(entries[1].headline, None);
    session.apply(Command::Seek(8)).unwrap();
    assert_eq!(headline(&session), None);
    assert!(session.listing().entries[0].queues.iter().all(|(_, truth)| truth.tone == "plain"));
}

#[test]
fn a_message_that_was_overtaken_says_so_with_its_key() {
    let session = open("publisher.keys = ['ann', 'ann', 'bo']\n[[action]]\ndo = 'nack'\nmessage = 1");
    let entries = session.listing().entries;
    assert_eq!(
        (entries[0].key.as_deref(), entries[0].truth.words.as_str()),
        (Some("ann"), "⇄ done, out of order")
    );
    assert_eq!((entries[2].key.as_deref(), entries[2].truth.words.as_str()), (Some("bo"), "✓ done once"));
    assert_eq!((session.scene.count(Mark::DoneOnce), session.scene.count(Mark::Overtaken)), (5, 1));
}

#[test]
fn the_same_crash_ends_differently_after_each_edit_and_undo_goes_back() {
    let mut session = open(SYSTEM);
    make(&mut session, steps("Payment", &["call Card", "publish payment.taken", "write", "ack"]));
    assert_eq!(headline(&session).unwrap(), "Card called twice");
    make(&mut session, Redesign::Set(Member::Api("Card".into()), "idempotency-key", "true".into()));
    assert_eq!(headline(&session), None);
    assert!(session.recording().ledger().fired.iter().all(Option::is_some));
    for command in [Command::Undo, Command::Undo, Command::Finish] {
        session.apply(command).unwrap();
    }
    assert!(session.experiment.is_empty());
}

#[test]
fn a_renamed_service_keeps_its_faults_through_a_reload_and_its_comments_in_the_text() {
    let mut session = open(SYSTEM);
    make(&mut session, Redesign::Rename(service("Payment"), " Billing ".into()));
    make(&mut session, Redesign::Rename(Member::Api("Card".into()), "Bank".into()));
    assert_eq!(headline(&session).unwrap(), "Bank called twice, never reached Shipping");
    assert_eq!(session.document.text, SYSTEM);

    let mut reloaded = Session::default();
    reloaded.apply(Command::Restore(Box::new(session.saved()))).unwrap();
    assert_eq!((reloaded.scenario(), reloaded.document.text.as_str()), (session.scenario(), SYSTEM));

    let text = session.text();
    assert_eq!(&Scenario::from_toml(&text).unwrap(), session.scenario());
    assert!(
        text.contains("# The one that goes wrong.\n[[service]]\nname = \"Billing\" # takes the money\n"),
        "{text}"
    );
    assert!(text.contains("\"ack\"] # in this order\n"), "{text}");
}

#[test]
fn an_edit_that_breaks_a_rule_says_why_and_changes_nothing() {
    let mut session = open(SYSTEM);
    make(&mut session, Redesign::Set(service("Shipping"), "attempts", "5".into()));
    let before = session.experiment.clone();
    let refused = [
        (Redesign::Set(service("Payment"), "on", "order.shipped".into()), "cycle"),
        (Redesign::Set(service("Payment"), "prefetch", "many".into()), "whole number"),
        (Redesign::Rename(service("Payment"), "Orders".into()), "twice"),
        (Redesign::Rename(Member::Api("Card".into()), " ".into()), "empty"),
        (Redesign::Rename(service("Nobody"), "X".into()), "Nobody"),
        (steps("Payment", &["write"]), "Payment needs its ack step"),
    ];
    for (change, word) in refused {
        let cause = session.apply(Command::Redesign(change)).unwrap_err().cause;
        assert!(cause.contains(word), "{cause}");
        assert_eq!(session.experiment, before);
    }
    make(&mut session, Redesign::Set(service("Shipping"), "attempts", String::new()));
    assert!(session.experiment.is_empty());
}

#[test]
fn a_chain_is_built_from_nothing_on_every_broker_and_taken_down_again() {
    for kind in ["rabbitmq", "amps", "folders"] {
        let mut session = open(&format!("broker.kind = '{kind}' # mine\n"));
        make(&mut session, Redesign::AddService);
        make(&mut session, Redesign::AddApi);
        make(&mut session, steps("Service 1", &["call API 1", "write", "publish paid", "ack"]));
        make(&mut session, Redesign::AddService);
        assert_eq!(session.scenario().services[1].on.as_deref(), Some("paid"));
        assert_eq!(session.recording().ledger().outcome_in(1, Some(1)).fate, Fate::Done);
        assert_eq!(&Scenario::from_toml(&session.text()).unwrap(), session.scenario());
        make(&mut session, Redesign::Remove(Member::Api("API 1".into())));
        assert_eq!(session.scenario().services[0].steps, ["write", "publish paid", "ack"]);
        make(&mut session, Redesign::Remove(service("Service 1")));
        make(&mut session, Redesign::Remove(service("Service 2")));
        assert!(session.experiment.is_empty());
    }
}

#[test]
fn a_press_happens_to_the_service_or_api_that_it_is_aimed_at() {
    let presses = [
        (Verb::CrashConsumer, Some(Moment::Published), service("Shipping"), "Shipping 1 crashes."),
        (Verb::CrashConsumer, Some(Moment::Called), service("Notifications"), "Notifications crashes."),
        (Verb::Outage, None, service("Analytics"), "The database of Analytics goes down."),
        (Verb::Outage, None, Member::Api("Email".into()), "The call to Email for m1 fails."),
        (Verb::LoseReply, None, Member::Api("Email".into()), "The reply from Email for m1 is lost."),
        (Verb::Deploy, None, service("Payment"), "The old version of Payment exits."),
    ];
    for (verb, moment, member, sentence) in presses {
        let mut session = open(SYSTEM.split("[[action]]").next().unwrap());
        session.apply(Command::Reset).unwrap();
        session.apply(Command::Aim(verb, moment, member)).unwrap();
        let (recording, wording) = (session.recording(), session.wording());
        assert_eq!(session.scenario().actions.len(), 1);
        assert!(
            session.replay.diagram.rows.iter().any(|row| row.sentence(recording, &wording) == sentence),
            "{sentence}"
        );
    }
}

const MAILER: &str = "[check]\nfaults = ['crash-consumer']\n\
                      [[service]]\nname = 'Mailer'\nsteps = ['call Email', 'write', 'ack']\n[[api]]\nname = 'Email'\n";

#[test]
fn a_fix_for_an_api_is_laid_over_the_text() {
    let mut session = open(&format!("{MAILER}idempotency-key = false"));
    let (design, goal) = (session.design(), Goal::of(&session.design()));
    let finding = search(&design, &goal).finish();
    let found = finding.counterexample().unwrap();
    session.apply(Command::PlayFound(Rc::new(found.scenario.clone()))).unwrap();
    assert_eq!(session.recording().ledger().worked_at(1, 0, None), 2);
    let fix = find_fix(&design, &goal, found).finish().unwrap();
    session.apply(Command::UseSetUp(Rc::new(fix.applied_to(&design)))).unwrap();
    assert_eq!(session.recording().ledger().worked_at(1, 0, None), 1);
}

#[test]
fn both_runs_of_a_dilemma_play_and_leave_the_design_as_it_was() {
    let mut session = open(&format!("{MAILER}idempotency-key = 'none'"));
    let design = session.design().set_up();
    let finding = search(&design, &Goal::of(&session.design())).finish();
    let dilemma = finding.counterexample().unwrap().dilemma().unwrap();
    for (side, calls) in dilemma.sides.iter().zip([2, 0]) {
        session.apply(Command::PlayFound(Rc::new(side.scenario.clone()))).unwrap();
        assert_eq!(session.recording().ledger().worked_at(1, 0, None), calls);
        assert_eq!(session.design().set_up(), design);
        let mut reloaded = Session::default();
        reloaded.apply(Command::Restore(Box::new(session.saved()))).unwrap();
        assert_eq!((reloaded.scenario(), &reloaded.design().set_up()), (session.scenario(), &design));
    }
    session.apply(Command::Reset).unwrap();
    assert!(session.experiment.is_empty());
}

#[test]
fn the_notice_names_the_steps_that_a_dilemmas_run_has_moved() {
    for (idempotent, notices) in [
        (true, ["are as they were", "changed the steps of Mailer to “write, call Email, ack”"]),
        (
            false,
            ["made Mailer idempotent, with the steps “call Email, write, ack”", "“write, call Email, ack”"],
        ),
    ] {
        let mut session =
            open(&format!("consumer.idempotent = {idempotent}\n{MAILER}idempotency-key = 'none'"));
        let finding = search(&session.design(), &Goal::of(&session.design())).finish();
        for (side, words) in finding.counterexample().unwrap().dilemma().unwrap().sides.iter().zip(notices) {
            session.apply(Command::PlayFound(Rc::new(side.scenario.clone()))).unwrap();
            let notice = session.notice().unwrap();
            assert!(notice.contains(words), "{notice}");
            session.apply(Command::Undo).unwrap();
            assert!(session.experiment.is_empty());
        }
    }
}

fn payment(steps: &str, actions: &str) -> Session {
    open(&format!(
        "publisher.messages = 1\naction = [{actions}]\n[[service]]\nname = 'Payment'\nsteps = [{steps}]\n\
         [[api]]\nname = 'Card'\nidempotency-key = false"
    ))
}

#[test]
fn a_dead_message_is_not_called_done_for_a_call_or_a_write_alone() {
    for (steps, action, in_payment) in [
        ("'call Card', 'write', 'ack'", "{ do = 'poison', message = 1 }", "† in dead/"),
        ("'write', 'call Card', 'ack'", "{ do = 'outage', api = 'Card', for = '1h' }", "† dead, written 3×"),
    ] {
        let mut session = payment(steps, action);
        make(&mut session, Redesign::Set(service("Payment"), "idempotent", "false".into()));
        let entry = &session.listing().entries[0];
        assert_eq!([&entry.truth.words, &entry.queues[0].1.words], ["† in dead/", in_payment]);
    }
}

#[test]
fn a_pressed_crash_shows_what_the_order_of_the_steps_risks() {
    for (steps, outcome) in [
        ("'write', 'call Card', 'publish paid', 'ack'", "Card never called"),
        ("'call Card', 'write', 'publish paid', 'ack'", "Card called twice"),
        ("'publish paid', 'call Card', 'write', 'ack'", "Card called twice"),
        ("'ack', 'call Card', 'write'", "lost in Payment"),
    ] {
        let mut session = payment(steps, "");
        session.apply(Command::Aim(Verb::CrashConsumer, None, service("Payment"))).unwrap();
        session.apply(Command::Finish).unwrap();
        assert_eq!(session.listing().entries[1].headline.as_deref(), Some(outcome), "{steps}");
    }
}
