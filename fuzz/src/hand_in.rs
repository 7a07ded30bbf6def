#![no_main]

use acklab::homework::{Grader, HandIn};
use acklab::job::at_once;
use acklab::scenario::Scenario;

const ASSIGNMENT: &str = include_str!("../../tests/inputs/homework.toml");

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(hand_in) = HandIn::read(text) {
        assert_eq!(HandIn::read(&hand_in.text()), Ok(hand_in));
    }
    let written = Scenario::from_toml(ASSIGNMENT).unwrap();
    let marks = at_once(async |meter| {
        let mut grader = Grader::new(&written, meter).await.unwrap();
        let mut marks = grader.marks();
        marks.rows.push(grader.mark("a.json", Ok(text), meter).await);
        marks
    });
    assert!(marks.rows[0].items.is_some() || !marks.rows[0].note.is_empty());
    // Whatever the file holds, it has one line, and its name starts no formula.
    let csv = marks.to_csv();
    let [_, row] = Vec::from_iter(csv.lines())[..] else { panic!("{csv}") };
    assert!(!row["a.json,".len()..].trim_start_matches('"').starts_with(['=', '+', '-', '@']), "{row}");
});
