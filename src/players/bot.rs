//! The protocol of an outside bot: one JSON object a line.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::process::Process;
use super::view::{History, ViewWriter, write_moves};
use crate::error::{Error, Result, excerpt};
use crate::json::{Out, written};
use crate::record::Header;
use crate::rulebook::{Forfeit, Playable, View};
use crate::seat::Seat;

const PROTOCOL: u32 = 1;
const HELLO_TIME: Duration = Duration::from_secs(60);
/// Failed starts in a row that end the run.
const STARTS: usize = 3;
const ROOM_FOR_A_TURN: usize = 4096;
/// What a bot is called if the name that it gives is blank.
const NAMELESS: &str = "bot";

/// A bot that has said hello.
pub(crate) struct Bot {
    pub name: String,
    process: Process,
}

/// A bot's answer to a turn.
#[derive(Deserialize)]
pub(crate) struct Answer {
    #[serde(rename = "move")]
    pub choice: Value,
    #[serde(default)]
    pub note: Value,
}

fn parse<T: for<'a> Deserialize<'a>>(line: &[u8], expected: &str) -> Result<T, Forfeit> {
    let text = String::from_utf8_lossy(line);
    let text = text.trim().trim_start_matches('\u{FEFF}');
    let parsed = serde_json::from_str(text).ok().filter(|_| text.starts_with('{'));
    parsed.ok_or_else(|| {
        Forfeit::illegal_move(format!("it answered `{}`, which is not {expected}", excerpt(text)))
    })
}

impl Bot {
    /// Starts a bot for the game and rules of `header`.
    pub(crate) fn start(words: &[String], header: &Header) -> Result<Self> {
        #[derive(Deserialize)]
        struct Greeting {
            name: String,
        }
        let hello = format!(
            r#"{{"type":"hello","protocol":{PROTOCOL},"game":"{}","rules":{}}}"#,
            header.game.name, header.rules_json
        );
        let attempt = || -> Result<Self, Forfeit> {
            let mut process = Process::start(words)
                .map_err(|error| Forfeit::new(format!("{}: {}", words[0], Error::from(error))))?;
            let greeting: Greeting = parse(&process.ask(hello.clone(), HELLO_TIME)?, r#"{"name":"…"}"#)?;
            let name = Some(greeting.name.trim()).filter(|name| !name.is_empty()).unwrap_or(NAMELESS);
            Ok(Self { name: name.to_owned(), process })
        };
        let mut outcome = attempt();
        for _ in 1..STARTS {
            outcome = outcome.or_else(|_| attempt());
        }
        outcome.map_err(|forfeit| {
            Error::new(format!(
                "the bot `{}` failed to start {STARTS} times in a row: {}",
                words.join(" "),
                forfeit.message
            ))
        })
    }

    /// The bot's seed is a hash, from which it cannot work back to the run's.
    pub(crate) fn begin(&mut self, seat: Seat, seed: u64, index: u64) {
        let hash = Sha256::digest(format!("{seed} {index} {seat}"));
        let own_seed = hash.iter().take(8).fold(0_u64, |seed, &byte| seed << 8 | u64::from(byte));
        self.process.tell(format!(r#"{{"type":"start","seat":"{seat}","seed":"{own_seed}"}}"#));
    }

    pub(crate) fn turn<G: Playable>(
        &mut self,
        state: &G,
        view: &View<G>,
        legal: &[G::Move],
        limit: Duration,
    ) -> Result<Answer, Forfeit> {
        let question = written(|out| {
            out.reserve(ROOM_FOR_A_TURN);
            out.text(r#"{"type":"turn","legal":"#);
            write_moves::<G>(legal, out);
            out.text(r#","view":"#);
            ViewWriter::new(History::ByAlphabet).write(state, view, out);
            out.text("}");
        });
        parse(&self.process.ask(question, limit)?, r#"{"move":"…"}"#)
    }

    pub(crate) fn finish<G: Playable>(&mut self, state: &G, view: &View<G>, scores: Option<&[i64]>) {
        let scores = scores.map(|scores| {
            G::SEATS.iter().map(|seat| seat.name()).zip(scores.iter().copied()).collect::<Value>()
        });
        let view = written(|out| ViewWriter::new(History::ByAlphabet).write(state, view, out));
        self.process.tell(format!(r#"{{"type":"finish","scores":{},"view":{view}}}"#, json!(scores)));
    }

    /// Lets the bot leave by itself. Dropping one that is not dismissed ends it at once.
    pub(crate) fn dismiss(&mut self) {
        self.process.dismiss();
    }
}
