//! The stage in words: for its own labels, for a screen reader, and for one message's file.

use super::layout::FOLDERS;
use super::{Kind, Object, Spot, Stage};
use crate::diagram::{Row, RowKind};
use crate::ledger::Line;
use crate::narrate::phrase;
use crate::run::Mark;
use crate::say;
use crate::scenario::{Belief, Micros, Verb, time};
use crate::sim::{MessageId, NEVER, Node, Place};
use crate::words::joined;

const LISTED_MAX: usize = 5;

/// The messages of which one thing is believed, or true.
pub struct Tally {
    pub tone: &'static str,
    pub words: String,
    pub count: u32,
    /// The first few.
    pub messages: Vec<MessageId>,
}

/// A message, as a file in one of the folders would have it.
#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub id: MessageId,
    pub number: u32,
    pub path: String,
    pub body: String,
    pub attempts: u32,
    pub last_error: Option<String>,
    pub is_dead: bool,
}

/// The shelf and the index in [`FOLDERS`].
pub(super) fn folder_of(spot: Spot) -> Option<(usize, usize)> {
    Some(match spot {
        Spot::Inbox(shelf) | Spot::Waiting(shelf) => (shelf, 0),
        Spot::Processing(shelf) => (shelf, 1),
        Spot::Done(shelf) => (shelf, 2),
        Spot::Dead(shelf) => (shelf, 3),
        _ => return None,
    })
}

