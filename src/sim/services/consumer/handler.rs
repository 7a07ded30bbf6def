//! One delivery's handler, as it goes through its steps. A fault can come between any two.

use super::{Consumer, Context, Decision};
use crate::scenario::{Idempotency, Micros};
use crate::sim::flow::Step;
use crate::sim::marks;
use crate::sim::protocol::{Channel, Host, Protocol};
use crate::sim::{ClientTimer, Reason, Trace, What};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stage {
    /// It waits for a free handler.
    Buffered,
    /// About to start, or asleep between two attempts.
    Idle,
    /// `is_repeat`: it found its message's id as it started.
    Writing {
        is_repeat: bool,
    },
    /// In a step that does not use the database, or between two steps.
    Running,
    /// Its call has reached this API, and the reply is next.
    Called(u8),
    Succeeded,
    /// Its message was already done.
    Skipped,
    Failed,
    /// It waits for the confirm of the republish with this sequence number.
    Republished(u32),
}

#[derive(Clone)]
pub struct Handler<R> {
    pub number: u32,
    pub trace: Trace,
    pub stage: Stage,
    /// An index into its group's steps.
    pub step: u8,
    pub has_acked: bool,
    /// Whether it keeps its client from sending heartbeats.
    pub is_blocking: bool,
    pub channel: Channel,
    pub receipt: R,
    pub attempt: u32,
    pub waited: Option<Micros>,
    pub redriven: bool,
}

marks::hash! {
    [R: std::hash::Hash] struct Handler<R> {
        number: marks::handler, trace, stage, step, has_acked, is_blocking, channel, receipt, attempt,
        waited, redriven,
    }
}

impl<P: Protocol> Consumer<P> {
    pub(super) fn start(&mut self, index: usize, context: &mut Context<P>) {
        self.block_heartbeats(index, context);
        let (handler, settings) = (&mut self.memory.handlers[index], &context.group.settings);
        (handler.step, handler.stage) = (0, Stage::Running);
        handler.trace = context.port.log(handler.trace, What::Delivered);
        let (id, number) = (handler.trace.message, handler.number);
        if handler.redriven && settings.attempts.is_some_and(|attempts| handler.attempt > attempts) {
            self.fail(index, Reason::AttemptsSpent, context);
        } else if context.outside.hangs.catch(id, self.line) {
            self.hang_handler(index, context);
        } else if settings.idempotent && context.database().has_recorded(id, self.line.into()) {
            handler.stage = Stage::Writing { is_repeat: true };
            context.database().enter();
            context.port.wake_soon(ClientTimer::Finish(number));
        } else {
            self.begin_step(index, context);
        }
    }

    fn begin_step(&mut self, index: usize, context: &mut Context<P>) {
        let (handler, group) = (&mut self.memory.handlers[index], context.group);
        let number = handler.number;
        match group.steps.get(usize::from(handler.step)) {
            Some(Step::Write) => {
                handler.stage = Stage::Writing { is_repeat: false };
                context.database().enter();
                context.port.wake_after(group.settings.work, ClientTimer::Finish(number));
            }
            Some(Step::Compute) => {
                context.port.wake_after(group.settings.work, ClientTimer::NextStep(number))
            }
            Some(Step::Call(_)) => context
                .port
                .wake_after(2 * context.port.setup.scenario.network.latency, ClientTimer::Finish(number)),
            Some(Step::Publish(topic)) => self.publish_in_step(index, *topic, context),
            Some(Step::Ack) => {
                // A handler that retries within the worker comes past its ack again.
                if !handler.has_acked && !self.ack_early(index, context) {
                    return self.fail(index, Reason::NoConnection, context);
                }
                context.port.wake_soon(ClientTimer::NextStep(number));
            }
            None => self.reach(index, Stage::Succeeded, What::Handled, context),
        }
    }

    /// False if there is no channel to ack on.
    pub(super) fn ack_early(&mut self, index: usize, context: &mut Context<P>) -> bool {
        self.memory.handlers[index].has_acked = self.live_channel(index).is_some();
        self.tell_broker(index, Decision::Ack, context);
        self.memory.handlers[index].has_acked
    }

