//! Under the diagram: the sentence on what just happened, and play, step and seek.

use std::rc::Rc;

use yew::prelude::*;

use super::state::Menu;
use super::{Message, View, section};
use crate::analysis::Ending;
use crate::diagram::markup::Node;
use crate::scenario::{Action, Verb, time};
use crate::session::{Command, SPEEDS, Session};
use crate::sim::What;
use crate::ui::widgets::{drawing, element, flag, icon, select, text, with};

pub const CROSS: &str = "M4 4l8 8M12 4l-8 8";
const RESET: &str = "M3 8a5 5 0 1 0 1.6-3.7L3 6M3 2.5V6h3.5";
const BACK: &str = "M11.5 3.5v9L6 8zM4 3.5v9";
const FORWARD: &str = "M4.5 3.5v9L10 8zM12 3.5v9";
const UNDO: &str = "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7";
const SHORTCUTS: &str = "Keys, while the lab has the focus: K play or pause, J and L step, R reset, P publish, U undo, Esc closes a menu.";
const ACTIONS_LISTED_MAX: usize = 40;

/// What just happened, and why.
pub fn caption(session: &Session) -> (String, String) {
    let (recording, wording) = (&session.recording, session.wording());
    if session.is_finished() {
        let ledger = recording.ledger();
        let worst = session.selected.or_else(|| ledger.gravest_message());
        let mut why = worst.map_or_else(String::new, |id| ledger.why(id, &wording));
        if let Some(note) = ledger.refusal_note().filter(|_| session.selected.is_none() && ledger.is_long()) {
            why = note;
        }
        if recording.ending() != Ending::Rest {
            why = format!("{} {why}", recording.ending().sentence());
        }
        return (format!("The end: {}.", ledger.totals().summary()), why);
    }
    match session.row() {
        Some(row) => (row.sentence(recording, &wording), row.reason(recording, &wording)),
        None if session.playing => ("Starting.".into(), String::new()),
        None => ("Ready.".into(), "Press Play to start.".into()),
    }
}

