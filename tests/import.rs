//! Imports the exports that `tests/rabbitmq/export.py` took from a real RabbitMQ, and small ones made here.

mod command;

use std::collections::BTreeMap;

use acklab::analysis::{Recording, Run};
use acklab::import::{Definitions, EXPORT_BYTES_MAX, Import, Wish};
use acklab::scenario::{Belief, Confirms, Fate, Overflow, QueueType, Scenario};
use acklab::sim::{Place, What};
use command::acklab;
use serde_json::{Value, json};

const SHOP: &str = include_str!("rabbitmq/exports/shop.json");
const SHOP_BY_CTL: &str = include_str!("rabbitmq/exports/shop-ctl.json");
const SHOP_VHOST: &str = include_str!("rabbitmq/exports/shop-vhost.json");
const THOUSAND: &str = include_str!("rabbitmq/exports/thousand.json");

fn try_route(export: &str, exchange: &str, key: &str) -> Result<Import, String> {
    let wish = Wish { vhost: None, exchange: Some(exchange.into()), routing_key: Some(key.into()) };
    Definitions::parse(export)?.import(&wish)
}

fn route(export: &str, exchange: &str, key: &str) -> Import {
    try_route(export, exchange, key).unwrap()
}

fn unaided(export: &Value) -> Import {
    Definitions::parse(&export.to_string()).unwrap().import(&Wish::default()).unwrap()
}

fn queue_names(import: &Import) -> Vec<&str> {
    let mut names: Vec<&str> = import.scenario.queues.iter().map(|queue| queue.name.as_str()).collect();
    names.sort_unstable();
    names
}

/// Publishes as the recorder did, and returns the answers and the queues' lengths in its form.
fn observe(mut scenario: Scenario, messages: usize) -> (Value, Value) {
    let publisher = &mut scenario.publisher;
    (publisher.messages, publisher.confirms) = (messages as u32, Confirms::Each);
    (publisher.resend, publisher.mandatory) = (false, false);
    scenario.queues.iter_mut().for_each(|queue| queue.consumers = 0);
    let recording = Recording::of(scenario);
    let (names, mut ready) = (recording.run.sim.queue_names(), BTreeMap::<&str, i32>::new());
    let mut last_queue = BTreeMap::<_, usize>::new();
    for event in &recording.events {
        if let What::Moved { line, queue, from, to, .. } = event.what {
            if from != Place::Nowhere {
                *ready.entry(&*names[last_queue[&(event.message, line)]]).or_default() -= 1;
            }
            if to != Place::Nowhere {
                *ready.entry(&*names[usize::from(queue)]).or_default() += 1;
                last_queue.insert((event.message, line), usize::from(queue));
            }
        }
    }
    // The recorder does not count the stream.
    ready.retain(|name, count| *count > 0 && *name != "audit");
    let ledger = recording.ledger();
    let answer = |id| if ledger.outcome(id).believed == Belief::Confirmed { "ack" } else { "nack" };
    (ledger.ids().map(answer).collect(), json!(ready))
}

#[test]
fn each_kind_of_export_behaves_as_the_broker_that_wrote_it_did() {
    let observed: Vec<Value> = serde_json::from_str(include_str!("rabbitmq/exports/observed.json")).unwrap();
    assert!(observed.len() > 10);
    for (export, seen) in
        [SHOP, SHOP_BY_CTL, SHOP_VHOST].into_iter().flat_map(|it| observed.iter().map(move |seen| (it, seen)))
    {
        let import = route(export, seen["exchange"].as_str().unwrap(), seen["key"].as_str().unwrap());
        let simulated = observe(import.scenario, seen["answers"].as_array().unwrap().len());
        assert_eq!(simulated, (seen["answers"].clone(), seen["ready"].clone()), "{}", import.text);
        assert_eq!(import.vhost.taken, "shop");
    }
}

#[test]
fn only_what_the_route_reaches_is_kept_with_its_dead_letter_and_alternate_chains() {
    let import = route(SHOP, "orders", "order.paid");
    assert_eq!(queue_names(&import), ["audit", "billing", "billing.retry", "parked", "shipping", "strays"]);
    assert!(!import.text.contains("europe"));
    // The alternate is there for the fault that needs it.
    let unbound = Scenario::from_toml(&(import.text + "[[action]]\ndo = 'unbind'")).unwrap();
    assert_eq!(observe(unbound, 1).1, json!({"strays": 1}));
    assert_eq!(queue_names(&route(SHOP, "orders", "region.us")), ["strays"]);
}

