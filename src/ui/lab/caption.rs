//! The sentence under the diagram, and beside it what is armed or can be broken.

use std::rc::Rc;

use yew::prelude::*;

use super::state::Menu;
use super::{Message, View};
use crate::ui::widgets::{element, flag, text, with};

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
                let (what, why) = view.session.caption();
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
}
