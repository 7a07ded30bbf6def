//! Every scenario and command in the README and the manual is run, and shows what the page says.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use acklab::run::Run;
use acklab::scenario::Scenario;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

/// Commands that need more than the `acklab` program, each with the file that runs its like.
const RUN_ELSEWHERE: [(&str, &str); 8] = [
    ("./dev test", ".ci/run"),
    ("acklab test", "tests/real/campaigns.py"),
    ("cd examples", "tests/real/campaigns.py"),
    ("python3 ", "tests/clients/programs.py"),
    ("AMQP_URL=", "tests/clients/programs.py"),
    ("npm pack", "tests/packages/npm.test.mjs"),
    ("npm install", "tests/packages/npm.test.mjs"),
    ("rabbitmqctl export_definitions", "tests/rabbitmq/export.py"),
];

/// One never ends, and the other needs a Docker engine.
const NOT_RUN: [&str; 2] = ["./dev serve", "docker run"];

/// What the pages take their reader to have.
const AT_HAND: [(&str, &str); 4] = [
    ("scenarios", "scenarios"),
    ("definitions.json", "tests/rabbitmq/exports/shop.json"),
    ("week3.toml", "tests/inputs/homework.toml"),
    ("hand-ins/jana.json", "tests/inputs/hand-in-1.json"),
];

struct Fence {
    language: String,
    file: Option<String>,
    text: String,
}

fn pages() -> Vec<(PathBuf, Vec<Fence>)> {
    let paths = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let paths =
        paths.filter(|path| path.extension().is_some_and(|it| it == "md")).chain(["README.md".into()]);
    paths.map(|path| (path.clone(), fences(&fs::read_to_string(path).unwrap()))).collect()
}

fn fences(markdown: &str) -> Vec<Fence> {
    let (mut events, mut fences) = (Parser::new(markdown), Vec::new());
    while let Some(event) = events.next() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else { continue };
        let lines = events
            .by_ref()
            .map_while(|it| if let Event::Text(text) = it { Some(text.to_string()) } else { None });
        let mut words = info.split(' ').map(String::from);
        fences.push(Fence { language: words.next().unwrap(), file: words.next(), text: lines.collect() });
    }
    fences
}

/// Each command of a fence, with the lines that the page shows of its output.
fn commands(fence: &Fence) -> Vec<(&str, Vec<&str>)> {
    let mut commands: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in fence.text.lines() {
        match (&*fence.language, line.strip_prefix("$ ")) {
            ("sh", _) => commands.push((line, Vec::new())),
            ("console", Some(command)) => commands.push((command, Vec::new())),
            ("console", None) => commands.last_mut().expect("output follows a command").1.push(line),
            _ => {}
        }
    }
    commands
}

fn run(command: &str, shown: &[&str], folder: &Path) {
    let program = Path::new(env!("CARGO_BIN_EXE_acklab")).parent().unwrap();
    let path = format!("{}:{}", program.display(), env::var("PATH").unwrap());
    let output =
        Command::new("sh").args(["-c", command]).env("PATH", path).current_dir(folder).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    // Only a review that finds something, and an error that the page shows, may fail.
    let expected = match output.status.code() {
        Some(1) => command.contains("acklab check"),
        Some(2) => shown.iter().any(|line| line.starts_with("acklab: ")),
        code => code == Some(0),
    };
    assert!(expected, "{command}: {}\n{printed}", output.status);
    let squeezed = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
    let mut lines = printed.lines().map(squeezed);
    for line in shown {
        assert!(
            lines.any(|it| it.starts_with(&squeezed(line))),
            "{command} does not print `{line}`:\n{printed}"
        );
    }
}

#[test]
fn every_scenario_runs_and_shows_what_it_expects() {
    // The guide's examples are the parts of one file, which tests/guide.rs runs.
    for (page, fences) in pages().into_iter().filter(|(page, _)| !page.ends_with("guide.md")) {
        for fence in fences.iter().filter(|it| ["toml", "acklab"].contains(&&*it.language)) {
            let scenario =
                Scenario::from_toml(&fence.text).unwrap_or_else(|error| panic!("{page:?}: {error}"));
            assert_eq!(Run::finished(scenario).unmet_expectations(), [""; 0], "{page:?}:\n{}", fence.text);
        }
    }
}

#[test]
fn every_command_works_and_prints_what_the_page_shows() {
    let mut count = 0;
    for (page, fences) in pages() {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual").join(page.file_stem().unwrap());
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(folder.join("hand-ins")).unwrap();
        for (name, source) in AT_HAND {
            symlink(fs::canonicalize(source).unwrap(), folder.join(name)).unwrap();
        }
        for fence in &fences {
            fence.file.iter().for_each(|name| fs::write(folder.join(name), &fence.text).unwrap());
        }
        for (command, shown) in fences.iter().flat_map(commands) {
            match RUN_ELSEWHERE.iter().find(|(start, _)| command.starts_with(start)) {
                Some((_, file)) => assert!(Path::new(file).exists(), "{file}"),
                None if NOT_RUN.iter().any(|start| command.starts_with(start)) => {}
                None => {
                    assert!(command.contains("acklab "), "{page:?}: no test runs `{command}`");
                    run(command, &shown, &folder);
                    count += 1;
                }
            }
        }
    }
    assert!(count > 20, "{count}");
}
