//! Statistics. This layer sees counters and rows, not games.

mod audit;
mod costs;
mod duel;
mod interval;
mod per_game;
mod rating;
mod recurrence;
mod selection;
mod session;
mod share;
mod sprt;
mod standing;
mod summary;
mod tails;
mod tally;
mod trials;

pub(crate) use audit::{
    Audit, AuditedDeal, Conclusion, Example, Findings, GameConduct, LayoutCounts, Measurement, Outcome,
    PlayFindings, PlayerTest, Suspect, Test, TestedLayout, TestedPlay, TestedTrait, Unaudited, Watch,
};
pub(crate) use costs::{Cost, CostLimits, Costly, Costs, GameCosts, PlayerCosts, millionths};
pub(crate) use duel::{GameScore, Score};
pub(crate) use interval::Estimate;
pub(crate) use per_game::{game_columns, game_row};
pub(crate) use rating::{GameResult, League, Ranking, Rated, Results, fingerprint_of_deal};
pub(crate) use recurrence::{DealMark, DealSketch};
pub(crate) use selection::Selection;
pub(crate) use session::{
    Board, Complaint, FoundResults, Gathering, Placing, Played, Scheme, Session, Standings,
};
pub(crate) use share::share_of_search;
pub(crate) use sprt::Sprt;
pub(crate) use standing::{DealScore, Standing};
pub(crate) use summary::{By, Group, GroupTotals};
pub use summary::{Row, Summary};
pub(crate) use tally::{Merger, Run, Tally};
pub(crate) use trials::{LeadFigures, Trials};
