//! All that can be asked of a lab, and what each request does.

use std::rc::Rc;

use super::press::Press;
use super::transition::{Start, Transition};
use super::{
    Attempt, Document, Draft, Experiment, GivenFile, Member, Menu, Notice, Redesign, Refusal, Saved, Session,
    Shared, Tool, Unread,
};
use crate::say;
use crate::scenario::{Action, Change, Error, Moment, Scenario, Setting, Verb};
use crate::sim::MessageId;

#[derive(Clone)]
pub enum Command {
    // The document.
    /// Opens a text afresh, with nothing to undo.
    Open(String),
    /// Opens a text, as a step that can be undone.
    Load(String),
    /// Loads a text that the reader has brought, and is the author of.
    LoadOwn(String),
    /// Plays a changed text. A guide carries on.
    Amend(String),
    /// The editor now has this text.
    Type(String),
    TryDraft,
    DiscardDraft,
    /// Writes the experiment into the text.
    Adopt,
    /// Writes only its set-up into the text, whose actions stay.
    AdoptSettings,
    /// Writes the finding with this name into the text's `check.accept`.
    Accept(String),
    Restore(Box<Saved>),

    // The experiment.
    /// Replays the same faults under other settings.
    Change(Vec<Change>),
    /// A setting's control has been given this text.
    Set(Setting, String),
    /// Replays the same faults under this scenario's settings, queues, services and APIs.
    UseSetUp(Rc<Scenario>),
    /// Replays the same faults with a change to the services or APIs.
    Redesign(Redesign),
    /// Adds an action for the next time that a moment comes: this one, or the most telling.
    Arm(Verb, Option<Moment>),
    /// The same, for a fault of one service or API.
    Aim(Verb, Option<Moment>, Member),
    /// A fault of the cluster's node with this number.
    ArmNode(Verb, u32),
    /// Adds an action at the moment of the current row.
    Here(Verb),
    /// Adds an action as a file would give it. One with no trigger is a press.
    Add(Action),
    /// Takes one message back from dead/.
    Redrive(MessageId),
    Remove(Action),
    /// Plays the actions and messages of a run that the finder has found.
    PlayFound(Rc<Scenario>),
    /// Back to the start, with only the author's actions.
    Reset,
    /// Plays the author's own run.
    DropExperiment,
    Undo,

    // The view.
    Play,
    Pause,
    /// The playing run's next frame.
    Tick,
    Forward,
    Back,
    Finish,
    /// Goes to where this many rows are drawn.
    Seek(usize),
    /// Goes to where this many events have happened.
    SeekEvent(usize),
    /// Goes to a row, and offers the faults of its moment.
    PickRow(usize),
    Speed(u32),
    Select(Option<MessageId>),
    Show(Option<Tool>),
    Menu(Option<Menu>),
    /// The Compare panel's differences, or with `None` the author's.
    Compare(Option<Vec<String>>),
    /// The Share panel's choices are now these.
    Share(String),
    /// Offers a definitions export to the Import panel.
    Import(String),
    /// Adds to the files that are marked. A file that is given twice is marked once.
    Grade(Vec<Shared<GivenFile>>),
    ForgetHandIns,
    Dismiss,
    /// Writes this language into the text, as a step that can be undone.
    Speak(String),
    /// The language has changed.
    Reword,
    Fail(Error),

    Guide(GuideCommand),
    /// Gives up the run that is being simulated, and the commands that wait for it.
    Stop,
}

#[derive(Clone, PartialEq)]
pub enum GuideCommand {
    Choose(usize),
    TakeOffer,
    /// Shows a run in place of the learner's own, as an answer's offer does. It meets no task.
    Offer(Rc<Scenario>),
    WithdrawOffer,
    /// Plays the author's actions and messages under the learner's set-up.
    BringFaultsBack,
    TurnTo(usize),
    /// Forgets the chapters that have been won, and opens the first.
    StartOver,
    /// Presses a control of the open chapter.
    Move(usize),
    /// The finder has found no way to break this set-up.
    Holds(Rc<Scenario>),
    /// Takes up a saved state of the answers.
    Restore(String),
    /// Takes up the runs that were tried before, or in another tab.
    RestoreAttempts(Vec<Attempt>),
}

impl Command {
    /// Whether it must not wait behind a long run.
    pub(super) fn is_immediate(&self) -> bool {
        use Command::*;
        matches!(self, Type(_) | Menu(_) | Speed(_) | Share(_) | Stop)
    }

    /// Whether it comes from the reader moving on, so that an old error has been seen.
    fn clears_errors(&self) -> bool {
        use Command::*;
        let from_elsewhere = matches!(
            self,
            Guide(GuideCommand::Holds(_) | GuideCommand::Restore(_) | GuideCommand::RestoreAttempts(_))
        );
        !(self.is_immediate()
            || from_elsewhere
            || matches!(self, Tick | Reword | Fail(_) | Show(_) | Compare(_)))
    }
}

