//! Splits a line of a sample for syntax colouring. It knows only what our own templates write.

use super::Language;

const KEYWORDS: &str = "async await break case catch class const def default defer elif else except finally for from \
    func function global go if import let package range return select switch throw try type var while with";

/// The length of the string literal that `text` starts with.
fn literal_length(text: &str, quote: char) -> usize {
    let mut escaped = false;
    let closes = |&(_, it): &(usize, char)| {
        let closes = !escaped && it == quote;
        escaped = !escaped && it == '\\';
        closes
    };
    text.char_indices().skip(1).find(closes).map_or(text.len(), |(at, _)| at + 1)
}

/// The line in pieces, each with its kind: `comment`, `string`, `keyword` or none.
pub fn pieces(line: &str, language: Language) -> Vec<(Option<&'static str>, &str)> {
    let (mut pieces, mut plain_from, mut at) = (Vec::new(), 0, 0);
    while let Some(first) = line[at..].chars().next() {
        let rest = &line[at..];
        let word = rest.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default();
        let (kind, length) = match first {
            _ if rest.starts_with(language.comment_mark()) => (Some("comment"), rest.len()),
            '"' | '`' => (Some("string"), literal_length(rest, first)),
            _ if !line[..at].ends_with('.') && KEYWORDS.split(' ').any(|it| it == word) => {
                (Some("keyword"), word.len())
            }
            _ => (None, word.len().max(first.len_utf8())),
        };
        if kind.is_some() {
            pieces.extend([(None, &line[plain_from..at]), (kind, &rest[..length])]);
            plain_from = at + length;
        }
        at += length;
    }
    pieces.push((None, &line[plain_from..]));
    pieces.retain(|(_, text)| !text.is_empty());
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_mark_or_a_quote_inside_a_string_does_not_end_it() {
        let expected = [
            (Some("keyword"), "return"),
            (None, " a.catch("),
            (Some("string"), r#""é\"//\\""#),
            (None, ") "),
            (Some("comment"), "// if"),
        ];
        assert_eq!(pieces(r#"return a.catch("é\"//\\") // if"#, Language::Node), expected);
    }
}
