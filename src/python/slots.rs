//! Many games that are stepped together. A slot plays one game after another.

use std::sync::Arc;

use super::numbering::Numbering;
use super::reader::Reader;
use crate::bits::{Bits, HotLoop, fastest};
use crate::engine::{Form, Table, deal_of};
use crate::error::{Error, ErrorKind, Result, fail};
use crate::players::{BuiltIn, Spec};
use crate::record::{Header, Stop};
use crate::rulebook::{About, IllegalMove, Observed, Playable, Row};
use crate::seat::Seat;
use crate::words::list;

/// The slots that a thread takes at a time.
const BLOCK: usize = 32;
/// What a log calls the player of a seat that has no opponent.
const LEARNER: &str = "python";
/// The action that leaves a slot's game as it is, while an opponent moves in others.
const WAIT: i64 = -1;
/// Given deals may be such that the opponents always end a game by themselves.
pub(super) const MOST_GAMES_WITHOUT_THE_LEARNER: usize = 10_000;

pub(super) struct Order {
    pub slots: usize,
    /// A seat and the name of its player. One without a name is played by the package, as the learner's are.
    pub opponents: Vec<(String, Option<String>)>,
    /// The records whose deals are played, in place of the seed's.
    pub deals: Option<Reader>,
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
    /// Whether a slot found no game in which the learner has a choice.
    pub is_stuck: bool,
}

impl Shown {
    fn clear(&mut self) {
        self.seats.clear();
        self.actions.clear();
        self.ends.clear();
        self.done.clear();
        self.rewards.clear();
        self.log.clear();
        self.is_stuck = false;
    }

    fn append(&mut self, next: &Self) {
        let earlier_actions = self.actions.len() as i32;
        self.seats.extend(&next.seats);
        self.actions.extend(&next.actions);
        self.ends.extend(next.ends.iter().map(|end| earlier_actions + end));
        self.done.extend(&next.done);
        self.rewards.extend(&next.rewards);
        self.log.extend(&next.log);
        self.is_stuck |= next.is_stuck;
    }

    fn lists(&self, slot: usize, action: i64) -> bool {
        let Ok(action) = i32::try_from(action) else { return false };
        let start = slot.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.actions[start as usize..self.ends[slot] as usize].contains(&action)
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

    /// The first slot whose action is not legal, of those that `moves` marks, or of all.
    fn first_refused(&self, actions: &[i64], moves: Option<&[bool]>) -> Option<usize>;

    /// A seat's number.
    fn place_of(&self, seat: &str) -> Result<usize>;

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
    /// By seat.
    opponents: Vec<Option<Spec>>,
    is_logged: bool,
    numbering: Numbering<G>,
    /// Empty if the seed deals.
    deals: Vec<G::Deal>,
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
    named: &[(String, Option<String>)],
    game: &About,
    seats: &'static [Seat],
) -> Result<Vec<Option<Spec>>> {
    let mut opponents = vec![None; seats.len()];
    let mut is_taken = vec![false; seats.len()];
    for (seat, player) in named {
        let seat = Seat::among(seat, seats)?;
        if std::mem::replace(&mut is_taken[seat.index()], true) {
            fail!("{seat} is given twice");
        }
        let Some(player) = player else { continue };
        let spec = match Spec::parse(player, game) {
            Err(error) if error.kind() != ErrorKind::UnknownName => return Err(error),
            Err(_) | Ok(Spec::Human | Spec::Exec(_)) => {
                fail!("`{player}` is not built in; an opponent is {}", list(Spec::built_in_names(game), "or"))
            }
            Ok(spec) => spec,
        };
        opponents[seat.index()] = Some(spec);
    }
    if !is_taken.contains(&false) {
        fail!("every seat is taken; leave one to choose actions for");
    }
    Ok(opponents)
}

fn read_deals<G: Playable>(rules: &G::Rules, mut reader: Reader) -> Result<Vec<G::Deal>> {
    let mut deals = Vec::new();
    while let Some(entry) = reader.next_entry()? {
        let deal = match &entry.judged {
            Ok(record) => deal_of::<G>(rules, &**record),
            Err(_) => Err(Error::new("the record is unreadable; `kibitzer verify` says why")),
        };
        deals.push(deal.map_err(|error| error.at(&entry.location))?);
    }
    if deals.is_empty() {
        fail!("there is no deal");
    }
    Ok(deals)
}

impl<G: Playable + Observed> Slots<G> {
    pub(super) fn new(rules: G::Rules, order: Order) -> Result<Self> {
        let Order { slots, opponents, deals, is_logged } = order;
        let deals = deals.map(|reader| read_deals::<G>(&rules, reader)).transpose();
        let deals = deals.map_err(|error| error.at("deals"))?.unwrap_or_default();
        let opponents = seat_opponents(&opponents, About::of::<G>(), G::seats(&rules))
            .map_err(|error| error.at("opponents"))?;
        let players = opponents.iter().map(|spec| spec.as_ref().map_or(LEARNER.to_owned(), Spec::name));
        let header = Arc::new(Header {
            players: players.collect(),
            dealing: deals.is_empty(),
            ..Header::new::<G>(&rules)
        });
        let numbering = Numbering::new(rules);
        let plan = Plan { rules, seed: 0, header, slots, opponents, is_logged, numbering, deals };
        Ok(Self { plan, blocks: Vec::new() })
    }
}

impl<G: Playable> Plan<G> {
    /// The first game from `index` on, in steps of the number of slots, in which the learner has a choice to make.
    fn next_game(&self, mut index: u64, shown: &mut Shown) -> Table<G> {
        for _ in 0..MOST_GAMES_WITHOUT_THE_LEARNER {
            let mut table = self.deal(index);
            self.let_opponents_move(&mut table);
            if table.to_act().is_some() {
                return table;
            }
            self.record(table, &mut shown.log);
            index += self.slots as u64;
        }
        shown.is_stuck = true;
        self.deal(index)
    }

