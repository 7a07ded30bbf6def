//! From an outcome to its causes.

use super::history::{At, History};
use super::{Because, Explanation, Link, Sequel, Setback};
use crate::ledger::{Account, Ledger, Line, Part};
use crate::scenario::{AckMode, Belief, Consumer, Fate, OnFailure, Promise};
use crate::sim::topology::QueueSpec;
use crate::sim::{Answer, Cargo, FIRST_TOPIC, MessageId, Place, QueueId, Reason, TopicId, What};

pub fn explain(
    ledger: &Ledger,
    history: Option<&History>,
    id: MessageId,
    queue: Option<QueueId>,
    broken: Option<Promise>,
) -> Explanation {
    let Some(history) = history else {
        return Explanation { queue, causes: vec![unseen(Because::NotKept)], sequel: None };
    };
    let (setup, line) = (ledger.setup(), ledger.line_or_blank(id, queue));
    let (topic, group) = (setup.source_of(queue), setup.group(queue.unwrap_or(0)));
    let has_it = |(other, line): (QueueId, &Line)| line.is_reached() && setup.source_of(Some(other)) == topic;
    // A send that no queue kept says nothing of why a later one, which was confirmed, missed this queue.
    let is_missed = !line.is_reached()
        || (ledger.account_in(id, topic).believed == Belief::Confirmed
            && (0..).zip(ledger.lines(id)).any(|it| has_it(it) && it.1.accepted > 0)
            && !history
                .of_line(queue)
                .any(|(_, what)| matches!(what, What::Moved { to, .. } if to != Place::Nowhere)));
    let walk = Walk {
        ledger,
        history,
        id,
        queue,
        line,
        topic,
        account: ledger.account_in(id, topic),
        consumer: &group.settings,
        spec: &group.queue,
        passed_over: is_missed && (0..).zip(ledger.lines(id)).any(has_it),
    };
    let outcome = ledger.outcome_in(id, queue);
    let explained = match broken {
        Some(Promise::NoDuplicates) => Some(walk.done(&outcome)),
        Some(Promise::InOrder) => Some(walk.overtaken(&outcome)),
        _ => walk.between_services(outcome.fate),
    };
    let (causes, sequel) = explained.unwrap_or_else(|| match outcome.fate {
        Fate::Done => walk.done(&outcome),
        Fate::Dead => walk.dead(),
        Fate::Stuck => walk.stuck(),
        Fate::Failed => (walk.gone(), Some(walk.how_told())),
        Fate::Lost => (walk.gone(), Some(walk.why_untold())),
    });
    Explanation { queue, causes, sequel }
}

pub(super) fn seen(because: Because, at: At) -> Link {
    Link { because, event: Some(at) }
}

pub(super) fn unseen(because: Because) -> Link {
    Link { because, event: None }
}

pub(super) type Explained = (Vec<Link>, Option<Sequel>);

pub(super) struct Walk<'a> {
    pub ledger: &'a Ledger,
    pub history: &'a History,
    pub id: MessageId,
    pub queue: Option<QueueId>,
    pub line: Line,
    /// The publish that leads to this line, and its sender's side.
    pub topic: TopicId,
    pub account: &'a Account,
    pub consumer: &'a Consumer,
    pub spec: &'a QueueSpec,
    /// Whether another queue got the message, and this one never did.
    passed_over: bool,
}

