//! A service's own publishes: sent where they stand among its steps, or by a relay from its outbox.
//!
//! Both go on a channel of their own, with confirms, so that an error there leaves the deliveries alone.

use std::collections::VecDeque;

use super::{Consumer, Context};
use crate::scenario::{Belief, Confirms};
use crate::sim::brokers::confirms::Reply;
use crate::sim::deadlines::Deadlines;
use crate::sim::fifo::Fifo;
use crate::sim::marks;
use crate::sim::protocol::{Channel, Host, Protocol};
use crate::sim::{Answer, ClientTimer, NEVER, Port, Reason, TopicId, Trace, What};

/// Channels for publishing are numbered from here, and those for consuming from 0.
const FIRST_CHANNEL: u32 = 1 << 31;

/// One publish that a write has recorded.
#[derive(Clone, Copy, Hash)]
struct Row {
    trace: Trace,
    sends: u16,
    refusals: u32,
}

/// The rows that this consumer's relay has yet to get confirmed. They are in the database, so a crash keeps them.
#[derive(Clone, Default, Hash)]
pub struct Outbox {
    due: Fifo<Row>,
    /// Refused, and to be sent again after a delay.
    waiting: Deadlines<Row>,
    /// Reported as failed, and kept until someone has fixed the cause.
    set_aside: Vec<Row>,
}

#[derive(Clone)]
struct Send {
    sequence: u32,
    row: Row,
    /// The handler that waits for its confirm. `None` for the relay.
    handler: Option<u32>,
}

marks::hash! { struct Send { sequence, row, handler: marks::handler } }

/// The channel for publishing, which is opened when it is first needed.
#[derive(Clone, Default)]
pub struct Link {
    channel: Option<Channel>,
    opened: u32,
    last_sequence: u32,
    /// Those that have had no answer, in sequence order.
    sends: Fifo<Send>,
}

marks::hash! { struct Link { channel, opened, last_sequence: marks::counter, sends } }

impl Link {
    pub fn is_own(channel: Channel) -> bool {
        channel.number >= FIRST_CHANNEL
    }
}

impl Outbox {
    /// Records a service's publishes, in the transaction of the write that `trace` has just had.
    pub fn record<P: Protocol>(&mut self, trace: Trace, context: &mut Context<P>) {
        let setup = context.port.setup;
        for topic in context.group.topics.clone().filter(|topic| setup.topic(*topic).is_relayed) {
            let trace = context.port.log(trace.onward(topic), What::Created);
            self.due.push_back(Row { trace, sends: 0, refusals: 0 });
        }
        self.wake_relay(&mut context.port);
    }

    pub fn wake_relay<P: Protocol>(&self, port: &mut Port<P>) {
        if !self.due.is_empty() {
            port.wake_soon(ClientTimer::Publish);
        }
    }

    /// The relay's timers die with its process, so what waited is due at its restart.
    pub fn forget_waits(&mut self) {
        let mut waiting = std::mem::take(&mut self.waiting);
        *self.due = std::iter::from_fn(|| waiting.pop_due(NEVER)).chain(self.due.drain(..)).collect();
    }
}

impl<P: Protocol> Consumer<P> {
    /// False if there is no connection.
    fn send_onward(&mut self, mut row: Row, handler: Option<u32>, port: &mut Port<P>) -> bool {
        let (Some(Channel { connection, .. }), link) = (self.memory.channel, &mut self.memory.link) else {
            return false;
        };
        let channel = *link.channel.get_or_insert_with(|| {
            let channel = Channel { connection, number: FIRST_CHANNEL + link.opened };
            (link.opened, link.last_sequence) = (link.opened + 1, 0);
            P::opening(true).into_iter().for_each(|frame| port.send(channel, Trace::NONE, frame));
            channel
        });
        row.sends = row.sends.saturating_add(1);
        let what = What::Published { send: row.sends, asks: true, keeps: handler.is_none(), until: NEVER };
        row.trace = port.send_logged(channel, row.trace, what, P::publish(port.setup, row.trace.topic));
        link.last_sequence += 1;
        link.sends.push_back(Send { sequence: link.last_sequence, row, handler });
        self.memory.heartbeats.note_traffic(port.now());
        true
    }

    /// The step ends at its confirm.
    pub(super) fn publish_in_step(&mut self, index: usize, topic: TopicId, context: &mut Context<P>) {
        let handler = &self.memory.handlers[index];
        let row = Row { trace: handler.trace.onward(topic), sends: 0, refusals: 0 };
        if !self.send_onward(row, Some(handler.number), &mut context.port) {
            self.fail(index, Reason::NoConnection, context);
        }
    }

