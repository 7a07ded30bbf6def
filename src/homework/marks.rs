//! The table of marks, and its CSV.

use crate::say;
use crate::scenario::Scenario;

/// One file's marks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    pub file: String,
    pub name: String,
    /// Whether each item is right. `None` if the file could not be marked.
    pub items: Option<Vec<bool>>,
    /// Why it could not, or what was left out.
    pub note: String,
}

impl Row {
    pub fn correct(&self) -> Option<usize> {
        Some(self.items.as_ref()?.iter().filter(|right| **right).count())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    /// Each item's column. Scripts read these names, so they are the same in every language.
    pub items: Vec<String>,
    pub rows: Vec<Row>,
}

/// A spreadsheet takes a cell that starts with one of these for a formula. The last four are the full-width forms.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Puts an apostrophe before what a spreadsheet would work out.
///
/// In many countries a spreadsheet starts a new cell at each semicolon, whatever the quotes say.
fn without_formulas(text: &str) -> String {
    let guarded = |part: &str| {
        let start = part.trim_start_matches(|it: char| it.is_whitespace() || matches!(it, '"' | '\u{feff}'));
        if start.starts_with(FORMULA_SIGNS) { format!("'{part}") } else { part.to_owned() }
    };
    Vec::from_iter(text.replace(char::is_control, " ").split(';').map(guarded)).join(";")
}

/// A name such as `007` or `TRUE` would be read as a number, a date or a truth value.
fn as_text(name: &str) -> String {
    let cell = without_formulas(name);
    let has_a_word = name.split(|it: char| !it.is_alphabetic()).any(|word| word.chars().count() > 1);
    let is_value = (name.contains(|it: char| it.is_ascii_digit()) && !has_a_word)
        || name.starts_with(|it: char| it.is_ascii_digit() || it == '#')
        || ["true", "false"].contains(&&*name.to_lowercase());
    if is_value && !cell.starts_with('\'') { format!("'{cell}") } else { cell }
}

impl Marks {
    pub(super) fn of(written: &Scenario) -> Marks {
        let counts = [
            ("question", written.questions.len()),
            ("task", written.tasks.len()),
            ("chapter", written.chapters.len()),
        ];
        let numbered = |(kind, count)| (1..=count).map(move |number: usize| format!("{kind} {number}"));
        let mut items = Vec::from_iter(counts.into_iter().flat_map(numbered));
        // A guide of only steps has one item: to watch its run.
        if items.is_empty() {
            items.push("run".into());
        }
        Marks { items, rows: Vec::new() }
    }

    /// Adds a row. One with the name of an earlier one says so, since only one of them can be that student's mark.
    pub fn add(&mut self, mut row: Row) {
        let is_namesake = |earlier: &&Row| earlier.items.is_some() && earlier.name == row.name;
        if let Some(earlier) = self.rows.iter().find(is_namesake).filter(|_| row.items.is_some()) {
            row.note = format!("{} {}", say!(homework_same_name, file = &earlier.file), row.note)
                .trim_end()
                .to_owned();
        }
        self.rows.push(row);
    }

    pub fn unmarked(&self) -> usize {
        self.rows.iter().filter(|row| row.items.is_none()).count()
    }

    /// A last column, `note`, is there only if some row has one.
    pub fn to_csv(&self) -> String {
        let has_notes = self.rows.iter().any(|row| !row.note.is_empty());
        let mut writer = csv::Writer::from_writer(Vec::new());
        let mut write = |first: [String; 4], items: Vec<String>, note: String| {
            let cells = first.into_iter().chain(items).chain(has_notes.then_some(note));
            writer.write_record(cells).expect("the rows are of one length, and go to memory");
        };
        write(["file", "name", "correct", "total"].map(String::from), self.items.clone(), "note".into());
        for row in &self.rows {
            let [correct, total] = [row.correct(), row.items.as_ref().map(Vec::len)]
                .map(|count| count.map(|it| it.to_string()).unwrap_or_default());
            let items = match &row.items {
                Some(items) => items.iter().map(|right| u8::from(*right).to_string()).collect(),
                None => vec![String::new(); self.items.len()],
            };
            write(
                [without_formulas(&row.file), as_text(&row.name), correct, total],
                items,
                without_formulas(&row.note),
            );
        }
        String::from_utf8(writer.into_inner().expect("it goes to memory")).expect("each cell is text")
    }
}
