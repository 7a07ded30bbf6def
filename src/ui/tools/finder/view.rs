//! What the finder's panel shows.

use yew::prelude::*;

use super::{Message, Phase, Search, Text, list};
use crate::finder::{Dilemma, Fix, Goal, Progress, Review, Reviewer, Risk, Section, Sought, Stage};
use crate::formats::markdown;
use crate::say;
use crate::scenario::{Promise, Scenario, Verb};
use crate::ui::tools::copy::CopyButton;
use crate::ui::widgets::on_first_click;
use crate::words::listed;

/// The most faults on offer. Each one more takes about a hundred times as long.
const FAULTS_OFFERED: u32 = 3;
/// Two changes that take more letters than this are listed above their button.
const BUTTON_LETTERS: usize = 80;

pub(super) fn press(send: &Callback<Message>, class: &'static str, label: &str, message: Message) -> Html {
    html! { <button type="button" {class} onclick={on_first_click(send.reform(move |()| message))}>{ label }</button> }
}

fn tick(send: &Callback<Message>, label: &str, checked: bool, message: Message) -> Html {
    let onchange = send.reform(move |_| message);
    html! { <label><input type="checkbox" {checked} {onchange} />{ label }</label> }
}

fn meter(stage: Stage, progress: Progress) -> Html {
    let heading = if stage == Stage::Search { say!(page_finder_search) } else { stage.sentence() };
    html! {
        <div class="finder-progress">
            <progress max="100" value={progress.percent.to_string()} aria-label={heading} />
            <p class="help">{ if stage == Stage::Search { progress.sentence() } else { stage.sentence() } }</p>
        </div>
    }
}

/// Its sign tells it apart without colour.
fn verdict(review: &Review) -> Html {
    let (tone, sign) = match review.limit() {
        Some(_) => ("warning", "!"),
        None if review.holds() => ("good", "✓"),
        None => ("bad", "✕"),
    };
    let summary = review.summary();
    html! {
        <div class={classes!("finder-verdict", tone)}>
            <strong><span aria-hidden="true">{ sign }{ " " }</span>{ review.headline() }</strong>
            if !summary.is_empty() {
                <ul>{ for summary.into_iter().map(|sentence| html! { <li>{ sentence }</li> }) }</ul>
            }
        </div>
    }
}

/// What stands in the verdict's place until the search has ended.
fn so_far(risks: &[Risk], is_cancelled: bool) -> Html {
    if risks.is_empty() {
        return html! { <p>{ if is_cancelled { say!(page_finder_cancelled) } else { Stage::Search.sentence() } }</p> };
    }
    html! {
        <div class="finder-so-far bad">
            <strong><span aria-hidden="true">{ "✕ " }</span>{ say!(review_ways_so_far, ways = risks.len()) }</strong>
            if is_cancelled { <p>{ say!(review_cancelled) }</p> }
        </div>
    }
}

fn section(Section { heading, lead, items, notes }: Section) -> Html {
    html! {
        <details class="finder-section" key={heading.clone()}>
            <summary>{ &heading }</summary>
            if let Some(lead) = lead { <p>{ lead }</p> }
            if !items.is_empty() {
                <ul>
                    for item in items {
                        <li>if let Some(code) = item.code { <code>{ code }</code>{ " " } }{ item.text }</li>
                    }
                </ul>
            }
            for note in notes { <p class="help">{ note }</p> }
        </details>
    }
}

/// At least once or at most once, each with its run.
fn choice(dilemma: &Dilemma, send: &Callback<Message>) -> Html {
    let side = |(index, heading): (usize, String)| {
        html! {
            <div class="finder-side">
                <strong>{ &heading }</strong>
                <p>{ &dilemma.sides[index].why }</p>
                <button type="button" aria-label={say!(system_watch_side, side = &heading)}
                    onclick={send.reform(move |_| Message::PlaySide(index))}>{ say!(system_watch) }</button>
            </div>
        }
    };
    html! {
        <div class="finder-remedy">
            <p>{ dilemma.sentence() }</p>
            <>{ for dilemma.headings().into_iter().enumerate().map(side) }</>
        </div>
    }
}

