//! Reading a map from its TOML, and refusing a wrong one with its line and the cause.

use std::ops::Range;

use regex::Regex;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::cards::words_of;
use super::meaning::{GivenRules, LineKind, LogFormat, Map, Numbering, Role, Setting, Topic, UsualFields};
use super::template::{Field, Template};
use crate::engine::registry;
use crate::error::{Error, Result, fail};
use crate::files::TypedFile;
use crate::json::quote;
use crate::rulebook::Item;
use crate::words::whole_number;

const TOP_KEYS: [&str; 10] =
    ["game", "format", "rules", "id", "time", "seats", "cards", "first_card", "rake", "line"];
/// The keys of a line in any game.
const LINE_KEYS: [&str; 11] =
    ["when", "match", "seat", "move", "players", "player", "scores", "score", "stop", "rules", "meta"];

type Toml<'a> = Spanned<DeValue<'a>>;

/// An error, and the place in the map's text that it is about.
struct Wrong(Error, usize);

/// Puts an error at a key or a value of the map.
fn at<T>(span: Range<usize>, key: &str, result: Result<T>) -> Result<T, Wrong> {
    result.map_err(|error| Wrong(if key.is_empty() { error } else { error.at(key) }, span.start))
}

fn wrong<T>(span: Range<usize>, cause: impl Into<String>) -> Result<T, Wrong> {
    at(span, "", Err(Error::new(cause)))
}

/// A string, a number or a boolean as text.
fn text_of(value: &Toml) -> Result<String> {
    Ok(match value.get_ref() {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_or(number.to_string(), |number| number.to_string()),
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Boolean(flag) => flag.to_string(),
        other => fail!("it must be text in quotes or a number, and is of the type {}", other.type_str()),
    })
}

/// The items of a list, or else the one value.
fn texts_of(value: &Toml) -> Result<Vec<String>> {
    match value.get_ref() {
        DeValue::Array(items) => items.iter().map(text_of).collect(),
        _ => Ok(vec![text_of(value)?]),
    }
}

fn table_of<'a, 'i>(value: &'a Toml<'i>) -> Result<&'a DeTable<'i>> {
    value.get_ref().as_table().ok_or_else(|| Error::new("it must be a table, such as { name = \"value\" }"))
}

/// Reads the value of a key, if the table has it.
fn maybe<T>(table: &DeTable, key: &str, read: impl FnOnce(&Toml) -> Result<T>) -> Result<Option<T>, Wrong> {
    table.get(key).map(|value| at(value.span(), key, read(value))).transpose()
}

fn refuse_other_keys(table: &DeTable, known: &[&str]) -> Result<(), Wrong> {
    match table.keys().filter(|key| !known.contains(&&**key.get_ref())).min_by_key(|key| key.span().start) {
        Some(key) => at(key.span(), "", Err(Error::unknown("key", key.get_ref(), known.iter().copied()))),
        None => Ok(()),
    }
}

impl Map {
    pub(crate) fn read(file: &TypedFile) -> Result<Self> {
        let table = DeTable::parse(&file.text).map_err(|error| {
            Wrong(
                Error::new(format!("not TOML: {}", error.message())),
                error.span().map_or(0, |span| span.start),
            )
        });
        table.and_then(|table| Self::of_table(table.get_ref())).map_err(|Wrong(error, place)| {
            let line = 1 + file.text.bytes().take(place).filter(|&byte| byte == b'\n').count();
            error.at(format!("{}:{line}", file.path.display()))
        })
    }

