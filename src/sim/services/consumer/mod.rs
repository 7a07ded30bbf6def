//! A consuming program: its connection, and a handler for each delivery.

mod handler;
mod heartbeats;
mod onward;
mod pool;
mod receiver;
mod settle;

use educe::Educe;

use handler::{Handler, Stage};
use heartbeats::Heartbeats;
use onward::{Link, Outbox};
use pool::Pool;
pub use receiver::{Decision, Delivery, Incoming, Receiver, Request};

use super::api::Api;
use super::database::Database;
use crate::scenario::{Micros, Shutdown};
use crate::sim::flow::Group;
use crate::sim::marks;
use crate::sim::protocol::{Channel, ConnectionId, Host, Protocol};
use crate::sim::roster::Roster;
use crate::sim::triggers::Traps;
use crate::sim::{ClientTimer, MessageId, Port, QueueId, Reason, Trace};

type Receipt<P> = <<P as Protocol>::Receiver as Receiver<P>>::Receipt;

/// What handlers act on, which outlives any consumer.
#[derive(Educe, Default, Hash)]
#[educe(Clone)]
pub(in crate::sim) struct Outside {
    pub databases: Vec<Database>,
    pub apis: Vec<Api>,
    /// Deliveries that the `hang-consumer` fault waits for, by queue.
    pub hangs: Traps,
    /// Replies that the `lose-reply` fault waits for, by API.
    pub lost_replies: Traps,
}

/// What a consumer works with, beside its own state.
pub(in crate::sim) struct Context<'a, P: Protocol> {
    pub port: Port<'a, P>,
    pub group: &'a Group,
    pub outside: &'a mut Outside,
}

impl<P: Protocol> Context<'_, P> {
    fn database(&mut self) -> &mut Database {
        &mut self.outside.databases[usize::from(self.group.database)]
    }
}

/// What a crash loses.
#[derive(Educe)]
#[educe(Clone)]
struct Memory<P: Protocol> {
    channel: Option<Channel>,
    /// False from the broker's closing the channel until a new one is open.
    open: bool,
    receiver: P::Receiver,
    handlers: Roster<Handler<Receipt<P>>>,
    /// Handlers that have a result and no connection to send it on.
    waiting_to_settle: Vec<u32>,
    pool: Pool,
    heartbeats: Heartbeats,
    link: Link,
}

marks::hash! {
    [P: Protocol] struct Memory<P> {
        channel, open, receiver, handlers, waiting_to_settle: marks::handlers, pool, heartbeats, link,
    }
}

impl<P: Protocol> Default for Memory<P> {
    fn default() -> Self {
        let (receiver, handlers, waiting_to_settle, pool, heartbeats, link) = Default::default();
        Memory { channel: None, open: false, receiver, handlers, waiting_to_settle, pool, heartbeats, link }
    }
}

#[derive(Educe)]
#[educe(Clone)]
pub(in crate::sim) struct Consumer<P: Protocol> {
    /// Of its queue and its group.
    pub line: QueueId,
    /// Numbers its handlers, over all its lives.
    last_handler: u32,
    outbox: Outbox,
    memory: Memory<P>,
}

marks::hash! { [P: Protocol] struct Consumer<P> { line, last_handler: marks::counter, outbox, memory } }

impl<P: Protocol> Consumer<P> {
    pub fn new(line: QueueId) -> Self {
        Consumer { line, last_handler: 0, outbox: Outbox::default(), memory: Memory::default() }
    }

    /// Starts to use a channel, and returns the frames that set it up.
    pub fn attach(&mut self, channel: Channel, group: &Group) -> Vec<P::Frame> {
        (self.memory.channel, self.memory.open, self.memory.receiver) =
            (Some(channel), true, Default::default());
        let mut frames = P::Receiver::subscribe(group);
        frames.extend(
            (self.memory.pool.is_stopping && group.settings.shutdown == Shutdown::Finish)
                .then(P::Receiver::cancel),
        );
        frames
    }

    fn open(&mut self, channel: Option<Channel>, context: &mut Context<P>) {
        let Some(channel) = channel else { return };
        for handler in std::mem::take(&mut self.memory.waiting_to_settle) {
            context.port.wake_soon(ClientTimer::Settle(handler));
        }
        for frame in self.attach(channel, context.group) {
            context.port.send(channel, Trace::NONE, frame);
        }
        self.outbox.wake_relay(&mut context.port);
    }

    fn channel_on(&self, connection: ConnectionId) -> Option<Channel> {
        self.memory.channel.filter(|channel| channel.connection == connection)
    }

