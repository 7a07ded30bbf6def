//! The JSON Schema of a scenario file, for editors.
//!
//! It knows each key and word in its one proper spelling. The rules that tie keys together stay with the reader.

use serde_json::{Map, Value as Json, json};

use super::limits::TABLES_MAX;
use super::record::{Field, Record, Shape, Value, Word};
use super::{BrokerKind, Lane, Panel, Promise, Scenario, Setting, Verb};

/// Numbers, each with its unit.
const DURATION: &str = r"^ *(0|([0-9]+(\.[0-9]+)? *[A-Za-zµ]+ *)+)$";

/// In draft 7, which TOML editors read.
pub fn schema() -> Json {
    let mut schema = table("", &mut Scenario::default());
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("acklab scenario");
    schema["allOf"] = BrokerKind::ALL.iter().map(|kind| broker_rule(*kind)).collect();
    schema
}

fn table(path: &str, record: &mut dyn Record) -> Json {
    let fields = record.fields();
    let mut properties = Map::new();
    for (index, field) in fields.iter().enumerate() {
        let (slot, path) = (record.slot_mut(index), format!("{path}{}", field.key));
        let default = as_json(field, slot.get()).filter(|_| !field.required);
        let mut key = match (field.shape, slot.open().map(|inner| table(&format!("{path}."), inner))) {
            (Shape::Tables, Some(items)) => {
                json!({ "type": "array", "items": items, "maxItems": TABLES_MAX })
            }
            (_, Some(table)) => table,
            (_, None) => value(&path, field),
        };
        key["title"] = json!(field.label());
        key["description"] = json!(field.help());
        if let Some(default) = default {
            key["default"] = default;
        }
        properties.insert(field.key.into(), key);
    }
    let required: Vec<&str> = fields.iter().filter(|field| field.required).map(|field| field.key).collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

fn value(path: &str, field: &Field) -> Json {
    let plain = match field.shape {
        Shape::Flag => json!({ "type": "boolean" }),
        Shape::Choice(words) => one_of(words),
        Shape::Count { min, max } => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Shape::Counts(counts) => json!({ "type": "integer", "enum": counts }),
        Shape::Duration { .. } => json!({ "type": "string", "pattern": DURATION }),
        Shape::List => json!({ "type": "array", "items": list_item(path) }),
        Shape::Text | Shape::Table | Shape::Tables => json!({ "type": "string" }),
    };
    let names = Vec::from_iter(field.names.iter().map(|(name, _)| name.parse().unwrap_or(json!(name))));
    if names.is_empty() { plain } else { json!({ "anyOf": [plain, { "enum": names }] }) }
}

/// A word that is a number, such as an AMPS version, needs no quotes.
fn one_of(words: &[Word]) -> Json {
    let numbers = words.iter().filter_map(|word| word.word.parse::<u64>().ok()).map(Json::from);
    json!({ "enum": words.iter().map(|word| json!(word.word)).chain(numbers).collect::<Json>() })
}

fn list_item(path: &str) -> Json {
    match path {
        "view.faults" => one_of(Verb::WORDS),
        "view.panels" => one_of(Panel::WORDS),
        "view.lanes" => one_of(Lane::WORDS),
        "check.faults" => one_of(Verb::FAULT_WORDS),
        "check.promises" => one_of(Promise::WORDS),
        "view.controls" => {
            let names =
                Setting::all().into_iter().flat_map(|setting| [setting.path(), setting.field.key.into()]);
            json!({ "enum": names.filter(|name| Setting::named(name).is_ok()).collect::<Json>() })
        }
        _ => json!({ "type": "string" }),
    }
}

fn as_json(field: &Field, value: Value) -> Option<Json> {
    let spelled = field.spell(&value);
    match value {
        Value::Text(text) => Some(json!(text)),
        Value::List(items) => Some(json!(items)),
        Value::Inherited => None,
        Value::Number(_) if spelled.is_empty() => None,
        // Flags and counts are the same in TOML and in JSON.
        Value::Number(_) => Some(spelled.parse().unwrap_or(json!(spelled))),
    }
}

/// Forbids the keys that one broker lacks.
fn broker_rule(kind: BrokerKind) -> Json {
    let required = |key| if kind == Scenario::default().broker.kind { vec![] } else { vec![key] };
    let broker = json!({ "type": "object", "properties": { "kind": { "const": kind.word() } }, "required": required("kind") });
    json!({
        "if": { "properties": { "broker": broker }, "required": required("broker") },
        "then": lacking(kind, &mut Scenario::default()),
    })
}

fn lacking(kind: BrokerKind, record: &mut dyn Record) -> Json {
    let mut properties = Map::new();
    for (index, field) in record.fields().iter().enumerate() {
        let rule = match (field.shape, record.slot_mut(index).open()) {
            _ if !field.exists_on(kind) && !field.serves_services => json!(false),
            (Shape::Tables, Some(inner)) => json!({ "type": "array", "items": lacking(kind, inner) }),
            (_, Some(inner)) => lacking(kind, inner),
            (_, None) => continue,
        };
        properties.insert(field.key.into(), rule);
    }
    json!({ "type": "object", "properties": properties })
}
