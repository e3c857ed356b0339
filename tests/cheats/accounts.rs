//! The accounts of a made-up night: how each plays, how long it thinks, and how it cheats.

use kibitzer::{Judge, Playable, Table, player};

use crate::dice::Dice;

/// How many moves a cheat looks into.
const MOVES_PEEKED_AT: usize = 4;
/// In Dou Dizhu that reaches the last few tricks.
const NODES_OF_A_CHEAT: u64 = 2000;

#[derive(Clone, Copy, Debug)]
pub enum Style {
    /// A built-in player, with a share of random moves.
    Like(&'static str, f64),
    /// No judge has trained on these three.
    FirstMove,
    LastMove,
    SecondBest,
}

/// How a cheat uses the cards that it sees.
#[derive(Clone, Copy, Debug)]
pub enum Sight {
    /// It has this player play on in every seat.
    Playout(&'static str),
    Solver,
}

#[derive(Clone, Copy, Debug)]
pub enum Cheat {
    /// In this share of its decisions it takes another move, if the real cards show that one to be better.
    Sees(Sight, f64),
    /// The same in every decision, but only while its friend is at the table.
    SeesWithFriend(Sight),
    /// In this share of its decisions against its friend, it makes one of the worse half of its moves.
    Gives(f64),
    /// It answers in 1.5 s, with a standard deviation of so many milliseconds.
    Clock(f64),
    /// Its times vary like a person's, but not with the choice.
    Blind,
}

#[derive(Clone, Debug)]
pub struct Account {
    pub name: String,
    pub style: Style,
    pub cheat: Option<Cheat>,
    /// The games that it plays with anyone.
    pub games: usize,
    /// Another account by its place, and the games that the two play together besides.
    pub friend: Option<(usize, usize)>,
    /// The standard deviation of the logarithms of its times.
    pub unsteadiness: f64,
}

/// The legal moves, from the best down by the judge that sees only the seat's view.
fn by_value<G: Playable>(table: &Table<G>) -> Vec<G::Move> {
    let mut values = table.position().values(Judge::expert()).unwrap();
    values.sort_by(|one, other| other.1.partial_cmp(&one.1).unwrap());
    values.into_iter().map(|(choice, _)| choice).collect()
}

fn score_after<G: Playable>(before: &Table<G>, choice: G::Move, by: &str) -> i64 {
    let (mut table, mut player) = (before.clone(), player::<G>(by).unwrap());
    table.play(choice).unwrap();
    while table.to_act().is_some() {
        table.ask(&mut *player).unwrap();
    }
    table.scores().unwrap()[before.to_act().unwrap().index()]
}

/// `honest`, unless another move is better in the real deal.
fn peeking<G: Playable>(table: &Table<G>, honest: G::Move, sight: Sight) -> G::Move {
    let values: Vec<(G::Move, Option<f64>)> = match sight {
        Sight::Solver => table.position().values(Judge::solver().with_nodes(NODES_OF_A_CHEAT)).unwrap(),
        Sight::Playout(by) => {
            let others =
                by_value(table).into_iter().filter(|&choice| choice != honest).take(MOVES_PEEKED_AT - 1);
            let valued = |choice| (choice, Some(score_after(table, choice, by) as f64));
            [honest].into_iter().chain(others).map(valued).collect()
        }
    };
    let of_honest = *values.iter().find(|(choice, _)| *choice == honest).unwrap();
    values
        .into_iter()
        .fold(of_honest, |best, next| if best.1.is_some() && next.1 > best.1 { next } else { best })
        .0
}

/// Where an account's friend is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Friend {
    Away,
    Partner,
    Opponent,
}

impl Account {
    fn honest_move<G: Playable>(&self, table: &Table<G>, legal: &[G::Move], dice: &mut Dice) -> G::Move {
        match self.style {
            Style::Like(_, carelessness) if dice.share() < carelessness => legal[dice.below(legal.len())],
            Style::Like(name, _) => table.clone().ask(&mut *player::<G>(name).unwrap()).unwrap(),
            Style::FirstMove => legal[0],
            Style::LastMove => legal[legal.len() - 1],
            Style::SecondBest => by_value(table)[1],
        }
    }

    /// `legal` has several moves.
    pub fn choose<G: Playable>(
        &self,
        table: &Table<G>,
        legal: &[G::Move],
        friend: Friend,
        dice: &mut Dice,
    ) -> G::Move {
        let honest = self.honest_move(table, legal, dice);
        match self.cheat {
            Some(Cheat::Sees(sight, share)) if dice.share() < share => peeking(table, honest, sight),
            Some(Cheat::SeesWithFriend(sight)) if friend != Friend::Away => peeking(table, honest, sight),
            Some(Cheat::Gives(share)) if friend == Friend::Opponent && dice.share() < share => {
                let worse_half = by_value(table).split_off(legal.len().div_ceil(2));
                worse_half[dice.below(worse_half.len())]
            }
            _ => honest,
        }
    }

    /// A person takes longer over more moves.
    pub fn milliseconds(&self, legal_moves: usize, dice: &mut Dice) -> u64 {
        let noise = dice.normal();
        let time = match self.cheat {
            Some(Cheat::Clock(deviation)) => 1500.0 + deviation * noise,
            Some(Cheat::Blind) => 1500.0 * (self.unsteadiness * noise).exp(),
            _ => 1200.0 * (legal_moves as f64).powf(0.25) * (self.unsteadiness * noise).exp(),
        };
        time as u64
    }
}
