//! A bot's process: talking to it under a deadline, and ending it with all that it started.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use super::Forfeit;
use crate::error::excerpt;
use crate::interrupt;

const LONGEST_ANSWER: usize = 64 << 10;
/// How long a bot has to leave by itself once its input is closed.
const GRACE: Duration = Duration::from_secs(1);
/// How often a wait looks whether the bot has died while a child of its own holds its output open.
const GLANCE: Duration = Duration::from_millis(50);
/// A wait that ends this much too late shows that the program was suspended, as by Ctrl-Z.
const SUSPENSION: Duration = Duration::from_millis(200);

/// What must be done on Ctrl-C.
struct Cleanup {
    groups: Vec<u32>,
    last_words: Option<Box<dyn FnOnce() + Send>>,
}

static CLEANUP: Mutex<Cleanup> = Mutex::new(Cleanup { groups: Vec::new(), last_words: None });

/// The handler holds the lock until the program has gone, so no bot starts or is blamed meanwhile.
fn cleanup() -> MutexGuard<'static, Cleanup> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        interrupt::listen(|| {
            let mut cleanup = CLEANUP.lock().unwrap_or_else(PoisonError::into_inner);
            cleanup.groups.iter().copied().for_each(end_group);
            if let Some(last_words) = cleanup.last_words.take() {
                last_words();
            }
            cleanup
        });
    });
    CLEANUP.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `last_words` if the program is interrupted or told to end.
pub(crate) fn on_interrupt(last_words: impl FnOnce() + Send + 'static) {
    cleanup().last_words = Some(Box::new(last_words));
}

#[cfg(unix)]
fn in_own_group(command: &mut Command) -> &mut Command {
    std::os::unix::process::CommandExt::process_group(command, 0)
}

#[cfg(unix)]
fn end_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let _ = Pid::from_raw(leader as i32).map(|group| kill_process_group(group, Signal::KILL));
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

/// A line to send, and whether it is answered.
type Request = (String, bool);

/// A running bot. A thread of its own does the blocking reads and writes.
pub(super) struct Process {
    child: Child,
    requests: Option<Sender<Request>>,
    answers: Receiver<Vec<u8>>,
}

impl Process {
    pub(super) fn start(words: &[String]) -> io::Result<Self> {
        let mut cleanup = cleanup();
        let mut child = in_own_group(Command::new(&words[0]).args(&words[1..]))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        cleanup.groups.push(child.id());
        drop(cleanup);
        let pipes = child.stdin.take().zip(child.stdout.take());
        let ((requests, to_send), (to_deliver, answers)) = (channel(), channel());
        let process = Self { child, requests: Some(requests), answers };
        std::thread::Builder::new()
            .spawn(move || pipes.map(|(input, output)| converse(input, output, &to_send, &to_deliver)))?;
        Ok(process)
    }

    /// Sends a line without waiting. If that fails, the next question finds out.
    pub(super) fn tell(&self, line: String) {
        self.send((line, false));
    }

    fn send(&self, request: Request) {
        let _ = self.requests.as_ref().map(|requests| requests.send(request));
    }

    /// Sends a line and waits for the answer. The limit covers both, and all that was still to be written.
    pub(super) fn ask(&mut self, line: String, limit: Duration) -> Result<Vec<u8>, Forfeit> {
        self.send((line, true));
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
                Ok(answer)
                    if answer.trim_ascii_end().len() > LONGEST_ANSWER
                        || answer.len() > LONGEST_ANSWER + 2 =>
                {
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
                Err(_) => {
                    let how =
                        self.wait(4 * GLANCE).map_or("closed its input or output".to_owned(), |status| {
                            format!("ended with {status}")
                        });
                    return Err(Forfeit::new(format!("it {how}")));
                }
            }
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
        let (mut cleanup, leader) = (cleanup(), self.child.id());
        end_group(leader);
        let _ = self.child.kill();
        let _ = self.child.wait();
        cleanup.groups.retain(|&group| group != leader);
    }
}

fn converse(
    mut input: impl Write,
    output: impl Read,
    requests: &Receiver<Request>,
    answers: &Sender<Vec<u8>>,
) -> io::Result<()> {
    let mut output = BufReader::new(output);
    for (line, is_answered) in requests {
        input.write_all((line + "\n").as_bytes())?;
        if is_answered {
            let mut answer = Vec::new();
            if output.by_ref().take(LONGEST_ANSWER as u64 + 3).read_until(b'\n', &mut answer)? == 0
                || answers.send(answer).is_err()
            {
                break;
            }
        }
    }
    Ok(())
}
