//! Fills a run's own names and figures into a sentence.

use std::sync::Arc;

use crate::scenario::{Action, Micros, Names, Scenario, Trigger, time};
use crate::sim::{Event, MessageId, NEVER, Party, Sim, What};

const PLURALS: [(&str, &str); 6] = [
    (" is ", " are "),
    (" was ", " were "),
    (" goes", " go"),
    (" waits", " wait"),
    (" expires", " expire"),
    (" comes", " come"),
];

/// What a template's slots stand for, beside the scenario's names.
#[derive(Clone, Default)]
pub struct Slots {
    /// `{m}`
    pub messages: String,
    /// Whether that names more than one, so that the verb after it must agree.
    pub several: bool,
    /// `{C}`, and `{W}` for whoever it is.
    pub party: Option<Party>,
    /// `{q}`
    pub queue: Option<u16>,
    /// `{t}`
    pub duration: Micros,
    /// `{n}`, or `{N}` for that many times.
    pub number: u32,
}

pub struct Wording<'a> {
    pub scenario: &'a Scenario,
    queues: Vec<Arc<str>>,
    consumers: u32,
}

impl<'a> Wording<'a> {
    pub fn new(sim: &'a Sim) -> Wording<'a> {
        let scenario = &sim.setup().scenario;
        Wording { scenario, queues: sim.queue_names(), consumers: scenario.consumer_count() }
    }

    pub fn queue(&self, id: u16) -> &str {
        self.queues.get(id as usize).map_or("", |name| name)
    }

    /// As a heading: "Consumer 2".
    pub fn title(&self, party: Party) -> String {
        let names = &self.scenario.names;
        match party {
            Party::Publisher => names.publisher.clone(),
            Party::Broker => names.broker.clone(),
            Party::Database => names.database.clone(),
            Party::Consumer(number) if self.consumers > 1 => format!("{} {}", names.consumer, number + 1),
            Party::Consumer(_) => names.consumer.clone(),
        }
    }

    /// Within a sentence: "the broker", unless the author has named it.
    fn mention(&self, party: Party) -> String {
        let (title, usual) = (self.title(party), Names::default());
        if [&usual.publisher, &usual.broker, &usual.consumer, &usual.database].contains(&&title) {
            format!("the {}", title.to_ascii_lowercase())
        } else if matches!(party, Party::Consumer(_)) && self.scenario.names.consumer == usual.consumer {
            title.to_ascii_lowercase()
        } else {
            title
        }
    }

    /// As in "m1, m2" or "m1–m40".
    pub fn messages(&self, ids: &[MessageId]) -> String {
        let name = |id: &MessageId| self.scenario.names.message(*id);
        match ids {
            [first, .., last] if ids.len() > 3 && ids.windows(2).all(|pair| pair[1] == pair[0] + 1) => {
                self.scenario.names.span(*first, *last)
            }
            [first, rest @ ..] if ids.len() > 3 => format!("{} and {} more", name(first), rest.len()),
            _ => ids.iter().map(name).collect::<Vec<_>>().join(", "),
        }
    }

    /// Fills a template for an event that happened to all of `ids`.
    pub fn tell(&self, template: &str, event: &Event, ids: &[MessageId]) -> String {
        let mut slots = Slots {
            messages: self.messages(ids),
            several: ids.len() > 1,
            party: event.consumer().map(Party::Consumer),
            ..Slots::default()
        };
        match event.what {
            What::Moved { queue, until, .. } | What::Delivering { queue, until, .. } => {
                (slots.queue, slots.duration) =
                    (Some(queue), if until == NEVER { 0 } else { until.saturating_sub(event.at) });
            }
            What::Sleeping { until, .. } | What::Extended { until } => {
                slots.duration = until.saturating_sub(event.at)
            }
            What::Published { send, .. } => slots.number = send.into(),
            What::LoggedOn { last: number } | What::Overloaded { load: number } => slots.number = number,
            What::Answered { to: party, .. }
            | What::ChannelClosed { to: party, .. }
            | What::Blocked { to: party, .. }
            | What::Fired { party, .. }
            | What::Recovered { party, .. }
            | What::Disconnected { party, .. }
            | What::Connected { party } => slots.party = Some(party),
            _ => {}
        }
        self.fill(template, &slots)
    }

    /// One pass, so that braces in someone's names are never read as slots.
    pub(super) fn fill(&self, template: &str, slots: &Slots) -> String {
        let mut pieces = template.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (slot, publisher) = (piece.as_bytes()[0], &self.scenario.publisher);
            let mut filling = match slot {
                b'm' => slots.messages.clone(),
                b'P' => self.mention(Party::Publisher),
                b'B' => self.mention(Party::Broker),
                b'D' => self.mention(Party::Database),
                b'C' if slots.party.is_none() && self.consumers > 1 => "a consumer".to_owned(),
                b'C' | b'W' => self.mention(slots.party.unwrap_or(Party::Consumer(0))),
                b'q' => self.queue(slots.queue.unwrap_or(0)).to_owned(),
                b't' => time::rounded(slots.duration),
                b'k' => publisher.routing_key.clone(),
                b'x' => publisher.exchange.clone(),
                b'N' if slots.number == 2 => "twice".to_owned(),
                b'N' => format!("{} times", slots.number),
                _ => slots.number.to_string(),
            };
            if slot.is_ascii_uppercase() && (text.is_empty() || text.ends_with(". ")) {
                let usual =
                    ["the ", "a consumer", "consumer "].iter().any(|start| filling.starts_with(start));
                filling[..usize::from(usual)].make_ascii_uppercase();
            }
            text += &filling;
            let verb =
                PLURALS.iter().find(|(one, _)| slots.several && slot == b'm' && piece[2..].starts_with(one));
            let (one, several) = verb.unwrap_or(&("", ""));
            text.extend([several, &piece[2 + one.len()..]]);
        }
        text
    }
}

impl Scenario {
    /// As in "Crash the consumer when m2 is worked, not yet acked".
    pub fn describe(&self, action: &Action) -> String {
        let name = action.message.map_or_else(|| "a message".to_owned(), |id| self.names.message(id));
        let lasting = action.duration.map(|it| format!(" for {}", time::rounded(it))).unwrap_or_default();
        let queue = action.queue.as_ref().map(|name| format!(" “{name}”")).unwrap_or_default();
        let label = action.verb.label().to_owned() + &queue + &lasting;
        match action.trigger() {
            Trigger::Start => format!("{label} from the start"),
            Trigger::Time(at) => format!("{label} at {}", time::rounded(at)),
            Trigger::Moment(moment) if action.occurrence > 1 => {
                format!("{label} when {name} is {} (time {})", moment.label(), action.occurrence)
            }
            Trigger::Moment(moment) => format!("{label} when {name} is {}", moment.label()),
        }
    }
}

/// Puts commas between the thousands of a number.
pub(super) fn grouped(mut text: String) -> String {
    let (first, mut end) = (usize::from(text.starts_with('-')), text.find('.').unwrap_or(text.len()));
    while end > first + 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

/// As in "1 fault" or "41,200 runs".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", grouped(count.to_string()), if count == 1 { "" } else { "s" })
}
