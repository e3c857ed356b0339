//! The public face of reading, verifying, simulating and tallying.

use std::io;
use std::ops::Range;
use std::path::Path;

use crate::analysis::{Selection, Summary};
use crate::conditions::Condition;
use crate::engine::{AnySetup, Host, Judge, Position, Scope, Setup};
use crate::error::{Error, Result, fail};
use crate::files::Inputs;
use crate::formats::{Entries, JsonReader, Judged, list_inputs};
use crate::record::{Fault, Location, ReviewedMove, Rule, Verdict};
use crate::rulebook::Player;
use crate::rulebook::{About, Playable};
use crate::run::duel::score_seeded_deals;
use crate::seat::Seat;

/// A record that the referee has judged. One that cannot be read is a record too, with that verdict.
///
/// ```
/// use kibitzer::{Beast, Seat, Table, Verdict};
///
/// let mut table = Table::<Beast>::deal(Default::default(), 7, 0);
/// table.play("b2".parse()?)?;
/// table.play("c3".parse()?)?;
///
/// let record = kibitzer::verify(table.to_json());
/// assert_eq!(record.verdict(), Verdict::Partial);
/// assert_eq!(record.moves()[1], (Seat::P2, "c3".to_owned()));
///
/// // Event 0 is the deal, so event 2 is P2's flip.
/// let before = record.position::<Beast>(2)?;
/// assert_eq!((before.to_act(), before.legal().len()), (Some(Seat::P2), 15));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Record {
    pub(crate) judged: Judged,
    pub(crate) location: Location,
}

impl Record {
    /// The referee's judgement.
    pub fn verdict(&self) -> Verdict {
        self.judged.as_ref().map_or(Verdict::Unreadable, |record| record.close().verdict())
    }

    /// The game's name, if the record gets as far as naming one.
    pub fn game(&self) -> Option<&'static str> {
        match &self.judged {
            Ok(record) => Some(record.header().game.name),
            Err(unreadable) => unreadable.game.map(|game| game.name),
        }
    }

    /// The line of its file on which it starts, from 1.
    pub fn line(&self) -> u64 {
        self.location.line
    }

    fn fault(&self) -> Option<&Fault> {
        self.judged.as_ref().ok()?.close().fault()
    }

    /// The first rule that an illegal record breaks.
    pub fn rule(&self) -> Option<Rule> {
        self.fault().map(|fault| Rule::named(fault.rule))
    }

    /// That rule's name in `verify --csv`, also if it is [`Rule::Other`].
    pub fn rule_name(&self) -> Option<&'static str> {
        self.fault().map(|fault| fault.rule.name)
    }

    /// The deal, if it is sound and whole, as the JSON that [`Position::from_deal`] takes.
    pub fn deal(&self) -> Option<String> {
        self.judged.as_ref().ok()?.deal().to_json()
    }

    /// A name for each seat, or none at all.
    pub fn players(&self) -> &[String] {
        self.judged.as_ref().map_or(&[], |record| &record.header().players)
    }

    /// Its `meta`, as a JSON object.
    pub fn meta(&self) -> Option<&str> {
        match &self.judged {
            Ok(record) => record.header().meta.as_deref(),
            Err(unreadable) => unreadable.meta.as_deref(),
        }
    }

    /// The moves that the players made, up to any fault, each with the seat that its event names.
    pub fn moves(&self) -> Vec<(Seat, String)> {
        let Ok(record) = &self.judged else { return Vec::new() };
        record.play().decisions().into_iter().map(|decision| (decision.seat, decision.choice)).collect()
    }

    /// The position just before an event, numbered as in `stats --per-event`: 1 is the first after the deal.
    /// The last one to be had is that of the record's `end`, `stop` or fault.
    ///
    /// # Errors
    /// If the record is unreadable or of another game, has no sound and whole deal, or has no such event.
    pub fn position<G: Playable>(&self, event: usize) -> Result<Position<G>, Error> {
        let record = self.judged.as_deref().map_err(|unreadable| unreadable.error.clone())?;
        let Some(replayed) = record.of_game::<G>() else {
            fail!("the record is of {}, not {}", record.header().game.name, G::NAME);
        };
        replayed.position_before(event)
    }

    /// What each decision with more than one legal move cost, up to any fault, as in `kibitzer review --csv`.
    ///
    /// # Errors
    /// If the record is unreadable or gives only a part of its deal, or its game lacks the judge.
    pub fn review(&self, judge: Judge) -> Result<Vec<ReviewedMove>, Error> {
        let record = self.judged.as_deref().map_err(|unreadable| unreadable.error.clone())?;
        if !record.deal().is_whole() {
            fail!("the record gives only a part of its deal");
        }
        Ok(record.play().review(judge, &Scope::default())?.moves)
    }

    /// Where an illegal record breaks it: a place in `events`, or in `moves`, where the deal is -1.
    pub fn event(&self) -> Option<i64> {
        self.fault().map(|fault| fault.event)
    }

    /// Why the record is illegal or unreadable, in a sentence whose wording may change.
    pub fn message(&self) -> Option<String> {
        match &self.judged {
            Ok(_) => self.fault().map(|fault| fault.message.clone()),
            Err(unreadable) => Some(unreadable.error.to_string()),
        }
    }

    /// Each seat's score in a legal record, in the order of [`Game::SEATS`](crate::Game::SEATS).
    pub fn scores(&self) -> Option<Vec<i64>> {
        let record = self.judged.as_ref().ok()?;
        Some(record.close().end()?.scores[..record.header().seats.len()].to_vec())
    }
}

