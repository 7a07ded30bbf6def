//! The catalogues in `locales/`, which the command has within it, and what a translation has yet to cover.

use super::catalogue::{ENGLISH, pieces};
use super::{Catalogue, Language, tag};

/// Each one's tag and text, comments and all. `build.rs` joins a folder's files into one.
pub const SHIPPED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/shipped.rs"));

/// The English catalogue with its comments, for a translator to start from.
pub fn template() -> &'static str {
    SHIPPED.iter().find(|(tag, _)| *tag == "en").expect("English is shipped").1
}

impl Language {
    /// The shipped language that best suits a tag.
    pub fn shipped(wanted: &str) -> Option<Language> {
        let is_shipped = |wanted: &String| SHIPPED.iter().find(|(tag, _)| tag == wanted);
        match tag::fallbacks(wanted).iter().find_map(is_shipped)? {
            ("en", _) => Some(Language::english()),
            (tag, text) => Catalogue::read(tag, text).ok().map(Language::of),
        }
    }
}

impl Catalogue {
    /// Each message and attribute that will be shown in English, as `id` or `id.attribute`.
    pub fn missing(&self) -> Vec<String> {
        pieces(template()).iter().flat_map(|piece| self.missing_of(piece.id)).collect()
    }

    fn missing_of(&self, id: &str) -> Vec<String> {
        let Some(english) = ENGLISH.message(id) else { return Vec::new() };
        let Some(own) = self.message(id) else { return vec![id.into()] };
        let value = (english.value().is_some() && own.value().is_none()).then(|| id.to_owned());
        let attributes = english.attributes().filter(|it| own.get_attribute(it.id()).is_none());
        value.into_iter().chain(attributes.map(|it| format!("{id}.{}", it.id()))).collect()
    }

    /// The English of each message that it lacks in whole or in part, with the comment above it.
    pub fn still_to_translate(&self) -> String {
        let (mut text, mut comment) = (String::new(), Vec::new());
        for piece in pieces(template()) {
            let lines = || piece.text.split_inclusive('\n');
            if !self.missing_of(piece.id).is_empty() {
                text.extend(comment.into_iter().rev());
                text.extend(lines().filter(|line| !line.starts_with(['#', '\n'])));
            }
            comment = lines().rev().take_while(|line| line.starts_with("# ")).collect();
        }
        text
    }
}
