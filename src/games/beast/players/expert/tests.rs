//! What the suite for every game does not cover. That one shows that its moves and values depend on nothing hidden.

use super::outlook::{LEARNT, Valuer, Valuing};
use super::tree::Tree;
use crate::bits::{HotLoop, Portable};
use crate::games::beast::board::{Square, squares};
use crate::games::beast::state::Beast;
use crate::properties::for_cases;
use crate::rulebook::Rulebook;

#[test]
fn both_paths_give_one_value() {
    for_cases::<Beast>(20, |case| {
        let mut valuer = Valuer::new(&LEARNT);
        case.positions(|table| {
            let game = &table.position().state;
            if game.to_act().is_some() {
                let portable = Valuing { valuer: &mut valuer, game }.run(Portable).best;
                assert_eq!(valuer.outlook(game).best, portable);
            }
        });
    });
}

#[test]
fn a_position_and_its_mirror_image_have_one_value() {
    for_cases::<Beast>(40, |case| {
        let mut valuer = Valuer::new(&LEARNT);
        case.positions(|table| {
            let game = &table.position().state;
            if game.to_act().is_none() || game.face_down != 0 {
                return;
            }
            let across_diagonal = |square: Square| Square::at(square.index() / 4 + square.index() % 4 * 4);
            let pieces = squares(!game.empty()).map(|square| (game.piece(square), across_diagonal(square)));
            let mut mirrored = Beast::face_up(game.rules, game.mover, pieces).unwrap();
            mirrored.quiet = game.quiet;
            assert_eq!(valuer.outlook(&mirrored).best, valuer.outlook(game).best);
        });
    });
}

#[test]
fn a_search_does_not_depend_on_those_before_it() {
    for_cases::<Beast>(4, |case| {
        let mut used = Tree::new(&LEARNT);
        case.positions(|table| {
            let game = &table.position().state;
            if game.to_act().is_some() {
                let [again, fresh] =
                    [&mut used, &mut Tree::new(&LEARNT)].map(|tree| tree.search(game, 300).unwrap());
                assert_eq!((again.choice, again.value), (fresh.choice, fresh.value));
            }
        });
    });
}
