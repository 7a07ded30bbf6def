//! What the room sees: the run and one sentence, or a question.

use yew::prelude::*;

use crate::lecture::{Content, Kind, Slide, diagram};
use crate::say;
use crate::scenario::guide::Answer;
use crate::ui::store::{use_select, use_store};
use crate::ui::widgets::{drawing, prose, use_size, value_of};

/// The picture is drawn at about this size, and then enlarged to fill its place.
const DRAWN_SIZE: (i32, i32) = (680, 304);
/// More characters than these take a smaller type.
const SENTENCE_CHARS: [usize; 2] = [85, 150];
const POLL_CHARS: [usize; 2] = [480, 760];
/// Each answer takes at least a line.
const LINE_CHARS: usize = 70;

fn length_class(characters: usize, [long, longer]: [usize; 2]) -> Option<&'static str> {
    (characters > long).then_some(if characters > longer { "longer" } else { "long" })
}

#[derive(PartialEq, Properties)]
pub struct PictureProps {
    pub shows_stage: bool,
}

#[component]
pub fn Picture(&PictureProps { shows_stage }: &PictureProps) -> Html {
    let place = use_node_ref();
    let (width, height) = use_size(&place).unwrap_or(DRAWN_SIZE);
    let percent = (width * 100 / DRAWN_SIZE.0).min(height * 100 / DRAWN_SIZE.1).max(100);
    let (width, height) = (width * 100 / percent, height * 100 / percent);
    let picture = use_select(move |session| match shows_stage {
        true => session.stage(width.min(DRAWN_SIZE.0)).picture(),
        false => diagram(session, width, height),
    });
    html! {
        <div class={classes!("picture", shows_stage.then_some("boards"))} ref={place} aria-hidden="true">
            { drawing((*picture).clone()) }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct SentenceProps {
    /// `None` while its run is being simulated.
    pub slide: Option<Slide>,
}

#[component]
pub fn Sentence(SentenceProps { slide }: &SentenceProps) -> Html {
    let own = slide.clone();
    let sentence =
        use_select(move |session| own.as_ref().map_or_else(|| say!(page_loading), |it| it.sentence(session)));
    let (tone, kind) = match slide.as_ref().map(|slide| &slide.content) {
        Some(Content::Sentence(Kind::Reason | Kind::Answer(_), _)) => {
            (Some("warning"), Some(say!(lecture_why)))
        }
        Some(Content::Sentence(Kind::Goal, _)) => (Some("work"), Some(say!(page_your_turn))),
        Some(Content::Sentence(Kind::Remark | Kind::Change, _)) => (Some("work"), None),
        _ => (None, None),
    };
    html! {
        <div class={classes!("spoken", tone, length_class(sentence.chars().count(), SENTENCE_CHARS))}>
            if let Some(kind) = kind { <p class="kind">{ kind }</p> }
            <p class="sentence">{ prose(&sentence) }</p>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct PollProps {
    pub index: usize,
    pub is_revealed: bool,
    /// The first slide also says what the lab is about.
    pub is_first: bool,
    pub votes: Vec<u32>,
    /// Takes an answer and its new count.
    pub onvote: Callback<(usize, u32)>,
}

#[component]
pub fn Poll(PollProps { index, is_revealed, is_first, votes, onvote }: &PollProps) -> Html {
    let store = use_store();
    let session = store.session();
    let Some(guide) = &session.guide else { return Html::default() };
    let Some(question) = guide.written().questions.get(*index) else { return Html::default() };
    let (about, all) = (if *is_first { &*guide.written().about } else { "" }, votes.iter().sum::<u32>());
    let option = |(place, (answer, &count)): (usize, (&Answer, &u32))| {
        let letter = char::from(b'A' + place as u8).to_string();
        let is_right = *is_revealed && guide.is_right(*index, place);
        // Digits alone count, so that a slip of the finger loses nothing.
        let typed = move |event: InputEvent| {
            (
                place,
                value_of(&event)
                    .chars()
                    .filter(char::is_ascii_digit)
                    .collect::<String>()
                    .parse()
                    .unwrap_or(0),
            )
        };
        html! {
            <li class={classes!(is_revealed.then_some(if is_right { "good" } else { "plain" }))}>
                <meter max={all.max(1).to_string()} value={count.to_string()} aria-hidden="true" />
                <button type="button" disabled={*is_revealed} onclick={onvote.reform(move |_| (place, count + 1))}>
                    <span class="letter" aria-hidden="true">if is_right { { "✓" } } else { { &letter } }</span>
                    if is_right { <span class="unseen">{ say!(page_answer_right) }{ " " }</span> }
                    <span>{ prose(&answer.say) }</span>
                </button>
                <input type="text" inputmode="numeric" maxlength="4" placeholder="0" disabled={*is_revealed}
                    aria-label={say!(lecture_votes, letter = &letter)}
                    value={if count > 0 { count.to_string() } else { String::new() }} oninput={onvote.reform(typed)} />
            </li>
        }
    };
    let answers = question.answers.iter().map(|it| it.say.chars().count().next_multiple_of(LINE_CHARS));
    let characters = about.chars().count() + question.ask.chars().count() + answers.sum::<usize>();
    let kind = match () {
        () if *is_revealed => say!(lecture_answer),
        () if question.is_prediction() => say!(page_predict),
        () => say!(page_question),
    };
    html! {
        <div class={classes!("poll", length_class(characters, POLL_CHARS))}>
            if !about.is_empty() { <p class="setting-out">{ prose(about) }</p> }
            <p class="kind">{ kind }</p>
            <p class="sentence">{ prose(&question.ask) }</p>
            <ol>{ for question.answers.iter().zip(votes).enumerate().map(option) }</ol>
            <p class="how">if !*is_revealed { { say!(lecture_vote) } }</p>
        </div>
    }
}
