//! The verdict on each run, from the simulator's ledger, and what to change.

mod effects;
mod flaw;
mod transcript;

pub use flaw::Flaw;
pub use transcript::{MESSAGE, transcribe};

use super::campaign::{Absence, Attempt, Campaign, MIDWAY_WORK_MIN, Observation, Trial};
use super::log::Log;
use super::problem::spelled;
use super::{Fault, Problem};
use crate::ledger::Outcome;
use crate::run::Recording;
use crate::say;
use crate::scenario::{Fate, Promise};
use crate::words::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Holds,
    Breaks(Promise, Flaw),
    NotApplicable,
    /// The run could not be made, or did not come to rest.
    Undecided,
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Verdict::Holds => "holds",
            Verdict::Breaks(..) => "breaks",
            Verdict::NotApplicable => "not applicable",
            Verdict::Undecided => "undecided",
        }
    }
}

pub struct Judged {
    pub fault: Option<Fault>,
    pub queue: Option<String>,
    pub verdict: Verdict,
    pub why: String,
    /// `None` if no run was made, or it failed.
    pub recording: Option<Recording>,
    /// Whether the publisher exited with 0. `None` if it did not exit.
    pub believes: Option<bool>,
}

impl Judged {
    pub fn outcome(&self) -> Option<Outcome> {
        self.recording.as_ref().map(|recording| recording.ledger().outcome(MESSAGE))
    }
}

pub struct Judgement {
    pub broker_version: String,
    /// The first has no fault.
    pub results: Vec<Judged>,
}

impl Judgement {
    pub fn of(campaign: &Campaign) -> Judgement {
        // With several queues, a worker's ack says nothing of when another worker does the work.
        let shows_early_ack = |trial: &Trial, queue: &Option<String>| {
            (trial.queue == *queue || queue.is_none())
                && matches!(&trial.attempt, Attempt::Observed(it) if it.log.shows_an_early_ack())
        };
        let judge = |trial: &Trial| {
            judge(trial, campaign, campaign.trials.iter().any(|other| shows_early_ack(other, &trial.queue)))
        };
        Judgement {
            broker_version: campaign.broker_version.clone(),
            results: campaign.trials.iter().map(judge).collect(),
        }
    }

    pub fn findings(&self) -> impl Iterator<Item = (&Judged, Promise, Flaw)> {
        self.results.iter().filter_map(|it| match it.verdict {
            Verdict::Breaks(promise, flaw) => Some((it, promise, flaw)),
            _ => None,
        })
    }

    /// How many faults have this verdict.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.results.iter().filter(|it| it.fault.is_some() && it.verdict == verdict).count()
    }

    pub fn runs(&self) -> usize {
        self.results.iter().filter(|it| it.recording.is_some()).count()
    }

    /// A campaign in which no fault struck has shown nothing.
    pub fn holds(&self) -> bool {
        self.findings().next().is_none()
            && self.count(Verdict::Undecided) == 0
            && self.count(Verdict::Holds) > 0
    }
}

fn judge(trial: &Trial, campaign: &Campaign, acks_early: bool) -> Judged {
    let unseen = |verdict, why| Judged {
        fault: trial.fault,
        queue: trial.queue.clone(),
        verdict,
        why,
        recording: None,
        believes: None,
    };
    let observation = match &trial.attempt {
        Attempt::Observed(observation) => observation,
        Attempt::Skipped(absence) => return unseen(Verdict::NotApplicable, absence.sentence()),
        Attempt::Failed(failure) => {
            return unseen(Verdict::Undecided, failure.problem.sentence(campaign.timeout));
        }
    };
    let recording = transcribe(observation, campaign.workers, acks_early);
    let (outcome, log) = (recording.ledger().outcome(MESSAGE), &observation.log);
    let why = || flaw::why(&recording, log);
    let (verdict, mut why) = match observation.unrest {
        // No later event could undo a duplicate, but one could undo a loss.
        _ if outcome.breaks(Promise::NoDuplicates) => {
            (Verdict::Breaks(Promise::NoDuplicates, Flaw::NotIdempotent), why())
        }
        Some(unrest) => (Verdict::Undecided, Problem::Restless(unrest).sentence(campaign.timeout)),
        None if outcome.breaks(Promise::NoLoss) => {
            (Verdict::Breaks(Promise::NoLoss, Flaw::of_loss(&recording, log)), why())
        }
        None if outcome.fate == Fate::Stuck => {
            (Verdict::Undecided, Problem::NothingPublished.sentence(campaign.timeout))
        }
        None if has_missed(trial.fault, observation) => {
            (Verdict::NotApplicable, Absence::NeverFired.sentence())
        }
        None => (Verdict::Holds, why()),
    };
    if outcome.fate == Fate::Dead {
        why = format!("{why} {}", say!(real_kept_in, queues = listed(&Vec::from_iter(&observation.kept_in))));
    }
    if observation.needed_restart {
        why = format!("{why} {}", say!(real_needed_restart));
    }
    Judged { recording: Some(recording), believes: log.believes(), ..unseen(verdict, why) }
}

fn has_missed(fault: Option<Fault>, Observation { log, has_fired, .. }: &Observation) -> bool {
    fault.is_some() && (!has_fired || (fault == Some(Fault::KillMidway) && was_over_at_the_kill(log)))
}

fn was_over_at_the_kill(log: &Log) -> bool {
    log.handlings().next().is_some_and(|first| {
        let next_count = log.counts().find(|(_, since, _)| Some(*since) > first.stopped);
        (first.auto_ack || first.acked.is_some()) && next_count.is_some_and(|(.., effects)| effects > 0)
    })
}

impl Absence {
    fn sentence(self) -> String {
        match self {
            Absence::NoConfirms => say!(real_absent_confirms),
            Absence::NoAcks => say!(real_absent_acks),
            Absence::Alternate => say!(real_absent_alternate),
            Absence::ShortWork => say!(real_absent_work, time = spelled(MIDWAY_WORK_MIN)),
            Absence::NeverFired => say!(real_absent_moment),
        }
    }
}
