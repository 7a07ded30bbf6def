//! `acklab test`, as far as it goes without a broker. `tests/real/check.sh` runs it with one.
#![cfg(unix)]

mod command;
#[path = "real/traffic.rs"]
mod traffic;

use std::net::TcpListener;

use acklab::real::broker::Addresses;
use acklab::real::judge::{Flaw, Judgement, Verdict};
use acklab::real::log::Seen;
use acklab::real::proxy::frames::{Assembler, HELD_BYTES_MAX, encode};
use acklab::real::proxy::tap::{Duty, LinkId, NO_QUEUE, Party, Step, Tap};
use acklab::real::{Fault, report};
use acklab::scenario::Promise::{NoDuplicates, NoLoss};
use amq_protocol::protocol::basic::{self, AMQPMethod as Basic};
use amq_protocol::protocol::{AMQPClass, confirm, connection, queue};
use command::acklab;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use traffic::{BODY, commands, judge, with_content};

/// A publisher, a worker and the broker, played by hand.
struct Play {
    tap: Tap,
    publisher: LinkId,
    worker: LinkId,
}

impl Play {
    fn new(fault: Option<Fault>) -> Play {
        let mut tap = traffic::tap(fault);
        Play { publisher: tap.open(Party::Publisher), worker: 0, tap }
    }

    fn client(&mut self, link: LinkId, bytes: &[u8]) -> Step {
        self.tap.client_sent(link, commands(bytes, 7).remove(0)).unwrap()
    }

    fn broker(&mut self, link: LinkId, bytes: &[u8]) -> Step {
        self.tap.broker_sent(link, commands(bytes, 7).remove(0)).unwrap()
    }

    fn consume(&mut self, queue: &str, no_ack: bool) {
        self.worker = self.tap.open(Party::Worker(0));
        self.client(
            self.worker,
            &plain(Basic::Consume(basic::Consume { queue: queue.into(), no_ack, ..Default::default() })),
        );
        self.broker(self.worker, &plain(Basic::ConsumeOk(basic::ConsumeOk { consumer_tag: "c".into() })));
    }

    fn ask_for_confirms(&mut self) {
        let select = AMQPClass::Confirm(confirm::AMQPMethod::Select(Default::default()));
        self.client(self.publisher, &encode(1, select).unwrap());
    }

    fn publish(&mut self, mandatory: bool, body: &[u8]) -> Step {
        let publish = basic::Publish {
            exchange: "shop".into(),
            routing_key: "order".into(),
            mandatory,
            immediate: false,
        };
        self.client(self.publisher, &with_content(1, Basic::Publish(publish), body))
    }

    fn confirm(&mut self, delivery_tag: u64) -> Step {
        self.broker(self.publisher, &plain(Basic::Ack(basic::Ack { delivery_tag, multiple: true })))
    }

    fn deliver(&mut self, redelivered: bool, body: &[u8]) -> Step {
        let deliver =
            basic::Deliver { consumer_tag: "c".into(), delivery_tag: 1, redelivered, ..Default::default() };
        self.broker(self.worker, &with_content(1, Basic::Deliver(deliver), body))
    }

    fn ack(&mut self) -> Step {
        self.client(self.worker, &plain(Basic::Ack(basic::Ack { delivery_tag: 1, multiple: false })))
    }

    fn count(&mut self, effects: u32) {
        self.tap.note(Seen::Counted { since: self.tap.log.entries.len(), effects });
    }

    fn end(&mut self, believes: bool, effects: u32) -> (Verdict, String) {
        self.tap.note(Seen::PublisherExited { believes });
        self.count(effects);
        let result = judge(&self.tap, None).results.remove(0);
        (result.verdict, result.why)
    }

    fn delivered(fault: Fault, no_ack: bool) -> Play {
        let mut play = Play::new(Some(fault));
        play.consume("orders", no_ack);
        play.publish(false, BODY);
        play.deliver(false, BODY);
        play
    }
}

fn plain(method: Basic) -> Vec<u8> {
    encode(1, AMQPClass::Basic(method)).unwrap()
}

