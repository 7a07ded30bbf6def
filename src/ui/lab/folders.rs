//! The four folders: where the broker has each message now.

use yew::prelude::*;

use super::{Message, View, section};
use crate::analysis::Mark;
use crate::scenario::{Verb, time};
use crate::session::Command;
use crate::sim::{MessageId, NEVER, Place};
use crate::ui::widgets::{element, text, with};

const DONE_IS_OURS: &str = "done/ is the lab's record. A real broker deletes an acked message.";
const CHIPS_MAX: usize = 6;

impl View<'_> {
    pub(super) fn folders(&self) -> Html {
        let (scene, now) = (&self.session.scene, self.session.now());
        let age = scene
            .dead_since()
            .map(|since| format!("oldest: {} old", time::rounded(now.saturating_sub(since))));
        let grid = element(
            "div",
            "folders",
            vec![
                self.folder("inbox/", &[Mark::Inbox, Mark::Waiting], ""),
                self.folder("processing/", &[Mark::Processing], ""),
                self.folder("done/", &[Mark::Done], ""),
                self.folder("dead/", &[Mark::Dead], &age.unwrap_or_default()),
            ],
        );
        let tools = self.memo(
            0,
            [0; 3],
            std::rc::Rc::new(|view| {
                let offered =
                    [Verb::Fix, Verb::Redrive, Verb::Purge].into_iter().filter(|verb| view.offers(*verb));
                let button = |verb: Verb| {
                    with(
                        view.press("", verb.label(), Command::Arm(verb, None)),
                        &[("title", verb.help()), ("data-do", verb.word())],
                    )
                };
                element("div", "cluster operator", offered.map(button).collect())
            }),
        );
        section(
            "Where the messages are",
            vec![grid, text("p", "help", DONE_IS_OURS), element("div", "", vec![tools])],
        )
    }

    fn folder(&self, name: &'static str, marks: &[Mark], note: &str) -> Html {
        let scene = &self.session.scene;
        let count: u32 = marks.iter().map(|mark| scene.count(*mark)).sum();
        let mut chips = Vec::new();
        for &mark in marks {
            chips.extend(
                scene.marked(mark, CHIPS_MAX - chips.len()).into_iter().map(|id| self.chip(id, mark)),
            );
        }
        let more = Some(count as usize - chips.len())
            .filter(|more| *more > 0)
            .map(|more| format!("+{more} more. "))
            .unwrap_or_default();
        let parts =
            vec![text("code", "", name), element("div", "chips", chips), text("small", "", &(more + note))];
        with(element("div", "folder", parts), &[("role", "group"), ("aria-label", name)])
    }

    fn chip(&self, id: MessageId, mark: Mark) -> Html {
        let (scene, now) = (&self.session.scene, self.session.now());
        let (lines, retry) = (scene.ledger.lines(id), scene.timers(id).retry);
        let most = |count: fn(&crate::analysis::Line) -> u32| lines.iter().map(count).max().unwrap_or(0);
        let (class, detail) = match mark {
            Mark::Waiting if most(|line| line.copies(Place::Waiting).into()) == 0 => {
                ("chip warning", " · held".to_owned())
            }
            Mark::Waiting | Mark::Processing if retry != NEVER && retry > now => {
                ("chip warning", format!(" · in {}", time::rounded(retry - now)))
            }
            Mark::Processing if most(|line| line.deliveries) > 1 => {
                ("chip work", format!(" · try {}", most(|line| line.deliveries)))
            }
            Mark::Processing => ("chip work", String::new()),
            Mark::Done if scene.has(id, Mark::Twice) => {
                ("chip bad", format!(" ×{}", most(|line| line.worked)))
            }
            Mark::Done => ("chip good", String::new()),
            Mark::Dead => ("chip warning", String::new()),
            _ => ("chip plain", String::new()),
        };
        let label = self.session.scenario().names.message(id) + &detail;
        let mut chip =
            self.button(class, vec![text("span", "", &label)], Message::Run(Command::Select(Some(id))));
        if let Html::VTag(tag) = &mut chip {
            // Keyed, so that only a chip that has just moved here is new, and slides in.
            std::rc::Rc::make_mut(tag).key = Some((id * 2 + u32::from(mark == Mark::Waiting)).into());
        }
        chip
    }
}
