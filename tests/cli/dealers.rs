//! Dealers, fair and faulty, who write their deals as move lists without moves.

use serde_json::{Map, Value, json};

use crate::shuffles::{self, Deck, Dice};

/// A kind of deal that the audit takes as one group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Bridge,
    ContractBridge,
    Beast,
    Doudizhu { suits: bool, kitty: bool },
}

pub const DOUDIZHU: Layout = Layout::Doudizhu { suits: true, kitty: true };

pub const LAYOUTS: [Layout; 7] = [
    Layout::Bridge,
    Layout::ContractBridge,
    Layout::Beast,
    DOUDIZHU,
    Layout::Doudizhu { suits: false, kitty: true },
    Layout::Doudizhu { suits: true, kitty: false },
    Layout::Doudizhu { suits: false, kitty: false },
];

const SUITS: [&str; 4] = ["C", "D", "H", "S"];
const COMPASS: [&str; 4] = ["N", "E", "S", "W"];
const PLAYERS: [&str; 3] = ["P1", "P2", "P3"];
const ANIMALS: [&str; 8] = ["rat", "cat", "dog", "wolf", "leopard", "tiger", "lion", "elephant"];

impl Layout {
    pub fn game(self) -> &'static str {
        match self {
            Self::Bridge => "bridge",
            Self::ContractBridge => "contract-bridge",
            Self::Beast => "beast",
            Self::Doudizhu { .. } => "doudizhu",
        }
    }

    /// The fewest deals on which every test runs.
    pub fn least_deals(self) -> usize {
        match self {
            Self::Bridge | Self::ContractBridge => 20,
            Self::Beast => 80,
            Self::Doudizhu { .. } => 90,
        }
    }

    fn sorted_deck(self) -> Deck {
        match self {
            Self::Bridge | Self::ContractBridge => 0..52,
            Self::Beast => 0..16,
            Self::Doudizhu { .. } => 0..54,
        }
        .collect()
    }

    fn spell(self, card: usize) -> String {
        match self {
            Self::Bridge => format!("{}{}", SUITS[card / 13], card % 13 + 1),
            Self::ContractBridge => format!("{}{}", SUITS[card / 13], &"23456789TJQKA"[card % 13..][..1]),
            Self::Beast => format!("{}_{}", ["red", "black"][card % 2], ANIMALS[card / 2]),
            Self::Doudizhu { .. } if card >= 52 => ["B", "R"][card - 52].to_owned(),
            Self::Doudizhu { suits, .. } => {
                format!("{}{}", if suits { SUITS[card % 4] } else { "" }, &"3456789TJQKA2"[card / 4..][..1])
            }
        }
    }

    /// Deals in blocks, kitty last. The bridge dealer, and the seat with 20 cards, move on with each `turn`.
    fn deal(self, deck: &[usize], turn: usize) -> Value {
        let cards: Vec<String> = deck.iter().map(|&card| self.spell(card)).collect();
        let compass = |offset: usize| COMPASS[(turn + offset) % 4];
        let bridge_hands = || -> Map<_, _> {
            cards.chunks(13).zip(1..).map(|(hand, offset)| (compass(offset).into(), json!(hand))).collect()
        };
        match self {
            Self::Bridge => json!({"dealer": compass(0), "leader": compass(1), "hands": bridge_hands()}),
            Self::ContractBridge => {
                json!({"dealer": compass(0), "vulnerable": "None", "hands": bridge_hands()})
            }
            Self::Beast => json!({"board": cards}),
            Self::Doudizhu { kitty, .. } => {
                let mut blocks: Vec<String> = cards.chunks(17).map(|block| block.join(" ")).collect();
                if !kitty {
                    blocks[turn % 3] = format!("{} {}", blocks[turn % 3], blocks[3]);
                }
                let hands = json!({"P1": blocks[0], "P2": blocks[1], "P3": blocks[2]});
                let rest = if kitty { json!(blocks[3]) } else { json!([]) };
                json!({"first": PLAYERS[turn % 3], "hands": hands, "kitty": rest})
            }
        }
    }

    fn record(self, deck: &[usize], turn: usize) -> Value {
        let mut record =
            json!({"game": self.game(), "deal": self.deal(deck, turn), "moves": [], "stop": "dealt"});
        if let Self::Doudizhu { kitty: false, .. } = self {
            record["rules"] = json!("rlcard");
        }
        record
    }
}

#[derive(Clone, Copy)]
pub struct Dealer {
    pub layout: Layout,
    shuffle: fn(Deck, &mut Dice) -> Deck,
    /// Whether it shuffles what it dealt last, and not a sorted deck.
    reuses_deck: bool,
}

impl Dealer {
    const fn new(layout: Layout, shuffle: fn(Deck, &mut Dice) -> Deck) -> Self {
        Self { layout, shuffle, reuses_deck: false }
    }

    pub const fn fair(layout: Layout) -> Self {
        Self::new(layout, shuffles::fair)
    }

    const fn reusing_deck(self) -> Self {
        Self { reuses_deck: true, ..self }
    }

    pub fn records(self, seed: u64, deals: usize) -> Vec<Value> {
        let (mut dice, sorted) = (Dice::new(seed), self.layout.sorted_deck());
        // A reused deck starts well mixed, so that the first deals do not give the dealer away.
        let mut deck = if self.reuses_deck { shuffles::fair(sorted.clone(), &mut dice) } else { Deck::new() };
        let deal = |turn| {
            deck = (self.shuffle)(if self.reuses_deck { &deck } else { &sorted }.clone(), &mut dice);
            self.layout.record(&deck, turn)
        };
        (0..deals).map(deal).collect()
    }
}

pub const ROUNDED_DRAW: Dealer = Dealer::new(DOUDIZHU, shuffles::rounded_draw);
pub const SWAP_WITH_ANY: Dealer = Dealer::new(Layout::Beast, shuffles::swap_with_any_of::<16>);
pub const BOMB_SEEKER: Dealer = Dealer::new(DOUDIZHU, shuffles::again_if_no_bomb);

/// Each fault, its dealer, and the number of deals in which the audit must catch it.
pub const FAULTS: [(&str, Dealer, usize); 11] = [
    ("rounded draw", ROUNDED_DRAW, 150),
    ("rounded draw, rotating dealer", Dealer::new(Layout::Bridge, shuffles::rounded_draw), 300),
    ("swap with any, sorted board", SWAP_WITH_ANY, 1100),
    ("swap with any, previous board", SWAP_WITH_ANY.reusing_deck(), 1100),
    ("swap with the first 15", Dealer::new(Layout::Beast, shuffles::swap_with_any_of::<15>), 350),
    ("Sattolo", Dealer::new(Layout::Beast, shuffles::sattolo), 200),
    ("Sattolo", Dealer::new(DOUDIZHU, shuffles::sattolo), 3000),
    ("three riffles", Dealer::new(Layout::Bridge, shuffles::riffles::<3>), 40),
    (
        "tricks riffled twice",
        Dealer::new(Layout::ContractBridge, shuffles::riffled_tricks).reusing_deck(),
        2000,
    ),
    ("second shuffle if no bomb", BOMB_SEEKER, 400),
    ("16-bit seeds", Dealer::new(Layout::ContractBridge, shuffles::seeded_with_16_bits), 1000),
];
