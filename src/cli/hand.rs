//! `kibitzer hand`

use super::setup::RuleArgs;
use super::terminal;
use crate::engine::registry;
use crate::error::Result;
use crate::render::{BOLD, DIM, paint};
use crate::rulebook::{HandAnswer, HandQuestion};
use crate::run::Status;
use crate::words::counted;

/// Show what a hand holds, or list its legal moves in Dou Dizhu
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer hand 3334445567BR
  kibitzer hand 303 414 518 519
  kibitzer hand S3 H3 D4 --codes
  kibitzer hand 33344455 --plays --rules douzero
  kibitzer hand 5566772222 --beat 334455
  kibitzer hand K73.Q84.AJ52.T96
  kibitzer hand --game zhajinhua 102 203 305")]
pub(super) struct Args {
    /// Ranks (3456789TJQKA2BR), suited cards (S3, 10♥), three-digit codes (303) or a bridge hand (K73.Q84.AJ52.T96)
    #[arg(required = true)]
    cards: Vec<String>,
    /// The game of the hand [default: doudizhu, or contract-bridge for a hand with dots]
    #[arg(long)]
    game: Option<String>,
    /// Print only the legal moves, one a line
    #[arg(long)]
    plays: bool,
    /// List the replies to this play, `pass` among them
    #[arg(long, value_name = "CARDS")]
    beat: Option<String>,
    /// Write cards as three-digit codes; bare ranks take suits in the order S, H, C, D
    #[arg(long)]
    codes: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let cards = args.cards.join(" ");
    let question =
        HandQuestion { cards: &cards, plays: args.plays, beat: args.beat.as_deref(), codes: args.codes };
    let game = match &args.game {
        Some(name) => registry::find(name).map_err(|error| error.at("--game"))?,
        None => registry::game_of_hand(&cards),
    };
    let setup = game.setup(args.rules.preset.as_deref(), &args.rules.switches)?;
    let text = match setup.inspect_hand(&question)? {
        HandAnswer::Moves(moves) => moves.into_iter().map(|line| line + "\n").collect(),
        HandAnswer::Description { cards, size, findings, depends_on_rules } => {
            if !depends_on_rules {
                args.rules.warn_as_idle("what this hand holds is the same under any rules");
            }
            describe(&cards, size, findings)
        }
    };
    terminal::print(&text).map(|()| Status::Fine)
}

fn describe(cards: &str, size: usize, findings: Vec<(&str, String)>) -> String {
    let line =
        |name: &str, text: String| format!("{} {text}\n", paint(BOLD, format!("{:<10}", format!("{name}:"))));
    let size = paint(DIM, format!("({})", counted(size as u64, "card")));
    let mut text = line("Hand", format!("{cards}  {size}"));
    for (name, found) in findings {
        text += &line(name, if found.is_empty() { paint(DIM, "none") } else { found });
    }
    text
}
