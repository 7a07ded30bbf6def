//! A judgement as text, JSON, Markdown, JUnit and HTML.

mod html;

use std::collections::BTreeMap;
use std::io;

use serde_json::{Value, json};

pub use html::{error_html, html};

use super::Fault;
use super::judge::{Flaw, Judged, Judgement, Verdict};
use crate::formats::junit::{self, Case, Outcome};
use crate::formats::markdown;
use crate::say;
use crate::scenario::Promise;

/// All the runs that show one flaw.
struct Lesson<'a> {
    flaw: Flaw,
    promise: Promise,
    runs: Vec<&'a Judged>,
}

impl Lesson<'_> {
    fn heading(&self) -> String {
        format!("{} {}", self.flaw.sentence(), say!(real_breaks, promise = self.promise.word()))
    }

    fn repeat(&self) -> String {
        say!(real_repeat, fault = self.runs[0].word())
    }
}

impl Judged {
    fn word(&self) -> &'static str {
        self.fault.map_or("none", Fault::word)
    }

    fn name(&self) -> String {
        match &self.queue {
            Some(queue) => say!(real_fault_in_queue, fault = self.word(), queue = queue),
            None => self.word().into(),
        }
    }

    fn fault_sentence(&self) -> String {
        self.fault.map_or_else(|| say!(real_fault_none), |fault| fault.sentence().into())
    }

    fn label(&self) -> String {
        match self.verdict {
            Verdict::Holds => say!(real_verdict_holds),
            Verdict::Breaks(Promise::NoLoss, _) => say!(real_verdict_lost),
            Verdict::Breaks(..) => say!(real_verdict_twice),
            Verdict::NotApplicable => say!(real_verdict_not_applicable),
            Verdict::Undecided => say!(real_verdict_undecided),
        }
    }
}

impl Judgement {
    pub fn headline(&self) -> String {
        match (self.findings().count(), self.count(Verdict::Undecided), self.count(Verdict::Holds)) {
            (0, 0, 0) => say!(real_headline_nothing),
            (0, 0, count) => say!(real_headline_holds, count = count),
            (0, count, _) => say!(real_headline_undecided, count = count),
            (count, ..) => say!(real_headline_breaks, count = count),
        }
    }

    fn coverage(&self) -> String {
        say!(real_coverage, runs = self.runs(), version = &self.broker_version)
    }

    fn lessons(&self) -> Vec<Lesson<'_>> {
        let mut lessons = BTreeMap::new();
        for (run, promise, flaw) in self.findings() {
            lessons.entry(flaw).or_insert(Lesson { flaw, promise, runs: Vec::new() }).runs.push(run);
        }
        lessons.into_values().collect()
    }
}

/// For a terminal, once its control characters are replaced.
pub fn lines(judgement: &Judgement) -> Vec<String> {
    let width =
        |part: fn(&Judged) -> String| judgement.results.iter().map(|it| part(it).chars().count()).max();
    let (names, labels) = (width(Judged::name).unwrap_or(0), width(Judged::label).unwrap_or(0));
    let row = |run: &Judged| {
        let why = if matches!(run.verdict, Verdict::Breaks(..)) { "" } else { &run.why };
        format!("{:names$}  {:labels$}  {why}", run.name(), run.label()).trim_end().to_owned()
    };
    let mut lines = Vec::from_iter(judgement.results.iter().map(row));
    for lesson in judgement.lessons() {
        lines.extend([String::new(), lesson.heading()]);
        for run in &lesson.runs {
            lines.extend([format!("  {}: {}", run.name(), run.fault_sentence()), format!("    {}", run.why)]);
        }
        lines.extend([format!("  {}", lesson.flaw.fix()), format!("  {}", lesson.repeat())]);
    }
    lines.extend([String::new(), format!("{} {}", judgement.headline(), judgement.coverage())]);
    lines
}

