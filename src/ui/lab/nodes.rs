//! A cluster's nodes, at the head of the stage, each with its fault buttons.

use yew::prelude::*;

use super::faults::offers;
use crate::diagram::colour_class;
use crate::say;
use crate::scenario::Verb;
use crate::session::Command;
use crate::stage::{Health, NodeCard};
use crate::ui::store::{use_select, use_store};

#[derive(PartialEq, Properties)]
pub struct NodesProps {
    pub width: i32,
}

#[component]
pub fn Nodes(&NodesProps { width }: &NodesProps) -> Html {
    let store = use_store();
    let shown = use_select(move |session| {
        let is_offered = |verb: &Verb| verb.takes_node() && offers(session.scenario(), *verb);
        let cluster = session.scenario().is_cluster().then(|| session.stage(width).cluster()).flatten()?;
        Some((cluster, Vec::from_iter(Verb::ALL.iter().copied().filter(is_offered))))
    });
    let Some((cluster, verbs)) = &*shown else { return Html::default() };
    let node = |(number, card): (u32, &NodeCard)| {
        let health = match card.health {
            Health::Running => None,
            Health::Isolated => Some("isolated"),
            Health::Down => Some("down"),
        };
        let name = say!(node_name, number = number);
        html! {
            <div class={classes!("node", health, card.is_leader.then_some("leader"))} role="group" aria-label={name.clone()}>
                <p class="head"><strong>{ name }</strong>{ " " }<span class="status">{ &card.status }</span></p>
                <p class="copies">
                    for (id, name, waits) in &card.messages {
                        <span class={classes!("copy", colour_class(*id), waits.then_some("uncommitted"))}
                            data-object={id.to_string()} title={waits.then(|| say!(node_uncommitted))}>{ name }</span>
                    }
                    if card.unnamed > 0 { <span>{ say!(node_more, count = card.unnamed) }</span> }
                    if card.messages.is_empty() { <span class="none">{ say!(node_no_copies) }</span> }
                </p>
                <p class="clients">
                    if card.clients.is_empty() { { say!(node_no_clients) } }
                    else { { say!(node_clients, clients = card.clients.join(", ")) } }
                </p>
                <div class="buttons">
                    for verb in verbs.iter().copied() {
                        <button type="button" class="fault" title={verb.help()} data-do={verb.word()} data-node={number.to_string()}
                            aria-label={say!(node_fault, fault = verb.button(), number = number)}
                            onclick={store.sender(Command::ArmNode(verb, number))}>{ verb.button() }</button>
                    }
                </div>
            </div>
        }
    };
    html! {
        <div class="nodes">
            <div class="cards">{ for (1..).zip(&cluster.nodes).map(node) }</div>
            <p class={classes!("majority", (!cluster.has_majority).then_some("bad"))}>{ &cluster.summary }</p>
        </div>
    }
}
