//! The list of the run's faults.

use std::rc::Rc;

use yew::prelude::*;

use super::{Message, View, section};
use crate::scenario::{Action, time};
use crate::session::Command;
use crate::ui::widgets::{CROSS, element, icon, text, with};

const SHORTCUTS: &str = "Keys, while the lab has the focus: K play or pause, J and L step, R reset, P publish, U undo, Esc closes a menu.";
const ACTIONS_LISTED_MAX: usize = 40;

impl View<'_> {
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
