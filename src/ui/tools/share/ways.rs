//! The ways to share a lab, and what each one makes.

use serde::{Deserialize, Serialize};

use crate::diagram::{to_mermaid, to_svg};
use crate::package::{Handout, Scripts, file_stem, offline_page, scorm_lab, snippet};
use crate::run::Recording;
use crate::say;
use crate::ui::Host;
use crate::words::{Entry, Language, ids};

fn scripts(host: &Host) -> Scripts {
    let [lab, tools] = host.scripts().try_into().unwrap_or_default();
    Scripts { lab, tools, language: Language::current() }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Way {
    #[default]
    Link,
    Iframe,
    Element,
    Fence,
    File,
    Scorm,
}

pub enum Product {
    Text(String),
    File(Download),
}

impl Way {
    pub const ALL: [Way; 6] = [Way::Link, Way::Iframe, Way::Element, Way::Fence, Way::File, Way::Scorm];

    /// Its name, with the `place` that it suits.
    pub fn words(self) -> &'static Entry {
        match self {
            Way::Link => ids::page_way_link,
            Way::Iframe => ids::page_way_iframe,
            Way::Element => ids::page_way_element,
            Way::Fence => ids::page_way_fence,
            Way::File => ids::page_way_file,
            Way::Scorm => ids::page_way_scorm,
        }
    }

    pub fn advice(self, lab: &Handout) -> &'static str {
        self.words().attribute(match self {
            Way::Link if !snippet::opens_lab_page(lab) => "advice-alone",
            Way::Scorm if lab.scenario.is_guided() && !lab.scenario.view.student_copy => "advice-guided",
            _ => "advice",
        })
    }

    pub fn product(self, site: &str, lab: &Handout) -> Product {
        match self {
            Way::Link => Product::Text(snippet::link(site, lab)),
            Way::Iframe => Product::Text(snippet::iframe(site, lab)),
            Way::Element => Product::Text(snippet::element(site, lab)),
            Way::Fence => Product::Text(snippet::fence(site, lab)),
            Way::File => Product::File(Download::Page),
            Way::Scorm => Product::File(Download::Scorm),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Download {
    Page,
    Scorm,
    Mermaid,
    Svg,
    Report,
    Toml,
}

impl Download {
    /// These are of the run on show, whichever lab is shared.
    pub const OF_THE_RUN: [Download; 3] = [Download::Mermaid, Download::Svg, Download::Report];

    pub fn label(self) -> String {
        match self {
            Download::Page => say!(page_download_page),
            Download::Scorm => say!(page_download_scorm),
            Download::Mermaid => say!(page_download_mermaid),
            Download::Svg => say!(page_download_svg),
            Download::Report => say!(page_download_report),
            Download::Toml => say!(page_download_toml),
        }
    }

    /// Hands the file to the browser, and says how that went.
    pub fn save(self, lab: &Handout, run: &Recording, host: &Host) -> Vec<String> {
        let text = |text: String| Ok(text.into_bytes());
        let (extension, media_type, bytes) = match self {
            Download::Page => ("html", "text/html", text(offline_page(lab, &scripts(host)))),
            Download::Scorm => {
                ("zip", "application/zip", scorm_lab(lab, &scripts(host)).map_err(|it| it.to_string()))
            }
            Download::Mermaid => ("mmd", "text/vnd.mermaid", text(to_mermaid(run))),
            Download::Svg => ("svg", "image/svg+xml", text(to_svg(run))),
            Download::Report => (
                "json",
                "application/json",
                serde_json::to_vec_pretty(&run.report()).map_err(|it| it.to_string()),
            ),
            Download::Toml => ("toml", "application/toml", text(lab.text.clone())),
        };
        let is_of_the_run = Download::OF_THE_RUN.contains(&self);
        let kind = if lab.scenario.view.student_copy && !is_of_the_run { ".student" } else { "" };
        let name = format!("{}{kind}.{extension}", file_stem(&lab.scenario));
        let bytes = match bytes {
            Ok(bytes) => bytes,
            Err(cause) => return vec![say!(page_download_failed, file = name, cause = cause)],
        };
        host.download(&name, media_type, &bytes);
        let mut sentences = vec![say!(page_downloaded, file = name, size = bytes.len().div_ceil(1_000))];
        if run.cut_short && is_of_the_run {
            sentences.push(say!(page_download_cut, events = run.events.len()));
        }
        sentences
    }
}
