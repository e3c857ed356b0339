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
    /// Keep only the records whose per-game column, or meta.KEY, fits; also <, >, <=, >= and !=
    #[arg(long = "where", value_name = "KEY=VALUE", value_parser = Condition::parse)]
    conditions: Vec<Condition>,
}

impl SelectArgs {
    /// `meta_columns` are the keys of `meta` that a condition may name like any other column.
    pub(super) fn selection(&self, meta_columns: &[String]) -> Result<Selection> {
        let selection =
            Selection { game: self.game.map(AnyGame::about), conditions: self.conditions.clone() };
        selection.check(meta_columns)?;
        Ok(selection)
    }
}
