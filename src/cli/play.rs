//! `kibitzer play`

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::rounds::RoundArgs;
use super::setup::GameArgs;
use super::{interrupt, terminal};
use crate::engine::{AnyRecord, AnySession, Lineup, Next};
use crate::error::{Error, Result, fail};
use crate::files::{Content, Inputs, Output, Outputs};
use crate::players::Spec;
use crate::record::{Ending, Story};
use crate::render::{BOLD, DIM, paint, scene, story};
use crate::rulebook::Violation;
use crate::run::{Forfeits, Job, Rounds, Status, fill_seats, forfeit_message, log_game, new_seed};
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
    players: Vec<Spec>,
    /// Write the game as JSON Lines, also if you quit
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    rounds: RoundArgs,
}

/// The log and the game so far, which Ctrl-C must be able to reach.
#[derive(Clone)]
struct GameLog(Arc<Mutex<Unsaved>>);

struct Unsaved {
    file: Option<Output>,
    record: Option<Box<dyn AnyRecord>>,
}

impl GameLog {
    fn new(file: Option<Output>) -> Self {
        Self(Arc::new(Mutex::new(Unsaved { file, record: None })))
    }

    fn remember(&self, record: &dyn AnyRecord) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).record = Some(record.copy());
    }

    fn save(&self) -> Result<()> {
        let mut unsaved = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(file) = unsaved.file.take() else { return Ok(()) };
        let Some(record) = &unsaved.record else { return Ok(()) };
        let mut line = Vec::new();
        if let Some(warning) = log_game(&**record, &mut line)? {
            terminal::warning(warning);
        }
        file.finish_with(&line)
    }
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
    log: GameLog,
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

    fn enter(&self, session: &mut dyn AnySession, typed: &str) -> Result<()> {
        let choice = session.understand(typed)?;
        session.enter(&choice).map_err(Violation::into_error)?;
        self.log.remember(&*session.record());
        Ok(())
    }

    /// Asks until a move is made, and says whether one was.
    fn turn(&mut self, turn: &mut dyn AnySession, seat: Seat) -> Result<bool> {
        let record = turn.record();
        let story = record.story();
        self.viewer = Some(seat);
        self.log.remember(&*record);
        self.catch_up(&story)?;
        // A script that pipes its moves in has typed the forced ones too.
        if let [forced] = turn.legal().as_slice()
            && std::io::stdin().is_terminal()
        {
            return self.enter(turn, forced).map(|()| true);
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
                return terminal::print("\n").map(|()| false);
            }
            let typed = String::from_utf8_lossy(&line);
            let reply = match typed.trim().to_lowercase().as_str() {
                "quit" | "exit" => return Ok(false),
                "" | "help" | "?" => HELP.to_owned(),
                "legal" | "moves" => format!("You can play: {}", turn.legal().join(", ")),
                "hint" => match record.hint() {
                    Some(choice) => format!("A built-in player would play {choice}."),
                    None => "This game has no player to ask.".to_owned(),
                },
                "show" => {
                    Self::show(&story, self.viewer)?;
                    continue;
                }
                _ => match self.enter(turn, typed.trim()) {
                    Ok(()) => return Ok(true),
                    Err(error) => another_try(&error, &turn.legal()),
                },
            };
            terminal::print(&format!("{reply}\n"))?;
        }
    }
}

/// A player for each seat. Unless a `human` is named, one takes the first seat.
fn seat_players(named: &[Spec], seats: usize) -> Result<Vec<Spec>> {
    if named.contains(&Spec::Human) {
        return fill_seats(named, Spec::Random, seats);
    }
    if named.len() >= seats {
        fail!("every seat is taken; name one of the players `human`");
    }
    Ok([vec![Spec::Human], fill_seats(named, Spec::Random, seats - 1)?].concat())
}

pub(super) fn run(args: &Args, job: &Job) -> Result<Status> {
    let setup = args.game.setup()?;
    let seats = setup.header().seats;
    let players = seat_players(&args.players, seats.len())?;
    args.rounds.warn_of_idle_flags(&players);
    let deals = args.rounds.inputs();
    let wanted = [(Content::Json, &args.log)];
    let outputs = Outputs::check(wanted, deals.as_ref().unwrap_or(&Inputs::default()), terminal::warning)?;
    if !outputs.leave_text() || args.rounds.deals.as_ref().is_some_and(|deals| deals == "-") {
        fail!("`play` needs the terminal, so --log and --deals must name files");
    }
    let mut rounds = Rounds::new(&*setup, deals.as_ref(), args.game.indexes(None)?, job);
    let Some(round) = rounds.next() else { return rounds.finish(job) };
    let log = GameLog::new(outputs.create(&args.log)?);
    let first_human = players.iter().position(|player| *player == Spec::Human);
    let mut screen = Screen { told: 0, viewer: first_human.map(|place| seats[place]), log: log.clone() };
    interrupt::before_ending(Box::new(move || log.save().unwrap_or_else(terminal::error)));

    let seed = args.game.seed.unwrap_or_else(new_seed);
    let mut session = setup.session(Lineup { players, seed, move_time: args.rounds.move_time() }, &round)?;
    let mut goes_on = Ok(true);
    while goes_on == Ok(true) {
        match session.step() {
            Next::Moved => {}
            Next::Person(seat) => goes_on = screen.turn(&mut *session, seat),
            Next::Over => break,
        }
    }
    let game = session.finish();
    screen.log.remember(&*game.record);
    screen.log.save()?;
    goes_on?;
    let story = game.record.story();
    screen.catch_up(&story)?;
    Screen::show_deal(&story)?;
    let mut forfeits = Forfeits::default();
    forfeits.report(forfeit_message(&game), job);
    let origin = match &args.rounds.deals {
        Some(deals) => {
            let file = printable(&deals.display().to_string());
            format!("This was the deal of record {} of {file}.", round.index)
        }
        None => format!("This was game {} of seed {seed}.", round.index),
    };
    let again = paint(DIM, origin);
    terminal::print(&format!("\n{}{again}\n", story::ending(&story, "", None)))?;
    Ok(rounds.finish(job)?.max(forfeits.finish(job)))
}
