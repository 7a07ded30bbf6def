//! A review's findings, as rows that play their runs. The row that was played last is open.

use toml_writer::ToTomlValue;
use yew::prelude::*;

use super::Message;
use super::view::press;
use crate::finder::{Fix, Risk, Way};
use crate::say;
use crate::ui::widgets::flag;

fn details(
    place: usize,
    risk: &Risk,
    shows_its_fix: bool,
    can_accept: bool,
    send: &Callback<Message>,
) -> Html {
    let (found, steps) = (&risk.found, risk.found.recipe());
    let fix = risk.fix.found().filter(|_| shows_its_fix);
    html! {
        <div class="finder-details">
            if !steps.is_empty() { <ol>{ for steps.into_iter().map(|step| html! { <li>{ step }</li> }) }</ol> }
            <p>{ &found.why }</p>
            if let Some(fix) = fix {
                <p><strong>{ say!(review_own_fix_is, changes = fix.phrase()) }</strong></p>
                <p class="help">{ [&[fix.claim()][..], &fix.prices].concat().join(" ") }</p>
            }
            if let Some(reason) = risk.why_unmended() { <p>{ reason }</p> }
            <div class="cluster">
                { press(send, "", &say!(page_finder_play), Message::Play(place)) }
                if fix.is_some() { { press(send, "", &say!(review_own_fix_apply), Message::MendOne(place)) } }
                if can_accept { { press(send, "", &say!(review_accept_this), Message::Accept(place)) } }
            </div>
            if !can_accept {
                <p class="help">{ say!(review_accept_one) }{ " " }<code>{ format!("accept = {}", [found.way.name()].to_toml_value()) }</code></p>
            }
        </div>
    }
}

pub(super) fn findings(
    risks: &[Risk],
    open: Option<&Way>,
    for_all: Option<&Fix>,
    can_accept: bool,
    send: &Callback<Message>,
) -> Html {
    let open = risks.iter().position(|risk| Some(&risk.found.way) == open).unwrap_or(0);
    let row = |(place, risk): (usize, &Risk)| {
        // The only finding's fix is the one on the button below.
        let is_told =
            risks.len() == 1 && for_all.map(|it| &it.changes) == risk.fix.found().map(|it| &it.changes);
        html! {
            <li key={risk.found.way.name()}>
                <button type="button" class="finder-row" aria-expanded={flag(place == open)}
                    onclick={send.reform(move |_| Message::Play(place))}>
                    <span class="finder-number">{ place + 1 }</span>
                    <strong>{ risk.found.way.title() }</strong>
                    <small>{ risk.found.headline() }</small>
                </button>
                if place == open { { details(place, risk, !is_told, can_accept, send) } }
            </li>
        }
    };
    html! { if !risks.is_empty() { <ol class="finder-list">{ for risks.iter().enumerate().map(row) }</ol> } }
}
