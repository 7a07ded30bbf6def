//! The code samples, as far as they can be checked without a broker. tests/clients/ runs them.

mod command;
mod generate;

use acklab::code::{Language, Sample, Side};
use acklab::run::Recording;
use acklab::scenario::record::{Role, Shape, Value};
use acklab::scenario::{Belief, BrokerKind, Change, Scenario, Setting};
use acklab::sim::{Settlement, Setup, What};
use command::acklab;

fn read(text: &str) -> Scenario {
    Scenario::from_toml(text).unwrap()
}

fn sample(scenario: &Scenario, language: Language, side: Side) -> Sample {
    Sample::new(&Setup::new(scenario.clone()), language, side, 0)
}

fn both_sides(scenario: &Scenario, language: Language) -> String {
    Side::ALL.iter().map(|&side| sample(scenario, language, side).text()).collect()
}

/// The lines behind the first event that `wanted` picks.
fn behind(scenario: &Scenario, language: Language, wanted: impl Fn(What) -> bool) -> String {
    let events = Recording::of(scenario.clone()).events;
    let event = events.iter().find(|event| wanted(event.what)).expect("the run has such an event");
    let lines = |&side| {
        let sample = sample(scenario, language, side);
        sample.lines_behind(event).into_iter().map(move |at| sample.lines[at].text.clone())
    };
    Side::ALL.iter().flat_map(lines).collect::<Vec<_>>().join("\n")
}

#[test]
fn every_scenario_has_samples_with_no_mark_of_a_template_left() {
    for scenario in generate::sample(400) {
        for &language in Language::ALL {
            let text = both_sides(&scenario, language).replace("none is set", "").replace("none of this", "");
            // `none` is what a fact that is not set would insert.
            for mark in ["«", "»", "\n%", "@on", "@if", " none", "\"none"] {
                assert!(!text.contains(mark), "`{mark}` in\n{text}\nof\n{}", scenario.to_toml());
            }
        }
    }
}

#[test]
fn each_rabbitmq_setting_changes_the_code_or_its_notes_in_every_language() {
    let usual = Scenario::default();
    for setting in Setting::all() {
        if !setting.matters_in(&usual) || setting.field.role == Role::World || setting.is_broker() {
            continue;
        }
        let values: Vec<Value> = match setting.field.shape {
            Shape::Text => vec![Value::Text("other".into())],
            Shape::List => vec![Value::List(vec!["other".into()])],
            shape if let Some(choices) = shape.choices() => choices.into_iter().map(Value::Number).collect(),
            Shape::Duration { .. } => vec![Value::Number(7_000_000)],
            _ => vec![Value::Number(7)],
        };
        for value in values.into_iter().filter(|value| *value != setting.get(&usual)) {
            let change = Change { setting, value };
            for &language in Language::ALL {
                let same = both_sides(&usual.with(&change), language) == both_sides(&usual, language);
                assert!(!same, "{change:?} does nothing in {language:?}");
            }
        }
    }
}

#[test]
fn what_a_client_does_in_a_run_has_a_line_behind_it() {
    for scenario in generate::sample(300)
        .into_iter()
        .filter(|it| it.broker.kind == BrokerKind::from_word("rabbitmq").unwrap())
    {
        let setup = Setup::new(scenario.clone());
        let mut events = Recording::of(scenario.clone()).events;
        events.truncate(500);
        events.retain(|event| {
            matches!(
                event.what,
                What::Published { .. }
                    | What::Heard(_)
                    | What::GaveUp
                    | What::Delivered
                    | What::Worked { .. }
                    | What::Called { .. }
                    | What::Stopping
                    | What::Failed { .. }
                    | What::Sleeping { .. }
                    | What::Settling { .. }
            )
        });
        for &language in Language::ALL {
            let consumers =
                (0..setup.consumed().count()).map(|it| Sample::new(&setup, language, Side::Consumer, it));
            let samples: Vec<Sample> =
                consumers.chain([sample(&scenario, language, Side::Publisher)]).collect();
            for event in &events {
                let owners = samples.iter().filter(|sample| !sample.lines_behind(event).is_empty()).count();
                assert_eq!(owners, 1, "{event:?} in {language:?} of\n{}", scenario.to_toml());
            }
        }
    }
}

