//! `kibitzer deal`: the share that it reports, and the hands that it fixes.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::{Folder, Run, assert_mentions, column, events, kibitzer, records, rows};

/// 13 ranks, 6 pairs of suits and 48 other cards.
const CHANCE_OF_A_PAIR: f64 = 3744.0 / 22_100.0;

/// The share, and the two ends of its interval, in a search for pairs.
fn share_of_pairs(seed: u64, limits: &str) -> [f64; 3] {
    let command = format!("deal zhajinhua --seed {seed} --where kind_P1=pair --jobs 1 {limits} -o -");
    let said = String::from_utf8(kibitzer(&command).output().unwrap().stderr).unwrap();
    let percents: Vec<f64> =
        said.split('%').filter_map(|before| before.rsplit([' ', '(']).next()?.parse().ok()).collect();
    let [share, 95.0, low, high, ..] = percents[..] else { panic!("{said}") };
    [share, low, high].map(|percent| percent / 100.0)
}

/// The second search ends at `--tries` about half of the time.
#[test]
fn the_share_is_unbiased_and_its_interval_covers() {
    const SEEDS: u64 = 300;
    for limits in ["-n 3", "-n 3 --tries 15"] {
        let shares: Vec<[f64; 3]> = (0..SEEDS).map(|seed| share_of_pairs(seed, limits)).collect();
        // One share has a standard deviation under 0.14, so this is three standard errors.
        let mean = shares.iter().map(|[share, ..]| share).sum::<f64>() / SEEDS as f64;
        assert!((mean - CHANCE_OF_A_PAIR).abs() < 0.024, "{limits}: {mean}");
        // At a rate of 5%, more than 24 of 300 miss with a chance under 1%.
        let misses =
            shares.iter().filter(|[_, low, high]| !(low..=high).contains(&&CHANCE_OF_A_PAIR)).count();
        assert!(misses <= 24, "{limits}: {misses}");
    }
}

#[test]
fn the_interval_is_the_exact_one() {
    // 15/794, and SciPy's `beta.ppf(0.025, 16, 780)` and `beta.ppf(0.975, 16, 779)`.
    let text =
        kibitzer("deal contract-bridge -n 16 --seed 1 --where spades_S=6 --where hcp_S=5..10").succeeds();
    assert_mentions(
        &text,
        &["16 of 795 deals met the conditions. Of all deals, about 1.89% do (95% interval 1.15% to 3.10%)."],
    );
}

#[test]
fn one_deal_gives_no_share() {
    let text = kibitzer("deal contract-bridge --seed 1 --where spades_S=6").succeeds();
    assert!(text.ends_with(" met the conditions.\n"), "{text}");
}

/// The hands of each deal, by seat.
fn dealt(arguments: &str) -> Vec<Value> {
    let log = kibitzer(&format!("deal {arguments} --seed 1 -o -")).succeeds();
    records(&log).iter().map(|record| events(record)[0]["hands"].clone()).collect()
}

/// The cards of a hand that have a letter, which is a suit or a rank.
fn cards_with(hand: &Value, letter: char) -> Vec<&str> {
    hand.as_array().unwrap().iter().filter_map(Value::as_str).filter(|card| card.contains(letter)).collect()
}

/// Checks that a count is within four standard deviations of what a chance gives.
#[track_caller]
fn assert_as_likely_as(count: usize, of: usize, chance: f64) {
    let mean = of as f64 * chance;
    assert!((count as f64 - mean).abs() < 4.0 * (mean * (1.0 - chance)).sqrt(), "{count} of {of}");
}

#[test]
fn a_dash_is_a_void_and_the_other_cards_are_uniform() {
    let deals = dealt("contract-bridge -n 2000 --hand S=AKQ.-.KJ4.4");
    assert!(deals.iter().all(|hands| cards_with(&hands["S"], 'H').is_empty()));
    let holding = |seat: &str, card: &str| {
        deals.iter().filter(|hands| hands[seat].as_array().unwrap().contains(&card.into())).count()
    };
    assert_eq!(holding("S", "DJ"), 2000);
    // South draws 6 of the 32 free cards that are no hearts, and the others share the rest alike.
    assert_as_likely_as(holding("S", "S2"), 2000, 6.0 / 32.0);
    assert_as_likely_as(holding("S", "CA"), 2000, 6.0 / 32.0);
    assert_as_likely_as(holding("W", "CA"), 2000, 26.0 / 32.0 / 3.0);
    assert_as_likely_as(holding("N", "HA"), 2000, 1.0 / 3.0);
}

