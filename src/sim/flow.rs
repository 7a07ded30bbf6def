//! The way of a message through the services: who consumes each queue, by which steps, and what they publish.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::topology::QueueSpec;
use super::{FIRST_TOPIC, QueueId, TopicId};
use crate::scenario::{self, AckMode, HandlerStep, Scenario, Service};

/// One step of a handler, as it is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// An index into the set-up's calls.
    Call(u16),
    /// The work's time, and then one transaction.
    Write,
    /// The work's time, in a handler that has no write.
    Compute,
    Publish(TopicId),
    /// An ack with steps still to come.
    Ack,
}

/// The consumers of one queue. With services, each service is one.
#[derive(Debug)]
pub struct Group {
    pub queue: Arc<QueueSpec>,
    /// The numbers of their nodes.
    pub consumers: Range<u16>,
    pub database: u16,
    pub settings: scenario::Consumer,
    /// Without an ack that comes last, which is how every handler ends unless its settings say otherwise.
    pub steps: Vec<Step>,
    pub writes: bool,
    pub calls: Range<u16>,
    pub topics: Range<TopicId>,
    /// The topic that brings it its messages. `None` if nothing publishes what it takes.
    pub source: Option<TopicId>,
    /// Where retries sit out their backoffs, on a broker that needs queues for that. Made at the first retry.
    pub wait_queues: OnceLock<Vec<Arc<QueueSpec>>>,
}

/// What one publisher sends for each message.
#[derive(Debug)]
pub struct Topic {
    pub key: Arc<str>,
    /// The service that sends it. `None` for the publisher.
    pub sender: Option<QueueId>,
    /// Whether a relay sends it from that service's outbox.
    pub is_relayed: bool,
    /// The queues that it reaches while nothing is broken. They ascend.
    pub queues: Vec<QueueId>,
}

/// One service's call of one API.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub service: QueueId,
    pub api: u8,
    pub may_repeat: bool,
}

impl Group {
    /// False for a service that only passes messages on.
    pub fn has_effects(&self) -> bool {
        self.writes || !self.calls.is_empty()
    }

    /// Whether the ack leaves before the handler's last step.
    pub fn acks_early(&self) -> bool {
        self.settings.ack == AckMode::OnReceipt || self.steps.contains(&Step::Ack)
    }
}

#[derive(Debug, Default)]
pub(super) struct Flow {
    pub groups: Vec<Group>,
    pub topics: Vec<Topic>,
    pub calls: Vec<Call>,
}

impl Flow {
    /// `queues` are those with a line in the ledger, each with its number of consumers. `route` follows a key.
    pub fn new<'a>(
        scenario: &Scenario,
        queues: impl Iterator<Item = (&'a Arc<QueueSpec>, u32)>,
        route: impl Fn(&str) -> Vec<QueueId>,
    ) -> Flow {
        let (mut flow, plain) = (Flow::default(), Service::default());
        flow.add_topic(&scenario.publisher.routing_key, None, false);
        for (index, (queue, consumers)) in queues.enumerate() {
            flow.add_group(scenario, scenario.services.get(index).unwrap_or(&plain), queue, consumers as u16);
        }
        for (id, topic) in (0..).zip(&mut flow.topics) {
            topic.queues = route(&topic.key);
            topic.queues.sort_unstable();
            topic.queues.iter().for_each(|queue| flow.groups[usize::from(*queue)].source = Some(id));
        }
        flow
    }

    fn add_topic(&mut self, key: &str, sender: Option<QueueId>, is_relayed: bool) -> TopicId {
        self.topics.push(Topic { key: key.into(), sender, is_relayed, queues: Vec::new() });
        self.topics.len() as TopicId - 1
    }

    fn add_group(&mut self, scenario: &Scenario, service: &Service, queue: &Arc<QueueSpec>, consumers: u16) {
        let (line, written, settings) =
            (self.groups.len() as QueueId, service.handler(), service.settings(&scenario.consumer));
        let (first_call, first_topic) = (self.calls.len() as u16, self.topics.len() as TopicId);
        let writes = written.contains(&HandlerStep::Write);
        let (is_relayed, mut steps) = (writes && service.outbox, Vec::new());
        for step in written {
            match step {
                HandlerStep::Call(name) => {
                    steps.push(Step::Call(self.calls.len() as u16));
                    let api = scenario.api_named(&name).expect("the scenario has been checked") as u8;
                    self.calls.push(Call {
                        service: line,
                        api,
                        may_repeat: scenario.apis[usize::from(api)].may_repeat,
                    });
                }
                HandlerStep::Write => steps.push(Step::Write),
                HandlerStep::Publish(key) => {
                    let topic = self.add_topic(&key, Some(line), is_relayed);
                    steps.extend((!is_relayed).then_some(Step::Publish(topic)));
                }
                HandlerStep::Ack => steps.extend((settings.ack == AckMode::AfterWork).then_some(Step::Ack)),
            }
        }
        steps.pop_if(|last| *last == Step::Ack);
        if !writes {
            steps.insert(usize::from(steps.first() == Some(&Step::Ack)), Step::Compute);
        }
        let first = self.groups.last().map_or(0, |group| group.consumers.end);
        self.groups.push(Group {
            queue: queue.clone(),
            consumers: first..first + consumers,
            database: if scenario.has_services() { line } else { 0 },
            settings,
            steps,
            writes,
            calls: first_call..self.calls.len() as u16,
            topics: first_topic..self.topics.len() as TopicId,
            source: (!scenario.has_services()).then_some(FIRST_TOPIC),
            wait_queues: OnceLock::new(),
        });
    }
}
