//! The parts of `expert`'s strength at Dou Dizhu that a match does not show.

use kibitzer::doudizhu::Move;
use kibitzer::{Doudizhu, Forfeit, Greedy, Player, Rng, Table, View, duel, player};

use crate::size;

/// It bids, grabs and doubles as `greedy` does.
struct WithGreedyBids(Box<dyn Player<Doudizhu> + Send>);

impl Player<Doudizhu> for WithGreedyBids {
    fn choose(&mut self, view: &View<Doudizhu>, legal: &[Move], rng: &mut Rng) -> Result<Move, Forfeit> {
        let is_before_play = legal.iter().any(|choice| matches!(choice, Move::Bid(_) | Move::Times(_)));
        if is_before_play { Greedy.choose(view, legal, rng) } else { self.0.choose(view, legal, rng) }
    }
}

/// Bids are not searched, so those of `expert:0` are those of `expert`.
#[test]
#[ignore = "takes a minute; `scripts/check strength` runs it"]
fn expert_gains_by_its_own_bids() {
    for preset in ["standard", "app"] {
        let (mut own, mut other) = (player("expert:0").unwrap(), WithGreedyBids(player("expert:0").unwrap()));
        let result = duel::<Doudizhu>(preset.parse().unwrap(), 2026, 0..size(4000), &mut *own, &mut other);
        let (least, most) = result.points_interval.unwrap();
        println!("Under {preset}, its bids gain {least:+.2} to {most:+.2} points from those of greedy.");
        assert!(most > 0.0);
    }
}

/// For each deal, whether a peasant wins beside `greedy`, against a landlord who is `greedy` too.
fn wins_as_partner(name: &str) -> Vec<f64> {
    let mut peasant = player::<Doudizhu>(name).unwrap();
    let wins = |index: u64| {
        let mut table = Table::<Doudizhu>::deal("douzero".parse().unwrap(), 2026, index);
        let landlord = table.to_act().unwrap();
        let own = (landlord.index() + 1 + index as usize % 2) % 3;
        while let Some(seat) = table.to_act() {
            let asked = if seat.index() == own { table.ask(&mut *peasant) } else { table.ask(&mut Greedy) };
            asked.unwrap();
        }
        f64::from(table.scores().unwrap()[own] > 0)
    };
    (0..size(2000)).map(wins).collect()
}

#[test]
#[ignore = "takes minutes; `scripts/check strength` runs it"]
fn expert_is_a_better_partner_to_greedy_than_search() {
    let [of_expert, of_search] = ["expert", "search"].map(wins_as_partner);
    let [expert, search] = [&of_expert, &of_search].map(|wins| wins.iter().sum::<f64>() / wins.len() as f64);
    let differing = of_expert.iter().zip(&of_search).filter(|(one, other)| one != other).count();
    let margin = 1.96 * (differing as f64).sqrt() / of_expert.len() as f64;
    println!(
        "Beside greedy, expert wins {expert:.3} and search {search:.3}. The margin of the gap is {margin:.3}."
    );
    assert!(expert > search);
}
