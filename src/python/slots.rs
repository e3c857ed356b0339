//! Many games that are stepped together. A slot plays one game after another.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engine::{Form, Table};
use crate::error::{ErrorKind, Result, fail};
use crate::players::{BuiltIn, Spec};
use crate::record::{Header, Stop};
use crate::rulebook::{About, IllegalMove, Observed, Playable, Row};
use crate::seat::Seat;
use crate::words::list;

/// The slots that a thread takes at a time.
const BLOCK: usize = 32;
/// What a log calls the player of a seat that has no opponent.
const LEARNER: &str = "python";

pub(super) struct Order {
    pub slots: usize,
    /// A seat and the name of its player.
    pub opponents: Vec<(String, String)>,
    pub is_logged: bool,
}

/// What a step shows of some slots, but for their observations.
#[derive(Default)]
pub(super) struct Shown {
    pub seats: Vec<i32>,
    pub actions: Vec<i32>,
    /// Where each slot's actions end.
    pub ends: Vec<i32>,
    pub done: Vec<bool>,
    pub rewards: Vec<i64>,
    /// The records of the games that ended.
    pub log: Vec<u8>,
}

impl Shown {
    fn clear(&mut self) {
        self.seats.clear();
        self.actions.clear();
        self.ends.clear();
        self.done.clear();
        self.rewards.clear();
        self.log.clear();
    }

    fn append(&mut self, next: &Self) {
        let earlier_actions = self.actions.len() as i32;
        self.seats.extend(&next.seats);
        self.actions.extend(&next.actions);
        self.ends.extend(next.ends.iter().map(|end| earlier_actions + end));
        self.done.extend(&next.done);
        self.rewards.extend(&next.rewards);
        self.log.extend(&next.log);
    }

    fn lists(&self, slot: usize, action: i64) -> bool {
        let start = slot.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.actions[start as usize..self.ends[slot] as usize].iter().any(|&legal| i64::from(legal) == action)
    }
}

/// Why a step was not taken.
pub(super) struct Refusal {
    pub rule: &'static str,
    pub message: String,
}

/// The work on one block, for any thread to do.
pub(super) type BlockWork<'a> = Box<dyn FnOnce() + Send + 'a>;

pub(super) trait AnySlots: Send + Sync {
    /// Forgets all games, so that each slot starts again with its first index of `seed`.
    fn start_over(&mut self, seed: u64);

    /// Lets the games under way go on, and deals the later ones from `seed`.
    fn change_seed(&mut self, seed: u64);

    /// The first slot whose action is not legal.
    fn first_refused(&self, actions: &[i64]) -> Option<usize>;

    fn refusal(&self, slot: usize, action: i128) -> Refusal;

    /// Once done, these have made the legal `actions`, or without any have moved each slot on to its next game.
    fn tasks<'a>(&'a mut self, actions: Option<&'a [i64]>, observations: &'a mut [i8]) -> Vec<BlockWork<'a>>;

    fn shown(&self) -> Shown;
}

/// What all slots share.
struct Plan<G: Playable> {
    rules: G::Rules,
    seed: u64,
    header: Arc<Header>,
    slots: usize,
    /// The length of an observation.
    width: usize,
    /// By seat.
    opponents: Vec<Option<Spec>>,
    is_logged: bool,
    moves: Vec<G::Move>,
    actions: FxHashMap<G::Move, i32>,
}

/// Two threads never write to one line of the processor's cache.
#[repr(align(128))]
struct Block<G: Playable> {
    first_slot: usize,
    /// Empty until the first reset.
    tables: Vec<Table<G>>,
    shown: Shown,
    /// The buffer for lists of moves.
    legal: Vec<G::Move>,
}

pub(super) struct Slots<G: Playable> {
    plan: Plan<G>,
    blocks: Vec<Block<G>>,
}

fn seat_opponents(
    named: &[(String, String)],
    game: &About,
    seats: &'static [Seat],
) -> Result<Vec<Option<Spec>>> {
    let mut opponents = vec![None; seats.len()];
    for (seat, player) in named {
        let seat = Seat::among(seat, seats)?;
        let spec = match Spec::parse(player, game) {
            Err(error) if error.kind() != ErrorKind::UnknownName => return Err(error),
            Err(_) | Ok(Spec::Human | Spec::Exec(_)) => {
                fail!("`{player}` is not built in; an opponent is {}", list(Spec::built_in_names(game), "or"))
            }
            Ok(spec) => spec,
        };
        if opponents[seat.index()].replace(spec).is_some() {
            fail!("{seat} is given twice");
        }
    }
    if opponents.iter().all(Option::is_some) {
        fail!("every seat is taken; leave one to choose actions for");
    }
    Ok(opponents)
}

impl<G: Playable + Observed> Slots<G> {
    pub(super) fn new(rules: G::Rules, width: usize, order: Order) -> Result<Self> {
        let Order { slots, opponents, is_logged } = order;
        let opponents = seat_opponents(&opponents, About::of::<G>(), G::seats(&rules))
            .map_err(|error| error.at("opponents"))?;
        let players = opponents.iter().map(|spec| spec.as_ref().map_or(LEARNER.to_owned(), Spec::name));
        let header =
            Arc::new(Header { players: players.collect(), dealing: true, ..Header::new::<G>(&rules) });
        let moves = G::actions(&rules);
        let actions = moves.iter().copied().zip(0..).collect();
        let plan = Plan { rules, seed: 0, header, slots, width, opponents, is_logged, moves, actions };
        Ok(Self { plan, blocks: Vec::new() })
    }
}

