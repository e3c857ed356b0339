//! The JavaScript modules of `web/src/`, and the import map that carries them inside a written page.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Value, json};

struct Module {
    /// From `web/src/`, such as `shared/art.js`.
    path: &'static str,
    source: &'static str,
}

/// `build.rs` finds them.
const MODULES: &[Module] = include!(concat!(env!("OUT_DIR"), "/modules.rs"));

/// What a URL would drop, or take for an escape or a fragment.
const ESCAPED_IN_URL: &AsciiSet = &CONTROLS.add(b'%').add(b'#');

pub(super) fn source_of(path: &str) -> Option<&'static str> {
    MODULES.iter().find(|module| module.path == path).map(|module| module.source)
}

/// An import map that has every module of `folders` under its path, as a `data:` URL.
pub(super) fn import_map(folders: &[&str]) -> Value {
    let modules = MODULES.iter().filter(|module| folders.contains(&module.folder()));
    let imports: Value = modules.map(|module| (module.path, module.data_url())).collect();
    json!({"imports": imports})
}

impl Module {
    fn folder(&self) -> &'static str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    fn data_url(&self) -> String {
        // The last line has the browser's console name the file, and not this long URL.
        let text = format!("{}//# sourceURL={}", self.importing_by_path(), self.path);
        format!("data:text/javascript,{}", utf8_percent_encode(&text, ESCAPED_IN_URL))
    }

    /// Nothing is relative to a `data:` URL, so `./art.js` and `../shared/art.js` become `shared/art.js`.
    /// This holds for a folder directly under `web/src/`, as those of the written pages are.
    fn importing_by_path(&self) -> String {
        let from_own_folder = format!("from \"{}/", self.folder());
        self.source.replace("from \"./", &from_own_folder).replace("from \"../", "from \"")
    }
}
