//! `--game` and `--where`

use std::path::Path;

use super::setup::GameName;
use super::terminal;
use crate::analysis::Selection;
use crate::conditions::{Condition, LONGEST_FILE};
use crate::engine::AnyGame;
use crate::error::{Result, fail};
use crate::files::{Inputs, TypedFile};
use crate::rulebook::About;

#[derive(clap::Args)]
pub(super) struct SelectArgs {
    /// Keep only the records of this game
    #[arg(long, value_parser = GameName)]
    game: Option<&'static dyn AnyGame>,
    /// Keep only the records that meet it, such as made=0, hcp_S=15..17 or 'player=ann and turns>9'; @FILE has one on each line
    #[arg(long = "where", value_name = "CONDITION", value_parser = read_condition)]
    conditions: Vec<Condition>,
}

/// Reads the value of `--where`. After `@FILE` and a line end comes the file's text, if a cluster has [passed it on](as_argument).
pub(super) fn read_condition(argument: &str) -> Result<Condition> {
    let Some(name) = argument.strip_prefix('@') else {
        if argument.contains('.') && !argument.contains(['=', '<', '>']) && Path::new(argument).is_file() {
            fail!("a file of conditions is given as @{argument}");
        }
        return Ok(Condition { text: argument.to_owned(), file: None });
    };
    let (name, text) = match name.split_once('\n') {
        Some((name, text)) => (name, text.to_owned()),
        None => (name, TypedFile::read(Path::new(name), LONGEST_FILE)?.text),
    };
    Ok(Condition { text, file: Some(name.into()) })
}

/// It has a file's text, so that a worker needs no copy of the file, and a kept shard is not reused once that has changed.
pub(super) fn as_argument(Condition { text, file }: &Condition) -> String {
    file.as_ref().map_or_else(|| text.clone(), |file| format!("@{}\n{text}", file.display()))
}

/// Keeps any output from replacing a file of conditions.
pub(super) fn with_files_of(conditions: &[Condition], mut inputs: Inputs) -> Inputs {
    inputs.also_read.extend(conditions.iter().filter_map(|condition| condition.file.clone()));
    inputs
}

pub(super) fn selection(
    game: Option<&'static About>,
    conditions: &[Condition],
    meta_columns: &[String],
) -> Result<Selection> {
    let selection = Selection::new(game, conditions, meta_columns)?;
    selection.remarks().iter().for_each(|remark| terminal::warning(format!("--where: {remark}")));
    Ok(selection)
}

impl SelectArgs {
    pub(super) fn has_conditions(&self) -> bool {
        !self.conditions.is_empty()
    }

    /// `meta_columns` are the keys of `meta` that a condition may name like any other column.
    pub(super) fn selection(&self, meta_columns: &[String]) -> Result<Selection> {
        selection(self.game.map(AnyGame::about), &self.conditions, meta_columns)
    }

    pub(super) fn beside(&self, inputs: Inputs) -> Inputs {
        with_files_of(&self.conditions, inputs)
    }
}
