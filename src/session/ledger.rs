//! The ledger at one instant, as rows of words. The lab and both sides of Compare show these.

use super::{Replay, Session, Summary, journey};
use crate::ledger::Outcome;
use crate::narrate::Wording;
use crate::run::{Mark, Recording, Scene, mend};
use crate::say;
use crate::scenario::{Belief, Change, Fate};
use crate::sim::{MessageId, Place, QueueId};

pub const ROWS_MAX: usize = 30;
const QUEUE_LINES_MAX: usize = 12;
const NOTES_MAX: usize = 5;
/// About how many events a search for a better setting may simulate while the page waits.
const MEND_EVENTS_MAX: usize = 60_000;

/// What has happened to a message so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Truth {
    /// A class of the style sheet.
    pub tone: &'static str,
    pub words: String,
}

/// One message, or neighbours that stand alike.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub first: MessageId,
    /// The one that the rest is about.
    pub id: MessageId,
    pub name: String,
    pub number: u32,
    pub believed: String,
    pub truth: Truth,
    /// Whose message it is, where order counts.
    pub key: Option<String>,
    /// What went wrong on its way through the services, once its story is over.
    pub headline: Option<String>,
    /// One for each queue, or for each service and API.
    pub queues: Vec<(String, Truth)>,
    pub is_selected: bool,
    pub why: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub entries: Vec<Entry>,
    pub notes: Vec<String>,
}

/// Which rows say why.
#[derive(Clone, Copy, PartialEq)]
pub enum Explained {
    Selected(Option<MessageId>),
    /// At the end, those that are not simply done.
    Troubled,
}

fn settled(outcome: &Outcome) -> Truth {
    let (tone, words) = match (outcome.fate, outcome.worked) {
        (Fate::Done, 0 | 1) if outcome.overtaken_by.is_some() => ("warning", say!(system_done_out_of_order)),
        (Fate::Done, 0 | 1) => ("good", say!(page_done_once)),
        (Fate::Done, 2) => ("bad", say!(page_done_twice)),
        (Fate::Done, times) => ("bad", say!(page_done_times, times = times)),
        (Fate::Dead, 0) => ("warning", say!(page_dead)),
        (Fate::Dead, times) => ("warning", say!(page_dead_and_done, times = times)),
        (Fate::Failed, _) => ("warning", say!(page_failed)),
        (Fate::Lost, _) => ("bad", say!(page_lost)),
        (Fate::Stuck, _) => ("bad", say!(page_stuck)),
    };
    Truth { tone, words }
}

/// In one queue, or in all.
fn truth(scene: &Scene, id: MessageId, queue: Option<QueueId>, is_finished: bool) -> Truth {
    let ledger = &scene.ledger;
    let outcome = if queue.is_some() { ledger.outcome_in(id, queue) } else { ledger.outcome(id) };
    if ledger.is_queued_for_nobody(id) {
        return Truth { tone: "good", words: say!(page_queued) };
    }
    // A message whose return is on the wire has no copy either, and is not lost.
    let is_open = outcome.fate == Fate::Stuck || (outcome.fate == Fate::Lost && !scene.has(id, Mark::Lost));
    let service = queue.filter(|_| ledger.setup().scenario.has_services());
    if let Some(line) = service.filter(|line| !ledger.lines(id)[usize::from(*line)].is_reached()) {
        return journey::not_reached(ledger, id, line, is_finished || !is_open);
    }
    if outcome.fate == Fate::Dead && ledger.setup().scenario.has_services() {
        return journey::dead(ledger, id, queue);
    }
    if is_finished || !is_open {
        return settled(&outcome);
    }
    let lines = ledger.lines(id);
    let lines = queue.map_or(lines, |queue| &lines[queue as usize..][..1]);
    let held = |place| lines.iter().any(|line| line.copies(place) > 0);
    let words = match () {
        () if held(Place::Processing) && lines.iter().any(|line| line.deliveries > 1) => {
            say!(page_redelivered)
        }
        () if held(Place::Processing) || lines.iter().any(|line| line.in_handler) => say!(page_processing),
        () if held(Place::Waiting) || held(Place::Held) => say!(page_waits_to_retry),
        () if held(Place::Inbox) => say!(page_in_inbox),
        () if service.is_none()
            && lines.iter().any(|line| line.is_reached())
            && ledger.setup().scenario.has_services() =>
        {
            say!(page_on_its_way)
        }
        () if outcome.worked > 0 => say!(page_worked),
        () if ledger.account(id).sends == 0 => say!(page_not_yet_sent),
        () if ledger.account(id).under_way => say!(page_on_its_way),
        () => say!(page_in_no_queue),
    };
    Truth { tone: "plain", words }
}

