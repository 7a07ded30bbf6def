//! A review as one document, in Markdown or as plain text.

use toml_writer::ToTomlValue;

use super::{Item, Review, Risk, Section};
use crate::diagram::markup;
use crate::formats::markdown;
use crate::say;

enum Block {
    /// With its level, from 1.
    Heading(usize, String),
    Paragraph(String),
    Steps(Vec<String>),
    List(Vec<Item>),
    /// A few words, and what can be typed into a file.
    Labelled(String, Vec<String>),
    Toml(String),
    /// A terminal has no use for these two.
    Diagram(Option<String>),
    Replay(String),
}

impl Block {
    fn to_markdown(&self) -> String {
        let item = |Item { code, text }: &Item| match code {
            Some(code) => format!("- {}: {}", markdown::code(code), markdown::text(text)),
            None => format!("- {}", markdown::text(text)),
        };
        match self {
            Block::Heading(level, text) => format!("{} {}", "#".repeat(*level), markdown::text(text)),
            Block::Paragraph(text) => markdown::text(text),
            Block::Steps(steps) => {
                lines((1..).zip(steps).map(|(number, step)| format!("{number}. {}", markdown::text(step))))
            }
            Block::List(items) => lines(items.iter().map(item)),
            Block::Labelled(label, codes) => {
                let codes = Vec::from_iter(codes.iter().map(|code| markdown::code(code)));
                format!("**{}** {}", markdown::text(label), codes.join(", "))
            }
            Block::Toml(text) => markdown::block("toml", text),
            Block::Diagram(Some(source)) => markdown::block("mermaid", source),
            Block::Diagram(None) => markdown::text(&say!(review_no_diagram)),
            Block::Replay(text) => format!(
                "<details>\n<summary>{}</summary>\n\n{}\n\n</details>",
                markup::escape(&say!(review_replay)),
                markdown::block("toml", text)
            ),
        }
    }

    fn to_lines(&self) -> Vec<String> {
        let item = |Item { code, text }: &Item| match code {
            Some(code) => format!("  - {code}: {text}"),
            None => format!("  - {text}"),
        };
        match self {
            Block::Heading(_, text) => vec![String::new(), text.clone()],
            Block::Paragraph(text) => vec![format!("  {text}")],
            Block::Steps(steps) => {
                (1..).zip(steps).map(|(number, step)| format!("    {number}. {step}")).collect()
            }
            Block::List(items) => items.iter().map(item).collect(),
            Block::Labelled(label, codes) => vec![format!("  {label} {}", codes.join("; "))],
            Block::Toml(text) => text.lines().map(|line| format!("    {line}")).collect(),
            Block::Diagram(_) | Block::Replay(_) => Vec::new(),
        }
    }
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    Vec::from_iter(lines).join("\n")
}

/// A line break in someone's text must not start a line of its own, nor a control character reach a terminal.
fn plain(blocks: &[Block]) -> String {
    lines(blocks.iter().flat_map(Block::to_lines).map(|line| line.replace(char::is_control, "\u{fffd}")))
}

impl Section {
    fn blocks(self) -> Vec<Block> {
        let mut blocks = vec![Block::Heading(2, self.heading)];
        blocks.extend(self.lead.map(Block::Paragraph));
        blocks.extend((!self.items.is_empty()).then_some(Block::List(self.items)));
        blocks.extend(self.notes.into_iter().map(Block::Paragraph));
        blocks
    }
}

impl Risk {
    fn blocks(&self) -> Vec<Block> {
        let (found, steps) = (&self.found, self.found.recipe());
        let mut blocks = vec![Block::Paragraph(say!(finder_step, action = found.headline()))];
        blocks.extend((!steps.is_empty()).then_some(Block::Steps(steps)));
        blocks.extend([Block::Paragraph(found.why.clone()), Block::Diagram(self.diagram.clone())]);
        if let Some(fix) = self.fix.found() {
            let changes = fix.changes.iter().map(|change| change.spelled()).collect();
            blocks.push(Block::Labelled(say!(review_own_fix), changes));
            blocks.push(Block::Paragraph([&[fix.claim()][..], &fix.prices].concat().join(" ")));
        }
        blocks.extend(self.why_unmended().map(Block::Paragraph));
        blocks.push(Block::Labelled(say!(review_name), vec![found.way.name()]));
        blocks.push(Block::Replay(found.scenario.to_toml()));
        blocks
    }

    /// Its steps, its explanation and its fix, and then the file that replays it.
    pub fn to_text(&self) -> String {
        let mut blocks = self.blocks();
        blocks.extend([Block::Heading(2, say!(review_replay)), Block::Toml(self.found.scenario.to_toml())]);
        plain(&blocks)
    }
}

impl Review {
    /// All that follows the headline.
    fn blocks(&self) -> Vec<Block> {
        let summary = Vec::from_iter(self.summary().into_iter().map(|text| Item { code: None, text }));
        let mut blocks = Vec::from_iter((!summary.is_empty()).then_some(Block::List(summary)));
        for (number, risk) in (1..).zip(&self.risks) {
            blocks.push(Block::Heading(2, risk.found.way.numbered(number)));
            blocks.extend(risk.blocks());
        }
        blocks.extend(self.remedy().into_iter().flat_map(Section::blocks));
        if let Some(dilemma) = &self.dilemma {
            let sides = dilemma.headings().into_iter().zip(&dilemma.sides);
            let side =
                |(heading, why)| Item { code: None, text: say!(review_side, side = heading, why = why) };
            let items = sides.map(|(heading, run)| side((heading, &run.why))).collect();
            let (heading, lead) = (say!(review_choice), Some(dilemma.sentence()));
            blocks.extend(Section { heading, lead, items, notes: Vec::new() }.blocks());
        }
        blocks.extend(self.acceptance().into_iter().flat_map(Section::blocks));
        if let Some(last) = self.risks.last() {
            let names = self.scenario.check.accept.iter().cloned().chain([last.found.way.name()]);
            blocks.extend([
                Block::Heading(2, say!(review_accepting)),
                Block::Paragraph(say!(review_accepting_how)),
                Block::Toml(format!("[check]\naccept = {}", Vec::from_iter(names).to_toml_value())),
            ]);
        }
        blocks.extend(self.assumptions().into_iter().chain(self.scope()).flat_map(Section::blocks));
        blocks
    }

    /// For a pull request or a design document, with a Mermaid diagram for each finding.
    pub fn to_markdown(&self) -> String {
        let title = match self.scenario.title.trim() {
            "" => say!(review_title),
            title => say!(review_title_of, title = title),
        };
        let verdict = format!("**{}**", markdown::text(&say!(finder_step, action = self.headline())));
        let mut parts = vec![Block::Heading(1, title).to_markdown(), verdict];
        if self.risks.len() > 1 {
            let line =
                |risk: &Risk| say!(review_side, side = risk.found.way.title(), why = risk.found.headline());
            parts.push(Block::Steps(self.risks.iter().map(line).collect()).to_markdown());
        }
        parts.extend(self.blocks().iter().map(Block::to_markdown));
        parts.join("\n\n") + "\n"
    }

    /// For a terminal: no diagrams, and no files.
    pub fn to_text(&self) -> String {
        format!("{}\n{}\n", say!(finder_step, action = self.headline()), plain(&self.blocks()))
    }
}
