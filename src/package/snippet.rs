//! What to paste into a page. `site` is the address of a hosted copy of `dist/`.

use super::Handout;
use crate::diagram::markup::escape;
use crate::formats::markdown;
use crate::scenario::Panel;

/// Until the frame has reported its own.
const FRAME_HEIGHT: u32 = 760;

fn address(site: &str, file: &str) -> String {
    let page = site.trim().split(['#', '?']).next().unwrap_or_default();
    // People also paste the address of a page in the folder, or of the script.
    let is_file = page.ends_with(".html") || page.ends_with("acklab.js");
    let folder = if is_file { page.trim_end_matches(|character| character != '/') } else { page };
    let slash = if folder.is_empty() || folder.ends_with('/') { "" } else { "/" };
    format!("{folder}{slash}{file}")
}

/// Whether a link opens the Lab page. That always has Edit and Share, so a lab without them opens by itself.
pub fn opens_lab_page(lab: &Handout) -> bool {
    [Panel::Text, Panel::Share].into_iter().all(|panel| lab.scenario.shows_learners(panel))
}

pub fn link(site: &str, lab: &Handout) -> String {
    format!("{}#{}", address(site, if opens_lab_page(lab) { "index.html" } else { "embed.html" }), lab.link())
}

pub fn iframe(site: &str, lab: &Handout) -> String {
    format!(
        "<iframe src=\"{}#{}\" title=\"{}\" width=\"100%\" height=\"{FRAME_HEIGHT}\" style=\"border: 0\" allow=\"clipboard-write; fullscreen\"></iframe>",
        escape(&address(site, "embed.html")),
        lab.link(),
        escape(lab.title()).replace('\n', " "),
    )
}

fn script(site: &str) -> String {
    format!("<script src=\"{}\" defer></script>", escape(&address(site, "acklab.js")))
}

pub fn element(site: &str, lab: &Handout) -> String {
    let toml = lab.lines();
    // A script's text has no escapes, so a scenario that could end it travels as a link.
    let element = if toml.contains("</") || toml.contains("<!") {
        format!("<ack-lab link=\"{}\"></ack-lab>", lab.link())
    } else {
        format!("<ack-lab>\n<script type=\"application/toml\">\n{toml}</script>\n</ack-lab>")
    };
    format!("{element}\n{}", script(site))
}

/// Markdown: the fence, and the script that upgrades it.
pub fn fence(site: &str, lab: &Handout) -> String {
    let toml = lab.lines();
    let fence = markdown::fence(&toml, 3);
    format!("{fence}acklab\n{toml}{fence}\n\n{}", script(site))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_is_understood_as_people_paste_it() {
        for rest in ["", "/ ", "/index.html#1.0.", "/measure.html?a", "/acklab.js"] {
            assert_eq!(
                address(&format!(" https://a.test/lab{rest}"), "acklab.js"),
                "https://a.test/lab/acklab.js"
            );
        }
        assert_eq!(address("", "acklab.js"), "acklab.js");
    }

    #[test]
    fn a_fence_is_longer_than_any_backticks_inside_it() {
        let lab = Handout { text: "# ````".into(), ..Handout::default() };
        assert!(fence("", &lab).starts_with("`````acklab\n# ````\n`````\n"));
        assert!(fence("", &Handout::default()).starts_with("```acklab\n```\n"));
    }
}
