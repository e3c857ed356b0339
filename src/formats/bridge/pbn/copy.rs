//! Copying a PBN file as it is, but for the double-dummy results that its games get.

use std::collections::BTreeSet;
use std::io::Read;

use super::export_tags::tag_name;
use super::game::PbnGame;
use super::lasting::LastingTags;
use super::outline::{Kind, Outline, Token};
use super::reader::PbnReader;
use super::tags::Tag;
use super::writer::{OPTIMUM_SCORE, OPTIMUM_TABLE, optimum_score, optimum_table, tag_line};
use crate::error::{Result, fail};
use crate::files::{Output, Place, Verbatim};
use crate::games::contract_bridge::TrickTable;

/// A PBN file on its way to an output.
pub(crate) struct PbnCopy {
    reader: PbnReader,
    /// How many records `reader` has given, and where the last of them ends.
    records: u64,
    end_of_records: Place,
    text: Verbatim,
    /// Whether the games that get no results are copied too.
    is_whole: bool,
    has_game: bool,
}

/// A tag that a game is to have, as lines that end in CRLF.
struct Setting {
    name: String,
    lines: String,
}

impl PbnCopy {
    /// `decoded` and `text` are two openings of one file.
    pub(crate) fn new(decoded: Box<dyn Read + Send>, text: Verbatim, is_whole: bool) -> Self {
        let reader = PbnReader::new(decoded);
        Self { reader, records: 0, end_of_records: Place::default(), text, is_whole, has_game: false }
    }

    /// Copies as far as the end of a record, which gets `table`. Records must come in their order.
    pub(crate) fn add(
        &mut self,
        record: u64,
        table: &TrickTable,
        lasting: &LastingTags,
        output: &mut Output,
    ) -> Result<()> {
        let outline = self.outline_of(record)?;
        let mut settings = Vec::new();
        if !self.is_whole {
            self.skip_to_game(&outline, output)?;
            settings.extend(inherited_tags(&outline));
        }
        settings.retain(|setting| !setting.name.eq_ignore_ascii_case(OPTIMUM_SCORE));
        settings.extend(missing_results(&outline, table));

        self.replace_tags(&outline, &settings, output)?;
        self.text.copy_to(outline.end, output)?;
        for setting in settings.iter().filter(|setting| outline.value(&setting.name).is_none()) {
            self.text.close_line(output)?;
            self.text.insert(&setting.lines, output)?;
        }
        let unknowns = lasting.unknowns(|key| has_tag(&outline, key));
        if !unknowns.is_empty() {
            self.text.close_line(output)?;
        }
        self.text.insert(&unknowns, output)
    }

    /// Copies the rest.
    pub(crate) fn finish(&mut self, output: &mut Output) -> Result<()> {
        if !self.is_whole {
            return Ok(());
        }
        let end = self.end_of_sound_text();
        self.text.copy_to(end, output)
    }

    /// The same, if the output goes on with the games of another file.
    pub(crate) fn finish_before_others(
        mut self,
        lasting: &mut LastingTags,
        output: &mut Output,
    ) -> Result<()> {
        self.finish(output)?;
        lasting.0.extend(self.reader.lasting_keys());
        self.leave_empty_line(output)
    }

    /// If the file breaks off, its last game is left out: what there is of it could pass for a claim.
    fn end_of_sound_text(&mut self) -> Place {
        loop {
            match self.next_outline() {
                Ok(Some(_)) => {}
                Ok(None) => return Place::END,
                Err(_) => return self.end_of_records,
            }
        }
    }

    fn next_outline(&mut self) -> Result<Option<Outline>> {
        let Some(outline) = self.reader.next_outline()? else { return Ok(None) };
        self.records += 1;
        self.end_of_records = self.end_of_records.max(outline.end);
        Ok(Some(outline))
    }

    fn outline_of(&mut self, record: u64) -> Result<Outline> {
        while let Some(outline) = self.next_outline()? {
            if self.records > record {
                return Ok(outline);
            }
        }
        fail!("the file changed while it was read");
    }

