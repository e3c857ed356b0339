//! A server's night: seating some accounts, and logging their games with names and times.

use kibitzer::{Beast, Bridge, ContractBridge, Doudizhu, Playable, Seat, Table, Zhajinhua};
use serde_json::{Value, json};

use crate::accounts::{Account, Cheat, Friend, Style};
use crate::dice::Dice;

/// The first minute of 2027.
const START: u64 = 1_798_761_600_000;

pub trait Served: Playable {
    /// From the strongest down. The first is rare, since it is slow.
    const STYLES: &[Style];

    fn are_opponents(_table: &Table<Self>, _one: Seat, _other: Seat) -> bool {
        true
    }
}

const fn styles(strongest: &'static str, strong: &'static str) -> [Style; 11] {
    [
        Style::Like(strongest, 0.0),
        Style::Like(strong, 0.0),
        Style::Like("greedy", 0.0),
        Style::Like(strong, 0.1),
        Style::Like("greedy", 0.1),
        Style::Like("search:10", 0.0),
        Style::Like("greedy", 0.4),
        Style::Like("random", 0.0),
        Style::FirstMove,
        Style::LastMove,
        Style::SecondBest,
    ]
}

impl Served for Doudizhu {
    const STYLES: &[Style] = &styles("expert", "expert:0");

    fn are_opponents(table: &Table<Self>, one: Seat, other: Seat) -> bool {
        table.view(one).unwrap().landlord().is_some_and(|landlord| [one, other].contains(&landlord))
    }
}

impl Served for Zhajinhua {
    const STYLES: &[Style] = &styles("search", "expert");
}

impl Served for Beast {
    const STYLES: &[Style] = &styles("expert:1000", "expert:0");
}

impl Served for Bridge {
    const STYLES: &[Style] = &styles("expert", "expert:0");
}

/// The others would bid at random, and their judge values no calls.
impl Served for ContractBridge {
    const STYLES: &[Style] = &[
        Style::Like("expert", 0.0),
        Style::Like("expert:0", 0.0),
        Style::Like("greedy", 0.0),
        Style::Like("search:100", 0.0),
    ];
}

#[derive(Clone, Default)]
pub struct Night(pub Vec<Account>);

impl Night {
    /// One account has the strongest style, and the others take the rest in turn. Every fifth has a friend, with whom it
    /// plays as many games again.
    pub fn honest<G: Served>(accounts: usize, games: usize) -> Self {
        let account = |place: usize| Account {
            name: format!("u{place}"),
            style: G::STYLES[if place == 0 { 0 } else { 1 + (place - 1) % (G::STYLES.len() - 1) }],
            cheat: None,
            games,
            friend: (place % 5 == 1)
                .then_some(((3 * place + 2) % accounts, games))
                .filter(|(friend, _)| *friend != place),
            unsteadiness: 0.3 + 0.1 * (place % 7) as f64,
        };
        Self((0..accounts).map(account).collect())
    }

    /// Adds an account that cheats in so many games. One that needs a friend gets a new one, and as many games without it.
    pub fn add(&mut self, name: &str, style: Style, cheat: Cheat, games: usize) {
        let account = Account {
            name: name.to_owned(),
            style,
            cheat: Some(cheat),
            games,
            friend: None,
            unsteadiness: 0.5,
        };
        if let Cheat::Gives(_) | Cheat::SeesWithFriend(_) = cheat {
            self.0.push(Account { friend: Some((self.0.len() + 1, games)), ..account.clone() });
            self.0.push(Account { name: format!("friend of {name}"), cheat: None, ..account });
        } else {
            self.0.push(account);
        }
    }

    /// Each is the places of its accounts, by seat. Seats that would stay empty go to honest accounts.
    fn tables(&self, seats: usize, dice: &mut Dice) -> Vec<Vec<usize>> {
        let mut tables = Vec::new();
        let mut waiting = Vec::new();
        for (place, account) in self.0.iter().enumerate() {
            waiting.extend(std::iter::repeat_n(place, account.games));
            if let Some((friend, games)) = account.friend {
                tables.extend(std::iter::repeat_n(vec![place, friend], games));
            }
        }
        dice.shuffle(&mut waiting);
        let mut first_open = 0;
        for place in waiting {
            first_open += tables[first_open..].iter().take_while(|table| table.len() == seats).count();
            match tables[first_open..].iter_mut().find(|table| table.len() < seats && !table.contains(&place))
            {
                Some(table) => table.push(place),
                None => tables.push(vec![place]),
            }
        }
        for table in &mut tables {
            while table.len() < seats {
                let place = dice.below(self.0.len());
                table.extend((self.0[place].cheat.is_none() && !table.contains(&place)).then_some(place));
            }
            dice.shuffle(table);
        }
        dice.shuffle(&mut tables);
        tables
    }

    fn game<G: Served>(&self, mut table: Table<G>, seated: &[usize], dice: &mut Dice) -> Value {
        let mut record: Value = serde_json::from_str(&table.to_json()).unwrap();
        let (seats, mut time, mut moves) = (table.position().seats(), START, Vec::new());
        while let Some(seat) = table.to_act() {
            let account = &self.0[seated[seat.index()]];
            let friend =
                match account.friend.and_then(|(friend, _)| seated.iter().position(|&other| other == friend))
                {
                    None => Friend::Away,
                    Some(place) if G::are_opponents(&table, seat, seats[place]) => Friend::Opponent,
                    Some(_) => Friend::Partner,
                };
            let legal = table.legal();
            let choice =
                if let [forced] = legal[..] { forced } else { account.choose(&table, &legal, friend, dice) };
            time += account.milliseconds(legal.len(), dice);
            moves.push(json!({"move": choice.to_string(), "time": time}));
            table.play(choice).unwrap();
        }
        let names =
            seats.iter().zip(seated).map(|(seat, &place)| (seat.to_string(), json!(self.0[place].name)));
        json!({
            "game": G::NAME,
            "rules": record["rules"].take(),
            "players": Value::from_iter(names),
            "deal": record["events"][0].take(),
            "moves": moves,
        })
    }

    /// Under the default rules.
    pub fn log<G: Served>(&self, seed: u64) -> String {
        let mut dice = Dice::new(seed);
        let deal = |index| Table::<G>::deal(Default::default(), seed, index);
        let tables = self.tables(deal(0).position().seats().len(), &mut dice);
        (0..)
            .zip(tables)
            .map(|(index, seated)| format!("{}\n", self.game(deal(index), &seated, &mut dice)))
            .collect()
    }
}