/// Judges one JSON record, of events or of moves.
pub fn verify(json: impl AsRef<[u8]>) -> Record {
    Record {
        judged: JsonReader::default().one(json.as_ref()),
        location: Location { line: 1, ..Location::default() },
    }
}

/// Judges the records of a file or folder, in any format that the commands read, one at a time.
///
/// A file that cannot be read to its end, or has no record, gives an error after the records that it has.
pub fn read(path: impl AsRef<Path>) -> impl Iterator<Item = Result<Record, Error>> + Send {
    records_of(&Inputs::list(&[path.as_ref().to_owned()]))
}

/// The same for a log of any shape, which the TOML file `map` describes. A game may run on from one path into the next.
///
/// ```
/// let records = kibitzer::read_with_map(["examples/maps/server.jsonl"], "examples/maps/server-json.toml")?;
/// assert_eq!(records.filter(|record| record.as_ref().is_ok_and(|record| record.scores().is_some())).count(), 2);
/// # Ok::<(), kibitzer::Error>(())
/// ```
///
/// # Errors
/// If the map cannot be read or is wrong.
pub fn read_with_map<Paths: IntoIterator<Item: AsRef<Path>>, Map: AsRef<Path>>(
    paths: Paths,
    map: Map,
) -> Result<impl Iterator<Item = Result<Record, Error>> + Send + use<Paths, Map>, Error> {
    let paths = Vec::from_iter(paths.into_iter().map(|path| path.as_ref().to_owned()));
    Ok(records_of(&list_inputs(&paths, Some(map.as_ref()))?))
}

fn records_of(inputs: &Inputs) -> impl Iterator<Item = Result<Record, Error>> + Send + use<> {
    Entries::new(inputs)
        .map(|entry| entry.map(|entry| Record { judged: entry.judged, location: entry.location }))
}

/// Conditions on records, in the language of `--where`.
///
/// ```
/// use kibitzer::Conditions;
///
/// let fit = Conditions::new("hearts = hearts_N + hearts_S\n hearts >= 8 and not hcp_NS < 12")?;
/// let records = Vec::from_iter(kibitzer::read("fixtures/boards.pbn").flatten());
/// assert!(records.iter().any(|record| fit.are_met_by(record)));
/// assert!(Conditions::new("hcp_S > (").is_err());
/// # Ok::<(), kibitzer::Error>(())
/// ```
pub struct Conditions(pub(crate) Selection);

