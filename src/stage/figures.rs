//! The shapes that stand or move on the stage. Each is drawn around its own middle.

use super::Kind;
use crate::diagram::markup::Svg;
use crate::diagram::{colour_class, text_width};
use crate::say;
use crate::sim::{Node, Settlement};

/// Small print is 10 px, where [`text_width`] measures 12.
pub fn small_width(text: &str) -> i32 {
    text_width(text) * 10 / 12
}

/// A shop, a warehouse or a database, 48 wide.
pub fn figure(node: Node) -> Vec<Svg> {
    let parts: &[(&str, &str)] = match node {
        Node::Publisher(_) => &[
            ("wall", "M-20-7h40v25h-40z"),
            ("awning", "M-24-7l5-12h38l5 12z"),
            ("detail", "M-12-7l2.500-12M0-7v-12M12-7l-2.500-12M5 18v-17h10v17M-15 1h13v10h-13z"),
        ],
        Node::Database(_) => &[
            ("wall", "M-15-12a15 6 0 0 1 30 0v24a15 6 0 0 1-30 0z"),
            ("detail", "M-15-12a15 6 0 0 0 30 0M-15 0a15 6 0 0 0 30 0"),
        ],
        _ => &[
            ("wall depot", "M-24 18v-25l24-13 24 13v25z"),
            ("detail", "M-15 18v-21h30v21M-15 4h30M-15 11h30"),
        ],
    };
    parts.iter().map(|(class, data)| Svg::path(class, data)).collect()
}

/// A message's number, squeezed if it is long.
fn number(id: u32, y: i32, room: i32) -> Svg {
    let text = Svg::text("number", 0, y, id.to_string());
    match text_width(&text.text) > room {
        true => text.with_numbers(&["textLength"], &[room]).with("lengthAdjust", "spacingAndGlyphs".into()),
        false => text,
    }
}

/// A message in a list.
pub fn chip(id: u32) -> Svg {
    Svg::group(colour_class(id), vec![Svg::rect("paper", [-8, -7, 16, 14], 3), number(id, 4, 14)])
}

pub fn tag_width(words: &str) -> i32 {
    small_width(words) * 9 / 8 + 10
}

/// Words on a rounded ground.
pub fn tag(class: &str, words: String) -> Svg {
    let width = tag_width(&words);
    Svg::group(
        "tag",
        vec![Svg::rect("ground", [-width / 2, -8, width, 16], 8), Svg::text("small", 0, 4, words)],
    )
    .with_class(class)
}

/// A letter, or an answer. Each kind of answer has its own word and outline, so none is told by colour alone.
pub fn object(kind: Kind, message: u32) -> Vec<Svg> {
    let (class, words) = match kind {
        Kind::Letter | Kind::Return => {
            let mut letter = vec![
                Svg::rect("paper", [-12, -9, 24, 18], 3),
                Svg::path("flap", "M-11-8-5-4M11-8 5-4"),
                number(message, 5, 21),
            ];
            letter.extend((kind == Kind::Return).then(|| tag("warning", say!(stage_return)).moved(0, 17)));
            return letter;
        }
        Kind::Confirm => ("good", say!(stage_confirm, number = message)),
        Kind::Refusal => ("bad", say!(stage_refusal, number = message)),
        Kind::Settlement(how) => {
            let words = match how {
                Settlement::Ack => say!(stage_ack, number = message),
                Settlement::Reject | Settlement::Park => say!(stage_reject, number = message),
                Settlement::Extend => say!(stage_extend, number = message),
                Settlement::Requeue | Settlement::Release | Settlement::Republish => {
                    say!(stage_retry, number = message)
                }
            };
            let half = small_width(&words) / 2 + 2;
            let pointer = format!("M{} 0l7-8h{}v16h-{1}z", -half - 7, 2 * half);
            return vec![Svg::path("slip", &pointer), Svg::text("small", 0, 4, words)];
        }
    };
    vec![tag(class, words).with_class("solid")]
}