pub fn json(judgement: &Judgement) -> Value {
    let finding = |(run, promise, flaw): (&Judged, Promise, Flaw)| {
        json!({
            "promise": promise.word(),
            "fault": run.word(),
            "queue": run.queue,
            "why": format!("{} {}", flaw.sentence(), run.why),
            "flaw": flaw.word(),
            "fix": flaw.fix(),
            "repeat": format!("--kinds {}", run.word()),
        })
    };
    let result = |run: &Judged| {
        let outcome = run.outcome();
        json!({
            "fault": run.word(),
            "queue": run.queue,
            "verdict": run.verdict.word(),
            "believed_sent": run.believes,
            "fate": outcome.filter(|_| run.verdict != Verdict::Undecided).map(|it| it.fate.word()),
            "worked": outcome.map(|it| it.worked),
            "deliveries": outcome.map(|it| it.deliveries),
            "why": run.why,
        })
    };
    json!({
        "holds": judgement.holds(),
        "runs": judgement.runs(),
        "findings": Vec::from_iter(judgement.findings().map(finding)),
        "results": Vec::from_iter(judgement.results.iter().map(result)),
        "broker": judgement.broker_version,
    })
}

/// A sentence of the catalogue that has none of a user's text in it, with each piece in backticks marked as code.
fn with_code(sentence: &str, text: fn(&str) -> String, code: fn(&str) -> String) -> String {
    let mark = |(index, piece): (usize, &str)| match (index % 2, piece.trim()) {
        (_, "") => piece.to_owned(),
        // Escaping may trim the spaces that stand beside the code.
        (0, words) => piece.replacen(words, &text(words), 1),
        _ => code(piece),
    };
    sentence.split('`').enumerate().map(mark).collect()
}

pub fn markdown(judgement: &Judgement) -> String {
    use markdown::{code, text};
    let mut blocks = vec![format!("## {}", text(&judgement.headline())), text(&judgement.coverage())];
    for lesson in judgement.lessons() {
        let item = |run: &&Judged| {
            format!("- {}: {} {}", code(&run.name()), text(&run.fault_sentence()), text(&run.why))
        };
        blocks.extend([
            format!("### {}", with_code(&lesson.heading(), text, code)),
            Vec::from_iter(lesson.runs.iter().map(item)).join("\n"),
            with_code(&format!("{} {}", lesson.flaw.fix(), lesson.repeat()), text, code),
        ]);
    }
    let row = |cells: [String; 3]| format!("| {} |", cells.map(|cell| text(&cell)).join(" | "));
    let mut table = vec![
        row([say!(real_column_fault), say!(real_column_verdict), say!(real_column_why)]),
        "|---|---|---|".into(),
    ];
    table.extend(judgement.results.iter().map(|run| row([run.name(), run.label(), run.why.clone()])));
    blocks.extend([format!("### {}", text(&say!(real_every_run))), table.join("\n")]);
    blocks.join("\n\n") + "\n"
}

pub fn junit(judgement: &Judgement, out: &mut impl io::Write) -> io::Result<()> {
    let case = |run: &Judged| {
        let mut details = vec![run.fault_sentence(), run.why.clone()];
        let outcome = match run.verdict {
            // The run with no fault must not look like a pass where nothing else was tested.
            Verdict::Holds
                if run.fault.is_none()
                    && judgement.results[1..].iter().all(|it| it.verdict == Verdict::NotApplicable) =>
            {
                Outcome::Error(judgement.headline())
            }
            Verdict::Holds => Outcome::Passed,
            Verdict::Breaks(promise, flaw) => {
                let lesson = Lesson { flaw, promise, runs: vec![run] };
                details.extend([flaw.fix().into(), lesson.repeat()]);
                Outcome::Failed(lesson.heading())
            }
            Verdict::NotApplicable => Outcome::Skipped(run.why.clone()),
            Verdict::Undecided => Outcome::Error(run.why.clone()),
        };
        Case { name: run.name(), outcome, details: details.join("\n") }
    };
    junit::write("acklab test", &Vec::from_iter(judgement.results.iter().map(case)), out)
}
