//! `expert`: a mixed strategy. The usual game for two is solved, in [`heads_up`]. At any other table, and as the judge,
//! a network values the moves.
//!
//! [`betting`] sums up the moves so far, [`inputs`] describes a decision to the network, and [`outlook`] reads its answer.

mod bands;
mod betting;
mod heads_up;
mod inputs;
mod judge;
mod learnt;
mod outlook;
#[cfg(feature = "train")]
mod self_play;
#[cfg(feature = "train")]
mod training;

use self::betting::{Betting, Level};
use self::judge::ExpertJudge;
use self::learnt::{NETWORK, STRATEGY};
use self::outlook::Valuer;
#[cfg(feature = "train")]
pub(super) use self::training::Training;
use crate::chance::Rng;
use crate::games::zhajinhua::hands::HANDS;
use crate::games::zhajinhua::state::Zhajinhua;
use crate::games::zhajinhua::types::Move;
use crate::rulebook::{Efforts, Forfeit, ListedJudge, ListedPlayer, Player, View, Worth};
use crate::thinking::{expert_judge, expert_player};

/// New weights need a new one.
const REVISION: u32 = 1;
/// Later rounds all look alike to the network, so it would call for ever against a rival with the best hand.
const MOST_ROUNDS_OF_BETTING: u8 = 12;
/// A bet is huge beyond so many times what the seat has paid. None is under the usual switches.
const HUGE_BET: usize = 10;

/// With an effort of 0 the network plays alone. Any other is the same as none, since there is nothing to search.
pub(super) const PLAYER: ListedPlayer<Zhajinhua> = ListedPlayer {
    about: expert_player(REVISION, Some(Efforts { least: 0, most_served: u32::MAX })),
    reads_legal_moves: false,
    make: |effort| Box::new(Expert { valuer: Valuer::new(&NETWORK), uses_strategy: effort != Some(0) }),
};

pub(super) const JUDGE: ListedJudge<Zhajinhua> = ListedJudge {
    about: expert_judge(REVISION, Worth::Chips, None),
    make: |_| Box::new(ExpertJudge(Valuer::new(&NETWORK))),
};

struct Expert {
    valuer: Valuer<'static>,
    uses_strategy: bool,
}

impl Player<Zhajinhua> for Expert {
    fn choose(&mut self, view: &View<Zhajinhua>, _: &[Move], rng: &mut Rng) -> Result<Move, Forfeit> {
        if !view.is_due() {
            return Err(Forfeit::not_due());
        }
        let (game, betting) = (&view.masked, Betting::of(view));
        if self.uses_strategy && heads_up::is_solved(game.rules) {
            return Ok(STRATEGY.choose(game, &betting, rng));
        }
        // The network would go on blind for the half price, since it has met many who bet on any cards.
        let is_serious = |rival| betting.conduct(rival).level > Level::JUST_LOOKED;
        if !game.has_looked(view.seat) && game.rivals().any(is_serious) {
            return Ok(Move::Look);
        }
        let mut outlook = self.valuer.outlook(&with_near_end(game), &betting);
        if game.round > MOST_ROUNDS_OF_BETTING && game.may_compare() {
            outlook.moves.retain(|valued| !matches!(valued.choice, Move::Call | Move::Raise(_)));
        }
        outlook.moves.retain(|valued| is_worth_the_risk(view, valued.choice));
        // In a game of one round nobody moves twice, so a mix would hide little.
        Ok(if game.rules.rounds == 1 { outlook.best().choice } else { outlook.draw(rng) })
    }
}

/// The network is told of no more rounds than the expert will bet in.
fn with_near_end(game: &Zhajinhua) -> Zhajinhua {
    let mut game = game.clone();
    let last_round = (MOST_ROUNDS_OF_BETTING + 1).max(game.rules.compare_from).max(game.round);
    game.rules.rounds = game.rules.rounds.min(last_round);
    game
}

/// The network has met too many who call any bet, and so would risk a huge one on a fair hand. A bet of 50 times what the
/// seat has paid needs one of the best 1% of hands, and so on in proportion.
fn is_worth_the_risk(view: &View<Zhajinhua>, choice: Move) -> bool {
    let game = &view.masked;
    let (cost, paid) = (game.cost(view.seat, choice) as usize, game.paid[view.seat.index()] as usize);
    let is_rare_enough = |hand| 2 * cost * (HANDS - game.rules.hands_below(hand)) <= paid * HANDS;
    cost <= HUGE_BET * paid || view.hand().is_some_and(is_rare_enough)
}
