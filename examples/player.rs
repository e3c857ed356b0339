//! A Dou Dizhu player in Rust, matched against two built-in ones: `cargo run --example player`.

use kibitzer::doudizhu::Move;
use kibitzer::{Doudizhu, Error, Forfeit, Greedy, MatchResult, Player, Random, Rng, View};

/// Sheds as many cards as it can, but leaves its partner's plays alone.
struct Shedder;

impl Player<Doudizhu> for Shedder {
    fn choose(&mut self, view: &View<Doudizhu>, legal: &[Move], _: &mut Rng) -> Result<Move, Forfeit> {
        let is_peasant = |seat| Some(seat) != view.landlord();
        if is_peasant(view.seat()) && view.to_beat().is_some_and(|(seat, ..)| is_peasant(seat)) {
            return Ok(Move::Pass);
        }
        let size = |choice: &Move| if let Move::Play(cards) = choice { cards.len() } else { 0 };
        // Of equals, `max_by_key` takes the last, so going backwards finds the lowest.
        legal.iter().rev().copied().max_by_key(size).ok_or_else(|| Forfeit::new("there is no move"))
    }
}

/// Plays the first 500 deals of seed 1 from both sides.
fn against(opponent: &mut dyn Player<Doudizhu>) -> Result<MatchResult, Error> {
    Ok(kibitzer::duel::<Doudizhu>("douzero".parse()?, 1, 0..500, &mut Shedder, opponent))
}

fn main() -> Result<(), Error> {
    for (name, result) in [("random", against(&mut Random)?), ("greedy", against(&mut Greedy)?)] {
        println!("Against {name} it wins {:.1}% of {} games.", 100.0 * result.win_rate, result.games);
    }
    Ok(())
}

#[test]
fn it_is_stronger_than_random_and_weaker_than_greedy() -> Result<(), Error> {
    let (easy, hard) = (against(&mut Random)?, against(&mut Greedy)?);
    assert_eq!((easy.games, easy.forfeits, hard.forfeits), (1000, 0, 0));
    assert!(easy.win_interval.is_some_and(|(low, _)| low > 0.5), "{easy:?}");
    assert!(hard.win_interval.is_some_and(|(_, high)| high < 0.5), "{hard:?}");
    main()
}
