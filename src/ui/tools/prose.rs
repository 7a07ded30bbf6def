//! Plain text, in which only `code` is marked up.

use yew::prelude::*;

use crate::ui::widgets::text;

/// Backticks that do not pair up stay as they are.
pub fn prose(words: &str) -> Html {
    let piece =
        |(index, piece): (usize, &str)| if index % 2 == 1 { text("code", "", piece) } else { piece.into() };
    if words.matches('`').count() % 2 == 1 {
        words.into()
    } else {
        words.split('`').enumerate().map(piece).collect()
    }
}