#[test]
fn a_program_gets_the_runs_virtual_host_whichever_it_asks_for() {
    let open = |name: &str| {
        AMQPClass::Connection(connection::AMQPMethod::Open(connection::Open { virtual_host: name.into() }))
    };
    let mut play = Play::new(None);
    let step = play.client(play.publisher, &encode(0, open("production")).unwrap());
    assert_eq!(step.forward.unwrap().bytes(), encode(0, open("own")).unwrap());
}

#[test]
fn a_kill_after_the_ack_loses_the_message_only_if_the_work_was_still_to_come() {
    for (effects, verdict) in [(0, Verdict::Breaks(NoLoss, Flaw::EarlyAck)), (1, Verdict::Holds)] {
        let mut play = Play::delivered(Fault::KillAfterAck, false);
        assert!(matches!(play.ack(), Step { forward: Some(_), duty: Some(Duty::Kill(0)) }));
        play.count(effects);
        let (found, why) = play.end(true, effects);
        assert_eq!((found, why.contains("crashed before the work")), (verdict, effects == 0), "{why}");
    }
}

#[test]
fn a_lost_ack_repeats_the_work_unless_the_worker_skips_it() {
    for fault in [Fault::CutAck, Fault::KillBeforeAck] {
        for (effects, verdict) in
            [(2, Verdict::Breaks(NoDuplicates, Flaw::NotIdempotent)), (1, Verdict::Holds)]
        {
            let mut play = Play::delivered(fault, false);
            assert!(play.ack().forward.is_none());
            play.count(1);
            play.consume("orders", false);
            play.deliver(true, BODY);
            assert!(play.ack().forward.is_some(), "a fault strikes once");
            let (found, why) = play.end(true, effects);
            assert_eq!(found, verdict);
            assert!(why.starts_with("The ack for m1 was lost") && !why.contains("recorded"), "{why}");
        }
    }
}

#[test]
fn a_worker_that_skips_what_it_had_only_begun_loses_it() {
    let mut play = Play::delivered(Fault::KillMidway, false);
    play.tap.fires(Fault::KillMidway);
    play.tap.stop(0);
    play.count(0);
    play.consume("orders", false);
    play.deliver(true, BODY);
    play.ack();
    assert_eq!(play.end(true, 0).0, Verdict::Breaks(NoLoss, Flaw::SkipsUnfinished));
}

#[test]
fn automatic_acks_lose_a_delivery_and_leave_no_ack_to_cut() {
    for fault in [Fault::CutDelivery, Fault::KillAfterDelivery] {
        assert_eq!(Play::delivered(fault, true).end(true, 0).0, Verdict::Breaks(NoLoss, Flaw::AutoAck));
    }
    assert_eq!(Play::delivered(Fault::CutAck, true).end(true, 1).0, Verdict::NotApplicable);
}

#[test]
fn a_publish_that_goes_nowhere_is_lost_only_if_its_publisher_reports_success() {
    let cases = [
        (Fault::CutPublish, false, false, Flaw::NoConfirms),
        (Fault::CutPublish, true, false, Flaw::IgnoresFailure),
        (Fault::Nack, false, false, Flaw::NoConfirms),
        (Fault::Nack, true, false, Flaw::IgnoresFailure),
        (Fault::Unroutable, true, false, Flaw::NotMandatory),
        (Fault::Unroutable, true, true, Flaw::IgnoresReturn),
    ];
    for (fault, confirms, mandatory, flaw) in cases {
        for (believes, verdict) in [(true, Verdict::Breaks(NoLoss, flaw)), (false, Verdict::Holds)] {
            let mut play = Play::new(Some(fault));
            confirms.then(|| play.ask_for_confirms());
            play.publish(mandatory, BODY);
            assert_eq!(play.end(believes, 0).0, verdict, "{fault:?}");
        }
    }
}

#[test]
fn a_return_has_the_address_that_the_publisher_used() {
    let mut play = Play::new(Some(Fault::Unroutable));
    let diverted = play.publish(true, BODY).forward.unwrap();
    let sent = basic::Publish { routing_key: NO_QUEUE.into(), mandatory: true, ..Default::default() };
    assert_eq!(diverted.bytes(), with_content(1, Basic::Publish(sent), BODY));
    let returned = |exchange: &str, key: &str| {
        let method =
            basic::Return { exchange: exchange.into(), routing_key: key.into(), ..Default::default() };
        with_content(1, Basic::Return(method), BODY)
    };
    assert_eq!(
        play.broker(play.publisher, &returned("", NO_QUEUE)).forward.unwrap().bytes(),
        returned("shop", "order")
    );
}

