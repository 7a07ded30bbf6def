//! What a learner can do with an assignment's controls. A run that goes beyond that earns no mark.

use crate::guide::{Story, solutions};
use crate::scenario::guide::Needs;
use crate::scenario::{Change, Panel, Scenario, Service, Setting, Verb, allows};

impl Scenario {
    /// Whether a shared copy may be given this panel.
    ///
    /// Its hand-ins are marked under this file, so it gets no way to change a run that this file does not offer.
    pub fn can_hand_out(&self, panel: Panel) -> bool {
        match panel {
            Panel::Text => !self.has_answers(),
            _ if self.tasks.is_empty() && !self.is_story() => true,
            Panel::Services => self.shows_learners(panel),
            Panel::Settings | Panel::Finder | Panel::Compare => self.view.shows(panel),
            _ => true,
        }
    }
}

pub(super) struct Reach {
    written: Scenario,
    /// The author's own ways to meet the goals. What they change is allowed, even if it has no control.
    solutions: Vec<Scenario>,
    settings: Vec<Setting>,
    /// The finder plays runs with any faults, and with as many messages as they need.
    has_finder: bool,
}

impl Reach {
    pub fn of(written: &Scenario) -> Reach {
        let stories = (0..).map_while(|index| Story::at(written, index));
        let won = stories.map(|story| story.run_with(&vec![true; story.chapter().moves.len()]));
        let solutions = Vec::from_iter(solutions(written).into_iter().chain(won).flatten());
        let has_finder =
            written.view.shows(Panel::Finder) || written.tasks.iter().any(|task| task.needs == Needs::Finder);
        let panels_with_settings = [Panel::Settings, Panel::Services, Panel::Finder, Panel::Compare];
        let has_controls = panels_with_settings.into_iter().any(|panel| written.shows_learners(panel));
        let is_in_reach = |setting: &Setting| {
            (has_controls && allows(&written.view.controls, &setting.path()))
                || (has_finder && setting.field.key == "messages")
                || solutions.iter().any(|solved| setting.get(solved) != setting.get(written))
        };
        let settings = Setting::all().into_iter().filter(is_in_reach).collect();
        Reach { written: written.clone(), solutions, settings, has_finder }
    }

    pub fn has_set_up(&self, tried: &Scenario) -> bool {
        let known = self.solutions.iter().chain([&self.written]);
        let edits_services =
            self.written.shows_learners(Panel::Services) || known.clone().any(|it| self.is_redesigned(it));
        // A service can have its own value of a setting.
        let keeps_to_the_controls = |service: &Service| {
            let (all, new) = (known.clone().flat_map(|it| &it.services), Service::named(&service.name));
            let mut namesakes = all.filter(|it| it.name == service.name).chain([&new]);
            namesakes.any(|start| self.leads(&tried.as_seen_by(start), &tried.as_seen_by(service)))
        };
        self.leads(&self.written, tried)
            && (tried.queues.is_empty() || known.clone().any(|it| it.queues == tried.queues))
            && (!self.is_redesigned(tried)
                || (edits_services && tried.services.iter().all(keeps_to_the_controls)))
    }

    pub fn has_presses(&self, tried: &Scenario) -> bool {
        let is_authors = |verb: Verb| {
            self.solutions.iter().chain([&self.written]).flat_map(|it| &it.actions).any(|it| it.verb == verb)
        };
        let is_offered = |verb: Verb| {
            allows(&self.written.view.faults, verb.word()) || (self.has_finder && verb.is_fault())
        };
        tried.actions.iter().all(|action| is_offered(action.verb) || is_authors(action.verb))
    }

    fn is_redesigned(&self, scenario: &Scenario) -> bool {
        (&scenario.services, &scenario.apis) != (&self.written.services, &self.written.apis)
    }

    /// Whether the controls turn one's settings into the other's. One change can bring others, as the broker's does.
    fn leads(&self, from: &Scenario, to: &Scenario) -> bool {
        let mut reached = from.clone();
        for &setting in self.settings.iter().filter(|setting| setting.exists_in(to)) {
            let value = setting.get(to);
            if setting.get(&reached) != value {
                reached = reached.with(&Change { setting, value });
            }
        }
        reached.changes_to(to).is_empty()
    }
}
