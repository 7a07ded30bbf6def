//! Each event in words: a label for the diagram, and a sentence with its reason.

mod consuming;
mod faults;
mod publishing;

use crate::scenario::Scenario;
use crate::sim::{Answer, Cargo, Event, NO_MESSAGE, Place, Reason, What};
use consuming::{moved, settling};
use faults::{fired, recovered};
use publishing::{answered, dropped, heard, published, stored};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Work,
    Warning,
    Bad,
}

/// Templates for [`Wording::tell`](super::Wording::tell).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase {
    /// The event's name in a report.
    pub kind: &'static str,
    pub tone: Tone,
    /// The label, the sentence and its reason, with `|` between. One string keeps the table small.
    text: &'static str,
}

impl Phrase {
    fn part(&self, index: usize) -> &'static str {
        self.text.split('|').nth(index).unwrap_or_default()
    }

    /// Whether the event gets a row of its own in the diagram.
    pub fn has_row(&self) -> bool {
        !self.text.starts_with('|')
    }

    pub fn label(&self) -> &'static str {
        self.part(0)
    }

    pub fn sentence(&self) -> &'static str {
        self.part(1)
    }

    pub fn reason(&self) -> &'static str {
        self.part(2)
    }
}

type Told = (Tone, &'static str);

/// `None` for an event that says nothing which another does not.
pub fn phrase(event: &Event, scenario: &Scenario) -> Option<Phrase> {
    use Tone::*;
    let kind = scenario.broker.kind;
    let (name, (tone, text)) = match event.what {
        What::Published { send, asks, .. } => ("published", published(send, asks, kind)),
        What::Kept => (
            "kept",
            (
                Plain,
                "{m} waits in the store|{m} goes into the publish store.|There is no connection, so it will be sent after the next logon.",
            ),
        ),
        What::Heard(word) => ("heard", heard(word, scenario)),
        What::Unheard(Answer::Ack) => (
            "unheard",
            (
                Bad,
                "ack for {m} overlooked|{P} overlooks the ack for {m}.|It was marked multiple, and only its last number was counted.",
            ),
        ),
        What::Unheard(Answer::Return) => (
            "unheard",
            (
                Bad,
                "no listener: return ignored|{m} comes back, and no code listens.|Mandatory does not make publish fail; it needs a return listener.",
            ),
        ),
        What::Unheard(_) => (
            "unheard",
            (
                Bad,
                "failure of {m} reaches no code|The failure ack for {m} reaches no handler.|The program goes on as if all were well.",
            ),
        ),
        What::InDoubt(Reason::ConfirmTimeout) => (
            "in-doubt",
            (
                Warning,
                "no confirm in time: {m}|The wait for the confirm of {m} runs out.|No confirm means unknown: {B} may well have it.",
            ),
        ),
        What::InDoubt(Reason::Crash) => (
            "in-doubt",
            (
                Plain,
                "outbox keeps {m}|The outbox keeps {m}.|What is on disk survives the crash, and is sent again after it.",
            ),
        ),
        What::InDoubt(_) => (
            "in-doubt",
            (
                Warning,
                "in doubt: {m}|{P} cannot tell what became of {m}.|The connection went before the answer came.",
            ),
        ),
        What::GaveUp => (
            "gave-up",
            (Warning, "gives up on {m}|{P} gives up on {m}.|Its code knows, and can raise an alert."),
        ),
        What::Forgotten(_) => (
            "forgotten",
            (Bad, "forgets {m}|{P} forgets {m}.|It was unconfirmed, and will not be sent again."),
        ),
        What::Arrived | What::LostInFlight { cargo: Cargo::Housekeeping, .. } => return None,
        What::LostInFlight { cargo: Cargo::Publish, .. } => {
            ("lost-in-flight", (Bad, "|The publish of {m} is lost on the wire."))
        }
        What::LostInFlight { cargo: Cargo::Delivery, .. } => {
            ("lost-in-flight", (Bad, "|The delivery of {m} is lost on the wire."))
        }
        What::LostInFlight { .. } => ("lost-in-flight", (Bad, "|The answer about {m} is lost on the wire.")),
        What::Received => ("received", (Plain, "|{B} reads {m}.")),
        What::Stored { on_disk } => ("stored", stored(on_disk, scenario)),
        What::Dropped(reason) => ("dropped", dropped(reason, kind)),
        What::Answered { to, answer } => ("answered", answered(to, answer, scenario)),
        // A wait of no length is no news.
        What::Moved { to: Place::Waiting, until, .. } if until == event.at => return None,
        What::Moved { from, to, reason, .. } => ("moved", moved(from, to, reason, kind)?),
        What::Delivering { again: true, .. } => (
            "delivering",
            (
                Plain,
                "redeliver {m}|{m} is on its way to {C} again.|{B} has had no ack for finished work, so it cannot let go.",
            ),
        ),
        What::Delivering { .. } if scenario.has_topology() => (
            "delivering",
            (Plain, "deliver {m} from {q}|{q} delivers {m} to {C}.|It keeps its copy until the ack comes."),
        ),
        What::Delivering { .. } => (
            "delivering",
            (
                Plain,
                "deliver {m}|{B} delivers {m} to {C}.|It keeps its copy in processing/ until the ack comes.",
            ),
        ),
        What::Extended { .. } => ("extended", (Plain, "|The timeout of {m} is renewed for {t}.")),
        What::StaleAck => (
            "stale-ack",
            (
                Warning,
                "stale ack: nothing changes|A late ack changes nothing.|The message has moved on since. SQS leaves this case open; ignoring it is our choice.",
            ),
        ),
        What::ChannelClosed { code: 403, .. } => (
            "channel-closed",
            (
                Bad,
                "close 403 ACCESS_REFUSED|{B} closes the channel with a 403.|There is no nack: what was unconfirmed stays so.",
            ),
        ),
        What::ChannelClosed { code: 404, .. } => (
            "channel-closed",
            (
                Bad,
                "close 404 NOT_FOUND|{B} closes the channel with a 404.|There is no nack and no return: what was unconfirmed stays so.",
            ),
        ),
        What::ChannelClosed { .. } => (
            "channel-closed",
            (
                Bad,
                "close 406: ack timeout|{B} closes the channel of {W} with a 406.|One delivery went unacked too long, and all of the channel's are requeued.",
            ),
        ),
        What::Blocked { on: true, .. } => (
            "blocked",
            (
                Warning,
                "connection.blocked|{B} stops reading from {W}.|Publish calls raise no error; they just get no answer.",
            ),
        ),
        What::Blocked { .. } => (
            "unblocked",
            (
                Good,
                "connection.unblocked|{B} reads from {W} again.|All that waited is handled now, in order.",
            ),
        ),
        What::LoggedOn { last: 0 } => (
            "logged-on",
            (
                Good,
                "logon ack: has nothing|The logon ack says that no log has anything from this client.|An HA client replays all of its store.",
            ),
        ),
        What::LoggedOn { .. } => (
            "logged-on",
            (
                Good,
                "logon ack: has up to {n}|The logon ack says that the log has everything up to number {n}.|An HA client drops those from its store, and replays only the rest.",
            ),
        ),
        What::Delivered { .. } => ("delivered", (Plain, "|{C} starts on {m}.")),
        What::Worked { repeat: true, .. } => (
            "skipped",
            (
                Good,
                "{m} seen: skip|{C} finds {m} already done.|Its id is in {D}, so the work is not repeated.",
            ),
        ),
        What::Worked { .. } => (
            "worked",
            (Work, "write {m}|{C} does the work for {m}.|This is the side effect. {B} knows nothing of it."),
        ),
        What::Failed { reason: Reason::Poison, .. } => {
            ("failed", (Bad, "{m} fails|The work for {m} fails.|It is poison: waiting will not help."))
        }
        What::Failed { reason: Reason::AttemptsSpent, .. } => (
            "failed",
            (
                Bad,
                "{m}: no attempt left|{m} arrives with its attempts spent.|The redrive kept the count, so no work is tried.",
            ),
        ),
        What::Failed { .. } => ("failed", (Bad, "write {m} fails|The write for {m} fails.|{D} is down.")),
        What::Interrupted { reason: Reason::Hung, .. } => (
            "hung",
            (
                Bad,
                "handler hangs on {m}|The handler for {m} will never return.|The connection is fine, so only a timeout can notice.",
            ),
        ),
        What::Interrupted { .. } => ("interrupted", (Bad, "|The handler for {m} dies with its process.")),
        What::Settling { how, .. } => ("settling", settling(how, scenario)),
        What::CannotSettle { .. } => (
            "cannot-settle",
            (
                Warning,
                "cannot ack {m}|{C} cannot settle {m}.|Its channel has gone, and a delivery tag dies with its channel.",
            ),
        ),
        What::Sleeping { .. } => (
            "sleeping",
            (
                Warning,
                "sleeps {t}|{C} sleeps {t} before it tries {m} again.|It keeps its prefetch slot meanwhile, and the ack timeout runs on.",
            ),
        ),
        What::Fired { verb, .. } => (verb.word(), fired(verb, event.message != NO_MESSAGE, kind)),
        What::Recovered { verb, .. } => ("recovered", (Good, recovered(verb))),
        What::Overloaded { .. } => (
            "overloaded",
            (Bad, "overload: {n} at once|{D} falls over.|{n} handlers at once are more than it can serve."),
        ),
        What::Disconnected { reason: Reason::Exit, .. } => (
            "exited",
            (
                Bad,
                "exits at once|{P} exits right after its last publish.|Usually the bytes get out first. This time they do not.",
            ),
        ),
        What::Disconnected { reason: Reason::Stall, .. } => (
            "disconnected",
            (
                Warning,
                "heartbeats missed|{W} gives the connection up.|Missing heartbeats are the only sign of a silent link.",
            ),
        ),
        What::Disconnected { reason: Reason::Cut, .. } => {
            ("disconnected", (Warning, "|{W} notices that its connection is gone."))
        }
        What::Disconnected { .. } => (
            "disconnected",
            (Warning, "disconnected|{W} loses its connection.|It will keep trying to make a new one."),
        ),
        What::Connected { .. } => (
            "connected",
            (Plain, "reconnects|{W} has a new connection.|Nothing carries over from the old one."),
        ),
    };
    Some(Phrase { kind: name, tone, text })
}
