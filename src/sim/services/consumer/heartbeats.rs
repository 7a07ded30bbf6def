//! A handler that runs on its client's only thread, so that no heartbeat goes out until it returns.

use super::{Consumer, Context};
use crate::scenario::Micros;
use crate::sim::marks;
use crate::sim::protocol::{Host, Protocol};
use crate::sim::{ClientTimer, What};

#[derive(Clone, Default)]
pub struct Heartbeats {
    /// How many handlers keep them from being sent.
    blockers: u32,
    /// Since when the broker has had nothing from this client. `None` while heartbeats go out.
    silent_since: Option<Micros>,
    is_timed: bool,
    /// Whether it has lost its connection, and cannot notice until its handlers return.
    owes_connecting: bool,
}

marks::hash! { struct Heartbeats { blockers, silent_since: marks::since, is_timed, owes_connecting } }

impl Heartbeats {
    /// Any frame shows the broker that its client is alive.
    pub fn note_traffic(&mut self, now: Micros) {
        self.silent_since = self.silent_since.and(Some(now));
    }

    pub fn defers_connecting(&mut self) -> bool {
        self.owes_connecting = self.blockers > 0;
        self.owes_connecting
    }
}

impl<P: Protocol> Consumer<P> {
    pub(super) fn block_heartbeats(&mut self, index: usize, context: &mut Context<P>) {
        if context.group.settings.blocks_heartbeats
            && !std::mem::replace(&mut self.memory.handlers[index].is_blocking, true)
        {
            let heartbeats = &mut self.memory.heartbeats;
            heartbeats.blockers += 1;
            heartbeats.silent_since.get_or_insert(context.port.now());
            self.time_silence(context);
        }
    }

    pub(super) fn unblock_heartbeats(&mut self, index: usize, context: &mut Context<P>) {
        if std::mem::take(&mut self.memory.handlers[index].is_blocking) {
            let heartbeats = &mut self.memory.heartbeats;
            heartbeats.blockers -= 1;
            heartbeats.silent_since.take_if(|_| heartbeats.blockers == 0);
            if heartbeats.blockers == 0 && std::mem::take(&mut heartbeats.owes_connecting) {
                context.port.wake_soon(ClientTimer::Connect);
            }
        }
    }

    /// When the broker will give the connection up, if nothing is sent before then.
    fn given_up_at(&self, context: &Context<P>) -> Option<Micros> {
        let since = self.memory.heartbeats.silent_since.filter(|_| self.memory.channel.is_some())?;
        context.port.setup.scenario.silence_noticed(since)
    }

    fn time_silence(&mut self, context: &mut Context<P>) {
        if let Some(time) = self.given_up_at(context).filter(|_| !self.memory.heartbeats.is_timed) {
            self.memory.heartbeats.is_timed = true;
            context.port.wake_at(time.max(context.port.now()), ClientTimer::Silence);
        }
    }

    /// On [`ClientTimer::Silence`]: whether the broker now closes the connection.
    pub fn is_starved(&mut self, context: &mut Context<P>) -> bool {
        self.memory.heartbeats.is_timed = false;
        if self.given_up_at(context).is_none_or(|time| time > context.port.now()) {
            self.time_silence(context);
            return false;
        }
        self.memory.handlers.iter().for_each(|handler| _ = context.port.log(handler.trace, What::Starved));
        true
    }
}
