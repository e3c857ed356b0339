//! What a file may say of the result at one table, and of how its session is scored.

use std::fmt;

use super::calls::{Contract, Vulnerable};
use crate::error::{Error, Result};
use crate::rulebook::{DecidedBy, Details};
use crate::seat::Seat;
use crate::words::named_enum;

/// What a side gets for a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Award {
    Score(i64),
    /// An artificial score: 60 for average plus, 50 for average and 40 for average minus.
    Percent(f64),
}

const AVERAGES: [(&str, f64); 4] = [("+", 60.0), ("", 50.0), ("-", 40.0), ("=", 50.0)];

impl Award {
    /// Reads `420`, `A+`, `Ave-` or `60%`.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase().replace('−', "-");
        if let Ok(score) = text.parse::<i32>() {
            return Some(Self::Score(score.into()));
        }
        if let Some(number) = text.strip_suffix('%').or(text.strip_prefix('%')) {
            let percent = number.trim().replace(',', ".").parse().ok();
            return percent.filter(|percent| (0.0..=100.0).contains(percent)).map(Self::Percent);
        }
        let sign = ["average", "ave", "avg", "av", "a"].iter().find_map(|word| text.strip_prefix(word))?;
        AVERAGES.iter().find(|(known, _)| *known == sign.trim()).map(|&(_, percent)| Self::Percent(percent))
    }

    /// What the other side gets, unless a director says otherwise.
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Score(score) => Self::Score(-score),
            Self::Percent(percent) => Self::Percent(100.0 - percent),
        }
    }

    pub(crate) fn score(self) -> Option<i64> {
        if let Self::Score(score) = self { Some(score) } else { None }
    }

    /// For North-South and East-West, if the side of `seat` gets this.
    pub(crate) fn for_side_of(self, seat: Seat) -> [Self; 2] {
        if seat.sits_with(Seat::N) { [self, self.opposite()] } else { [self.opposite(), self] }
    }
}

impl fmt::Display for Award {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Score(score) => score.fmt(f),
            Self::Percent(percent) => match AVERAGES.iter().find(|(_, known)| *known == percent) {
                Some((sign, _)) => write!(f, "A{sign}"),
                None => write!(f, "{percent}%"),
            },
        }
    }
}

/// Reads PBN's `Score` tag: `NS 420`, `EW -420`, both in either order, or a bare number, which is the declarer's.
/// The two need not be opposite, since a director may rule against both sides.
pub(crate) fn read_awards(text: &str, declarer: Option<Seat>) -> Result<[Award; 2]> {
    let capitals = text.to_ascii_uppercase();
    let read = || match Vec::from_iter(capitals.split_whitespace())[..] {
        ["NS", award] => Some(Award::read(award)?.for_side_of(Seat::N)),
        ["EW", award] => Some(Award::read(award)?.for_side_of(Seat::E)),
        ["NS", north_south, "EW", east_west] | ["EW", east_west, "NS", north_south] => {
            Some([Award::read(north_south)?, Award::read(east_west)?])
        }
        [award] => Award::read(award).and_then(|award| match declarer {
            _ if award == award.opposite() => Some([award; 2]),
            declarer => Some(award.for_side_of(declarer?)),
        }),
        _ => None,
    };
    read().ok_or_else(|| Error::is_not(text, "a score such as NS 420"))
}

/// As much as is known of how a board went at one table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Outcome {
    pub is_passed_out: bool,
    pub contract: Option<Contract>,
    pub declarer: Option<Seat>,
    pub tricks: Option<u8>,
}

impl Outcome {
    /// North-South's score, if enough is known.
    pub(crate) fn score(self, vulnerable: Vulnerable) -> Option<i64> {
        if self.is_passed_out {
            return Some(0);
        }
        let declarer = self.declarer?;
        let score = self.contract?.score(self.tricks?, vulnerable.includes(declarer));
        Some(if declarer.sits_with(Seat::N) { score } else { -score })
    }

    /// Whether North-South could have this score, whatever is not known.
    pub(crate) fn allows(self, score: i64, vulnerable: Vulnerable) -> bool {
        let gives = |declarer, tricks| {
            let filled = Self {
                declarer: self.declarer.or(Some(declarer)),
                tricks: self.tricks.or(Some(tricks)),
                ..self
            };
            filled.score(vulnerable).is_none_or(|due| due == score)
        };
        (0..=13).any(|tricks| gives(Seat::N, tricks) || gives(Seat::E, tricks))
    }

    /// Such as `4SX`, or `Pass`.
    pub(crate) fn contract_name(self) -> String {
        if self.is_passed_out {
            "Pass".to_owned()
        } else {
            self.contract.map(|contract| contract.to_string()).unwrap_or_default()
        }
    }
}

named_enum! {
    /// How the results of a board are compared.
    pub(crate) enum Method as "method" {
        Matchpoints = "matchpoints",
        CrossImps = "cross-imps",
        Butler = "butler",
        Teams = "teams",
    }
}

/// What the details of a board say of its method.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StatedMethod {
    /// There is none for plain IMPs, which may be of teams or of pairs.
    pub method: Option<Method>,
    /// The scores at each end that Butler's mean leaves out.
    pub dropped: usize,
}

/// How the words of PBN's `Scoring` tag start. The more telling come first.
const SCORING_WORDS: [(&[&str], Option<Method>); 4] = [
    (&["butler"], Some(Method::Butler)),
    (&["cross", "ximp", "cavendish"], Some(Method::CrossImps)),
    (&["imp"], None),
    (&["mp", "match", "bam", "board", "instant"], Some(Method::Matchpoints)),
];

impl StatedMethod {
    pub(crate) fn in_details(details: Details) -> Option<Self> {
        let by_title = || details("vg").and_then(|title| Self::of_vugraph(&title));
        details("scoring").and_then(|tag| Self::of_tag(&tag.to_ascii_lowercase())).or_else(by_title)
    }

    pub(crate) fn decided_by(self) -> DecidedBy {
        if self.method == Some(Method::Matchpoints) { DecidedBy::Wins } else { DecidedBy::Points }
    }

    /// `Butler-2` leaves out two scores in all.
    fn of_tag(tag: &str) -> Option<Self> {
        SCORING_WORDS.iter().find_map(|&(starts, method)| {
            let rest = tag
                .split([';', ':', ' '])
                .find_map(|word| starts.iter().find_map(|start| word.strip_prefix(start)))?;
            Some(Self {
                method,
                dropped: rest.trim_start_matches('-').parse().map_or(0, |both_ends: usize| both_ends / 2),
            })
        })
    }

    /// The third field of LIN's `vg` stands for IMPs, pairs or board-a-match.
    fn of_vugraph(title: &str) -> Option<Self> {
        match title.split(',').nth(2)?.trim() {
            "I" | "i" => Some(Self { method: None, dropped: 0 }),
            "P" | "p" | "B" | "b" => Some(Self { method: Some(Method::Matchpoints), dropped: 0 }),
            _ => None,
        }
    }
}
