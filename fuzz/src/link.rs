#![no_main]

mod exercise;

use acklab::scenario::{Scenario, link};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A link that has been changed seldom gets past its length, so each input is also tried as a link's content.
    for hash in [text.to_owned(), link::encode(text)] {
        Scenario::from_link(&hash).into_iter().for_each(exercise::exercise);
    }
});
