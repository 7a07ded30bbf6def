//! What `static/js/element.js` calls.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use yew::{AppHandle, Renderer};

use super::handle::Handle;
use super::state::Message;
use super::{Page, PageProps};
use crate::scenario::{Action, Scenario};
use crate::session::{Command, Session};

/// A mounted lab. `src/bin/lab.rs` exports it.
pub struct Lab {
    handle: Handle,
    page: Option<AppHandle<Page>>,
}

impl Lab {
    pub fn mount(root: web_sys::Element, host: JsValue) -> Lab {
        let handle = Handle::new(host.unchecked_into());
        let page = Renderer::<Page>::with_root_and_props(root, PageProps { handle: handle.clone() }).render();
        Lab { handle, page: Some(page) }
    }

    fn with_session<T>(&self, read: impl FnOnce(&Session) -> T) -> Option<T> {
        self.handle.state().session.as_ref().map(read)
    }

    fn run(&self, command: Command) {
        self.handle.send(Message::Run(command));
    }

    /// Takes a command by name, with the text and numbers that it needs.
    pub fn call(&self, name: &str, text: &str, numbers: &[i32]) {
        let number = |index: usize| numbers.get(index).copied().unwrap_or(0);
        match name {
            "open" | "load" => self.handle.open(Scenario::from_toml(text), name == "load"),
            "open-link" => self.handle.open(Scenario::from_link(text), false),
            "fail" => self.handle.fail(text.to_owned().into()),
            "amend" => match Scenario::from_toml(text) {
                Ok(scenario) => self.run(Command::Amend(Box::new(scenario))),
                Err(error) => self.handle.fail(error),
            },
            "act" => match Action::from_pairs(text) {
                Ok(action) => self.run(Command::Add(action)),
                Err(error) => self.handle.fail(error),
            },
            "play" => self.run(Command::Play),
            "pause" => self.run(Command::Pause),
            "step" => self.run(Command::Forward),
            "finish" => self.run(Command::Finish),
            "reset" => self.run(Command::Reset),
            "undo" => self.run(Command::Undo),
            "seek" => self.run(Command::Seek(
                self.with_session(|it| it.diagram.shown_at(number(0).max(0) as usize)).unwrap_or(0),
            )),
            "select" => self.run(Command::Select(Some(number(0) as u32))),
            "row" => self.handle.send(Message::ClickRow(number(0) as usize)),
            "close-menu" => self.handle.send(Message::Menu(None)),
            "tool" => self.handle.send(Message::Tool(
                ["compare", "code", "text", "share", "import"].into_iter().find(|it| *it == text),
            )),
            "visible" => self.handle.send(Message::Visible(number(0) != 0)),
            "printing" => self.handle.send(Message::Printing(number(0) != 0)),
            _ => self.handle.send(Message::Viewport { width: number(0), height: number(1), top: number(2) }),
        }
    }

    /// Gives a property by name. All are `undefined` while no scenario is open.
    pub fn get(&self, name: &str) -> JsValue {
        let value = self.with_session(|session| match name {
            "scenario" => session.scenario().to_toml().into(),
            "link" => session.scenario().to_link().into(),
            "title" => session.scenario().title.as_str().into(),
            "report" => session
                .recording
                .report()
                .serialize(&serde_wasm_bindgen::Serializer::json_compatible())
                .unwrap_or_default(),
            "position" => (session.scene.position() as u32).into(),
            "selected" => session.selected.map_or(JsValue::NULL, JsValue::from),
            "playing" => session.playing.into(),
            _ => session.is_finished().into(),
        });
        value.unwrap_or_default()
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        self.handle.close();
        self.page.take().into_iter().for_each(AppHandle::destroy);
    }
}
