//! The wasm module that is loaded when a panel first needs it.
#![cfg_attr(target_arch = "wasm32", no_main)]

#[cfg(target_arch = "wasm32")]
mod allocator;

#[cfg(target_arch = "wasm32")]
mod exports {
    use wasm_bindgen::prelude::*;

    /// A running panel. Freeing it ends it.
    #[wasm_bindgen]
    pub struct Tool {
        _app: Box<dyn std::any::Any>,
    }

    #[wasm_bindgen]
    impl Tool {
        #[wasm_bindgen(constructor)]
        pub fn new(name: &str, root: web_sys::Element, lab: JsValue, tool: JsValue) -> Tool {
            Tool { _app: acklab::ui::tools::mount(name, root, lab, tool) }
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn main() {}
