//! Telling whether records can be added to a file, so that both they and what it holds can still be read.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use serde::de::IgnoredAny;

use super::compression::Compression;
use crate::error::{Result, fail};
use crate::json::LARGEST;

/// Refuses anything but a log of JSON Lines that is packed as its name says.
///
/// The file was sound when it had `sound_length` bytes, but it may have been replaced since.
pub(super) fn check_appendable(file: &File, compression: Compression, sound_length: u64) -> Result<()> {
    let length = file.metadata()?.len();
    if length == 0 {
        return Ok(());
    }
    let checked = check_first_record(file, compression).and_then(|()| {
        // Processes that share a log would else each unpack all of it for every game.
        let has_only_grown =
            || sound_length < length && check_members(file, compression, sound_length).is_ok();
        if compression == Compression::None || has_only_grown() {
            return Ok(());
        }
        check_members(file, compression, 0)
    });
    checked.map_err(|error| error.with_advice("games cannot be added to it, so name another file"))
}

fn text_from(mut file: &File, compression: Compression, start: u64) -> Result<Box<dyn Read + '_>> {
    file.seek(SeekFrom::Start(start))?;
    compression.unpack(file)
}

/// Nothing that follows a damaged member could be unpacked.
fn check_members(file: &File, compression: Compression, start: u64) -> Result<()> {
    io::copy(&mut text_from(file, compression, start)?, &mut io::sink())?;
    Ok(())
}

fn check_first_record(file: &File, compression: Compression) -> Result<()> {
    let head = text_from(file, compression, 0)?.take(LARGEST as u64);
    for line in BufReader::new(head).split(b'\n') {
        let line = line?;
        let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&line).trim_ascii();
        match serde_json::from_slice::<BTreeMap<String, IgnoredAny>>(line) {
            Ok(fields) if fields.keys().any(|field| field.eq_ignore_ascii_case("game")) => return Ok(()),
            Ok(_) => fail!("this holds JSON, but no records of games"),
            Err(_) if line.is_empty() => {}
            // A program that was killed may have left a part of a record. Indented JSON opens with a lone brace.
            Err(error) if error.is_eof() && line.starts_with(b"{\"") => {}
            Err(_) => fail!("this is no log of JSON Lines in UTF-8"),
        }
    }
    Ok(())
}
