//! `acklab grade` and `acklab student-copy`.

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, Verdict, bad_file, read_scenario, read_text};
use crate::homework::{Grader, HAND_IN_BYTES_MAX};
use crate::job::at_once;

#[derive(clap::Args)]
pub struct Arguments {
    /// The teacher's scenario file, with its answers
    assignment: PathBuf,
    /// The files that were handed in
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn execute(Arguments { assignment, files }: &Arguments, out: &mut impl Write) -> Verdict {
    let written = read_scenario(assignment)?;
    let grader = at_once(async |meter| Grader::new(&written, meter).await);
    let mut grader = grader.map_err(|cause| bad_file(assignment, cause))?;
    let mut marks = grader.marks();
    for path in files {
        let (file, read) = (path.display().to_string(), read_text(path, HAND_IN_BYTES_MAX));
        let text = match &read {
            Ok(text) => Ok(text.as_str()),
            // The row has the file's name already.
            Err(Failure::Input(cause)) => Err(cause.strip_prefix(&format!("{file}: ")).unwrap_or(cause)),
            Err(_) => unreachable!("reading fails only on its input"),
        };
        marks.add(at_once(async |meter| grader.mark(&file, text, meter).await));
    }
    out.write_all(marks.to_csv().as_bytes())?;
    if marks.unmarked() > 0 {
        eprintln!(
            "acklab: {} of {} files could not be marked; see the column `note`",
            marks.unmarked(),
            files.len()
        );
    }
    Ok(true)
}

#[derive(clap::Args)]
pub struct CopyArguments {
    /// The teacher's scenario file, or - for standard input
    file: PathBuf,
}

pub fn print_student_copy(CopyArguments { file }: &CopyArguments, out: &mut impl Write) -> Verdict {
    let written = read_scenario(file)?;
    if !written.has_answers() {
        return Err(bad_file(file, "there is no [[question]] or [[task]] whose answer could be left out"));
    }
    if written.questions.iter().any(|question| question.is_prediction()) {
        eprintln!("acklab: a student can watch the run before they answer a prediction");
    }
    out.write_all(written.student_copy().to_toml().as_bytes())?;
    Ok(true)
}
