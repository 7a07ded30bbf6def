//! The rules that tie one key to another.

use super::limits::{
    ACCEPTED_MAX, CHANGES_MAX, CONSUMERS_MAX, LEDGER_LINES_MAX, MESSAGES_MAX, NAME_BYTES_MAX, TABLES_MAX,
};
use super::record::{Shape, Value, Word, field};
use super::spelling::{excerpt, nearest, normal};
use super::{
    Error, Expect, Feature, Lane, Overflow, Panel, Promise, QueueType, Scenario, Setting, Trigger, Verb,
};
use crate::say;
use crate::words::{ids, tag};

/// A broken rule, and the key to blame.
pub struct Flaw {
    pub table: &'static str,
    pub index: usize,
    pub key: &'static str,
    pub cause: String,
}

/// One table of a file, on whose keys rules are checked.
#[derive(Clone, Copy)]
pub(super) struct At(pub &'static str, pub usize);

impl At {
    pub fn flaw(self, key: &'static str, cause: String) -> Flaw {
        Flaw { table: self.0, index: self.1, key, cause }
    }

    pub fn require(self, holds: bool, key: &'static str, cause: &str) -> Result<(), Flaw> {
        if holds { Ok(()) } else { Err(self.flaw(key, cause.to_owned())) }
    }

    pub fn at_most(self, count: u64, limit: u64, key: &'static str, what: &str) -> Result<(), Flaw> {
        if count <= limit {
            Ok(())
        } else {
            Err(self.flaw(key, say!(error_limit, limit = limit.to_string(), what = what)))
        }
    }

    pub fn short(self, key: &'static str, name: &str) -> Result<(), Flaw> {
        self.at_most(name.len() as u64, NAME_BYTES_MAX as u64, key, ids::error_limit_name.text())
    }

    pub fn known(self, key: &'static str, name: Option<&String>, known: &[&str]) -> Result<(), Flaw> {
        let Some(name) = name.filter(|name| !known.contains(&name.as_str())) else { return Ok(()) };
        let typed = excerpt(name);
        Err(self.flaw(
            key,
            match known {
                [] => say!(error_undeclared, key = key, typed = typed),
                _ => say!(error_undeclared_nearest, key = key, typed = typed, nearest = nearest(name, known)),
            },
        ))
    }

    /// Checks the names of all the tables of one kind.
    pub fn distinct(table: &'static str, names: &[&str]) -> Result<(), Flaw> {
        for (index, name) in names.iter().enumerate() {
            let at = At(table, index);
            at.require(!name.is_empty(), "name", ids::error_empty_name.text())?;
            at.require(!names[..index].contains(name), "name", ids::error_declared_twice.text())?;
            at.short("name", name)?;
        }
        Ok(())
    }

    /// Checks each word of a list, and rewrites it in its one proper spelling.
    fn words(
        self,
        key: &'static str,
        list: &mut Option<Vec<String>>,
        words: &'static [Word],
    ) -> Result<(), Flaw> {
        let item = field(key, ids::key_view_faults, Shape::Choice(words));
        for word in list.iter_mut().flatten() {
            let value = item
                .parse(word)
                .map_err(|cause| self.flaw(key, say!(error_of_items, key = key, cause = cause)))?;
            *word = item.spell(&value);
        }
        Ok(())
    }
}

impl Scenario {
    /// Checks a scenario that was built or changed in code.
    pub fn checked(mut self) -> Result<Scenario, Error> {
        self.settle().map_err(|flaw| flaw.cause)?;
        Ok(self)
    }

    /// Checks every rule, and brings the words in lists to their proper spelling.
    pub(super) fn settle(&mut self) -> Result<(), Flaw> {
        self.settle_run()?;
        self.validate_expects()?;
        self.settle_view()?;
        self.validate_guide()
    }

    fn settle_run(&mut self) -> Result<(), Flaw> {
        self.validate_settings()?;
        self.validate_nodes()?;
        self.settle_services()?;
        self.validate_topology()?;
        self.validate_actions()
    }

    fn validate_settings(&self) -> Result<(), Flaw> {
        let defaults = Scenario::defaults(self.broker.kind);
        for setting in Setting::all() {
            let (at, key, value) = (At(setting.section().key, 0), setting.field.key, setting.get(self));
            let unused = !setting.exists_in(self) && value != setting.get(&defaults);
            at.require(!unused, key, ids::error_of_work_queue.text())?;
            match value {
                Value::Text(text) => at.short(key, &text)?,
                Value::List(items) => items.iter().try_for_each(|item| at.short(key, item))?,
                _ => {}
            }
        }
        let (broker, at) = (&self.broker, At("broker", 0));
        at.require(
            broker.durable || broker.queue_type == QueueType::Classic,
            "durable",
            ids::error_always_durable.text(),
        )?;
        let overflow_exists =
            broker.kind.has(Feature::Routing) || broker.overflow != Overflow::RejectPublishDlx;
        at.require(overflow_exists, "overflow", ids::error_overflow.text())?;
        let (messages, at) = (u64::from(self.message_count()), At("publisher", 0));
        at.at_most(messages, MESSAGES_MAX, "messages", ids::error_limit_messages.text())?;
        at.at_most(
            messages * self.line_count() as u64,
            LEDGER_LINES_MAX,
            "messages",
            ids::error_limit_lines.text(),
        )?;
        let steps: usize = self.services.iter().map(|service| service.steps.len()).sum();
        at.at_most(messages * steps as u64, LEDGER_LINES_MAX, "messages", ids::error_limit_all_steps.text())?;
        let named = self.lists_queues() || !self.publisher.exchange.is_empty();
        at.require(named, "exchange", ids::error_default_exchange.text())
    }

    fn validate_nodes(&self) -> Result<(), Flaw> {
        self.validate_node(At("publisher", 0), self.publisher.node)?;
        self.validate_node(At("consumer", 0), self.consumer.node)?;
        let mut services = self.services.iter().enumerate();
        services.try_for_each(|(index, it)| {
            self.validate_node(At("service", index), it.settings(&self.consumer).node)
        })
    }

    fn validate_node(&self, at: At, node: u32) -> Result<(), Flaw> {
        match self.broker.nodes {
            nodes if node > nodes => Err(at.flaw("node", say!(error_no_node, node = node, nodes = nodes))),
            _ => Ok(()),
        }
    }

    fn queue_names(&self) -> Vec<&str> {
        self.queues.iter().map(|queue| queue.name.as_str()).collect()
    }

    fn validate_topology(&self) -> Result<(), Flaw> {
        let queues = self.queue_names();
        let exchanges: Vec<&str> = self.exchanges.iter().map(|exchange| exchange.name.as_str()).collect();
        let has_queues = exchanges.is_empty() || self.lists_queues();
        At("exchange", 0).require(has_queues, "name", ids::error_exchange_alone.text())?;
        At::distinct("exchange", &exchanges)?;
        At::distinct("queue", &queues)?;
        for (index, queue) in self.queues.iter().enumerate() {
            let at = At("queue", index);
            at.require(
                queue.durable || queue.kind == QueueType::Classic,
                "durable",
                ids::error_always_durable.text(),
            )?;
            let limited = queue.kind == QueueType::Quorum || queue.delivery_limit.is_none();
            at.require(limited, "delivery-limit", ids::error_classic_limit.text())?;
            let routed = queue.dead_letter_exchange.is_some();
            at.require(queue.dead_letter || !routed, "dead-letter", ids::error_contradicts.text())?;
            let keyed = queue.dead_letter_key.as_deref();
            at.require(routed || keyed.is_none(), "dead-letter-key", ids::error_needs_exchange.text())?;
            at.short("dead-letter-key", keyed.unwrap_or_default())?;
        }
        At("queue", 0).at_most(
            self.consumer_count().into(),
            CONSUMERS_MAX,
            "consumers",
            ids::error_limit_consumers.text(),
        )?;
        for (index, binding) in self.bindings.iter().enumerate() {
            let at = At("binding", index);
            let one_end = binding.queue.is_some() != binding.to_exchange.is_some();
            at.require(one_end, "queue", ids::error_binding_end.text())?;
            at.known("exchange", Some(&binding.exchange), &exchanges)?;
            at.known("queue", binding.queue.as_ref(), &queues)?;
            at.known("to-exchange", binding.to_exchange.as_ref(), &exchanges)?;
            at.short("key", &binding.key)?;
        }
        Ok(())
    }

    /// A table's `message` must be one that the run publishes.
    fn validate_message(&self, at: At, message: Option<u32>) -> Result<(), Flaw> {
        match (message, self.message_count()) {
            (Some(id), count) if id > count => Err(at
                .flaw("message", say!(error_no_message, number = id.to_string(), count = count.to_string()))),
            _ => Ok(()),
        }
    }

    fn validate_actions(&self) -> Result<(), Flaw> {
        At("action", 0).at_most(
            self.actions.len() as u64,
            TABLES_MAX as u64,
            "do",
            ids::error_limit_actions.text(),
        )?;
        let (queues, consumers) = (self.queue_names(), self.consumer_count());
        for (index, action) in self.actions.iter().enumerate() {
            let (at, verb) = (At("action", index), action.verb);
            let has_nodes = verb.needs() != Some(Feature::Cluster) || self.is_cluster();
            at.require(has_nodes, "do", ids::error_no_cluster.text())?;
            at.require(action.node.is_none() || verb.takes_node(), "node", ids::error_takes_no_node.text())?;
            self.validate_node(at, action.node.unwrap_or(1))?;
            if !verb.exists_on(self.broker.kind) {
                let kind = self.broker.kind.word();
                return Err(at.flaw("do", say!(error_no_routing, kind = kind, verb = verb.word())));
            }
            self.validate_action_on_services(at, action)?;
            at.require(self.admits(verb), "do", ids::error_default_stays.text())?;
            at.require(action.at.is_none() || action.when.is_none(), "at", ids::error_when_or_at.text())?;
            let counted = action.occurrence == 1 || matches!(action.trigger(), Trigger::Moment(_));
            at.require(counted, "occurrence", ids::error_occurrence.text())?;
            let present =
                action.consumer.is_none_or(|number| number <= self.consumers_of(action).unwrap_or(consumers));
            at.require(present, "consumer", ids::error_few_consumers.text())?;
            at.require(
                action.queue.is_none() || verb == Verb::Unbind,
                "queue",
                ids::error_takes_queue.text(),
            )?;
            at.known("queue", action.queue.as_ref(), &queues)?;
            at.require(action.mends.is_none() || verb == Verb::Fix, "mends", ids::error_takes_mends.text())?;
            let timed = action.duration.is_none() || verb.takes_duration();
            at.require(timed, "for", ids::error_takes_for.text())?;
        }
        Ok(())
    }

    fn validate_expects(&self) -> Result<(), Flaw> {
        let queues = self.queue_names();
        for (index, expect) in self.expects.iter().enumerate() {
            let at = At("expect", index);
            self.validate_message(at, expect.message)?;
            at.known("queue", expect.queue.as_ref(), &queues)?;
            at.known("service", expect.service.as_ref(), &self.service_names())?;
            at.known("api", expect.api.as_ref(), &self.api_names())?;
            let only_counts = Expect {
                message: expect.message,
                service: expect.service.clone(),
                api: expect.api.clone(),
                worked: expect.worked,
                ..Expect::default()
            } == *expect;
            at.require(expect.api.is_none() || only_counts, "api", ids::error_expect_api.text())?;
            self.validate_message(at, expect.before)?;
        }
        Ok(())
    }

    fn settle_view(&mut self) -> Result<(), Flaw> {
        let (view, check) = (At("view", 0), At("check", 0));
        view.words("faults", &mut self.view.faults, Verb::WORDS)?;
        view.words("panels", &mut self.view.panels, Panel::WORDS)?;
        if let Some(typed) = &mut self.view.language {
            let flaw = || view.flaw("language", say!(error_language, typed = excerpt(typed)));
            *typed = tag::normal(typed).ok_or_else(flaw)?;
        }
        view.words("lanes", &mut self.view.lanes, Lane::WORDS)?;
        let has = |lane| self.view.has_lane(lane);
        view.require(has(Lane::Broker), "lanes", ids::error_lane_broker.text())?;
        let is_whole = has(Lane::Consumer) || !has(Lane::Database);
        view.require(is_whole, "lanes", ids::error_lane_database.text())?;
        check.words("faults", &mut self.check.faults, Verb::FAULT_WORDS)?;
        check.words("promises", &mut self.check.promises, Promise::WORDS)?;
        check.at_most(self.check.accept.len() as u64, ACCEPTED_MAX, "accept", "accepted risks")?;
        for name in &mut self.check.accept {
            // A promise and a cause are the lab's own words. The rest names a service and an API.
            let parts = name.splitn(3, '/').enumerate();
            let parts =
                parts.map(|(index, part)| if index < 2 { normal(part) } else { part.trim().to_owned() });
            *name = Vec::from_iter(parts).join("/");
        }
        for name in self.view.controls.iter_mut().flatten() {
            *name = Setting::named(name).map_err(|cause| view.flaw("controls", cause))?.path();
        }
        match &self.view.compare {
            Some(changes) => self.validate_changes(view, "compare", changes),
            None => Ok(()),
        }
    }

    /// A list of changes must be readable, and lead to a set-up that can run.
    fn validate_changes(&self, at: At, key: &'static str, changes: &[String]) -> Result<(), Flaw> {
        at.at_most(changes.len() as u64, CHANGES_MAX, key, ids::error_limit_changes.text())?;
        let mut changed = self.with_all(changes).map_err(|cause| at.flaw(key, cause))?;
        changed.settle_run().map_err(|flaw| at.flaw(key, flaw.cause))
    }
}
