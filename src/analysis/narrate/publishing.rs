//! The words for the hand-over from publisher to broker.

use super::{Told, Tone};
use crate::scenario::{AmpsClient, AmpsHandler, Belief, BrokerKind, QueueType, Scenario};
use crate::sim::{Answer, Party, Reason};

pub fn published(send: u16, asks: bool, kind: BrokerKind) -> Told {
    (
        Tone::Plain,
        match (kind, send, asks) {
            (BrokerKind::Amps, 2.., _) => {
                "publish {m} again|{P} sends {m} again.|The store replays it, or the program heard that it failed."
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

pub fn heard(word: Belief, scenario: &Scenario) -> Told {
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

pub fn stored(on_disk: bool, scenario: &Scenario) -> Told {
    let classic = match scenario.has_topology() {
        true => scenario.queues.iter().all(|queue| queue.kind == QueueType::Classic),
        false => scenario.broker.queue_type == QueueType::Classic,
    };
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

pub fn dropped(reason: Reason, kind: BrokerKind) -> Told {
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

pub fn answered(to: Party, answer: Answer, scenario: &Scenario) -> Told {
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
