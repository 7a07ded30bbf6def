//! Long work on the page's one thread, a slice at a time.

use js_sys::Date;

/// How long a slice holds the page. Three times this would still not be felt.
const SLICE_MS: f64 = 14.0;

/// Calls `step` until it gives a result, or the slice is over.
pub fn work<T>(mut step: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Date::now();
    loop {
        let result = step();
        if result.is_some() || (Date::now() - start).abs() >= SLICE_MS {
            return result;
        }
    }
}
