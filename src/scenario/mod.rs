//! A scenario: the settings and actions of which a run is a pure function.

mod action;
mod change;
mod expect;
pub mod guide;
pub mod limits;
pub mod link;
mod presentation;
mod read;
pub mod record;
pub mod schema;
mod settings;
pub mod spelling;
pub mod time;
mod topology;
mod validate;
mod write;

pub use action::{Action, Moment, Trigger, Verb};
pub use change::{Change, Setting};
pub use expect::{Belief, Expect, Fate};
pub use presentation::{Chart, Check, Names, Panel, Promise, Theme, View, allows};
pub use read::Error;
pub use settings::*;
pub use time::Micros;
pub use topology::{Binding, Exchange, ExchangeType, Queue};

use guide::{Question, Step, Task};
use record::{Brokers, Shape, field, record};

record! {
    /// Everything that a scenario file holds.
    pub struct Scenario {
        title: String = String::new() => field("title", "Title", Shape::Text, "What the run shows."),
        about: String = String::new() => field("about", "About", Shape::Text, "A line or two under the title."),
        seed: u64 = 1 => field("seed", "Seed", Shape::Count { min: 0, max: i64::MAX as u64 }, "Decides the jitter."),
        network: Network = Network::default() => field("network", "Network", Shape::Table, "The links."),
        broker: Broker = Broker::default() => field("broker", "Broker", Shape::Table, "The broker and its work queue."),
        publisher: Publisher = Publisher::default() => field("publisher", "Publisher", Shape::Table, "The program that publishes."),
        amps: Amps = Amps::default() => field("amps", "AMPS", Shape::Table, "The AMPS client and server.").only(Brokers::AMPS),
        consumer: Consumer = Consumer::default() => field("consumer", "Consumer", Shape::Table, "The program that does the work."),
        database: Database = Database::default() => field("database", "Database", Shape::Table, "Where the work is written."),
        names: Names = Names::default() => field("names", "Names", Shape::Table, "What things are called."),
        view: View = View::default() => field("view", "View", Shape::Table, "What the lab shows."),
        check: Check = Check::default() => field("check", "Check", Shape::Table, "What the finder looks for."),
        exchanges: Vec<Exchange> = Vec::new() => field("exchange", "Exchanges", Shape::Tables, "An exchange.").only(Brokers::RABBITMQ),
        queues: Vec<Queue> = Vec::new() => field("queue", "Queues", Shape::Tables, "A queue, in place of the one work queue.").only(Brokers::RABBITMQ),
        bindings: Vec<Binding> = Vec::new() => field("binding", "Bindings", Shape::Tables, "A binding.").only(Brokers::RABBITMQ),
        actions: Vec<Action> = Vec::new() => field("action", "Actions", Shape::Tables, "A fault, or something that an operator does."),
        expects: Vec<Expect> = Vec::new() => field("expect", "Expectations", Shape::Tables, "What the run should show."),
        steps: Vec<Step> = Vec::new() => field("step", "Steps", Shape::Tables, "A remark at which the run pauses."),
        questions: Vec<Question> = Vec::new() => field("question", "Questions", Shape::Tables, "A question for the learner."),
        tasks: Vec<Task> = Vec::new() => field("task", "Tasks", Shape::Tables, "A goal that ticks itself."),
    }
}

impl Scenario {
    /// What a file that names only its broker means.
    pub fn defaults(kind: BrokerKind) -> Scenario {
        let mut scenario = Scenario::default();
        scenario.broker.kind = kind;
        if kind == BrokerKind::Amps {
            // Nothing else paces a client that never waits: all its messages would leave at once.
            scenario.publisher.interval = time::MS;
        }
        scenario
    }

    /// Whether it lists its own queues, in place of the one that `[broker]` describes.
    pub fn has_topology(&self) -> bool {
        !self.queues.is_empty()
    }

    /// The messages that a run can publish, those of `publish` actions included.
    pub fn message_count(&self) -> u32 {
        let extra = self.actions.iter().filter(|action| action.verb == Verb::Publish).count();
        self.publisher.messages + extra as u32
    }

    pub fn consumer_count(&self) -> u32 {
        if self.has_topology() {
            self.queues.iter().map(|queue| queue.consumers).sum()
        } else {
            self.consumer.count
        }
    }

    /// Whether this set-up has all that an action names.
    pub fn can_take(&self, action: &Action) -> bool {
        let has_queue =
            action.queue.as_ref().is_none_or(|name| self.queues.iter().any(|queue| queue.name == *name));
        self.admits(action.verb)
            && has_queue
            && action.consumer.is_none_or(|number| number <= self.consumer_count())
    }

    /// Whether this set-up has the thing that `verb` acts on.
    pub fn admits(&self, verb: Verb) -> bool {
        let default_exchange = self.publisher.exchange.is_empty();
        let needs_exchange = matches!(verb, Verb::Unbind | Verb::DeleteExchange);
        verb.brokers().has(self.broker.kind) && !(needs_exchange && default_exchange)
    }
}
