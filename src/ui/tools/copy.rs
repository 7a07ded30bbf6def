//! A button that copies a text, or else leaves it selected.

use wasm_bindgen::prelude::*;
use web_sys::{HtmlDocument, HtmlElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::say;
use crate::ui::store::use_store;

#[derive(Clone, Copy, PartialEq)]
enum Copying {
    Idle,
    Done,
    /// The clipboard was refused, so the text is shown, selected.
    ByHand,
}

#[derive(PartialEq, Properties)]
pub struct CopyProps {
    pub text: AttrValue,
    #[prop_or_default]
    pub class: Classes,
    /// Omitted: "Copy".
    #[prop_or_default]
    pub label: Option<AttrValue>,
    /// A `<textarea>` that shows the text already. Without one, the button shows its own when it must.
    #[prop_or_default]
    pub field: Option<NodeRef>,
    /// What goes beside the button.
    #[prop_or_default]
    pub children: Html,
}

/// Selects the text, and tries the older command, which a frame without the clipboard permission still has.
fn copy_selection(area: &HtmlTextAreaElement) -> Option<bool> {
    area.focus().ok()?;
    area.select();
    area.owner_document()?.unchecked_into::<HtmlDocument>().exec_command("copy").ok()
}

#[component]
pub fn CopyButton(CopyProps { text, class, label, field, children }: &CopyProps) -> Html {
    // The text stays as it was at the click, as a run that is playing may change it.
    let state = use_state_eq(|| (Copying::Idle, text.clone()));
    let (button, area) = (use_node_ref(), use_node_ref());
    let (copying, copied) = (*state).clone();
    let nodes = (button.clone(), field.as_ref().unwrap_or(&area).clone(), state.setter());
    use_effect_with((copying, copied.clone()), move |(_, copied)| {
        let (button, area, state) = nodes;
        if copying == Copying::ByHand && area.cast().and_then(|area| copy_selection(&area)) == Some(true) {
            button.cast::<HtmlElement>().and_then(|button| button.focus().ok());
            state.set((Copying::Done, copied.clone()));
        }
    });
    let (host, own, setter) = (use_store().host(), text.clone(), state.setter());
    let onclick = move |_| {
        let (promise, text, state) = (host.copy(&own), own.clone(), setter.clone());
        state.set((Copying::Idle, text.clone()));
        yew::platform::spawn_local(async move {
            let allowed = promise.await.is_ok_and(|allowed| allowed.is_truthy());
            state.set((if allowed { Copying::Done } else { Copying::ByHand }, text));
        });
    };
    let onblur = {
        let text = copied.clone();
        move |_| state.set((Copying::Idle, text.clone()))
    };
    let status = match copying {
        Copying::Done if copied == *text => Some(say!(page_copied)),
        Copying::ByHand if field.is_none() || copied == *text => Some(say!(page_copy_by_hand)),
        _ => None,
    };
    html! {
        <>
            <div class="cluster copy">
                <button ref={button} type="button" class={class.clone()} {onclick}>
                    { label.clone().unwrap_or_else(|| say!(page_copy).into()) }
                </button>
                <output class="help">{ status }</output>
                { children.clone() }
            </div>
            if copying == Copying::ByHand && field.is_none() {
                <textarea ref={area} readonly=true rows="4" aria-label={say!(page_copy_field)} value={copied} {onblur} />
            }
        </>
    }
}
