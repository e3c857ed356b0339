//! `kibitzer play`

use std::io::IsTerminal;
use std::path::PathBuf;

use super::rounds::RoundArgs;
use super::setup::GameArgs;
use super::{interrupt, terminal};
use crate::engine::Lineup;
use crate::error::{Error, Result, fail};
use crate::files::{Content, Inputs, Outputs};
use crate::players::Spec;
use crate::record::{Ending, Story};
use crate::render::{BOLD, DIM, paint, review, scene, story};
use crate::run::play::{Reply, Turn, UnsavedGame, play, seat_players};
use crate::run::{Job, Rounds, Status, new_seed};
use crate::seat::Seat;
use crate::words::{list, printable};

const HELP: &str =
    "Type a move, or `legal` for the list, `hint` for advice, `show` for the position, `quit` to leave.";

/// After a bad move, this many legal ones are listed without being asked for.
const MOVES_OFFERED: usize = 6;

/// Play a game at the terminal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer play doudizhu
  kibitzer play beast -p search --log game.jsonl
  kibitzer play contract-bridge -p greedy -p greedy -p human -p greedy --deals club.pbn --start 4")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The next seat's player; the last one fills the rest. Unless one is `human`, you take the first seat [default: random]
    #[arg(short, long = "player", value_name = "PLAYER")]
    players: Vec<String>,
    /// Write the game as JSON Lines, also if you quit
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    rounds: RoundArgs,
}

fn another_try(error: &Error, legal: &[String]) -> String {
    let advice = match legal.len() {
        ..=MOVES_OFFERED => format!("try {}", list(legal.iter().map(|choice| format!("`{choice}`")), "or")),
        _ => "try again, or type `legal` or `hint`".to_owned(),
    };
    format!("Not quite: {}.\nNo harm done: {advice}.", printable(&error.to_string()))
}

/// The screen of the people who play.
struct Screen {
    /// The steps that have been told.
    told: usize,
    viewer: Option<Seat>,
}

impl Screen {
    /// Tells what has happened since the last look. The seed stays unsaid, since it gives the deal away.
    fn catch_up(&mut self, story: &Story) -> Result<()> {
        let mut text = String::new();
        if self.told == 0 {
            let seats = story.header.seats.iter().zip(&story.header.players);
            let players = crate::words::joined(
                seats.map(|(seat, name)| format!("{} {}", seat.word(), printable(name))),
                ", ",
            );
            text += &format!("{}: {players}\n{}\n\n", paint(BOLD, story.header.game.title), paint(DIM, HELP));
        }
        for step in &story.steps[self.told..] {
            text.extend(step.heading.iter().map(|heading| format!("\n{}\n", paint(BOLD, heading))));
            text.extend(story::sentences(step, self.viewer).iter().map(|line| format!("  {line}\n")));
        }
        self.told = story.steps.len();
        terminal::print(&text)
    }

    fn show(story: &Story, viewer: Option<Seat>) -> Result<()> {
        let lines = story.steps.last().map(|step| scene::position(&step.scene, viewer)).unwrap_or_default();
        let reminder = story.header.game.reminder;
        let reminder =
            if reminder.is_empty() { String::new() } else { format!("  {}\n", paint(DIM, reminder)) };
        terminal::print(&format!("\n{}{reminder}\n", story::indented(lines)))
    }

    /// The cards as they were dealt, once the game is over.
    fn show_deal(story: &Story) -> Result<()> {
        let Some(deal) = story.steps.first().filter(|_| matches!(story.ending, Ending::Ended { .. })) else {
            return Ok(());
        };
        let mut dealt = deal.scene.clone();
        // The roles are those of before the first move.
        dealt.places.iter_mut().for_each(|place| place.role = "");
        terminal::print(&format!(
            "\n{}\n{}",
            paint(BOLD, "The deal"),
            story::indented(scene::layout(&dealt, None))
        ))
    }

