//! Small pieces of markup that the lab and the tools share.

use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlSelectElement, ResizeObserver};
use yew::prelude::*;
use yew::virtual_dom::{VTag, VText};

use crate::diagram::markup::Svg;
use crate::say;
use crate::scenario::record::{Field, Shape};

/// The icon for closing or removing.
pub const CROSS: &str = "M4 4l8 8M12 4l-8 8";

/// A drawing from [`crate::diagram`], as part of the page. A shape with a `data-key` stays the same element.
pub fn drawing(node: Svg) -> Html {
    let mut tag = VTag::new(node.tag);
    for (name, value) in node.attributes {
        match name {
            "data-key" => tag.key = Some(value.into()),
            _ => tag.add_attribute(name, value),
        }
    }
    if !node.text.is_empty() {
        tag.add_child(VText::new(node.text).into());
    }
    tag.add_children(node.children.into_iter().map(drawing));
    tag.into()
}

/// A 16 by 16 icon from the data of a path.
pub fn icon(path: &'static str) -> Html {
    html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
}

/// Plain text, in which only `code` is marked up. Backticks that do not pair up stay as they are.
pub fn prose(words: &str) -> Html {
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        1 => html! { <code>{ piece }</code> },
        _ => piece.into(),
    };
    if words.matches('`').count() % 2 == 1 {
        words.into()
    } else {
        words.split('`').enumerate().map(piece).collect()
    }
}

#[derive(PartialEq, Properties)]
pub struct SectionProps {
    pub title: AttrValue,
    pub children: Html,
}

#[component]
pub fn Section(SectionProps { title, children }: &SectionProps) -> Html {
    html! { <section role="group" aria-label={title}><p class="heading">{ title }</p>{ children.clone() }</section> }
}

#[derive(PartialEq, Properties)]
pub struct SelectProps {
    pub value: AttrValue,
    /// Each value with its label.
    pub options: Vec<(String, String)>,
    pub onchange: Callback<String>,
    /// For a list that has no `<label>` around it.
    #[prop_or_default]
    pub label: Option<AttrValue>,
    #[prop_or_default]
    pub name: Option<AttrValue>,
    #[prop_or_default]
    pub described_by: Option<AttrValue>,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let onchange = props.onchange.reform(|event| value_of(&event));
    // A browser ignores the attribute `selected` once someone has picked an option.
    let list = use_node_ref();
    let (drawn, value) = (list.clone(), props.value.clone());
    use_effect(move || drawn.cast::<HtmlSelectElement>().into_iter().for_each(|list| list.set_value(&value)));
    let option = |(value, label): &(String, String)| {
        html! { <option value={value.clone()} selected={*value == *props.value}>{ label }</option> }
    };
    html! {
        <select ref={list} name={&props.name} aria-label={&props.label} aria-describedby={&props.described_by} {onchange}>
            { for props.options.iter().map(option) }
        </select>
    }
}

pub fn options<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<(String, String)> {
    pairs.into_iter().map(|(value, label)| (value.to_owned(), label.to_owned())).collect()
}

/// The values to choose from, as a file spells them and as a person reads them. Empty if the value is typed.
pub fn choices(field: &Field) -> Vec<(String, String)> {
    match field.shape {
        Shape::Flag => vec![("true".into(), say!(page_on)), ("false".into(), say!(page_off))],
        Shape::Choice(words) => options(words.iter().map(|word| (word.word, word.label()))),
        Shape::Counts(counts) => counts.iter().map(|count| (count.to_string(), count.to_string())).collect(),
        _ => Vec::new(),
    }
}

#[wasm_bindgen]
extern "C" {
    /// An input, a select or a textarea.
    type Control;
    #[wasm_bindgen(method, getter)]
    fn value(this: &Control) -> String;
}

/// The value of the control that an event came from.
pub fn value_of(event: &Event) -> String {
    event.target().map(|target| target.unchecked_into::<Control>().value()).unwrap_or_default()
}

pub fn flag(on: bool) -> &'static str {
    if on { "true" } else { "false" }
}

/// The width and height inside an element's borders and scroll bars, once it has been laid out for the screen.
#[hook]
pub fn use_size(node: &NodeRef) -> Option<(i32, i32)> {
    let size = use_state_eq(|| None);
    let setter = size.setter();
    use_effect_with(node.clone(), move |node| {
        let element: Element = node.cast().expect("it is drawn");
        let measured = element.clone();
        let measure = Closure::<dyn Fn()>::new(move || {
            let on_paper =
                web_sys::window().and_then(|it| it.match_media("print").ok()?).is_some_and(|it| it.matches());
            if measured.client_width() > 0 && !on_paper {
                setter.set(Some((measured.client_width(), measured.client_height())));
            }
        });
        let observer = ResizeObserver::new(measure.as_ref().unchecked_ref()).expect("it is given a function");
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(measure);
        }
    });
    *size
}

/// For a button whose place another takes: the second click of a double click would press that one.
pub fn on_first_click(pressed: Callback<()>) -> Callback<MouseEvent> {
    Callback::from(move |event: MouseEvent| {
        if event.detail() < 2 {
            pressed.emit(());
        }
    })
}
