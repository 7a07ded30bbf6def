//! Packs the program, with its glue and its styles, into two classic scripts.
//!
//! That works from `file://`, in a sandbox, under a strict CSP and from any origin, where a `.wasm` file does not.
//! A module is compressed before it becomes base64, so that a server's own gzip wins back what base64 adds.

use std::io::Write;

use acklab::package::catalogue_script;
use acklab::words::SHIPPED;
use base64ct::{Base64, Encoding};
use lzma_rust2::{LzmaOptions, LzmaWriter};

use crate::minify::{self, styles};
use crate::{Result, Site, files, program, source};

const LAB_SCRIPTS: [&str; 9] =
    ["program", "catalogues", "host", "memory", "reveal", "surface", "element", "fences", "define"];
const LAB_STYLES: [&str; 11] =
    ["theme", "controls", "guest", "diagram", "stage", "lab", "guide", "columns", "story", "system", "nodes"];

pub fn write(site: &Site) -> Result {
    let program = program::build(site.release)?;
    // The tools are a part of this one build, and would misread the memory of any other.
    let mut checksum = flate2::Crc::new();
    [&program.lab, &program.tools].into_iter().for_each(|module| checksum.update(module));
    let packed = |wasm: &[u8], css: String| -> Result<String> {
        let (build, length, css) = (checksum.sum(), wasm.len(), serde_json::to_string(&css)?);
        Ok(format!(
            "const PACKED = {{ build: {build}, length: {length}, css: {css}, base64: packedWasm() }};"
        ))
    };

    let (unpacker, unpacker_glue) =
        (site.take("unpack_bg.wasm")?, String::from_utf8(site.take("unpack.js")?)?);
    let mut code = packed(&program.lab, styles(&LAB_STYLES.map(|name| format!("static/css/{name}.css")))?)?;
    code += &format!("const SHIPPED = {};", serde_json::to_string(&write_catalogues(site)?)?);
    code += &as_function("labGlue", &program.glue);
    code += &as_function("unpackerGlue", &unpacker_glue);
    for name in LAB_SCRIPTS {
        code += &source(format!("static/js/{name}.js"))?;
    }
    // The unpacker has nothing to unpack it but the browser's gzip.
    let data = [("packedWasm", lzma(&program.lab, site.release)?), ("unpackerWasm", gzip(&unpacker)?)];
    site.write("acklab.js", script(&code, &data)?)?;

    let code = packed(&program.tools, styles(&files("static/css/tools", "css")?)?)?
        + &source("static/js/register-tools.js")?;
    site.write("acklab-tools.js", script(&code, &[("packedWasm", lzma(&program.tools, site.release)?)])?)
}

/// Writes each catalogue for people, and each translation as a script too. Gives the translations' tags.
fn write_catalogues(site: &Site) -> Result<Vec<&'static str>> {
    let mut tags = Vec::new();
    for &(tag, text) in SHIPPED {
        site.write(&format!("languages/{tag}.ftl"), text)?;
        if tag != "en" {
            site.write(&format!("acklab-{tag}.js"), catalogue_script(tag, text))?;
            tags.push(tag);
        }
    }
    Ok(tags)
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

/// wasm-bindgen's glue as it is, in a function that gives it the modules that it imports.
fn as_function(name: &str, glue: &str) -> String {
    format!("function {name}(require) {{ {glue}; return wasm_bindgen; }}")
}

/// The code comes together, ahead of the base64, as the two compress in different ways.
fn script(code: &str, data: &[(&str, Vec<u8>)]) -> Result<String> {
    let code = minify::script(&format!("(()=>{{\"use strict\";{code}}})()"))?;
    let getter = |(name, bytes): &(&str, Vec<u8>)| {
        format!("function {name}(){{return\"{}\"}}", Base64::encode_string(bytes))
    };
    Ok(format!("(function acklab(){{{code}\n{}}})();\n", data.iter().map(getter).collect::<String>()))
}