    fn skip_to_game(&mut self, outline: &Outline, output: &mut Output) -> Result<()> {
        if std::mem::replace(&mut self.has_game, true) {
            self.leave_empty_line(output)?;
        } else {
            self.text.copy_to(self.reader.end_of_header(), output)?;
        }
        self.text.skip_to(outline.tokens.first().map_or(self.text.place(), |first| first.start));
        Ok(())
    }

    fn leave_empty_line(&mut self, output: &mut Output) -> Result<()> {
        self.text.close_line(output)?;
        self.text.insert("\r\n", output)
    }

    /// Puts each setting that the game has a tag for in the place of that tag.
    fn replace_tags(&mut self, outline: &Outline, settings: &[Setting], output: &mut Output) -> Result<()> {
        for (tag, token) in outline.tokens_by_tag() {
            let Some(setting) = settings.iter().find(|setting| setting.name.eq_ignore_ascii_case(tag)) else {
                continue;
            };
            match token.kind {
                Kind::Tag { .. } => self.replace(token, setting.lines.trim_end(), output)?,
                Kind::Words(_) if setting.name == OPTIMUM_TABLE => self.replace(token, "", output)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn replace(&mut self, token: &Token, text: &str, output: &mut Output) -> Result<()> {
        self.text.copy_to(token.start, output)?;
        self.text.skip_to(token.end);
        self.text.insert(text, output)
    }
}

/// Whether a game has a tag, its own or inherited, once it is solved.
fn has_tag(outline: &Outline, key: &str) -> bool {
    let values = outline.game.as_deref().map(values_of).unwrap_or_default();
    values
        .iter()
        .map(|(name, _)| name.as_str())
        .chain([OPTIMUM_SCORE])
        .any(|name| name.eq_ignore_ascii_case(key))
}

/// The results that a game lacks, or has wrong.
fn missing_results(outline: &Outline, table: &TrickTable) -> Vec<Setting> {
    let mut settings = Vec::new();
    if outline.value(OPTIMUM_SCORE).and_then(north_souths_score) != Some(table.par) {
        let lines = tag_line(OPTIMUM_SCORE, &optimum_score(table));
        settings.push(Setting { name: OPTIMUM_SCORE.to_owned(), lines });
    }
    let lines = optimum_table(table);
    let given_rows = outline.tokens_by_tag().filter_map(|(tag, token)| match &token.kind {
        Kind::Words(row) if tag.eq_ignore_ascii_case(OPTIMUM_TABLE) => Some(row.as_str()),
        _ => None,
    });
    if cells(given_rows) != cells(lines.lines().skip(1)) {
        settings.push(Setting { name: OPTIMUM_TABLE.to_owned(), lines });
    }
    settings
}

/// Reads `NS -430` or `EW 430`.
fn north_souths_score(value: &str) -> Option<i64> {
    match value.split_once(' ')? {
        ("NS", score) => score.parse().ok(),
        ("EW", score) => score.parse::<i64>().ok()?.checked_neg(),
        _ => None,
    }
}

/// The rows of a table, without their order and spacing.
fn cells<'a>(rows: impl Iterator<Item = &'a str>) -> BTreeSet<Vec<&'a str>> {
    rows.map(|row| row.split_whitespace().collect()).collect()
}

/// What a game takes from earlier ones, which a copy without those must spell out.
fn inherited_tags(outline: &Outline) -> Vec<Setting> {
    let mut values = outline.game.as_deref().map(values_of).unwrap_or_default();
    // A `#` with nothing to repeat must not come to repeat another game's value.
    for token in &outline.tokens {
        if let Kind::Tag { name, value } = &token.kind
            && value == "#"
            && !values.iter().any(|(known, _)| known.eq_ignore_ascii_case(name))
        {
            values.push((name.clone(), "?"));
        }
    }
    values.retain(|(name, _)| matches!(outline.value(name), None | Some("#")));
    values.into_iter().map(|(name, value)| Setting { lines: tag_line(&name, value), name }).collect()
}

/// The name and value of each tag of a game, inherited or not.
fn values_of(game: &PbnGame) -> Vec<(String, &str)> {
    let known =
        Tag::ALL.iter().filter_map(|&tag| Some((tag.to_string(), &game.store[game.values[tag as usize]?])));
    let plain = game.plain_tags.iter().map(|tag| (tag_name(&game.store[tag.key]), &game.store[tag.value]));
    known.chain(plain).collect()
}
