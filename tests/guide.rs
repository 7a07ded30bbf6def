//! The guide, driven as its panel drives it, on the examples of docs/guide.md.

use std::rc::Rc;

use acklab::guide::{Guide, audit, fairness, search_set_up};
use acklab::scenario::{Action, Change, Scenario, Verb};
use acklab::session::GuideCommand::{self, Choose, Holds, Restore, TakeOffer, TurnTo, WithdrawOffer};
use acklab::session::{Command, Session};

const PREDICTION: usize = 0;
const CHOICE: usize = 1;
const TASKS: usize = 2;

fn example() -> String {
    let (coached, _) = include_str!("../docs/guide.md").split_once("## A story").unwrap();
    let blocks = coached.split("```toml\n").skip(1);
    blocks.map(|block| block.split("```").next().unwrap()).collect()
}

struct Learner {
    session: Session,
}

impl Learner {
    fn new(text: &str) -> Learner {
        let mut learner = Learner { session: Session::default() };
        learner.press(Command::Open(text.to_owned()));
        learner
    }

    fn guide(&self) -> &Guide {
        self.session.guide.as_ref().unwrap()
    }

    fn press(&mut self, command: Command) {
        self.session.apply(command).unwrap();
    }

    fn ask(&mut self, command: GuideCommand) {
        self.press(Command::Guide(command));
    }

    fn watch(&mut self) {
        while self.session.view.playing {
            self.press(Command::Tick);
        }
    }

    fn set(&mut self, change: &str) {
        self.press(Command::Change(vec![Change::parse(change).unwrap()]));
    }

    fn edit(&mut self, text: String) {
        self.press(Command::Type(text));
        self.press(Command::TryDraft);
    }

    fn score(&self) -> (usize, usize, usize) {
        let score = self.guide().score();
        (score.done, score.correct, score.total)
    }
}

#[test]
fn the_documented_example_passes_its_audit_and_survives_being_written() {
    let scenario = Scenario::from_toml(&example()).unwrap();
    assert_eq!(audit(&scenario), [""; 0]);
    assert_eq!(fairness(&scenario).flaws, [""; 0]);
    assert_eq!(Scenario::from_toml(&scenario.to_toml()).unwrap(), scenario);
}

#[test]
fn a_prediction_plays_the_run_pauses_at_a_step_and_is_judged_at_the_end() {
    let mut learner = Learner::new(&example());
    learner.ask(Choose(0));
    learner.watch();
    assert!(learner.guide().in_suspense && !learner.session.is_finished());
    assert!(learner.session.stop().unwrap().remarks[0].starts_with("The broker has it"));

    learner.press(Command::Play);
    learner.watch();
    assert!(!learner.guide().in_suspense && learner.session.stop().is_none());
    assert!(learner.guide().reason().unwrap().contains("No binding matched"));
    learner.ask(Choose(1));
    assert_eq!(learner.score(), (1, 0, 4));
}

#[test]
fn the_run_decides_a_prediction() {
    let nacked = Learner::new(&(example().replace("ordr", "order") + "[[action]]\ndo = 'nack'").replacen(
        "messages = 1",
        "messages = 1\nresend = false",
        1,
    ));
    assert!(nacked.guide().is_right(PREDICTION, 0) && !nacked.guide().is_right(PREDICTION, 1));
    assert!(Learner::new(&example()).guide().is_right(PREDICTION, 1));
}

#[test]
fn a_wrong_answer_offers_its_run_and_only_the_first_try_scores() {
    let mut learner = Learner::new(&example());
    learner.ask(TurnTo(CHOICE));
    learner.ask(Choose(0));
    learner.ask(TakeOffer);
    learner.watch();
    assert!(learner.session.is_finished(), "the first run's step does not pause this one");
    assert!(learner.session.scenario().to_toml().contains("confirms = \"each\""));
    assert_eq!(learner.score(), (0, 0, 4));

    learner.ask(Choose(1));
    assert!(learner.session.experiment.is_empty());
    assert_eq!(learner.score(), (1, 0, 4));
}

#[test]
fn an_offered_run_ticks_no_task() {
    let mut learner = Learner::new(&example().replace("confirms=each", "mandatory=true"));
    learner.ask(TurnTo(CHOICE));
    learner.ask(Choose(0));
    learner.ask(TakeOffer);
    learner.watch();
    learner.ask(WithdrawOffer);
    assert_eq!(learner.guide().progress.met, [false, false]);
}

#[test]
fn a_task_ticks_when_its_run_ends_and_no_change_loses_an_answer() {
    let mut learner = Learner::new(&example());
    learner.ask(TurnTo(CHOICE));
    learner.ask(Choose(1));
    learner.set("mandatory=true");
    assert_eq!(learner.score(), (1, 1, 4));
    learner.watch();
    assert_eq!(learner.score(), (2, 2, 4));
    learner.set("kind=amps");
    learner.watch();
    assert_eq!(learner.score(), (2, 2, 4));
}

