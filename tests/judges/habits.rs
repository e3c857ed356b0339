//! Bots of one habit each at Zha Jin Hua. `expert` must lose to none, and its reviews must tell the loser of a match.

use kibitzer::cards::{CardSet, Rank, Suit};
use kibitzer::zhajinhua::{Move, Rules};
use kibitzer::{Forfeit, Judge, Player, Rng, Table, View, Zhajinhua, duel, player};

use crate::{review_of, size};

/// The moves that a habit may wish for. One that the rules do not allow is a call.
#[derive(Clone, Copy)]
enum Wish {
    Look,
    Fold,
    Call,
    RaiseLeast,
    RaiseMost,
    Compare,
}

#[derive(Clone, Copy)]
pub struct Habit {
    name: &'static str,
    wish: fn(&View<Zhajinhua>) -> Wish,
}

fn has_pair(hand: CardSet) -> bool {
    Rank::all().any(|rank| (hand & CardSet::of_rank(rank)).len() > 1)
}

fn has_flush(hand: CardSet) -> bool {
    Suit::all().any(|suit| hand.in_suit(suit) == hand)
}

/// It looks at once, and then does one thing with a pair or a flush, and another without.
fn by_hand(view: &View<Zhajinhua>, if_good: Wish, if_bad: Wish) -> Wish {
    view.hand().map_or(Wish::Look, |hand| if has_pair(hand) || has_flush(hand) { if_good } else { if_bad })
}

/// The network of `expert` meets habits like the first six in its training, and never the others.
pub const HABITS: [Habit; 12] = [
    Habit { name: "calls blind", wish: |_| Wish::Call },
    Habit { name: "raises blind", wish: |_| Wish::RaiseMost },
    Habit { name: "compares blind", wish: |_| Wish::Compare },
    Habit { name: "looks and calls", wish: |view| by_hand(view, Wish::Call, Wish::Call) },
    Habit { name: "looks and raises", wish: |view| by_hand(view, Wish::RaiseMost, Wish::RaiseMost) },
    Habit { name: "raises a good hand, or folds", wish: |view| by_hand(view, Wish::RaiseMost, Wish::Fold) },
    Habit { name: "looks and compares", wish: |view| by_hand(view, Wish::Compare, Wish::Compare) },
    Habit { name: "compares a good hand, or folds", wish: |view| by_hand(view, Wish::Compare, Wish::Fold) },
    Habit { name: "raises only a bad hand", wish: |view| by_hand(view, Wish::Call, Wish::RaiseMost) },
    Habit { name: "raises blind by 1", wish: |_| Wish::RaiseLeast },
    Habit {
        name: "folds to a raise",
        wish: |view| if view.stake() > 1 { by_hand(view, Wish::Call, Wish::Fold) } else { Wish::Call },
    },
    Habit {
        name: "looks in the fourth round",
        wish: |view| if view.round() < 4 { Wish::RaiseLeast } else { by_hand(view, Wish::Call, Wish::Fold) },
    },
];

impl Player<Zhajinhua> for Habit {
    fn choose(&mut self, view: &View<Zhajinhua>, legal: &[Move], _: &mut Rng) -> Result<Move, Forfeit> {
        let mut raises = legal.iter().copied().filter(|choice| matches!(choice, Move::Raise(_)));
        let choice = match (self.wish)(view) {
            Wish::Look => Some(Move::Look),
            Wish::Fold => Some(Move::Fold),
            Wish::Call => None,
            Wish::RaiseLeast => raises.next(),
            Wish::RaiseMost => raises.next_back(),
            Wish::Compare => legal.iter().copied().find(|choice| matches!(choice, Move::Compare(_))),
        };
        Ok(choice.unwrap_or(Move::Call))
    }
}

/// Switches such as `seats=3 rounds=5`.
pub fn rules_of(switches: &str) -> Rules {
    let settings = switches.split(' ').map(|switch| switch.split_once('=').unwrap());
    settings.fold(Rules::default(), |rules, (switch, value)| rules.with(switch, value).unwrap())
}

