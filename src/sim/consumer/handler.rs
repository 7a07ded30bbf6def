//! One delivery's handler: from receipt, through the work, to the ack.

use super::{Consumer, Workplace};
use crate::scenario::{AckMode, Idempotency};
use crate::sim::protocol::{Channel, Message, ToBroker};
use crate::sim::world::ClientTimer;
use crate::sim::{Reason, Settlement, What};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stage {
    /// About to start, or asleep between two attempts.
    Idle,
    /// `checked`: whether the id was recorded when it started.
    Working {
        checked: bool,
    },
    Succeeded,
    Failed(Reason),
    /// It waits for the confirm of the republish with this sequence number.
    Republished(u32),
}

#[derive(Clone, Hash)]
pub struct Handler {
    pub number: u32,
    pub message: Message,
    pub channel: Channel,
    pub tag: u32,
    /// Which attempt this is, as far as the consumer can tell.
    pub attempt: u32,
    pub stage: Stage,
}

impl Consumer {
    pub(super) fn on_delivery(
        &mut self,
        channel: Channel,
        message: Message,
        tag: u32,
        count: u32,
        place: &mut Workplace,
    ) {
        self.last_handler += 1;
        let number = self.last_handler;
        let attempt = 1 + if place.is_rabbitmq() { self.failures_in_headers(&message, place) } else { count };
        let handler = Handler { number, message, channel, tag, attempt, stage: Stage::Idle };
        let (index, settings) = (self.memory.handlers.push(number, handler), place.settings());
        if settings.ack == AckMode::OnReceipt {
            self.send(
                index,
                Settlement::Ack,
                ToBroker::Ack { tag, multiple: false, reason: Reason::Acked },
                place,
            );
            return place.port.soon(ClientTimer::Start(number));
        }
        if let Some(timeout) = settings.timeout.filter(|_| settings.extend) {
            place.port.after(timeout.div_ceil(2), ClientTimer::Extend(number));
        }
        self.start(index, place);
    }

    pub(super) fn start(&mut self, index: usize, place: &mut Workplace) {
        let (handler, settings) = (&mut self.memory.handlers[index], place.settings());
        let (id, line, consumer, number) =
            (handler.message.id, handler.message.line, self.number, handler.number);
        place.port.log(id, What::Delivered { line, consumer, handler: number });
        let counted = handler.message.envelope.deaths_copied && place.is_rabbitmq();
        if counted && settings.attempts.is_some_and(|attempts| handler.attempt > attempts) {
            // A redrive that kept the headers: the consumer sees no attempt left.
            return self.fail(index, Reason::AttemptsSpent, place);
        }
        let checked = place.database.has_recorded(id, self.group.into());
        handler.stage = Stage::Working { checked };
        place.database.enter();
        if place.hangs.spring(id) {
            return self.interrupt(index, Reason::Hung, place);
        }
        place.port.after(settings.work, ClientTimer::Finish(number));
    }

    pub(super) fn finish(&mut self, index: usize, place: &mut Workplace) {
        let (handler, settings) = (&mut self.memory.handlers[index], place.settings());
        let (id, line, group) = (handler.message.id, handler.message.line, self.group.into());
        place.database.leave();
        let atomic = settings.idempotency == Idempotency::Atomic;
        let seen = if atomic {
            place.database.has_recorded(id, group)
        } else {
            handler.stage == Stage::Working { checked: true }
        };
        let repeat = settings.idempotent && seen;
        let poison = (!repeat && place.database.is_poison(id)).then_some(Reason::Poison);
        if let Some(reason) = place.database.why_down().or(poison) {
            return self.fail(index, reason, place);
        }
        if atomic {
            place.database.record(id, group);
        }
        handler.stage = Stage::Succeeded;
        place.port.log(id, What::Worked { line, consumer: self.number, handler: handler.number, repeat });
        place.port.soon(ClientTimer::Settle(handler.number));
    }

    fn fail(&mut self, index: usize, reason: Reason, place: &mut Workplace) {
        let handler = &mut self.memory.handlers[index];
        handler.stage = Stage::Failed(reason);
        let what = What::Failed {
            line: handler.message.line,
            consumer: self.number,
            handler: handler.number,
            reason,
        };
        place.port.log(handler.message.id, what);
        place.port.soon(ClientTimer::Settle(handler.number));
    }

    /// Tells the broker the result, if this consumer ever does.
    pub(super) fn settle(&mut self, index: usize, place: &mut Workplace) {
        let Handler { stage, number, .. } = self.memory.handlers[index];
        if stage == Stage::Succeeded {
            // Already so where it was atomic. Otherwise a crash could come between the work and this.
            place.database.record(self.memory.handlers[index].message.id, self.group.into());
        } else if self.sleep_before_retry(index, place) {
            return;
        }
        if place.settings().ack != AckMode::AfterWork {
            self.memory.handlers.remove(index);
        } else if place.is_rabbitmq() && self.live_channel(index, place).is_none() {
            self.abandon(index, place);
        } else if self.live_channel(index, place).is_none() {
            self.memory.waiting_to_settle.push(number);
        } else if stage == Stage::Succeeded {
            self.acknowledge(index, Reason::Acked, place);
        } else {
            self.report_failure(index, place);
        }
    }

    pub(super) fn acknowledge(&mut self, index: usize, reason: Reason, place: &mut Workplace) {
        let tag = self.memory.handlers[index].tag;
        self.conclude(index, Settlement::Ack, ToBroker::Ack { tag, multiple: false, reason }, place);
    }

    /// Sends a handler's last frame.
    pub(super) fn conclude(&mut self, index: usize, how: Settlement, frame: ToBroker, place: &mut Workplace) {
        self.send(index, how, frame, place);
        self.memory.handlers.remove(index);
    }

    pub(super) fn extend(&mut self, index: usize, place: &mut Workplace) {
        let Handler { tag, number, .. } = self.memory.handlers[index];
        self.send(index, Settlement::Extend, ToBroker::Extend { tag }, place);
        place.port.after(place.settings().timeout.unwrap_or(0).div_ceil(2), ClientTimer::Extend(number));
    }

    /// The channel on which this handler's delivery can be settled now.
    fn live_channel(&self, index: usize, place: &Workplace) -> Option<Channel> {
        let own = self.memory.handlers[index].channel;
        self.memory.channel.filter(|channel| self.memory.open && (*channel == own || !place.is_rabbitmq()))
    }

    pub(super) fn send(&self, index: usize, how: Settlement, frame: ToBroker, place: &mut Workplace) {
        let message = &self.memory.handlers[index].message;
        if let Some(channel) = self.live_channel(index, place) {
            place.port.send(channel, message.id, frame);
            place
                .port
                .log_sent(message.id, What::Settling { line: message.line, consumer: self.number, how });
        }
    }

    /// Ends a handler whose channel has gone. The broker has its message back already.
    pub(super) fn abandon(&mut self, index: usize, place: &mut Workplace) {
        let message = self.memory.handlers.remove(index).message;
        place.port.log(message.id, What::CannotSettle { line: message.line, consumer: self.number });
    }

    /// Ends a handler where it stands. One that hangs is never heard of again, so it needs no record.
    pub(super) fn interrupt(&mut self, index: usize, reason: Reason, place: &mut Workplace) {
        let Handler { message, number, stage, .. } = self.memory.handlers.remove(index);
        let working = matches!(stage, Stage::Working { .. });
        if working {
            place.database.leave();
        }
        place.port.log(
            message.id,
            What::Interrupted { working, line: message.line, consumer: self.number, handler: number, reason },
        );
    }
}
