//! The header of a log in CSV.

use csv::{ReaderBuilder, StringRecord};
use memchr::memchr_iter;

use super::facts::not_utf8;
use super::meaning::Map;
use crate::error::Result;
use crate::formats::split::skip_blanks;

/// The header of one file.
pub(crate) struct Columns {
    pub(super) delimiter: u8,
    pub(super) header: StringRecord,
    /// For each of the map's names, its column.
    pub(super) places: Vec<Option<usize>>,
}

pub(super) fn rows_of(text: &[u8], delimiter: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text)
}

/// Excel takes such a first line for the name of the delimiter.
fn names_delimiter(line: &[u8]) -> bool {
    line.starts_with(b"sep=") && line.trim_ascii_end().len() <= "sep=;".len()
}

impl Columns {
    /// `head` is the start of the file. The delimiter is the one that gives the header most columns.
    pub(crate) fn of(head: &[u8], map: &Map) -> Result<Self> {
        let mut lines = head.split(|&byte| byte == b'\n').map(skip_blanks);
        let line = lines.find(|line| !line.is_empty() && !names_delimiter(line)).unwrap_or_default();
        let mut best = (b',', StringRecord::new());
        for delimiter in *b",;\t|" {
            let header = rows_of(line, delimiter)
                .records()
                .next()
                .transpose()
                .map_err(|_| not_utf8(line).at("the header"))?;
            best = header
                .filter(|header| header.len() > best.1.len())
                .map_or(best, |header| (delimiter, header));
        }
        let (delimiter, mut header) = best;
        header.trim();
        let places = map.names.iter().map(|key| header.iter().position(|name| name == key.name)).collect();
        Ok(Self { delimiter, header, places })
    }

    /// The header itself, also where files were joined, and the rows that a spreadsheet leaves empty.
    #[inline]
    pub(super) fn is_no_event(&self, cells: &StringRecord) -> bool {
        let row = skip_blanks(cells.as_slice().as_bytes());
        let names = || cells.iter().map(|cell| cell.trim_start_matches('\u{FEFF}').trim().trim_matches('"'));
        let may_be_header =
            row.first() == self.header.as_slice().as_bytes().first() || row.starts_with(b"\"");
        row.is_empty() || (may_be_header && names().eq(&self.header)) || names_delimiter(row)
    }

    /// Whether every quote of a row closes its cell. A line that is cut inside a quote runs on into the next ones, and
    /// this is how that shows.
    pub(super) fn has_sound_quotes(&self, row: &[u8]) -> bool {
        let quotes = Vec::from_iter(memchr_iter(b'"', row));
        let closes = |pair: &[usize]| match pair {
            [_, closing] => row
                .get(closing + 1)
                .is_none_or(|&next| matches!(next, b'"' | b'\r' | b'\n') || next == self.delimiter),
            _ => false,
        };
        quotes.chunks(2).all(closes)
    }
}
