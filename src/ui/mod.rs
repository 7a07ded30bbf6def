//! The browser side: two wasm modules, built from this one crate.
//!
//! [`lab`] is the first load, and [`tools`] is fetched when one of its panels opens.

pub mod lab;
pub mod tools;
pub mod widgets;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// Each module's script defines it.
    #[wasm_bindgen(js_name = wasmPanicked)]
    fn wasm_panicked(place: &str, line: u32);
}

/// Has the page say so if this module panics, after which it can do nothing more.
fn report_panics() {
    yew::set_custom_panic_hook(Box::new(|panic| {
        let (place, line) = panic.location().map_or(("", 0), |at| (at.file(), at.line()));
        wasm_panicked(place, line);
    }));
}
