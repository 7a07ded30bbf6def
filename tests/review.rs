//! The review: its findings and their fixes, what it assumed, accepted risks, and its four formats.

mod command;

use acklab::finder::{Edit, Goal, Review, Reviewer, Risk, Seek, Sought, Stage, search};
use acklab::run::Run;
use acklab::scenario::{GivenKeys, Scenario};
use command::acklab;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use serde_json::{Value, json};

const LOSS_AND_REPEAT: &str = "consumer = { ack = 'on-receipt', idempotent = false }
    check.faults = ['crash-consumer', 'cut-publisher']";

const FAN_OUT: &str =
    "exchange = [{ name = 'orders', type = 'fanout' }]; queue = [{ name = 'a' }, { name = 'b' }]
    binding = [{ exchange = 'orders', queue = 'a' }, { exchange = 'orders', queue = 'b' }]";

const PAYMENT: &str = "service = [{ name = 'Pay', steps = ['call Card', 'write', 'publish paid', 'ack'] }, { name = 'Ship', on = 'paid' }]
    publisher.messages = 1; check.faults = ['crash-consumer']";

fn file(text: &str) -> String {
    text.replace(';', "\n")
}

fn reviewer(text: &str, faults: u32) -> Reviewer {
    let text = file(text);
    let scenario = Scenario::from_toml(&text).unwrap();
    Reviewer::new(&scenario, &Goal { faults, messages: 1, ..Goal::of(&scenario) }, GivenKeys::of(&text))
}

fn review(text: &str) -> Review {
    reviewer(text, 1).finish()
}

fn names(risks: &[Risk]) -> Vec<String> {
    risks.iter().map(|risk| risk.found.way.name()).collect()
}

fn spelled(changes: &[Edit]) -> Vec<String> {
    changes.iter().map(Edit::spelled).collect()
}

fn own_fix(review: &Review, name: &str) -> Vec<String> {
    let risk = review.risks.iter().find(|risk| risk.found.way.name() == name).unwrap();
    spelled(&risk.fix.found().unwrap().changes)
}

fn assumed(text: &str) -> Vec<String> {
    review(text).assumed.unwrap().spelled()
}

fn check(options: &str, text: &str) -> (i32, String) {
    let (code, out, errors) = acklab(&format!("check - --faults 1 --messages 1 {options}"), file(text));
    assert_eq!(errors, "");
    (code, out)
}

fn check_json(text: &str) -> (i32, Value) {
    let (code, out) = check("--json", text);
    (code, serde_json::from_str(&out).unwrap())
}

#[test]
fn a_loss_and_a_repeat_each_get_their_own_fix_and_then_one_for_both() {
    let review = reviewer(LOSS_AND_REPEAT, 2).finish();
    assert_eq!(own_fix(&review, "no-loss/acked-on-receipt"), ["consumer.ack=after-work"]);
    assert_eq!(own_fix(&review, "no-duplicates/sent-twice"), ["consumer.idempotent=true"]);
    let fix = review.fix.found().unwrap();
    assert_eq!(spelled(&fix.changes), ["consumer.ack=after-work", "consumer.idempotent=true"]);
    assert!(fix.finding.holds() && fix.finding.goal.faults == 2 && fix.prices().len() == 2);
}

#[test]
fn each_own_fix_mends_its_run_and_leaves_no_other_of_that_way() {
    let careless =
        "publisher = { confirms = 'off', mandatory = false, outbox = false }; broker.dead-letter = false
        check.faults = ['cut-publisher', 'crash-publisher', 'unbind', 'poison']";
    let services = format!("{PAYMENT}; api = [{{ name = 'Card', idempotency-key = false }}]")
        .replace("'ack'] }", "'ack'], outbox = false }");
    for text in [LOSS_AND_REPEAT, careless, &services] {
        let review = review(text);
        assert!(review.risks.len() > 1, "{text}");
        for Risk { found, fix, .. } in &review.risks {
            let (fix, name) = (fix.found().unwrap(), found.way.name());
            let replay = Scenario::from_toml(&found.scenario.to_toml()).unwrap();
            assert_eq!(Run::finished(replay.clone()).unmet_expectations(), [""; 0], "{name}");
            let mended = Run::finished(fix.applied_to(&replay).checked().unwrap());
            assert_eq!(mended.ledger.breach(found.promise), None, "{name}");
            let goal = Goal { seek: Seek::Only(found.way.clone()), ..review.search.goal.clone() };
            assert!(search(&fix.applied_to(&review.scenario), &goal).finish().holds(), "{name}");
        }
    }
}

