//! What the buttons do, without a browser.

mod document;
#[path = "../generate/mod.rs"]
mod generate;
mod playhead;
mod presses;
mod services;
mod tools;

use acklab::scenario::{Change, Fate, Verb};
use acklab::session::{Command, Session};

const OPENING: &str = include_str!("../../scenarios/opening.toml");
const COMMENTED: &str = "\
# For week 3.
title = 'Typo'   # shown at the top

[publisher]
# The mistake.
Routing_Key = 'ordr'  # sic
mandatory   = false   # the cause

# Ask the class first.
[[action]]
do = 'unbind' # gone
message = 2

[consumer]
attempts = 3 # the default

[[expect]] # as run
fate = 'lost'
";

fn session(toml: &str) -> Session {
    let mut session = Session::default();
    session.apply(Command::Open(toml.to_owned())).unwrap();
    session
}

fn apply(session: &mut Session, commands: impl IntoIterator<Item = Command>) {
    commands.into_iter().for_each(|command| session.apply(command).unwrap());
}

fn set(change: &str) -> Command {
    Command::Change(vec![Change::parse(change).unwrap()])
}

fn press(verb: Verb) -> Command {
    Command::Arm(verb, None)
}

fn verbs(session: &Session) -> Vec<Verb> {
    session.scenario().actions.iter().map(|action| action.verb).collect()
}

fn fates(session: &Session) -> Vec<Fate> {
    let ledger = session.recording().ledger();
    ledger.ids().map(|id| ledger.outcome(id).fate).collect()
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<_> = text.lines().filter_map(|line| Some(line.split_once("# ")?.1)).collect();
    comments.sort_unstable();
    comments
}
