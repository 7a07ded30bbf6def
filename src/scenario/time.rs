//! Simulated time, and how it is written.

use crate::say;

/// A time or a duration in microseconds.
pub type Micros = u64;

pub const MS: Micros = 1_000;
pub const SECOND: Micros = 1_000 * MS;
pub const MINUTE: Micros = 60 * SECOND;
pub const HOUR: Micros = 60 * MINUTE;
pub const DAY: Micros = 24 * HOUR;
pub const DURATION_MAX: Micros = 30 * DAY;

/// From here on a time is written in days. One day is better known as 24 hours.
const DAYS_FROM: Micros = 2 * DAY;

/// The exact form that a file takes: the largest unit that divides it, as in `90s`.
pub fn exact(duration: Micros) -> String {
    let days = (duration >= DAYS_FROM).then_some((DAY, "d"));
    let mut units = days.into_iter().chain([(HOUR, "h"), (MINUTE, "m"), (SECOND, "s"), (MS, "ms")]);
    let fits = |&(size, _): &(Micros, &str)| duration >= size && duration.is_multiple_of(size);
    let (size, unit) = units.find(fits).unwrap_or((1, if duration == 0 { "ms" } else { "us" }));
    format!("{}{unit}", duration / size)
}

/// A form for reading, to three figures or so, as in `1.06 s`.
pub fn rounded(duration: Micros) -> String {
    let size = match duration {
        0..SECOND => MS,
        // 100 s is clearer than 1.67 min.
        _ if duration < 10 * MINUTE && !duration.is_multiple_of(MINUTE) => SECOND,
        _ if duration < HOUR => MINUTE,
        _ if duration < DAYS_FROM => HOUR,
        _ => DAY,
    };
    let step = match duration / size {
        0..10 => 1,
        10..100 => 10,
        _ => 100,
    };
    let last_digit = u128::from(size) * step;
    let hundredths = (u128::from(duration) * 100 + last_digit / 2) / last_digit * step;
    let number = hundredths as f64 / 100.0;
    match size {
        MS => say!(time_milliseconds, number = number),
        SECOND => say!(time_seconds, number = number),
        MINUTE => say!(time_minutes, number = number),
        HOUR => say!(time_hours, number = number),
        _ => say!(time_days, number = number),
    }
}

/// The roundest time that is after `low` and before `high`, if there is room for one.
pub fn roundest_between(low: Micros, high: Micros) -> Option<Micros> {
    let steps = [DAY, HOUR, 10 * MINUTE, MINUTE, 10 * SECOND, SECOND, 100 * MS, 10 * MS, MS, 100, 1];
    steps.into_iter().map(|step| (low + 1).next_multiple_of(step)).find(|time| *time < high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exact_form_loses_nothing() {
        let forms = [0, 12, 1_500, 90 * SECOND, 2 * HOUR, DAY, 60 * HOUR, 7 * DAY].map(exact);
        assert_eq!(forms, ["0ms", "12us", "1500us", "90s", "2h", "24h", "60h", "7d"]);
    }

    #[test]
    fn the_rounded_form_keeps_three_figures() {
        let forms = [0, 250, 7 * MS, 1_062 * MS, 30_040 * MS, 100 * MINUTE, 7 * DAY].map(rounded);
        assert_eq!(forms, ["0 ms", "0.25 ms", "7 ms", "1.06 s", "30 s", "1.67 h", "7 days"]);
    }

    #[test]
    fn a_few_minutes_are_shown_in_seconds_unless_they_are_whole() {
        let forms = [60, 100, 120, 630].map(|seconds| rounded(seconds * SECOND));
        assert_eq!(forms, ["1 min", "100 s", "2 min", "10.5 min"]);
    }
}
