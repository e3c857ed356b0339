//! The `proptest` strategies for games and for damage, and the settings that every property runs with.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner, contextualize_config};
use serde_json::Value as Json;

use super::case::{Case, LAST_INDEX, set_switch};
use super::damage::Damage;
use crate::json::{Fields, Value};
use crate::rulebook::{Playable, Switches};

/// Shrinking drops one move at a time, so a long game takes many steps.
const MOST_SHRINKING_STEPS: u32 = 20_000;

/// So many cases, the same in every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override both.
pub(crate) fn config(cases: u32) -> Config {
    contextualize_config(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: MOST_SHRINKING_STEPS,
        // A failure comes again from the seed, so it needs no file.
        failure_persistence: None,
        ..Config::default()
    })
}

/// Runs `test` on generated games. It panics with the simplest failing game that shrinking finds.
#[track_caller]
pub(crate) fn for_cases<G: Playable>(cases: u32, test: impl Fn(Case<G>)) {
    let outcome = TestRunner::new(config(cases)).run(&any_case::<G>(), |case| {
        test(case);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}

/// A game under any rules, from any deal, with any moves. It shrinks to the first game of seed 0, with few moves.
pub(crate) fn any_case<G: Playable>() -> impl Strategy<Value = Case<G>> {
    // A sorted deck with a few exchanges gives the voids, long suits and runs that a shuffle hardly ever does.
    let exchanges = proptest::option::weighted(0.3, vec(any::<(u8, u8)>(), 0..30));
    // Most games are then played to their end.
    let most_choices = 4 * G::typical_turns(&G::Rules::default()).max(30) as usize;
    let choices = vec(any::<u16>(), 0..most_choices);
    let parts = (choices, any_rules::<G::Rules>(), any::<u64>(), 0..LAST_INDEX, exchanges);
    parts.prop_map(|(choices, switches, seed, index, exchanges)| {
        let mut case = Case::<G>::simulated(rules_of(&switches), seed, index);
        if let Some(exchanges) = exchanges {
            case.deal = stacked(&case, &exchanges);
        }
        case.choices = Some(choices);
        case
    })
}

/// For each switch, a pick among its values, or `None` for the default.
fn any_rules<R: Switches>() -> impl Strategy<Value = Vec<Option<u16>>> {
    vec(proptest::option::weighted(0.8, any::<u16>()), R::SWITCHES.len())
}

fn rules_of<R: Switches>(picks: &[Option<u16>]) -> R {
    let mut rules = R::default();
    for (place, pick) in picks.iter().enumerate() {
        if let Some(pick) = pick {
            set_switch(&mut rules, place, usize::from(*pick));
        }
    }
    rules
}

/// Every card or piece of a deal in JSON. They are all that its lists hold.
fn cards_in(deal: &mut Json) -> Vec<&mut Json> {
    match deal {
        Json::Array(cards) => cards.iter_mut().collect(),
        Json::Object(fields) => fields.values_mut().flat_map(cards_in).collect(),
        _ => Vec::new(),
    }
}

/// The deal of a case with its cards sorted, and then some pairs of them exchanged.
fn stacked<G: Playable>(case: &Case<G>, exchanges: &[(u8, u8)]) -> G::Deal {
    let mut deal: Json = serde_json::from_str(&case.deal_json()).unwrap();
    let places = cards_in(&mut deal);
    let mut cards: Vec<String> = places.iter().map(|card| card.as_str().unwrap().to_owned()).collect();
    cards.sort();
    for &(one, other) in exchanges {
        cards.swap(usize::from(one) % places.len(), usize::from(other) % places.len());
    }
    for (place, card) in places.into_iter().zip(cards) {
        *place = card.into();
    }
    let read = Value::read(&deal.to_string(), |deal| {
        G::read_deal(&case.rules, &Fields::of(deal)?, &mut Default::default())
    });
    read.unwrap().expect("the same cards in another order are a sound deal")
}

pub(crate) fn any_damage() -> impl Strategy<Value = Damage> {
    let place = || 0..100_000_usize;
    let length = || 1..=Damage::LONGEST;
    prop_oneof![
        (place(), any::<u8>()).prop_map(|(place, byte)| Damage::Overwrite { place, byte }),
        (place(), place()).prop_map(|(place, from)| Damage::CopyByte { place, from }),
        place().prop_map(|place| Damage::Increment { place }),
        (place(), length()).prop_map(|(place, length)| Damage::Drop { place, length }),
        (place(), length()).prop_map(|(place, length)| Damage::Double { place, length }),
        place().prop_map(|place| Damage::Cut { place }),
        (place(), place()).prop_map(|(place, other)| Damage::Swap { place, other }),
    ]
}
