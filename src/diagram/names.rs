//! The names above the lifelines.

use super::markup::Svg;
use super::{Canvas, text_width};
use crate::sim::Node;

const NAME_LINE_HEIGHT: i32 = 13;
/// Of the names above the lifelines, which may take two lines.
pub const NAMES_HEIGHT: i32 = 2 * NAME_LINE_HEIGHT + 4;

impl Canvas<'_> {
    pub fn names(&self, y: i32) -> Vec<Svg> {
        let room = self.width() / 7;
        // Bold type is wider than `text_width` measures.
        let half = |node| text_width(&self.title(node)).min(room) * 6 / 10;
        let touch = |pair: &[Node]| half(pair[0]) + half(pair[1]) > self.x(pair[1]) - self.x(pair[0]);
        if self.has_services() || self.lanes().windows(2).any(touch) {
            return self.slim_names(y);
        }
        let name = |node| Svg::fitted("name", self.x(node), y, self.title(node), room);
        self.lanes().iter().copied().map(name).collect()
    }

    /// Names that are too long to stand side by side take turns on two lines. `y` is the lower one's.
    fn slim_names(&self, y: i32) -> Vec<Svg> {
        let lanes = self.lanes();
        let gap = lanes.windows(2).map(|it| self.x(it[1]) - self.x(it[0])).min().unwrap_or(self.width());
        let is_tight = lanes.iter().any(|node| text_width(&self.title(*node)) > gap - 4);
        let name = |(index, &node): (i32, &Node)| {
            let x = self.x(node);
            let room = (if is_tight { 2 * gap } else { gap }).min(2 * x).min(2 * (self.width() - x));
            let lift = if is_tight { index % 2 * NAME_LINE_HEIGHT } else { 0 };
            Svg::fitted("name slim", x, y - lift, self.title(node), room - 4)
        };
        (0..).zip(lanes).map(name).collect()
    }

    /// The names as a picture of their own, where the stage's figures do not stand on the lifelines.
    pub fn heading(&self) -> Option<Svg> {
        let children = self.has_services().then(|| self.names(NAMES_HEIGHT - 5))?;
        let size = [self.width(), NAMES_HEIGHT];
        let picture = Svg { children, ..Svg::new("svg", "diagram lane-names") };
        Some(
            picture
                .with_numbers(&["width", "height"], &size)
                .with("viewBox", format!("0 0 {} {NAMES_HEIGHT}", self.width()))
                .with("aria-hidden", "true".into()),
        )
    }
}
