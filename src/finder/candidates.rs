//! The changes that a fix can be made of, and what each costs.

use crate::run::{ample_time_for, candidates};
use crate::say;
use crate::scenario::record::{Field, Record, Role, UNSET, Value};
use crate::scenario::{Api, Change, Edit, HandlerStep, Queue, Scenario, Service, Table};
use crate::sim::Setup;

/// The scenario with exactly these keys changed, as if they were typed into its file. It may break a rule.
pub(super) fn edited<'a>(scenario: &Scenario, edits: impl IntoIterator<Item = &'a Edit>) -> Scenario {
    let mut scenario = scenario.clone();
    edits.into_iter().for_each(|edit| _ = edit.apply(&mut scenario));
    scenario
}

/// A sentence for each thing that these changes cost.
pub(super) fn prices(changes: &[Edit], before: &Scenario) -> Vec<String> {
    let mut prices: Vec<String> = Vec::new();
    for price in changes.iter().filter_map(|change| change.price(before)) {
        prices.extend((!prices.contains(&price)).then_some(price));
    }
    prices
}

/// The steps with these ones moved to the end, in this order.
fn moved_last(steps: &[HandlerStep], last: &[HandlerStep]) -> Vec<HandlerStep> {
    let others = steps.iter().filter(|step| !last.contains(step));
    others.chain(last.iter().filter(|step| steps.contains(step))).cloned().collect()
}

fn service_edits(scenario: &Scenario, service: &Service, shared: &[Change]) -> Vec<Edit> {
    let edit = |key: &str, value| Table::Service.edit(&service.name, key, value);
    let (steps, mut edits) = (service.handler(), Vec::new());
    let publishes = steps.iter().any(|step| matches!(step, HandlerStep::Publish(_)));
    edits.extend((publishes && !service.outbox).then(|| edit("outbox", Value::Number(1))));
    let mut orders = vec![
        moved_last(&steps, &[HandlerStep::Ack]),
        moved_last(&steps, &[HandlerStep::Write, HandlerStep::Ack]),
    ];
    orders.dedup();
    let spelled = |order: &Vec<HandlerStep>| Value::List(order.iter().map(HandlerStep::to_string).collect());
    edits.extend(orders.iter().filter(|order| **order != steps).map(|order| edit("steps", spelled(order))));
    // A change to `[consumer]` reaches this service too, unless it has a value of its own.
    let is_its_own = |it: &Change| {
        it.setting.section().key == "consumer"
            && (service.overrides(it.setting.field.key) || !shared.contains(it))
    };
    let own = candidates(&scenario.as_seen_by(service)).into_iter().filter(is_its_own);
    edits.extend(own.map(|change| edit(change.setting.field.key, change.value)));
    edits
}

impl Edit {
    /// All that are worth trying.
    pub(super) fn candidates(scenario: &Scenario) -> Vec<Edit> {
        let shared = candidates(scenario);
        let mut edits: Vec<Edit> = shared.iter().cloned().map(Edit::Setting).collect();
        let (in_play, safe) = (Setup::new(scenario.set_up()).queues_in_play(), Queue::default());
        for queue in in_play.into_iter().filter_map(|id| scenario.queues.get(usize::from(id))) {
            let keys = Queue::FIELDS.iter().enumerate().filter(|(_, field)| field.role == Role::Safety);
            let careless = keys.filter(|(key, _)| queue.slot(*key).get() != safe.slot(*key).get());
            edits.extend(
                careless.map(|(key, field)| Table::Queue.edit(&queue.name, field.key, safe.slot(key).get())),
            );
            let patient = queue
                .consumer_timeout
                .filter(|timeout| *timeout <= scenario.consumer.work)
                .map(|_| ample_time_for(scenario.consumer.work));
            edits.extend(
                patient.map(|timeout| {
                    Table::Queue.edit(&queue.name, "consumer-timeout", Value::Number(timeout))
                }),
            );
        }
        edits.extend(scenario.services.iter().flat_map(|service| service_edits(scenario, service, &shared)));
        // How long an API remembers a key, or whether it takes one at all, is not for its caller to change.
        let keyless = scenario.apis.iter().filter(|api| api.idempotency_key == Api::NOT_SENT);
        edits.extend(
            keyless
                .map(|api| Table::Api.edit(&api.name, "idempotency-key", Value::Number(Api::KEPT_FOR_EVER))),
        );
        edits
    }

