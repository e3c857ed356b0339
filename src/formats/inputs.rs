//! The files to read, with the map that they are to be read by.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::map::{LogFormat, Map};
use crate::error::Result;
use crate::files::{Inputs, TypedFile};

const LARGEST_MAP: usize = 1 << 20;

/// A wrong map is refused here, before any log is opened.
pub(crate) fn list_inputs(names: &[PathBuf], map: Option<&Path>) -> Result<Inputs> {
    let Some(path) = map else { return Ok(Inputs::list(names)) };
    let text = TypedFile::read(path, LARGEST_MAP).map_err(|error| error.at(path.display()))?;
    let map = Map::read(&text)?;
    let extensions: &[&str] = match map.format {
        LogFormat::Json => &[".jsonl", ".ndjson", ".json", ".log"],
        LogFormat::Csv => &[".csv", ".tsv"],
        LogFormat::Text => &[".txt", ".log", ".out"],
    };
    let mut inputs = Inputs::list_logs(names, extensions);
    inputs.reading.map = Some(Arc::new(text));
    inputs.reading.games_span_files = map.has_id();
    Ok(inputs)
}
