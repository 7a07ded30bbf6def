//! One lab as a file that needs no host.

use zip::result::ZipResult;

use super::{Handout, scorm};
use crate::diagram::markup::escape;
use crate::scenario::{Scenario, Theme};

const STEM_CHARS_MAX: usize = 60;

/// The text of `acklab.js` and of `acklab-tools.js`.
pub struct Scripts {
    pub lab: String,
    pub tools: String,
}

/// A name for the scenario's files that every system accepts, without an extension.
pub fn file_stem(scenario: &Scenario) -> String {
    let title: String = scenario.title.to_lowercase().chars().take(STEM_CHARS_MAX).collect();
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "acklab".into() } else { words.join("-") }
}

fn page(lab: &Handout, attributes: &str, scripts: &str) -> String {
    let scenario = &lab.scenario;
    let scheme = if scenario.view.theme == Theme::Host { "light dark" } else { scenario.view.theme.word() };
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="{scheme}">
<link rel="icon" href="data:,">
<title>{title}</title>
<main><ack-lab link="{link}"{attributes}><noscript>This lab needs JavaScript.</noscript></ack-lab></main>
{scripts}
</html>
"#,
        title = escape(lab.title()),
        link = lab.link(),
    )
}

/// One HTML file with the lab and all its panels.
pub fn offline_page(lab: &Handout, scripts: &Scripts) -> String {
    // Either of these could only be inside a string, where the escape means the same.
    let inline = |script: &String| {
        format!("<script>{}</script>", script.replace("</script", "<\\/script").replace("<!--", "\\x3c!--"))
    };
    page(lab, "", &[&scripts.tools, &scripts.lab].map(inline).join("\n"))
}

/// A SCORM package of one lab.
pub fn scorm_lab(lab: &Handout, scripts: &Scripts) -> ZipResult<Vec<u8>> {
    let scenario = &lab.scenario;
    let completes_by = match () {
        // A student copy ticks nothing, so it has no score to report.
        () if scenario.view.student_copy => "view",
        () if scenario.is_guided() => "guide",
        () if scenario.view.chart.is_some() || scenario.view.compare.is_some() => "view",
        () => "run",
    };
    let page = page(
        lab,
        &format!(" data-scorm=\"{completes_by}\""),
        r#"<script src="scorm.js"></script><script src="acklab.js"></script>"#,
    );
    let files = [("index.html", &page), ("acklab.js", &scripts.lab), ("acklab-tools.js", &scripts.tools)];
    scorm(lab.title(), "index.html", &files.map(|(name, text)| (name, text.as_bytes())))
}
