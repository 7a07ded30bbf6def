//! Draws the publisher, the broker, and a row for each service.

use super::layout::{CALL_HEIGHT, Layout, NAME_Y, WIRE_Y};
use crate::diagram::markup::Svg;
use crate::diagram::{shortened, text_width};
use crate::say;
use crate::scenario::{Panel, Verb};
use crate::sim::{Node, QueueId};
use crate::stage::Stage;
use crate::stage::draw::{bubble, is_on_wire};
use crate::stage::figures::{self, small_width, tag, tag_width};
use crate::stage::heaps::Places;
use crate::stage::layout::FOLDERS;

const CALL_WIDTH_MAX: i32 = 130;
const STATUS_WIDTH_MIN: i32 = 24;

/// What lies under the moving objects, and what lies over them.
#[derive(Default)]
struct Layers {
    set: Vec<Svg>,
    labels: Vec<Svg>,
}

fn small_shortened(text: String, room: i32) -> String {
    shortened(text, room * 12 / 10)
}

fn small_text(class: &str, (x, y): (i32, i32), text: String, room: i32) -> Svg {
    Svg::fitted(class, x, y, text, room * 12 / 10)
}

fn figure(node: Node, class: &str, (x, y): (i32, i32), percent: i32) -> Svg {
    Svg::group(class, figures::figure(node))
        .with("transform", format!("translate({x} {y}) scale(0.{percent})"))
}

/// A tag for the faults, if there are any, kept within the stage.
fn fault_tag(faults: Vec<String>, (x, y): (i32, i32), layout: &Layout) -> Option<Svg> {
    let words = (!faults.is_empty()).then(|| faults.join(", "))?;
    let half = tag_width(&words) / 2 + 1;
    Some(tag("bad", words).moved(x.min(layout.width - half).max(half), y))
}