impl Session {
    pub(super) fn start(&mut self, command: Command) {
        if command.clears_errors() {
            (self.view.error, self.view.refusal, self.view.menu) = (None, None, None);
            self.view.is_quiet = matches!(command, Command::Play | Command::Open(_) | Command::Restore(_));
        }
        match self.plan(command.clone()) {
            Ok(Some(transition)) => self.running = Some((command, self.prepare(transition))),
            Ok(None) => {}
            Err(error) => self.refuse(&command, error),
        }
    }

    /// Shows an error where its cause was typed.
    pub(super) fn refuse(&mut self, command: &Command, error: Error) {
        match command {
            Command::Set(setting, typed) => {
                self.view.refusal =
                    Some(Refusal { setting: *setting, typed: typed.clone(), cause: error.cause });
            }
            Command::TryDraft => self.draft.iter_mut().for_each(|draft| draft.error = Some(error.clone())),
            _ => {
                if let (Command::Open(text), false) = (command, self.is_open()) {
                    self.draft = Some(Draft { text: text.clone(), error: Some(error.clone()) });
                }
                self.view.error = Some(error.clone());
                self.errors.push_back(error);
            }
        }
    }

    /// Carries out a command at once, or gives the change of run that it needs.
    fn plan(&mut self, command: Command) -> Result<Option<Transition>, Error> {
        let (written, mut experiment) = (self.document.scenario.clone(), self.experiment.clone());
        Ok(Some(match command {
            Command::Open(text) => Transition::opening(Document::read(text, false)?).forgetting_the_past(),
            Command::Load(text) => Transition::opening(Document::read(text, false)?),
            Command::LoadOwn(text) => Transition::opening(Document::read(text, true)?),
            Command::Amend(text) => self.amendment(Document::read(text, self.document.is_own)?),
            Command::TryDraft => {
                return self.draft.as_ref().map(|draft| self.edit(draft.text.clone())).transpose();
            }
            Command::Adopt => {
                let document = Document::read(self.document.rewritten_as(self.scenario()), true)?;
                Transition::to(document, Experiment::default())
            }
            Command::AdoptSettings => {
                self.edit(self.document.rewritten_as(&experiment.without_presses().over(&written)))?
            }
            Command::Accept(name) => {
                let mut accepting = Scenario::clone(&written);
                accepting.check.accept.retain(|other| *other != name);
                accepting.check.accept.push(name);
                self.edit(self.document.rewritten_as(&accepting))?
            }
            Command::Speak(tag) => {
                let mut spoken = Scenario::clone(&written);
                spoken.view.language = Some(tag);
                let document = Document::read(self.document.rewritten_as(&spoken), self.document.is_own)?;
                Transition::to(document, experiment).starting(Start::Paused(self.position()))
            }
            Command::Restore(saved) => self.restoration(*saved)?,

            Command::Set(setting, typed) => {
                return self
                    .plan(Command::Change(vec![Change::of(setting, &setting.field.untranslated(&typed))?]));
            }
            Command::Change(changes) => {
                changes.into_iter().for_each(|change| experiment.set(&written, change));
                self.trying(experiment)
            }
            Command::UseSetUp(wanted) => self.trying(experiment.with_set_up_of(&written, &wanted)),
            Command::Redesign(change) => self.trying(self.redesigned(&change)?),
            Command::Arm(verb, moment) => self.pressing(Press::Next(Action::new(verb), moment)),
            Command::Aim(verb, moment, member) => {
                let aimed = match member {
                    Member::Service(name) => Action { service: Some(name), ..Action::new(verb) },
                    Member::Api(name) => Action { api: Some(name), ..Action::new(verb) },
                };
                self.pressing(Press::Next(aimed, moment))
            }
            Command::ArmNode(verb, node) => self.pressing(Press::of_node(verb, node)),
            Command::Here(verb) => self.pressing(match self.moment_here() {
                Some((event, _)) => Press::At(verb, event),
                None => Press::Next(Action::new(verb), None),
            }),
            Command::Add(action) if action == Action::new(action.verb) => {
                self.pressing(Press::Next(action, None))
            }
            Command::Add(action) => self.pressing(Press::Given(action)),
            Command::Redrive(id) => self.pressing(Press::Of(Verb::Redrive, id)),
            Command::Remove(action) if self.scenario().actions.contains(&action) => {
                experiment.remove(&action);
                self.trying(experiment)
            }
            Command::PlayFound(found) => {
                (experiment.dropped, experiment.pressed) = (written.actions.clone(), found.actions.clone());
                experiment.found_messages = Some(found.publisher.messages);
                experiment.found_services =
                    (found.services != self.design().services).then(|| found.services.clone());
                self.trying(experiment).saying(Notice::Found)
            }
            Command::Reset if experiment != experiment.without_presses() => {
                self.trying(experiment.without_presses()).starting(Start::Paused(0))
            }
            Command::DropExperiment => self.as_written(),
            Command::Undo => return Ok(self.undoing()),
            Command::Reword => return Ok(self.rewording()),
            Command::Select(selected) => return Ok(self.select(selected)),
            Command::Guide(command) => return Ok(self.steer_guide(command)),
            Command::Fail(error) => return Err(error),
            command => {
                self.look(command);
                return Ok(None);
            }
        }))
    }