    fn of_table(table: &DeTable) -> Result<Self, Wrong> {
        refuse_other_keys(table, &TOP_KEYS)?;
        let Some(game) = maybe(table, "game", |name| registry::find(&text_of(name)?))? else {
            return wrong(0..0, "`game` is missing; it goes above the first [[line]]");
        };
        let mut map = Self {
            game,
            about: game.about(),
            format: maybe(table, "format", |name| text_of(name)?.parse())?.unwrap_or(LogFormat::Json),
            rules: GivenRules::default(),
            id: None,
            time: None,
            seats: Vec::new(),
            numbering: None,
            rake: maybe(table, "rake", read_rake)?,
            lines: Vec::new(),
            names: Vec::new(),
            has_scores: false,
            has_trick_winners: false,
            has_stops: false,
        };
        map.rules = maybe(table, "rules", |rules| map.read_rules(rules))?.unwrap_or_default();
        map.id = maybe(table, "id", |id| Template::of_text(&text_of(id)?, &mut map.names))?;
        map.time = maybe(table, "time", |time| Template::of_text(&text_of(time)?, &mut map.names))?;
        map.seats = maybe(table, "seats", |seats| map.read_seats(seats))?.unwrap_or_default();
        map.numbering = map.read_numbering(table)?;
        let Some(lines) = table.get("line") else { return wrong(0..0, "the map has no [[line]]") };
        let Some(kinds) = lines.get_ref().as_array() else {
            return wrong(lines.span(), "each kind of line starts with [[line]], in double brackets");
        };
        for kind in kinds {
            if map.lines.last().is_some_and(|last| last.when.is_empty() && last.pattern.is_none()) {
                return wrong(kind.span(), "no line gets here, since the [[line]] above has no condition");
            }
            let kind = map.read_line(at(kind.span(), "line", table_of(kind))?, kind.span())?;
            map.lines.push(kind);
        }
        map.has_scores = map.sets(Topic::Scores) || map.sets(Topic::Score);
        (map.has_trick_winners, map.has_stops) = (map.sets(Topic::TrickWinner), map.sets(Topic::Stop));
        at(lines.span(), "", map.check_whole())?;
        Ok(map)
    }

    fn sets(&self, topic: Topic) -> bool {
        self.lines.iter().flat_map(|line| &line.settings).any(|setting| setting.topic == topic)
    }

    fn read_rules(&self, value: &Toml) -> Result<GivenRules> {
        let mut rules = GivenRules::default();
        match value.get_ref() {
            DeValue::Table(switches) => {
                for (switch, setting) in switches {
                    rules.switches.push(format!("{}={}", switch.get_ref(), text_of(setting)?));
                }
            }
            _ => rules.preset = Some(text_of(value)?),
        }
        self.check_rules(rules.preset.as_deref(), &rules.switches)?;
        Ok(rules)
    }

    /// The error is of the map, and names no flag.
    fn check_rules(&self, preset: Option<&str>, switches: &[String]) -> Result<()> {
        self.game.setup(preset, switches).map(drop).map_err(|error| Error::new(error.to_string()))
    }

    fn read_seats(&self, value: &Toml) -> Result<Vec<String>> {
        let (names, most) = (texts_of(value)?, self.about.seats.len());
        if names.len() > most || names.len() < if self.has_switch("seats") { 2 } else { most } {
            fail!("it has {} names, and {} has {most} seats", names.len(), self.about.name);
        }
        if let Some((_, name)) = names.iter().enumerate().find(|&(place, name)| names[..place].contains(name))
        {
            fail!("`{name}` is given twice");
        }
        Ok(names)
    }

    pub(super) fn has_switch(&self, name: &str) -> bool {
        self.about.switches.iter().any(|switch| switch.name == name)
    }

    fn read_numbering(&self, table: &DeTable) -> Result<Option<Numbering>, Wrong> {
        let first = maybe(table, "first_card", |first| match table.get("cards") {
            Some(_) => whole_number(&text_of(first)?, -1_000_000_000..=1_000_000_000),
            None => fail!("it needs `cards`"),
        })?;
        let cards = maybe(table, "cards", |cards| {
            let words = texts_of(cards)?.join(", ");
            let cards: Vec<_> =
                words_of(&words).map(|word| self.numbered_card(word)).collect::<Result<_>>()?;
            if cards.is_empty() { Err(Error::new("it names no card")) } else { Ok(cards) }
        })?;
        Ok(cards.map(|cards| Numbering { first: first.unwrap_or(0), cards }))
    }

    /// A `-` keeps the place of a number that is no card.
    fn numbered_card(&self, word: &str) -> Result<Option<Item>> {
        let mut items = Vec::new();
        if word != "-" {
            (self.about.read_items)(word, &mut items)?;
        }
        if items.len() > 1 { Err(Error::is_not(word, "one card")) } else { Ok(items.pop()) }
    }

