//! What the run with no fault shows of the programs. The other runs rely on it.

use std::collections::BTreeSet;
use std::time::Duration;

use super::log::Log;

pub const QUIET_MIN: Duration = Duration::from_secs(1);
/// A write this soon after an ack may be only a line in a log.
const LOGGING_TIME: Duration = Duration::from_millis(50);

#[derive(Clone, Debug, Default)]
pub struct Habits {
    pub is_id_hidden: bool,
    pub takes_any_queue: bool,
    /// By worker, how many work queues it reads.
    pub queue_counts: Vec<usize>,
    pub delivering_queues: BTreeSet<String>,
    /// The queues that keep a copy of every message, and so do not show that one was set aside.
    pub archives: BTreeSet<String>,
    /// A worker publishes the message, and not `--publish` itself.
    pub has_relay: bool,
    pub has_alternate: bool,
    pub works_after_ack: bool,
    /// At least this long passes between the delivery and the end of the work.
    pub work: Duration,
    /// How long nothing must happen before a run is at rest.
    pub quiet: Duration,
    pub idle_status: Option<i32>,
    pub use_the_folder: bool,
}

/// From the delivery to the end of the work.
#[derive(Default)]
pub struct WorkTime {
    pub least: Duration,
    pub most: Duration,
    pub follows_ack: bool,
}

impl WorkTime {
    /// Of a run with one effect. `writes`, the times of the programs' files, are more exact than a slow `--effects`.
    pub fn of(log: &Log, writes: &[Duration]) -> WorkTime {
        let (Some(first), Some((shown, ..))) =
            (log.handlings().next(), log.counts().find(|(.., count)| *count > 0))
        else {
            return WorkTime::default();
        };
        let at = |position: usize| log.entries[position].at;
        let (delivered, acked) = (at(first.delivery), at(first.acked.unwrap_or(first.delivery)));
        // A count began after the entry before it was made.
        let undone =
            log.counts().filter(|(.., count)| *count == 0).filter_map(|(_, since, _)| since.checked_sub(1));
        let written = writes.iter().copied().filter(|time| *time <= at(shown));
        let least = undone.map(at).chain(written).fold(acked, Duration::max);
        WorkTime {
            least: least.saturating_sub(delivered),
            most: at(shown).saturating_sub(delivered),
            follows_ack: first.auto_ack || log.shows_an_early_ack() || least > acked + LOGGING_TIME,
        }
    }
}