    /// Sends the rows that are due, in order.
    pub(super) fn relay(&mut self, timer: ClientTimer, context: &mut Context<P>) {
        let (Outbox { due, waiting, .. }, port) = (&mut self.outbox, &mut context.port);
        if timer == ClientTimer::Library {
            let again = Vec::from_iter(std::iter::from_fn(|| waiting.pop_due(port.now())));
            again.into_iter().rev().for_each(|row| due.push_front(row));
            waiting.rearm().into_iter().for_each(|time| port.wake_at(time, ClientTimer::Library));
        }
        while let Some(&row) = self.outbox.due.front() {
            if self.relay_must_wait(port) || !self.send_onward(row, None, port) {
                return;
            }
            self.outbox.due.pop_front();
        }
    }

    /// It waits for each confirm if the publisher does, so that a resend cannot be overtaken.
    fn relay_must_wait(&self, port: &Port<P>) -> bool {
        port.setup.scenario.publisher.confirms == Confirms::Each
            && !(self.memory.link.sends.is_empty() && self.outbox.waiting.is_empty())
    }

    /// After a `fix`, the relay tries again what it had set aside.
    pub fn resume_relay(&mut self, context: &mut Context<P>) {
        let Outbox { due, set_aside, .. } = &mut self.outbox;
        due.extend(set_aside.drain(..).map(|row| Row { refusals: 0, ..row }));
        self.outbox.wake_relay(&mut context.port);
    }

    pub(super) fn on_onward_reply(
        &mut self,
        channel: Channel,
        trace: Trace,
        frame: P::Frame,
        context: &mut Context<P>,
    ) {
        let link = &mut self.memory.link;
        let (sequence, multiple, word) = match P::reply(frame).filter(|_| link.channel == Some(channel)) {
            Some(Reply::Ack { sequence, multiple }) => (sequence, multiple, Belief::Confirmed),
            Some(Reply::Nack { sequence }) => (sequence, false, Belief::Nacked),
            Some(Reply::Refused { sequence }) => (sequence, false, Belief::Refused),
            Some(Reply::Return { .. }) if !context.port.setup.scenario.publisher.return_listener => {
                context.port.log(trace, What::Unheard(Answer::Return));
                return;
            }
            Some(Reply::Return { sequence }) => (sequence, false, Belief::Returned),
            Some(Reply::Closed { .. }) => {
                link.channel = None;
                (u32::MAX, true, Belief::Refused)
            }
            Some(Reply::Blocked(_)) | None => return,
        };
        let end = link.sends.partition_point(|send| send.sequence <= sequence);
        let start = if multiple { 0 } else { link.sends.partition_point(|send| send.sequence < sequence) };
        for _ in start..end {
            let send = self.memory.link.sends.remove(start).expect("it is within the range");
            self.on_onward_answer(send, word, context);
        }
        self.outbox.wake_relay(&mut context.port);
    }

    fn on_onward_answer(
        &mut self,
        Send { mut row, handler, .. }: Send,
        word: Belief,
        context: &mut Context<P>,
    ) {
        let (settings, port) = (&context.port.setup.scenario.publisher, &mut context.port);
        row.trace = port.log(row.trace, What::Heard(word));
        row.refusals += 1;
        match (handler, word) {
            (Some(number), Belief::Confirmed) => port.wake_soon(ClientTimer::NextStep(number)),
            (Some(number), _) => self.fail_handler(number, Reason::PublishRefused, context),
            (None, Belief::Confirmed) => {}
            // Sending a returned message again would not help.
            (None, _) if word == Belief::Returned || row.refusals > settings.resends => {
                self.outbox.set_aside.push(Row { trace: port.log(row.trace, What::GaveUp), ..row })
            }
            (None, _) => {
                let time = self.outbox.waiting.push(port.now() + settings.resend_delay, row);
                time.into_iter().for_each(|time| port.wake_at(time, ClientTimer::Library));
            }
        }
    }

    fn fail_handler(&mut self, number: u32, reason: Reason, context: &mut Context<P>) {
        self.with_handler(number, context, |consumer, index, context| consumer.fail(index, reason, context));
    }

    /// The connection has gone. The relay will send again what had no answer, ahead of its other rows.
    pub(super) fn lose_link(&mut self, reason: Reason, context: &mut Context<P>) {
        let mut unanswered = VecDeque::new();
        for Send { row, handler, .. } in std::mem::take(&mut self.memory.link).sends.0 {
            match handler {
                Some(number) => self.fail_handler(number, Reason::NoConnection, context),
                None => unanswered
                    .push_back(Row { trace: context.port.log(row.trace, What::InDoubt(reason)), ..row }),
            }
        }
        unanswered.append(&mut self.outbox.due);
        *self.outbox.due = unanswered;
    }
}
