//! Contract bridge as numbers.

use super::calls::{Bid, Call};
use super::state::ContractBridge;
use super::types::{Card, Move};
use crate::cards::{self, CardSet};
use crate::games::tricks::observed::{DECK, observe_tricks};
use crate::rulebook::{Circle, Game, NoSwitches, Observed, Row, View};
use crate::seat::Seat;

const BIDS: usize = Bid::COUNT as usize;

impl Observed for ContractBridge {
    fn actions(_: &NoSwitches) -> Vec<Move> {
        let bids = (0..Bid::COUNT).map(|place| Call::Bid(Bid(place)));
        let calls = [Call::Pass, Call::Double, Call::Redouble].into_iter().chain(bids);
        CardSet::DECK.iter().map(Card).map(Move::Card).chain(calls.map(Move::Call)).collect()
    }

    fn observe(view: &View<Self>, row: &mut Row) {
        let game = &view.masked;
        let circle = Circle { seats: Self::SEATS, viewer: view.seat };
        let (calls, plays) = view.history.split_at(view.history.len() - usize::from(game.tricks.played));
        let cards = plays.iter().filter_map(|&(seat, choice)| match choice {
            Move::Card(Card(card)) => Some((seat, card)),
            Move::Call(_) => None,
        });
        observe_tricks(&game.tricks, game.dealer, circle, cards, row);

        let dummy = game.open_dummy().map_or(CardSet::EMPTY, |dummy| game.tricks.hands[dummy.slot()]);
        row.marks("dummy", DECK, dummy.iter().map(cards::Card::place_in_deck));
        row.marks("playing_for", 4, view.playing_for().map(|seat| circle.place(seat)));
        row.numbers("vulnerable", circle.iter().take(2).map(|seat| game.vulnerable.includes(seat).into()));
        row.marks("contract", BIDS, view.contract().map(|contract| contract.bid.0.into()));
        row.numbers("doubled", std::iter::once(view.contract().map_or(0, |contract| contract.doubles)));
        row.marks("declarer", 4, view.declarer().map(|seat| circle.place(seat)));
        observe_auction(calls, circle, row);
    }
}

/// Every call but the passes after a bid, which follow from the rest.
fn observe_auction(calls: &[(Seat, Move)], circle: Circle, row: &mut Row) {
    let opening_passes = row.part("opening_passes", 4);
    let bids = row.part("bids", 4 * BIDS);
    let doubles = row.part("doubles", 4 * BIDS);
    let redoubles = row.part("redoubles", 4 * BIDS);
    let mut last_bid: Option<usize> = None;
    for &(seat, choice) in calls {
        let place = circle.place(seat);
        match (choice, last_bid) {
            (Move::Call(Call::Bid(Bid(bid))), _) => {
                bids[place * BIDS + usize::from(bid)] = 1;
                last_bid = Some(bid.into());
            }
            (Move::Call(Call::Pass), None) => opening_passes[place] = 1,
            (Move::Call(Call::Double), Some(bid)) => doubles[place * BIDS + bid] = 1,
            (Move::Call(Call::Redouble), Some(bid)) => redoubles[place * BIDS + bid] = 1,
            _ => {}
        }
    }
}
