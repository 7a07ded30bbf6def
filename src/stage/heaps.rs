//! Draws the objects: side by side in a folder, fanned out elsewhere, and with a count where they are many.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::figures::{self, small_width, tag, tag_width};
use super::layout::{Area, FALLEN_STEP, LETTER_STEP};
use super::tell::folder_of;
use super::{Kind, Object, Spot, Stage};
use crate::diagram::colour_class;
use crate::diagram::markup::Svg;
use crate::run::Mark;
use crate::say;
use crate::sim::{Node, Place};

/// Outside a folder, a pile shows this many of its objects.
const FANNED_MAX: i32 = 3;

/// Where a layout of the stage has its objects.
pub(super) trait Places {
    /// Whether the stage has a figure for it.
    fn has(&self, node: Node) -> bool;
    /// Whether its folders are high enough for two rows of letters.
    fn has_trays(&self) -> bool;
    fn folder(&self, shelf: usize, folder: usize) -> Area;
    /// The middle of the first object of a spot that is no folder, and the step to the next.
    fn anchor(&self, spot: Spot) -> ((i32, i32), (i32, i32));
    /// Where an object is first seen.
    fn origin(&self, object: &Object) -> (i32, i32);
    /// The height of the tag under what has fallen and is lost. `None` if a loss is told elsewhere.
    fn lost_tag_y(&self) -> Option<i32>;
}

/// The objects of one folder, or of the spots that are drawn in one place.
#[derive(Default)]
struct Heap {
    count: usize,
    objects: Vec<(Spot, Object)>,
}

