//! Marks a hand-in by running it again under the teacher's file. The guide judges, as it does in the lab.

use std::collections::HashMap;
use std::rc::Rc;

use super::hand_in::{HandIn, fingerprint};
use super::reach::Reach;
use super::{Marks, Row};
use crate::diagram::Diagram;
use crate::guide::{Guide, search_set_up};
use crate::job::Meter;
use crate::run::Run;
use crate::say;
use crate::scenario::Scenario;
use crate::scenario::guide::Needs;
use crate::session::{Experiment, record};

/// A run may take this many steps, or else [`LONGER_MAX`] times as many as the teacher's has events.
const RUN_STEPS_MAX: u64 = 1_000_000;
const LONGER_MAX: u64 = 100;
/// One file may have this many runs of the greatest length.
const LONG_RUNS_MAX: u64 = 4;
/// No further search is started for a file that has had this many steps of the finder's.
const SEARCH_STEPS_MAX: u64 = 100_000_000;
const SEARCH_SLICE_STEPS: u64 = 2_000;

/// The goals that one run or one search meets.
#[derive(Default)]
struct Verdict {
    met: Vec<bool>,
    /// Whether the lab's controls can make it. If not, it was not judged.
    is_in_reach: bool,
    /// Charged to every file that has this run, even when it is cached, so that the order of files changes no mark.
    steps: u64,
}

pub struct Grader {
    /// The teacher's guide, with no progress. Each run is judged by a copy.
    guide: Guide,
    fingerprint: String,
    reach: Reach,
    run_steps_max: u64,
    /// A class tries the same few things, so each is judged once. A run's key is its text, and a search's its set-up.
    runs: HashMap<String, Rc<Verdict>>,
    searches: HashMap<String, Rc<Verdict>>,
}

impl Grader {
    /// An error says why this file cannot be marked by.
    pub async fn new(written: &Scenario, meter: &Meter) -> Result<Grader, String> {
        if written.view.student_copy {
            return Err(say!(homework_needs_answers));
        }
        if !written.is_guided() {
            return Err(say!(homework_nothing_to_mark));
        }
        let recording = record(written.clone(), meter).await;
        Ok(Grader {
            guide: Guide::new(&recording, &Diagram::in_slices(&recording, None, meter).await),
            fingerprint: fingerprint(written),
            reach: Reach::of(written),
            run_steps_max: RUN_STEPS_MAX.max(recording.events.len() as u64 * LONGER_MAX),
            runs: HashMap::new(),
            searches: HashMap::new(),
        })
    }

    /// A table with a column for each item, and no rows yet.
    pub fn marks(&self) -> Marks {
        Marks::of(self.guide.written())
    }

    /// `text` is the file's, or why that could not be read.
    pub async fn mark(&mut self, file: &str, text: Result<&str, &str>, meter: &Meter) -> Row {
        let mut row = Row { file: file.to_owned(), ..Row::default() };
        meter.spend(text.map_or(1, str::len) as u64).await;
        let marked = match text.map_err(str::to_owned).and_then(HandIn::read) {
            Ok(hand_in) => {
                row.name.clone_from(&hand_in.name);
                self.items(&hand_in, meter).await
            }
            Err(cause) => Err(cause),
        };
        match marked {
            Ok((items, note)) => Row { items: Some(items), note, ..row },
            Err(note) => Row { note, ..row },
        }
    }

