//! The fault buttons of a run with services. One list chooses the service or API that they break.
//!
//! As in the diagram, a service's database is the node that stands for it.

use yew::prelude::*;

use super::faults::{self, CHEVRON, offers, owner};
use crate::say;
use crate::scenario::{HandlerStep, Moment, Scenario, Verb};
use crate::session::{Command, Member, Menu};
use crate::sim::Node;
use crate::ui::store::{use_kept, use_select, use_store};
use crate::ui::widgets::{Select, flag, icon};

pub fn member(scenario: &Scenario, node: Node) -> Option<Member> {
    let index = usize::from(node.number());
    match node {
        Node::Database(_) => Some(Member::Service(scenario.services.get(index)?.name.clone())),
        Node::Api(_) => Some(Member::Api(scenario.apis.get(index)?.name.clone())),
        _ => None,
    }
}

pub fn press(verb: Verb, moment: Option<Moment>, member: &Option<Member>) -> Command {
    member.clone().map_or(Command::Arm(verb, moment), |member| Command::Aim(verb, moment, member))
}

/// The steps of the service that a node stands for, or else those of all the services.
fn steps(scenario: &Scenario, node: Node) -> Vec<HandlerStep> {
    let is_meant = |index: usize| !matches!(node, Node::Database(line) if usize::from(line) != index);
    let meant = scenario.services.iter().enumerate().filter(|(index, _)| is_meant(*index));
    meant.flat_map(|(_, service)| service.handler()).collect()
}

/// The faults that can happen to a participant, those that teach most first.
pub fn faults(scenario: &Scenario, node: Node) -> Vec<Verb> {
    match member(scenario, node) {
        Some(Member::Service(_)) => {
            let writes = steps(scenario, node).contains(&HandlerStep::Write);
            let mut verbs = [Node::CONSUMER, Node::DATABASE].map(|node| faults::of(scenario, node)).concat();
            verbs.retain(|verb| writes || !matches!(verb, Verb::Outage | Verb::Poison));
            verbs.sort_by_key(|verb| !matches!(verb, Verb::CrashConsumer | Verb::Deploy));
            verbs
        }
        Some(Member::Api(name)) if steps(scenario, node).contains(&HandlerStep::Call(name.clone())) => {
            [Verb::LoseReply, Verb::Outage].into_iter().filter(|verb| offers(scenario, *verb)).collect()
        }
        Some(Member::Api(_)) => Vec::new(),
        None => faults::of(scenario, node),
    }
}

/// Those that a message can reach, for a fault of this participant.
pub fn moments(scenario: &Scenario, node: Node) -> Vec<Moment> {
    let steps = steps(scenario, node);
    let can_come = |moment: &Moment| match moment {
        Moment::Called => steps.iter().any(|step| matches!(step, HandlerStep::Call(_))),
        Moment::Published => steps.iter().any(|step| matches!(step, HandlerStep::Publish(_))),
        Moment::Worked => steps.contains(&HandlerStep::Write) || !scenario.has_services(),
        _ => true,
    };
    Moment::ALL.iter().copied().filter(can_come).collect()
}

#[derive(Default)]
struct Chosen(Option<Node>);

#[component]
pub fn AimedButtons() -> Html {
    let (store, chosen) = (use_store(), use_kept::<Chosen>());
    let (replay, menu) = &*use_select(|session| (session.replay.clone(), session.view.menu));
    let (scenario, nodes) = (replay.recording.scenario(), replay.recording.run.sim.setup().nodes);
    let is_offered = |node: &Node| {
        let lane = if let Node::Database(_) = node { Node::CONSUMER.lane() } else { node.lane() };
        (scenario.view.faults.is_some() || scenario.view.has_lane(lane))
            && !faults(scenario, *node).is_empty()
    };
    let buttons = |node: Node, most: usize| {
        let member = member(scenario, node);
        let fault = |verb: Verb| {
            let label = match &member {
                Some(member) => say!(system_fault_of, fault = verb.button(), name = member.name()),
                None => say!(page_fault_of, fault = verb.button(), owner = owner(node)),
            };
            html! {
                <button type="button" class="fault" title={verb.help()} data-do={verb.word()} aria-label={label}
                    onclick={store.sender(press(verb, None, &member))}>{ verb.button() }</button>
            }
        };
        let more = match &member {
            Some(member) => say!(system_more_faults, name = member.name()),
            None => say!(page_more_faults, owner = owner(node)),
        };
        let is_open = *menu == Some(Menu::Of(node));
        html! {
            <>
                <>{ for faults(scenario, node).into_iter().take(most).map(fault) }</>
                <button type="button" class="fault more" aria-label={more} aria-expanded={flag(is_open)}
                    onclick={store.sender(Command::Menu((!is_open).then_some(Menu::Of(node))))}>{ icon(CHEVRON) }</button>
            </>
        }
    };
    let fixed = [Node::PUBLISHER, Node::BROKER].map(|node| (node, scenario.names.title(node.lane())));
    let fixed = fixed.into_iter().filter(|(node, _)| is_offered(node));
    let targets =
        Vec::from_iter(nodes.iter().filter(|node| member(scenario, *node).is_some()).filter(is_offered));
    // Until one is chosen, it is the service that the scenario's own fault is about.
    let named = scenario.actions.iter().find_map(|action| scenario.service_named(action.service.as_ref()?));
    let wanted = chosen.get().0.or(named.map(|line| Node::Database(line as u16)));
    let index = targets.iter().position(|node| Some(*node) == wanted).unwrap_or(0);
    let option =
        |(index, node): (usize, &Node)| Some((index.to_string(), member(scenario, *node)?.name().to_owned()));
    let options = Vec::from_iter(targets.iter().enumerate().filter_map(option));
    let onchange = Callback::from({
        let (store, targets) = (store.clone(), targets.clone());
        move |index: String| {
            chosen
                .update(|it| it.0 = index.parse().ok().and_then(|index: usize| targets.get(index).copied()));
            store.send(Command::Menu(None));
        }
    });
    html! {
        <div class="aimed">
            <>{ for fixed.map(|(node, name)| html! { <div><span>{ name }</span>{ buttons(node, 1) }</div> }) }</>
            if let Some(&node) = targets.get(index) {
                <div><Select label={say!(system_target)} value={index.to_string()} {options} {onchange} />{ buttons(node, 2) }</div>
            }
        </div>
    }
}
