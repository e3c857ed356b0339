//! `expert` after the auctions of real boards, whose systems are not its own.

use std::env;
use std::path::Path;

use kibitzer::{ContractBridge, Forfeit, Game, Judge, Player, Position, Record, Rng, Table, View, player};

use crate::size;

type Move = <ContractBridge as Game>::Move;

/// One board in so many is played at the usual effort, and the others at a low one.
const BOARDS_TO_A_FULL_ONE: usize = 3;

/// The position at the opening lead, if the board has a contract.
fn after_auction(record: &Record) -> Option<Position<ContractBridge>> {
    let mut positions = (1..).map_while(|event| record.position::<ContractBridge>(event).ok());
    positions
        .find(|position| position.legal().iter().all(|choice| choice.to_string() != "pass"))
        .filter(|position| position.to_act().is_some())
}

/// Plays a position out when it is asked for a move, since only a table hands out chance.
struct Board<'a> {
    position: Position<ContractBridge>,
    player: &'a str,
    tricks_lost: f64,
}

impl Player<ContractBridge> for Board<'_> {
    fn choose(&mut self, _: &View<ContractBridge>, legal: &[Move], rng: &mut Rng) -> Result<Move, Forfeit> {
        let mut expert = player::<ContractBridge>(self.player).unwrap();
        while let Some(seat) = self.position.to_act() {
            let card = expert.choose(&self.position.view(seat).unwrap(), &self.position.legal(), rng)?;
            let values = self.position.values(Judge::solver()).unwrap();
            let most = values.iter().filter_map(|&(_, value)| value).fold(0.0, f64::max);
            self.tricks_lost += most - values.iter().find(|&&(other, _)| other == card).unwrap().1.unwrap();
            self.position.play(card).unwrap();
        }
        Ok(legal[0])
    }
}

#[test]
#[ignore = "takes minutes; `scripts/check strength` runs it"]
fn expert_plays_on_after_real_auctions() {
    let Some(shared) = env::var_os("KIBITZER_SHARED") else {
        return println!("SKIPPED expert_plays_on_after_real_auctions: KIBITZER_SHARED is not set");
    };
    let records = kibitzer::read(Path::new(&shared).join("records")).map(Result::unwrap);
    let positions = records.filter_map(|record| after_auction(&record)).take(size(1000) as usize);
    let (mut boards, mut losses) = (0, Vec::new());
    for position in positions {
        let is_full = boards % BOARDS_TO_A_FULL_ONE == 0;
        let mut board =
            Board { position, player: if is_full { "expert" } else { "expert:8" }, tricks_lost: 0.0 };
        Table::deal(Default::default(), 2026, boards as u64).ask(&mut board).unwrap();
        losses.extend(is_full.then_some(board.tricks_lost));
        boards += 1;
    }
    let count = losses.len() as f64;
    let mean = losses.iter().sum::<f64>() / count;
    let margin = 1.96 * losses.iter().map(|loss| (loss - mean).powi(2)).sum::<f64>().sqrt() / count;
    println!("It played {boards} boards, and lost {mean:.2} ± {margin:.2} tricks on each of {count}.");
    assert!(mean - margin < 1.6);
}
