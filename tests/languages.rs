//! Catalogues in other languages: reading them, falling back from them, and speaking them.

mod command;

use std::fs;
use std::path::PathBuf;

use acklab::run::{Recording, Run};
use acklab::say;
use acklab::scenario::time::{DAY, MS, rounded};
use acklab::scenario::{Change, Scenario, Setting};
use acklab::session::{Command, GuideCommand, Session};
use acklab::words::{CATALOGUE_BYTES_MAX, Catalogue, Language, Places, SHIPPED, ids, listed, template};
use command::acklab;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const POLISH: &str = "\
language-number = 1 234 567,89
    .four-digits = 1234
list = { $first } i { $last }
list-separator = ;{\" \"}
lane-publisher = Nadawca
count-runs = { $runs ->
    [one] { $runs } przebieg
    [few] { $runs } przebiegi
   *[many] { $runs } przebiegów
}
time-days = { $number ->
    [other] { $number } dnia
   *[many] { $number } dni
}
why-done-and-acked = { $Consumer } { $count ->
    [one] potwierdza
   *[other] potwierdzają
} { $message }.
mention-consumer = odbiorca
    .start = Odbiorca
error-must-be-not = musi być { $accepts }, nie `{ $typed }`
column-why = dlaczego
value-unlimited = bez limitu
";

fn language(text: &str) -> Language {
    Language::of(Catalogue::read("pl", text).unwrap())
}

/// A file in a folder that no other test writes to.
fn file(test: &str, name: &str, contents: impl AsRef<[u8]>) -> String {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("languages").join(test);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name), contents).unwrap();
    format!("'{}'", folder.join(name).display())
}

#[test]
fn plurals_numbers_durations_and_lists_are_the_languages_own() {
    let polish = language(POLISH);
    assert_eq!(polish.problems, []);
    polish.speak(|| {
        let runs = [1, 2, 5, 22, 1_000, 41_200_u32].map(|runs| say!(count_runs, runs = runs)).join("|");
        assert_eq!(
            runs,
            "1 przebieg|2 przebiegi|5 przebiegów|22 przebiegi|1000 przebiegów|41\u{a0}200 przebiegów"
        );
        assert_eq!([1_062 * MS, 7 * DAY, 5 * DAY / 2].map(rounded), ["1,06 s", "7 dni", "2,5 dnia"]);
        assert_eq!(listed(&["a", "b", "c"]), "a; b i c");
        assert!(Change::parse("prefetch=x").unwrap_err().contains("musi być"));
    });
    assert_eq!((say!(count_runs, runs = 2), ids::lane_publisher.text()), ("2 runs".into(), "Publisher"));
}

#[test]
fn what_is_missing_is_english_with_english_plurals() {
    // In French, none is singular.
    let french = Catalogue::read("fr", "verb-cut-publisher = Couper le lien").unwrap();
    assert!(french.missing().contains(&"verb-cut-publisher.button".into()));
    assert!(
        french.still_to_translate().contains("verb-cut-publisher = Cut the publisher's link\n    .button")
    );
    Language::of(french).speak(|| {
        assert_eq!(say!(count_faults, faults = 0), "0 faults");
        assert_eq!(
            [say!(verb_cut_publisher), say!(verb_cut_publisher.button)],
            ["Couper le lien", "Cut link"]
        );
    });
}

#[test]
fn a_broken_message_costs_only_itself_and_is_reported_with_its_line() {
    let deep = format!("{}$faults{}", "{".repeat(3_000), "}".repeat(3_000));
    let long = "x".repeat(33_000);
    for (broken, cause) in [
        ("{ $faults błędy", "not Fluent"),
        ("", "not Fluent"),
        ("{ $usterki } usterek", "no place `$usterki`"),
        ("{ faults } usterek", "needs its sign"),
        ("{ $faults ->\n [jeden] a\n *[other] b\n}", "`[jeden]` is never chosen"),
        ("{ $faults ->\n [one] a\n [other] b\n}", "not Fluent"),
        ("{ NUMBER($faults) }", "braces can hold only"),
        ("{ 99999999999999999999999 ->\n [one] a\n *[other] b\n}", "braces can hold only"),
        ("{ -brak }", "no term `-brak`"),
        ("{ \"\\u0ż\" }", "an escape"),
        ("\x1b[2J{ $faults }", "control character"),
        ("{ \"\\u001B\" }[2J{ $faults }", "control character"),
        ("{ \"\\U00009b\" }2J{ $faults }", "control character"),
        (&deep, "the limit is"),
        (&long, "the limit is"),
    ] {
        let polish = language(&format!("page-play = Graj\ncount-faults = {broken}\npage-pause = Pauza\n"));
        let said = polish.speak(|| [say!(page_play), say!(count_faults, faults = 2), say!(page_pause)]);
        assert_eq!(said, ["Graj", "2 faults", "Pauza"], "{cause}");
        let [problem] = &polish.problems[..] else { panic!("{:?}", polish.problems) };
        assert!(problem.id == "count-faults" && problem.cause.contains(cause), "{problem:?}");
        assert!((2..=2 + broken.lines().count().saturating_sub(1)).contains(&problem.line), "{problem:?}");
    }
}

