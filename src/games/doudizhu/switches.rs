//! The switches and presets of Dou Dizhu.

use crate::error::Result;
use crate::rulebook::{Setting, Switch, Switches, public_rules, yes_or_no};
use crate::words::named_enum;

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
    }
}

/// The switches `plays`, `bidding` and `spring`. A preset's name parses.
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
}

public_rules!(Rules);

impl Switches for Rules {
    const SWITCHES: &'static [Switch] = &[
        Switch::new("plays", "standard, douzero, openspiel, botzone"),
        Switch::new("bidding", "rounds, once, none"),
        Switch::new("spring", "true, false"),
    ];

    const PRESETS: &'static [(&'static str, Self)] = &[
        ("standard", Self { plays: PlayList::Standard, bidding: Bidding::Rounds, spring: true }),
        ("rlcard", Self { plays: PlayList::Standard, bidding: Bidding::None, spring: false }),
        ("douzero", Self { plays: PlayList::DouZero, bidding: Bidding::None, spring: false }),
        ("openspiel", Self { plays: PlayList::OpenSpiel, bidding: Bidding::Rounds, spring: true }),
        ("botzone", Self { plays: PlayList::Botzone, bidding: Bidding::Once, spring: true }),
    ];

    fn set_at(&mut self, place: usize, value: &str) -> Result<()> {
        match place {
            0 => self.plays = value.parse()?,
            1 => self.bidding = value.parse()?,
            _ => self.spring = yes_or_no(value)?,
        }
        Ok(())
    }

    fn settings(&self) -> Vec<Setting> {
        vec![Setting::Name(self.plays.name()), Setting::Name(self.bidding.name()), Setting::Flag(self.spring)]
    }
}
