//! A button that asks for files. A browser's own field says "No file chosen" beside files that have been read.

use web_sys::{FileList, HtmlInputElement};
use yew::prelude::*;

use crate::ui::store::use_language;

#[derive(PartialEq, Properties)]
pub struct ChooserProps {
    pub label: AttrValue,
    #[prop_or_default]
    pub accept: Option<AttrValue>,
    #[prop_or_default]
    pub multiple: bool,
    /// The list is emptied when this returns.
    pub onchoose: Callback<FileList>,
}

#[component]
pub fn FileChooser(ChooserProps { label, accept, multiple, onchoose }: &ChooserProps) -> Html {
    use_language();
    let (field, onchoose) = (use_node_ref(), onchoose.clone());
    let onclick = {
        let field = field.clone();
        move |_| field.cast::<HtmlInputElement>().iter().for_each(|field| field.click())
    };
    let onchange = move |event: Event| {
        let field = event.target_unchecked_into::<HtmlInputElement>();
        field.files().into_iter().for_each(|files| onchoose.emit(files));
        // A browser reports no change when the same file is chosen again, as it is once it has been mended.
        field.set_value("");
    };
    html! {
        <div>
            <button type="button" {onclick}>{ label }</button>
            <input type="file" class="absent" ref={field} {accept} multiple={*multiple} {onchange} />
        </div>
    }
}
