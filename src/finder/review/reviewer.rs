//! Makes a review in slices, so that each part can be shown as soon as it is known.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use super::assumed::assumed;
use super::diagram::diagram;
use super::own_fix::OwnFixes;
use super::{Review, Risk, Sought, sorted};
use crate::finder::fix::{goal_of_a_fix, smallest_fix};
use crate::finder::job::Meter;
use crate::finder::search::find;
use crate::finder::{Finding, Fix, Goal, Job, Progress, Seek};
use crate::say;
use crate::scenario::{GivenKeys, Scenario};

/// What a reviewer is working on. The stages come in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd)]
pub enum Stage {
    #[default]
    Search,
    Fix,
    OwnFixes,
    Assumptions,
    Done,
}

impl Stage {
    pub fn sentence(self) -> String {
        match self {
            Stage::Search => say!(page_finder_searching),
            Stage::Fix => say!(page_finder_fixing),
            Stage::OwnFixes => say!(review_stage_own_fixes),
            Stage::Assumptions | Stage::Done => say!(review_stage_assumptions),
        }
    }
}

/// What the work shares with its owner. No borrow of it outlasts a slice.
#[derive(Default)]
struct Desk {
    stage: Cell<Stage>,
    review: RefCell<Option<Review>>,
    skips_fixes: Cell<bool>,
}

impl Desk {
    fn edit(&self, edit: impl FnOnce(&mut Review)) {
        self.review.borrow_mut().as_mut().map(edit);
    }
}

pub struct Reviewer {
    /// `None` once it is done or cancelled.
    job: Option<Job<()>>,
    desk: Rc<Desk>,
    accepted: Vec<String>,
    /// What the search had found when it was cancelled.
    unfinished: Vec<Risk>,
}

impl Reviewer {
    /// `given` has the keys that the file spells out, which are therefore not assumed.
    pub fn new(scenario: &Scenario, goal: &Goal, given: GivenKeys) -> Reviewer {
        Reviewer::start(scenario, goal, given, None)
    }

    /// The review of `mended`, which is this one's set-up with its fix. Where the search that chose the fix
    /// left nothing out, it is not made again.
    pub fn after_fix(review: &Review, mended: &Scenario, goal: &Goal, given: GivenKeys) -> Reviewer {
        let is_whole = |fix: &&Fix| {
            fix.shortfall(&review.search.goal).is_none()
                && fix.finding.goal.accepted.is_empty()
                && review.risks.iter().all(|risk| fix.mends(&risk.found))
        };
        Reviewer::start(mended, goal, given, review.fix.found().filter(is_whole).map(|it| it.finding.clone()))
    }

    fn start(scenario: &Scenario, goal: &Goal, given: GivenKeys, known: Option<Finding>) -> Reviewer {
        let (desk, accepted) = (Rc::new(Desk::default()), goal.accepted.clone());
        let (scenario, goal, own) = (scenario.clone(), goal.clone(), desk.clone());
        let job = Job::new(async move |meter| work(&scenario, &goal, &given, known, &own, meter).await);
        Reviewer { job: Some(job), desk, accepted, unfinished: Vec::new() }
    }

    /// See [`Job::use_every_core`].
    #[cfg(not(target_arch = "wasm32"))]
    pub fn use_every_core(&self) {
        self.job.iter().for_each(Job::use_every_core);
    }

    pub fn without_fixes(self) -> Reviewer {
        self.desk.skips_fixes.set(true);
        self
    }

    /// Works for about `steps` simulator steps, and says whether the work is over.
    pub fn advance(&mut self, steps: u64) -> bool {
        if self.job.as_mut().is_some_and(|job| job.advance(steps).is_some()) {
            self.job = None;
        }
        self.job.is_none()
    }

    /// Stops the work, and keeps what it has shown.
    pub fn cancel(&mut self) {
        self.unfinished = self.risks();
        self.job = None;
    }

    /// Does all the work that is left. It must not have been cancelled.
    pub fn finish(mut self) -> Review {
        self.advance(u64::MAX);
        self.desk.review.take().expect("the work ends with a review")
    }

    pub fn stage(&self) -> Stage {
        self.desk.stage.get()
    }

    /// That of the search under way. `None` once the work is over.
    pub fn progress(&self) -> Option<Progress> {
        self.job.as_ref().map(Job::progress)
    }

    /// As much as is known, once the search has ended.
    pub fn review(&self) -> Option<Ref<'_, Review>> {
        Ref::filter_map(self.desk.review.borrow(), Option::as_ref).ok()
    }

    /// The findings so far, without those that are accepted.
    pub fn risks(&self) -> Vec<Risk> {
        match (self.review(), &self.job) {
            (Some(review), _) => review.risks.clone(),
            (None, Some(job)) => sorted(job.found(), &self.accepted).0,
            (None, None) => self.unfinished.clone(),
        }
    }
}

async fn work(
    scenario: &Scenario,
    goal: &Goal,
    given: &GivenKeys,
    known: Option<Finding>,
    desk: &Desk,
    meter: &Meter,
) {
    let search = match known {
        Some(search) => search,
        None => find(scenario, &Goal { seek: Seek::All, accepted: Vec::new(), ..goal.clone() }, meter).await,
    };
    let search_steps = meter.spent();
    let mut review = Review::of(scenario, search, &goal.accepted, given);
    for risk in review.risks.iter_mut().chain(&mut review.accepted) {
        risk.diagram = diagram(&risk.found.scenario, meter).await;
    }
    desk.review.replace(Some(review.clone()));
    if !review.risks.is_empty() && !desk.skips_fixes.get() {
        mend(&review, &goal.accepted, search_steps, desk, meter).await;
    }
    if review.limit().is_none() {
        desk.stage.set(Stage::Assumptions);
        let assumed = assumed(scenario, &review.search, given, search_steps, meter).await;
        desk.edit(|review| review.assumed = Some(assumed));
    }
    desk.stage.set(Stage::Done);
}

/// The fix for all comes first, since each finding's own fix is nearly always a part of it.
async fn mend(review: &Review, accepted: &[String], search_steps: u64, desk: &Desk, meter: &Meter) {
    let Review { scenario, search, risks, .. } = review;
    desk.stage.set(Stage::Fix);
    let asked = Goal { accepted: accepted.to_vec(), ..search.goal.clone() };
    let mut goal = goal_of_a_fix(scenario, &asked, meter).await;
    let fix = smallest_fix(scenario, &goal, &search.findings, meter).await;
    if let Some(fix) = &fix {
        desk.edit(|review| review.fix = Sought::Found(fix.clone()));
    }
    desk.stage.set(Stage::OwnFixes);
    let (mut own_fixes, mut unmended) =
        (OwnFixes::new(review, goal.clone(), fix.as_ref(), search_steps, meter), Vec::new());
    for (index, Risk { found, .. }) in risks.iter().enumerate() {
        let own = own_fixes.of(found).await;
        unmended.extend((own.is_none() && !found.has_no_fix).then(|| found.way.name()));
        desk.edit(|review| review.risks[index].fix = Sought::of(own));
    }
    if fix.is_none() {
        // What nothing mends must not keep the others from their fix.
        let is_worth_trying = !unmended.is_empty();
        goal.accepted.extend(unmended);
        let rest = match is_worth_trying {
            true => smallest_fix(scenario, &goal, &search.findings, meter).await,
            false => None,
        };
        desk.edit(|review| review.fix = Sought::of(rest));
    }
}
