//! The guide panel: joins a [`Guide`] to its lab and to the page around it.

mod view;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::{CustomEvent, CustomEventInit, HtmlElement, MutationObserver, MutationObserverInit};
use yew::prelude::*;

use super::{LabElement, ToolProps};
use crate::guide::{Cue, Guide, Score};
use crate::scenario::Scenario;

const PROGRESS: &str = "progress";
/// The finder's steps between two looks at the clock.
const SLICE_STEPS: u64 = 2_000;

#[derive(Clone, Copy)]
pub enum Message {
    /// The lab has moved on, or has another scenario.
    Look,
    Restore,
    Search,
    Choose(usize),
    TakeOffer,
    WithdrawOffer,
    TurnTo(usize),
    StartAgain,
    ShowBreak,
    Play,
    Skip,
}

/// Calls back when the lab's `progress` attribute is set, until it is dropped.
struct AttributeWatch {
    observer: MutationObserver,
    _callback: Closure<dyn Fn()>,
}

impl AttributeWatch {
    fn new(lab: &LabElement, changed: Callback<()>) -> Option<AttributeWatch> {
        let callback = Closure::<dyn Fn()>::new(move || changed.emit(()));
        let (observer, options) =
            (MutationObserver::new(callback.as_ref().unchecked_ref()).ok()?, MutationObserverInit::new());
        options.set_attribute_filter(&js_sys::Array::of1(&PROGRESS.into()));
        observer.observe_with_options(lab.unchecked_ref(), &options).ok()?;
        Some(AttributeWatch { observer, _callback: callback })
    }
}

impl Drop for AttributeWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

pub struct Panel {
    guide: Guide,
    /// The scenario that the guide was last told of.
    text: String,
    reported: Option<Score>,
    heading: NodeRef,
    /// The pressed button is about to go, so the heading takes the focus.
    moves_focus: bool,
    slice: Option<Timeout>,
    _listening: (EventListener, Option<AttributeWatch>),
}

impl Panel {
    fn look(&mut self, lab: &LabElement) -> Option<Cue> {
        let text = lab.scenario();
        if text != self.text {
            if let Ok(scenario) = Scenario::from_toml(&text) {
                self.guide.follow(scenario);
            }
            self.text = text;
        }
        self.guide.watch(lab.position() as usize, lab.playing(), lab.finished())
    }

    fn restore(&mut self, lab: &LabElement) {
        let state = lab.get_attribute(PROGRESS).unwrap_or_default();
        if state != self.guide.progress.state() {
            self.guide.restore(&state);
        }
    }

    fn search(&mut self) {
        super::slice::work(|| {
            self.guide.search_for(SLICE_STEPS);
            (!self.guide.is_searching()).then_some(())
        });
        self.slice = None;
    }

    /// The attribute is kept up too, so that the answers outlast this panel.
    fn report(&mut self, lab: &LabElement) -> Result<(), JsValue> {
        let score = self.guide.score();
        if self.reported.replace(score.clone()).as_ref() == Some(&score) {
            return Ok(());
        }
        lab.set_attribute(PROGRESS, &score.state)?;
        let options = CustomEventInit::new();
        options.set_bubbles(true);
        options.set_composed(true);
        options.set_detail(&serde_wasm_bindgen::to_value(&score)?);
        lab.dispatch_event(&CustomEvent::new_with_event_init_dict("acklab-progress", &options)?.into())
            .map(drop)
    }
}

impl Component for Panel {
    type Message = Message;
    type Properties = ToolProps;

    fn create(context: &Context<Self>) -> Self {
        let (ToolProps { lab, tool }, link) = (context.props(), context.link());
        let written = tool.parent_element().and_then(|holder| holder.get_attribute("data-written"));
        let look = link.callback(|()| Message::Look);
        let mut panel = Panel {
            guide: Guide::new(Scenario::from_toml(&written.unwrap_or_default()).unwrap_or_default()),
            text: String::new(),
            reported: None,
            heading: NodeRef::default(),
            moves_focus: false,
            slice: None,
            _listening: (
                EventListener::new(lab, "acklab-step", move |_| look.emit(())),
                AttributeWatch::new(lab, link.callback(|()| Message::Restore)),
            ),
        };
        panel.look(lab);
        panel.restore(lab);
        link.send_message(Message::Look);
        panel
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (lab, guide) = (&context.props().lab, &mut self.guide);
        let cue = match message {
            Message::Choose(answer) => guide.choose(answer),
            Message::TakeOffer => guide.take_offer(),
            Message::WithdrawOffer => guide.withdraw_offer(),
            Message::TurnTo(page) => guide.turn_to(page),
            Message::StartAgain => Some(guide.start_again()),
            Message::ShowBreak => guide.show_break(),
            Message::Look => self.look(lab),
            Message::Restore | Message::Search | Message::Play | Message::Skip => None,
        };
        match (cue, message) {
            (Some(Cue::Play(scenario)), _) => lab.amend(&scenario.to_toml()),
            (Some(Cue::Finish(scenario)), _) => {
                lab.amend(&scenario.to_toml());
                lab.finish();
            }
            (Some(Cue::Pause), _) => lab.pause(),
            (None, Message::Restore) => self.restore(lab),
            (None, Message::Search) => self.search(),
            (None, Message::Play) if lab.playing() => lab.pause(),
            (None, Message::Play) => lab.play(),
            (None, Message::Skip) => lab.finish(),
            (None, _) => {}
        }
        self.moves_focus |= matches!(message, Message::TurnTo(_) | Message::Skip | Message::StartAgain);
        if self.guide.is_searching() && self.slice.is_none() {
            let link = context.link().clone();
            self.slice = Some(Timeout::new(0, move || link.send_message(Message::Search)));
        }
        self.report(lab).expect("the event and the attribute have lawful names");
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let lab = &context.props().lab;
        let send = context.link().callback(|message| message);
        view::View {
            guide: &self.guide,
            send,
            heading: &self.heading,
            playing: lab.playing(),
            finished: lab.finished(),
        }
        .panel()
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if let Some(heading) =
            self.heading.cast::<HtmlElement>().filter(|_| std::mem::take(&mut self.moves_focus))
        {
            let _ = heading.focus();
        }
    }
}
