//! A bot's process: talking to it under a deadline, and ending it with all that it started.

#[cfg_attr(unix, path = "polled.rs")]
#[cfg_attr(not(unix), path = "threaded.rs")]
mod pipes;

use std::io;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use self::pipes::Pipes;
use crate::error::excerpt;
use crate::rulebook::Forfeit;

const LONGEST_ANSWER: usize = 64 << 10;
/// Room for a line end of two bytes, and one more to show that an answer is too long.
const MOST_READ: usize = LONGEST_ANSWER + 3;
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

/// Why no line has come.
enum Silence {
    NotYet,
    Closed,
}

/// A running bot.
pub(super) struct Process {
    child: Child,
    /// There are none only while it starts.
    pipes: Option<Pipes>,
    is_dismissed: bool,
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
        let ends = child.stdin.take().zip(child.stdout.take());
        // If the pipes cannot be set up, dropping this ends the bot.
        let mut process = Self { child, pipes: None, is_dismissed: false };
        process.pipes = ends.map(|(input, output)| Pipes::new(input, output)).transpose()?;
        Ok(process)
    }

    /// Sends a line without waiting. If that fails, the next question finds out.
    pub(super) fn tell(&mut self, line: String) {
        self.send(line, false);
    }

    fn send(&mut self, line: String, is_answered: bool) {
        if let Some(pipes) = &mut self.pipes {
            pipes.send(line, is_answered);
        }
    }

    /// Sends a line and waits for the answer. The limit covers both, and all that was still to be written.
    pub(super) fn ask(&mut self, line: String, limit: Duration) -> Result<Vec<u8>, Forfeit> {
        self.send(line, true);
        let mut time_left = limit;
        let mut has_exited = false;
        loop {
            let wait = time_left.min(GLANCE);
            let started = Instant::now();
            let received = self.pipes.as_mut().map_or(Err(Silence::Closed), |pipes| pipes.receive(wait));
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
                Err(Silence::NotYet) if !has_exited && time_left.is_zero() => {
                    return Err(Forfeit::timeout(format!("no answer within {} s", limit.as_secs_f64())));
                }
                Err(Silence::NotYet) if !has_exited => {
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
        self.is_dismissed = true;
        self.pipes.iter_mut().for_each(Pipes::close_input);
    }
}

/// A dismissed bot gets a moment to finish; any other is ended at once.
impl Drop for Process {
    fn drop(&mut self) {
        if self.is_dismissed {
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
