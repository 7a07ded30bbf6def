//! What a search found, and the words that claim that much and no more.

use super::{Counterexample, Goal, Progress, Tier};
use crate::analysis::counted;
use crate::scenario::Promise;

/// Why a search that found nothing cannot say that the promises hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Steps,
    /// Some runs never came to rest, so they have no last moment and no final ledger.
    Endless,
    /// This setting shows only with more messages than a run may have.
    Messages(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Holds,
    Broken(Box<Counterexample>),
    Stopped(Limit),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub verdict: Verdict,
    /// Those that were followed to their end. One that was skipped as equal to another is not counted.
    pub runs: u64,
    /// What was gone through in full, in the order of the messages.
    pub covered: Box<[Tier]>,
    pub goal: Goal,
    pub(super) all_kinds: bool,
    /// Whether it could have unbound one of several queues, and was asked not to.
    pub(super) spared_siblings: bool,
    /// The faults with which the scenario's own actions break a promise, if they are more than the goal's.
    pub own_run_breaks_with: Option<u32>,
}

/// As in "a, b and c".
pub(super) fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

fn up_to(faults: u32) -> String {
    if faults == 0 { "no fault".into() } else { format!("up to {}", counted(faults, "fault")) }
}

impl Progress {
    pub fn sentence(&self) -> String {
        let (faults, messages) = (counted(self.faults, "fault"), counted(self.messages, "message"));
        format!("Trying {faults} with {messages}: {} so far.", counted(self.runs, "run"))
    }
}

impl Finding {
    pub fn holds(&self) -> bool {
        self.verdict == Verdict::Holds
    }

    pub fn counterexample(&self) -> Option<&Counterexample> {
        match &self.verdict {
            Verdict::Broken(found) => Some(found),
            _ => None,
        }
    }

    /// The verdict in a few words.
    pub fn headline(&self) -> String {
        match &self.verdict {
            Verdict::Holds => format!("It holds with {}", self.faults_withstood()),
            Verdict::Stopped(_) => "No verdict: the search stopped at a limit".into(),
            Verdict::Broken(found) => match found.faults() {
                0 => format!("With no fault at all, {}", found.harm()),
                faults => format!("With {}, {}", counted(faults, "fault"), found.harm()),
            },
        }
    }

    /// As in "up to 2 faults", with whatever narrows that.
    pub(super) fn faults_withstood(&self) -> String {
        let kinds = if !self.all_kinds && self.goal.faults > 0 { " of the chosen kinds" } else { "" };
        let siblings = if self.spared_siblings { ", unless one queue alone is unbound" } else { "" };
        format!("{}{kinds}{siblings}", up_to(self.goal.faults))
    }

    /// Exactly what was searched, in a few sentences.
    pub fn coverage(&self) -> String {
        let runs = counted(self.runs, "run");
        let mut sentences = match &self.verdict {
            Verdict::Broken(found) => {
                let messages = counted(found.scenario.message_count(), "message");
                vec![format!("Found after {runs}, and cut down to {messages}.")]
            }
            Verdict::Holds => vec![format!("{} in {runs}, with {}.", self.promises_kept(), self.extent())],
            Verdict::Stopped(limit) => {
                vec![limit.sentence(), format!("{} in the {runs} that it tried.", self.promises_kept())]
            }
        };
        match self.verdict {
            Verdict::Holds | Verdict::Stopped(Limit::Messages(_) | Limit::Steps)
                if !self.covered.is_empty() =>
            {
                sentences
                    .extend((!self.holds()).then(|| format!("It went through all with {}.", self.extent())));
                sentences.extend(self.longer_runs());
            }
            _ => {}
        }
        if self.counterexample().is_none() && !self.all_kinds && self.goal.faults > 0 {
            let kinds: Vec<&str> = self.goal.kinds.iter().map(|kind| kind.word()).collect();
            sentences.push(format!("Faults tried: {}.", listed(&kinds)));
        }
        match self.counterexample() {
            Some(found) if found.is_past_mending => sentences.push(
                "No setting guards against the unbinding of one queue among several. To look past it, leave unbinding out of the faults."
                    .into(),
            ),
            None if self.spared_siblings => sentences.push("No queue was unbound alone.".into()),
            _ => {}
        }
        if let Some(faults) = self.own_run_breaks_with.filter(|_| self.counterexample().is_none()) {
            let faults = counted(faults, "fault");
            sentences.push(format!(
                "The scenario's own run does break a promise, with {faults}: more than were asked for."
            ));
        }
        sentences.join(" ")
    }

    fn promises_kept(&self) -> String {
        let label = |(index, promise): (usize, &Promise)| match index {
            0 => promise.label().to_owned(),
            _ => promise.label().to_ascii_lowercase(),
        };
        listed(&self.goal.promises.iter().enumerate().map(label).collect::<Vec<_>>())
    }

    /// The tiers of 1, 2, 3... messages that all had as many faults as any.
    fn unbroken_tiers(&self) -> usize {
        let follows = |(messages, tier): &(u32, &Tier)| {
            tier.messages == *messages && tier.faults == self.covered[0].faults && !tier.ends_only
        };
        (1..).zip(&self.covered).take_while(follows).count()
    }

    fn extent(&self) -> String {
        let messages = counted(self.unbroken_tiers() as u64, "message");
        match self.covered.first().map_or(0, |tier| tier.faults) {
            0 => format!("no fault and up to {messages}"),
            faults => format!("{} and {messages}", up_to(faults)),
        }
    }

    fn longer_runs(&self) -> Option<String> {
        let describe = |tier: &Tier| {
            let ends = if tier.ends_only && tier.faults > 0 { " at the first or the last" } else { "" };
            format!("{} with {}{ends}", counted(tier.messages, "message"), up_to(tier.faults))
        };
        let longer: Vec<String> = self.covered[self.unbroken_tiers()..].iter().map(describe).collect();
        (!longer.is_empty()).then(|| format!("Longer runs: {}.", longer.join("; ")))
    }
}

impl Limit {
    pub fn word(self) -> &'static str {
        match self {
            Limit::Steps => "steps",
            Limit::Endless => "endless-runs",
            Limit::Messages(_) => "messages",
        }
    }

    fn sentence(self) -> String {
        match self {
            Limit::Steps => "The search used all the steps that it was allowed.".into(),
            Limit::Endless => {
                "Some runs never come to rest, so not all of their moments could be tried.".into()
            }
            Limit::Messages(setting) => {
                format!("It takes more messages to reach the {setting} than a search can try.")
            }
        }
    }
}
