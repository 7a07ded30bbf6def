//! The experiment of "Exponential Backoff And Jitter" (AWS Architecture Blog), run on the lab's backoff code.
//!
//! A hundred clients each want one write to a versioned value. `--nocapture` prints the table.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use acklab::scenario::time::MS;
use acklab::scenario::{Backoff, Consumer, Jitter, Micros};
use acklab::sim::backoff;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

const CLIENTS: u32 = 100;

/// What reaches the server. The trips back to a client decide nothing, so they only add to the time.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Request {
    Read,
    Write { version: u32 },
}

/// One way: normal, with a mean of 10 ms and a standard deviation of 2 ms.
fn trip(network: &mut Pcg32) -> Micros {
    let [first, second] = [(); 2].map(|()| (f64::from(network.next_u32()) + 1.0) / 2f64.powi(32));
    let normal = (-2.0 * first.ln()).sqrt() * (std::f64::consts::TAU * second).cos();
    ((10.0 + 2.0 * normal).abs() * MS as f64).round() as Micros
}

/// The writes that reach the server, and when the last reply reaches its client.
fn contend(settings: &Consumer, seed: u64) -> (u64, Micros) {
    let network = &mut Pcg32::seed_from_u64(!seed);
    let mut due: BinaryHeap<_> = (0..CLIENTS).map(|id| Reverse((trip(network), id, Request::Read))).collect();
    let mut clients = [(0, None); CLIENTS as usize];
    let (mut current, mut calls, mut end) = (0, 0, 0);
    while let Some(Reverse((now, id, request))) = due.pop() {
        let replied = now + trip(network);
        calls += u64::from(request != Request::Read);
        match request {
            Request::Read => {
                due.push(Reverse((replied + trip(network), id, Request::Write { version: current })))
            }
            Request::Write { version } if version == current => {
                (current, end) = (current + 1, replied.max(end))
            }
            Request::Write { .. } => {
                let (failures, previous) = &mut clients[id as usize];
                *failures += 1;
                let wait = backoff::wait(
                    settings,
                    *failures,
                    *previous,
                    &mut backoff::generator(seed, id, *failures),
                );
                *previous = Some(wait);
                due.push(Reverse((replied + wait + trip(network), id, Request::Read)));
            }
        }
    }
    assert_eq!(current, CLIENTS);
    (calls, end)
}

/// The reference simulator's means of 1000 runs, which a mean of 1000 must match within 1% and 3%.
#[test]
fn the_backoff_code_matches_the_published_table() {
    const RUNS: u64 = 1_000;
    for (backoff, jitter, published_calls, published_ms) in [
        (Backoff::None, Jitter::None, 2423.0, 2027.0),
        (Backoff::Exponential, Jitter::None, 1855.0, 63390.0),
        (Backoff::Exponential, Jitter::Equal, 812.0, 6607.0),
        (Backoff::Exponential, Jitter::Full, 796.0, 4904.0),
        (Backoff::Exponential, Jitter::Decorrelated, 1003.0, 4567.0),
    ] {
        let settings = Consumer {
            backoff,
            jitter,
            backoff_base: 5 * MS,
            backoff_cap: 2_000 * MS,
            ..Consumer::default()
        };
        let (calls, time) =
            (0..RUNS).map(|seed| contend(&settings, seed)).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        let (calls, ms) = (calls as f64 / RUNS as f64, time as f64 / (RUNS * MS) as f64);
        let row = format!("backoff {backoff:?}, jitter {jitter:?}: {calls:.0} calls, {ms:.0} ms");
        println!("{row}");
        assert!((calls / published_calls - 1.0).abs() <= 0.01, "{row}; published: {published_calls} calls");
        assert!((ms / published_ms - 1.0).abs() <= 0.03, "{row}; published: {published_ms} ms");
    }
}