impl Stage<'_> {
    /// The objects in the order of their keys, and the counts and remarks beside them.
    pub(super) fn objects(&self, layout: &dyn Places) -> (Vec<Svg>, Vec<Svg>) {
        let (mut folders, mut others) = (BTreeMap::<_, Heap>::new(), BTreeMap::<_, Heap>::new());
        for (spot, mut count, mut objects) in self.scene.objects.piles() {
            if let Spot::Heard { .. } = spot {
                // An answer is gone once it has been read, but a letter that came back stays.
                let stays = |it: &Object| it.kind == Kind::Return && !self.is_sent_again(it.message);
                objects.retain(|it| stays(it) || self.is_news(it.since));
                count = objects.len();
            }
            let heap = match (folder_of(spot), spot) {
                (Some(folder), _) => folders.entry(folder).or_default(),
                (
                    _,
                    Spot::Wire { client: node, .. }
                    | Spot::Heard { client: node, .. }
                    | Spot::Hand(node)
                    | Spot::Buffer(node),
                ) if !layout.has(node) => continue,
                _ => others.entry(layout.anchor(spot)).or_default(),
            };
            heap.count += count;
            heap.objects.extend(objects.into_iter().map(|object| (spot, object)));
        }
        let (mut placed, mut labels) = (Vec::new(), Vec::new());
        for ((shelf, folder), heap) in folders {
            self.fill_folder(layout.folder(shelf, folder), heap, layout, &mut placed, &mut labels);
        }
        let (firsts, mut tagged_to) = (Vec::from_iter(others.keys().map(|(first, _)| *first)), i32::MIN);
        for (((x, y), (across, down)), mut heap) in others {
            // What is lost for good lies on top.
            heap.objects.sort_by_key(|(spot, _)| !matches!(spot, Spot::Floor { for_good: true, .. }));
            // Answers are words, which cannot be read when they overlap.
            let has_letters =
                heap.objects.iter().any(|(_, it)| matches!(it.kind, Kind::Letter | Kind::Return));
            let place = |index: i32| (x + index * across, y + index * down);
            let is_free = |index: &i32| has_letters && self.has_room(place(*index), (x, y), &firsts);
            heap.objects.truncate(1 + (1..FANNED_MAX).take_while(is_free).count());
            let is_lost = |(spot, it): &(Spot, Object)| {
                matches!(spot, Spot::Floor { for_good: true, .. }) && self.scene.has(it.message, Mark::Lost)
            };
            if let Some(y) = layout.lost_tag_y().filter(|_| heap.objects.iter().any(is_lost)) {
                let (words, middle) = (say!(page_lost), x + (heap.objects.len() as i32 - 1) * across / 2);
                let half = tag_width(&words) / 2;
                // Heaps that lie close together share a tag.
                if middle - half > tagged_to {
                    tagged_to = middle + half;
                    labels.push(tag("bad solid", words).moved(middle, y));
                }
            }
            if heap.count > heap.objects.len() {
                labels.push(Svg::text("small count", x, y - 13, say!(stage_count, count = heap.count)));
            }
            placed.extend((0..).zip(heap.objects).map(|(index, (spot, it))| (spot, it, place(index))));
        }
        placed.sort_by_key(|(_, object, _)| object.key);
        (
            placed.into_iter().map(|(spot, object, at)| self.object(spot, &object, at, layout)).collect(),
            labels,
        )
    }

    /// Whether a letter here is on the stage, and clear of the first object of each heap but its own.
    fn has_room(&self, (x, y): (i32, i32), own: (i32, i32), firsts: &[(i32, i32)]) -> bool {
        let is_hit = |first: &(i32, i32)| first.1 == y && (first.0 - x).abs() < FALLEN_STEP;
        (FALLEN_STEP / 2..self.canvas.width() - FALLEN_STEP / 2).contains(&x)
            && !firsts.iter().filter(|first| **first != own).any(is_hit)
    }

    /// Whether the event with this index belongs to the latest row.
    fn is_news(&self, index: usize) -> bool {
        !self.is_finished && self.row.is_some_and(|row| index >= row.first as usize)
    }

    fn fill_folder(
        &self,
        [x, y, width, height]: Area,
        mut heap: Heap,
        layout: &dyn Places,
        placed: &mut Vec<(Spot, Object, (i32, i32))>,
        labels: &mut Vec<Svg>,
    ) {
        let (columns, is_tray) = ((width / LETTER_STEP).max(1), layout.has_trays());
        // What a remark is about comes first, and in done/ the latest do.
        heap.objects.sort_by_cached_key(|(spot, it)| {
            (self.remark(*spot, it).is_none(), matches!(spot, Spot::Done(_)).then_some(Reverse(it.since)))
        });
        let remark = heap.objects.first().and_then(|(spot, object)| self.remark(*spot, object));
        let is_full = heap.count > (if is_tray && remark.is_none() { 2 * columns } else { columns }) as usize;
        heap.objects.truncate((if is_full { columns } else { 2 * columns }) as usize);
        heap.objects.sort_by_key(|(_, it)| (it.message, it.key));
        let left = x + (width - (columns.min(heap.objects.len() as i32) - 1) * LETTER_STEP) / 2;
        let top = if is_tray { y + 25 } else { y + 11 };
        let place = |index: i32| (left + index % columns * LETTER_STEP, top + index / columns * 20);
        placed.extend((0..).zip(heap.objects).map(|(index, (spot, object))| (spot, object, place(index))));
        let words =
            Vec::from_iter(is_full.then(|| say!(stage_count, count = heap.count)).into_iter().chain(remark));
        let lines = if small_width(&words.join(" · ")) < width { vec![words.join(" · ")] } else { words };
        let bottom = if is_tray { y + height - 10 } else { y + height + 1 };
        let line = |(index, words): (i32, String)| {
            Svg::text(
                "small count",
                (x + width / 2).max(small_width(&words) * 9 / 16),
                bottom + 10 * index,
                words,
            )
        };
        labels.extend((0..).zip(lines.into_iter().filter(|words| !words.is_empty())).map(line));
    }

    /// Drawn from where it came into being, so that it can be seen to leave there.
    fn object(&self, spot: Spot, object: &Object, (x, y): (i32, i32), layout: &dyn Places) -> Svg {
        let (id, (_, born)) = (object.message, object.origin);
        let number = self.recording.scenario().names.number(id);
        let is_lent = object.kind == Kind::Letter
            && self.scene.ledger.line_or_blank(id, object.line).copies(Place::Processing) > 0;
        let state = match spot {
            Spot::Floor { for_good: true, .. } => "fallen",
            Spot::Floor { .. } => "fallen spare",
            Spot::Hand(_) | Spot::Buffer(_) | Spot::Wire { inbound: false, .. } if is_lent => "lent",
            Spot::Waiting(_) => "waits",
            _ => "upright",
        };
        let mut mover = Svg::group("object", vec![Svg::group(state, figures::object(object.kind, number))])
            .with_class(colour_class(number));
        for (class, holds) in [("new", self.is_news(born)), ("chosen", self.selected == Some(id))] {
            mover = if holds { mover.with_class(class) } else { mover };
        }
        let (from_x, from_y) = layout.origin(object);
        Svg::group("origin", vec![mover.moved(x - from_x, y - from_y)])
            .moved(from_x, from_y)
            .with("data-key", object.key.to_string())
            .with("data-object", id.to_string())
    }
}
