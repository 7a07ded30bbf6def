//! Draws the set: the figures, their wires and names, their faults, and belief opposite truth.

use std::collections::BTreeMap;
use std::ops::Range;

use super::figures::{self, small_width, tag, tag_width};
use super::heaps::Places;
use super::layout::{FOLDERS, LINE_HEIGHT, Layout, WIRE_Y, wrapped};
use super::{Stage, Tally};
use crate::diagram::markup::Svg;
use crate::diagram::{shortened, text_width};
use crate::say;
use crate::scenario::{Names, Panel, Target, Verb};
use crate::sim::{MessageId, Node};

/// A bubble is high enough for this many lines, or for one more when they are set close.
const BUBBLE_LINES: usize = 3;
/// Names that are any closer read as one.
const NAME_GAP: i32 = 10;
pub(super) const BUBBLE_WIDTH: i32 = 150;

impl Stage<'_> {
    /// Each moving object has a `data-key` that stays with it, so that a page can slide it to its next place.
    pub fn picture(&self) -> Svg {
        if self.recording.scenario().has_services() {
            return self.picture_of_services();
        }
        let layout = Layout::of(self);
        let (names, height) = self.names(&layout);
        let mut set = Vec::from_iter(layout.lanes.iter().flat_map(|(node, _)| self.wire(*node, &layout)));
        set.extend(layout.lanes.iter().map(|(node, x)| self.participant(*node, *x, &layout)));
        let (objects, mut labels) = self.objects(&layout);
        labels.extend(self.fault_tags(&layout));
        let layers = [
            ("set", set),
            ("names", names),
            ("bubbles", self.bubbles(&layout)),
            ("objects", objects),
            ("labels", labels),
        ];
        let children = layers.into_iter().map(|(class, shapes)| Svg::group(class, shapes)).collect();
        Svg { children, ..Svg::new("svg", if layout.is_narrow { "scene narrow" } else { "scene" }) }
            .with_numbers(&["width", "height"], &[layout.width, height])
            .with("viewBox", format!("0 0 {} {height}", layout.width))
    }

    /// With the height of the whole stage, as a long name takes more lines.
    fn names(&self, layout: &Layout) -> (Vec<Svg>, i32) {
        // A name is bold, and on a narrow stage smaller, than what `text_width` measures.
        let percent = if layout.is_narrow { 94 } else { 116 };
        let room = (layout.width / layout.lanes.len() as i32 - 4) * 100 / percent;
        let titles =
            Vec::from_iter(layout.lanes.iter().map(|(node, _)| wrapped(&self.canvas.title(*node), room)));
        let status_y = layout.names_y() + titles.iter().map(Vec::len).max().unwrap_or(1) as i32 * LINE_HEIGHT;
        let (mut shapes, mut right, mut status_right) = (Vec::new(), layout.width - 2, layout.width);
        for (&(node, x), lines) in layout.lanes.iter().zip(titles).rev() {
            // A word that is too long for its lane may reach as far as half-way to its neighbours.
            let gap = layout.lanes.iter().map(|(_, other)| (other - x).abs()).filter(|gap| *gap > 0).min();
            let room = room.max((gap.unwrap_or(0).min(layout.width / 3) - 4) * 100 / percent);
            // The database stands close to its consumer, so a lighter name sets it apart.
            let (class, percent) = match node {
                Node::Database(_) => ("name light", percent * 7 / 8),
                _ => ("name", percent),
            };
            let half = lines.iter().map(|line| text_width(line)).max().unwrap_or(0).min(room) * percent / 200;
            let x = x.min(right - half).max(half);
            right = x - half - NAME_GAP;
            let line =
                |(index, line)| Svg::fitted(class, x, layout.names_y() + index * LINE_HEIGHT, line, room);
            shapes.extend((0..).zip(lines).map(line));
            let (class, status) =
                self.timeout(node).map_or_else(|| ("status", self.status(node)), |it| ("status timer", it));
            let room = (layout.width / layout.lanes.len() as i32).max(gap.unwrap_or(0));
            let half = small_width(&status).min(room) / 2;
            let x = x.min(status_right - half).max(half);
            status_right = x - half - 2;
            shapes.push(Svg::fitted(class, x, status_y, status, room * 12 / 10));
        }
        (shapes, status_y + 6)
    }

    pub(super) fn has_fault(&self, test: impl Fn(Node, Verb) -> bool) -> bool {
        self.scene.troubles.faults().any(|(node, verb)| test(node, verb))
    }

    fn wire(&self, node: Node, layout: &Layout) -> Option<Svg> {
        let is_own = |client| client == node && !self.canvas.shares_a_lane(client);
        let (near, far, y) = match node {
            Node::Broker(_) => return None,
            Node::Database(_) => {
                let ends = [layout.x(Node::CONSUMER), WIRE_Y + 10, layout.x(node), WIRE_Y + 10];
                return Some(Svg::line("wire thin", ends));
            }
            client => layout.wire(client),
        };
        let (middle, _) = layout.midway(node);
        let start = format!("M{near} {WIRE_Y}V{y}");
        if self.scene.troubles.parted().any(is_own) {
            let step = if far > near { 1 } else { -1 };
            let (before, after) = (middle - 10 * step, middle + 10 * step);
            let ends = format!("M{before} {y}l{} 9M{after} {y}l{}-9", 6 * step, -6 * step);
            let wire = Svg::path("wire", &format!("{start}H{before}M{after} {y}H{far}"));
            return Some(Svg::group("parted", vec![wire, Svg::path("wire frayed", &ends)]));
        }
        let is_stalled = |at, verb| verb == Verb::SlowNetwork || (is_on_wire(verb) && is_own(at));
        Some(Svg::path(
            if self.has_fault(is_stalled) { "wire stalled" } else { "wire" },
            &format!("{start}H{far}"),
        ))
    }

    fn participant(&self, node: Node, x: i32, layout: &Layout) -> Svg {
        let is_absent = node.is_same_kind(Node::CONSUMER) && self.recording.scenario().consumer_count() == 0;
        let class = if self.is_down(node) {
            "figure dark"
        } else if is_absent {
            "figure vacant"
        } else {
            "figure"
        };
        match node {
            Node::Broker(_) => Svg::group(class, self.broker(layout)),
            _ => Svg::group(class, figures::figure(node)).with(
                "transform",
                format!("translate({x} {WIRE_Y}) scale({:.2})", f64::from(layout.reach) / 24.0),
            ),
        }
    }

    fn broker(&self, layout: &Layout) -> Vec<Svg> {
        let [left, top, width, _] = layout.broker;
        let mut shapes = vec![Svg::rect("wall", layout.broker, 10)];
        for shelf in 0..layout.shelves {
            for (index, name) in FOLDERS.into_iter().enumerate() {
                let area @ [x, y, across, _] = layout.folder(shelf, index);
                let mut tray = Svg::rect("tray", area, 6).with_class(name.trim_end_matches('/'));
                let hint = || Svg { tag: "title", text: say!(stage_done_is_ours), ..Svg::default() };
                tray.children.extend((name == "done/").then(hint));
                shapes.push(tray);
                let label = Svg::text(
                    "path",
                    x + across / 2,
                    if layout.shelves == 1 { y + 12 } else { top + 13 },
                    name.into(),
                );
                let size = (across * 10 / (6 * name.len() as i32)).min(10);
                shapes.extend((shelf == 0).then(|| label.with_numbers(&["font-size"], &[size])));
            }
            let name = self.shelf_name(shelf).map(|name| shortened(name, (width - 12) * 12 / 10));
            shapes.extend(
                name.map(|name| Svg::text("small queue", left + 7, layout.folder(shelf, 0)[1] - 3, name)),
            );
        }
        shapes.extend(layout.has(Node::PUBLISHER).then(|| self.gate().moved(left, WIRE_Y)));
        shapes
    }

    /// The way from the wire into the broker: its exchange and bindings.
    pub(super) fn gate(&self) -> Svg {
        match self.has_fault(|_, verb| verb.needs_fix() && verb.target() == Target::Broker) {
            true => Svg::path("barred", "M-5-5 5 5M5-5-5 5"),
            false => Svg::path("gate", "M-4-5 5 0-4 5z"),
        }
    }

    fn fault_tags(&self, layout: &Layout) -> Vec<Svg> {
        let mut places: BTreeMap<(i32, i32), Vec<String>> = BTreeMap::new();
        for (node, verb) in self.scene.troubles.faults().filter(|(node, _)| layout.has(*node)) {
            let place = match node {
                Node::Broker(_) => (layout.x(node), layout.broker[1] - 11),
                client if is_on_wire(verb) => (layout.midway(client).0, layout.midway(client).1 - 20),
                // Between the roof of its figure and the last line of a bubble.
                _ => (layout.x(node), WIRE_Y - if layout.is_narrow { 20 } else { 23 }),
            };
            let (words, told) = (Stage::fault_words(verb), places.entry(place).or_default());
            if !told.contains(&words) {
                told.push(words);
            }
        }
        let place = |((x, y), words): ((i32, i32), Vec<String>)| {
            let words = words.join(", ");
            let half = tag_width(&words) / 2 + 1;
            tag("bad", words).moved(x.min(layout.width - half).max(half), y)
        };
        places.into_iter().map(place).collect()
    }

    /// What the publisher believes, opposite what has happened. A lab that hides both folders and ledger hides this.
    fn bubbles(&self, layout: &Layout) -> Vec<Svg> {
        let (scenario, [left, _, width, _]) = (self.recording.scenario(), layout.broker);
        if !scenario.view.shows(Panel::Folders) && !scenario.view.shows(Panel::Ledger) {
            return Vec::new();
        }
        let (before, after) =
            ((left - 10).min(BUBBLE_WIDTH), (layout.width - left - width - 10).min(BUBBLE_WIDTH));
        let named = say!(stage_believes_named, name = scenario.names.title(Node::PUBLISHER.lane()));
        let believes = if small_width(&named) < before - 4 { named } else { say!(stage_believes) };
        let sides = [
            (Node::PUBLISHER, believes, self.beliefs(), before, 5..left - 5),
            (Node::CONSUMER, say!(stage_really), self.truths(), after, left + width + 5..layout.width - 5),
        ];
        let draw = |(node, title, tallies, room, span): (Node, String, Vec<Tally>, i32, Range<i32>)| {
            let x = (layout.x(node) - room / 2).min(span.end - room).max(span.start);
            let tail = layout.has(node).then(|| (layout.x(node) - x).clamp(14, room - 14));
            let shapes = bubble(title, &tallies, &scenario.names, room, tail);
            Svg::group(if node == Node::PUBLISHER { "believed" } else { "really" }, shapes).moved(x, 4)
        };
        sides.into_iter().filter(|side| side.3 >= 60).map(draw).collect()
    }
}

