//! Lists the JavaScript modules in `web/src/`, so that `src/render/html/modules.rs` can embed them all.

use std::path::Path;
use std::{env, fs, io};

const SOURCE: &str = "web/src";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={SOURCE}");
    let mut paths = modules_under("")?;
    // A folder is listed in any order, and a page must have the same bytes on every machine.
    paths.sort();
    let entries: String = paths.iter().map(|path| entry(path)).collect();
    let out_dir = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&out_dir).join("modules.rs"), format!("&[\n{entries}]\n"))
}

/// The paths from `SOURCE` of the modules in `folder`, which is empty or ends in a slash.
fn modules_under(folder: &str) -> io::Result<Vec<String>> {
    let mut paths = Vec::new();
    for file in fs::read_dir(Path::new(SOURCE).join(folder))? {
        let file = file?;
        let path = format!("{folder}{}", file.file_name().display());
        if file.file_type()?.is_dir() {
            paths.extend(modules_under(&format!("{path}/"))?);
        } else if path.ends_with(".js") {
            paths.push(path);
        }
    }
    Ok(paths)
}

/// One module, as Rust.
fn entry(path: &str) -> String {
    let file = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/{SOURCE}/{path}")"#);
    format!("Module {{ path: {path:?}, source: include_str!({file}) }},\n")
}
