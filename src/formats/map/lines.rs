//! Cutting a block of a log into lines, and each line into its fields. CSV has [its own file](super::rows).

use std::sync::Arc;

use memchr::memchr;
use regex::{CaptureLocations, Regex};

use super::columns::Columns;
use super::facts::{Facts, not_utf8};
use super::fields::{Line, Source, Spares};
use super::interpret::{Interpreter, unfit};
use super::meaning::{LogFormat, Map};
use super::shaped::Shapes;
use crate::error::Error;
use crate::formats::split::{Block, skip_blanks};
use crate::formats::unreadable::refusal;
use crate::json::{LARGEST, Parser};

/// One thread's means of reading blocks.
pub(crate) struct LineReader {
    pub(super) map: Arc<Map>,
    pub(super) interpreter: Interpreter,
    pub(super) spares: Spares,
    pub(super) shapes: Shapes,
    parser: Parser,
    /// For each kind of line, the thread's own copy of its pattern, which keeps threads from waiting for each other.
    patterns: Vec<Option<(Regex, CaptureLocations)>>,
}

impl LineReader {
    /// Returns the length of the line at the start of `text`, if it was a usual one of a known shape.
    #[inline(always)]
    fn read_shaped(&mut self, text: &str, number: u32) -> Option<usize> {
        let (length, source) = self.shapes.read(text)?;
        let line = Line { source, map: &self.map, spares: &self.spares };
        self.interpreter.add_usual(&line, line.kind()?, number)?;
        Some(length)
    }

    pub(crate) fn new(map: &Arc<Map>) -> Self {
        let with_groups = |pattern: &Regex| (pattern.clone(), pattern.capture_locations());
        Self {
            map: Arc::clone(map),
            interpreter: Interpreter::default(),
            spares: Spares::default(),
            shapes: Shapes::default(),
            parser: Parser::default(),
            patterns: map.lines.iter().map(|kind| kind.pattern.as_ref().map(with_groups)).collect(),
        }
    }

    /// What the latest block said.
    pub(crate) fn facts(&self) -> &Facts {
        &self.interpreter.facts
    }

    /// Reads a block, and returns the number of its lines. `columns` are those of its file, if that is CSV.
    pub(crate) fn read(&mut self, block: &Block, columns: Option<&Columns>) -> u64 {
        self.interpreter.facts.clear();
        self.shapes.clear();
        let mut text = block.text();
        if block.cut || block.broken_off {
            // The last line is not whole.
            text = &text[..memchr::memrchr(b'\n', text).map_or(0, |end| end + 1)];
        }
        let lines = match columns {
            Some(columns) => self.read_rows(text, columns),
            None => self.read_lines(text),
        };
        if block.cut {
            let error = Error::new(format!("the line is over {} MiB", LARGEST >> 20));
            self.interpreter.facts.add_stray(lines + 1, error);
        }
        u64::from(lines) + block.lines_dropped
    }

    /// Returns the number of line ends.
    fn read_lines(&mut self, bytes: &[u8]) -> u32 {
        let block = std::str::from_utf8(bytes);
        let (mut start, mut number) = (0, 0);
        while start <= bytes.len() {
            number += 1;
            if let Ok(block) = block
                && let Some(length) = self.read_shaped(&block[start..], number)
            {
                start += length;
                continue;
            }
            let end = memchr(b'\n', &bytes[start..]).map_or(bytes.len(), |length| start + length);
            let (line, length) = (&bytes[start..end], skip_blanks(&bytes[start..end]).len());
            // The parser is quicker if it may look past the end of a line.
            let text = block.map(|block| &block[start..]).or_else(|_| std::str::from_utf8(line));
            match (text, self.map.format) {
                _ if length == 0 => {}
                (Ok(text), LogFormat::Json) => self.read_json(&text[line.len() - length..], length, number),
                (Ok(text), _) => self.read_text(&text[..line.len()], number),
                (Err(_), _) => self.interpreter.facts.add_stray(number, not_utf8(line)),
            }
            start = end + 1;
        }
        number - 1
    }

    /// The line is the first `length` bytes of `text`.
    #[inline(never)]
    fn read_json(&mut self, text: &str, length: usize, number: u32) {
        const LOOK_AHEAD: usize = 16;
        let Self { map, spares, interpreter, shapes, .. } = self;
        let was_read = self.parser.first_value_of_text(
            text.get(..length + LOOK_AHEAD).unwrap_or(&text[..length]),
            |value| {
                let json = value.json();
                // An array of lines has a comma after each.
                let is_whole_line =
                    || text.get(json.len()..length).is_some_and(|rest| matches!(rest.trim_ascii(), "" | ","));
                let is_event = value.is_object() && (json.len() == length || is_whole_line());
                if is_event {
                    let line = Line { source: Source::Json(value), map, spares };
                    let kind = line.kind();
                    if shapes.has_room()
                        && kind.is_some_and(|kind| kind.usual.is_some())
                        && let Some(with_end) = text.get(..=length)
                    {
                        shapes.learn(value, with_end, &line);
                    }
                    match kind {
                        Some(kind) => interpreter.add(&line, kind, number),
                        None => interpreter.add_unfit(&line, number, json),
                    }
                }
                is_event
            },
        );
        if was_read != Some(true) {
            self.refuse_json(text[..length].trim_ascii_end(), number);
        }
    }

    #[cold]
    fn refuse_json(&mut self, line: &str, number: u32) {
        let error = match line {
            "[" | "]" => return,
            "{" => Error::new("an object must be on one line").with_advice("`jq -c` writes it so"),
            _ if !line.starts_with('{') || self.parser.first_value_of_text(line, |_| ()).is_some() => {
                let advice = "a map's `format` may also be csv or text";
                Error::is_not(line, "one JSON object").with_advice(advice)
            }
            _ => Error::new(refusal(line.as_bytes()).0.to_string().replacen("the record", "the line", 1)),
        };
        self.interpreter.facts.add_stray(number, error);
    }

    fn read_text(&mut self, text: &str, number: u32) {
        let text = text.trim_start_matches('\u{FEFF}').trim_ascii_end();
        for (kind, pattern) in self.map.lines.iter().zip(&mut self.patterns) {
            let groups = match pattern {
                Some((pattern, _))
                    if kind.is_passed_over() && kind.when.is_empty() && pattern.is_match(text) =>
                {
                    return;
                }
                Some((pattern, groups)) => match pattern.captures_read(groups, text) {
                    Some(_) => Some(&*groups),
                    None => continue,
                },
                None => None,
            };
            let source = Source::Text { line: text, groups, places: &kind.groups };
            let line = Line { source, map: &self.map, spares: &self.spares };
            if line.fits(&kind.when) {
                return self.interpreter.add(&line, kind, number);
            }
        }
        self.interpreter.facts.add_stray(number, unfit(text));
    }
}