#[test]
fn an_own_fix_says_which_way_it_opens() {
    let review =
        review("consumer = { ack = 'on-receipt', idempotent = false }; check.faults = ['crash-consumer']");
    assert_eq!(names(&review.risks), ["no-loss/acked-on-receipt"]);
    let own = review.risks[0].fix.found().unwrap();
    assert_eq!(spelled(&own.changes), ["consumer.ack=after-work"]);
    assert_eq!(Vec::from_iter(own.opens.iter().map(|way| way.name())), ["no-duplicates/redelivered"]);
    assert_eq!(review.fix.found().unwrap().changes.len(), 2);
}

#[test]
fn what_no_setting_guards_against_comes_last_and_keeps_no_other_from_its_fix() {
    let text = format!("{FAN_OUT}; consumer.ack = 'on-receipt'; check.faults = ['unbind', 'crash-consumer']");
    let unbound = review(&text);
    assert_eq!(names(&unbound.risks), ["no-loss/acked-on-receipt", "no-loss/passed-over"]);
    assert_eq!(spelled(&unbound.fix.found().unwrap().changes), ["consumer.ack=after-work"]);
    assert!(unbound.fix_claim().unwrap().ends_with("It leaves finding 2."));
    assert!(unbound.risks[1].why_unmended().unwrap().starts_with("No setting guards"));

    let text = format!("{PAYMENT}; api = [{{ name = 'Card', idempotency-key = 'none' }}]")
        .replace("on = 'paid'", "on = 'paid', steps = ['ack', 'write']");
    let keyless = review(&text);
    assert_eq!(names(&keyless.risks), ["no-loss/acked-early/Ship", "no-duplicates/no-key/Pay/Card"]);
    assert_eq!(own_fix(&keyless, "no-loss/acked-early/Ship"), ["service.Ship.steps=write, ack"]);
    assert!(keyless.dilemma.is_some());
}

#[test]
fn a_finding_with_no_fix_keeps_no_other_from_its_fix() {
    let text = "service = [{ name = 'A', ack = 'on-receipt' }, { name = 'B', on = 'never.sent' }]
        publisher.messages = 1; check.faults = ['crash-consumer']";
    let review = review(text);
    let (unmended, mended): (Vec<_>, Vec<_>) =
        review.risks.iter().partition(|it| it.fix == Sought::NoneFound);
    assert!(!unmended.is_empty() && unmended.iter().all(|it| it.found.way.service.as_deref() == Some("B")));
    let fix = review.fix.found().unwrap();
    assert_eq!(spelled(&fix.changes), ["service.A.ack=after-work"]);
    assert!(fix.mends(&mended[0].found) && !fix.mends(&unmended[0].found));
    assert!(fix.finding.headline().ends_with("apart from the risks that remain"));
}

#[test]
fn a_limit_on_the_queue_of_dead_letters_is_taken_away() {
    let text = include_str!("inputs/holds-long-outage.toml").to_owned() + "check.faults = ['outage']";
    assert_eq!(own_fix(&review(&text), "no-loss/destroyed-in-dead"), ["queue.parked.max-length=none"]);
}

#[test]
fn an_empty_file_names_what_it_assumed_and_each_of_those_matters() {
    let review = review("");
    let assumed = review.assumed.as_ref().unwrap();
    assert!(review.holds() && assumed.depth == Some((1, 1)));
    assert!(review.summary()[0].starts_with("The file has no settings"));
    for setting in ["publisher.outbox=true", "consumer.idempotency=atomic", "broker.queue-type=quorum"] {
        assert!(assumed.spelled().contains(&setting.into()), "{setting}");
    }
    // A quorum queue keeps transient messages too.
    assert!(!assumed.spelled().contains(&"publisher.persistent=true".into()));
    for it in &assumed.settings {
        let careless = review.scenario.with_all(&[it.unsafe_edit.spelled()]).unwrap();
        assert!(search(&careless, &Goal::of(&careless)).finish().counterexample().is_some(), "{it:?}");
    }
}

#[test]
fn what_the_file_says_or_the_question_leaves_out_is_not_assumed() {
    let crashes =
        "check = { faults = ['crash-publisher'], promises = ['no-loss'] }; publisher.wait-before-exit = true";
    assert_eq!(assumed(crashes), ["publisher.outbox=true"]);
    for given in ["publisher.outbox = true", "publisher.OUTBOX = true"] {
        assert_eq!(assumed(&format!("\u{feff}{crashes}; {given}")), [""; 0]);
    }
}

#[test]
fn the_keys_of_services_apis_and_like_queues_are_assumed_too() {
    let of_services = assumed(&format!("{PAYMENT}; api = [{{ name = 'Card' }}]"));
    for setting in ["service.Pay.outbox=true", "api.Card.idempotency-key=true"] {
        assert!(of_services.contains(&setting.into()), "{of_services:?}");
    }
    assert!(!of_services.iter().any(|it| it.starts_with("service.Ship")));

    let queues = |text: &str| {
        let all = assumed(&format!("{text}; check.faults = ['crash-broker']"));
        Vec::from_iter(all.into_iter().filter(|it| it.starts_with("queue.")))
    };
    assert_eq!(queues(FAN_OUT), ["queue.a.type=quorum", "queue.b.type=quorum"]);
    assert_eq!(
        queues(&FAN_OUT.replace("name = 'a'", "name = 'a', type = 'quorum'")),
        ["queue.b.type=quorum"]
    );
}

