//! Why a message ended as it did, in one or two sentences drawn from its account.

use super::ledger::Trouble;
use super::wording::Slots;
use super::{Account, Ledger, Line, Wording};
use crate::scenario::{
    AckMode, AmpsHandler, Belief, BrokerKind, Fate, Idempotency, OnFailure, QueueType, Scenario,
};
use crate::sim::{Answer, MessageId, Place, QueueId, Reason};

impl Ledger {
    /// Explains the outcome in one queue, or with `None` that of a message which has no line.
    pub fn why_in(&self, id: MessageId, queue: Option<QueueId>, wording: &Wording) -> String {
        let (scenario, outcome) = (&self.setup.scenario, self.outcome_in(id, queue));
        let consumed = queue.is_some_and(|queue| {
            self.setup.groups.iter().any(|group| group.queue.name == self.setup.queues[queue as usize].name)
        });
        let classic = self.setup.queues[queue.unwrap_or(0) as usize].kind == QueueType::Classic;
        let case = Case {
            scenario,
            account: self.account(id),
            line: self.line_or_blank(id, queue),
            consumed,
            classic,
        };
        let (what, so) = match outcome.fate {
            Fate::Done => case.done(),
            Fate::Dead => case.dead(),
            Fate::Stuck => case.stuck(),
            Fate::Failed => (case.vanishing(), case.telling()),
            Fate::Lost => (case.vanishing(), case.silence()),
        };
        let number = if outcome.fate == Fate::Done && outcome.worked > 1 {
            outcome.worked
        } else {
            outcome.deliveries
        };
        let slots = Slots { messages: scenario.names.message(id), queue, number, ..Slots::default() };
        let mut why = wording.fill(what, &slots);
        if !so.is_empty() {
            why = why + " " + &wording.fill(so, &slots);
        }
        why
    }

    /// Explains the message as a whole, by the queue that decides its fate.
    pub fn why(&self, id: MessageId, wording: &Wording) -> String {
        let queue = self.gravest_queue(id);
        let why = self.why_in(id, queue, wording);
        match queue.filter(|_| self.queues_of(id).nth(1).is_some() && !self.outcome(id).is_clean()) {
            Some(queue) => format!("In {}: {why}", wording.queue(queue)),
            None => why,
        }
    }

    /// The price of not asking for every ack, where the publisher was refused.
    pub fn refusal_note(&self) -> Option<String> {
        let (count, amps) = (self.refused_unnoticed(), self.setup.scenario.broker.kind == BrokerKind::Amps);
        let went = if count == 1 { "1 message went".to_owned() } else { format!("{count} messages went") };
        let when = if self.refusal_heard() { "before anyone knew" } else { "and nobody ever knew" };
        (amps && count > 0).then(|| format!("{went} without entitlement {when}."))
    }
}

struct Case<'a> {
    scenario: &'a Scenario,
    account: &'a Account,
    line: Line,
    /// Whether its queue has consumers.
    consumed: bool,
    classic: bool,
}

type Sentences = (&'static str, &'static str);

