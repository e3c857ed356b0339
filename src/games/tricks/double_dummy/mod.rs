//! The double-dummy solver: best play of the tricks with every card in sight.
//!
//! [`solver`] turns questions about values into those that [`search`] answers. [`order`] and [`hunches`] say which card
//! to try first, and [`sure`] and [`memory`] end a line early. Those four change only how long it takes.

#[cfg(feature = "train")]
mod coach;
mod ending;
mod facts;
mod hunches;
mod memory;
mod order;
mod pool;
mod search;
mod solver;
mod sure;
mod table;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
mod training;

pub(crate) use pool::with_solver;
pub(crate) use table::tricks_by_strain;
#[cfg(feature = "train")]
pub(crate) use training::Training;
