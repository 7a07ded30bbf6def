//! The start of an HTML file that stands alone.

use crate::diagram::markup::escape;
use crate::words::Language;

/// The `color-scheme` of a page that is light or dark as its reader prefers.
pub const ANY_SCHEME: &str = "light dark";

/// All up to the title. The empty icon keeps a browser from asking the host for one.
pub fn head(language: Language, scheme: &str, title: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="{tag}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="{scheme}">
<link rel="icon" href="data:,">
<title>{title}</title>"#,
        tag = language.tag,
        title = escape(title),
    )
}