#[test]
fn what_is_absent_takes_rabbitmqs_default() {
    let queues = json!([{"name": "plain"}, {"name": "quorum", "arguments": {"x-queue-type": "quorum"}}]);
    let export = json!({"queues": queues}).to_string();
    let (plain, quorum) = (route(&export, "", "plain").scenario, route(&export, "", "quorum").scenario);
    let queue = &plain.queues[0];
    assert_eq!(
        (queue.kind, queue.overflow, queue.dead_letter),
        (QueueType::Classic, Overflow::DropHead, false)
    );
    assert_eq!((quorum.queues[0].delivery_limit, quorum.queues[0].at_least_once), (Some(20), false));
    assert_eq!(plain.consumer.timeout, Some(30 * 60 * 1_000_000));
}

#[test]
fn the_vhosts_default_type_is_for_durable_queues_that_name_none() {
    let export = json!({
        "vhosts": [{"name": "/", "metadata": {"default_queue_type": "quorum"}}],
        "queues": [{"name": "lasting", "arguments": []}, {"name": "brief", "durable": false}, {"name": "typed", "type": "classic"}],
    });
    let kinds = ["lasting", "brief", "typed"]
        .map(|name| route(&export.to_string(), "", name).scenario.queues[0].kind);
    assert_eq!(kinds, [QueueType::Quorum, QueueType::Classic, QueueType::Classic]);
}

#[test]
fn what_is_not_modelled_is_listed() {
    for (exchange, key, note) in [
        ("orders", "order.paid", "`shipping`: `single-active-consumer`"),
        ("orders", "order.paid", "`audit`: the type `stream`"),
        ("orders", "typo", "`strays`: `max-priority`"),
        ("orders", "tagged.red", "`by-header`: where this exchange sends messages"),
        ("limits", "unfit.classic", "policy `unfit` is not applied"),
    ] {
        let text = route(SHOP, exchange, key).text;
        assert!(text.contains(note), "{text}");
    }
}

#[test]
fn a_name_that_leads_nowhere_is_pointed_out() {
    let bind = |queue| json!({"source": "x", "destination": queue, "destination_type": "queue"});
    let import = unaided(&json!({
        "exchanges": [{"name": "x", "type": "fanout"}],
        "queues": [{"name": "q", "arguments": {"x-dead-letter-exchange": "dlx", "max-length": 1}}],
        "bindings": [bind("q"), bind("gone")],
    }));
    for note in [
        "`dlx` is not in the export",
        "queues that are not in the export",
        "ignores the argument `max-length`",
    ] {
        assert!(import.text.contains(note), "{}", import.text);
    }
}

#[test]
fn an_unroutable_key_gives_a_scenario_that_shows_the_return() {
    let import = route(SHOP, "limits", "typo");
    assert!(import.text.contains("reaches no queue"));
    assert_eq!(Run::finished(import.scenario).ledger.outcome(1).believed, Belief::Returned);
}

#[test]
fn no_user_hash_or_shovel_password_reaches_a_scenario() {
    let mut export: Value = serde_json::from_str(SHOP).unwrap();
    let shovel = json!({"component": "shovel", "vhost": "shop", "name": "copy", "value": {"src-uri": "amqp://app:hunter2@host"}});
    export["parameters"].as_array_mut().unwrap().push(shovel);
    let text = unaided(&export).text;
    assert!(text.contains("`shovel` parameters") && !text.contains("hunter2") && !text.contains("guest"));
    for user in export["users"].as_array().unwrap() {
        assert!(!text.contains(user["password_hash"].as_str().unwrap()));
    }
}

#[test]
fn a_thousand_queues_give_a_narrow_route_or_all_of_them() {
    assert_eq!(queue_names(&route(THOUSAND, "events", "r3.u7.moved")), ["r3.u7", "r3.u99"]);
    let everyone = route(THOUSAND, "everyone", "");
    assert_eq!(everyone.scenario.queues.len(), 1_000);
    let outcome = Run::finished(everyone.scenario).ledger.outcome(5);
    assert_eq!(outcome.fate, Fate::Done);
}

