//! `kibitzer serve`

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::rounds::seconds;
use super::{interrupt, terminal};
use crate::error::{Error, Result, fail};
use crate::files::{AppendedLog, Content, Inputs, Outputs};
use crate::players::Spec;
use crate::run::{Job, Status};
use crate::server::{GameLog, Lobby, Server, Settings};

/// Play in a browser or over HTTP, against built-in players, bots and other people
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer serve
  kibitzer serve --log games.jsonl --bot 'mybot=python3 bot.py'
  kibitzer serve --listen 0.0.0.0 --port 8080")]
pub(super) struct Args {
    /// The port; 0 takes a free one
    #[arg(long, value_name = "P", default_value_t = 7452)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines connect
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    listen: IpAddr,
    /// Add each game to this log as it ends; .gz or .zst compresses
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Offer an outside bot under a name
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
    let named = text.split_once('=').filter(|(name, _)| !name.is_empty());
    let (name, command) = named.ok_or_else(|| Error::is_not(text, "NAME=COMMAND"))?;
    if name.parse::<Spec>().is_ok() {
        fail!("`{name}` already means a player; give the bot another name");
    }
    let command = command.strip_prefix("exec:").unwrap_or(command);
    Ok((name.to_owned(), format!("exec:{command}").parse()?))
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
    let log = GameLog::new(args.log.as_deref().map(AppendedLog::open).transpose()?, job.clone());
    let settings = Settings { bots: args.bots.clone(), move_time: args.move_time, idle_time: args.idle_time };
    let lobby = Arc::new(Lobby::new(settings, log)?);
    let closing = Arc::clone(&lobby);
    interrupt::before_ending(Box::new(move || closing.close()));

    let mut address = server.address;
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    terminal::print(&format!("http://{address}/#{}\n", lobby.key))?;
    if !args.listen.is_loopback() {
        terminal::warning(
            "other machines can connect, and the traffic is not encrypted: whoever can read it can take any seat",
        );
    }
    terminal::remark("Open that address to play. Ctrl-C stops the server.");
    server.run(lobby)
}
