//! Long work on the page's one thread, a slice at a time.

use gloo_events::EventListener;
use wasm_bindgen::JsValue;
use web_sys::{MessageChannel, MessagePort};
use yew::prelude::*;

use super::store::use_store;

/// How long a slice holds the page. With its render it fits in a frame, so a run that plays meanwhile stays smooth.
const SLICE_MS: f64 = 14.0;

/// A clock that is never set back.
pub fn now_ms() -> f64 {
    web_sys::window().and_then(|window| window.performance()).expect("a page has a clock").now()
}

/// Starts a slice, and gives the test of whether it is over.
pub fn start() -> impl Fn() -> bool {
    let start = now_ms();
    move || now_ms() - start >= SLICE_MS
}

/// Calls `step` until it gives a result, or the slice is over.
pub fn work<T>(mut step: impl FnMut() -> Option<T>) -> Option<T> {
    let is_over = start();
    loop {
        let result = step();
        if result.is_some() || is_over() {
            return result;
        }
    }
}

/// A call that comes once the browser has had its turn. Dropping it cancels the call.
///
/// It waits for a message, as a browser delays each of a chain of timers: by 4 ms, and by a second in a hidden tab.
pub struct NextTurn {
    port: MessagePort,
    _listener: EventListener,
}

impl NextTurn {
    pub fn new(call: impl FnOnce() + 'static) -> NextTurn {
        let channel = MessageChannel::new().expect("a page can make a channel");
        channel.port2().post_message(&JsValue::NULL).expect("null can be sent");
        let port = channel.port1();
        port.start();
        NextTurn { _listener: EventListener::once(&port, "message", |_| call()), port }
    }
}

impl Drop for NextTurn {
    fn drop(&mut self) {
        self.port.close();
    }
}

/// Calls `next_slice`, if there is one, once the browser has had its turn after this render.
#[hook]
pub fn use_slice(next_slice: Option<Callback<()>>) {
    let store = use_store();
    use_effect(move || {
        let turn = next_slice.map(|slice| {
            NextTurn::new(move || {
                store.enter_language();
                slice.emit(());
            })
        });
        move || drop(turn)
    });
}
