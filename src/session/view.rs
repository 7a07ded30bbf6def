//! Where the reader is looking. Nothing here changes a run, or the text.

use serde::Deserialize;

use super::Shared;
use crate::say;
use crate::scenario::{Action, Error, Panel, Setting};
use crate::sim::{MessageId, Node};

/// In hundredths of the usual speed.
pub const SPEEDS: [u32; 5] = [50, 100, 200, 400, 1_600];

/// A panel that opens beside the diagram, or in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Compare,
    Code,
    Text,
    Share,
    Import,
    Present,
    HandIn,
    Grade,
}

impl Tool {
    pub const ALL: [Tool; 8] = [
        Tool::Compare,
        Tool::Code,
        Tool::Text,
        Tool::Share,
        Tool::Import,
        Tool::Present,
        Tool::HandIn,
        Tool::Grade,
    ];

    /// What `view.panels` calls it, if that list decides whether it has a button.
    pub fn panel(self) -> Option<Panel> {
        match self {
            Tool::Compare => Some(Panel::Compare),
            Tool::Code => Some(Panel::Code),
            Tool::Text => Some(Panel::Text),
            Tool::Share => Some(Panel::Share),
            Tool::Import | Tool::Present | Tool::HandIn | Tool::Grade => None,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Tool::Present => "present",
            Tool::HandIn => "hand-in",
            Tool::Grade => "grade",
            _ => self.panel().map_or("import", Panel::word),
        }
    }

    /// Of its button in the toolbar, if it can have one.
    pub fn label(self) -> Option<String> {
        match self {
            Tool::Present => Some(say!(lecture_present)),
            Tool::HandIn => Some(say!(homework_hand_in)),
            _ => self.panel().map(|panel| panel.label().to_owned()),
        }
    }

    pub fn from_word(word: &str) -> Option<Tool> {
        Tool::ALL.into_iter().find(|tool| tool.word() == word)
    }

    pub fn hides_the_run(self) -> bool {
        !matches!(self, Tool::Code | Tool::Text)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Menu {
    /// All the faults of one participant.
    Of(Node),
    /// All the faults, at the moment of the current row.
    Here,
}

/// Says what has taken the place of a run. Undo brings that run back.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Opened,
    /// The finder's run.
    Found,
    /// Acting in the past has dropped these.
    CutOff(Vec<Action>),
    /// The author's own run, without the experiment.
    AsWritten,
    /// The edited text cannot take the experiment.
    Unfit,
}

/// What was typed for a setting and refused. It stays in its control.
#[derive(Clone, PartialEq)]
pub struct Refusal {
    pub setting: Setting,
    pub typed: String,
    pub cause: String,
}

/// A file that was dropped or chosen, to be marked.
#[derive(Deserialize)]
pub struct GivenFile {
    pub name: String,
    pub text: Result<String, Unread>,
}

/// Why a given file has no text.
#[derive(Deserialize, PartialEq)]
pub enum Unread {
    TooLarge,
    /// The files that came with it had already used up this many bytes.
    BeyondTotal(usize),
    Failed(String),
}

pub struct View {
    /// The rows that have happened.
    pub shown: usize,
    /// The most that have been shown of this run. Those past `shown` are its future.
    pub seen: usize,
    /// Frames still to play of the current row's wait.
    pub(super) wait_frames: u32,
    pub playing: bool,
    pub speed: u32,
    pub selected: Option<MessageId>,
    /// The message that the last press or change bore on, which the closing sentence is about.
    pub(super) subject: Option<MessageId>,
    /// The last press, while nothing else has been changed since, and the position past which it is no longer armed.
    pub(super) last_press: Option<(Action, usize)>,
    pub tool: Option<Tool>,
    pub menu: Option<Menu>,
    /// The Compare panel's, in place of the author's `view.compare`.
    pub differences: Option<Vec<String>>,
    /// The Share panel's choices, as JSON that only it reads. They are here so that they are saved.
    pub sharing: Option<String>,
    /// The last definitions export that was dropped on the lab.
    pub definitions: Option<Shared<String>>,
    /// The files to mark, in the order that they came.
    pub hand_ins: Vec<Shared<GivenFile>>,
    pub notice: Option<Notice>,
    pub error: Option<Error>,
    pub refusal: Option<Refusal>,
    /// Whether what a screen reader was last told should stand: it hears outcomes and manual steps, not every frame.
    pub(super) is_quiet: bool,
    /// Whether this is a page for writing labs, where Edit and Share are always at hand.
    pub for_author: bool,
    /// Whether the page says that its labs are for practice, as the course does, so that nothing is handed in.
    pub is_practice: bool,
    /// Counts the times that the reader has opened a chapter, which then takes the focus.
    pub chapter_turns: u32,
}

impl Default for View {
    fn default() -> View {
        View {
            shown: 0,
            seen: 0,
            wait_frames: 0,
            playing: false,
            speed: 100,
            selected: None,
            subject: None,
            last_press: None,
            tool: None,
            menu: None,
            differences: None,
            sharing: None,
            definitions: None,
            hand_ins: Vec::new(),
            notice: None,
            error: None,
            refusal: None,
            is_quiet: true,
            for_author: false,
            is_practice: false,
            chapter_turns: 0,
        }
    }
}
