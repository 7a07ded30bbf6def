//! The Docs view: each page of `docs/`, with its `acklab` fences as live labs.

use std::fs;

use acklab::diagram::markup::escape;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

use crate::markdown::opening;
use crate::pages::{fill, masthead};
use crate::{Result, Site, files, minify, source};

const INDEX: &str = "docs/index.md";
/// A longer word of code may not fit a line of a phone.
const WHOLE_WORD_MAX: usize = 30;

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

/// Code within a sentence. A browser would break `--json` after a hyphen, so each word is kept whole.
fn inline_code(code: &str) -> String {
    let word = |word: &str| match word.contains('-') && word.len() <= WHOLE_WORD_MAX {
        true => format!("<span>{}</span>", escape(word)),
        false => escape(word),
    };
    format!("<code>{}</code>", Vec::from_iter(code.split(' ').map(word)).join(" "))
}

/// The headings of the table that `events` start with.
fn columns(events: &[Event]) -> Vec<String> {
    let head = events.iter().take_while(|event| **event != Event::End(TagEnd::TableHead)).enumerate();
    let cells = head.filter(|(_, event)| **event == Event::Start(Tag::TableCell));
    cells.map(|(at, _)| opening(&events[at..], TagEnd::TableCell).0).collect()
}

fn body(events: &[Event]) -> String {
    let (mut shown, mut is_linked) = (Vec::new(), false);
    let (mut headings, mut column) = (Vec::new(), None);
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
            Event::Code(code) => shown.push(Event::InlineHtml(inline_code(code).into())),
            Event::Start(Tag::Table(_)) => {
                (headings, column) = (columns(&events[at..]), None);
                shown.extend([markup("<div class=\"wide\" tabindex=\"0\">".into()), event.clone()])
            }
            Event::Start(Tag::TableRow) => {
                column = Some(0);
                shown.push(event.clone());
            }
            // On a phone a row is a card, in which each cell names its column.
            Event::Start(Tag::TableCell) if let Some(index) = column => {
                shown.push(markup(format!("<td data-column=\"{}\">", escape(&headings[index]))));
                column = Some(index + 1);
            }
            Event::End(TagEnd::Table) => shown.extend([event.clone(), markup("</div>".into())]),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let (language, file) = info.split_once(' ').unwrap_or((info, ""));
                if !file.is_empty() {
                    shown.push(markup(format!("<p class=\"file-name\">{}</p>", escape(file))));
                }
                // A lab hides its fence, and a reader of the manual has come for the file too.
                if language == "acklab" {
                    let text = escape(&opening(&events[at..], TagEnd::CodeBlock).0);
                    shown.push(markup(format!("<pre><code>{text}</code></pre>")));
                }
                shown.push(event.clone());
            }
            _ => shown.push(event.clone()),
        }
    }
    let mut body = String::new();
    html::push_html(&mut body, shown.into_iter());
    body
}

/// A page as the index first lists it. The section and the title are HTML.
struct Entry {
    section: String,
    name: String,
    title: String,
}

fn entries(index: &[Event]) -> Vec<Entry> {
    let (mut entries, mut section) = (Vec::<Entry>::new(), String::new());
    for (at, event) in index.iter().enumerate() {
        match event {
            Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }) => {
                section = escape(&opening(&index[at..], TagEnd::Heading(HeadingLevel::H2)).0);
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                let is_new = |name: &&str| !name.contains('/') && entries.iter().all(|it| it.name != *name);
                if let Some(name) = dest_url.strip_suffix(".md").filter(is_new) {
                    let title = escape(&opening(&index[at..], TagEnd::Link).0);
                    entries.push(Entry { section: section.clone(), name: name.into(), title });
                }
            }
            _ => {}
        }
    }
    entries
}

fn contents(entries: &[Entry], current: &str) -> String {
    let link = |Entry { name, title, .. }: &Entry| {
        let marker = if name == current { " aria-current=\"page\"" } else { "" };
        format!("<a href=\"{name}.html\"{marker}>{title}</a>")
    };
    let section = |pages: &[Entry]| {
        format!(
            "<div><strong>{}</strong>{}</div>",
            pages[0].section,
            String::from_iter(pages.iter().map(link))
        )
    };
    entries.chunk_by(|one, next| one.section == next.section).map(section).collect()
}

/// The link above a page to the index, and the one under it to the next page. The index has neither.
fn ways(entries: &[Entry], current: &str) -> (String, String) {
    let Some(at) = entries.iter().position(|it| it.name == current) else { return Default::default() };
    let back =
        format!("<p class=\"kicker\"><a href=\"index.html\">The manual</a> / {}</p>", entries[at].section);
    let onward = |Entry { name, title, .. }: &Entry| {
        format!(
            "<div class=\"finish\"><a class=\"onward\" href=\"{name}.html\"><span>Next</span> {title}</a></div>"
        )
    };
    (back, entries.get(at + 1).map(onward).unwrap_or_default())
}

pub fn write(site: &Site) -> Result {
    let (index, template) = (source(INDEX)?, source("static/manual/page.html")?);
    let entries = entries(&Vec::from_iter(Parser::new_ext(&index, Options::ENABLE_TABLES)));
    for path in files("docs", "md")? {
        let (name, markdown) = (path.file_stem().unwrap_or_default().to_string_lossy(), source(&path)?);
        let events = Vec::from_iter(Parser::new_ext(&markdown, Options::ENABLE_TABLES));
        let (body, (back, onward)) = (body(&events), ways(&entries, &name));
        let script = if body.contains("<code class=\"language-acklab\"") {
            "<script src=\"place.js\"></script><script src=\"../acklab.js\" defer></script>"
        } else {
            ""
        };
        let slots = [
            ("title", &*escape(&opening(&events, TagEnd::Heading(HeadingLevel::H1)).0)),
            ("masthead", &masthead("Docs", "../")),
            ("contents", &contents(&entries, &name)),
            ("back", &back),
            ("onward", &onward),
            ("body", &body),
            ("script", script),
        ];
        site.write(&format!("docs/{name}.html"), fill(&template, &slots)?)?;
    }
    for path in [files("docs", "png")?, files("docs", "gif")?].concat() {
        site.write(&path.to_string_lossy(), fs::read(&path)?)?;
    }
    site.write("docs/place.js", minify::script(&source("static/learn/place.js")?)?)?;
    site.write("docs/manual.css", minify::styles(&["static/learn/prose.css", "static/manual/manual.css"])?)
}
