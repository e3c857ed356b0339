//! `kibitzer rules`

use super::setup::GameName;
use super::terminal;
use crate::engine::{AnyGame, registry};
use crate::error::Result;
use crate::players::Spec;
use crate::render::{BOLD, paint};
use crate::rulebook::About;
use crate::run::Status;
use crate::words::joined;

/// List the games with their players, judges, switches and presets, or print one game's rules
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  kibitzer rules\n  kibitzer rules doudizhu")]
pub(super) struct Args {
    /// The game whose rules to print
    #[arg(value_parser = GameName)]
    game: Option<&'static dyn AnyGame>,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let text = match args.game {
        Some(game) => format!("{}\n", game.about().rules_page.trim_end()),
        None => {
            joined(registry::games().into_iter().map(|game| outline(game.about())), "\n")
                + "\n`kibitzer rules GAME` prints a game's rules.\n"
        }
    };
    terminal::print(&text).map(|()| Status::Fine)
}

fn outline(game: &About) -> String {
    let mut text =
        format!("{}\n  {}\n  Seats: {}\n", paint(BOLD, game.name), game.summary, joined(game.seats, " "));
    text += &format!("  Players (--player): {}\n", joined(Spec::built_in_forms(game), " "));
    let judges = (game.judges)();
    if !judges.is_empty() {
        let names = joined(judges.iter().map(|judge| format!("{}@{}", judge.name, judge.revision)), " ");
        text += &format!("  Judges (--judge) and their revisions, the default first: {names}\n");
    }
    if !game.switches.is_empty() {
        text += "  Switches (--rule KEY=VALUE), the default first:\n";
        text.extend(game.switches.iter().map(|switch| format!("    {:<16}{}\n", switch.name, switch.values)));
        text += "  Presets (--rules PRESET):\n";
        text.extend(
            (game.presets)()
                .iter()
                .map(|(name, rules)| format!("    {name:<16}{}\n", rules.replace(';', " "))),
        );
    }
    text
}
