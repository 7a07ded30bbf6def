//! Each event in words: a label for the diagram, and a sentence with its reason.

use crate::scenario::{Belief, BrokerKind, Scenario, Verb};
use crate::sim::{Answer, Cargo, Event, NO_MESSAGE, Party, Place, Reason, Settlement, What};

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
        What::Forgotten(_) => {
            ("forgotten", (Bad, "forgets {m}|{P} forgets {m}.|It was unconfirmed, and only in memory."))
        }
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

fn published(send: u16, asks: bool, kind: BrokerKind) -> Told {
    (
        Tone::Plain,
        match (kind, send, asks) {
            (BrokerKind::Amps, 2.., _) => {
                "publish {m} again|{P} sends {m} again.|The publish store still had it."
            }
            (BrokerKind::Amps, _, true) => {
                "publish {m} (ack asked)|{P} publishes {m} and asks for an ack.|The call returns at once; a failure can only come later."
            }
            (BrokerKind::Amps, _, false) => {
                "publish {m}|{P} publishes {m} and asks for no ack.|AMPS then sends none, not even for a failure."
            }
            (_, 2.., _) => "resend {m}|{P} sends {m} again.|If the first copy did arrive, there will be two.",
            (_, _, true) => "publish {m}|{P} publishes {m}.|It keeps the message until a confirm comes.",
            (_, _, false) => {
                "publish {m}|{P} publishes {m}.|No confirm will come, so its code takes it for sent."
            }
        },
    )
}

fn heard(word: Belief, scenario: &Scenario) -> Told {
    use crate::scenario::{AmpsClient, AmpsHandler};
    let amps = (scenario.broker.kind == BrokerKind::Amps).then_some(&scenario.amps);
    match (word, amps) {
        (Belief::Confirmed, Some(amps)) if amps.client == AmpsClient::Ha => (
            Tone::Good,
            "store drops {m}|The publish store lets go of {m}.|AMPS has acked it; that says nothing of subscribers.",
        ),
        (Belief::Confirmed, _) => (
            Tone::Good,
            "{m} confirmed|{P} counts {m} as safely sent.|That is all that a confirm says: nothing about a queue, or the work.",
        ),
        (_, Some(amps)) if amps.handler == AmpsHandler::FailedWrite => (
            Tone::Warning,
            "FailedWriteHandler: {m}|The FailedWriteHandler hears that {m} failed.|Now the program knows.",
        ),
        (_, Some(_)) => (
            Tone::Warning,
            "LastChanceMessageHandler: {m}|The LastChanceMessageHandler gets the failure ack for {m}.|Now the program knows.",
        ),
        (Belief::Returned, _) => (
            Tone::Warning,
            "{m} came back|{P} learns that {m} reached no queue.|Sending it again would not help, so it reports a failure.",
        ),
        (Belief::Nacked, _) => (
            Tone::Warning,
            "{m} nacked|{P} learns that {m} was not accepted.|It can send it again, or raise an alert.",
        ),
        _ => (Tone::Warning, "{m} refused|{P} counts {m} as refused.|It got an error, and no confirm."),
    }
}

fn stored(on_disk: bool, scenario: &Scenario) -> Told {
    let classic = scenario.broker.queue_type == crate::scenario::QueueType::Classic;
    (
        Tone::Plain,
        match (scenario.broker.kind, on_disk) {
            (_, false) => "queue {m} in memory|{B} has {m}, in memory only.|A restart would lose it.",
            (BrokerKind::Amps, _) => "log {m}|{m} is in the transaction log.|It will survive a restart.",
            (BrokerKind::Folders, _) => {
                "write {m} to inbox/|{m} is a file in inbox/.|It will survive a restart."
            }
            _ if classic => {
                "route + write {m}|{B} has written {m}, but not synced it.|A restart keeps it; a power loss soon after does not."
            }
            _ => {
                "route + persist {m}|{B} has routed {m} and written it to disk.|From here it is the broker's responsibility."
            }
        },
    )
}

