//! What the reader of an import should know, each fact once with the names that it holds for.

use super::names::some_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Warning,
    Omitted,
    Applied,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes(Vec<(Kind, String, Vec<String>)>);

impl Notes {
    /// Something in the set-up that its owner may not expect.
    pub(super) fn warn(&mut self, fact: impl Into<String>, name: &str) {
        self.add(Kind::Warning, fact.into(), name);
    }

    pub(super) fn omit(&mut self, what: impl Into<String>, name: &str) {
        self.add(Kind::Omitted, what.into(), name);
    }

    pub(super) fn apply(&mut self, what: String, name: &str) {
        self.add(Kind::Applied, what, name);
    }

    fn add(&mut self, kind: Kind, fact: String, name: &str) {
        match self.0.iter_mut().find(|(_, known, _)| *known == fact) {
            Some((.., names)) if names.iter().any(|known| known == name) => {}
            Some((.., names)) => names.push(name.into()),
            None => self.0.push((kind, fact, vec![name.into()])),
        }
    }

    /// Each heading that has lines, with them.
    pub fn sections(&self) -> Vec<(&'static str, Vec<String>)> {
        let lines = |wanted: Kind| {
            let notes = self.0.iter().filter(|(kind, ..)| *kind == wanted);
            notes.map(|(_, fact, names)| format!("{}: {fact}", some_of(names))).collect::<Vec<_>>()
        };
        let headings = [
            ("Look at this", Kind::Warning),
            ("Not modelled", Kind::Omitted),
            ("Policies applied", Kind::Applied),
        ];
        headings
            .map(|(heading, kind)| (heading, lines(kind)))
            .into_iter()
            .filter(|(_, lines)| !lines.is_empty())
            .collect()
    }
}
