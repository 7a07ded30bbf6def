//! A review in words, in the parts that the page, the terminal and Markdown each lay out in their own way.

use super::{Assumption, OwnFix, Review, Risk, Sought};
use crate::finder::{Edit, Way};
use crate::say;
use crate::words::listed;

/// One line of a list: what can be typed into a file, if anything, and a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub code: Option<String>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    pub heading: String,
    /// What comes before the list, and after it.
    pub lead: Option<String>,
    pub items: Vec<Item>,
    pub notes: Vec<String>,
}

impl Section {
    /// `None` with no sentences.
    fn listing(heading: String, sentences: Vec<String>) -> Option<Section> {
        let items = Vec::from_iter(sentences.into_iter().map(|text| Item { code: None, text }));
        (!items.is_empty()).then_some(Section { heading, lead: None, items, notes: Vec::new() })
    }
}

impl Item {
    pub(super) fn of_change(change: &Edit) -> Item {
        Item { code: Some(change.spelled()), text: change.phrase() }
    }
}

impl OwnFix {
    /// What it achieves, and what it brings.
    pub fn claim(&self) -> String {
        let titles = Vec::from_iter(self.opens.iter().map(|way| say!(review_quoted, title = way.title())));
        let opens = (!titles.is_empty())
            .then(|| say!(review_own_fix_opens, count = titles.len(), titles = listed(&titles)));
        let claim = match self.faults {
            Some(faults) => say!(review_own_fix_claim, faults = faults),
            None => say!(review_own_fix_unfinished),
        };
        Vec::from_iter([claim].into_iter().chain(opens)).join(" ")
    }
}

impl Risk {
    /// Why it has no fix, if that is known.
    pub fn why_unmended(&self) -> Option<String> {
        match self.fix {
            _ if self.found.has_no_fix => Some(say!(review_no_guard)),
            Sought::NoneFound => Some(say!(review_no_own_fix)),
            Sought::NotSought | Sought::Found(_) => None,
        }
    }
}

impl Assumption {
    fn item(&self) -> Item {
        let (field, value) = self.unsafe_edit.field_and_value();
        let (value, title) = (field.show(value), self.way.title());
        let broken = say!(review_assumption, value = value, faults = self.faults, title = title);
        let alike = self.safe.len() - 1;
        let alike = (alike > 0).then(|| say!(review_assumption_alike, queues = alike));
        let text = Vec::from_iter([broken].into_iter().chain(alike)).join(" ");
        Item { code: Some(self.safe[0].spelled()), text }
    }
}

impl Review {
    /// The verdict in a few words.
    pub fn headline(&self) -> String {
        match (self.risks.len(), self.accepted.len(), self.search.limit) {
            (0, _, Some(_)) => say!(finder_no_verdict),
            (0, 0, None) => self.search.claim(),
            (0, risks, None) => say!(review_holds_but, verdict = self.search.claim(), risks = risks),
            (ways, _, Some(_)) => say!(review_ways_at_least, ways = ways),
            (ways, _, None) => say!(review_ways, ways = ways),
        }
    }

    /// What comes straight after the headline: the promises that were kept, or the limit that was reached.
    pub fn summary(&self) -> Vec<String> {
        let first = match self.search.limit {
            Some(limit) => vec![limit.sentence()],
            None if self.risks.is_empty() => self.search.kept().into_iter().map(|it| it.1).collect(),
            None => Vec::new(),
        };
        self.is_blank
            .then(|| say!(review_blank))
            .into_iter()
            .chain(first)
            .chain(self.search.beyond())
            .collect()
    }

    /// The fix for all, with its claim and its price. `None` if none was sought.
    pub fn remedy(&self) -> Option<Section> {
        let (heading, lead) = (say!(review_fix, ways = self.risks.len()), None);
        let (items, notes) = match &self.fix {
            Sought::NotSought => return None,
            Sought::NoneFound => (Vec::new(), vec![say!(page_finder_no_fix)]),
            Sought::Found(fix) => (
                fix.changes.iter().map(Item::of_change).collect(),
                self.fix_claim().into_iter().chain(fix.prices()).collect(),
            ),
        };
        Some(Section { heading, lead, items, notes })
    }

    /// What the fix for all achieves, and which findings it leaves.
    pub fn fix_claim(&self) -> Option<String> {
        let fix = self.fix.found()?;
        let left = (1..).zip(&self.risks).filter(|(_, risk)| !fix.mends(&risk.found));
        let left = Vec::from_iter(left.map(|(number, _): (u32, _)| number.to_string()));
        let left =
            (!left.is_empty()).then(|| say!(review_fix_leaves, count = left.len(), numbers = listed(&left)));
        Some(Vec::from_iter([fix.claim(&self.search.goal)].into_iter().chain(left)).join(" "))
    }

    /// The accepted risks that occur, and those that no longer do.
    pub fn acceptance(&self) -> Option<Section> {
        let occurs =
            |way: &Way| Item { code: Some(way.name()), text: say!(review_occurs, title = way.title()) };
        let is_gone = |name: &String| Item { code: Some(name.clone()), text: say!(review_gone) };
        let accepted = self.accepted.iter().map(|risk| occurs(&risk.found.way));
        let items = Vec::from_iter(accepted.chain(self.gone.iter().map(is_gone)));
        let heading = say!(review_accepted);
        (!items.is_empty()).then_some(Section { heading, lead: None, items, notes: Vec::new() })
    }

    pub fn assumptions(&self) -> Option<Section> {
        let assumed = self.assumed.as_ref()?;
        let (count, items) =
            (assumed.spelled().len(), assumed.settings.iter().map(Assumption::item).collect());
        let depth = assumed.depth.map_or_else(
            || say!(review_assumed_unfinished),
            |(faults, messages)| {
                say!(
                    review_assumed_depth,
                    faults = faults,
                    messages = say!(count_messages, messages = messages)
                )
            },
        );
        let lead = Some(say!(review_assumed_lead, count = count));
        Some(Section { heading: say!(review_assumed, count = count), lead, items, notes: vec![depth] })
    }

    /// What a verdict leaves open: outcomes that need someone's care, the search's reach, and the model's.
    pub fn scope(&self) -> Vec<Section> {
        let search = &self.search;
        let mut searched = search.searched();
        // With no finding these are the summary.
        let is_untold = !self.risks.is_empty() && search.limit.is_none();
        searched.extend(search.kept().into_iter().filter(|_| is_untold).map(|it| it.1));
        searched.extend(search.left_out());
        let provenance = self.scenario.broker.kind.provenance().to_owned();
        let model = Section::listing(say!(review_unmodelled), self.unmodelled());
        let sections = [
            Section::listing(say!(review_care), search.unfinished()),
            Section::listing(say!(review_searched), searched),
            model.map(|section| Section { notes: vec![provenance], ..section }),
        ];
        sections.into_iter().flatten().collect()
    }
}
