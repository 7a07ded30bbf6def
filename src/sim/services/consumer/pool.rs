//! How many handlers run at once: the buffer in which other deliveries wait, and stopping for a deploy.

use super::handler::{Handler, Stage};
use super::{Consumer, Context, Delivery, Receipt, Receiver};
use crate::scenario::{AckMode, Shutdown};
use crate::sim::fifo::Fifo;
use crate::sim::marks;
use crate::sim::protocol::{Channel, Host, Protocol};
use crate::sim::{ClientTimer, Trace, What};

#[derive(Clone, Default)]
pub struct Pool {
    /// Handlers that have begun and not ended, those that hang included.
    running: u32,
    /// The numbers of those that wait to begin.
    buffer: Fifo<u32>,
    pub is_stopping: bool,
}

marks::hash! { struct Pool { running, buffer: marks::handlers, is_stopping } }

impl<P: Protocol> Consumer<P> {
    pub(super) fn on_delivery(
        &mut self,
        channel: Channel,
        trace: Trace,
        Delivery { receipt, attempt, waited, redriven }: Delivery<Receipt<P>>,
        context: &mut Context<P>,
    ) {
        self.last_handler += 1;
        let (number, stage) = (self.last_handler, Stage::Buffered);
        let (step, has_acked, is_blocking) = Default::default();
        let handler = Handler {
            number,
            trace,
            stage,
            step,
            has_acked,
            is_blocking,
            channel,
            receipt,
            attempt,
            waited,
            redriven,
        };
        let (index, is_stopping) = (self.memory.handlers.push(number, handler), self.memory.pool.is_stopping);
        let has_acked = context.group.settings.ack == AckMode::OnReceipt
            && !is_stopping
            && self.ack_early(index, context);
        if is_stopping || !self.has_room(context) {
            let handler = &mut self.memory.handlers[index];
            handler.trace = context.port.log(handler.trace, What::Buffered);
            return self.memory.pool.buffer.push_back(number);
        }
        self.admit(index, context);
        if has_acked {
            context.port.wake_soon(ClientTimer::Start(number))
        } else {
            self.start(index, context)
        }
    }

    fn has_room(&self, context: &Context<P>) -> bool {
        context.group.settings.concurrency.is_none_or(|limit| self.memory.pool.running < limit)
    }

    fn admit(&mut self, index: usize, context: &mut Context<P>) {
        self.memory.pool.running += 1;
        self.memory.handlers[index].stage = Stage::Idle;
        if !self.memory.handlers[index].has_acked {
            self.schedule_extension(index, context);
        }
    }

    /// Ends a handler, and gives its place to the next delivery in the buffer.
    pub(super) fn release(&mut self, index: usize, context: &mut Context<P>) {
        let Self { memory, .. } = self;
        memory.handlers.remove(index);
        memory.pool.running -= 1;
        let find = |number: &u32| memory.handlers.find(*number).expect("the buffer lists only handlers");
        // One that is stopping begins only what it has acked, as nobody else would get that.
        let may_begin =
            |number: &mut u32| !memory.pool.is_stopping || memory.handlers[find(number)].has_acked;
        if let Some(number) = memory.pool.buffer.pop_front_if(may_begin) {
            let index = find(&number);
            self.admit(index, context);
            context.port.wake_soon(ClientTimer::Start(number));
        } else if memory.pool.is_stopping && memory.pool.running == 0 {
            context.port.wake_soon(ClientTimer::Exit);
        }
    }

    /// Drops the deliveries that could no longer be acked. The broker has them back already.
    pub(super) fn discard_buffer(&mut self, context: &mut Context<P>) {
        let handlers = &mut self.memory.handlers;
        self.memory.pool.buffer.retain(|number| {
            let index = handlers.find(*number).expect("the buffer lists only handlers");
            let is_kept = P::Receiver::RECEIPTS_OUTLIVE_CHANNEL || handlers[index].has_acked;
            if !is_kept {
                context.port.log(handlers.remove(index).trace, What::Discarded);
            }
            is_kept
        });
    }

    /// Takes no more messages, and exits once its work is finished or its grace period is over.
    pub fn stop(&mut self, context: &mut Context<P>) {
        let (settings, port) = (&context.group.settings, &mut context.port);
        self.memory.pool.is_stopping = true;
        port.log(Trace::NONE, What::Stopping);
        if let Some(channel) =
            self.memory.channel.filter(|_| self.memory.open && settings.shutdown == Shutdown::Finish)
        {
            port.send(channel, Trace::NONE, P::Receiver::cancel());
        }
        if settings.shutdown == Shutdown::Abandon || self.memory.pool.running == 0 {
            port.wake_soon(ClientTimer::Exit);
        } else {
            port.wake_after(settings.grace, ClientTimer::Exit);
        }
    }
}
