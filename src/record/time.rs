//! The time of a decision.

use std::fmt;

use toml_datetime::{Datetime, Offset};

use crate::json::Fields;

/// A number below this counts seconds. As milliseconds it would be before March 1973.
const LEAST_MILLISECONDS: i64 = 100_000_000_000;
/// The end of the year 9999.
const LATEST: i64 = 253_402_300_799_999;

/// A number of 14 digits, such as 20270131120000, is a date without its dashes, and no time after the year 2286.
const LEAST_DATE_IN_DIGITS: i64 = 10_000_000_000_000;

/// Milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Time(pub i64);

impl Time {
    /// The `time` of a decision. Records may have had a field of that name for their own use, so nothing in it is an error.
    #[inline(always)]
    pub(crate) fn in_fields(decision: &Fields) -> Option<Self> {
        let time = decision.get("time").ok()??;
        Self::of_usual_number(time.plain_text().unwrap_or_default()).or_else(|| Self::read(time.word().ok()?))
    }

    /// Reads milliseconds, seconds or RFC 3339. Anything else is no time.
    fn read(text: &str) -> Option<Self> {
        Self::of_number(text).or_else(|| Self::of_date(text, None))
    }

    /// The same, but also as databases write it: with an offset of whole hours, or without one for UTC.
    #[inline(always)]
    pub(crate) fn read_leniently(text: &str) -> Option<Self> {
        Self::of_usual_number(text).or_else(|| Self::read_any_leniently(text))
    }

    fn read_any_leniently(text: &str) -> Option<Self> {
        let in_utc = || Self::of_date(text.trim_end_matches(" UTC"), Some(Offset::Z));
        let with_minutes = || Self::of_date(&format!("{text}:00"), None);
        let number = Self::of_number(text).filter(|time| time.0 < LEAST_DATE_IN_DIGITS);
        number.or_else(in_utc).or_else(with_minutes)
    }

    /// Nearly every time is 13 digits of milliseconds, or 10 of seconds with up to 3 after the point.
    #[inline(always)]
    fn of_usual_number(text: &str) -> Option<Self> {
        let (seconds, rest) = text.as_bytes().split_first_chunk::<10>()?;
        let word = |bytes: &[u8]| bytes.last_chunk().copied().map(u64::from_le_bytes);
        let (first, last) = (word(&seconds[..8])?, word(text.as_bytes())?);
        let milliseconds = match rest {
            [] => 0,
            [b'.', _] | [b'.', _, _] | [b'.', _, _, _] => (last ^ ZEROS) >> (8 * (9 - rest.len())),
            [_, _, _] => (last ^ ZEROS) >> 40,
            _ => return None,
        };
        // The last two digits of the seconds and the three after them end a word of eight.
        let last_five = (word(seconds)? ^ ZEROS) >> 48 << 24 | milliseconds << 40;
        let number = eight_digits(first ^ ZEROS)? * 100_000 + eight_digits(last_five)?;
        (seconds[0] != b'0').then_some(Self(number))
    }

    fn of_number(text: &str) -> Option<Self> {
        let number = text.parse::<f64>().ok().filter(|&number| number >= 0.0)?;
        Self::checked(if number < LEAST_MILLISECONDS as f64 { 1000.0 * number } else { number }.round() as i64)
    }

    fn of_date(text: &str, usual_offset: Option<Offset>) -> Option<Self> {
        let Datetime { date, time, offset } = text.parse().ok()?;
        let (date, time) = (date?, time?);
        let ahead = match offset.or(usual_offset)? {
            Offset::Z => 0,
            Offset::Custom { minutes } => minutes.into(),
        };
        let days = days_since_1970(date.year.into(), date.month.into(), date.day.into());
        let minutes = (24 * days + i64::from(time.hour)) * 60 + i64::from(time.minute) - ahead;
        let seconds = 60 * minutes + i64::from(time.second.unwrap_or(0));
        Self::checked(1000 * seconds + i64::from(time.nanosecond.unwrap_or(0) / 1_000_000))
    }

    fn checked(milliseconds: i64) -> Option<Self> {
        (0..=LATEST).contains(&milliseconds).then_some(Self(milliseconds))
    }
}

/// Taken from the bytes of eight digits, it leaves their values.
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// The number whose digits are these bytes, the first lowest. It joins neighbours into numbers of two digits, then of four, and then of eight.
#[inline(always)]
fn eight_digits(digits: u64) -> Option<i64> {
    let are_digits = (digits | digits.wrapping_add(0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080 == 0;
    let twos = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = twos.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    are_digits.then_some((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64)
}

fn days_since_1970(year: i64, month: i64, day: i64) -> i64 {
    // In a year that starts in March, the leap day comes last.
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    let since_year_0 = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day - 1;
    since_year_0 - 719_468
}

/// As a record has it. A small number would be read as seconds, so it is written as such.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            LEAST_MILLISECONDS.. => self.0.fmt(f),
            early => write!(f, "{}.{:03}", early / 1000, early % 1000),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_milliseconds() {
        // `date -u -d 2024-02-29T12:00:00Z +%s` gives 1709208000.
        for text in [
            "1709208000250",
            "1709208000.25",
            "1.70920800025e12",
            "2024-02-29T12:00:00.250Z",
            "2024-02-29t20:00:00.250999+08:00",
            "2024-02-29 06:30:00.25-05:30",
        ] {
            assert_eq!(Time::read(text), Some(Time(1_709_208_000_250)), "{text}");
        }
        for text in ["2024-02-29 12:00:00.25", "2024-02-29 12:00:00.25 UTC", "2024-02-29 20:00:00.25+08"] {
            assert_eq!((Time::read(text), Time::read_leniently(text)), (None, Some(Time(1_709_208_000_250))));
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::properties::config(500))]
        #[test]
        fn usual_numbers_read_as_any_number_does(text in "[1-9][0-9]{9}([0-9]{3}|[.][0-9]{1,3})?|[0-9/:]{13}") {
            let any = Time::of_number(&text).filter(|_| !text.starts_with('0'));
            proptest::prop_assert_eq!(Time::of_usual_number(&text), any);
        }
    }

    #[test]
    fn anything_else_is_no_time() {
        for text in [
            "",
            "noon",
            "-1",
            "NaN",
            "inf",
            "true",
            "12:00:00",
            "2023-02-29T12:00:00Z",
            "1709208000250000000",
        ] {
            assert_eq!(Time::read(text), None, "{text}");
        }
    }

    #[test]
    fn a_time_reads_as_it_is_written() {
        for time in [0, 1, 5_250, LEAST_MILLISECONDS - 1, LEAST_MILLISECONDS, LATEST].map(Time) {
            assert_eq!(Time::read(&time.to_string()), Some(time));
        }
    }
}
