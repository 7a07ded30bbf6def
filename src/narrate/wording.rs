//! Fills a run's own names and figures into the catalogue's sentences.

use std::ops::Range;
use std::sync::Arc;

use super::Template;
use crate::ledger::Ledger;
use crate::say;
use crate::scenario::spelling::nearest;
use crate::scenario::{Action, Micros, Scenario, Setting, Trigger, Verb, time};
use crate::sim::{Event, MessageId, NEVER, Node, Nodes, QueueId, Reason, Setup, Sim, TopicId, What};
use crate::words::{Entry, Filling, Places, ids, joined};

/// What a sentence's places stand for, beside the scenario's names and settings. `locales/en/events.ftl` lists them.
#[derive(Clone, Copy, Default)]
pub struct Facts<'a> {
    pub messages: &'a [MessageId],
    /// For `$who`, and for `$consumer` if it is one.
    pub node: Option<Node>,
    pub queue: Option<QueueId>,
    /// With services, these say which is `$consumer` and which is `$publisher`.
    pub line: Option<QueueId>,
    pub topic: TopicId,
    pub api: Option<u8>,
    pub other: MessageId,
    pub time: Micros,
    pub number: u32,
}

pub struct Wording<'a> {
    pub scenario: &'a Scenario,
    setup: &'a Setup,
    nodes: Nodes,
    queues: Vec<Arc<str>>,
}

impl<'a> Wording<'a> {
    pub fn new(sim: &'a Sim) -> Wording<'a> {
        let setup = sim.setup();
        Wording { scenario: &setup.scenario, setup, nodes: setup.nodes, queues: sim.queue_names() }
    }

    pub fn queue(&self, id: QueueId) -> &str {
        self.queues.get(id as usize).map_or("", |name| name)
    }

    /// As a heading: "Consumer 2".
    pub fn title(&self, node: Node) -> String {
        match self.peers(node) {
            (name, peers) if peers.len() > 1 => {
                say!(title_nth, name = name, number = node.number() - peers.start + 1)
            }
            (name, _) => name,
        }
    }

    /// What a node and all its like are called: "Consumer".
    pub fn name(&self, node: Node) -> String {
        self.peers(node).0
    }

    /// As the heading of one lifeline for a node and all its like: "Consumer ×20".
    pub fn shared_title(&self, node: Node) -> String {
        let (name, peers) = self.peers(node);
        say!(title_shared, name = name, count = peers.len())
    }

    /// A node's name, and the numbers of all that have it.
    fn peers(&self, node: Node) -> (String, Range<u16>) {
        let alone = node.number()..node.number() + 1;
        match (node, self.setup.service_at(node)) {
            (Node::Api(number), _) => (self.scenario.apis[usize::from(number)].name.clone(), alone),
            (Node::Database(_), Some(line)) => (say!(title_database, service = self.service(line)), alone),
            (_, Some(line)) => (self.service(line).into(), self.setup.group(line).consumers.clone()),
            (_, None) => (self.scenario.names.title(node.lane()).into(), 0..self.nodes.count_like(node)),
        }
    }

    pub fn service(&self, line: QueueId) -> &'a str {
        &self.scenario.services[usize::from(line)].name
    }

