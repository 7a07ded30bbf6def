#![no_main]

mod exercise;

use acklab::import::{Definitions, Wish};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(import) = Definitions::parse(text).and_then(|definitions| definitions.import(&Wish::default()))
    {
        exercise::exercise(import.scenario);
    }
});
