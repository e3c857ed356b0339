//! Dates in the standard's form: `YYYY.MM.DD`, with a `?` for each digit that is unknown.

pub(super) const UNKNOWN_DATE: &str = "????.??.??";

/// A date for the `Date` tag.
pub(super) struct StandardDate {
    pub text: String,
    /// False if the original says more, such as a time of day, or could not be understood.
    pub says_it_all: bool,
}

/// Only a date that starts with its year is understood: `03/05/2024` could be in March or in May.
pub(super) fn standard_date(original: &str) -> StandardDate {
    let original = original.trim();
    let day_only = original.split(['T', ' ']).next().unwrap_or_default();
    match year_first(day_only) {
        Some(text) => StandardDate { text, says_it_all: day_only == original },
        None => StandardDate { text: UNKNOWN_DATE.to_owned(), says_it_all: original.is_empty() },
    }
}

fn year_first(text: &str) -> Option<String> {
    let mut parts: Vec<&str> = text.split(['.', '-', '/']).take(4).collect();
    if parts.len() == 1 && text.len() == "YYYYMMDD".len() && text.is_ascii() {
        parts = vec![&text[..4], &text[4..6], &text[6..]];
    }
    if parts.len() > 3 {
        return None;
    }
    parts.resize(3, "?");
    let year = parts[0];
    if year.len() != 4 || !is_digits_or_unknown(year) {
        return None;
    }
    let month = two_digits(parts[1], 12)?;
    let day = two_digits(parts[2], most_days(year, &month))?;
    Some(format!("{year}.{month}.{day}"))
}

/// The length of a month. Where a digit is unknown, it is the longest that the month could be.
fn most_days(year: &str, month: &str) -> u8 {
    let is_leap =
        |year: u16| year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        "02" if year.parse().is_ok_and(|year| !is_leap(year)) => 28,
        "02" => 29,
        "04" | "06" | "09" | "11" => 30,
        _ => 31,
    }
}

fn two_digits(part: &str, most: u8) -> Option<String> {
    if part.len() > 2 || !is_digits_or_unknown(part) {
        return None;
    }
    match part.parse::<u8>() {
        Ok(number) => (1..=most).contains(&number).then(|| format!("{number:02}")),
        Err(_) => Some(format!("{part:?<2}")),
    }
}

fn is_digits_or_unknown(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'?')
}