    /// The commands that leave the run as it is.
    fn look(&mut self, command: Command) {
        match command {
            Command::Type(text) => {
                self.draft = (text != self.document.text || !self.is_open())
                    .then_some(Draft { text, error: self.draft.take().and_then(|it| it.error) })
            }
            Command::DiscardDraft => self.discard_draft(),
            Command::Play => self.play(),
            Command::Pause => self.view.playing = false,
            Command::Tick if self.view.playing => self.tick(),
            Command::Forward => self.stop_at(self.view.shown + 1),
            Command::Back => self.stop_at(self.view.shown.saturating_sub(1)),
            Command::Finish => self.stop_at(usize::MAX),
            Command::Seek(shown) => self.stop_at(shown),
            Command::SeekEvent(position) => self.stop_at(self.replay.diagram.shown_at(position)),
            Command::PickRow(index) => {
                self.stop_at(index + 1);
                self.view.menu = self.moment_here().map(|_| Menu::Here);
            }
            Command::Reset => {
                self.stop_at(0);
                self.view.seen = 0;
            }
            Command::Speed(speed) => self.view.speed = speed.max(1),
            // A presentation shows its runs as offers. It starts from the lab's own run, and goes back to that.
            Command::Show(tool)
                if self.shows_offer() && (tool == Some(Tool::Present)) != self.is_presenting() =>
            {
                self.waiting.push_front(Command::Show(tool));
                self.waiting.push_front(Command::Guide(GuideCommand::WithdrawOffer));
            }
            Command::Show(tool) => {
                self.view.tool = tool;
                self.view.playing &= !tool.is_some_and(Tool::hides_the_run);
            }
            Command::Menu(menu) => self.view.menu = menu,
            Command::Compare(differences) => self.view.differences = differences,
            Command::Share(choices) => self.view.sharing = Some(choices),
            Command::Import(text) => {
                self.view.definitions = Some(Shared::new(text));
                self.look(Command::Show(Some(Tool::Import)));
            }
            Command::Grade(files) => {
                let is_again = |old: &GivenFile| {
                    let was_left_out = matches!(old.text, Err(Unread::BeyondTotal(_)));
                    files.iter().any(|new| new.name == old.name && (was_left_out || new.text == old.text))
                };
                self.view.hand_ins.retain(|old| !is_again(old));
                self.view.hand_ins.extend(files);
                self.look(Command::Show(Some(Tool::Grade)));
            }
            Command::ForgetHandIns => self.view.hand_ins.clear(),
            Command::Dismiss => self.view.notice = None,
            Command::Stop => {
                self.waiting.clear();
                if let Some((command, _)) = self.running.take() {
                    self.refuse(&command, say!(page_stopped).into());
                }
            }
            _ => {}
        }
    }

    /// The experiment goes on over the edited text, if it can.
    fn edit(&self, text: String) -> Result<Transition, Error> {
        let document = Document::read(text, true)?;
        if !self.is_open() {
            return Ok(Transition::opening(document));
        }
        let kept = self.experiment.after_edit(&self.document.scenario, &document.scenario);
        let transition = match kept.over(&document.scenario).checked() {
            Ok(_) => Transition::to(document, kept),
            Err(_) => Transition::to(document, Experiment::default()).saying(Notice::Unfit),
        };
        Ok(transition.starting(Start::InPlace))
    }

    /// In a guided lab, other settings and actions are an experiment, or they would change the right answers.
    fn amendment(&self, amended: Rc<Document>) -> Transition {
        let (written, wanted) = (&self.document.scenario, &amended.scenario);
        let experiment = Experiment::towards(written, wanted);
        let says_it_all =
            Scenario { expects: wanted.expects.clone(), ..experiment.over(written) } == **wanted;
        match written.is_guided() && (says_it_all || !wanted.is_guided()) {
            true => self.trying(experiment),
            false if self.is_open() => Transition::to(amended, Experiment::default()),
            false => Transition::opening(amended),
        }
    }

    pub(super) fn trying(&self, experiment: Experiment) -> Transition {
        Transition::to(self.document.clone(), experiment)
    }

    pub(super) fn as_written(&self) -> Transition {
        let transition = self.trying(Experiment::default());
        if self.experiment.is_empty() { transition } else { transition.saying(Notice::AsWritten) }
    }

    fn pressing(&self, press: Press) -> Transition {
        self.trying(self.experiment.clone()).starting(Start::Press(press))
    }
}
