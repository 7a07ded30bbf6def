//! Cuts a paragraph into sentences.
//!
//! Unicode's own rule never ends a sentence before a small letter, and here many start with a name such as "m1".

const CLOSERS: [char; 7] = ['”', '“', '’', '»', '"', '\'', ')'];

/// Whether a sentence ends between these two words.
fn ends_between(word: &str, next: &str) -> bool {
    let word = word.trim_end_matches(CLOSERS);
    let Some(stem) = word.strip_suffix(['.', '?', '!']) else { return false };
    // As in "e.g." and "i.e.".
    let is_abbreviation = stem.contains('.') && stem.split('.').all(|part| part.chars().count() == 1);
    let goes_on = next.trim_end_matches(['.', ',', ':', ';', '?', '!']).chars().all(char::is_lowercase);
    !is_abbreviation && !goes_on
}

pub fn sentences(paragraph: &str) -> Vec<String> {
    let (words, mut all) = (Vec::from_iter(paragraph.split_whitespace()), Vec::new());
    let (mut start, mut backticks) = (0, 0);
    for (index, word) in words.iter().enumerate() {
        backticks += word.matches('`').count();
        if words.get(index + 1).is_none_or(|next| backticks % 2 == 0 && ends_between(word, next)) {
            all.push(words[start..=index].join(" "));
            start = index + 1;
        }
    }
    all
}
