//! What the guide panel shows: one question or the list of tasks, and the remark that the run has reached.

use yew::prelude::*;

use super::Message;
use crate::guide::{Guide, Search, hint};
use crate::scenario::guide::{Answer, Needs, Question, Task};
use crate::ui::tools::prose::prose;
use crate::ui::widgets::{flag, text};

/// With no more controls than this, a narrow lab has them next to its tasks.
const CONTROLS_NEAR_MAX: usize = 8;

pub struct View<'a> {
    pub guide: &'a Guide,
    pub send: Callback<Message>,
    pub heading: &'a NodeRef,
    pub playing: bool,
    pub finished: bool,
}

/// A sign for the eye, with its meaning for a screen reader.
fn sign(glyph: &str, meaning: &str) -> Html {
    html! { <><span class="sign" aria-hidden="true">{ glyph }</span><span class="unseen">{ meaning }</span></> }
}

impl View<'_> {
    fn button(&self, class: &'static str, label: &str, message: Message) -> Html {
        html! { <button type="button" {class} onclick={self.send.reform(move |_| message)}>{ label }</button> }
    }

    pub fn panel(&self) -> Html {
        let guide = self.guide;
        let (kind, page) = match guide.question() {
            Some(question) if question.is_prediction() => ("Predict", self.question(question)),
            Some(question) => ("Question", self.question(question)),
            None if guide.pages() == 0 => ("Guided run", Html::default()),
            None => ("Your turn", self.tasks()),
        };
        let few = guide.written.view.controls.as_ref().is_some_and(|it| it.len() <= CONTROLS_NEAR_MAX);
        let at_tasks = guide.question().is_none() && guide.pages() > 0;
        let near = (few && at_tasks).then_some("controls-near");
        let remarks = guide.stop().into_iter().flat_map(|stop| &stop.remarks);
        html! {
            <div class={classes!("coach", near)} role="group" aria-label="Guide">
                <div class="coach-top">
                    <p class="heading" tabindex="-1" ref={self.heading}>{ kind }</p>
                    { self.page_buttons() }
                </div>
                <div class="coach-page" key={guide.page}>{ page }</div>
                <div class="remarks" role="status">{ for remarks.map(|it| html! { <p>{ prose(it) }</p> }) }</div>
                <div class="cluster">{ for self.ways_on() }</div>
            </div>
        }
    }

    fn page_buttons(&self) -> Html {
        let guide = self.guide;
        let button = |page: usize| {
            let done = guide.is_done(page) && !(guide.in_suspense && page == guide.page);
            let name = if page < guide.written.questions.len() { "Question" } else { "Tasks, part" };
            html! {
                <button type="button" class={classes!("page", done.then_some("good"))}
                    aria-label={format!("{name} {}{}", page + 1, if done { ", done" } else { "" })}
                    aria-current={(page == guide.page).then_some("step")}
                    onclick={self.send.reform(move |_| Message::TurnTo(page))}>
                    { if done { "✓".to_owned() } else { (page + 1).to_string() } }
                </button>
            }
        };
        let pages = if guide.pages() > 1 { guide.pages() } else { 0 };
        html! { <div class="pages">{ for (0..pages).map(button) }</div> }
    }

    fn question(&self, question: &Question) -> Html {
        let answers = question.answers.iter().enumerate().map(|(index, it)| self.answer(question, index, it));
        html! {
            <>
                <p class="ask" id="guide-ask">{ prose(&question.ask) }</p>
                <div class="answers" role="group" aria-labelledby="guide-ask">{ for answers }</div>
                <div class="verdict" role="status">{ self.verdict(question) }</div>
            </>
        }
    }

    fn answer(&self, question: &Question, index: usize, answer: &Answer) -> Html {
        let guide = self.guide;
        let (chosen, tried) =
            (guide.chosen() == Some(index), guide.progress.tried[guide.page].contains(&index));
        let locked = question.is_prediction() && guide.chosen().is_some();
        let letter = char::from(b'A' + index as u8).to_string();
        let (tone, sign) = match guide.is_right(guide.page, index) {
            _ if guide.in_suspense => (if chosen { "work" } else { "absent" }, sign(&letter, "")),
            true if tried || locked => ("good", sign("✓", "Right: ")),
            false if tried => ("bad", sign("✕", "Wrong: ")),
            _ => (if locked { "absent" } else { "" }, sign(&letter, "")),
        };
        html! {
            <button type="button" class={classes!("answer", tone)} aria-pressed={flag(chosen)}
                aria-disabled={flag(locked)} onclick={self.send.reform(move |_| Message::Choose(index))}>
                { sign }<span>{ prose(&answer.say) }</span>
            </button>
        }
    }

    fn verdict(&self, question: &Question) -> Option<Html> {
        let guide = self.guide;
        let chosen = guide.chosen().filter(|_| !guide.in_suspense)?;
        let (tone, lead) = match (guide.is_right(guide.page, chosen), question.is_prediction()) {
            (true, true) => ("good", "Just as you said. "),
            (true, false) => ("good", "Right. "),
            (false, true) => ("warning", "The run went another way. "),
            (false, false) => ("warning", "Not quite. "),
        };
        let broken = guide.offered().and_then(Result::err);
        let score = guide.score();
        let closing = (guide.written.view.quiz && score.done == score.total).then(|| {
            format!("That is all of them: {} of {} right at the first try.", score.correct, score.total)
        });
        Some(html! {
            <>
                <p class={tone}><strong>{ lead }</strong>{ prose(&guide.reason().unwrap_or_default()) }</p>
                { for broken.map(|cause| text("p", "error", &format!("This answer's run cannot be made: {cause}."))) }
                { for closing.map(|words| text("p", "help", &words)) }
            </>
        })
    }

    fn tasks(&self) -> Html {
        let (guide, met) = (self.guide, &self.guide.progress.met);
        let next = met.iter().position(|met| !met);
        let tasks = guide.written.tasks.iter().enumerate();
        let eased = "The lab's own fault or messages are gone, so this run does not count. Start again to bring them back.";
        html! {
            <>
                <ol class="tasks" aria-live="polite">
                    { for tasks.map(|(index, task)| self.task(task, met[index], next == Some(index))) }
                </ol>
                { for guide.search.as_ref().map(|search| self.search(search)) }
                { for guide.is_made_easier().then(|| text("p", "help", eased)) }
            </>
        }
    }

    fn task(&self, task: &Task, met: bool, is_next: bool) -> Html {
        let hint = hint(task);
        let summary = if task.needs == Needs::Finder { "Show a solution" } else { "Hint" };
        html! {
            <li class={classes!(met.then_some("good"))}>
                { if met { sign("✓", "Done: ") } else { sign("", "To do: ") } }
                <div>
                    <p class="ask">{ prose(&task.goal) }</p>
                    if met && !task.why.is_empty() {
                        <p>{ prose(&task.why) }</p>
                    } else if is_next && !hint.is_empty() {
                        <details><summary>{ summary }</summary>{ hint.join(". ") + "." }</details>
                    }
                </div>
            </li>
        }
    }

    fn search(&self, search: &Search) -> Html {
        let finding = match search {
            Search::Running(job) => {
                return text(
                    "p",
                    "finding help",
                    &format!("The finder is at work. {}", job.progress().sentence()),
                );
            }
            Search::Ended(finding) => finding,
        };
        let found = finding.counterexample();
        html! {
            <div class="finding verdict" role="status">
                <p class={if finding.holds() { "good" } else { "warning" }}>
                    <strong>{ finding.headline() + ". " }</strong>
                    { found.map_or_else(|| finding.coverage(), |found| found.why.clone()) }
                </p>
            </div>
        }
    }

    /// Each button keeps its place, so that none loses the focus when another comes or goes.
    fn ways_on(&self) -> [Html; 5] {
        let guide = self.guide;
        let (asking, offering) = (guide.question().is_some(), guide.shows_offer());
        let watching =
            !self.finished && (guide.in_suspense || guide.stop().is_some() || guide.awaits_first_look());
        let broken = matches!(&guide.search, Some(Search::Ended(it)) if it.counterexample().is_some());
        let play = match () {
            () if self.playing => "Pause",
            () if guide.awaits_first_look() => "Watch what happened",
            () if guide.stop().is_some_and(|stop| stop.position == 0) => "Start",
            () => "Continue",
        };
        let next = if guide.page + 1 < guide.written.questions.len() { "Next question" } else { "Your turn" };
        let goes_on =
            asking && !guide.in_suspense && guide.is_done(guide.page) && guide.page + 1 < guide.pages();
        let aside = match () {
            () if offering && guide.written.view.quiz => Some(("Hide the run", Message::WithdrawOffer)),
            () if offering => Some(("Back to the first run", Message::WithdrawOffer)),
            () if guide.offered().is_some_and(|run| run.is_ok()) => {
                Some(("Show me the run", Message::TakeOffer))
            }
            () if broken && !asking => Some(("Watch it break", Message::ShowBreak)),
            () => None,
        };
        [
            ("primary", goes_on.then_some((next, Message::TurnTo(guide.page + 1)))),
            ("primary", (watching && !goes_on).then_some((play, Message::Play))),
            ("", aside),
            (
                "",
                (!self.finished && (self.playing || guide.in_suspense))
                    .then_some(("Skip to the end", Message::Skip)),
            ),
            ("", (!asking && !guide.shows_written_run()).then_some(("Start again", Message::StartAgain))),
        ]
        .map(|(class, button)| match button {
            Some((label, message)) => self.button(class, label, message),
            None => html! { <span class="absent" /> },
        })
    }
}
