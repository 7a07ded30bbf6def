//! What the buttons do, without a browser.

mod generate;

use std::rc::Rc;

use acklab::diagram::RowKind;
use acklab::run::{Mark, Scene};
use acklab::scenario::{Action, BrokerKind, Change, Fate, Moment, Panel, Scenario, Setting, Verb};
use acklab::session::{Command, Notice, Session, Tool, rewrite};

const OPENING: &str = include_str!("../scenarios/opening.toml");
const COMMENTED: &str = "\
# For week 3.
title = 'Typo'   # shown at the top

[publisher]
# The mistake.
Routing_Key = 'ordr'  # sic
mandatory   = false   # the cause

# Ask the class first.
[[action]]
do = 'unbind' # gone
message = 2

[consumer]
attempts = 3 # the default

[[expect]] # as run
fate = 'lost'
";

fn session(toml: &str) -> Session {
    let mut session = Session::default();
    session.apply(Command::Open(toml.to_owned())).unwrap();
    session
}

fn apply(session: &mut Session, commands: impl IntoIterator<Item = Command>) {
    commands.into_iter().for_each(|command| session.apply(command).unwrap());
}

fn set(change: &str) -> Command {
    Command::Change(vec![Change::parse(change).unwrap()])
}

fn press(verb: Verb) -> Command {
    Command::Arm(verb, None)
}

fn typed(text: &str) -> [Command; 2] {
    [Command::Type(text.to_owned()), Command::TryDraft]
}

fn verbs(session: &Session) -> Vec<Verb> {
    session.scenario().actions.iter().map(|action| action.verb).collect()
}

fn fates(session: &Session) -> Vec<Fate> {
    let ledger = session.recording().ledger();
    ledger.ids().map(|id| ledger.outcome(id).fate).collect()
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<_> = text.lines().filter_map(|line| Some(line.split_once("# ")?.1)).collect();
    comments.sort_unstable();
    comments
}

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

#[test]
fn choosing_another_broker_and_then_the_first_gives_the_first_run() {
    let mut session = session(OPENING);
    let written = session.scenario().clone();
    apply(&mut session, [set("kind=amps"), set("kind=folders"), set("kind=rabbitmq")]);
    assert_eq!((session.scenario(), session.text()), (&written, OPENING.to_owned()));
}

#[test]
fn a_control_changes_only_its_own_value_in_the_text_that_is_handed_on() {
    let mut session = session(COMMENTED);
    apply(&mut session, [set("mandatory=true"), set("routing-key=order.created")]);
    let expected = COMMENTED
        .replace("= false ", "= true ")
        .replace("'ordr'", "\"order.created\"")
        .replace("\n[[expect]] # as run\nfate = 'lost'\n", "# as run\n");
    assert_eq!((session.document.text.as_str(), session.text()), (COMMENTED, expected));
}

#[test]
fn any_scenario_can_be_written_into_any_text_and_no_comment_is_lost() {
    let dotted = "# a\npublisher.mandatory = false # b\nview = { autoplay = false } # c\n\
                  action = [ # d\n  { do = 'nack' }, # e\n  { do = 'outage' }, # f\n] # g\n";
    let samples = generate::sample(150);
    for text in [
        COMMENTED,
        dotted,
        "",
        "# Only a comment",
        "[broker] # a\nkind = 'amps'\n[amps] # b\nclient = 'plain' # c",
    ] {
        let written = Scenario::from_toml(text).unwrap();
        let mut reversed = written.clone();
        reversed.actions.reverse();
        for changed in samples.iter().chain([&reversed]) {
            let rewritten = rewrite(text, &written, changed);
            assert_eq!(Scenario::from_toml(&rewritten).as_ref(), Ok(changed), "{rewritten}");
            assert_eq!(comments(&rewritten), comments(text), "{rewritten}");
        }
    }
    for pair in samples.windows(2) {
        let rewritten = rewrite(&pair[0].to_toml(), &pair[0], &pair[1]);
        assert_eq!(Scenario::from_toml(&rewritten).as_ref(), Ok(&pair[1]), "{rewritten}");
    }
}

