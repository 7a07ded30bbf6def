//! Long work on the page's one thread, a slice at a time.

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::store::use_store;

/// How long a slice holds the page. Three times this would still not be felt.
const SLICE_MS: f64 = 20.0;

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

/// Calls `next_slice`, if there is one, once the browser has had its turn after this render.
#[hook]
pub fn use_slice(next_slice: Option<Callback<()>>) {
    let store = use_store();
    use_effect(move || {
        let timer = next_slice.map(|slice| {
            Timeout::new(0, move || {
                store.enter_language();
                slice.emit(());
            })
        });
        move || drop(timer)
    });
}
