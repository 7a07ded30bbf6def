//! The stage shows what the ledger knows, at every instant.

mod generate;

use acklab::diagram::markup::Svg;
use acklab::ledger::Outcome;
use acklab::run::{Ending, Mark, Recording, Scene};
use acklab::scenario::{Fate, Scenario, Verb};
use acklab::session::{Command, Member, Session};
use acklab::sim::{Event, Node, Place, Reason, What};
use acklab::stage::Spot;
use proptest::prelude::*;

fn count(scene: &Scene, test: fn(Spot) -> bool) -> usize {
    scene.objects.piles().filter(|(spot, ..)| test(*spot)).map(|(_, count, _)| count).sum()
}

fn open(text: &str) -> Session {
    let mut session = Session::default();
    session.apply(Command::Open(text.into())).unwrap();
    session.apply(Command::Finish).unwrap();
    session
}

fn told(session: &Session, heading: &str) -> String {
    session.stage(700).description().into_iter().find(|(it, _)| it == heading).unwrap().1
}

fn texts(shape: &Svg) -> Vec<String> {
    [shape.text.clone()]
        .into_iter()
        .chain(shape.children.iter().flat_map(texts))
        .filter(|it| !it.is_empty())
        .collect()
}

proptest! {
    #![proptest_config(generate::seeded(300))]

    #[test]
    fn the_folders_have_one_object_for_each_copy_and_each_lost_message_lies_on_the_floor(scenario in generate::any_scenario()) {
        let (text, recording) = (scenario.to_toml(), Recording::of(scenario));
        prop_assume!(recording.events.len() < 5_000);
        let mut scene = Scene::new(&recording);
        // A service with no write has a letter in done/ for each time that its handler got to its end.
        let has_no_write = |line: u16| !recording.run.sim.setup().group(line).writes;
        let is_handled = |event: &&Event| event.what == What::Handled && event.line.is_some_and(has_no_write);
        let mut handled = 0;
        for position in 1..=recording.events.len() {
            scene.seek(&recording, position, &|| false);
            handled += recording.events[position - 1..position].iter().filter(is_handled).count();
            let lines = || scene.ledger.ids().flat_map(|id| scene.ledger.lines(id));
            let copies = |place| lines().map(|line| usize::from(line.copies(place))).sum::<usize>();
            prop_assert_eq!(count(&scene, |it| matches!(it, Spot::Inbox(_))), copies(Place::Inbox), "{}", text);
            prop_assert_eq!(count(&scene, |it| matches!(it, Spot::Waiting(_))), copies(Place::Waiting) + copies(Place::Held), "{}", text);
            prop_assert_eq!(count(&scene, |it| matches!(it, Spot::Processing(_))), copies(Place::Processing), "{}", text);
            prop_assert_eq!(count(&scene, |it| matches!(it, Spot::Dead(_))), copies(Place::Dead), "{}", text);
            prop_assert!(count(&scene, |it| matches!(it, Spot::Done(_))) <= scene.writes as usize + handled, "{}", text);
        }
        let ledger = recording.ledger();
        let is_over = |id| ledger.meets(id, |it| it.fate != Fate::Stuck) && !ledger.meets(id, |it| it.fate == Fate::Stuck);
        if recording.ending() == Ending::Rest && ledger.ids().all(is_over) {
            let under_way = |it| matches!(it, Spot::Wire { .. } | Spot::Door | Spot::Hand(_));
            prop_assert_eq!(count(&scene, under_way), 0, "{}", text);
            // What waits behind a handler that hangs stays there, though another copy may be done.
            let hangs = recording.events.iter().any(|it| matches!(it.what, What::Interrupted { reason: Reason::Hung, .. }));
            prop_assert!(hangs || count(&scene, |it| matches!(it, Spot::Buffer(_))) == 0, "{}", text);
            if scene.count(Mark::Dead) == 0 {
                prop_assert_eq!(count(&scene, |it| matches!(it, Spot::Done(_))), scene.writes as usize + handled, "{}", text);
            }
            // One whose write was done and whose call was skipped is in done/, and its row tells of the loss.
            let is_undone = |outcome: Outcome| (outcome.fate, outcome.worked) == (Fate::Lost, 0);
            let is_gone = |id: &u32| ledger.queues_of(*id).all(|queue| is_undone(ledger.outcome_in(*id, Some(queue))));
            let gone = ledger.ids().filter(|id| scene.has(*id, Mark::Lost)).filter(is_gone).count();
            prop_assert!(count(&scene, |it| matches!(it, Spot::Floor { for_good: true, .. })) >= gone, "{}", text);
        }
    }

    #[test]
    fn the_picture_rewinds_exactly_at_any_width(scenario in generate::any_scenario(), width in 300..1400, share in 0..100usize) {
        let mut session = open(&scenario.to_toml());
        let shown = session.replay.diagram.rows.len().min(200) * share / 100;
        session.apply(Command::Seek(shown)).unwrap();
        let rewound = session.stage(width).picture();
        session.apply(Command::Seek(0)).unwrap();
        (0..shown).for_each(|_| session.apply(Command::Forward).unwrap());
        prop_assert!(session.stage(width).picture() == rewound);
    }
}