#[test]
fn the_highlighted_line_is_the_one_that_does_it() {
    let typo = read("publisher.routing-key = 'ordr'");
    let poison = read("action = [{ do = 'poison', message = 1 }]");
    let requeued = poison.with(&Change::parse("on-failure=requeue").unwrap());
    let rejects = |what| matches!(what, What::Settling { how: Settlement::Reject, .. });
    let at_limit = |what| matches!(what, What::Moved { reason: acklab::sim::Reason::DeliveryLimit, .. });
    for (language, reject) in [
        (Language::Python, "basic_reject(method.delivery_tag, requeue=False)"),
        (Language::Node, "reject(message, false)"),
        (Language::Go, "Reject(false)"),
    ] {
        assert!(
            behind(&typo, language, |what| what == What::Heard(Belief::Returned)).contains("\"returned\"")
        );
        assert!(behind(&typo, language, |what| matches!(what, What::Dropped(_))).contains("mandatory"));
        assert!(behind(&poison, language, rejects).contains(reject));
        let limit = behind(&requeued, language, at_limit);
        assert!(
            limit.contains("x-delivery-limit") && limit.ends_with(" 2,") && !limit.contains('\n'),
            "{limit}"
        );
    }
}

#[test]
fn only_the_programs_of_a_cluster_have_several_addresses() {
    let of = |text: &str, language, side| sample(&read(text), language, side).text();
    for &language in Language::ALL {
        for &side in Side::ALL {
            assert!(!of("", language, side).contains("5673"));
            let three = of("broker.nodes = 3\npublisher.node = 2\nconsumer.node = 3", language, side);
            assert!(
                three.contains(":5673,amqp://localhost:5674\"") && !three.contains("group-size"),
                "{three}"
            );
            let first = if side == Side::Publisher { "start at node 2" } else { "start at node 3" };
            assert!(three.contains(first), "{three}");
        }
        assert!(
            of("broker.nodes = 5", language, Side::Consumer).contains("\"x-quorum-initial-group-size\": 5")
        );
    }
}

#[test]
fn a_consumer_suits_rabbitmq_4_3() {
    for (queue_type, has_timeout) in [("classic", false), ("quorum", true)] {
        let scenario = read(&format!("broker.queue-type = '{queue_type}'\nconsumer.on-failure = 'requeue'"));
        for &language in Language::ALL {
            let consumer = sample(&scenario, language, Side::Consumer);
            let has = |code: &str| consumer.lines.iter().any(|line| line.text.to_lowercase().contains(code));
            assert_eq!(has("x-consumer-timeout"), has_timeout);
            assert_eq!(consumer.notes.concat().contains("no ack timeout"), !has_timeout);
            assert!(has("reject(") && !has("nack("));
        }
    }
}

#[test]
fn a_consumer_names_a_wait_queue_for_each_rung_of_the_ladder() {
    for (settings, waits) in [
        ("backoff-base = '1s'", "500ms 1s 1500ms 2s 3s 4s"),
        ("backoff = 'none'", "0ms"),
        ("backoff = 'fixed'\nbackoff-base = '125ms'\njitter = 'none'", "125ms"),
        ("backoff-in = 'worker'", ""),
    ] {
        let scenario = read(&format!("[consumer]\n{settings}"));
        for &language in Language::ALL {
            let text = sample(&scenario, language, Side::Consumer).text();
            let named: Vec<&str> = text.split('"').filter_map(|it| it.strip_prefix("work.wait.")).collect();
            assert_eq!(named.join(" "), waits, "{settings}");
        }
    }
}

#[test]
fn the_key_lines_are_a_few_lines_of_the_whole_program() {
    for scenario in generate::sample(300) {
        for language in Language::offered(scenario.broker.kind) {
            for &side in Side::ALL {
                let whole = sample(&scenario, language, side);
                let key = whole.key_lines();
                let mut count = 0;
                for (line, number) in key.lines.iter().filter_map(|line| Some((line, line.number?))) {
                    assert_eq!(line.text.trim(), whole.lines[number - 1].text.trim());
                    count += 1;
                }
                // A service also shows its steps and its outbox.
                let most = if scenario.has_services() { 35 } else { 25 };
                assert!(count <= most && (count > 0 || whole.lines.is_empty()), "{count}:\n{}", key.text());
                assert!(!key.text().is_empty());
            }
        }
    }
}

#[test]
fn the_key_lines_of_the_usual_settings_are_ten_or_so_and_follow_a_change() {
    let usual = Scenario::default();
    for (side, changes) in [
        (
            Side::Publisher,
            "confirms=off mandatory=false persistent=false window=7 resend=false confirm-timeout=7s",
        ),
        (
            Side::Consumer,
            "ack=on-receipt on-failure=requeue prefetch=7 attempts=7 idempotent=false max-length=7 \
             consumer.timeout=7m consumer.timeout=none concurrency=7 on-give-up=ack on-repeat=ignore \
             single-active=true shutdown=abandon shutdown=stay-subscribed",
        ),
    ] {
        for &language in Language::ALL {
            let key = sample(&usual, language, side).key_lines();
            assert!(
                (8..=16).contains(&key.lines.iter().filter_map(|line| line.number).count()),
                "{}",
                key.text()
            );
            for change in changes.split(' ') {
                let changed = sample(&usual.with(&Change::parse(change).unwrap()), language, side);
                assert_ne!(changed.key_lines().text(), key.text(), "{change}");
            }
        }
    }
}

