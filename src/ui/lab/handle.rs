//! Joins a lab's state to its views, its clock and its element.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use yew::Callback;

use super::state::{Message, State};
use crate::scenario::{Error, Scenario};
use crate::session::{Command, Session};
use crate::sim::MessageId;

#[wasm_bindgen]
extern "C" {
    /// The element's side of a lab.
    pub type Host;
    /// Fires `acklab-NAME`.
    #[wasm_bindgen(method)]
    fn emit(this: &Host, name: &str);
    #[wasm_bindgen(method)]
    fn failed(this: &Host, message: &str, line: Option<u32>);
    /// The page is drawn, and its diagram is to be scrolled to `top`.
    #[wasm_bindgen(method)]
    fn rendered(this: &Host, top: Option<i32>);
}

/// What the element's listeners are told about, when it changes.
#[derive(PartialEq)]
struct Gist {
    run: Option<(u32, usize)>,
    place: Option<(usize, Option<MessageId>, bool)>,
    finished: bool,
}

impl Gist {
    fn of(state: &State) -> Gist {
        let session = state.session.as_ref();
        Gist {
            run: session.map(|session| (state.loads, Rc::as_ptr(&session.recording) as usize)),
            place: session.map(|session| (session.scene.position(), session.selected, session.playing)),
            finished: session.is_some_and(Session::is_finished),
        }
    }
}

struct Shared {
    state: RefCell<State>,
    /// The next frame of a playing run.
    timer: Cell<Option<Timeout>>,
    redraw: RefCell<Callback<()>>,
    host: Host,
}

/// A lab's state, shared by its views and its element.
#[derive(Clone)]
pub struct Handle(Rc<Shared>);

impl Handle {
    pub fn new(host: Host) -> Handle {
        let state = RefCell::new(State { width: 600, height: 400, ..State::default() });
        Handle(Rc::new(Shared { state, timer: Cell::new(None), redraw: RefCell::default(), host }))
    }

    pub fn state(&self) -> Ref<'_, State> {
        self.0.state.borrow()
    }

    pub fn on_change(&self, redraw: Callback<()>) {
        self.0.redraw.replace(redraw);
    }

    pub fn send(&self, message: Message) {
        if matches!(message, Message::Run(_) | Message::Typed(..) | Message::Fault(_)) {
            self.0.timer.take();
        }
        self.change(&mut |state| state.update(message.clone()));
    }

    /// A scenario that cannot be read leaves the one on show as it is.
    pub fn open(&self, scenario: Result<Scenario, Error>, undoable: bool) {
        self.change(&mut |state| scenario.clone().map(|scenario| state.open(scenario, undoable)));
    }

    pub fn fail(&self, error: Error) {
        self.open(Err(error), false);
    }

    /// Listeners are called only once the state is free, as they may call straight back.
    #[inline(never)]
    fn change(&self, change: &mut dyn FnMut(&mut State) -> Result<(), Error>) {
        let Shared { state, timer, redraw, host } = &*self.0;
        let mut state = state.borrow_mut();
        let before = Gist::of(&state);
        // Held until the comparison is made, so that a new recording cannot take this one's address.
        let _old = state.session.as_ref().map(|session| session.recording.clone());
        let error = change(&mut state).err();
        if let Some(error) = &error {
            state.error = Some(error.to_string());
        }
        let frame_ms = state.session.as_ref().filter(|it| it.playing && state.visible).map(Session::frame_ms);
        timer.set(frame_ms.map(|ms| {
            let handle = self.clone();
            timer.take().unwrap_or_else(|| Timeout::new(ms, move || handle.send(Message::Run(Command::Tick))))
        }));
        let after = Gist::of(&state);
        drop(state);

        redraw.borrow().emit(());
        if let Some(error) = error {
            host.failed(&error.to_string(), error.line.map(|line| line as u32));
        }
        let news = [
            ("change", after.run != before.run),
            ("step", after != before),
            ("complete", after.finished && (!before.finished || after.run != before.run)),
        ];
        news.into_iter().filter(|(_, happened)| *happened).for_each(|(name, _)| host.emit(name));
    }

    pub fn rendered(&self) {
        let top = {
            let mut state = self.0.state.borrow_mut();
            std::mem::take(&mut state.scrolls).then_some(state.top)
        };
        self.0.host.rendered(top);
    }

    /// Lets go of the run, and of the timer and the page, which both hold this handle.
    pub fn close(&self) {
        self.0.timer.take();
        self.0.redraw.take();
        self.0.state.take();
    }
}
