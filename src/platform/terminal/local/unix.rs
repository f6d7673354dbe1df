//! Raw mode, signals and job control.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::Event;
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use ratatui::layout::Size;
use rustix::process::{self, Signal};
use rustix::stdio::{stdin, stdout};
use rustix::termios::{self, QueueSelector};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::listener::Listener;
use super::output::Output;
use crate::platform::terminal::{Ending, Inbox, Message, Session};

/// How long a signal waits for an application that is stuck.
const SIGNAL_GRACE: Duration = Duration::from_secs(5);

/// Set while the process has stopped itself, and so has already given the terminal back.
static IS_SUSPENDED: AtomicBool = AtomicBool::new(false);

/// Standard output without its line buffer, which would split a frame into several writes.
pub fn output() -> io::Result<File> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

pub fn size() -> Size {
    termios::tcgetwinsize(stdout()).map_or(Size::ZERO, |size| Size::new(size.ws_col, size.ws_row))
}

/// Fails after a hang-up.
pub fn check_connected() -> io::Result<()> {
    Ok(termios::tcgetattr(stdin()).map(drop)?)
}

/// Dies of the signal that ended the session, so that the shell sees why.
pub fn exit(ending: Option<&Ending>) -> ! {
    let signal = match ending {
        Some(Ending::Signal(signal)) => *signal,
        _ => SIGHUP,
    };
    emulate_default_handler(signal).ok();
    std::process::exit(128 + signal)
}

pub struct Tty {
    inbox: Inbox,
    set_up: bool,
    listener: Option<Listener>,
}

impl Tty {
    pub fn new(inbox: Inbox) -> io::Result<Self> {
        watch_signals(inbox.clone())?;
        Ok(Self { inbox, set_up: false, listener: None })
    }

    pub fn enter(&mut self, session: &mut Session<Output>) -> io::Result<()> {
        // With no shell above us, as under `ssh -t host tilehop`, nobody could type `fg`.
        session.can_suspend = process::getsid(None) != Ok(process::getpgrp());
        enable_raw_mode()?;
        self.set_up = true;
        self.listener = Some(Listener::start(self.inbox.clone())?);
        session.open();
        Ok(())
    }

    pub fn leave(&mut self, session: &mut Session<Output>) {
        if !std::mem::take(&mut self.set_up) {
            return;
        }
        session.close();
        session.transport.drain();
        self.listener = None;
        termios::tcflush(stdin(), QueueSelector::IFlush).ok();
        disable_raw_mode().ok();
    }

    /// Gives the terminal back to the shell until `fg`.
    pub fn suspend(&mut self, session: &mut Session<Output>) -> io::Result<()> {
        self.leave(session);
        if self.stop_until_foreground(session)? { self.enter(session) } else { Ok(()) }
    }

    /// Sets the terminal up afresh after SIGSTOP, during which a shell has put it in its own modes.
    pub fn take_back(&mut self, session: &mut Session<Output>) -> io::Result<()> {
        if is_in_background() && !self.stop_until_foreground(session)? {
            // The modes are the shell's now.
            self.set_up = false;
            return Ok(());
        }
        // crossterm believes that raw mode is still on, and leaving needs it to read the terminal's answer.
        disable_raw_mode()?;
        enable_raw_mode()?;
        self.leave(session);
        self.enter(session)
    }

    /// False if the session has been ended meanwhile.
    fn stop_until_foreground(&self, session: &Session<Output>) -> io::Result<bool> {
        loop {
            IS_SUSPENDED.store(true, Ordering::SeqCst);
            if session.can_suspend {
                process::kill_current_process_group(Signal::STOP)?;
            } else {
                emulate_default_handler(SIGTSTP)?;
            }
            // `kill %1` and `bg` also wake us, but leave the terminal with the shell.
            thread::sleep(Duration::from_millis(20));
            if self.inbox.ending().is_some() || !is_in_background() {
                return Ok(self.inbox.ending().is_none());
            }
        }
    }
}

fn is_in_background() -> bool {
    termios::tcgetpgrp(stdin()).is_ok_and(|owner| owner != process::getpgrp())
}

fn watch_signals(inbox: Inbox) -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH])?;
    thread::spawn(move || {
        for signal in &mut signals {
            match signal {
                SIGTSTP => inbox.offer(Message::Suspend),
                // A stopped process hears of no resize, and its screen may have been written on.
                SIGWINCH | SIGCONT => {
                    if signal == SIGCONT && !IS_SUSPENDED.swap(false, Ordering::SeqCst) {
                        inbox.offer(Message::Continued);
                    }
                    let Size { width, height } = size();
                    inbox.offer(Message::Event(Event::Resize(width, height), Instant::now()));
                }
                _ => {
                    inbox.end(match check_connected() {
                        Ok(()) => Ending::Signal(signal),
                        Err(_) => Ending::HangUp,
                    });
                    thread::sleep(SIGNAL_GRACE);
                    disable_raw_mode().ok();
                    exit(inbox.ending());
                }
            }
        }
    });
    Ok(())
}
