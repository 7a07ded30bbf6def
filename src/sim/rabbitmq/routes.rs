//! Exchanges, bindings, and which queues a key reaches.

use std::sync::Arc;

use crate::scenario::ExchangeType;
use crate::sim::QueueId;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ExchangeSpec {
    pub name: Arc<str>,
    pub kind: ExchangeType,
    pub alternate: Option<Arc<str>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Destination {
    Queue(QueueId),
    Exchange(Arc<str>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    pub destination: Destination,
    pub key: Arc<str>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Routes {
    exchanges: Vec<(ExchangeSpec, Vec<Binding>)>,
}

impl Routes {
    pub fn exchanges(&self) -> &[(ExchangeSpec, Vec<Binding>)] {
        &self.exchanges
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.exchanges.iter().position(|(exchange, _)| *exchange.name == *name)
    }

    pub fn declare(&mut self, exchange: ExchangeSpec) {
        if self.position(&exchange.name).is_none() {
            self.exchanges.push((exchange, Vec::new()));
        }
    }

    /// Deletes an exchange, and the bindings from and to it.
    pub fn delete(&mut self, name: &str) {
        self.exchanges.retain(|(exchange, _)| *exchange.name != *name);
        self.unbind(|_, binding| binding.destination == Destination::Exchange(name.into()));
    }

    pub fn bind(&mut self, exchange: &str, destination: Destination, key: &str) {
        if let Some(index) = self.position(exchange) {
            self.exchanges[index].1.push(Binding { destination, key: key.into() });
        }
    }

    /// Removes the bindings that `unwanted` picks, given the name of their exchange.
    pub fn unbind(&mut self, unwanted: impl Fn(&str, &Binding) -> bool) {
        for (exchange, bindings) in &mut self.exchanges {
            bindings.retain(|binding| !unwanted(&exchange.name, binding));
        }
    }

    /// The queues that a message reaches, each once. `None` if there is no such exchange.
    ///
    /// `named` finds a queue for the default exchange.
    pub fn route(
        &self,
        exchange: &str,
        key: &str,
        named: &dyn Fn(&str) -> Option<QueueId>,
    ) -> Option<Vec<QueueId>> {
        self.route_among(exchange, key, named, &|_| true)
    }

    /// As [`Routes::route`], with the bindings of queues that do not `exist` left out.
    pub(super) fn route_among(
        &self,
        exchange: &str,
        key: &str,
        named: &dyn Fn(&str) -> Option<QueueId>,
        exist: &dyn Fn(QueueId) -> bool,
    ) -> Option<Vec<QueueId>> {
        if !exchange.is_empty() {
            self.position(exchange)?;
        }
        let (mut queues, mut visited, mut done) = (Vec::new(), vec![exchange], 0);
        while let Some(&name) = visited.get(done) {
            done += 1;
            let mut reach = |queue| queues.extend((!queues.contains(&queue)).then_some(queue));
            let mut visit = |name| visited.extend((!visited.contains(&name)).then_some(name));
            if name.is_empty() {
                named(key).into_iter().for_each(&mut reach);
            }
            let Some((exchange, bindings)) = self.position(name).map(|index| &self.exchanges[index]) else {
                continue;
            };
            let mut found = false;
            for binding in bindings.iter().filter(|binding| exchange.matches(&binding.key, key)) {
                match &binding.destination {
                    Destination::Queue(queue) if !exist(*queue) => continue,
                    Destination::Queue(queue) => reach(*queue),
                    Destination::Exchange(next) => visit(next),
                }
                found = true;
            }
            exchange.alternate.as_deref().filter(|_| !found).into_iter().for_each(visit);
        }
        Some(queues)
    }
}

impl ExchangeSpec {
    /// Whether a binding with this `pattern` takes a message with this `key`.
    pub fn matches(&self, pattern: &str, key: &str) -> bool {
        match self.kind {
            ExchangeType::Fanout => true,
            ExchangeType::Direct => pattern == key,
            ExchangeType::Topic => topic_matches(pattern, key),
        }
    }
}

/// The empty key has no words, and `a.` has two.
fn words(key: &str) -> impl Iterator<Item = &str> {
    key.split('.').filter(move |_| !key.is_empty())
}

fn topic_matches(pattern: &str, key: &str) -> bool {
    let key: Vec<&str> = words(key).collect();
    // Which prefixes of the key the pattern so far can match. Backtracking would be exponential in `#`.
    let mut matched = vec![false; key.len() + 1];
    matched[0] = true;
    for part in words(pattern) {
        if part == "#" {
            (1..matched.len()).for_each(|length| matched[length] |= matched[length - 1]);
        } else {
            for (index, word) in key.iter().enumerate().rev() {
                matched[index + 1] = matched[index] && (part == "*" || part == *word);
            }
            matched[0] = false;
        }
    }
    matched[key.len()]
}
