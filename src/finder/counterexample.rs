//! A run that breaks a promise, as a scenario that anyone can replay.

use super::job::Meter;
use super::judge::count_faults;
use super::plan::unbinds_a_sibling;
use super::{Breach, Cause, Goal, Way};
use crate::narrate::Wording;
use crate::run::Run;
use crate::say;
use crate::scenario::{Action, Check, Expect, Fate, Promise, Scenario};
use crate::sim::MessageId;

#[derive(Clone, Debug, PartialEq)]
pub struct Counterexample {
    pub promise: Promise,
    pub way: Way,
    /// It expects the breach, so `acklab run` checks it.
    pub scenario: Scenario,
    /// The message that it happens to.
    pub message: MessageId,
    /// The ledger's explanation for that message.
    pub why: String,
    /// The API whose call took effect twice, or never did although the write was done.
    pub api: Option<String>,
    /// Whether it loses a message by unbinding one of several queues, which no setting guards against.
    pub has_no_fix: bool,
}

impl Counterexample {
    /// Runs the scenario from its start, as a file would be, and takes the explanation from that run.
    pub(super) async fn replayed(scenario: Scenario, promise: Promise, goal: &Goal, meter: &Meter) -> Self {
        Self::replayed_for(scenario, promise, None, goal, meter).await
    }

    /// The same, for one of the ways in which it breaks the promise.
    pub(super) async fn replayed_for(
        mut scenario: Scenario,
        promise: Promise,
        way: Option<&Way>,
        goal: &Goal,
        meter: &Meter,
    ) -> Self {
        let mut run = Run::new(scenario.clone());
        while run.step() {
            // A find is worth finishing, whatever the meter says.
            let _ = meter.spend(1).await;
        }
        let (ledger, wording) = (&run.ledger, Wording::new(&run.sim));
        let Breach { way, message, queue } = Way::breaches(ledger, promise)
            .into_iter()
            .find(|breach| way.is_none_or(|way| *way == breach.way))
            .expect("an injected fault does what the same action of a file does");
        let queue = queue.filter(|_| scenario.names_lines());
        let (outcome, why) = match queue {
            Some(_) => (ledger.outcome_in(message, queue), ledger.why_in(message, queue, &wording)),
            None => (ledger.outcome(message), ledger.why(message, &wording)),
        };
        let name = queue.map(|queue| wording.queue(queue).to_owned());
        let (service, named_queue) = if scenario.has_services() { (name, None) } else { (None, name) };
        let expect = Expect { message: Some(message), queue: named_queue, service, ..Expect::default() };
        let calls =
            queue.into_iter().flat_map(|line| ledger.setup().group(line).calls.clone()).map(usize::from);
        let is_wrong = |call: &usize| match ledger.counted_effects(message, *call as u16) {
            0 => promise == Promise::NoLoss && outcome.worked > 0,
            times => promise == Promise::NoDuplicates && times > 1,
        };
        let call = calls.into_iter().find(is_wrong);
        let api = call.map(|call| scenario.apis[usize::from(ledger.setup().calls[call].api)].name.clone());
        scenario.expects = vec![match (promise, call) {
            (Promise::NoDuplicates, Some(call)) => {
                Expect { api: api.clone(), worked: Some(ledger.calls(message)[call]), ..expect }
            }
            (Promise::NoDuplicates, None) => Expect { worked: Some(outcome.worked), ..expect },
            (Promise::InOrder, _) => {
                Expect { message: outcome.overtaken_by, before: Some(message), ..expect }
            }
            _ => Expect { fate: Some(outcome.fate), ..expect },
        }];
        scenario.check = goal.as_table(&scenario);
        scenario.title = say!(finder_title);
        let has_no_fix = way.cause == Cause::PassedOver
            && scenario.actions.iter().any(|action| unbinds_a_sibling(action, ledger.setup()));
        Counterexample { promise, way, scenario, message, why, api, has_no_fix }
    }

    pub fn faults(&self) -> u32 {
        count_faults(&self.scenario.actions)
    }

    /// As in "With 1 fault, m1 is lost".
    pub fn headline(&self) -> String {
        let (faults, message) = (self.faults(), self.scenario.names.message(self.message));
        match self.promise {
            Promise::AllDone if self.scenario.expects.iter().any(|it| it.fate == Some(Fate::Dead)) => {
                say!(finder_ends_dead, message = message)
            }
            Promise::AllDone => say!(finder_not_done, message = message),
            Promise::NoLoss => say!(finder_lost, faults = faults, message = message),
            Promise::NoDuplicates => say!(finder_done_twice, faults = faults, message = message),
            Promise::InOrder => say!(finder_overtaken, faults = faults, message = message),
            Promise::NoStuck => say!(finder_stuck, faults = faults, message = message),
        }
    }

    /// A sentence for each action, which says how long it lasts.
    pub fn recipe(&self) -> Vec<String> {
        let instruction = |action: &Action| {
            let usual =
                action.verb.lasts().then(|| self.scenario.usual_duration(action.verb, action.moment()));
            say!(
                finder_step,
                action =
                    self.scenario.describe(&Action { duration: action.duration.or(usual), ..action.clone() })
            )
        };
        self.scenario.actions.iter().map(instruction).collect()
    }
}

impl Goal {
    /// The `[check]` table that asks for the same promises and kinds of fault.
    pub fn as_table(&self, scenario: &Scenario) -> Check {
        let some_kinds = !Goal::usual_kinds(scenario).eq(self.kinds.iter().copied());
        let some_promises = Goal::all_promises(scenario).any(|promise| !self.promises.contains(&promise));
        Check {
            promises: some_promises.then(|| self.promises.iter().map(|it| it.word().to_owned()).collect()),
            faults: some_kinds.then(|| self.kinds.iter().map(|it| it.word().to_owned()).collect()),
            accept: self.accepted.clone(),
        }
    }
}
