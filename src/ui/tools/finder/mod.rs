//! The finder's panel: makes a review in short slices, and plays what it finds.

mod list;
mod task;
mod view;

use std::rc::Rc;

use web_sys::{Element, HtmlElement};
use yew::prelude::*;

pub use task::FinderTask;

use crate::finder::{Counterexample, Goal, Job, Reviewer, Stage, Way, misnamed_risk};
use crate::say;
use crate::scenario::{Check, GivenKeys, Panel, Promise, Scenario, Verb};
use crate::session::{Command, Session};
use crate::ui::slice::{self, use_slice};
use crate::ui::store::{use_kept, use_select, use_store};

/// Steps between two looks at the clock.
const STEPS_AT_A_TIME: u64 = 1_000;

#[derive(Clone, Copy)]
enum Message {
    Start,
    Cancel,
    Slice,
    /// The finding at this place in the list.
    Play(usize),
    /// One of the two runs of a dilemma.
    PlaySide(usize),
    Mend,
    MendOne(usize),
    Accept(usize),
    Promise(Promise),
    Kind(Verb),
    AllKinds(bool),
    Faults(u32),
}

#[derive(Default)]
enum Phase {
    /// The button that opens the panel asks for the first search.
    #[default]
    Asked,
    /// With the reason why there is no verdict.
    Idle(String),
    Reviewing(Reviewer),
}

#[derive(Default)]
struct Search {
    /// What is ticked, and the scenario's own `[check]` that this stands in for.
    chosen: Option<(Check, u32, Check)>,
    phase: Phase,
    /// What the phase is about.
    searched: Scenario,
    /// The finding whose row is open. Omitted: the first.
    open: Option<Way>,
    /// The lab's revision when the search began, until its first finding has been offered a play.
    plays_at: Option<u32>,
    /// The fix with which the set-up came to be as it is, its price, and the risks that have been accepted since.
    applied: Vec<String>,
    /// Counts the verdicts and fixes, each of which is scrolled to.
    news: u32,
}

/// How the author's text stands to the review.
struct Text {
    /// Whether a risk can be accepted in it.
    is_writable: bool,
    /// The changes of set-up that are reviewed with it.
    lacks: Vec<String>,
}

impl Text {
    fn of(session: &Session) -> Text {
        let is_editable = session.shows(Panel::Text) && !session.document.scenario.view.student_copy;
        Text {
            // A draft would take the place of the text, and of what was written into it.
            is_writable: is_editable && session.draft.is_none(),
            lacks: session.experiment.without_presses().describe(session.scenario()),
        }
    }
}

/// Gives a job one slice of time.
fn work_on<T: 'static>(job: &mut Job<T>) -> Option<T> {
    slice::work(|| job.advance(STEPS_AT_A_TIME))
}

fn toggle<T: PartialEq + Copy>(chosen: &mut Vec<T>, item: T, all: &[T]) {
    *chosen = all.iter().copied().filter(|other| chosen.contains(other) != (*other == item)).collect();
}

fn scroll_to(element: Option<Element>) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    element.inspect(|element| element.scroll_into_view_with_scroll_into_view_options(&options));
}

fn play(found: &Counterexample) -> Command {
    Command::PlayFound(Rc::new(found.scenario.clone()))
}

fn given_keys(session: &Session) -> GivenKeys {
    GivenKeys::of(&session.document.text)
}

impl Search {
    fn goal(&self, design: &Scenario) -> Goal {
        match self.chosen.as_ref().filter(|(.., own)| *own == design.check) {
            Some((check, faults, _)) => {
                Goal { faults: *faults, ..Goal::of(&Scenario { check: check.clone(), ..design.clone() }) }
            }
            None => Goal::of(design),
        }
    }

    fn reviewer(&self) -> Option<&Reviewer> {
        if let Phase::Reviewing(reviewer) = &self.phase { Some(reviewer) } else { None }
    }

