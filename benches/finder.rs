//! The finder against `stateright`, on one thread, to the same verdict over the same faults and messages.

#[path = "../tests/model/mod.rs"]
mod model;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use acklab::analysis::finder::{Goal, search};
use acklab::scenario::Scenario;

const SET_UPS: [(&str, &str); 5] = [
    ("RabbitMQ defaults", ""),
    ("Folders defaults", "broker.kind = 'folders'"),
    ("RabbitMQ, two consumers", "consumer.count = 2"),
    ("AMPS defaults", "broker.kind = 'amps'"),
    ("RabbitMQ, no outbox", "publisher.outbox = false"),
];
const ROUNDS: usize = 7;
const LEAD_WANTED: f64 = 2.0;

fn timed<T>(best: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *best = start.elapsed().min(*best);
    result
}

fn main() -> ExitCode {
    println!("Up to {} faults and {} messages; the best of {ROUNDS} rounds.\n", Goal::FAULTS, Goal::MESSAGES);
    println!("| Set-up | Verdict | Runs | acklab | stateright | Ratio |\n|---|---|---|---|---|---|");
    let mut least = f64::INFINITY;
    for (name, text) in SET_UPS {
        let mut scenario = Scenario::from_toml(text).expect("a valid set-up");
        // Otherwise the finder would also try the scenario's own five messages.
        scenario.publisher.messages = Goal::MESSAGES;
        let goal = Goal::of(&scenario);
        let (mut ours, mut theirs, mut row) = (Duration::MAX, Duration::MAX, String::new());
        for _ in 0..ROUNDS {
            let finding = timed(&mut ours, || search(&scenario, &goal).finish());
            let smallest = timed(&mut theirs, || model::smallest_breach(&scenario, &goal));
            let found = finding.counterexample();
            assert_eq!(found.map(|it| (it.faults(), it.scenario.message_count())), smallest, "{name}");
            let verdict = found.map_or("holds".into(), |it| format!("breaks with {} faults", it.faults()));
            row = format!("{name} | {verdict} | {}", finding.runs);
        }
        let ratio = theirs.div_duration_f64(ours);
        println!("| {row} | {ours:.1?} | {theirs:.1?} | {ratio:.1}x |");
        least = least.min(ratio);
    }
    ExitCode::from(u8::from(least < LEAD_WANTED))
}
