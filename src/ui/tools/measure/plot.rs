//! A plot on two axes, with a cursor that the pointer or the arrow keys move from value to value.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::axis::{Axis, at};
use crate::say;
use crate::ui::store::use_language;

#[derive(PartialEq, Properties)]
pub struct PlotProps {
    pub name: AttrValue,
    pub x: Axis,
    pub y: Axis,
    /// Where the cursor can stop, in order: a value of x, and what to say there.
    pub stops: Vec<(f64, String)>,
    /// The stop at which the keyboard finds the cursor.
    #[prop_or_default]
    pub start: usize,
    /// A click or Enter, with the cursor's stop.
    pub onpick: Callback<usize>,
    /// Lines and marks, from [`line`] and [`dot`].
    pub children: Html,
}

/// A line through these points. A class can fill it as an area.
pub fn line(class: &'static str, (x, y): (&Axis, &Axis), points: impl Iterator<Item = (f64, f64)>) -> Html {
    let points: String =
        points.map(|(along, up)| format!("{:.2},{:.2} ", x.place(along), 100.0 - y.place(up))).collect();
    html! { <svg {class} viewBox="0 0 100 100" preserveAspectRatio="none"><polyline {points} /></svg> }
}

pub fn dot(class: &'static str, (x, y): (&Axis, &Axis), (along, up): (f64, f64)) -> Html {
    html! { <span class={classes!("dot", class)} ~style={at("left", x.place(along)) + &at("bottom", y.place(up))} /> }
}

/// Says what each look of line or mark stands for.
pub fn legend(keys: &[(&'static str, &str)]) -> Html {
    let key = |&(class, meaning): &(&'static str, &str)| html! { <li><span {class} />{ meaning }</li> };
    html! { <ul class="keys">{ for keys.iter().map(key) }</ul> }
}

#[component]
pub fn Plot(props: &PlotProps) -> Html {
    use_language();
    let PlotProps { name, x, y, stops, start, onpick, children } = props;
    let (area, cursor) = (use_node_ref(), use_state_eq(|| None));
    let last = stops.len() - 1;
    let index = cursor.unwrap_or(*start).min(last);
    let places: Vec<f64> = stops.iter().map(|(along, _)| x.place(*along)).collect();
    let place = places[index];
    let under = {
        let area = area.clone();
        move |event: &MouseEvent| {
            let bounds = area.cast::<HtmlElement>().expect("it has been drawn").get_bounding_client_rect();
            let pointer = 100.0 * (f64::from(event.client_x()) - bounds.left()) / bounds.width();
            places.windows(2).take_while(|pair| pair[0].midpoint(pair[1]) < pointer).count()
        }
    };
    let onpointermove = {
        let (cursor, under) = (cursor.clone(), under.clone());
        move |event: PointerEvent| cursor.set(Some(under(&event)))
    };
    let onclick = onpick.reform(move |event: MouseEvent| under(&event));
    let onkeydown = {
        let onpick = onpick.clone();
        move |event: KeyboardEvent| {
            let next = match event.key().as_str() {
                "ArrowLeft" | "ArrowDown" => index.saturating_sub(1),
                "ArrowRight" | "ArrowUp" => index + 1,
                "PageDown" => index.saturating_sub(10),
                "PageUp" => index + 10,
                "Home" => 0,
                "End" => last,
                "Enter" => {
                    onpick.emit(index);
                    index
                }
                _ => return,
            };
            event.prevent_default();
            cursor.set(Some(next.min(last)));
        }
    };
    html! {
        <div class="plot">
            <p class="axis-label upright">{ &y.label }</p>
            { y.numbers("bottom") }
            <div class="area" ref={area} role="slider" tabindex="0" aria-label={say!(measure_plot, name = name.to_string())}
                aria-valuemin="0" aria-valuemax={last.to_string()} aria-valuenow={index.to_string()}
                aria-valuetext={stops[index].1.clone()} {onpointermove} {onclick} {onkeydown}>
                { for y.tick_places().map(|up| html! { <span class="gridline" ~style={at("bottom", up)} /> }) }
                { children.clone() }
                <span class="crosshair" ~style={at("left", place)} />
                <span class="tip" ~style={at("left", place) + &at("translate", -place)}>{ &stops[index].1 }</span>
            </div>
            { x.across() }
        </div>
    }
}
