//! What a search is asked, and which numbers of messages it therefore tries.

use super::Way;
use crate::scenario::{Action, Micros, Promise, Scenario, Verb, allows};
use crate::sim::flow::Group;
use crate::sim::{QueueId, Setup};

/// With more messages than this, even one fault is tried only on the first and the last.
const EVERY_MESSAGE_MAX: u32 = 24;
/// A setting that shows within this many messages gets two faults, like the short runs.
const TWO_FAULTS_MAX: u32 = 6;
/// Messages times queues, in a run that gets a fault.
const ONE_FAULT_LINES_MAX: u32 = 2_500;
/// Messages times queues, in a run of the scenario's own workload.
const WORKLOAD_LINES_MAX: u32 = 10_000;
/// Messages times queues, in any run. This bounds memory.
const LINES_MAX: u32 = 250_000;
/// A gap of up to this many messages is closed one by one, and a wider one by halving.
const COUNTED_THROUGH: u32 = 8;

/// Which of the ways to break a set-up a search is after.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seek {
    First,
    All,
    Only(Way),
}

/// What to look for, and how far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    pub seek: Seek,
    /// The [names](Way::is_named) of ways that are passed over.
    pub accepted: Vec<String>,
    pub promises: Vec<Promise>,
    pub kinds: Vec<Verb>,
    /// Whether `unbind` is also tried on each of several queues alone.
    pub unbinds_alone: bool,
    /// The most faults in one run.
    pub faults: u32,
    /// Runs of up to this many messages get all of those faults.
    pub messages: u32,
    /// Whether runs that are sure to end alike are followed once. Only a test of that has a reason to turn it off.
    pub takes_shortcuts: bool,
    /// Simulator steps after which the search stops. Omitted: see [`Goal::steps_allowed`].
    pub steps: Option<u64>,
}

impl Goal {
    pub const FAULTS: u32 = 2;
    pub const FAULTS_MAX: u32 = 10;
    pub const MESSAGES: u32 = 3;
    pub const MESSAGES_MAX: u32 = 100;
    /// In a run of one fault and up to this many of the scenario's own messages, the fault gets every length that differs.
    pub const EVERY_LENGTH_MESSAGES: u32 = 10;

    /// What the scenario's `[check]` table asks for.
    pub fn of(scenario: &Scenario) -> Goal {
        let check = &scenario.check;
        Goal {
            seek: Seek::First,
            accepted: check.accept.clone(),
            promises: Goal::all_promises(scenario).filter(|it| allows(&check.promises, it.word())).collect(),
            kinds: match &check.faults {
                Some(_) => Goal::all_kinds(scenario).filter(|it| allows(&check.faults, it.word())).collect(),
                None => Goal::usual_kinds(scenario).collect(),
            },
            unbinds_alone: true,
            faults: Goal::FAULTS,
            // Each service adds as many moments as another message would.
            messages: (Goal::MESSAGES / scenario.services.len().max(1) as u32).max(1),
            takes_shortcuts: true,
            steps: None,
        }
    }

    pub fn all_promises(scenario: &Scenario) -> impl Iterator<Item = Promise> {
        Promise::ALL.iter().copied().filter(|promise| scenario.can_promise(*promise))
    }

    /// The faults that can happen to this set-up.
    pub fn all_kinds(scenario: &Scenario) -> impl Iterator<Item = Verb> {
        Verb::ALL.iter().copied().filter(|verb| verb.is_fault() && scenario.admits(*verb))
    }

    /// Those that are tried unless others are asked for.
    pub fn usual_kinds(scenario: &Scenario) -> impl Iterator<Item = Verb> {
        Goal::all_kinds(scenario)
            .filter(|verb| !scenario.broker.kind.spec().undocumented_faults.contains(verb))
    }

    pub(super) fn seeks(&self, way: &Way) -> bool {
        !matches!(&self.seek, Seek::Only(only) if only != way)
            && !self.accepted.iter().any(|name| way.is_named(name))
    }

    /// Whoever asks for more than the usual depth expects to wait for it.
    pub fn steps_allowed(&self) -> u64 {
        let usual = self.faults <= Goal::FAULTS && self.messages <= Goal::MESSAGES;
        self.steps.unwrap_or(if usual { 200_000_000 } else { 2_000_000_000 })
    }
}

/// A number of messages, and the most faults that runs of that length get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tier {
    pub messages: u32,
    pub faults: u32,
    /// Whether faults come only at the moments of the first and the last message.
    pub ends_only: bool,
}

pub(super) struct Plan {
    /// In the order of their messages.
    pub tiers: Vec<Tier>,
    /// A setting that shows only with more messages than a run may have.
    pub out_of_reach: Option<Threshold>,
}

