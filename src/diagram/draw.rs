//! Draws rows at a given width. Each row has one label, inside its own band, so labels cannot overlap.

use super::markup::Svg;
use super::services::{self, lifeline_of};
use super::{Diagram, Ends, Row, RowKind};
use crate::narrate::{Tone, Wording};
use crate::run::Recording;
use crate::say;
use crate::scenario::time;
use crate::sim::{MessageId, Node, Setup};

pub const ROW_HEIGHT: i32 = 34;
/// For the time of each row.
pub(super) const GUTTER: i32 = 58;
/// Room for a scroll bar.
const RIGHT_MARGIN: i32 = 12;
const LANE_WIDTH_LEAST: i32 = 110;
/// More consumers than this share one lifeline.
pub const CONSUMER_LANES_MAX: u16 = 3;
/// Where an arrow leaves, and how far it drops on its way.
const ARROW_Y: i32 = 19;
const ARROW_DROP: i32 = 9;
const TEXT_Y: i32 = 22;

/// An upper estimate in pixels, at the diagram's font size, that holds for the usual system fonts.
pub fn text_width(text: &str) -> i32 {
    let tenths = |character| match character {
        'i' | 'j' | 'l' | ' ' | '.' | ',' | ':' | '/' | '\'' | '\u{a0}' | '\u{202f}' | 'í' | 'ì' | 'î'
        | 'ï' | 'ı' => 40,
        'f' | 't' | 'r' | '(' | ')' | '-' | 'ř' | 'ł' => 51,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 120,
        'a'..='z' | '0'..='9' | '–' | '“' | '”' | '„' | '«' | '»' | '’' => 76,
        '!'..='~' => 95,
        // Accents that are written after their letter.
        '\u{300}'..='\u{36f}' => 0,
        'æ' | 'œ' | 'Æ' | 'Œ' | 'ŵ' | 'Ŵ' | 'ж' | 'ш' | 'щ' | 'ф' | 'ю' | 'ы' | 'м' | 'ω' => {
            125
        }
        // Latin, Greek and Cyrillic.
        'À'..='ɏ' if character.is_lowercase() => 76,
        'Ͱ'..='ԯ' | 'Ḁ'..='ỿ' if character.is_lowercase() => 82,
        'À'..='ɏ' | 'Ḁ'..='ỿ' => 95,
        _ => 150,
    };
    text.chars().map(tenths).sum::<i32>() / 10 + 1
}

pub fn shortened(mut text: String, room: i32) -> String {
    if text_width(&text) > room {
        let mut used = text_width("…");
        let fits = |character: &char| {
            used += text_width(character.encode_utf8(&mut [0; 4]));
            used <= room
        };
        text = text.chars().take_while(fits).chain(['…']).collect();
    }
    text
}

/// A text is narrowed down to this share of its width, before any of it is left out.
const NARROWED_PERCENT_LEAST: i32 = 72;

impl Svg {
    /// A [`Svg::text`] that is no wider than `room`, as [`text_width`] measures. Languages differ in length.
    pub fn fitted(class: &str, x: i32, y: i32, text: String, room: i32) -> Svg {
        let room = room.max(1);
        let text = shortened(text, room * 100 / NARROWED_PERCENT_LEAST);
        match (room * 100 / text_width(&text)).max(NARROWED_PERCENT_LEAST) {
            100.. => Svg::text(class, x, y, text),
            percent => Svg::text(class, x, y, text)
                .with("transform", format!("matrix(0.{percent} 0 0 1 {} 0)", x * (100 - percent) / 100)),
        }
    }
}

pub(super) fn tone_class(tone: Tone) -> &'static str {
    ["plain", "good", "work", "warning", "bad"][tone as usize]
}

/// Gives a message its colour, which is the same on the stage, on its arrows and in the ledger.
pub fn colour_class(number: u32) -> &'static str {
    ["m8", "m1", "m2", "m3", "m4", "m5", "m6", "m7"][number as usize % 8]
}

/// A diagram and the width that it is drawn at.
pub struct Canvas<'a> {
    recording: &'a Recording,
    diagram: &'a Diagram,
    pub wording: Wording<'a>,
    width: i32,
    /// Left to right. Where the consumers have to share a lifeline, it is the first one's.
    lanes: Vec<Node>,
}