#[test]
fn an_edit_keeps_the_experiment_but_wins_over_a_change_of_the_same_setting() {
    let mut session = session("");
    apply(&mut session, [set("attempts=7"), set("prefetch=2"), press(Verb::Nack), Command::Seek(3)]);
    apply(&mut session, typed("# Only a comment"));
    assert_eq!((session.view.shown, session.view.playing), (3, false));
    apply(&mut session, typed("consumer.attempts = 4"));
    assert_eq!(
        session.text().matches("attempts = 4").count() + session.text().matches("prefetch = 2").count(),
        2
    );
    assert_eq!(verbs(&session), [Verb::Nack]);
    apply(&mut session, [Command::Adopt, Command::Reset]);
    assert!(session.experiment.is_empty() && session.document.text.contains("nack"));
}

#[test]
fn a_draft_with_an_error_outlasts_everything_and_comes_back_with_its_document() {
    let mut session = session(COMMENTED);
    apply(&mut session, typed("mandtory = 1"));
    let draft = session.draft.clone();
    assert!(draft.as_ref().is_some_and(|draft| draft.error.is_some()));
    apply(
        &mut session,
        [press(Verb::Nack), Command::Show(Some(Tool::Share)), set("kind=amps"), Command::Undo],
    );
    assert_eq!(session.draft, draft);
    for taking in [Command::Load(OPENING.to_owned()), Command::DiscardDraft] {
        apply(&mut session, [taking]);
        assert_eq!(session.draft, None);
        apply(&mut session, [Command::Undo]);
        assert_eq!((&session.draft, session.document.text.as_str()), (&draft, COMMENTED));
    }
}

#[test]
fn what_is_saved_comes_back_in_its_three_parts() {
    let mut first = session(COMMENTED);
    let unbind = first.scenario().actions[0].clone();
    apply(&mut first, [set("kind=folders"), set("attempts=9"), press(Verb::Poison), set("kind=rabbitmq")]);
    apply(&mut first, [Command::Remove(unbind), Command::Show(Some(Tool::Text))]);
    apply(&mut first, typed("= oops"));
    let mut second = Session::default();
    apply(&mut second, [Command::Restore(Box::new(first.saved()))]);
    assert_eq!(
        (second.scenario(), &second.draft, second.saved()),
        (first.scenario(), &first.draft, first.saved())
    );
    apply(&mut second, [Command::DropExperiment]);
    assert_eq!(second.text(), COMMENTED);
}

#[test]
fn the_finders_run_is_an_experiment() {
    let mut session = session(COMMENTED);
    let found = Scenario::from_toml("publisher.messages = 1\naction = [{ do = 'outage' }]").unwrap();
    apply(&mut session, [Command::PlayFound(Rc::new(found))]);
    assert_eq!((verbs(&session), fates(&session).len()), (vec![Verb::Outage], 1));
    assert_eq!((session.design().publisher.messages, &session.view.notice), (5, &Some(Notice::Found)));
    apply(&mut session, [Command::Reset]);
    assert_eq!(session.text(), COMMENTED);
}

fn play_found(toml: &str) -> Command {
    Command::PlayFound(Rc::new(Scenario::from_toml(toml).unwrap()))
}

const FOUND: &str = "publisher.messages = 1\naction = [{ do = 'outage' }]";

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

#[test]
fn a_refused_value_stays_until_the_next_command() {
    let mut session = session("");
    apply(&mut session, [Command::Set(Setting::named("attempts").unwrap(), "many".into())]);
    assert!(session.view.refusal.is_some() && !session.can_undo());
    apply(&mut session, [Command::Undo]);
    assert!(session.view.refusal.is_none());
}

#[test]
fn an_author_always_has_edit_and_share_and_a_learner_no_answers() {
    let panels = |session: &Session| [Panel::Text, Panel::Share].map(|panel| session.shows(panel));
    let mut session =
        session("question = [{ ask = 'Q', answer = [{ say = 'a', right = true }, { say = 'b' }] }]");
    assert_eq!(panels(&session), [false; 2]);
    apply(&mut session, typed("view.panels = ['ledger']"));
    assert_eq!(panels(&session), [true; 2]);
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
