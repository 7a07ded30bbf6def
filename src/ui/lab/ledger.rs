//! The ledger: what the publisher believes of each message, beside what happened to it.

use std::rc::Rc;

use yew::prelude::*;

use crate::diagram::colour_class;
use crate::run::Mark;
use crate::say;
use crate::scenario::{Belief, Fate};
use crate::session::ledger::{Entry, Listing};
use crate::session::{Command, Session};
use crate::sim::MessageId;
use crate::ui::store::{use_language, use_select, use_store};
use crate::ui::widgets::{Section, flag};
use crate::words::{ids, listed};

/// A longer word would break in the first column, so the names then take a line of their own.
const COLUMN_LETTERS: usize = 6;
/// The same for the second column, in a language with longer words.
const BELIEF_LETTERS: usize = 11;

#[component]
pub fn LedgerSection() -> Html {
    let (store, listing) = (use_store(), use_select(Session::listing));
    let onselect = use_callback(store, |id, store| store.send(Command::Select(id)));
    html! {
        <Section title={say!(page_ledger)}>
            <Tiles />
            <Ledger {listing} {onselect} after_why={html! { <Cure /> }} />
        </Section>
    }
}

#[component]
fn Tiles() -> Html {
    let counts = use_select(|session| {
        let [done, twice, lost, failed, dead] =
            [Mark::DoneOnce, Mark::Twice, Mark::Lost, Mark::Failed, Mark::Dead]
                .map(|mark| session.scene.count(mark));
        // Until the end, a message that has not settled is only under way.
        let stuck = if session.is_finished() { session.replay.summary.totals.of(Fate::Stuck) } else { 0 };
        [done, twice, lost, failed, dead, stuck]
    });
    let overtaken = *use_select(|session| {
        (!session.scenario().publisher.keys.is_empty()).then(|| session.scene.count(Mark::Overtaken))
    });
    let tiles = [
        (say!(page_tile_done), None),
        (say!(page_tile_twice), Some("bad")),
        (say!(page_tile_lost), Some("bad")),
        (say!(page_tile_failed), Some("warning")),
        (say!(page_tile_dead), Some("warning")),
        (say!(page_tile_stuck), Some("bad")),
    ];
    html! {
        <div class="tiles">
            for ((name, tone), count) in tiles.into_iter().zip(*counts) {
                <div class={classes!("tile", tone.filter(|_| count > 0))}><strong>{ count }</strong><span>{ name }</span></div>
            }
            if let Some(count) = overtaken {
                <div class={classes!("tile", (count > 0).then_some("warning"))}><strong>{ count }</strong><span>{ say!(system_tile_overtaken) }</span></div>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct LedgerProps {
    pub listing: Rc<Listing>,
    /// Without it, the rows are not buttons.
    #[prop_or_default]
    pub onselect: Option<Callback<Option<MessageId>>>,
    /// Goes under the explanation of the selected row.
    #[prop_or_default]
    pub after_why: Html,
}

#[component]
pub fn Ledger(LedgerProps { listing, onselect, after_why }: &LedgerProps) -> Html {
    use_language();
    let row = |entry: &Entry| {
        let after_why = if entry.is_selected { after_why.clone() } else { Html::default() };
        html! { <Row key={entry.first} entry={entry.clone()} onselect={onselect.clone()} {after_why} /> }
    };
    let mut words = listing.entries.iter().flat_map(|entry| entry.name.split([' ', '–']));
    let beliefs = Belief::ALL
        .iter()
        .map(|it| it.label())
        .chain([ids::page_believes.text()])
        .flat_map(|it| it.split(' '));
    let has_long_names = words.any(|word| word.chars().count() > COLUMN_LETTERS)
        || beliefs.map(|word| word.chars().count()).max() > Some(BELIEF_LETTERS);
    html! {
        <>
            if !listing.notes.is_empty() {
                <div class="notes">for note in &listing.notes { <p>{ note }</p> }</div>
            }
            <div class={classes!("ledger", has_long_names.then_some("long-names"))}>
                <div class="entry head" aria-hidden="true">
                    <span /><span>{ say!(page_believes) }</span><span>{ say!(page_happened) }</span>
                </div>
                <div>{ for listing.entries.iter().map(row) }</div>
            </div>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    entry: Entry,
    onselect: Option<Callback<Option<MessageId>>>,
    after_why: Html,
}

#[component]
fn Row(RowProps { entry, onselect, after_why }: &RowProps) -> Html {
    use_language();
    let Entry { first, id, name, number, believed, truth, key, headline, queues, is_selected, why } = entry;
    let cells = html! {
        <>
            <code class={classes!("own", colour_class(*number))}>
                { name }
                if let Some(key) = key { <small class="order-key"><span class="unseen">{ say!(system_heard_key) }</span>{ key }</small> }
            </code>
            <span class="unseen">{ say!(page_heard_believed) }</span>
            <span>{ believed }</span>
            <span class="unseen">{ say!(page_heard_truth) }</span>
            <span class={truth.tone}>{ &truth.words }</span>
        </>
    };
    let next = (!is_selected).then_some(*id);
    html! {
        <div class="account" data-tone={truth.tone}>
            if let Some(onselect) = onselect {
                <button type="button" class="entry" aria-expanded={flag(*is_selected)} data-message={first.to_string()}
                    onclick={onselect.reform(move |_| next)}>{ cells }</button>
            } else {
                <div class="entry">{ cells }</div>
            }
            if let Some(headline) = headline {
                <p class={classes!("journey", truth.tone)}>{ headline }</p>
            }
            for (queue, truth) in queues {
                <div class="entry queue"><code>{ queue }</code><span class={truth.tone}>{ &truth.words }</span></div>
            }
            if let Some(why) = why {
                <div class="why"><p>{ why }</p>{ after_why.clone() }</div>
            }
        </div>
    }
}

/// Offers the settings under which the selected message would have fared better.
#[component]
fn Cure() -> Html {
    let store = use_store();
    let wanted = use_select(|session| {
        let is_a_spoiler = session
            .guide
            .as_ref()
            .is_some_and(|it| it.awaits_answer() || it.awaits_cure() || it.written().view.student_copy);
        (session.replay.clone(), session.view.selected.filter(|_| session.is_finished() && !is_a_spoiler))
    });
    let cure = use_memo(wanted, |wanted| wanted.0.cure(wanted.1?));
    let Some(changes) = &*cure else { return Html::default() };
    let phrases: Vec<String> = changes.iter().map(|change| change.phrase()).collect();
    html! {
        <button type="button" onclick={store.sender(Command::Change(changes.clone()))}>
            { say!(page_replay_with, changes = listed(&phrases)) }
        </button>
    }
}
