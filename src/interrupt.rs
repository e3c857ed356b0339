//! Hearing that the program is told to end.

/// Runs `handler` on a thread of its own at the first such signal, and then exits as a shell would report it.
/// What `handler` returns, such as a lock, is held until the program has gone.
#[cfg(unix)]
pub(crate) fn listen<Held>(handler: impl Fn() -> Held + Send + 'static) {
    use std::io::{IsTerminal, stderr, stdout};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // `nohup` takes both outputs off the terminal, and its run must outlive the hangup.
    let hangup = (stdout().is_terminal() || stderr().is_terminal()).then_some(SIGHUP);
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))
    else {
        return;
    };
    let _ = std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let _held = handler();
            std::process::exit(128 + signal);
        }
    });
}

/// Runs `handler` at Ctrl-C, and then exits.
#[cfg(not(unix))]
pub(crate) fn listen<Held>(handler: impl Fn() -> Held + Send + 'static) {
    let _ = ctrlc::set_handler(move || {
        let _held = handler();
        std::process::exit(130);
    });
}
