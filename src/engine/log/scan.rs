//! Reading our own layout without parsing it: the fast twin of [`super::parse`].
//!
//! The scanner guesses each decision from a few bytes, has the rules check it, writes it and its
//! outcomes as a log would, and compares that with the text. So it accepts only a legal game that is
//! spelled exactly as we spell it, and leaves all else to the parser.

use std::sync::Arc;

use super::parse::event_type;
use super::write::{write_deal, write_end};
use crate::bits::{Bits, HotLoop, fastest};
use crate::engine::any_record::AnyRecord;
use crate::engine::replayed::Replayed;
use crate::json::{Fields, Matcher, Out, Parser, Value, too_deep};
use crate::record::{Close, EVENTS, Header};
use crate::rulebook::Playable;

/// A record with a longer deal is left to the parser.
const LONGEST_DEAL: usize = 4 << 10;

/// Scans the records that have one header.
pub(crate) trait AnyScanner: Send {
    fn header(&self) -> &Header;

    /// The record whose `,"events":[` starts `text`, and the length of the rest of it.
    fn scan(&self, index: Option<u64>, text: &[u8]) -> Option<(Box<dyn AnyRecord>, usize)>;
}

pub(crate) struct Scanner<G: Playable> {
    pub header: Arc<Header>,
    pub rules: G::Rules,
}

impl<G: Playable> AnyScanner for Scanner<G> {
    fn header(&self) -> &Header {
        &self.header
    }

    fn scan(&self, index: Option<u64>, text: &[u8]) -> Option<(Box<dyn AnyRecord>, usize)> {
        fastest(Scan { scanner: self, index, text })
    }
}

struct Scan<'a, G: Playable> {
    scanner: &'a Scanner<G>,
    index: Option<u64>,
    text: &'a [u8],
}

impl<'a, G: Playable> Scan<'a, G> {
    /// A seeded deal is not read but dealt again, and compared like any event.
    #[inline(always)]
    fn deal(&self) -> Option<(G::Deal, &'a [u8])> {
        let header = &self.scanner.header;
        if !header.dealing {
            return self.parsed_deal();
        }
        let deal = G::seeded_deal(&self.scanner.rules, header.seed?, self.index?);
        let mut log = Matcher::new(self.text);
        write_deal::<G>(&deal, &mut log);
        log.agrees().then_some((deal, log.rest()))
    }

    #[inline(never)]
    fn parsed_deal(&self) -> Option<(G::Deal, &'a [u8])> {
        let text = self.text.strip_prefix(EVENTS.as_bytes())?;
        let read = |event: Value| {
            let fields = Fields::of(event).ok()?;
            let "deal" = event_type::<G>(&fields).ok()? else { return None };
            G::read_deal(&self.scanner.rules, &fields, &mut Default::default()).ok()?.ok()
        };
        let (deal, length) = Parser::default().first_value(&text[..text.len().min(LONGEST_DEAL)], read)?;
        // Two more levels lie around the deal.
        let fits = !text[..length].contains(&b'\n') && !too_deep(&[b"[[", &text[..length]].concat());
        fits.then_some((deal?, &text[length..]))
    }
}

impl<G: Playable> HotLoop for Scan<'_, G> {
    type Output = Option<(Box<dyn AnyRecord>, usize)>;

    #[inline(always)]
    fn run<B: Bits>(self, _: B) -> Self::Output {
        let Scanner { header, rules } = self.scanner;
        let (deal, rest) = self.deal()?;
        let mut log = Matcher::new(rest);
        let mut events = Vec::with_capacity(3 * G::typical_turns(rules) as usize / 2);
        let mut state = G::start(rules, &deal, &mut |outcome| compare::<G>(outcome, &mut log, &mut events));
        // Only the end asks whether the text agreed: until then the game is legal whatever is guessed, so it ends.
        while state.to_act().is_some() {
            turn(&mut state, &mut log, &mut events)?;
        }
        let end = state.end()?;
        write_end::<G>(&end, G::seats(rules), &mut log);
        log.text("]}");
        if !log.agrees() {
            return None;
        }
        let header = Arc::clone(header);
        let game = Some((deal, state));
        let record = Replayed {
            header,
            index: self.index,
            rules: *rules,
            game,
            events,
            notes: Vec::new(),
            times: Vec::new(),
            close: Close::End(end),
        };
        Some((Box::new(record), self.text.len() - log.rest().len()))
    }
}

/// Guesses, checks and applies one decision.
#[inline(always)]
fn turn<G: Playable>(state: &mut G, log: &mut Matcher, events: &mut Vec<G::Event>) -> Option<()> {
    let text = log.rest();
    let decision = state.check(&state.peek(text)?).ok()?;
    compare::<G>(decision, log, events);
    if let Some(length) = state.peek_length(text) {
        log.expect_rest(text.get(length..)?);
    }
    state.apply_unchecked(
        decision,
        #[inline(always)]
        |outcome| compare::<G>(outcome, log, events),
    );
    Some(())
}

#[inline(always)]
fn compare<G: Playable>(event: G::Event, log: &mut Matcher, events: &mut Vec<G::Event>) {
    G::write_event(&event, log);
    events.push(event);
}