#[test]
fn a_term_takes_a_case_and_cannot_use_another_term() {
    let polish = language(
        "page-play = Graj z { -broker(case: \"with\") }\npage-pause = { -loop }\n-loop = { -loop }{ -loop }\n\
         -broker = { $case ->\n [with] brokerem\n *[plain] broker\n}\n",
    );
    assert_eq!(polish.speak(|| [say!(page_play), say!(page_pause)]), ["Graj z brokerem", "Pause"]);
}

#[test]
fn a_catalogue_as_an_editor_saves_it_reads_the_same() {
    for line_end in ["\r\n", "\r"] {
        let saved = format!("\u{feff}{}", POLISH.replace("\n    ", "\n\t").replace('\n', line_end));
        let polish = language(saved.trim_end());
        assert_eq!((&polish.problems, polish.missing()), (&Vec::new(), language(POLISH).missing()));
        assert_eq!(polish.speak(|| say!(count_runs, runs = 3)), "3 przebiegi");
    }
}

#[test]
fn what_is_no_catalogue_is_refused() {
    let refusal = |text: &str| Catalogue::read("pl", text).err().unwrap();
    assert!(refusal("<!doctype html>\n<title>Not found</title>").contains("no message"));
    assert!(refusal("").contains("no message"));
    assert!(refusal(&"#".repeat(CATALOGUE_BYTES_MAX + 1)).contains("size limit"));
    assert!(refusal(&"a=b\n".repeat(20_000)).contains("the limit is"));
}

#[test]
fn the_template_is_a_whole_catalogue() {
    let copy = language(template());
    assert_eq!((&copy.problems, copy.missing()), (&Vec::new(), Vec::new()));
}

#[test]
fn no_shipped_catalogue_has_a_mistake() {
    for (tag, text) in SHIPPED {
        let catalogue = Catalogue::read(tag, text).unwrap();
        let is_in_english = |id: &str| template().contains(&format!("\n{id} ="));
        let wrong =
            Vec::from_iter(catalogue.problems.iter().filter(|it| !it.is_doubt && is_in_english(&it.id)));
        assert!(wrong.is_empty(), "{tag}: {wrong:#?}");
    }
}

#[test]
fn every_shipped_catalogue_is_whole() {
    for (tag, text) in SHIPPED {
        let catalogue = Catalogue::read(tag, text).unwrap();
        assert_eq!(catalogue.missing(), [""; 0], "{tag}");
        assert_eq!(catalogue.problems.iter().find(|it| !it.is_doubt), None, "{tag}");
    }
}

#[test]
fn a_translation_can_take_a_place_that_the_english_does_not() {
    let recording = Recording::of(Scenario::default());
    assert_eq!(
        language(POLISH).speak(|| recording.report().messages[0].why.clone()),
        "Odbiorca potwierdza m1."
    );
}

#[test]
fn a_participant_has_the_languages_name_unless_the_author_gives_one() {
    let title = |toml: &str| {
        let names = Scenario::from_toml(toml).unwrap().names;
        language(POLISH).speak(|| names.title(acklab::scenario::Lane::Publisher).to_owned())
    };
    assert_eq!([title(""), title("names.publisher = 'Sklep'")], ["Nadawca", "Sklep"]);
}

#[test]
fn an_expected_why_is_matched_in_english() {
    let unmet = |why: &str| {
        let run =
            Run::finished(Scenario::from_toml(&format!("[[expect]]\nmessage = 1\nwhy = '{why}'")).unwrap());
        language(POLISH).speak(|| run.unmet_expectations().len())
    };
    assert_eq!([unmet("reached the consumer, which did its work once"), unmet("potwierdza")], [0, 1]);
}

#[test]
fn a_change_of_language_rewords_a_guide_and_keeps_the_learners_place() {
    let text = "[[question]]\nask = 'm1?'\n[[question.answer]]\nsay = 'Done'\nexpect = [{ message = 1, fate = 'done' }]\n\
                [[question.answer]]\nsay = 'Lost'\nexpect = [{ message = 1, fate = 'lost' }]";
    let answered = || {
        let mut session = Session::default();
        for command in [Command::Open(text.into()), Command::Guide(GuideCommand::Choose(1)), Command::Finish]
        {
            session.apply(command).unwrap();
        }
        session
    };
    let (mut session, polish) = (answered(), language(POLISH));
    let before = (session.saved(), session.position(), session.can_undo());
    polish.speak(|| session.apply(Command::Reword)).unwrap();
    assert_eq!(session.guide.as_ref().unwrap().reason(), Some("Odbiorca potwierdza m1."));
    assert_eq!((session.saved(), session.position(), session.can_undo()), before);
    assert_eq!(polish.speak(|| answered().saved()), before.0);

    session.apply(Command::Speak("pl".into())).unwrap();
    assert_eq!(session.scenario().view.language.as_deref(), Some("pl"));
    assert_eq!(session.saved().progress, before.0.progress);
}

