//! The drawing, over random runs.

mod generate;

use acklab::diagram::markup::Svg;
use acklab::diagram::{Canvas, Diagram, Ends, ROW_HEIGHT, RowKind, text_width, to_mermaid, to_svg};
use acklab::narrate::Wording;
use acklab::run::Recording;
use acklab::scenario::{Fate, Scenario};

const SYSTEM: &str = include_str!("inputs/system.toml");

/// The left and right edge of each text in a row.
fn extents(row: &Svg) -> Vec<(i32, i32)> {
    let number = |node: &Svg, name| {
        node.attributes.iter().find(|(own, _)| *own == name).unwrap().1.parse::<i32>().unwrap()
    };
    let extent = |text: &Svg| {
        assert!((12..ROW_HEIGHT - 4).contains(&number(text, "y")), "{} leaves its row", text.text);
        let (x, is_time) = (number(text, "x"), text.attributes[0].1 == "time");
        let narrowed =
            text.attributes.iter().find_map(|(_, value)| value.strip_prefix("matrix(0.")?[..2].parse().ok());
        let half = text_width(&text.text) * narrowed.unwrap_or(100) / 200;
        if is_time { (0, x) } else { (x - half, x + half) }
    };
    row.children.iter().filter(|node| node.tag == "text").map(extent).collect()
}

#[test]
fn no_two_labels_overlap_and_none_leaves_the_picture() {
    for (number, mut scenario) in generate::sample(150).into_iter().enumerate() {
        if number % 3 == 0 {
            scenario.names.messages = vec!["Wm 注文 ".repeat(12)];
        }
        let recording = Recording::of(scenario);
        let diagram = Diagram::new(&recording, None);
        for width in [300, 360, 700, 1280] {
            let canvas = Canvas::new(&recording, &diagram, width);
            for index in 0..diagram.rows.len().min(120) {
                let extents = extents(&canvas.row(index, usize::MAX, None));
                assert!(extents.windows(2).all(|pair| pair[0].1 <= pair[1].0), "{extents:?}");
                assert!(extents.last().is_some_and(|(_, right)| *right <= width), "{extents:?}");
            }
        }
    }
}

#[test]
fn a_cut_crosses_out_exactly_the_arrows_that_were_in_flight() {
    let scenario =
        Scenario::from_toml("publisher.confirms = 'off'\n[[action]]\ndo = 'cut-publisher'\nmessage = 2")
            .unwrap();
    let recording = Recording::of(scenario);
    let rows = Diagram::new(&recording, None).rows;
    let lost = rows.iter().filter(|row| matches!(row.kind, RowKind::Arrow { ends: Ends::Lost(_), .. }));
    assert_eq!(lost.flat_map(|row| row.messages(&recording)).collect::<Vec<_>>(), [1, 2]);
    assert!(to_mermaid(&recording).contains("P-xB: publish m2\n    Note over P: link cut\n"));
}

#[test]
fn folds_count_no_message_twice_and_only_losses_that_the_ledger_has() {
    let mut losses = 0;
    for mut scenario in generate::sample(300) {
        scenario.publisher.messages = 60;
        let recording = Recording::of(scenario);
        let (wording, mut named) = (Wording::new(&recording.run.sim), 0);
        for row in
            Diagram::new(&recording, None).rows.iter().filter(|row| matches!(row.kind, RowKind::Fold(_)))
        {
            let label = row.label(&recording, &wording);
            let Some((_, rest)) = label.split_once(", ") else { continue };
            let (span, lost) = rest.trim_end_matches(" lost").split_once(": ").unwrap_or((rest, "0"));
            let ids: Vec<u32> = span.split('–').map(|name| name[1..].parse().unwrap()).collect();
            assert!(
                ids[0] > named && ids.is_sorted(),
                "{label} after m{named}:\n{}",
                recording.scenario().to_toml()
            );
            named = ids[ids.len() - 1];
            let truth =
                (ids[0]..=named).filter(|id| recording.ledger().outcome(*id).fate == Fate::Lost).count();
            assert_eq!(lost, truth.to_string());
            losses += truth;
        }
    }
    assert!(losses > 100, "{losses}");
}

#[test]
fn a_copy_that_ends_names_its_queue_only_among_several() {
    let mermaid = |toml| to_mermaid(&Recording::of(Scenario::from_toml(toml).unwrap()));
    assert!(mermaid(include_str!("../scenarios/fanout.toml")).contains("B: email#58; m1, m2, m3 expire\n"));
    assert!(mermaid(include_str!("../scenarios/poison.toml")).contains("B: m2 to dead/\n"));
}

#[test]
fn names_stay_text_in_the_exports() {
    let scenario = Scenario::from_toml("title = '<b>&'\nnames.messages = ['</text><script>{m}']").unwrap();
    let recording = Recording::of(scenario);
    assert!(to_svg(&recording).contains("publish &lt;/text&gt;&lt;script&gt;{m}<"));
    assert!(!to_svg(&recording).contains("<script") && !to_mermaid(&recording).contains('<'));
}

#[test]
fn each_service_and_api_has_a_lifeline_where_that_fits_and_is_named_in_the_labels_where_not() {
    let recording = Recording::of(Scenario::from_toml(SYSTEM).unwrap());
    let diagram = Diagram::new(&recording, None);
    let [wide, phone] = [700, 340].map(|width| Canvas::new(&recording, &diagram, width));
    let titles =
        |canvas: &Canvas| Vec::from_iter(canvas.lanes().iter().map(|node| canvas.title(*node))).join(", ");
    assert_eq!(
        titles(&wide),
        "Publisher, Broker, Orders, Payment, Shipping, Notifications, Analytics, Card, Email"
    );
    assert_eq!(titles(&phone), "Publisher, Broker, 5 services, 2 APIs");
    let has = |canvas: &Canvas, label: &str| diagram.rows.iter().any(|row| canvas.label(row) == label);
    assert!(has(&wide, "call for m2") && has(&wide, "Shipping 1: write m2"));
    assert!(has(&phone, "Payment → Card: call for m2") && has(&phone, "Orders: write m2"));
}

#[test]
fn a_call_is_an_arrow_to_its_api_and_a_write_stays_with_its_service() {
    let mermaid = to_mermaid(&Recording::of(Scenario::from_toml(SYSTEM).unwrap()));
    for line in
        ["participant S2 as Payment", "S2->>A1: call for m1", "A1--xS2: no reply", "Note over S5: write m3"]
    {
        assert!(mermaid.contains(line), "{line} is not in\n{mermaid}");
    }
}

#[test]
fn the_names_of_services_and_apis_stay_text_in_the_exports() {
    let hostile = SYSTEM.replace("Payment", "<script>;").replace("Card", "</text>");
    let recording = Recording::of(Scenario::from_toml(&hostile).unwrap());
    assert!(to_svg(&recording).contains(">&lt;script&gt;;<") && !to_svg(&recording).contains("<script"));
    assert!(!to_mermaid(&recording).contains('<'));
}
