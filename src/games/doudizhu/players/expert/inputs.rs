//! The inputs of the networks: facts about a position, and about what a move would leave.
//!
//! A change here needs new weights.

use super::super::plan::Plan;
use super::clues::{CLASSES, Class, Clues, SeatClues};
use crate::games::doudizhu::cards::{RankSet, Ranks};
use crate::games::doudizhu::plays::{KINDS, Kind, Reading};
use crate::games::doudizhu::state::{Doudizhu, Phase, next};
use crate::games::doudizhu::switches::Bidding;
use crate::games::doudizhu::types::Move;
use crate::seat::Seat;
use crate::thinking::{Fact, Input};

const RANKS: usize = 15;
/// The landlord, the peasant after it and the one before it.
const ROLES: usize = 3;
/// The role of every seat until there is a landlord.
const BIDDER: usize = 3;
/// For each role, the next seat and the one after.
const RIVALS: usize = 2 * ROLES;

const ROLE: Fact<1> = Fact::head(ROLES + 1);
/// A rank, and a code for how many of it are held and how many unseen.
const HELD: Fact<2> = ROLE.then([RANKS, 15]);
const RIVAL_LEFT: Fact<2> = HELD.then([RIVALS, 20]);
const BOTH_LEFT: Fact<3> = RIVAL_LEFT.then([ROLES, 7, 7]);
/// How many bombs the unseen cards have, and whether the rocket.
const UNSEEN_BOMBS: Fact<3> = BOTH_LEFT.then([ROLES, 5, 2]);
const KITTY: Fact<1> = UNSEEN_BOMBS.then([RANKS]);
/// Whether the landlord, and whether the peasants, can still win by a spring.
const SPRING: Fact<3> = KITTY.then([ROLES, 2, 2]);
/// By role, steps from the seat, and the bid: 0 to 3, or under `grab` 4 or 5.
const BID: Fact<3> = SPRING.then([ROLES + 1, 3, 6]);
const TIMES: Fact<3> = BID.then([ROLES, 3, 3]);
/// The next five have the fields of [`SeatClues`].
const SHOWN: Fact<3> = TIMES.then([RIVALS, CLASSES, 13]);
const LOWEST_REFUSED: Fact<3> = SHOWN.then([RIVALS, 4, 13]);
const LATEST_REFUSED: Fact<3> = LOWEST_REFUSED.then([RIVALS, 2, 7]);
const LATEST_BEATEN: Fact<3> = LATEST_REFUSED.then([RIVALS, 2, 7]);
const LATEST_LEAD: Fact<3> = LATEST_BEATEN.then([RIVALS, CLASSES, 4]);
const LATEST_PLAY: Fact<3> = LATEST_LEAD.then([RIVALS, CLASSES, 4]);
/// All the facts so far are known before the move. The guesser needs no others.
pub(super) const INPUTS_OF_POSITION: usize = LATEST_PLAY.end();

const OWN_LEFT: Fact<2> = LATEST_PLAY.then([ROLES, 20]);
/// A play of the plan: its class, how many of that class come before it, and how many unseen ones beat it.
const PLANNED: Fact<3> = OWN_LEFT.then([CLASSES, 3, 10]);
const PLAN_SIZE: Fact<2> = PLANNED.then([ROLES + 1, 11]);
const PLAN_COST: Fact<1> = PLAN_SIZE.then([36]);
/// The plan's plays that can be beaten, and those that only a bomb beats.
const LOSERS_AND_WINNERS: Fact<2> = PLAN_COST.then([8, 5]);
/// By role: the losers, whether the seat keeps the lead unless it is bombed, and whether a bomb may be out.
const WAY_OUT: Fact<4> = LOSERS_AND_WINNERS.then([ROLES, 5, 2, 2]);
/// The play that stands after the move: the role, the steps to its maker, its class and how many unseen ones beat it.
const STANDING: Fact<4> = WAY_OUT.then([ROLES, 3, CLASSES, 8]);
const STANDING_RANK: Fact<3> = STANDING.then([3, 3, RANKS]);
/// A lead, a reply or a pass, and the kind that then stands.
const STANDING_KIND: Fact<2> = STANDING_RANK.then([3, KINDS]);
/// Whether it has fewer cards than each rival holds, as many, or more.
const STANDING_SIZE: Fact<4> = STANDING_KIND.then([ROLES, 3, 3, 3]);
/// How many unseen plays beat the best solo, pair or trio that is kept, if such a one stands.
const RETAKE: Fact<2> = STANDING_SIZE.then([3, 5]);
/// By the way of bidding, the stake so far, the number of bids so far, and the bid.
const BIDS: Fact<4> = RETAKE.then([3, 4, 4, 4]);
const DOUBLES: Fact<2> = BIDS.then([ROLES, 3]);
/// The way of doubling, and whether springs count.
const STAKES: Fact<2> = DOUBLES.then([3, 2]);
pub(super) const INPUTS: usize = STAKES.end();

/// Each role has its own later layers in the play, and one more set serves all the decisions before it.
pub(super) const HEADS: usize = ROLES + 1;

