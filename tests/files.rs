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
fn a_value_without_quotes_gets_one_message_with_its_cure() {
    for (text, cause) in [
        ("[publisher]\nmandatory = yes", "line 2: `mandatory` must be true or false, not `yes`"),
        ("publisher = { mandatory = off }", "line 1: `mandatory` must be true or false, not `off`"),
        ("publisher.mandatory = False", "line 1: write this as `mandatory = false`"),
        ("[publisher]\nconfirms = each # why\nresend = no", "line 2: write this as `confirms = \"each\"`"),
        (
            "[publisher]\nconfirms = on",
            "line 2: `confirms` must be one of off, each, batch, window, not `on`",
        ),
        ("[publisher]\nrouting-key = order.paid", "line 2: write this as `routing-key = \"order.paid\"`"),
        ("[consumer]\nwork = 20ms\r\n", "line 2: write this as `work = \"20ms\"`"),
        ("title = Two payments", "line 1: write this as `title = \"Two payments\"`"),
        (
            "[[question]]\n[[question.answer]]\nright = yes",
            "line 3: `right` must be true or false, not `yes`",
        ),
        ("[[action]]\ndo = 'fix'\n[[action]]\ndo = poison", "line 4: write this as `do = \"poison\"`"),
    ] {
        assert_eq!(error(text), cause);
    }
    assert!(error("[publisher]\nmandatry = yes").contains("the nearest is `mandatory`"));
    assert!(error("title = \"open").starts_with("line 1: this is not TOML"));
}

#[test]
fn a_file_of_another_kind_is_named() {
    for (text, cause) in [
        (format!("```acklab\n{CLEAN}```\n"), "line 1: this is Markdown"),
        (format!("{CLEAN}```\n"), "line 10: this is Markdown"),
        (format!("  ~~~toml\n{CLEAN}~~~"), "line 1: this is Markdown"),
        (include_str!("../lessons/1-plain-publish.md").into(), "this is Markdown"),
        (include_str!("rabbitmq/exports/shop.json").into(), "`acklab import`"),
        ("\u{feff}\n{\n  \"queues\": []\n}".into(), "`acklab import`"),
        (format!("<ack-lab><script type=\"application/toml\">\n{CLEAN}"), "line 1: this is HTML"),
    ] {
        assert!(error(&text).contains(cause), "{}", error(&text));
    }
}

#[test]
fn a_key_in_the_wrong_table_is_told_where_it_belongs() {
    for (text, end) in [
        ("[[question]]\nask = 'a'\n[[answer]]\nsay = 'b'", "`answer` is written [[question.answer]]"),
        ("[[step]]\nsay = 'a'\nask = 'b'", "`ask` belongs under [[question]]"),
        ("[[question]]\nright = true", "`right` belongs under [[question.answer]]"),
        ("[publisher]\ntitle = 'a'", "`title` belongs at the top, before any table"),
        ("controls = []", "`controls` belongs under [view]"),
        ("[[broker.queue]]\nname = 'q'", "`queue` is written [[queue]]"),
    ] {
        assert!(error(text).ends_with(end), "{}", error(text));
    }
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
        assert!(Setting::named(&setting.path()).unwrap() == setting, "{}", setting.path());
        match Setting::named(setting.field.key) {
            Ok(found) => assert!(found == setting, "{}", setting.path()),
            Err(cause) => assert_eq!(cause, "`node` can be `publisher.node` or `consumer.node`"),
        }
    }
}
