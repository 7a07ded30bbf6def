//! The pinned names above the diagram, each with its state and its fault buttons.

use std::rc::Rc;

use yew::prelude::*;

use super::state::Menu;
use super::{Message, View};
use crate::analysis::Mark;
use crate::diagram::Canvas;
use crate::scenario::{AmpsClient, BrokerKind, Confirms, Moment, Verb, allows, time};
use crate::sim::{NEVER, Party};
use crate::ui::widgets::{element, flag, icon, select, text, with};

const CHEVRON: &str = "M4 6l4 4 4-4";

/// The faults that break a participant, the two that teach most first, each with its button's label.
fn faults_of(party: Party) -> &'static [(Verb, &'static str)] {
    use Verb::*;
    match party {
        Party::Publisher => &[
            (CutPublisher, "Cut link"),
            (CrashPublisher, "Crash"),
            (StallPublisher, "Stall link"),
            (SlowNetwork, "Slow network"),
        ],
        Party::Broker => &[
            (Nack, "Nack"),
            (CrashBroker, "Crash"),
            (Revoke, "Revoke"),
            (RestartBroker, "Restart"),
            (BlockBroker, "Block"),
            (Unbind, "Unbind"),
            (DeleteExchange, "Delete exchange"),
        ],
        Party::Consumer(_) => &[
            (CrashConsumer, "Crash"),
            (Poison, "Poison"),
            (HangConsumer, "Hang"),
            (CutConsumer, "Cut link"),
            (StallConsumer, "Stall link"),
        ],
        Party::Database => &[(Outage, "Outage")],
    }
}

const BREAKABLE: [Party; 4] = [Party::Publisher, Party::Broker, Party::Consumer(0), Party::Database];