const CUT: &str = "publisher.confirms = 'off'\n[[action]]\ndo = 'cut-publisher'\nmessage = 1\nwhen = 'sent'";

#[test]
fn a_message_that_is_cut_off_falls_from_the_wire_while_it_is_believed_sent() {
    let mut session = open(CUT);
    let fallen = Spot::Floor { node: Node::PUBLISHER, off_wire: true, for_good: true };
    assert!(
        session.scene.objects.piles().any(|(spot, count, it)| (spot, count, it[0].message) == (fallen, 1, 1))
    );
    assert_eq!(told(&session, "Publisher believes"), "sent: m1, m2, m3, m4, m5");
    assert!(told(&session, "What happened").ends_with("✕ lost: m1"));
    let is_cut = |shown| {
        session.apply(Command::Seek(shown)).unwrap();
        texts(&session.stage(700).picture()).contains(&"cut".to_owned())
    };
    let mut states = Vec::from_iter((0..60).map(is_cut));
    states.dedup();
    assert_eq!(states, [false, true, false]);
}

/// How far from the left each shape whose class begins so is drawn.
fn xs(shape: &Svg, class: &str, left: i32) -> Vec<i32> {
    let attribute = |name| shape.attributes.iter().find(|(it, _)| *it == name).map_or("", |(_, value)| value);
    let moved = attribute("transform").strip_prefix("translate(").and_then(|it| it.split(' ').next());
    let x = left + moved.map_or(0, |it| it.parse().unwrap());
    let own = attribute("class").starts_with(class).then_some(x);
    own.into_iter().chain(shape.children.iter().flat_map(|child| xs(child, class, x))).collect()
}

#[test]
fn losses_in_several_places_cover_no_number_and_no_tag() {
    let faults = [("cut-publisher", "sent"), ("cut-consumer", "delivering"), ("crash-consumer", "delivered")];
    let thrice = faults.into_iter().flat_map(|fault| [fault; 3]).chain([("unbind", "received")]);
    let actions = (1..).zip(thrice).map(|(message, (verb, moment))| {
        format!("[[action]]\ndo = '{verb}'\nmessage = {message}\nwhen = '{moment}'\n")
    });
    let session = open(&format!(
        "publisher = {{ confirms = 'off', interval = '20s', mandatory = false, messages = 12 }}\n\
         consumer.ack = 'on-receipt'\n{}",
        String::from_iter(actions)
    ));
    // The three deliveries that are cut off fall too, but come again.
    assert_eq!(session.scene.count(Mark::Lost), 9);
    for width in (320..1400).step_by(10) {
        let picture = session.stage(width).picture();
        // A letter is 24 wide and its number up to 16. The tag is 50 wide.
        for (class, apart) in [("fallen", 20), ("tag bad solid", 50)] {
            let mut xs = xs(&picture, class, 0);
            xs.sort_unstable();
            assert!(
                xs.len() >= 2 && xs.windows(2).all(|it| it[1] - it[0] >= apart),
                "{class} at {width}: {xs:?}"
            );
            assert!(xs.iter().all(|x| (10..width - 10).contains(x)), "{class} at {width}: {xs:?}");
        }
    }
}

#[test]
fn work_that_is_done_twice_leaves_two_objects() {
    let session = open(
        "publisher.messages = 1\nconsumer.idempotent = false\n[[action]]\ndo = 'crash-consumer'\nmessage = 1\nwhen = 'worked'",
    );
    assert_eq!(told(&session, "done/"), "m1, m1");
}

