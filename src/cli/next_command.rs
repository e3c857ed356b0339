//! Commands that are printed for the user to run next.

use std::path::Path;

use crate::engine::registry;
use crate::files::Reading;
use crate::words::printable;

/// Names that stand for an open file of this process, and so for another one in the next.
const DESCRIPTORS: [&str; 5] = ["/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

/// Such as `kibitzer replay games.jsonl`. There is none if no command could read the file again, as with a pipe.
pub(super) fn on_file(command: &str, file: &Path, reading: &Reading) -> Option<String> {
    let is_descriptor = file == "-" || DESCRIPTORS.iter().any(|descriptor| file.starts_with(descriptor));
    if is_descriptor || !file.is_file() {
        return None;
    }
    let mut text = format!("{} {command} {}", program(), shell_word(file)?);
    if let Some(map) = &reading.map {
        text += &format!(" --map {}", shell_word(&map.path)?);
    }
    if let Some(encoding) = reading.encoding {
        text += &format!(" --encoding {}", encoding.name().to_lowercase());
    }
    Some(text)
}

/// A game from another crate is known only to the program that registered it.
pub(super) fn program() -> String {
    let own_name = std::env::args_os().next().filter(|_| registry::has_registered_games());
    own_name.and_then(|name| shell_word(name.as_ref())).unwrap_or_else(|| "kibitzer".to_owned())
}

/// A file's name as one word, which a shell takes for nothing but that name. There is none if a terminal cannot show it.
fn shell_word(file: &Path) -> Option<String> {
    let name = file.to_str().filter(|name| printable(name) == *name)?;
    let unlike_a_flag = if name.starts_with('-') { format!("./{name}") } else { name.to_owned() };
    shlex::try_quote(&unlike_a_flag).ok().map(String::from)
}
