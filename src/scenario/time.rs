//! Simulated time, and how it is written.

/// A time or a duration in microseconds.
pub type Micros = u64;

pub const MS: Micros = 1_000;
pub const SECOND: Micros = 1_000 * MS;
pub const MINUTE: Micros = 60 * SECOND;
pub const HOUR: Micros = 60 * MINUTE;
pub const DURATION_MAX: Micros = 30 * 24 * HOUR;

/// The exact form that a file takes: the largest unit that divides it, as in `90s`.
pub fn exact(duration: Micros) -> String {
    let units = [(HOUR, "h"), (MINUTE, "m"), (SECOND, "s"), (MS, "ms")];
    let fits = |&(size, _): &(Micros, &str)| duration >= size && duration.is_multiple_of(size);
    let (size, unit) = units.into_iter().find(fits).unwrap_or((1, if duration == 0 { "ms" } else { "us" }));
    format!("{}{unit}", duration / size)
}

/// A form for reading, to three figures or so, as in `1.06 s`.
pub fn rounded(duration: Micros) -> String {
    let units = [(HOUR, "h"), (MINUTE, "min"), (SECOND, "s")];
    let (size, unit) = units.into_iter().find(|&(size, _)| duration >= size).unwrap_or((MS, "ms"));
    let step = match duration / size {
        0..10 => 1,
        10..100 => 10,
        _ => 100,
    };
    let hundredths = (duration * 100 / size + step / 2) / step * step;
    let (whole, tenth, last) = (hundredths / 100, hundredths / 10 % 10, hundredths % 10);
    match (tenth, last) {
        (0, 0) => format!("{whole} {unit}"),
        (_, 0) => format!("{whole}.{tenth} {unit}"),
        _ => format!("{whole}.{tenth}{last} {unit}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exact_form_loses_nothing() {
        let forms = [0, 12, 1_500, 90 * SECOND, 2 * HOUR].map(exact);
        assert_eq!(forms, ["0ms", "12us", "1500us", "90s", "2h"]);
    }

    #[test]
    fn the_rounded_form_keeps_three_figures() {
        let forms = [0, 250, 7 * MS, 1_062 * MS, 30_040 * MS, 90 * SECOND].map(rounded);
        assert_eq!(forms, ["0 ms", "0.25 ms", "7 ms", "1.06 s", "30 s", "1.5 min"]);
    }
}