#[test]
fn a_delivery_that_outlasts_a_cut_is_worked_without_taking_a_copy_from_the_queue() {
    let session = open(
        "broker.nodes = 3\npublisher.messages = 1\nconsumer = { node = 2, idempotent = false }\n\
         action = [{ do = 'isolate', node = 2, message = 1, when = 'received', for = '100s' }]",
    );
    assert_eq!(told(&session, "done/"), "m1, m1");
    assert_eq!(told(&session, "inbox/"), told(&open(""), "inbox/"));
}

#[test]
fn a_thousand_messages_are_a_pile_with_a_count() {
    let picture = open("publisher.messages = 1000").stage(700).picture();
    assert!(texts(&picture).contains(&"×1,000".to_owned()));
    assert!(texts(&picture).len() < 40);
}

#[test]
fn a_dead_message_opens_as_a_file_and_is_redriven_by_itself() {
    let poison = |id| format!("[[action]]\ndo = 'poison'\nmessage = {id}\n");
    let mut session = open(&(poison(1) + &poison(2)));
    for command in [Command::Arm(Verb::Fix, None), Command::Finish, Command::Select(Some(2))] {
        session.apply(command).unwrap();
    }
    let file = session.stage(700).file().unwrap();
    assert_eq!((file.path.as_str(), Some(file.attempts)), ("dead/m2", session.scenario().consumer.attempts));
    assert!(file.last_error.unwrap().contains("m2"));
    session.apply(Command::Redrive(2)).unwrap();
    assert_eq!([1, 2].map(|id| session.recording().ledger().outcome(id).fate), [Fate::Dead, Fate::Done]);
}

#[test]
fn a_letter_has_the_last_number_in_its_name() {
    let names = Scenario::from_toml("names.messages = ['v2 order 12 again', 'refund']").unwrap().names;
    assert_eq!([1, 2, 3].map(|id| names.number(id)), [12, 2, 3]);
}

#[test]
fn a_long_name_is_whole_on_a_phone() {
    let words = texts(&open("names.publisher = 'Payment service'").stage(340).picture());
    assert!(words.windows(2).any(|pair| pair == ["Payment", "service"]), "{words:?}");
}

#[test]
fn with_two_lanes_a_queued_message_is_no_failure() {
    let session = open("consumer.count = 0\nview.lanes = ['publisher', 'broker']");
    assert_eq!(session.stage(700).canvas.lanes(), [Node::PUBLISHER, Node::BROKER]);
    assert_eq!(session.caption(), ("The end: 5 in the queue.".to_owned(), Vec::new()));
    assert!(session.listing().entries.iter().all(|entry| entry.truth.tone == "good"));
    let error = Scenario::from_toml("view.lanes = ['publisher']").unwrap_err().to_string();
    assert!(error.contains("broker"), "{error}");
}

#[test]
fn a_message_that_is_acked_and_then_lost_in_a_crash_falls_once() {
    let session = open(
        "publisher.messages = 1\nconsumer.ack = 'on-receipt'\n[[action]]\ndo = 'crash-consumer'\nmessage = 1\nwhen = 'delivered'",
    );
    assert_eq!(told(&session, "Fallen"), "m1");
}

const SYSTEM: &str = include_str!("inputs/system.toml");

/// What is told under a heading at each row in turn, without repeats.
fn told_throughout(session: &mut Session, heading: &str) -> Vec<String> {
    session.apply(Command::Seek(0)).unwrap();
    let mut all = Vec::new();
    while !session.is_finished() {
        session.apply(Command::Forward).unwrap();
        all.push(told(session, heading));
    }
    all.dedup();
    all
}

#[test]
fn each_service_has_a_row_with_its_own_writes_calls_and_losses() {
    let session = open(SYSTEM);
    assert_eq!(told(&session, "Payment"), "idle; 3 writes");
    assert_eq!(told(&session, "Shipping ×2"), "idle; 2 writes; ✕ lost: m1");
    assert_eq!(told(&session, "Card"), "4 calls have taken effect");
    for width in [340, 700, 1280] {
        let words = texts(&session.stage(width).picture());
        for word in ["Orders", "Payment", "Shipping ×2", "Notifications", "Analytics", "Card ×4", "Email ×2"]
        {
            assert!(words.contains(&word.to_owned()), "{word} at {width}: {words:?}");
        }
    }
}

