//! A bot's process: talking to it under a deadline, and ending it with all that it started.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::error::excerpt;
use crate::rulebook::Forfeit;

const LONGEST_ANSWER: usize = 64 << 10;
/// How long a bot has to leave by itself once its input is closed.
const GRACE: Duration = Duration::from_secs(1);
/// How often a wait looks whether the bot has died while a child of its own holds its output open.
const GLANCE: Duration = Duration::from_millis(50);
/// A wait that ends this much too late shows that the program was suspended, as by Ctrl-Z.
const SUSPENSION: Duration = Duration::from_millis(200);

/// The process group of each running bot.
static GROUPS: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn groups() -> MutexGuard<'static, Vec<u32>> {
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every bot, for a program that is about to end. While the result is held, no bot starts or is blamed.
pub(crate) fn end_all_bots() -> impl Sized {
    let groups = groups();
    for &leader in groups.iter() {
        end_group(leader);
    }
    groups
}

#[cfg(unix)]
fn in_own_group(command: &mut Command) -> &mut Command {
    std::os::unix::process::CommandExt::process_group(command, 0)
}

#[cfg(unix)]
fn end_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = Pid::from_raw(leader as i32) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn in_own_group(command: &mut Command) -> &mut Command {
    command
}

/// Windows has no groups to signal, but can end a process with its descendants.
#[cfg(not(unix))]
fn end_group(leader: u32) {
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &leader.to_string()]).output();
}

/// A line to send.
struct Request {
    line: String,
    is_answered: bool,
}

/// A running bot. A thread of its own does the blocking reads and writes.
pub(super) struct Process {
    child: Child,
    requests: Option<Sender<Request>>,
    answers: Receiver<Vec<u8>>,
}

impl Process {
    pub(super) fn start(words: &[String]) -> io::Result<Self> {
        let mut groups = groups();
        let mut child = in_own_group(Command::new(&words[0]).args(&words[1..]))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        groups.push(child.id());
        drop(groups);
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (requests, to_send) = channel();
        let (to_deliver, answers) = channel();
        let process = Self { child, requests: Some(requests), answers };
        std::thread::Builder::new()
            .spawn(move || pipes.map(|(input, output)| converse(input, output, &to_send, &to_deliver)))?;
        Ok(process)
    }

    /// Sends a line without waiting. If that fails, the next question finds out.
    pub(super) fn tell(&self, line: String) {
        self.send(Request { line, is_answered: false });
    }

    fn send(&self, request: Request) {
        if let Some(requests) = &self.requests {
            let _ = requests.send(request);
        }
    }

    /// Sends a line and waits for the answer. The limit covers both, and all that was still to be written.
    pub(super) fn ask(&mut self, line: String, limit: Duration) -> Result<Vec<u8>, Forfeit> {
        self.send(Request { line, is_answered: true });
        let mut time_left = limit;
        let mut has_exited = false;
        loop {
            let wait = time_left.min(GLANCE);
            let started = Instant::now();
            let received = self.answers.recv_timeout(wait);
            let was_suspended = started.elapsed() > wait + SUSPENSION;
            if !was_suspended {
                time_left -= wait;
            }
            match received {
                Ok(answer) if is_too_long(&answer) => {
                    let start = excerpt(&String::from_utf8_lossy(&answer));
                    return Err(Forfeit::illegal_move(format!("its answer is over 64 KiB: `{start}`")));
                }
                Ok(answer) => return Ok(answer),
                Err(RecvTimeoutError::Timeout) if !has_exited && time_left.is_zero() => {
                    return Err(Forfeit::timeout(format!("no answer within {} s", limit.as_secs_f64())));
                }
                Err(RecvTimeoutError::Timeout) if !has_exited => {
                    has_exited = matches!(self.child.try_wait(), Ok(Some(_)))
                }
                Err(_) => return Err(self.why_gone()),
            }
        }
    }

    fn why_gone(&mut self) -> Forfeit {
        match self.wait(4 * GLANCE) {
            Some(status) => Forfeit::new(format!("it ended with {status}")),
            None => Forfeit::new("it closed its input or output"),
        }
    }

    fn wait(&mut self, limit: Duration) -> Option<std::process::ExitStatus> {
        let started = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if started.elapsed() < limit => std::thread::sleep(Duration::from_millis(2)),
                ended => return ended.ok().flatten(),
            }
        }
    }

    /// Closes the bot's input once all is written, as a sign to leave.
    pub(super) fn dismiss(&mut self) {
        self.requests = None;
    }
}

/// A dismissed bot gets a moment to finish; any other is ended at once.
impl Drop for Process {
    fn drop(&mut self) {
        if self.requests.is_none() {
            self.wait(GRACE);
        }
        let mut groups = groups();
        let leader = self.child.id();
        end_group(leader);
        let _ = self.child.kill();
        let _ = self.child.wait();
        groups.retain(|&group| group != leader);
    }
}

fn is_too_long(answer: &[u8]) -> bool {
    answer.trim_ascii_end().len() > LONGEST_ANSWER || answer.len() > LONGEST_ANSWER + "\r\n".len()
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
            // Room for a line end of two bytes, and one more to show that the answer is too long.
            output.by_ref().take(LONGEST_ANSWER as u64 + 3).read_until(b'\n', &mut answer)?;
            if answer.is_empty() || answers.send(answer).is_err() {
                break;
            }
        }
    }
    Ok(())
}
