//! `acklab guide`.

use std::io::Write;
use std::path::PathBuf;

use super::{Verdict, bad_file, printable, read_scenario};
use crate::guide::{Fairness, audit, fairness, mark};

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario file, or - for standard input
    file: PathBuf,
    /// Also print the mark that progress is saved under, for `earlier-marks`
    #[arg(long)]
    mark: bool,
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
    let Fairness { flaws: unfair, notes } = fairness(&scenario);
    let flaws = [audit(&scenario), unfair.clone()].concat();
    flaws.iter().try_for_each(|flaw| writeln!(out, "{}", printable(flaw)))?;
    if flaws.is_empty() {
        writeln!(out, "Every step, answer and task does what it says.")?;
    } else if !unfair.is_empty() {
        writeln!(
            out,
            "Change the task's `expect` or the lab's controls, or give your own verdict in a [[task.other]]."
        )?;
    }
    notes.iter().try_for_each(|note| writeln!(out, "Note: {}", printable(note)))?;
    if arguments.mark {
        writeln!(out, "Progress is saved under the mark {}.", mark(&scenario))?;
    }
    Ok(flaws.is_empty())
}