impl Walk<'_> {
    /// The last such step on this line.
    pub fn last(&self, is_wanted: impl Fn(What) -> bool) -> Option<At> {
        self.history.last(Part::Line(self.queue?), is_wanted)
    }

    pub fn last_of_publisher(&self, is_wanted: impl Fn(What) -> bool) -> Option<At> {
        self.history.last(Part::Topic(self.topic), is_wanted)
    }

    fn dead(&self) -> Explained {
        let sequel = match self.line.worked {
            0 if let Some(sequel) = self.effect_without_write() => sequel,
            0 if self.line.redrives > 0 => Sequel::DeadAgain,
            0 => Sequel::SafeInDead,
            1 => Sequel::DeadThoughDone,
            _ => Sequel::DeadThoughDoneTwice,
        };
        let entered = self.last(|what| matches!(what, What::Moved { to: Place::Dead, .. }));
        (
            entered
                .into_iter()
                .flat_map(|at| self.before_expiry(at).into_iter().chain([self.why_dead(at)]))
                .collect(),
            Some(sequel),
        )
    }

    /// A TTL runs on while a consumer has the message, so a delivery that came to nothing is part of the cause.
    fn before_expiry(&self, at: At) -> Option<Link> {
        let has_expired =
            matches!(self.history.what(at), What::Moved { reason: Reason::Expired, from: Place::Inbox, .. });
        let (setback, at) = self.setback(self.history.delivery_before(at).filter(|_| has_expired)?)?;
        Some(seen(Because::CameBack(setback), at))
    }

    /// Why the copy that this step moves to dead/ went there.
    fn why_dead(&self, at: At) -> Link {
        let history = self.history;
        let What::Moved { reason, .. } = history.what(at) else { unreachable!("it is a move") };
        let is_given_up = matches!(reason, Reason::Rejected | Reason::Republished | Reason::DeliveryLimit);
        let delivery = history.delivery_before(at).filter(|_| is_given_up);
        let is_first = |delivery| {
            history.delivery_before(delivery).is_none() && history.handling(delivery, at).slept.is_none()
        };
        match delivery.and_then(|delivery| self.setback(delivery)) {
            _ if reason == Reason::AttemptsSpent => seen(Because::RedrivenWithNoAttemptLeft, at),
            Some((Setback::Failed(Reason::AttemptsSpent), _)) => seen(Because::RedrivenWithNoAttemptLeft, at),
            Some((Setback::Failed(_), at))
                if reason == Reason::Rejected && self.consumer.on_failure == OnFailure::Reject =>
            {
                seen(Because::Rejected, at)
            }
            Some((Setback::Failed(why), at)) if delivery.is_some_and(is_first) => {
                seen(Because::OnlyAttemptFailed(why), at)
            }
            Some((setback, at)) => seen(Because::AttemptsExhausted(setback), at),
            None => seen(Because::DeadLettered(reason), at),
        }
    }

    /// How a message that was never done came to have no copy.
    fn gone(&self) -> Vec<Link> {
        if self.passed_over {
            let has_source = self.queue.is_none_or(|queue| self.ledger.setup().group(queue).source.is_some());
            return vec![unseen(if has_source { Because::PassedOver } else { Because::NothingPublishes })];
        }
        let ended = self.last(|what| {
            matches!(what, What::Moved { to: Place::Nowhere, reason, .. } if !matches!(reason, Reason::HandedOver | Reason::Forwarded))
        });
        let was_stored =
            self.last(|what| matches!(what, What::Moved { to, .. } if to != Place::Nowhere)).is_some();
        match (ended, self.last_send_not_taken()) {
            (Some(at), missed) if was_stored || missed.is_none_or(|link| link.event < Some(at)) => {
                self.before_expiry(at).into_iter().chain(self.why_ended(at)).collect()
            }
            (_, Some(missed)) => vec![missed],
            _ => match self
                .last_of_publisher(|what| matches!(what, What::Forgotten(_)))
                .filter(|_| self.account.sends == 0)
            {
                Some(at) => vec![seen(Because::NeverPublished, at)],
                None => vec![unseen(Because::UnderWay)],
            },
        }
    }

    pub fn last_send_not_taken(&self) -> Option<Link> {
        let not_taken = |(at, what)| match what {
            What::Dropped(Reason::Duplicate) => None,
            What::Dropped(reason) | What::LostInFlight { cargo: Cargo::Publish, reason } => {
                Some((at, reason))
            }
            _ => None,
        };
        // A return answers one send, whatever became of the others. An error says more than the closing that follows it.
        let rank = |(at, reason): &(At, Reason)| {
            let was_returned = *reason == Reason::Unroutable && self.account.believed == Belief::Returned;
            (was_returned, *reason != Reason::ChannelClosed, *at)
        };
        let all: Vec<(At, Reason)> =
            self.history.of_part(Part::Topic(self.topic)).filter_map(not_taken).collect();
        let is_error =
            |reason| matches!(reason, Reason::NoExchange | Reason::NotPermitted | Reason::Unroutable);
        let telling = all.iter().filter(|it| is_error(it.1) || Some(*it) == all.last());
        telling.max_by_key(|it| rank(it)).map(|(at, reason)| seen(Because::NotTaken(*reason), *at))
    }

    /// Why the copy that this step destroys came to its end.
    fn why_ended(&self, at: At) -> Vec<Link> {
        let history = self.history;
        let What::Moved { queue, from, reason, .. } = history.what(at) else { unreachable!("it is a move") };
        let dropped =
            history.effect(at, |what| matches!(what, What::Dropped(_))).map(|at| (at, history.what(at)));
        if from == Place::Dead {
            let entered =
                history.nearest_cause(at, |what| matches!(what, What::Moved { to: Place::Dead, .. }));
            return entered
                .map(|at| self.why_dead(at))
                .into_iter()
                .chain([seen(Because::DestroyedInDead(queue, reason), at)])
                .collect();
        }
        let handling = history
            .delivery_before(at)
            .map(|delivery| history.handling(delivery, At::MAX))
            .unwrap_or_default();
        // A copy that was acked and never begun waits behind the handler that stopped last.
        let last = handling.work.or_else(|| self.last(|what| Setback::of(what).is_some()));
        let stopped = last.and_then(|at| Some((Setback::of(history.what(at))?, at)));
        vec![match (reason, dropped, stopped) {
            (_, Some((at, What::Dropped(obstacle))), _) => seen(Because::DeadLetterStopped(obstacle), at),
            (Reason::Acked, _, Some((setback, at))) => {
                let because = match self.consumer {
                    _ if self.consumer.ack == AckMode::OnReceipt => Because::AckedOnReceipt(setback),
                    _ if handling.work != handling.work_unacked => Because::AckedEarly(setback),
                    Consumer { on_failure: OnFailure::Swallow, .. } => Because::Swallowed,
                    _ => Because::GivenUpAndAcked,
                };
                seen(because, at)
            }
            (Reason::PowerLoss, ..) if from != Place::Nowhere => seen(Because::NotSynced, at),
            _ => seen(Because::Destroyed(reason), at),
        }]
    }

    fn how_told(&self) -> Sequel {
        match self.account.believed {
            _ if self.topic != FIRST_TOPIC => Sequel::SetAside,
            Belief::Returned => Sequel::Returned,
            Belief::Nacked => Sequel::Nacked,
            Belief::Refused => Sequel::Refused,
            Belief::Sent | Belief::Confirmed | Belief::Unknown => Sequel::GaveUp,
        }
    }

    fn why_untold(&self) -> Sequel {
        let last =
            |is_wanted: fn(What) -> bool| self.last_of_publisher(is_wanted).map(|at| self.history.what(at));
        let unheard = last(|what| matches!(what, What::Unheard(Answer::Return | Answer::Failure(_))));
        let was_stored =
            self.last(|what| matches!(what, What::Moved { to, .. } if to != Place::Nowhere)).is_some();
        let had_error = last(|what| {
            matches!(what, What::Dropped(Reason::NoExchange | Reason::NotPermitted | Reason::ChannelClosed))
        });
        match (unheard, last(|what| matches!(what, What::Forgotten(_))), self.account.believed) {
            _ if self.passed_over => Sequel::QueuesUnreported,
            _ if self.line.deliveries > 0 => Sequel::WorkUnreported,
            (Some(What::Unheard(Answer::Return)), ..) => Sequel::NoReturnListener,
            (Some(_), ..) => Sequel::FailureUnheard,
            (_, Some(What::Forgotten(Reason::Exit)), _) => Sequel::DidNotWait,
            (_, Some(_), _) => Sequel::NoOutbox,
            _ if was_stored => Sequel::QueueUnreported,
            (.., Belief::Confirmed) => Sequel::ConfirmedAnyway,
            _ if last(|what| matches!(what, What::Published { asks: true, .. })).is_some() => {
                Sequel::AnswerNeverCame
            }
            _ if had_error.is_some() => Sequel::ErrorUnattributed,
            _ => Sequel::NoAnswerAsked,
        }
    }

    fn stuck(&self) -> Explained {
        let (line, history) = (&self.line, self.history);
        let Some(queue) = self.queue.filter(|_| line.is_pending()) else {
            return (vec![self.stuck_at_publisher()], None);
        };
        let obstacle =
            self.last(|what| matches!(what, What::Dropped(_))).filter(|_| line.copies(Place::Held) > 0);
        if let Some((at, What::Dropped(reason))) = obstacle.map(|at| (at, history.what(at))) {
            return (vec![seen(Because::DeadLetterStopped(reason), at)], Some(Sequel::HeldOutOfSight));
        }
        let mut deliveries = history
            .of_line(self.queue)
            .rev()
            .filter(|(_, what)| matches!(what, What::Delivering { .. }))
            .map(|(at, _)| at);
        let link = |setback: Option<(Setback, At)>| Link {
            because: Because::Unacked(setback.map(|it| it.0)),
            event: setback.map(|it| it.1),
        };
        let is_held = line.copies(Place::Processing) > 0;
        let goes_round =
            !self.ledger.at_rest && line.deliveries > self.ledger.deliveries_allowed(queue, line);
        // With no timeout, a delivery that is not being worked on stays where it is.
        let is_abandoned =
            is_held && (!line.in_handler || self.ledger.at_rest) && self.spec.consumer_timeout.is_none();
        let open = is_abandoned.then(|| {
            history
                .of_line(self.queue)
                .rev()
                .find(|(at, what)| matches!(what, What::Delivering { .. }) && history.end_of(*at).is_none())
        });
        let abandoned = open.flatten().and_then(|(at, _)| self.setback(at));
        if abandoned.is_some_and(|(setback, _)| !goes_round || !matches!(setback, Setback::Failed(_)))
            || (is_held && self.ledger.at_rest)
        {
            return (vec![link(abandoned)], Some(Sequel::NoTimeout));
        }
        if goes_round {
            let setback = deliveries.find_map(|at| history.end_of(at).and_then(|_| self.setback(at)));
            let has_attempts = self.consumer.attempts.is_some() && !self.spec.is_quorum();
            return (
                vec![link(setback)],
                Some(if has_attempts { Sequel::NoDeliveryLimit } else { Sequel::NoAttemptLimit }),
            );
        }
        match self
            .last(|what| matches!(what, What::Moved { to: Place::Inbox, .. }))
            .filter(|_| !is_held && line.copies(Place::Inbox) > 0)
        {
            Some(at) if self.ledger.setup().consumers_of(queue) == 0 => {
                (vec![seen(Because::NoConsumer, at)], None)
            }
            Some(at) => (vec![seen(Because::AwaitsConsumer, at)], None),
            None => (vec![link(deliveries.next().and_then(|at| self.setback(at)))], Some(Sequel::Horizon)),
        }
    }

    fn stuck_at_publisher(&self) -> Link {
        let sent = self.last_of_publisher(|what| matches!(what, What::Published { .. }));
        match (
            sent,
            sent.and_then(|send| self.history.effect(send, |what| what == What::Unheard(Answer::Ack))),
        ) {
            _ if !self.account.trying && self.ledger.at_rest => {
                Link { because: Because::StillBuffered, event: self.last(|what| what == What::Buffered) }
            }
            _ if !self.account.trying => unseen(Because::UnderWay),
            _ if self.topic != FIRST_TOPIC => Link {
                because: Because::InOutbox,
                event: self.last_of_publisher(|what| what == What::Created),
            },
            (None, _) => unseen(Because::BehindUnconfirmed),
            (_, Some(at)) => seen(Because::ConfirmOverlooked, at),
            (Some(at), None) => seen(Because::AwaitsConfirm, at),
        }
    }
}