impl Stage<'_> {
    /// Whether a story has sent this returned message again, as a later one with the same number.
    pub(super) fn is_sent_again(&self, id: MessageId) -> bool {
        let (scenario, ids) = (self.recording.scenario(), self.scene.ledger.ids());
        let names = &scenario.names;
        let mut later = (id + 1..=names.messages.len() as MessageId).filter(|it| ids.contains(it));
        scenario.is_story()
            && self.scene.has(id, Mark::Returned)
            && later.any(|it| names.number(it) == names.number(id))
    }

    fn tallies(&self, kinds: Vec<(Mark, &'static str, String)>) -> Vec<Tally> {
        let tally = |(mark, tone, words)| {
            let mut messages = self.scene.marked(mark, LISTED_MAX);
            let sent_again = messages.extract_if(.., |id| self.is_sent_again(*id)).count();
            Tally { tone, words, count: self.scene.count(mark) - sent_again as u32, messages }
        };
        kinds.into_iter().map(tally).filter(|tally| tally.count > 0).collect()
    }

    /// What the publisher believes, the worst news last.
    pub fn beliefs(&self) -> Vec<Tally> {
        let word = |belief: Belief| belief.label().to_owned();
        self.tallies(vec![
            (Mark::Confirmed, "good", word(Belief::Confirmed)),
            (Mark::Sent, "plain", word(Belief::Sent)),
            (Mark::Unconfirmed, "plain", say!(page_waiting)),
            (Mark::Unknown, "warning", word(Belief::Unknown)),
            (Mark::Nacked, "warning", word(Belief::Nacked)),
            (Mark::Returned, "warning", word(Belief::Returned)),
            (Mark::Refused, "warning", word(Belief::Refused)),
        ])
    }

    /// What has really happened, the worst news last.
    pub fn truths(&self) -> Vec<Tally> {
        let open = match self.is_finished {
            _ if self.recording.scenario().ends_at_the_broker() => (Mark::Inbox, "good", say!(page_queued)),
            true => (Mark::Open, "bad", say!(page_stuck)),
            false => (Mark::Open, "plain", say!(stage_under_way)),
        };
        self.tallies(vec![
            (Mark::DoneOnce, "good", say!(stage_done)),
            open,
            (Mark::Dead, "warning", say!(page_dead)),
            (Mark::Failed, "warning", say!(stage_failed)),
            (Mark::Overtaken, "warning", say!(system_out_of_order)),
            (Mark::Twice, "bad", say!(stage_twice)),
            (Mark::Lost, "bad", say!(page_lost)),
        ])
    }

    pub(super) fn is_down(&self, node: Node) -> bool {
        self.row.is_some_and(|row| row.down.has(node)) && !self.canvas.shares_a_lane(node)
    }

    fn time_until(&self, until: Micros) -> Option<String> {
        (until != NEVER && until > self.now).then(|| time::rounded(until - self.now))
    }

    /// A few words under a name.
    pub(super) fn status(&self, node: Node) -> String {
        let (scene, wording) = (self.scene, &self.canvas.wording);
        let is_story = self.recording.scenario().is_story();
        let is_busy = self.row.is_some_and(|row| {
            row.busy.has(node) || (self.canvas.shares_a_lane(node) && !row.busy.is_empty())
        });
        match node {
            _ if self.is_down(node) => say!(page_down),
            Node::Publisher(_) if is_story => say!(stage_publisher),
            Node::Broker(_) if is_story => say!(stage_broker),
            Node::Consumer(_) if is_story && !is_busy => say!(stage_consumer),
            Node::Publisher(_) => wording.publisher_status(scene.count(Mark::Unconfirmed)),
            Node::Broker(_) => wording.broker_status(&scene.ledger),
            Node::Consumer(_) if self.recording.scenario().consumer_count() == 0 => say!(page_no_consumer),
            Node::Consumer(_) if is_busy => say!(page_working),
            Node::Consumer(_) => say!(page_idle),
            Node::Database(_) | Node::Api(_) => say!(page_writes, count = scene.writes),
        }
    }

    /// What is left of the timeout that a node has running.
    pub(super) fn timeout(&self, node: Node) -> Option<String> {
        let timers = |mark| self.scene.marked(mark, 1).pop().map(|id| self.scene.timers(id));
        // To a learner, a timeout that is only just running would look like an error, or like the answer.
        let scenario = self.recording.scenario();
        let is_taught = scenario.is_story() || !scenario.questions.is_empty();
        let is_waiting = matches!(self.row, Some(Row { kind: RowKind::Wait(_), .. }));
        let until = match node {
            _ if self.is_down(node) || (is_taught && !is_waiting) => return None,
            Node::Publisher(_) => timers(Mark::Unconfirmed)?.confirm,
            Node::Broker(_) => timers(Mark::Processing)?.ack,
            _ => return None,
        };
        Some(say!(page_timeout, time = self.time_until(until)?))
    }

    /// A countdown, an attempt or an age, for an object in a folder.
    pub(super) fn remark(&self, spot: Spot, object: &Object) -> Option<String> {
        let line = self.scene.ledger.line_or_blank(object.message, object.line);
        match (spot, self.time_until(self.scene.retry_at(object.message, object.line))) {
            (Spot::Waiting(_), _) if line.copies(Place::Waiting) == 0 => Some(say!(stage_held)),
            (Spot::Waiting(_) | Spot::Processing(_), Some(time)) => Some(say!(stage_retry_in, time = time)),
            (Spot::Processing(_), _) if line.deliveries > 1 => {
                Some(say!(stage_try, number = line.deliveries))
            }
            (Spot::Dead(_), _) => {
                let age = self.now.saturating_sub(self.scene.dead_since()?);
                (age > 0).then(|| say!(stage_age, age = time::rounded(age)))
            }
            _ => None,
        }
    }

    pub(super) fn fault_words(verb: Verb) -> String {
        say!(stage_fault, fault = verb.word())
    }

    pub(super) fn listed(&self, ids: impl Iterator<Item = MessageId>, count: usize) -> String {
        let names = Vec::from_iter(ids.map(|id| self.recording.scenario().names.message(id)));
        match count - names.len() {
            0 => joined(&names),
            more => say!(messages_and_more, first = joined(&names), more = more),
        }
    }

    /// The messages at a spot, if it has any.
    pub(super) fn held_at(&self, spot: Spot) -> Option<String> {
        let (_, count, objects) = self.scene.objects.piles().find(|(at, ..)| *at == spot)?;
        Some(self.listed(objects.iter().map(|it| it.message), count))
    }

    /// All that the picture shows, as headings with their texts.
    pub fn description(&self) -> Vec<(String, String)> {
        let tallies = |tallies: Vec<Tally>| {
            let tell = |it: &Tally| {
                format!("{}: {}", it.words, self.listed(it.messages.iter().copied(), it.count as usize))
            };
            Vec::from_iter(tallies.iter().map(tell))
        };
        let mut parts = vec![
            (say!(page_believes), tallies(self.beliefs())),
            (say!(page_happened), tallies(self.truths())),
        ];
        let first_folder = parts.len();
        let headings =
            FOLDERS.map(String::from).into_iter().chain([say!(stage_on_the_wire), say!(stage_fallen)]);
        parts.extend(headings.map(|heading| (heading, Vec::new())));
        for (spot, count, objects) in self.scene.objects.piles() {
            let mut words = self.listed(objects.iter().map(|it| it.message), count);
            let part = match (folder_of(spot), spot) {
                (Some((shelf, folder)), _) => {
                    words.extend(self.remark(spot, &objects[0]).map(|remark| format!(" · {remark}")));
                    words.extend(self.shelf_name(shelf).map(|name| format!(" ({name})")));
                    folder
                }
                _ if objects.iter().any(|it| it.kind != Kind::Letter) => continue,
                (_, Spot::Wire { .. }) => FOLDERS.len(),
                (_, Spot::Floor { .. }) => FOLDERS.len() + 1,
                _ => continue,
            };
            parts[first_folder + part].1.push(words);
        }
        let has_services = self.recording.scenario().has_services();
        let is_drawn_apart = |node: &&Node| has_services && matches!(node, Node::Database(_) | Node::Api(_));
        for &node in self.canvas.lanes().iter().filter(|node| !is_drawn_apart(node)) {
            let is_here = |(at, _): &(Node, Verb)| self.canvas.lane_of(*at) == self.canvas.lane_of(node);
            let faults =
                self.scene.troubles.faults().filter(is_here).map(|(_, verb)| Stage::fault_words(verb));
            let buffered = self.held_at(Spot::Buffer(node)).map(|it| say!(system_in_buffer, messages = it));
            parts.push((
                self.canvas.title(node),
                [self.status(node)]
                    .into_iter()
                    .chain(faults)
                    .chain(self.timeout(node))
                    .chain(buffered)
                    .collect(),
            ));
        }
        parts.extend(self.description_of_services());
        let joined =
            |texts: Vec<String>| if texts.is_empty() { say!(stage_nothing) } else { texts.join("; ") };
        parts.into_iter().map(|(heading, texts)| (heading, joined(texts))).collect()
    }

    /// `None` where the broker has only one.
    pub(super) fn shelf_name(&self, shelf: usize) -> Option<String> {
        let objects = &self.scene.objects;
        match objects.shelves.len() {
            1 => None,
            count if objects.has_pooled_shelf && shelf + 1 == count => Some(say!(stage_other_queues)),
            _ => Some(self.canvas.wording.queue(objects.shelves[shelf]).to_owned()),
        }
    }

    pub fn file(&self) -> Option<File> {
        let id = self.selected.filter(|id| self.scene.ledger.ids().contains(id))?;
        let (scenario, lines) = (self.recording.scenario(), self.scene.ledger.lines(id));
        let marks =
            [(Mark::Dead, 3), (Mark::Processing, 1), (Mark::Inbox, 0), (Mark::Waiting, 0), (Mark::Done, 2)];
        let folder =
            marks.into_iter().find(|(mark, _)| self.scene.has(id, *mark)).map(|(_, folder)| FOLDERS[folder]);
        let tell = |event| Some(self.canvas.wording.tell(phrase(event, scenario)?.sentence(), event, &[id]));
        Some(File {
            id,
            number: scenario.names.number(id),
            path: folder
                .map_or_else(|| say!(stage_no_folder, number = id), |folder| format!("{folder}m{id}")),
            body: scenario.names.message(id),
            attempts: lines.iter().map(|line: &Line| line.deliveries).max().unwrap_or(0),
            last_error: self.scene.last_error(id).and_then(|index| tell(&self.recording.events[index])),
            is_dead: self.scene.has(id, Mark::Dead),
        })
    }
}