#[test]
fn only_a_risk_that_is_not_accepted_fails_the_check() {
    let accepting = |names: &str| check_json(&format!("{LOSS_AND_REPEAT}; check.accept = [{names}]"));
    let (code, json) = accepting("'No-Loss / acked_on_receipt'");
    assert_eq!((code, &json["counterexample"]["name"]), (1, &json!("no-duplicates/sent-twice")));
    assert_eq!(json["accepted"][0]["name"], "no-loss/acked-on-receipt");
    assert_eq!(json["fix"]["changes"], json!(["consumer.idempotent=true"]));

    let (code, json) = accepting("'no-loss/acked-on-receipt', 'no-duplicates', 'no-loss/no-outbox'");
    assert_eq!((code, &json["holds"], &json["findings"]), (0, &json!(true), &json!([])));
    assert_eq!(
        (&json["counterexample"], &json["no_longer_found"]),
        (&Value::Null, &json!(["no-loss/no-outbox"]))
    );
    assert!(!json["coverage"].as_str().unwrap().contains("No message was lost"));
}

#[test]
fn an_accepted_risk_is_not_called_gone_by_a_search_that_could_not_find_it() {
    let text = "check.accept = ['no-loss/no-outbox']; publisher.outbox = false";
    for options in ["--promises no-stuck", "--kinds nack", "--steps 10"] {
        let json: Value = serde_json::from_str(&check(&format!("--json {options}"), text).1).unwrap();
        assert_eq!(json["no_longer_found"], json!([]), "{options}");
    }
}

#[test]
fn a_misspelt_risk_is_refused_with_its_nearest_name() {
    for (typed, nearest) in
        [("no-loss/acked-erly/Ship", "`no-loss/acked-early/Ship`"), ("no-los", "`no-loss`")]
    {
        let (code, out, errors) = acklab("check -", format!("check.accept = ['{typed}']"));
        assert!(code == 2 && out.is_empty() && errors.contains(nearest), "{errors}");
    }
}

