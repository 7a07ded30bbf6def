//! The diagram as Mermaid source.

use std::fmt::Write;

use super::{Canvas, Diagram, Ends, RowKind};
use crate::run::Recording;
use crate::say;
use crate::sim::Node;

/// Wide enough for every node that can have a lifeline of its own.
const WIDTH: i32 = 2_000;

/// Writes all but harmless characters as Mermaid's entity codes, so that no text is read as syntax or markup.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.trim().chars() {
        if character.is_alphanumeric() || " .,/-_+()–·×".contains(character) {
            escaped.push(character);
        } else {
            let shown = if character.is_control() { ' ' } else { character };
            write!(escaped, "#{};", shown as u32).expect("a String takes any text");
        }
    }
    if escaped.is_empty() { "#160;".into() } else { escaped }
}

pub fn to_mermaid(recording: &Recording) -> String {
    to_short_mermaid(recording, usize::MAX)
}

/// Of more than `rows_max` rows, only the first and the last are kept, with a note between them.
pub fn to_short_mermaid(recording: &Recording, rows_max: usize) -> String {
    let diagram = Diagram::new(recording, None);
    let canvas = Canvas::new(recording, &diagram, WIDTH);
    let id = |node| match canvas.lanes()[canvas.lane_of(node)] {
        Node::Consumer(number) => format!("C{}", number + 1),
        Node::PUBLISHER => "P".to_owned(),
        Node::BROKER => "B".to_owned(),
        Node::Database(line) if recording.scenario().has_services() => format!("S{}", line + 1),
        Node::Api(number) => format!("A{}", number + 1),
        Node::DATABASE => "D".to_owned(),
        other => format!("N{}", canvas.lane_of(other)),
    };
    let title = &recording.scenario().title;
    let mut lines = Vec::from_iter((!title.is_empty()).then(|| format!("title {}", escape(title))));
    lines.extend(
        canvas
            .lanes()
            .iter()
            .copied()
            .map(|node| format!("participant {} as {}", id(node), escape(&canvas.title(node)))),
    );
    let across = format!("Note over {},{}", id(Node::PUBLISHER), id(Node::Api(u16::MAX)));
    let left_out = rows_max / 2..diagram.rows.len().saturating_sub(rows_max - rows_max / 2);
    for (index, row) in diagram.rows.iter().enumerate() {
        if left_out.contains(&index) {
            if index == left_out.start {
                lines.push(format!(
                    "{across}: {}",
                    escape(&say!(review_rows_left_out, rows = left_out.len()))
                ));
            }
            continue;
        }
        let head = match row.kind {
            RowKind::Arrow { from, to, reply, ends } => {
                let end = if matches!(ends, Ends::Arrives(_)) { ">>" } else { "x" };
                format!("{}{}{end}{}", id(from), if reply { "--" } else { "-" }, id(to))
            }
            RowKind::Note(node) => format!("Note over {}", id(node)),
            _ => across.clone(),
        };
        lines.push(format!("{head}: {}", escape(&canvas.label(row))));
    }
    format!("sequenceDiagram\n    {}\n", lines.join("\n    "))
}