    pub fn receive(&mut self, channel: Channel, trace: Trace, frame: P::Frame, context: &mut Context<P>) {
        if self.channel_on(channel.connection).is_none() {
            return;
        }
        if Link::is_own(channel) {
            return self.on_onward_reply(channel, trace, frame, context);
        }
        let reconnect = context.port.setup.scenario.network.reconnect;
        match P::Receiver::read(frame, &context.group.queue) {
            Some(Incoming::Delivery(delivery)) => self.on_delivery(channel, trace, delivery, context),
            Some(Incoming::Answer { sequence, multiple, taken }) => {
                self.on_republish_answer(sequence, multiple, taken, context)
            }
            Some(Incoming::ChannelClosed) => self.reopen_after(reconnect, channel, context),
            Some(Incoming::QueueUnavailable) => {
                self.reopen_after(context.port.pause_until_a_node_returns(), channel, context)
            }
            Some(Incoming::Cancelled) => {
                P::Receiver::close()
                    .into_iter()
                    .for_each(|frame| context.port.send(channel, Trace::NONE, frame));
                self.reopen_after(reconnect, channel, context)
            }
            None => {}
        }
    }

    /// Gives up a channel, unless it has already, and sets the timer for the next.
    fn reopen_after(&mut self, pause: Micros, channel: Channel, context: &mut Context<P>) {
        if self.memory.open && self.memory.channel == Some(channel) {
            self.lose_channel(context);
            context.port.wake_after(pause, ClientTimer::Reopen(channel.connection));
        }
    }

    pub fn on_timer(&mut self, timer: ClientTimer, context: &mut Context<P>) {
        match timer {
            ClientTimer::Connect if self.memory.heartbeats.defers_connecting() => {}
            ClientTimer::Connect => self.open(context.port.reconnect(), context),
            ClientTimer::Reopen(connection) => {
                self.open(self.channel_on(connection).map(Channel::next), context)
            }
            ClientTimer::Disconnected(connection, reason) if self.channel_on(connection).is_some() => {
                context.port.disconnected(reason);
                self.lose_channel(context);
                self.memory.channel = None;
                self.lose_link(reason, context);
            }
            ClientTimer::Publish | ClientTimer::Library => self.relay(timer, context),
            ClientTimer::Start(handler) => self.with_handler(handler, context, Self::start),
            ClientTimer::Finish(handler) => self.with_handler(handler, context, Self::finish_step),
            ClientTimer::NextStep(handler) => self.with_handler(handler, context, Self::next_step),
            ClientTimer::Settle(handler) => self.with_handler(handler, context, Self::settle),
            ClientTimer::Extend(handler) => self.with_handler(handler, context, Self::extend),
            _ => {}
        }
    }

    /// Runs one step of a handler, unless it has since hung or ended.
    fn with_handler(
        &mut self,
        number: u32,
        context: &mut Context<P>,
        step: impl Fn(&mut Self, usize, &mut Context<P>),
    ) {
        if let Some(index) = self.memory.handlers.find(number) {
            step(self, index, context);
        }
    }

    /// Running handlers go on. Those that only waited for a confirm will never get it.
    fn lose_channel(&mut self, context: &mut Context<P>) {
        self.memory.open = false;
        self.discard_buffer(context);
        let waiting = self.memory.handlers.iter().filter(|it| matches!(it.stage, Stage::Republished(_)));
        for number in waiting.map(|handler| handler.number).collect::<Vec<_>>() {
            self.with_handler(number, context, Self::abandon);
        }
    }

    pub fn holds(&self, message: MessageId) -> bool {
        self.memory.handlers.iter().any(|handler| handler.trace.message == message)
    }

    /// How many of its handlers are using the database.
    pub fn working(&self) -> u32 {
        self.memory.handlers.iter().filter(|handler| matches!(handler.stage, Stage::Writing { .. })).count()
            as u32
    }

    /// Hangs the newest handler of this message, or of any. False if there is none to hang.
    pub fn hang(&mut self, message: Option<MessageId>, context: &mut Context<P>) -> bool {
        let is_it =
            |it: &Handler<_>| it.stage != Stage::Buffered && message.is_none_or(|id| id == it.trace.message);
        let found = self.memory.handlers.indexed().rfind(|(_, it)| is_it(it));
        found.map(|(index, _)| index).map(|index| self.hang_handler(index, context)).is_some()
    }

    /// The process ends, by a crash or in a deploy.
    pub fn crash(&mut self, reason: Reason, context: &mut Context<P>) {
        while self.memory.handlers.oldest().is_some() {
            self.interrupt(0, reason, context);
        }
        self.lose_link(reason, context);
        self.outbox.forget_waits();
        self.memory = Memory::default();
    }
}