fn dropped(reason: Reason, kind: BrokerKind) -> Told {
    (
        if reason == Reason::Duplicate { Tone::Good } else { Tone::Bad },
        match reason {
            Reason::Unroutable => {
                "no queue matches {m}|“{k}” leads to no queue.|The exchange has nowhere to put {m}. To RabbitMQ that is no error."
            }
            Reason::NoExchange => {
                "no such exchange: {m} dropped|There is no exchange “{x}” for {m}.|That is an error, and closes the channel."
            }
            Reason::NotPermitted if kind == BrokerKind::Amps => {
                "not entitled: {m} discarded|AMPS discards {m}.|{P} is not entitled to publish to the topic."
            }
            Reason::NotPermitted => "no permission: {m} dropped|{B} drops {m}.|{P} may not publish here.",
            Reason::ChannelClosed => {
                "closed: {m} dropped|{B} discards {m}.|It came on a channel or a connection that is closed."
            }
            Reason::BrokerFault => {
                "cannot accept {m}|{B} cannot accept {m}.|Only a publisher that asked for an answer will hear of it."
            }
            Reason::QueueFull => {
                "full: {m} turned away|{B} turns {m} away.|The queue is at its length limit."
            }
            Reason::Duplicate => {
                "duplicate {m} discarded|AMPS discards a second copy of {m}.|Its log already has that client name and sequence number."
            }
            Reason::PowerLoss => "{m} not on disk: gone|{m} is gone.|It had not reached the disk.",
            Reason::NoDeadQueue => {
                "no dead-letter queue for {m}|No queue takes the dead letter {m}.|Nothing is bound behind the dead-letter exchange."
            }
            Reason::DeadQueueFull => {
                "target full for {m}|No queue takes the dead letter {m}.|The one that it is routed to is full."
            }
            Reason::Cycle => {
                "dead-letter cycle: {m}|{m} may not return to a queue that it died in.|Only a consumer's rejection breaks such a cycle."
            }
            _ => "unread {m} is gone|{m} is gone.|{B} had not yet taken it from the connection.",
        },
    )
}

fn answered(to: Party, answer: Answer, scenario: &Scenario) -> Told {
    match answer {
        Answer::Ack if to != Party::Publisher => (
            Tone::Good,
            "confirm copy of {m}|{B} confirms the new copy of {m}.|Only now is it safe to ack the original.",
        ),
        Answer::Ack => (Tone::Good, "ack {m}|{B} confirms {m}.|Consumers play no part in a confirm."),
        Answer::Nack => (Tone::Bad, "nack {m}|{B} nacks {m}.|It could not take responsibility for it."),
        Answer::Return => (
            Tone::Warning,
            "return {m} (312)|{B} returns {m}.|It is mandatory and matched no queue. Any confirm comes after the return.",
        ),
        Answer::Refusal => (Tone::Bad, "denied: {m}|{B} refuses {m}.|{P} has no permission to write."),
        Answer::Persisted if scenario.amps.transaction_log => (
            Tone::Good,
            "persisted {m}|One persisted ack covers {m}.|With a transaction log, AMPS merges the acks for successes.",
        ),
        Answer::Persisted => (
            Tone::Good,
            "persisted {m}|AMPS acks {m}.|With no log each publish gets its own ack, which we assume promises only that it was accepted.",
        ),
        Answer::Completed => (
            Tone::Good,
            "completed {m}|AMPS sends the completed ack for {m}.|An early client has to ask for this one to see failures.",
        ),
        Answer::Failure(Reason::NotPermitted) => (
            Tone::Bad,
            "{m}: not entitled|AMPS sends a failure ack for {m}.|A failure gets its own ack, which we assume leaves at once.",
        ),
        Answer::Failure(_) => (
            Tone::Bad,
            "{m}: failure|AMPS sends a failure ack for {m}.|A failure gets its own ack, which we assume leaves at once.",
        ),
    }
}