impl Conditions {
    /// Reads a text as `--where @FILE` reads a file: every line must hold.
    ///
    /// # Errors
    /// If a line is malformed, or names a column that no game has. The message points at the place.
    pub fn new(text: &str) -> Result<Self, Error> {
        let lines = Condition { text: text.to_owned(), file: Some("conditions".into()) };
        Selection::new(None, &[lines], &[]).map(Self)
    }

    /// An unreadable record meets none.
    pub fn are_met_by(&self, record: &Record) -> bool {
        record.judged.as_deref().is_ok_and(|judged| self.0.fits(&record.location, judged))
    }
}

/// Plays the games `indexes` of `seed` with `random` in every seat, on the calling thread.
///
/// To use more threads, give each a part of the range and [`merge`](Summary::merge) the results.
///
/// ```
/// use kibitzer::Bridge;
///
/// let mut halves = kibitzer::simulate::<Bridge>(Default::default(), 7, 0..500);
/// halves.merge(kibitzer::simulate::<Bridge>(Default::default(), 7, 500..1000));
///
/// let whole = kibitzer::simulate::<Bridge>(Default::default(), 7, 0..1000);
/// assert!(halves.rows().eq(whole.rows()));
/// ```
pub fn simulate<G: Playable>(rules: G::Rules, seed: u64, indexes: Range<u64>) -> Summary {
    let setup = Setup::<G> { rules };
    let mut summary = Summary::default();
    if !indexes.is_empty() {
        let indexes = indexes.start..=indexes.end - 1;
        let totals = summary.totals(&setup.header());
        totals.seeded.add(seed, &indexes);
        totals.counters.merge(&setup.random_games(seed, indexes, None).counters);
    }
    summary
}

/// How player A did in a match, with the columns of `kibitzer match --csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchResult {
    /// The deals played.
    pub deals: u64,
    /// The games played: each deal is played from both sides.
    pub games: u64,
    /// The games that either player forfeited.
    pub forfeits: u64,
    /// A's share of the wins, with a tie as half of one. It is not a number if there were no deals.
    pub win_rate: f64,
    /// Its 95% interval, from two deals on.
    pub win_interval: Option<(f64, f64)>,
    /// A's mean points, over the deals without a forfeit.
    pub points: Option<f64>,
    /// Their 95% interval.
    pub points_interval: Option<(f64, f64)>,
}

/// Plays the deals `indexes` of `seed` from both sides, as `kibitzer match` does, on the calling thread.
///
/// ```
/// use kibitzer::{Bridge, Greedy};
///
/// // Both sides get the same cards, so a player without chance ties with itself.
/// let result = kibitzer::duel::<Bridge>(Default::default(), 1, 0..20, &mut Greedy, &mut Greedy);
/// assert_eq!(result.games, 40);
/// assert_eq!(result.win_rate, 0.5);
/// ```
pub fn duel<G: Playable>(
    rules: G::Rules,
    seed: u64,
    indexes: Range<u64>,
    a: &mut dyn Player<G>,
    b: &mut dyn Player<G>,
) -> MatchResult {
    let mut host = Host::borrowing(rules, seed, [a, b]);
    // Only starting a bot or taking a record's deal can fail, and this match does neither.
    let score = score_seeded_deals(&mut host, About::of::<G>(), indexes).unwrap_or_default();
    let rate = score.overall.win_rate();
    let points = score.overall.points();
    MatchResult {
        deals: score.overall.deals(),
        games: score.games,
        forfeits: score.forfeits.iter().sum(),
        win_rate: rate.mean,
        win_interval: rate.interval,
        points: points.map(|points| points.mean),
        points_interval: points.and_then(|points| points.interval),
    }
}

impl Summary {
    /// Counts a record if it is legal or partial, and says whether it did.
    pub fn add(&mut self, record: &Record) -> bool {
        let Ok(record) = &record.judged else { return false };
        if record.close().fault().is_some() {
            return false;
        }
        self.totals(record.header()).add(&**record);
        true
    }

    /// Writes the table that `--csv` writes.
    ///
    /// # Errors
    /// If `writer` fails.
    pub fn write_csv(&self, mut writer: impl io::Write) -> io::Result<()> {
        crate::render::csv::summary_lines(self).try_for_each(|lines| writer.write_all(&lines))
    }
}