impl Plan {
    pub fn new(setup: &Setup, workload: u32, goal: &Goal) -> Plan {
        let scenario = &setup.scenario;
        let queues = scenario.line_count() as u32;
        let longer = |messages: u32, faults: u32| {
            let affordable = if messages * queues > ONE_FAULT_LINES_MAX { 0 } else { faults };
            Tier { messages, faults: affordable.min(goal.faults), ends_only: messages > EVERY_MESSAGE_MAX }
        };
        let mut tiers: Vec<Tier> = (1..=goal.messages)
            .map(|messages| Tier { messages, faults: goal.faults, ends_only: false })
            .collect();
        let workload = workload.max(1);
        tiers.extend([longer(workload.min(EVERY_MESSAGE_MAX), 1), longer(workload, 0)]);
        let (room, mut out_of_reach) = (LINES_MAX / queues, None);
        for (setting, least) in thresholds(setup) {
            match u32::try_from(least).ok().filter(|least| *least <= room) {
                // A backlog grows more slowly than messages are published, hence the second.
                Some(least) => tiers.extend([
                    longer(least, if least <= TWO_FAULTS_MAX { 2 } else { 1 }),
                    longer(room.min(2 * least), 1),
                ]),
                None => out_of_reach = Some(setting),
            }
        }
        let expiring = expiry_backlogs(setup).filter_map(|messages| u32::try_from(messages).ok());
        tiers.extend(expiring.filter(|messages| *messages <= room).map(|messages| longer(messages, 0)));
        let mut distinct: Vec<Tier> = Vec::new();
        for tier in tiers {
            let place = distinct.partition_point(|other| other.messages < tier.messages);
            match distinct.get_mut(place).filter(|other| other.messages == tier.messages) {
                Some(same) => same.faults = same.faults.max(tier.faults),
                None => distinct.insert(place, tier),
            }
        }
        Plan { tiers: distinct, out_of_reach }
    }
}

/// As many of the scenario's own messages as a search takes on.
pub(super) fn workload(scenario: &Scenario) -> u32 {
    scenario.message_count().min(WORKLOAD_LINES_MAX / scenario.line_count() as u32)
}

pub(super) fn with_messages(scenario: &Scenario, messages: u32) -> Scenario {
    let mut changed = scenario.clone();
    changed.publisher.messages = messages;
    changed
}

/// The next count of messages to try, between one that is known to be too few and one that is enough.
pub(super) fn between(too_few: u32, enough: u32) -> Option<u32> {
    let gap = enough.saturating_sub(too_few);
    (gap > 1).then(|| too_few + if gap <= COUNTED_THROUGH { 1 } else { gap / 2 })
}

/// The messages that its consumers take off a queue before they stop for an ack.
fn slots(setup: &Setup, queue: QueueId) -> u64 {
    setup
        .groups
        .get(usize::from(queue))
        .map_or(0, |it| it.consumers.len() as u64 * u64::from(it.settings.prefetch.max(1)))
}

/// The queues that a publish reaches, if there are several. With one of them unbound, no message comes back.
pub(super) fn sibling_queues(setup: &Setup) -> impl Iterator<Item = (QueueId, &str)> {
    let several = setup.published_to.len() > 1 && setup.scenario.lists_queues();
    setup
        .published_to
        .iter()
        .filter(move |_| several)
        .map(|queue| (*queue, &*setup.queues[*queue as usize].name))
}

pub(super) fn unbinds_a_sibling(action: &Action, setup: &Setup) -> bool {
    sibling_queues(setup).any(|(_, name)| Some(name) == action.queue.as_deref())
}

/// A setting that does nothing until there are enough messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threshold {
    LengthLimit,
    Capacity,
    RequestedAck,
    /// Two messages with one key.
    Key,
}

/// Each threshold of a set-up, with the number of messages that reaches it.
fn thresholds(setup: &Setup) -> Vec<(Threshold, u64)> {
    let scenario = &setup.scenario;
    let reaching = |id: QueueId| {
        // A quorum queue takes one message more than its limit.
        Some(u64::from(setup.queues[usize::from(id)].max_length?) + slots(setup, id) + 2)
    };
    let limits = setup
        .queues_in_play()
        .into_iter()
        .filter_map(reaching)
        .map(|messages| (Threshold::LengthLimit, messages));
    let capacity = scenario.database.capacity.map(|capacity| (Threshold::Capacity, u64::from(capacity) + 1));
    let keys = scenario.publisher.keys.len() as u32;
    let repeated = (2..=keys + 1).find(|id| setup.key_of(*id) < Some(id - 1));
    limits
        .chain(repeated.map(|id| (Threshold::Key, id.into())))
        .chain(capacity)
        .chain(scenario.amps.ack_period().map(|period| (Threshold::RequestedAck, period.into())))
        .collect()
}

/// For each TTL in a queue that is read, and each ack timeout in a buffer, a number of messages whose backlog outlasts it.
fn expiry_backlogs(setup: &Setup) -> impl Iterator<Item = u64> {
    let scenario = &setup.scenario;
    let read = setup.queues_in_play().into_iter().filter(|id| setup.consumers_of(*id) > 0);
    read.flat_map(move |id| {
        let Group { queue, settings, .. } = setup.group(id);
        let turn: Micros = (settings.work + 2 * scenario.network.latency).max(1);
        let in_queue = [queue.ttl, scenario.publisher.ttl]
            .map(|ttl| Some((ttl? / turn + 2).saturating_mul(2 * slots(setup, id))));
        let handlers = settings.concurrency.map(|limit| u64::from(limit) * u64::from(setup.consumers_of(id)));
        let in_buffer = handlers
            .zip(queue.consumer_timeout)
            .map(|(handlers, timeout)| (timeout / settings.work.max(1) + 2).saturating_mul(handlers));
        let can_fill = |messages: &u64| settings.prefetch == 0 || *messages <= 2 * slots(setup, id);
        in_queue.into_iter().chain([in_buffer.filter(can_fill)]).flatten()
    })
}
