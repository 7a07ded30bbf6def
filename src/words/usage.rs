//! What a message asks for, so that a translation can be compared with its English.

use fluent_syntax::ast::{Expression, InlineExpression, Pattern, PatternElement, VariantKey};

/// The messages that [`crate::narrate::Wording`] fills start with these.
const RUN_PREFIXES: [&str; 6] = ["event-", "fired-", "over-", "why-", "so-", "status-"];
/// Any of those messages can take these, as another language orders and inflects its words differently.
const RUN_PLACES: [&str; 12] = [
    "message",
    "count",
    "publisher",
    "Publisher",
    "broker",
    "Broker",
    "consumer",
    "Consumer",
    "database",
    "Database",
    "who",
    "Who",
];
const PLURALS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

#[derive(Default)]
pub(super) struct Usage<'a> {
    /// The places that are written out.
    shown: Vec<&'a str>,
    /// Those that choose a variant.
    choosing: Vec<&'a str>,
    /// The names of those variants.
    variants: Vec<&'a str>,
}

impl<'a> Usage<'a> {
    /// `terms` are those that may be used, each with its `-`.
    pub fn of(
        patterns: impl Iterator<Item = &'a Pattern<&'a str>>,
        terms: &[&str],
    ) -> Result<Usage<'a>, String> {
        let mut usage = Usage::default();
        for pattern in patterns {
            usage.add(pattern, terms)?;
        }
        Ok(usage)
    }

    fn add(&mut self, pattern: &Pattern<&'a str>, terms: &[&str]) -> Result<(), String> {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { .. } => {}
                PatternElement::Placeable { expression: Expression::Inline(inline) } => {
                    self.shown.extend(place_in(inline, terms)?);
                }
                PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                    let place = place_in(selector, terms)?;
                    self.choosing.extend(place);
                    for variant in variants {
                        if let (VariantKey::Identifier { name }, Some(_)) = (&variant.key, place) {
                            self.variants.push(name);
                        }
                        self.add(&variant.value, terms)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn places(&self) -> impl Iterator<Item = &'a str> {
        self.shown.iter().chain(&self.choosing).copied()
    }

    /// The places that it takes and `english` does not. Fails if one of them cannot be filled.
    pub fn beyond(&self, english: &Usage, id: &str) -> Result<Vec<&'static str>, String> {
        let is_strange = |name: &&&str| !PLURALS.contains(name) && !english.variants.contains(name);
        if let Some(name) = self.variants.iter().find(is_strange) {
            return Err(format!("`[{name}]` is never chosen: keep the English names in square brackets"));
        }
        let is_of_a_run = RUN_PREFIXES.iter().any(|prefix| id.starts_with(prefix));
        let added = self.places().filter(|place| english.places().all(|usual| usual != *place));
        let known = |place| RUN_PLACES.into_iter().find(|known| is_of_a_run && *known == place);
        added
            .map(|place| known(place).ok_or_else(|| format!("this message has no place `${place}`")))
            .collect()
    }

    /// A place that `english` shows, and that this neither shows nor chooses by.
    pub fn left_out_of<'b>(&self, english: &Usage<'b>) -> Option<&'b str> {
        english
            .shown
            .iter()
            .copied()
            .find(|usual| !self.places().any(|place| place.eq_ignore_ascii_case(usual)))
    }
}

/// The place that an expression is, if it is one. Number literals are refused, as a large one stops the plural rules.
fn place_in<'a>(expression: &InlineExpression<&'a str>, terms: &[&str]) -> Result<Option<&'a str>, String> {
    let is_text = |value: &InlineExpression<&str>| matches!(value, InlineExpression::StringLiteral { .. });
    match expression {
        InlineExpression::VariableReference { id } => Ok(Some(id.name)),
        InlineExpression::TermReference { id, .. } if !terms.iter().any(|term| term[1..] == *id.name) => {
            Err(format!("there is no term `-{}` that can be used here", id.name))
        }
        InlineExpression::TermReference { arguments, .. }
            if arguments
                .iter()
                .all(|it| it.positional.is_empty() && it.named.iter().all(|it| is_text(&it.value))) =>
        {
            Ok(None)
        }
        InlineExpression::MessageReference { id, .. } => {
            Err(format!("`{0}` needs its sign: `${0}`", id.name))
        }
        _ if is_text(expression) => Ok(None),
        _ => Err("braces can hold only a $place, a \"text\" or a -term with texts as its arguments".into()),
    }
}
