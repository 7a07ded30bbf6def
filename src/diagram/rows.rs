//! Turns a run's events into rows. Time runs down them in order, not to scale.

use super::fold;
use crate::analysis::{Phrase, Recording, Tone, Wording, phrase};
use crate::scenario::time::{self, MS};
use crate::scenario::{Micros, Verb};
use crate::sim::{Event, MessageId, NO_FRAME, NO_MESSAGE, Party, Place, Reason, What};

/// A wait of this long or more gets a row that says so.
pub(super) const LONG_WAIT: Micros = 400 * MS;

/// How an arrow's flight ends. Each holds the index of the event that ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    Arrives(u32),
    Lost(u32),
    /// It was still on the wire when the run stopped.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    Arrow {
        from: Party,
        to: Party,
        reply: bool,
        ends: Ends,
    },
    Note(Party),
    Wait(Micros),
    /// This many uneventful rows.
    Fold(u32),
    /// What one of two aligned runs has where only the other does something.
    Gap,
}

/// A set of participants. Consumers past the first few share a bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lanes(u8);

impl Lanes {
    /// The most consumers that get a lifeline each.
    pub const CONSUMERS: u16 = 3;

    fn index(party: Party) -> usize {
        match party {
            Party::Publisher => 0,
            Party::Broker => 1,
            Party::Database => 2,
            Party::Consumer(number) => 3 + usize::from(number.min(Self::CONSUMERS)),
        }
    }

    fn set(&mut self, party: Party, on: bool) {
        self.0 = self.0 & !(1 << Self::index(party)) | u8::from(on) << Self::index(party);
    }