/// The tallies under a title, or the worst of them if they are many. `tail` is where it points down at its figure.
pub(super) fn bubble(
    title: String,
    tallies: &[Tally],
    names: &Names,
    room: i32,
    tail: Option<i32>,
) -> Vec<Svg> {
    let height = 22 + 16 * tallies.len().clamp(1, BUBBLE_LINES) as i32;
    let mut shapes = vec![Svg::rect("bubble", [0, 0, room, height], 8)];
    shapes.extend(tail.map(|x| Svg::path("bubble", "M-6-1 0 6 6-1").moved(x, height)));
    shapes.push(Svg::fitted("small topic", 7, 13, title, (room - 9) * 12 / 10));
    let is_close = tallies.len() > BUBBLE_LINES;
    let mut lines = Vec::from_iter(tallies.iter().map(|tally| tally_line(tally, names, room, is_close)));
    if lines.len() > BUBBLE_LINES + 1 {
        lines.drain(..lines.len() - BUBBLE_LINES);
        lines.insert(0, Svg::group("plain", vec![Svg::text("verdict", 7, 4, "…".into())]));
    }
    let (first, step) = if is_close { (23, 13) } else { (26, 16) };
    shapes.extend((0..).zip(lines).map(|(index, line)| line.moved(0, first + step * index)));
    shapes
}

pub(super) fn is_on_wire(verb: Verb) -> bool {
    matches!(verb.target(), Target::Publisher | Target::Consumer)
        && !verb.takes_down()
        && verb != Verb::Deploy
}

/// The messages' chips where they fit, and else their count, before the words.
fn tally_line(
    Tally { tone, words, count, messages }: &Tally,
    names: &Names,
    room: i32,
    is_close: bool,
) -> Svg {
    let fits =
        messages.len() == *count as usize && 18 * messages.len() as i32 + small_width(words) + 6 <= room;
    let chips = if fits { &messages[..] } else { &[] };
    let scale = if is_close { " scale(0.85)" } else { "" };
    let chip = |(index, id): (i32, &MessageId)| {
        figures::chip(names.number(*id)).with("transform", format!("translate({} 0){scale}", 14 + 18 * index))
    };
    let mut shapes = Vec::from_iter((0..).zip(chips).map(chip));
    let words = if fits { words.clone() } else { say!(stage_tally, count = *count, words = words) };
    let x = 7 + 18 * chips.len() as i32;
    shapes.push(Svg::fitted("verdict", x, 4, words, (room - x) * 11 / 10));
    Svg::group(tone, shapes)
}
