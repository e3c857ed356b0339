//! `kibitzer serve`

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::rounds::seconds;
use super::{interrupt, terminal};
use crate::error::{Error, Result, fail};
use crate::files::{AppendedLog, Content, Durability, Inputs, Outputs};
use crate::players::Spec;
use crate::run::{Job, Status};
use crate::server::{GameLog, Lobby, PublicOrigin, Server, Settings, own_name};
use crate::words::counted;

/// Play in a browser or over HTTP, against built-in players, bots and other people
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer serve
  kibitzer serve --log games.jsonl --bot 'mybot=python3 bot.py'
  kibitzer serve --listen 0.0.0.0 --port 8080
  kibitzer serve --origin https://cards.example")]
pub(super) struct Args {
    /// The port; 0 takes a free one
    #[arg(long, value_name = "P", default_value_t = 7452)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines connect
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    listen: IpAddr,
    /// The public address, if a proxy stands in front of the server
    #[arg(long, value_name = "URL")]
    origin: Option<PublicOrigin>,
    /// Add each game to this log as it ends; .gz or .zst compresses
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Offer an outside bot under a name, which is also its name in the log
    #[arg(long = "bot", value_name = "NAME=COMMAND", value_parser = named_bot)]
    bots: Vec<(String, Spec)>,
    /// How long a bot has for a move
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    move_time: Duration,
    /// How long a table waits for a person before it closes
    #[arg(long, value_name = "SECONDS", default_value = "3600", value_parser = seconds)]
    idle_time: Duration,
}

fn named_bot(text: &str) -> Result<(String, Spec)> {
    let named = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    let (name, command) = named.ok_or_else(|| Error::is_not(text, "NAME=COMMAND"))?;
    let name = own_name(name)?;
    let command = command.strip_prefix("exec:").unwrap_or(command);
    Ok((name.to_owned(), Spec::exec(command)?))
}

pub(super) fn run(args: &Args, job: &Job) -> Result<Status> {
    for (place, (name, _)) in args.bots.iter().enumerate() {
        if args.bots[..place].iter().any(|(earlier, _)| earlier == name) {
            fail!("--bot: two bots are named `{name}`");
        }
    }
    if !Outputs::check([(Content::Json, &args.log)], &Inputs::default(), terminal::warning)?.leave_text() {
        fail!("standard output has the lobby's address, so --log must name a file");
    }
    let server = Server::bind(SocketAddr::new(args.listen, args.port))
        .map_err(|error| error.with_advice("--port 0 takes a free port"))?;
    let file = args.log.as_deref().map(|name| AppendedLog::open(name, Durability::Synced)).transpose()?;
    let log = GameLog::start(file, job.clone())?;
    let settings = Settings { bots: args.bots.clone(), move_time: args.move_time, idle_time: args.idle_time };
    let lobby = Arc::new(Lobby::new(settings, log)?);
    let closing = Arc::clone(&lobby);
    interrupt::before_ending(Box::new(move || print_unlogged(&closing.close())));

    announce(args, server.address, &lobby.key)?;
    server.run(lobby, args.origin.clone(), job)
}

fn announce(args: &Args, mut address: SocketAddr, key: &str) -> Result<()> {
    if address.ip().is_unspecified() {
        // On Windows a server on `::` takes no connections over IPv4.
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    match &args.origin {
        Some(origin) => {
            terminal::print(&format!("{origin}/#{key}\n"))?;
            terminal::remark(format!("The proxy must pass requests on to http://{address}"));
        }
        None => terminal::print(&format!("http://{address}/#{key}\n"))?,
    }
    if !args.listen.is_loopback() {
        terminal::warning(
            "other machines can connect, and the traffic is not encrypted: whoever can read it can take any seat",
        );
    }
    terminal::remark("Open that address to play. Ctrl-C stops the server.");
    Ok(())
}

/// The server is about to end, and these games are nowhere else.
fn print_unlogged(lines: &[Vec<u8>]) {
    if lines.is_empty() {
        return;
    }
    let games = counted(lines.len() as u64, "game");
    terminal::error(format!("standard output gets {games} that the log would not take"));
    let _ = std::io::stdout().write_all(&lines.concat());
}
