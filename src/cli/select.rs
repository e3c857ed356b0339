//! `--game` and `--where`

use super::setup::GameName;
use crate::analysis::{Condition, Selection};
use crate::engine::AnyGame;
use crate::error::Result;

#[derive(clap::Args)]
pub(super) struct SelectArgs {
    /// Keep only the records of this game
    #[arg(long, value_parser = GameName)]
    game: Option<&'static dyn AnyGame>,
    /// Keep only the records whose column, rules.NAME, meta.KEY or any `player` fits; also <, >, <=, >=, !=, a range (15..17) and 'A or B'
    #[arg(long = "where", value_name = "KEY=VALUE", value_parser = Condition::parse)]
    conditions: Vec<Condition>,
}

impl SelectArgs {
    pub(super) fn has_conditions(&self) -> bool {
        !self.conditions.is_empty()
    }

    /// `meta_columns` are the keys of `meta` that a condition may name like any other column.
    pub(super) fn selection(&self, meta_columns: &[String]) -> Result<Selection> {
        Selection::new(self.game.map(AnyGame::about), &self.conditions, meta_columns)
    }
}
