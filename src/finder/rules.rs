//! The rules of one pass: which faults it tries at each point, and for how long.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::Goal;
use super::branch::{Branch, Fault};
use super::job::{Exhausted, Meter};
use super::judge::Judge;
use super::lengths::{FewLengths, Marks, unending};
use super::plan::sibling_queues;
use super::prune::{Occurrence, Point};
use super::sites::{Site, When};
use crate::run::Run;
use crate::scenario::time::DURATION_MAX;
use crate::scenario::{Action, Micros, Scenario, Target, Verb};
use crate::sim::{MessageId, Setup};

/// Once a run has proved endless, a moment gets faults only this many times.
const ENDLESS_OCCURRENCES: u32 = 3;

/// By the kind of fault, and whether it hits one node of a cluster.
type Lengths = HashMap<(Verb, bool), FewLengths>;

/// Where faults come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Everywhere,
    /// At the moments of the first and the last message.
    Ends,
    /// Only at each fault's usual moment, and for its usual length.
    Usual,
}

pub(super) struct Rules<'a> {
    pub judge: Judge<'a>,
    pub scenario: Scenario,
    pub messages: MessageId,
    /// What it costs to clone and hash a run, in steps.
    pub weight: u64,
    reach: Reach,
    /// See [`Branch::is_open_to_faults`].
    ranks: &'a [u8],
    /// The lengths of each lasting fault, where they are not worked out anew at each site.
    few_lengths: Option<Lengths>,
    /// Whether a timer that is set with a stall can run out before or after the stall is noticed, by the clock.
    races_with_heartbeats: bool,
    /// See [`Point::new`].
    tries_crash_like_restart: bool,
}