    /// Asks until the person moves or quits.
    fn turn(&mut self, turn: &mut Turn) -> Result<Reply> {
        let seat = turn.seat;
        let record = turn.record();
        let story = record.text().story();
        self.viewer = Some(seat);
        self.catch_up(&story)?;
        // A script that pipes its moves in has typed the forced ones too.
        if let [forced] = turn.legal().as_slice()
            && std::io::stdin().is_terminal()
        {
            return turn.enter(forced).map(|()| Reply::Moved);
        }
        Self::show(&story, self.viewer)?;
        let prompt = match story.steps.last().and_then(|step| step.scene.to_act) {
            Some(other) if other != seat => format!("{}, for {}>", seat.word(), other.word()),
            _ => format!("{}>", seat.word()),
        };
        loop {
            terminal::print(&format!("{} ", paint(BOLD, &prompt)))?;
            let mut line = Vec::new();
            if std::io::BufRead::read_until(&mut std::io::stdin().lock(), b'\n', &mut line)? == 0 {
                return terminal::print("\n").map(|()| Reply::Quit);
            }
            let typed = String::from_utf8_lossy(&line);
            let reply = match typed.trim().to_lowercase().as_str() {
                "quit" | "exit" => return Ok(Reply::Quit),
                "" | "help" | "?" => HELP.to_owned(),
                "legal" | "moves" => format!("You can play: {}", turn.legal().join(", ")),
                "hint" => review::hint(&record.play().hint()?),
                "show" => {
                    Self::show(&story, self.viewer)?;
                    continue;
                }
                _ => match turn.enter(typed.trim()) {
                    Ok(()) => return Ok(Reply::Moved),
                    Err(error) => another_try(&error, &turn.legal()),
                },
            };
            terminal::print(&format!("{reply}\n"))?;
        }
    }
}

pub(super) fn run(args: &Args, job: &Job) -> Result<Status> {
    let setup = args.game.setup()?;
    let seats = setup.header().seats;
    let players = seat_players(&Spec::parse_each(&args.players, args.game.game.about())?, seats.len())?;
    args.rounds.warn_of_idle_flags(&players);
    let deals = args.rounds.inputs()?;
    let wanted = [(Content::Json, &args.log)];
    let outputs = Outputs::check(wanted, deals.as_ref().unwrap_or(&Inputs::default()), terminal::warning)?;
    if !outputs.leave_text() || args.rounds.deals.as_ref().is_some_and(|deals| deals == "-") {
        fail!("`play` needs the terminal, so --log and --deals must name files");
    }
    let mut rounds = Rounds::new(&*setup, deals.as_ref(), args.game.indexes(None)?, job);
    let Some(round) = rounds.next() else { return rounds.finish(job) };
    let unsaved = UnsavedGame::new(outputs.create(&args.log)?);
    let (at_interrupt, its_job) = (unsaved.clone(), job.clone());
    interrupt::before_ending(Box::new(move || at_interrupt.save(&its_job).unwrap_or_else(terminal::error)));

    let first_human = players.iter().position(|player| *player == Spec::Human);
    let mut screen = Screen { told: 0, viewer: first_human.map(|place| seats[place]) };
    let seed = args.game.seed.unwrap_or_else(new_seed);
    let lineup = Lineup { players, seed, move_time: args.rounds.move_time() };
    let (record, status) = play(&*setup, lineup, &round, &unsaved, |turn| screen.turn(turn), job)?;
    let story = record.text().story();
    screen.catch_up(&story)?;
    Screen::show_deal(&story)?;
    let origin = match &args.rounds.deals {
        Some(deals) => {
            let file = printable(&deals.display().to_string());
            format!("This was the deal of record {} of {file}.", round.index)
        }
        None => format!("This was game {} of seed {seed}.", round.index),
    };
    let again = paint(DIM, origin);
    terminal::print(&format!("\n{}{again}\n", story::ending(&story, "", None)))?;
    Ok(rounds.finish(job)?.max(status))
}
