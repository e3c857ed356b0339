//! The tables of results: `ScoreTable` and `TotalScoreTable`.

use super::spellings::{read_contract, read_seat};
use crate::error::{Error, Result, fail};
use crate::files::undecodable;
use crate::formats::bridge::board::StatedContract;
use crate::formats::bridge::sheet::{Listed, Sheet, Sitters, TableResult};
use crate::formats::bridge::text::is_undecodable;
use crate::games::contract_bridge::{Award, Outcome, Vulnerable};
use crate::seat::Seat;
use crate::words::{counted, whole_number};

/// In the tables of one board. That is some 200,000 rows.
const MOST_BYTES: usize = 16 << 20;
const MOST_COPIES: u32 = 100_000;
const SIDES: [&str; 2] = ["NS", "EW"];
/// What the contract or the score of a board may be called that was not played.
const NOT_PLAYED: [&str; 5] = ["np", "n/p", "bye", "skip", "not played"];

struct Table {
    is_of_totals: bool,
    /// In lower case, and without their widths.
    columns: Vec<String>,
    /// Each with its line.
    rows: Vec<(u64, String)>,
}

/// Those of one board, as text.
#[derive(Default)]
pub(super) struct Tables {
    all: Vec<Table>,
    pub size: usize,
}

impl Tables {
    /// Starts a table, and says whether it is one of results.
    pub(super) fn open(&mut self, name: &str, header: &str) -> bool {
        let is_of_totals = name.eq_ignore_ascii_case("TotalScoreTable");
        let is_wanted = (is_of_totals || name.eq_ignore_ascii_case("ScoreTable")) && self.size <= MOST_BYTES;
        if is_wanted {
            let name = |column: &str| {
                column.split('\\').next().unwrap_or_default().trim_matches([' ', '+', '-']).to_lowercase()
            };
            let columns = header.trim_end_matches(';').split(';').map(name).collect();
            self.all.push(Table { is_of_totals, columns, rows: Vec::new() });
            self.size += header.len() + size_of::<Table>();
        }
        is_wanted
    }

    /// A line may come in several parts.
    pub(super) fn add_words(&mut self, line: u64, words: &str) {
        self.size += words.len();
        let Some(table) = self.all.last_mut().filter(|_| self.size <= MOST_BYTES) else { return };
        match table.rows.last_mut() {
            Some((latest, row)) if *latest == line => row.push_str(words),
            _ => table.rows.push((line, words.to_owned())),
        }
    }

    pub(super) fn read(&self, vulnerable: Vulnerable, sheet: &mut Sheet) {
        for table in &self.all {
            if self.size > MOST_BYTES {
                let error = Error::new(format!("the tables of this board are over {} MiB", MOST_BYTES >> 20));
                return sheet.flaws.push((table.rows.first().map_or(0, |&(line, _)| line), error));
            }
            for (line, text) in &table.rows {
                if let Err(error) = table.read_line(*line, text, vulnerable, sheet) {
                    sheet.flaws.push((*line, error));
                }
            }
        }
    }
}

/// The words and the quoted texts of a line.
fn cells_of(text: &str) -> Result<Vec<String>> {
    let (mut cells, mut letters) = (Vec::new(), text.chars().peekable());
    while let Some(first) = letters.find(|letter| !letter.is_whitespace()) {
        let mut cell = String::new();
        if first != '"' {
            cell.push(first);
            cell.extend(std::iter::from_fn(|| letters.next_if(|letter| !letter.is_whitespace())));
        } else {
            loop {
                match letters.next() {
                    Some('"') => break,
                    Some('\\') => {
                        cell.push(letters.next_if(|letter| matches!(letter, '"' | '\\')).unwrap_or('\\'))
                    }
                    Some(letter) => cell.push(letter),
                    None => fail!("a quote is not closed"),
                }
            }
        }
        cells.push(cell);
    }
    Ok(cells)
}

