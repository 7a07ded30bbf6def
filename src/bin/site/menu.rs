//! The menu of ready scenarios. `scenarios/menu.txt` gives its headings and their order.

use acklab::diagram::markup::escape;
use acklab::scenario::Scenario;

use crate::{Result, Site, files, source};

pub fn copy_scenarios(site: &Site) -> Result {
    site.write("scenarios/menu.html", options()?)?;
    files("scenarios", "toml")?.iter().try_for_each(|path| site.write(&path.to_string_lossy(), source(path)?))
}

pub fn read_scenario(name: &str) -> Result<Scenario> {
    let path = format!("scenarios/{name}.toml");
    Ok(Scenario::from_toml(&source(&path)?).map_err(|error| format!("{path}: {error}"))?)
}

/// The page fetches these once its controls work.
fn options() -> Result<String> {
    let mut html = String::new();
    for group in source("scenarios/menu.txt")?.split("# ").skip(1) {
        let mut lines = group.lines().map(str::trim).filter(|line| !line.is_empty());
        html += &format!("<optgroup label=\"{}\">", escape(lines.next().unwrap_or_default()));
        for name in lines {
            html += &format!("<option value=\"{name}\">{}</option>", escape(&read_scenario(name)?.title));
        }
        html += "</optgroup>";
    }
    Ok(
        html + "<optgroup label=\"Your own\"><option value=\"import\">Import RabbitMQ definitions…</option></optgroup>"
    )
}
