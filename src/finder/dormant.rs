//! Faults that do nothing as they begin: an outage waits for a write or a call, and a block for a publish.
//!
//! The steps before that are independent of the fault. So as a run's last fault, one that is over by then changes
//! nothing, and of two that wait for the same step and end at the same time, the first stands for both.

use super::branch::Branch;
use super::job::{Exhausted, Meter};
use crate::scenario::{Action, Micros, Verb};
use crate::sim::{Event, What};

const VERBS: [Verb; 2] = [Verb::Outage, Verb::BlockBroker];

/// A step that a fault would change, if it lasted until then.
#[derive(Clone, Copy)]
struct Meeting {
    verb: Verb,
    step: u64,
    time: Micros,
}

fn meets(event: &Event, verb: Verb) -> bool {
    match event.what {
        What::Worked { .. } | What::Called { .. } | What::Failed(_) | What::Overloaded { .. } => {
            verb == Verb::Outage
        }
        // The new fault would prolong this one.
        What::Recovered(earlier) => earlier == verb,
        _ => false,
    }
}

#[derive(PartialEq)]
struct Tried {
    verb: Verb,
    meeting: u64,
    until: Micros,
    service: Option<String>,
    api: Option<String>,
}

/// What is known of such faults in one run.
pub(super) struct Dormant {
    /// In the order of their steps.
    meetings: Vec<Meeting>,
    tried: Vec<Tried>,
}

impl Dormant {
    pub fn is_among(kinds: &[Verb]) -> bool {
        VERBS.iter().any(|verb| kinds.contains(verb))
    }

    /// Watches how the branch goes on with no more faults, until it ends or has taken `steps_max` in all.
    pub async fn along(branch: &Branch, steps_max: u64, meter: &Meter) -> Result<Dormant, Exhausted> {
        let (mut run, mut step, mut meetings) = (branch.run.clone(), branch.steps, Vec::new());
        let mut read = run.sim.publishes_read();
        while step < steps_max && run.step() {
            step += 1;
            let has_read = std::mem::replace(&mut read, run.sim.publishes_read()) != read;
            let is_met = |verb: &Verb| {
                (has_read && *verb == Verb::BlockBroker)
                    || run.sim.events().iter().any(|event| meets(event, *verb))
            };
            meetings.extend(VERBS.into_iter().filter(is_met).map(|verb| Meeting {
                verb,
                step,
                time: run.sim.now(),
            }));
            meter.spend(1).await?;
        }
        if let Some(time) = run.sim.next_time() {
            // Anything can follow.
            meetings.extend(VERBS.map(|verb| Meeting { verb, step: step + 1, time }));
        }
        Ok(Dormant { meetings, tried: Vec::new() })
    }

    /// Whether an action of this length needs a run of its own, before the branch's next step. If so, it counts as tried.
    pub fn is_new(&mut self, action: &Action, length: Micros, branch: &Branch) -> bool {
        let (&Action { verb, at, ref service, ref api, .. }, sim) = (action, &branch.run.sim);
        if !VERBS.contains(&verb) {
            return true;
        }
        let until = at.unwrap_or(sim.now()) + length;
        let ahead = &self.meetings[self.meetings.partition_point(|it| it.step <= branch.steps)..];
        let Some(next) = ahead.iter().find(|it| it.verb == verb).filter(|it| it.time <= until) else {
            return false;
        };
        let tried = Tried { verb, meeting: next.step, until, service: service.clone(), api: api.clone() };
        // Of two tasks that are due together, the one that was set first goes first.
        let is_new = !self.tried.contains(&tried) || sim.has_task_at(until);
        self.tried.extend(is_new.then_some(tried));
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::at_once;
    use crate::run::Run;
    use crate::scenario::time::SECOND;
    use crate::scenario::{Moment, Scenario};

    /// The messages at whose `moment` a fault of a second gets a run, out of three that travel together.
    fn tried(text: &str, verb: Verb, moment: Moment) -> Vec<u32> {
        let scenario =
            Scenario::from_toml(&format!("publisher.messages = 3\nconsumer.prefetch = 3\n{text}")).unwrap();
        let (mut branch, meter) = (Branch::new(Run::new(scenario), &[], false), Meter::default());
        meter.allow(u64::MAX);
        let mut dormant = at_once(async |_| Dormant::along(&branch, u64::MAX, &meter).await).ok().unwrap();
        let mut messages = Vec::new();
        while branch.step() {
            for site in branch.sites.iter().filter(|site| site.moment() == Some(moment)) {
                let action = site.action(verb, branch.run.sim.setup());
                messages.extend(dormant.is_new(&action, SECOND, &branch).then_some(site.event.message));
            }
        }
        messages
    }

    #[test]
    fn a_fault_is_tried_again_only_after_a_step_that_it_would_have_changed() {
        assert_eq!(tried("", Verb::Outage, Moment::Delivered), [1]);
        assert_eq!(tried("", Verb::Outage, Moment::Worked), [1, 2]);
        assert_eq!(tried("", Verb::BlockBroker, Moment::Sent), [1]);
        assert_eq!(tried("", Verb::BlockBroker, Moment::Received), [1, 2]);
        assert_eq!(tried("", Verb::CrashConsumer, Moment::Sent), [1, 2, 3]);
    }

    #[test]
    fn so_is_one_that_ends_later_or_just_as_a_write_does() {
        assert_eq!(tried("publisher.interval = '1ms'", Verb::Outage, Moment::Sent), [1, 2, 3]);
        assert_eq!(tried("consumer.work = '1s'", Verb::Outage, Moment::Delivered), [1, 2, 3]);
    }

    #[test]
    fn one_that_is_over_before_such_a_step_is_not_tried() {
        assert!(tried("consumer.work = '1001ms'", Verb::Outage, Moment::Delivered).is_empty());
        assert_eq!(tried("publisher.interval = '1s'", Verb::BlockBroker, Moment::Stored), [1, 2]);
        assert!(tried("publisher.interval = '2s'", Verb::BlockBroker, Moment::Stored).is_empty());
    }
}
