//! Packs each wasm module, with its glue and its styles, into one classic script.
//!
//! That works from `file://`, in a sandbox, under a strict CSP and from any origin, where a `.wasm` file does not.
//! The module is compressed before it becomes base64, so that a server's own gzip wins back what base64 adds.

use std::collections::BTreeSet;
use std::io::Write;

use base64ct::{Base64, Encoding};
use lzma_rust2::{LzmaOptions, LzmaWriter};

use crate::minify::{self, styles};
use crate::{Result, Site, files, source};

const LAB_SCRIPTS: [&str; 6] = ["module", "tool", "surface", "element", "fences", "define"];
const LAB_STYLES: [&str; 5] = ["theme", "controls", "guest", "diagram", "lab"];
const TOOLS_SCRIPTS: [&str; 2] = ["module", "register-tools"];

const UNPACKER: &str = "unpack";
/// Where the glue takes hold of a module's functions.
const GLUE_EXPORTS: &str = "wasm = instance.exports;";

pub fn write(site: &Site) -> Result {
    let lab_styles = LAB_STYLES.map(|name| format!("static/css/{name}.css"));
    site.write("acklab.js", pack(site, "lab", &LAB_SCRIPTS, &styles(&lab_styles)?)?)?;
    site.write(
        "acklab-tools.js",
        pack(site, "tools", &TOOLS_SCRIPTS, &styles(&files("static/css/tools", "css")?)?)?,
    )
}

/// As a web server would.
pub fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

fn lzma(bytes: &[u8], thorough: bool) -> Result<Vec<u8>> {
    let mut options = LzmaOptions::with_preset(if thorough { 9 } else { 0 });
    // Instructions have no alignment, and the page need not hold a dictionary larger than the module.
    (options.pb, options.dict_size) = (0, (bytes.len() as u32).next_power_of_two());
    if thorough {
        (options.nice_len, options.depth_limit) = (LzmaOptions::NICE_LEN_MAX, 512);
    }
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}

/// Each import's name ends in a hash, which does not compress. A serial number of the same length does.
fn number_imports(wasm: &mut [u8], mut glue: String) -> String {
    let names = glue.split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
    let hashes = names.filter(|name| name.starts_with("__wbg_")).filter_map(|name| name.rsplit('_').next());
    let hashes: BTreeSet<String> = hashes.filter(|hash| hash.len() == 16).map(str::to_owned).collect();
    for (number, hash) in hashes.iter().filter(|hash| u64::from_str_radix(hash, 16).is_ok()).enumerate() {
        let serial = format!("{number:016}");
        if let Some(at) = wasm.windows(hash.len()).position(|bytes| bytes == hash.as_bytes()) {
            wasm[at..at + hash.len()].copy_from_slice(serial.as_bytes());
        }
        glue = glue.replace(hash, &serial);
    }
    glue
}

/// A module as a `PackedModule` of `module.js`. The unpacker, which has nothing to unpack it, is gzipped.
fn packed_module(site: &Site, module: &str, css: &str) -> Result<(String, String)> {
    let mut wasm = site.take(&format!("{module}_bg.wasm"))?;
    let glue = String::from_utf8(site.take(&format!("{module}.js"))?)?;
    let glue = if site.release { number_imports(&mut wasm, glue) } else { glue };
    let packed = if module == UNPACKER { gzip(&wasm)? } else { lzma(&wasm, site.release)? };
    // Yew numbers its elements from 1 in each module, so under one name a panel's click would press a lab's button too.
    let glue = glue.replace(".__yew_", &format!(".__{module}_"));
    let (before, after) = glue.split_once(GLUE_EXPORTS).ok_or("wasm-bindgen's glue has changed its shape")?;
    let glue = format!("{before}wasm = watchForTraps(instance.exports);{after}");
    let (css, length) = (serde_json::to_string(css)?, wasm.len());
    Ok((
        format!(
            "{{bindings:(()=>{{{glue};return wasm_bindgen}})(),css:{css},length:{length},wasm:{module}Wasm()}}"
        ),
        format!("function {module}Wasm(){{return\"{}\"}}", Base64::encode_string(&packed)),
    ))
}

fn pack(site: &Site, module: &str, scripts: &[&str], css: &str) -> Result<String> {
    let mut modules = vec![("PACKED", packed_module(site, module, css)?)];
    if module == "lab" {
        modules.push(("UNPACKER", packed_module(site, UNPACKER, "")?));
    }
    let own =
        scripts.iter().map(|name| source(format!("static/js/{name}.js"))).collect::<Result<String>>()?;
    // The code comes together, ahead of the base64, as the two compress in different ways.
    let code: String = modules.iter().map(|(name, (object, _))| format!("const {name}={object};")).collect();
    let data: String = modules.iter().map(|(_, (_, data))| data.as_str()).collect();
    let code = minify::script(&format!("(()=>{{\"use strict\";{code}{own}}})()"))?;
    Ok(format!("(function acklab(){{{code}\n{data}}})();\n"))
}
