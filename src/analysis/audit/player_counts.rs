//! Adding up what each player was dealt.

use std::collections::{BTreeMap, HashMap};

use super::hashes::{hash, hash_text};
use super::seen_deals::SeenDeals;
use crate::engine::AnyRecord;
use crate::rulebook::{Dealt, HandTrait};

/// The players of one game that are followed at once, unless all are to be listed.
const MOST_PLAYERS: usize = 400_000;

/// One player's hand in one deal, made ready on any thread.
#[derive(Clone, Debug)]
pub(crate) struct DealtHand {
    player: String,
    /// Of the player and the deal.
    fingerprint: u64,
    traits: Vec<(&'static HandTrait, u32)>,
    /// Whether it has the kitty in it, if any hand of the deal has.
    holds_kitty: Option<bool>,
}

impl DealtHand {
    /// The hands of a record's named players. A name that has several seats counts in the first.
    pub(super) fn all_of(record: &dyn AnyRecord, dealt: &Dealt, deal_fingerprint: u64) -> Vec<Self> {
        let header = record.header();
        let mut hands = Vec::new();
        for (place, (&seat, player)) in header.seats.iter().zip(&header.players).enumerate() {
            if player.is_empty() || header.players[..place].contains(player) {
                continue;
            }
            hands.push(Self {
                player: player.clone(),
                fingerprint: hash([hash_text(player), deal_fingerprint]),
                traits: record.deal().hand_traits(seat),
                holds_kitty: dealt.kitty_holder.map(|(holder, _)| holder == place),
            });
        }
        hands.retain(|hand| !hand.traits.is_empty());
        hands
    }
}

/// How many hands a player had.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct HandCount {
    pub all: u64,
    /// Those from deals in which some hand has the kitty in it.
    pub merged: u64,
    /// Those that have the kitty in them.
    pub with_kitty: u64,
}

#[derive(Default)]
pub(super) struct Sums {
    pub hands: HandCount,
    pub by_trait: Vec<u64>,
}

/// The players of one game.
#[derive(Default)]
pub(super) struct GamePlayers {
    pub traits: Vec<&'static HandTrait>,
    pub sums: HashMap<String, Sums>,
    /// The hands of players who had to make room for others.
    pub dropped_hands: u64,
}

impl GamePlayers {
    fn add(&mut self, hand: DealtHand) {
        if self.traits.is_empty() {
            self.traits.extend(hand.traits.iter().map(|&(hand_trait, _)| hand_trait));
        }
        let sums = self.sums.entry(hand.player).or_default();
        sums.hands.all += 1;
        sums.hands.merged += u64::from(hand.holds_kitty.is_some());
        sums.hands.with_kitty += u64::from(hand.holds_kitty == Some(true));
        sums.by_trait.resize(hand.traits.len(), 0);
        for (sum, (_, number)) in sums.by_trait.iter_mut().zip(hand.traits) {
            *sum += u64::from(number);
        }
    }

    /// Forgets at least half of the players, those with the fewest hands. Their cards play no part in that, so the tests still hold.
    fn drop_the_least_seen(&mut self) {
        let mut counts: Vec<u64> = self.sums.values().map(|sums| sums.hands.all).collect();
        let (_, &mut median, _) = counts.select_nth_unstable(self.sums.len() / 2);
        self.dropped_hands += counts.iter().filter(|&&count| count <= median).sum::<u64>();
        // Removing in place would leave marks that make the map double its size.
        let kept: Vec<_> = self.sums.drain().filter(|(_, sums)| sums.hands.all > median).collect();
        self.sums.extend(kept);
    }
}

/// The sum of each trait, by game and player.
pub(super) struct PlayerCounts {
    /// Whether every player is to be listed, and so must be kept.
    pub lists_all: bool,
    /// A player counts once in a deal, however many replays of it that player had. Those hands are not independent.
    seen: SeenDeals,
    pub games: BTreeMap<&'static str, GamePlayers>,
}

impl PlayerCounts {
    pub(super) fn new(lists_all: bool) -> Self {
        Self { lists_all, seen: SeenDeals::new(), games: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, game: &'static str, hand: DealtHand) {
        if !self.seen.insert(hand.fingerprint) {
            return;
        }
        let players = self.games.entry(game).or_default();
        players.add(hand);
        if players.sums.len() > MOST_PLAYERS && !self.lists_all {
            players.drop_the_least_seen();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    static ACES: HandTrait =
        HandTrait { test: "aces", words: "aces", chances: Vec::new, chances_with_kitty: None };

    #[test]
    fn a_regular_player_outlasts_any_number_of_guests() {
        let mut counts = PlayerCounts::new(false);
        let hands = 3 * MOST_PLAYERS as u64;
        for number in 0..hands {
            let player = if number % 1000 == 0 { "regular".to_owned() } else { number.to_string() };
            let traits = vec![(&ACES, 1)];
            counts.add("snap", DealtHand { player, fingerprint: hash([number]), traits, holds_kitty: None });
        }
        let players = &counts.games["snap"];
        assert!(players.sums.len() <= MOST_PLAYERS);
        assert_eq!(players.sums["regular"].by_trait, [hands / 1000]);
        assert_eq!(
            players.dropped_hands + players.sums.values().map(|sums| sums.hands.all).sum::<u64>(),
            hands
        );
    }
}