    pub fn has(self, party: Party) -> bool {
        self.0 >> Self::index(party) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub kind: RowKind,
    pub at: Micros,
    pub tone: Tone,
    /// The indexes of its first and last event. Like events of one instant share a row.
    pub first: u32,
    pub last: u32,
    /// From this row to the next: who is working, and who is down or cut off.
    pub busy: Lanes,
    pub down: Lanes,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagram {
    pub rows: Vec<Row>,
}

/// What holds between two events.
#[derive(Default)]
struct Activity {
    /// Running handlers, by lane.
    handlers: [u32; 7],
    busy: Lanes,
    down: Lanes,
}

impl Activity {
    fn apply(&mut self, what: What) {
        use Verb::{CrashBroker, CrashConsumer, CrashPublisher, Outage, RestartBroker};
        let (consumer, started) = match what {
            What::Delivered { consumer, .. } => (consumer, true),
            What::Worked { consumer, .. } | What::Failed { consumer, .. } => (consumer, false),
            What::Interrupted { consumer, working: true, .. } => (consumer, false),
            What::Fired {
                verb: CrashPublisher | CrashConsumer | CrashBroker | RestartBroker | Outage,
                party,
                ..
            }
            | What::Disconnected { party, reason: Reason::Exit } => return self.down.set(party, true),
            What::Overloaded { .. } => return self.down.set(Party::Database, true),
            What::Recovered {
                verb: CrashPublisher | CrashConsumer | CrashBroker | RestartBroker | Outage,
                party,
            }
            | What::Connected { party } => return self.down.set(party, false),
            _ => return,
        };
        let count = &mut self.handlers[Lanes::index(Party::Consumer(consumer))];
        *count = if started { *count + 1 } else { count.saturating_sub(1) };
        self.busy.set(Party::Consumer(consumer), *count > 0);
    }
}

fn kind_of(event: &Event, index: u32) -> RowKind {
    use Party::{Broker, Consumer, Database, Publisher};
    let arrow = |from, to, reply| RowKind::Arrow { from, to, reply, ends: Ends::Never };
    match event.what {
        What::Published { .. } => arrow(Publisher, Broker, false),
        What::Answered { to, .. } | What::ChannelClosed { to, .. } | What::Blocked { to, .. } => {
            arrow(Broker, to, true)
        }
        What::LoggedOn { .. } => arrow(Broker, Publisher, true),
        What::Delivering { consumer, .. } => arrow(Broker, Consumer(consumer), false),
        What::Settling { consumer, .. } => arrow(Consumer(consumer), Broker, true),
        What::Failed { consumer, reason: Reason::Poison | Reason::AttemptsSpent, .. } => {
            RowKind::Note(Consumer(consumer))
        }
        What::Worked { consumer, .. } | What::Failed { consumer, .. } => {
            let ends = if matches!(event.what, What::Worked { .. }) {
                Ends::Arrives(index)
            } else {
                Ends::Lost(index)
            };
            RowKind::Arrow { from: Consumer(consumer), to: Database, reply: false, ends }
        }
        What::Kept
        | What::Heard(_)
        | What::Unheard(_)
        | What::InDoubt(_)
        | What::GaveUp
        | What::Forgotten(_) => RowKind::Note(Publisher),
        What::Fired { party, .. }
        | What::Recovered { party, .. }
        | What::Disconnected { party, .. }
        | What::Connected { party } => RowKind::Note(party),
        What::Overloaded { .. } => RowKind::Note(Database),
        _ => RowKind::Note(event.consumer().map_or(Broker, Consumer)),
    }
}

impl Diagram {
    /// The rows of a run. The `selected` message is never folded away.
    pub fn new(recording: &Recording, selected: Option<MessageId>) -> Diagram {
        let (mut rows, mut activity) = (Vec::<Row>::new(), Activity::default());
        // The row that each frame was sent in.
        let mut sent_in: Vec<u32> = Vec::new();
        let mut previous = 0;
        for (index, event) in (0..).zip(&recording.events) {
            let row = |kind, tone| Row {
                kind,
                at: event.at,
                tone,
                first: index,
                last: index,
                busy: activity.busy,
                down: activity.down,
            };
            let waited = event.at - std::mem::replace(&mut previous, event.at);
            if waited >= LONG_WAIT {
                rows.push(row(RowKind::Wait(waited), Tone::Plain));
            }
            if let Some(told) = phrase(event, recording.scenario()).filter(Phrase::has_row) {
                match rows.last_mut().filter(|last| last.takes(event, &recording.events)) {
                    Some(last) => last.last = index,
                    None => rows.push(row(kind_of(event, index), told.tone)),
                }
                if event.frame != NO_FRAME {
                    sent_in.resize(sent_in.len().max(event.frame as usize + 1), u32::MAX);
                    sent_in[event.frame as usize] = rows.len() as u32 - 1;
                }
            } else if let What::Arrived | What::LostInFlight { .. } = event.what {
                let sent = sent_in.get(event.frame as usize).and_then(|row| rows.get_mut(*row as usize));
                if let Some(Row { kind: RowKind::Arrow { ends, .. }, .. }) = sent {
                    *ends =
                        if event.what == What::Arrived { Ends::Arrives(index) } else { Ends::Lost(index) };
                }
            }
            activity.apply(event.what);
            if let Some(last) = rows.last_mut() {
                (last.busy, last.down) = (activity.busy, activity.down);
            }
        }
        Diagram { rows: fold::fold(rows, recording, selected) }
    }

    /// How many events have happened once `shown` rows are drawn.
    pub fn position(&self, shown: usize, recording: &Recording) -> usize {
        match self.rows.get(shown) {
            Some(_) if shown == 0 => 0,
            Some(next) => {
                // A copy enters its queue just before the row that says so, and should be seen with that row.
                let since = &recording.events
                    [(self.rows[shown - 1].last + 1).min(next.first) as usize..next.first as usize];
                let enters = |event: &&Event| {
                    matches!(event.what, What::Moved { reason: Reason::Published, .. }) && event.at == next.at
                };
                next.first as usize - since.iter().rev().take_while(enters).count()
            }
            None => recording.events.len(),
        }
    }

    /// How many rows are drawn once `position` events have happened.
    pub fn shown_at(&self, position: usize) -> usize {
        self.rows.partition_point(|row| (row.first as usize) < position)
    }
}

/// Whether two events say the same of different messages, at one instant and in one frame.
fn is_like(one: &Event, other: &Event) -> bool {
    (one.at, one.frame, one.what) == (other.at, other.frame, other.what)
}

impl Row {
    pub fn is_gap(&self) -> bool {
        self.kind == RowKind::Gap
    }

    /// Whether it tells of events, and not of time that passes.
    pub fn is_told(&self) -> bool {
        matches!(self.kind, RowKind::Arrow { .. } | RowKind::Note(_))
    }

    fn takes(&self, event: &Event, events: &[Event]) -> bool {
        self.is_told() && event.message != NO_MESSAGE && is_like(&events[self.first as usize], event)
    }

    /// The events that it tells of.
    pub fn events<'a>(&self, recording: &'a Recording) -> impl Iterator<Item = &'a Event> + use<'a> {
        let told =
            if self.is_told() { &recording.events[self.first as usize..=self.last as usize] } else { &[] };
        told.iter().filter(|event| is_like(&told[0], event))
    }

    pub fn messages(&self, recording: &Recording) -> Vec<MessageId> {
        self.events(recording).map(|event| event.message).filter(|id| *id != NO_MESSAGE).collect()
    }

    /// Fills one of its phrase's templates.
    fn tell(&self, recording: &Recording, wording: &Wording, part: fn(&Phrase) -> &'static str) -> String {
        let event = &recording.events[self.first as usize];
        let template = phrase(event, recording.scenario()).map_or("", |told| part(&told));
        wording.tell(template, event, &self.messages(recording))
    }

    /// Where a message has copies in several queues, says whose copy ends here.
    fn lead(&self, recording: &Recording, wording: &Wording) -> String {
        match recording.events[self.first as usize].what {
            What::Moved { line, to: Place::Nowhere | Place::Dead, .. }
                if recording.run.sim.setup().published_to.len() > 1 =>
            {
                format!("{}: ", wording.queue(line))
            }
            _ => String::new(),
        }
    }

    pub fn label(&self, recording: &Recording, wording: &Wording) -> String {
        match self.kind {
            RowKind::Wait(waited) => format!("{} later", time::rounded(waited)),
            RowKind::Fold(rows) => {
                fold::label(rows, &recording.events[self.first as usize..=self.last as usize], recording)
            }
            RowKind::Gap => String::new(),
            _ => self.lead(recording, wording) + &self.tell(recording, wording, Phrase::label),
        }
    }

    /// What happened.
    pub fn sentence(&self, recording: &Recording, wording: &Wording) -> String {
        match self.is_told() {
            true => self.lead(recording, wording) + &self.tell(recording, wording, Phrase::sentence),
            false => self.label(recording, wording) + ".",
        }
    }

    /// Why it did, as a sentence.
    pub fn reason(&self, recording: &Recording, wording: &Wording) -> String {
        match self.kind {
            RowKind::Wait(_) => "Nothing happens until a timer runs out.".into(),
            RowKind::Fold(_) => "They are folded because each message fares as the one before it.".into(),
            RowKind::Gap => String::new(),
            _ => self.tell(recording, wording, Phrase::reason),
        }
    }
}