impl<'a> Canvas<'a> {
    pub fn new(recording: &'a Recording, diagram: &'a Diagram, width: i32) -> Canvas<'a> {
        let setup = recording.run.sim.setup();
        let mut nodes = setup.nodes;
        let fits = nodes.consumers <= CONSUMER_LANES_MAX
            && nodes.iter().count() as i32 * LANE_WIDTH_LEAST <= width - GUTTER;
        nodes.consumers = if fits { nodes.consumers.max(1) } else { 1 };
        let lanes = match setup.scenario.has_services() {
            true => services::lanes(setup, width),
            false => nodes.iter().filter(|node| setup.scenario.view.has_lane(node.lane())).collect(),
        };
        Canvas { recording, diagram, wording: Wording::new(&recording.run.sim), width, lanes }
    }

    pub(super) fn setup(&self) -> &Setup {
        self.recording.run.sim.setup()
    }

    /// The node of each lifeline, left to right.
    pub fn lanes(&self) -> &[Node] {
        &self.lanes
    }

    pub fn consumer_lanes(&self) -> u16 {
        self.lanes.iter().filter(|node| node.is_same_kind(Node::CONSUMER)).count() as u16
    }

    /// The index of the lifeline that a node is drawn on.
    pub fn lane_of(&self, node: Node) -> usize {
        let node = lifeline_of(node, self.setup());
        self.lanes.partition_point(|lane| *lane <= node).saturating_sub(1)
    }

    pub fn shares_a_lane(&self, node: Node) -> bool {
        match self.has_services() {
            true => self.is_pooled(node),
            false => {
                node.is_same_kind(Node::CONSUMER) && self.setup().nodes.consumers > self.consumer_lanes()
            }
        }
    }

    /// The name above a lifeline.
    pub fn title(&self, node: Node) -> String {
        match node {
            _ if self.has_services() => self.title_among_services(node),
            _ if self.shares_a_lane(node) => self.wording.shared_title(node),
            _ => self.wording.title(node),
        }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    /// Of a node's lifeline. The broker has more room on each side, for its folders and its wires.
    pub fn x(&self, node: Node) -> i32 {
        if self.has_services() {
            return self.x_among_services(node);
        }
        let is_broker = |node: &Node| node.is_same_kind(Node::BROKER);
        let gap = |pair: &[Node]| if pair.iter().any(is_broker) { 9 } else { 4 };
        let margin = |node: &Node, usual: i32| if is_broker(node) { self.width * 3 / 8 } else { usual };
        let (first, last) = (&self.lanes[0], &self.lanes[self.lanes.len() - 1]);
        let left = margin(first, (self.width / 8).max(GUTTER + 4));
        let right = self.width - margin(last, self.width / if *last == Node::DATABASE { 14 } else { 8 });
        let [before, all] =
            [&self.lanes[..=self.lane_of(node)], &self.lanes].map(|it| it.windows(2).map(gap).sum::<i32>());
        left + (right - left) * before / all.max(1)
    }

    pub fn lifelines(&self, top: i32, bottom: i32) -> Svg {
        let line = |node| Svg::line("lifeline", [self.x(node), top, self.x(node), bottom]);
        Svg::group("lifelines", self.lanes.iter().copied().map(line).collect())
    }

    /// A row's label, with the consumer's number where its lifeline does not give that.
    pub fn label(&self, row: &Row) -> String {
        let label = row.label(self.recording, &self.wording);
        if self.has_services() {
            return self.label_among_services(row, label);
        }
        let nodes = match row.kind {
            RowKind::Arrow { from, to, .. } => [from, to],
            RowKind::Note(node) => [node; 2],
            _ => return label,
        };
        match nodes.into_iter().find(|node| self.shares_a_lane(*node)) {
            Some(Node::Consumer(number)) => say!(row_of_consumer, label = label, number = number + 1),
            _ => label,
        }
    }

    /// Centres a label of `padding` more than its text on `x`, as far as the edges allow. Gives its centre and width.
    fn place(&self, label: &str, x: i32, padding: i32) -> (i32, i32) {
        let (left, right) = (GUTTER, self.width - RIGHT_MARGIN);
        let width = (text_width(label) + padding).min(right - left);
        (x.min(right - width / 2).max(left + width / 2), width)
    }

    /// Draws a row in its place, as it looks once `position` events have happened.
    pub fn row(&self, index: usize, position: usize, selected: Option<MessageId>) -> Svg {
        let row = &self.diagram.rows[index];
        let before = index.checked_sub(1).map(|index| &self.diagram.rows[index]);
        let mut shapes = vec![Svg::rect("band", [0, 0, self.width, ROW_HEIGHT], 0)];
        self.bars(before, row, &mut shapes);
        if row.is_told()
            && before
                .is_none_or(|before| !before.is_told() || time::rounded(before.at) != time::rounded(row.at))
        {
            shapes.push(Svg::text("time", GUTTER - 4, TEXT_Y, time::rounded(row.at)));
        }
        let mut label = self.label(row);
        match row.kind {
            RowKind::Arrow { from, to, reply, ends } => {
                shapes.push(self.arrow(from, to, reply, ends, position));
                let (x, width) = self.place(&label, (self.x(from) + self.x(to)) / 2, 0);
                shapes.push(Svg::fitted("label", x, ARROW_Y - 4, label, width));
            }
            RowKind::Note(node) => {
                if row.tone == Tone::Bad {
                    label.insert_str(0, "✕ ");
                }
                let (x, width) = self.place(&label, self.x(node), 12);
                shapes.push(Svg::rect("note", [x - width / 2, 6, width, ROW_HEIGHT - 10], 7));
                shapes.push(Svg::fitted("words", x, TEXT_Y, label, width - 12));
            }
            RowKind::Gap => {}
            RowKind::Wait(_) | RowKind::Fold(_) => {
                let (x, width) = self.place(&label, (GUTTER + self.width) / 2, 12);
                shapes
                    .push(Svg::line("pause", [GUTTER, ARROW_Y - 1, self.width - RIGHT_MARGIN, ARROW_Y - 1]));
                shapes.push(Svg::rect("blank", [x - width / 2, 8, width, ROW_HEIGHT - 14], 7));
                shapes.push(Svg::fitted("later", x, TEXT_Y, label, width - 12));
            }
        }
        let chosen = selected.map(|id| row.events(self.recording).any(|event| event.message == id));
        let class = if chosen == Some(true) { "row chosen" } else { "row" };
        let mut drawn = Svg::group(class, shapes).with_class(tone_class(row.tone));
        if let [id] = row.messages(self.recording)[..] {
            drawn = drawn.with_class(colour_class(self.recording.scenario().names.number(id)));
        }
        drawn.moved(0, index as i32 * ROW_HEIGHT)
    }

    /// Work in progress and downtime, which begin and end half-way down a row.
    fn bars(&self, before: Option<&Row>, row: &Row, shapes: &mut Vec<Svg>) {
        for &node in &self.lanes {
            let (x, shared) = (self.x(node), self.shares_a_lane(node));
            let is_down = |row: &Row| row.down.has(node) && !shared;
            let stands_for_all = shared && !matches!(node, Node::Api(_));
            let is_busy =
                |row: &Row| !is_down(row) && (row.busy.has(node) || (stands_for_all && !row.busy.is_empty()));
            let down = (before.is_some_and(is_down), is_down(row));
            let busy = (before.is_some_and(is_busy), is_busy(row));
            for (class, (above, below)) in [("gone", down), ("down", down), ("busy", busy)] {
                if above || below {
                    let (top, bottom) =
                        (if above { 0 } else { TEXT_Y }, if below { ROW_HEIGHT } else { TEXT_Y });
                    shapes.push(Svg::line(class, [x, top, x, bottom]));
                }
            }
        }
    }

    /// Drawn from its tail, so that scaling it shows how far it has got.
    fn arrow(&self, from: Node, to: Node, reply: bool, ends: Ends, position: usize) -> Svg {
        let (span, over) = (self.x(to) - self.x(from), |event| (event as usize) < position);
        let state = match ends {
            Ends::Arrives(event) if over(event) => "arrived",
            Ends::Lost(event) if over(event) => "lost",
            _ => "flying",
        };
        let shaft = Svg::line(if reply { "shaft reply" } else { "shaft" }, [0, 0, span, ARROW_DROP]);
        let flight =
            Svg::group("flight", vec![shaft, Svg::line("dot", [span, ARROW_DROP, span, ARROW_DROP])]);
        let end = match state {
            "lost" => Svg::path("end cross", "M-5-5 5 5M5-5-5 5").moved(span * 7 / 10, ARROW_DROP * 7 / 10),
            _ => Svg::path("end head", if span > 0 { "M0 0-10-5v9z" } else { "M0 0 10-5v9z" })
                .moved(span, ARROW_DROP),
        };
        Svg::group(state, vec![flight, end]).moved(self.x(from), ARROW_Y)
    }
}
