//! The publisher and the consumer that a scenario describes, as programs to copy.

pub mod colour;
mod cue;
mod facts;
mod key_lines;
mod steps;
mod template;
mod topology;
mod worker;

pub use template::Line;

use std::ops::Range;

use crate::scenario::record::choice;
use crate::scenario::{BrokerKind, Feature};
use crate::sim::flow::Group;
use crate::sim::{Event, QueueId, Setup, TopicId};

choice! {
    pub enum Language {
        Python = "python", code_choice_python;
        Node = "node", code_choice_node;
        Go = "go", code_choice_go;
    }
}

choice! {
    pub enum Side {
        Publisher = "publisher", code_choice_publisher;
        Consumer = "consumer", code_choice_consumer;
    }
}

/// Notes are wrapped to this width when they become comments.
const NOTE_COLUMNS: usize = 84;

fn template_name(kind: BrokerKind, language: Language, side: Side) -> String {
    format!("{}/{}/{}", kind.word(), language.word(), side.word())
}

impl Language {
    /// The languages in which a broker has samples.
    pub fn offered(kind: BrokerKind) -> Vec<Language> {
        let has_template = |it: &Language| template::exists(&template_name(kind, *it, Side::Publisher));
        Language::ALL.iter().copied().filter(has_template).collect()
    }

    pub fn comment_mark(self) -> &'static str {
        if self == Language::Python { "#" } else { "//" }
    }
}

/// One program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    pub language: Language,
    pub side: Side,
    /// Where it departs from the settings, and why. They hold none of the user's text.
    pub notes: Vec<String>,
    /// Empty where the notes are all that there is to say.
    pub lines: Vec<Line>,
    scope: Scope,
}

/// The part of a run that one consumer's program is behind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Scope {
    /// The consumers, by number, that run it.
    consumers: Range<u16>,
    /// Its line in the ledger, if it is a service.
    service: Option<QueueId>,
    topics: Range<TopicId>,
}

impl Scope {
    fn new(setup: &Setup, group: &Group) -> Scope {
        let service = setup.scenario.has_services().then(|| setup.line_of(group.consumers.start));
        Scope { consumers: group.consumers.clone(), service, topics: group.topics.clone() }
    }

    fn has(&self, event: &Event) -> bool {
        match (event.consumer(), event.line.zip(self.service)) {
            _ if event.is_onward() => self.topics.contains(&event.topic),
            (Some(number), _) => self.consumers.contains(&number),
            (None, lines) => lines.is_none_or(|(its, own)| its == own),
        }
    }
}

impl Sample {
    /// `group` indexes [`Setup::consumed`]: the service, or the queue that a consumer reads.
    ///
    /// A broker that is not [offered](Language::offered) in `language` gets Python.
    pub fn new(setup: &Setup, language: Language, side: Side, group: usize) -> Sample {
        let kind = setup.scenario.broker.kind;
        let language = if Language::offered(kind).contains(&language) { language } else { Language::Python };
        let group = setup.consumed().nth(group);
        // With no consumers, a RabbitMQ program only declares the queues. The others have nothing to declare.
        let shown = group.or(setup.groups.first().filter(|_| !kind.has(Feature::Routing)));
        let facts = facts::gather(setup, side, shown);
        let (notes, lines) = template::render(&template_name(kind, language, side), &facts);
        let scope = group.map(|group| Scope::new(setup, group)).unwrap_or_default();
        Sample { language, side, notes, lines, scope }
    }

    /// The ten or so lines that the settings decide. They are for reading, and do not run.
    ///
    /// The notes stay only where there is no program.
    pub fn key_lines(&self) -> Sample {
        let lines = key_lines::of(&self.lines, self.language);
        let notes = if lines.is_empty() { self.notes.clone() } else { Vec::new() };
        Sample { notes, lines, scope: self.scope.clone(), ..*self }
    }

    /// The program as a file, with its notes as comments at the top.
    pub fn text(&self) -> String {
        let (mut text, mark) = (String::new(), self.language.comment_mark());
        for note in &self.notes {
            let mut row = format!("{mark} Note:");
            for word in note.split(' ') {
                if row.len() + word.len() >= NOTE_COLUMNS {
                    text += &(std::mem::replace(&mut row, format!("{mark}  ")) + "\n");
                }
                row = row + " " + word;
            }
            text += &(row + "\n");
        }
        if !self.notes.is_empty() && !self.lines.is_empty() {
            text.push('\n');
        }
        self.lines.iter().fold(text, |text, line| text + &line.text + "\n")
    }

    /// The indexes of the lines that are behind an event. There are none for what this program has no part in.
    pub fn lines_behind(&self, event: &Event) -> Vec<usize> {
        let ours = self.side == Side::Publisher || self.scope.has(event);
        let cues = cue::of(event).filter(|(side, _)| *side == self.side && ours);
        let tagged = |cue: &str| -> Vec<usize> {
            (0..self.lines.len()).filter(|&at| self.lines[at].has(cue)).collect()
        };
        let mut found = cues.iter().flat_map(|(_, cues)| cues.split(' ')).map(tagged);
        found.find(|lines| !lines.is_empty()).unwrap_or_default()
    }
}
