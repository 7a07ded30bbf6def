//! The Learn view: a page for each lesson and each incident, their index, and the same as a SCORM package.

use std::fs;

use acklab::diagram::markup::escape;
use acklab::guide::Progress;
use acklab::package::scorm;
use acklab::scenario::Scenario;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

use crate::markdown::opening;
use crate::pages::{fill, masthead};
use crate::{Result, Site, files, menu, minify, source};

const TITLE: &str = "Learn it by breaking it";
const INDEX: &str = "learn/index.html";
const PACKAGE: &str = "acklab-course-scorm.zip";
const INCIDENT: &str = "incident-";
/// What the course's pages load, beside their own styles and script.
const SHARED: [&str; 3] = ["acklab.js", "acklab-tools.js", "page.css"];

/// Where a page is shown.
#[derive(Clone, Copy, PartialEq)]
enum Home {
    Site,
    /// In someone else's frame, with no way out of it.
    Alone,
    /// On a learning platform, which has the course and none of the other views.
    Package,
}

/// A lesson or an incident.
struct Page {
    /// Its address. Progress is kept under it, so it must not change.
    name: String,
    /// As in "Lesson 3".
    kicker: String,
    title: String,
    summary: String,
    body: String,
    /// Its questions and tasks.
    points: usize,
    /// An incident's scenario, as a link to the Lab view.
    link: Option<String>,
}

fn points(scenario: Scenario) -> usize {
    let Progress { tried, met, .. } = Progress::new(&scenario);
    if scenario.is_guided() { tried.len() + met.len() } else { 0 }
}

/// A lesson starts with its title, and a paragraph that sums it up. Its fences stay as Markdown makes them.
fn lesson(number: usize, name: &str, markdown: &str) -> Result<Page> {
    let events: Vec<Event> =
        Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION).collect();
    if !matches!(events.first(), Some(Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }))) {
        return Err("a lesson starts with `# Its title`".into());
    }
    let (title, rest) = opening(&events, TagEnd::Heading(HeadingLevel::H1));
    let (summary, rest) = opening(rest, TagEnd::Paragraph);
    let (mut body, mut total) = (String::new(), 0);
    html::push_html(&mut body, rest.iter().cloned());
    for (at, event) in rest.iter().enumerate() {
        if matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) if &**language == "acklab")
        {
            let toml = opening(&rest[at..], TagEnd::CodeBlock).0;
            let first_line = toml.lines().next().unwrap_or_default();
            total += points(
                Scenario::from_toml(&toml).map_err(|error| format!("the lab at `{first_line}`: {error}"))?,
            );
        }
    }
    Ok(Page {
        name: name.into(),
        kicker: format!("Lesson {number}"),
        title,
        summary,
        body,
        points: total,
        link: None,
    })
}

/// Files are named `NUMBER-NAME.md`.
fn lessons() -> Result<Vec<Page>> {
    let read = |(number, path): (usize, std::path::PathBuf)| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.split_once('-').map_or(&*stem, |(_, name)| name);
        Ok(lesson(number, name, &source(&path)?).map_err(|error| format!("{}: {error}", path.display()))?)
    };
    let mut paths = files("lessons", "md")?;
    paths.sort_by_key(|path| path.file_name()?.to_str()?.split('-').next()?.parse::<u32>().ok());
    (1..).zip(paths).map(read).collect()
}

/// In the order of the menu. The page has the title and the symptom, so the lab goes without them.
fn incidents() -> Result<Vec<Page>> {
    let read = |(number, name): (usize, &str)| {
        let mut scenario = menu::read_scenario(name)?;
        let link = Some(scenario.to_link());
        let (title, summary) = (std::mem::take(&mut scenario.title), std::mem::take(&mut scenario.about));
        scenario.view.panels.iter_mut().for_each(|panels| panels.retain(|it| it != "share" && it != "code"));
        let body =
            format!("<pre><code class=\"language-acklab\">{}</code></pre>", escape(&scenario.to_toml()));
        let kicker = format!("Incident {number}");
        Ok(Page { name: name.into(), kicker, title, summary, body, points: points(scenario), link })
    };
    (1..)
        .zip(source("scenarios/menu.txt")?.lines().filter(|line| line.starts_with(INCIDENT)))
        .map(read)
        .collect()
}

struct Course {
    lessons: Vec<Page>,
    incidents: Vec<Page>,
}

impl Course {
    fn frame(&self, home: Home, title: &str, summary: &str, main: &str) -> Result<String> {
        let lessons: Vec<String> =
            self.lessons.iter().map(|it| format!("{}:{}", it.name, it.points)).collect();
        let (header, script) = match home {
            Home::Site => (format!("<header class=\"masthead\">{}</header>", masthead("Learn", "../")), ""),
            Home::Alone => (String::new(), "<script src=\"../embed.js\"></script>"),
            Home::Package => (String::new(), "<script src=\"../scorm.js\"></script>"),
        };
        let slots = [
            ("title", &*escape(title)),
            ("summary", &escape(summary)),
            ("lessons", &lessons.join(" ")),
            ("header", &header),
            ("main", main),
            ("script", script),
        ];
        fill(&source("static/learn/frame.html")?, &slots)
    }

