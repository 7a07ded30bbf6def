//! What the lessons and the manual both need of Markdown.

use pulldown_cmark::{Event, TagEnd};

/// The text of the first block, which closes with `end`, and the events after it.
pub fn opening<'a, 'b>(events: &'b [Event<'a>], end: TagEnd) -> (String, &'b [Event<'a>]) {
    let length = events.iter().position(|event| *event == Event::End(end)).map_or(events.len(), |at| at + 1);
    let words = events[..length].iter().filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(&**text),
        Event::SoftBreak => Some(" "),
        _ => None,
    });
    (words.collect(), &events[length..])
}
