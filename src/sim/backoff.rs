//! How long to wait before the next attempt.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::MessageId;
use crate::scenario::{Backoff, Consumer, Jitter, Micros};

/// The draws for one failure of one message.
///
/// Each has its own stream, so a fault or a setting elsewhere does not change this message's jitter.
pub fn generator(seed: u64, message: MessageId, failures: u32) -> Pcg32 {
    let scrambled = Pcg32::seed_from_u64(seed).next_u64();
    Pcg32::seed_from_u64(scrambled ^ (u64::from(message) << 32 | u64::from(failures)))
}

/// The wait after failure number `failures`, counting from 1. `previous` is the wait before it.
pub fn wait(settings: &Consumer, failures: u32, previous: Option<Micros>, generator: &mut Pcg32) -> Micros {
    let (base, cap) = (settings.backoff_base, settings.backoff_cap);
    let ceiling = match settings.backoff {
        Backoff::None => return 0,
        Backoff::Fixed => base.min(cap),
        Backoff::Exponential => base.saturating_mul(1 << failures.min(63)).min(cap),
    };
    // Waits are below 2^44, so the bias of the remainder is below one in a million.
    let mut between = |low: Micros, high: Micros| low + generator.next_u64() % (high.saturating_sub(low) + 1);
    match settings.jitter {
        Jitter::None => ceiling,
        Jitter::Equal => between(ceiling / 2, ceiling),
        Jitter::Full => between(0, ceiling),
        Jitter::Decorrelated => between(base, 3 * previous.unwrap_or(base)).min(cap),
    }
}
