//! One lab as a file that needs no host.

use zip::result::ZipResult;

use super::{Handout, scorm};
use crate::diagram::markup::escape;
use crate::formats::html;
use crate::say;
use crate::scenario::{Scenario, Theme};
use crate::words::Language;

const STEM_CHARS_MAX: usize = 60;

/// The text of `acklab.js` and of `acklab-tools.js`.
pub struct Scripts {
    pub lab: String,
    pub tools: String,
    /// The lab's language. Unless that is English, its catalogue goes along.
    pub language: Language,
}

impl Scripts {
    fn catalogue(&self) -> Option<String> {
        (self.language != Language::english())
            .then(|| catalogue_script(&self.language.tag, &self.language.source))
    }
}

/// A classic script that leaves a catalogue where `static/js/catalogues.js` looks for it.
pub fn catalogue_script(tag: &str, text: &str) -> String {
    // Comments are for translators, and need not be downloaded.
    let text = crate::words::for_the_page(text);
    let text: String = text.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect();
    // No `<` is left to end a script that is within a page.
    let entry = serde_json::json!({ tag: text }).to_string().replace('<', "\\u003c");
    // A host may declare another encoding than UTF-8, or none.
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ ..0x7f) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    let entry: String = entry.encode_utf16().map(escape).collect();
    format!("Object.assign(globalThis[Symbol.for(\"acklab.catalogues\")]??={{}},{entry});\n")
}

/// A name for the scenario's files that every system accepts, without an extension.
pub fn file_stem(scenario: &Scenario) -> String {
    let title: String = scenario.title.to_lowercase().chars().take(STEM_CHARS_MAX).collect();
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "acklab".into() } else { words.join("-") }
}

fn page(lab: &Handout, language: Language, attributes: &str, scripts: &str) -> String {
    let scenario = &lab.scenario;
    let scheme =
        if scenario.view.theme == Theme::Host { html::ANY_SCHEME } else { scenario.view.theme.word() };
    format!(
        r#"{head}
<main><ack-lab link="{link}"{attributes}><noscript>{needs_scripts}</noscript></ack-lab></main>
{scripts}
</html>
"#,
        head = html::head(language, scheme, lab.title()),
        needs_scripts = escape(&language.speak(|| say!(host_needs_scripts))),
        link = lab.link(),
    )
}

/// One HTML file with the lab and all its panels.
pub fn offline_page(lab: &Handout, scripts: &Scripts) -> String {
    // Either of these could only be inside a string, where the escape means the same.
    let inline = |script: &String| {
        format!("<script>{}</script>", script.replace("</script", "<\\/script").replace("<!--", "\\x3c!--"))
    };
    let catalogue = scripts.catalogue();
    let all = Vec::from_iter(catalogue.iter().chain([&scripts.tools, &scripts.lab]).map(inline));
    page(lab, scripts.language, "", &all.join("\n"))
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
    let catalogue = scripts.catalogue();
    let loaded = catalogue.iter().map(|_| "catalogue.js").chain(["scorm.js", "acklab.js"]);
    let tags: String = loaded.map(|name| format!("<script src=\"{name}\"></script>")).collect();
    let page = page(lab, scripts.language, &format!(" data-scorm=\"{completes_by}\""), &tags);
    let files = [("index.html", &page), ("acklab.js", &scripts.lab), ("acklab-tools.js", &scripts.tools)];
    let files = files.into_iter().chain(catalogue.iter().map(|text| ("catalogue.js", text)));
    let files = Vec::from_iter(files.map(|(name, text)| (name, text.as_bytes())));
    scripts.language.speak(|| scorm(lab.title(), "index.html", &files))
}
