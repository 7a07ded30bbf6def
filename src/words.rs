//! The catalogue: every sentence that a learner sees, whole, with named places.
//!
//! It is written in [Fluent](https://projectfluent.org), in `locales/en/`. The compiler checks each use of it.
//! A sentence comes from the current [`Language`], or in English if that lacks it.
//!
//! ```
//! assert_eq!(acklab::say!(count_runs, runs = 41_200_u32), "41,200 runs");
//! ```

mod catalogue;
mod language;
mod numbers;
#[cfg(not(target_arch = "wasm32"))]
mod shipped;
pub mod tag;
mod usage;

pub use catalogue::{CATALOGUE_BYTES_MAX, Catalogue, Problem, for_the_page};
pub use fluent_bundle::{FluentArgs as Places, FluentValue as Filling};
pub use language::Language;
#[cfg(not(target_arch = "wasm32"))]
pub use shipped::{SHIPPED, template};

/// For each message, its [`Entry`] and a type with a field for each of its places. `build.rs` writes them.
#[allow(non_upper_case_globals, non_camel_case_types, non_snake_case)]
pub mod ids {
    use super::Entry;
    include!(concat!(env!("OUT_DIR"), "/ids.rs"));
}

/// The message with this id, as a `String`. Each of its places must be given, as in `say!(count_runs, runs = 3)`.
///
/// An attribute is `say!(id.attribute, ...)`. Numbers get their thousands marked, and can choose a plural.
#[macro_export]
macro_rules! say {
    ($id:ident $(. $attribute:ident)? $(, $place:ident = $filling:expr)* $(,)?) => {{
        let _ = $crate::words::ids::$id { $($place: ()),* };
        const ATTRIBUTE: &str = concat!($(stringify!($attribute))?);
        const _: () = assert!(ATTRIBUTE.is_empty() || $crate::words::ids::$id.has(ATTRIBUTE), "no such attribute");
        $crate::words::ids::$id.fill(
            ATTRIBUTE,
            &$crate::words::Places::from_iter::<[(&str, $crate::words::Filling); _]>([
                $((stringify!($place), $crate::words::Filling::from($filling))),*
            ]),
        )
    }};
}

/// One message of the catalogue.
#[derive(Debug)]
pub struct Entry {
    pub id: &'static str,
    /// The names that it and its attributes take.
    pub places: &'static [&'static str],
    pub attributes: &'static [&'static str],
    /// The brokers that word it in their own way.
    pub wordings: &'static [(&'static str, &'static Entry)],
}

impl PartialEq for Entry {
    fn eq(&self, other: &Entry) -> bool {
        self.id == other.id
    }
}

impl Eq for Entry {}

impl Entry {
    pub const fn has(&self, attribute: &str) -> bool {
        let mut index = 0;
        while index < self.attributes.len() && !self.attributes[index].eq_ignore_ascii_case(attribute) {
            index += 1;
        }
        index < self.attributes.len()
    }

    /// This broker's own wording, if it has one.
    pub fn on(&'static self, broker: &str) -> &'static Entry {
        self.wordings.iter().find(|(word, _)| *word == broker).map_or(self, |(_, entry)| entry)
    }

    /// An attribute, or for `""` the message itself, with its places filled. Empty if there is no such attribute.
    pub fn fill(&self, attribute: &str, places: &Places) -> String {
        let from = |language: Language| language.fill(self.id, attribute, places);
        from(Language::current()).or_else(|| from(Language::english())).unwrap_or_default()
    }

    /// The same, with each place that either English or the current language takes filled by `filling`.
    pub fn fill_by<'a>(&self, attribute: &str, filling: impl Fn(&str) -> Filling<'a>) -> String {
        let language = Language::current();
        let places = self.places.iter().chain(language.added_places.get(self.id).into_iter().flatten());
        self.fill(attribute, &places.map(|place| (*place, filling(place))).collect())
    }

    /// A message that has no places.
    pub fn text(&self) -> &'static str {
        self.attribute("")
    }

    /// An attribute that has no places.
    pub fn attribute(&self, attribute: &'static str) -> &'static str {
        let language = Language::current();
        let mut filled = language.filled.lock().expect("filling does not panic");
        filled.entry((self.id, attribute)).or_insert_with(|| self.fill(attribute, &Places::new()).leak())
    }
}

/// As in "a, b, c".
pub fn joined(items: &[impl AsRef<str>]) -> String {
    Vec::from_iter(items.iter().map(AsRef::as_ref)).join(ids::list_separator.text())
}

/// As in "a, b and c".
pub fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => say!(list, first = joined(rest), last = *last),
        _ => items.concat(),
    }
}