#[test]
fn the_command_prints_the_whole_program_unless_it_is_asked_for_the_key_lines() {
    let whole = sample(&Scenario::default(), Language::Python, Side::Publisher);
    assert_eq!(acklab("code -", "").1, whole.text());
    assert_eq!(acklab("code - --key-lines", "").1, whole.key_lines().text());
}

#[test]
fn a_sample_keeps_its_return_listener_and_says_so() {
    let (deaf, usual) = (read("publisher.return-listener = false"), Scenario::default());
    for &language in Language::ALL {
        let [deaf, usual] = [&deaf, &usual].map(|it| sample(it, language, Side::Publisher));
        assert_eq!(deaf.lines, usual.lines);
        assert!(deaf.notes.concat().contains("return listener") && usual.notes.is_empty());
    }
}

#[test]
fn a_users_text_reaches_a_program_only_as_a_string_literal() {
    let awkward =
        "\"'`\\\n\r\0\u{7f}\u{2028}\u{feff}\u{202e}${x} {y} %s */ «queue» @on ack @if false\n%end é😀";
    let literal =
        r#""\"'`\\\n\r\u0000\u007f\u2028\ufeff\u202e${x} {y} %s */ «queue» @on ack @if false\n%end é😀""#;
    let named = |name: &str| {
        let name = serde_json::to_string(name).unwrap().replace('\u{7f}', "\\u007f");
        read(&format!(
            "title = {name}\npublisher = {{ exchange = {name}, routing-key = {name} }}
            exchange = [{{ name = {name}, alternate = {name} }}]
            queue = [{{ name = {name}, dead-letter-exchange = {name}, dead-letter-key = {name} }}]
            binding = [{{ exchange = {name}, queue = {name}, key = {name} }}]"
        ))
    };
    for &language in Language::ALL {
        // The closing quote is left off, as `.dead` follows the name of the dead queue.
        let expected = both_sides(&named("NAME"), language).replace("\"NAME", &literal[..literal.len() - 1]);
        assert_eq!(both_sides(&named(awkward), language), expected);
    }
}

/// Two services. `payment` has more keys for the first.
fn shop(payment: &str) -> Scenario {
    read(&format!(
        "api = [{{ name = 'Card' }}, {{ name = 'Mail', idempotency-key = false }}]
        [[service]]\nname = 'Payment'\non = 'order.created'\n{payment}
        [[service]]\nname = 'Shipping'\non = 'paid'"
    ))
}

fn services(scenario: &Scenario, language: Language) -> [Sample; 2] {
    [0, 1].map(|group| Sample::new(&Setup::new(scenario.clone()), language, Side::Consumer, group))
}

#[test]
fn a_service_has_its_own_settings_and_queue() {
    let own = shop("prefetch = 77\nbackoff = 'fixed'\nbackoff-base = '125ms'\njitter = 'none'");
    for &language in Language::ALL {
        let [payment, shipping] = services(&own, language).map(|it| it.text());
        assert!(payment.contains("77") && payment.contains("\"Payment.wait.125ms\""), "{payment}");
        assert!(!payment.contains("Shipping.wait"), "{payment}");
        assert_eq!(shipping, services(&shop(""), language)[1].text());
    }
}

#[test]
fn the_key_lines_of_a_service_have_its_steps_in_order() {
    let scenario = shop("outbox = false\nsteps = ['call Mail', 'publish paid', 'ack', 'write', 'call Card']");
    for &language in Language::ALL {
        let text = services(&scenario, language)[0].key_lines().text();
        let mut rest = &text[..];
        for step in ["call(\"Mail\"", "publish(\"paid\"", "ack()", "write(", "call(\"Card\""] {
            let found = rest.split_once(step);
            rest = found.unwrap_or_else(|| panic!("{step} is out of place in\n{text}")).1;
        }
        let has_key =
            |api| text.lines().find(|line| line.contains(api)).unwrap().to_lowercase().contains("queue");
        assert!(has_key("\"Card\"") && !has_key("\"Mail\""), "{text}");
    }
}

