//! A bot's pipes where they can only block, as on Windows. A thread of their own does the reads and writes.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::{MOST_READ, Silence};

/// A line to send.
struct Request {
    line: String,
    is_answered: bool,
}

pub(super) struct Pipes {
    requests: Option<Sender<Request>>,
    answers: Receiver<Vec<u8>>,
}

impl Pipes {
    pub(super) fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
        let (requests, to_send) = channel();
        let (to_deliver, answers) = channel();
        std::thread::Builder::new().spawn(move || converse(input, output, &to_send, &to_deliver))?;
        Ok(Self { requests: Some(requests), answers })
    }

    /// Does not wait.
    pub(super) fn send(&mut self, line: String, is_answered: bool) {
        if let Some(requests) = &self.requests {
            let _ = requests.send(Request { line, is_answered });
        }
    }

    /// The next line, once all that was sent is written.
    pub(super) fn receive(&mut self, wait: Duration) -> Result<Vec<u8>, Silence> {
        self.answers.recv_timeout(wait).map_err(|error| match error {
            RecvTimeoutError::Timeout => Silence::NotYet,
            RecvTimeoutError::Disconnected => Silence::Closed,
        })
    }

    /// Closes the bot's input, once all is written.
    pub(super) fn close_input(&mut self) {
        self.requests = None;
    }
}

fn converse(
    mut input: impl Write,
    output: impl Read,
    requests: &Receiver<Request>,
    answers: &Sender<Vec<u8>>,
) -> io::Result<()> {
    let mut output = BufReader::new(output);
    for Request { line, is_answered } in requests {
        input.write_all((line + "\n").as_bytes())?;
        if is_answered {
            let mut answer = Vec::new();
            output.by_ref().take(MOST_READ as u64).read_until(b'\n', &mut answer)?;
            if answer.is_empty() || answers.send(answer).is_err() {
                break;
            }
        }
    }
    Ok(())
}
