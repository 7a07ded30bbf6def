//! The order of a search's passes, which is what makes its first find of each way a smallest one.

use std::ops::Range;

use super::alike::Sample;
use super::batch::Ends;
use super::finds::Finds;
use super::job::{Exhausted, Meter};
use super::judge::Judge;
use super::own_run::OwnRun;
use super::pass::pass;
use super::plan::{Plan, between, with_messages, workload};
use super::rules::{Reach, Rules};
use super::{Finding, Goal, Job, Limit, Progress, Seek, Tier, Verdict, Way};
use crate::scenario::{Scenario, Verb, View};
use crate::sim::Setup;

/// Looks for the runs of this set-up that break the goal's promises.
///
/// The faults are the search's own. The scenario's actions are one more run to try.
pub fn search(scenario: &Scenario, goal: &Goal) -> Job<Finding> {
    let (scenario, goal) = (scenario.clone(), goal.clone());
    Job::new(async move |meter| find(&scenario, &goal, meter).await)
}

/// Whether a scenario, run as it stands, breaks in a way that the goal seeks.
pub(super) async fn breaks(
    scenario: Scenario,
    goal: &Goal,
    workload: u32,
    meter: &Meter,
) -> Result<bool, Exhausted> {
    Ok(Judge::new(goal, workload).ways_of(scenario, meter).await?.iter().any(|way| goal.seeks(way)))
}

pub(super) async fn find(scenario: &Scenario, goal: &Goal, meter: &Meter) -> Finding {
    let mut goal = goal.clone();
    goal.promises.retain(|promise| scenario.can_promise(*promise));
    goal.promises.sort_by_key(|promise| *promise as u8);
    goal.kinds.retain(|verb| verb.is_fault() && scenario.admits(*verb));
    if goal.kinds.is_empty() {
        goal.faults = 0;
    }
    let (setup, set_up) = (Setup::new(scenario.set_up()), with_names_and_view(scenario));
    let (plan, judge) = (Plan::new(&setup, workload(scenario), &goal), Judge::new(&goal, workload(scenario)));
    let own = OwnRun::all(scenario, &set_up, &setup, judge, meter).await;
    let samples = [Sample::new(&setup, set_up.clone(), &goal), Sample::whole(&setup, set_up)];
    let mut search = Search::new(judge, &samples[0], meter);
    let mut searched = search.run(&plan, own.as_deref()).await;
    if search.finds.is_sample_unlike {
        search = Search::new(judge, &samples[1], meter);
        searched = search.run(&plan, own.as_deref()).await;
    }
    let Search { finds, covered, .. } = search;
    let limit = match searched {
        _ if finds.is_satisfied() => None,
        _ if finds.met_endless => Some(Limit::Endless),
        Err(Exhausted) => Some(Limit::Steps),
        Ok(()) => plan.out_of_reach.map(Limit::Messages),
    };
    let Finds { list: findings, tally, .. } = finds;
    let verdict = match (findings.first(), limit) {
        (Some(first), _) => Verdict::Broken(Box::new(first.clone())),
        (None, Some(limit)) => Verdict::Stopped(limit),
        (None, None) => Verdict::Holds,
    };
    let beyond = own.iter().flatten().map(OwnRun::faults).filter(|faults| *faults > goal.faults).min();
    let (covered, workload) = (covered.into(), judge.workload);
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

struct Search<'a> {
    sample: &'a Sample<'a>,
    meter: &'a Meter,
    finds: Finds<'a>,
    /// The tiers that have been gone through, each with the faults that it has had so far.
    covered: Vec<Tier>,
}