fn moved(from: Place, to: Place, reason: Reason, kind: BrokerKind) -> Option<Told> {
    use Tone::*;
    let rabbitmq = kind == BrokerKind::Rabbitmq;
    Some(match (to, reason) {
        (_, Reason::Forwarded) => return None,
        (_, Reason::Published) => (Plain, "|{m} enters {q}."),
        (_, Reason::Acked) => (Good, "|{B} has the ack, and deletes {m}."),
        (_, Reason::HandedOver) => (Plain, "|{B} deletes the original of {m}."),
        (_, Reason::Redriven) => (
            Plain,
            "{m} back from dead/|{m} is back in the queue.|To the broker it is a new message; its id in the payload is the same.",
        ),
        (Place::Waiting, _) if rabbitmq => (
            Warning,
            "{m} waits in {q}|{m} waits {t} in {q}.|When its TTL runs out it is dead-lettered onwards. Other messages go on.",
        ),
        (Place::Waiting, _) => {
            (Warning, "{m} waits {t}|{m} is hidden for {t}.|Other messages go on meanwhile.")
        }
        (Place::Held, _) => (
            Warning,
            "{m} held back|The queue “{q}” holds on to the dead letter {m}.|It is set to at-least-once, and will try again.",
        ),
        (Place::Dead, Reason::Overflow | Reason::QueueFull) => {
            (Warning, "full: {m} to dead/|{m} goes to dead/.|The queue was at its length limit.")
        }
        (Place::Dead, Reason::Expired) => {
            (Warning, "expired: {m} to dead/|{m} goes to dead/.|It waited past its TTL.")
        }
        (Place::Dead, _) => {
            (Warning, "{m} to dead/|{m} goes to dead/.|It is safe there, and stays until someone looks.")
        }
        (Place::Nowhere, Reason::QueueFull) => {
            (Bad, "full: {m} turned away|The queue “{q}” turns {m} away.|It is at its length limit.")
        }
        (Place::Nowhere, Reason::Overflow) => {
            (Bad, "full: oldest {m} dropped|{B} drops {m} to make room.|Its publisher is not told.")
        }
        (Place::Nowhere, Reason::Expired | Reason::WaitOver) => {
            (Bad, "{m} expires|{m} expires, and is destroyed.|It waited past its TTL.")
        }
        (Place::Nowhere, Reason::Purged) => {
            (Bad, "{m} purged|{m} is deleted from dead/.|That was its last copy.")
        }
        (Place::Nowhere, Reason::Transient) => {
            (Bad, "{m} was in memory: gone|{m} is gone.|It was only in memory.")
        }
        (Place::Nowhere, Reason::NotDurable) => {
            (Bad, "queue gone, with {m}|{m} is gone.|Its queue was not durable.")
        }
        (Place::Nowhere, Reason::PowerLoss) => {
            (Bad, "{m} not synced: gone|{m} is gone.|Its write had not been synced to disk.")
        }
        (Place::Nowhere, _) => {
            (Bad, "{m} destroyed|{B} destroys {m}.|It was given up on, and no dead-letter queue took it.")
        }
        (_, Reason::WaitOver) => {
            (Plain, "wait over: {m}|{m} is ready for its next attempt.|Time is often the cheapest fix.")
        }
        (_, Reason::AckTimeout) => (
            Warning,
            "timeout: {m} goes back|{m} goes back to the queue.|No ack came in time. A handler that is still running is not stopped.",
        ),
        _ if from == Place::Processing => (
            Warning,
            "requeue {m}|{m} goes back to the queue.|It was not acked, so {B} must assume that the work was not done.",
        ),
        _ => (
            Warning,
            "{m} to {q}|{m} is dead-lettered to {q}.|That is where its dead-letter exchange routes it.",
        ),
    })
}

