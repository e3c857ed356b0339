//! Solving the game for two by regret minimisation, as CFR+ does.
//!
//! The strategy plays a *foe* who remembers the whole betting, and so finds every weakness that the summary leaves. No
//! cards are dealt: a pass walks the tree of the betting with all bands at once.

use super::spot::{ACTIONS, Action, Spot, TURNS, TURNS_WITH_COMPARING, nearest_pot};
use super::strategy::WHOLE;
use crate::games::zhajinhua::hands::HANDS;
use crate::games::zhajinhua::players::expert::bands::{BANDS, places_of};
use crate::games::zhajinhua::players::expert::betting::Level;

/// A line that a seat takes less often than this is not followed for its rival.
const LEAST_CHANCE: f32 = 0.00001;
/// A spot is left out of the file if the strategy's own actions lead there less often than this.
const LEAST_REACH: f32 = 0.001;
const CALL: usize = 1;

/// A number for each band.
type Row = [f32; BANDS];
type ByAction = [Row; ACTIONS.len()];

fn row(number: impl FnMut(usize) -> f32) -> Row {
    std::array::from_fn(number)
}

fn dot(one: &Row, other: &Row) -> f32 {
    let mut sums = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        sums = std::array::from_fn(|place| sums[place] + one[place] * other[place]);
    }
    sums.iter().sum()
}

fn add(sum: &mut Row, times: f32, more: &Row) {
    *sum = row(|band| sum[band] + times * more[band]);
}

/// For each band, the chance that it beats a hand of this range.
fn chances_against(range: &Row) -> Row {
    let mut weaker = 0.0;
    range.map(|chance| {
        weaker += chance;
        weaker - chance / 2.0
    })
}

fn total(weights: &Row) -> f32 {
    dot(weights, &[1.0; BANDS])
}

fn shares_of_hands() -> Row {
    row(|band| places_of(band).len() as f32 / HANDS as f32)
}

/// A point of the betting: a spot, and the exact pot.
#[derive(Clone, Copy)]
struct Point {
    spot: Spot,
    chips: u32,
}

impl Point {
    const START: Self = Self {
        spot: Spot { turns_left: TURNS, own: Level::BLIND, rival: Level::BLIND, stake: 1, pot: 0 },
        chips: 2,
    };

    /// The strategy raises only to twice the stake or to the highest, which keeps the tree small. The foe may raise at will.
    fn actions(self, is_foe: bool) -> impl Iterator<Item = (usize, Action)> {
        ACTIONS.into_iter().enumerate().filter(move |&(_, action)| match action {
            Action::Compare => self.spot.turns_left <= TURNS_WITH_COMPARING,
            Action::Raise(stake) => {
                stake > self.spot.stake && (is_foe || stake == 2 * self.spot.stake || stake == 5)
            }
            Action::LookOrFold | Action::Call => true,
        })
    }

    fn cost(self, action: Action) -> u32 {
        let blind_cost = match action {
            Action::LookOrFold => 0,
            Action::Call => self.spot.stake,
            Action::Compare => 2 * self.spot.stake,
            Action::Raise(stake) => stake,
        };
        u32::from(blind_cost) << u32::from(self.spot.has_looked())
    }

    /// The point after an action, unless that ends the game.
    fn after(self, action: Action) -> Option<Self> {
        let Self { spot, chips } = self;
        if action == Action::LookOrFold {
            return (!spot.has_looked())
                .then_some(Self { spot: Spot { own: Level::JUST_LOOKED, ..spot }, chips });
        }
        let stake = if let Action::Raise(stake) = action { stake } else { spot.stake };
        let shown = spot.own.after_bet(self.cost(action), chips, stake > spot.stake);
        let chips = chips + self.cost(action);
        let next = Spot {
            turns_left: spot.turns_left - 1,
            own: spot.rival,
            rival: shown,
            stake,
            pot: nearest_pot(chips),
        };
        (action != Action::Compare && next.turns_left > 0).then_some(Self { spot: next, chips })
    }
}

/// Regret matching. A band without any regret calls.
fn shares_of(regrets: &ByAction) -> ByAction {
    let mut totals = Row::default();
    regrets.iter().for_each(|regret| add(&mut totals, 1.0, regret));
    let scales = totals.map(|total| if total > 0.0 { 1.0 / total } else { 0.0 });
    let mut shares = regrets.map(|regret| row(|band| regret[band] * scales[band]));
    add(&mut shares[CALL], 1.0, &totals.map(|total| f32::from(total <= 0.0)));
    shares
}

fn add_regrets(regrets: &mut Row, gains: &Row) {
    // A regret that is next to nothing would soon be a subnormal number, and those are very slow.
    *regrets = row(|band| Some(regrets[band] + gains[band]).filter(|&sum| sum > 1e-12).unwrap_or(0.0));
}

/// What the strategy has learnt of one spot.
#[derive(Default)]
struct Lore {
    regrets: ByAction,
    /// What the present pass adds to those, and the greatest chance of each band that its own actions lead here.
    gains: ByAction,
    reach: Row,
    shares: ByAction,
    /// How much each action has been taken. The strategy is in proportion to this.
    taken: ByAction,
}

impl Lore {
    /// The strategy of one band, in whole shares. What rounding leaves over goes to the commonest action.
    fn mix(&self, band: usize) -> [u8; ACTIONS.len()] {
        let total: f32 = self.taken.iter().map(|taken| taken[band]).sum();
        let mut mix = self.taken.map(|taken| (f32::from(WHOLE) * taken[band] / total + 0.4) as u8);
        let commonest = (0..mix.len()).max_by_key(|&place| mix[place]).unwrap_or(0);
        mix[commonest] = WHOLE - (mix.iter().sum::<u8>() - mix[commonest]);
        mix
    }
}

