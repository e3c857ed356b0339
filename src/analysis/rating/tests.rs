//! Ratings of made-up results, whose true strengths are known.

use super::games::{Games, Played};
use super::league::League;
use crate::chance::{Chance, Rng};
use crate::games::{beast::Beast, contract_bridge::ContractBridge, doudizhu::Doudizhu};
use crate::rulebook::{About, Playable};

fn uniform(rng: &mut Rng) -> f64 {
    (rng.next_word() >> 11) as f64 / 2_f64.powi(53)
}

fn chance(lead: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-lead / 400.0))
}

fn league<G: Playable>(players: usize, games: &[Played]) -> League {
    let names = (0..players).map(|player| format!("{player:04}")).collect();
    League::of(Games::new(About::of::<G>(), names, vec![String::new()], games.to_vec()))
}

fn duel(deal: u64, first: u32, second: u32, first_wins: bool) -> Played {
    let score = if first_wins { 1 } else { -1 };
    Played {
        deal,
        players: [first, second, 0, 0, 0, 0],
        sides: Some([0, 1, 0, 0, 0, 0]),
        scores: [score, -score, 0, 0, 0, 0],
        seats: 2,
        ..Played::default()
    }
}

fn table(deal: u64, [north_south, east_west]: [u32; 2], score: i64) -> Played {
    Played {
        deal,
        players: [north_south, east_west, north_south, east_west, 0, 0],
        sides: Some([0, 1, 0, 1, 0, 0]),
        scores: [score, -score, score, -score, 0, 0],
        seats: 4,
        ..Played::default()
    }
}

/// The share of 1,000 intervals that cover the true rating. The landlord has an advantage of 120 points, some players
/// play far more than others, and the strong are landlord more often. Each deal is logged `copies` times.
fn coverage(copies: usize) -> f64 {
    let mut rng = Chance::new(1, copies as u64).for_deal();
    let mut covered = 0;
    for _ in 0..50 {
        let mut strengths: Vec<f64> = (0..20).map(|_| 600.0 * uniform(&mut rng)).collect();
        let mean = strengths.iter().sum::<f64>() / 20.0;
        strengths.iter_mut().for_each(|strength| *strength -= mean);
        let mut games = Vec::new();
        while games.len() < 2000 * copies {
            let mut seats = [(); 3].map(|()| (20.0 * uniform(&mut rng).powf(1.7)) as usize);
            if seats[0] == seats[1] || seats[1] == seats[2] || seats[0] == seats[2] {
                continue;
            }
            if strengths[seats[1]] > strengths[seats[0]] && rng.below(2) == 0 {
                seats.swap(0, 1);
            }
            let [landlord, first, second] = seats.map(|player| strengths[player]);
            let stake =
                if uniform(&mut rng) < chance(landlord + 120.0 - (first + second) / 2.0) { 1 } else { -1 };
            let [landlord, first, second] = seats.map(|player| player as u32);
            let played = Played {
                deal: games.len() as u64,
                players: [landlord, first, second, 0, 0, 0],
                sides: Some([0, 1, 1, 0, 0, 0]),
                scores: [2 * stake, -stake, -stake, 0, 0, 0],
                seats: 3,
                ..Played::default()
            };
            games.extend(vec![played; copies]);
        }
        for player in league::<Doudizhu>(20, &games).players {
            let (low, high) = player.rating.unwrap().interval.unwrap();
            covered += u32::from((low..high).contains(&strengths[player.name.parse::<usize>().unwrap()]));
        }
    }
    f64::from(covered) / 1000.0
}

#[test]
fn intervals_cover_the_true_ratings_also_when_games_share_a_deal() {
    for copies in [1, 3] {
        let coverage = coverage(copies);
        println!("{copies} of each game: {coverage}");
        assert!((0.92..=0.98).contains(&coverage), "{coverage} with {copies} of each game");
    }
}

