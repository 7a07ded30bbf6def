//! A scenario: the settings and actions of which a run is a pure function.

mod action;
mod change;
mod edit;
mod expect;
mod given;
pub mod guide;
pub mod limits;
pub mod link;
mod mistake;
mod presentation;
mod read;
pub mod record;
pub mod schema;
mod service;
mod settings;
pub mod spelling;
pub mod time;
mod topology;
mod validate;
mod validate_services;
mod verb;
mod write;

pub use action::{Action, Moment, Trigger};
pub use change::{Change, Setting};
pub use edit::{Edit, Table};
pub use expect::{Belief, Expect, Fate};
pub use given::GivenKeys;
pub use presentation::{Chart, Check, Lane, Names, Panel, Promise, Theme, View, allows};
pub use read::Error;
pub use service::{Api, HandlerStep, LeftOut, Service};
pub use settings::*;
pub use time::Micros;
pub use topology::{Binding, Exchange, ExchangeType, Queue, Topology};
pub use verb::{End, Target, Verb};

pub use crate::sim::brokers::amps::settings::*;
pub use crate::sim::brokers::{BrokerKind, Feature};

use crate::words::ids;
use guide::{Chapter, Question, Step, Task};
use record::{Shape, field, record};

record! {
    /// Everything that a scenario file holds.
    pub struct Scenario {
        title: String = String::new() => field("title", ids::key_scenario_title, Shape::Text),
        about: String = String::new() => field("about", ids::key_scenario_about, Shape::Text),
        seed: u64 = 1 => field("seed", ids::key_scenario_seed, Shape::Count { min: 0, max: i64::MAX as u64 }),
        earlier_marks: Vec<String> = Vec::new() => field("earlier-marks", ids::key_scenario_earlier_marks, Shape::List),
        network: Network = Network::default() => field("network", ids::key_scenario_network, Shape::Table),
        broker: Broker = Broker::default() => field("broker", ids::key_scenario_broker, Shape::Table),
        publisher: Publisher = Publisher::default() => field("publisher", ids::key_scenario_publisher, Shape::Table),
        amps: Amps = Amps::default() => field("amps", ids::key_scenario_amps, Shape::Table).needs(Feature::OptionalAcks),
        consumer: Consumer = Consumer::default() => field("consumer", ids::key_scenario_consumer, Shape::Table),
        database: Database = Database::default() => field("database", ids::key_scenario_database, Shape::Table),
        names: Names = Names::default() => field("names", ids::key_scenario_names, Shape::Table),
        view: View = View::default() => field("view", ids::key_scenario_view, Shape::Table),
        check: Check = Check::default() => field("check", ids::key_scenario_check, Shape::Table),
        exchanges: Vec<Exchange> = Vec::new() => field("exchange", ids::key_scenario_exchange, Shape::Tables).needs(Feature::Routing),
        queues: Vec<Queue> = Vec::new() => field("queue", ids::key_scenario_queue, Shape::Tables).needs(Feature::Routing),
        bindings: Vec<Binding> = Vec::new() => field("binding", ids::key_scenario_binding, Shape::Tables).needs(Feature::Routing),
        services: Vec<Service> = Vec::new() => field("service", ids::key_scenario_service, Shape::Tables),
        apis: Vec<Api> = Vec::new() => field("api", ids::key_scenario_api, Shape::Tables),
        actions: Vec<Action> = Vec::new() => field("action", ids::key_scenario_action, Shape::Tables),
        expects: Vec<Expect> = Vec::new() => field("expect", ids::key_scenario_expect, Shape::Tables),
        steps: Vec<Step> = Vec::new() => field("step", ids::key_scenario_step, Shape::Tables),
        questions: Vec<Question> = Vec::new() => field("question", ids::key_scenario_question, Shape::Tables),
        tasks: Vec<Task> = Vec::new() => field("task", ids::key_scenario_task, Shape::Tables),
        chapters: Vec<Chapter> = Vec::new() => field("chapter", ids::key_scenario_chapter, Shape::Tables),
    }
}

impl Scenario {
    /// What a file that names only its broker means.
    pub fn defaults(kind: BrokerKind) -> Scenario {
        let mut scenario = Scenario::default();
        scenario.broker.kind = kind;
        (kind.spec().defaults)(&mut scenario);
        scenario
    }

    /// The messages that a run can publish, those of `publish` actions included.
    pub fn message_count(&self) -> u32 {
        let extra = self.actions.iter().filter(|action| action.verb == Verb::Publish).count();
        self.publisher.messages + extra as u32
    }

    pub fn is_cluster(&self) -> bool {
        self.broker.nodes > 1
    }

    pub fn consumer_count(&self) -> u32 {
        self.topology().queues.iter().map(|queue| queue.consumers).sum()
    }

    /// Whether it is about publishing alone, so that a message which waits in its queue has arrived.
    pub fn ends_at_the_broker(&self) -> bool {
        !self.view.has_lane(Lane::Consumer) && self.consumer_count() == 0
    }

    /// Whether this set-up has all that an action names.
    pub fn can_take(&self, action: &Action) -> bool {
        let has_queue =
            action.queue.as_ref().is_none_or(|name| self.queues.iter().any(|queue| queue.name == *name));
        let has_service = action.service.as_ref().is_none_or(|name| self.service_named(name).is_some());
        let has_api = action.api.as_ref().is_none_or(|name| self.api_named(name).is_some());
        let is_there = |number| number <= self.consumers_of(action).unwrap_or_else(|| self.consumer_count());
        self.admits(action.verb)
            && has_queue
            && has_service
            && has_api
            && action.consumer.is_none_or(is_there)
            && action.node.is_none_or(|node| node <= self.broker.nodes)
    }

    /// How many consumers the service has that an action names.
    fn consumers_of(&self, action: &Action) -> Option<u32> {
        Some(self.services[self.service_named(action.service.as_ref()?)?].settings(&self.consumer).count)
    }

    /// Whether this set-up has the thing that `verb` acts on.
    pub fn admits(&self, verb: Verb) -> bool {
        let needs_routes = verb.needs() == Some(Feature::Routing);
        // The default exchange cannot be unbound or deleted.
        let lacks_target = (needs_routes && self.publisher.exchange.is_empty())
            || (verb.target() == Target::Api && self.apis.is_empty())
            || (verb.needs() == Some(Feature::Cluster) && !self.is_cluster());
        verb.exists_on(self.broker.kind) && !lacks_target
    }

    /// Whether a promise says anything about this set-up. Order counts only within a key.
    pub fn can_promise(&self, promise: Promise) -> bool {
        promise != Promise::InOrder || !self.publisher.keys.is_empty()
    }

    /// What a verdict is about: the settings, the topology and the seed, without any story told with them.
    pub fn set_up(&self) -> Scenario {
        Scenario {
            seed: self.seed,
            network: self.network.clone(),
            broker: self.broker.clone(),
            publisher: self.publisher.clone(),
            amps: self.amps.clone(),
            consumer: self.consumer.clone(),
            database: self.database.clone(),
            exchanges: self.exchanges.clone(),
            queues: self.queues.clone(),
            bindings: self.bindings.clone(),
            services: self.services.clone(),
            apis: self.apis.clone(),
            ..Scenario::default()
        }
    }
}
