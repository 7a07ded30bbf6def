//! A small wasm module that unpacks the two large ones. LZMA leaves them a sixth smaller than gzip does.
#![cfg_attr(target_arch = "wasm32", no_main)]

#[cfg(target_arch = "wasm32")]
mod allocator;

#[cfg(target_arch = "wasm32")]
mod exports {
    use std::cell::RefCell;

    use lzma_rust2::{LzmaReader, Read};
    use wasm_bindgen::prelude::wasm_bindgen;

    thread_local! {
        /// An exported struct would be tidier, and would add half a kilobyte of glue to the first load.
        static READER: RefCell<Option<LzmaReader<&'static [u8]>>> = const { RefCell::new(None) };
    }

    /// A page unpacks each module once, so the input is simply kept.
    #[wasm_bindgen]
    pub fn open(packed: Vec<u8>) {
        READER.set(LzmaReader::new_mem_limit(&*packed.leak(), u32::MAX, None).ok());
    }

    /// Fills `piece` with the next bytes, so that the page can breathe between pieces.
    #[wasm_bindgen]
    pub fn read(piece: &mut [u8]) -> bool {
        READER
            .with_borrow_mut(|reader| reader.as_mut().is_some_and(|reader| reader.read_exact(piece).is_ok()))
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn main() {}
