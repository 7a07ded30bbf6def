//! Takes over the screen and the keyboard. Where the browser refuses the screen, it still covers the window.

use gloo_events::EventListener;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::lecture::Slide;
use crate::say;
use crate::ui::store::use_language;

#[wasm_bindgen]
extern "C" {
    /// `web_sys` drops the promise that reports a refusal, and an iPhone has no such method.
    type Covering;
    #[wasm_bindgen(method, catch, js_name = requestFullscreen)]
    fn request_fullscreen(this: &Covering) -> Result<js_sys::Promise, JsValue>;
    #[wasm_bindgen(method, catch, js_name = showModal)]
    fn show_modal(this: &Covering) -> Result<(), JsValue>;
}

fn fill_the_screen(node: &NodeRef) {
    let is_allowed = web_sys::window().and_then(|it| it.document()).is_some_and(|it| it.fullscreen_enabled());
    let asked = node
        .get()
        .filter(|_| is_allowed)
        .and_then(|it| it.unchecked_into::<Covering>().request_fullscreen().ok());
    yew::platform::spawn_local(async move {
        if let Some(answer) = asked {
            drop(answer.await);
        }
    });
}

fn focus(node: &NodeRef) {
    node.cast::<HtmlElement>().and_then(|it| it.focus().ok());
}

#[derive(PartialEq, Properties)]
pub struct ScreenProps {
    /// The slide on show. A control that had the focus may go with it.
    pub place: Option<Slide>,
    /// Gives whether the key meant something.
    pub onkey: Callback<KeyboardEvent, bool>,
    pub onleave: Callback<()>,
    pub children: Html,
}

#[component]
pub fn Screen(ScreenProps { place, onkey, onleave, children }: &ScreenProps) -> Html {
    use_language();
    let (dialog, screen, is_blank) = (use_node_ref(), use_node_ref(), use_state_eq(|| false));
    use_effect_with((dialog.clone(), screen.clone()), {
        let onleave = onleave.clone();
        move |(dialog, screen)| {
            let (dialog, filled): (Element, Element) =
                (dialog.cast().expect("it is drawn"), screen.cast().expect("it is drawn"));
            dialog.unchecked_ref::<Covering>().show_modal().ok();
            focus(screen);
            fill_the_screen(screen);
            // In full screen, the browser keeps Escape for itself.
            let (watched, leave, lab) =
                (filled.clone(), onleave.clone(), dialog.closest(".lab").ok().flatten());
            let listeners = [
                EventListener::new(&filled, "fullscreenchange", move |_| {
                    if watched.matches(":fullscreen") != Ok(true) {
                        leave.emit(());
                    }
                }),
                EventListener::new(&dialog, "close", move |_| onleave.emit(())),
            ];
            move || {
                drop(listeners);
                // The button cannot take the focus until the dialog has gone.
                yew::platform::spawn_local(async move {
                    let opener = lab.and_then(|lab| lab.query_selector("[data-tool=present]").ok()?);
                    opener.and_then(|it| it.unchecked_into::<HtmlElement>().focus().ok());
                });
            }
        }
    });
    use_effect_with(place.clone(), {
        let screen = screen.clone();
        move |_| {
            if screen.cast::<Element>().is_some_and(|it| it.query_selector(".remote :focus") == Ok(None)) {
                focus(&screen);
            }
        }
    });
    let onkeydown = {
        let (screen, is_blank, onkey, onleave) =
            (screen.clone(), is_blank.clone(), onkey.clone(), onleave.clone());
        move |event: KeyboardEvent| {
            match &*event.key() {
                _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
                "Escape" => onleave.emit(()),
                // A clicker's other two buttons. F5 would reload the page.
                "F5" => fill_the_screen(&screen),
                "b" | "B" | "." => is_blank.set(!*is_blank),
                _ if *is_blank => is_blank.set(false),
                _ if onkey.emit(event.clone()) => {}
                _ => return,
            }
            // The next press may come before the field has gone with its slide.
            if event.target_unchecked_into::<Element>().tag_name() == "INPUT" {
                focus(&screen);
            }
            event.prevent_default();
            // A deck around the lab would turn its own page.
            event.stop_propagation();
        }
    };
    // After a click on a button, Space must still mean the next slide.
    let onclick = {
        let (screen, is_blank) = (screen.clone(), is_blank.setter());
        move |event: MouseEvent| {
            is_blank.set(false);
            if event.detail() > 0 && event.target_unchecked_into::<Element>().tag_name() != "INPUT" {
                focus(&screen);
            }
        }
    };
    html! {
        <dialog class="presentation" ref={dialog} aria-label={say!(lecture_name)} {onkeydown}>
            <div class={classes!("screen", is_blank.then_some("blanked"))} ref={screen} tabindex="-1" {onclick}>
                { children.clone() }
            </div>
        </dialog>
    }
}
