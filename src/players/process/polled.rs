//! A bot's pipes where the system can wait for one with a limit. That saves two changes of thread for each move.

use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStdin, ChildStdout};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{GRACE, MOST_READ, Silence};

pub(super) struct Pipes {
    /// `None` once it is closed or broken.
    input: Option<ChildStdin>,
    output: ChildStdout,
    unsent: Vec<u8>,
    received: Vec<u8>,
}

/// Whether a pipe became ready, or was closed, before the deadline.
fn is_ready(pipe: impl AsFd, flags: PollFlags, deadline: Instant) -> bool {
    let limit = Timespec::try_from(deadline.saturating_duration_since(Instant::now())).unwrap_or_default();
    poll(&mut [PollFd::new(&pipe, flags)], Some(&limit)).is_ok_and(|ready| ready > 0)
}

impl Pipes {
    pub(super) fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&input, true)?;
        Ok(Self { input: Some(input), output, unsent: Vec::new(), received: Vec::new() })
    }

    /// Does not wait. What the pipe has no room for is sent later.
    pub(super) fn send(&mut self, line: String, _is_answered: bool) {
        self.unsent.extend(line.as_bytes());
        self.unsent.push(b'\n');
        let _ = self.flush(Instant::now());
    }

    fn flush(&mut self, deadline: Instant) -> Result<(), Silence> {
        while !self.unsent.is_empty() {
            let input = self.input.as_mut().ok_or(Silence::Closed)?;
            match input.write(&self.unsent) {
                Ok(written) => drop(self.unsent.drain(..written)),
                Err(error) if error.kind() != io::ErrorKind::WouldBlock => self.input = None,
                Err(_) if is_ready(input, PollFlags::OUT, deadline) => {}
                Err(_) => return Err(Silence::NotYet),
            }
        }
        Ok(())
    }

    /// The next line, once all that was sent is written.
    pub(super) fn receive(&mut self, wait: Duration) -> Result<Vec<u8>, Silence> {
        let deadline = Instant::now() + wait;
        self.flush(deadline)?;
        let mut chunk = [0; 1024];
        loop {
            if let Some(end) = memchr::memchr(b'\n', &self.received) {
                return Ok(self.received.drain(..=end).collect());
            }
            if self.received.len() >= MOST_READ {
                break;
            }
            if !is_ready(&self.output, PollFlags::IN, deadline) {
                return Err(Silence::NotYet);
            }
            match self.output.read(&mut chunk) {
                Ok(length @ 1..) => self.received.extend(&chunk[..length]),
                _ if self.received.is_empty() => return Err(Silence::Closed),
                _ => break,
            }
        }
        Ok(std::mem::take(&mut self.received))
    }

    /// Closes the bot's input, once all is written.
    pub(super) fn close_input(&mut self) {
        let _ = self.flush(Instant::now() + GRACE);
        self.input = None;
    }
}
