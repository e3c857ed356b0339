//! `kibitzer hand`

use super::setup::RuleArgs;
use super::{Status, terminal};
use crate::engine::Setup;
use crate::error::Result;
use crate::games::doudizhu::{Doudizhu, Holding, Ranks};
use crate::render::{BOLD, DIM, paint};
use crate::words::{counted, joined};

/// Show what a Dou Dizhu hand holds, or list its legal moves
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer hand 3334445567BR
  kibitzer hand 303 414 518 519
  kibitzer hand S3 H3 D4 --codes
  kibitzer hand 33344455 --plays --rules douzero
  kibitzer hand 5566772222 --beat 334455")]
pub(super) struct Args {
    /// Ranks (3456789TJQKA2BR), suited cards (S3, 10♥) or three-digit codes (303)
    #[arg(required = true)]
    cards: Vec<String>,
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
    let rules = Setup::<Doudizhu>::new(args.rules.preset.as_deref(), &args.rules.switches)?.rules;
    let hand = Holding::parse(&args.cards.join(" "))?;
    let last = args.beat.as_deref().map(Holding::parse).transpose().map_err(|error| error.at("--beat"))?;
    let text = if args.plays || last.is_some() {
        let spell = |ranks: Ranks| {
            if args.codes { joined(hand.part(ranks).codes().iter().rev(), " ") } else { ranks.to_string() }
        };
        let plays = hand.plays(&rules, last).map_err(|error| error.at("--beat"))?;
        last.map(|_| "pass".to_owned())
            .into_iter()
            .chain(plays.into_iter().map(spell))
            .map(|line| line + "\n")
            .collect()
    } else {
        describe(hand, args.codes)
    };
    terminal::print(&text).map(|()| Status::Fine)
}

fn describe(hand: Holding, codes: bool) -> String {
    let spell = |cards: Holding| if codes { joined(cards.codes(), " ") } else { cards.spelled() };
    let line =
        |name: &str, text: String| format!("{} {text}\n", paint(BOLD, format!("{:<10}", format!("{name}:"))));
    let mut text = line(
        "Hand",
        format!("{}  {}", spell(hand), paint(DIM, format!("({})", counted(hand.len() as u64, "card")))),
    );
    for (name, found) in hand.combinations() {
        let found = joined(found.into_iter().map(|ranks| spell(hand.part(ranks))), ", ");
        text += &line(name, if found.is_empty() { paint(DIM, "none") } else { found });
    }
    text
}