#[test]
fn voids_that_no_search_would_find_are_dealt_and_impossible_ones_refused() {
    for hands in dealt("contract-bridge -n 5 --hand N=.-.-.- --hand E=-..-.-") {
        assert_eq!([cards_with(&hands["N"], 'S').len(), cards_with(&hands["E"], 'H').len()], [13, 13]);
    }
    for (arguments, complaint) in [
        ("--hand N=.-.-.- --hand E=A...", "no deal has those voids"),
        ("--hand N=-... --hand N=A...", "N is given SA, and a void in its suit"),
        ("--hand N=-... --where spades_N>0", "no deal can meet spades_N>0 with those hands"),
    ] {
        assert_mentions(&kibitzer(&format!("deal contract-bridge {arguments}")).is_refused(), &[complaint]);
    }
}

#[test]
fn a_whole_hand_deals_the_same_however_its_void_is_typed() {
    assert_eq!(
        dealt("contract-bridge -n 3 --hand S=AKQJ.-.KJ432.5432"),
        dealt("contract-bridge -n 3 --hand S=AKQJ..KJ432.5432")
    );
}

#[test]
fn ranks_leave_the_cards_that_another_hand_names() {
    for hands in dealt("doudizhu -n 20 --hand P1=333 --hand P2=S3") {
        assert_eq!(cards_with(&hands["P1"], '3'), ["H3", "C3", "D3"]);
        assert_eq!(cards_with(&hands["P2"], '3'), ["S3"]);
    }
    assert_eq!(
        dealt("doudizhu -n 3 --hand P1=33 --hand P2=3"),
        dealt("doudizhu -n 3 --hand P1=S3,H3 --hand P2=C3")
    );
    let message = kibitzer("deal doudizhu --hand P1=3333 --hand P2=S3").is_refused();
    assert_mentions(&message, &["--hand: P2=S3: some card is given twice"]);
}

#[test]
fn ranks_of_zha_jin_hua_get_any_suits_alike() {
    let deals = dealt("zhajinhua -n 1600 --hand P1=AAA --hand P2=KQ10");
    let mut trios: BTreeMap<Vec<&str>, usize> = BTreeMap::new();
    for hands in &deals {
        *trios.entry(cards_with(&hands["P1"], 'A')).or_default() += 1;
    }
    assert_eq!(trios.len(), 4);
    for (aces, count) in trios {
        assert_eq!(aces.len(), 3);
        assert_as_likely_as(count, 1600, 0.25);
    }
    let flushes =
        deals.iter().filter(|hands| "SHDC".chars().any(|suit| cards_with(&hands["P2"], suit).len() == 3));
    assert_as_likely_as(flushes.count(), 1600, 1.0 / 16.0);
}

#[test]
fn the_name_of_a_dealing_machines_file_gets_a_warning() {
    for name in ["x.dup", "x.BRI", "x.dlm"] {
        let printed = Folder::new().kibitzer(&format!("deal contract-bridge -o {name}")).exits(0);
        assert_mentions(&printed.err, &[&format!("{name} gets JSON, which is not what its name says")]);
    }
}

/// 17 of 54 cards have both jokers 17 × 16 times in 54 × 53.
#[test]
fn count_gives_the_share_and_keeps_no_deal() {
    let said = kibitzer("deal doudizhu --seed 1 --count --tries 100000 --where holds_P1=BR").succeeds();
    let (met, rest) = said.split_once(" of 100,000 deals met the conditions").unwrap();
    assert_as_likely_as(met.replace(',', "").parse().unwrap(), 100_000, 17.0 * 16.0 / (54.0 * 53.0));
    assert_mentions(rest, &["95% interval"]);
}

#[test]
fn lin_has_the_same_boards_as_pbn() {
    let folder = Folder::new();
    let [lin, pbn] = ["set.lin", "set.pbn"].map(|name| {
        folder.kibitzer(&format!("deal contract-bridge --seed 1 -n 17 -o {name}")).succeeds();
        let table = rows(&folder.kibitzer(&format!("stats {name} --per-game - --deal-columns")).succeeds());
        ["board", "dealer", "vulnerable", "hand_N", "hand_E", "hand_S"]
            .map(|name| column(&table, name).join(" "))
    });
    assert_eq!(lin, pbn);
}