impl View<'_> {
    pub(super) fn caption(&self) -> Html {
        let session = self.session;
        let words = self.memo(
            0,
            &[
                session.shown as u32,
                session.selected.unwrap_or(0),
                session.is_finished().into(),
                session.playing.into(),
            ],
            Rc::new(|view| {
                let (what, why) = caption(view.session);
                element("p", "", vec![text("strong", "", &what), text("span", "", &format!(" {why}"))])
            }),
        );
        let extra = match &session.notice {
            Some((armed, _)) => text("p", "armed", &format!("Armed: {armed}.")),
            None if !session.playing
                && session.moment_here().is_some()
                && self.offers_any_fault()
                && !session.is_finished() =>
            {
                let open = self.state.menu == Some(Menu::Here);
                with(
                    self.button(
                        "fault",
                        vec![text("span", "", "Break it here")],
                        Message::Menu((!open).then_some(Menu::Here)),
                    ),
                    &[("aria-expanded", flag(open))],
                )
            }
            None => element("p", "absent", Vec::new()),
        };
        element("div", "caption", vec![element("div", "", vec![words]), extra])
    }

    fn icon_button(&self, path: &str, name: &str, key: &str, enabled: bool, command: Command) -> Html {
        let button = self.button("square", vec![icon(path)], Message::Run(command));
        with(
            button,
            &[
                ("aria-label", name),
                ("title", &format!("{name} ({key})")),
                ("data-key", key),
                ("aria-disabled", flag(!enabled)),
            ],
        )
    }

    pub(super) fn transport(&self) -> Html {
        let session = self.session;
        let place = [session.shown > 0, session.is_finished(), session.playing].map(u32::from);
        let seek = self.on_value(Rc::new(|shown| Message::Run(Command::Seek(shown.parse().unwrap_or(0)))));
        let (now, rows) = (time::rounded(session.now()), session.diagram.rows.len());
        let oninput = Callback::from(move |event: InputEvent| seek.emit(event.into()));
        let range = html! { <input type="range" max={rows.to_string()} value={session.shown.to_string()} {oninput} /> };
        let range = with(
            range,
            &[
                ("aria-label", "Position in the run"),
                ("aria-valuetext", &format!("Step {} of {rows}, at {now}", session.shown)),
            ],
        );
        let marks = element("div", "marks", vec![self.memo(0, &[], Rc::new(|view| view.fault_marks()))]);
        element(
            "div",
            "transport",
            vec![
                element("div", "", vec![self.memo(0, &place, Rc::new(|view| view.steppers()))]),
                element("div", "scrubber", vec![marks, range]),
                text("span", "clock", &now),
                element(
                    "div",
                    "",
                    vec![self.memo(
                        0,
                        &[session.speed, session.can_undo().into()],
                        Rc::new(|view| view.extras()),
                    )],
                ),
            ],
        )
    }

    fn steppers(&self) -> Html {
        let session = self.session;
        let (label, command) = match () {
            () if session.playing => ("Pause", Command::Pause),
            () if session.is_finished() => ("Replay", Command::Play),
            () => ("Play", Command::Play),
        };
        element(
            "div",
            "cluster",
            vec![
                self.icon_button(RESET, "Reset", "R", true, Command::Reset),
                self.icon_button(BACK, "Step back", "J", session.shown > 0, Command::Back),
                with(self.press("primary play", label, command), &[("data-key", "K")]),
                self.icon_button(FORWARD, "Step", "L", !session.is_finished(), Command::Forward),
            ],
        )
    }

    fn extras(&self) -> Html {
        let (values, labels) = (SPEEDS.map(|speed| speed.to_string()), ["½×", "1×", "2×", "4×", "16×"]);
        let options: Vec<(&str, &str)> = values.iter().map(String::as_str).zip(labels).collect();
        let onchange =
            self.on_value(Rc::new(|speed| Message::Run(Command::Speed(speed.parse().unwrap_or(100)))));
        let speed =
            with(select(&self.session.speed.to_string(), &options, onchange), &[("aria-label", "Speed")]);
        let mut controls =
            vec![speed, self.icon_button(UNDO, "Undo", "U", self.session.can_undo(), Command::Undo)];
        if self.offers(Verb::Publish) {
            controls.push(with(
                self.press("", "Publish", Command::Arm(Verb::Publish, None)),
                &[("data-key", "P"), ("title", Verb::Publish.help())],
            ));
        }
        element("div", "cluster", controls)
    }

    /// Where the faults are, along the scrubber.
    fn fault_marks(&self) -> Html {
        let (recording, diagram) = (&self.session.recording, &self.session.diagram);
        let faults = recording
            .events
            .iter()
            .enumerate()
            .filter(|(_, event)| matches!(event.what, What::Fired { verb, .. } if verb.is_fault()));
        let mark = |(index, _)| {
            let x = format!("{}%", diagram.shown_at(index + 1) * 100 / diagram.rows.len().max(1));
            Node::new("line", "").with("x1", x.clone()).with("x2", x).with("y2", "100%".into())
        };
        drawing(Node {
            children: faults.take(200).map(mark).collect(),
            ..Node::new("svg", "").with("aria-hidden", "true".into())
        })
    }

    /// The run's actions, each of which can be removed.
    pub(super) fn actions(&self) -> Html {
        let session = self.session;
        let happened = session.scene.ledger.fired.iter().flatten().count() as u32;
        let list = self.memo(
            0,
            &[happened, session.is_finished().into()],
            Rc::new(|view| {
                let session = view.session;
                let item = |(index, action): (usize, &Action)| {
                    let words = session.scenario().describe(action);
                    let state = match session.scene.ledger.fired.get(index) {
                        Some(Some(_)) if action.at.is_some() => "fired".to_owned(),
                        Some(&Some(at)) => format!("at {}", time::rounded(at)),
                        _ if session.is_finished() => "not fired".to_owned(),
                        _ => "armed".to_owned(),
                    };
                    let remove =
                        view.button("quiet", vec![icon(CROSS)], Message::Run(Command::Remove(index)));
                    element(
                        "li",
                        "",
                        vec![
                            text("span", "", &words),
                            text("small", "", &state),
                            with(remove, &[("aria-label", &format!("Remove: {words}"))]),
                        ],
                    )
                };
                let actions = &session.scenario().actions;
                let unlisted = actions.len().saturating_sub(ACTIONS_LISTED_MAX);
                let hint = match (actions.len(), unlisted) {
                    (0, _) => "None yet. Press a red button, or click an arrow.".to_owned(),
                    (_, 0) => String::new(),
                    _ => format!("And {unlisted} earlier ones, under “Edit as text”."),
                };
                let items =
                    element("ul", "actions", actions.iter().enumerate().skip(unlisted).map(item).collect());
                let keys = element(
                    "details",
                    "",
                    vec![text("summary", "", "Keyboard shortcuts"), text("p", "help", SHORTCUTS)],
                );
                element("div", "", vec![items, text("p", "help", &hint), keys])
            }),
        );
        section("Faults in this run", vec![element("div", "", vec![list])])
    }
}
