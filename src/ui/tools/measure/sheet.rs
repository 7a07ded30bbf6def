//! What every chart has: sliders, a measurement that yields to the page, a sentence, tables and an opened run.

use std::rc::Rc;

use yew::prelude::*;

use super::opened::OpenedRun;
use super::sliders::Slider;
use super::tables::Tables;
use crate::measure::{Measurement, Measuring, Table};
use crate::say;
use crate::scenario::{Chart, Scenario, allows};
use crate::ui::slice;
use crate::ui::store::enter_language_of;
use crate::words::ids;

/// Longer work shows its progress, and is dropped when a slider moves. Shorter work is finished and drawn
/// first, or a drag would draw nothing until it stopped.
const LONG_MS: f64 = 200.0;

/// A measurement that has a chart.
pub trait Drawn: Measurement + 'static {
    const CHART: Chart;
    const SLIDERS: &[Slider];

    /// `open` shows a run in the lab.
    fn draw(&self, open: &Callback<Scenario>) -> Html;

    /// Controls beside the sliders.
    fn buttons(_settings: &Scenario, _set: &Callback<Scenario>) -> Html {
        Html::default()
    }

    /// What a reader must know to trust the chart.
    fn footnote(&self) -> String;

    /// Each with the name of its file and of its button.
    fn tables(&self) -> Vec<(&'static str, &'static str, Table)> {
        vec![(Self::CHART.word(), ids::page_table_figures.text(), self.table())]
    }
}

#[derive(PartialEq, Properties)]
pub struct SheetProps {
    pub scenario: Rc<Scenario>,
}

pub enum Message {
    Set(Box<Scenario>),
    Work,
    Open(Option<String>),
}

struct Job<M: Measurement> {
    measuring: Measuring<M>,
    started: f64,
}

impl<M: Measurement> Job<M> {
    fn is_long(&self) -> bool {
        slice::now_ms() - self.started > LONG_MS
    }
}

pub struct Sheet<M: Drawn> {
    settings: Scenario,
    /// Whether the settings have changed since the last job began.
    stale: bool,
    job: Option<Job<M>>,
    next_slice: Option<slice::NextTurn>,
    figures: Option<Result<M, String>>,
    /// The link of the run that is open under the chart.
    opened: Option<AttrValue>,
}

impl<M: Drawn> Sheet<M> {
    fn work(&mut self, context: &Context<Self>) {
        if self.stale && self.job.as_ref().is_none_or(Job::is_long) {
            (self.stale, self.job) = (false, None);
            match Measuring::new(self.settings.clone()) {
                Ok(measuring) => self.job = Some(Job { measuring, started: slice::now_ms() }),
                Err(cause) => self.figures = Some(Err(cause)),
            }
        }
        if let Some(job) =
            self.job.take_if(|job| slice::work(|| job.measuring.advance().then_some(())).is_some())
        {
            self.figures = Some(Ok(job.measuring.finish()));
        }
        self.plan_slice(context);
    }

    fn is_busy(&self) -> bool {
        self.stale || self.job.is_some()
    }

    fn plan_slice(&mut self, context: &Context<Self>) {
        let link = context.link().clone();
        self.next_slice =
            self.is_busy().then(|| slice::NextTurn::new(move || link.send_message(Message::Work)));
    }

    fn results(&self, context: &Context<Self>) -> Html {
        let open = context.link().callback(|run: Scenario| Message::Open(Some(run.to_link())));
        match &self.figures {
            None => html! { <p class="help">{ say!(page_measuring_now) }</p> },
            Some(Err(cause)) => html! { <p class="error" role="alert">{ cause }</p> },
            Some(Ok(figures)) => html! {
                <>
                    { figures.draw(&open) }
                    <p class="finding" role="status">{ figures.summary() }</p>
                    <p class="help">{ figures.footnote() }</p>
                    <Tables tables={figures.tables()} />
                </>
            },
        }
    }
}

impl<M: Drawn> Component for Sheet<M> {
    type Message = Message;
    type Properties = SheetProps;

    fn create(context: &Context<Self>) -> Self {
        let settings = M::settings(&context.props().scenario);
        let mut sheet =
            Sheet { settings, stale: true, job: None, next_slice: None, figures: None, opened: None };
        sheet.plan_slice(context);
        sheet
    }

    fn changed(&mut self, context: &Context<Self>, _: &SheetProps) -> bool {
        *self = Component::create(context);
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        enter_language_of(context);
        match message {
            Message::Set(settings) => {
                (self.settings, self.stale) = (*settings, true);
                self.work(context);
            }
            Message::Work => self.work(context),
            Message::Open(run) => self.opened = run.map(AttrValue::from),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        enter_language_of(context);
        let (scenario, link) = (&context.props().scenario, context.link());
        let set = link.callback(|settings| Message::Set(Box::new(settings)));
        let sliders = M::SLIDERS.iter().filter(|slider| {
            allows(&scenario.view.controls, slider.setting) && slider.exists_in(&self.settings)
        });
        let progress = self.job.as_ref().filter(|job| job.is_long()).map(|job| job.measuring.progress());
        html! {
            <div class="measure" role="group" aria-label={M::CHART.label()} data-chart={M::CHART.word()}>
                <div class="dials">{ for sliders.map(|slider| slider.view(&self.settings, &set)) }</div>
                if scenario.view.controls.is_none() {
                    { M::buttons(&self.settings, &set) }
                }
                <div class="working">
                    if let Some(done) = progress {
                        <progress aria-label={say!(page_measuring)} max="100" value={((100.0 * done) as u32).to_string()} />
                    }
                </div>
                <div class={classes!("results", progress.map(|_| "outdated"))} aria-busy={self.is_busy().to_string()}>
                    { self.results(context) }
                </div>
                if let Some(run) = self.opened.clone() {
                    <OpenedRun link={run} onclose={link.callback(|()| Message::Open(None))} />
                }
            </div>
        }
    }
}
