//! A policy's pattern. RabbitMQ uses PCRE, and real patterns need its look-ahead, as in `^(?!amq\.)`.

#[cfg(not(target_arch = "wasm32"))]
pub struct Pattern(fancy_regex::Regex);

#[cfg(not(target_arch = "wasm32"))]
impl Pattern {
    pub fn new(source: &str) -> Option<Pattern> {
        fancy_regex::Regex::new(source).ok().map(Pattern)
    }

    /// Past its backtracking limit a pattern does not match, as on the broker.
    pub fn matches(&self, name: &str) -> bool {
        self.0.is_match(name).unwrap_or(false)
    }
}

/// The browser's own engine, which spares every reader the download of another.
#[cfg(target_arch = "wasm32")]
pub struct Pattern(js_sys::RegExp);

#[cfg(target_arch = "wasm32")]
impl Pattern {
    /// JavaScript would accept these, and mean something else by them.
    const PCRE_ONLY: [&str; 8] = ["[:", r"\A", r"\z", r"\Z", r"\Q", r"\h", r"\p", r"\P"];

    pub fn new(source: &str) -> Option<Pattern> {
        use js_sys::{Array, Reflect, RegExp};

        if Self::PCRE_ONLY.iter().any(|syntax| source.contains(syntax)) {
            return None;
        }
        let (source, flags) = source.strip_prefix("(?i)").map_or((source, ""), |rest| (rest, "i"));
        // `RegExp::new` would throw on a bad pattern.
        let constructor = RegExp::new("", "").constructor();
        let compiled = Reflect::construct(&constructor, &Array::of2(&source.into(), &flags.into()));
        compiled.ok().map(|value| Pattern(value.into()))
    }

    pub fn matches(&self, name: &str) -> bool {
        self.0.test(name)
    }
}
