//! A bot's pipes where the system can wait for one with a limit. That saves two changes of thread for each move.

use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStdin, ChildStdout};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{GRACE, MOST_READ, Silence};

/// A quick bot answers within this time. To sleep and be woken would add a tenth or more to each move.
const QUICK: Duration = Duration::from_millis(1);
/// A longer wait shows a slow bot or a busy machine, where staying awake only costs. The next waits then sleep.
const REST: Duration = Duration::from_millis(100);

pub(super) struct Pipes {
    /// `None` once it is closed or broken.
    input: Option<ChildStdin>,
    output: ChildStdout,
    unsent: Vec<u8>,
    received: Vec<u8>,
    rests_until: Instant,
}

/// Whether a pipe became ready, or was closed, before the deadline.
fn is_ready(pipe: impl AsFd, flags: PollFlags, deadline: Instant) -> bool {
    let limit = Timespec::try_from(deadline.saturating_duration_since(Instant::now())).unwrap_or_default();
    poll(&mut [PollFd::new(&pipe, flags)], Some(&limit)).is_ok_and(|ready| ready > 0)
}

impl Pipes {
    pub(super) fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&input, true)?;
        Ok(Self {
            input: Some(input),
            output,
            unsent: Vec::new(),
            received: Vec::new(),
            rests_until: Instant::now(),
        })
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

    /// Stays awake for a quick answer, letting others run meanwhile, and sleeps for a slow one.
    fn has_output_by(&mut self, deadline: Instant) -> bool {
        let started = Instant::now();
        let is_resting = started < self.rests_until;
        while !is_resting && started.elapsed() < QUICK {
            if is_ready(&self.output, PollFlags::IN, started) {
                return true;
            }
            std::thread::yield_now();
        }
        if !is_resting {
            self.rests_until = Instant::now() + REST;
        }
        is_ready(&self.output, PollFlags::IN, deadline)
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
            if !self.has_output_by(deadline) {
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
