//! Faults that need no run of their own, as another run is sure to end the same way.

use std::collections::BTreeMap;

use super::branch::{Branch, Fault};
use crate::ledger::Account;
use crate::scenario::{Belief, Moment, Target, Verb};
use crate::sim::{Event, MessageId, QueueId, Setup, What};

/// Which time a message has reached a moment, by each way that an action can count.
#[derive(Clone, Copy, Default)]
pub(super) struct Occurrence {
    pub in_all: u32,
    pub in_service: u32,
    pub at_api: u32,
}

/// How often each message of a run has reached each moment.
#[derive(Clone)]
pub(super) struct Reached {
    all: Vec<[u32; Moment::ALL.len()]>,
    /// By message, moment, service, and for a call also by API.
    by_service: BTreeMap<(MessageId, u8, QueueId, Option<u8>), u32>,
}

impl Reached {
    pub fn new(messages: MessageId) -> Reached {
        Reached { all: vec![Default::default(); messages as usize], by_service: BTreeMap::new() }
    }

    /// Counts one more, and returns which occurrence it is.
    pub fn add(&mut self, event: &Event, moment: Moment, service: Option<QueueId>) -> Occurrence {
        let count = &mut self.all[event.message as usize - 1][moment as usize];
        *count += 1;
        let mut within = |api| {
            service.map_or(0, |service| {
                let count = self.by_service.entry((event.message, moment as u8, service, api)).or_default();
                *count += 1;
                *count
            })
        };
        let at_api = if let What::Called { api, .. } = event.what { within(Some(api)) } else { 0 };
        Occurrence { in_all: *count, in_service: within(None), at_api }
    }

    pub fn total(&self) -> u32 {
        self.all.iter().flatten().sum()
    }

    fn ever(&self, message: MessageId, moment: Moment) -> bool {
        self.all[message as usize - 1][moment as usize] > 0
    }
}

fn fails_work(verb: Verb) -> bool {
    matches!(verb, Verb::Poison | Verb::Outage)
}

/// A point of a run at which a fault could be added.
pub(super) struct Point<'a> {
    setup: &'a Setup,
    reached: &'a Reached,
    /// The kinds of fault that the search tries.
    kinds: &'a [Verb],
    /// The faults that the run has had.
    before: &'a [Fault],
    /// Whether it will get no other fault after this one.
    is_last: bool,
    /// Whether the publisher has nothing left to send or to hear, and none of its sends is still on its way.
    pub publisher_is_done: bool,
    /// Whether the run has had a block that began once the publisher was done.
    has_idle_block: bool,
    /// Whether a crash of the broker is tried here, and does all that a restart would.
    crash_covers_restart: bool,
}

impl<'a> Point<'a> {
    /// `tries_crash`: a crash of the broker is tried wherever a restart is, and for as long.
    pub fn new(
        Branch { run, reached, .. }: &'a Branch,
        kinds: &'a [Verb],
        before: &'a [Fault],
        is_last: bool,
        tries_crash: bool,
    ) -> Point<'a> {
        let (setup, ledger) = (run.sim.setup(), &run.ledger);
        // Without a confirm, nothing shows that a cluster has passed a publish on to all its queues.
        let has_arrived = |account: &Account| {
            !account.under_way && (account.believed != Belief::Sent || !setup.scenario.is_cluster())
        };
        let publisher_is_done =
            !run.sim.has_publishes_left() && ledger.ids().all(|id| has_arrived(ledger.account(id)));
        let crash_covers_restart = tries_crash && run.sim.has_all_on_disk();
        let has_idle_block =
            before.iter().any(|it| it.action.verb == Verb::BlockBroker && it.is_after_publisher);
        Point {
            setup,
            reached,
            kinds,
            before,
            is_last,
            publisher_is_done,
            crash_covers_restart,
            has_idle_block,
        }
    }

    /// Whether the run with this fault here can end in a way that no other run does.
    ///
    /// Some faults only lie in wait. Set early, such a fault either never bites, which is the run without
    /// it, or bites as it would have if it had been set at the last moment before. Other faults hit a
    /// publisher that has nothing left to send or to hear.
    pub fn is_worth_trying(&self, verb: Verb, message: MessageId, moment: Option<Moment>) -> bool {
        let (scenario, reached, is_at) =
            (&self.setup.scenario, self.reached, |wanted| moment == Some(wanted));
        match verb {
            // That block would never hold up a publish, so the run is like one without it.
            _ if self.has_idle_block && !self.consumer_may_publish() && !fails_work(verb) => false,
            Verb::CrashPublisher => !self.publisher_is_done,
            // Only the publisher has the message yet, so any other fault does the same at `sent`, or less.
            _ if is_at(Moment::Created) => false,
            Verb::Nack => is_at(Moment::Received),
            Verb::LoseReply => is_at(Moment::Called),
            // To a lone consumer that holds nothing, it is no more than a crash. Of several, it reaches the others later.
            Verb::Deploy => {
                moment.is_none_or(Moment::is_consumers)
                    || self.setup.nodes.consumers > 1
                    || !self.kinds.contains(&Verb::CrashConsumer)
            }
            // Dead letters can go through the same exchange.
            Verb::Unbind | Verb::DeleteExchange => {
                is_at(Moment::Received)
                    || scenario.queues.iter().any(|queue| queue.dead_letter_exchange.is_some())
            }
            Verb::Revoke if !scenario.broker.kind.spec().revoke_disconnects => is_at(Moment::Received),
            // At `worked`, it spares one handler of the message and fails a second that is still running.
            Verb::Poison => is_at(Moment::Delivered) || is_at(Moment::Worked),
            // A handler that is to hang never adds to the database's load, and one that is hung later did.
            Verb::HangConsumer => {
                let is_handled =
                    || reached.ever(message, Moment::Delivered) || reached.ever(message, Moment::Acking);
                moment.is_some() && (is_handled() || scenario.database.capacity.is_some())
            }
            Verb::CutPublisher | Verb::StallPublisher | Verb::Revoke => !self.publisher_is_done,
            Verb::BlockBroker => !self.publisher_is_done || self.consumer_may_publish(),
            Verb::CutConsumer | Verb::StallConsumer | Verb::CrashConsumer => true,
            Verb::SlowNetwork | Verb::Isolate | Verb::CrashBroker | Verb::Outage => true,
            Verb::RestartBroker => !self.crash_covers_restart,
            Verb::Publish | Verb::Fix | Verb::Redrive | Verb::Purge => false,
        }
    }

    /// A consumer publishes only to send a message on, or to retry work that has failed.
    fn consumer_may_publish(&self) -> bool {
        !self.is_last
            || self.setup.scenario.has_services()
            || self.setup.scenario.database.capacity.is_some()
            || self.before.iter().any(|fault| fails_work(fault.action.verb))
    }

    /// Whether it matters which of one step's moments sets this fault off.
    pub fn depends_on_its_moment(&self, verb: Verb) -> bool {
        match verb.target() {
            // The moment says which consumer.
            Target::Consumer => self.setup.nodes.consumers > 1,
            // The moment says which timeout to outlast, or which message.
            Target::Network | Target::Publish | Target::Handler | Target::Api => true,
            Target::Database => self.setup.scenario.has_services(),
            Target::Publisher | Target::Broker => false,
        }
    }
}
