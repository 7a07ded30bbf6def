//! Which language a lab speaks. All the labs on a page share one program, and with it the catalogues.

use std::cell::RefCell;

use super::Host;
use crate::words::{Catalogue, Language, tag};

/// What the page has for a language.
#[derive(Clone, Default, PartialEq)]
pub enum Lookup {
    /// There is no catalogue, or none was asked for.
    #[default]
    None,
    Coming,
    Found(Language),
    /// Its file is no catalogue, for this reason.
    Unreadable(String),
}

thread_local! {
    /// The catalogues that have been read, each by the number that the page gives its text.
    static READ: RefCell<Vec<(u32, Lookup)>> = const { RefCell::new(Vec::new()) };
}

fn read(host: &Host, tag: &str, number: u32) -> Lookup {
    READ.with_borrow_mut(|read| {
        if let Some((_, known)) = read.iter().find(|(own, _)| *own == number) {
            return known.clone();
        }
        let catalogue = Catalogue::read(tag, &host.catalogue_text(number));
        let lookup = catalogue.map(Language::of).map_or_else(Lookup::Unreadable, Lookup::Found);
        read.push((number, lookup.clone()));
        lookup
    })
}

/// The catalogue that best suits `wanted`.
///
/// One that neither acklab nor the page lists is looked for on the server only if the scenario `names_it`. Otherwise
/// every page in such a language would make a request that fails.
pub fn look_up(host: &Host, wanted: &str, names_it: bool) -> Lookup {
    let tags = tag::fallbacks(wanted);
    let ask = |tag: &String, may_guess: bool| match host.catalogue(tag, may_guess) {
        None => Some(Lookup::Coming),
        Some(0) => (tag == "en").then(|| Lookup::Found(Language::english())),
        Some(number) => Some(read(host, tag, number)),
    };
    let listed = tags.iter().find_map(|tag| ask(tag, false));
    listed.or_else(|| tags.iter().filter(|_| names_it).find_map(|tag| ask(tag, true))).unwrap_or_default()
}
