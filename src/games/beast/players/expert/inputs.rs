//! The inputs of the network. None names a square or a colour, so a position and its mirror images get the same ones.
//!
//! A piece is known mostly by what is left on the board for it to fear and to eat. A change here needs new weights.

use crate::bits::ones;
use crate::games::beast::board::{Animal, Colour, neighbours};
use crate::games::beast::state::Beast;
use crate::thinking::{Fact, Input};

/// Many pieces face down, some, and none.
pub(super) const HEADS: usize = 3;
/// The side to act, and the other.
const SIDES: usize = 2;
const ANIMALS: usize = 8;
/// A piece's *class* is how many enemies beat it, up to three.
const CLASSES: usize = 4;

const STAGE: Fact<1> = Fact::head(HEADS);
/// The pieces that lie face down, and the switch `blind_attack`.
const FACE_DOWN: Fact<2> = STAGE.then([17, 2]);
/// How soon the quiet limit ends the game, and whether a flip can put that off.
const TURNS_LEFT: Fact<2> = FACE_DOWN.then([12, 2]);
const PIECES_LEFT: Fact<2> = TURNS_LEFT.then([9, 9]);
/// By side: the steps that lead to no danger, and the face-down pieces.
const FREEDOM: Fact<3> = PIECES_LEFT.then([SIDES, 6, 4]);
/// By side and whether it is face up: how many enemies beat it, how many it beats, and whether its twin is left.
const STANDING: Fact<5> = FREEDOM.then([SIDES, 2, ANIMALS, ANIMALS, 2]);
/// By side and whether it is face up, for an elephant, a rat and a leopard that slides: its class.
const SPECIAL: Fact<4> = STANDING.then([SIDES, 2, 3, CLASSES]);
/// By side and class: a corner, an edge or the centre, and the empty and face-down squares next to it.
const PLACE: Fact<5> = SPECIAL.then([SIDES, CLASSES, 3, 4, 4]);
/// By side and class: whether it is attacked by its twin or by a stronger piece, its safe steps, and whether it is guarded.
const DANGER: Fact<5> = PLACE.then([SIDES, CLASSES, 3, 3, 2]);
/// By side and class, beside a face-down piece: how many of those beat it, how many it beats, and `blind_attack`.
const BESIDE_HIDDEN: Fact<5> = DANGER.then([SIDES, CLASSES, 4, 6, 2]);
/// By the hunter's side, whether the two are twins, and the prey's class: how far apart they are, and what blocks the way.
const HUNT: Fact<6> = BESIDE_HIDDEN.then([SIDES, 2, CLASSES, 4, 4, 2]);
pub(super) const INPUTS: usize = HUNT.end();

const CORNERS: u16 = 0x9009;
const CENTRE: u16 = 0x0660;
/// The hunts of pieces further apart say little while so many pieces are face up.
const CROWD: u32 = 7;

/// For each animal, a bit for each that beats it, and a bit for each that it beats.
const RIVALS: [(u8, u8); ANIMALS] = {
    let mut rivals = [(0, 0); ANIMALS];
    let mut pair = 0;
    while pair < ANIMALS * ANIMALS {
        let (hunter, prey) = (pair / ANIMALS, pair % ANIMALS);
        if Animal::ALL[hunter].beats(Animal::ALL[prey]) {
            rivals[prey].0 |= 1 << hunter;
            rivals[hunter].1 |= 1 << prey;
        }
        pair += 1;
    }
    rivals
};

fn count(set: impl Into<u32>) -> usize {
    set.into().count_ones() as usize
}

fn animals(set: u8) -> impl Iterator<Item = usize> {
    ones(set.into()).map(|animal| animal as usize % ANIMALS)
}

/// The pieces of one colour. Sets of them have a bit for each animal.
struct Army {
    alive: u8,
    face_up: u8,
    /// By animal: its square if it is face up, and the squares that it reaches.
    squares: [u16; ANIMALS],
    reach: [u16; ANIMALS],
}

impl Army {
    #[inline(always)]
    fn of(game: &Beast, colour: Colour) -> Self {
        let side = if colour == game.mover { game.own } else { game.enemy };
        let alive = game.alive.to_le_bytes()[colour as usize];
        let mut army = Self { alive, face_up: 0, squares: [0; ANIMALS], reach: [0; ANIMALS] };
        for (place, &animal) in Animal::ALL.iter().enumerate() {
            army.squares[place] = side.square_of(animal);
            army.reach[place] = game.reach(animal, army.squares[place]);
            army.face_up |= u8::from(army.squares[place] != 0) << place;
        }
        army
    }

    /// The squares that some of its animals reach.
    #[inline(always)]
    fn reach_of(&self, set: u8) -> u16 {
        (0..ANIMALS)
            .fold(0, |all, animal| all | self.reach[animal] & u16::from(set >> animal & 1).wrapping_neg())
    }

