//! A log in CSV, as spreadsheets and databases save it.

use csv::StringRecord;
use memchr::memchr;

use super::columns::{Columns, rows_of};
use super::facts::not_utf8;
use super::fields::{Line, Source};
use super::lines::LineReader;
use crate::error::Error;
use crate::words::joined;

impl LineReader {
    /// Returns the number of line ends.
    pub(super) fn read_rows(&mut self, text: &[u8], columns: &Columns) -> u32 {
        let (mut start, mut lines) = (0, 0);
        while let Some(bad_line) = self.read_sound_rows(&text[start..], &mut lines, columns) {
            let error = Error::new("a quote is not closed, so the line seems to be cut short");
            lines += 1;
            self.interpreter.facts.add_stray(lines, error);
            start += bad_line;
            match memchr(b'\n', &text[start..]) {
                Some(end) => start += end + 1,
                None => return lines - 1,
            }
        }
        lines
    }

    /// Reads up to a row with a quote that is not closed, and returns where that starts. `lines` counts the line ends.
    fn read_sound_rows(&mut self, text: &[u8], lines: &mut u32, columns: &Columns) -> Option<usize> {
        let mut rows = rows_of(text, columns.delimiter);
        let (mut cells, lines_before) = (StringRecord::new(), *lines);
        loop {
            let (start, line_at_start) = (rows.position().byte() as usize, rows.position().line());
            let read = rows.read_record(&mut cells);
            let end = rows.position().byte() as usize;
            // The reader passes over empty lines, and the second half of a CRLF.
            let blank = text[start..end].iter().take_while(|byte| matches!(byte, b'\r' | b'\n'));
            let (skipped, empty_lines) =
                blank.fold((0, 0), |(all, ends), &byte| (all + 1, ends + u64::from(byte == b'\n')));
            let row = &text[start + skipped..end];
            *lines = lines_before + (line_at_start + empty_lines) as u32 - 1;
            let has_inner_end =
                rows.position().line() - line_at_start - empty_lines > u64::from(row.ends_with(b"\n"));
            let may_be_cut = has_inner_end || (end == text.len() && cells.as_slice().ends_with('\n'));
            match read {
                Ok(false) => return None,
                _ if may_be_cut && !columns.has_sound_quotes(row) => return Some(start + skipped),
                Ok(true) => self.read_row(&cells, *lines + 1, columns),
                Err(_) => self.interpreter.facts.add_stray(*lines + 1, not_utf8(row)),
            }
        }
    }

    #[inline]
    fn read_row(&mut self, cells: &StringRecord, number: u32, columns: &Columns) {
        let source = Source::Csv { cells, places: &columns.places, header: &columns.header };
        let line = Line { source, map: &self.map, spares: &self.spares };
        let width = columns.header.len();
        if columns.is_no_event(cells) {
            return;
        }
        let is_too_wide = cells.len() > width && cells.iter().skip(width).any(|cell| !cell.trim().is_empty());
        match line.kind() {
            Some(kind) if is_too_wide && !kind.is_passed_over() => {
                let cause = format!(
                    "the line has {} cells and the header {width}; a cell with the delimiter needs quotes",
                    cells.len()
                );
                self.interpreter.add_flawed(&line, kind, number, Error::new(cause));
            }
            Some(kind) => self.interpreter.add(&line, kind, number),
            None => self.interpreter.add_unfit(
                &line,
                number,
                &joined(cells, &char::from(columns.delimiter).to_string()),
            ),
        }
    }
}
