//! The guide: one question or the list of tasks, and the remark that the run has reached.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::glossary::explained;
use super::tasks::Tasks;
use crate::guide::{Guide, PredictedRun, Stop};
use crate::say;
use crate::scenario::guide::Answer;
use crate::session::{Command, GuideCommand, Session};
use crate::ui::store::{use_select, use_store};

use crate::ui::widgets::{flag, prose};

/// With no more controls than this, a narrow lab has them next to its tasks.
const CONTROLS_NEAR_MAX: usize = 8;

/// A sign for the eye, with its meaning for a screen reader.
pub(super) fn sign(glyph: &str, meaning: String) -> Html {
    html! { <><span class="sign" aria-hidden="true">{ glyph }</span><span class="unseen">{ meaning }{ " " }</span></> }
}

#[derive(PartialEq, Properties)]
struct GuideProps {
    guide: Guide,
}

#[component]
pub fn Coach() -> Html {
    let (store, heading) = (use_store(), use_node_ref());
    let (guide, stop) = &*use_select(|session| (session.guide.clone(), session.stop().cloned()));
    let Some(guide) = guide else { return Html::default() };
    // The pressed button is about to go, so the heading takes the focus.
    let move_on = Callback::from({
        let heading = heading.clone();
        move |command| {
            store.send(command);
            heading.cast::<HtmlElement>().and_then(|heading| heading.focus().ok());
        }
    });
    let (kind, page) = match guide.question() {
        Some(question) if question.is_prediction() => {
            (say!(page_predict), html! { <Asked guide={guide.clone()} /> })
        }
        Some(_) => (say!(page_question), html! { <Asked guide={guide.clone()} /> }),
        None if guide.pages() == 0 => (say!(page_guided_run), Html::default()),
        None => (say!(page_your_turn), html! { <Tasks guide={guide.clone()} move_on={move_on.clone()} /> }),
    };
    let has_few = guide.written().view.controls.as_ref().is_some_and(|it| it.len() <= CONTROLS_NEAR_MAX);
    let at_tasks = guide.question().is_none() && guide.pages() > 0;
    let page_button = |page: usize| {
        let is_done = guide.is_done(page) && !(guide.in_suspense && page == guide.page);
        let is_missed = guide.written().questions.get(page).is_some_and(|it| it.is_prediction())
            && guide.progress.tried[page].first().is_some_and(|answer| !guide.is_right(page, *answer));
        // A tick would be read as "right", which a student copy cannot know.
        let is_ticked = is_done && !guide.written().view.student_copy;
        let name = match (page < guide.written().questions.len(), is_done) {
            (true, false) => say!(page_question_number, number = page + 1),
            (true, true) if is_missed => say!(page_question_missed, number = page + 1),
            (true, true) => say!(page_question_done, number = page + 1),
            (false, false) => say!(page_tasks_number, number = page + 1),
            (false, true) => say!(page_tasks_done, number = page + 1),
        };
        let tone = match () {
            () if is_missed => "warning",
            () if is_ticked => "good",
            () => "work",
        };
        html! {
            <button type="button" class={classes!("page", is_done.then_some(tone))} aria-label={name}
                aria-current={(page == guide.page).then_some("step")}
                onclick={move_on.reform(move |_| Command::Guide(GuideCommand::TurnTo(page)))}>
                if is_ticked && !is_missed { { "✓" } } else { { page + 1 } }
            </button>
        }
    };
    let pages = if guide.pages() > 1 { guide.pages() } else { 0 };
    html! {
        <div class={classes!("coach", (has_few && at_tasks).then_some("controls-near"))} role="group" aria-label={say!(page_guide)}>
            <div class="coach-top">
                <p class="heading" tabindex="-1" ref={heading}>{ kind }</p>
                <div class="pages">{ for (0..pages).map(page_button) }</div>
            </div>
            <div class="coach-page" key={guide.page}>{ page }</div>
            if guide.written().view.student_copy {
                <p class="help">{ if at_tasks { say!(homework_not_marked_tasks) } else { say!(homework_not_marked_question) } }</p>
            }
            <div class="remarks" role="status">
                for remark in stop.iter().flat_map(|stop| &stop.remarks) { <p>{ explained(remark) }</p> }
            </div>
            <WaysOn guide={guide.clone()} stop={stop.clone()} {move_on} />
        </div>
    }
}