#[test]
fn a_task_is_not_missed_by_going_on_before_its_run_ends() {
    let mut learner = Learner::new(&example());
    learner.set("mandatory=true");
    learner.set("routing-key=order.created");
    assert!(learner.guide().progress.met[0]);
}

#[test]
fn removing_the_fault_or_the_messages_meets_no_task() {
    let text = "publisher.confirms = 'off'\naction = [{ do = 'nack', message = 1 }]\n\
                task = [{ goal = 'Lose none', expect = [{ fate = 'done' }] }]";
    for cheat in [
        Command::Remove(Action { message: Some(1), ..Action::new(Verb::Nack) }),
        Command::Change(vec![Change::parse("messages=0").unwrap()]),
    ] {
        let mut learner = Learner::new(text);
        learner.press(cheat);
        learner.press(Command::Finish);
        let (objection, can_be_mended) = learner.session.objection().unwrap();
        assert!(objection.contains("faults or messages are gone") && can_be_mended);
        assert_eq!(learner.score(), (0, 0, 1));
        learner.ask(GuideCommand::BringFaultsBack);
        assert!(learner.session.experiment.is_empty());
    }
}

const SHOP: &str = include_str!("../scenarios/shop.toml");

fn set_in_the_shop(learner: &mut Learner, change: &str) {
    let wanted = learner.session.design().with_all(&[change.to_owned()]).unwrap();
    learner.press(Command::UseSetUp(Rc::new(wanted)));
    learner.press(Command::Finish);
}

#[test]
fn after_the_finders_run_the_labs_faults_come_back_and_the_design_stays() {
    let mut learner = Learner::new(SHOP);
    let finding = search_set_up(&learner.session.design(), learner.guide().written()).finish();
    learner.press(Command::PlayFound(Rc::new(finding.counterexample().unwrap().scenario.clone())));
    set_in_the_shop(&mut learner, "api.Card.idempotency-key=true");
    set_in_the_shop(&mut learner, "service.Payment.outbox=true");
    assert!(!learner.guide().progress.met[0] && learner.session.objection().unwrap().1);

    let design = learner.session.design().set_up();
    learner.ask(GuideCommand::BringFaultsBack);
    learner.press(Command::Finish);
    assert!(learner.guide().progress.met[0]);
    assert_eq!(learner.session.scenario().set_up(), design);
}

#[test]
fn a_design_that_does_less_is_told_what_it_lacks() {
    for (change, reason) in [
        ("api.Card.may-repeat=true", "a call to Card may not repeat"),
        ("api.Mail.may-repeat=false", "a call to Mail may repeat"),
        ("api.Mail.idempotency-key=true", "Mail takes no idempotency key"),
        ("service.Email.steps=write, ack", "Email must have the step “call Mail”"),
        ("service.Email.on=order.created", "Email must take “order.shipped”"),
    ] {
        let mut learner = Learner::new(SHOP);
        assert_eq!(learner.session.objection(), None);
        set_in_the_shop(&mut learner, change);
        let (objection, can_be_mended) = learner.session.objection().unwrap();
        assert!(objection.contains(reason) && !can_be_mended, "{objection}");
    }
}

#[test]
fn a_task_waits_for_its_kind_of_action() {
    let mut learner = Learner::new(
        "task = [{ goal = 'Survive', action = [{ do = 'nack' }], expect = [{ fate = 'done' }] }]",
    );
    learner.press(Command::Finish);
    assert_eq!(learner.score(), (0, 0, 1));
    learner.press(Command::Arm(Verb::Nack, None));
    learner.watch();
    assert_eq!(learner.score(), (1, 1, 1));
}

#[test]
fn the_finder_ticks_a_task_only_for_the_set_up_on_show() {
    let mut learner = Learner::new(&example());
    learner.ask(TurnTo(TASKS));
    assert!(learner.guide().needs_finder());
    let finding = search_set_up(&learner.session.design(), learner.guide().written()).finish();
    learner.press(Command::PlayFound(Rc::new(finding.counterexample().unwrap().scenario.clone())));
    assert_eq!(learner.session.recording().report().messages[0].fate, "lost");

    learner.set("mandatory=true");
    let mended = Rc::new(learner.session.design());
    assert!(search_set_up(&mended, learner.guide().written()).finish().holds());
    learner.press(Command::Undo);
    learner.ask(Holds(mended.clone()));
    assert!(!learner.guide().progress.met[1]);
    learner.set("mandatory=true");
    learner.ask(Holds(mended));
    assert!(learner.guide().progress.met[1]);
}