    fn template(&mut self, value: &Toml) -> Result<Template> {
        Ok(match value.get_ref() {
            DeValue::Array(items) => {
                Template::List(items.iter().map(|item| self.template(item)).collect::<Result<_>>()?)
            }
            DeValue::Table(entries) => {
                let entries =
                    entries.iter().map(|(key, value)| Ok((key.get_ref().to_string(), self.template(value)?)));
                Template::Table(entries.collect::<Result<_>>()?)
            }
            _ => Template::of_text(&text_of(value)?, &mut self.names)?,
        })
    }

    /// A table inside stands for the fields inside, as TOML reads `a.b = 1` that way.
    fn read_conditions(&mut self, prefix: &str, value: &Toml, line: &mut LineKind) -> Result<()> {
        for (name, wanted) in table_of(value)? {
            let name = format!("{prefix}{}", name.get_ref());
            if wanted.get_ref().is_table() {
                self.read_conditions(&format!("{name}."), wanted, line)?;
            } else {
                line.when.push((Field::new(&name, &mut self.names), texts_of(wanted)?));
            }
        }
        Ok(())
    }

    fn read_line(&mut self, table: &DeTable, span: Range<usize>) -> Result<LineKind, Wrong> {
        let keys = self.about.map_keys;
        let of_hands: &[&str] = if keys.has_hands { &["hands", "hand"] } else { &[] };
        let of_tricks: &[&str] = if (self.about.has_tricks)() { &["trick_winner"] } else { &[] };
        refuse_other_keys(table, &[&LINE_KEYS, of_hands, keys.of_deal, of_tricks].concat())?;

        let mut line = LineKind {
            pattern: maybe(table, "match", |pattern| self.read_pattern(pattern))?,
            ..LineKind::default()
        };
        maybe(table, "when", |when| self.read_conditions("", when, &mut line))?;
        line.seat = maybe(table, "seat", |seat| self.template(seat))?;
        for (key, value) in table {
            at(value.span(), key.get_ref(), self.read_setting(key.get_ref(), value, &mut line))?;
        }
        line.settings.sort_by(|one, other| one.topic.cmp(&other.topic));
        let sets = |topic| line.settings.iter().any(|setting| setting.topic == topic);
        line.role = Role {
            deals_all: sets(Topic::Hands) || (sets(Topic::Pile) && !keys.has_hands),
            deals_hand: sets(Topic::Hand),
            deals_pile: sets(Topic::Pile),
            moves: sets(Topic::Move),
            plays: line.settings.iter().any(|setting| setting.topic >= Topic::Move),
        };
        if line.seat.is_none() && (sets(Topic::Player) || sets(Topic::Score)) {
            return wrong(span, "`player` and `score` are for one seat, so the line needs `seat`");
        }
        line.has_time = line.role.moves && self.time.is_some();
        line.usual = UsualFields::of(&line, self);
        if self.format == LogFormat::Text {
            at(span, "", self.find_groups(&mut line))?;
        }
        Ok(line)
    }

    fn read_pattern(&self, pattern: &Toml) -> Result<Regex> {
        if self.format != LogFormat::Text {
            fail!("it needs format = \"text\"; JSON and CSV are told apart by `when`");
        }
        Regex::new(&text_of(pattern)?).map_err(|error| {
            // Its last line has the cause, below a picture of the place.
            let words = error.to_string();
            let cause = words.lines().last().unwrap_or_default().trim_start_matches("error: ");
            Error::new(format!("not a regular expression that can be used: {cause}"))
        })
    }

