//! The field's terms, and where they come in a text.

use crate::words::{Entry, ids};

const TERMS: [&Entry; 22] = [
    ids::term_broker,
    ids::term_publisher,
    ids::term_consumer,
    ids::term_confirm,
    ids::term_ack,
    ids::term_nack,
    ids::term_mandatory,
    ids::term_exchange,
    ids::term_binding,
    ids::term_routing_key,
    ids::term_prefetch,
    ids::term_idempotent,
    ids::term_dead_letter,
    ids::term_redrive,
    ids::term_poison,
    ids::term_backoff,
    ids::term_jitter,
    ids::term_outbox,
    ids::term_heartbeat,
    ids::term_quorum,
    ids::term_durable,
    ids::term_ttl,
];

/// Whether a character belongs to a word, or to a name such as `no-ack`.
fn joins(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '-' | '_')
}

fn lower(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

/// The length of the longest form of `term` that `text` starts with, as a whole word.
fn length_at_start(term: &Entry, text: &str) -> Option<usize> {
    let starts_it = |form: &&str| {
        text.split_at_checked(form.len())
            .is_some_and(|(start, rest)| lower(start).eq(lower(form)) && !rest.starts_with(joins))
    };
    term.text()
        .split(',')
        .map(str::trim)
        .filter(|form| !form.is_empty())
        .filter(starts_it)
        .map(str::len)
        .max()
}

/// The text in pieces. The first mention of each term, outside `code`, is a piece with its definition.
pub fn pieces(text: &str) -> Vec<(&str, Option<&'static str>)> {
    let (mut pieces, mut unmet) = (Vec::new(), TERMS.to_vec());
    let (mut taken, mut in_code, mut in_word) = (0, false, false);
    for (at, character) in text.char_indices() {
        in_code ^= character == '`';
        if !(std::mem::replace(&mut in_word, joins(character)) || in_code || at < taken) {
            let found = unmet
                .iter()
                .enumerate()
                .find_map(|(index, it)| Some((index, length_at_start(it, &text[at..])?)));
            if let Some((index, length)) = found {
                let definition = unmet.remove(index).attribute("help");
                pieces.extend([(&text[taken..at], None), (&text[at..at + length], Some(definition))]);
                taken = at + length;
            }
        }
    }
    pieces.push((&text[taken..], None));
    pieces
}

#[cfg(test)]
mod tests {
    use super::pieces;

    fn terms(text: &str) -> Vec<&str> {
        assert_eq!(pieces(text).iter().map(|(piece, _)| *piece).collect::<String>(), text);
        pieces(text).into_iter().filter_map(|(piece, definition)| definition.map(|_| piece)).collect()
    }

    #[test]
    fn each_term_is_explained_once_in_its_longest_form() {
        assert_eq!(
            terms("A Message broker acks. The broker’s ack is in dead/."),
            ["Message broker", "acks", "dead/"]
        );
    }

    #[test]
    fn code_and_parts_of_words_are_no_terms() {
        assert_eq!(terms("Päck it back: no-ack, `the ack`, ackñ, then a nack"), ["nack"]);
    }
}
