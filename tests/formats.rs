//! Any text stays text in Markdown and in JUnit XML, as other people's parsers read them.

mod generate;

use acklab::formats::junit::{self, Case, Outcome};
use acklab::formats::markdown::{block, code, text};
use proptest::prelude::*;
use proptest::sample::select;
use pulldown_cmark::{Event, Options, Parser};

/// Mostly syntax.
fn awkward() -> impl Strategy<Value = String> {
    let syntax =
        "` `` ``` * _ [ ] ( ) < > <b> &amp; | ~~ $ # ! \\ - + = : . 1 a é http:// www @ ^ { } \" ]]>";
    let pieces = Vec::from_iter(syntax.split(' ').chain([" ", "    ", "\n", "\n\n"]));
    prop::collection::vec(select(pieces), 0..8).prop_map(|pieces| pieces.concat())
}

/// The text that a reader sees, and how many elements hold it.
fn rendered(markdown: &str) -> (String, usize) {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_MATH
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_TASKLISTS;
    let (mut seen, mut elements) = (String::new(), 0);
    for event in Parser::new_ext(markdown, options) {
        elements += usize::from(!matches!(event, Event::Text(_) | Event::End(_)));
        if let Event::Text(part) | Event::Code(part) = event {
            seen += &part.replace('\u{2060}', "");
        }
    }
    (seen, elements)
}

proptest! {
    #![proptest_config(generate::seeded(3_000))]

    #[test]
    fn markdown_shows_any_text_as_it_is(typed in awkward()) {
        let line = typed.replace('\n', " ");
        prop_assume!(!line.trim().is_empty());
        for (around, elements) in [("{}", 1), ("## {}", 1), ("- {}", 2), ("| {} |\n|---|", 3)] {
            prop_assert_eq!(rendered(&around.replace("{}", &text(&typed))), (line.trim().to_owned(), elements));
        }
        prop_assert_eq!(rendered(&format!("- {}", code(&typed))), (line, 3));
        let (seen, elements) = rendered(&block("toml", &typed));
        prop_assert_eq!((seen.trim_end(), elements), (typed.trim_end(), 1));
    }

    #[test]
    fn junit_holds_any_text(typed in awkward(), control in select(vec!["\0", "\x1b[2J", "\u{9b}", "\u{ffff}"])) {
        let details = format!("a{typed}z");
        let case = |outcome| Case { name: format!("{typed}{control}"), outcome, details: details.clone() };
        let outcomes = [Outcome::Failed, Outcome::Error, Outcome::Skipped].map(|it| it(typed.clone()));
        let mut xml = Vec::new();
        junit::write(&typed, &[&[case(Outcome::Passed)][..], &outcomes.map(case)].concat(), &mut xml).unwrap();
        let xml = String::from_utf8(xml).unwrap();
        prop_assert!(!xml.contains(|it: char| it.is_control() && it != '\n'));
        let document = roxmltree::Document::parse(&xml).unwrap();
        for tag in ["system-out", "failure", "error", "skipped"] {
            let texts = Vec::from_iter(document.descendants().filter(|it| it.has_tag_name(tag)).map(|it| it.text()));
            prop_assert_eq!(texts, [Some(&*details)]);
        }
    }
}

#[test]
fn markdown_mentions_nobody_and_links_nowhere() {
    assert_eq!(text("@ann #12 http://a www.b"), r"@&#8288;ann \#&#8288;12 http\://a www\.b");
}
