//! The counts and the tests of the deals of one layout.

use super::contingency::{Cell, Contingency};
use super::test::{Measurement, Question, Test};
use crate::analysis::tails;
use crate::rulebook::{Dealt, Fair, Layout};
use crate::words::{counted, grouped, joined};

const PLACES: Question = Question { name: "places", words: "Does every card go everywhere equally often?" };
const WORST_CELL: Question =
    Question { name: "worst_cell", words: "Is any one card too often or too seldom in one place?" };
const CARRY_OVER: Question = Question { name: "carry_over", words: "Does a deal depend on the one before?" };
const FROM_DEALER: Question =
    Question { name: "from_dealer", words: "Do cards favour a seat, counted from the dealer?" };

/// How many cells the complaint about a table names.
const CELLS_TOLD: usize = 3;

/// Hands that are chosen blindly are stronger than their mean by so many standard deviations in one log of 100.
const SIGN_OF_BIDDING: f64 = 2.33;

/// The distinct deals of one layout.
#[derive(Clone, Debug)]
pub(crate) struct LayoutCounts {
    pub layout: &'static Layout,
    pub deals: u64,
    /// How often each card went to each place.
    pub places: Contingency,
    /// The same, with the seats counted from the dealer.
    from_dealer: Option<Contingency>,
    /// How often a card went from one place to another in the next deal.
    carry_over: Contingency,
    previous: Option<Dealt>,
    feature_sums: [u64; 2],
    /// Of the hands that have the kitty in them.
    strength_sum: u64,
    row_of_card: Vec<usize>,
}

impl LayoutCounts {
    pub(super) fn new(first: &Dealt) -> Self {
        let layout = first.layout;
        let row_of_card: Vec<usize> = (0..layout.cards).map(layout.row_of).collect();
        let rows = row_of_card.iter().max().map_or(0, |last| last + 1);
        let columns = layout.places.len();
        Self {
            layout,
            deals: 0,
            places: Contingency::new(rows, columns),
            from_dealer: first.dealer.map(|_| Contingency::new(rows, columns)),
            carry_over: Contingency::new(columns, columns),
            previous: None,
            feature_sums: [0; 2],
            strength_sum: 0,
            row_of_card,
        }
    }

    pub(super) fn add(&mut self, dealt: &Dealt) {
        self.deals += 1;
        let seats = self.layout.from_dealer.len();
        for (card, &row) in self.row_of_card.iter().enumerate() {
            let place = usize::from(dealt.places[card]);
            self.places.add(row, place);
            if let Some(table) = &mut self.from_dealer
                && let Some(dealer) = dealt.dealer
            {
                table.add(row, place_from_dealer(place, dealer, seats));
            }
            if let Some(previous) = &self.previous {
                self.carry_over.add(previous.places[card].into(), place);
            }
        }
        for (sum, number) in self.feature_sums.iter_mut().zip(dealt.features) {
            *sum += u64::from(number);
        }
        self.strength_sum += dealt.kitty_holder.map_or(0, |(_, strength)| strength.into());
        self.previous = Some(*dealt);
    }

    /// Whether the hands that have the kitty in them are too strong to have been chosen blindly.
    pub(super) fn shows_bidding(&self) -> bool {
        let Some(kitty) = self.layout.merged_kitty else { return false };
        let deals = self.deals as f64;
        let excess = self.strength_sum as f64 - kitty.mean_strength * deals;
        excess > SIGN_OF_BIDDING * (kitty.variance_of_strength * deals).sqrt()
    }

    /// What a fair dealer gives of a feature. After a bidding, it is the nearest that any way of bidding could give.
    fn fair(&self, feature: usize) -> Fair {
        match self.layout.merged_kitty.filter(|_| self.shows_bidding()) {
            Some(kitty) => {
                let (least, most) = kitty.feature_bounds[feature];
                Fair::Chance((self.feature_sums[feature] as f64 / self.deals as f64).clamp(least, most))
            }
            None => self.layout.features[feature].fair,
        }
    }

