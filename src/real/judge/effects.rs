//! Puts each effect in its place in a log. The proxy cannot see work, so only the counts say when it was done.

use crate::real::log::{Handling, Log, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    /// It comes just before this entry.
    pub before: Position,
    /// `None` if no delivery that the proxy followed can have led to it.
    pub delivery: Option<Position>,
}

/// `acks_early`: some run has shown that the worker acks before its work.
pub fn place(log: &Log, acks_early: bool) -> Vec<Effect> {
    let (handlings, mut effects) = (Vec::from_iter(log.handlings()), Vec::<Effect>::new());
    for number in 1..=log.effects() {
        let (shown, ..) = log.counts().find(|(.., count)| *count >= number).expect("it was counted");
        // It had not been done when this entry was made.
        let undone_at = log.counts().filter(|(at, _, count)| *count < number && *at < shown);
        let undone_at = undone_at.map(|(_, since, _)| since).max().unwrap_or(0);
        let may_precede = |position: &Position| *position >= undone_at;
        let earlier = || handlings.iter().filter(|it| it.delivery < shown);
        let is_free = |it: &&Handling| effects.iter().all(|effect| effect.delivery != Some(it.delivery));
        let doubts = |it: &&Handling| {
            let had_finished = !acks_early && it.acked.is_some_and(|acked| !may_precede(&acked));
            (had_finished, !it.auto_ack && it.acked.is_none())
        };
        let possible = earlier().filter(is_free).filter(|it| it.stopped.as_ref().is_none_or(may_precede));
        let handling = possible.min_by_key(doubts).or_else(|| earlier().next_back());
        let ends = handling.into_iter().flat_map(|it| [it.acked.filter(|_| !acks_early), it.stopped]);
        let before = ends.flatten().filter(may_precede).fold(shown, Position::min);
        effects.push(Effect { before, delivery: handling.map(|it| it.delivery) });
    }
    effects
}