/// What the seat to act knows of the cards. It pools the hidden ones, so a whole position gives no more than a masked one.
pub(super) struct Seen<'a> {
    pub game: &'a Doudizhu,
    pub hand: Ranks,
    pub unseen: Ranks,
    role: usize,
    /// The cards left to the next seat, and to the one after.
    rivals_left: [usize; 2],
    /// The most cards that an opponent has. Nobody can answer a longer play.
    longest_opponent: usize,
    may_be_bombed: bool,
}

fn steps(from: Seat, to: Seat) -> usize {
    (3 + to.index() - from.index()) % 3
}

/// 0, 1 and 2 for `times` 1, 2 and 4.
fn doublings(times: u16) -> usize {
    times.trailing_zeros() as usize
}

impl<'a> Seen<'a> {
    #[inline(always)]
    pub(super) fn new(game: &'a Doudizhu) -> Self {
        let rivals = [next(game.turn), next(next(game.turn))];
        let in_hands = game.hand(rivals[0]).with(game.hand(rivals[1]));
        let unseen = if game.has_landlord() { in_hands } else { in_hands.with(game.kitty) }.ranks();
        let role = if game.has_landlord() { steps(game.landlord, game.turn) } else { BIDDER };
        let rivals_left = rivals.map(|seat| usize::from(game.left[seat.slot()]));
        let longest_opponent = match role {
            1 => rivals_left[1],
            2 => rivals_left[0],
            _ => rivals_left[0].max(rivals_left[1]),
        };
        let has_four = longest_opponent >= 4 && !unseen.at_least(4).is_empty();
        let has_rocket = longest_opponent >= 2 && unseen.has_rocket();
        let hand = game.ranks(game.turn);
        Self {
            game,
            hand,
            unseen,
            role,
            rivals_left,
            longest_opponent,
            may_be_bombed: has_four || has_rocket,
        }
    }

    #[inline]
    pub(super) fn head(&self) -> usize {
        if self.game.phase == Phase::Play { self.role } else { BIDDER }
    }

    #[inline(always)]
    fn held(&self, rank: u8, cards: Ranks) -> Input {
        // The counts add up to four at most, which leaves 15 combinations.
        const FIRST_CODES: [usize; 5] = [0, 5, 9, 12, 14];
        let code = FIRST_CODES[usize::from(cards.count(rank))] + usize::from(self.unseen.count(rank));
        HELD.at([rank.into(), code])
    }

    /// Appends the inputs that hold before any move.
    #[inline(always)]
    pub(super) fn position(&self, clues: &Clues, inputs: &mut Vec<Input>) {
        inputs.push(ROLE.at([self.role]));
        inputs.extend((0..RANKS as u8).map(|rank| self.held(rank, self.hand)));
        self.bids_and_times(clues, inputs);
        if self.role == BIDDER {
            return;
        }
        let Self { game, role, unseen, rivals_left: [next_left, last_left], .. } = *self;
        // An endgame that was typed may have a seat without cards.
        inputs.push(BOTH_LEFT.at([role, next_left.saturating_sub(1), last_left.saturating_sub(1)]));
        inputs.push(UNSEEN_BOMBS.at([role, unseen.at_least(4).len() as usize, unseen.has_rocket().into()]));
        if role != 0 {
            inputs.extend(clues.kitty_still_held(game).iter().map(|rank| KITTY.at([rank.into()])));
        }
        if game.rules.spring {
            let by_landlord = game.plays_made[game.landlord.slot()];
            let by_peasants = game.plays_made.iter().sum::<u8>() - by_landlord;
            inputs.push(SPRING.at([role, (by_peasants == 0).into(), (by_landlord <= 1).into()]));
        }
        for (step, seat) in [next(game.turn), next(next(game.turn))].into_iter().enumerate() {
            let rival = 2 * role + step;
            inputs.push(RIVAL_LEFT.at([rival, self.rivals_left[step].saturating_sub(1)]));
            self.clues_of(rival, &clues.seats[seat.index()], inputs);
        }
    }

    #[inline(always)]
    fn bids_and_times(&self, clues: &Clues, inputs: &mut Vec<Input>) {
        let game = self.game;
        let first_code = if game.rules.bidding == Bidding::Grab { 4 } else { 0 };
        let mut seat = game.turn;
        for step in 0..3 {
            if let Some(bid) = clues.seats[seat.index()].bid {
                inputs.push(BID.at([self.role, step, first_code + usize::from(bid)]));
            }
            if let Some(times) = game.times[seat.slot()] {
                inputs.push(TIMES.at([self.role, step, doublings(times)]));
            }
            seat = next(seat);
        }
    }