    pub(super) fn next_step(&mut self, index: usize, context: &mut Context<P>) {
        let handler = &mut self.memory.handlers[index];
        if let Stage::Called(api) = handler.stage
            && context.outside.lost_replies.catch(handler.trace.message, api.into())
        {
            return self.fail(index, Reason::ReplyLost(api), context);
        }
        (handler.step, handler.stage) = (handler.step + 1, Stage::Running);
        self.begin_step(index, context);
    }

    /// The time of a write or a call is over, so it takes effect.
    pub(super) fn finish_step(&mut self, index: usize, context: &mut Context<P>) {
        let Handler { stage, step, .. } = self.memory.handlers[index];
        match (stage, context.group.steps[usize::from(step)]) {
            (Stage::Writing { is_repeat }, _) => self.write(index, is_repeat, context),
            (_, Step::Call(call)) => self.call(index, call, context),
            _ => unreachable!("only a write or a call waits to take effect"),
        }
    }

    fn write(&mut self, index: usize, is_repeat: bool, context: &mut Context<P>) {
        let (Handler { trace, step, .. }, group) = (&self.memory.handlers[index], context.group);
        let (id, database) = (trace.message, context.database());
        database.leave();
        let atomic = group.settings.idempotency == Idempotency::Atomic;
        let repeat =
            is_repeat || (group.settings.idempotent && atomic && database.has_recorded(id, self.line.into()));
        let poison = (!repeat && database.is_poison(id, self.line)).then_some(Reason::Poison);
        if let Some(reason) = database.why_down().or(poison) {
            return self.fail(index, reason, context);
        }
        if atomic {
            database.record(id, self.line.into());
        }
        if repeat {
            return self.reach(index, Stage::Skipped, What::Worked { repeat, more: false }, context);
        }
        let more = usize::from(*step) + 1 < group.steps.len();
        let handler = &mut self.memory.handlers[index];
        handler.trace = context.port.log(handler.trace, What::Worked { repeat, more });
        self.outbox.record(handler.trace, context);
        self.go_on(index, if more { Stage::Running } else { Stage::Succeeded }, context);
    }

    fn call(&mut self, index: usize, call: u16, context: &mut Context<P>) {
        let (setup, id) = (context.port.setup, self.memory.handlers[index].trace.message);
        let api = setup.calls[usize::from(call)].api;
        let (callee, memory) =
            (&mut context.outside.apis[usize::from(api)], setup.scenario.apis[usize::from(api)].memory());
        if callee.down_until.is_some() {
            return self.fail(index, Reason::ApiDown(api), context);
        }
        let repeat = callee.call(id, call, memory, context.port.now());
        self.reach(index, Stage::Called(api), What::Called { call, api, repeat }, context);
    }

    pub(super) fn fail(&mut self, index: usize, reason: Reason, context: &mut Context<P>) {
        self.reach(index, Stage::Failed, What::Failed(reason), context);
    }

    fn reach(&mut self, index: usize, stage: Stage, what: What, context: &mut Context<P>) {
        let handler = &mut self.memory.handlers[index];
        handler.trace = context.port.log(handler.trace, what);
        self.go_on(index, stage, context);
    }

    /// Whatever follows is a task of its own, so that a fault can come first.
    fn go_on(&mut self, index: usize, stage: Stage, context: &mut Context<P>) {
        let handler = &mut self.memory.handlers[index];
        handler.stage = stage;
        context.port.wake_soon(match stage {
            Stage::Running | Stage::Called(_) => ClientTimer::NextStep(handler.number),
            _ => ClientTimer::Settle(handler.number),
        });
    }

    /// It never returns, so it keeps its place in the pool, and goes on blocking heartbeats if it did.
    pub(super) fn hang_handler(&mut self, index: usize, context: &mut Context<P>) {
        self.block_heartbeats(index, context);
        self.interrupt(index, Reason::Hung, context);
    }

    /// Ends a handler where it stands.
    pub(super) fn interrupt(&mut self, index: usize, reason: Reason, context: &mut Context<P>) {
        let Handler { trace, stage, .. } = self.memory.handlers.remove(index);
        if matches!(stage, Stage::Writing { .. }) {
            context.database().leave();
        }
        let working = matches!(stage, Stage::Writing { .. } | Stage::Running | Stage::Called(_));
        context.port.log(trace, What::Interrupted { working, reason });
    }
}