#[test]
fn only_the_messages_own_confirm_is_cut() {
    let mut play = Play::new(Some(Fault::CutConfirm));
    play.ask_for_confirms();
    play.publish(false, b"hello");
    play.publish(false, BODY);
    assert!(play.confirm(1).forward.is_some());
    assert!(matches!(play.confirm(2), Step { forward: None, duty: Some(Duty::Cut) }));
}

#[test]
fn a_monitoring_event_that_repeats_the_id_is_not_the_message() {
    let mut play = Play::new(Some(Fault::CutDelivery));
    let declare = queue::Declare { queue: "events".into(), auto_delete: true, ..Default::default() };
    play.client(play.publisher, &encode(1, AMQPClass::Queue(queue::AMQPMethod::Declare(declare))).unwrap());
    play.consume("events", false);
    play.publish(false, BODY);
    assert!(play.tap.work_queues_of(0).is_empty());
    assert!(play.deliver(false, b"task 123456789 received").forward.is_some());
    assert!(!play.tap.has_unacked());
    play.consume("orders", false);
    assert!(play.deliver(false, BODY).forward.is_none());
}

#[test]
fn a_frame_over_the_limit_is_refused_before_it_has_come() {
    for start in [[&[3, 0, 1][..], &(HELD_BYTES_MAX as u32).to_be_bytes()].concat(), b"HTTP/1.1 400".to_vec()]
    {
        let mut assembler = Assembler::default();
        assembler.push(&start);
        assert!(assembler.pop().is_err());
    }
}

#[test]
fn a_queues_name_stays_text_in_every_report() {
    const NAME: &str = "</summary><script>x</script> | *a* `b` ]]>";
    let mut play = Play::delivered(Fault::KillAfterAck, false);
    play.ack();
    play.count(0);
    play.end(true, 0);
    let mut judgement: Judgement = judge(&play.tap, None);
    judgement.results[0].queue = Some(NAME.into());
    judgement.results.extend(judge(&play.tap, Some(NAME)).results);
    assert_eq!(report::html(&judgement).matches("<script>").count(), 1);
    let mut xml = Vec::new();
    report::junit(&judgement, &mut xml).unwrap();
    let xml = String::from_utf8(xml).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let failure = document.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert!(failure.parent().unwrap().attribute("name").unwrap().contains(NAME));
    let (markdown, mut text) = (report::markdown(&judgement), String::new());
    for event in pulldown_cmark::Parser::new_ext(&markdown, pulldown_cmark::Options::ENABLE_TABLES) {
        use pulldown_cmark::Event::{Code, Text};
        text.extend(if let Text(piece) | Code(piece) = event { Some(piece.to_string()) } else { None });
    }
    assert_eq!(text.matches(NAME).count(), 3, "{markdown}");
    assert!(text.contains("add --kinds kill-after-ack."), "{markdown}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1_500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_ledgers_verdict_follows_from_the_exit_status_and_the_count_whatever_the_traffic(bytes in vec(any::<u8>(), 2..120)) {
        traffic::check_traffic(&bytes, bytes[0] < 12);
    }

    #[test]
    fn damaged_frames_are_read_alike_however_they_are_cut_up(damage in vec((0..200_usize, any::<u8>()), 0..4)) {
        let mut bytes = with_content(1, Basic::Publish(Default::default()), BODY).repeat(3);
        damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        traffic::check_framing(&bytes);
    }
}

/// Runs the command against a port of this test's own, which hangs up on every connection.
fn refusal(options: &str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || listener.incoming().for_each(drop));
    let mut options = options.replace("ADDRESS", &address.to_string());
    if !options.contains("--broker") {
        options += &format!(" --broker amqp://ann:hunter2@{address}");
    }
    let (code, out, error) = acklab(
        &format!("test --worker true --publish true --effects true --management http://{address} {options}"),
        "{}",
    );
    assert_eq!((code, &*out), (2, ""), "{error}");
    assert!(!error.contains("hunter2"), "{error}");
    error
}