/// A point of the tree, with the foe's regrets if it has learnt any there.
#[derive(Default)]
struct Branch {
    regrets: Option<Box<ByAction>>,
    next: [Option<Box<Branch>>; ACTIONS.len()],
}

/// One side's walk through one tree. The *learner* tries all its actions, and the other side plays as it would.
struct Walk<'a> {
    lore: &'a mut [Option<Box<Lore>>],
    foe_learns: bool,
    hands: Row,
}

impl Walk<'_> {
    fn lore(&mut self, spot: Spot) -> &mut Lore {
        let new = || Box::new(Lore { shares: shares_of(&ByAction::default()), ..Lore::default() });
        self.lore[spot.number()].get_or_insert_with(new)
    }

    fn shares(&mut self, point: Point, branch: &Branch, is_foe: bool) -> ByAction {
        match &branch.regrets {
            _ if !is_foe => self.lore(point.spot).shares,
            Some(regrets) => shares_of(regrets),
            None => shares_of(&ByAction::default()),
        }
    }

    /// The chips that each of the learner's bands gains from here on, summed over the `other` side's bands that come here.
    fn value(&mut self, point: Point, branch: &mut Branch, is_learners_turn: bool, other: &Row) -> Row {
        if is_learners_turn {
            return self.learn(point, branch, other);
        }
        let shares = self.shares(point, branch, !self.foe_learns);
        if self.foe_learns {
            let lore = self.lore(point.spot);
            lore.reach = row(|band| lore.reach[band].max(other[band]));
        }
        let mut value = Row::default();
        for (place, action) in point.actions(!self.foe_learns) {
            let going = row(|band| other[band] * shares[place][band]);
            let pot = (point.chips + point.cost(action)) as f32;
            match point.after(action) {
                None if action == Action::LookOrFold => add(&mut value, pot, &[total(&going); BANDS]),
                Some(next) if total(&going) >= LEAST_CHANCE => {
                    let branch = branch.next[place].get_or_insert_default();
                    add(&mut value, 1.0, &self.value(next, branch, action != Action::LookOrFold, &going));
                }
                _ => add(&mut value, pot, &chances_against(&going)),
            }
        }
        value
    }

    fn learn(&mut self, point: Point, branch: &mut Branch, other: &Row) -> Row {
        let shares = self.shares(point, branch, self.foe_learns);
        let (mut values, mut value) = (ByAction::default(), Row::default());
        for (place, action) in point.actions(self.foe_learns) {
            values[place] = [-(point.cost(action) as f32) * total(other); BANDS];
            match point.after(action) {
                None if action == Action::LookOrFold => {}
                None => add(
                    &mut values[place],
                    (point.chips + point.cost(action)) as f32,
                    &chances_against(other),
                ),
                Some(next) => {
                    let branch = branch.next[place].get_or_insert_default();
                    add(
                        &mut values[place],
                        1.0,
                        &self.value(next, branch, action == Action::LookOrFold, other),
                    );
                }
            }
            add(&mut value, 1.0, &row(|band| shares[place][band] * values[place][band]));
        }
        for (place, _) in point.actions(self.foe_learns) {
            let mut gains = row(|band| values[place][band] - value[band]);
            if !point.spot.has_looked() {
                gains = [dot(&gains, &self.hands); BANDS];
            }
            if self.foe_learns {
                add_regrets(&mut branch.regrets.get_or_insert_default()[place], &gains);
            } else {
                add(&mut self.lore(point.spot).gains[place], 1.0, &gains);
            }
        }
        value
    }
}

pub(crate) struct Solving {
    passes: u32,
    /// By the number of a spot.
    lore: Vec<Option<Box<Lore>>>,
    /// The tree in which the foe goes first, and that in which it goes second.
    trees: [Branch; 2],
}

impl Solving {
    pub(crate) fn new() -> Self {
        Self { passes: 0, lore: (0..Spot::COUNT).map(|_| None).collect(), trees: Default::default() }
    }

    fn walk(&mut self, foe_learns: bool) {
        let hands = shares_of_hands();
        let mut walk = Walk { lore: &mut self.lore, foe_learns, hands };
        let [first, second] = &mut self.trees;
        walk.value(Point::START, first, foe_learns, &hands);
        walk.value(Point::START, second, !foe_learns, &hands);
    }

    /// The two sides learn in turn, and later passes count for more.
    pub(crate) fn pass(&mut self) {
        self.walk(true);
        self.walk(false);
        self.passes += 1;
        let (weight, hands) = ((self.passes as f32).powi(2), shares_of_hands());
        for lore in self.lore.iter_mut().flatten() {
            let reach = std::mem::take(&mut lore.reach);
            for (place, gains) in std::mem::take(&mut lore.gains).iter().enumerate() {
                let taken = row(|band| (reach[band] / hands[band] + 1e-7) * lore.shares[place][band]);
                add(&mut lore.taken[place], weight, &taken);
                add_regrets(&mut lore.regrets[place], gains);
            }
            lore.shares = shares_of(&lore.regrets);
        }
    }

    /// What a [`Strategy`](super::Strategy) is made from.
    pub(crate) fn entries(&self) -> Vec<u8> {
        let use_of = |lore: &Lore| lore.taken.iter().map(|taken| dot(taken, &shares_of_hands())).sum::<f32>();
        let always = self.lore.iter().flatten().next().map_or(0.0, |start| use_of(start));
        let mut entries = Vec::new();
        for (number, lore) in (0_u32..).zip(&self.lore) {
            if let Some(lore) = lore.as_ref().filter(|lore| use_of(lore) > LEAST_REACH * always) {
                entries.extend(number.to_le_bytes());
                entries.extend((0..BANDS).flat_map(|band| lore.mix(band)));
            }
        }
        entries
    }
}
