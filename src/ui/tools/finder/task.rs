//! The finder as the judge of a guide's task. It searches again whenever the learner changes the set-up.

use std::cell::RefCell;
use std::rc::Rc;

use yew::prelude::*;

use super::{play, work_on};
use crate::guide::search_set_up;
use crate::say;
use crate::scenario::Scenario;
use crate::session::{Command, GuideCommand};
use crate::ui::slice::use_slice;
use crate::ui::store::{use_select, use_store};

#[component]
pub fn FinderTask() -> Html {
    let (store, redraw) = (use_store(), use_force_update());
    let revision = use_select(|session| session.revision);
    let design = use_memo(revision, |_| {
        let design = store.session().design();
        Scenario { check: design.check.clone(), names: design.names.clone(), ..design.set_up() }
    });
    let written = use_select(|session| session.document.scenario.clone());
    let search = use_memo((design.clone(), written), |(design, written)| {
        RefCell::new((search_set_up(design, written), None))
    });
    let next_slice = Callback::from({
        let (store, search) = (store.clone(), search.clone());
        move |()| {
            let finding = work_on(&mut search.borrow_mut().0);
            if finding.as_ref().is_some_and(|finding| finding.holds()) {
                store.send(Command::Guide(GuideCommand::Holds(Rc::clone(&design))));
            }
            search.borrow_mut().1 = finding;
            redraw.force_update();
        }
    });
    let (job, finding) = &*search.borrow();
    use_slice(finding.is_none().then_some(next_slice));
    let Some(finding) = finding else {
        return html! { <p class="finding help">{ say!(page_finder_at_work) }{ " " }{ job.progress().sentence() }</p> };
    };
    let found = finding.counterexample();
    html! {
        <div class="finding verdict">
            <p class={if finding.holds() { "good" } else { "warning" }} role="status">
                <strong>{ finding.headline() }{ ". " }</strong>
                { found.map_or_else(|| finding.in_brief(), |found| found.why.clone()) }
            </p>
            if let Some(found) = found {
                <div><button type="button" onclick={store.sender(play(found))}>{ say!(page_watch_it_break) }</button></div>
            }
        </div>
    }
}