const TABLES: [&str; 11] = [
    "seats=2",
    "seats=4",
    "seats=6",
    "seats=2 max_stake=20 rounds=20",
    "seats=3 max_stake=10 compare_from=4",
    "seats=3 rounds=100",
    "seats=5 max_stake=2 rounds=4 compare_from=1",
    "seats=4 max_stake=1 a23=second special_235=false",
    "seats=2 max_stake=50",
    "seats=6 rounds=1",
    "seats=3 max_stake=100 rounds=100",
];

#[test]
#[ignore = "takes a minute; `scripts/check strength` runs it"]
fn expert_gains_from_every_habit() {
    let mut expert = player::<Zhajinhua>("expert").unwrap();
    let mut failures = Vec::new();
    for switches in TABLES {
        let mut least = (f64::INFINITY, "");
        for mut habit in HABITS {
            let result = duel(rules_of(switches), 2026, 0..size(4000), &mut *expert, &mut habit);
            let (chips, (_, at_most)) = (result.points.unwrap(), result.points_interval.unwrap());
            least = if chips < least.0 { (chips, habit.name) } else { least };
            failures
                .extend((at_most < 0.0).then(|| format!("{switches}: {chips:+.2} from `{}`", habit.name)));
        }
        println!("| `{switches}` | {:+.2} | {} |", least.0, least.1);
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
#[ignore = "takes minutes; `scripts/check strength` runs it"]
fn expert_gains_from_every_built_in_player() {
    let mut expert = player::<Zhajinhua>("expert").unwrap();
    let mut failures = Vec::new();
    for switches in TABLES {
        for (name, deals) in [("greedy", 40_000), ("search", 1000)] {
            let mut rival = player(name).unwrap();
            let result = duel(rules_of(switches), 2026, 0..size(deals), &mut *expert, &mut *rival);
            let chips = result.points.unwrap();
            println!("`{switches}`: {chips:+.2} from `{name}`");
            failures.extend((chips <= 0.0).then_some((switches, name)));
        }
    }
    assert!(failures.is_empty(), "{failures:?}");
}

/// What the review charges each of two players for a game.
fn costs_in_match(players: [&mut dyn Player<Zhajinhua>; 2], deals: u64) -> [f64; 2] {
    let mut costs = [0.0; 2];
    for (index, first_seat) in (0..deals).flat_map(|index| [(index, 0), (index, 1)]) {
        let mut table = Table::deal(rules_of("seats=2"), 2026, index);
        while let Some(seat) = table.to_act() {
            table.ask(&mut *players[seat.index() ^ first_seat]).unwrap();
        }
        for reviewed in review_of(&table, Judge::expert()) {
            costs[reviewed.chooser.index() ^ first_seat] += reviewed.cost().unwrap();
        }
    }
    costs.map(|cost| cost / (2 * deals) as f64)
}

/// A match is clear if its whole interval lies beyond a chip a game. Closer ones can be rated either way, since a cost is
/// counted against the rivals that the judge expects.
#[test]
#[ignore = "takes minutes; `scripts/check judges` runs it"]
fn a_review_does_not_rate_a_clear_loser_above_the_winner() {
    let (deals, mut clear, mut failures) = (size(2000), 0, Vec::new());
    for name in ["random", "greedy", "search:200", "expert"] {
        let mut own = player(name).unwrap();
        for mut habit in HABITS {
            let (least, most) =
                duel(rules_of("seats=2"), 2026, 0..deals, &mut *own, &mut habit).points_interval.unwrap();
            let [cost, others] = costs_in_match([&mut *own, &mut habit], deals);
            let finding = format!(
                "{name} won {least:+.2} to {most:+.2} from `{}`, at {cost:.2} to {others:.2}",
                habit.name
            );
            println!("{finding}");
            let is_clear = least > 1.0 || most < -1.0;
            clear += usize::from(is_clear);
            failures.extend((is_clear && (least > 0.0) != (cost < others)).then_some(finding));
        }
    }
    println!("{clear} matches were clear.");
    assert!(clear > HABITS.len() && failures.is_empty(), "{failures:#?}");
}
