//! Trunk runs this. It builds and splits the program, packs it into classic scripts, and writes the pages.

mod course;
mod first_frame;
mod manual;
mod markdown;
mod menu;
mod minify;
mod pages;
mod program;
mod scripts;

use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The folder that the site is built in.
pub struct Site {
    folder: PathBuf,
    /// False for a draft, which is neither optimised nor well compressed.
    release: bool,
}

impl Site {
    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
        Ok(fs::write(path, contents)?)
    }

    /// Takes one of Trunk's files out of the site.
    fn take(&self, name: &str) -> Result<Vec<u8>> {
        let path = self.folder.join(name);
        let contents = fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        fs::remove_file(path)?;
        Ok(contents)
    }
}

/// Reads a file of the project.
fn source(path: impl AsRef<Path>) -> Result<String> {
    Ok(fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.as_ref().display()))?)
}

/// A folder's files with this extension, in name order.
fn files(folder: &str, extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    paths.sort();
    Ok(paths)
}

fn main() -> Result {
    let folder = env::var("TRUNK_STAGING_DIR").map_err(|_| "Trunk runs this; use ./dev build")?.into();
    let site = Site { folder, release: env::var("TRUNK_PROFILE")? == "release" };
    scripts::write(&site)?;
    menu::copy_scenarios(&site)?;
    pages::write(&site)?;
    site.write("scenario.schema.json", acklab::scenario::schema::schema().to_string())?;
    course::write(&site)?;
    manual::write(&site)?;
    if site.release {
        print_sizes(&site)?;
    }
    Ok(())
}

fn print_sizes(site: &Site) -> Result {
    for name in ["acklab.js", "acklab-tools.js"] {
        let bytes = scripts::gzip(&fs::read(site.folder.join(name))?)?.len();
        println!("{name}: {:.1} kB gzipped", bytes as f64 / 1e3);
    }
    Ok(())
}