    /// Given deals go round and round.
    fn deal(&self, index: u64) -> Table<G> {
        let deal = match index.checked_rem(self.deals.len() as u64) {
            Some(place) => self.deals[place as usize],
            None => G::seeded_deal(&self.rules, self.seed, index),
        };
        Table::new(Arc::clone(&self.header), self.rules, deal, self.seed, index)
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
        self.shown.rewards.resize(observations.len() / plan.numbering.width * plan.opponents.len(), 0);
        // Each of the three passes is short, so the processor fetches several games' memory at once.
        for place in 0..observations.len() / plan.numbering.width {
            let scores = actions.and_then(|actions| self.play(plan, place, actions[self.first_slot + place]));
            if actions.is_none() || scores.is_some() {
                self.deal_next(plan, place);
            }
            self.shown.done.push(scores.is_some());
            if let Some(scores) = scores {
                self.shown.rewards[place * scores.len()..][..scores.len()].copy_from_slice(&scores);
            }
        }
        fastest(Observing { block: self, plan, observations });
        self.list_actions(plan);
    }

    /// Returns the scores if the game ends.
    fn play(&mut self, plan: &Plan<G>, place: usize, action: i64) -> Option<Vec<i64>> {
        if action == WAIT {
            return None;
        }
        let table = &mut self.tables[place];
        let choice = plan.numbering.moves[action as usize];
        let played = if plan.is_logged { table.play(choice) } else { table.play_off_the_record(choice) };
        played.expect("the action was listed as legal");
        plan.let_opponents_move(table);
        table.scores()
    }

    fn deal_next(&mut self, plan: &Plan<G>, place: usize) {
        let shown = &mut self.shown;
        let Some(table) = self.tables.get_mut(place) else {
            return self.tables.push(plan.next_game((self.first_slot + place) as u64, shown));
        };
        if plan.is_logged && table.to_act().is_none() {
            plan.record(table.clone(), &mut shown.log);
        }
        *table = plan.next_game(table.index + plan.slots as u64, shown);
    }

    #[inline(always)]
    fn observe(&mut self, plan: &Plan<G>, observations: &mut [i8]) {
        observations.fill(0);
        for (table, row) in self.tables.iter().zip(observations.chunks_exact_mut(plan.numbering.width)) {
            let seat = table.to_act().expect("a slot's game is never over");
            Row::fill(&table.position().view_of(seat), row);
            self.shown.seats.push(seat.index() as i32);
        }
    }

    fn list_actions(&mut self, plan: &Plan<G>) {
        self.legal.clear();
        for table in &self.tables {
            table.position().state.legal(&mut self.legal);
            self.shown.ends.push(self.legal.len() as i32);
        }
        self.shown.actions.extend(self.legal.iter().map(|&choice| plan.numbering.action(choice)));
    }
}

/// [`Block::observe`], compiled for the processor.
struct Observing<'a, G: Playable> {
    block: &'a mut Block<G>,
    plan: &'a Plan<G>,
    observations: &'a mut [i8],
}

impl<G: Playable + Observed> HotLoop for Observing<'_, G> {
    type Output = ();

    #[inline(always)]
    fn run<B: Bits>(self, _: B) {
        self.block.observe(self.plan, self.observations);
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

    fn first_refused(&self, actions: &[i64], moves: Option<&[bool]>) -> Option<usize> {
        let is_legal = |slot: usize| self.blocks[slot / BLOCK].shown.lists(slot % BLOCK, actions[slot]);
        (0..actions.len()).find(|&slot| moves.is_none_or(|moves| moves[slot]) && !is_legal(slot))
    }

    fn place_of(&self, seat: &str) -> Result<usize> {
        Ok(Seat::among(seat, self.plan.header.seats)?.index())
    }

    fn refusal(&self, slot: usize, action: i128) -> Refusal {
        let Some(&choice) =
            usize::try_from(action).ok().and_then(|action| self.plan.numbering.moves.get(action))
        else {
            let last = self.plan.numbering.moves.len() - 1;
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
        self.blocks.iter_mut().zip(observations.chunks_mut(BLOCK * plan.numbering.width)).map(task).collect()
    }

    fn shown(&self) -> Shown {
        let actions = Vec::with_capacity(self.blocks.iter().map(|block| block.shown.actions.len()).sum());
        let rewards = Vec::with_capacity(self.plan.slots * self.plan.opponents.len());
        // A leading 0 makes the ends the offsets.
        let mut all = Shown { ends: vec![0], actions, rewards, ..Shown::default() };
        self.blocks.iter().for_each(|block| all.append(&block.shown));
        all
    }
}
