//! Long work on the page's one thread, a slice at a time.

/// How long a slice holds the page. Three times this would still not be felt.
const SLICE_MS: f64 = 14.0;

/// A clock that is never set back.
pub fn now_ms() -> f64 {
    web_sys::window().and_then(|window| window.performance()).expect("a page has a clock").now()
}

/// Calls `step` until it gives a result, or the slice is over.
pub fn work<T>(mut step: impl FnMut() -> Option<T>) -> Option<T> {
    let start = now_ms();
    loop {
        let result = step();
        if result.is_some() || now_ms() - start >= SLICE_MS {
            return result;
        }
    }
}