    /// Whether each question is right and each goal met, with a note if some runs had to be left out.
    async fn items(&mut self, hand_in: &HandIn, meter: &Meter) -> Result<(Vec<bool>, String), String> {
        let mut items = self.questions(hand_in)?;
        let tried = hand_in.runs.iter().map(|text| Scenario::from_toml(text).map(|run| (text, run)));
        let tried = tried.collect::<Result<Vec<_>, _>>();
        let tried = tried.map_err(|error| say!(homework_bad_run, cause = error.cause))?;

        let mut met = vec![false; self.guide.progress.met.len()];
        let needs_finder =
            Vec::from_iter(self.guide.written().tasks.iter().map(|it| it.needs == Needs::Finder));
        let (mut run_steps, mut search_steps, mut is_cut_short, mut is_in_reach) = (0, 0, false, true);
        // The last runs are the likeliest to meet a goal.
        for (text, run) in tried.iter().rev() {
            let is_open = |by_finder: bool| {
                met.iter()
                    .enumerate()
                    .any(|(index, met)| !met && (needs_finder.get(index) == Some(&true)) == by_finder)
            };
            let (wants_run, wants_search) = (is_open(false), is_open(true));
            let mut verdicts = Vec::new();
            if wants_run && run_steps < self.run_steps_max * LONG_RUNS_MAX {
                let verdict = self.run(text, run, meter).await;
                run_steps += verdict.steps;
                is_cut_short |= verdict.steps > self.run_steps_max;
                verdicts.push(verdict);
            }
            if wants_search && search_steps < SEARCH_STEPS_MAX {
                let verdict = self.search(run, meter).await;
                search_steps += verdict.steps;
                verdicts.push(verdict);
            }
            is_cut_short |= verdicts.len() < usize::from(wants_run) + usize::from(wants_search);
            for verdict in verdicts {
                is_in_reach &= verdict.is_in_reach;
                met.iter_mut().zip(&verdict.met).for_each(|(met, now)| *met |= now);
            }
        }
        let note = match () {
            () if !met.contains(&false) => String::new(),
            () if is_cut_short => say!(homework_too_long),
            () if !is_in_reach => say!(homework_out_of_reach),
            () => String::new(),
        };
        items.extend(met);
        Ok((items, note))
    }

    fn questions(&self, hand_in: &HandIn) -> Result<Vec<bool>, String> {
        let (written, HandIn { title, answers, .. }) = (self.guide.written(), hand_in);
        if hand_in.assignment != self.fingerprint {
            return Err(match title.is_empty() || *title == written.title {
                true => say!(homework_other_wording),
                false => say!(homework_other_assignment, title = title),
            });
        }
        let is_right = |(index, answer): (usize, &Option<usize>)| {
            let offered = 1..=written.questions.get(index)?.answers.len();
            answer.map_or(Some(false), |it| offered.contains(&it).then(|| self.guide.is_right(index, it - 1)))
        };
        let items: Option<Vec<bool>> = answers.iter().enumerate().map(is_right).collect();
        items.filter(|items| items.len() == written.questions.len()).ok_or_else(|| say!(homework_bad_answers))
    }

    /// The teacher's file with the learner's settings and presses. All else in `run` is ignored.
    fn under_the_assignment(&self, run: &Scenario) -> Option<Scenario> {
        let written = self.guide.written();
        Experiment::towards(written, run).over(written).checked().ok().filter(|it| self.reach.has_set_up(it))
    }

    async fn run(&mut self, text: &str, run: &Scenario, meter: &Meter) -> Rc<Verdict> {
        if let Some(known) = self.runs.get(text) {
            return known.clone();
        }
        let mut verdict = Verdict::default();
        if let Some(scenario) = self.under_the_assignment(run).filter(|it| self.reach.has_presses(it)) {
            verdict.is_in_reach = true;
            let mut run = Run::new(scenario);
            while verdict.steps <= self.run_steps_max && run.stride() {
                let steps = run.sim.events().len().max(1) as u64;
                verdict.steps += steps;
                meter.spend(steps).await;
            }
            if run.ending().is_some() {
                let mut guide = self.guide.clone();
                guide.judge(&run);
                guide.see_the_end();
                verdict.met = guide.progress.met;
            }
        }
        self.runs.entry(text.to_owned()).or_insert(verdict.into()).clone()
    }

    async fn search(&mut self, run: &Scenario, meter: &Meter) -> Rc<Verdict> {
        let key = run.set_up().to_toml();
        if let Some(known) = self.searches.get(&key) {
            return known.clone();
        }
        let (written, mut verdict) = (self.guide.written(), Verdict::default());
        let scenario = self.under_the_assignment(&run.set_up());
        verdict.is_in_reach = scenario.is_some();
        if let Some(scenario) = scenario.filter(|it| it.does_the_work_of(written)) {
            let mut job = search_set_up(&scenario, written);
            let finding = loop {
                match job.advance(SEARCH_SLICE_STEPS) {
                    Some(finding) => break finding,
                    None => meter.spend(SEARCH_SLICE_STEPS).await,
                }
            };
            verdict.steps = job.steps();
            if finding.holds() {
                let mut guide = self.guide.clone();
                guide.credit_finder(&scenario);
                verdict.met = guide.progress.met;
            }
        }
        self.searches.entry(key).or_insert(verdict.into()).clone()
    }
}