    fn index(&self, home: Home) -> Result<String> {
        let card = |(number, page): (usize, &Page)| {
            let (name, title, summary) = (&page.name, escape(&page.title), escape(&page.summary));
            format!(
                "<li data-card=\"{name}\"><span class=\"number\" aria-hidden=\"true\">{number}</span>\
                 <h3><a href=\"{name}.html\">{title}</a></h3><p>{summary}</p><span class=\"standing\"></span></li>"
            )
        };
        let [lessons, incidents] =
            [&self.lessons, &self.incidents].map(|pages| (1..).zip(pages).map(card).collect::<String>());
        let teachers = match home {
            Home::Site => fill(&source("static/learn/teachers.html")?, &[("package", PACKAGE)])?,
            _ => String::new(),
        };
        let first = &self.lessons.first().ok_or("lessons/ has no lesson")?.name;
        let slots = [
            ("title", TITLE),
            ("first", first),
            ("lessons", &lessons),
            ("incidents", &incidents),
            ("teachers", &teachers),
        ];
        let summary =
            "Short lessons on how messages get lost or done twice, each with labs that you can break.";
        self.frame(home, TITLE, summary, &fill(&source("static/learn/index.html")?, &slots)?)
    }

    fn page(&self, home: Home, page: &Page, next: Option<&Page>) -> Result<String> {
        let (mut back, mut onward, mut aside) = (String::new(), String::new(), String::new());
        if home != Home::Alone {
            back = "<a href=\"index.html\">The course</a> / ".into();
            let (name, kicker, title) = next
                .map_or(("index", "That was the last", "Back to the course"), |it| {
                    (&it.name, &it.kicker, &it.title)
                });
            onward = format!(
                "<a class=\"onward\" href=\"{name}.html\"><span>{kicker}</span> {}</a>",
                escape(title)
            );
        }
        if home == Home::Site {
            aside = match &page.link {
                Some(link) => format!(
                    "<p class=\"aside\"><a href=\"../lab.html#{link}\">Open it in the Lab</a>, to see its code or share it.</p>"
                ),
                None => format!(
                    "<p class=\"aside\">Teaching with this? Put <a href=\"{}.embed.html\">this lesson alone</a> in an iframe.</p>",
                    page.name
                ),
            };
        }
        let slots = [
            ("name", &*page.name),
            ("back", &back),
            ("kicker", &page.kicker),
            ("title", &escape(&page.title)),
            ("summary", &escape(&page.summary)),
            ("body", &page.body),
            ("onward", &onward),
            ("aside", &aside),
        ];
        self.frame(home, &page.title, &page.summary, &fill(&source("static/learn/page.html")?, &slots)?)
    }

    /// The names and contents of all that goes in `learn/`.
    fn files(&self, home: Home) -> Result<Vec<(String, Vec<u8>)>> {
        let pages: Vec<&Page> = self.lessons.iter().chain(&self.incidents).collect();
        let mut files = vec![
            (INDEX.to_owned(), self.index(home)?),
            (
                "learn/learn.css".into(),
                minify::styles(&["static/learn/prose.css", "static/learn/learn.css"])?,
            ),
            ("learn/learn.js".into(), source("static/learn/learn.js")? + &source("static/learn/place.js")?),
        ];
        for (at, page) in pages.iter().enumerate() {
            files.push((
                format!("learn/{}.html", page.name),
                self.page(home, page, pages.get(at + 1).copied())?,
            ));
        }
        for page in self.lessons.iter().filter(|_| home == Home::Site) {
            files.push((format!("learn/{}.embed.html", page.name), self.page(Home::Alone, page, None)?));
        }
        Ok(files.into_iter().map(|(name, text)| (name, text.into_bytes())).collect())
    }
}

/// The site must have its scripts and styles already, as the package takes them.
pub fn write(site: &Site) -> Result {
    let course = Course { lessons: lessons()?, incidents: incidents()? };
    course.files(Home::Site)?.iter().try_for_each(|(name, contents)| site.write(name, contents))?;

    let mut files = course.files(Home::Package)?;
    for name in SHARED {
        files.push((name.into(), fs::read(site.folder.join(name))?));
    }
    let files: Vec<(&str, &[u8])> = files.iter().map(|(name, contents)| (&**name, &**contents)).collect();
    site.write(&format!("learn/{PACKAGE}"), scorm(&format!("acklab: {TITLE}"), INDEX, &files)?)
}
