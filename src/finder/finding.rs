//! What a search found, and the words that claim that much and no more.

use super::{Counterexample, Goal, Progress, Seek, Tally, Threshold, Tier};
use crate::say;
use crate::scenario::{Promise, Verb, time};
use crate::words::listed;

/// Why a search that found nothing cannot say that the promises hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Steps,
    /// Some runs never came to rest, so they have no last moment and no final ledger.
    Endless,
    /// It takes more messages than a run may have to reach this.
    Messages(Threshold),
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
    /// One run for each way that was found, the fewest faults first, and last those that no setting guards against.
    pub findings: Vec<Counterexample>,
    /// Why there may be more ways than were found.
    pub limit: Option<Limit>,
    pub tally: Tally,
    /// What was gone through in full, in the order of the messages.
    pub covered: Box<[Tier]>,
    pub goal: Goal,
    /// The most messages of which `all-done` was asked.
    pub(super) workload: u32,
    /// Whether it tried every kind of fault that a search does unless told otherwise.
    pub(super) usual_kinds: bool,
    /// The kinds that were left out because the broker's makers never describe them.
    pub(super) undocumented: Vec<Verb>,
    /// Whether it could have unbound one of several queues, and was asked not to.
    pub(super) spared_siblings: bool,
    /// The APIs whose calls may repeat.
    pub(super) excused: Vec<String>,
    /// The faults with which the scenario's own actions break a promise, if they are more than the goal's.
    pub own_run_breaks_with: Option<u32>,
}

fn words_of(verbs: &[Verb]) -> String {
    listed(&verbs.iter().map(|verb| verb.word()).collect::<Vec<_>>())
}

