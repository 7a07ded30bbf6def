//! What a learner has done, as a short text that a host can keep: `1.MARK.TRIES.TICKS`.
//!
//! That is the format's version, a mark of the guide's words, the answers tried for each question, and a
//! digit for each task. Hosts keep these for years, so version 1 must always be read as it is now.

use serde::Serialize;

use crate::scenario::Scenario;

const VERSION: &str = "1";

/// The detail of an `acklab-progress` event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Score {
    pub done: usize,
    pub total: usize,
    /// Questions that were right at the first try, and tasks that are met.
    pub correct: usize,
    pub state: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    mark: String,
    /// For each question, the answers in the order that they were tried.
    pub tried: Vec<Vec<usize>>,
    /// For each task or chapter. A guide of only steps has one: to watch its run to the end.
    pub met: Vec<bool>,
}

/// Tells one guide from another by what it asks. The standard hashers may change between releases.
pub fn mark(scenario: &Scenario) -> String {
    let questions = scenario.questions.iter();
    let asked = questions.flat_map(|it| it.answers.iter().map(|answer| &answer.say).chain([&it.ask]));
    let goals =
        scenario.tasks.iter().map(|task| &task.goal).chain(scenario.chapters.iter().map(|it| &it.title));
    let bytes = asked.chain(goals).flat_map(|text| text.bytes());
    format!("{:x}", bytes.fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into())))
}

impl Progress {
    pub fn new(scenario: &Scenario) -> Progress {
        let goals =
            (scenario.tasks.len() + scenario.chapters.len()).max(usize::from(scenario.questions.is_empty()));
        Progress {
            mark: mark(scenario),
            tried: vec![Vec::new(); scenario.questions.len()],
            met: vec![false; goals],
        }
    }

    pub fn state(&self) -> String {
        let digits = |tried: &Vec<usize>| tried.iter().map(usize::to_string).collect::<String>();
        let tries: Vec<String> = self.tried.iter().map(digits).collect();
        let ticks: String = self.met.iter().map(|met| if *met { '1' } else { '0' }).collect();
        format!("{VERSION}.{}.{}.{ticks}", self.mark, tries.join("-"))
    }

    /// `None` unless this very guide could have written `state`, with these words or under one of its earlier marks.
    pub fn read(state: &str, scenario: &Scenario) -> Option<Progress> {
        let (mut progress, state) = (Progress::new(scenario), state.trim());
        let mut parts = state.split('.').skip(1);
        let (marked, tries, ticks) = (parts.next()?, parts.next()?, parts.next()?);
        for ((tried, digits), question) in
            progress.tried.iter_mut().zip(tries.split('-')).zip(&scenario.questions)
        {
            let answer = |digit: char| digit.to_digit(question.answers.len() as u32).map(|it| it as usize);
            *tried = digits.chars().map(answer).collect::<Option<_>>()?;
        }
        progress.met.iter_mut().zip(ticks.chars()).for_each(|(met, tick)| *met = tick == '1');
        let is_known = marked == progress.mark || scenario.earlier_marks.iter().any(|it| it.trim() == marked);
        let as_saved = Progress { mark: marked.to_owned(), ..progress.clone() };
        (is_known && as_saved.state() == state).then_some(progress)
    }
}
