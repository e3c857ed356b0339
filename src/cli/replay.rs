//! `kibitzer replay`

use std::io::IsTerminal;
use std::path::PathBuf;

use super::reading::ReadingArgs;
use super::select::SelectArgs;
use super::terminal;
use crate::error::{Result, fail};
use crate::files::{Content, Outputs};
use crate::record::Story;
use crate::render::{html, story};
use crate::run::{Choice, Job, Status, Which};
use crate::seat::Seat;

/// Tell one game of a file, up to its fault if it has one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer replay games.jsonl --record 17
  kibitzer replay games.jsonl --seat P2 --step
  kibitzer replay club.pbn --record 4 --html board.html")]
pub(super) struct Args {
    /// A log, a move list, or a PBN or LIN file; `-` is standard input
    file: PathBuf,
    /// Which record, counting from 0 as the tables do [default: the first that fits]
    #[arg(long, value_name = "K")]
    record: Option<u64>,
    /// Mark this event with `>>`, counting from 0 as the tables do
    #[arg(long, value_name = "K", conflicts_with = "html")]
    event: Option<usize>,
    /// Show only what this seat sees
    #[arg(long)]
    seat: Option<String>,
    /// Show the position after each move, and wait for Enter; `q` quits
    #[arg(long)]
    step: bool,
    /// Write a page that plays the game in a browser; `-` is standard output
    #[arg(long, value_name = "FILE", conflicts_with = "step")]
    html: Option<PathBuf>,
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub(super) fn run(args: &Args, job: &Job) -> Result<Status> {
    if args.step && args.file.as_os_str() == "-" {
        fail!("--step waits for Enter on standard input, so the record must come from a file");
    }
    let inputs = args.select.beside(args.reading.inputs(std::slice::from_ref(&args.file))?);
    let page =
        Outputs::check([(Content::Html, &args.html)], &inputs, terminal::warning)?.create(&args.html)?;
    let selection = args.select.selection(&[])?;
    let which = args.record.map_or(Which::First, Which::At);
    let choice = Choice { inputs: &inputs, selection: &selection, which, meta_keys: &[] };
    let (chosen, census) = choice.find(job)?;
    let record = &chosen.record;
    let seat = |seat| Seat::among(seat, record.header().seats).map_err(|error| error.at("--seat"));
    let viewer = args.seat.as_deref().map(seat).transpose()?;
    let mut story = record.text().story();
    if let Some(event) = args.event {
        story::mark(&mut story, event).map_err(|error| error.at("--event"))?;
    }
    let place = chosen.place();
    if let Some(page) = page {
        page.finish_with(html::replay(&story, viewer).as_bytes())?;
    } else if args.step {
        step_through(&story, &place, viewer)?;
    } else {
        terminal::print(&story::whole(&story, &place, viewer))?;
    }
    Ok(census.status())
}

fn step_through(story: &Story, place: &str, viewer: Option<Seat>) -> Result<()> {
    terminal::print(&story::title(story))?;
    if std::io::stdin().is_terminal() {
        terminal::remark("Press Enter for each move, or q and Enter to quit.");
    }
    let mut answers = std::io::stdin().lines();
    for step in 0..story.steps.len() {
        terminal::print(&story::step(story, step, viewer, true))?;
        if let Some(Ok(answer)) = answers.next()
            && matches!(answer.trim(), "q" | "Q" | "quit")
        {
            return Ok(());
        }
    }
    terminal::print(&format!("\n{}", story::ending(story, place, viewer)))
}