impl Table {
    /// A line has one row, or several.
    fn read_line(&self, line: u64, text: &str, vulnerable: Vulnerable, sheet: &mut Sheet) -> Result<()> {
        if is_undecodable(text) {
            return Err(undecodable());
        }
        let (cells, width) = (cells_of(text)?, self.columns.len());
        if cells.len() % width != 0 {
            fail!(
                "the row has {}, and its table has {}",
                counted(cells.len() as u64, "cell"),
                counted(width as u64, "column")
            );
        }
        for cells in cells.chunks(width) {
            let row = Row { columns: &self.columns, cells };
            if self.is_of_totals {
                sheet.listed.extend(row.listed());
            } else {
                match row.result(line, vulnerable)? {
                    Some(result) => sheet.results.push(result),
                    None if row.is_blank() => sheet.blanks.push(line),
                    None => {}
                }
            }
        }
        Ok(())
    }
}

struct Row<'a> {
    columns: &'a [String],
    cells: &'a [String],
}

impl Row<'_> {
    /// The first of these columns in which the row has something.
    fn get(&self, names: &[&str]) -> Option<&str> {
        names.iter().find_map(|name| {
            let cell =
                self.cells[self.columns.iter().position(|column| column.eq_ignore_ascii_case(name))?].trim();
            Some(cell).filter(|cell| !matches!(*cell, "" | "-" | "?"))
        })
    }

    fn read<T>(&self, column: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.get(&[column]).map(read).transpose().map_err(|error| error.at(column))
    }

    fn text(&self, column: &str) -> Option<String> {
        self.get(&[column]).map(str::to_owned)
    }

    /// `03` is `3`.
    fn id(&self, column: &str) -> Option<String> {
        self.get(&[column]).map(|id| id.parse().map_or(id.to_owned(), |number: u32| number.to_string()))
    }

    fn listed(&self) -> Option<Listed> {
        let pair = self.id("PairId");
        let direction = self.get(&["Direction"]).and_then(|direction| read_seat(direction.get(..1)?).ok());
        let names = if pair.is_some() {
            self.get(&["Names", "Name"])
        } else {
            self.get(&["TeamName", "Name", "Names"])
        };
        Some(Listed {
            is_team: pair.is_none(),
            id: pair.or_else(|| self.id("TeamId"))?,
            section: self.text("Section").unwrap_or_default(),
            side: direction.map(|seat| seat.slot() % 2),
            names: names?.replace(';', " - "),
        })
    }

    fn sitters(&self, side: usize) -> Sitters {
        let of_side = |column: &str| format!("{column}_{}", SIDES[side]);
        // The home team sits North-South, except in the closed room.
        let is_closed = self.get(&["Room"]).is_some_and(|room| room.starts_with(['C', 'c']));
        let by_room = if (side == 0) != is_closed { "TeamId_Home" } else { "TeamId_Away" };
        Sitters {
            id: self.id(&of_side("PairId")).unwrap_or_default(),
            section: self.text("Section").unwrap_or_default(),
            names: self.get(&[&of_side("Names")]).unwrap_or_default().replace(';', " - "),
            team: self.get(&[&of_side("TeamId"), by_room]).unwrap_or_default().to_owned(),
        }
    }

    fn outcome(&self) -> Result<Outcome> {
        let contract = match self
            .read("Contract", |text| read_contract(if text == "AP" { "Pass" } else { text }))?
        {
            Some(StatedContract::Contract(contract)) => contract,
            Some(StatedContract::Pass) => return Ok(Outcome { is_passed_out: true, ..Outcome::default() }),
            None => return Ok(Outcome::default()),
        };
        // The tricks may be counted from the contract, as in `=` and `-1`.
        let read_tricks = |text: &str| {
            let target = i64::from(contract.bid().level()) + 6;
            let tricks = if text == "=" {
                target
            } else {
                whole_number(text, -13..=13)? + if text.starts_with(['+', '-']) { target } else { 0 }
            };
            u8::try_from(tricks)
                .ok()
                .filter(|&tricks| tricks <= 13)
                .ok_or_else(|| Error::is_not(text, "a number of tricks"))
        };
        let (declarer, tricks) = (self.read("Declarer", read_seat)?, self.read("Result", read_tricks)?);
        Ok(Outcome { is_passed_out: false, contract: Some(contract), declarer, tricks })
    }

    /// Each side's own cell, unless it is empty or only holds the place of the side that lost.
    fn awards(&self) -> Result<Option<[Award; 2]>> {
        let read = |text: &str| {
            Award::read(text).ok_or_else(|| Error::is_not(text, "a score such as 420, A+ or 60%"))
        };
        Ok(match (self.read("Score_NS", read)?, self.read("Score_EW", read)?) {
            (Some(Award::Score(0)), Some(award @ Award::Score(1..))) | (None, Some(award)) => {
                Some(award.for_side_of(Seat::E))
            }
            (Some(award @ Award::Score(1..)), Some(Award::Score(0))) | (Some(award), None) => {
                Some(award.for_side_of(Seat::N))
            }
            (Some(north_south), Some(east_west)) => Some([north_south, east_west]),
            (None, None) => None,
        })
    }

    /// An artificial score may stand in place of the contract, as in `A+/A-`, or only in the percentages.
    fn artificial_awards(&self) -> Option<[Award; 2]> {
        let as_percent = |text: &str| {
            Award::read(text)
                .filter(|award| award.score().is_none())
                .or_else(|| Award::read(&format!("{text}%")))
        };
        let contract = self.get(&["Contract"]).unwrap_or_default();
        let (one, other) = match contract.split_once('/') {
            Some((north_south, east_west)) => (north_south, Some(east_west)),
            None if as_percent(contract).is_some() => (contract, None),
            None => (self.get(&["Percentage_NS"])?, self.get(&["Percentage_EW"])),
        };
        let north_south = as_percent(one)?;
        Some([north_south, other.map_or(Some(north_south.opposite()), as_percent)?])
    }

    /// Whether two pairs met, and the row does not say what came of it.
    fn is_blank(&self) -> bool {
        let has_pairs = SIDES.iter().all(|side| self.get(&[&format!("PairId_{side}")]).is_some());
        has_pairs && self.get(&["Contract", "Score_NS", "Score_EW"]).is_none()
    }

    /// There is none for a table that did not play the board.
    fn result(&self, line: u64, vulnerable: Vulnerable) -> Result<Option<TableResult>> {
        let is_not_played = |column| {
            self.get(&[column]).is_some_and(|cell| NOT_PLAYED.contains(&cell.to_lowercase().as_str()))
        };
        if is_not_played("Score_NS") || is_not_played("Score_EW") {
            return Ok(None);
        }
        let (outcome, awards) = match (self.outcome(), self.awards()?) {
            (Ok(outcome), Some(awards)) => (outcome, awards),
            // Beside an artificial score, the contract may be any remark.
            (Err(_), Some(awards)) if awards[0].score().is_none() => (Outcome::default(), awards),
            (Ok(outcome), None) if let Some(score) = outcome.score(vulnerable) => {
                (outcome, Award::Score(score).for_side_of(Seat::N))
            }
            (Ok(Outcome { contract: Some(_), .. }), None) => {
                fail!("the row has no score, and no declarer and tricks that would give one")
            }
            (_, None) if is_not_played("Contract") => return Ok(None),
            (_, None) if let Some(awards) = self.artificial_awards() => (Outcome::default(), awards),
            (Ok(_), None) if self.columns.iter().any(|column| column.starts_with("score_")) => {
                return Ok(None);
            }
            (Ok(_), None) => {
                fail!("it has no contract, and the table has no column `Score_NS` or `Score_EW`")
            }
            (Err(error), _) => return Err(error),
        };
        let copies = self.read("Multiplicity", |text| whole_number(text, 0..=MOST_COPIES))?.unwrap_or(1);
        Ok((copies > 0).then(|| TableResult {
            line,
            sitters: [0, 1].map(|side| self.sitters(side)),
            outcome,
            awards,
            copies,
        }))
    }
}
