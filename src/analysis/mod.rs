//! What a run's events add up to: the ledger, explanations and reports.

pub mod compare;
mod expectations;
mod explain;
pub mod finder;
mod ledger;
pub mod measure;
mod mend;
mod narrate;
mod outcome;
mod report;
mod run;
mod scene;
mod wording;

pub use ledger::{Account, Ledger, Line};
pub use mend::{candidates, mend};
pub use narrate::{Phrase, Tone, phrase};
pub use outcome::{Outcome, Totals};
pub use report::{EventReport, MessageReport, QueueReport, Report};
pub use run::{EVENTS_KEPT_MAX, Ending, Recording, Run};
pub use scene::{Mark, Scene};
pub use wording::{Wording, counted};
