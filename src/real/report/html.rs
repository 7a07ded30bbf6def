//! One HTML file that plays each run. Every picture is drawn here, so its script only chooses which to show.

use super::{Judged, Judgement, Lesson, Verdict, with_code};
use crate::diagram::markup::{Svg, escape};
use crate::diagram::{Canvas, Diagram, ROW_HEIGHT};
use crate::formats::html::{ANY_SCHEME, head};
use crate::run::{Recording, Scene};
use crate::say;
use crate::stage::Stage;
use crate::words::Language;

const STYLE: &str = concat!(
    include_str!("../../../static/css/theme.css"),
    include_str!("../../../static/css/diagram.css"),
    include_str!("../../../static/css/stage.css"),
    include_str!("../../../static/real/report.css"),
);
const SCRIPT: &str = include_str!("../../../static/real/report.js");
/// Each run is drawn at both, and the styles show the one that fits.
const WIDTHS: [(&str, i32); 2] = [("roomy", 720), ("tight", 336)];
/// A message that goes round and round is played only this far, and then its end is shown.
const STEPS_MAX: usize = 80;

fn prose(sentence: &str) -> String {
    with_code(sentence, escape, |code| format!("<code>{}</code>", escape(code)))
}

fn markup(svg: &Svg) -> String {
    let mut text = String::new();
    svg.write(&mut text);
    text
}

fn report_head() -> String {
    head(Language::current(), ANY_SCHEME, &say!(real_title))
}

/// In place of the report, when nothing could be tested.
pub fn error_html(cause: &str) -> String {
    format!("{}\n<p>{}</p>\n</html>\n", report_head(), escape(cause))
}

pub fn html(judgement: &Judgement) -> String {
    let anchor = |run: &Judged| judgement.results.iter().position(|it| std::ptr::eq(it, run)).unwrap_or(0);
    let lesson = |lesson: &Lesson| {
        let item = |run: &&Judged| {
            let watch = escape(&say!(real_watch, fault = run.name()));
            format!(r##"<li>{} <a href="#run-{}">{watch}</a></li>"##, escape(&run.why), anchor(run))
        };
        format!(
            r#"<section class="lesson"><h2>{}</h2><p><strong>{}</strong></p><ul>{}</ul><p class="aside">{}</p></section>"#,
            prose(&lesson.heading()),
            prose(lesson.flaw.fix()),
            String::from_iter(lesson.runs.iter().map(item)),
            prose(&lesson.repeat()),
        )
    };
    let run = |(index, run): (usize, &Judged)| {
        let tone = match run.verdict {
            Verdict::Holds => "good",
            Verdict::Breaks(..) => "bad",
            Verdict::NotApplicable => "plain",
            Verdict::Undecided => "warning",
        };
        format!(
            r#"<details id="run-{index}"><summary><code>{}</code> <b class="{tone}">{}</b> <span>{}</span></summary><p>{}</p>{}</details>"#,
            escape(&run.name()),
            escape(&run.label()),
            escape(&run.fault_sentence()),
            escape(&run.why),
            run.recording.as_ref().map(|it| player(it, &judgement.broker_version)).unwrap_or_default(),
        )
    };
    format!(
        r#"{head}
<style>{STYLE}</style>
<body class="themed"><main>
<h1>{headline}</h1>
<p class="aside">{coverage}</p>
{lessons}
<h2>{every_run}</h2>
<p class="aside">{unseen}</p>
<noscript><p>{needs_script}</p></noscript>
{runs}
</main>
<script>{SCRIPT}</script>
</html>
"#,
        head = report_head(),
        headline = escape(&judgement.headline()),
        coverage = escape(&judgement.coverage()),
        lessons = String::from_iter(judgement.lessons().iter().map(lesson)),
        every_run = escape(&say!(real_every_run)),
        unseen = prose(&say!(real_unseen_work)),
        needs_script = escape(&say!(real_needs_script)),
        runs = String::from_iter(judgement.results.iter().enumerate().map(run)),
    )
}

fn player(recording: &Recording, version: &str) -> String {
    let diagram = Diagram::new(recording, None);
    let rows = diagram.rows.len();
    let steps = Vec::from_iter((0..rows.min(STEPS_MAX)).chain([rows]));
    let (mut scene, mut templates, mut last) = (Scene::new(recording), String::new(), String::new());
    for &shown in &steps {
        let (position, row) =
            (diagram.position(shown, recording), shown.checked_sub(1).map(|it| &diagram.rows[it]));
        scene.seek(recording, position, &|| false);
        let stage = |width| Stage {
            recording,
            canvas: Canvas::new(recording, &diagram, width),
            scene: &scene,
            row,
            now: row.map_or(0, |row| row.at),
            is_finished: shown == rows,
            selected: None,
        };
        last = String::from_iter(WIDTHS.map(|(class, width)| {
            let (stage, real) = (stage(width), format!("RabbitMQ {version}"));
            let mut picture = stage.picture();
            // The simulator names the version that it models.
            replace_text(&mut picture, &stage.canvas.wording.broker_status(&scene.ledger), &real);
            format!(r#"<div class="{class}">{}</div>"#, markup(&picture))
        }));
        // A row's reason tells how the simulator's own programs work, so it is left out.
        let caption =
            row.map(|row| row.sentence(recording, &stage(WIDTHS[0].1).canvas.wording)).unwrap_or_default();
        templates += &format!(
            r#"<template data-rows="{shown}" data-caption="{}">{last}</template>"#,
            escape(&caption)
        );
    }
    let sequences = String::from_iter(WIDTHS.map(|(class, width)| {
        let (canvas, height) = (Canvas::new(recording, &diagram, width), rows as i32 * ROW_HEIGHT + 8);
        let rows = (0..rows).map(|index| canvas.row(index, recording.events.len(), None));
        let children = [canvas.lifelines(0, height)].into_iter().chain(rows).collect();
        let svg = Svg { children, ..Svg::new("svg", "diagram still") }
            .with("viewBox", format!("0 0 {width} {height}"));
        format!(r#"<div class="{class}">{}</div>"#, markup(&svg))
    }));
    format!(
        r#"<div class="player"><div class="controls" hidden>
<button type="button" data-play="{play}" data-pause="{pause}">{play}</button>
<button type="button" data-step="-1" aria-label="{back}">‹</button><button type="button" data-step="1" aria-label="{forward}">›</button>
<input type="range" min="0" max="{end}" value="{end}" aria-label="{step}"></div>
<p class="caption" aria-live="polite"></p><div class="picture" aria-hidden="true">{last}</div><div class="sequence" aria-hidden="true">{sequences}</div>{templates}</div>"#,
        play = escape(&say!(real_play)),
        pause = escape(&say!(real_pause)),
        back = escape(&say!(real_back)),
        forward = escape(&say!(real_forward)),
        step = escape(&say!(real_step)),
        end = steps.len() - 1,
    )
}

fn replace_text(svg: &mut Svg, old: &str, new: &str) {
    if !old.is_empty() && svg.text == old {
        svg.text = new.into();
    }
    svg.children.iter_mut().for_each(|child| replace_text(child, old, new));
}
