//! Runs an application on this process's own terminal.

#[cfg(unix)]
mod listener;
mod output;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
#[cfg(all(test, unix))]
mod tests;

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;

use anyhow::{Context, ensure};
use ratatui::layout::Size;

use super::x11::X11Keys;
use super::{Application, Capabilities, Inbox, Session, Stop};
use crate::support::Waker;
use output::Output;
use platform::Tty;

/// No screen is this large, but a pty can claim to be.
const SIZE_LIMIT: Size = Size::new(1500, 500);

/// Whether there is a terminal to play on.
pub fn is_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// What this process's environment says about its terminal.
pub fn environment() -> Capabilities {
    let variable = |name: &str| Some(std::env::var_os(name)?.to_string_lossy().into_owned());
    let remote = ["SSH_CONNECTION", "SSH_TTY"].iter().any(|name| variable(name).is_some_and(|value| !value.is_empty()));
    Capabilities::from_environment(variable, remote)
}

/// Runs an application on this process's terminal, and hands it back once it has finished and the
/// terminal is restored. A signal ends the process after [`Application::interrupt`].
pub fn run<A: Application>(start: impl FnOnce(Capabilities, Waker) -> A) -> anyhow::Result<A> {
    ensure!(is_terminal(), "this needs a terminal, and standard input or output is not one (over SSH, use `ssh -t`)");
    let (inbox, messages) = Inbox::new();
    let output = Output::new(platform::output()?, inbox.clone());
    let mailbox = (inbox.clone(), messages);
    let mut session = Session::new(output, mailbox, environment(), platform::size(), SIZE_LIMIT);
    let mut tty = Tty::new(inbox.clone())?;

    let panics = hold_back_panic_messages();
    let mut application = None;
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| -> io::Result<Stop> {
        tty.enter(&mut session)?;
        if !session.capabilities.key_releases
            && let Ok(display) = std::env::var("DISPLAY")
            && let Some(x11_keys) = X11Keys::start(&display, session.capabilities.remote, inbox.clone())
        {
            session.use_x11(x11_keys);
        }
        let application = application.insert(start(session.capabilities.clone(), inbox.waker()));
        loop {
            match session.drive(application) {
                Stop::Suspended => tty.suspend(&mut session)?,
                #[cfg(unix)]
                Stop::Continued => tty.take_back(&mut session)?,
                stop => return Ok(stop),
            }
        }
    }));
    if let (Some(application), false) = (&mut application, matches!(outcome, Ok(Ok(Stop::Finished)))) {
        // A second panic must not keep the terminal from being restored.
        panic::catch_unwind(AssertUnwindSafe(|| application.interrupt())).ok();
    }
    tty.leave(&mut session);
    drop(panic::take_hook());
    panics.try_iter().for_each(|message| eprintln!("{message}"));

    let stop = outcome.unwrap_or_else(|panic| panic::resume_unwind(panic));
    match (stop.context("cannot use the terminal")?, application) {
        (Stop::Finished, Some(application)) => Ok(application),
        _ => platform::exit(inbox.ending()),
    }
}

/// A message printed on the alternate screen would vanish with it.
fn hold_back_panic_messages() -> mpsc::Receiver<String> {
    let (sender, messages) = mpsc::channel();
    panic::set_hook(Box::new(move |panic| {
        sender.send(format!("tilehop {panic}")).ok();
        let backtrace = Backtrace::capture();
        if backtrace.status() == BacktraceStatus::Captured {
            sender.send(backtrace.to_string()).ok();
        }
    }));
    messages
}
