//! The panels that the first screen does not need. Each is a Yew app inside an `<ack-tool>` element.

mod code;
mod compare;
mod copy;
mod finder;
mod guide;
mod import;
mod lab;
mod measure;
mod prose;
mod route;
mod share;
mod slice;
mod text;

use std::any::Any;

use wasm_bindgen::{JsCast, JsValue};
use yew::prelude::*;
use yew::{AppHandle, Renderer};

pub use lab::{LabElement, ToolElement, mute, use_playhead, use_recording, use_scenario};

/// What every panel is given.
#[derive(Clone, PartialEq, Properties)]
pub struct ToolProps {
    /// The lab that the panel belongs to.
    pub lab: LabElement,
    pub tool: ToolElement,
}

/// Destroys its app when it is dropped.
struct Mounted<C: BaseComponent>(Option<AppHandle<C>>);

impl<C: BaseComponent> Drop for Mounted<C> {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(AppHandle::destroy);
    }
}

fn start<C: BaseComponent<Properties = ToolProps>>(root: web_sys::Element, props: ToolProps) -> Box<dyn Any> {
    Box::new(Mounted(Some(Renderer::<C>::with_root_and_props(root, props).render())))
}

#[component]
fn Unknown(_: &ToolProps) -> Html {
    html! { <p class="error">{ "This build has no such panel." }</p> }
}

/// Starts the panel with this name. It runs until the result is dropped.
pub fn mount(name: &str, root: web_sys::Element, lab: JsValue, tool: JsValue) -> Box<dyn Any> {
    let props = ToolProps { lab: lab.unchecked_into(), tool: tool.unchecked_into() };
    match name {
        "chart" => start::<measure::ChartPanel>(root, props),
        "code" => start::<code::Code>(root, props),
        "compare" => start::<compare::Compare>(root, props),
        "finder" => start::<finder::Finder>(root, props),
        "guide" => start::<guide::Panel>(root, props),
        "import" => start::<import::Panel>(root, props),
        "route" => start::<route::Panel>(root, props),
        "share" => start::<share::Share>(root, props),
        "text" => start::<text::Text>(root, props),
        _ => start::<Unknown>(root, props),
    }
}
