//! The code panel: the scenario's programs, with the lines behind the current step marked.

use wasm_bindgen::prelude::*;
use web_sys::{HtmlElement, HtmlSelectElement};
use yew::prelude::*;

use super::copy::CopyButton;
use crate::code::{Language, Sample, Side, colour};
use crate::narrate::Wording;
use crate::say;
use crate::ui::store::{use_language, use_select};
use crate::words::ids;

fn tabs(label: &'static str, words: &[&str], chosen: usize, choose: Callback<usize>) -> Html {
    let tab = |(index, word): (usize, &&str)| {
        let onclick = choose.reform(move |_| index);
        let name = format!("code-{label}");
        html! { <label><input type="radio" {name} checked={index == chosen} {onclick} />{ *word }</label> }
    };
    html! { <div class="segments" role="radiogroup" aria-label={label}>{ for words.iter().enumerate().map(tab) }</div> }
}

#[component]
pub fn Code() -> Html {
    let (replay, row) = &*use_select(|session| (session.replay.clone(), session.row().copied()));
    let (recording, scenario) = (&replay.recording, replay.recording.scenario());
    let (language, side) = (use_state_eq(|| Language::Python), use_state_eq(|| Side::Publisher));
    let (group, follows) = (use_state_eq(|| 0), use_state_eq(|| true));
    let whole = use_state_eq(|| false);
    let (setup, event) = (recording.run.sim.setup(), row.and_then(|row| row.events(recording).next()));
    let (groups, has_services) = (Vec::from_iter(setup.consumed()), scenario.has_services());
    let acting = event.and_then(|event| setup.service_of(event)).filter(|_| *follows);
    let followed =
        acting.and_then(|line| groups.iter().position(|it| it.queue.name == setup.group(line).queue.name));
    use_effect_with((followed, group.setter()), |(followed, group)| {
        followed.iter().for_each(|followed| group.set(*followed));
    });
    let shown_group = followed.unwrap_or(if *group < groups.len() { *group } else { 0 });
    let samples = use_memo((recording.clone(), *language, shown_group), |(_, language, group)| {
        [Side::Publisher, Side::Consumer]
            .map(|side| Sample::new(recording.run.sim.setup(), *language, side, *group))
    });

    let behind = |sample: &Sample| event.map(|event| sample.lines_behind(event)).unwrap_or_default();
    let owner = samples.iter().find(|sample| !behind(sample).is_empty()).map(|sample| sample.side);
    use_effect_with((owner, *follows, side.setter()), |(owner, follows, side)| {
        owner.filter(|_| *follows).into_iter().for_each(|owner| side.set(owner));
    });
    let sample = &samples[owner.filter(|_| *follows).unwrap_or(*side) as usize];
    let shown = if *whole { sample.clone() } else { sample.key_lines() };
    let numbers: Vec<usize> = behind(sample).iter().map(|index| index + 1).collect();
    let first_shown = shown.lines.iter().filter_map(|line| line.number).find(|it| numbers.contains(it));
    let step = row.map(|row| row.label(recording, &Wording::new(&recording.run.sim)));
    let step = step.map_or(say!(code_step_none), |step| match (first_shown, numbers.first(), owner) {
        (Some(line), ..) => say!(code_step_at.shown, line = line, step = step),
        (_, Some(&line), _) => say!(code_step_at.hidden, line = line, step = step),
        (.., Some(Side::Publisher)) => say!(code_step_elsewhere.publisher, step = step),
        (.., Some(Side::Consumer)) => say!(code_step_elsewhere.consumer, step = step),
        _ => say!(code_step_elsewhere.nowhere, step = step),
    });

    let offered = Language::offered(scenario.broker.kind);
    let languages: Vec<&str> = offered.iter().map(|it| it.label()).collect();
    let chosen = offered.iter().position(|it| *it == sample.language).unwrap_or(0);
    let on_language = Callback::from(move |index| language.set(offered[index]));
    let sides: Vec<&str> = Side::ALL.iter().map(|it| it.label()).collect();
    let extents = ["key-lines", "whole"].map(|name| ids::code_extent.attribute(name));
    let extent = usize::from(*whole);
    let on_extent = Callback::from(move |index| whole.set(index == 1));
    let stop_following = follows.setter();
    let on_side = Callback::from(move |index: usize| {
        stop_following.set(false);
        side.set(Side::ALL[index]);
    });
    let show_side = on_side.clone();
    let on_group = Callback::from(move |event: Event| {
        if has_services {
            show_side.emit(Side::Consumer as usize);
        }
        group.set(event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize);
    });
    let following = *follows;
    html! {
        <section class="stack code-panel" aria-label={ids::code_panel.text()}>
            <div class="cluster">
                if languages.len() > 1 {
                    { tabs(ids::code_language.text(), &languages, chosen, on_language) }
                }
                { tabs(ids::code_program.text(), &sides, sample.side as usize, on_side) }
                if !sample.lines.is_empty() {
                    { tabs(ids::code_extent.text(), &extents, extent, on_extent) }
                }
            </div>
            if groups.len() > 1 {
                <label class="field">
                    { if has_services { ids::code_service.text() } else { ids::code_consumer_of.text() } }
                    <select onchange={on_group}>
                        for (index, group) in groups.iter().enumerate() {
                            <option selected={index == shown_group}>{ &*group.queue.name }</option>
                        }
                    </select>
                </label>
            }
            if !sample.lines.is_empty() {
                <CopyButton text={shown.text()}>
                    <label class="field">
                        <input type="checkbox" role="switch" checked={following}
                            onchange={move |_| follows.set(!following)} />
                        { ids::code_follow.text() }
                    </label>
                </CopyButton>
                <p class="help code-step">{ step }</p>
                <Listing sample={shown.clone()} marked={numbers} />
            }
            if !sample.notes.is_empty() {
                <ul class="code-notes" aria-label={ids::code_notes.text()}>
                    for note in &sample.notes { <li>{ note }</li> }
                </ul>
            }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct ListingProps {
    sample: Sample,
    /// Line numbers.
    marked: Vec<usize>,
}

/// `scrollIntoView` would move the host page too.
fn keep_mark_in_view(listing: &HtmlElement) -> Option<()> {
    let mark: HtmlElement = listing.query_selector("mark").ok()??.unchecked_into();
    let (top, height, margin) = (mark.offset_top(), listing.client_height(), 2 * mark.offset_height());
    if !(margin..height - 2 * margin).contains(&(top - listing.scroll_top())) {
        listing.set_scroll_top(top - height / 3);
    }
    Some(())
}

#[component]
fn Listing(ListingProps { sample, marked }: &ListingProps) -> Html {
    use_language();
    let node = use_node_ref();
    use_effect_with((node.clone(), sample.language, sample.side), |(node, ..)| {
        node.cast::<HtmlElement>().inspect(|listing| listing.set_scroll_top(0));
    });
    let listing = node.clone();
    use_effect(move || {
        listing.cast::<HtmlElement>().and_then(|listing| keep_mark_in_view(&listing));
    });
    let lines = sample.lines.iter().map(|line| {
        let pieces = colour::pieces(&line.text, sample.language).into_iter().map(|(kind, text)| match kind {
            Some(class) => html! { <span {class}>{ text }</span> },
            // On a phone, a long call breaks after its bracket and not within a name.
            None => text.split_inclusive('(').map(|part| html! { <>{ part }<wbr /></> }).collect(),
        });
        let tag = if line.number.is_some_and(|it| marked.contains(&it)) { "mark" } else { "span" };
        html! { <@{tag} data-label={(tag == "mark").then(|| ids::host_current_line.text())} data-number={line.number.map(|it| it.to_string())}>{ for pieces }{ "\n" }</@> }
    });
    let label = match sample.side {
        Side::Publisher => say!(code_listing.publisher, language = sample.language.label()),
        Side::Consumer => say!(code_listing.consumer, language = sample.language.label()),
    };
    html! { <pre ref={node} class="code-listing" tabindex="0" role="group" aria-label={label}><code>{ for lines }</code></pre> }
}
