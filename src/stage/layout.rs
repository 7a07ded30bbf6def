//! Where things stand on a stage of a given width.

use super::heaps::Places;
use super::{Object, Spot, Stage};
use crate::diagram::text_width;
use crate::sim::Node;

pub const LINE_HEIGHT: i32 = 14;
/// A letter, with the room that it needs beside the next.
pub const LETTER_STEP: i32 = 27;
/// Fallen letters overlap, but not their numbers.
pub const FALLEN_STEP: i32 = 22;
/// The height of the wires, and of the middle of each figure.
pub const WIRE_Y: i32 = 100;
pub const FLOOR_Y: i32 = 143;
pub const FOLDERS: [&str; 4] = ["inbox/", "processing/", "done/", "dead/"];
const BROKER_TOP: i32 = 26;
const BROKER_BOTTOM: i32 = 152;
/// A queue's name, and its row of folders.
const SHELF_HEIGHT: i32 = 44;
const PADDING: i32 = 5;

/// Left, top, width and height.
pub type Area = [i32; 4];

pub struct Layout {
    pub width: i32,
    pub is_narrow: bool,
    pub broker: Area,
    /// Half the width of a figure.
    pub reach: i32,
    pub shelves: usize,
    /// Each lane's node, and its lifeline.
    pub lanes: Vec<(Node, i32)>,
}

impl Layout {
    pub fn of(stage: &Stage) -> Layout {
        let (canvas, shelves) = (&stage.canvas, stage.scene.objects.shelves.len());
        let lanes = Vec::from_iter(canvas.lanes().iter().map(|node| (*node, canvas.x(*node))));
        let (width, middle) = (canvas.width(), canvas.x(Node::BROKER));
        let gap = lanes.iter().map(|(_, x)| (x - middle).abs()).filter(|gap| *gap > 0).min().unwrap_or(width);
        let half =
            (gap / 2).clamp(66, if shelves > 1 { 135 } else { 112 }).min(middle - 2).min(width - middle - 2);
        let height = (BROKER_BOTTOM - BROKER_TOP).max(18 + shelves as i32 * SHELF_HEIGHT);
        let is_narrow = width < 520;
        let broker = [middle - half, BROKER_TOP, 2 * half, height];
        Layout { width, is_narrow, broker, reach: if is_narrow { 16 } else { 24 }, shelves, lanes }
    }

    pub fn x(&self, node: Node) -> i32 {
        self.lanes[self.lanes.partition_point(|(lane, _)| *lane <= node).saturating_sub(1)].1
    }

    /// The baseline of the names' first line.
    pub fn names_y(&self) -> i32 {
        (self.broker[1] + self.broker[3]).max(FLOOR_Y + 26) + 15
    }

    /// A client's wire: its end at the client, its end at the broker, and its height.
    /// The wires of later consumers pass above the earlier ones.
    pub fn wire(&self, client: Node) -> (i32, i32, i32) {
        let ([left, _, width, _], x) = (self.broker, self.x(client));
        match client {
            Node::Publisher(_) => (x + self.reach, left, WIRE_Y),
            _ if x == self.x(Node::CONSUMER) => (x - self.reach, left + width, WIRE_Y),
            _ => (x, left + width, WIRE_Y - 21 - 5 * i32::from(client.number())),
        }
    }

    /// Where a client's wire parts, and where what is on it is shown.
    pub fn midway(&self, client: Node) -> (i32, i32) {
        match self.wire(client) {
            (near, far, WIRE_Y) => ((near + far) / 2, WIRE_Y),
            (near, _, y) => (near - self.reach - 6, y),
        }
    }

    /// Where a node's losses, or its wire's, come to lie. Two places that are too close to tell apart are one.
    fn fallen_x(&self, node: Node, off_wire: bool) -> i32 {
        let (own, client) = match node {
            Node::Broker(_) => (self.broker[0] - 15, Node::PUBLISHER),
            _ => (self.x(node), node),
        };
        let wire = self.midway(client).0;
        if (off_wire && node == client) || (own - wire).abs() < FALLEN_STEP { wire } else { own }
    }
}

impl Places for Layout {
    fn has(&self, node: Node) -> bool {
        self.lanes.iter().any(|(lane, _)| lane.is_same_kind(node))
    }

    fn has_trays(&self) -> bool {
        self.shelves == 1
    }

    /// What the broker sends leaves by its wire, and does not cross the folders.
    fn origin(&self, object: &Object) -> (i32, i32) {
        match (object.origin.0, object.holder) {
            (Node::Broker(_), client @ (Node::Publisher(_) | Node::Consumer(_))) => {
                (self.wire(client).1, WIRE_Y)
            }
            (origin, _) => (self.x(origin), WIRE_Y),
        }
    }

    fn lost_tag_y(&self) -> Option<i32> {
        Some(FLOOR_Y + 20)
    }

    /// One queue has its folders two by two, round from inbox/ to dead/. Several have a row each.
    fn folder(&self, shelf: usize, folder: usize) -> Area {
        let [left, top, width, height] = self.broker;
        if self.shelves == 1 {
            let (across, down) = ((width - 3 * PADDING) / 2, (height - 3 * PADDING) / 2);
            let (column, row) = [(0, 0), (1, 0), (1, 1), (0, 1)][folder];
            return [
                left + PADDING + column * (across + PADDING),
                top + PADDING + row * (down + PADDING),
                across,
                down,
            ];
        }
        let edge =
            |folder: usize| left + PADDING + (width - PADDING - 2) * [0, 23, 56, 78, 100][folder] / 100;
        let down = (height - 18) / self.shelves as i32;
        [edge(folder), top + 29 + shelf as i32 * down, edge(folder + 1) - edge(folder) - 3, down - 16]
    }

    fn anchor(&self, spot: Spot) -> ((i32, i32), (i32, i32)) {
        match spot {
            Spot::Wire { client, inbound } => {
                let ((x, y), is_letter) =
                    (self.midway(client), inbound == matches!(client, Node::Publisher(_)));
                if is_letter { ((x, y - 12), (-5, -5)) } else { ((x, y + 14), (4, 8)) }
            }
            Spot::Heard { client, inbound: true } => ((self.wire(client).1 + 14, WIRE_Y + 14), (4, 8)),
            Spot::Heard { client, .. } => ((self.x(client), WIRE_Y + 29), (4, 8)),
            Spot::Hand(node) => ((self.x(node), WIRE_Y + 7), (-5, 7)),
            Spot::Buffer(node) => ((self.x(node) - self.reach - 6, WIRE_Y + 36), (-7, 0)),
            Spot::Floor { node, off_wire, .. } => {
                let x = self.fallen_x(node, off_wire);
                ((x, FLOOR_Y), (if x < self.broker[0] { -FALLEN_STEP } else { FALLEN_STEP }, 0))
            }
            _ => ((self.broker[0] - 8, WIRE_Y - 12), (-5, -5)),
        }
    }
}

/// Breaks a text into lines between its words. One word that is wider than `room` stays whole, on a line of its own.
pub fn wrapped(text: &str, room: i32) -> Vec<String> {
    // Chinese and Japanese have no spaces, and may break after any character.
    let ends_a_word = |character| matches!(character, ' ' | '-' | '.' | '_' | '\u{3001}'..='\u{9fff}');
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(ends_a_word) {
        let line = lines.last_mut().expect("there is a first line");
        if line.is_empty() || word == " " || text_width(line) + text_width(word.trim_end()) <= room {
            line.push_str(word);
        } else {
            lines.push(word.into());
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}
