//! "Mark hand-ins": the files that have been dropped or chosen, as a table and as CSV.

use std::rc::Rc;

use web_sys::FileList;
use yew::prelude::*;

use super::use_job;
use crate::homework::{Grader, HAND_IN_BYTES_MAX, Marks, Row};
use crate::job::{Job, Meter};
use crate::package::file_stem;
use crate::say;
use crate::scenario::Scenario;
use crate::session::{Command, GivenFile, Shared, Unread};
use crate::ui::Host;
use crate::ui::store::{use_select, use_store};
use crate::ui::tools::chooser::FileChooser;

/// The table shows this many rows, and the CSV all.
const ROWS_SHOWN_MAX: usize = 1_000;

struct Marked {
    assignment: Scenario,
    /// The name of the file that it came from, unless it is the open lab.
    source: Option<String>,
    marks: Marks,
}

/// The assignment is the first of the files that is one with its answers, or else the open lab.
async fn mark(open: &Scenario, files: &[Shared<GivenFile>], meter: &Meter) -> Result<Marked, String> {
    let (mut assignment, mut source, mut hand_ins) = (open.clone(), None, Vec::new());
    for file in files {
        let text = file.text.as_deref().map_err(|unread| match unread {
            Unread::TooLarge => say!(homework_too_large, bytes = HAND_IN_BYTES_MAX),
            Unread::BeyondTotal(bytes) => say!(homework_beyond_total, bytes = *bytes),
            Unread::Failed(cause) => cause.clone(),
        });
        match text.clone().ok().filter(|text| !text.trim_start().starts_with('{')).map(Scenario::from_toml) {
            // A student may have handed in the copy that they were given.
            Some(Ok(read)) if read.is_guided() && !read.view.student_copy && source.is_none() => {
                (assignment, source) = (read, Some(file.name.clone()));
            }
            Some(Err(error)) if file.name.to_lowercase().ends_with(".toml") => {
                hand_ins.push((file, Err(error.to_string())))
            }
            _ => hand_ins.push((file, text)),
        }
    }
    let mut grader = Grader::new(&assignment, meter).await?;
    let mut marks = grader.marks();
    for (file, text) in hand_ins {
        marks.add(grader.mark(&file.name, text.as_ref().copied().map_err(String::as_str), meter).await);
    }
    Ok(Marked { assignment, source, marks })
}

#[component]
pub fn Grade() -> Html {
    let store = use_store();
    let input = use_select(|session| (session.document.scenario.clone(), session.view.hand_ins.clone()));
    let has_files = !input.1.is_empty();
    let result = use_job(input, |input| {
        let input = Rc::clone(input);
        Job::new(async move |meter| mark(&input.0, &input.1, meter).await)
    });
    let choose = {
        let store = store.clone();
        move |files: FileList| {
            let (store, read) = (store.clone(), store.host().read_all(&files));
            yew::platform::spawn_local(async move { store.grade(read.await.unwrap_or_default()) });
        }
    };
    html! {
        <div class="sheet grade">
            <div class="field">
                <p class="heading">{ say!(homework_marking) }</p>
                <button type="button" onclick={store.sender(Command::Show(None))}>{ say!(page_back_to_lab) }</button>
            </div>
            <p>{ say!(homework_choose) }</p>
            <FileChooser label={say!(homework_choose_files)} multiple=true onchoose={choose} />
            {
                match result.as_deref() {
                    None => html! { <p role="status"><progress aria-label={say!(homework_at_work)} />{ " " }{ say!(homework_at_work) }</p> },
                    Some(Err(cause)) => html! { <p class="error" role="alert">{ cause }{ " " }{ say!(homework_add_assignment) }</p> },
                    Some(Ok(marked)) if marked.marks.rows.is_empty() => Html::default(),
                    Some(Ok(marked)) => table(marked, store.host()),
                }
            }
            if has_files {
                <div><button type="button" onclick={store.sender(Command::ForgetHandIns)}>{ say!(homework_forget) }</button></div>
            }
        </div>
    }
}

fn table(Marked { assignment, source, marks }: &Marked, host: Host) -> Html {
    let (name, csv) = (format!("{}.csv", file_stem(assignment)), marks.to_csv());
    // Without this mark, Excel reads any letter beyond ASCII wrongly.
    let csv = if csv.is_ascii() { csv } else { format!("\u{feff}{csv}") };
    let onclick = move |_| host.download(&name, "text/csv", csv.as_bytes());
    let questions = assignment.questions.iter().enumerate();
    let questions =
        questions.map(|(index, it)| (say!(homework_question_column, number = index + 1), &it.ask));
    let goals =
        assignment.tasks.iter().map(|it| &it.goal).chain(assignment.chapters.iter().map(|it| &it.title));
    let goals = goals.enumerate().map(|(index, goal)| (say!(homework_task_column, number = index + 1), goal));
    let columns = Vec::from_iter(questions.chain(goals));
    let item = |&right: &bool| {
        let meaning = if right { say!(page_answer_right) } else { say!(page_answer_wrong) };
        html! { <td class={if right { "good" } else { "bad" }}><span role="img" aria-label={meaning}>{ if right { "✓" } else { "✕" } }</span></td> }
    };
    let row = |row: &Row| {
        html! {
            <tr>
                <th scope="row">{ &row.name }<small>{ &row.file }</small></th>
                if let (Some(items), Some(correct)) = (&row.items, row.correct()) {
                    <td>
                        <strong>{ say!(homework_score, correct = correct, total = items.len()) }</strong>
                        <small>{ &row.note }</small>
                    </td>
                    <>{ for items.iter().take(columns.len()).map(item) }</>
                } else {
                    <td class="bad unmarked" colspan={(columns.len() + 1).to_string()}>{ &row.note }</td>
                }
            </tr>
        }
    };
    let (files, unmarked) = (marks.rows.len(), marks.unmarked());
    html! {
        <>
            <div class="cluster">
                <button type="button" class="primary" {onclick}>{ say!(homework_download) }</button>
                <p role="status">{ say!(homework_marked, marked = files - unmarked, files = files) }</p>
            </div>
            <div class="marks-table" tabindex="0" role="group" aria-label={say!(homework_marks)}>
                <table>
                    <caption>
                        { &assignment.title }
                        <small>{ source.as_ref().map_or_else(|| say!(homework_under_lab), |file| say!(homework_under_file, file = file)) }</small>
                    </caption>
                    <thead>
                        <tr>
                            <th scope="col">{ say!(homework_name_column) }</th>
                            <th scope="col">{ say!(homework_correct_column) }</th>
                            for (name, words) in &columns { <th scope="col" title={(*words).clone()}>{ name }</th> }
                        </tr>
                    </thead>
                    <tbody>{ for marks.rows.iter().take(ROWS_SHOWN_MAX).map(row) }</tbody>
                </table>
            </div>
            if files > ROWS_SHOWN_MAX { <p class="help">{ say!(homework_more_rows, rows = files - ROWS_SHOWN_MAX) }</p> }
        </>
    }
}
