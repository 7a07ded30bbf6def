//! A scenario in one line.

use acklab::scenario::Scenario;

/// `settings` are changes such as "ack=never", and each action is the inside of a TOML table.
pub fn scenario(settings: &str, actions: &[&str]) -> Scenario {
    let tables: Vec<String> = actions.iter().map(|action| format!("{{{action}}}")).collect();
    let scenario = Scenario::from_toml(&format!("action = [{}]", tables.join(", "))).unwrap();
    let changes: Vec<String> = settings.split_whitespace().map(String::from).collect();
    scenario.with_all(&changes).unwrap().checked().unwrap()
}