#[test]
fn with_no_options_it_starts_where_publishers_do() {
    let bind = |source, queue, key| json!({"source": source, "destination": queue, "destination_type": "queue", "routing_key": key});
    let mut export = json!({
        "exchanges": [{"name": "again", "type": "fanout"}, {"name": "work", "type": "topic"}],
        "queues": [
            {"name": "delay", "arguments": {"x-dead-letter-exchange": "work", "x-message-ttl": 1000}},
            {"name": "jobs", "arguments": {"x-dead-letter-exchange": "again"}},
        ],
        "bindings": [bind("again", "delay", ""), bind("work", "jobs", "job.*")],
    });
    let import = unaided(&export);
    assert_eq!([&import.exchange.taken, &import.routing_key.taken], ["work", "job.any"]);
    assert!(import.text.contains("chosen for you; there is also '', `again`"), "{}", import.text);
    assert_eq!(Run::finished(import.scenario).ledger.outcome(1).fate, Fate::Done);

    export["bindings"].as_array_mut().unwrap().pop();
    let import = unaided(&export);
    assert_eq!([&import.exchange.taken, &import.routing_key.taken], ["", "jobs"]);
}

#[test]
fn an_exchange_that_it_could_not_start_at_is_named() {
    let bind = |source| json!({"source": source, "destination": "q", "destination_type": "queue"});
    let export = json!({
        "exchanges": [{"name": "tagged", "type": "headers"}],
        "queues": [{"name": "q"}],
        "bindings": [bind("tagged"), bind("unlisted")],
    });
    let text = unaided(&export).text;
    assert!(text.contains("`tagged`: publishing to this exchange, as its type is `headers`"), "{text}");
    assert!(text.contains("`unlisted`: publishing to this exchange, as the export leaves it out"), "{text}");
    assert!(!text.contains("amq.headers") && !route(&export.to_string(), "", "q").text.contains("tagged"));
}

#[test]
fn the_options_in_the_comments_give_the_same_route_in_a_shell() {
    let export = json!({"queues": [{"name": "it's `true` $HOME"}]});
    let import = unaided(&export);
    let options = import.text.lines().filter_map(|line| line.strip_prefix("#   --"));
    let options: String = options.map(|it| format!(" --{}", it.split(" (chosen").next().unwrap())).collect();
    let (_, again, error) = acklab(&format!("import -{options}"), export.to_string());
    assert_eq!(Scenario::from_toml(&again).unwrap(), import.scenario, "{error}");
}

#[test]
fn a_name_cannot_break_out_of_a_comment() {
    let name = "q\n[[action]]\ndo = \"purge\"\n# \u{1b}[31m";
    let import = unaided(&json!({"queues": [{"name": name, "auto_delete": true}]}));
    assert_eq!((import.scenario.actions.len(), queue_names(&import)), (0, vec![name]));
    assert!(!import.text.contains('\u{1b}'));
}

#[test]
fn each_mistake_is_named() {
    let bad_ttl = json!({"queues": [{"name": "q", "arguments": {"x-message-ttl": "soon"}}]}).to_string();
    let bad_strategy =
        json!({"queues": [{"name": "q", "arguments": {"x-dead-letter-strategy": "at_least_once"}}]})
            .to_string();
    let bad_policy = json!({"queues": [{"name": "q"}], "policies": [{"pattern": "", "apply-to": "queue", "definition": {}}]}).to_string();
    for (export, exchange, cause) in [
        (SHOP, "odrers", "the nearest is `orders`"),
        (SHOP, "by-header", "its type is `headers`"),
        (&SHOP[..500], "", "not JSON"),
        ("title = 1", "", "not a definitions export"),
        ("{}", "", "no queue and no exchange"),
        (r#"{"queues": [{}]}"#, "", "missing field `name` at line 1"),
        (&bad_ttl, "", "message-ttl must be a whole number"),
        (&bad_strategy, "", "dead-letter-strategy must be at-most-once or at-least-once"),
        (&bad_policy, "", "unknown variant `queue`, expected one of `all`"),
        (&" ".repeat(EXPORT_BYTES_MAX + 1), "", "size limit"),
    ] {
        let error = try_route(export, exchange, "q").unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_command_prints_what_run_takes_and_exits_2_on_a_mistake() {
    let saved_on_windows = format!("\u{feff}{SHOP}\r\n");
    let (code, imported, _) = acklab("import -", saved_on_windows);
    assert_eq!(code, 0);
    let (_, report, _) = acklab("run - --json", imported);
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["messages"][0]["fate"], "done");

    let (code, _, error) = acklab("import - --vhost shpo", SHOP);
    assert!(code == 2 && error.contains("the nearest is `shop`"), "{code} {error}");
}