    /// Within a sentence, or at its start: "the broker", unless the author has named it.
    fn mention(&self, node: Node, attribute: &'static str) -> Filling<'static> {
        let is_named = self.scenario.names.given(node.lane()).is_some();
        let entry = match node {
            Node::Database(line) if self.scenario.has_services() => {
                return ids::mention_own_database
                    .fill(attribute, &Places::from_iter([("service", self.service(line))]))
                    .into();
            }
            Node::Api(_) => return self.title(node).into(),
            _ if is_named || self.setup.service_at(node).is_some() => return self.title(node).into(),
            Node::Consumer(number) if self.nodes.consumers > 1 => {
                return ids::mention_nth_consumer
                    .fill(attribute, &Places::from_iter([("number", number + 1)]))
                    .into();
            }
            Node::Publisher(_) => ids::mention_publisher,
            Node::Broker(_) => ids::mention_broker,
            Node::Consumer(_) => ids::mention_consumer,
            Node::Database(_) => ids::mention_database,
        };
        entry.attribute(attribute).into()
    }

    /// As in "m1, m2" or "m1–m40".
    pub fn messages(&self, ids: &[MessageId]) -> String {
        let name = |id: &MessageId| self.scenario.names.message(*id);
        match ids {
            [first, .., last] if ids.len() > 3 && ids.windows(2).all(|pair| pair[1] == pair[0] + 1) => {
                self.scenario.names.span(*first, *last)
            }
            [first, rest @ ..] if !rest.is_empty() && rest.iter().all(|id| id == first) => {
                say!(messages_copies, message = name(first), copies = ids.len())
            }
            [first, rest @ ..] if ids.len() > 3 => {
                say!(messages_and_more, first = name(first), more = rest.len())
            }
            _ => joined(&Vec::from_iter(ids.iter().map(name))),
        }
    }

    /// A few words under the publisher's name.
    pub fn publisher_status(&self, unconfirmed: u32) -> String {
        self.fill(ids::status_publisher, "", &Facts { number: unconfirmed, ..Facts::default() })
    }

    /// A few words under the broker's name.
    pub fn broker_status(&self, ledger: &Ledger) -> String {
        self.fill(ids::status_broker, "", &Facts { number: ledger.answers as u32, ..Facts::default() })
    }

    /// Tells of an event that happened to all of `messages`.
    pub fn tell(
        &self,
        Template(entry, attribute): Template,
        event: &Event,
        messages: &[MessageId],
    ) -> String {
        let is_brokers = matches!(event.node, Node::Broker(_));
        let node = event.recipient().filter(|_| is_brokers).or(Some(event.node));
        let mut facts = Facts {
            messages,
            node,
            line: self.setup.service_of(event),
            topic: event.topic,
            ..Facts::default()
        };
        let time_until = |until| if until == NEVER { 0 } else { Micros::saturating_sub(until, event.at) };
        match event.what {
            What::Moved { queue, until, .. } | What::Delivering { queue, until, .. } => {
                (facts.queue, facts.time) = (Some(queue), time_until(until))
            }
            What::Sleeping { until } | What::Extended { until } => facts.time = time_until(until),
            What::Called { api, .. } | What::Failed(Reason::ApiDown(api) | Reason::ReplyLost(api)) => {
                facts.api = Some(api)
            }
            What::Connected(node)
            | What::Elected(node)
            | What::Member { node, .. }
            | What::Fired { node: Some(node), .. } => facts.number = u32::from(node) + 1,
            What::Declared { queue, node } => {
                (facts.queue, facts.number) = (Some(queue), u32::from(node) + 1)
            }
            What::LoggedOn { last: number, .. } | What::Overloaded { load: number } => facts.number = number,
            _ => {}
        }
        self.fill(entry, attribute, &facts)
    }

    /// A message of the catalogue, as this run's broker words it.
    pub fn fill(&self, entry: &'static Entry, attribute: &str, facts: &Facts) -> String {
        let in_a_cluster =
            Some(entry.on("cluster")).filter(|own| self.scenario.is_cluster() && *own != entry);
        let entry = in_a_cluster.unwrap_or_else(|| entry.on(self.scenario.broker.kind.word()));
        entry.fill_by(attribute, |place| self.filling(place, facts))
    }

    fn filling(&self, place: &str, facts: &Facts) -> Filling<'_> {
        let form = if place.starts_with(char::is_uppercase) { "start" } else { "" };
        let (topic, service) =
            (self.setup.topic(facts.topic), facts.line.filter(|_| self.scenario.has_services()));
        let on = || {
            service.map_or("", |line| self.scenario.binding_of(&self.scenario.services[usize::from(line)]))
        };
        match place {
            "message" => self.messages(facts.messages).into(),
            "count" => facts.messages.len().into(),
            "publisher" | "Publisher" => topic
                .sender
                .map_or_else(|| self.mention(Node::PUBLISHER, form), |line| self.service(line).into()),
            "routing-key" => (*topic.key).into(),
            "other" => self.scenario.names.message(facts.other).into(),
            "api" => facts.api.map_or("", |api| &self.scenario.apis[usize::from(api)].name).into(),
            "on" => on().into(),
            "nearest-key" => {
                nearest(on(), &Vec::from_iter(self.setup.topics.iter().map(|topic| &*topic.key))).into()
            }
            "broker" | "Broker" => self.mention(Node::BROKER, form),
            "database" | "Database" => self.mention(Node::Database(service.unwrap_or(0)), form),
            "who" | "Who" => self.mention(facts.node.unwrap_or(Node::BROKER), form),
            "consumer" | "Consumer" => match (facts.node, service) {
                (Some(node @ Node::Consumer(_)), _) => self.mention(node, form),
                (_, Some(line)) => self.service(line).into(),
                _ if self.nodes.consumers > 1 => ids::mention_any_consumer.attribute(form).into(),
                _ => self.mention(Node::CONSUMER, form),
            },
            "queue" => self.queue(facts.queue.unwrap_or(0)).into(),
            "queues" => if self.scenario.lists_queues() { "listed" } else { "one" }.into(),
            "time" => time::rounded(facts.time).into(),
            "number" => facts.number.into(),
            key => {
                let setting = Setting::with_key(key).expect("a test fills every place of the catalogue");
                let own =
                    service.map(|line| self.scenario.as_seen_by(&self.scenario.services[usize::from(line)]));
                setting.field.spell(&setting.get(own.as_ref().unwrap_or(self.scenario))).into()
            }
        }
    }
}

