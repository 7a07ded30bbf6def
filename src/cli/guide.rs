//! `acklab guide`.

use std::io::Write;
use std::path::PathBuf;

use super::{Verdict, bad_file, printable, read_scenario};
use crate::guide::audit;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario file, or - for standard input
    file: PathBuf,
}

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Verdict {
    let scenario = read_scenario(&arguments.file)?;
    if !scenario.is_guided() {
        return Err(bad_file(
            &arguments.file,
            "there is no [[step]], [[question]], [[task]] or [[chapter]] to check",
        ));
    }
    if scenario.view.student_copy {
        return Err(bad_file(&arguments.file, "a student copy has no answers to check"));
    }
    let flaws = audit(&scenario);
    flaws.iter().try_for_each(|flaw| writeln!(out, "{}", printable(flaw)))?;
    if flaws.is_empty() {
        writeln!(out, "Every step, answer and task does what it says.")?;
    }
    Ok(flaws.is_empty())
}
