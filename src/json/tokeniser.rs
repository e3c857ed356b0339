//! The one pass over JSON text. It checks the syntax, and notes where each value is.
//!
//! It only says whether a text is JSON. Serde is asked for the words if it is not.

use super::bytes::{Text, first_bytes, plain_bytes};
use super::keys::KnownKeys;
use super::text::{DEEPEST, LARGEST};
use super::token::{KeySet, Kind, Token};

/// Cuts texts into tokens, one text after another.
#[derive(Default)]
pub(super) struct Tokeniser {
    /// Those of the latest text.
    pub tokens: Vec<Token>,
    /// Whether one of them is [`Kind::Escaped`].
    pub has_escapes: bool,
    /// Set up by the second text, since they do not pay for one.
    keys: Option<KnownKeys>,
}

/// The token of a plain string that opens and closes within one word, as most do, and the bytes after it.
#[inline(always)]
fn short_string(word: u64, quote: usize) -> Option<(Token, u64)> {
    let content = word >> 8;
    let len = plain_bytes(content) % 8;
    let rest = content >> (8 * len);
    let token = Token::new(Kind::Plain, quote + 1, len, first_bytes(content, len));
    (word as u8 == b'"' && rest as u8 == b'"').then_some((token, rest >> 8))
}

// Each method takes the offset at which its part starts, and returns the one after it.
impl Tokeniser {
    /// Finds the tokens of the value at the start of `bytes`, which must end within [`LARGEST`].
    pub(super) fn run(&mut self, bytes: &[u8]) -> Option<usize> {
        if !self.tokens.is_empty() {
            self.keys.get_or_insert_default();
        }
        self.tokens.clear();
        self.has_escapes = false;
        self.any_value(Text(&bytes[..bytes.len().min(LARGEST)]), 0, 0)
    }

    /// Strings and numbers are nearly all values, and are read in the caller's loop.
    #[inline(always)]
    fn value(&mut self, text: Text, at: usize, depth: usize) -> Option<usize> {
        let word = text.word(at);
        if word as u8 == b'"' {
            let Some((token, _)) = short_string(word, at) else { return self.string(text, at) };
            self.tokens.push(token);
            return Some(at + token.len() + 2);
        }
        match word as u8 {
            b'{' => self.object(text, at, depth + 1),
            b'[' => self.list(text, at, depth + 1),
            b'0'..=b'9' => Some(self.literal(Kind::Literal, word, at, text.skip_number(at)?)),
            _ => self.any_value(text, at, depth),
        }
    }

    fn any_value(&mut self, text: Text, at: usize, depth: usize) -> Option<usize> {
        let at = text.skip_space(at);
        let word = text.word(at);
        let (kind, end) = match word.to_le_bytes() {
            [b'[', ..] => return self.list(text, at, depth + 1),
            [b'{', ..] => return self.object(text, at, depth + 1),
            [b'"', ..] => return self.string(text, at),
            [b'0'..=b'9', ..] => (Kind::Literal, text.skip_number(at)?),
            [b'-', ..] => (Kind::Literal, text.skip_number(at + 1)?),
            [b't', b'r', b'u', b'e', ..] => (Kind::Literal, at + 4),
            [b'f', b'a', b'l', b's', b'e', ..] => (Kind::Literal, at + 5),
            [b'n', b'u', b'l', b'l', ..] => (Kind::Null, at + 4),
            _ => return None,
        };
        Some(self.literal(kind, word, at, end))
    }

    #[inline(always)]
    fn literal(&mut self, kind: Kind, word: u64, start: usize, end: usize) -> usize {
        self.tokens.push(Token::new(kind, start, end - start, first_bytes(word, end - start)));
        end
    }

    #[inline(never)]
    fn string(&mut self, text: Text, quote: usize) -> Option<usize> {
        let start = quote + 1;
        let mut end = text.skip_plain(start);
        let mut kind = Kind::Plain;
        if text.byte(end) != b'"' {
            end = text.closing_quote(end)?;
            kind = Kind::Escaped;
            self.has_escapes = true;
        }
        self.tokens.push(Token::new(kind, start, end - start, first_bytes(text.word(start), end - start)));
        Some(end + 1)
    }

