//! The guide, driven as its panel drives it, on the examples of docs/guide.md.

use acklab::guide::{Cue, Guide, Search, audit};
use acklab::scenario::{Change, Scenario, Verb};
use acklab::session::{Command, Session};

const PREDICTION: usize = 0;
const CHOICE: usize = 1;
const TASKS: usize = 2;

fn example() -> String {
    let blocks = include_str!("../docs/guide.md").split("```toml\n").skip(1);
    blocks.map(|block| block.split("```").next().unwrap()).collect()
}

struct Learner {
    guide: Guide,
    session: Session,
}

impl Learner {
    fn new(text: &str) -> Learner {
        let scenario = Scenario::from_toml(text).unwrap();
        Learner { guide: Guide::new(scenario.clone()), session: Session::new(scenario) }
    }

    fn press(&mut self, command: Command) {
        let version = self.session.version;
        self.session.apply(command).unwrap();
        if self.session.version != version {
            self.guide.follow(Scenario::from_toml(&self.session.scenario().to_toml()).unwrap());
        }
        let cue =
            self.guide.watch(self.session.scene.position(), self.session.playing, self.session.is_finished());
        self.obey(cue);
    }

    fn obey(&mut self, cue: Option<Cue>) {
        match cue {
            Some(Cue::Play(scenario)) => self.press(Command::Amend(scenario)),
            Some(Cue::Finish(scenario)) => {
                self.press(Command::Amend(scenario));
                self.press(Command::Finish);
            }
            Some(Cue::Pause) => self.press(Command::Pause),
            None => {}
        }
    }

    fn ask(&mut self, act: impl FnOnce(&mut Guide) -> Option<Cue>) {
        let cue = act(&mut self.guide);
        self.obey(cue);
    }

    fn watch(&mut self) {
        while self.session.playing {
            self.press(Command::Tick);
        }
    }

    fn set(&mut self, change: &str) {
        self.press(Command::Change(vec![Change::parse(change).unwrap()]));
    }

    fn score(&self) -> (usize, usize, usize) {
        let score = self.guide.score();
        (score.done, score.correct, score.total)
    }
}

#[test]
fn the_documented_example_passes_its_audit_and_survives_being_written() {
    let scenario = Scenario::from_toml(&example()).unwrap();
    assert_eq!(audit(&scenario), [""; 0]);
    assert_eq!(Scenario::from_toml(&scenario.to_toml()).unwrap(), scenario);
}

#[test]
fn a_prediction_plays_the_run_pauses_at_a_step_and_is_judged_at_the_end() {
    let mut learner = Learner::new(&example());
    learner.ask(|guide| guide.choose(0));
    learner.watch();
    assert!(learner.guide.in_suspense && !learner.session.is_finished());
    assert!(learner.guide.stop().unwrap().remarks[0].starts_with("The broker has it"));

    learner.press(Command::Play);
    learner.watch();
    assert!(!learner.guide.in_suspense && learner.guide.stop().is_none());
    assert!(learner.guide.reason().unwrap().contains("No binding matched"));
    assert_eq!(learner.guide.choose(1), None);
    assert_eq!(learner.score(), (1, 0, 4));
}

#[test]
fn the_run_decides_a_prediction() {
    let nacked = Learner::new(&(example().replace("ordr", "order") + "[[action]]\ndo = 'nack'").replacen(
        "messages = 1",
        "messages = 1\nresend = false",
        1,
    ));
    assert!(nacked.guide.is_right(PREDICTION, 0) && !nacked.guide.is_right(PREDICTION, 1));
    assert!(Learner::new(&example()).guide.is_right(PREDICTION, 1));
}

