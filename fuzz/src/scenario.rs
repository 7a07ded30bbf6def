#![no_main]

mod exercise;

libfuzzer_sys::fuzz_target!(|text: &str| {
    acklab::scenario::Scenario::from_toml(text).into_iter().for_each(exercise::exercise);
});