    #[inline(never)]
    fn object(&mut self, text: Text, brace: usize, depth: usize) -> Option<usize> {
        let own_token = self.open(depth)?;
        // Always at the brace or at a comma.
        let mut at = brace;
        let mut own_keys = KeySet::default();
        let mut latest_key = depth;
        loop {
            match self.keys.as_mut().and_then(|keys| keys.recognise(text, at, depth, &mut latest_key)) {
                Some((key, as_set, value)) => {
                    own_keys.add(as_set);
                    self.tokens.push(key);
                    at = value;
                }
                None if at == brace && text.byte(text.skip_space(at + 1)) == b'}' => {
                    at += 1;
                    break;
                }
                None => {
                    at = self.new_key(text, at, depth)?;
                    let key = *self.tokens.last()?;
                    own_keys.add(if key.is(Kind::Plain) { KeySet::of(key.head) } else { KeySet::ANY });
                }
            }
            at = self.value(text, at, depth)?;
            if text.byte(at) != b',' {
                at = text.skip_space(at);
                if text.byte(at) != b',' {
                    break;
                }
            }
        }
        let end = self.close(Kind::Object, own_token, text, brace, at)?;
        self.tokens[own_token].head |= u64::from(own_keys.0) << 32;
        Some(end)
    }

    /// Reads from the `{` or `,` before a key up to its value.
    #[inline(never)]
    fn new_key(&mut self, text: Text, before: usize, depth: usize) -> Option<usize> {
        let quote = text.skip_space(before + 1);
        if text.byte(quote) != b'"' {
            return None;
        }
        let colon = text.skip_space(self.string(text, quote)?);
        if text.byte(colon) != b':' {
            return None;
        }
        let value = text.skip_space(colon + 1);
        if let Some(keys) = &mut self.keys
            && let Some(&key) = self.tokens.last().filter(|key| key.is(Kind::Plain))
        {
            keys.learn(text, before, value, depth, key);
        }
        Some(value)
    }

    #[inline(never)]
    fn list(&mut self, text: Text, bracket: usize, depth: usize) -> Option<usize> {
        let own_token = self.open(depth)?;
        let mut at = text.skip_space(bracket + 1);
        if text.byte(at) != b']' {
            loop {
                at = self.value(text, at, depth)?;
                match text.chunk(at) {
                    Some([b']', _]) => break,
                    Some([b',', b' ']) => at += 2,
                    Some([b',', _]) => at += 1,
                    _ if text.byte(text.skip_space(at)) == b',' => at = text.skip_space(at) + 1,
                    _ => break,
                }
                if text.byte(at) == b'"' {
                    let is_spaced = text.byte(at - 1) == b' ';
                    at = if is_spaced {
                        self.plain_items::<true>(text, at)
                    } else {
                        self.plain_items::<false>(text, at)
                    };
                }
            }
        }
        self.close(Kind::List, own_token, text, bracket, at)
    }

    /// Reads as many items as are a plain string that is followed by a comma, a space if `SPACED`, and another string.
    ///
    /// The quotes of a whole window are found at once, so that an item need not wait for the length of the one before.
    #[inline(never)]
    fn plain_items<const SPACED: bool>(&mut self, text: Text, mut at: usize) -> usize {
        let between: &[u8] = if SPACED { br#"", ""# } else { br#"",""# };
        while let Some(window) = text.window(at) {
            let mut marks = window.marks() & !1;
            if marks == 0 {
                break;
            }
            let mut quote = 0;
            while marks != 0 {
                let end = marks.trailing_zeros() as usize;
                if !window.has_at(end, between) {
                    return at + quote;
                }
                let len = end - quote - 1;
                let head = first_bytes(window.word_after(quote), len);
                self.tokens.push(Token::new(Kind::Plain, at + quote + 1, len, head));
                quote = end + between.len() - 1;
                // Both quotes of `between` are done with.
                marks &= marks - 1;
                marks &= marks.wrapping_sub(1);
            }
            at += quote;
        }
        at
    }

    /// Keeps a place for the token of a list or an object, whose end is not yet known.
    #[inline(always)]
    fn open(&mut self, depth: usize) -> Option<usize> {
        self.tokens.push(Token::default());
        (depth <= DEEPEST).then_some(self.tokens.len() - 1)
    }

    /// Reads the closing bracket or brace.
    #[inline(always)]
    fn close(&mut self, kind: Kind, own_token: usize, text: Text, start: usize, at: usize) -> Option<usize> {
        let mark = if kind == Kind::List { b']' } else { b'}' };
        let at = if text.byte(at) == mark { at } else { text.skip_space(at) };
        let size = self.tokens.len() - own_token;
        self.tokens[own_token] = Token::new(kind, start, at + 1 - start, size as u64);
        (text.byte(at) == mark).then_some(at + 1)
    }
}
