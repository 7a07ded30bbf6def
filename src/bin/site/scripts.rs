//! Packs each wasm module, with its glue and its styles, into one classic script.
//!
//! That works from `file://`, in a sandbox, under a strict CSP and from any origin, where a `.wasm` file does not.
//! The module is gzipped before it becomes base64, so that a server's own gzip wins back what base64 adds.

use std::io::Write;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::{Result, Site, files, source};

const LAB_SCRIPTS: [&str; 6] = ["module", "tool", "surface", "element", "fences", "define"];
const LAB_STYLES: [&str; 4] = ["theme", "controls", "diagram", "lab"];
const TOOLS_SCRIPTS: [&str; 2] = ["module", "register-tools"];

pub fn write(site: &Site) -> Result {
    let lab_styles = LAB_STYLES.map(|name| format!("static/css/{name}.css"));
    site.write("acklab.js", pack(site, "lab", &LAB_SCRIPTS, &styles(&lab_styles)?)?)?;
    site.write(
        "acklab-tools.js",
        pack(site, "tools", &TOOLS_SCRIPTS, &styles(&files("static/css/tools", "css")?)?)?,
    )
}

pub fn styles(paths: &[impl AsRef<Path>]) -> Result<String> {
    let css = paths.iter().map(source).collect::<Result<String>>()?;
    Ok(minifier::css::minify(&css)?.to_string())
}

/// As a web server would.
pub fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

fn pack(site: &Site, module: &str, scripts: &[&str], css: &str) -> Result<String> {
    let (wasm, mut packed) = (site.take(&format!("{module}_bg.wasm"))?, Vec::new());
    if site.release && module == "lab" {
        zopfli::compress(zopfli::Options::default(), zopfli::Format::Gzip, &wasm[..], &mut packed)?;
    } else {
        packed = gzip(&wasm)?;
    }
    let glue = String::from_utf8(site.take(&format!("{module}.js"))?)?;
    // Yew numbers its elements from 1 in each module, so under one name a panel's click would press a lab's button too.
    let glue = glue.replace(".__yew_", &format!(".__{module}_"));
    let own =
        scripts.iter().map(|name| source(format!("static/js/{name}.js"))).collect::<Result<String>>()?;
    let [glue, own] = [glue, own].map(|script| minifier::js::minify(&script).map(|small| small.to_string()));
    let (wasm, css) = (STANDARD.encode(packed), serde_json::to_string(css)?);
    // The code comes together, ahead of the base64, as the two compress in different ways.
    Ok(format!(
        "(function acklab(){{\"use strict\";{};const PACKED={{bindings:wasm_bindgen,css:{css},wasm:wasm()}};{}\nfunction wasm(){{return\"{wasm}\"}}}})();\n",
        glue?, own?
    ))
}
