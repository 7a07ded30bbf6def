//! The run behind a bar or a point, in a lab of its own under the chart, which so keeps its sliders.

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::say;
use crate::ui::store::use_language;

#[derive(PartialEq, Properties)]
pub struct OpenedRunProps {
    pub link: AttrValue,
    pub onclose: Callback<()>,
}

/// What has the focus among the elements that share a shadow root with this one.
fn focused_beside(element: &HtmlElement) -> Option<HtmlElement> {
    js_sys::Reflect::get(&element.get_root_node(), &"activeElement".into()).ok()?.dyn_into().ok()
}

#[component]
pub fn OpenedRun(props: &OpenedRunProps) -> Html {
    use_language();
    let (frame, opener) = (use_node_ref(), use_mut_ref(|| None));
    use_effect_with(props.link.clone(), {
        let (frame, opener) = (frame.clone(), opener.clone());
        move |_| {
            let frame: HtmlElement = frame.cast().expect("it has been drawn");
            *opener.borrow_mut() = focused_beside(&frame);
            frame.focus().ok();
            frame.scroll_into_view();
        }
    });
    let close = props.onclose.reform(move |_| {
        opener.take().and_then(|opener| opener.focus().ok());
    });
    html! {
        <div class="opened" role="group" aria-label={say!(page_opened_run)} tabindex="-1" ref={frame}>
            <button onclick={close}>{ say!(page_back_to_chart) }</button>
            <ack-lab link={&props.link}></ack-lab>
        </div>
    }
}