impl Stage<'_> {
    pub(in crate::stage) fn picture_of_services(&self) -> Svg {
        let (layout, mut layers) = (Layout::of(self), Layers::default());
        if layout.has(Node::PUBLISHER) {
            self.draw_publisher(&layout, &mut layers);
        }
        self.draw_broker(&layout, &mut layers);
        if layout.has(Node::CONSUMER) {
            layers.set.extend(self.headings(&layout));
            (0..self.scene.objects.shelves.len())
                .for_each(|shelf| self.draw_service(shelf, &layout, &mut layers));
        }
        let (objects, counts) = self.objects(&layout);
        let layers = [
            ("set", layers.set),
            ("bubbles", self.bubbles_beside(&layout)),
            ("objects", objects),
            ("labels", [counts, layers.labels].concat()),
        ];
        let children = layers.into_iter().map(|(class, shapes)| Svg::group(class, shapes)).collect();
        let class = if layout.is_narrow { "scene system narrow" } else { "scene system" };
        Svg { children, ..Svg::new("svg", class) }
            .with_numbers(&["width", "height"], &[layout.width, layout.height])
            .with("viewBox", format!("0 0 {} {}", layout.width, layout.height))
    }

    /// A wire from `start` on by `rest`, which parts at `middle` once all of its clients have lost their connection.
    fn wire_of(&self, clients: &[Node], start: i32, (middle, y): (i32, i32), rest: &str) -> Svg {
        if !clients.is_empty() && clients.iter().all(|own| self.scene.troubles.parted().any(|it| it == *own))
        {
            let (before, after) = (middle - 8, middle + 8);
            let wire = Svg::path("wire", &format!("M{start} {y}H{before}M{after} {y}{rest}"));
            let ends = Svg::path("wire frayed", &format!("M{before} {y}l4 6M{after} {y}l-4-6"));
            return Svg::group("parted", vec![wire, ends]);
        }
        let is_stalled = |at, verb| verb == Verb::SlowNetwork || (is_on_wire(verb) && clients.contains(&at));
        Svg::path(
            if self.has_fault(is_stalled) { "wire stalled" } else { "wire" },
            &format!("M{start} {y}{rest}"),
        )
    }

    fn draw_publisher(&self, layout: &Layout, Layers { set, labels }: &mut Layers) {
        let (node, (x, y), (door_x, door_y)) = (Node::PUBLISHER, layout.publisher, layout.door);
        set.push(self.wire_of(&[node], x + 16, layout.midway(node), &format!("H{door_x}V{door_y}")));
        set.push(figure(node, if self.is_down(node) { "figure dark" } else { "figure" }, (x, y), 80));
        let room = door_x - 12;
        set.push(Svg::fitted("name start", 6, y + 30, self.canvas.title(node), room * 100 / 108));
        let (class, status) = self.status_or_timeout(node);
        set.push(small_text(class, (6, y + 42), status, room));
        labels.extend(fault_tag(self.faults_where(|at, _| at == node), (x + 10, y - 17), layout));
    }

    fn status_or_timeout(&self, node: Node) -> (&'static str, String) {
        self.timeout(node)
            .map_or_else(|| ("status start", self.status(node)), |it| ("status start timer", it))
    }

    fn draw_broker(&self, layout: &Layout, Layers { set, labels }: &mut Layers) {
        let ([left, top, width, _], scenario) = (layout.broker, self.recording.scenario());
        let mut shapes = vec![Svg::rect("wall", layout.broker, 10)];
        for (shelf, line) in self.scene.objects.shelves.iter().enumerate() {
            for (index, name) in FOLDERS.into_iter().enumerate() {
                let mut tray =
                    Svg::rect("tray", layout.folder(shelf, index), 6).with_class(name.trim_end_matches('/'));
                let hint = || Svg { tag: "title", text: say!(stage_done_is_ours), ..Svg::default() };
                tray.children.extend((name == "done/").then(hint));
                shapes.push(tray);
            }
            let key = match self.is_pooled(shelf) {
                true => say!(stage_other_queues),
                false => scenario.binding_of(&scenario.services[usize::from(*line)]).into(),
            };
            shapes.push(small_text("small queue", (left + 6, layout.row(shelf) + NAME_Y), key, width - 10));
        }
        for (index, name) in FOLDERS.into_iter().enumerate() {
            let [x, _, across, _] = layout.folder(0, index);
            // The longest name stands above its neighbours, where it does not fit between them.
            let lift = if layout.is_narrow && index == 1 { 9 } else { 0 };
            let label = Svg::text("path", x + across / 2, layout.row(0) - 3 - lift, name.into());
            shapes.push(label.with_numbers(&["font-size"], &[(across / 6).clamp(8, 10)]));
        }
        let name = shortened(self.canvas.title(Node::BROKER), width / 2);
        let (after, (class, status)) = (text_width(&name) + 13, self.status_or_timeout(Node::BROKER));
        shapes.push(Svg::text("name start", left + 7, top + 15, name));
        shapes.push(small_text(class, (left + after, top + 15), status, width - after));
        if layout.has(Node::PUBLISHER) {
            let ((x, y), turn) = (layout.door, if layout.door.1 == top { 90 } else { 0 });
            shapes.push(self.gate().with("transform", format!("translate({x} {y}) rotate({turn})")));
        }
        set.push(Svg::group(if self.is_down(Node::BROKER) { "figure dark" } else { "figure" }, shapes));
        let faults = self.faults_where(|node, _| matches!(node, Node::Broker(_)));
        labels.extend(fault_tag(faults, (layout.wall() - 20, top + 11), layout));
    }

    /// Over each column that some row has something in.
    fn headings(&self, layout: &Layout) -> Vec<Svg> {
        let setup = self.scene.ledger.setup();
        // The middle heading stands above its neighbours, where it does not fit between them.
        let half_widths =
            (small_width(&say!(system_column_writes)) + small_width(&say!(system_column_outbox))) / 2;
        let lift = if layout.is_narrow || half_widths > layout.outbox - layout.database { 10 } else { 0 };
        let columns = [
            (setup.groups.iter().any(|it| it.writes), layout.database, 0, say!(system_column_writes)),
            (setup.topics.iter().any(|it| it.is_relayed), layout.outbox, lift, say!(system_column_outbox)),
            (!setup.calls.is_empty(), layout.calls + call_width(layout) / 2, 0, say!(system_column_calls)),
        ];
        let shown = columns.into_iter().filter(|column| column.0 && layout.has(Node::DATABASE));
        shown.map(|(_, x, lift, words)| Svg::text("status", x, layout.row(0) - 3 - lift, words)).collect()
    }

    fn draw_service(&self, shelf: usize, layout: &Layout, layers: &mut Layers) {
        let (setup, line, top) =
            (self.scene.ledger.setup(), self.scene.objects.shelves[shelf], layout.row(shelf));
        let (y, left) = (top + WIRE_Y, layout.wall() + 6);
        let middle = ((layout.wall() + layout.figure - 17) / 2, y);
        layers.set.push(Svg::line("rule", [layout.wall(), top, layout.width, top]));
        let consumers = Vec::from_iter(setup.group(line).consumers.clone().map(Node::Consumer));
        layers.set.push(self.wire_of(&consumers, layout.wall(), middle, &format!("H{}", layout.figure)));
        if self.is_pooled(shelf) {
            let name = say!(system_more_services, count = setup.lines - shelf);
            layers.set.push(Svg::text("name start", left, top + NAME_Y + 1, name));
            return layers.set.push(figure(Node::CONSUMER, "figure", (layout.figure, y + 2), 65));
        }
        if layout.has(Node::DATABASE) {
            self.draw_effects(line, top, layout, layers);
        }
        let class = match () {
            () if consumers.is_empty() => "figure vacant",
            () if self.is_service_down(line) => "figure dark",
            () => "figure",
        };
        layers.set.push(figure(Node::CONSUMER, class, (layout.figure, y + 2), 65));
        let room = layout.width - left;
        let name = shortened(self.service_title(line), room * 6 / 10);
        let after = text_width(&name) * if layout.is_narrow { 94 } else { 104 } / 100 + 6;
        layers.set.push(Svg::text("name start", left, top + NAME_Y + 1, name));
        // A service's faults stand between its name and its status, clear of its figure.
        let faults = self.faults_of_service(line);
        let taken = if faults.is_empty() { 0 } else { tag_width(&faults.join(", ")) + 4 };
        layers.labels.extend(fault_tag(faults, (left + after + taken / 2 - 2, top + NAME_Y - 2), layout));
        let after = after + taken;
        let (class, status) = match self.losses(line) {
            Some(losses) => ("status start loss", losses),
            None => ("status start", self.service_status(line)),
        };
        if room - after >= STATUS_WIDTH_MIN {
            layers.set.push(small_text(class, (left + after, top + NAME_Y + 1), status, room - after));
        }
    }

    /// A service's database with its count of writes, its outbox, and the APIs that it calls.
    fn draw_effects(&self, line: QueueId, top: i32, layout: &Layout, Layers { set, labels }: &mut Layers) {
        let (setup, y) = (self.scene.ledger.setup(), top + WIRE_Y + 2);
        let group = setup.group(line);
        let has_outbox = group.topics.clone().any(|topic| setup.topic(topic).is_relayed);
        let ends = [
            (!group.calls.is_empty(), layout.calls),
            (has_outbox, layout.outbox),
            (group.writes, layout.database),
        ];
        let end = ends.into_iter().find(|(is_there, _)| *is_there);
        set.extend(end.map(|(_, x)| Svg::line("wire thin", [layout.figure, y, x, y])));
        if group.writes {
            let (node, x) = (Node::Database(line), layout.database);
            set.push(figure(node, if self.is_out(node) { "figure dark" } else { "figure" }, (x, y), 72));
            let writes = say!(system_number, count = self.scene.writes_in[usize::from(line)]);
            labels.push(Svg::text("count writes", x, y + 7, writes));
            labels.extend(fault_tag(self.faults_where(|at, _| at == node), (x + 14, y - 11), layout));
        }
        set.extend(has_outbox.then(|| Svg::rect("tray outbox", [layout.outbox - 14, y - 12, 28, 23], 5)));
        let width = call_width(layout);
        let first = y - (group.calls.len() as i32 - 1).min(1) * CALL_HEIGHT / 2;
        for (index, call) in (0..).zip(group.calls.clone().map(usize::from)) {
            let (node, y) = (Node::Api(setup.calls[call].api.into()), first + index * CALL_HEIGHT);
            let times = self.scene.calls[call];
            let room = width - 4 - small_width(&say!(stage_count, count = times));
            let name = small_shortened(self.canvas.wording.title(node), room);
            let shapes = vec![
                Svg::rect("wall api", [0, -8, width, 16], 8),
                Svg::text("small", width / 2, 4, say!(stage_tally, count = times, words = name)),
            ];
            set.push(
                Svg::group(if self.is_out(node) { "figure dark" } else { "figure" }, shapes)
                    .moved(layout.calls, y),
            );
            labels.extend(fault_tag(
                self.faults_where(|at, _| at == node),
                (layout.calls + width / 2, y - 15),
                layout,
            ));
        }
    }

    /// A lab that hides both folders and ledger hides these.
    fn bubbles_beside(&self, layout: &Layout) -> Vec<Svg> {
        let scenario = self.recording.scenario();
        if !scenario.view.shows(Panel::Folders) && !scenario.view.shows(Panel::Ledger) {
            return Vec::new();
        }
        let named = say!(stage_believes_named, name = scenario.names.title(Node::PUBLISHER.lane()));
        let believes =
            if small_width(&named) < layout.bubbles[0].2 - 4 { named } else { say!(stage_believes) };
        let sides = [("believed", believes, self.beliefs()), ("really", say!(stage_really), self.truths())];
        let drawn = sides.into_iter().zip(layout.bubbles).map(|((class, title, tallies), (x, y, room))| {
            Svg::group(class, bubble(title, &tallies, &scenario.names, room, None)).moved(x, y)
        });
        drawn.collect()
    }
}

fn call_width(layout: &Layout) -> i32 {
    (layout.width - layout.calls - 2).min(CALL_WIDTH_MAX)
}
