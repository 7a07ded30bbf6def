//! A story's chapters: the run that a learner's moves make, and what to say of it.

use super::edits::{between, is_in_force, parsed};
use crate::run::Run;
use crate::scenario::Scenario;
use crate::scenario::guide::{Chapter, Move};

/// One chapter of a scenario.
#[derive(Clone, Copy)]
pub struct Story<'a> {
    written: &'a Scenario,
    index: usize,
}

impl<'a> Story<'a> {
    pub fn at(written: &'a Scenario, index: usize) -> Option<Story<'a>> {
        (index < written.chapters.len()).then_some(Story { written, index })
    }

    pub fn chapter(self) -> &'a Chapter {
        &self.written.chapters[self.index]
    }

    /// The run with these moves made. The switches of the chapters before are on, and their presses are over.
    pub fn run_with(self, made: &[bool]) -> Result<Scenario, String> {
        let earlier = self.written.chapters[..self.index].iter().flat_map(|chapter| &chapter.moves);
        let own = self.chapter().moves.iter().zip(made).filter(|(_, made)| **made).map(|(it, _)| it);
        let set: Vec<String> = earlier.chain(own.clone()).flat_map(|it| it.set.clone()).collect();
        let mut scenario = self.written.with_all(&set)?;
        scenario.actions.extend(own.flat_map(|it| it.actions.clone()));
        scenario.expects.clear();
        scenario.checked().map_err(|error| error.cause)
    }

    /// Which moves have been made in `shown`. `None` if it is not a run of this chapter.
    pub fn moves_made(self, shown: &Scenario) -> Option<Vec<bool>> {
        let is_made = |it: &Move| {
            parsed(&it.set).iter().all(|edit| is_in_force(edit, shown))
                && it.actions.iter().all(|action| shown.actions.contains(action))
        };
        let made: Vec<bool> = self.chapter().moves.iter().map(is_made).collect();
        let expected = self.run_with(&made).ok()?;
        let same_actions = expected.actions.len() == shown.actions.len()
            && expected.actions.iter().zip(&shown.actions).all(|(one, other)| one.is_same_as(other));
        (same_actions && between(&expected, shown).is_empty()).then_some(made)
    }

    /// The moves after one is pressed. A switch goes on or off at any time, and a button waits for all before it.
    pub fn after_press(self, made: &[bool], pressed: usize) -> Option<Vec<bool>> {
        let (moves, mut made) = (&self.chapter().moves, made.to_vec());
        made[pressed] = !(moves.get(pressed)?.is_switch() && made[pressed]);
        let first_unmade = made.iter().position(|made| !made).unwrap_or(made.len());
        if !moves[pressed].is_switch() && first_unmade < pressed {
            return None;
        }
        for (made, later) in made.iter_mut().zip(moves).skip(first_unmade) {
            *made &= later.is_switch();
        }
        Some(made)
    }

    /// The move whose words describe this finished run: the last, if all were made in order and it shows what it expects.
    pub fn outcome(self, run: &Run) -> Option<usize> {
        let made = self.moves_made(run.scenario())?;
        let last = made.iter().rposition(|made| *made).filter(|last| !made[..*last].contains(&false))?;
        self.chapter().moves[last].expects.iter().all(|expect| run.unmet(expect).is_empty()).then_some(last)
    }

    pub fn is_won_by(self, run: &Run) -> bool {
        self.outcome(run) == Some(self.chapter().moves.len() - 1)
    }

    /// One line for each move that does not do what it says.
    pub(super) fn flaws(self) -> Vec<String> {
        let mut flaws = Vec::new();
        for (index, own) in self.chapter().moves.iter().enumerate() {
            let unmet = match self.run_with(&vec![true; index]).map(|before| self.moves_made(&before)) {
                Ok(made) if made.as_ref().is_none_or(|made| made[index]) => {
                    vec!["it is made before the learner does anything".into()]
                }
                _ => self.run_with(&vec![true; index + 1]).map_or_else(
                    |cause| vec![cause],
                    |after| match (Scenario { expects: own.expects.clone(), ..after }).checked() {
                        Ok(expected) => Run::finished(expected).unmet_expectations(),
                        Err(error) => vec![error.cause],
                    },
                ),
            };
            flaws.extend(
                unmet.iter().map(|line| format!("chapter {}, move {}: {line}", self.index + 1, index + 1)),
            );
        }
        flaws
    }
}
