//! Dealing around the hands, or the parts of hands, that were typed.

use super::voids::Voids;
use crate::bits::{Bits, ones};
use crate::chance::Rng;
use crate::error::{Error, Result, fail};
use crate::rulebook::{Dealing, FixedHands, Pack, TypedHand};
use crate::words::position_of;

/// A card that was typed.
#[derive(Clone, Copy)]
struct TypedCard {
    place: usize,
    /// The cards that it can be.
    choices: u64,
}

impl TypedCard {
    fn has_suit(self) -> bool {
        self.choices.is_power_of_two()
    }
}

/// What every deal must have.
pub(super) struct FixedCards {
    pack: Pack,
    /// The cards that are the same in every deal.
    known: FixedHands,
    /// The ranks whose suits are drawn for each deal.
    ranks: Vec<TypedCard>,
    /// The cards that each place must not get.
    barred: FixedHands,
    /// There is none unless some place could be dealt a barred card.
    voids: Option<Voids>,
}

impl FixedCards {
    /// Each of `typed` is `SEAT=CARDS`.
    pub(super) fn new<G: Dealing>(rules: &G::Rules, typed: &[String]) -> Result<Self> {
        let Some(pack) = G::pack(rules) else { fail!("{} has no hands that can be fixed", G::NAME) };
        let none = FixedHands::default();
        let mut fixed = Self { pack, known: none, ranks: Vec::new(), barred: none, voids: None };
        let mut cards = Vec::new();
        for text in typed {
            cards.extend(fixed.add::<G>(text).map_err(|error| error.at(text))?);
        }
        if G::RANKS_TAKE_FIRST_SUITS
            && let Some(hands) = with_first_suits(&cards)
        {
            fixed.known = hands;
            fixed.ranks.clear();
        }
        if fixed.could_break_a_void() {
            let missing: Vec<u32> = (0..fixed.pack.places.len()).map(|place| fixed.missing(place)).collect();
            let voids = Voids::new(fixed.free(), &missing, fixed.barred);
            fixed.voids = Some(voids.ok_or_else(|| Error::new("no deal has those voids"))?);
        }
        Ok(fixed)
    }

    /// Takes in one `SEAT=CARDS`, and gives its cards.
    fn add<G: Dealing>(&mut self, text: &str) -> Result<Vec<TypedCard>> {
        let (name, hand) = text.split_once('=').ok_or_else(|| Error::is_not(text, "SEAT=CARDS"))?;
        let names: Vec<&str> = self.pack.places.iter().map(|&(name, _)| name).collect();
        let place = position_of("seat", name, &names)?;
        let TypedHand { cards, void } = G::read_hand(hand)?;
        let cards: Vec<TypedCard> = cards.into_iter().map(|choices| TypedCard { place, choices }).collect();
        for &card in &cards {
            if !card.has_suit() {
                self.ranks.push(card);
            } else if card.choices & self.free() == 0 {
                fail!("{} is given twice", G::card_name(card.choices.ilog2()));
            } else {
                self.known[place] |= card.choices;
            }
            if self.ranks.iter().any(|rank| self.is_short_of(rank.choices)) {
                fail!("some card is given twice, since the deck has only four of a rank");
            }
        }
        self.barred[place] |= void;
        let (name, size) = self.pack.places[place];
        if let Some(card) = ones(self.known[place] & self.barred[place]).next() {
            fail!("{name} is given {}, and a void in its suit", G::card_name(card));
        }
        let given = self.known[place].count_ones() as usize
            + self.ranks.iter().filter(|rank| rank.place == place).count();
        if given > size as usize {
            fail!("{name} is dealt {size} cards, and is given {given}");
        }
        Ok(cards)
    }

    /// Whether more cards of a rank are wanted than are free.
    fn is_short_of(&self, rank: u64) -> bool {
        let wanted = self.ranks.iter().filter(|other| other.choices == rank).count();
        wanted > (rank & self.free()).count_ones() as usize
    }

    fn free(&self) -> u64 {
        self.known.iter().fold(self.pack.deck, |free, hand| free & !hand)
    }

    /// How many cards of a place differ from deal to deal.
    fn missing(&self, place: usize) -> u32 {
        self.pack.places[place].1 - self.known[place].count_ones()
    }

    fn could_break_a_void(&self) -> bool {
        (0..self.pack.places.len())
            .any(|place| self.missing(place) > 0 && self.barred[place] & self.free() != 0)
    }

    /// Whether a place has the same cards in every deal.
    pub(super) fn is_whole(&self, place: usize) -> bool {
        place < self.pack.places.len() && self.missing(place) == 0
    }

    /// Hands that cannot be: each with only the cards that it is sure to get, and each with all that it might.
    pub(super) fn poorest_and_richest(&self) -> [FixedHands; 2] {
        let richest = std::array::from_fn(|place| self.known[place] | self.free() & !self.barred[place]);
        [self.known, richest]
    }

    #[inline(always)]
    pub(super) fn deal(&self, rng: &mut Rng, bits: impl Bits) -> FixedHands {
        let mut hands = self.known;
        if let Some(voids) = &self.voids {
            voids.fill(&mut hands, rng);
            return hands;
        }
        for rank in &self.ranks {
            let choices = hands.iter().fold(rank.choices, |choices, hand| choices & !hand);
            hands[rank.place] |= 1 << bits.nth(choices, rng.draw(choices.count_ones()));
        }
        self.pack.fill(&hands, rng, bits)
    }
}

/// The hands if each card in turn takes the first suit that is free, unless that takes a card that is typed later.
fn with_first_suits(cards: &[TypedCard]) -> Option<FixedHands> {
    let mut hands = FixedHands::default();
    for card in cards {
        let choices = hands.iter().fold(card.choices, |choices, hand| choices & !hand);
        hands[card.place] |= 1 << ones(choices).next()?;
    }
    Some(hands)
}
