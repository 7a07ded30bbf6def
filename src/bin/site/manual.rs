//! The Docs view: each page of `docs/`, with its `acklab` fences as live labs.

use std::fs;

use acklab::diagram::markup::escape;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

use crate::markdown::opening;
use crate::pages::{fill, masthead};
use crate::{Result, Site, files, minify, source};

const INDEX: &str = "docs/index.md";

/// The id that GitHub gives a heading, so that one link serves there and here.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|it| it.is_alphanumeric() || " -_".contains(*it));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

/// Where a link leads on the site. `None` for a file that only the repository has.
fn address(target: &str) -> Option<String> {
    let is_on_site =
        !target.starts_with("../") || (target.starts_with("../scenarios/") && target.ends_with(".toml"));
    let is_a_page = !target.contains(':');
    is_on_site.then(|| if is_a_page { target.replacen(".md", ".html", 1) } else { target.into() })
}

fn body(events: &[Event]) -> String {
    let (mut shown, mut is_linked) = (Vec::new(), false);
    for (at, event) in events.iter().enumerate() {
        let markup = |text: String| Event::Html(text.into());
        match event {
            Event::Start(Tag::Heading { level, .. }) => {
                let id = anchor(&opening(&events[at..], TagEnd::Heading(*level)).0);
                shown.push(markup(format!("<{level} id=\"{id}\">")));
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                let link = address(dest_url).map(|to| markup(format!("<a href=\"{}\">", escape(&to))));
                is_linked = link.is_some();
                shown.extend(link);
            }
            Event::End(TagEnd::Link) if !is_linked => {}
            Event::Start(Tag::Table(_)) => {
                shown.extend([markup("<div class=\"wide\" tabindex=\"0\">".into()), event.clone()])
            }
            Event::End(TagEnd::Table) => shown.extend([event.clone(), markup("</div>".into())]),
            // A lab hides its fence, and a reader of the manual has come for the file too.
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info)))
                if info.split(' ').next() == Some("acklab") =>
            {
                let text = escape(&opening(&events[at..], TagEnd::CodeBlock).0);
                shown.extend([markup(format!("<pre><code>{text}</code></pre>")), event.clone()]);
            }
            _ => shown.push(event.clone()),
        }
    }
    let mut body = String::new();
    html::push_html(&mut body, shown.into_iter());
    body
}

/// The index's sections, each with the pages that it links to first.
fn contents(index: &[Event], current: &str) -> String {
    let (mut contents, mut listed) = (String::new(), Vec::new());
    for (at, event) in index.iter().enumerate() {
        match event {
            Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }) => {
                let title = opening(&index[at..], TagEnd::Heading(HeadingLevel::H2)).0;
                contents += &format!("<strong>{}</strong>", escape(&title));
            }
            Event::Start(Tag::Link { dest_url, .. }) if !listed.contains(dest_url) => {
                let Some(name) = dest_url.strip_suffix(".md").filter(|name| !name.contains('/')) else {
                    continue;
                };
                let marker = if name == current { " aria-current=\"page\"" } else { "" };
                let title = escape(&opening(&index[at..], TagEnd::Link).0);
                contents += &format!("<a href=\"{name}.html\"{marker}>{title}</a>");
                listed.push(dest_url.clone());
            }
            _ => {}
        }
    }
    contents
}

pub fn write(site: &Site) -> Result {
    let (index, template) = (source(INDEX)?, source("static/manual/page.html")?);
    let index = Vec::from_iter(Parser::new_ext(&index, Options::ENABLE_TABLES));
    for path in files("docs", "md")? {
        let (name, markdown) = (path.file_stem().unwrap_or_default().to_string_lossy(), source(&path)?);
        let events = Vec::from_iter(Parser::new_ext(&markdown, Options::ENABLE_TABLES));
        let body = body(&events);
        let script = if body.contains("<code class=\"language-acklab\"") {
            "<script src=\"../acklab.js\" defer></script>"
        } else {
            ""
        };
        let slots = [
            ("title", &*escape(&opening(&events, TagEnd::Heading(HeadingLevel::H1)).0)),
            ("masthead", &masthead("Docs", "../")),
            ("contents", &contents(&index, &name)),
            ("body", &body),
            ("script", script),
        ];
        site.write(&format!("docs/{name}.html"), fill(&template, &slots)?)?;
    }
    for path in [files("docs", "png")?, files("docs", "gif")?].concat() {
        site.write(&path.to_string_lossy(), fs::read(&path)?)?;
    }
    site.write("docs/manual.css", minify::styles(&["static/learn/prose.css", "static/manual/manual.css"])?)
}