impl Search {
    pub(super) fn view(
        &self,
        design: &Scenario,
        text: &Text,
        is_outdated: bool,
        send: &Callback<Message>,
        button: &NodeRef,
    ) -> Html {
        let (label, class, message) = match &self.phase {
            _ if self.is_working() && !is_outdated => (say!(page_cancel), "block", Message::Cancel),
            Phase::Reviewing(_) if !is_outdated => (say!(page_finder_again), "block", Message::Start),
            _ => (say!(page_finder_start), "primary block", Message::Start),
        };
        let onclick = on_first_click(send.reform(move |()| message));
        let reviewer = self.reviewer().filter(|_| !is_outdated);
        let review = reviewer.and_then(Reviewer::review);
        let (review, progress) =
            (review.as_deref(), reviewer.and_then(|it| Some((it.stage(), it.progress()?))));
        let news = match &self.phase {
            _ if is_outdated => html! { <p>{ say!(page_finder_outdated) }</p> },
            Phase::Asked => html! {},
            Phase::Idle(reason) => html! { if !reason.is_empty() { <p>{ reason }</p> } },
            Phase::Reviewing(reviewer) => {
                let risks = reviewer.risks();
                html! {
                    <>
                        { review.map_or_else(|| so_far(&risks, progress.is_none()), verdict) }
                        { list::findings(&risks, self.open.as_ref(), review.and_then(|it| it.fix.found()), text.is_writable, send) }
                    </>
                }
            }
        };
        let sections = review
            .into_iter()
            .flat_map(|it| it.acceptance().into_iter().chain(it.assumptions()).chain(it.scope()));
        html! {
            <>
                // Only what is new is read out, as the list grows while the search goes on.
                <div class="finder-news" role="status" aria-atomic="false">{ news }</div>
                <div class="finder-remedy">
                    if reviewer.is_some() && !self.applied.is_empty() { <p>{ self.applied.join(" ") }</p> }
                    if let Some(review) = review { { remedy(review, send) } }
                    if let Some((stage, progress)) = progress { { meter(stage, progress) } }
                </div>
                if let Some(dilemma) = review.and_then(|review| review.dilemma.as_ref()) {
                    { choice(dilemma, send) }
                }
                <div>{ for sections.map(section) }</div>
                <div class="finder-buttons">
                    if let Some(review) = review.filter(|_| progress.is_none()) {
                        <CopyButton text={document(review, text)} label={say!(review_copy)} />
                    }
                    <button type="button" {class} ref={button} {onclick}>{ label }</button>
                </div>
                { options(send, design, &self.goal(design)) }
            </>
        }
    }
}

/// Once a fix has been applied, a bare review would pass for a verdict on the file.
fn document(review: &Review, text: &Text) -> String {
    if text.lacks.is_empty() {
        return review.to_markdown();
    }
    let warning = say!(review_with_changes, changes = listed(&text.lacks));
    format!("> {}\n\n{}", markdown::text(&warning), review.to_markdown())
}

/// The fix for all the findings.
fn remedy(review: &Review, send: &Callback<Message>) -> Html {
    let fix: &Fix = match &review.fix {
        Sought::Found(fix) => fix,
        Sought::NoneFound if review.risks.len() > 1 => return html! { <p>{ say!(page_finder_no_fix) }</p> },
        // A single finding says so in its own row.
        Sought::NoneFound | Sought::NotSought => return html! {},
    };
    let is_short = match fix.changes.len() {
        2 => fix.phrase().chars().count() <= BUTTON_LETTERS,
        count => count < 2,
    };
    let label = match is_short {
        true => say!(page_finder_fix, changes = fix.phrase()),
        false => say!(page_finder_fix_many, count = fix.changes.len()),
    };
    html! {
        <>
            if !is_short {
                <p><strong>{ say!(review_fix, ways = review.risks.len()) }</strong></p>
                <ul>{ for fix.changes.iter().map(|change| html! { <li>{ change.phrase() }</li> }) }</ul>
            }
            { press(send, "primary block", &label, Message::Mend) }
            <p class="help">{ review.fix_claim() }</p>
            for price in fix.prices() { <p class="finder-price">{ price }</p> }
        </>
    }
}

fn options(send: &Callback<Message>, design: &Scenario, goal: &Goal) -> Html {
    let kinds: Vec<_> = Goal::all_kinds(design).collect();
    let depth = |faults: u32| {
        let onchange = send.reform(move |_| Message::Faults(faults));
        html! { <label><input type="radio" name="finder-faults" checked={faults == goal.faults} {onchange} />{ faults }</label> }
    };
    let promise = |it: Promise| tick(send, it.label(), goal.promises.contains(&it), Message::Promise(it));
    let kind = |it: &Verb| tick(send, it.label(), goal.kinds.contains(it), Message::Kind(*it));
    let all = goal.kinds.len() == kinds.len();
    html! {
        <details>
            <summary>{ say!(page_finder_options) }</summary>
            <fieldset>
                <legend>{ say!(page_finder_depth) }</legend>
                <div class="segments">{ for (0..=FAULTS_OFFERED).map(depth) }</div>
                <p class="help">{ say!(page_finder_depth_help) }</p>
            </fieldset>
            <fieldset class="finder-ticks">
                <legend>{ say!(page_finder_promises) }</legend>
                { for Goal::all_promises(design).map(promise) }
            </fieldset>
            <fieldset class="finder-ticks">
                <legend>{ say!(page_finder_kinds) }</legend>
                { press(send, "link", &if all { say!(page_clear_all) } else { say!(page_choose_all) }, Message::AllKinds(!all)) }
                { for kinds.iter().map(kind) }
            </fieldset>
        </details>
    }
}