impl Progress {
    pub fn sentence(&self) -> String {
        let (faults, messages) =
            (say!(count_faults, faults = self.faults), say!(count_messages, messages = self.messages));
        say!(finder_progress, faults = faults, messages = messages, runs = say!(count_runs, runs = self.runs))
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
            Verdict::Broken(found) => found.headline(),
            Verdict::Stopped(_) => say!(finder_no_verdict),
            Verdict::Holds if self.goal.accepted.is_empty() => self.claim(),
            Verdict::Holds => say!(review_holds_otherwise, verdict = self.claim()),
        }
    }

    /// The most that this search could claim, as in "It holds with up to 2 faults".
    pub(super) fn claim(&self) -> String {
        let faults = self.goal.faults;
        match (self.usual_kinds || faults == 0, self.spared_siblings) {
            (true, false) => say!(finder_holds, faults = faults),
            (true, true) => say!(finder_holds_unless_unbound, faults = faults),
            (false, false) => say!(finder_holds_chosen, faults = faults),
            (false, true) => say!(finder_holds_chosen_unless_unbound, faults = faults),
        }
    }

    /// For a search that found nothing: the limit at which it stopped, or the promises kept and how far it looked.
    pub fn in_brief(&self) -> String {
        let kept = self.kept().into_iter().map(|it| it.1).chain(self.searched().into_iter().take(1));
        self.limit.map_or_else(|| Vec::from_iter(kept).join(" "), Limit::sentence)
    }

    /// What was searched, what the runs were like, and what was not tried, in one piece.
    pub fn coverage(&self) -> String {
        let sentences = match self.counterexample().filter(|_| self.goal.seek != Seek::All) {
            Some(found) => {
                let (runs, messages) =
                    (say!(count_runs, runs = self.tally.runs), found.scenario.message_count());
                let size = say!(finder_found, runs = runs, messages = messages);
                [size].into_iter().chain(found.has_no_fix.then(|| say!(review_no_guard))).collect()
            }
            None => [
                Vec::from_iter(self.limit.map(Limit::sentence)),
                self.searched(),
                self.kept().into_iter().map(|it| it.1).collect(),
                self.unfinished(),
                self.left_out(),
                Vec::from_iter(self.beyond()),
            ]
            .concat(),
        };
        sentences.join(" ")
    }

    pub(super) fn searched(&self) -> Vec<String> {
        let runs = say!(count_runs, runs = self.tally.runs);
        // The tiers of 1, 2, 3... messages that all had as many faults as any.
        let follows = |(messages, tier): &(u32, &Tier)| {
            tier.messages == *messages && tier.faults == self.covered[0].faults && !tier.ends_only
        };
        let (short, longer) = self.covered.split_at((1..).zip(&self.covered).take_while(follows).count());
        let is_complete = self.verdict != Verdict::Stopped(Limit::Endless);
        let mut sentences = vec![match short.last().filter(|_| is_complete) {
            Some(tier) => say!(
                finder_searched,
                runs = runs,
                faults = tier.faults,
                messages = say!(count_messages, messages = tier.messages)
            ),
            None => say!(finder_tried, runs = runs),
        }];
        let describe = |tier: &Tier| match say!(count_messages, messages = tier.messages) {
            messages if tier.ends_only && tier.faults > 0 => {
                say!(finder_tier_ends, messages = messages, faults = tier.faults)
            }
            messages => say!(finder_tier, messages = messages, faults = tier.faults),
        };
        let longer: Vec<String> = longer.iter().filter(|_| is_complete).map(describe).collect();
        sentences.extend((!longer.is_empty()).then(|| say!(finder_longer_runs, tiers = longer.join("; "))));
        sentences.extend(self.tally.lengths.map(|(shortest, longest)| match shortest == longest {
            true => say!(finder_length, length = time::rounded(longest)),
            false => {
                say!(finder_lengths, shortest = time::rounded(shortest), longest = time::rounded(longest))
            }
        }));
        sentences
    }

    /// Each promise that no run broke, with the sentence that says so.
    pub fn kept(&self) -> Vec<(Promise, String)> {
        let is_kept = |promise: &&Promise| {
            self.findings.iter().all(|found| found.promise != **promise)
                && self.goal.accepted.iter().all(|name| !name.starts_with(promise.word()))
        };
        let sentence = |promise: &Promise| match promise {
            Promise::AllDone => say!(finder_kept_all_done, messages = self.workload),
            Promise::NoLoss => say!(finder_kept_no_loss),
            Promise::NoDuplicates if self.excused.is_empty() => say!(finder_kept_no_duplicates),
            Promise::NoDuplicates => say!(finder_kept_no_duplicates_but, apis = listed(&self.excused)),
            Promise::NoStuck => say!(finder_kept_no_stuck),
            Promise::InOrder => say!(finder_kept_in_order),
        };
        self.goal.promises.iter().filter(is_kept).map(|promise| (*promise, sentence(promise))).collect()
    }

    /// That the scenario's own run breaks a promise with more faults than were asked for, if it does.
    pub(super) fn beyond(&self) -> Option<String> {
        self.own_run_breaks_with.map(|faults| say!(finder_own_run, faults = faults))
    }

    /// What breaks no promise, and still leaves a message undone.
    pub(super) fn unfinished(&self) -> Vec<String> {
        let Tally { with_dead, with_failed, backlog, .. } = self.tally;
        let backlog = backlog
            .map(|messages| say!(finder_backlog, messages = say!(count_messages, messages = messages)));
        let dead = (with_dead > 0).then(|| say!(finder_dead, runs = say!(count_runs, runs = with_dead)));
        backlog
            .into_iter()
            .chain(dead)
            .chain(
                (with_failed > 0).then(|| say!(finder_failed, runs = say!(count_runs, runs = with_failed))),
            )
            .collect()
    }

    pub(super) fn left_out(&self) -> Vec<String> {
        let has_faults = self.goal.faults > 0;
        let sentences = [
            (has_faults && !self.usual_kinds).then(|| say!(finder_kinds, kinds = words_of(&self.goal.kinds))),
            (has_faults && !self.undocumented.is_empty())
                .then(|| say!(finder_undocumented, kinds = words_of(&self.undocumented))),
            self.spared_siblings.then(|| say!(finder_spared_siblings)),
            (has_faults && self.tally.lengths.is_some())
                .then(|| say!(finder_few_lengths, messages = Goal::EVERY_LENGTH_MESSAGES)),
            has_faults.then(|| say!(finder_not_tried)),
        ];
        sentences.into_iter().flatten().collect()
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

    pub fn sentence(self) -> String {
        match self {
            Limit::Steps => say!(finder_limit_steps),
            Limit::Endless => say!(finder_limit_endless),
            Limit::Messages(Threshold::LengthLimit) => say!(finder_limit_length),
            Limit::Messages(Threshold::Capacity) => say!(finder_limit_capacity),
            Limit::Messages(Threshold::Key) => say!(finder_limit_key),
            Limit::Messages(Threshold::RequestedAck) => say!(finder_limit_requested_ack),
        }
    }
}
