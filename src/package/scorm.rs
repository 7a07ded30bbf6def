//! A SCORM 1.2 package.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use crate::diagram::markup::escape;
use crate::formats::html;
use crate::words::Language;

const RUN_TIME: (&str, &str) = ("scorm.js", include_str!("../../static/pages/scorm.js"));
/// The page that the platform opens. It keeps one session open while the pages inside it come and go.
const FRAME: &str = "scorm.html";
/// The most that the standard lets a title have.
const TITLE_CHARS_MAX: usize = 200;

/// The zip of `files`, which opens at the one named `launch`. Names are relative paths that need no URL escapes.
///
/// It adds `imsmanifest.xml`, `scorm.html` and `scorm.js` at the top, and fails if `files` has one of those.
/// The top of `scorm.js` says how a page reports its progress.
pub fn scorm(title: &str, launch: &str, files: &[(&str, &[u8])]) -> ZipResult<Vec<u8>> {
    let title: String = title.chars().take(TITLE_CHARS_MAX).collect();
    let frame = frame(&title, launch);
    let files = [&[(FRAME, frame.as_bytes()), (RUN_TIME.0, RUN_TIME.1.as_bytes())], files].concat();
    let manifest = manifest(&title, &files);

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in [("imsmanifest.xml", manifest.as_bytes())].into_iter().chain(files) {
        zip.start_file(name, SimpleFileOptions::DEFAULT)?;
        zip.write_all(contents)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn frame(title: &str, launch: &str) -> String {
    let head = html::head(Language::current(), html::ANY_SCHEME, title);
    let (title, launch) = (escape(title), escape(launch));
    format!(
        r#"{head}
<style>iframe {{ position: fixed; inset: 0; width: 100%; height: 100%; border: 0; }}</style>
<script src="scorm.js"></script>
<iframe src="{launch}" title="{title}" allow="clipboard-write; fullscreen"></iframe>
</html>
"#
    )
}

fn manifest(title: &str, files: &[(&str, &[u8])]) -> String {
    let title = escape(title);
    let files: String =
        files.iter().map(|(name, _)| format!("      <file href=\"{}\"/>\n", escape(name))).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="acklab" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="organization">
    <organization identifier="organization">
      <title>{title}</title>
      <item identifier="item" identifierref="resource">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="resource" type="webcontent" adlcp:scormtype="sco" href="{FRAME}">
{files}    </resource>
  </resources>
</manifest>
"#
    )
}

#[cfg(test)]
mod tests {
    use std::io::read_to_string;

    use zip::ZipArchive;

    use super::*;

    #[test]
    fn the_manifest_lists_every_file_and_keeps_the_title_as_text() {
        let files: [(&str, &[u8]); 2] = [("learn/index.html", b"first"), ("acklab.js", b"script")];
        let bytes = scorm("Acks & <nacks>", "learn/index.html", &files).unwrap();
        let mut zip = ZipArchive::new(Cursor::new(bytes)).unwrap();
        let mut read = |name| read_to_string(zip.by_name(name).unwrap()).unwrap();

        let manifest = read("imsmanifest.xml");
        assert!(manifest.contains("<title>Acks &amp; &lt;nacks&gt;</title>"));
        for name in ["scorm.html", "scorm.js", "learn/index.html", "acklab.js"] {
            assert!(manifest.contains(&format!("<file href=\"{name}\"/>")), "{name}");
            assert!(!read(name).is_empty());
        }
        assert!(read("scorm.html").contains("<iframe src=\"learn/index.html\""));
    }

    #[test]
    fn a_file_cannot_replace_the_run_time() {
        assert!(scorm("Title", "index.html", &[("scorm.js", b"")]).is_err());
    }
}
