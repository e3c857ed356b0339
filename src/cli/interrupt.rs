//! Hearing that the program is told to end.

use std::sync::{Mutex, Once, PoisonError};

use crate::players::{Spec, end_all_bots};

type LastStep = Box<dyn FnOnce() + Send>;

static LAST_STEP: Mutex<Option<LastStep>> = Mutex::new(None);

/// Sees to it that the bots among these players do not outlive an interrupted program.
pub(super) fn watch_bots(players: &[Spec]) {
    if players.iter().any(|player| matches!(player, Spec::Exec(_))) {
        start_listening();
    }
}

/// Runs `last_step` if the program is interrupted or told to end, once any bots are ended.
pub(super) fn before_ending(last_step: LastStep) {
    *LAST_STEP.lock().unwrap_or_else(PoisonError::into_inner) = Some(last_step);
    start_listening();
}

fn start_listening() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        listen(|| {
            let no_more_bots = end_all_bots();
            if let Some(last_step) = LAST_STEP.lock().unwrap_or_else(PoisonError::into_inner).take() {
                last_step();
            }
            no_more_bots
        });
    });
}

/// Runs `handler` on a thread of its own at the first such signal, and then dies of that signal.
/// What `handler` returns, such as a lock, is held until the program has gone.
#[cfg(unix)]
fn listen<Held>(handler: impl Fn() -> Held + Send + 'static) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // `nohup`, or a script's `&`, has a signal ignored so that the run outlives it.
    let heeded = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) else { return };
    let _ = std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let _held = handler();
            die_of(signal);
        }
    });
}

/// Neither `signal-hook` nor `rustix` has a safe way to ask this.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: `sigaction` is a plain C struct, for which all zeros are a valid value.
    let mut current: libc::sigaction = unsafe { std::mem::zeroed() };
    // SAFETY: With no new action the call changes nothing, and only writes to `current`.
    let status = unsafe { libc::sigaction(signal, std::ptr::null(), &mut current) };
    status == 0 && current.sa_sigaction == libc::SIG_IGN
}

/// A shell leaves its loop only if the command died of the signal. An exit code of 130 is not enough.
#[cfg(unix)]
fn die_of(signal: i32) -> ! {
    // The first process of a container is immune to its own signals.
    if std::process::id() != 1 {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    std::process::exit(128 + signal)
}

/// Runs `handler` at Ctrl-C, and then exits.
#[cfg(not(unix))]
fn listen<Held>(handler: impl Fn() -> Held + Send + 'static) {
    let _ = ctrlc::set_handler(move || {
        let _held = handler();
        std::process::exit(130);
    });
}