    fn is_working(&self) -> bool {
        matches!(self.phase, Phase::Asked) || self.reviewer().is_some_and(|it| it.progress().is_some())
    }

    /// Whether the search is of another set-up than this. Faults are not part of a set-up.
    fn is_outdated(&self, design: &Scenario) -> bool {
        let has_a_subject = self.reviewer().is_some();
        has_a_subject && (self.searched.set_up() != design.set_up() || self.searched.check != design.check)
    }

    /// Gives the command that the lab is to have.
    fn update(&mut self, message: Message, session: &Session) -> Option<Command> {
        let design = session.design();
        let mut goal = self.goal(&design);
        match (message, &mut self.phase) {
            (Message::Start, _) | (Message::Slice, Phase::Asked) => {
                self.phase = match misnamed_risk(&design) {
                    Some(cause) => Phase::Idle(cause),
                    None if goal.promises.is_empty() => Phase::Idle(say!(page_finder_no_promise)),
                    None => Phase::Reviewing(Reviewer::new(&design, &goal, given_keys(session))),
                };
                (self.searched, self.plays_at) = (design, Some(session.revision));
                (self.open, self.applied) = (None, Vec::new());
                return None;
            }
            (Message::Cancel, Phase::Reviewing(reviewer)) => reviewer.cancel(),
            (Message::Cancel, phase) => *phase = Phase::Idle(say!(page_finder_cancelled)),
            (Message::Slice, _) => return self.slice(session),
            (Message::Play(place), _) => {
                let found = self.reviewer()?.risks().into_iter().nth(place)?.found;
                (self.open, self.plays_at) = (Some(found.way.clone()), None);
                return Some(play(&found));
            }
            (Message::PlaySide(side), _) => {
                return Some(play(&self.reviewer()?.review()?.dilemma.as_ref()?.sides[side]));
            }
            (Message::Mend, _) => return self.mend(&goal, session),
            (Message::MendOne(place), _) => return self.mend_one(place, &goal, session),
            (Message::Accept(place), _) => return self.accept(place, goal, session),
            (Message::Promise(promise), _) => toggle(&mut goal.promises, promise, Promise::ALL),
            (Message::Kind(kind), _) => toggle(&mut goal.kinds, kind, Verb::ALL),
            (Message::AllKinds(on), _) => goal.kinds = Goal::all_kinds(&design).filter(|_| on).collect(),
            (Message::Faults(faults), _) => goal.faults = faults,
        }
        if !matches!(message, Message::Cancel) {
            self.chosen = Some((goal.as_table(&design), goal.faults, design.check));
            self.phase = Phase::Idle(String::new());
        }
        None
    }

    fn slice(&mut self, session: &Session) -> Option<Command> {
        let Phase::Reviewing(reviewer) = &mut self.phase else { return None };
        let news = |it: &Reviewer| (it.stage(), it.progress().is_some_and(|progress| progress.found > 0));
        let before = news(reviewer);
        // A slice ends early when it has something new to show.
        slice::work(|| (reviewer.advance(STEPS_AT_A_TIME) || news(reviewer) != before).then_some(()));
        self.news += u32::from(before.0 <= Stage::Fix && reviewer.stage() != before.0);
        self.plays_at?;
        // One that no setting guards against waits for the others.
        let first = reviewer.risks().into_iter().next();
        let first = first.filter(|risk| !risk.is_unguarded || reviewer.stage() > Stage::Search)?;
        self.open = Some(first.found.way.clone());
        self.news += 1;
        // It waits to be asked for in a lesson, and where the reader has gone on with a run of their own.
        (self.plays_at.take() == Some(session.revision) && session.guide.is_none())
            .then(|| play(&first.found))
    }

    /// Replays the lab's run with the fix for all, and reviews that set-up.
    fn mend(&mut self, goal: &Goal, session: &Session) -> Option<Command> {
        let review = self.reviewer()?.review()?.clone();
        let fix = review.fix.found()?;
        let mended = fix.applied_to(&self.searched);
        let reviewer = Reviewer::after_fix(&review, &mended, goal, given_keys(session));
        Some(self.go_on_with(mended, reviewer, fix.phrase(), fix.prices()))
    }

