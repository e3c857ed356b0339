//! The switches and presets of Dou Dizhu.

use crate::error::Result;
use crate::rulebook::{Setting, Switch, Switches, TOP_BASE, public_rules, yes_or_no};
use crate::words::{named_enum, whole_number};

const TOP_CAP: u32 = 1_000_000_000;

named_enum! {
    /// Whose list of plays holds.
    pub(super) enum PlayList as "list of plays" {
        Standard = "standard",
        DouZero = "douzero",
        OpenSpiel = "openspiel",
        Botzone = "botzone",
    }
}

named_enum! {
    /// How the landlord is chosen.
    pub(super) enum Bidding as "way of bidding" {
        Rounds = "rounds",
        Once = "once",
        None = "none",
        Grab = "grab",
    }
}

named_enum! {
    /// How far each seat may multiply its score, once there is a landlord.
    pub(super) enum Doubling as "way of doubling" {
        None = "none",
        Double = "double",
        Super = "super",
    }
}

impl Doubling {
    /// What a seat may multiply by, from low to high.
    pub(super) fn choices(self) -> &'static [u16] {
        match self {
            Self::None => &[1],
            Self::Double => &[1, 2],
            Self::Super => &[1, 2, 4],
        }
    }

    pub(super) fn most(self) -> u16 {
        self.choices().last().copied().unwrap_or(1)
    }
}

/// The switches `plays`, `bidding`, `spring`, `doubling`, `base` and `cap`. A preset's name parses.
///
/// ```
/// use kibitzer::doudizhu::Rules;
///
/// let rules = Rules::default().with("bidding", "none")?.with("spring", "false")?;
/// assert_eq!(rules, "rlcard".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(super) plays: PlayList,
    pub(super) bidding: Bidding,
    pub(super) spring: bool,
    pub(super) doubling: Doubling,
    pub(super) base: u32,
    /// The most that a peasant wins or loses, in units of `base`. 0 is no limit.
    pub(super) cap: u32,
}

const STANDARD: Rules = Rules {
    plays: PlayList::Standard,
    bidding: Bidding::Rounds,
    spring: true,
    doubling: Doubling::None,
    base: 1,
    cap: 0,
};

public_rules!(Rules);

impl Switches for Rules {
    const SWITCHES: &'static [Switch] = &[
        Switch::new("plays", "standard, douzero, openspiel, botzone").with_help("Whose list of plays holds. The lists differ only in rare planes and kickers."),
        Switch::new("bidding", "rounds, once, none, grab").with_help("How the landlord is chosen: by bids of 1 to 3 in rounds, by one bid each, without bids, or by calling and grabbing."),
        Switch::new("spring", "true, false").with_help("The score doubles if the peasants never play, or if the landlord plays only once."),
        Switch::new("doubling", "none, double, super").with_help("Before the play, each seat may double its score. With super it may also take four times.")
            .written_only_when_set()
            .ordered_by(|word| Ok(word.parse::<Doubling>()? as usize)),
        Switch::new("base", "1, or any of 1 to 100000").with_help("Every score is multiplied by this.").written_only_when_set(),
        Switch::new("cap", "0, or any of 0 to 1000000000").with_help("The most that a peasant can win or lose, before the base. 0 is no limit.").written_only_when_set(),
    ];

    const PRESETS: &'static [(&'static str, Self)] = &[
        ("standard", STANDARD),
        ("rlcard", Self { bidding: Bidding::None, spring: false, ..STANDARD }),
        ("douzero", Self { plays: PlayList::DouZero, bidding: Bidding::None, spring: false, ..STANDARD }),
        ("openspiel", Self { plays: PlayList::OpenSpiel, ..STANDARD }),
        ("botzone", Self { plays: PlayList::Botzone, bidding: Bidding::Once, ..STANDARD }),
        ("app", Self { bidding: Bidding::Grab, doubling: Doubling::Super, ..STANDARD }),
    ];

    fn set_at(&mut self, place: usize, value: &str) -> Result<()> {
        match place {
            0 => self.plays = value.parse()?,
            1 => self.bidding = value.parse()?,
            2 => self.spring = yes_or_no(value)?,
            3 => self.doubling = value.parse()?,
            4 => self.base = whole_number(value, 1..=TOP_BASE)?,
            _ => self.cap = whole_number(value, 0..=TOP_CAP)?,
        }
        Ok(())
    }

    fn settings(&self) -> Vec<Setting> {
        vec![
            Setting::Name(self.plays.name()),
            Setting::Name(self.bidding.name()),
            Setting::Flag(self.spring),
            Setting::Name(self.doubling.name()),
            Setting::Number(self.base),
            Setting::Number(self.cap),
        ]
    }
}
