//! What a lab asks of the page that it is in. `static/js/host.js` answers.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;
    /// Fires `acklab-NAME`.
    #[wasm_bindgen(method)]
    pub fn emit(this: &Host, name: &str, detail: &JsValue);
    /// The address of the folder that `acklab.js` came from, with its last slash.
    #[wasm_bindgen(method, getter)]
    pub fn base(this: &Host) -> String;
    /// The text of `acklab.js` and of `acklab-tools.js`.
    #[wasm_bindgen(method, getter)]
    pub fn scripts(this: &Host) -> Vec<String>;
    /// The nearest `lang` around the element.
    #[wasm_bindgen(method, getter)]
    pub fn language(this: &Host) -> String;
    /// The number of a language's catalogue: 0 if there is none, and `None` while it is on its way.
    #[wasm_bindgen(method)]
    pub fn catalogue(this: &Host, tag: &str, may_guess: bool) -> Option<u32>;
    #[wasm_bindgen(method, js_name = catalogueText)]
    pub fn catalogue_text(this: &Host, number: u32) -> String;
    #[wasm_bindgen(method)]
    pub fn download(this: &Host, name: &str, media_type: &str, bytes: &[u8]);
    /// Resolves to a file's text, or is rejected if that is not UTF-8.
    #[wasm_bindgen(method, js_name = readText)]
    pub fn read_text(this: &Host, file: &web_sys::File) -> js_sys::Promise;
    /// Resolves to a [`GivenFile`](crate::session::GivenFile) for each.
    #[wasm_bindgen(method, js_name = readAll)]
    pub fn read_all(this: &Host, files: &web_sys::FileList) -> js_sys::Promise;
    /// Resolves to whether the browser allowed it.
    #[wasm_bindgen(method)]
    pub fn copy(this: &Host, text: &str) -> js_sys::Promise;
}
