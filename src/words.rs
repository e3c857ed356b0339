//! Small helpers for English text.

use std::collections::BTreeSet;
use std::fmt::{Display, Write as _};
use std::ops::RangeInclusive;

use crate::error::{Error, Result, excerpt};

/// "a", "a and b", "a, b and c", with `joiner` in place of "and".
pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>, joiner: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {joiner} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The first few, in alphabetical order, of any number of names from outside.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct FewNames(BTreeSet<String>);

impl FewNames {
    const MOST: usize = 30;

    pub(crate) fn add(&mut self, name: &str) {
        if !self.0.contains(name) {
            self.0.insert(excerpt(name));
        }
        // One more is kept, to show that there are more.
        if self.0.len() > Self::MOST + 1 {
            self.0.pop_last();
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|name| self.add(name));
    }

    pub(crate) fn into_vec(self) -> Vec<String> {
        self.0.into_iter().collect()
    }

    /// "a, b and more", unless there are none.
    pub(crate) fn listed(&self) -> Option<String> {
        let more = (self.0.len() > Self::MOST).then_some("more");
        let names = self.0.iter().take(Self::MOST).map(String::as_str);
        (!self.0.is_empty()).then(|| list(names.chain(more), "and"))
    }
}

/// The items with `separator` between them.
pub(crate) fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut text = String::with_capacity(64);
    for (place, item) in items.into_iter().enumerate() {
        text += if place == 0 { "" } else { separator };
        let _ = write!(text, "{item}");
    }
    text
}

/// 1234567 as "1,234,567".
pub(crate) fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// "1 card", "2 cards".
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The same as `==`, but quicker for a few bytes, since it calls nothing.
#[inline(always)]
pub(crate) fn is_same_word(one: &str, other: &str) -> bool {
    one.len() == other.len() && one.bytes().zip(other.bytes()).all(|(one, other)| one == other)
}

/// The place of `text` among `names`, in any letter case.
pub(crate) fn position_of(what: &str, text: &str, names: &[&str]) -> Result<usize> {
    let trimmed = text.trim();
    let found = names.iter().position(|name| name.eq_ignore_ascii_case(trimmed));
    found.ok_or_else(|| Error::unknown(what, text, names.iter().copied()))
}

/// Declares an enum whose variants have fixed names in logs and tables.
macro_rules! named_enum {
    ($(#[$about:meta])* $vis:vis enum $name:ident as $what:literal {
        $($(#[$variant_about:meta])* $variant:ident = $text:literal,)+
    }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name { $($(#[$variant_about])* $variant,)+ }

        impl $name {
            pub(crate) const ALL: &'static [Self] = &[$(Self::$variant),+];
            pub(crate) const NAMES: &'static [&'static str] = &[$($text),+];

            /// The one at this place of `ALL`, or else the last. Unlike indexing, it compiles to no load.
            #[inline]
            #[allow(dead_code)]
            pub(crate) const fn numbered(place: u8) -> Self {
                $(if place == Self::$variant as u8 { return Self::$variant; })+
                Self::ALL[Self::ALL.len() - 1]
            }

            /// The name used in logs and tables.
            $vis const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> $crate::error::Result<Self> {
                Ok(Self::ALL[$crate::words::position_of($what, text, Self::NAMES)?])
            }
        }
    };
}
pub(crate) use named_enum;

/// Text from outside, with all that could steer a terminal escaped.
pub(crate) fn printable(text: &str) -> String {
    let steers = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if steers(letter) {
            safe.extend(letter.escape_default());
        } else {
            safe.push(letter);
        }
    }
    safe
}

pub(crate) fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[inline]
pub(crate) fn without_zero_fraction(number: &str) -> &str {
    let is_whole = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || b" +-".contains(&byte));
    match number.bytes().rposition(|digit| digit != b'0') {
        Some(point) if number.as_bytes()[point] == b'.' && is_whole(&number[..point]) => &number[..point],
        _ => number,
    }
}

/// Reads a whole number, also as `3.0` or `3e0`.
pub(crate) fn whole_number<T>(text: &str, range: RangeInclusive<T>) -> Result<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let from_float = || {
        let float: f64 = text.parse().ok().filter(|_| text.contains(['e', 'E']))?;
        (float.fract() == 0.0 && float.abs() < 2f64.powi(53)).then_some(float as i128)
    };
    let from_long_or_fraction = || without_zero_fraction(text).parse::<i128>().ok();
    let number = text.parse::<i64>().ok().map(i128::from).or_else(from_long_or_fraction).or_else(from_float);
    let fitting = number.and_then(|number| T::try_from(number).ok()).filter(|number| range.contains(number));
    fitting.ok_or_else(|| {
        Error::is_not(text, format!("a whole number from {} to {}", range.start(), range.end()))
    })
}
