//! The text of a scenario, beside the controls that change it.

use acklab::scenario::{Panel, Scenario, Setting, Verb};
use acklab::session::{Command, Session, Tool, rewrite};

use crate::{COMMENTED, OPENING, apply, comments, generate, press, session, set, verbs};

fn typed(text: &str) -> [Command; 2] {
    [Command::Type(text.to_owned()), Command::TryDraft]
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
