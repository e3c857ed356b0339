//! The switches of Zha Jin Hua.

use crate::error::Result;
use crate::rulebook::{Setting, Switch, Switches, TOP_BASE, public_rules, yes_or_no};
use crate::seat::Seat;
use crate::words::{named_enum, whole_number};

named_enum! {
    /// Where `A23` stands among the straights.
    pub(super) enum A23 as "value" {
        Low = "low",
        Second = "second",
    }
}

/// The switches `seats`, `max_stake`, `rounds`, `compare_from`, `a23`, `special_235`, `base` and `any_time`.
///
/// ```
/// use kibitzer::{Table, Zhajinhua, zhajinhua::Rules};
///
/// let rules = Rules::default().with("seats", "6")?;
/// assert_eq!(Table::<Zhajinhua>::deal(rules, 42, 0).position().seats().len(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    seat_count: u8,
    pub(super) max_stake: u16,
    pub(super) rounds: u8,
    pub(super) compare_from: u8,
    pub(super) a23: A23,
    pub(super) special_235: bool,
    /// What a chip is worth. A position counts chips as if that were 1.
    pub(super) base: u32,
    pub(super) any_time: bool,
}

const STANDARD: Rules = Rules {
    seat_count: 4,
    max_stake: 5,
    rounds: 10,
    compare_from: 2,
    a23: A23::Low,
    special_235: true,
    base: 1,
    any_time: false,
};

public_rules!(Rules);

impl Rules {
    #[inline]
    pub(super) fn seats(self) -> &'static [Seat] {
        &Seat::NUMBERED[..self.seat_count.into()]
    }
}

impl Switches for Rules {
    const SWITCHES: &'static [Switch] = &[
        Switch::new("seats", "4, or any of 2 to 6").with_help("How many play."),
        Switch::new("max_stake", "5, or any of 1 to 100").with_help("Nobody may raise above this."),
        Switch::new("rounds", "10, or any of 1 to 100").with_help("After so many rounds, those who are still in show their cards."),
        Switch::new("compare_from", "2, or any of 1 to 100").with_help("The first round in which you may compare hands with another player."),
        Switch::new("a23", "low, second").with_help("Whether A-2-3 is the lowest straight, or the second highest."),
        Switch::new("special_235", "true, false").with_help("A 2-3-5 of mixed suits, the worst hand of all, beats three of a kind."),
        Switch::new("base", "1, or any of 1 to 100000").with_help("What one chip is worth.").written_only_when_set(),
        Switch::new("any_time", "false, true").with_help("This is for logs in which players look or fold out of turn. It changes nothing at this table.").written_only_when_set(),
    ];

    const PRESETS: &'static [(&'static str, Self)] = &[("standard", STANDARD)];

    fn set_at(&mut self, place: usize, value: &str) -> Result<()> {
        match place {
            0 => self.seat_count = whole_number(value, 2..=6)?,
            1 => self.max_stake = whole_number(value, 1..=100)?,
            2 => self.rounds = whole_number(value, 1..=100)?,
            3 => self.compare_from = whole_number(value, 1..=100)?,
            4 => self.a23 = value.parse()?,
            5 => self.special_235 = yes_or_no(value)?,
            6 => self.base = whole_number(value, 1..=TOP_BASE)?,
            _ => self.any_time = yes_or_no(value)?,
        }
        Ok(())
    }

    fn settings(&self) -> Vec<Setting> {
        vec![
            Setting::Number(self.seat_count.into()),
            Setting::Number(self.max_stake.into()),
            Setting::Number(self.rounds.into()),
            Setting::Number(self.compare_from.into()),
            Setting::Name(self.a23.name()),
            Setting::Flag(self.special_235),
            Setting::Number(self.base),
            Setting::Flag(self.any_time),
        ]
    }
}
