//! The file that a learner hands in. It says what was answered and tried, and nothing of what was right.

use serde::{Deserialize, Serialize};

use crate::package::file_stem;
use crate::say;
use crate::scenario::Scenario;
use crate::session::{ATTEMPTS_MAX, Session};

/// Teachers keep these files for years, so version 1 must always be read as it is now.
const VERSION: u64 = 1;
pub const HAND_IN_BYTES_MAX: usize = 1_000_000;
pub const NAME_CHARS_MAX: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandIn {
    #[serde(rename = "acklab-hand-in")]
    version: u64,
    pub name: String,
    /// The assignment's, to say which one a stray file is for.
    pub title: String,
    /// The assignment's [`fingerprint`].
    pub assignment: String,
    /// For each question, the number of the answer that counts, from 1.
    pub answers: Vec<Option<usize>>,
    /// The settings and presses of each run that was tried, as a scenario file, oldest first.
    pub runs: Vec<String>,
}

/// What is read first, since another version may differ in all else.
#[derive(Deserialize)]
struct Header {
    #[serde(rename = "acklab-hand-in")]
    version: u64,
}

/// Tells one assignment from another by what a student is asked, so its student copy has the same.
///
/// The hash is FNV-1a, since the standard hashers may change between releases.
pub(super) fn fingerprint(written: &Scenario) -> String {
    let run = Scenario { actions: written.actions.clone(), ..written.set_up() }.to_toml();
    // A later release may write the same keys in another order.
    let mut lines = Vec::from_iter(run.lines().filter(|line| !line.is_empty()));
    lines.sort_unstable();
    let questions = written.questions.iter();
    let asked = questions.flat_map(|it| [&it.ask].into_iter().chain(it.answers.iter().map(|it| &it.say)));
    let goals = written.tasks.iter().map(|it| &it.goal).chain(written.chapters.iter().map(|it| &it.title));
    let texts = [&written.title].into_iter().chain(asked).chain(goals).map(String::as_str).chain(lines);
    let words = texts.flat_map(|text| text.split_whitespace().chain(["\n"]));
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", words.flat_map(|word| word.bytes().chain([b' '])).fold(0xcbf2_9ce4_8422_2325, mix))
}

/// A name or a title on one line, of a length that fits a cell.
fn tidied(text: &str) -> String {
    let words = text.split(|it: char| it.is_whitespace() || it.is_control()).filter(|word| !word.is_empty());
    let line: String = Vec::from_iter(words).join(" ").chars().take(NAME_CHARS_MAX).collect();
    line.trim_end().to_owned()
}

impl HandIn {
    /// The work in a lab. `None` if it has no guide.
    pub fn of(session: &Session, name: &str) -> Option<HandIn> {
        let guide = session.guide.as_ref()?;
        let written = guide.written();
        // The first try counts, unless the lab never said whether it was right.
        let counted = |tried: &Vec<usize>| {
            if written.view.student_copy { tried.last() } else { tried.first() }.map(|index| index + 1)
        };
        Some(HandIn {
            version: VERSION,
            name: tidied(name),
            title: tidied(&written.title),
            assignment: fingerprint(written),
            answers: guide.progress.tried.iter().map(counted).collect(),
            runs: session.attempts().iter().map(|attempt| attempt.run.clone()).collect(),
        })
    }

    pub fn read(text: &str) -> Result<HandIn, String> {
        if text.len() > HAND_IN_BYTES_MAX {
            return Err(say!(homework_too_large, bytes = HAND_IN_BYTES_MAX));
        }
        let text = text.trim_start_matches('\u{feff}');
        let damaged = |error: serde_json::Error| say!(homework_damaged, line = error.line());
        match serde_json::from_str::<Header>(text) {
            Ok(Header { version: VERSION }) => {}
            Ok(Header { version }) => return Err(say!(homework_other_version, version = version)),
            Err(error) if text.contains("acklab-hand-in") => return Err(damaged(error)),
            Err(_) => return Err(say!(homework_not_a_hand_in)),
        }
        let read: HandIn = serde_json::from_str(text).map_err(damaged)?;
        if read.runs.len() > ATTEMPTS_MAX {
            return Err(say!(homework_too_many_runs, runs = ATTEMPTS_MAX));
        }
        Ok(HandIn { name: tidied(&read.name), title: tidied(&read.title), ..read })
    }

    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("it is plain data") + "\n"
    }

    pub fn file_name(&self) -> String {
        let stem = |text: &str| file_stem(&Scenario { title: text.to_owned(), ..Scenario::default() });
        format!("{}.{}.json", stem(&self.name), stem(&self.title))
    }
}
