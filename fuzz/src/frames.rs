#![no_main]

#[path = "../../tests/real/traffic.rs"]
mod traffic;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    traffic::check_framing(bytes);
    // Drawing a run is slow, so only short ones are drawn.
    traffic::check_traffic(&bytes[..bytes.len().min(400)], bytes.len() < 40);
});