    #[inline(always)]
    fn clues_of(&self, rival: usize, clues: &SeatClues, inputs: &mut Vec<Input>) {
        let still_out = self.unseen.at_least(1).without(RankSet::JOKERS);
        for (way, ranks) in clues.shown.iter().enumerate() {
            inputs.extend(ranks.and(still_out).iter().map(|rank| SHOWN.at([rival, way, rank.into()])));
        }
        for (class, rank) in clues.lowest_refused.iter().enumerate() {
            inputs.extend(rank.map(|rank| LOWEST_REFUSED.at([rival, class, rank.into()])));
        }
        for class in 0..2 {
            let roughly = |rank: u8| [rival, class, usize::from(rank / 2)];
            inputs.extend(clues.latest_refused[class].map(|rank| LATEST_REFUSED.at(roughly(rank))));
            inputs.extend(clues.latest_beaten[class].map(|rank| LATEST_BEATEN.at(roughly(rank))));
        }
        let roughly = |play: Reading| [rival, Class::of(play.kind) as usize, usize::from(play.low / 4)];
        inputs.extend(clues.latest_lead.map(|play| LATEST_LEAD.at(roughly(play))));
        inputs.extend(clues.latest_play.map(|play| LATEST_PLAY.at(roughly(play))));
    }

    /// Appends the inputs of the position that a move turns off, and those that it turns on. It must leave a card.
    #[inline(always)]
    pub(super) fn after(
        &self,
        choice: Move,
        play: Option<Reading>,
        removed: &mut Vec<Input>,
        added: &mut Vec<Input>,
    ) {
        let cards = if let Move::Play(cards) = choice { cards } else { Ranks::NONE };
        let rest = self.hand.minus(cards);
        for rank in cards.at_least(1).iter() {
            removed.push(self.held(rank, self.hand));
            added.push(self.held(rank, rest));
        }
        let losers = self.plan(rest, added);
        if self.game.phase != Phase::Play {
            return self.before_play(choice, added);
        }
        added.push(OWN_LEFT.at([self.role, rest.len() - 1]));
        let game = self.game;
        let (standing, size, maker, way) = match play {
            Some(play) => (play, cards.len(), 0, usize::from(!game.must_lead())),
            None => (game.to_beat.first(), game.last_cards.len(), steps(game.turn, game.last_seat), 2),
        };
        let class = Class::of(standing.kind) as usize;
        let beaters = self.beaters(standing, size);
        added.push(STANDING.at([self.role, maker, class, beaters]));
        added.push(STANDING_KIND.at([way, standing.kind as usize]));
        let [next_size, last_size] = self.rivals_left.map(|left| (size.cmp(&left) as i8 + 1) as usize);
        added.push(STANDING_SIZE.at([self.role, maker, next_size, last_size]));
        let keeps_lead = maker == 0 && beaters == 0;
        added.push(WAY_OUT.at([self.role, losers, keeps_lead.into(), self.may_be_bombed.into()]));
        if class <= Class::Trio as usize {
            added.push(STANDING_RANK.at([maker, class, standing.low.into()]));
            let kept = rest.at_least(class as u8 + 1).above(standing.low).iter().next_back();
            added.extend(kept.map(|low| RETAKE.at([class, self.beaters(Reading { low, ..standing }, size)])));
        }
    }

    fn before_play(&self, choice: Move, added: &mut Vec<Input>) {
        let Doudizhu { rules, stake, bids, .. } = *self.game;
        added.push(STAKES.at([rules.doubling as usize, rules.spring.into()]));
        let way = match rules.bidding {
            Bidding::Rounds | Bidding::None => 0,
            Bidding::Once => 1,
            Bidding::Grab => 2,
        };
        added.push(match choice {
            Move::Times(times) => DOUBLES.at([self.role, doublings(times)]),
            Move::Bid(bid) => BIDS.at([way, stake.into(), bids.into(), bid.into()]),
            _ => BIDS.at([way, stake.into(), bids.into(), 0]),
        });
    }

    /// Appends how `greedy` would split a hand, and returns how many of those plays can be beaten.
    #[inline(always)]
    fn plan(&self, hand: Ranks, added: &mut Vec<Input>) -> usize {
        let plan = Plan::of(hand);
        let mut by_class = [0; CLASSES];
        let (mut losers, mut winners) = (0, 0);
        plan.plays(
            hand,
            #[inline(always)]
            |cards, play| {
                let class = Class::of(play.kind) as usize;
                let beaters = self.beaters(play, cards.len());
                added.push(PLANNED.at([class, by_class[class], beaters]));
                by_class[class] += 1;
                let can_lose = beaters > 0 && !play.kind.explodes();
                losers += usize::from(can_lose);
                winners += usize::from(!can_lose);
            },
        );
        added.push(PLAN_SIZE.at([self.role, losers + winners - 1]));
        // Nearly all costs are from -30 to 110.
        added.push(PLAN_COST.at([(plan.cost + 30).max(0) as usize / 4]));
        added.push(LOSERS_AND_WINNERS.at([losers, winners]));
        losers
    }

    /// How many higher plays of the same kind the unseen cards have, if an opponent has `size` cards to make one.
    #[inline(always)]
    fn beaters(&self, play: Reading, size: usize) -> usize {
        if size > self.longest_opponent || play.kind == Kind::Rocket {
            return 0;
        }
        let higher = self.unseen.at_least(play.kind.shape().width).body_starts(play.len).above(play.low);
        let has_rocket = play.kind == Kind::Bomb && self.unseen.has_rocket();
        higher.len() as usize + usize::from(has_rocket)
    }
}
