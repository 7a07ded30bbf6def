//! A run that is to get more faults, and the path of faults by which any thread can make it again.

use std::sync::Arc;

use super::job::{Exhausted, Meter};
use super::lengths::is_unusual;
use super::prune::Reached;
use super::sites::{Site, When};
use crate::run::Run;
use crate::scenario::time::{self, SECOND};
use crate::scenario::{Action, Micros, Moment, Target};
use crate::sim::{Event, QueueId};

#[derive(Clone)]
pub(super) struct Fault {
    /// How many steps the run has taken before it.
    pub step: u64,
    /// An index into the sites that the branch then has.
    pub site: usize,
    pub action: Action,
    /// Whether the publisher had finished by then.
    pub is_after_publisher: bool,
}

#[derive(Clone)]
pub(super) struct Branch {
    pub run: Run,
    pub steps: u64,
    pub reached: Reached,
    /// Where a fault can come before the next step.
    pub sites: Vec<Site>,
    /// How many of the faults were aimed at a queue. So many of several like queues may differ from the rest.
    pub queues_hit: u8,
    /// By line, how many like queues come before that one.
    ranks: Arc<[u8]>,
    /// Whether faults also come between moments.
    has_timed_sites: bool,
    /// The last unusual event or reading of a publish, unless another moment has come since.
    pub unusual: Option<Event>,
}

impl Branch {
    pub fn new(run: Run, ranks: &[u8], has_timed_sites: bool) -> Branch {
        let (reached, ranks) = (Reached::new(run.sim.message_count()), ranks.into());
        Branch {
            run,
            steps: 0,
            reached,
            sites: Vec::new(),
            queues_hit: 0,
            ranks,
            has_timed_sites,
            unusual: None,
        }
    }

    /// Takes one step. False if the run has ended instead.
    pub fn step(&mut self) -> bool {
        self.sites.clear();
        let has_stepped = self.run.step();
        if has_stepped {
            self.steps += 1;
            self.note_sites(0);
        }
        has_stepped
    }

    pub fn add(&mut self, Fault { site, action, .. }: &Fault) {
        let site = self.sites[*site];
        let is_aimed = action.queue.is_some() || action.verb.target() == Target::Consumer;
        self.queues_hit +=
            u8::from(!self.ranks.is_empty() && (is_aimed || self.line_of(&site.event).is_some()));
        site.inject_into(action, &mut self.run);
        // A file's timed actions fire before any moment of their instant, and one after the other.
        self.sites
            .retain(|other| other.wave >= site.wave && other.moment().is_some() && site.moment().is_some());
        self.unusual = None;
        self.note_sites(site.wave + 1);
    }

    /// Goes on with these faults, and then until it has taken this many steps in all.
    pub async fn replay(&mut self, faults: &[Fault], steps: u64, meter: &Meter) -> Result<(), Exhausted> {
        for (steps, fault) in faults.iter().map(|fault| (fault.step, Some(fault))).chain([(steps, None)]) {
            while self.steps < steps {
                assert!(self.step(), "a run goes the same way each time");
                meter.spend(1).await?;
            }
            fault.into_iter().for_each(|fault| self.add(fault));
        }
        Ok(())
    }

    /// Of the like queues that no fault has hit, the first stands for all.
    pub fn is_open_to_faults(&self, line: QueueId) -> bool {
        self.ranks.get(usize::from(line)).is_none_or(|rank| *rank <= self.queues_hit)
    }

    fn line_of(&self, event: &Event) -> Option<QueueId> {
        event.line.or_else(|| Some(self.run.sim.setup().line_of(event.consumer()?)))
    }

    fn note_sites(&mut self, wave: u32) {
        for event in self.run.sim.events() {
            let is_open =
                self.ranks.is_empty() || self.line_of(event).is_none_or(|it| self.is_open_to_faults(it));
            if let Some(moment) = event.moment() {
                let occurrence = self.reached.add(event, moment, self.run.sim.setup().service_of(event));
                if is_open {
                    self.sites.push(Site { event: *event, when: When::Moment { moment, occurrence }, wave });
                    // A broker that has read a publish goes on to write it, with no moment until the write is done.
                    self.unusual = (moment == Moment::Received).then_some(*event);
                }
            } else if is_open && is_unusual(event) {
                self.unusual = Some(*event);
            }
        }
        if self.has_timed_sites {
            self.note_pause();
        }
    }

    /// If the instant is over and something unusual came last, adds a site between it and the next.
    fn note_pause(&mut self) {
        let (now, next) = (self.run.sim.now(), self.run.sim.next_time());
        let Some(event) = self.unusual.take_if(|_| next != Some(now)) else { return };
        let time = time::roundest_between(now, next.unwrap_or(Micros::MAX).min(now + 2 * SECOND));
        let time = time.filter(|time| *time <= time::DURATION_MAX);
        self.sites.extend(time.map(|at| Site { event, when: When::Time(at), wave: 0 }));
    }
}
