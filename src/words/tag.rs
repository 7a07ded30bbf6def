//! Language tags, such as `cs` and `pt-BR`. They name files, so nothing else may pass for one.

const TAG_BYTES_MAX: usize = 35;

/// A tag as people type it, in its proper spelling.
pub fn normal(typed: &str) -> Option<String> {
    let (typed, mut parts) = (typed.trim(), Vec::new());
    for part in typed.split(['-', '_']) {
        let is_letters = part.bytes().all(|byte| byte.is_ascii_alphabetic());
        parts.push(match (parts.is_empty(), part.len()) {
            _ if typed.len() > TAG_BYTES_MAX || !part.bytes().all(|byte| byte.is_ascii_alphanumeric()) => {
                return None;
            }
            (false, 2) => part.to_ascii_uppercase(),
            (false, 4) => part[..1].to_ascii_uppercase() + &part[1..].to_ascii_lowercase(),
            (false, 1..=8) => part.to_ascii_lowercase(),
            (true, 2..=3) if is_letters => part.to_ascii_lowercase(),
            _ => return None,
        });
    }
    Some(parts.join("-"))
}

/// The tags whose catalogues suit this one, the best first: `pt-BR`, then `pt`.
pub fn fallbacks(typed: &str) -> Vec<String> {
    std::iter::successors(normal(typed), |tag| Some(tag.rsplit_once('-')?.0.to_owned())).collect()
}

/// The language that a catalogue's file is named after, as in `pl.ftl` or `pl (1).ftl`.
pub fn of_file(name: &str) -> Result<String, String> {
    normal(name.split(['.', ' ', '(']).next().unwrap_or_default())
        .ok_or_else(|| "name a catalogue after its language's tag, as in `pl.ftl` or `pt-BR.ftl`".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_is_understood_however_it_is_typed() {
        assert_eq!(fallbacks(" ZH_hant-tw "), ["zh-Hant-TW", "zh-Hant", "zh"]);
        assert_eq!(of_file("PT-br (1).ftl").unwrap(), "pt-BR");
    }

    #[test]
    fn what_is_no_tag_names_no_file() {
        for typed in ["", "c", "czech", "cs-", "../cs", "cs/x", "čs", "cs-žž", "12", &"cs-".repeat(20)] {
            assert_eq!(normal(typed), None, "{typed}");
        }
    }
}