#[test]
fn a_wrong_answer_offers_its_run_and_only_the_first_try_scores() {
    let mut learner = Learner::new(&example());
    learner.ask(|guide| guide.turn_to(CHOICE));
    learner.ask(|guide| guide.choose(0));
    learner.ask(Guide::take_offer);
    learner.watch();
    assert!(learner.session.is_finished(), "the first run's step does not pause this one");
    assert!(learner.session.scenario().to_toml().contains("confirms = \"each\""));
    assert_eq!(learner.score(), (0, 0, 4));

    learner.ask(|guide| guide.choose(1));
    assert!(learner.guide.shows_written_run());
    assert_eq!(learner.score(), (1, 0, 4));
}

#[test]
fn an_offered_run_ticks_no_task() {
    let mut learner = Learner::new(&example().replace("confirms=each", "mandatory=true"));
    learner.ask(|guide| guide.turn_to(CHOICE));
    learner.ask(|guide| guide.choose(0));
    learner.ask(Guide::take_offer);
    learner.watch();
    learner.ask(Guide::withdraw_offer);
    assert_eq!(learner.guide.progress.met, [false, false]);
}

#[test]
fn a_task_ticks_when_its_run_ends_and_no_change_loses_an_answer() {
    let mut learner = Learner::new(&example());
    learner.ask(|guide| guide.turn_to(CHOICE));
    learner.ask(|guide| guide.choose(1));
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
    assert!(learner.guide.progress.met[0]);
}

#[test]
fn removing_the_fault_or_the_messages_meets_no_task() {
    let text = "publisher.confirms = 'off'\naction = [{ do = 'nack', message = 1 }]\n\
                task = [{ goal = 'Lose none', expect = [{ fate = 'done' }] }]";
    for cheat in [Command::Remove(0), Command::Change(vec![Change::parse("messages=0").unwrap()])] {
        let mut learner = Learner::new(text);
        learner.press(cheat);
        learner.press(Command::Finish);
        assert!(learner.guide.is_made_easier());
        assert_eq!(learner.score(), (0, 0, 1));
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
fn the_finder_ticks_a_task_only_once_it_has_found_nothing() {
    let mut learner = Learner::new(&example());
    let search = |guide: &mut Guide| {
        while guide.is_searching() {
            guide.search_for(1_000);
        }
    };
    learner.ask(|guide| guide.turn_to(TASKS));
    search(&mut learner.guide);
    learner.ask(Guide::show_break);
    assert_eq!(learner.session.recording.report().messages[0].fate, "lost");
    assert!(matches!(learner.guide.search, Some(Search::Ended(_))) && !learner.guide.progress.met[1]);

    learner.set("mandatory=true");
    assert!(learner.guide.is_searching() && !learner.guide.progress.met[1]);
    search(&mut learner.guide);
    assert!(learner.guide.progress.met[1]);
}

#[test]
fn steps_alone_are_done_once_they_are_watched() {
    let mut learner = Learner::new("step = [{ say = 'Look' }, { say = 'Done', at = '1h' }]");
    assert_eq!((learner.guide.stop().unwrap().position, learner.score()), (0, (0, 0, 1)));
    learner.press(Command::Play);
    learner.watch();
    assert_eq!((learner.guide.stop().unwrap().remarks[0].as_str(), learner.score()), ("Done", (1, 1, 1)));
}

#[test]
fn a_state_of_version_1_is_restored_and_any_other_text_starts_afresh() {
    let text = "question = [{ ask = 'Q', answer = [{ say = 'a' }, { say = 'b', right = true }] }]\n\
                task = [{ goal = 'G', expect = [{ fate = 'lost' }] }]";
    let mut learner = Learner::new(text);
    learner.guide.restore("1.2d91f7.01.1");
    assert_eq!((learner.score(), learner.guide.page), ((2, 1, 2), 1));
    for state in
        ["", "2.2d91f7.01.1", "1.2d8fe8.01.1", "1.2d91f7.02.1", "1.2d91f7.0-1.1", "1.2d91f7.01.11", "é.é.é.é"]
    {
        learner.guide.restore(state);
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
