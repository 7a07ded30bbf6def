//! The run behind a bar or a point, in a lab of its own under the chart, which so keeps its sliders.

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::ui::tools::{LabElement, mute};

#[derive(PartialEq, Properties)]
pub struct OpenedRunProps {
    pub scenario: AttrValue,
    pub onclose: Callback<()>,
}

/// What has the focus among the elements that share a shadow root with this one.
fn focused_beside(element: &HtmlElement) -> Option<HtmlElement> {
    js_sys::Reflect::get(&element.get_root_node(), &"activeElement".into()).ok()?.dyn_into().ok()
}

#[component]
pub fn OpenedRun(props: &OpenedRunProps) -> Html {
    let (frame, holder, opener) = (use_node_ref(), use_node_ref(), use_mut_ref(|| None));
    use_effect_with(props.scenario.clone(), {
        let (frame, holder, opener) = (frame.clone(), holder.clone(), opener.clone());
        move |scenario| {
            let frame: HtmlElement = frame.cast().expect("it has been drawn");
            // Made here and not in the markup, where it could start before it had its scenario or was muted.
            let made = frame.owner_document().and_then(|document| document.create_element("ack-lab").ok());
            let lab: LabElement = made.expect("the page can make elements").unchecked_into();
            let muted = mute(&lab);
            lab.set_scenario(scenario);
            holder.cast::<HtmlElement>().expect("it has been drawn").replace_children_with_node_1(&lab);
            *opener.borrow_mut() = focused_beside(&frame);
            frame.focus().ok();
            frame.scroll_into_view();
            move || drop(muted)
        }
    });
    let close = props.onclose.reform(move |_| {
        opener.take().and_then(|opener| opener.focus().ok());
    });
    html! {
        <div class="opened" role="group" aria-label="The run in the lab" tabindex="-1" ref={frame}>
            <button onclick={close}>{ "↑ Back to the chart" }</button>
            <div ref={holder} />
        </div>
    }
}
