//! What a search has found so far: one run for each way, and the tally of all the others.

use super::alike::Sample;
use super::job::{Exhausted, Meter};
use super::judge::Judge;
use super::rules::Rules;
use super::{Counterexample, Seek, Tally, Way};
use crate::scenario::{Action, Scenario};

pub(super) struct Finds<'a> {
    pub judge: Judge<'a>,
    sample: &'a Sample<'a>,
    meter: &'a Meter,
    /// In the order of their finding, but with those that no setting guards against last.
    pub list: Vec<Counterexample>,
    pub tally: Tally,
    /// Whether a run has reached its horizon.
    pub met_endless: bool,
    /// Whether the whole set-up has failed to do what its sample did. The search has then stopped.
    pub is_sample_unlike: bool,
}

impl<'a> Finds<'a> {
    pub fn new(judge: Judge<'a>, sample: &'a Sample, meter: &'a Meter) -> Finds<'a> {
        let (list, tally, met_endless, is_sample_unlike) = Default::default();
        Finds { judge, sample, meter, list, tally, met_endless, is_sample_unlike }
    }

    pub fn ways(&self) -> Vec<Way> {
        self.list.iter().map(|found| found.way.clone()).collect()
    }

    pub fn is_satisfied(&self) -> bool {
        match self.judge.goal.seek {
            Seek::All => false,
            Seek::First => self.list.iter().any(|found| !found.has_no_fix),
            Seek::Only(_) => !self.list.is_empty(),
        }
    }

    /// Takes a run of the sample, in which a pass has seen this way.
    pub async fn add_run(
        &mut self,
        rules: &Rules<'_>,
        faults: Vec<Action>,
        way: &Way,
    ) -> Result<(), Exhausted> {
        // A find is worth finishing, whatever the meter says.
        let meter = self.meter.part();
        meter.allow(u64::MAX);
        let play = async |actions| {
            let scenario =
                self.sample.in_full(Scenario { actions, ..rules.scenario.clone() }, &meter).await?;
            Ok((self.judge.ways_of(scenario.clone(), &meter).await?, scenario))
        };
        let (mut ways, scenario) =
            match play(faults.iter().map(|fault| rules.rounded(fault)).collect()).await? {
                (ways, scenario) if ways.contains(way) => (ways, scenario),
                _ => play(faults).await?,
            };
        if self.sample.is_smaller() && !ways.contains(way) {
            self.is_sample_unlike = true;
            return Err(Exhausted);
        }
        assert!(
            ways.iter().any(|shown| shown.promise == way.promise),
            "an injected fault does what the same action of a file does"
        );
        // An endless run can be stopped at another point of its loop, and then has another cause.
        if ways.contains(way) {
            ways = vec![way.clone()];
        }
        for way in ways {
            self.add(&scenario, &way).await;
        }
        Ok(())
    }

    /// Takes a scenario that breaks in this way, if that is sought and new.
    pub async fn add(&mut self, scenario: &Scenario, way: &Way) {
        let goal = self.judge.goal;
        if goal.seeks(way) && !self.is_satisfied() && self.list.iter().all(|found| found.way != *way) {
            let meter = self.meter.part();
            self.keep(
                Counterexample::replayed_for(scenario.clone(), way.promise, Some(way), goal, &meter).await,
            );
        }
    }

    /// It takes the place of an earlier run of its way.
    pub fn keep(&mut self, found: Counterexample) {
        match self.list.iter_mut().find(|known| known.way == found.way) {
            Some(known) => *known = found,
            None => self.list.push(found),
        }
        self.list.sort_by_key(|found| found.has_no_fix);
        self.meter.found.replace(self.list.clone());
    }
}