#[component]
fn Asked(GuideProps { guide }: &GuideProps) -> Html {
    let store = use_store();
    let revision = use_select(|session| session.revision);
    let predicted = *use_memo((revision, guide.page), |_| store.session().predicted_run());
    let Some(question) = guide.question() else { return Html::default() };
    let is_locked = question.is_prediction() && guide.chosen().is_some();
    let answer = |(index, answer): (usize, &Answer)| {
        let (is_chosen, is_tried) =
            (guide.chosen() == Some(index), guide.progress.tried[guide.page].contains(&index));
        let letter = sign(&char::from(b'A' + index as u8).to_string(), String::new());
        let (tone, sign) = match guide.is_right(guide.page, index) {
            _ if guide.written().view.student_copy => (if is_chosen { "work" } else { "" }, letter),
            _ if guide.in_suspense || (is_locked && predicted == PredictedRun::Differs) => {
                (if is_chosen { "work" } else { "absent" }, letter)
            }
            true if is_tried || is_locked => ("good", sign("✓", say!(page_answer_right))),
            false if is_tried => ("bad", sign("✕", say!(page_answer_wrong))),
            _ => (if is_locked { "absent" } else { "" }, letter),
        };
        html! {
            <button type="button" class={classes!("answer", tone)} aria-pressed={flag(is_chosen)}
                aria-disabled={flag(is_locked)} onclick={store.sender(Command::Guide(GuideCommand::Choose(index)))}>
                { sign }<span>{ prose(&answer.say) }</span>
            </button>
        }
    };
    html! {
        <>
            <p class="ask" id="guide-ask">{ prose(&question.ask) }</p>
            <div class="answers" role="group" aria-labelledby="guide-ask">{ for question.answers.iter().enumerate().map(answer) }</div>
            <div class="verdict" role="status">
                { verdict(guide, question.is_prediction(), predicted) }
                if is_locked && predicted != PredictedRun::OnShow {
                    <p>{ say!(marking_other_run) }</p>
                    <div><button type="button" onclick={store.sender(Command::DropExperiment)}>{ say!(marking_predicted_run) }</button></div>
                }
            </div>
        </>
    }
}

fn verdict(guide: &Guide, is_prediction: bool, predicted: PredictedRun) -> Option<Html> {
    let chosen = guide.chosen().filter(|_| {
        !guide.in_suspense && !guide.written().view.student_copy && predicted != PredictedRun::Differs
    })?;
    let reason = if predicted == PredictedRun::OnShow { guide.reason()? } else { "" };
    let (tone, lead) = match (guide.is_right(guide.page, chosen), is_prediction) {
        (true, true) => ("good", say!(page_predicted)),
        (true, false) => ("good", say!(page_right)),
        (false, true) => ("warning", say!(page_mispredicted)),
        (false, false) => ("warning", say!(page_wrong)),
    };
    let score = guide.score();
    Some(html! {
        <>
            <p class={tone}><strong>{ lead }</strong>{ " " }{ explained(reason) }</p>
            if let Some(Err(cause)) = guide.offered() {
                <p class="error">{ say!(page_offer_broken, cause = cause) }</p>
            }
            if guide.written().view.quiz && score.done == score.total {
                <p class="help">{ say!(page_quiz_done, correct = score.correct, total = score.total) }</p>
            }
        </>
    })
}

#[derive(PartialEq, Properties)]
struct WaysOnProps {
    guide: Guide,
    stop: Option<Stop>,
    /// Sends a command whose button then goes.
    move_on: Callback<Command>,
}

#[component]
fn WaysOn(WaysOnProps { guide, stop, move_on }: &WaysOnProps) -> Html {
    let store = use_store();
    let (at_start, is_playing, is_finished, shows_offer, is_as_written) = *use_select(|session: &Session| {
        let (view, is_as_written) = (&session.view, session.experiment.is_empty());
        (view.shown == 0, view.playing, session.is_finished(), session.shows_offer(), is_as_written)
    });
    let (written, is_asking) = (guide.written(), guide.question().is_some());
    let is_unanswered = guide.chosen().is_none() && guide.question().is_some_and(|it| !it.is_prediction());
    let awaits_first_look = is_unanswered && at_start && !written.view.quiz;
    let is_watching = !is_finished && (guide.in_suspense || stop.is_some() || awaits_first_look);
    let goes_on =
        is_asking && !guide.in_suspense && guide.is_done(guide.page) && guide.page + 1 < guide.pages();
    let (play, command) = match () {
        () if is_playing => (say!(page_pause), Command::Pause),
        () if awaits_first_look => (say!(page_watch), Command::Play),
        () if stop.as_ref().is_some_and(|stop| stop.position == 0) => (say!(page_start), Command::Play),
        () => (say!(page_continue), Command::Play),
    };
    let offer = match () {
        () if shows_offer && written.view.quiz => Some((say!(page_hide_run), GuideCommand::WithdrawOffer)),
        () if shows_offer => Some((say!(page_first_run), GuideCommand::WithdrawOffer)),
        () if guide.offered().is_some_and(|run| run.is_ok()) => {
            Some((say!(page_show_run), GuideCommand::TakeOffer))
        }
        () => None,
    };
    let next_page = guide.page + 1;
    html! {
        <div class="cluster">
            if goes_on {
                <button type="button" class="primary" onclick={move_on.reform(move |_| Command::Guide(GuideCommand::TurnTo(next_page)))}>
                    { if next_page < written.questions.len() { say!(page_next_question) } else { say!(page_your_turn) } }
                </button>
            }
            if is_watching && !goes_on {
                <button type="button" class="primary" onclick={store.sender(command)}>{ play }</button>
            }
            if let Some((label, command)) = offer {
                <button type="button" onclick={store.sender(Command::Guide(command))}>{ label }</button>
            }
            if !is_finished && (is_playing || guide.in_suspense) {
                <button type="button" onclick={move_on.reform(|_| Command::Finish)}>{ say!(page_skip) }</button>
            }
            if !is_asking && !is_as_written {
                <button type="button" onclick={move_on.reform(|_| Command::DropExperiment)}>{ say!(page_start_again) }</button>
            }
        </div>
    }
}
