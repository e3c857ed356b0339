//! The inputs of the network. They count chips only as ratios, so they serve any switches. A change here needs new weights.

use super::bands::{BANDS, band_at};
use super::betting::{Betting, Conduct, Level};
use crate::games::zhajinhua::state::Zhajinhua;
use crate::seat::{MOST_SEATS, Seat};
use crate::thinking::{Fact, Input};

/// Blind or not, against one rival or several.
pub(super) const HEADS: usize = 4;
/// The seat itself, the rival that has shown most, the one that has shown least, and any other.
const ROLES: usize = 4;
const RIVALS: usize = MOST_SEATS - 1;
/// Blind, or one of a few groups of bands.
const CLASSES: usize = 1 + BANDS / 4;
const LEVELS: usize = Level::COUNT as usize;
const ROUNDS: usize = 12;

const SITUATION: Fact<1> = Fact::head(HEADS);
const BAND: Fact<1> = SITUATION.then([1 + BANDS]);
const CROWD: Fact<2> = BAND.then([CLASSES, RIVALS]);
/// The seats of the table, the rivals, and those of them who have looked.
const TABLE: Fact<3> = CROWD.then([RIVALS, RIVALS, 1 + RIVALS]);
/// The round, and the rivals who move after the seat in it.
const ROUND: Fact<2> = TABLE.then([ROUNDS, 3]);
const ROUNDS_LEFT: Fact<2> = ROUND.then([ROUNDS, 2]);
const ROUNDS_UNTIL_COMPARING: Fact<1> = ROUNDS_LEFT.then([6]);
/// How far the stake can still be raised, and how far it has been.
const ROOM: Fact<2> = ROUNDS_UNTIL_COMPARING.then([10, 4]);
/// The pot in stakes, finely, and then coarsely for each class.
const POT: Fact<1> = ROOM.then([32]);
const POT_FOR_CLASS: Fact<2> = POT.then([CLASSES, 8]);
/// The class against the level of the rival that has shown most.
const THREAT: Fact<2> = POT_FOR_CLASS.then([CLASSES, LEVELS]);
/// The others are by role, and then by the parts of a conduct.
const LEVEL: Fact<3> = THREAT.then([ROLES, LEVELS, 3]);
const BETS: Fact<5> = LEVEL.then([ROLES, 2, 3, 3, 4]);
const LATEST: Fact<4> = BETS.then([ROLES, 2, 6, 3]);
const LONG_STAY: Fact<3> = LATEST.then([ROLES, 2, 8]);
pub(super) const INPUTS: usize = LONG_STAY.end();

/// The logarithm of a ratio that is at least 1, in `steps` to a doubling.
fn in_steps(larger: u32, smaller: u32, steps: u32) -> usize {
    (u128::from(larger).pow(steps) / u128::from(smaller).pow(steps)).max(1).ilog2() as usize
}

/// Exact while it is small.
fn rough(count: u8) -> usize {
    usize::from(count.min(5 + count / 4))
}

/// Replaces `inputs` with those of the seat to act, and returns its head. `rivals` are as [`Betting::rivals`] sorts them.
pub(super) fn describe(
    game: &Zhajinhua,
    betting: &Betting,
    rivals: &[Seat],
    inputs: &mut Vec<Input>,
) -> usize {
    let (seat, rules) = (game.turn, game.rules);
    let band = game.has_looked(seat).then(|| band_at(rules.hands_below(game.hands[seat.index()])));
    let class = band.map_or(0, |band| 1 + band / 4);
    let head = 2 * usize::from(band.is_some()) + usize::from(rivals.len() > 1);
    let seeing = rivals.iter().filter(|&&rival| game.has_looked(rival)).count();
    let later =
        rivals.iter().filter(|&&rival| game.order_in_round(rival) > game.order_in_round(seat)).count();
    let (stake, strongest) = (u32::from(game.stake), rivals.len() - 1);
    let pot = in_steps(game.pot(), stake, 4);
    inputs.clear();
    inputs.extend([
        SITUATION.at([head]),
        BAND.at([band.map_or(0, |band| 1 + band)]),
        CROWD.at([class, strongest]),
        TABLE.at([rules.seats().len() - 2, strongest, seeing]),
        ROUND.at([rough(game.round - 1), later]),
        ROUNDS_LEFT.at([rough(rules.rounds - game.round), later]),
        ROUNDS_UNTIL_COMPARING.at([rules.compare_from.saturating_sub(game.round).into()]),
        ROOM.at([in_steps(rules.max_stake.into(), stake, 2), stake.ilog2() as usize]),
        POT.at([pot]),
        POT_FOR_CLASS.at([class, pot / 3]),
        THREAT.at([class, betting.conduct(rivals[strongest]).level.0.into()]),
    ]);
    describe_conduct(0, betting.conduct(seat), inputs);
    for (place, &rival) in rivals.iter().enumerate() {
        let role = if place == strongest { 1 } else { 2 + usize::from(place > 0) };
        describe_conduct(role, betting.conduct(rival), inputs);
    }
    head
}

fn describe_conduct(role: usize, conduct: Conduct, inputs: &mut Vec<Input>) {
    let has_looked = usize::from(conduct.level != Level::BLIND);
    inputs.push(LEVEL.at([role, conduct.level.0.into(), usize::from(conduct.crowd) / 2]));
    inputs.push(LATEST.at([role, has_looked, conduct.latest as usize, conduct.comparisons_won.into()]));
    for (with_cards, bets) in conduct.bets.into_iter().enumerate().take(1 + has_looked) {
        inputs.push(BETS.at([
            role,
            with_cards,
            bets.raises.into(),
            bets.meek_calls.into(),
            bets.top_calls.into(),
        ]));
        inputs.push(LONG_STAY.at([role, with_cards, rough(bets.raises + bets.meek_calls + bets.top_calls)]));
    }
}