fn settling(how: Settlement, scenario: &Scenario) -> Told {
    match how {
        Settlement::Ack if scenario.consumer.ack == crate::scenario::AckMode::OnReceipt => (
            Tone::Good,
            "ack {m}|{C} acks {m} before any work.|{B} will delete it, so the only copy is in the consumer's memory.",
        ),
        Settlement::Ack => (Tone::Good, "ack {m}|{C} acks {m}.|Once that arrives, {B} deletes its copy."),
        Settlement::Requeue => (
            Tone::Warning,
            "requeue {m}|{C} gives {m} straight back.|Nothing makes it wait before the next try.",
        ),
        Settlement::Reject => {
            (Tone::Bad, "reject {m}|{C} rejects {m}.|It goes to the dead-letter queue, if there is one.")
        }
        Settlement::Release => (
            Tone::Warning,
            "retry {m} later|{C} hands {m} back for a later attempt.|That frees its prefetch slot.",
        ),
        Settlement::Extend => (Tone::Plain, "extend {m}|{C} renews the timeout of {m}.|It is still working."),
        Settlement::Republish => (
            Tone::Warning,
            "republish {m} to wait|{C} publishes a copy of {m} to a wait queue.|RabbitMQ has no backoff of its own. A header counts the attempts.",
        ),
        Settlement::Park => (
            Tone::Bad,
            "park {m}|{C} publishes {m} to dead/.|One more rejection would only send it round the retry loop again.",
        ),
    }
}

fn fired(verb: Verb, of_one: bool, kind: BrokerKind) -> Told {
    use Verb::*;
    let text = match verb {
        CutPublisher | CutConsumer => {
            "link cut|The link of {W} is cut.|All that was on the wire is lost, in both directions."
        }
        StallPublisher | StallConsumer => {
            "link goes silent|The link of {W} goes silent.|Writes still seem to succeed. Only heartbeats can notice."
        }
        SlowNetwork => {
            "network slows down|The network slows past the timeout.|Nothing is lost, but late looks just like lost."
        }
        CrashPublisher | CrashConsumer => {
            "crash|{W} crashes.|Its memory is gone. What it had already sent still arrives."
        }
        CrashBroker => "power loss|{B} loses power.|Only what was synced to disk is left.",
        RestartBroker => "restart|{B} shuts down to restart.|What was only in memory is gone.",
        BlockBroker => "overloaded|{B} is overloaded.|It reads no publishes until that is over.",
        Nack => "|{B} is set to turn a publish away.",
        HangConsumer => "|A handler is set to hang.",
        Outage => "outage|{D} goes down.|Every write fails until it is back.",
        Poison if of_one => {
            "{m} is poison|{m} is poison.|Its work will fail every time, until someone fixes the cause."
        }
        Poison => {
            "every message is poison|Every message is poison.|All work will fail, until someone fixes the cause."
        }
        Unbind => "binding removed|The binding is removed.|Nothing tells {P} that it has gone.",
        DeleteExchange => {
            "exchange deleted|The exchange “{x}” is deleted.|The next publish to it is an error."
        }
        Revoke if kind == BrokerKind::Amps => {
            "entitlement revoked + reset|{P} loses its entitlement.|AMPS caches entitlements, so this includes the reset, which disconnects the user."
        }
        Revoke => {
            "permission revoked|{P} loses its permission.|Here that bites at once; a real broker caches it for a while."
        }
        Publish => "|{P} is given one more message.",
        Fix => "fixed|Someone fixes the cause.|What is already in dead/ stays there until it is redriven.",
        Redrive => "redrive dead/|An operator redrives dead/.|Its messages go back to their queue.",
        Purge => "purge dead/|An operator purges dead/.|Its messages are deleted for good.",
    };
    (if verb.is_fault() { Tone::Bad } else { Tone::Work }, text)
}

fn recovered(verb: Verb) -> &'static str {
    use Verb::*;
    match verb {
        StallPublisher | StallConsumer => {
            "link is back|The link of {W} carries data again.|If the connection lasted, what was held up arrives now."
        }
        SlowNetwork => {
            "network is fast again|The network is fast again.|What is already on the wire still arrives late."
        }
        BlockBroker => "reads again|{B} is no longer overloaded.|It reads what has been waiting.",
        Outage => "back up|{D} is back.|Writes succeed again.",
        _ => "back up|{W} is running again.|It has only what was on its disk.",
    }
}