#[test]
fn with_no_broker_one_message_says_how_to_start_one() {
    let error = refusal("");
    assert!(error.contains("No RabbitMQ answers") && error.contains("docker run"), "{error}");
    assert_eq!(error.lines().count(), 1);
}

#[test]
fn a_report_has_the_error_when_nothing_could_be_tested() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.xml");
    for (options, cause) in [
        ("", "No RabbitMQ answers"),
        ("--kinds nak", "there is no fault"),
        ("--broker ann:hunter2@ADDRESS", "takes a URL"),
    ] {
        refusal(&format!("{options} --report '{}'", path.display()));
        let xml = std::fs::read_to_string(&path).unwrap();
        let document = roxmltree::Document::parse(&xml).unwrap();
        let error = document.descendants().find(|node| node.has_tag_name("error")).unwrap();
        assert!(error.attribute("message").unwrap().contains(cause) && !xml.contains("hunter2"), "{xml}");
    }
}

#[test]
fn a_password_that_contains_the_other_is_hidden_whole() {
    let addresses =
        Addresses::parse("amqp://ann:hunter@127.0.0.1", Some("http://bo:hunter%2F42@127.0.0.1")).unwrap();
    assert_eq!(addresses.redact("hunter, hunter/42, hunter%2F42"), "***, ***, ***");
}

#[test]
fn a_fault_is_named_as_loosely_as_in_a_file() {
    assert_eq!(Fault::named(" Kill_After_Ack"), [Fault::KillAfterAck]);
    assert_eq!(Fault::named("cut_consumer"), [Fault::CutDelivery, Fault::CutAck]);
}

#[test]
fn a_port_that_is_silent_or_speaks_http_is_named_as_such() {
    for (answer, cause) in [("", "timed out"), ("HTTP/1.1 400 Bad Request\r\n\r\n", "speaks HTTP")] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let server = std::thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            std::io::Write::write_all(&mut stream, answer.as_bytes()).unwrap();
            stream
        });
        let timeout = if answer.is_empty() { "200ms" } else { "1m" };
        let error = refusal(&format!("--broker amqp://{address} --timeout {timeout}"));
        assert!(error.contains(cause), "{error}");
        drop(server.join());
    }
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    let cases = [
        ("--kinds nack,kill-midwya", "the nearest is `kill-midway`"),
        ("--kinds ''", "there is no fault"),
        ("--broker amqps://ann:hunter2@ADDRESS", "TLS"),
        ("--broker ann:hunter2@ADDRESS", "takes a URL"),
        ("--broker amqp://ADDRESS/hunter2@ADDRESS", "%2F"),
        ("--timeout 30", "with its unit"),
        ("--jobs 0", "1..=64"),
        ("--report out.pdf", "ends in .html"),
        ("--report no/such/out.xml", "no such folder"),
        ("--definitions -", "-: "),
        (&"--worker true ".repeat(8), "at most 8"),
    ];
    for (options, cause) in cases {
        let error = refusal(options);
        assert!(error.contains(cause), "{options}: {error}");
    }
}

#[test]
fn the_page_gets_none_of_its_words() {
    let catalogue = "one = 1\nreal-title =\n    Real\n    .fix = Mend\ntwo = 2\n";
    assert_eq!(acklab::words::for_the_page(catalogue), "one = 1\ntwo = 2\n");
    let starts_a_message = |line: &&str| line.starts_with(char::is_alphabetic);
    assert!(
        include_str!("../locales/en/real.ftl")
            .lines()
            .filter(starts_a_message)
            .all(|it| it.starts_with("real-"))
    );
}

#[test]
fn the_help_and_the_manual_name_every_fault() {
    let (help, manual) = (acklab("test --help", "").1, include_str!("../docs/test.md"));
    for word in Fault::ALL.map(Fault::word) {
        assert!(help.contains(word) && manual.contains(&format!("| `{word}` |")), "{word}");
    }
}
