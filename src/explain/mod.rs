//! Why a message ended as it did: a typed value, made by walking back from the outcome along the causes.

mod done;
mod history;
mod reasons;
mod services;
mod setback;
mod walk;
mod words;

pub use reasons::{Because, Doubt, Sequel, Setback};

use crate::ledger::Ledger;
use crate::narrate::{Facts, Wording};
use crate::say;
use crate::scenario::Promise;
use crate::sim::{MessageId, QueueId};
use crate::words::ids;
use history::History;

/// One cause, and the event that shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub because: Because,
    /// Its index in the message's history. `None` where the cause is that something never happened.
    pub event: Option<usize>,
}

/// The outcome of one message in one queue, explained.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// `None` for a message that has no line.
    pub queue: Option<QueueId>,
    /// In the order in which they happened.
    pub causes: Vec<Link>,
    /// What came of them.
    pub sequel: Option<Sequel>,
}

impl Explanation {
    pub fn says_the_same_as(&self, other: &Explanation) -> bool {
        let causes = |it: &Explanation| it.causes.iter().map(|link| link.because).collect::<Vec<_>>();
        (self.queue, self.sequel) == (other.queue, other.sequel) && causes(self) == causes(other)
    }
}

impl Ledger {
    /// Explains the outcome in one queue, or with `None` that of a message which has no line.
    pub fn explanation_in(&self, id: MessageId, queue: Option<QueueId>) -> Explanation {
        walk::explain(self, History::of(self, id).as_ref(), id, queue, None)
    }

    /// One for each of [`Ledger::queues_of`], or one without a queue if there is none.
    pub fn explanations(&self, id: MessageId) -> Vec<Explanation> {
        let (history, mut queues) = (History::of(self, id), Vec::from_iter(self.queues_of(id).map(Some)));
        queues.extend(queues.is_empty().then_some(None));
        queues.into_iter().map(|queue| walk::explain(self, history.as_ref(), id, queue, None)).collect()
    }

    /// Why a message breaks this promise, for each queue in which it does, even if its fate there is worse news.
    pub fn explanations_of_breach(&self, id: MessageId, promise: Promise) -> Vec<Explanation> {
        let mut queues = Vec::from_iter(self.queues_of(id).map(Some));
        queues.retain(|queue| self.outcome_in(id, *queue).breaks(promise));
        queues.extend(queues.is_empty().then(|| self.gravest_queue(id)));
        let history = History::of(self, id);
        queues
            .into_iter()
            .map(|queue| walk::explain(self, history.as_ref(), id, queue, Some(promise)))
            .collect()
    }

    pub fn why_in(&self, id: MessageId, queue: Option<QueueId>, wording: &Wording) -> String {
        self.explanation_in(id, queue).words(id, self, wording)
    }

    /// What went wrong in each service, in their order. One that only never got the message adds nothing.
    fn why_across_services(&self, id: MessageId, wording: &Wording) -> String {
        let mut explanations = self.explanations(id);
        let is_usual = |it: &Explanation| {
            it.causes.iter().all(|link| {
                matches!(
                    link.because,
                    Because::DoneAndAcked | Because::AckedThenDone | Because::HeldUpstream(_)
                )
            })
        };
        let is_clean = |it: &Explanation| self.outcome_in(id, it.queue).is_clean();
        let has_trouble = !explanations.iter().all(is_clean);
        explanations.retain(|it| !(is_usual(it) || (has_trouble && is_clean(it))));
        let mut sentences: Vec<String> = Vec::new();
        for words in explanations.iter().map(|it| it.words(id, self, wording)) {
            sentences.extend((!sentences.contains(&words)).then_some(words));
        }
        if sentences.is_empty() {
            wording.fill(ids::why_done_everywhere, "", &Facts { messages: &[id], ..Facts::default() })
        } else {
            sentences.join(" ")
        }
    }

    /// Explains the message as a whole, by the queue that decides its fate.
    pub fn why(&self, id: MessageId, wording: &Wording) -> String {
        if wording.scenario.services.len() > 1 {
            return self.why_across_services(id, wording);
        }
        let explanation = self.explanation_in(id, self.gravest_queue(id));
        let why = explanation.words(id, self, wording);
        let is_one_of_several = self.queues_of(id).nth(1).is_some() && !self.outcome(id).is_clean();
        match explanation.queue.filter(|_| {
            is_one_of_several && !explanation.names_its_queue() && !wording.scenario.has_services()
        }) {
            Some(queue) => say!(why_in_queue, queue = wording.queue(queue), why = why),
            None => why,
        }
    }
}
