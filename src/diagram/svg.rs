//! The diagram as a stand-alone SVG file.

use super::markup::Svg;
use super::{Canvas, Diagram, ROW_HEIGHT};
use crate::run::Recording;
use crate::words::ids;

const STYLE: &str =
    concat!(include_str!("../../static/css/theme.css"), include_str!("../../static/css/diagram.css"));
const WIDTH: i32 = 860;
/// Gives each service and API room for its name.
const LANE_WIDTH: i32 = 120;
const HEADER: i32 = 40;

pub fn to_svg(recording: &Recording) -> String {
    let (diagram, scenario) = (Diagram::new(recording, None), recording.scenario());
    let lanes = 2 + scenario.services.len() + scenario.apis.len();
    let width = (lanes as i32 * LANE_WIDTH).clamp(WIDTH, 2 * WIDTH);
    let (canvas, shown) = (Canvas::new(recording, &diagram, width), diagram.rows.len());
    let (height, position) = (HEADER + shown as i32 * ROW_HEIGHT + 12, diagram.position(shown, recording));
    let title = Some(recording.scenario().title.as_str())
        .filter(|title| !title.is_empty())
        .unwrap_or(ids::page_diagram.text());
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="diagram still themed" role="img" width="{width}" height="{height}" viewBox="0 -{HEADER} {width} {height}">"#
    );
    let backdrop = [
        Svg { tag: "title", text: title.into(), ..Svg::default() },
        Svg { tag: "style", text: STYLE.into(), ..Svg::default() },
        Svg::rect("blank", [0, -HEADER, width, height], 0),
        canvas.lifelines(-6, height - HEADER),
    ];
    let rows = (0..shown).map(|index| canvas.row(index, position, None));
    for node in backdrop.into_iter().chain(canvas.names(-16)).chain(rows) {
        node.write(&mut svg);
        svg.push('\n');
    }
    svg + "</svg>\n"
}
