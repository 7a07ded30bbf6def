//! The order of a search's passes, which is what makes its first find a smallest one.

use super::job::{Exhausted, Meter};
use super::pass::{Explorer, Reach};
use super::plan::{Plan, unbinds_a_sibling, workload};
use super::{Finding, Goal, Job, Limit, Progress, Tier, Verdict, Way};
use crate::scenario::{Action, Scenario, Verb, View};
use crate::sim::Setup;

/// A gap of up to this many messages is closed one by one, and a wider one by halving.
const COUNTED_THROUGH: u32 = 8;
/// The most steps that go into the scenario's own run, and into cutting a run down.
const SIDE_STEPS: u64 = 40_000_000;

/// Looks for a run of this set-up that breaks one of the goal's promises.
///
/// The faults are the search's own. The scenario's actions are one more run to try, as they can hold what
/// the search never does, such as a redrive.
pub fn search(scenario: &Scenario, goal: &Goal) -> Job<Finding> {
    let (scenario, goal) = (scenario.clone(), goal.clone());
    Job::new(async move |meter| find(&scenario, &goal, meter).await)
}

/// A scenario that breaks a promise.
struct Broken {
    scenario: Scenario,
    way: Way,
}

/// Whether a scenario, run as it stands, breaks in a way that the goal seeks.
pub(super) async fn breaks(
    scenario: Scenario,
    goal: &Goal,
    workload: u32,
    meter: &Meter,
) -> Result<bool, Exhausted> {
    Ok(!Explorer::new(goal, workload, meter).replay(scenario).await?.is_empty())
}

pub(super) fn count_faults(actions: &[Action]) -> u32 {
    actions.iter().filter(|action| action.verb.is_fault()).count() as u32
}

pub(super) async fn find(scenario: &Scenario, goal: &Goal, meter: &Meter) -> Finding {
    let mut goal = goal.clone();
    goal.promises.retain(|promise| scenario.can_promise(*promise));
    goal.promises.sort_by_key(|promise| *promise as u8);
    goal.kinds.retain(|verb| verb.is_fault() && scenario.admits(*verb));
    if goal.kinds.is_empty() {
        goal.faults = 0;
    }
    let setup = Setup::new(scenario.set_up());
    let mut search = Search {
        set_up: with_names_and_view(scenario),
        plan: Plan::new(&setup, workload(scenario), &goal),
        explorer: Explorer::new(&goal, workload(scenario), meter),
        covered: Vec::new(),
    };
    meter.found.take();
    let own = search.own_runs(scenario, &setup).await;
    meter.allow(goal.steps_allowed());
    let searched = search.deepen(&own).await;
    search.keep_own(&own, goal.faults).await;
    let limit = match searched {
        Err(Exhausted) if !search.explorer.met_endless => Some(Limit::Steps),
        _ if search.explorer.met_endless => Some(Limit::Endless),
        _ => search.plan.out_of_reach.map(Limit::Messages),
    };
    let beyond =
        own.iter().map(|own| count_faults(&own.scenario.actions)).filter(|it| *it > goal.faults).min();
    let limit = limit.filter(|_| !search.explorer.is_satisfied());
    let findings = search.explorer.found;
    let verdict = match (findings.first(), limit) {
        (Some(first), _) => Verdict::Broken(Box::new(first.clone())),
        (None, Some(limit)) => Verdict::Stopped(limit),
        (None, None) => Verdict::Holds,
    };
    let (tally, covered, workload) =
        (search.explorer.tally, search.covered.into(), workload(scenario).max(goal.messages));
    let usual_kinds = Goal::usual_kinds(scenario).all(|verb| goal.kinds.contains(&verb));
    let undocumented =
        Goal::all_kinds(scenario).filter(|verb| usual_kinds && !goal.kinds.contains(verb)).collect();
    let could_unbind = goal.faults > 0 && goal.kinds.contains(&Verb::Unbind);
    // A service declares its own binding, so the search takes away only all of them at once.
    let fans_out = setup.topics.iter().any(|topic| topic.queues.len() > 1);
    let spared_siblings = could_unbind && fans_out && (!goal.unbinds_alone || scenario.has_services());
    Finding {
        verdict,
        findings,
        limit,
        tally,
        covered,
        workload,
        usual_kinds,
        undocumented,
        spared_siblings,
        excused: scenario.apis.iter().filter(|api| api.may_repeat).map(|api| api.name.clone()).collect(),
        own_run_breaks_with: beyond,
        goal,
    }
}

/// The set-up, under the names and with the controls that its author gave it.
fn with_names_and_view(scenario: &Scenario) -> Scenario {
    let view = View { chart: None, compare: None, ..scenario.view.clone() };
    Scenario { names: scenario.names.clone(), view, ..scenario.set_up() }
}

fn with_messages(scenario: &Scenario, messages: u32) -> Scenario {
    let mut changed = scenario.clone();
    changed.publisher.messages = messages;
    changed
}

/// The next count to try, between one that is known to be too few and one that is enough.
fn between(too_few: u32, enough: u32) -> Option<u32> {
    let gap = enough.saturating_sub(too_few);
    (gap > 1).then(|| too_few + if gap <= COUNTED_THROUGH { 1 } else { gap / 2 })
}

struct Search<'a> {
    set_up: Scenario,
    plan: Plan,
    explorer: Explorer<'a>,
    /// The tiers that have been gone through, each with the faults that it has had so far.
    covered: Vec<Tier>,
}