impl<'a> Search<'a> {
    fn new(judge: Judge<'a>, sample: &'a Sample, meter: &'a Meter) -> Search<'a> {
        Search { sample, meter, finds: Finds::new(judge, sample, meter), covered: Vec::new() }
    }

    async fn run(&mut self, plan: &Plan, own: Option<&[OwnRun]>) -> Result<(), Exhausted> {
        let (goal, mut searched) = (self.finds.judge.goal, Ok(()));
        self.finds.tally.runs += u64::from(own.is_some());
        self.meter.found.take();
        self.meter.allow(goal.steps_allowed());
        for faults in 0..=goal.faults {
            if searched.is_ok() && !self.finds.is_satisfied() {
                searched = self.try_tiers(plan, faults).await;
            }
            for own in own.into_iter().flatten().filter(|own| own.faults() == faults) {
                self.finds.add(&own.scenario, &own.way).await;
            }
        }
        searched
    }

    /// The runs with this many faults, those with the fewest messages first.
    async fn try_tiers(&mut self, plan: &Plan, faults: u32) -> Result<(), Exhausted> {
        let mut too_few = 0;
        for &tier in plan.tiers.iter().filter(|tier| tier.faults >= faults) {
            let (known, reach) =
                (self.finds.ways(), if tier.ends_only { Reach::Ends } else { Reach::Everywhere });
            let mut ends = self.usual_runs(faults, tier.messages).await?;
            if !self.finds.is_satisfied() {
                self.pass(faults, tier.messages, reach, &mut ends).await?;
            }
            for way in self.finds.ways().into_iter().filter(|way| !known.contains(way)) {
                self.shorten(way, faults, too_few..tier.messages, reach).await;
            }
            if self.finds.is_satisfied() {
                break;
            }
            too_few = tier.messages;
            match self.covered.iter_mut().find(|covered| covered.messages == tier.messages) {
                Some(covered) => covered.faults = faults,
                None => self.covered.push(Tier { faults, ..tier }),
            }
        }
        Ok(())
    }

    /// Of equally short runs, one whose faults come at their usual moments teaches best.
    async fn usual_runs(&mut self, faults: u32, messages: u32) -> Result<Ends, Exhausted> {
        let mut ends = Ends::default();
        if faults > 0 && messages <= Goal::MESSAGES {
            let tally = self.finds.tally;
            self.pass(faults, messages, Reach::Usual, &mut ends).await?;
            if !self.finds.is_satisfied() {
                // The next pass has these runs again.
                self.finds.tally = tally;
            }
        }
        Ok(ends)
    }

    async fn pass(
        &mut self,
        faults: u32,
        messages: u32,
        reach: Reach,
        ends: &mut Ends,
    ) -> Result<(), Exhausted> {
        self.meter.progress.set(Progress {
            runs: self.finds.tally.runs,
            faults,
            messages,
            ..Progress::default()
        });
        let scenario = with_messages(&self.sample.set_up, messages);
        pass(
            Rules::new(self.finds.judge, scenario, reach, &self.sample.ranks),
            faults,
            &mut self.finds,
            ends,
            self.meter,
        )
        .await
    }

    /// Finds the fewest messages that a way needs, between a count that is too few and one that is enough.
    async fn shorten(&mut self, way: Way, faults: u32, mut counts: Range<u32>, reach: Reach) {
        let goal = Goal { seek: Seek::Only(way), ..self.finds.judge.goal.clone() };
        // It has steps of its own, and what it finds shows only once it is kept.
        let meter = self.meter.part();
        meter.allow(goal.steps_allowed());
        meter.uses_threads.set(self.meter.uses_threads.get());
        while let Some(messages) = between(counts.start, counts.end) {
            let mut search = Search::new(Judge { goal: &goal, ..self.finds.judge }, self.sample, &meter);
            search.finds.met_endless = self.finds.met_endless;
            match (search.pass(faults, messages, reach, &mut Ends::default()).await, search.finds.list.pop())
            {
                (_, Some(shorter)) => {
                    counts.end = messages;
                    self.finds.keep(shorter);
                }
                (Ok(()), None) => counts.start = messages,
                (Err(Exhausted), None) => break,
            }
        }
    }
}
