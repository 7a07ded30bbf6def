#![no_main]

use acklab::words::{Catalogue, Filling, Places, ids};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(catalogue) = Catalogue::read("cs", text) else { return };
    let lines = text.lines().count();
    assert!(catalogue.problems.iter().all(|problem| (1..=lines).contains(&problem.line)));
    assert!(catalogue.number("-1234567.5").starts_with("-1"));
    for entry in ids::ALL.iter().filter(|entry| text.contains(entry.id)) {
        for filling in
            [Filling::from(0), Filling::from(1.5), Filling::from(u64::MAX / 2), Filling::from("one")]
        {
            let places = Places::from_iter(entry.places.iter().map(|place| (*place, filling.clone())));
            for attribute in entry.attributes.iter().chain(&[""]) {
                catalogue.fill(entry.id, attribute, &places);
            }
        }
    }
});