#[test]
fn a_services_publish_is_behind_its_own_line_and_not_the_publishers() {
    for outbox in [false, true] {
        let scenario = shop(&format!("outbox = {outbox}\nsteps = ['write', 'publish paid', 'ack']"));
        let events = Recording::of(scenario.clone()).events;
        let sent = events.iter().find(|it| it.is_onward() && matches!(it.what, What::Published { .. }));
        for &language in Language::ALL {
            let ([payment, shipping], sent) = (services(&scenario, language), sent.unwrap());
            let line = &payment.lines[payment.lines_behind(sent)[0]].text;
            assert!(line.contains("publish(") || (outbox && line.contains("relay(")), "{line}");
            assert_eq!(payment.text().contains("relay"), outbox);
            assert!(shipping.lines_behind(sent).is_empty());
            assert!(sample(&scenario, language, Side::Publisher).lines_behind(sent).is_empty());
        }
    }
}

#[test]
fn the_names_of_services_apis_and_keys_reach_a_program_only_as_string_literals() {
    let named = |kind: &str, name: &str| {
        let [name, call, publish] =
            ["", "call ", "publish "].map(|verb| serde_json::to_string(&format!("{verb}{name}")).unwrap());
        read(&format!(
            "broker.kind = '{kind}'\npublisher.keys = [{name}]\napi = [{{ name = {name} }}]
            service = [{{ name = {name}, on = 'order.created', steps = [{call}, 'write', {publish}, 'ack'] }}]"
        ))
    };
    for kind in ["rabbitmq", "folders"] {
        for &language in Language::ALL {
            let expected =
                both_sides(&named(kind, "NAME"), language).replace("\"NAME", r#""N\"/../\nA«M»${E}"#);
            assert_eq!(both_sides(&named(kind, "N\"/../\nA«M»${E}"), language), expected);
        }
    }
}

#[test]
fn the_command_prints_the_service_that_is_named() {
    let (scenario, idle) = (shop(""), shop("count = 0").to_toml());
    let (shop, shipping) = (scenario.to_toml(), services(&scenario, Language::Python)[1].text());
    assert_eq!(acklab("code - --service Shipping", &shop).1, shipping);
    assert_eq!(acklab("code - --service Shipping", &idle).1, shipping);
    for (scenario, name, cause) in [
        (&*shop, "Post", "the scenario has `Payment`, `Shipping`"),
        (&idle, "Payment", "has no consumers"),
        ("", "Payment", "has a [[service]]"),
    ] {
        let (code, _, error) = acklab(&format!("code - --service {name}"), scenario);
        assert!(code == 2 && error.contains(cause), "{code} {error}");
    }
}

#[test]
fn amps_code_is_marked_as_not_run_and_follows_each_setting() {
    let code = |settings: &str| {
        let text =
            sample(&read(&format!("broker.kind = 'amps'\n{settings}")), Language::Go, Side::Publisher).text();
        assert!(text.starts_with("# Note: Not run."), "{text}");
        text
    };
    for (settings, present, absent) in [
        ("", "HAClient(\"orders-publisher\", \"publish.store\")", "add_ack_type"),
        ("publisher.outbox = false", "HAClient(\"orders-publisher\")", "publish.store"),
        ("amps.client = 'plain'", "AMPS.Client(", "HAClient"),
        ("amps.handler = 'failed-write'", "set_failed_write_handler", "last_chance"),
        ("amps.handler = 'last-chance'", "set_last_chance_message_handler", "failed_write"),
        ("amps.handler = 'none'", "No handler is set", "_handler("),
        ("amps.version = 4", "has no FailedWriteHandler", "failed_write"),
        ("amps.request-ack = 'every'", "add_ack_type(\"persisted\")", "if n"),
        ("amps.request-ack = 'first'", "if n == 1:", "completed"),
        ("amps = { request-ack = 1000, version = 4 }", "add_ack_type(\"completed\")", "if n == 1"),
        ("amps.request-ack = 1000", "if n % 1000 == 0:", "client.publish("),
    ] {
        let text = code(settings);
        assert!(text.contains(present) && !text.contains(absent), "{settings}:\n{text}");
    }
}

#[test]
fn the_command_prints_the_consumer_of_the_queue_that_is_named() {
    let two = "queue = [{ name = 'mail' }, { name = 'billing' }]";
    let (_, printed, _) = acklab("code - --language Go --side consumer --queue billing", two);
    assert!(printed.contains("const queue = \"billing\"\n"));
    for (scenario, option, cause) in [
        (two, "--queue=post", "no queue named `post` has consumers"),
        ("broker.kind = 'amps'", "--language=go", "only in Python"),
    ] {
        let (code, _, error) = acklab(&format!("code - {option}"), scenario);
        assert!(code == 2 && error.contains(cause), "{code} {error}");
    }
}
