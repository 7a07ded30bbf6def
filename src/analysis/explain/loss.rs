//! Why a message was never done, and whether anyone was told.

use super::{Case, Trouble};
use crate::scenario::{AckMode, AmpsHandler, Belief, OnFailure};
use crate::sim::{Answer, Reason};

impl Case<'_> {
    pub(super) fn obstacle(&self) -> &'static str {
        match self.line.obstacle {
            Some(Reason::Cycle) => {
                "{m} was dead-lettered towards a queue that it had died in, which RabbitMQ takes for a cycle."
            }
            Some(Reason::DeadQueueFull) => "{m} was dead-lettered towards a queue that was full.",
            _ => "{m} was dead-lettered to an exchange with no queue behind it.",
        }
    }

    /// How the last copy of a message that was never done came to an end.
    pub(super) fn vanishing(&self) -> &'static str {
        let (line, consumer) = (&self.line, &self.scenario.consumer);
        // A return is the answer to one send, whatever became of the others.
        let returned = self.account.believed == Belief::Returned && line.accepted == 0;
        let end = if returned { Some(Reason::Unroutable) } else { line.left.or(self.account.missed) };
        let Some(reason) = end.filter(|_| !self.passed_over) else {
            return match self.account.sends {
                _ if self.passed_over => "No binding led {m} to {q}, although another queue matched.",
                0 => "{m} never left {P}.",
                _ => "{m} was still under way when the run stopped.",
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
            Reason::Rejected if consumer.on_failure == OnFailure::Reject => {
                "{C} rejected {m}, and with no dead-lettering {B} destroyed it."
            }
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
            Reason::NotPermitted if !self.is_rabbitmq() => {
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
    pub(super) fn telling(&self) -> &'static str {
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
    pub(super) fn silence(&self) -> &'static str {
        let (account, queued) = (self.account, self.line.accepted > 0);
        match (account.believed, account.unheard) {
            _ if self.passed_over => "Nothing tells a publisher which queues have a message.",
            (_, Some(Answer::Return)) => "It was returned, but {P} has no return listener.",
            (_, Some(Answer::Failure(_))) if self.scenario.amps.handler == AmpsHandler::None => {
                "A failure ack came, and no handler was there to take it."
            }
            (_, Some(Answer::Failure(_))) => {
                "A client before version 5 shows a failure only in a completed ack, and only to the last-chance handler."
            }
            _ if queued && self.line.deliveries > 0 => "Nothing tells a publisher whether the work was done.",
            _ if account.forgotten == Some(Reason::Exit) => "It did not wait for an answer.",
            _ if account.forgotten.is_some() && self.is_amps() => {
                "{P} crashed with its only copy in memory, and a crash tells nobody."
            }
            _ if account.forgotten.is_some() => "{P} crashed with no outbox, and a crash tells nobody.",
            _ if queued => "Nothing tells a publisher what happens once a message is in a queue.",
            (Belief::Confirmed, _) if self.is_amps() => {
                "Its failure ack was lost with the connection, and the logon ack then covered it (an assumption: the documentation does not say)."
            }
            (Belief::Confirmed, _) => "A confirm does not say that a queue has the message.",
            (Belief::Sent, _) if self.is_amps() => {
                "The client asked for no ack, so none came, not even for a failure."
            }
            (Belief::Sent, _)
                if self.is_rabbitmq()
                    && matches!(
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