#[test]
fn an_edit_decides_a_prediction_and_outlasts_its_answer() {
    let mut learner = Learner::new(&example());
    let edited =
        example().replace("ordr", "order").replacen("messages = 1", "messages = 1\nresend = false", 1)
            + "[[action]] # mine\ndo = 'nack'";
    learner.edit(edited.clone());
    learner.ask(Choose(1));
    assert_eq!((learner.session.text(), learner.score()), (edited, (1, 0, 4)));
}

#[test]
fn answers_come_back_with_the_words_that_they_were_for() {
    let mut learner = Learner::new(&example());
    learner.ask(Choose(1));
    learner.edit(example().replace("publisher hear?", "publisher hear? "));
    assert_eq!(learner.score(), (0, 0, 4));
    learner.press(Command::Undo);
    assert_eq!(learner.score(), (1, 1, 4));
}

#[test]
fn an_offered_run_gives_the_learners_own_back() {
    let mut learner = Learner::new(&example());
    learner.set("persistent=false");
    let own = learner.session.saved().run;
    [TurnTo(CHOICE), Choose(0), TakeOffer].into_iter().for_each(|command| learner.ask(command));
    assert_eq!(learner.session.saved().run, own);
    learner.ask(TurnTo(TASKS));
    assert_eq!(Some(learner.session.scenario().to_toml()), own);
}

#[test]
fn steps_alone_are_done_once_they_are_watched() {
    let mut learner = Learner::new("step = [{ say = 'Look' }, { say = 'Done', at = '1h' }]");
    assert_eq!((learner.session.stop().unwrap().position, learner.score()), (0, (0, 0, 1)));
    learner.press(Command::Play);
    learner.watch();
    assert_eq!((learner.session.stop().unwrap().remarks[0].as_str(), learner.score()), ("Done", (1, 1, 1)));
}

#[test]
fn a_state_of_version_1_is_restored_and_any_other_text_starts_afresh() {
    let text = "question = [{ ask = 'Q', answer = [{ say = 'a' }, { say = 'b', right = true }] }]\n\
                task = [{ goal = 'G', expect = [{ fate = 'lost' }] }]";
    let mut learner = Learner::new(text);
    learner.ask(Restore("1.2d91f7.01.1".to_owned()));
    assert_eq!((learner.score(), learner.guide().page), ((2, 1, 2), 1));
    for state in
        ["", "2.2d91f7.01.1", "1.2d8fe8.01.1", "1.2d91f7.02.1", "1.2d91f7.0-1.1", "1.2d91f7.01.11", "é.é.é.é"]
    {
        learner.ask(Restore(state.to_owned()));
        assert_eq!(learner.score(), (0, 0, 2), "{state}");
    }
}

#[test]
fn the_audit_names_each_kind_of_drift() {
    for (from, to, flaw) in [
        ("when = \"received\"", "when = \"worked\"", "step 1: its moment never comes"),
        ("\"nacked\"", "\"confirmed\"", "question 1: 2 answers come true"),
        ("believed = \"nacked\"", "message = 9", "question 1, answer 1: there is no message 9"),
        (
            "believed = \"nacked\"",
            "queue = \"z\", fate = \"done\"",
            "question 1, answer 1: `queue` names `z`",
        ),
        (
            "\"A nack\"",
            "\"A nack\"\nset = [\"confirms=off\"]",
            "question 1, answer 1: its `set` and `action` do nothing",
        ),
        ("confirms=each", "confirms=off", "question 2, answer 1: m1: expected believed confirmed, got sent"),
        ("confirms=each", "client=plain", "question 2, answer 1: this set-up has no `amps.client`"),
        ("\"returned\"", "\"confirmed\"", "task 1: it is met before"),
        ("mandatory=true", "persistent=false", "task 1: its `set` and `action` do not meet it"),
        ("mandatory=true", "persistent=false", "task 2: its `set` and `action` do not meet it"),
    ] {
        let flaws = audit(&Scenario::from_toml(&example().replace(from, to)).unwrap());
        assert!(flaws.iter().any(|line| line.starts_with(flaw)), "{flaw}: {flaws:?}");
    }
}

#[test]
fn a_guide_that_cannot_work_is_refused_with_its_cause() {
    for (text, cause) in [
        ("step = [{ say = 'x', message = 1 }]", "needs `when`"),
        ("question = [{ ask = 'x' }]", "2 to 9 answers"),
        ("question = [{ ask = 'x', answer = [{ say = 'a' }, { say = 'b' }] }]", "mark an answer `right`"),
        ("task = [{ goal = 'x' }]", "one of `expect`"),
        ("task = [{ goal = 'x', needs = 'finder', set = ['mandatry=true'] }]", "nearest is `mandatory`"),
    ] {
        let error = Scenario::from_toml(text).unwrap_err();
        assert!(error.cause.contains(cause) && error.line == Some(1), "{error}");
    }
}
