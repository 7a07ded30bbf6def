//! The diagram for a room: a few rows, to be drawn large.

use crate::diagram::markup::Svg;
use crate::diagram::{Canvas, NAMES_HEIGHT, ROW_HEIGHT};
use crate::session::{Session, fired_at};

/// The room for the mark that stands for rows which are left out.
const BREAK_HEIGHT: i32 = 10;
/// The faults that are looked for, of a run that has very many.
const FAULTS_MAX: usize = 50;

/// The rows to draw in `room` places: the latest, under those that the room must not lose sight of.
fn rows_in_view(session: &Session, room: usize) -> Vec<usize> {
    let (recording, diagram, shown) = (session.recording(), &session.replay.diagram, session.view.shown);
    let faults = recording.scenario().actions.iter().enumerate().filter(|(_, action)| action.verb.is_fault());
    let fired = faults.take(FAULTS_MAX).filter_map(|(index, _)| fired_at(recording, index));
    let fault_rows = fired.map(|event| diagram.shown_at(event + 1).saturating_sub(1));
    let mut rows = Vec::from_iter(fault_rows.chain(session.failure_row()).filter(|row| *row < shown));
    rows.sort_unstable();
    rows.dedup();
    rows.drain(..rows.len().saturating_sub(room / 2));
    for row in (0..shown).rev() {
        if rows.len() == room {
            break;
        }
        if !rows.contains(&row) {
            rows.push(row);
        }
    }
    rows.sort_unstable();
    rows
}

/// The run so far, in a picture of this size.
pub fn diagram(session: &Session, width: i32, height: i32) -> Svg {
    let canvas = Canvas::new(session.recording(), &session.replay.diagram, width);
    let room = |breaks: i32| ((height - NAMES_HEIGHT - breaks * BREAK_HEIGHT) / ROW_HEIGHT).max(1) as usize;
    let breaks = |rows: &[usize]| rows.windows(2).filter(|pair| pair[0] + 1 < pair[1]).count() as i32;
    let fitting = (0..).map(|allowed| (allowed, rows_in_view(session, room(allowed))));
    let (_, rows) =
        fitting.into_iter().find(|(allowed, rows)| breaks(rows) <= *allowed).expect("one row has no break");

    let mut children =
        vec![canvas.lifelines(NAMES_HEIGHT, height), Svg::group("names", canvas.names(NAMES_HEIGHT - 5))];
    let (mut y, mut drawn) = (NAMES_HEIGHT, Vec::new());
    for (place, &index) in rows.iter().enumerate() {
        if place > 0 && rows[place - 1] + 1 < index {
            let middle = y + BREAK_HEIGHT / 2;
            children.push(Svg::rect("blank", [0, y, width, BREAK_HEIGHT], 0));
            children.push(Svg::line("pause", [0, middle, width, middle]));
            y += BREAK_HEIGHT;
        }
        let is_current = index + 1 == session.view.shown && !session.is_finished();
        let row = canvas.row(index, usize::MAX, None).with_class(if is_current { "chosen" } else { "past" });
        let slot = Svg::group("slot", vec![row]).moved(0, y - index as i32 * ROW_HEIGHT);
        drawn.push(slot.with("data-key", index.to_string()));
        y += ROW_HEIGHT;
    }
    children.push(Svg::group("rows", drawn));
    Svg { children, ..Svg::new("svg", "diagram still") }.with("viewBox", format!("0 0 {width} {height}"))
}
