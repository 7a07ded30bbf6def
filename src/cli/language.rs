//! `--language`, and `acklab language`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches};

use super::{Failure, Verdict, bad_file, printable, read_text};
use crate::say;
use crate::scenario::Scenario;
use crate::words::{CATALOGUE_BYTES_MAX, Catalogue, Language, SHIPPED, ids, tag, template};

/// `acklab code` has a `--language` of its own, under another id.
const OPTION: &str = "spoken-language";

#[derive(clap::Subcommand)]
pub enum Arguments {
    /// Lists the languages that come with acklab.
    List,
    /// Prints the English catalogue, to translate.
    Template {
        /// Prints only the messages that this catalogue lacks
        catalogue: Option<PathBuf>,
    },
    /// Lists what a catalogue lacks or has wrong. Exits 1 if anything would be shown in English.
    Check {
        /// A file such as pl.ftl, a folder of such files that is named pl, or a listed language
        catalogue: PathBuf,
    },
}

/// Gives the option to each command that has words for people, and no other use for its name.
pub fn with_option(command: clap::Command) -> clap::Command {
    command.mut_subcommands(|command| {
        let is_taken = command.get_arguments().any(|it| it.get_long() == Some("language"));
        if is_taken || command.get_name() == "language" {
            return command;
        }
        let help =
            "A tag such as cs, or a catalogue such as pl.ftl [default: the file's view.language, or en]";
        command.arg(Arg::new(OPTION).long("language").value_name("LANGUAGE").help(help))
    })
}

pub fn follow_option(matches: &ArgMatches) -> Result<(), Failure> {
    let given = matches.subcommand().and_then(|(_, matches)| matches.try_get_one::<String>(OPTION).ok()?);
    let Some(given) = given else { return Ok(()) };
    let (language, _) = open(Path::new(given))?;
    let count = language.problems.iter().filter(|problem| !problem.is_doubt).count();
    if count > 0 {
        eprintln!(
            "acklab: `acklab language check {}` lists that catalogue's mistakes ({count})",
            printable(given)
        );
    }
    language.set_for_process();
    Ok(())
}

/// Without the option, the first file that names a language decides. A teacher's catalogue is beside that file.
pub fn follow_file(scenario: &Scenario, path: &Path) -> Result<(), Failure> {
    let Some(wanted) = scenario.view.language.as_ref().filter(|_| !Language::is_set_for_process()) else {
        return Ok(());
    };
    let mut files = tag::fallbacks(wanted).into_iter().map(|tag| path.with_file_name(format!("{tag}.ftl")));
    match (Language::shipped(wanted), files.find(|file| file.is_file())) {
        (_, Some(file)) => open(&file)?.0.set_for_process(),
        (Some(language), _) => language.set_for_process(),
        (None, None) => eprintln!("acklab: {}", say!(language_unknown, language = wanted)),
    }
    Ok(())
}

/// Also gives the name of each file that it was joined from, with its count of lines.
fn open(given: &Path) -> Result<(Language, Vec<(String, usize)>), Failure> {
    let name = given.to_string_lossy();
    if let Some(language) = Language::shipped(&name) {
        return Ok((language, vec![(format!("{}.ftl", language.tag), usize::MAX)]));
    }
    if !given.exists() && given.extension().is_none() {
        let tags = Vec::from_iter(SHIPPED.iter().map(|(tag, _)| *tag)).join(", ");
        return Err(bad_file(
            given,
            format!("there is no such language; give one of {tags}, or a file such as pl.ftl"),
        ));
    }
    let mut files = vec![given.to_owned()];
    if given.is_dir() {
        let entries = given.read_dir().map_err(|error| bad_file(given, error))?.flatten().map(|it| it.path());
        files = entries.filter(|file| file.extension().is_some_and(|it| it == "ftl")).collect();
        files.sort();
    }
    let (mut text, mut parts) = (String::new(), Vec::new());
    for file in &files {
        let part = read_text(file, CATALOGUE_BYTES_MAX)?;
        text.extend([part.as_str(), if part.ends_with('\n') { "" } else { "\n" }]);
        parts.push((file.display().to_string(), part.lines().count().max(1)));
        if text.len() > CATALOGUE_BYTES_MAX {
            break;
        }
    }
    let tag = tag::of_file(&given.file_name().unwrap_or_default().to_string_lossy());
    let catalogue =
        tag.and_then(|tag| Catalogue::read(&tag, &text)).map_err(|cause| bad_file(given, cause))?;
    Ok((Language::of(catalogue), parts))
}

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Verdict {
    match arguments {
        Arguments::List => {
            for language in SHIPPED.iter().filter_map(|(tag, _)| Language::shipped(tag)) {
                let line = format!("{}  {}", language.tag, language.speak(|| ids::language_note.text()));
                writeln!(out, "{}", line.trim_end())?;
            }
        }
        Arguments::Template { catalogue: None } => out.write_all(template().as_bytes())?,
        Arguments::Template { catalogue: Some(given) } => {
            out.write_all(open(given)?.0.still_to_translate().as_bytes())?
        }
        Arguments::Check { catalogue } => {
            let (language, files) = open(catalogue)?;
            return Ok(print_check(&language, &files, out)?);
        }
    }
    Ok(true)
}

fn print_check(catalogue: &Catalogue, files: &[(String, usize)], out: &mut impl Write) -> io::Result<bool> {
    let place = |mut line: usize| {
        for (name, lines) in files {
            if line <= *lines {
                return format!("{name}:{line}");
            }
            line -= lines;
        }
        String::new()
    };
    for problem in &catalogue.problems {
        let kind = if problem.is_doubt { "doubtful" } else { "wrong" };
        let line = format!("{kind}: {} ({}): {}", problem.id, place(problem.line), problem.cause);
        writeln!(out, "{}", printable(&line))?;
    }
    let wrong = Vec::from_iter(catalogue.problems.iter().filter(|it| !it.is_doubt).map(|it| &it.id));
    let missing = Vec::from_iter(catalogue.missing().into_iter().filter(|id| !wrong.contains(&id)));
    missing.iter().try_for_each(|id| writeln!(out, "missing: {id}"))?;
    let doubtful = catalogue.problems.len() - wrong.len();
    writeln!(
        out,
        "{}: {} missing, {} wrong, {doubtful} doubtful.",
        catalogue.tag,
        missing.len(),
        wrong.len()
    )?;
    Ok(missing.is_empty() && wrong.is_empty())
}
