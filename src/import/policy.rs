//! Which policy applies, and which of a policy and an argument wins, as RabbitMQ 4.2 decides.

use std::cmp::Reverse;

use serde_json::Value;

use super::definitions::{ApplyTo, Policy, Table};
use super::names::quoted;
use super::notes::Notes;
use super::pattern::Pattern;

/// What a policy can apply to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Exchange,
    Classic,
    Quorum,
    Stream,
}

impl Subject {
    fn is_covered_by(self, apply_to: ApplyTo) -> bool {
        match apply_to {
            ApplyTo::All => true,
            ApplyTo::Exchanges => self == Subject::Exchange,
            ApplyTo::Queues => self != Subject::Exchange,
            ApplyTo::ClassicQueues => self == Subject::Classic,
            ApplyTo::QuorumQueues => self == Subject::Quorum,
            ApplyTo::Streams => self == Subject::Stream,
        }
    }

    /// One such key makes the broker pass over the whole policy.
    fn cannot_take(self, key: &str) -> bool {
        match key {
            "max-age" | "stream-max-segment-size-bytes" | "initial-cluster-size" => {
                matches!(self, Subject::Classic | Subject::Quorum)
            }
            "delivery-limit" | "dead-letter-strategy" | "target-group-size" => self == Subject::Classic,
            "max-in-memory-length" | "max-in-memory-bytes" => self == Subject::Classic,
            "max-priority" | "queue-mode" | "queue-master-locator" => self == Subject::Quorum,
            _ => key.starts_with("ha-") && self == Subject::Quorum,
        }
    }
}

/// The policies of one virtual host, or its operator policies, highest priority first.
pub struct Policies(Vec<(Option<Pattern>, Policy)>);

impl Policies {
    pub fn new(mut policies: Vec<Policy>) -> Policies {
        policies.sort_by_key(|policy| Reverse(policy.priority));
        Policies(policies.into_iter().map(|policy| (Pattern::new(&policy.pattern), policy)).collect())
    }

    /// The definition of the one policy that applies. Policies never combine.
    pub fn definition_for(&self, name: &str, subject: Subject, notes: &mut Notes) -> Table {
        let mut chosen: Option<&Policy> = None;
        for (pattern, policy) in &self.0 {
            if chosen.is_some_and(|chosen| chosen.priority > policy.priority) {
                break;
            }
            let covers = subject.is_covered_by(policy.apply_to.unwrap_or(ApplyTo::All));
            if !covers || pattern.as_ref().is_some_and(|pattern| !pattern.matches(name)) {
                continue;
            }
            let title = quoted(&policy.name);
            if pattern.is_none() {
                notes.omit(format!("policy {title}, whose pattern cannot be read here"), name);
            } else if let Some(key) = policy.definition.keys().find(|key| subject.cannot_take(key)) {
                notes.warn(
                    format!("policy {title} is not applied, since this type of queue has no {key}"),
                    name,
                );
            } else if let Some(first) = chosen.map(|first| quoted(&first.name)) {
                let tie = format!(
                    "policies {first} and {title} have one priority, so either may apply; {first} is used here"
                );
                notes.warn(tie, name);
            } else {
                notes.apply(format!("policy {title}"), name);
                chosen = Some(policy);
            }
        }
        chosen.map(|policy| policy.definition.clone()).unwrap_or_default()
    }
}

/// Adds `other` to `table`. Of two limits the stricter holds, and of other values the one that `other_wins` picks.
pub fn merge(
    table: &mut Table,
    other: impl IntoIterator<Item = (String, Value)>,
    other_wins: impl Fn(&str) -> bool,
) {
    for (key, value) in other {
        let replaces = match (table.get(&key).map(Value::as_i64), value.as_i64()) {
            (None, _) => true,
            // A negative delivery limit is no limit.
            (Some(Some(own)), Some(new)) => new.cast_unsigned() < own.cast_unsigned(),
            _ => other_wins(&key),
        };
        if replaces {
            table.insert(key, value);
        }
    }
}
