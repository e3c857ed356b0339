//! All the open games of a log: which one a line belongs to, and when each closes.

use std::hash::BuildHasher;
use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::details::{Details, Setups};
use super::facts::{Fact, Facts, Place, Said};
use super::game::{Context, Game};
use super::meaning::Map;
use super::queued::{Queue, Queues};
use crate::engine::Standing;
use crate::error::{Error, Result, excerpt, fail};
use crate::formats::entry::{Entry, Unreadable, Warning};
use crate::record::Location;
use crate::words::{counted, grouped};

const MOST_OPEN: usize = 1 << 20;
/// At least so many of the games that closed last are remembered, and at most twice as many.
const REMEMBERED: usize = 14_000;

/// What a line means that comes after its game has closed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    /// A move or a payment is an error, since it would otherwise go unjudged.
    Ended,
    /// A move is an error. Scores may still come, since they were not checked.
    BrokenOff,
    /// The rest of its lines are to be expected, up to its scores or its `stop`.
    Spoilt,
}

/// One seat's score may come early, when it folds.
fn ends_game(facts: &[Fact]) -> bool {
    let scores = facts.iter().filter(|fact| matches!(fact, Fact::Score(..))).count();
    scores > 1 || facts.iter().any(|fact| matches!(fact, Fact::Stop(_)))
}

/// The fates of the latest games, by a hash of the id.
#[derive(Default)]
struct Recent([FxHashMap<u64, Fate>; 2]);

impl Recent {
    fn note(&mut self, id: &str, fate: Fate) {
        if self.0[0].len() >= REMEMBERED {
            self.0.swap(0, 1);
            self.0[0].clear();
        }
        self.0[0].insert(FxBuildHasher.hash_one(id), fate);
    }

    fn fate(&self, id: &str) -> Option<Fate> {
        self.0.iter().find_map(|fates| fates.get(&FxBuildHasher.hash_one(id)).copied())
    }
}

enum Content {
    Game { game: Box<Game>, id: CompactString, file_of_latest: Option<Arc<str>> },
    Stray(Error),
}

/// A record that any thread can finish.
pub(crate) struct Closed {
    location: Location,
    content: Content,
}

impl Closed {
    pub(crate) fn into_entry(self, map: &Map) -> Entry {
        let judged = match self.content {
            Content::Stray(error) => Err(Unreadable { game: Some(map.about), ..error.into() }),
            Content::Game { game, id, file_of_latest } => {
                let line = game.latest.line;
                let latest = || {
                    file_of_latest.as_ref().map_or(format!("line {line}"), |file| format!("{file}:{line}"))
                };
                game.into_record(map.has_id().then_some(id.as_str()), map, &latest)
            }
        };
        Entry { location: self.location, judged, dropped: Vec::new(), sheet: None }
    }
}

/// The files so far, each with the number of records that start in it.
#[derive(Default)]
struct Output {
    files: Vec<(Arc<str>, u64)>,
    closed: Vec<Closed>,
    /// The lines of the present file whose game was dealt before the log starts, and the first of them.
    orphans: Option<(u64, u64)>,
    /// Likewise those whose time cannot be read.
    timeless: Option<(u64, u64)>,
}

impl Output {
    fn add(&mut self, first: Place, content: Content) {
        let (file, records) = &mut self.files[first.file as usize];
        let location = Location { file: Arc::clone(file), record: *records, line: first.line };
        *records += 1;
        self.closed.push(Closed { location, content });
    }

    fn add_game(&mut self, mut game: Box<Game>, id: CompactString, map: &Map, setups: &mut Setups) {
        game.finish_dealing(map, setups);
        let file_of_latest = (game.latest.file != game.first.file)
            .then(|| Arc::clone(&self.files[game.latest.file as usize].0));
        self.add(game.first, Content::Game { game, id, file_of_latest });
    }

    fn add_orphan(&mut self, line: u64) {
        self.orphans.get_or_insert((0, line)).0 += 1;
    }
}

/// It goes from thread to thread, with the blocks in their order.
pub(crate) struct OpenGames {
    map: Arc<Map>,
    /// Without an `id` there is one at most.
    games: FxHashMap<CompactString, (Box<Game>, Queue)>,
    queues: Queues,
    recent: Recent,
    setups: Setups,
    output: Output,
    is_between_files: bool,
}

impl OpenGames {
    pub(crate) fn new(map: &Arc<Map>) -> Self {
        let (games, queues, recent, setups, output) = Default::default();
        Self { map: Arc::clone(map), games, queues, recent, setups, output, is_between_files: true }
    }