#[test]
fn three_wins_in_four_from_either_seat_are_191_points() {
    let games: Vec<Played> = (0..8000)
        .map(
            |game| {
                if game % 2 == 0 { duel(game, 0, 1, game % 8 > 0) } else { duel(game, 1, 0, game % 8 == 1) }
            },
        )
        .collect();
    let league = league::<Beast>(2, &games);
    // 400 log₁₀ 3 is 190.85.
    let [better, worse] = [0, 1].map(|place| league.players[place].rating.unwrap().mean);
    assert!((better - 95.42).abs() < 0.1 && (better + worse).abs() < 1e-3, "{better} {worse}");
    assert!(league.advantages[0].1.mean.abs() < 1e-3);
    assert_eq!(league.players[0].overall.win_rate(), Some(0.75));
}

#[test]
fn an_unbeaten_player_stays_finite_and_groups_that_never_met_are_counted() {
    let games = [
        duel(0, 0, 1, true),
        duel(1, 1, 0, false),
        duel(2, 2, 3, true),
        duel(3, 3, 4, true),
        duel(4, 5, 5, true),
    ];
    let league = league::<Beast>(6, &games);
    let player = |name: &str| league.players.iter().find(|player| player.name == name).unwrap();
    assert!((50.0..400.0).contains(&player("0000").rating.unwrap().mean));
    assert_eq!(["0000", "0002", "0005"].map(|name| player(name).group), [Some(2), Some(1), None]);
    assert_eq!(league.groups, 2);
}

#[test]
fn in_contract_bridge_a_side_that_loses_less_than_the_other_table_wins() {
    let games: Vec<Played> =
        (0..10).flat_map(|deal| [table(deal, [1, 0], -420), table(deal, [0, 1], -450)]).collect();
    let league = league::<ContractBridge>(2, &games);
    assert_eq!((&*league.players[0].name, league.players[0].overall.win_rate()), ("0001", Some(1.0)));
}

#[test]
fn intervals_by_trials_cover_the_true_ratings_in_clubs_that_seldom_meet() {
    let mut rng = Chance::new(2, 0).for_deal();
    let normal = |_| (0..12).map(|_| uniform(&mut rng)).sum::<f64>() - 6.0;
    let strengths: Vec<f64> = (0..1200).map(normal).map(|normal| 400.0 * normal).collect();
    let mean = strengths.iter().sum::<f64>() / 1200.0;
    let mut games = Vec::new();
    for deal in 0..60_000 {
        let first = rng.below(1200);
        let second = if deal % 100 == 0 { rng.below(1200) } else { first / 10 * 10 + rng.below(10) };
        let first_wins = uniform(&mut rng) < chance(strengths[first] - strengths[second]);
        games.push(duel(deal, first as u32, second as u32, first_wins));
    }
    let mut covered = 0;
    for player in league::<Beast>(1200, &games).players {
        let (low, high) = player.rating.unwrap().interval.unwrap();
        covered +=
            u32::from((low..high).contains(&(strengths[player.name.parse::<usize>().unwrap()] - mean)));
    }
    assert!((1092..=1176).contains(&covered), "{covered} of 1,200");
}

#[test]
fn intervals_cover_the_true_lead_in_a_match_of_imps() {
    // The swings of a board in points, worth 0, 1, 5, 10 and 13 IMPs, which go either way. One more, worth
    // 10 IMPs, goes only to the better team. So that leads by 1 IMP a board, which makes 25 in 48.
    let swings = [0, 0, 0, 30, 30, 180, 180, 450, 750];
    let truth = 4.0 * 400.0 * (25.0_f64 / 23.0).log10() / 2.0;
    let mut rng = Chance::new(3, 0).for_deal();
    let mut covered = 0;
    for _ in 0..1000 {
        let mut games = Vec::new();
        for deal in 0..64 {
            let lead = swings.get(rng.below(10)).map_or(450, |swing| swing * [1, -1][rng.below(2)]);
            games.extend([table(deal, [0, 1], lead), table(deal, [1, 0], 0)]);
        }
        let players = league::<ContractBridge>(2, &games).players;
        let (low, high) =
            players.iter().find(|player| player.name == "0000").unwrap().rating.unwrap().interval.unwrap();
        covered += u32::from((low..high).contains(&truth));
    }
    assert!((920..=980).contains(&covered), "{covered} of 1,000");
}
