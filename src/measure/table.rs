//! A measurement as rows and columns, for a terminal, a page or a CSV file.

use crate::say;
use crate::words::{Entry, Language};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Column {
    pub name: &'static str,
    pub unit: &'static str,
    /// What to say where it has no figure.
    pub blank: &'static str,
}

impl Column {
    /// A message with its `unit`, and perhaps its `blank`.
    pub fn of(words: &Entry) -> Column {
        let blank = if words.has("blank") { words.attribute("blank") } else { "–" };
        Column { name: words.text(), unit: words.attribute("unit"), blank }
    }

    pub fn new(name: &'static str, unit: &'static str) -> Column {
        Column { name, unit, blank: "–" }
    }

    pub fn heading(&self) -> String {
        say!(measure_heading, name = self.name, unit = self.unit)
    }

    pub fn show(&self, value: Option<f64>) -> String {
        value.map_or_else(|| self.blank.into(), figure)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// The heading over the rows' names.
    pub corner: &'static str,
    pub columns: Vec<Column>,
    pub rows: Vec<(String, Vec<Option<f64>>)>,
}

impl Table {
    /// The headings and then each row, with its figures as `show` writes them.
    fn cells(&self, show: fn(&Column, Option<f64>) -> String) -> Vec<Vec<String>> {
        let headings = [self.corner.to_owned()].into_iter().chain(self.columns.iter().map(Column::heading));
        let rows = self.rows.iter().map(|(name, values)| {
            let figures = self.columns.iter().zip(values).map(|(column, value)| show(column, *value));
            [name.clone()].into_iter().chain(figures).collect()
        });
        [headings.collect()].into_iter().chain(rows).collect()
    }

    /// The headings and then each row, for reading.
    pub fn text(&self) -> Vec<Vec<String>> {
        self.cells(Column::show)
    }

    /// Plain numbers to three decimals, and nothing where there is no figure.
    pub fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in self.cells(|_, value| value.map(|value| decimal(value, 3)).unwrap_or_default()) {
            writer.write_record(row).expect("every row has every column");
        }
        String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("the cells are text")
    }
}

/// With at most `places` decimals. Integers do it, as the library's way would add 10 kB to the page.
fn decimal(value: f64, places: u32) -> String {
    let scale = 10u64.pow(places);
    let scaled = (value.abs() * scale as f64).round() as u64;
    let sign = if value < 0.0 && scaled > 0 { "-" } else { "" };
    let text = format!("{sign}{}.{:02$}", scaled / scale, scaled % scale, places as usize);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

/// A number for reading: three figures or its whole part, as in `0.25`, `10.9` and `83,333`.
pub fn figure(value: f64) -> String {
    Language::current().number(&decimal(amount(value), 3))
}

/// The same number for a sentence, where it may choose a plural.
pub fn amount(value: f64) -> f64 {
    let scale =
        [1.0, 10.0, 100.0].into_iter().filter(|limit| value.abs() < *limit).fold(1.0, |it, _| it * 10.0);
    (value * scale).round() / scale
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_short_and_grouped() {
        let shown = [0.0, 0.25, 10.94, 100.0, 999.7, 83_333.3, 1e6, -123.4, -0.0001].map(figure);
        assert_eq!(shown, ["0", "0.25", "10.9", "100", "1,000", "83,333", "1,000,000", "-123", "0"]);
    }

    #[test]
    fn csv_has_plain_numbers_and_quoted_names() {
        let table = Table {
            corner: "Way",
            columns: vec![
                Column::new("Rate", "messages/s"),
                Column { blank: "never", ..Column::new("Wait", "ms") },
            ],
            rows: vec![("Window of 1,000".into(), vec![Some(83_333.333_3), None])],
        };
        assert_eq!(table.csv(), "Way,Rate (messages/s),Wait (ms)\n\"Window of 1,000\",83333.333,\n");
        assert_eq!(table.text()[1], ["Window of 1,000", "83,333", "never"]);
    }
}
