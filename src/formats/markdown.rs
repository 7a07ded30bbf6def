//! Puts any text into GitHub's Markdown so that it stays text.
//!
//! ```
//! use acklab::formats::markdown::{code, text};
//!
//! assert_eq!(text("*a* <b>"), r"\*a\* \<b\>");
//! assert_eq!(code("a`b"), "``a`b``");
//! ```

/// Takes no room, and keeps GitHub from reading "@name" as a mention and "#1" as an issue.
const WORD_JOINER: &str = "&#8288;";

fn one_line(text: &str) -> String {
    text.replace(['\n', '\r', '\t'], " ").replace(char::is_control, "\u{fffd}")
}

/// For a paragraph, a heading, an item of a list or a cell of a table. Line breaks become spaces.
pub fn text(text: &str) -> String {
    let line = one_line(text);
    let (line, mut escaped) = (line.trim(), String::new());
    for (at, character) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + character.len_utf8()..]);
        let is_syntax = match character {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '$' | '#' => true,
            // These start a list, a rule, the line under a heading or the line under a table's head.
            '-' | '+' | '=' => at == 0,
            '.' | ')' if at > 0 && before.bytes().all(|byte| byte.is_ascii_digit()) => true,
            // And these make a bare address a link.
            ':' => at == 0 || after.starts_with("//"),
            '.' => before.ends_with("www"),
            _ => false,
        };
        escaped.extend(is_syntax.then_some('\\').into_iter().chain([character]));
        let names_something = match character {
            '@' => after.starts_with(char::is_alphanumeric),
            '#' => after.starts_with(|it: char| it.is_ascii_digit()),
            _ => false,
        };
        escaped.push_str(if names_something { WORD_JOINER } else { "" });
    }
    escaped
}

/// More backticks than any run of them in the text, and at least `least`.
pub fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

/// A code span. It is not for a table, where a `|` in it would end the cell.
pub fn code(text: &str) -> String {
    let (line, fence) = (one_line(text), fence(text, 1));
    let needs_room = line.is_empty() || line.starts_with(['`', ' ']) || line.ends_with(['`', ' ']);
    let room = if needs_room { " " } else { "" };
    format!("{fence}{room}{line}{room}{fence}")
}

/// A fenced block, with no line break after it.
pub fn block(language: &str, text: &str) -> String {
    let lines: Vec<String> = text.lines().map(|line| line.replace(char::is_control, "\u{fffd}")).collect();
    let fence = fence(text, 3);
    format!("{fence}{language}\n{}\n{fence}", lines.join("\n"))
}