    /// Every test but `repeats`.
    pub(super) fn tests(&self) -> Vec<Test> {
        let layout = self.layout;
        let mut tests = vec![
            self.test_table(PLACES, &self.places, |cell| self.tell_card(cell, layout.places)),
            self.test_worst_cell(),
        ];
        if layout.carries_over {
            tests.push(self.test_table(CARRY_OVER, &self.carry_over, |cell| self.tell_carry_over(cell)));
        }
        if let Some(table) = &self.from_dealer {
            let piles = layout.places.iter().skip(layout.from_dealer.len());
            let places: Vec<&str> = layout.from_dealer.iter().chain(piles).copied().collect();
            tests.push(self.test_table(FROM_DEALER, table, |cell| self.tell_card(cell, &places)));
        }
        tests.extend((0..layout.features.len()).map(|place| self.test_feature(place)));
        tests
    }

    fn test_table(&self, question: Question, table: &Contingency, tell: impl Fn(&Cell) -> String) -> Test {
        Test::new(question, self.deals, self.layout.least_deals, || {
            let cells = table.worst_first();
            let complaint = joined(cells.iter().take(CELLS_TOLD).map(|(_, cell)| tell(cell)), " ");
            (table.test(self.layout.cards), complaint)
        })
    }

    fn test_worst_cell(&self) -> Test {
        Test::new(WORST_CELL, self.deals, self.layout.least_deals, || {
            let cells = self.places.worst_first();
            let (least_p_value, cell) = cells[0];
            // Any of the cells might have been the worst.
            let p_value = (least_p_value * cells.len() as f64).min(1.0);
            (Measurement { statistic: cell.seen as f64, p_value }, self.tell_card(&cell, self.layout.places))
        })
    }

    fn test_feature(&self, place: usize) -> Test {
        let (feature, seen) = (&self.layout.features[place], self.feature_sums[place]);
        let question = Question { name: feature.test, words: feature.question };
        Test::new(question, self.deals, self.layout.least_deals, || {
            let deals = self.deals as f64;
            let statistic = seen as f64;
            let fair = self.fair(place);
            let expected = match fair {
                Fair::Count { mean, .. } => mean * deals,
                Fair::Chance(chance) => chance * deals,
            };
            let p_value = match fair {
                Fair::Count { variance, .. } => tails::normal(statistic, expected, variance * deals),
                Fair::Chance(chance) => tails::binomial(seen, self.deals, chance),
            };
            (Measurement { statistic, p_value }, self.tell(feature.happening, seen, expected))
        })
    }

    /// "… 31 times in 150 deals; a fair dealer gives about 8."
    fn tell(&self, happening: &str, seen: u64, expected: f64) -> String {
        let times = counted(seen, "time");
        let deals = counted(self.deals, "deal");
        let fair = grouped(expected.round() as u64);
        format!("{happening} {times} in {deals}; a fair dealer gives about {fair}.")
    }

    fn tell_card(&self, cell: &Cell, places: &[&str]) -> String {
        let (_, card) = (self.layout.row_name)(cell.row);
        let happening = format!("{card} went to {}", places[cell.column]);
        self.tell(&happening, cell.seen, cell.expected)
    }

    fn tell_carry_over(&self, cell: &Cell) -> String {
        let places = self.layout.places;
        let happening = format!("What had gone to {} went next to {}", places[cell.row], places[cell.column]);
        self.tell(&happening, cell.seen, cell.expected)
    }
}

/// The first places are the seats, which are counted from the dealer. A pile stays where it is.
fn place_from_dealer(place: usize, dealer: usize, seats: usize) -> usize {
    if place < seats { (place + seats - dealer) % seats } else { place }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seats_turn_with_the_dealer_and_a_pile_does_not() {
        assert_eq!([0, 1, 2, 3].map(|place| place_from_dealer(place, 1, 3)), [2, 0, 1, 3]);
    }
}
