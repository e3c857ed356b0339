//! How often `audit --play` names a cheat, and how often it accuses an honest night. They print the manual's tables.
//!
//! These take an hour in all, so only `scripts/check cheats` runs them. `KIBITZER_PERCENT` scales the number of nights.

use std::env;

use kibitzer::{Beast, Bridge, ContractBridge, Doudizhu, Zhajinhua};

use crate::accounts::Cheat::{self, Blind, Clock, Gives, Sees, SeesWithFriend};
use crate::accounts::Sight::{Playout, Solver};
use crate::accounts::Style;
use crate::night::{Night, Served};
use crate::{accused, audit};

const ACCOUNTS: usize = 60;

/// A cheat in words, the player that it is otherwise, and the games in which it cheats.
type Row = (&'static str, &'static str, Cheat, usize);

fn nights(full: u64) -> u64 {
    let percent = env::var("KIBITZER_PERCENT").map_or(100, |text| text.parse().expect("a percentage"));
    (full * percent).div_ceil(100)
}

/// All the cheats play in every night. Returns the share of the nights in which each was named, and no honest account.
fn power<G: Served>(rows: &[Row], games_of_others: usize, count: u64) -> Vec<f64> {
    let has_friend = |(_, _, cheat, _): &&Row| matches!(cheat, Gives(_) | SeesWithFriend(_));
    let honest = ACCOUNTS - rows.len() - rows.iter().filter(has_friend).count();
    let mut night = Night::honest::<G>(honest, games_of_others);
    for (place, &(_, player, cheat, games)) in rows.iter().enumerate() {
        night.add(&format!("cheat {place}"), Style::Like(player, 0.0), cheat, games);
    }
    let mut catches = vec![0; rows.len()];
    for seed in 0..nights(count) {
        let named = accused(&audit(&night.log::<G>(1000 + seed), "").0);
        let is_just = |[_, player, other]: &[String; 3]| {
            player.starts_with("cheat") && (other.is_empty() || *other == format!("friend of {player}"))
        };
        for (place, caught) in catches.iter_mut().enumerate().filter(|_| named.iter().all(is_just)) {
            *caught += u64::from(named.iter().any(|[_, player, _]| *player == format!("cheat {place}")));
        }
    }
    for ((words, player, _, games), caught) in rows.iter().zip(&catches) {
        println!("| {} | {words} | `{player}` | {games} | {caught} of {} |", G::NAME, nights(count));
    }
    catches.into_iter().map(|caught| caught as f64 / nights(count) as f64).collect()
}

#[test]
#[ignore = "takes minutes; `scripts/check cheats` runs it"]
fn cheats_at_doudizhu_are_named() {
    let by_expert = Playout("expert:0");
    let caught = power::<Doudizhu>(
        &[
            ("Sees every card", "expert:0", Sees(by_expert, 1.0), 400),
            // The two are opponents in about 60 of these games.
            ("Gives away half its moves", "greedy", Gives(0.5), 100),
            ("1.5 s ± 60 ms", "greedy", Clock(60.0), 20),
            ("Sees every card", "expert:0", Sees(by_expert, 1.0), 100),
            ("Sees every card, and plans like `greedy`", "greedy", Sees(Playout("greedy"), 1.0), 400),
            ("Sees, but only solves endings", "expert:0", Sees(Solver, 1.0), 400),
            ("Sees in a third of its decisions", "expert:0", Sees(by_expert, 0.33), 400),
            ("Sees while a friend is at the table", "expert:0", SeesWithFriend(by_expert), 400),
            ("Gives away half its moves", "greedy", Gives(0.5), 50),
            ("Gives away half its moves", "expert:0", Gives(0.5), 50),
            ("Gives away a fifth of its moves", "expert:0", Gives(0.2), 200),
            ("1.5 s ± 60 ms", "greedy", Clock(60.0), 8),
            ("1.5 s ± 200 ms", "greedy", Clock(200.0), 20),
            ("Random times", "greedy", Blind, 400),
        ],
        100,
        20,
    );
    assert!(caught[..3].iter().all(|&share| share >= 0.9), "{caught:?}");
}

#[test]
#[ignore = "takes minutes; `scripts/check cheats` runs it"]
fn cheats_at_zhajinhua_are_named() {
    let caught = power::<Zhajinhua>(
        &[
            ("Sees every card", "expert", Sees(Playout("greedy"), 1.0), 1000),
            ("Gives away half its moves", "expert", Gives(0.5), 400),
            ("1.5 s ± 60 ms", "greedy", Clock(60.0), 100),
            ("Sees every card", "expert", Sees(Playout("greedy"), 1.0), 300),
            ("Sees in a third of its decisions", "expert", Sees(Playout("greedy"), 0.33), 1000),
            ("Gives away half its moves", "expert", Gives(0.5), 100),
            ("Gives away a fifth of its moves", "expert", Gives(0.2), 400),
        ],
        200,
        20,
    );
    assert!(caught[..2].iter().all(|&share| share >= 0.9), "{caught:?}");
}

#[test]
#[ignore = "takes minutes; `scripts/check cheats` runs it"]
fn cheats_at_beast_are_named() {
    let caught = power::<Beast>(
        &[
            ("Gives away half its moves", "expert:0", Gives(0.5), 100),
            ("1.5 s ± 60 ms", "greedy", Clock(60.0), 10),
            ("Gives away a fifth of its moves", "expert:0", Gives(0.2), 100),
        ],
        10,
        10,
    );
    assert!(caught[..2].iter().all(|&share| share >= 0.9), "{caught:?}");
}

fn seeing_in_bridge<G: Served>(count: u64) {
    let rows = [
        ("Sees every card", "greedy", Sees(Solver, 1.0), 200),
        ("Sees in a third of its decisions", "greedy", Sees(Solver, 0.33), 200),
    ];
    assert!(power::<G>(&rows, 20, count)[0] >= 0.9);
}

#[test]
#[ignore = "takes minutes; `scripts/check cheats` runs it"]
fn cheats_at_bridge_are_named() {
    seeing_in_bridge::<Bridge>(10);
}

#[test]
#[ignore = "takes minutes; `scripts/check cheats` runs it"]
fn cheats_at_contract_bridge_are_named() {
    seeing_in_bridge::<ContractBridge>(5);
}

/// At alpha 0.05 that is 10 of 200, and chance adds up to two standard deviations.
fn assert_few_fail<G: Served>(accounts: usize, games: usize) {
    let night = Night::honest::<G>(accounts, games);
    let codes = (0..nights(200)).map(|seed| audit(&night.log::<G>(seed), "--alpha 0.05"));
    let (mut failed, mut by_play) = (0.0, 0);
    for (rows, code) in codes {
        failed += f64::from(code != 0);
        by_play += u64::from(!accused(&rows).is_empty());
    }
    println!("| {} | {accounts} | {games} | {failed} of {} | {by_play} |", G::NAME, nights(200));
    let expected = 0.05 * nights(200) as f64;
    assert!(failed <= expected + 2.0 * (0.95 * expected).sqrt());
}

#[test]
#[ignore = "takes minutes; `scripts/check cheats` runs it"]
fn honest_nights_of_doudizhu_seldom_fail() {
    assert_few_fail::<Doudizhu>(22, 60);
}

#[test]
#[ignore = "takes minutes; `scripts/check cheats` runs it"]
fn honest_nights_of_zhajinhua_seldom_fail() {
    assert_few_fail::<Zhajinhua>(22, 500);
}