    /// The records that have closed since the last call.
    pub(crate) fn take_closed(&mut self) -> Vec<Closed> {
        std::mem::take(&mut self.output.closed)
    }

    fn enter(&mut self, file: &Arc<str>) -> u32 {
        if std::mem::take(&mut self.is_between_files) {
            self.output.files.push((Arc::clone(file), 0));
        }
        self.output.files.len() as u32 - 1
    }

    /// Takes the next block of a file. After an error nothing more can be read.
    pub(crate) fn take(&mut self, facts: &Facts, file: &Arc<str>, lines_before: u64) -> Result<()> {
        let file = self.enter(file);
        for &number in &facts.timeless {
            self.output.timeless.get_or_insert((0, lines_before + u64::from(number))).0 += 1;
        }
        for said in &facts.lines {
            let place = Place { file, line: lines_before + u64::from(said.number) };
            match (said.id, facts.of(said)) {
                (Some(id), _) => self.route(facts.text(id), said, facts, place),
                (None, [Fact::Flaw(error)]) => self.output.add(place, Content::Stray(error.clone())),
                (None, _) => {}
            }
            if self.games.len() > MOST_OPEN {
                fail!(
                    "line {}: over {} games are open at once, so the rest is not read; check that `id` is right, and that the map reads whatever ends a game",
                    place.line,
                    grouped(MOST_OPEN as u64)
                );
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn route(&mut self, id: &str, said: &Said, facts: &Facts, place: Place) {
        let Some((game, queue)) = self.games.get_mut(id) else {
            return self.route_to_deal(id, said, facts, place);
        };
        if self.queues.add(queue, said, facts, place) {
            return;
        }
        game.catch_up(self.queues.drain(queue), &self.map, &mut self.setups);
        let role = said.role;
        let deals_again = role.deals() || (role.deals_pile && !role.plays && !game.awaits_pile(role));
        if deals_again || !game.has_started {
            return self.route_to_deal(id, said, facts, place);
        }
        game.take(said, &mut Context { map: &self.map, facts, setups: &mut self.setups, place });
        queue.is_open = game.may_queue(&self.map);
        if game.standing != Standing::InPlay || game.is_spoilt() || !role.moves || facts.of(said).len() > 1 {
            self.close_if_due(id, facts.of(said));
        }
    }

    /// Its queue must be empty.
    fn remove(&mut self, id: &str) -> Option<(CompactString, Box<Game>)> {
        self.games.remove_entry(id).map(|(id, (game, _))| (id, game))
    }

    /// A line whose game is not in play, or which deals it again.
    #[inline(never)]
    fn route_to_deal(&mut self, id: &str, said: &Said, facts: &Facts, place: Place) {
        let role = said.role;
        let mut open = self.remove(id);
        let has_cards = open.as_ref().is_some_and(|(_, game)| game.has_cards);
        if role.plays && !role.deals() && !has_cards && self.map.has_id() {
            let flaw = open.and_then(|(_, game)| Some((game.latest, game.flaw?)));
            flaw.into_iter().for_each(|(place, error)| self.output.add(place, Content::Stray(error)));
            return self.take_orphan(id, said, facts, place);
        }
        let mut start = (place, Details::default());
        if let Some((id, mut game)) =
            open.take_if(|(_, game)| game.has_started || (has_cards && role.deals_all))
        {
            start = game.next.take().map_or(start, |next| *next);
            self.output.add_game(game, id, &self.map, &mut self.setups);
        }
        let (key, mut game) = open.unwrap_or_else(|| (id.into(), Game::new(start.0, start.1)));
        if role.plays && !role.deals() && !has_cards && game.flaw.is_none() {
            (game.flaw, game.latest) =
                (Some(Error::new("the play starts before any line has given the deal")), place);
        }
        game.take(said, &mut Context { map: &self.map, facts, setups: &mut self.setups, place });
        let queue = Queue::new(game.may_queue(&self.map));
        self.games.insert(key, (game, queue));
        if role.plays {
            self.close_if_due(id, facts.of(said));
        }
    }

    fn take_orphan(&mut self, id: &str, said: &Said, facts: &Facts, place: Place) {
        let too_late = |what: &str| {
            Error::new(format!(
                "{what} comes after the end of game `{}`, and no deal lies between",
                excerpt(id)
            ))
        };
        let pays = |fact: &Fact| matches!(fact, Fact::Score(_, score) if *score != 0.0);
        let error = match (self.recent.fate(id), facts.of(said)) {
            (Some(Fate::Spoilt), facts) if ends_game(facts) => return self.recent.note(id, Fate::BrokenOff),
            (Some(Fate::Spoilt), _) => return,
            (_, [Fact::Flaw(error)]) => error.clone(),
            (Some(_), _) if said.role.moves => too_late("a move"),
            (Some(Fate::Ended), facts) if facts.iter().any(pays) => too_late("a score"),
            (Some(_), _) => return,
            (None, _) => return self.output.add_orphan(place.line),
        };
        self.output.add(place, Content::Stray(error));
        self.recent.note(id, Fate::Spoilt);
    }

    /// Without an `id` a game stays open up to the next deal, so that a move too many is a fault.
    fn close_if_due(&mut self, id: &str, latest: &[Fact]) {
        let Some((game, _)) = self.games.get_mut(id) else { return };
        let map = &*self.map;
        let is_over = match game.standing {
            Standing::AtLastTrick => !map.has_trick_winners,
            standing => standing == Standing::Over,
        };
        let is_settled = game.has_all_scores() || (is_over && !map.has_scores);
        if is_settled && game.standing != Standing::InPlay {
            // Scores say that the game was played out, whatever a `stop` says.
            game.stop = None;
        }
        let is_spoilt = game.is_spoilt();
        let may_go_on =
            !is_settled || (!is_over && (map.has_stops || game.standing == Standing::AtLastTrick));
        if !map.has_id() || (may_go_on && !is_spoilt && game.stop.is_none()) {
            return;
        }
        let fate = match is_spoilt {
            true if !ends_game(latest) => Fate::Spoilt,
            false if is_over && is_settled => Fate::Ended,
            _ => Fate::BrokenOff,
        };
        self.recent.note(id, fate);
        if let Some((id, game)) = self.remove(id) {
            self.output.add_game(game, id, &self.map, &mut self.setups);
        }
    }

    /// Returns warnings of what was passed over, and whether the file counts as having records.
    pub(crate) fn end_file(
        &mut self,
        file: &Arc<str>,
        is_last: bool,
        has_failed: bool,
    ) -> (Vec<Warning>, bool) {
        let place = self.enter(file);
        self.is_between_files = true;
        if is_last || !self.map.has_id() {
            self.close_all();
        }
        let has_records = self.output.files.iter().rev().any(|(_, records)| *records > 0);
        if !self.map.has_id() && self.output.files[place as usize].1 == 0 && !has_failed {
            self.output.add(
                Place { file: place, line: 1 },
                Content::Stray(Error::new("no line of the file gives a deal")),
            );
        }
        let mut warnings = Vec::new();
        let mut warn = |line, message| warnings.push(Warning { file: Arc::clone(file), line, message });
        if let Some((count, line)) = self.output.orphans.take() {
            let lines = counted(count, "line");
            warn(
                line,
                format!("passed over {lines} of games whose deal is not in the log, from this one on"),
            );
        }
        if let Some((count, line)) = self.output.timeless.take() {
            let lines = counted(count, "line");
            let forms =
                "a time counts seconds or milliseconds since 1970, or is a date like 2027-01-31 12:00:00.250";
            warn(line, format!("passed over the time of {lines}, from this one on; {forms}"));
        }
        // A file of a longer log may hold only the middle of some games.
        (warnings, has_records || !is_last || !self.map.has_id())
    }

    fn close_all(&mut self) {
        let mut games = Vec::from_iter(std::mem::take(&mut self.games));
        games.sort_by_key(|(_, (game, _))| game.first);
        for (id, (mut game, mut queue)) in games {
            game.catch_up(self.queues.drain(&mut queue), &self.map, &mut self.setups);
            if let Some(next) = game.next.take() {
                game.amend(next.1);
            }
            if self.map.has_id() && !game.has_started && game.flaw.is_none() {
                game.finish_dealing(&self.map, &mut self.setups);
                // The log may end in the middle of a deal.
                if !game.has_cards || (game.is_dealt_in_parts && game.is_spoilt()) {
                    self.output.add_orphan(game.first.line);
                    continue;
                }
            }
            let is_finished =
                game.has_all_scores() || (game.standing != Standing::InPlay && !self.map.has_scores);
            if self.map.has_id() && !is_finished {
                game.break_off("the log ends");
            }
            self.output.add_game(game, id, &self.map, &mut self.setups);
        }
    }
}
