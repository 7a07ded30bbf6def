//! A finding's run as a Mermaid diagram that is short enough to read in a pull request.

use crate::diagram::to_short_mermaid;
use crate::finder::job::Meter;
use crate::run::Recorder;
use crate::scenario::Scenario;

/// A diagram is drawn in one piece, so this bounds the time for which a page waits.
const EVENTS_MAX: u64 = 50_000;
const ROWS_MAX: usize = 60;

/// `None` for a run that is too long to draw.
pub(super) async fn diagram(scenario: &Scenario, meter: &Meter) -> Option<String> {
    let mut recorder = Recorder::new(Scenario { title: String::new(), ..scenario.clone() });
    while recorder.step() {
        // The events bound this work, whatever the meter says.
        let _ = meter.spend(1).await;
        if recorder.events_seen() > EVENTS_MAX {
            return None;
        }
    }
    Some(to_short_mermaid(&recorder.finish(), ROWS_MAX))
}
