//! The HTML pages. A template marks its slots as `{{name}}`.

use acklab::measure::Recorded;

use crate::first_frame::with_first_frame;
use crate::{Result, Site, files, minify, source};

const FRONT: &str = "Front";
const VIEWS: [(&str, &str); 4] = [
    ("Learn", "learn/index.html"),
    ("Lab", "lab.html"),
    ("Measure", "measure.html"),
    ("Docs", "docs/index.html"),
];

const HEAD: &str = concat!(
    r#"<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">"#,
    r#"<link rel="icon" href="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E"#,
    r#"%3Crect width='16' height='16' rx='4' fill='%230d6f43'/%3E%3Cpath d='M4 8l3 3 5-6' fill='none' stroke='white' stroke-width='2'/%3E%3C/svg%3E">"#,
);

/// The name and the links to the views, for a page whose way to the site's top is `root`.
pub fn masthead(current: &str, root: &str) -> String {
    let link = |(name, page): (&str, &str)| {
        format!(
            "<a href=\"{root}{page}\"{}>{name}</a>",
            if name == current { " aria-current=\"page\"" } else { "" }
        )
    };
    // The lab has no other heading.
    let tag = if current == "Lab" { "h1" } else { "p" };
    let name = "ack<span>lab</span>";
    let name =
        if current == FRONT { name.into() } else { format!("<a href=\"{root}index.html\">{name}</a>") };
    format!(
        "<{tag} class=\"brand\">{name}</{tag}><nav aria-label=\"Views\">{}</nav>",
        VIEWS.map(link).concat()
    )
}

/// Fills a template's slots in one pass, so that what goes into one is never read as another.
pub fn fill(template: &str, slots: &[(&str, &str)]) -> Result<String> {
    let mut pieces = template.split("{{");
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once("}}").ok_or("a slot is not closed")?;
        let filling = slots.iter().chain(&[("head", HEAD)]).find(|(slot, _)| *slot == name);
        page.extend([filling.ok_or(format!("nothing fills the slot {name}"))?.1, rest]);
    }
    Ok(page)
}

pub fn write(site: &Site) -> Result {
    site.write("page.css", minify::styles(&["static/css/theme.css", "static/css/page.css"])?)?;
    for path in files("static/pages", "js")? {
        site.write(
            &path.file_name().unwrap_or_default().to_string_lossy(),
            minify::script(&source(&path)?)?,
        )?;
    }
    for path in files("static/pages", "html")? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let view = VIEWS.iter().find(|(_, page)| *page == name).map_or("", |(view, _)| view);
        let slots =
            [("masthead", &*masthead(view, "")), ("recorded-link", &Recorded::get().opening().to_toml())];
        let template = source(&path)?;
        let page = if view == "Lab" {
            with_first_frame(&template, view, "opening")
        } else {
            fill(&template, &slots)
        };
        site.write(&name, page?)?;
    }
    // Trunk's parser would move a slot out of the head, so these two come in after it.
    let front = String::from_utf8(site.take("index.html")?)?.replacen(
        "<head>",
        "<head>{{head}}<style>{{css}}</style>",
        1,
    );
    site.write("index.html", with_first_frame(&front, FRONT, "front")?)
}