impl Listing {
    /// Messages that end alike share a row. Until the end, it has only those of them that stand alike now.
    pub fn of(
        recording: &Recording,
        summary: &Summary,
        scene: &Scene,
        is_finished: bool,
        explained: Explained,
    ) -> Listing {
        let (ledger, wording) = (&scene.ledger, Wording::new(&recording.run.sim));
        let (scenario, at_the_end) = (recording.scenario(), recording.ledger());
        let entry = |(first, last): (MessageId, MessageId)| {
            let selected = match explained {
                Explained::Selected(id) => id.filter(|id| (first..=last).contains(id)),
                Explained::Troubled => None,
            };
            let id = selected.unwrap_or(first);
            let (account, outcome) = (ledger.account(id), ledger.outcome(id));
            let believed = match account.believed {
                _ if account.sends == 0 && !is_finished => "–".to_owned(),
                Belief::Unknown if account.trying && !is_finished => say!(page_waiting),
                believed => believed.label().to_owned(),
            };
            let is_over = is_finished || (outcome.fate != Fate::Stuck && outcome == at_the_end.outcome(id));
            let why = match selected {
                Some(_) if !is_over => Some(say!(page_not_over)),
                Some(_) => Some(at_the_end.why(id, &wording)),
                None => (explained == Explained::Troubled && is_finished && !outcome.is_clean())
                    .then(|| at_the_end.why(id, &wording)),
            };
            let line = |queue| (wording.queue(queue).to_owned(), truth(scene, id, Some(queue), is_finished));
            let most = match selected {
                _ if !scenario.names_lines() => 0,
                Some(_) if scenario.has_services() => usize::MAX,
                _ => QUEUE_LINES_MAX,
            };
            let apis = scenario.apis.iter().enumerate().take(most);
            let apis =
                apis.map(|(index, api)| (api.name.clone(), journey::called(ledger, id, index, is_finished)));
            let key = ledger.setup().key_of(id).filter(|_| first == last);
            Entry {
                first,
                id,
                name: scenario.names.span(first, last),
                number: scenario.names.number(id),
                believed,
                truth: truth(scene, id, None, is_finished),
                key: key.map(|index| scenario.publisher.keys[index as usize].clone()),
                headline: is_over.then(|| journey::headline(at_the_end, id, &wording)).flatten(),
                queues: ledger.queues_of(id).take(most).map(line).chain(apis).collect(),
                is_selected: selected.is_some(),
                why,
            }
        };
        let published = *ledger.ids().end();
        let groups = summary.groups.iter().take_while(|(first, _)| *first <= published);
        let mut rows = groups.flat_map(|&(first, last)| {
            let split = (!is_finished).then(|| scene.alike_within(first, last.min(published)));
            split.into_iter().flatten().chain(is_finished.then_some((first, last)))
        });
        let entries = rows.by_ref().take(ROWS_MAX).map(entry).collect();
        let mut notes: Vec<String> =
            summary.notes.iter().take(if is_finished { NOTES_MAX } else { 0 }).cloned().collect();
        notes.extend(rows.next().map(|_| say!(page_more_rows, rows = ROWS_MAX)));
        Listing { entries, notes }
    }
}

impl Session {
    pub fn listing(&self) -> Listing {
        Listing::of(
            self.recording(),
            &self.replay.summary,
            &self.scene,
            self.is_finished(),
            Explained::Selected(self.view.selected),
        )
    }
}

impl Replay {
    /// The settings under which a message fares better, if they are found quickly.
    pub fn cure(&self, id: MessageId) -> Option<Vec<Change>> {
        let scenario = self.recording.scenario();
        let tries = MEND_EVENTS_MAX / self.recording.events.len().max(1);
        mend(&self.recording.run, id, tries * scenario.message_count() as usize * scenario.line_count())
    }
}