impl Scenario {
    /// As in "Crash the consumer when m2 is worked, not yet acked".
    pub fn describe(&self, action: &Action) -> String {
        let mut name = match &action.api {
            Some(api) if action.verb == Verb::Outage => say!(action_api_outage, api = api),
            Some(api) if action.verb == Verb::LoseReply => {
                say!(action_on_api, action = action.verb.label(), api = api)
            }
            _ => match (action.verb, self.member_hit_by(action).map(|node| node + 1)) {
                (Verb::CrashBroker, Some(number)) => say!(action_crash_node, number = number),
                (Verb::RestartBroker, Some(number)) => say!(action_restart_node, number = number),
                (Verb::Isolate, Some(number)) => say!(action_isolate_node, number = number),
                _ => action.verb.label().to_owned(),
            },
        };
        if let Some(queue) = &action.queue {
            name = say!(action_on_queue, action = name, queue = queue);
        }
        if let Some(number) = action.consumer {
            name = say!(action_on_consumer, action = name, number = number);
        }
        if let Some(duration) = action.duration {
            name = say!(action_for, action = name, time = time::rounded(duration));
        }
        let mut message = action.message.map(|id| self.names.message(id));
        let subject = || message.clone().unwrap_or_else(|| say!(action_any_message));
        match (&action.service, action.moment()) {
            (Some(service), Some(moment)) if moment.is_consumers() => {
                message = Some(say!(action_in_service, subject = subject(), service = service))
            }
            (Some(service), Some(_)) if self.waits_for_own_publish(action) => {
                message = Some(say!(action_publish_of, service = service, message = subject()))
            }
            (Some(service), _) => name = say!(action_in_service, subject = name, service = service),
            (None, _) => {}
        }
        match (action.trigger(), message) {
            (Trigger::Start, _) => say!(action_from_start, action = name),
            (Trigger::Time(at), None) => say!(action_at, action = name, time = time::rounded(at)),
            (Trigger::Time(at), Some(message)) => {
                say!(action_of_at, action = name, message = message, time = time::rounded(at))
            }
            (Trigger::Moment(moment), message) => {
                let (message, moment) = (message.unwrap_or_else(|| say!(action_any_message)), moment.label());
                match action.occurrence {
                    1 => say!(action_when, action = name, message = message, moment = moment),
                    nth => say!(
                        action_when_again,
                        action = name,
                        message = message,
                        moment = moment,
                        occurrence = nth
                    ),
                }
            }
        }
    }
}