    fn mend_one(&mut self, place: usize, goal: &Goal, session: &Session) -> Option<Command> {
        let fix = self.reviewer()?.risks().get(place)?.fix.found()?.clone();
        let mended = fix.applied_to(&self.searched);
        let reviewer = Reviewer::new(&mended, goal, given_keys(session));
        Some(self.go_on_with(mended, reviewer, fix.phrase(), fix.prices))
    }

    /// Writes a finding into the text's accepted risks, and reviews the rest.
    fn accept(&mut self, place: usize, mut goal: Goal, session: &Session) -> Option<Command> {
        let way = self.reviewer()?.risks().into_iter().nth(place)?.found.way;
        let name = way.name();
        self.applied.push(say!(review_is_accepted, title = way.title()));
        goal.accepted.push(name.clone());
        self.searched.check.accept.push(name.clone());
        self.chosen = Some((goal.as_table(&self.searched), goal.faults, self.searched.check.clone()));
        let reviewer = Reviewer::new(&self.searched, &goal, given_keys(session));
        (self.phase, self.open, self.plays_at) = (Phase::Reviewing(reviewer), None, None);
        Some(Command::Accept(name))
    }

    fn go_on_with(
        &mut self,
        mended: Scenario,
        reviewer: Reviewer,
        changes: String,
        prices: Vec<String>,
    ) -> Command {
        self.applied = [vec![say!(page_finder_applied, changes = changes)], prices].concat();
        (self.phase, self.open, self.plays_at) = (Phase::Reviewing(reviewer), None, None);
        self.searched = mended.clone();
        Command::UseSetUp(Rc::new(mended))
    }
}

#[component]
pub fn Finder() -> Html {
    let (store, search, root, button) = (use_store(), use_kept::<Search>(), use_node_ref(), use_node_ref());
    let revision = use_select(|session| session.revision);
    let has_draft = *use_select(|session| session.draft.is_some());
    let design = use_memo(revision.clone(), |_| store.session().design());
    let text = use_memo((revision, has_draft), |_| Text::of(&store.session()));
    let send = Callback::from({
        let (search, root, button) = (search.clone(), root.clone(), button.clone());
        move |message| {
            let command = search.update(|search| search.update(message, &store.session()));
            command.into_iter().for_each(|command| store.send(command));
            if let Message::Mend | Message::MendOne(_) | Message::Accept(_) = message {
                button.cast::<HtmlElement>().and_then(|button| button.focus().ok());
            }
            if let Message::Play(_) | Message::PlaySide(_) | Message::Mend | Message::MendOne(_) = message {
                // In a narrow lab the diagram is far above.
                let body = root.cast::<Element>().and_then(|root| root.closest(".body").ok()?);
                scroll_to(body.and_then(|body| body.query_selector(".scroller").ok()?));
            }
        }
    });
    let search = search.get();
    let is_outdated = search.is_outdated(&design);
    use_slice((search.is_working() && !is_outdated).then(|| send.reform(|()| Message::Slice)));
    let (is_new, known) = (matches!(search.phase, Phase::Asked), *use_state(|| search.news));
    use_effect_with((search.news, root.clone(), button.clone()), move |(news, root, button)| {
        // The button that opened the panel has gone, and had the focus.
        let lab = root.cast::<Element>().and_then(|root| root.closest(".lab").ok()?);
        if is_new && lab.is_some_and(|lab| lab.matches(":focus-within").unwrap_or(false)) {
            button.cast::<HtmlElement>().and_then(|button| button.focus().ok());
        }
        scroll_to(root.cast().filter(|_| is_new || *news != known));
    });
    html! { <div class="finder" ref={root}>{ search.view(&design, &text, is_outdated, &send, &button) }</div> }
}