#[test]
fn a_publish_waits_in_the_outbox_and_a_delivery_in_the_buffer() {
    let mut session = open(SYSTEM);
    let orders = told_throughout(&mut session, "Orders");
    assert!(orders.iter().any(|it| it.ends_with("1 write; in the outbox: m1")), "{orders:?}");
    assert_eq!(orders.last().unwrap(), "idle; 3 writes");
    assert!(told_throughout(&mut session, "Payment").iter().all(|it| !it.contains("outbox")));
    assert!(
        told_throughout(&mut session, "Analytics")
            .iter()
            .any(|it| it.contains("has m1; in the buffer: m2, m3"))
    );
}

#[test]
fn a_deploy_a_lost_reply_and_an_outage_are_seen_where_they_happen_and_then_end() {
    let mut session = open(SYSTEM);
    let faults =
        [(Verb::Deploy, Member::Service("Orders".into())), (Verb::Outage, Member::Api("Email".into()))];
    for (verb, member) in faults {
        session.apply(Command::Aim(verb, None, member)).unwrap();
        session.apply(Command::Finish).unwrap();
    }
    for (heading, fault) in [("Orders", "deploy"), ("Card", "reply lost"), ("Email", "outage")] {
        let mut states =
            Vec::from_iter(told_throughout(&mut session, heading).iter().map(|it| it.contains(fault)));
        states.dedup();
        assert_eq!(states, [false, true, false], "{heading}");
    }
    assert!(told_throughout(&mut session, "Notifications").iter().all(|it| !it.contains("down")));
}

#[test]
fn a_services_publish_leaves_the_publishers_timeout_running() {
    let slow = "publisher.messages = 1\n[[service]]\nname = 'A'\non = 'order.created'\nsteps = ['write', 'publish b', 'ack']\n\
                [[action]]\ndo = 'stall-publisher'\nmessage = 1\nwhen = 'received'\nfor = '3s'";
    let recording = Recording::of(Scenario::from_toml(slow).unwrap());
    let confirmed =
        recording.events.iter().position(|it| it.is_onward() && matches!(it.what, What::Heard(_))).unwrap();
    let mut scene = Scene::new(&recording);
    scene.seek(&recording, confirmed + 1, &|| false);
    assert!(scene.has(1, Mark::Unconfirmed) && scene.timers(1).confirm < acklab::sim::NEVER);
}

#[test]
fn a_service_lets_go_of_a_letter_while_another_begins_to_sleep_on_its_copy() {
    let session = open(
        "consumer = { count = 2, backoff-in = 'worker' }\ndatabase.capacity = 1\n\
         service = [{ name = 'Quick', steps = ['ack'] }, { name = 'Slow' }]",
    );
    assert_eq!(told(&session, "Quick ×2"), "idle");
}

proptest! {
    #![proptest_config(generate::seeded(200))]

    #[test]
    fn once_a_cluster_is_whole_again_each_node_shows_what_its_queues_hold(scenario in generate::any_cluster()) {
        let session = open(&scenario.to_toml());
        let sim = &session.recording().run.sim;
        let kinds = Vec::from_iter(sim.setup().queues.iter().map(|queue| queue.is_quorum()));
        let held = std::collections::BTreeSet::from_iter(sim.holdings().iter().map(|copy| copy.trace.message));
        let Some(cluster) = session.stage(700).cluster().filter(|_| sim.next_time().is_none()) else { return Ok(()) };
        let shown = cluster.nodes.iter().map(|node| node.messages.iter().map(|it| it.0).collect::<Vec<_>>());
        if held.len() <= 6 && !kinds.contains(&false) {
            prop_assert_eq!(cluster.nodes.iter().filter(|node| node.is_leader).count(), 1);
            prop_assert!(shown.clone().all(|ids| ids.iter().eq(&held)), "{:?} in\n{}", cluster, scenario.to_toml());
        } else if held.len() <= 6 {
            prop_assert_eq!(shown.flatten().collect::<std::collections::BTreeSet<_>>(), held);
        }
    }
}
