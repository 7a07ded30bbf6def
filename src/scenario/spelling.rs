//! Keys, words and values as people type them, and as a file writes them.

use super::record::{Field, Shape, UNSET, Value, Word};
use super::time;
use crate::say;
use crate::words::{Language, ids};

/// Letter case, outer spaces and the choice of `_`, space or `-` never change a name's meaning.
pub fn normal(name: &str) -> String {
    name.trim().chars().map(|c| if c == '_' || c == ' ' { '-' } else { c.to_ascii_lowercase() }).collect()
}

pub fn position(words: &[Word], typed: &str) -> Option<usize> {
    let typed = normal(typed);
    words.iter().position(|word| word.word == typed)
}

/// The known name that needs the fewest edits to become `typed`.
pub fn nearest<'a>(typed: &str, known: &[&'a str]) -> &'a str {
    let typed: String = normal(typed).chars().take(40).collect();
    known.iter().copied().min_by_key(|name| strsim::levenshtein(name, &typed)).unwrap_or_default()
}

/// Someone's text, cut to a length that fits in a message.
pub fn excerpt(text: &str) -> String {
    let mut short: String = text.chars().take(60).collect();
    if short.len() < text.len() {
        short.push('…');
    }
    short
}

impl Field {
    /// Reads a value from its text. The error completes a sentence that starts with the key.
    pub fn parse(&self, typed: &str) -> Result<Value, String> {
        let word = normal(typed);
        if let Some(&(_, number)) = self.names.iter().find(|(name, _)| *name == word) {
            return Ok(Value::Number(number));
        }
        let number = match self.shape {
            Shape::Text => return Ok(Value::Text(typed.to_owned())),
            Shape::List => {
                let items = typed.split(',').map(str::trim).filter(|item| !item.is_empty());
                return Ok(Value::List(items.map(str::to_owned).collect()));
            }
            Shape::Flag => word.parse::<bool>().ok().map(u64::from),
            Shape::Choice(words) => position(words, typed).map(|index| index as u64),
            Shape::Count { .. } => typed.trim().parse().ok(),
            Shape::Counts(counts) => typed.trim().parse().ok().filter(|count| counts.contains(count)),
            Shape::Duration { .. } => humantime::parse_duration(&typed.trim().to_ascii_lowercase())
                .ok()
                .map(|duration| duration.as_micros().try_into().unwrap_or(UNSET)),
            Shape::Table | Shape::Tables => None,
        };
        let (min, max) = self.shape.range().unwrap_or((0, UNSET));
        match number {
            Some(number) if (min..=max).contains(&number) => Ok(Value::Number(number)),
            _ => Err(say!(error_must_be_not, accepts = self.accepts(), typed = excerpt(typed))),
        }
    }

    /// What this key takes, in words.
    pub fn accepts(&self) -> String {
        let text = match self.shape {
            Shape::Flag => say!(error_accepts_flag),
            Shape::Choice(words) => say!(
                error_accepts_choice,
                words = Vec::from_iter(words.iter().map(|word| word.word)).join(", ")
            ),
            Shape::Count { min, max } => {
                say!(error_accepts_count, min = min.to_string(), max = max.to_string())
            }
            Shape::Counts(counts) => say!(
                error_accepts_choice,
                words = Vec::from_iter(counts.iter().map(u64::to_string)).join(", ")
            ),
            Shape::Duration { min: 0 } => say!(error_accepts_time),
            Shape::Duration { .. } => say!(error_accepts_positive_time),
            Shape::Text => say!(error_accepts_text),
            Shape::List => say!(error_accepts_list),
            Shape::Table => say!(error_accepts_table, key = self.key),
            Shape::Tables => say!(error_accepts_tables, key = self.key),
        };
        self.names
            .iter()
            .fold(text, |text, (word, _)| say!(error_accepts_word_too, accepts = text, word = *word))
    }

    /// The words that this key takes in place of a number, each as a file and as the current language has it.
    fn translated_names(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let words = [("none", ids::value_none), ("unlimited", ids::value_unlimited)].into_iter();
        words
            .filter(|(word, _)| self.names.iter().any(|(name, _)| name == word))
            .map(|(word, it)| (word, it.text()))
    }

    /// A value as a control or a sentence shows it.
    pub fn show(&self, value: &Value) -> String {
        let spelled = self.spell(value);
        self.translated_names().find(|(word, _)| *word == spelled).map_or(spelled, |(_, shown)| shown.into())
    }

    /// What was typed into a control, as a file would say it. A file must read the same in every language.
    pub fn untranslated(&self, typed: &str) -> String {
        let is_typed = |(_, shown): &(&str, &str)| shown.to_lowercase() == typed.trim().to_lowercase();
        match (self.translated_names().find(is_typed), self.shape) {
            (Some((word, _)), _) => word.into(),
            (None, Shape::Duration { .. }) => typed.replace(Language::current().decimal_mark(), "."),
            (None, _) => typed.into(),
        }
    }

    /// The text that [`Field::parse`] reads back as `value`.
    pub fn spell(&self, value: &Value) -> String {
        let number = match value {
            Value::Number(number) => *number,
            Value::Text(text) => return text.clone(),
            Value::List(items) => return items.join(", "),
            Value::Inherited => return String::new(),
        };
        match (self.names.iter().find(|(_, named)| *named == number), self.shape) {
            (Some((name, _)), _) => (*name).to_owned(),
            _ if number == UNSET => String::new(),
            (_, Shape::Flag) => (number != 0).to_string(),
            (_, Shape::Choice(words)) => words.get(number as usize).map_or("", |it| it.word).to_owned(),
            (_, Shape::Duration { .. }) => time::exact(number),
            _ => number.to_string(),
        }
    }
}