    /// What gives up part of a set-up's purpose: a limit taken away, or a repeat accepted. Tried when nothing else helps.
    pub(super) fn concessions(scenario: &Scenario) -> Vec<Edit> {
        let is_limit = |field: &Field| matches!(field.key, "ttl" | "max-length");
        let none = Value::Number(UNSET);
        let mut changes = scenario.changes_to(&Scenario::defaults(scenario.broker.kind));
        changes.retain(|it| is_limit(it.setting.field) && it.setting.exists_in(scenario));
        let mut edits = Vec::from_iter(changes.into_iter().map(Edit::Setting));
        let in_play = Setup::new(scenario.set_up()).queues_in_play();
        for queue in in_play.into_iter().filter_map(|id| scenario.queues.get(usize::from(id))) {
            // The TTL of a wait queue is what brings its messages back.
            let is_a_wait = |field: &Field| {
                field.key == "ttl" && queue.consumers == 0 && queue.dead_letter_exchange.is_some()
            };
            let limits = Queue::FIELDS.iter().enumerate().filter(|(key, field)| {
                is_limit(field) && !is_a_wait(field) && queue.slot(*key).get() != none
            });
            edits.extend(limits.map(|(_, field)| Table::Queue.edit(&queue.name, field.key, none.clone())));
        }
        for api in scenario.apis.iter().filter(|api| api.cannot_be_guarded() && !api.may_repeat) {
            let (key, value) =
                if api.memory() > 0 { ("idempotency-key", Api::KEPT_FOR_EVER) } else { ("may-repeat", 1) };
            edits.push(Table::Api.edit(&api.name, key, Value::Number(value)));
        }
        edits
    }

    /// What it costs, where that is more than a line of code.
    fn price(&self, before: &Scenario) -> Option<String> {
        let had_a_key =
            |name: &str| before.api_named(name).is_some_and(|index| before.apis[index].memory() > 0);
        let (field, value) = self.field_and_value();
        Some(match (field.key, field.spell(value).as_str(), self) {
            ("confirms", "each", _) => say!(price_confirm_each),
            ("confirms", ..) => say!(price_confirms),
            ("queue-type" | "type", "quorum", _) => say!(price_quorum),
            ("persistent", "true", _) => say!(price_persistent),
            ("ack", "after-work", _) => say!(price_ack_late),
            ("idempotent", "true", _) | ("idempotency", "atomic", _) => say!(price_idempotent),
            ("dead-letter" | "dead-queue", "true", _) | ("on-give-up", "dead-letter", _) => {
                say!(price_dead_letter)
            }
            ("backoff-in", "worker", _) => say!(price_backoff_in_worker),
            ("single-active", "true", _) => say!(price_single_active),
            ("prefetch" | "concurrency", "1", _) => say!(price_one_at_a_time),
            ("ttl" | "max-length", ..) => say!(price_no_limit),
            ("shutdown", "stay-subscribed", _) => say!(price_stay_subscribed),
            ("outbox", "true", _) => say!(price_outbox),
            ("may-repeat", _, Edit::Key { name, .. }) => say!(price_may_repeat, api = name),
            ("count", "1", _) if before.consumer_count() as usize > before.line_count() => {
                say!(price_one_consumer)
            }
            ("idempotency-key", _, Edit::Key { name, .. }) if had_a_key(name) => {
                say!(price_longer_key, api = name)
            }
            ("idempotency-key", _, Edit::Key { name, .. }) => say!(price_key, api = name),
            _ => return None,
        })
    }
}