#[test]
fn a_file_names_its_language_by_a_tag() {
    let read =
        |typed: &str| Scenario::from_toml(&format!("view.language = '{typed}'")).map(|it| it.view.language);
    assert_eq!(read(" CS_cz "), Ok(Some("cs-CZ".into())));
    assert!(read("../czech").unwrap_err().to_string().contains("line 1: `language` must be a tag"));
}

#[test]
fn a_command_speaks_the_option_or_else_the_files_language() {
    let (polish, scenario) =
        (file("speaks", "pl.ftl", POLISH), file("speaks", "lab.toml", "view.language = 'pl-PL'"));
    for arguments in
        [format!("run - --language {polish}"), format!("run {scenario}"), format!("run {scenario} --json")]
    {
        let (code, out, error) = acklab(&arguments, "");
        assert!(
            code == 0 && out.contains("Odbiorca potwierdza m1.") && error.is_empty(),
            "{arguments}: {out}{error}"
        );
    }
    let review = |options: &str| acklab(&format!("check - --faults 0 {options}"), "view.language = 'cs'").1;
    assert!(review("") == review("--language cs") && review("") != review("--language en"));
    assert!(acklab(&format!("export - --language {polish}"), "").1.contains("as Nadawca"));
    assert_eq!(acklab(&format!("run {scenario} --language EN-gb"), ""), acklab("run -", ""));
    assert!(acklab("code - --language go", "").1.contains("package main"));

    let (code, out, error) = acklab("run -", "view.language = 'tlh'");
    assert!(code == 0 && out.contains("acked it") && error.contains("“tlh”"), "{error}");
    let (code, _, error) = acklab("run - --language klingon", "");
    assert!(code == 2 && error.contains("no such language"), "{error}");
    let (code, _, error) = acklab(&format!("run - --language {}", file("speaks", "polish.ftl", POLISH)), "");
    assert!(code == 2 && error.contains("as in `pl.ftl`"), "{error}");
    let (code, _, error) =
        acklab(&format!("run - --language {}", file("speaks", "sk.ftl", b"page-play = Hra\x9d")), "");
    assert!(code == 2 && error.contains("not UTF-8"), "{error}");
}

#[test]
fn the_command_gives_the_template_and_checks_a_catalogue() {
    let (_, english, _) = acklab("language template", "");
    let whole = file("checks", "sk.ftl", &english);
    assert_eq!(acklab(&format!("language check {whole}"), "").0, 0);

    let faulty = english.replace("\npage-play =", "\npage-plya =").replace("Seed { $seed }", "Seed");
    let line = faulty.lines().position(|line| line.starts_with("page-plya")).unwrap() + 1;
    let faulty = file("checks", "pl.ftl", faulty);
    let (code, out, _) = acklab(&format!("language check {faulty}"), "");
    assert_eq!(code, 1);
    for part in ["wrong: page-plya", &format!("pl.ftl:{line})"), "missing: page-play\n", "leaves out `$seed`"]
    {
        assert!(out.contains(part), "{part}: {out}");
    }
    assert!(out.ends_with("pl: 1 missing, 1 wrong, 1 doubtful.\n"), "{out}");
    assert_eq!(acklab(&format!("language template {faulty}"), "").1, "page-play = Play\n");
}

#[test]
fn a_control_takes_the_languages_words_and_marks_and_a_file_does_not() {
    language(POLISH).speak(|| {
        let (mut session, [attempts, work]) =
            (Session::default(), ["attempts", "work"].map(|it| Setting::named(it).unwrap()));
        for command in [
            Command::Open(String::new()),
            Command::Set(attempts, " Bez limitu".into()),
            Command::Set(work, "1,5 s".into()),
        ] {
            session.apply(command).unwrap();
        }
        assert_eq!(
            (session.scenario().consumer.attempts, session.scenario().consumer.work),
            (None, 1_500 * MS)
        );
        assert_eq!(attempts.field.show(&attempts.get(session.scenario())), "bez limitu");
        assert!(session.text().contains("\"unlimited\""));
        assert!(Scenario::from_toml("consumer.attempts = 'bez limitu'").is_err());
    });
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3_000, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_slip_of_the_keyboard_reaches_past_its_neighbours(
        slips in prop::collection::vec((0..POLISH.chars().count(), "[{}\\[\\]*$=.#\"\\\\u()>:ž\r\n\t 9-]{0,3}"), 1..5),
    ) {
        let mut letters = Vec::from_iter(POLISH.chars().map(String::from));
        slips.into_iter().for_each(|(at, typed)| letters[at] = typed);
        let text = format!("page-play = Graj\npage-stop = Stop\n{}\npage-pause = Pauza\n", letters.concat());
        let catalogue = Catalogue::read("pl", &text).unwrap();
        let places = Places::from_iter([("runs", 2.5), ("number", 1e15), ("count", 0.0)]);
        for id in ["count-runs", "time-days", "why-done-and-acked", "list-separator"] {
            catalogue.fill(id, "", &places);
        }
        prop_assert!(catalogue.number("-1234567.5").starts_with("-1"));
        prop_assert_eq!(["page-play", "page-pause"].map(|id| catalogue.fill(id, "", &places).unwrap()), ["Graj", "Pauza"]);
    }
}
