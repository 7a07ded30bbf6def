//! A guide's tasks, each with its tick and what there is to say of it.

use std::rc::Rc;

use yew::prelude::*;

use super::glossary::explained;
use super::guide::sign;
use crate::guide::{Advice, Guide};
use crate::say;
use crate::scenario::guide::Task;
use crate::session::{Command, GuideCommand};
use crate::ui::store::{use_select, use_store};
use crate::ui::tools::{Late, Part};
use crate::ui::widgets::prose;
use crate::words::Language;

/// Each step opens inside the one before, so the answer can only come last.
fn hints(advice: &Advice) -> Html {
    let step = |summary: String, words: &str, rest: Html| {
        html! { <details class="hint"><summary>{ summary }</summary><p>{ explained(words) }</p>{ rest }</details> }
    };
    let answer = advice.answer.as_ref().map(|answer| step(say!(marking_answer), answer, Html::default()));
    let count = advice.hints.len();
    advice.hints.iter().enumerate().rfold(answer.unwrap_or_default(), |rest, (index, hint)| {
        let summary = match count {
            1 => say!(page_hint),
            _ => say!(marking_hint, number = index + 1, count = count),
        };
        step(summary, hint, rest)
    })
}

#[derive(PartialEq, Properties)]
pub struct TasksProps {
    pub guide: Guide,
    /// Sends a command whose button then goes.
    pub move_on: Callback<Command>,
}

#[component]
pub fn Tasks(TasksProps { guide, move_on }: &TasksProps) -> Html {
    let (store, run) = (use_store(), use_select(|session| (session.revision, session.has_seen_the_end())));
    let said = use_memo((run, guide.clone(), Language::current()), |_| {
        let session = store.session();
        (session.objection(), session.advice())
    });
    let (objection, advice) = &*said;
    let item = |((task, advice), &is_met): ((&Task, &Advice), &bool)| {
        let take_back = advice.unblocked.clone().map(|set_up| {
            let set_up = Rc::new(set_up);
            move_on.reform(move |_| Command::UseSetUp(set_up.clone()))
        });
        html! {
            <li class={classes!(is_met.then_some("good"))}>
                { if is_met { sign("✓", say!(page_task_done)) } else { sign("", say!(page_task_to_do)) } }
                <div>
                    <p class="ask">{ prose(&task.goal) }</p>
                    <>for words in &advice.praise { <p class="praise">{ explained(words) }</p> }</>
                    if let Some(note) = &advice.note {
                        <div class="refusal">
                            <p>if !is_met { <strong>{ say!(marking_not_yet) }</strong>{ " " } }{ explained(note) }</p>
                            if let Some(onclick) = take_back {
                                <button type="button" {onclick}>{ say!(marking_take_back) }</button>
                            }
                        </div>
                    }
                    <div>{ hints(advice) }</div>
                </div>
            </li>
        }
    };
    html! {
        <>
            <ol class="tasks" aria-live="polite">
                { for guide.written().tasks.iter().zip(advice).zip(&guide.progress.met).map(item) }
            </ol>
            if guide.needs_finder() { <Late part={Part::FinderTask} /> }
            if let Some((objection, can_be_mended)) = objection {
                <div class="objection">
                    <p role="status">{ objection }</p>
                    if *can_be_mended {
                        <button type="button" class="primary" onclick={move_on.reform(|_| Command::Guide(GuideCommand::BringFaultsBack))}>
                            { say!(page_own_faults) }
                        </button>
                    }
                </div>
            }
        </>
    }
}
