//! How a language writes numbers, read off the samples in its catalogue.

#[derive(Debug, PartialEq)]
pub(super) struct NumberStyle {
    pub decimal_mark: String,
    group_mark: String,
    /// The digits in the last group, and in each one before it.
    group_sizes: [usize; 2],
    groups_four_digits: bool,
}

/// English.
impl Default for NumberStyle {
    fn default() -> NumberStyle {
        NumberStyle {
            decimal_mark: ".".into(),
            group_mark: ",".into(),
            group_sizes: [3, 3],
            groups_four_digits: true,
        }
    }
}

impl NumberStyle {
    /// `long` is 1234567.89 as the language writes it, and `short` is 1234.
    pub fn of(long: &str, short: Option<&str>) -> Option<NumberStyle> {
        let (whole, decimal_mark) = long.strip_suffix("89")?.split_once('7')?;
        let whole = format!("{whole}7");
        let is_digit = |character: char| character.is_ascii_digit();
        let group_mark = whole.split(is_digit).find(|mark| !mark.is_empty()).unwrap_or_default();
        let mut sizes = whole.rsplit(|it| !is_digit(it)).map(str::len).filter(|size| *size > 0);
        let last = sizes.next()?;
        // A plain space would let a number break across lines.
        let style = NumberStyle {
            decimal_mark: decimal_mark.into(),
            group_mark: group_mark.replace(' ', "\u{a0}"),
            group_sizes: [last, sizes.next().unwrap_or(last)],
            groups_four_digits: short != Some("1234"),
        };
        let is_sound = style.write("1234567.89") == long.replace(' ', "\u{a0}");
        (is_sound && !decimal_mark.is_empty() && whole.starts_with('1')).then_some(style)
    }

    /// `plain` is as Rust writes a number.
    pub fn write(&self, plain: &str) -> String {
        let (mut end, first) = (plain.find('.').unwrap_or(plain.len()), usize::from(plain.starts_with('-')));
        let (mut text, mut size) = (plain.replacen('.', &self.decimal_mark, 1), self.group_sizes[0]);
        let is_grouped = self.groups_four_digits || end > first + 4;
        while is_grouped && end > first + size {
            (end, size) = (end - size, self.group_sizes[1]);
            text.insert_str(end, &self.group_mark);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::NumberStyle;

    fn written(long: &str, short: &str) -> [String; 4] {
        let style = NumberStyle::of(long, Some(short)).unwrap();
        ["0.25", "-123", "1000", "-123456789.5"].map(|plain| style.write(plain).replace('\u{a0}', "_"))
    }

    #[test]
    fn marks_and_groups_follow_the_samples() {
        assert_eq!(NumberStyle::of("1,234,567.89", Some("1,234")), Some(NumberStyle::default()));
        assert_eq!(written("1 234 567,89", "1 234"), ["0,25", "-123", "1_000", "-123_456_789,5"]);
        assert_eq!(written("1.234.567,89", "1234"), ["0,25", "-123", "1000", "-123.456.789,5"]);
        assert_eq!(written("12,34,567.89", "1,234"), ["0.25", "-123", "1,000", "-12,34,56,789.5"]);
        assert_eq!(written("1234567·89", "1234"), ["0·25", "-123", "1000", "-123456789·5"]);
    }

    #[test]
    fn a_sample_with_other_digits_is_refused() {
        for sample in ["", "789", "123456789", "1,000,007.89", "1,234.567,89", "x1,234,567.89"] {
            assert_eq!(NumberStyle::of(sample, None), None, "{sample}");
        }
    }
}
