//! One line on a terminal that says how far long work has come.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// Work that takes less than this shows no progress, and longer work shows it this often.
const PERIOD: Duration = Duration::from_millis(300);
const CLEAR_LINE: &str = "\r\x1b[K";

/// It is wiped when it is dropped.
pub struct StatusLine {
    updated: Instant,
    shown: bool,
}

impl StatusLine {
    pub fn start() -> StatusLine {
        StatusLine { updated: Instant::now(), shown: false }
    }

    pub fn update(&mut self, text: impl FnOnce() -> String) {
        if self.updated.elapsed() >= PERIOD && io::stderr().is_terminal() {
            _ = write!(io::stderr(), "{CLEAR_LINE}{}", text());
            (self.updated, self.shown) = (Instant::now(), true);
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if self.shown {
            _ = write!(io::stderr(), "{CLEAR_LINE}");
        }
    }
}