impl<G: Playable> Plan<G> {
    /// The first game from `index` on, in steps of the number of slots, in which the learner has a choice to make.
    fn next_game(&self, mut index: u64, log: &mut Vec<u8>) -> Table<G> {
        loop {
            let deal = G::seeded_deal(&self.rules, self.seed, index);
            let mut table = Table::new(Arc::clone(&self.header), self.rules, deal, self.seed, index);
            self.let_opponents_move(&mut table);
            if table.to_act().is_some() {
                return table;
            }
            self.record(table, log);
            index += self.slots as u64;
        }
    }

    fn let_opponents_move(&self, table: &mut Table<G>) {
        while let Some(opponent) = table.to_act().and_then(|seat| self.opponents[seat.index()].as_ref()) {
            let moved = match opponent {
                Spec::Listed(named) => table.ask_built_in(&mut BuiltIn::new(*named), &mut Vec::new()).ok(),
                Spec::Random => table.play_random(),
                Spec::Human | Spec::Exec(_) => None,
            };
            moved.expect("a built-in player always has a legal move");
        }
    }

    fn record(&self, ended: Table<G>, log: &mut Vec<u8>) {
        if self.is_logged {
            ended.finish(Stop { reason: String::new(), seat: None }).write_line(Form::Events, log);
        }
    }
}

impl<G: Playable + Observed> Block<G> {
    fn advance(&mut self, plan: &Plan<G>, actions: Option<&[i64]>, observations: &mut [i8]) {
        self.shown.clear();
        observations.fill(0);
        for (place, row) in observations.chunks_exact_mut(plan.width).enumerate() {
            let scores = actions.and_then(|actions| self.play(plan, place, actions[self.first_slot + place]));
            if actions.is_none() || scores.is_some() {
                self.deal_next(plan, place);
            }
            self.shown.done.push(scores.is_some());
            match scores {
                Some(scores) => self.shown.rewards.extend(scores),
                None => self.shown.rewards.extend(plan.opponents.iter().map(|_| 0)),
            }
            self.show(plan, place, row);
        }
    }

    /// Returns the scores if the game ends.
    fn play(&mut self, plan: &Plan<G>, place: usize, action: i64) -> Option<Vec<i64>> {
        let table = &mut self.tables[place];
        table.play(plan.moves[action as usize]).expect("the action was listed as legal");
        plan.let_opponents_move(table);
        table.scores()
    }

    fn deal_next(&mut self, plan: &Plan<G>, place: usize) {
        let log = &mut self.shown.log;
        let Some(table) = self.tables.get_mut(place) else {
            return self.tables.push(plan.next_game((self.first_slot + place) as u64, log));
        };
        if plan.is_logged && table.to_act().is_none() {
            plan.record(table.clone(), log);
        }
        *table = plan.next_game(table.index + plan.slots as u64, log);
    }

    fn show(&mut self, plan: &Plan<G>, place: usize, row: &mut [i8]) {
        let position = self.tables[place].position();
        let seat = position.to_act().expect("a slot's game is never over");
        Row::fill(&position.view_of(seat), row);
        position.legal_into(&mut self.legal);
        self.shown.seats.push(seat.index() as i32);
        self.shown.actions.extend(self.legal.iter().map(|choice| plan.actions[choice]));
        self.shown.ends.push(self.shown.actions.len() as i32);
    }
}

impl<G: Playable + Observed> AnySlots for Slots<G> {
    fn start_over(&mut self, seed: u64) {
        self.change_seed(seed);
        let block =
            |first_slot| Block { first_slot, tables: Vec::new(), shown: Shown::default(), legal: Vec::new() };
        self.blocks = (0..self.plan.slots).step_by(BLOCK).map(block).collect();
    }

    fn change_seed(&mut self, seed: u64) {
        self.plan.seed = seed;
        // The games under way keep the old header, and with it the seed that dealt them.
        Arc::make_mut(&mut self.plan.header).seed = Some(seed);
    }

    fn first_refused(&self, actions: &[i64]) -> Option<usize> {
        (0..actions.len()).find(|&slot| !self.blocks[slot / BLOCK].shown.lists(slot % BLOCK, actions[slot]))
    }

    fn refusal(&self, slot: usize, action: i128) -> Refusal {
        let Some(&choice) = usize::try_from(action).ok().and_then(|action| self.plan.moves.get(action))
        else {
            let last = self.plan.moves.len() - 1;
            let message = format!("slot {slot}: {action} is not an action from 0 to {last}");
            return Refusal { rule: "unreadable", message };
        };
        let position = self.blocks[slot / BLOCK].tables[slot % BLOCK].position();
        let refused = position.check(choice).err();
        let refused = refused.unwrap_or_else(|| IllegalMove::new("unexpected_event", "it is not listed now"));
        let message = format!("slot {slot}: action {action}, `{choice}`, is not legal: {refused}");
        Refusal { rule: refused.rule_name(), message }
    }

    fn tasks<'a>(&'a mut self, actions: Option<&'a [i64]>, observations: &'a mut [i8]) -> Vec<BlockWork<'a>> {
        let plan = &self.plan;
        let task = |(block, rows): (&'a mut Block<G>, &'a mut [i8])| -> BlockWork<'a> {
            Box::new(move || block.advance(plan, actions, rows))
        };
        self.blocks.iter_mut().zip(observations.chunks_mut(BLOCK * plan.width)).map(task).collect()
    }

    fn shown(&self) -> Shown {
        // A leading 0 makes the ends the offsets.
        let mut all = Shown { ends: vec![0], ..Shown::default() };
        self.blocks.iter().for_each(|block| all.append(&block.shown));
        all
    }
}
