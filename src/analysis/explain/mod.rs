//! Why a message ended as it did, in one or two sentences drawn from its account.

mod loss;

use super::ledger::Trouble;
use super::wording::Slots;
use super::{Account, Ledger, Line, Wording};
use crate::scenario::{
    AckMode, Belief, BrokerKind, Fate, Idempotency, Micros, OnFailure, QueueType, Scenario,
};
use crate::sim::{Answer, MessageId, Place, QueueId, Reason};

impl Ledger {
    /// Explains the outcome in one queue, or with `None` that of a message which has no line.
    pub fn why_in(&self, id: MessageId, queue: Option<QueueId>, wording: &Wording) -> String {
        let (scenario, outcome) = (&self.setup.scenario, self.outcome_in(id, queue));
        let spec = &self.setup.queues[queue.unwrap_or(0) as usize];
        let line = self.line_or_blank(id, queue);
        let case = Case {
            scenario,
            account: self.account(id),
            line,
            passed_over: !line.reached && self.lines(id).iter().any(|other| other.reached),
            consumed: self.setup.groups.iter().any(|group| group.queue.name == spec.name),
            classic: spec.kind == QueueType::Classic,
            timeout: spec.consumer_timeout,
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
            Some(queue) if !why.contains(&format!("“{}”", wording.queue(queue))) => {
                format!("In {}: {why}", wording.queue(queue))
            }
            _ => why,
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
    /// Whether the message was routed to another queue, and never to this one.
    passed_over: bool,
    /// Whether its queue has consumers.
    consumed: bool,
    classic: bool,
    /// Its queue's ack timeout.
    timeout: Option<Micros>,
}

type Sentences = (&'static str, &'static str);

impl Case<'_> {
    fn is_amps(&self) -> bool {
        self.scenario.broker.kind == BrokerKind::Amps
    }

    fn is_rabbitmq(&self) -> bool {
        self.scenario.broker.kind == BrokerKind::Rabbitmq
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
            () if line.left != Some(Reason::Acked) => {
                return ("{C} did the work for {m} once, but {B} never took an ack for it.", "");
            }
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
                // An AMPS store that outlives a crash replays without a word of doubt.
                doubt if doubt.map_or(self.is_amps(), |doubt| doubt == Reason::Crash) => {
                    "{P} crashed before {m} was confirmed, and sent a second copy from its outbox."
                }
                Some(_) => "The connection was lost before {m} was confirmed, so {P} sent a second copy.",
                None => {
                    "{P} was told that {m} had failed, and sent a second copy to a queue that had the first."
                }
            },
            () if line.deliveries > 1 => self.redelivery(),
            () if account.gave_up => "{P} gave up on {m}, although {B} had it.",
            () if account.told() => "{P} was told that {m} had failed, although {B} had it.",
            () if account.sends > 1 => self.resend(),
            () if self.is_amps() && account.doubt.is_some() && account.believed == Belief::Confirmed => {
                "The ack for {m} never came, but the logon ack showed that the log had it, so it was not replayed."
            }
            () => return None,
        })
    }

    /// Why a message of which the queue got one copy was sent more than once.
    fn resend(&self) -> &'static str {
        // After a doubt, the send that was turned away may have been the needless one.
        let answered = self.account.doubt.is_none();
        match self.account.missed.filter(|_| answered) {
            missed
                if self.is_amps() && !matches!(missed, Some(Reason::BrokerFault | Reason::NotPermitted)) =>
            {
                "No ack came for {m}, so the client replayed it from its publish store."
            }
            Some(Reason::NotPermitted | Reason::NoExchange | Reason::ChannelClosed) => {
                "{m} was refused at first, so {P} sent it again."
            }
            _ if answered => "{B} could not take {m} at first, so {P} sent it again.",
            _ => "No confirm came for {m}, so {P} sent it again.",
        }
    }

    fn redelivery(&self) -> &'static str {
        match (self.line.trouble, self.line.again) {
            _ if self.scenario.consumer.ack == AckMode::Never => {
                "{C} never acks, so {m} came back each time."
            }
            (Some(Trouble::Failed(Reason::Poison)), _) => {
                "The work for {m} failed until its cause was fixed, and it was retried."
            }
            (Some(Trouble::Failed(Reason::Overload)), _) => {
                "{D} was overloaded when {m} was tried, so it was retried."
            }
            (Some(Trouble::Failed(_)), _) => "{D} was down when {m} was tried, so it was retried.",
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
            (_, None) => "A dead letter brought a second copy of {m} to “{q}”.",
            _ => "The connection was lost before {m} was acked, so {B} delivered it again.",
        }
    }

    fn dead(&self) -> Sentences {
        let cause = match (self.line.left, self.line.trouble) {
            (Some(Reason::Overflow | Reason::QueueFull), _) => {
                "The queue was full, so {B} dead-lettered {m}."
            }
            (Some(Reason::Expired | Reason::WaitOver), _) => {
                "{m} waited past its TTL, so {B} dead-lettered it."
            }
            (Some(Reason::AttemptsSpent), _) | (_, Some(Trouble::Failed(Reason::AttemptsSpent))) => {
                "The redrive kept the attempts that {m} had spent, so it was dead again before any work."
            }
            _ if self.scenario.consumer.ack == AckMode::Never => {
                "{C} never acks, so {m} used up its deliveries."
            }
            (Some(Reason::Rejected), _) if self.scenario.consumer.on_failure == OnFailure::Reject => {
                "The work for {m} failed, and {C} rejected it."
            }
            (_, Some(Trouble::Failed(Reason::Overload))) => "{D} was overloaded at the last attempt for {m}.",
            (_, Some(Trouble::Failed(Reason::Outage))) => "{D} was still down at the last attempt for {m}.",
            // A consumer gives up only on work that fails, whatever has troubled another copy since.
            (_, Some(Trouble::Failed(_))) | (Some(Reason::Rejected | Reason::Republished), _) => {
                "The work for {m} kept failing, until no attempt was left."
            }
            _ if self.line.again == Some(Reason::AckTimeout) => {
                "No ack for {m} came in time, until its deliveries were used up."
            }
            _ => "{m} came back unacked until its deliveries were used up.",
        };
        (
            cause,
            match self.line.worked {
                0 if self.line.redriven => "It is in dead/ again.",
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
        // Each copy has attempts of its own.
        let allowed = consumer.attempts.unwrap_or(1) * u32::from(line.accepted.max(1));
        // With no timeout, only a consumer's report of a failure can keep a message going round.
        let failing = matches!(line.trouble, Some(Trouble::Failed(_))) && consumer.ack == AckMode::AfterWork;
        let endless = line.deliveries > allowed && (failing || self.timeout.is_some());
        let held = line.copies(Place::Processing) > 0;
        let cause = match line.trouble {
            _ if line.copies(Place::Held) > 0 => {
                return (self.obstacle(), "The queue “{q}” holds it out of sight, and keeps trying.");
            }
            _ if !self.consumed && line.deliveries == 0 => {
                return ("{m} is in “{q}”, and no consumer reads it.", "");
            }
            _ if !endless && !held && line.copies(Place::Inbox) > 0 => {
                return ("{m} is still waiting in “{q}”.", "No consumer was free to take it.");
            }
            _ if consumer.ack == AckMode::Never => "{C} never acks {m}.",
            _ if line.again == Some(Reason::AckTimeout) && Some(consumer.work) >= self.timeout => {
                "The work for {m} takes longer than the ack timeout."
            }
            Some(Trouble::Failed(_)) if endless => "The work for {m} keeps failing.",
            Some(Trouble::Hung) => "The handler for {m} hung.",
            Some(Trouble::Crashed) => "{C} crashed while it held {m}.",
            Some(Trouble::AckLost) => "The ack for {m} was lost with the connection.",
            Some(Trouble::DeliveryLost) => "The delivery of {m} was lost with the connection.",
            _ => "{m} had not been acked when the run stopped.",
        };
        (
            cause,
            match () {
                () if self.timeout.is_none() && !endless && held && !line.in_hand => {
                    "With no timeout, nothing ever gives it back."
                }
                () if endless && self.classic && consumer.attempts.is_some() => {
                    "A classic queue has no delivery limit, so it has been delivered {N} and will be again."
                }
                () if endless => {
                    "Nothing limits its attempts, so it has been delivered {N} and will be again."
                }
                () => "The run reached its horizon first.",
            },
        )
    }
}