impl View<'_> {
    pub(super) fn offers(&self, verb: Verb) -> bool {
        let scenario = self.session.scenario();
        scenario.admits(verb) && allows(&scenario.view.faults, verb.word())
    }

    fn faults(&self, party: Party) -> Vec<(Verb, &'static str)> {
        let mut faults: Vec<_> =
            faults_of(party).iter().copied().filter(|(verb, _)| self.offers(*verb)).collect();
        // Entitlement is what people come to AMPS for.
        if let Some(revoke) = faults.iter().position(|(verb, _)| *verb == Verb::Revoke) {
            faults.swap(
                revoke,
                if self.session.scenario().broker.kind == BrokerKind::Amps { 0 } else { revoke },
            );
        }
        faults
    }

    pub(super) fn offers_any_fault(&self) -> bool {
        BREAKABLE.iter().any(|party| !self.faults(*party).is_empty())
    }

    pub(super) fn participants(&self, canvas: &Canvas) -> Html {
        let lane = |party| {
            let (status, timer) = self.status(party, canvas);
            let title = canvas.title(party);
            element(
                "div",
                "lane",
                vec![
                    with(text("strong", "", &title), &[("title", &title)]),
                    text("span", "", &status),
                    text("span", "timer", &timer),
                ],
            )
        };
        let names = element("div", "lanes", canvas.parties().into_iter().map(lane).collect());
        let (span, open) =
            (canvas.consumer_lanes, BREAKABLE.iter().position(|it| self.state.menu == Some(Menu::Of(*it))));
        let buttons = self.memo(
            0,
            &[span.into(), open.map_or(u32::MAX, |index| index as u32)],
            Rc::new(move |view| view.fault_buttons(span)),
        );
        element("div", "participants", vec![names, element("div", "", vec![buttons])])
    }

    fn fault_buttons(&self, consumer_lanes: u16) -> Html {
        let group = |party: Party| {
            let (faults, owner) = (
                self.faults(party),
                ["publisher", "broker", "consumer", "database"]
                    [BREAKABLE.iter().position(|it| *it == party).unwrap_or(0)],
            );
            let button = |(verb, label): &(Verb, &str)| {
                let button = self.button("fault", vec![text("span", "", label)], Message::Fault(*verb));
                with(
                    button,
                    &[
                        ("aria-label", &format!("{label} ({owner})")),
                        ("title", verb.help()),
                        ("data-do", verb.word()),
                    ],
                )
            };
            let mut buttons: Vec<Html> = faults.iter().take(2).map(button).collect();
            if !faults.is_empty() {
                let open = self.state.menu == Some(Menu::Of(party));
                let more = self.button(
                    "fault more",
                    vec![icon(CHEVRON)],
                    Message::Menu((!open).then_some(Menu::Of(party))),
                );
                buttons.push(with(
                    more,
                    &[
                        ("aria-label", &format!("More {owner} faults and moments")),
                        ("aria-expanded", flag(open)),
                    ],
                ));
            }
            let span = if party == Party::Consumer(0) { consumer_lanes } else { 1 };
            with(element("div", "faults", buttons), &[("data-span", &span.to_string())])
        };
        element("div", "lanes", BREAKABLE.into_iter().map(group).collect())
    }

    /// A few words on a participant, and the timer that it has running.
    fn status(&self, party: Party, canvas: &Canvas) -> (String, String) {
        let (session, scene) = (self.session, &self.session.scene);
        let scenario = session.scenario();
        let first = |mark| scene.marked(mark, 1).pop();
        let countdown = |name: &str, until: Option<u64>| match until
            .filter(|until| *until != NEVER && *until >= session.now())
        {
            Some(until) => format!("{name} {}", time::rounded(until - session.now())),
            None => String::new(),
        };
        let (unconfirmed, amps) = (scene.count(Mark::Unconfirmed), scenario.broker.kind == BrokerKind::Amps);
        let row = session.row().filter(|_| !canvas.shares_a_lane(party));
        match party {
            _ if row.is_some_and(|row| row.down.has(party)) => ("✕ down".into(), String::new()),
            Party::Publisher if amps && scenario.amps.client == AmpsClient::Ha => {
                (format!("store: {unconfirmed}"), String::new())
            }
            Party::Publisher if amps => ("no store".into(), String::new()),
            Party::Publisher if scenario.publisher.confirms == Confirms::Off => {
                ("no confirms".into(), String::new())
            }
            Party::Publisher => (
                format!("{unconfirmed} unconfirmed"),
                countdown("timeout", first(Mark::Unconfirmed).map(|id| scene.timers(id).confirm)),
            ),
            Party::Broker => {
                let name = match scenario.broker.kind {
                    BrokerKind::Rabbitmq => "RabbitMQ 4.2".into(),
                    BrokerKind::Amps => format!("AMPS acks: {}", scene.ledger.answers),
                    BrokerKind::Folders => "four folders".into(),
                };
                (name, countdown("timeout", first(Mark::Processing).map(|id| scene.timers(id).ack)))
            }
            Party::Consumer(_) if scenario.consumer_count() == 0 => ("none".into(), String::new()),
            Party::Consumer(_) => {
                let busy = session.row().is_some_and(|row| {
                    row.busy.has(party) || (canvas.shares_a_lane(party) && !row.busy.is_empty())
                });
                (if busy { "working" } else { "idle" }.into(), String::new())
            }
            Party::Database => {
                (format!("{} write{}", scene.writes, if scene.writes == 1 { "" } else { "s" }), String::new())
            }
        }
    }

    /// The open menu, which lies over the diagram.
    pub(super) fn menu(&self) -> Html {
        let Some(menu) = self.state.menu.filter(|_| self.offers_any_fault()) else {
            return element("div", "absent", Vec::new());
        };
        let (class, lead, choices) = match (menu, self.session.moment_here()) {
            (Menu::Of(party), _) => {
                let mut moments = vec![("", "the most telling moment")];
                moments.extend(Moment::WORDS.iter().map(|word| (word.word, word.label)));
                let onchange = self.on_value(Rc::new(|word| Message::MenuMoment(Moment::from_word(&word))));
                let when = select(self.state.menu_moment.map_or("", Moment::word), &moments, onchange);
                let choice = |(verb, label): (Verb, &str)| {
                    (verb, vec![text("strong", "", label), text("span", "help", verb.help())])
                };
                (
                    "menu",
                    element("label", "field", vec![text("span", "", "When"), when]),
                    self.faults(party).into_iter().map(choice).collect(),
                )
            }
            (Menu::Here, here) => {
                let told = here
                    .map(|(index, moment)| (self.session.recording.events[index].message, moment.label()));
                let lead = told.map(|(id, moment)| {
                    format!("While {} is {moment}:", self.session.scenario().names.message(id))
                });
                let all = BREAKABLE.into_iter().flat_map(|party| self.faults(party));
                let choices: Vec<_> =
                    all.map(|(verb, _)| (verb, vec![text("span", "", verb.label())])).collect();
                ("menu here", text("strong", "", &lead.unwrap_or_default()), choices)
            }
        };
        let button = |(verb, content): (Verb, Vec<Html>)| {
            with(self.button("fault", content, Message::Fault(verb)), &[("data-do", verb.word())])
        };
        let close = with(
            self.button("quiet", vec![icon(super::transport::CROSS)], Message::Menu(None)),
            &[("aria-label", "Close the menu")],
        );
        let parts = vec![
            element("div", "lead", vec![lead, close]),
            element("div", "choices", choices.into_iter().map(button).collect()),
        ];
        with(element("div", class, parts), &[("role", "group"), ("aria-label", "Faults")])
    }
}