impl Search<'_> {
    /// Fewest faults first, and among those the fewest messages.
    async fn deepen(&mut self, own: &[Broken]) -> Result<(), Exhausted> {
        for faults in 0..=self.explorer.goal.faults {
            let mut too_few = 0;
            for tier in self.plan.tiers.clone().into_iter().filter(|tier| tier.faults >= faults) {
                let reach = if tier.ends_only { Reach::Ends } else { Reach::Everywhere };
                let known = Vec::from_iter(self.explorer.found.iter().map(|found| found.way.clone()));
                let _ = self.usual_run(faults, tier.messages).await?
                    || self.pass(faults, tier.messages, reach).await?;
                for found in self.explorer.found.clone().into_iter().filter(|it| !known.contains(&it.way)) {
                    self.shorten(found.way, faults, too_few..tier.messages, reach).await;
                }
                if self.explorer.is_satisfied() {
                    return Ok(());
                }
                too_few = tier.messages;
                match self.covered.iter_mut().find(|covered| covered.messages == tier.messages) {
                    Some(covered) => covered.faults = faults,
                    None => self.covered.push(Tier { faults, ..tier }),
                }
            }
            self.keep_own(own, faults).await;
            if self.explorer.is_satisfied() {
                break;
            }
        }
        Ok(())
    }

    /// Adds the ways that only the scenario's own run has shown, with up to this many faults.
    async fn keep_own(&mut self, own: &[Broken], faults: u32) {
        for own in own.iter().filter(|own| count_faults(&own.scenario.actions) <= faults) {
            if !self.explorer.is_satisfied() && self.explorer.found.iter().all(|found| found.way != own.way) {
                self.explorer.keep(own.scenario.clone(), &own.way).await;
            }
        }
    }

    /// Of equally short runs, one whose faults come at their usual moments teaches best.
    async fn usual_run(&mut self, faults: u32, messages: u32) -> Result<bool, Exhausted> {
        if faults == 0 || messages > Goal::MESSAGES {
            return Ok(false);
        }
        let tally = self.explorer.tally;
        let is_satisfied = self.pass(faults, messages, Reach::Usual).await?;
        if !is_satisfied {
            // The next pass has these runs again.
            self.explorer.tally = tally;
        }
        Ok(is_satisfied)
    }

    async fn pass(&mut self, faults: u32, messages: u32, reach: Reach) -> Result<bool, Exhausted> {
        let runs = self.explorer.tally.runs;
        self.explorer.meter.progress.set(Progress { runs, faults, messages, ..Progress::default() });
        self.explorer.pass(with_messages(&self.set_up, messages), faults, reach).await
    }

    /// Finds the fewest messages that a way needs, between a count that is too few and one that is enough.
    async fn shorten(&mut self, way: Way, faults: u32, mut counts: std::ops::Range<u32>, reach: Reach) {
        let remaining = self.explorer.meter.remaining();
        self.explorer.meter.allow(self.explorer.goal.steps_allowed());
        self.explorer.shortening = Some(way);
        while let Some(messages) = between(counts.start, counts.end) {
            match self.pass(faults, messages, reach).await {
                Ok(true) => counts.end = messages,
                Ok(false) => counts.start = messages,
                Err(Exhausted) => break,
            }
        }
        self.explorer.shortening = None;
        self.explorer.meter.allow(remaining);
    }

    /// The scenario's own run for each way in which it breaks, without what it does not need for that.
    async fn own_runs(&mut self, scenario: &Scenario, setup: &Setup) -> Vec<Broken> {
        let goal = self.explorer.goal;
        // A purge is an operator's choice to lose what is in dead/.
        let wanted =
            |verb: Verb| if verb.is_fault() { goal.kinds.contains(&verb) } else { verb != Verb::Purge };
        let mut own = with_messages(&self.set_up, scenario.publisher.messages.min(workload(scenario)));
        own.actions = scenario.actions.iter().filter(|action| wanted(action.verb)).cloned().collect();
        own.actions.retain(|action| goal.unbinds_alone || !unbinds_a_sibling(action, setup));
        if own.actions.is_empty() {
            return Vec::new();
        }
        self.explorer.meter.allow(SIDE_STEPS);
        self.explorer.tally.runs += 1;
        let mut runs = Vec::new();
        for way in self.explorer.replay(own.clone()).await.unwrap_or_default() {
            let mut broken = Broken { scenario: own.clone(), way };
            // If the steps run out, it stays as short as it has become.
            let _ = self.cut_down(&mut broken).await;
            runs.push(broken);
        }
        runs
    }

    async fn cut_down(&mut self, broken: &mut Broken) -> Result<(), Exhausted> {
        for index in (0..broken.scenario.actions.len()).rev() {
            let mut shorter = broken.scenario.clone();
            shorter.actions.remove(index);
            self.keep_if_broken(shorter, broken).await?;
        }
        let mut too_few = 0;
        while let Some(messages) = between(too_few, broken.scenario.publisher.messages) {
            if !self.keep_if_broken(with_messages(&broken.scenario, messages), broken).await? {
                too_few = messages;
            }
        }
        Ok(())
    }

    async fn keep_if_broken(&mut self, scenario: Scenario, broken: &mut Broken) -> Result<bool, Exhausted> {
        let is_broken = self.explorer.replay(scenario.clone()).await?.contains(&broken.way);
        if is_broken {
            broken.scenario = scenario;
        }
        Ok(is_broken)
    }
}
