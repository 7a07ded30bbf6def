//! The wasm module of the first load.
#![cfg_attr(target_arch = "wasm32", no_main)]

#[cfg(target_arch = "wasm32")]
mod allocator;

#[cfg(target_arch = "wasm32")]
mod exports {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    pub struct Lab(acklab::ui::lab::Lab);

    #[wasm_bindgen]
    impl Lab {
        #[wasm_bindgen(constructor)]
        pub fn new(root: web_sys::Element, host: JsValue) -> Lab {
            Lab(acklab::ui::lab::Lab::mount(root, host))
        }

        pub fn call(&self, name: &str, text: &str, numbers: &[i32]) {
            self.0.call(name, text, numbers);
        }

        pub fn get(&self, name: &str) -> JsValue {
            self.0.get(name)
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn main() {}