    /// How many of its pieces beat an enemy animal.
    #[inline(always)]
    fn hunters_of(&self, animal: usize) -> usize {
        count(RIVALS[animal].0 & self.alive)
    }
}

/// Replaces `inputs` with those of a position that is not over, and returns its head.
#[inline(always)]
pub(super) fn describe(game: &Beast, inputs: &mut Vec<Input>) -> usize {
    let face_down = count(game.face_down);
    let head = usize::from(face_down < 7) + usize::from(face_down == 0);
    let armies = [Army::of(game, game.mover), Army::of(game, game.mover.other())];
    let turns_left = usize::from(game.rules.quiet_limit - game.quiet);
    inputs.clear();
    inputs.push(STAGE.at([head]));
    inputs.push(FACE_DOWN.at([face_down, game.rules.blind_attack.into()]));
    inputs.push(TURNS_LEFT.at([turns_left.min(4 + turns_left / 4), (face_down > 0).into()]));
    inputs.push(PIECES_LEFT.at([count(armies[0].alive), count(armies[1].alive)]));
    for side in 0..SIDES {
        describe_side(game, side, &armies[side], &armies[1 - side], inputs);
    }
    head
}

#[inline(always)]
fn describe_side(game: &Beast, side: usize, own: &Army, enemy: &Army, inputs: &mut Vec<Input>) {
    let mut safe_steps = 0;
    for animal in animals(own.alive) {
        let is_face_up = usize::from(own.face_up >> animal & 1);
        let class = enemy.hunters_of(animal);
        let has_twin = usize::from(enemy.alive >> animal & 1);
        inputs.push(STANDING.at([side, is_face_up, class, count(RIVALS[animal].1 & enemy.alive), has_twin]));
        let special = match Animal::ALL[animal] {
            Animal::Elephant => Some(0),
            Animal::Rat => Some(1),
            Animal::Leopard if game.rules.leopard_slides => Some(2),
            _ => None,
        };
        inputs.extend(special.map(|kind| SPECIAL.at([side, is_face_up, kind, class])));
        if is_face_up == 1 {
            safe_steps += describe_piece(game, side, animal, own, enemy, inputs);
            describe_hunts(game, side, animal, own, enemy, inputs);
        }
    }
    inputs.push(FREEDOM.at([side, safe_steps, count(game.face_down)]));
}

/// It returns the number of the piece's safe steps.
#[inline(always)]
fn describe_piece(
    game: &Beast,
    side: usize,
    animal: usize,
    own: &Army,
    enemy: &Army,
    inputs: &mut Vec<Input>,
) -> usize {
    let (square, reach) = (own.squares[animal], own.reach[animal]);
    let (hunters, prey) = RIVALS[animal];
    let class = enemy.hunters_of(animal);
    let place = usize::from(square & CORNERS == 0) + usize::from(square & CENTRE != 0);
    let beside = neighbours(square);
    inputs.push(PLACE.at([side, class, place, count(beside & game.empty()), count(beside & game.face_down)]));

    let danger = enemy.reach_of(hunters);
    let threat = if square & danger != 0 { 2 } else { usize::from(square & enemy.reach[animal] != 0) };
    let safe_steps = count(reach & game.empty() & !danger);
    let is_guarded = square & own.reach_of(hunters) != 0;
    inputs.push(DANGER.at([side, class, threat, safe_steps, is_guarded.into()]));

    if reach & game.face_down != 0 {
        let hidden = enemy.alive & !enemy.face_up;
        let is_blind = game.rules.blind_attack.into();
        inputs.push(BESIDE_HIDDEN.at([side, class, count(hunters & hidden), count(prey & hidden), is_blind]));
    }
    safe_steps
}

/// One input for each face-up enemy that the piece could take. A pair of twins is told of once.
#[inline(always)]
fn describe_hunts(
    game: &Beast,
    side: usize,
    animal: usize,
    own: &Army,
    enemy: &Army,
    inputs: &mut Vec<Input>,
) {
    let from = own.squares[animal].trailing_zeros();
    let is_crowded = own.face_up.count_ones() + enemy.face_up.count_ones() >= CROWD;
    let twin = if side == 0 { 1 << animal } else { 0 };
    let within_two_steps = own.reach[animal] | neighbours(own.reach[animal] & game.empty());
    for prey in animals((RIVALS[animal].1 | twin) & enemy.face_up) {
        let to = enemy.squares[prey].trailing_zeros();
        let [files, ranks] =
            [(from % 4).abs_diff(to % 4), (from / 4).abs_diff(to / 4)].map(|steps| steps as usize);
        if !is_crowded || files + ranks <= 3 {
            let is_open = enemy.squares[prey] & within_two_steps != 0;
            let [near, far] = [files.min(ranks), files.max(ranks)];
            inputs.push(HUNT.at([
                side,
                (prey == animal).into(),
                own.hunters_of(prey) - usize::from(prey != animal),
                near,
                far,
                is_open.into(),
            ]));
        }
    }
}
