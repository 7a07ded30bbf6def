//! The settings in which the two set-ups differ, and the controls that edit them.

use web_sys::{HtmlElement, HtmlSelectElement};
use yew::prelude::*;

use super::Pair;
use crate::run::compare::Difference;
use crate::say;
use crate::scenario::record::{Field, Value};
use crate::scenario::{Change, Error, Scenario, Setting};
use crate::session::{Command, Shared};
use crate::ui::store::use_store;
use crate::ui::widgets::{Select, choices, value_of};

/// What a control makes of the two scenarios.
type Edit = Box<dyn Fn(String, [&Scenario; 2]) -> Result<Scenario, Error>>;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub pair: Shared<Pair>,
}

fn readable(field: &Field, value: &Option<Value>) -> String {
    let Some(spelled) = value.as_ref().map(|value| field.show(value)) else { return "–".into() };
    choices(field).into_iter().find(|(word, _)| *word == spelled).map_or(spelled, |(_, label)| label)
}

fn control(difference: &Difference, onchange: Callback<String>) -> Html {
    let field = difference.setting.field;
    let value = difference.values[1].as_ref().map(|value| field.spell(value)).unwrap_or_default();
    let (name, choices) = (say!(page_compare_in_b, setting = field.label()), choices(field));
    if choices.is_empty() {
        let value = difference.values[1].as_ref().map(|value| field.show(value)).unwrap_or_default();
        let onchange = onchange.reform(|event: Event| value_of(&event));
        return html! { <input type="text" aria-label={name} spellcheck="false" autocapitalize="off" {value} {onchange} /> };
    }
    html! { <Select label={name} {value} options={choices} {onchange} /> }
}

#[component]
pub fn Differences(props: &Props) -> Html {
    let comparison = &props.pair.comparison;
    let (store, refusal, menu) = (use_store(), use_state_eq(String::new), use_node_ref());
    // Stores the result of an edit, or shows why it cannot be made.
    let edit = |edit: Edit| {
        let (store, pair, refusal) = (store.clone(), props.pair.clone(), refusal.setter());
        Callback::from(move |typed: String| {
            let edited = edit(typed, pair.comparison.sides.each_ref().map(|side| side.scenario()));
            let kept =
                edited.map(|it| store.send(Command::Compare(Some(it.view.compare.unwrap_or_default()))));
            refusal.set(kept.err().map(|error| error.cause).unwrap_or_default());
        })
    };
    let row = |difference: &Difference| {
        let (setting, field, menu) = (difference.setting, difference.setting.field, menu.clone());
        let change = edit(Box::new(move |typed, [first, _]| {
            first.with_difference(Change::of(setting, &field.untranslated(&typed))?)
        }));
        let remove = edit(Box::new(move |_, [first, _]| {
            menu.cast::<HtmlElement>().inspect(|menu| drop(menu.focus()));
            first.without_difference(setting)
        }));
        let remark = match () {
            () if !difference.chosen => say!(page_compare_follows),
            () if difference.values[0] == difference.values[1] => say!(page_compare_equal),
            () if !setting.matters_in(comparison.sides[1].scenario()) => {
                say!(page_compare_idle)
            }
            () => String::new(),
        };
        html! {
            <tr key={setting.path()}>
                <th scope="row" title={field.help()}>{ field.label() }<small>{ remark }</small></th>
                <td>{ readable(field, &difference.values[0]) }</td>
                if difference.chosen {
                    <td>{ control(difference, change) }</td>
                    <td>
                        <button type="button" class="quiet" aria-label={say!(page_compare_remove, setting = field.label())}
                            onclick={remove.reform(|_| String::new())}>{ "✕" }</button>
                    </td>
                } else {
                    <td colspan="2">{ readable(field, &difference.values[1]) }</td>
                }
            </tr>
        }
    };
    let add = edit(Box::new({
        let menu = menu.clone();
        move |_, [first, second]| {
            let path = menu.cast::<HtmlSelectElement>().map(|menu| menu.value()).unwrap_or_default();
            let setting = Setting::named(&path).map_err(|_| say!(page_compare_choose_first))?;
            first.with_difference(setting.other_than_in(second))
        }
    }));
    let addable = comparison.addable();
    let group = |settings: &[Setting]| {
        let option = |it: &Setting| html! { <option key={it.path()} value={it.path()} selected={false}>{ it.field.label() }</option> };
        let label = settings[0].section().label();
        html! { <optgroup key={label} {label}>{ for settings.iter().map(option) }</optgroup> }
    };
    use_effect_with(props.pair.clone(), {
        let menu = menu.clone();
        move |_| drop(menu.cast::<HtmlSelectElement>().inspect(|menu| menu.set_value("")))
    });
    html! {
        <div class="compare-differences">
            <p class="heading">{ say!(page_compare_differs) }</p>
            <table class={comparison.differences.is_empty().then_some("absent")}>
                <thead>
                    <tr><th>{ say!(page_compare_setting) }</th><th>{ "A" }</th><th>{ "B" }</th><th><span class="unseen">{ say!(page_remove) }</span></th></tr>
                </thead>
                <tbody>{ for comparison.differences.iter().map(row) }</tbody>
            </table>
            <div class="cluster">
                <select ref={&menu} aria-label={say!(page_compare_another)}>
                    <option value="">{ say!(page_compare_choose) }</option>
                    { for addable.chunk_by(|one, next| one.section().key == next.section().key).map(group) }
                </select>
                <button type="button" onclick={add.reform(|_| String::new())}>{ say!(page_compare_add) }</button>
            </div>
            <p class="help bad" role="alert">{ &*refusal }</p>
        </div>
    }
}