impl<'a> Rules<'a> {
    pub fn new(judge: Judge<'a>, scenario: Scenario, reach: Reach, ranks: &'a [u8]) -> Rules<'a> {
        let (messages, queues) =
            (scenario.message_count(), scenario.queues.len().max(scenario.services.len()) as u64);
        let parts = queues + (scenario.bindings.len() + scenario.actions.len()) as u64;
        let weight =
            16 + u64::from(messages) * queues.max(1) / 2 + 2 * (parts + u64::from(scenario.consumer_count()));
        Rules {
            judge,
            scenario,
            messages,
            weight,
            reach,
            ranks,
            few_lengths: None,
            races_with_heartbeats: false,
            tries_crash_like_restart: false,
        }
    }

    pub fn goal(&self) -> &'a Goal {
        self.judge.goal
    }

    /// The start of the pass's runs, made with one of [`Run`]'s constructors.
    pub fn root(&self, new_run: fn(Scenario) -> Run) -> Branch {
        Branch::new(new_run(self.scenario.clone()), self.ranks, self.reach == Reach::Everywhere)
    }

    /// Works out what a pass with this many faults has to know of the set-up's timers.
    pub async fn learn_timers(&mut self, start: &Run, faults: u32, meter: &Meter) -> Result<(), Exhausted> {
        let own = self.judge.workload.min(Goal::EVERY_LENGTH_MESSAGES);
        self.few_lengths = match self.reach {
            Reach::Usual => Some(HashMap::default()),
            _ if faults == 1 && self.messages <= own.max(self.goal().messages) => None,
            _ => Some(self.find_few_lengths(start, meter).await?),
        };
        let noticed = self.scenario.silence_noticed_after();
        self.races_with_heartbeats = timers(start.sim.setup()).any(|length| noticed.contains(&length));
        let lengths_of = |verb| self.few_lengths_of(&Action::at_time(verb, 0));
        self.tries_crash_like_restart = self.reach == Reach::Everywhere
            && self.goal().kinds.contains(&Verb::CrashBroker)
            && lengths_of(Verb::CrashBroker) == lengths_of(Verb::RestartBroker);
        Ok(())
    }

    /// Works out each lasting fault's lengths once, from the first time that its usual moment comes.
    async fn find_few_lengths(&self, start: &Run, meter: &Meter) -> Result<Lengths, Exhausted> {
        let (mut run, mut lengths) = (start.clone(), Lengths::default());
        let mut lasting =
            Vec::from_iter(self.goal().kinds.iter().copied().filter(|verb| verb.takes_duration()));
        while !lasting.is_empty() && run.step() {
            meter.spend(1).await?;
            for event in run.sim.events() {
                for verb in
                    Vec::from_iter(lasting.extract_if(.., |verb| event.moment() == Some(verb.usual_moment())))
                {
                    let when =
                        When::Moment { moment: verb.usual_moment(), occurrence: Occurrence::default() };
                    let site = Site { event: *event, when, wave: 0 };
                    let action = unending(&site.action(verb, run.sim.setup()));
                    let usual = self.scenario.usual_duration(verb, site.moment());
                    let marks = Marks::of(site.inject(&action, &run), meter).await?;
                    lengths.insert((verb, false), marks.few_lengths(usual));
                    if verb.takes_node() && self.scenario.is_cluster() {
                        lengths.insert(
                            (verb, true),
                            Marks::of_nodes(&action, &site, &run, meter).await?.few_lengths(usual),
                        );
                    }
                }
            }
        }
        Ok(lengths)
    }

    /// Equal for two branches that have the same choices, with the same outcomes.
    pub fn key(&self, branch: &Branch, faults_left: u32) -> u64 {
        let (outline, sim) = (branch.run.outline(), &branch.run.sim);
        let counts_heartbeats = self.races_with_heartbeats || outline.has_timer_near_give_up;
        let phase = self.scenario.network.heartbeat.filter(|_| counts_heartbeats).map(|it| sim.now() % it);
        let site = |it: &Site| {
            let event = &it.event;
            (
                event.message,
                event.topic,
                event.line,
                event.consumer(),
                it.moment(),
                it.is_in_a_write(),
                it.wave,
            )
        };
        let sites = Vec::from_iter(branch.sites.iter().map(site));
        // A file cannot name a time past the longest duration, so a late run has fewer sites than an early one.
        let late = Some(sim.now()).filter(|now| *now > DURATION_MAX / 2);
        let to_come = (sites, branch.unusual.is_some(), branch.queues_hit, faults_left);
        FixedState::default().hash_one((outline.hash, outline.order_of_consumers, phase, late, to_come))
    }

    /// The faults to try before the branch's next step, each at its usual length.
    pub fn choices(&self, branch: &Branch, before: &[Fault], is_last: bool, met_endless: bool) -> Vec<Fault> {
        let (setup, point) = (
            branch.run.sim.setup(),
            Point::new(branch, &self.goal().kinds, before, is_last, self.tries_crash_like_restart),
        );
        let (mut choices, mut done) = (Vec::with_capacity(32), [false; Verb::ALL.len()]);
        // Among the ends alone, the later moment that stands for this one may never be tried.
        let prunes = self.goal().takes_shortcuts && self.reach != Reach::Ends;
        for (index, site) in branch.sites.iter().enumerate() {
            for &verb in &self.goal().kinds {
                let is_open = site.suits(verb)
                    && (!done[verb as usize] || site.moment().is_none())
                    && self.is_within_reach(verb, site, setup, met_endless);
                if is_open && (!prunes || point.is_worth_trying(verb, site.event.message, site.moment())) {
                    done[verb as usize] = self.goal().takes_shortcuts && !point.depends_on_its_moment(verb);
                    let mut add = |action| {
                        choices.push(Fault {
                            step: branch.steps,
                            site: index,
                            action,
                            is_after_publisher: point.publisher_is_done,
                        })
                    };
                    self.at_each_target(site.action(verb, setup), site, branch, &mut add);
                }
            }
        }
        choices
    }

    fn at_each_target(&self, action: Action, site: &Site, branch: &Branch, add: &mut impl FnMut(Action)) {
        let (verb, sim) = (action.verb, &branch.run.sim);
        if verb.target() != Target::Api && verb != Verb::Isolate {
            add(action.clone());
        }
        if verb.takes_node() && self.scenario.is_cluster() {
            let all = || (0..sim.setup().members()).collect();
            let nodes = if self.goal().takes_shortcuts { sim.distinct_members() } else { all() };
            nodes
                .into_iter()
                .for_each(|node| add(Action { node: Some(u32::from(node) + 1), ..action.clone() }));
        }
        if matches!(verb.target(), Target::Database | Target::Api) {
            site.at_each_api(&action, sim.setup()).into_iter().for_each(&mut *add);
        }
        // No setting guards against this one, so the first pass, which finds what teaches best, leaves it out.
        if verb == Verb::Unbind && self.goal().unbinds_alone && self.reach != Reach::Usual {
            let alone = sibling_queues(sim.setup()).filter(|(line, _)| branch.is_open_to_faults(*line));
            alone.for_each(|(_, name)| add(Action { queue: Some(name.into()), ..action.clone() }));
        }
    }

    fn is_at_an_end(&self, site: &Site) -> bool {
        site.event.message == 1 || site.event.message == self.messages
    }

    /// Whether a fault may come before the branch's next step. In a long run it seldom may.
    pub fn has_sites(&self, branch: &Branch) -> bool {
        branch.sites.iter().any(|site| self.reach != Reach::Ends || self.is_at_an_end(site))
    }

    fn is_within_reach(&self, verb: Verb, site: &Site, setup: &Setup, met_endless: bool) -> bool {
        let When::Moment { moment, occurrence } = site.when else { return !met_endless };
        (!met_endless || occurrence.in_all <= ENDLESS_OCCURRENCES * u32::from(setup.nodes.databases))
            && match self.reach {
                Reach::Everywhere => true,
                Reach::Ends => self.is_at_an_end(site),
                Reach::Usual => moment == verb.usual_moment(),
            }
    }

    /// How long a fault lasts if it has no `for`. `None` for one that does not last.
    pub fn usual_length(&self, branch: &Branch, fault: &Fault) -> Option<Micros> {
        let (verb, moment) = (fault.action.verb, branch.sites[fault.site].moment());
        verb.lasts().then(|| self.scenario.usual_duration(verb, moment))
    }

    /// The lengths that a fault gets beside its usual one.
    pub async fn other_lengths(
        &self,
        branch: &Branch,
        fault: &Fault,
        meter: &Meter,
    ) -> Result<Vec<Micros>, Exhausted> {
        let (site, action) = (&branch.sites[fault.site], &fault.action);
        Ok(match &self.few_lengths {
            _ if !action.verb.takes_duration() => Vec::new(),
            Some(_) => self.few_lengths_of(action).from(action.at.unwrap_or(branch.run.sim.now())),
            None => Marks::of(site.inject(&unending(action), &branch.run), meter)
                .await?
                .every_length(self.scenario.usual_duration(action.verb, site.moment())),
        })
    }

    fn few_lengths_of(&self, action: &Action) -> FewLengths {
        let lengths =
            self.few_lengths.as_ref().and_then(|all| all.get(&(action.verb, action.node.is_some())));
        lengths.copied().unwrap_or_default()
    }

    /// The same fault with a round length, which reads better if it does the same.
    pub fn rounded(&self, action: &Action) -> Action {
        let duration = action.duration.map(|length| self.few_lengths_of(action).plain(length));
        Action { duration, ..action.clone() }
    }

    /// The steps after which a run seems endless. After one endless run the search can no longer pass, so it follows
    /// the others only so far.
    pub fn long_run(&self) -> u64 {
        1_000 + 100 * self.weight
    }
}

/// The lengths of the timers that a set-up can start.
fn timers(setup: &Setup) -> impl Iterator<Item = Micros> {
    let Scenario { publisher, apis, .. } = &setup.scenario;
    let of_queues = setup.queues.iter().flat_map(|queue| [queue.ttl, queue.consumer_timeout]).flatten();
    let of_workers = setup.groups.iter().map(|group| &group.settings);
    let resends =
        (1..=u64::from(publisher.resends) + 1).filter_map(|sends| Some(sends * publisher.confirm_timeout?));
    of_queues
        .chain(of_workers.flat_map(|it| [it.work, it.grace, it.backoff_base, it.backoff_cap]))
        .chain(apis.iter().map(|api| api.memory()))
        .chain(resends.chain(publisher.ttl).chain([publisher.interval, publisher.resend_delay]))
}
