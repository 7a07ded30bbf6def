//! The current language.
//!
//! Words are made deep inside code that has no other use for a language, so it is not passed down. A command sets it
//! for the process. A page, where labs may differ, sets it whenever it turns to one of them.

use std::cell::Cell;
use std::ops::Deref;
use std::sync::OnceLock;

use super::catalogue::{Catalogue, ENGLISH};

/// A catalogue that is kept for the rest of the program's life, so that its labels can be `&'static str`.
#[derive(Clone, Copy)]
pub struct Language(&'static Catalogue);

static OF_PROCESS: OnceLock<Language> = OnceLock::new();

thread_local! {
    static OF_THREAD: Cell<Option<Language>> = const { Cell::new(None) };
}

impl Language {
    pub fn english() -> Language {
        Language(&ENGLISH)
    }

    pub fn of(catalogue: Catalogue) -> Language {
        Language(Box::leak(Box::new(catalogue)))
    }

    pub fn current() -> Language {
        OF_THREAD.get().or_else(|| OF_PROCESS.get().copied()).unwrap_or_else(Language::english)
    }

    /// Makes it this thread's language, until another is entered.
    pub fn enter(self) {
        OF_THREAD.set(Some(self));
    }

    /// Makes it the language of every thread that enters none. Only the first call counts.
    pub fn set_for_process(self) {
        OF_PROCESS.get_or_init(|| self);
    }

    pub fn is_set_for_process() -> bool {
        OF_PROCESS.get().is_some()
    }

    /// Does `work` in this language, and then goes back to the one before.
    pub fn speak<T>(self, work: impl FnOnce() -> T) -> T {
        let before = OF_THREAD.replace(Some(self));
        let result = work();
        OF_THREAD.set(before);
        result
    }
}

impl Default for Language {
    fn default() -> Language {
        Language::english()
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Language) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Deref for Language {
    type Target = Catalogue;

    fn deref(&self) -> &Catalogue {
        self.0
    }
}
