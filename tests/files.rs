//! Scenario files and links as people really save and type them.

use acklab::scenario::limits::{FILE_BYTES_MAX, LINK_BYTES_MAX, TABLES_MAX};
use acklab::scenario::{Scenario, Setting};

const CLEAN: &str = "[publisher]\nconfirms = \"each\"\nconfirm-timeout = \"1500ms\"\nmessages = 1000\nmandatory = false\n\n[[action]]\ndo = \"cut-publisher\"\nmessage = 2\n";

fn error(text: &str) -> String {
    Scenario::from_toml(text).unwrap_err().to_string()
}

#[test]
fn other_spellings_give_the_clean_files_scenario() {
    let clean = Scenario::from_toml(CLEAN).unwrap();
    assert_ne!(clean, Scenario::default());
    for variant in [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', " \t\n    "),
        CLEAN
            .replace("publisher]", "Publisher]")
            .replace("confirms", "CONFIRMS")
            .replace("each", "Each")
            .replace("ms", "MS")
            .replace("CONFIRMS", "Confirms"),
        CLEAN.replace("confirm-timeout", "confirm_timeout").replace("cut-publisher", " Cut Publisher "),
        CLEAN.replace("message =", "id ="),
        CLEAN.replace("1500ms", "1.5 s").replace("1000", "1_000"),
        CLEAN.replace("1000", "\"1000\"").replace("false", "\"False\""),
    ] {
        assert_eq!(Scenario::from_toml(&variant), Ok(clean.clone()), "{variant:?}");
    }
}

#[test]
fn a_mistake_gives_its_line_and_its_cause() {
    for (text, start) in [
        ("\n[publisher]\nmandatry = false", "line 3: unknown key `mandatry`; the nearest is `mandatory`"),
        ("[consumer]\nmandatory = false", "line 2: unknown key `mandatory`"),
        (
            "[broker]\nkind = \"folders\"\n[publisher]\nmandatory = true",
            "line 4: the `folders` broker has no `mandatory`",
        ),
        ("[amps]\nclient = \"plain\"", "line 1: the `rabbitmq` broker has no `amps`"),
        ("[broker]\nkind = \"kafka\"", "line 2: `kind` must be one of rabbitmq, amps, folders, not `kafka`"),
        ("[consumer]\nwork = 20", "line 2: `work` must be a time with its unit"),
        ("[publisher]\nmessages = -1", "line 2: `messages` must be a whole number from 0 to 1000000"),
        ("[publisher]\nconfirms = true", "line 2: `confirms` must be one of off, each, batch, window"),
        ("[publisher]\nwindow = 1\nWindow = 2", "line "),
        ("[broker]\n\ndurable = false", "line 3: a quorum queue is always durable"),
        ("[[action]]\ndo = \"fix\"\n[[action]]\nmessage = 1", "line 3: this table needs `do`"),
        (
            "[[action]]\ndo = \"fix\"\n[[action]]\ndo = \"nack\"\nwhen = \"sent\"\nat = \"1s\"",
            "line 6: give `when` or `at`",
        ),
        ("[action]\ndo = \"fix\"", "line 1: `action` must be tables, each headed [[action]]"),
        ("[[expect]]\nmessage = 9", "line 2: there is no message 9"),
        ("title = \"a\"\ntitle = ", "line 2: this is not TOML"),
        ("\ntitle = “a”", "line 2: this is not TOML"),
    ] {
        assert!(error(text).starts_with(start), "{text:?} gave {:?}", error(text));
    }
    assert!(error("[consumer]\nmandatory = false").ends_with("`mandatory` belongs under [publisher]"));
    assert!(error("title = “a”").contains("straight"));
}

#[test]
fn each_limit_is_named_when_it_is_passed() {
    assert!(error(&" ".repeat(FILE_BYTES_MAX + 1)).contains("size limit of 1000000 bytes"));
    assert!(
        error(&"[[action]]\ndo = \"fix\"\n".repeat(TABLES_MAX + 1))
            .contains("the limit is 2000 [[action]] tables")
    );
    assert!(error("[consumer]\nwork = \"31d\"").contains("up to 30 days"));
    assert!(error(&format!("a = {}", "[".repeat(100_000))).contains("not TOML"));
    assert!(error(&format!("a{} = 1", ".a".repeat(100_000))).contains("not TOML"));
    let queues: String = (0..3).map(|number| format!("[[queue]]\nname = \"q{number}\"\n")).collect();
    assert!(error(&format!("[publisher]\nmessages = 1000000\n{queues}")).contains("messages times queues"));
    assert!(Scenario::from_link(&"1".repeat(LINK_BYTES_MAX + 1)).unwrap_err().cause.contains("size limit"));
}

#[test]
fn a_link_cut_short_anywhere_is_refused() {
    let link = Scenario::from_toml(CLEAN).unwrap().to_link();
    for length in 0..link.len() {
        assert!(
            Scenario::from_link(&link[..length]).unwrap_err().cause.starts_with("This link cannot be read")
        );
    }
}

/// People have saved links of this form. It must open in every later release.
#[test]
fn a_version_1_link_opens() {
    let scenario = Scenario::from_link("#1.30.W3B1Ymxpc2hlcl0KbWFuZGF0b3J5ID0gZmFsc2UK").unwrap();
    assert_eq!(scenario, Scenario::from_toml("publisher.mandatory = false").unwrap());
}

#[test]
fn no_two_settings_share_a_key() {
    for setting in Setting::all() {
        assert!(Setting::named(setting.field.key).unwrap() == setting, "{}", setting.path());
    }
}
