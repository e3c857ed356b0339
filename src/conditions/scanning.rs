//! Finding where the words and the values of a condition end.

pub(super) const OPERATOR_SIGNS: [char; 4] = ['=', '<', '>', '!'];
pub(super) const KEYWORDS: [&str; 3] = ["and", "or", "not"];

pub(super) fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '.'
}

/// The name or the number that a text starts with. The dots of a range are no part of it.
pub(super) fn first_word(text: &str) -> &str {
    let word = &text[..text.find(|letter| !is_in_word(letter)).unwrap_or(text.len())];
    &word[..word.find("..").unwrap_or(word.len())]
}

pub(super) fn starts_with_keyword(text: &str, keyword: &str) -> bool {
    let is_whole = || !text[keyword.len()..].starts_with(is_in_word);
    text.get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword)) && is_whole()
}

/// The length of the value that a text starts with. It runs up to an `and`, an `or`, or a bracket that it has not opened.
pub(super) fn value_length(text: &str) -> usize {
    let (mut open_brackets, mut is_after_gap) = (0, false);
    for (place, letter) in text.char_indices() {
        let starts_with = |keyword| starts_with_keyword(&text[place..], keyword);
        if open_brackets == 0
            && (letter == ')' || (is_after_gap && (starts_with("and") || starts_with("or"))))
        {
            return place;
        }
        open_brackets += i32::from(letter == '(') - i32::from(letter == ')');
        is_after_gap = letter.is_whitespace() || letter == ')';
    }
    text.len()
}

/// The names and the numbers in a text.
pub(super) fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_in_word(letter)).flat_map(|word| word.split("..")).filter(|word| !word.is_empty())
}
