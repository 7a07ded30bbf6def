//! Scripts and styles with their bytes squeezed out.

use std::path::Path;

use oxc::allocator::Allocator;
use oxc::codegen::{Codegen, CodegenOptions};
use oxc::minifier::{Minifier, MinifierOptions};
use oxc::parser::Parser;
use oxc::span::SourceType;

use crate::{Result, source};

/// A classic script. Its top-level names stay as they are.
pub fn script(code: &str) -> Result<String> {
    let allocator = Allocator::default();
    let mut parsed = Parser::new(&allocator, code, SourceType::script()).parse();
    if let Some(error) = parsed.diagnostics.first() {
        return Err(format!("a script cannot be read: {error}").into());
    }
    let names = Minifier::new(MinifierOptions::default()).minify(&allocator, &mut parsed.program);
    let writer = Codegen::new().with_options(CodegenOptions::minify()).with_scoping(names.scoping);
    Ok(writer.with_private_member_mappings(names.class_private_mappings).build(&parsed.program).code)
}

/// These files as one style sheet.
pub fn styles(paths: &[impl AsRef<Path>]) -> Result<String> {
    let css = paths.iter().map(source).collect::<Result<String>>()?;
    Ok(minifier::css::minify(&css)?.to_string())
}