#[test]
fn json_has_every_finding_and_the_first_as_its_counterexample() {
    let (code, json) = check_json(LOSS_AND_REPEAT);
    let findings = json["findings"].as_array().unwrap();
    assert_eq!((code, findings.len(), &json["counterexample"]), (1, 2, &findings[0]));
    for finding in findings {
        assert_eq!(acklab("run -", finding["scenario"].as_str().unwrap()).0, 0);
        assert!(finding["diagram"].as_str().unwrap().starts_with("sequenceDiagram"));
        assert_eq!(finding["steps"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn markdown_has_a_diagram_and_a_replay_for_each_finding_and_keeps_names_as_text() {
    let name = "<img src=x> *[a](b)* ``` | # \u{1b}";
    let quoted = json!(name);
    let text = format!(
        "title = {quoted}; names.messages = [{quoted}]; service = [{{ name = {quoted} }}]; {LOSS_AND_REPEAT}"
    );
    let (code, markdown) = check("--format markdown", &text);
    assert!(code == 1 && !markdown.contains('\u{1b}'));
    let (mut blocks, mut prose, mut in_block) = (Vec::<(String, String)>::new(), String::new(), false);
    for event in Parser::new_ext(&markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                blocks.push((language.to_string(), String::new()));
                in_block = true;
            }
            Event::Text(part) if in_block => blocks.last_mut().unwrap().1 += &part,
            Event::Text(part) => prose += &part,
            Event::End(_) => in_block = false,
            Event::Html(html) => assert!(html.contains("details>") || html.contains("summary>"), "{html}"),
            Event::InlineHtml(_) | Event::Start(Tag::Link { .. } | Tag::Emphasis) => panic!("{event:?}"),
            _ => {}
        }
    }
    assert!(prose.starts_with(&format!("Design review: {}", name.replace('\u{1b}', "\u{fffd}"))));
    let languages = Vec::from_iter(blocks.iter().map(|(language, _)| language.as_str()));
    assert_eq!(languages, ["mermaid", "toml", "mermaid", "toml", "toml"]);
    for (_, replay) in [&blocks[1], &blocks[3]] {
        assert_eq!(acklab("run -", replay).0, 0);
    }
    // The last block shows how to accept a risk, and works as it stands.
    let accepted = Scenario::from_toml(&blocks[4].1).unwrap().check.accept;
    assert_eq!(json!(accepted), json!([check_json(&text).1["findings"][1]["name"]]));
}

#[test]
fn a_long_run_keeps_its_diagram_short() {
    let text = "consumer = { attempts = 100, backoff = 'none' }; broker.dead-letter = false; check.faults = ['poison']
        broker.queue-type = 'classic'";
    let review = reviewer(text, 1).without_fixes().finish();
    let diagram = review.risks[0].diagram.as_ref().unwrap();
    assert!(diagram.lines().count() < 70 && diagram.contains("steps left out"), "{diagram}");
}

/// Each case's name, and what marks it as other than passed.
fn junit(options: &str, text: &str) -> (i32, Vec<String>) {
    let (code, xml) = check(&format!("--format junit {options}"), text);
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases = document.descendants().filter(|it| it.has_tag_name("testcase")).map(|case| {
        format!(
            "{} {}",
            case.attribute("name").unwrap(),
            case.first_element_child().unwrap().tag_name().name()
        )
    });
    (code, cases.map(|case| case.replace(" system-out", "")).collect())
}

#[test]
fn junit_fails_a_new_risk_skips_an_accepted_one_and_passes_no_unfinished_search() {
    let text = format!("{LOSS_AND_REPEAT}; check.accept = ['no-duplicates/sent-twice']");
    let cases = [
        "no-loss/acked-on-receipt failure",
        "no-duplicates/sent-twice skipped",
        "all-done",
        "no-stuck",
        "search",
    ];
    assert_eq!(junit("", &text), (1, cases.map(String::from).into()));
    assert_eq!(junit("--steps 10", ""), (3, vec!["search error".into()]));
}

#[test]
fn what_is_not_modelled_fits_the_broker_and_the_design() {
    let unmodelled = |text: &str| reviewer(text, 0).finish().unmodelled().join(" ");
    let designs = [
        ("", "shovels"),
        ("broker.nodes = 3", "one leader"),
        ("broker.kind = 'amps'", "bookmarks"),
        ("broker.kind = 'folders'", "Amazon SQS"),
        ("broker.kind = 'folders'; service = [{ name = 'A' }]", "joins two messages"),
    ];
    for (index, (text, words)) in designs.iter().enumerate() {
        assert!(unmodelled(text).contains(words), "{text}");
        assert!(designs[..index].iter().all(|(earlier, _)| !unmodelled(earlier).contains(words)), "{text}");
    }
}

#[test]
fn the_first_finding_shows_while_the_search_goes_on_and_outlasts_a_cancel() {
    let mut sliced = reviewer(LOSS_AND_REPEAT, 2);
    while sliced.risks().is_empty() {
        sliced.advance(100);
    }
    assert!(sliced.stage() == Stage::Search && sliced.review().is_none());
    sliced.cancel();
    assert!(sliced.advance(100) && !sliced.risks().is_empty());

    let mut sliced = reviewer(LOSS_AND_REPEAT, 2);
    while !sliced.advance(100) {}
    assert_eq!(sliced.finish(), reviewer(LOSS_AND_REPEAT, 2).finish());
}

#[test]
fn a_classic_queue_in_a_cluster_is_mended_by_a_quorum_queue() {
    let cluster = "broker.nodes = 3; publisher.messages = 2; check.faults = ['crash-broker', 'isolate']";
    let classic = review(&format!("{cluster}; broker.queue-type = 'classic'"));
    let fix = classic.fix.found().unwrap();
    assert_eq!(spelled(&fix.changes), ["broker.queue-type=quorum"]);
    assert!(fix.prices()[0].contains("majority"));
    assert!(!classic.unmodelled().join(" ").contains("is one node"));
    assert!(assumed(cluster).contains(&"broker.queue-type=quorum".into()));
}

#[test]
fn the_assumptions_are_the_same_on_any_number_of_threads() {
    for text in ["", "broker.kind = 'folders'; publisher.keys = ['a', 'a']", FAN_OUT] {
        let on = |threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let reviewer = reviewer(text, 1).without_fixes();
                reviewer.use_every_core();
                reviewer.finish().assumed.unwrap()
            })
        };
        let alone = on(1);
        assert!(alone.settings.len() > 5 && alone.depth.is_some(), "{text}: {alone:?}");
        assert_eq!(alone, on(5), "{text}");
    }
}

#[test]
fn an_assumption_that_needs_more_than_its_share_of_steps_gets_what_the_others_leave() {
    // Its prose has a semicolon, which `review` would take for the end of a line.
    let text = include_str!("../scenarios/delivery-limit.toml").replace(';', ",");
    let assumed = review(&text).assumed.unwrap();
    assert!(assumed.depth.is_some());
    assert!(assumed.spelled().contains(&"broker.queue-type=quorum".to_owned()), "{assumed:?}");
}