impl Case<'_> {
    fn is_amps(&self) -> bool {
        self.scenario.broker.kind == BrokerKind::Amps
    }

    fn done(&self) -> Sentences {
        let (line, consumer) = (&self.line, &self.scenario.consumer);
        let cause = self.detour();
        let result = match () {
            () if line.worked > 1
                && consumer.idempotent
                && consumer.idempotency == Idempotency::CheckThenRecord =>
            {
                "Its id was not yet recorded when the next handler checked, so the work was done {N}."
            }
            () if line.worked > 1 => "{C} is not idempotent, so the work was done {N}.",
            () if line.skipped => "{C} had recorded its id, and skipped the repeat.",
            () if cause.is_some() => "In the end its work was done once.",
            () if consumer.ack == AckMode::OnReceipt => {
                return ("{C} acked {m} on receipt, then did its work once.", "");
            }
            () => return ("{m} reached {C}, which did its work once and acked it.", ""),
        };
        (cause.unwrap_or("{m} was delivered more than once."), result)
    }

    /// What made a message that got through take the long way.
    fn detour(&self) -> Option<&'static str> {
        let (account, line) = (self.account, &self.line);
        Some(match () {
            () if line.redriven => "{m} went to dead/, and an operator redrove it.",
            () if line.accepted > 1 => match account.doubt {
                Some(Reason::ConfirmTimeout) => {
                    "The confirm for {m} did not come in time, so {P} sent a second copy."
                }
                Some(Reason::Crash) => {
                    "{P} crashed before {m} was confirmed, and sent a second copy from its outbox."
                }
                Some(_) => "The connection was lost before {m} was confirmed, so {P} sent a second copy.",
                None => {
                    "{P} was told that {m} had failed, and sent a second copy to a queue that had the first."
                }
            },
            () if line.deliveries > 1 => self.redelivery(),
            () if account.sends > 1 => {
                match account.missed.or(line.left.filter(|left| *left != Reason::Acked)) {
                    Some(Reason::BrokerFault | Reason::QueueFull) => {
                        "{B} could not take {m} at first, so {P} sent it again."
                    }
                    Some(Reason::NotPermitted | Reason::NoExchange | Reason::ChannelClosed) => {
                        "{m} was refused at first, so {P} sent it again."
                    }
                    _ if self.is_amps() => {
                        "No ack came for {m}, so the client replayed it from its publish store."
                    }
                    _ => "No confirm came for {m}, so {P} sent it again.",
                }
            }
            () if self.is_amps() && account.doubt.is_some() && account.believed == Belief::Confirmed => {
                "The ack for {m} never came, but the logon ack showed that the log had it, so it was not replayed."
            }
            () if account.told() => "{P} gave up on {m}, although {B} had it.",
            () => return None,
        })
    }

    fn redelivery(&self) -> &'static str {
        match (self.line.trouble, self.line.again) {
            _ if self.scenario.consumer.ack == AckMode::Never => {
                "{C} never acks, so {m} came back each time."
            }
            (Some(Trouble::Failed(Reason::Poison)), _) => {
                "The work for {m} failed until its cause was fixed, and it was retried."
            }
            (Some(Trouble::Failed(_)), _) => "{D} was down when {m} was first tried, so it was retried.",
            (Some(Trouble::Hung), Some(Reason::AckTimeout)) => {
                "The handler for {m} hung, and the timeout gave it to a fresh one."
            }
            (Some(Trouble::Crashed), _) => "{C} crashed before it acked {m}, so {B} delivered it again.",
            (Some(Trouble::AckLost), _) => {
                "The ack for {m} was lost with the connection, so {B} delivered it again."
            }
            (Some(Trouble::DeliveryLost), _) => {
                "A delivery of {m} was lost with the connection, so {B} made another."
            }
            (_, Some(Reason::AckTimeout)) => {
                "An ack did not come within the timeout, so {B} delivered {m} again."
            }
            (_, Some(Reason::BrokerStopped)) => {
                "{B} stopped before it had the ack for {m}, and delivered it again."
            }
            _ => "The connection was lost before {m} was acked, so {B} delivered it again.",
        }
    }

    fn dead(&self) -> Sentences {
        let cause = match (self.line.left, self.line.trouble) {
            (Some(Reason::Overflow | Reason::QueueFull), _) => {
                "The queue was full, so {B} dead-lettered {m}."
            }
            (Some(Reason::Expired), _) => "{m} waited past its TTL, so {B} dead-lettered it.",
            (Some(Reason::AttemptsSpent), _) | (_, Some(Trouble::Failed(Reason::AttemptsSpent))) => {
                "The redrive kept the attempts that {m} had spent, so it was dead again before any work."
            }
            _ if self.scenario.consumer.ack == AckMode::Never => {
                "{C} never acks, so {m} used up its deliveries."
            }
            (_, Some(Trouble::Failed(Reason::Poison))) => {
                "The work for {m} failed every time, until no attempt was left."
            }
            (_, Some(Trouble::Failed(Reason::Overload))) => "{D} was overloaded at the last attempt for {m}.",
            (_, Some(Trouble::Failed(_))) => "{D} was still down at the last attempt for {m}.",
            _ if self.line.again == Some(Reason::AckTimeout) => {
                "No ack for {m} came in time, until its deliveries were used up."
            }
            _ => "{m} came back unacked until its deliveries were used up.",
        };
        (
            cause,
            match self.line.worked {
                0 => "It is safe in dead/, until someone fixes the cause and redrives it.",
                1 => "It is in dead/ although its work was done.",
                _ => "It is in dead/ although its work was done, and more than once.",
            },
        )
    }

    fn stuck(&self) -> Sentences {
        let (line, consumer) = (&self.line, &self.scenario.consumer);
        if !line.is_pending() {
            return match (self.account.sends, self.account.unheard) {
                _ if !self.account.trying => ("{m} was still under way when the run stopped.", ""),
                (0, _) => ("{P} never got to publish {m}.", "It is still waiting for earlier confirms."),
                (_, Some(Answer::Ack)) => {
                    ("One ack marked multiple covered {m}, and {P} did not count it.", "It is still waiting.")
                }
                _ => ("{P} is still waiting for {m} to be confirmed.", ""),
            };
        }
        let endless = line.deliveries > consumer.attempts.unwrap_or(1);
        let cause = match line.trouble {
            _ if line.copies(Place::Held) > 0 => {
                return (self.obstacle(), "{q} holds it out of sight, and keeps trying.");
            }
            _ if !self.consumed && line.deliveries == 0 => {
                return ("{m} is in {q}, and no consumer reads it.", "");
            }
            _ if line.deliveries == 0 => {
                return ("{m} is still waiting in {q}.", "The consumers are taken up with earlier messages.");
            }
            _ if consumer.ack == AckMode::Never => "{C} never acks {m}.",
            Some(Trouble::Failed(_)) => "The work for {m} keeps failing.",
            Some(Trouble::Hung) => "The handler for {m} hung.",
            Some(Trouble::Crashed) => "{C} crashed while it held {m}.",
            Some(Trouble::AckLost) => "The ack for {m} was lost with the connection.",
            Some(Trouble::DeliveryLost) => "The delivery of {m} was lost with the connection.",
            _ if line.again == Some(Reason::AckTimeout) => {
                "The work for {m} takes longer than the ack timeout."
            }
            _ => "{m} had not been acked when the run stopped.",
        };
        (
            cause,
            match () {
                () if consumer.timeout.is_none() && !endless && line.copies(Place::Processing) > 0 => {
                    "With no timeout, nothing ever gives it back."
                }
                () if endless && self.classic => {
                    "A classic queue has no delivery limit, so it has been delivered {N} and will be again."
                }
                () if endless => {
                    "Nothing limits its attempts, so it has been delivered {N} and will be again."
                }
                () => "The run reached its horizon first.",
            },
        )
    }

    fn obstacle(&self) -> &'static str {
        match self.line.obstacle {
            Some(Reason::Cycle) => {
                "{m} was dead-lettered towards a queue that it had died in, which RabbitMQ takes for a cycle."
            }
            Some(Reason::DeadQueueFull) => "{m} was dead-lettered towards a queue that was full.",
            _ => "{m} was dead-lettered to an exchange with no queue behind it.",
        }
    }

    /// How the last copy of a message that was never done came to an end.
    fn vanishing(&self) -> &'static str {
        let (line, consumer) = (&self.line, &self.scenario.consumer);
        let Some(reason) = line.left.or(self.account.missed) else {
            return if self.account.sends == 0 {
                "{m} never left {P}."
            } else {
                "No binding led {m} to {q}, although another queue took it."
            };
        };
        match reason {
            _ if line.obstacle.is_some() => self.obstacle(),
            Reason::Acked
                if consumer.ack != AckMode::OnReceipt && consumer.on_failure == OnFailure::Swallow =>
            {
                "The work for {m} failed, and the handler swallowed the error and acked."
            }
            Reason::Acked => match line.trouble {
                Some(Trouble::Hung) => {
                    "{C} acked {m} on receipt, so {B} deleted it, and then the handler hung."
                }
                Some(Trouble::Failed(_)) => {
                    "{C} acked {m} on receipt, so {B} deleted it, and then the work failed."
                }
                _ => "{C} acked {m} on receipt and crashed before the work, and {B} deleted its copy.",
            },
            Reason::Rejected | Reason::DeliveryLimit => {
                "{m} had no attempt left, and with no dead-lettering {B} destroyed it."
            }
            Reason::Expired => "{m} waited past its TTL, and with no dead-lettering {B} destroyed it.",
            Reason::Overflow => "The queue was full, so {B} dropped {m}, its oldest, to make room.",
            Reason::QueueFull => "The queue was full, so {B} turned {m} away.",
            Reason::Purged => "An operator purged dead/, and {m} with it.",
            Reason::Transient if self.is_amps() => {
                "With no transaction log, {m} was only in memory when {B} stopped."
            }
            Reason::Transient => "{m} was transient, so it was only in memory when {B} stopped.",
            Reason::NotDurable => "The queue was not durable, so it vanished with {m} when {B} stopped.",
            Reason::PowerLoss if self.classic => {
                "A classic queue does not sync its writes, so the power loss took {m}."
            }
            Reason::PowerLoss => "{B} lost power before {m} was on disk.",
            Reason::Unroutable if self.scenario.publisher.exchange.is_empty() => {
                "No queue is named “{k}”, so the default exchange had nowhere to put {m}."
            }
            Reason::Unroutable if self.account.believed == Belief::Confirmed => {
                "No binding matched “{k}”, so {B} dropped {m} and confirmed it."
            }
            Reason::Unroutable => "No binding matched “{k}”, so no queue got {m}.",
            Reason::NoExchange => {
                "There was no exchange “{x}”, so {B} dropped {m} and closed the channel with a 404."
            }
            Reason::NotPermitted if self.is_amps() => {
                "{P} was not entitled to the topic, so {B} discarded {m}."
            }
            Reason::NotPermitted if self.scenario.broker.kind == BrokerKind::Folders => {
                "{P} had no permission to write, so {m} never became a file."
            }
            Reason::NotPermitted => {
                "{P} had no permission to publish, so {B} dropped {m} and closed the channel with a 403."
            }
            Reason::ChannelClosed if self.is_amps() => {
                "{m} was still on the old connection when a new logon displaced it."
            }
            Reason::ChannelClosed => {
                "{B} had closed the channel over an earlier publish, so it discarded {m}."
            }
            Reason::BrokerFault => "{B} could not accept {m}.",
            Reason::BrokerStopped => "{B} stopped before it had taken {m}.",
            Reason::Stall => {
                "{m} went into a link that had gone silent, and was lost when the connection was given up."
            }
            Reason::EntitlementReset => {
                "{m} was on its way when the entitlement reset closed the connection."
            }
            Reason::Exit => "{P} exited while {m} was still on its way.",
            _ => "The link was cut while {m} was on its way to {B}.",
        }
    }

    /// How the publisher's code came to know.
    fn telling(&self) -> &'static str {
        match self.account.believed {
            Belief::Returned => "It was mandatory, so it came back and {P} knows.",
            _ if self.is_amps() && self.scenario.amps.handler == AmpsHandler::FailedWrite => {
                "The failure ack reached the FailedWriteHandler, so {P} knows."
            }
            _ if self.is_amps() => "The failure ack reached the LastChanceMessageHandler, so {P} knows.",
            Belief::Nacked => "{P} got a nack, so it knows.",
            Belief::Refused => "{P} got the error and no confirm, so it knows.",
            _ => "No confirm came, so {P} gave up and knows that it may be lost.",
        }
    }

    /// Why nobody was told.
    fn silence(&self) -> &'static str {
        let (account, queued) = (self.account, self.line.accepted > 0);
        match (account.believed, account.unheard) {
            (_, Some(Answer::Return)) => "It was returned, but {P} has no return listener.",
            (_, Some(Answer::Failure(_))) if self.scenario.amps.handler == AmpsHandler::None => {
                "A failure ack came, and no handler was there to take it."
            }
            (_, Some(Answer::Failure(_))) => {
                "A client before version 5 shows a failure only in a completed ack, and only to the last-chance handler."
            }
            _ if account.forgotten == Some(Reason::Exit) => "It did not wait for an answer.",
            _ if account.forgotten.is_some() && self.is_amps() => {
                "{P} crashed with its only copy in memory, and a crash tells nobody."
            }
            _ if account.forgotten.is_some() => "{P} crashed with no outbox, and a crash tells nobody.",
            _ if queued && self.line.deliveries > 0 => "Nothing tells a publisher whether the work was done.",
            _ if queued => "Nothing tells a publisher what happens once a message is in a queue.",
            (Belief::Confirmed, _) if self.is_amps() => {
                "Its failure ack was lost with the connection, and the logon ack then covered it (an assumption: the documentation does not say)."
            }
            (Belief::Confirmed, _) if account.missed.is_none() => {
                "A confirm does not say which queues have the message."
            }
            (Belief::Confirmed, _) => "A confirm does not say that a queue has the message.",
            (Belief::Sent, _) if self.is_amps() => {
                "The client asked for no ack, so none came, not even for a failure."
            }
            (Belief::Sent, _)
                if matches!(
                    account.missed,
                    Some(Reason::NoExchange | Reason::NotPermitted | Reason::ChannelClosed)
                ) =>
            {
                "Without confirms, {P} cannot tell which messages that cost."
            }
            (Belief::Sent, _) => "A plain publish gets no answer, so {P} believes that it was sent.",
            _ => "A plain client keeps no copy, and the ack that it asked for never came.",
        }
    }
}