    fn read_setting(&mut self, key: &str, value: &Toml, line: &mut LineKind) -> Result<()> {
        let topic = match key {
            "when" | "match" | "seat" => return Ok(()),
            "rules" if !value.get_ref().is_table() => Topic::Rules,
            "rules" | "meta" => {
                for (name, value) in table_of(value)? {
                    let name = name.get_ref();
                    let topic = if key == "meta" {
                        Topic::Meta(quote(name))
                    } else {
                        Topic::Switch(name.to_string())
                    };
                    self.add_setting(format!("{key}.{name}"), topic, value, line)?;
                }
                return Ok(());
            }
            "players" => Topic::Players,
            "player" => Topic::Player,
            "first" | "leader" => Topic::Opener,
            "dealer" => Topic::Dealer,
            "vulnerable" => Topic::Vulnerable,
            "hands" => Topic::Hands,
            "hand" => Topic::Hand,
            "move" => Topic::Move,
            "trick_winner" => Topic::TrickWinner,
            "scores" => Topic::Scores,
            "score" => Topic::Score,
            "stop" => Topic::Stop,
            _ => Topic::Pile,
        };
        self.add_setting(key.to_owned(), topic, value, line)
    }

    fn add_setting(&mut self, key: String, topic: Topic, value: &Toml, line: &mut LineKind) -> Result<()> {
        let value = self.template(value)?;
        match (&topic, value.constant()) {
            (Topic::Rules, Some(preset)) => self.check_rules(Some(preset), &[])?,
            (Topic::Switch(name), Some(setting)) => self.check_rules(None, &[format!("{name}={setting}")])?,
            (Topic::Switch(name), None) if !self.has_switch(name) => {
                return Err(Error::unknown(
                    "switch",
                    name,
                    self.about.switches.iter().map(|switch| switch.name),
                ));
            }
            (Topic::Meta(_), _) if key == "meta.id" && self.has_id() => fail!("`meta.id` is the map's `id`"),
            _ => {}
        }
        line.settings.push(Setting { key, topic, value });
        Ok(())
    }

    /// In text every field must be a group of the line's pattern. Only the time may be left out.
    fn find_groups(&self, line: &mut LineKind) -> Result<()> {
        let names = Vec::from_iter(line.pattern.iter().flat_map(Regex::capture_names));
        line.groups =
            self.names.iter().map(|key| names.iter().position(|&name| name == Some(&key.name))).collect();
        let is_there = |field: &&Field| field.names().any(|name| line.groups[name].is_some());
        line.has_time &= self.time.iter().flat_map(Template::fields).all(|field| is_there(&field));
        let id = self.id.iter().filter(|_| !line.is_passed_over());
        let templates = line.settings.iter().map(|setting| &setting.value).chain(&line.seat).chain(id);
        let mut fields = templates.flat_map(Template::fields).chain(line.when.iter().map(|(field, _)| field));
        match fields.find(|field| !is_there(field)).map(|field| &self.names[field.name].name) {
            Some(name) => fail!("the line uses `{{{name}}}`, so its `match` needs a group (?P<{name}>...)"),
            None => Ok(()),
        }
    }

    /// Refuses a map from which no game could come.
    fn check_whole(&self) -> Result<()> {
        let keys = self.about.map_keys;
        if keys.has_hands && !self.lines.iter().any(|line| line.role.deals()) {
            fail!("no [[line]] gives `hands` or `hand`");
        }
        let settings = || self.lines.iter().flat_map(|line| &line.settings);
        if let Some(key) = keys.needed.iter().find(|&key| !settings().any(|setting| setting.key == *key)) {
            fail!("no [[line]] gives `{key}`");
        }
        let opener = ["first", "leader", "dealer"].into_iter().find(|key| keys.of_deal.contains(key));
        let names_mover =
            |line: &LineKind| line.seat.is_some() && (line.role.moves || line.settings.is_empty());
        let shows_opener =
            self.sets(Topic::Opener) || self.sets(Topic::Dealer) || self.lines.iter().any(names_mover);
        match opener {
            Some(key) if self.sets(Topic::Move) && !shows_opener => {
                fail!("nothing says who starts; give `{key}`, or a `seat` with each `move`")
            }
            _ => Ok(()),
        }
    }
}

fn read_rake(value: &Toml) -> Result<f64> {
    let text = text_of(value)?;
    let share = text.parse().ok().filter(|share| (0.0..1.0).contains(share));
    share.ok_or_else(|| Error::is_not(&text, "a share from 0 to below 1, such as 0.05"))
}
